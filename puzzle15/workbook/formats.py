"""The sheets' names, and where each released format keeps what it saves.

A released workbook must open for ever, so nothing in this file may be changed, only added to.
A new label, macro, button or setting needs no new format. Moving these cells does.
"""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from puzzle15.rules.errors import RefusalError
from puzzle15.workbook.cells import Area, Cell, Rows, area, text_of

FORMAT_NAME = "puzzle15 format"
FORMAT_VERSION = 4

PUZZLE, RESULTS, REVIEW = "Puzzle", "Results", "Review"
GUIDE, WHY = "How to solve", "Why solvable"
GAME = "Game"  # hidden: the inbox, the saved game and the labels
TEMPLATE = "Template"  # hidden: a copy of Puzzle, from which an edited Puzzle is restored
CONFIG = "xlwings.conf"  # the player's; `puzzle15 setup` adds to it
CODE_NAMES = {  # what the VBA calls each sheet
    PUZZLE: "PuzzleSheet",
    RESULTS: "ResultsSheet",
    REVIEW: "ReviewSheet",
    GUIDE: "GuideSheet",
    WHY: "WhySheet",
    GAME: "GameSheet",
    TEMPLATE: "TemplateSheet",
}

# Every format. The columns of Results are found by their headings.
FORMAT = area(GAME, "A1:B1")  # FORMAT_NAME, and the version
SESSION_ID, BOOK_NAME, POSTED, INBOX, ACKNOWLEDGED = (area(GAME, f"B{row}") for row in range(2, 7))
# A cell for each of `serialize.ROWS`. In format 1 the last two are empty.
SAVED_GAME = area(GAME, "B6:B12")
FIRST_LABEL = area(GAME, "D1")  # down from here, a key and beside it its phrase

# Since format 2.
STAMP = area(GAME, "B13")
PHOTO = area(GAME, "G1:G10")  # the player's photo; empty if there is none

# Since format 4. The data for the chart and summary on Results, which the player may rearrange.
FIGURES = area(GAME, "K1:V30")
CHART_DATA, SUMMARY_DATA, NOTICE_DATA = (area(GAME, at) for at in ("K1:O30", "Q1:V4", "Q5"))
NEW_YEAR_2000 = area(GAME, "B14")  # =DATE(2000,1,1), to tell if days count from 1900 or 1904


class Stamp(NamedTuple):
    """Which build made a workbook, and the two places on its sheets that a later build needs."""

    build: str  # a fingerprint of everything that this version builds
    contract: str  # a fingerprint of the addresses, the labels' keys and the macros
    status: Area
    typed_board: Area  # where a learner types a position, on Why solvable

    def text(self) -> str:
        return json.dumps(self._asdict())


# Fixed stamps: format 1 stores none, and 2 and 3 store it in a text that macOS may fail to read.
_OLD_STAMPS = {
    1: Stamp("", "", area(PUZZLE, "B3"), area(WHY, "B17:G22")),
    2: Stamp("", "", area(PUZZLE, "B3"), area(WHY, "V10:AA15")),
    3: Stamp("", "", area(PUZZLE, "H5"), area(WHY, "V10:AA15")),
}


def read_stamp(version: int, cell: Cell) -> Stamp:
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        facts = json.loads(text_of(cell))
        places = (_area(*facts[name]) for name in ("status", "typed_board"))
        return Stamp(str(facts["build"]), str(facts["contract"]), *places)
    return _OLD_STAMPS[min(version, max(_OLD_STAMPS))]


def read_version(format_cells: Rows, name: str) -> int:
    ((label, version),) = format_cells
    if label != FORMAT_NAME:
        raise RefusalError(f"{name} is not a puzzle15 workbook.")
    if isinstance(version, float) and version > FORMAT_VERSION:
        raise RefusalError(
            f"{name} has format {version:g}, newer than this puzzle15's {FORMAT_VERSION}. "
            "Upgrade puzzle15 to play it."
        )
    if not isinstance(version, float) or version not in range(1, FORMAT_VERSION + 1):
        raise RefusalError(f"{name} is damaged: its format version can't be read.")
    return int(version)


def _area(sheet: str, *numbers: int) -> Area:
    return Area(str(sheet), *(int(number) for number in numbers))


def statements(code: str) -> str:
    """VBA without what the VBA editor and Calc change by themselves."""
    lines = (line.lower().split() for line in code.splitlines())
    kept = [words for words in lines if words and words[0] not in ("attribute", "rem", "option")]
    return "\n".join("".join(words) for words in kept)


def fingerprint(text: str | bytes) -> str:
    data = text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")
    return hashlib.sha256(data).hexdigest()[:8]
