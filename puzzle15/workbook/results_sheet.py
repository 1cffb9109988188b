"""The Results sheet: the records and a chart of progress, above the list of games.

The player owns it, so we write only the list's cells. The summary and the chart are formulas that
read the Game sheet, so the player may move or delete them.
"""

from collections.abc import Callable

from puzzle15.app.palette import ACCENT, ALERT, FAINT, GOLD, INK, PAPER, TILES, TRAY, WHITE
from puzzle15.app.results import MAX_RESULTS
from puzzle15.app.results.table import COLUMNS, KEYS, ResultsTable, find_headings
from puzzle15.app.state import State
from puzzle15.view import panels
from puzzle15.words import LANGUAGES, Words, phrases
from puzzle15.workbook.build.canvas import (
    CARD,
    CENTRED,
    GAP,
    HIDDEN_VALUE,
    MARGIN,
    PAGE,
    QUIET,
    RULED,
    UNLOCKED,
    Canvas,
    Style,
)
from puzzle15.workbook.build.shapes import Box, draw_button
from puzzle15.workbook.cells import Area, Cell, Rows, area, around, block_of, part_of
from puzzle15.workbook.formats import CHART_DATA, FIGURES, NOTICE_DATA, RESULTS, SUMMARY_DATA
from puzzle15.workbook.labels import label_cell

# The addresses, until the player inserts a row or a column. Column A is a margin.

RESULTS_NOTICE = area(RESULTS, "G1")  # above the summary's last column
SUMMARY = area(RESULTS, "B2:G5")
FIRST_RESULT = area(RESULTS, "B9").part(0, 0, 1, len(KEYS))
FITTED = Area(RESULTS, 1, 1, 1, FIRST_RESULT.left + KEYS.index("day"))  # zoomed to fit
# Where the headings are looked for: first in the small block, which is quick to read.
RESULTS_TOP, _WIDER_TOP = area(RESULTS, "A1:BH30"), area(RESULTS, "A1:IV500")
_CHART_COLUMNS = ("games", "seconds", "best", "last_5", "gave_up")
# The buttons that act on the selected row. A key names a phrase and an inbox verb, a value a macro.
ROW_BUTTONS = {"review_row": "ReviewRow", "watch_row": "WatchRow", "share_row": "ShareRow"}


def new_table() -> ResultsTable:
    return ResultsTable([None, *KEYS], heading_row=FIRST_RESULT.top - 1)


def find_table(read: Callable[[Area], Rows], keys: tuple[str, ...] = KEYS) -> ResultsTable:
    """The list's columns, from A. If there is no list, it will begin below all that is there."""
    rows = read(RESULTS_TOP)
    if table := find_headings(rows, keys):
        headings = zip(table.keys, rows[table.heading_row - 1], strict=False)
        if {key for key, cell in headings if cell}.issuperset(keys):  # no heading is missing
            return table
    rows = read(_WIDER_TOP)
    free_row = max((number + 2 for number, row in enumerate(rows, 1) if any(row)), default=0)
    heading_row = max(free_row, FIRST_RESULT.top - 1)
    return find_headings(rows, keys) or ResultsTable([None], heading_row=heading_row)


def summary_columns(table: ResultsTable) -> list[int]:
    """The summary stands above our first columns, and so moves with them when one is inserted."""
    return sorted(place + 1 for place in table.places.values())[: SUMMARY.width]


# The values


def figure_rows(state: State, table: ResultsTable, words: Words, notice: Cell = None) -> Rows:
    """The block of the Game sheet that the summary and the chart show."""
    view = panels.summary(state, words)
    values = {NOTICE_DATA: notice}
    blocks = {SUMMARY_DATA: _summary_rows(view, table, words), CHART_DATA: _chart_rows(view)}
    for block, rows in blocks.items():
        for row, cells in enumerate(rows):
            values |= {block.part(row, column): cell for column, cell in enumerate(cells)}
    return block_of(FIGURES, values)


