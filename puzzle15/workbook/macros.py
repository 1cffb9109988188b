"""The workbook's VBA: the files in vba/, plus code generated from the buttons and the addresses."""

import re
from functools import cache
from pathlib import Path

from puzzle15.handlers import BUTTONS
from puzzle15.workbook import (
    formats,
    guide_sheet,
    picture_plan,
    puzzle_sheet,
    results_sheet,
    review_sheet,
    why_sheet,
)
from puzzle15.workbook.build import puzzle_drawing
from puzzle15.workbook.cells import Area
from puzzle15.workbook.labels import label_cell, labels

_SOURCES = Path(__file__).parent / "vba"
_PHRASES_IN_VBA = (
    "starting", "no_python", "no_answer", "how_to_start", *results_sheet.ROW_BUTTONS,
)  # fmt: skip
_FITTED = [
    each.FITTED for each in (puzzle_sheet, results_sheet, review_sheet, guide_sheet, why_sheet)
]
# Calc fires no Workbook_SheetActivate, so our sheets each get these handlers. Results and added
# sheets get none, as their modules are the player's; Deactivate catches a switch to those.
_SHEET_EVENTS = """
#If False Then
Private Sub Worksheet_Activate()
    SetUpWindow
End Sub

Private Sub Worksheet_Deactivate()
    SetUpWindow
End Sub
#End If
"""
_OPTIONS = "Option Explicit\n"
# Calc handles events in the middle of a macro, which loses clicks and can crash it.
# EnableReschedule(False) stops that, but must run as early as the modules' declarations do.
# A declaration can call a function only as an array's size, so each module declares an array.
_NO_INTERRUPTIONS = """
' Only LibreOffice, which ignores #If, runs this: nothing may interrupt a macro.
#If False Then
Private keepsOrder(EnableReschedule(False)) As Boolean
#End If
"""


def vba_sources() -> dict[str, str]:
    """The code of each module that has any, by the module's name."""
    files = sorted(_SOURCES.glob("*.bas"), key=lambda file: file.name)
    sources = {file.stem: file.read_text("ascii") for file in files}
    sources["Layout"] = _layout_module()
    for sheet in (formats.PUZZLE, formats.REVIEW, formats.GUIDE, formats.WHY):
        module = formats.CODE_NAMES[sheet]
        sources[module] = sources.get(module, _OPTIONS) + _SHEET_EVENTS
    macros = {name.capitalize(): f'Press "{name}"' for name in BUTTONS}
    macros |= {sub: f'PostSelectedRow "{name}"' for name, sub in results_sheet.ROW_BUTTONS.items()}
    macros |= {picture_plan.click_macro(n): f"ClickPicture {n}" for n in picture_plan.TILES}
    macros |= {f"ClickMark{n}": f"ClickMark {n}" for n in range(len(puzzle_sheet.MARKS))}
    for name, line in macros.items():
        sources["Actions"] += f"\nPublic Sub {name}()\n    {line}\nEnd Sub\n"
    header = _OPTIONS + _NO_INTERRUPTIONS
    return {name: code.replace(_OPTIONS, header) for name, code in sources.items()}


@cache
def contract() -> str:
    """A fingerprint of all that Python and an open workbook must agree on."""
    code = formats.statements("\n".join(vba_sources().values())).splitlines()
    without_comments = [line for line in code if not line.startswith("'")]
    names = vars(puzzle_sheet) | vars(results_sheet) | vars(review_sheet) | vars(guide_sheet)
    areas = [f"{name} {at}" for name, at in names.items() if isinstance(at, Area)]
    return formats.fingerprint("\n".join([*without_comments, *areas, *labels("en")]))


def _layout_module() -> str:
    addresses = {
        "TRAY_CELLS": puzzle_sheet.TRAY,
        "BOARD_CELLS": puzzle_sheet.BOARD,
        "THUMBNAIL_CELLS": puzzle_sheet.THUMBNAIL,
        "STATUS_CELL": puzzle_sheet.STATUS,
        "ASIDE_CELL": puzzle_sheet.ASIDE,
        "ERROR_CELL": puzzle_sheet.ERROR,
        "BUTTON_LOOKS_CELL": puzzle_sheet.BUTTON_LOOKS,
        "MARKED_CELL": puzzle_sheet.MARKED,
        "PANEL_CELLS": puzzle_sheet.PANEL,
        "SESSION_CELL": formats.SESSION_ID,
        "NAME_CELL": formats.BOOK_NAME,
        "POSTED_CELL": formats.POSTED,
        "INBOX_CELL": formats.INBOX,
        "ACKNOWLEDGED_CELL": formats.ACKNOWLEDGED,
        "CAPTION_WORDS": puzzle_sheet.CAPTIONS,
    }
    addresses |= {f"{key.upper()}_WORDS": label_cell(key) for key in _PHRASES_IN_VBA}
    boxes = puzzle_drawing.panel_boxes().items()
    texts = {name: at.absolute for name, at in addresses.items()} | {
        "EDITABLE_CELLS": ",".join(at.absolute for at in puzzle_sheet.EDITABLE),
        "PICTURE_PREFIX": picture_plan.PREFIX,
        "WON_SQUARE": picture_plan.WON_SQUARE,
        "PANEL_SHAPES": ",".join(f"{name} {box.left} {box.width}" for name, box in boxes),
        "MARK_INSETS": " ".join(str(puzzle_drawing.INSETS[kind]) for kind in puzzle_sheet.MARKS),
        "RESULTS_TAB": formats.RESULTS,
        "SCREEN_ROWS": re.sub(r"\d+", "*", puzzle_sheet.SCREEN.absolute),  # a pattern for Like
        "FIXED_NAMES": ",".join(f"{name} {at.absolute}" for name, at in puzzle_sheet.NAMES.items()),
    }
    constants = "".join(f'Public Const {name} As String = "{texts[name]}"\n' for name in texts)
    numbers = {
        "BOARD_POINTS": puzzle_sheet.BOARD_POINTS,
        "PANEL_PIXELS": puzzle_drawing.PANEL_PIXELS,
        "FITTED_ROWS": puzzle_sheet.FITTED.height,
        "FONT_POINTS": puzzle_drawing.FONT_POINTS,
        "WAITING_POINTS": picture_plan.WAITING_POINTS,
        "BADGE_POINTS": picture_plan.BADGE_POINTS,
        "BUTTON_COUNT": len(BUTTONS),
        "TRY_AGAIN_ROW": review_sheet.try_again_cell(review_sheet.MOMENTS[0]).top,
        "LESSON_COLUMN": guide_sheet.LESSON_CELLS.left,
        "FIRST_LESSON_ROW": guide_sheet.LESSON_CELLS.top,
        "LAST_LESSON_ROW": guide_sheet.LESSON_CELLS.bottom,
    }
    constants += "".join(f"Public Const {name} As Long = {numbers[name]}\n" for name in numbers)
    tabs = {code: name for name, code in formats.CODE_NAMES.items()}
    fitted = {page.sheet: page.absolute for page in _FITTED}
    functions = _lookup("TabName", tabs) + _lookup("FittedCells", fitted)
    looks = puzzle_sheet.BUTTON_COLOURS.items()
    functions += _lookup("FillColour", {look: _colour(fill) for look, (fill, _) in looks})
    functions += _lookup("TextColour", {look: _colour(text) for look, (_, text) in looks})
    heading = "' Written by the build, from the sheets' modules.\nOption Explicit\n"
    return f"{heading}\n{constants}{functions}"


def _colour(rgb: str) -> str:
    """A colour such as "#1F5FD6" as VBA's number for it, in which red is the lowest byte."""
    return str(int.from_bytes(bytes.fromhex(rgb[1:]), "little"))


def _lookup(name: str, table: dict[str, str]) -> str:
    """A VBA function that looks a text up in `table`."""
    lines = "".join(f'    If key = "{key}" Then {name} = "{table[key]}"\n' for key in table)
    return f"\nPublic Function {name}(ByVal key As String) As String\n{lines}End Function\n"
