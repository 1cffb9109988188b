"""`puzzle15 doctor --play`: a scripted game on a scratch copy, through the real VBA events."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import xlwings as xw

from puzzle15 import hosts
from puzzle15.app.settings import SETTINGS
from puzzle15.commands import say
from puzzle15.commands.launch import open_saved, wait_for_macros
from puzzle15.hosts.base import Host
from puzzle15.hosts.calc import why_not_installed
from puzzle15.hosts.cellio import BookCells
from puzzle15.rules.board import Board, reverse
from puzzle15.rules.errors import RefusalError
from puzzle15.workbook import formats, puzzle_sheet, results_sheet, review_sheet
from puzzle15.workbook.cells import Area, Rows, text_of
from puzzle15.workbook.picture_plan import click_macro

T = TypeVar("T")
_SCRAMBLE = "RDRDLDRR"
_START = Board.solved().after(_SCRAMBLE)
_STEP_SECONDS, _START_SECONDS, _EXIT_SECONDS = 10, 60, 3


def run_self_test() -> bool:
    host = hosts.spreadsheet("excel")
    if host.why_missing():
        if reason := why_not_installed():
            raise RefusalError(f"There is neither Excel nor Calc to play in: {reason}.")
        host = hosts.spreadsheet("calc")
    say(f"Playing a scripted game in {host.title}. Enable macros if asked, then keep hands off.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "puzzle15 doctor.xlsm").resolve()
        try:
            open_saved(host, path, say)
            return SelfTest(host, wait_for_macros(host, path, say)[0], path).run()
        finally:
            with suppress(Exception):
                if book := host.find(path):
                    book.close()
            host.leave(None)


class SelfTest:
    def __init__(self, host: Host, book: xw.Book, path: Path) -> None:
        self.host, self.cells, self.board = host, BookCells(book), _START
        self.latencies: list[float] = []
        options = ["--host", host.name, "--position", str(_START), "--lang", "en"]
        self.listener = subprocess.Popen(
            [sys.executable, "-m", "puzzle15", "play", str(path), *options],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.DEVNULL,
        )

    def run(self) -> bool:
        steps = {
            "The listener attaches and loads a position": self.attach,
            "Clicks move tiles": self.click_to_and_fro,
            "A refused click moves nothing, and the selection is parked": self.refuse,
            "The Undo button takes a move back": self.undo,
            "A step off the board is taken back": self.step_off_board,
            "An edit of the board is put back": self.edit,
            "A win is shown, and added to Results": self.win,
            "A picture is laid out, clicked, marked and put away": self.picture,
            "The buttons on Results watch and review that game": self.recall,
            "The Reshuffle button deals": self.reshuffle,
            "A new size and language redraw the board and the buttons": self.redraw,
            f"Closing the workbook ends the listener within {_EXIT_SECONDS} s": self.close,
        }
        essential = self.attach, self.click_to_and_fro, self.edit, self.win, self.reshuffle
        try:
            for name, step in steps.items():
                try:
                    if step != self.attach:  # call any macro, to collect `cells.failed_steps`
                        self._with_retries(lambda: self.cells.run("MayWrite"))
                    step()
                    say(f"ok    {name}")
                except Exception as error:
                    is_needed = step in (*essential, self.close)
                    say(f"{'FAIL' if is_needed else 'note'}  {name}: {error!r}")
                    if is_needed:
                        return False
        finally:
            self.listener.kill()
            self.listener.wait()
            for action in sorted(self.cells.failed_steps):
                say(f"note  {self.host.title} refused this, and play goes on without it: {action}")
        median, worst = statistics.median(self.latencies), max(self.latencies)
        say(
            f"Click to changed cells: median {median * 1000:.0f} ms, worst {worst * 1000:.0f} ms, "
            f"over {len(self.latencies)} clicks."
        )
        return True

    def attach(self) -> None:
        self._until(self._shows_board, _START_SECONDS)
        self._until(lambda: self._read(puzzle_sheet.PAR) != [[None]])

    def click_to_and_fro(self) -> None:
        self._play("LR" * 10)

    def refuse(self) -> None:
        far_corner = puzzle_sheet.BOARD.part(3, 3)
        self._select(far_corner)
        self._until(lambda: "not next to" in self._status() and self._shows_board())
        posted = self._read(formats.POSTED)

        def is_posted_again() -> bool:
            self._select(far_corner)  # fires no event unless the selection has moved away
            return self._read(formats.POSTED) != posted

        self._until(is_posted_again)
        self._until(self._is_answered)

    def undo(self) -> None:
        self._play("L")
        self._press("Undo")
        self.board = self.board.after("R")
        self._until(self._shows_board)

    def step_off_board(self) -> None:
        self._wait_for_parking()
        self._select(puzzle_sheet.BOARD.part(self.board.blank[0], -1))
        self._wait_for_parking()
        self._play("LR")

    def edit(self) -> None:
        self._until(self._is_answered)
        self.cells.write(puzzle_sheet.BOARD, [[99]])
        self._until(lambda: "put back" in self._status() and self._shows_board())
        self._wait_for_parking()

    def win(self) -> None:
        self._play(reverse(_SCRAMBLE))
        self._until(lambda: "You solved it" in self._status())
        self._until(lambda: self._read(results_sheet.FIRST_RESULT)[0].count(str(_START)) == 1)

    def picture(self) -> None:
        """If the program refuses a picture, the setting goes back to Numbers, and VBA says so."""
        setting = puzzle_sheet.SETTINGS.part(list(SETTINGS).index("picture"), 0)
        self._type(setting, "koi")  # the game is won, so this shows the whole picture
        self._until(lambda: self._read(setting) != [["koi"]])
        self.board = _START
        self._type(puzzle_sheet.PASTE, str(_START))
        self._until(self._shows_board)
        for move in "LR":
            self._wait_for_parking()
            tile, self.board = self.board.tile_moved_by(move), self.board.after(move)
            self._press(click_macro(tile))
            self._until(self._shows_board)
        self._press("Hint")
        self._until(lambda: self._read(puzzle_sheet.HINT) != [[0]])
        self._wait_for_parking()
        self._type(setting, "numbers")
        self._until(lambda: self._read(setting) == [["Numbers"]])
        self._wait_for_parking()

    def recall(self) -> None:
        for macro, area, words in (
            ("WatchRow", puzzle_sheet.STATUS, "Watching"),
            ("ReviewRow", review_sheet.REVIEW_GAME, "Your game of"),
        ):
            self._until(self._is_answered)
            self._show_sheet(formats.RESULTS)
            self._select(results_sheet.FIRST_RESULT.part(0, 0))
            self._press(macro)
            self._until(partial(self._says, area, words))

    def reshuffle(self) -> None:
        self._show_sheet(formats.PUZZLE)
        self._press("Reshuffle")
        self._until(lambda: self._read(puzzle_sheet.MOVES) == [[0]] and not self._shows_board())

    def redraw(self) -> None:
        language = puzzle_sheet.SETTINGS.part(list(SETTINGS).index("language"), 0)
        self._type(language, "ja")
        self._until(lambda: self._read(language) == [["日本語"]])
        self.board = Board.solved(3, 3).after("R")
        self._type(puzzle_sheet.PASTE, str(self.board))
        self._until(self._shows_board)
        self._wait_for_parking()

    def close(self) -> None:
        self.cells.book.close()
        if code := self.listener.wait(_EXIT_SECONDS):
            raise RuntimeError(f"its exit code was {code}")

    def _play(self, moves: str) -> None:
        for move in moves:
            self.board = self.board.after(move)
            cell = puzzle_sheet.BOARD.part(*self.board.blank)
            self.cells.range(cell)  # look it up now, so that the lookup is not timed
            began = time.perf_counter()
            self._select(cell)
            self._until(self._shows_board)
            self.latencies.append(time.perf_counter() - began)
            time.sleep(0.05)

    def _type(self, cell: Area, text: str) -> None:
        self._wait_for_parking()
        self._with_retries(lambda: self.cells.write(cell, [[text]]))

    def _wait_for_parking(self) -> None:
        time.sleep(0.3)  # after each event, the listener moves ("parks") the selection
        self._until(self._is_answered)

    def _select(self, cell: Area) -> None:
        self._with_retries(lambda: self.cells.range(cell).select())

    def _show_sheet(self, sheet: str) -> None:
        self._with_retries(lambda: self.cells.run("ShowSheet", sheet))

    def _says(self, area: Area, words: str) -> bool:
        return words in text_of(self._read(area)[0][0])

    def _press(self, macro: str) -> None:
        self._with_retries(self.cells.book.macro(macro))

    def _read(self, area: Area) -> Rows:
        return self._with_retries(lambda: self.cells.read(area))

    def _shows_board(self) -> bool:
        tiles = [[tile or None for tile in row] for row in self.board.rows]
        return self._read(puzzle_sheet.board_area(self.board)) == tiles

    def _status(self) -> str:
        return text_of(self._read(puzzle_sheet.STATUS)[0][0])

    def _is_answered(self) -> bool:
        return self._read(formats.POSTED) == self._read(formats.ACKNOWLEDGED)

    def _with_retries(self, action: Callable[[], T]) -> T:
        return self.host.when_not_busy(action, pause=0.005)

    def _until(self, condition: Callable[[], bool], seconds: float = _STEP_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"not after {seconds} s; Status reads '{self._status()}'")
            time.sleep(0.001)
