"""A worksheet being built with XlsxWriter, and the styles that the sheets share.

The sheets are white cards on a tinted page. Whole columns and rows carry those colours, which
keeps the file small and quick to open.
"""

from collections.abc import Iterable
from typing import Any

from puzzle15.app.palette import FAINT, HOLE, INK, PAPER, RULE, TILES, WHITE
from puzzle15.words import phrases
from puzzle15.workbook.cells import Area, Cell, Rows
from puzzle15.workbook.formats import CODE_NAMES, RESULTS
from puzzle15.workbook.labels import label_cell

Style = dict[str, Any]
TITLE: Style = {"font_size": 20, "bold": True}
QUIET: Style = {"font_size": 10, "font_color": FAINT}
CENTRED: Style = {"align": "center"}
RIGHT: Style = {"align": "right"}
HIDDEN_VALUE: Style = {"num_format": ";;;"}
# Python can't write to a locked cell in Calc, so whatever it fills in is unlocked.
UNLOCKED: Style = {"locked": False}
_SHOWN_COLUMNS, _ALL_COLUMNS = 60, 16384  # 60 are wider than any screen
_BASE: Style = {"font_color": INK, "valign": "vcenter"}

MARGIN, PADDING, GAP = 24, 14, 12  # pixels: beside the cards, inside one, and between two

PAGE: Style = {"bg_color": PAPER}
CARD: Style = {"bg_color": WHITE}
CARD_TITLE: Style = CARD | {"font_size": 13, "bold": True}
WRAPPED: Style = {"text_wrap": True, "valign": "top"}
RULED: Style = CARD | {"bottom": 1, "border_color": RULE}
COLUMN_HEADING: Style = CARD | {
    "font_size": 10,
    "font_color": FAINT,
    "bold": True,
    "text_wrap": True,
    "bottom": 2,
    "border_color": RULE,
}
SMALL_TILE: Style = CARD | CENTRED | {"bold": True, "border": 2, "border_color": WHITE}
SMALL_HOLE: Style = {"bg_color": HOLE, "font_color": HOLE}
BANNER: Style = {"font_size": 15, "bold": True}


class Canvas:
    def __init__(self, book: Any, name: str, language: str) -> None:
        self.book, self.name, self.language = book, name, language
        self.sheet = book.add_worksheet(name)
        self.sheet.set_vba_name(CODE_NAMES[name])
        self.sheet.hide_gridlines(2)
        self._formats: dict[str, Any] = {}

    def format(self, style: Style) -> Any:
        if repr(style) not in self._formats:
            self._formats[repr(style)] = self.book.add_format(_BASE | style)
        return self._formats[repr(style)]

    def columns(self, columns: list[tuple[int, Style]], rest: Style | None = None) -> None:
        """Widths in pixels and styles from column A, and the style of the other columns."""
        for index, (pixels, style) in enumerate(columns):
            self.sheet.set_column_pixels(index, index, pixels, self.format(style))
        self.sheet.set_column(len(columns), _SHOWN_COLUMNS - 1, None, self.format(rest or {}))
        # After each write, Calc looks at every column that isn't hidden, which slows a move.
        if self.name != RESULTS:  # where the player may want any column
            far = self.format(rest) if rest else None
            # XlsxWriter is slow with thousands, so it hides only one: see `hide_far_columns`.
            self.sheet.set_column(_SHOWN_COLUMNS, _SHOWN_COLUMNS, None, far, {"hidden": True})
        # XlsxWriter now counts the empty columns as used, and it and every reader would visit them.
        self.sheet.dim_colmax = len(columns) - 1

    def heights(self, pixels_by_row: dict[int, int]) -> None:
        for row, pixels in pixels_by_row.items():
            self.sheet.set_row_pixels(row - 1, pixels)

    def put(self, area: Area, value: Cell, style: Style) -> None:
        """A value in the area's first cell. Text stays text, whatever it looks like."""
        at, cell_format = (area.top - 1, area.left - 1), self.format(style)
        if value is None or value == "":
            self.sheet.write_blank(*at, None, cell_format)
        elif not isinstance(value, str):
            self.sheet.write_number(*at, value, cell_format)
        elif value.startswith("<r>"):  # XlsxWriter would take this for its own XML
            self.sheet.write_rich_string(*at, value[0], value[1], value[2:], cell_format)
        else:
            self.sheet.write_string(*at, value, cell_format)

    def put_rows(self, area: Area, rows: Rows, style: Style) -> None:
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                self.put(area.part(row, column), value, style)

    def fill(self, area: Area, style: Style) -> None:
        self.put_rows(area, [[None] * area.width] * area.height, style)

    def formula(self, area: Area, formula: str, style: Style, value: float | str) -> None:
        """`value` is what Protected View and Calc show until the formula is first worked out."""
        self.sheet.write_formula(area.top - 1, area.left - 1, formula, self.format(style), value)

    def label(self, area: Area, key: str, style: Style) -> None:
        """Words that follow the language setting."""
        self.formula(area, f"={label_cell(key).reference}", style, phrases(self.language)[key])

    def style_if(self, area: Area, condition: str, style: Style) -> None:
        """Add a conditional format. Calc applies only the first match, so give a full style."""
        rule = {"type": "formula", "criteria": f"={condition}", "stop_if_true": True}
        self.sheet.conditional_format(area.address, rule | {"format": self.book.add_format(style)})

    def title(self, key: str, column: int = 2) -> None:
        self.paper_rows([1], 46)
        self.label(self.at(1, column), key, TITLE | PAGE)

    def point_to_puzzle(self, column: int) -> None:
        """Add a "see the Puzzle tab" note to row 1, as the file may open on this sheet."""
        self.label(self.at(1, column), "part_of_game", PAGE | QUIET | RIGHT)

    def paper_rows(self, rows: Iterable[int], pixels: int, style: Style = PAGE) -> None:
        """Rows in the page's colour from side to side, such as the gap between two cards."""
        for row in rows:
            self.sheet.set_row_pixels(row - 1, pixels, self.format(style))

    def merge(self, area: Area) -> Area:
        """Merge the area's cells. The style later given to its first cell applies to all of it."""
        self.sheet.merge_range(area.address, None)
        return area

    def insert_chart(self, corner: Area, chart: Any, width: int, height: int) -> None:
        """The axes get no titles, since Calc would not update them when the language changes."""
        axis = {"num_font": {"color": FAINT, "size": 9}, "major_tick_mark": "none"}
        chart.set_x_axis(axis | {"line": {"color": RULE}})
        rules = {"visible": True, "line": {"color": RULE}}
        chart.set_y_axis(axis | {"min": 0, "line": {"none": True}, "major_gridlines": rules})
        chart.set_legend({"position": "top", "font": {"color": INK, "size": 9}})
        chart.set_title({"none": True})
        chart.set_chartarea({"border": {"none": True}, "fill": {"color": WHITE}})
        chart.set_size({"width": width, "height": height})
        self.sheet.insert_chart(corner.address, chart, {"object_position": 2})

    def at(self, row: int, column: int) -> Area:
        return Area(self.name, row, column)


def tile_colour(step: int, is_home: bool) -> Style:
    pale, bright = TILES[step]
    return {"bg_color": bright, "underline": 1} if is_home else {"bg_color": pale}


def hide_far_columns(sheet_xml: bytes) -> bytes:
    """Extend the one column that `Canvas.columns` hid, in a sheet's XML, to all after it."""
    first = _SHOWN_COLUMNS + 1
    one, every = (b'<col min="%d" max="%d" ' % (first, last) for last in (first, _ALL_COLUMNS))
    return sheet_xml.replace(one, every, 1)
