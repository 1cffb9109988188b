"""The Results sheet of an open workbook, which the player may sort and edit at any time."""

import time
from collections import Counter
from collections.abc import Iterable

from puzzle15 import handlers
from puzzle15.app import history
from puzzle15.app.results import Kind, Result, Results
from puzzle15.app.results.table import COLUMNS, changes, translated
from puzzle15.hosts.cellio import BookCells
from puzzle15.live.connection import Connection
from puzzle15.referee import Referee
from puzzle15.rules.errors import PuzzleError
from puzzle15.view import panels
from puzzle15.view.present import streak
from puzzle15.words import Message, Problem, Words, key_of
from puzzle15.workbook import formats, game_sheet, results_sheet
from puzzle15.workbook.cells import LAST_ROW, Area, Cell, Rows, text_of
from puzzle15.workbook.formats import RESULTS

_FEWEST_ROWS_A_READ, _MOST_ROWS_A_READ = 50, 1000  # reading stops at a block that is all empty
_SHARE_OF_TIME_READING = 0.1  # at most, so a long list is polled less often


class ResultsSync:
    def __init__(self, connection: Connection, referee: Referee, acknowledged_rows: int) -> None:
        self.connection, self.referee = connection, referee
        # A row past this count was written by a listener that died before it acknowledged the win.
        self.acknowledged_rows = acknowledged_rows
        self.is_unsaved = False  # a win has been written, and the file not saved since
        self._table = results_sheet.new_table()
        self._notice: Message | None = None
        self._in_summary: tuple[Results, Kind, int] | None = None  # what the summary shows
        self._stored = referee.state.saved.results  # the results last synced with the sheet
        self._cells = BookCells(connection.cells.book)
        self._headings: list[Cell] | None = None  # None while the table may be out of date
        self._may_write_blocks = True
        self._next_read_at = 0.0
        if self._read():
            self._update_state()

    @property
    def row_count(self) -> int:
        return self._table.end

    def has_headings_in(self, language: str) -> bool:
        """Whether our headings are in this language. The terminal may have changed the setting."""
        return not self._other_headings(language)

    def update(self) -> None:
        """Write each result that is new or has a new par, and then the summary."""
        state = self.referee.state
        summed_up, kind, days = self._in_summary or (None, None, None)
        if state.saved.results is summed_up and (state.kind, streak(state)) == (kind, days):
            return
        if self._is_as_we_left_it(state.saved.results) or self._read():
            self._may_write_blocks = self._cells.run("MayWriteBlocks")
            self._store(state.saved.results, state.settings.effective_language)
            self._write_summary()
        elif state.saved.results is not self._stored:
            self.referee.handle(handlers.on_notice, Problem("sheet_deleted", sheet=RESULTS))
        self._stored = self.referee.state.saved.results
        self._in_summary = self._stored, state.kind, streak(self.referee.state)

    def notice_edits(self) -> None:
        """Take the player's edits into the state, unless a result is waiting to be written."""
        if self.referee.state.saved.results is self._stored and self._read():
            self._update_state()

    def follow_edits(self, is_last_look: bool) -> None:
        """Poll the list while the player is on it. An event can't tell us of an edit, because it
        would write to the inbox, and any write clears Excel's Undo.

        For the same reason, the state takes only an edit that changes the summary.
        """
        state, began = self.referee.state, time.monotonic()
        if state.saved.results is not self._stored:
            return
        is_due = is_last_look or began >= self._next_read_at
        if (is_due or not self._is_as_we_left_it(self._stored)) and self._read():
            edited, words = history.on_results(state, self._table.results), Words("en")
            if panels.summary(edited, words) != panels.summary(state, words):
                self._update_state()
            self._next_read_at = began + (time.monotonic() - began) / _SHARE_OF_TIME_READING

    def result_in(self, row: int) -> Result:
        result, cells = None, BookCells(self.connection.cells.book)
        if self.connection.has_sheet(RESULTS):
            table = results_sheet.find_table(cells.read)
            table.day_offset = self._table.day_offset
            if table.heading_row < row <= LAST_ROW:
                result = table.result_in(cells.read(Area(RESULTS, row, 1, 1, len(table.keys)))[0])
        if result is None:
            raise PuzzleError("no_game_in_row")
        return result

    def say(self, notice: Message | None) -> None:
        """Set the message beside the sheet's buttons. It shows until the summary changes again."""
        self._notice, self._in_summary = notice, None

    def translate(self, language: str) -> None:
        self._in_summary = None
        if not self._read():
            return
        cells, headings, self._headings = self._cells, self._other_headings(language), None
        for place, heading in headings.items():
            cells.write(self._row(-1).part(0, place), [[heading]])
        if not cells.run("MayWriteBlocks"):
            return  # a cell at a time would take too long, and the words are read in any language
        for key, place in self._table.places.items():
            if not COLUMNS[key].is_worded:
                continue
            column: Rows = [[row[place]] for row in self._table.rows]
            wanted = [[translated(key, cell, language)] for (cell,) in column]
            # Only the cells that change are written, as the others may be the player's formulas.
            for run in _runs(row for row, cell in enumerate(wanted) if cell != column[row]):
                cells.write(self._row(run[0]).part(0, place), [wanted[row] for row in run])

    def _other_headings(self, language: str) -> dict[int, str]:
        """New words for each heading that is in another language. One typed over stays."""
        words, cells = Words(language), zip(self._table.keys, self._headings or [], strict=False)
        return {
            place: words(key)
            for place, (key, cell) in enumerate(cells)
            if key and cell != words(key) and key_of(text_of(cell), (key,))
        }

    def _row(self, number: int, count: int = 1) -> Area:
        """`count` rows of the list. Its first game is row 0, so -1 is the headings."""
        return Area(RESULTS, self._table.heading_row + 1 + number, 1, count, len(self._table.keys))

    def _is_as_we_left_it(self, results: Results) -> bool:
        """Whether the list's last row is unchanged. Reading every row would slow a winning click.

        Sorting, deleting a row or inserting a column changes the end. Other edits are read when
        the player comes back to the board.
        """
        table, headings = self._table, self._headings
        self._headings = None  # until the check passes, so that a failed call means a new read
        changed = {table.row_number(old) for old, _ in changes(self._stored, results) if old}
        is_same_book = self._cells.book is self.connection.cells.book  # not after Save As
        if not headings or not is_same_book or changed - {table.end - 1}:
            return False
        known = table.rows[table.end - 1] if table.end else headings
        end = self._row(table.end - 1, 2)  # the last row, and the one after it
        self._cells.forget_range(end)
        last, after = self._cells.read(end)
        result = table.result_in(last)
        is_same = last == known or (result and result == table.result_in(known))
        if not (is_same and table.has_room(after) and self._read_offset() == table.day_offset):
            return False
        table.rows[table.end : table.end + 1] = [after]
        self._headings = headings
        return True

    def _read_offset(self) -> float:
        return game_sheet.day_offset(self.connection.cells.read(formats.NEW_YEAR_2000)[0][0])

    def _read(self) -> bool:
        """Read the whole list. False if the player has deleted the sheet."""
        self._headings = None
        if not self.connection.has_sheet(RESULTS):
            return False
        # A kept range would shrink when a row is deleted, so each is looked up afresh.
        cells = self._cells = BookCells(self.connection.cells.book)
        table = results_sheet.find_table(cells.read)
        table.day_offset, count = self._read_offset(), _FEWEST_ROWS_A_READ
        top = Area(RESULTS, table.heading_row, 1, 1, len(table.keys))
        while True:
            block = cells.read(top.part(1 + len(table.rows), 0, count, top.width))
            if not any(any(row) for row in block):
                break
            table.rows += block
            count = min(4 * count, _MOST_ROWS_A_READ)
        table.read()
        self._table, self.acknowledged_rows = table, min(self.acknowledged_rows, table.end)
        self._headings = cells.read(top)[0] if table.heading_row else []
        return True

    def _store(self, results: Results, language: str) -> None:
        table, headings = self._table, self._headings
        self._headings = None  # until all is written, so that a failed write means a new read
        unacknowledged = filter(None, map(table.result_in, table.rows[self.acknowledged_rows :]))
        written = Counter((result.start, result.solution) for result in unacknowledged)
        for old, new in changes(self._stored, results):
            if old is None and written[new.start, new.solution]:
                written[new.start, new.solution] -= 1
                continue
            table.put(old, new, language)
            self.is_unsaved |= not self.referee.state.game.is_under_way  # no slow save mid-game
        for number, cells in table.unwritten.items():
            # While a filter is on, Excel scrambles a block that has a hidden column in it.
            runs = _runs(cells) if self._may_write_blocks else [[place] for place in cells]
            # Write the solution first and the moves last, so a half-written row can be detected.
            solution, moves = table.places["solution"], table.places["moves"]
            for run in sorted(runs, key=lambda run: (moves in run, solution not in run)):
                self._cells.write(self._row(number).part(0, run[0]), [[cells[at] for at in run]])
        table.unwritten, self._headings = {}, headings
        self._update_state()

    def _update_state(self) -> None:
        if tuple(self._table.results) != self.referee.state.saved.results:
            self.referee.handle(history.on_results, self._table.results)
        self._stored = self.referee.state.saved.results

    def _write_summary(self) -> None:
        state = self.referee.state
        words = Words(state.settings.effective_language)
        notice = self._notice.text(*words) if self._notice else None
        rows = results_sheet.figure_rows(state, self._table, words, notice)
        self.connection.cells.write(formats.FIGURES, rows)
        self._notice = None


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """Group neighbours, which take only one write: 1, 2, 5 gives [[1, 2], [5]]."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs
