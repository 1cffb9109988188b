"""One sheet's XML. Rows stay as bytes until they are used, which keeps a long list cheap."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from puzzle15.app.results import MAX_RESULTS
from puzzle15.workbook.cells import ERROR, LAST_ROW, Area, Cell, Rows
from puzzle15.workbook.xlsx.package import (
    Element,
    TooLargeError,
    add_child,
    check_limit,
    child_of,
    parse,
    xml_of,
)

# For each sheet that we read. The rows to spare are for headings and the player's own lines.
MAX_ROWS, MAX_CELLS = MAX_RESULTS + 5_000, 2_000_000
MAX_SPAN = 4_000_000  # cells in all rows, counting the empty ones before each row's last value

NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_MAIN = f"{{{NAMESPACE}}}"
_ROW_NUMBER = re.compile(rb"""[^>]*?\sr=["'](\d+)""")
# XML can't hold control characters, so the file has _x0001_ for one, and _x005F_ for that "_".
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2}|FFF[EF])_", re.IGNORECASE)


class Worksheet:
    def __init__(self, xml: bytes, shared_texts: list[str], name: str) -> None:
        self._shared_texts, self._name = shared_texts, name
        start = re.search(rb"<(\w+:|)sheetData\s*(/?)>", xml)
        if start is None:
            raise ValueError(f"{name} has no cells")
        self._prefix = start[1]  # some programs write <x:row> for <row>
        self._check_limits(xml)
        end_tag = b"</%bsheetData>" % self._prefix
        is_empty = start[2] == b"/"
        end = start.end() if is_empty else xml.rindex(end_tag)
        # All but the rows: the columns, the conditional formats, and so on.
        self.root = parse(xml[: start.end()] + xml[end:])
        self._rows: dict[int, bytes] = {}
        row_tag, number = b"<%brow" % self._prefix, 0
        for rest in xml[start.end() : end].split(row_tag)[1:]:
            found = _ROW_NUMBER.match(rest)
            number = int(found[1]) if found else number + 1
            if number > LAST_ROW:
                raise TooLargeError(f"too large: the limit is {MAX_ROWS:,} rows on {name}")
            self._rows[number] = row_tag + rest
        # A row is parsed inside an empty sheet, which declares the prefixes that the row may use.
        empty = etree.Element(self.root.tag, nsmap=self.root.nsmap)
        self._opening = etree.tostring(empty).removesuffix(b"/>") + b">"

    def __len__(self) -> int:
        return len(self._rows)

    def to_bytes(self) -> bytes:
        # The stated size of the sheet may be wrong by now, and a sheet needs none.
        self.root[:] = [each for each in self.root if each.tag != f"{_MAIN}dimension"]
        head, tail = xml_of(self.root).split(b"sheetData/>")
        rows = (self._rows[number] for number in sorted(self._rows))
        xml = b"".join([head, b"sheetData>", *rows, b"</%bsheetData>" % self._prefix, tail])
        self._check_limits(xml)
        return xml

    def _check_limits(self, xml: bytes) -> None:
        for tag, limit, what in ((b"row", MAX_ROWS, "rows"), (b"c", MAX_CELLS, "cells")):
            count = sum(xml.count(b"<" + self._prefix + tag + end) for end in (b" ", b">"))
            check_limit(count, limit, f"{what} on {self._name}")

    # Reading

    def row(self, number: int) -> Element:
        """A copy of a row's XML."""
        xml = self._rows.get(number, b'<%brow r="%d"/>' % (self._prefix, number))
        return parse(self._opening + xml + b"</%bworksheet>" % self._prefix)[0]

    def rows(self) -> Iterator[tuple[int, list[Cell]]]:
        """The number and the values of each row that has any."""
        span = 0
        for number in sorted(self._rows):
            values = self._values(number)
            if values:
                span += max(values)
                check_limit(span, MAX_SPAN, f"cells on {self._name}, with the gaps in each row")
                yield number, [values.get(column) for column in range(1, max(values) + 1)]

    def read(self, area: Area) -> Rows:
        rows = map(self._values, range(area.top, area.bottom + 1))
        return [[row.get(column) for column in range(area.left, area.right + 1)] for row in rows]

    def _values(self, number: int) -> dict[int, Cell]:
        cells = cells_of(self.row(number)) if number in self._rows else {}
        values = {column: self.value_of(cell) for column, cell in cells.items() if len(cell)}
        return {column: value for column, value in values.items() if value is not None}

    def value_of(self, cell: Element) -> Cell:
        """A formula gives its last result, or its own text if it was never worked out."""
        kind, text = cell.get("t"), cell.findtext(f"{_MAIN}v")
        if kind == "inlineStr":
            return text_in(cell[0]) or None
        if not text:
            formula = formula_of(cell)
            return "" if formula and kind == "str" else formula
        if kind in (None, "n"):
            return float(text)
        if kind == "s":
            return self._shared_texts[int(text)] or None
        if kind == "b":
            return "TRUE" if text == "1" else "FALSE"
        return ERROR if kind == "e" else text

    # Writing

    def write(self, corner: Area, rows: Rows) -> None:
        for number, values in enumerate(rows, corner.top):
            self.write_row(number, dict(enumerate(values, corner.left)))

    def write_row(self, number: int, values: Mapping[int, Cell | Element]) -> None:
        """Put a value, or the XML of a whole cell, in each of these columns. A formula stays."""
        row = self.row(number)
        cells = cells_of(row)
        for column, value in values.items():
            if isinstance(value, Element):
                cells[column] = deepcopy(value)
            elif column in cells:
                set_value(cells[column], value)
            elif value is not None:
                cells[column] = add_child(row, "c", s=self._style_at(row, column))
                set_value(cells[column], value)
        for column, cell in cells.items():
            cell.set("r", f"{xl_col_to_name(column - 1)}{number}")
        row[:] = [cells[column] for column in sorted(cells)]
        row.attrib.pop("spans", "")  # a hint of which columns are used
        self.put_row(number, row)

    def put_row(self, number: int, row: Element) -> None:
        """Store a row that came from `self.row`, without the empty sheet that it was parsed in."""
        with_sheet = etree.tostring(row.getroottree(), encoding="UTF-8")
        self._rows[number] = with_sheet.partition(b">")[2].rpartition(b"<")[0]

    def _style_at(self, row: Element, column: int) -> str:
        """The style that typing in a new cell would give it: its row's, or else its column's."""
        if row.get("customFormat") in ("1", "true"):
            return row.get("s", "0")
        found = self.column(column)
        return "0" if found is None else found.get("style", "0")

    def column(self, number: int) -> Element | None:
        """The element that has the width and style of this column, and perhaps of others."""
        for each in self.root.iterfind(f"{_MAIN}cols/{_MAIN}col"):
            if int(each.get("min", 0)) <= number <= int(each.get("max", 0)):
                return each
        return None

    def put_column(self, number: int, like: Element) -> None:
        """Give one column the width and style of `like`."""
        columns = child_of(self.root, "cols", "sheetPr dimension sheetViews sheetFormatPr")
        spans = [(number, number, like)]  # each old span is cut into its parts left and right of it
        for each in columns.iterfind("*"):
            first, last = int(each.get("min", 0)), int(each.get("max", 0))
            spans += [(first, min(last, number - 1), each), (max(first, number + 1), last, each)]
        columns.clear()
        for first, last, each in sorted(spans, key=lambda span: span[0]):
            if first <= last:
                attributes = dict(each.items(), min=str(first), max=str(last))
                add_child(columns, "col", **attributes)


