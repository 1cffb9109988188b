"""Blocks of cells, and one form for their values, whichever program they came from."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from puzzle15.app.cell_values import Cell, Rows, text_of

__all__ = ["Cell", "Rows", "text_of"]

LAST_ROW = 1_048_576  # of any sheet
ERROR = "#ERROR"  # stands for #N/A and the other error values
_WINDOWS_ERRORS = range(-2146826300, -2146826200)  # COM gives error values as these ints


class Area(NamedTuple):
    """A block of cells. Rows and columns count from 1, as in Excel."""

    sheet: str
    top: int
    left: int
    height: int = 1
    width: int = 1

    @property
    def bottom(self) -> int:
        return self.top + self.height - 1

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    @property
    def address(self) -> str:
        return self._address(False)

    @property
    def absolute(self) -> str:
        return self._address(True)

    @property
    def reference(self) -> str:
        sheet = self.sheet if self.sheet.isalpha() else f"'{self.sheet}'"
        return f"{sheet}!{self.absolute}"

    def part(self, row: int, column: int, height: int = 1, width: int = 1) -> "Area":
        """A block at an offset from this one's top left."""
        return Area(self.sheet, self.top + row, self.left + column, height, width)

    def on(self, sheet: str) -> "Area":
        return self._replace(sheet=sheet)

    def contains(self, other: "Area") -> bool:
        rows = self.top <= other.top and other.bottom <= self.bottom
        columns = self.left <= other.left and other.right <= self.right
        return self.sheet == other.sheet and rows and columns

    def _address(self, has_dollars: bool) -> str:
        first = str(xl_rowcol_to_cell(self.top - 1, self.left - 1, has_dollars, has_dollars))
        last = str(xl_rowcol_to_cell(self.bottom - 1, self.right - 1, has_dollars, has_dollars))
        return first if first == last else f"{first}:{last}"


def area(sheet: str, address: str) -> Area:
    """The block at an address such as "B5:E8", or "B3"."""
    corners = map(xl_cell_to_rowcol, address.split(":"))
    return around(*(Area(sheet, row + 1, column + 1) for row, column in corners))


def quoted(name: str) -> str:
    """A sheet's or a workbook's name as a reference needs it, with each apostrophe doubled."""
    return "'" + name.replace("'", "''") + "'"


def around(*areas: Area) -> Area:
    """The smallest block that holds all of these."""
    top, left = min(each.top for each in areas), min(each.left for each in areas)
    bottom, right = max(each.bottom for each in areas), max(each.right for each in areas)
    return Area(areas[0].sheet, top, left, bottom - top + 1, right - left + 1)


def block_of(block: Area, values: Mapping[Area, Cell]) -> Rows:
    """The rows of a block that is empty but for `values`."""
    rows: Rows = [[None] * block.width for _ in range(block.height)]
    for cell, value in values.items():
        if cell.top < block.top or cell.left < block.left:  # a negative index would not fail
            raise IndexError(f"{cell.address} is outside {block.address}")
        rows[cell.top - block.top][cell.left - block.left] = value
    return rows


def part_of(block: Area, rows: Rows, part: Area) -> Rows:
    """The cells of `part`, out of the rows of `block`."""
    top, left = part.top - block.top, part.left - block.left
    return [row[left : left + part.width] for row in rows[top : top + part.height]]


def to_cell(raw: object) -> Cell:
    if isinstance(raw, bool):
        return str(raw).upper()  # or TRUE would pass for tile 1
    if isinstance(raw, int) and raw in _WINDOWS_ERRORS:
        return ERROR
    if isinstance(raw, int | float | Decimal):
        return float(raw)
    if isinstance(raw, datetime):  # as text, since a workbook may count days from 1900 or 1904
        return str((raw.replace(tzinfo=None) + timedelta(seconds=0.5)).replace(microsecond=0))
    return raw if isinstance(raw, str) and raw else None  # macOS gives "" or k.missing_value


def block_text(rows: Rows) -> str:
    """Cells as a spreadsheet would copy them, with tabs between."""
    return "\n".join("\t".join(map(text_of, row)) for row in rows)
