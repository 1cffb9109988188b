"""Make a new workbook from source. The same contents always give the same bytes."""

import io
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache

import xlsxwriter

from puzzle15.app.results.table import ResultsTable
from puzzle15.app.settings import Settings
from puzzle15.app.state import Saved, State
from puzzle15.view.present import present
from puzzle15.words import LANGUAGES
from puzzle15.workbook import (
    formats,
    game_sheet,
    guide_sheet,
    puzzle_sheet,
    results_sheet,
    review_sheet,
    why_sheet,
)
from puzzle15.workbook.build import puzzle_drawing
from puzzle15.workbook.build.canvas import Canvas, hide_far_columns
from puzzle15.workbook.build.picture_shapes import add_pictures
from puzzle15.workbook.build.shapes import finish_drawing
from puzzle15.workbook.build.vba_container import vba_container
from puzzle15.workbook.cells import Rows
from puzzle15.workbook.labels import label_rows
from puzzle15.workbook.macros import contract, vba_sources
from puzzle15.workbook.xlsx.package import Package

# Columns are measured in this font's digits. At this size they are 7 pixels wide without rounding,
# so Excel, which rounds, and Calc, which doesn't, lay the sheets out alike.
_FONT = {"font_size": 10.5}
CREATED = datetime(2026, 1, 1)


@dataclass
class Contents:
    """What our own sheets are drawn from."""

    saved: Saved
    photo: bytes = b""  # the player's own picture, as a JPEG
    typed_board: Rows = field(default_factory=list)  # the learner's own, on Why solvable
    table: ResultsTable = field(default_factory=results_sheet.new_table)  # the Results sheet


def master_workbook() -> bytes:
    """The committed puzzle15.xlsm: a fixed shuffle, in English until a listener translates it."""
    return build(_master_contents(), "en")


def build(contents: Contents, language: str) -> bytes:
    """The bytes of a new workbook. Its Results sheet has no rows yet: saved_file.py adds them."""
    return _assemble(contents, language, build_stamp())


@cache
def build_stamp() -> str:
    """A fingerprint of what this version builds. A workbook with another is out of date."""
    every_word = [label_rows(language) for language in LANGUAGES]
    return formats.fingerprint(_assemble(_master_contents(), "en", "") + repr(every_word).encode())


@cache
def vba_project(other_code_names: tuple[str, ...]) -> bytes:
    """Our macros, for a workbook that may also have sheets of the player's."""
    return vba_container([*formats.CODE_NAMES.values(), *other_code_names], vba_sources())


def _master_contents() -> Contents:
    return Contents(Saved(replace(Saved.new(Settings(seed="puzzle15")).game, seed="")))


def _assemble(contents: Contents, language: str, build: str) -> bytes:
    state, file = State(contents.saved), io.BytesIO()
    book = xlsxwriter.Workbook(file, {"in_memory": True, "default_format_properties": _FONT})
    book.set_properties({"title": "15 puzzle", "created": CREATED})
    book.set_size(1900, 1100)
    book.set_vba_name("ThisWorkbook")
    book.add_vba_project(io.BytesIO(vba_project(())), is_stream=True)
    pages = {name: Canvas(book, name, language) for name in formats.CODE_NAMES}

    view = present(state, language=language)
    for name in (formats.PUZZLE, formats.TEMPLATE):
        puzzle_drawing.draw(pages[name], view, state.settings)
    results_sheet.draw(pages[formats.RESULTS], contents.table, state)
    review_sheet.draw(pages[formats.REVIEW], state)
    guide_sheet.draw(pages[formats.GUIDE], state)
    why_sheet.draw(pages[formats.WHY], state.game.board, contents.typed_board)
    for each in (results_sheet, review_sheet, guide_sheet, why_sheet):
        pages[each.FITTED.sheet].point_to_puzzle(each.FITTED.right - 1)
    stamp = formats.Stamp(build, contract(), puzzle_sheet.STATUS, why_sheet.WHY_YOURS)
    game_sheet.draw(pages[formats.GAME], state, contents.photo, stamp)

    names = {"Board": puzzle_sheet.board_area(state.game.board), **puzzle_sheet.NAMES}
    for name, area in names.items():
        book.define_name(name, f"={area.reference}")
    book.close()
    return _finished(Package(file.getvalue()), contents.photo)


def _finished(package: Package, photo: bytes) -> bytes:
    """Add what XlsxWriter can't write, or is slow to."""
    add_pictures(package.parts, photo)
    for name, data in package.parts.items():
        if name.startswith("xl/drawings/drawing"):
            package.parts[name] = finish_drawing(data)
        elif name.startswith("xl/worksheets/sheet"):
            package.parts[name] = hide_far_columns(data)
    return package.to_bytes(is_packed=False)  # compressed bytes vary with zlib's build