def cells_of(row: Element) -> dict[int, Element]:
    """A row's cells by their column, from 1."""
    cells, column = {}, 0
    for cell in row.iterchildren(f"{_MAIN}c"):
        letters = cell.get("r", "").rstrip("0123456789")
        column = _column_number(letters) if letters else column + 1
        cells[column] = cell
    return cells


@cache
def _column_number(letters: str) -> int:
    return int(xl_cell_to_rowcol(f"{letters}1")[1]) + 1


def formula_of(cell: Element | None) -> str | None:
    formula = None if cell is None else cell.findtext(f"{_MAIN}f")
    return None if formula is None else f"={formula}"


def text_in(string: Element) -> str:
    """A text may be in runs of different fonts. Japanese phonetic guides are left out."""
    runs = (run for run in string if run.tag != f"{_MAIN}rPh")
    text = "".join(each.text or "" for run in runs for each in run.iter(f"{_MAIN}t"))
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def set_value(cell: Element, value: Cell) -> None:
    """Text is kept in the cell itself, so that the workbook's shared texts need no change."""
    formula = cell.findall(f"{_MAIN}f")
    cell[:] = formula  # the old value goes, and a formula stays
    cell.attrib.pop("t", "")
    if isinstance(value, str):
        cell.set("t", "str" if formula else "inlineStr")
        text = add_child(cell, "v") if formula else add_child(add_child(cell, "is"), "t")
        text.text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if value != value.strip() and not formula:
            text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    elif value is not None:
        add_child(cell, "v").text = repr(float(value)).removesuffix(".0")
