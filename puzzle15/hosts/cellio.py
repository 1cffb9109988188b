"""Read and write blocks of cells, and run macros, through xlwings at one call each."""

from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

from puzzle15.workbook.cells import ERROR, Area, Cell, Rows, quoted, to_cell
from puzzle15.workbook.formats import FORMAT, FORMAT_NAME

if TYPE_CHECKING:
    import xlwings as xw

_VALUES = (str, int, float, datetime)


class MacroError(Exception):
    """One of the workbook's macros failed, or macros are not enabled."""


class MacRange:
    """On macOS, xlwings' own Range can reach another workbook or sheet once its own has gone.

    So the names go in the address, as in '[game.xlsm]Puzzle'!B5, which can mean no other cells.
    """

    is_accepted: bool | None = None  # by this Excel; None until it has been tried

    def __init__(self, app: "xw.App", book_name: str, area: Area) -> None:
        sheet = quoted(f"[{book_name}]{area.sheet}")
        self._cells = app.api.ranges[f"{sheet}!{area.absolute}"]

    @property
    def raw_value(self) -> Any:
        return self._cells.value.get()

    @raw_value.setter
    def raw_value(self, rows: list[list[float | str]]) -> None:
        self._cells.value.set(rows)

    def select(self) -> None:
        self._cells.select()


class BookCells:
    """The cells of one workbook. It caches ranges, as looking one up takes about 100 COM calls."""

    def __init__(self, book: "xw.Book") -> None:
        self.book = book
        self.app = book.app
        self.name = book.name
        self.failed_steps: set[str] = set()  # the steps of the VBA that have failed, in words
        self._sheets: dict[str, xw.Sheet] = {}
        self._ranges: dict[Area, xw.Range] = {}

    def range(self, area: Area) -> "xw.Range | MacRange":
        if type(self.book.impl).__module__ == "xlwings._xlmac" and self._takes_mac_ranges():
            return MacRange(self.app, self.name, area)  # making one costs no call
        if area not in self._ranges:
            if area.sheet not in self._sheets:
                self._sheets[area.sheet] = self.book.sheets[area.sheet]
            self._ranges[area] = self._sheets[area.sheet].range(area.address)
        return self._ranges[area]

    def _takes_mac_ranges(self) -> bool:
        """Whether Excel accepts MacRange's undocumented addresses. Tried once, on a known cell."""
        label = FORMAT.part(0, 0)
        if MacRange.is_accepted is None:
            with suppress(Exception):
                if MacRange(self.app, self.name, label).raw_value == FORMAT_NAME:
                    MacRange.is_accepted = True
                    return True
            if self.book.sheets[label.sheet].range(label.address).raw_value == FORMAT_NAME:
                MacRange.is_accepted = False
        return MacRange.is_accepted is not False

    def forget_range(self, area: Area) -> None:
        self._ranges.pop(area, None)

    def forget_ranges(self) -> None:
        """Empty the cache, because a cached range moves with cells that are cut or dragged."""
        self._sheets.clear()
        self._ranges.clear()

    def read(self, area: Area) -> Rows:
        cells = [to_cell(raw) for raw in _flat(self.range(area).raw_value)]
        if len(cells) != area.height * area.width:
            if area.sheet not in sheet_names(self.book):  # macOS may give no error for that
                raise LookupError(f"{self.name} has no sheet called {area.sheet}")
            return self._read_around_errors(area)
        return [cells[start : start + area.width] for start in range(0, len(cells), area.width)]

    def _read_around_errors(self, area: Area) -> Rows:
        """macOS omits error cells such as #N/A from a block, so split it down to single cells."""
        if area.height > 1:
            half = area.height // 2
            upper = area._replace(height=half)
            lower = area.part(half, 0, area.height - half, area.width)
            return self._read_half(upper) + self._read_half(lower)
        raws = (self.range(area.part(0, column)).raw_value for column in range(area.width))
        return [[to_cell(raw) if isinstance(raw, _VALUES) else ERROR for raw in raws]]

    def _read_half(self, area: Area) -> Rows:
        is_one_cell = area.height == area.width == 1  # `read` would take a lone error for empty
        return self._read_around_errors(area) if is_one_cell else self.read(area)

    def write(self, corner: Area, rows: Rows) -> None:
        area = corner.part(0, 0, len(rows), len(rows[0]))
        self.range(area).raw_value = [[_typed(cell) for cell in row] for row in rows]

    def run(self, macro: str, *arguments: str) -> bool:
        """Run one of the workbook's macros. Return False if it answers "later"."""
        # Book.macro would not escape the apostrophe in "Bob's.xlsm".
        answer = self.app.macro(f"{quoted(self.name)}!{macro}")(*arguments)
        verdict, *failed_steps = str(answer).split(";")
        if verdict not in ("done", "later"):
            raise MacroError(f"{macro}: {answer}")
        self.failed_steps.update(failed_steps)
        return verdict == "done"


def sheet_names(book: "xw.Book") -> list[str]:
    return [sheet.name for sheet in book.sheets]


def _flat(raw: object) -> list[object]:
    # Windows gives tuples, macOS gives lists, and both give a bare value for one cell.
    if isinstance(raw, list | tuple):
        return [value for part in raw for value in _flat(part)]
    return [raw]


def _typed(cell: Cell) -> float | str:
    # Excel reads written text as if it were typed. The apostrophe keeps =1+1 and 1/2 as text.
    if isinstance(cell, str):
        return f"'{cell}" if cell else ""
    return "" if cell is None else float(cell)