def _summary_rows(view: panels.RecordsView, table: ResultsTable, words: Words) -> Rows:
    """The last column is invisible: each record's date, which `_colour_games` uses to find it."""
    time_date, moves_date = (table.date_cell(date) or 0 for date in view.record_dates)
    return [
        [view.heading],
        [None, *(each.label for each in view.records), words("daily")],
        [words("seconds"), *(each.seconds for each in view.records), view.streak, time_date],
        [words("moves"), *(each.moves for each in view.records), view.streak_unit, moves_date],
    ]


def _chart_rows(view: panels.RecordsView) -> Rows:
    rows: Rows = []
    for number, seconds, is_best, last_5 in view.points:
        usual, best = (None, seconds) if is_best else (seconds, None)
        gave_up = 0 if seconds is None else None  # a cross on the axis
        rows.append([number, usual, best, last_5, gave_up])
    return rows


# The drawing

_LEFT: Style = {"align": "left", "indent": 1}
_DECIMALS: Style = CENTRED | {"num_format": "0.00"}
_TEXT: Style = _LEFT | {"num_format": "@"}  # or a note such as 12:30 would become a time
_LOOKS: dict[str, Style] = {
    "date": _LEFT | {"num_format": "yyyy-mm-dd hh:mm"},
    "centred": CENTRED,
    "decimals": _DECIMALS,
    "words": _TEXT,
    "long": _TEXT | QUIET,
}
_HEADING: Style = {"bg_color": TRAY, "font_color": WHITE, "bold": True, "shrink": True}
_FIGURE: Style = CARD | CENTRED | {"font_size": 15, "bold": True, "shrink": True}
_RECORD: Style = {"bg_color": GOLD, "bold": True}
_SUMMARY_HEIGHTS, _NOTE_HEIGHT = (30, 22, 30, 30), 44


def _width_and_style(key: str | None) -> tuple[int, Style]:
    """A column's width and style. The margin has no key."""
    if key is None:
        return MARGIN, PAGE
    # Unlocked, so that games can still be added if the player protects the sheet.
    return COLUMNS[key].pixels, RULED | _LOOKS[COLUMNS[key].look] | UNLOCKED


def draw(page: Canvas, table: ResultsTable, state: State) -> None:
    """A sheet with the columns of `table`, and no games."""
    page.columns([_width_and_style(key) for key in table.keys], rest=PAGE)
    columns = summary_columns(table)
    page.title("results", columns[0])
    _draw_summary(page, columns, state)
    _draw_buttons(page)
    _draw_chart(page, page.at(SUMMARY.top, columns[-1]))
    _draw_headings(page, table)
    _colour_games(page, table, columns)
    page.sheet.freeze_panes(table.heading_row, 0)
    page.sheet.set_selection(FIRST_RESULT.part(0, 0).address)


def _draw_summary(page: Canvas, columns: list[int], state: State) -> None:
    for row, pixels in enumerate((*_SUMMARY_HEIGHTS, _NOTE_HEIGHT, GAP), SUMMARY.top):
        page.paper_rows([row], pixels)
    label, name = CARD | _LEFT | {"font_color": FAINT}, CARD | QUIET | CENTRED
    decimals, streak = _FIGURE | _DECIMALS, _FIGURE | {"font_color": ACCENT}
    styles = (
        [CARD | _LEFT | {"bold": True}, CARD, CARD, CARD, CARD],
        [CARD, name, name, name, name],
        [label, decimals, decimals, decimals, streak],
        [label, _FIGURE, decimals, decimals, name | {"valign": "top", "shrink": True}],
    )
    figures = figure_rows(state, ResultsTable(), Words(page.language))
    for row, values in enumerate(part_of(FIGURES, figures, SUMMARY_DATA)):
        for number, style in enumerate([*styles[row], PAGE | HIDDEN_VALUE]):
            cell, value = page.at(SUMMARY.top + row, columns[number]), values[number]
            if value is None:
                page.put(cell, None, style)
            else:
                page.formula(cell, f"={SUMMARY_DATA.part(row, number).reference}", style, value)
    bests = page.at(SUMMARY.bottom - 1, columns[1])
    page.style_if(bests._replace(height=2), f"ISNUMBER({bests.address})", _RECORD)
    note = page.merge(Area(RESULTS, SUMMARY.bottom + 1, columns[0], 1, columns[-1] - columns[0]))
    page.label(note, "averages_note", CARD | QUIET | _LEFT | {"font_size": 9, "text_wrap": True})
    problem = PAGE | _LEFT | {"font_color": ALERT, "bold": True}
    notice = page.at(RESULTS_NOTICE.top, columns[-1])
    page.formula(notice, f'={NOTICE_DATA.reference}&""', problem, "")


