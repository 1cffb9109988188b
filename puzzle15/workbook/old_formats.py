"""How workbooks of formats 1 to 3 differ from today's, and the upgrade of their Results sheet.

Our other sheets are simply replaced. The saved game's older texts are read in app/serialize.py.
"""

import re
from collections.abc import Callable
from copy import deepcopy
from datetime import timedelta

from puzzle15.app.cell_values import read_date
from puzzle15.app.results.table import ResultsTable
from puzzle15.words import phrases
from puzzle15.workbook import formats
from puzzle15.workbook.cells import Area, Cell, Rows, text_of
from puzzle15.workbook.formats import GUIDE, RESULTS, TEMPLATE
from puzzle15.workbook.results_sheet import RESULTS_NOTICE, ROW_BUTTONS, SUMMARY, summary_columns
from puzzle15.workbook.xlsx.book import Book
from puzzle15.workbook.xlsx.package import LINK_ID, Element, insert_after, parse, remove
from puzzle15.workbook.xlsx.styles import date_styles
from puzzle15.workbook.xlsx.worksheet import Worksheet, cells_of, formula_of

CODE_NAMES = formats.CODE_NAMES | {"Looks": "LooksSheet"}
_IN_ALL = "ThisWorkbook PuzzleSheet ResultsSheet ReviewSheet WhySheet GameSheet"
_IN_ALL += " Actions Inbox Launcher Player Layout"
MODULES = {  # our VBA modules, by format
    1: set(f"{_IN_ALL} LooksSheet Stage".split()),
    2: set(f"{_IN_ALL} LooksSheet Stage GuideSheet Pictures Sizes ResultsList".split()),
    3: set(f"{_IN_ALL} TemplateSheet CalledByPython GuideSheet Pictures Sizes".split()),
}
_LABEL = re.compile(r"=Game!\$E\$(\d+)")  # a formula that shows a phrase
# The formulas of the conditional formats that formats 1 and 2 put on Results.
_OUR_RULE = re.compile(r'SEARCH\("gave up"|<0\.000001|<1E-0+6|^ISNUMBER\(\$?[A-Z]+\$?4\)$')
# The order of a sheet's elements, up to its drawing.
_ORDER = (
    "sheetData sheetCalcPr sheetProtection protectedRanges scenarios autoFilter sortState "
    "dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting dataValidations "
    "hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks "
    "customProperties cellWatches ignoredErrors smartTags drawing "
)


def sheet_name(sheet: str, version: int) -> str:
    """What a format calls one of today's sheets. Empty if it has no such sheet."""
    if sheet == TEMPLATE and version < 3:
        return "Looks"
    return "" if sheet == GUIDE and version == 1 else sheet


def with_labels(sheet: Worksheet, game: Worksheet) -> Callable[[Area], Rows]:
    """Return a cell reader that gives each label formula as the current English phrase.

    Format 1's headings are label formulas, and some have been reworded since.
    """

    def shown(cell: Element) -> Cell:
        if label := _LABEL.fullmatch(formula_of(cell) or ""):
            key = game.read(formats.FIRST_LABEL.part(int(label[1]) - 1, 0))[0][0]
            return phrases("en").get(text_of(key))
        return sheet.value_of(cell)

    def read(area: Area) -> Rows:
        rows = (cells_of(sheet.row(number)) for number in range(1, area.bottom + 1))
        return [
            [shown(row[n]) if n in row else None for n in range(1, area.right + 1)] for row in rows
        ]

    return read


def read_notes_as_typed(book: Book, sheet: Worksheet, table: ResultsTable) -> None:
    """Turn notes stored as dates or times, such as 12:30, back into text. Format 1 made these."""
    place, styles = table.places.get("note", len(table.keys)), date_styles(book)
    for number, row in enumerate(table.rows, table.heading_row + 1):
        days = row[place] if place < len(row) else None
        if isinstance(days, float) and cells_of(sheet.row(number))[place + 1].get("s") in styles:
            text = str(read_date(days + book.day_offset))
            if 0 <= days < 100:  # a time, or a length of time
                minutes, seconds = divmod(round(timedelta(days).total_seconds()), 60)
                text = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
            row[place] = text.removesuffix(" 00:00:00").removesuffix(":00")


def upgrade_results(book: Book, fresh: Book, table: ResultsTable, version: int) -> None:
    """`fresh` has today's Results, drawn with the same columns. No cell moves."""
    model = fresh.sheet(RESULTS)  # what the old sheet should look like
    with book.editing_sheet(RESULTS) as sheet:
        for columns in list(sheet.root.iter("{*}col")):
            if columns.get("max") == "16384" and columns.get("hidden") in ("1", "true"):
                remove(columns)  # we used to hide every column to the right of the list
        for protection in list(sheet.root.iter("{*}sheetProtection")):
            has_password = protection.get("password") or protection.get("hashValue")
            if protection.get("sheet") and not has_password:  # only the player sets a password
                remove(protection)
        _put_summary(sheet, model, table, version)
        if version < 3:
            _put_headings(sheet, model, table, version)
            _put_rules(sheet, model)
            _put_shapes(book, fresh, sheet, version)
        if version == 1 and sheet.root.find("{*}tableParts") is None:
            for tag in ("autoFilter", "mergeCells"):
                if sheet.root.find("{*}" + tag) is None:
                    _put_element(sheet, model.root.findall("{*}" + tag)[0], tag)


