"""The How to solve sheet: the list of lessons, then a card for each step of the method."""

from puzzle15.app.palette import ACCENT, ACCENT_TINT, FAINT, GOOD, TARGET, WHITE
from puzzle15.app.state import State
from puzzle15.coach.drills import LESSONS
from puzzle15.coach.how_to import SECTIONS, TITLE, Example, Section
from puzzle15.coach.lines import colour_step
from puzzle15.view import panels
from puzzle15.words import Words, phrases
from puzzle15.workbook.build import canvas
from puzzle15.workbook.build.canvas import CARD, GAP, MARGIN, PADDING, PAGE, WRAPPED, Canvas, Style
from puzzle15.workbook.cells import Area, Rows, text_of
from puzzle15.workbook.formats import GUIDE
from puzzle15.workbook.labels import label_cell

_SIDE = 4  # of every example's board
_TEXT_COLUMN, _FIRST_BOARD_COLUMN = 3, 5
_BOARDS = max(len(section.examples) for section in SECTIONS)
FITTED = Area(GUIDE, 1, 1, 1, _FIRST_BOARD_COLUMN + _BOARDS * (_SIDE + 1))  # zoomed to fit
_TILE_HEIGHT, _CAPTION_HEIGHT = 34, 62
_ROWS_A_CARD = _SIDE + 3  # its padding, the boards, their captions, and the gap below it
_DASHED = 8  # XlsxWriter's code for a line of medium dashes
_NEIGHBOURS = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}
_HEADING: Style = canvas.CARD_TITLE | {"font_size": 15, "font_color": ACCENT}

LESSON_CELLS = Area(GUIDE, 3, _FIRST_BOARD_COLUMN, len(LESSONS), _SIDE + 1)  # click to start one
_FIRST_SECTION_ROW = LESSON_CELLS.bottom + 4
_END = _FIRST_SECTION_ROW - 1 + len(SECTIONS) * _ROWS_A_CARD
# Python writes each lesson's progress in these hidden rows, and formulas show it in the list.
PROGRESS = Area(GUIDE, _END + 3, _TEXT_COLUMN, len(LESSONS))


def progress_rows(state: State, language: str) -> Rows:
    return [[each.progress or None] for each in panels.lessons(state.saved.course, Words(language))]


def draw(page: Canvas, state: State) -> None:
    widths = [PADDING, 380, 16, *[42, 42, 42, 42, 34] * _BOARDS]
    page.columns([(MARGIN, PAGE), *((pixels, CARD) for pixels in widths)], rest=PAGE)
    page.sheet.hide_row_col_headers()
    page.title(TITLE)
    page.label(page.at(1, _FIRST_BOARD_COLUMN), "guide_marks", PAGE | {"font_color": FAINT})
    _draw_lessons(page, progress_rows(state, page.language))
    for number, section in enumerate(SECTIONS):
        _draw_section(page, section, top=_FIRST_SECTION_ROW + number * _ROWS_A_CARD)
    page.paper_rows(range(_END, PROGRESS.top), 400)  # tall rows hide the white columns below
    page.sheet.protect()


def _draw_lessons(page: Canvas, progress: Rows) -> None:
    top, bottom, width = LESSON_CELLS.top, LESSON_CELLS.bottom, LESSON_CELLS.width
    page.heights(
        {top - 1: PADDING, bottom + 1: PADDING} | dict.fromkeys(range(top, bottom + 1), 28)
    )
    page.paper_rows([bottom + 2], GAP)
    heading = page.at(top, _TEXT_COLUMN)
    page.label(heading, "lessons_title", _HEADING)
    page.label(page.merge(heading.part(1, 0, len(LESSONS) - 1)), "lessons_note", CARD | WRAPPED)

    plain = CARD | {"indent": 1, "shrink": True}
    button = plain | {"bold": True, "bg_color": ACCENT_TINT, "font_color": ACCENT}
    page.put_rows(PROGRESS, progress, canvas.UNLOCKED)
    for row, name in enumerate(LESSONS):
        name_cell, progress_cell = (LESSON_CELLS.part(row, at, 1, width) for at in (0, width))
        page.label(
            page.merge(name_cell), f"lesson_{name}", button | {"bottom": 5, "border_color": WHITE}
        )
        shown, style = text_of(progress[row][0]), plain | {"font_color": GOOD, "bold": True}
        page.formula(
            page.merge(progress_cell), f'={PROGRESS.part(row, 0).reference}&""', style, shown
        )
        page.label(
            page.merge(LESSON_CELLS.part(row, 2 * width, 1, 2 * width)),
            f"intro_{name}",
            CARD | {"font_size": 10, "shrink": True},
        )
        page.sheet.set_row(PROGRESS.top - 1 + row, 15, None, {"hidden": True})


def _draw_section(page: Canvas, section: Section, top: int) -> None:
    captions = top + _SIDE
    page.heights({top - 1: PADDING, captions: _CAPTION_HEIGHT})
    page.heights(dict.fromkeys(range(top, captions), _TILE_HEIGHT))
    page.paper_rows([captions + 1], GAP)

    heading = page.at(top, _TEXT_COLUMN)
    page.label(heading, section.heading, _HEADING)
    paragraphs = "&CHAR(10)&CHAR(10)&".join(label_cell(key).reference for key in section.texts)
    words = "\n\n".join(phrases(page.language)[key] for key in section.texts)
    text = page.merge(heading.part(1, 0, _SIDE))
    page.formula(text, f"={paragraphs}", CARD | WRAPPED, words)

    for number, example in enumerate(section.examples):
        corner = page.at(top, _FIRST_BOARD_COLUMN + number * (_SIDE + 1))
        _draw_board(page, corner, example)
        caption = page.merge(corner.part(_SIDE, 0, 1, _SIDE + 1))
        page.label(caption, example.caption, CARD | WRAPPED | {"font_size": 10})


def _draw_board(page: Canvas, corner: Area, example: Example) -> None:
    for place, tile in enumerate(example.board.tiles):
        row, column = divmod(place, _SIDE)
        style = canvas.SMALL_TILE | {"font_size": 12} | _dashes(row, column, example)
        if tile:
            style |= canvas.tile_colour(colour_step(tile, _SIDE, _SIDE), is_home=tile == place + 1)
        else:
            style |= canvas.SMALL_HOLE
        if tile in example.tiles:  # Unicode has each number in a ring, from ① upwards
            ringed = chr(ord("①") + tile - 1)
            style |= {"num_format": f'"{ringed}"', "font_size": 19, "bold": False, "underline": 0}
        page.put(corner.part(row, column), tile or None, style)


def _dashes(row: int, column: int, example: Example) -> Style:
    """The dashed borders of a target square. Its neighbours need them too, or theirs would win."""
    style: Style = {}
    for side, (down, right) in _NEIGHBOURS.items():
        if {(row, column), (row + down, column + right)} & set(example.targets):
            style |= {side: _DASHED, f"{side}_color": TARGET}
    return style
