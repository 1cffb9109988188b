"""As much of xlwings for Calc as the examples and the exercises use.

Each of xlwings' objects passes its calls to an `impl`, which on Windows talks to Excel. These talk
to bridge.py instead. Their names and arguments are those of xlwings' own _xlwindows.py.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from xlsxwriter.utility import xl_range

from puzzle15.hosts.calc import Calc

Rows = list[list[Any]]
NO_COLOR = -1


def new_calc() -> Calc:
    """The Calc that the game uses, reached through this folder's bridge."""
    calc = Calc()
    calc.bridge_script = Path(__file__).with_name("bridge.py")
    return calc


class Engine:
    """Calc is one application, so this is both the engine and its only app."""

    name, type, pid = "calc", "desktop", 0

    def __init__(self, calc: Calc, active_name: str) -> None:
        self.calc, self.active_name = calc, active_name
        self.engine, self.apps, self.books = self, [self], Books(self)

    def activate(self, steal_focus: bool) -> None:
        """Calc's window is left where the player has it."""

    @staticmethod
    def clean_value_data(rows: Rows, dates: Any, empty: Any, numbers: Any, errors: Any) -> Rows:
        return [[empty if cell == "" else cell for cell in row] for row in rows]

    @staticmethod
    def prepare_xl_data_element(cell: Any, options: Any) -> Any:
        if isinstance(cell, date):
            return str(cell).partition(".")[0]  # as text, to the second
        return "" if cell is None else cell


@dataclass
class Books:
    app: Engine

    def __iter__(self) -> Iterator["Book"]:
        return (Book(self.app, book.impl.key, book.name) for book in self.app.calc.books())

    def __call__(self, name: str) -> "Book":
        return {book.name: book for book in self}[name]

    @property
    def active(self) -> "Book":
        return self(self.app.active_name)


@dataclass
class Book:
    app: Engine
    key: str
    name: str

    def call(self, method: str, *arguments: object) -> Any:
        return self.app.calc.bridge.call(method, self.key, *arguments)

    @property
    def sheets(self) -> "Sheets":
        return Sheets(self)

    def activate(self, steal_focus: bool = False) -> None:
        """The player has just clicked in this workbook, so it is in front already."""


@dataclass
class Sheets:
    book: Book

    def __iter__(self) -> Iterator["Sheet"]:
        return (Sheet(self.book, name) for name in self.book.call("sheets"))

    def __call__(self, name: str) -> "Sheet":
        return {sheet.name: sheet for sheet in self}[name]

    @property
    def active(self) -> "Sheet":
        return self(self.book.call("active_sheet"))

    def add(self, before: "Sheet | None", after: "Sheet | None", name: str) -> "Sheet":
        sheets = list(self)
        index = sheets.index(after) + 1 if after else sheets.index(before or self.active)
        self.book.call("add_sheet", name, index)
        self(name).activate()  # as Excel does
        return self(name)


@dataclass
class Sheet:
    book: Book
    name: str

    def call(self, method: str, *arguments: object) -> Any:
        return self.book.call(method, self.name, *arguments)

    def range(self, first: "str | Range", last: "Range | None" = None) -> "Range":
        self.book.app.calc.bridge.call("clear_cache")  # a cached range follows cells that are moved
        if isinstance(first, str):  # an address or a name
            return Range(self, *self.call("edges", first))
        last = last or first
        return Range(self, first.row, first.column, last.last_row, last.last_column)

    @property
    def used_range(self) -> "Range":
        return Range(self, *self.call("used_edges"))

    @property
    def charts(self) -> "Charts":
        return Charts(self)

    def activate(self) -> None:
        self.call("activate")


@dataclass
class Range:
    sheet: Sheet
    row: int
    column: int
    last_row: int
    last_column: int
    api = True
    max_cells_per_read = max_cells_per_write = None

    @property
    def address(self) -> str:
        return str(xl_range(self.row - 1, self.column - 1, self.last_row - 1, self.last_column - 1))

    @property
    def shape(self) -> tuple[int, int]:
        return self.last_row - self.row + 1, self.last_column - self.column + 1

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    def __call__(self, row: int, column: int | None = None) -> "Range":
        """One cell, counted from 1: by its row and column, or by one number along the rows."""
        down, right = divmod(row - 1, self.shape[1]) if column is None else (row - 1, column - 1)
        row, column = self.row + down, self.column + right
        return Range(self.sheet, row, column, row, column)

    @property
    def raw_value(self) -> Any:
        rows = self.sheet.call("read", self.address)
        return rows if len(self) > 1 else rows[0][0]

    @raw_value.setter
    def raw_value(self, value: Any) -> None:
        height, width = self.shape
        rows = value if isinstance(value, list) else [[value] * width] * height
        # Excel takes a leading apostrophe to mean "this is text", but Calc would show it.
        rows = [[c.removeprefix("'") if isinstance(c, str) else c for c in row] for row in rows]
        self.sheet.call("write", self.address, rows)

    @property
    def formula(self) -> Any:
        rows = self.sheet.call("formulas", self.address)
        return rows if len(self) > 1 else rows[0][0]

    @property
    def color(self) -> tuple[int, ...] | None:
        number = self.sheet.call("color", self.address)
        return None if number == NO_COLOR else tuple(number.to_bytes(3))

    @color.setter
    def color(self, color: str | tuple[int, ...] | None) -> None:
        rgb = bytes.fromhex(color.removeprefix("#")) if isinstance(color, str) else color
        self.sheet.call("set_color", self.address, NO_COLOR if rgb is None else int.from_bytes(rgb))


@dataclass
class Charts:
    sheet: Sheet

    def __contains__(self, name: str) -> bool:
        return name in self.sheet.call("charts")

    def __call__(self, name: str) -> "Chart":
        return Chart(self.sheet, name)

    def add(self, left: float, top: float, width: float, height: float, **given: Any) -> "Chart":
        name, source, anchor = given["name"], given["source"].address, given["anchor"].address
        self.sheet.call("add_chart", name, source, anchor, [width, height])
        return self(name)


@dataclass
class Chart:
    sheet: Sheet
    name: str

    @property
    def chart_type(self) -> str:
        return "column_clustered"

    @chart_type.setter
    def chart_type(self, kind: str) -> None:
        if kind != self.chart_type:
            raise NotImplementedError(f"In Calc, the examples draw only {self.chart_type} charts.")

    def delete(self) -> None:
        self.sheet.call("delete_chart", self.name)