def _put_summary(sheet: Worksheet, model: Worksheet, table: ResultsTable, version: int) -> None:
    """The summary's values become formulas. In format 1 it was plainer, and narrower."""
    columns = summary_columns(table)[:4] if version == 1 else summary_columns(table)
    rows = range(SUMMARY.top, SUMMARY.bottom + 1)
    our_cells = {(row, column) for row in rows for column in columns}
    if version > 1:
        our_cells.add((RESULTS_NOTICE.top, columns[-1]))
    for number in range(1, min(table.heading_row, SUMMARY.bottom + 2)):
        row = sheet.row(number)
        cells = cells_of(row)
        if version == 1:
            row.attrib.update(model.row(number).items())
            if (spare := cells.get(12)) is not None and not len(spare):
                remove(spare)  # format 1 has empty cells in L, which would show as a white patch
            sheet.put_row(number, row)
        for column, new in cells_of(model.row(number)).items():
            cell = cells.get(column)
            if formula := formula_of(cell):
                is_ours = _LABEL.fullmatch(formula) is not None
            else:
                is_ours = (
                    cell is None or (number, column) in our_cells or sheet.value_of(cell) is None
                )
            if is_ours and (version == 1 or formula_of(new)):
                if version > 1 and cell is not None:
                    new.set("s", cell.get("s", "0"))
                sheet.write_row(number, {column: new})


def _put_headings(sheet: Worksheet, model: Worksheet, table: ResultsTable, version: int) -> None:
    """Draw the columns that were added. Calc would sort a heading that is a formula as data."""
    old, new = cells_of(sheet.row(table.heading_row)), cells_of(model.row(table.heading_row))
    added = table.unwritten.get(-1, {})  # the list's row -1 is its headings
    for key, place in table.places.items():
        if place in added or _LABEL.fullmatch(formula_of(old.get(place + 1)) or ""):
            sheet.write_row(table.heading_row, {place + 1: new[place + 1]})
        column = model.column(place + 1)
        becomes_text = key == "note" and version == 1
        if column is not None and (place in added or becomes_text):
            if place not in added and (own := sheet.column(place + 1)) is not None:
                column.set("width", own.get("width", "9"))
            sheet.put_column(place + 1, column)


def _put_rules(sheet: Worksheet, model: Worksheet) -> None:
    """Replace our old conditional formats with the current ones. The player's take priority."""
    for rule in list(sheet.root.iterfind("{*}conditionalFormatting/{*}cfRule")):
        if _OUR_RULE.search(rule.findtext("{*}formula", "")):
            remove(rule)
    for rules in sheet.root.findall("{*}conditionalFormatting"):
        if not len(rules):
            remove(rules)
    last = max((int(rule.get("priority", 0)) for rule in sheet.root.iter("{*}cfRule")), default=0)
    for rules in model.root.iterfind("{*}conditionalFormatting"):
        for rule in rules:
            rule.set("priority", str(last + int(rule.get("priority", 0))))
        _put_element(sheet, rules, "conditionalFormatting")


def _put_shapes(book: Book, fresh: Book, sheet: Worksheet, version: int) -> None:
    """Format 1 has no chart or buttons, and format 2 has no button to share a game."""
    part, model_part = book.tabs[RESULTS].part, fresh.tabs[RESULTS].part
    drawing, model = book.linked(part, "drawing"), fresh.linked(model_part, "drawing")
    if not drawing:
        if version == 1:
            (link,) = fresh.links(model_part).values()
            element = fresh.sheet(RESULTS).root.findall("{*}drawing")[0]
            element.set(LINK_ID, book.link(part, link._replace(target=book.copy(fresh, model))))
            _put_element(sheet, element, "drawing")
        return
    buttons = ROW_BUTTONS.values()
    with book.editing(drawing) as shapes:
        for anchor in list(shapes):  # the new button would cover one of the two old ones
            if any(each.get("name") in buttons for each in anchor.iterfind("{*}sp/*/{*}cNvPr")):
                remove(anchor)
        for anchor in list(parse(fresh.parts[model])):
            about = anchor.findall(".//{*}cNvPr")[0]
            if version == 1 or about.get("name") in buttons:
                ids = (int(each.get("id", 0)) for each in shapes.iter("{*}cNvPr"))
                about.set("id", str(max(ids, default=1) + 1))
                for chart in anchor.iter("{*}chart"):
                    link = fresh.links(model)[chart.get(LINK_ID, "")]
                    copied = link._replace(target=book.copy(fresh, link.target))
                    chart.set(LINK_ID, book.link(drawing, copied))
                shapes.append(anchor)


def _put_element(sheet: Worksheet, element: Element, tag: str) -> None:
    earlier_tags = _ORDER.partition(f" {tag} ")[0]
    insert_after(sheet.root, deepcopy(element), f"{earlier_tags} {tag}")