def _draw_buttons(page: Canvas) -> None:
    """The buttons are in the frozen rows, and so in reach of any game in the list."""
    for number, (key, macro) in enumerate(ROW_BUTTONS.items()):
        box = Box(left=140 + 160 * number, top=7, width=154, height=32)
        draw_button(page, macro, phrases(page.language)[key], macro, box)


def _draw_headings(page: Canvas, table: ResultsTable) -> None:
    """Headings are plain text, because Calc would sort a row of formulas in with the games."""
    page.heights({table.heading_row: 30})
    cells = {key: page.at(table.heading_row, place + 1) for key, place in table.places.items()}
    for key, cell in cells.items():
        is_centred = _width_and_style(key)[1].get("align") == "center"
        page.put(cell, phrases(page.language)[key], _HEADING | (CENTRED if is_centred else _LEFT))
    page.sheet.autofilter(around(*cells.values()).address)


def _colour_games(page: Canvas, table: ResultsTable, columns: list[int]) -> None:
    """Colour records gold, and games that were given up grey, by conditional formats.

    Each rule looks only at its own row and the summary, so it survives any sorting.
    The rules start at the headings, because deleting the row where a rule starts breaks it in Calc.
    """
    headings = {key: page.at(table.heading_row, at + 1) for key, at in table.places.items()}
    first = {key: f"${cell.address}" for key, cell in headings.items()}
    searches = (f'SEARCH("{phrases(each)["gave_up"]}",{first["marks"]})' for each in LANGUAGES)
    gave_up = f"OR({','.join(f'ISNUMBER({search})' for search in searches)})"
    summary_row = {"seconds": SUMMARY.bottom - 1, "moves": SUMMARY.bottom}
    for key, heading in headings.items():
        column = heading._replace(height=2 * MAX_RESULTS)  # spare, as deleted rows shrink it
        page.style_if(column, gave_up, {"bg_color": PAPER, "font_color": FAINT, "italic": True})
        if key in summary_row:
            best = page.at(summary_row[key], columns[1]).absolute
            date = page.at(summary_row[key], columns[-1]).absolute
            same_date = f"ABS(N({first['date']})-{date})<0.000001"  # a tenth of a second
            page.style_if(column, f"AND(ISNUMBER({best}),{first[key]}={best},{same_date})", _RECORD)


def _draw_chart(page: Canvas, corner: Area) -> None:
    """It reads a short table on the Game sheet, so the list's length and order don't matter."""
    chart = page.book.add_chart({"type": "column", "subtype": "stacked"})
    chart.add_series(_series("seconds") | {"fill": {"color": TILES[0][1]}, "gap": 40})
    chart.add_series(_series("best") | {"fill": {"color": GOLD}, "border": {"color": INK}})
    lines = page.book.add_chart({"type": "line"})
    lines.add_series(_series("last_5") | {"line": {"color": INK, "width": 1.5}})
    cross = {"type": "x", "size": 7, "border": {"color": ALERT}, "fill": {"none": True}}
    lines.add_series(_series("gave_up") | {"line": {"none": True}, "marker": cross})
    chart.combine(lines)
    page.insert_chart(corner, chart, 480, sum(_SUMMARY_HEIGHTS) + _NOTE_HEIGHT)


def _series(name: str) -> Style:
    values = CHART_DATA.part(0, _CHART_COLUMNS.index(name), CHART_DATA.height)
    return {
        "name": f"={label_cell(name).reference}",
        "categories": f"={CHART_DATA._replace(width=1).reference}",
        "values": f"={values.reference}",
    }
