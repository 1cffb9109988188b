"""Play a workbook in the terminal: keys and lines go to the referee, and the game to the file."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from puzzle15 import handlers
from puzzle15.app.state import Celebrating, HintDelay, Reviewing, Searching, State
from puzzle15.referee import Referee
from puzzle15.rules.errors import PuzzleError, RefusalError, UnsolvableError
from puzzle15.system.signals import Stop
from puzzle15.terminal import screen
from puzzle15.terminal.paint import has_screen
from puzzle15.terminal.typed import read_line
from puzzle15.view.present import View, present
from puzzle15.words import Message, Words
from puzzle15.workbook.saved_file import Say
from puzzle15.workbook.storage import SavedWorkbook

if TYPE_CHECKING:
    from puzzle15.terminal.window import Window

_PASTE_SECONDS = 0.005  # a line that was there this quickly was pasted, not typed
_REDRAW_SECONDS = 0.2  # how soon the window is drawn again, if no key comes
SAVE_AFTER = 1.0  # seconds from a change until it is saved
PROOF_SECONDS = 3.0  # how long a win waits for its par to be proved


def play(saved: SavedWorkbook, start: Callable[[State], State], stop: Stop, say: Say) -> None:
    terminal = Terminal(saved, stop)
    if not terminal.referee.handle(start):
        raise _error_of(terminal.referee.state.notice)
    if saved.needs_saving:  # a folder that can't be written is better found before the game
        saved.contents.saved = terminal.referee.state.saved
        saved.save()
    try:
        terminal.catch_up()
        with suppress(KeyboardInterrupt):
            if has_screen():
                terminal.play_in_window()
            elif sys.stdin:
                terminal.play_by_lines(is_piped=not sys.stdin.isatty())
    except OSError:
        if not stop.is_asked():  # a window that has been closed can't be read or written
            raise
    finally:
        terminal.referee.read_clock()
        terminal.save(redraw=True)
    for note in terminal.notes:
        say(note)
    say(terminal.text())
    say(str(terminal.referee.state.game.board))
    if terminal.trouble:
        raise RefusalError(terminal.trouble)
    if terminal.mistake:
        raise _error_of(terminal.mistake)


def _error_of(problem: Message | None) -> PuzzleError:
    assert problem is not None  # a refusal always leaves a notice
    kind = UnsolvableError if problem.key == "unsolvable" else PuzzleError
    return kind(problem.key, **problem.values)


class Terminal:
    def __init__(self, saved: SavedWorkbook, stop: Stop) -> None:
        self.saved, self.stop = saved, stop
        self.referee = Referee(State(saved.contents.saved))
        self.listing = ""  # "help", "set" or "lessons", while that list is showing
        self.replaced_win: View | None = None  # one that Deal again took off the board
        self.trouble = ""  # why the workbook could not be saved, and where the game went
        self.notes: list[str] = []  # what saving said while the window was open
        self.mistake: Message | None = None  # what ended piped input early
        self._window: Window | None = None
        self._page = 0  # which part of the text under the board is showing, if it doesn't all fit
        self._save_at: float | None = None  # set while a change is waiting to be saved

    def text(self) -> str:
        return screen.text_of(self.referee.state, self.replaced_win, self.listing)

    def play_by_lines(self, is_piped: bool) -> None:
        """Piped input stops at a bad word, paste or setting, as later lines would depend on it."""
        goes_on = True
        while goes_on and not self.mistake:
            if not is_piped:  # a person, at a terminal that can't be drawn on
                self.referee.find_par()
                print(self.text(), self.trouble, "> ", sep="\n", end="", flush=True)
            began = time.monotonic()
            line = self._next_line()
            was_pasted = time.monotonic() - began < _PASTE_SECONDS
            goes_on = self._take_line(line, is_piped, is_scripted=is_piped or was_pasted)

    def _next_line(self) -> str:
        """Windows can't read a pipe with a time limit, so a timer saves while we wait."""
        self._save_if_due()
        timer = threading.Timer((self._save_at or 0) - time.monotonic(), self.save)
        if self._save_at:
            timer.start()
        try:
            with self.stop.interrupting():
                return sys.stdin.readline() or "quit"
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()  # so that the game never changes during a save

    def play_in_window(self) -> None:
        from puzzle15.terminal.window import Window  # slow to import, and only needed here

        say, self.saved.say = self.saved.say, self.notes.append
        try:
            with closing(Window(self._on_away)) as self._window:
                while not self.stop.is_asked() and self._take_key(self._window):
                    self._save_if_due()
        finally:
            self._window, self.saved.say = None, say

    def _take_key(self, window: "Window") -> bool:
        """Draw, act on a line or an arrow key if one comes soon, and say whether play goes on."""
        self.referee.find_par()
        if self.referee.state.drilling and self.referee.is_busy:
            self.referee.work(time.monotonic() + _REDRAW_SECONDS)
        self._draw(window)
        was_pasted = window.has_more_to_read  # it was entered before the last one had been shown
        match window.read(_REDRAW_SECONDS):
            case (down, right):  # an arrow key
                self.act(handlers.on_arrow, down, right)
            case "":  # Enter alone
                self._page += 1
            case str(line):
                self._page = 0
                return self._take_line(line, is_piped=False, is_scripted=was_pasted)
        return True

    def _draw(self, window: "Window") -> None:
        self.referee.read_clock()
        state = self.referee.state
        words = Words(state.settings.effective_language, screen.FRONTEND)
        notes = [*self.notes, self.trouble]
        board, lines = screen.parts_of(state, self.replaced_win, self.listing, notes)
        is_reading = bool(self.listing) or isinstance(state.activity, Reviewing)
        window.show(screen.fitted(board, lines, words, window.size(), self._page, is_reading))

    def _on_away(self, is_away: bool) -> None:
        """After Ctrl+Z the clock stands still. The game is saved, as `fg` may never come."""
        self.referee.handle(handlers.on_away, is_away)
        if is_away:
            self.save()

    def save(self, redraw: bool = False) -> None:
        self._save_at = None
        self.saved.contents.saved = self.referee.state.saved
        self.trouble = self.saved.save_somewhere(redraw)

    def _save_soon(self) -> None:
        """A result is saved at once. Moves wait a moment, so that quick ones share a save."""
        now, before = self.referee.state.saved, self.saved.contents.saved
        if len(now.results) > len(before.results):
            self.save()
        elif now is not before and self._save_at is None:
            self._save_at = time.monotonic() + SAVE_AFTER

    def _save_if_due(self) -> None:
        if self._save_at and self._save_at <= time.monotonic():
            self.save()

    def act(self, handler: Callable[..., State], *arguments: object) -> bool:
        """Call a handler, and wait for all that it starts. False if it refused."""
        self.listing, self.replaced_win, self._page = "", None, 0
        is_taken = self.referee.handle(handler, *arguments)
        self.catch_up()
        return is_taken

    def catch_up(self) -> None:
        """Run what the last handler started, such as a search or the celebration of a win."""
        referee = self.referee
        while self._window and self._is_thinking() and not self.stop.is_asked():
            self._show_now()
            referee.work(time.monotonic() + _REDRAW_SECONDS)
            self._save_if_due()
        paused = Celebrating | HintDelay  # `finish` would skip these pauses, so it stops at them
        # The moves that a drill shows are its lesson, so a window plays them at their own pace.
        if not (self._window and referee.state.drilling):
            referee.finish(
                lambda: self.stop.is_asked() or isinstance(referee.state.activity, paused)
            )
        if isinstance(referee.state.activity, Celebrating):
            self._save_soon()
            self._show_now()
            referee.find_par(PROOF_SECONDS)
            win, won = present(referee.state, screen.FRONTEND), referee.state.game
            referee.finish(self.stop.is_asked)
            self.replaced_win = None if referee.state.game is won else win
        self._save_soon()

    def _is_thinking(self) -> bool:
        activity = self.referee.state.activity
        return self.referee.is_busy and isinstance(activity, Searching | Reviewing)

    def _show_now(self) -> None:
        """Draw before work that takes a while, and give Ctrl+C its chance."""
        if self._window:
            self._draw(self._window)
            self._window.catch_up()

    def _take_line(self, line: str, is_piped: bool, is_scripted: bool) -> bool:
        """Act on a line, and say whether play goes on."""
        try:
            typed = read_line(line)
        except PuzzleError as error:
            self.act(handlers.on_notice, error.message)
            self.mistake = error.message if is_piped else None
            return True
        for handler, arguments in typed.calls:
            is_click = handler in (handlers.on_selection_change, handlers.on_slide)
            # Several moves on one line take no time on the clock, so they must not set a record.
            if is_click and (is_scripted or len(typed.calls) > 1):
                self.referee.handle(handlers.on_script)
            self._save_if_due()
            if self.act(handler, *arguments):
                continue
            if not is_piped:
                break  # so that the refusal stays on show
            if handler in (handlers.on_paste, handlers.on_settings):
                self.mistake = self.referee.state.notice
                break
        self.listing = typed.listing or self.listing
        return not typed.wants_to_quit
