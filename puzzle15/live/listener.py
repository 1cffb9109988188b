"""The Python that stays running: read the inbox, call a handler, show the result, and repeat."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from puzzle15 import handlers
from puzzle15.app import history, practice
from puzzle15.app.state import Reviewing, State
from puzzle15.hosts.base import Host
from puzzle15.live import edits
from puzzle15.live.connection import ClosedError, Connection
from puzzle15.live.inbox import Entry
from puzzle15.live.recovery import Outage
from puzzle15.live.renderer import Renderer
from puzzle15.rules.errors import PuzzleError, RefusalError
from puzzle15.words import Problem
from puzzle15.workbook import formats
from puzzle15.workbook.cells import Area
from puzzle15.workbook.puzzle_sheet import COPY_BARS
from puzzle15.workbook.results_sheet import ROW_BUTTONS
from puzzle15.workbook.review_sheet import moment_at

if TYPE_CHECKING:
    import xlwings as xw

# The pauses between polls of the inbox, in seconds.
PLAYING_PAUSE, IDLE_PAUSE, SLOW_PAUSE = 0.005, 0.02, 0.25
PLAYING_FOR = 2.0  # seconds after the last entry
IDLE_CHECK_EVERY = 0.5
SETTLE_SECONDS = 60.0


class Listener:
    def __init__(self, host: Host, book: "xw.Book", session_id: str) -> None:
        self.connection = Connection(host, book, session_id)
        self.renderer = Renderer(self.connection)
        self.referee = self.renderer.referee
        self.handled = self.renderer.checkpoint.acknowledged  # the last handled entry's number
        self.outage: Outage | None = None  # set while calls to the spreadsheet are failing
        self._entry_at = self._checked_at = time.monotonic()

    def listen(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Serve the workbook until it closes, or until `should_stop` says so."""
        with suppress(ClosedError):
            while not should_stop():
                self.rest(self.turn())

    def serve(self) -> None:
        mail = self.connection.read_mail()
        for entry in mail.entries_after(self.handled):
            self.handle(entry)
            self.handled, self.outage, self._entry_at = entry.number, None, time.monotonic()
        self._check_when_idle(mail.acknowledged)
        self.renderer.update(self.handled)

    def handle(self, entry: Entry) -> None:
        referee, renderer = self.referee, self.renderer
        if referee.state.is_away:
            referee.handle(handlers.on_away, False)
        if entry.verb == "click":
            self._click(Area(formats.PUZZLE, *entry.arguments))
        elif entry.verb in handlers.BUTTONS:
            self._press(entry.verb)
        elif entry.verb in ROW_BUTTONS:
            self._use_result(entry.arguments[0], entry.verb.removesuffix("_row"))
        elif entry.verb == "try_again":
            self._start_drill(practice.on_try_again, moment_at(*entry.arguments))
        elif entry.verb == "lesson":
            self._start_drill(practice.on_lesson, *entry.arguments)
        elif entry.verb == "edit":
            edits.handle_edit(renderer, Area(formats.PUZZLE, *entry.arguments))
        elif entry.verb == "resize":
            renderer.needs_restoring = True
        elif entry.verb == "picture_refused":
            edits.go_back_to_numbers(renderer)
        elif entry.verb != "open":  # any other verb is the key of a message to show
            referee.handle(handlers.on_notice, Problem(entry.verb))
            renderer.parking.want(False)

    def turn(self) -> float:
        """Serve once, recovering from a failed call, and return the seconds until the next turn."""
        try:
            self.serve()
            self.outage = None
        except (ClosedError, RefusalError):
            raise
        except Exception as error:
            self.outage = self.outage or Outage(self.renderer)
            self.outage.recover(error)
        if self._is_stuck():
            return SLOW_PAUSE
        is_playing = self.outage or time.monotonic() - self._entry_at < PLAYING_FOR
        return PLAYING_PAUSE if is_playing else IDLE_PAUSE

    def rest(self, seconds: float) -> None:
        """Sleep until the next poll, or run a slice of a job, so that no click waits for one."""
        until, before = time.monotonic() + seconds, self.referee.state
        if self.outage or self.renderer.must_wait or not self.referee.work(until):
            time.sleep(max(0.0, until - time.monotonic()))
        elif before.is_board_busy or self.referee.state.is_board_busy:
            self.renderer.parking.want()

    def settle(self) -> None:
        """Listen until every entry and job is done and shown, or the workbook is unavailable."""
        deadline = time.monotonic() + SETTLE_SECONDS

        def is_settled() -> bool:
            is_done = not self.referee.is_busy and self.referee.state.game.par is not None
            is_shown = self.renderer.is_up_to_date(self.handled)
            return (is_done and is_shown) or self._is_stuck() or time.monotonic() > deadline

        self.listen(is_settled)

    def _is_stuck(self) -> bool:
        return self.renderer.must_wait or (self.outage is not None and self.outage.is_long)

    def _click(self, cell: Area) -> None:
        if any(bar.contains(cell) for bar in COPY_BARS):  # the player is about to copy it
            self.referee.handle(handlers.on_share)
        else:
            self.referee.handle(handlers.on_selection_change, cell.top, cell.left)
        self.renderer.note_click(cell)

    def _press(self, button: str) -> None:
        if button == "reshuffle":  # take in any edit that fired no event
            edits.take_settings(self.renderer)
            self.renderer.results.notice_edits()
        is_taken = self.referee.handle(handlers.on_button, button)
        if is_taken and isinstance(self.referee.state.activity, Reviewing):
            self.renderer.sheet_to_open = formats.REVIEW
        self.renderer.parking.want()

    def _start_drill(self, handler: Callable[[State, int], State], index: int) -> None:
        """A drill is chosen on another sheet, and played on Puzzle."""
        if self.referee.handle(handler, index):
            self.renderer.sheet_to_open = formats.PUZZLE
            self.renderer.parking.want()

    def _use_result(self, row: int, purpose: str) -> None:
        """Watch, review or share a row of Results. A refusal is shown on that sheet."""
        try:
            result = self.renderer.results.result_in(row)
            history.on_recall(self.referee.state, result, purpose)  # only to see if it raises
        except PuzzleError as refusal:
            self.renderer.results.say(refusal.message)
            return
        self.renderer.results.say(None)
        self.referee.handle(history.on_recall, result, purpose)
        self.renderer.sheet_to_open = formats.REVIEW if purpose == "review" else formats.PUZZLE

    def _check_when_idle(self, acknowledged: int) -> None:
        """Between clicks, look for changes that fire no event, such as a switch of workbook."""
        renderer, now = self.renderer, time.monotonic()
        if acknowledged not in (renderer.checkpoint.acknowledged, self.handled):
            renderer.rewrite_saved_game()  # the acknowledged cell has been overwritten
        is_due = now - max(self._entry_at, self._checked_at) >= IDLE_CHECK_EVERY
        # Each move also writes the time, so skip clock ticks during fast play: they delay clicks.
        is_due |= renderer.is_clock_behind(now) and now - self._entry_at >= IDLE_CHECK_EVERY
        if not renderer.must_wait and not (is_due and renderer.is_up_to_date(self.handled)):
            return
        self._checked_at = now
        renderer.check_where_player_is()
        if renderer.must_wait or not renderer.is_up_to_date(self.handled):
            return
        # Calc fires no event for a cut, a drag, or text pasted from another program.
        if edited := renderer.edited_area():
            edits.handle_edit(renderer, edited)
        elif renderer.parking.is_wanted and not self.referee.state.is_away:
            renderer.park()
        if renderer.is_clock_behind(now) and renderer.is_up_to_date(self.handled):
            renderer.tick()
        renderer.check_saved_game()  # repair overwritten cells before the file is saved
