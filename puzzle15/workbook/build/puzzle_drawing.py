"""How the Puzzle sheet looks: the board on a dark tray, and words and buttons beside it.

Sizes are pixels at 100%. The tray is the cells' own colour, so it fits however wide Excel makes a
column. VBA makes the board square, and zooms the window until the page just fits.
"""

from itertools import accumulate, count, pairwise

from puzzle15.app import palette
from puzzle15.app.settings import SETTINGS, Settings
from puzzle15.handlers import BUTTON_GROUPS
from puzzle15.pictures import NUMBERS
from puzzle15.view.present import BoardView, StyledLine, View
from puzzle15.words import phrases
from puzzle15.workbook import puzzle_sheet as sheet
from puzzle15.workbook.build.canvas import (
    CARD,
    CENTRED,
    PAGE,
    QUIET,
    RIGHT,
    UNLOCKED,
    WRAPPED,
    Canvas,
    Style,
)
from puzzle15.workbook.build.shapes import Box, button_style, draw_shape
from puzzle15.workbook.cells import Area, Rows, part_of, text_of
from puzzle15.workbook.formats import TEMPLATE
from puzzle15.workbook.labels import label_cell, label_list
from puzzle15.workbook.picture_plan import WAITING_POINTS
from puzzle15.workbook.puzzle_sheet import BOARD, BOARD_PIXELS, FACTS, PASTE, SCREEN, read_at

FONT_POINTS = 132  # divided by the tiles along a side, it gives the size of their digits
PANEL_PIXELS = 496  # the width of the figures, the card and the buttons
INSETS = {"target": 3, "dashes": 3, "halo": 18, "ring": 18, "next": 8}  # in percent of a tile
_RIM, _MARGIN, _PADDING, _GAP = 36, 36, 20, 8
# VBA measures the window in whole rows, so short rows after the first screen make that precise.
_HEIGHTS = {1: 10, 2: 22, 3: 36, 4: 10, 11: 8, 12: 24, 13: 8, 14: 10, 15: 10, 16: 46}
_HEIGHTS |= dict.fromkeys(range(sheet.SETTINGS.top, PASTE.top + 1), 26) | {PASTE.top - 2: 54}
_MAIN_BUTTON, _BUTTON = 50, 38  # heights

_DARK: Style = {"bg_color": palette.TRAY, "font_color": palette.RULE}
_LEFT: Style = {"align": "left", "indent": 1}
_LABEL: Style = QUIET | {"valign": "bottom"}
_FIELD: Style = UNLOCKED | {"num_format": "@", "font_color": palette.ACCENT}
_ALERT: Style = {"font_color": palette.ALERT, "text_wrap": True}
_WORDS: Style = CARD | {"text_wrap": True, "align": "left"}
_OUTLINES: dict[str, Style] = {
    "target": {"color": palette.TARGET, "width": 4},
    "dashes": {"color": palette.WHITE, "width": 4, "dash_type": "square_dot"},
    "halo": {"color": palette.WHITE, "width": 5.5},
    "ring": {"color": palette.TARGET, "width": 2.5},
    "next": {"color": palette.INK, "width": 2.5},
}
_TILE: Style = CENTRED | {
    "bold": True,
    "shrink": True,  # a wider font must not turn a tile into ###
    "bg_color": palette.HOLE,
    "border": 5,
    "border_color": palette.TRAY,
}


def draw(page: Canvas, view: View, settings: Settings) -> None:
    """Draw Puzzle, or its hidden copy. Status says how to start, until Python replaces it."""
    words = phrases(page.language)
    lines = [StyledLine(words["not_started"], "plain"), StyledLine(words["how_to_start"], "plain")]
    screen = sheet.screen_rows(view._replace(picture=NUMBERS, lines=lines), page.language)
    _set_sizes(page, view.board)
    _draw_screen(page, screen, view.board)
    _draw_fields(page, settings)
    if page.name == TEMPLATE:
        page.put_rows(sheet.CAPTIONS, sheet.caption_rows(view), {})
        page.sheet.very_hidden()
        return
    _draw_words(page, screen)
    _draw_help(page)
    _draw_shapes(page, view)
    blank = [square.tile for square in view.board.squares].index(0)
    page.sheet.set_selection(BOARD.part(*divmod(blank, view.board.width)).address)
    page.sheet.hide_row_col_headers()
    # Shapes are left unprotected, so that Excel can't object when VBA moves a picture's pieces.
    page.sheet.protect("", {"objects": True})


def _set_sizes(page: Canvas, board: BoardView) -> None:
    """The board is as big at every size: its rows and columns share BOARD_PIXELS, or are hidden."""
    tile = BOARD_PIXELS // board.width
    dark = [_RIM, *[tile] * SCREEN.width, _RIM]
    figures = [(PANEL_PIXELS - 2 * _PADDING) // len(sheet.FIGURES)] * len(sheet.FIGURES)
    # VBA measures the window in whole columns, so narrow ones after the page make that precise.
    light = [_MARGIN, _PADDING, *figures, _PADDING, *[21] * 34]
    page.columns([(each, _DARK) for each in dark] + [(each, PAGE) for each in light], PAGE)
    for column in range(BOARD.left + board.width - 1, FACTS.right):
        page.sheet.set_column_pixels(column, column, tile, page.format(_DARK), {"hidden": True})
    page.heights(_HEIGHTS)
    for row in range(BOARD.height):
        hidden = {"hidden": row >= board.height}
        page.sheet.set_row_pixels(BOARD.top - 1 + row, BOARD_PIXELS // board.height, None, hidden)


def _draw_screen(page: Canvas, screen: Rows, board: BoardView) -> None:
    tile = _TILE | {"font_size": FONT_POINTS // max(board.width, board.height)}
    page.put_rows(SCREEN, screen, _LABEL | _DARK | UNLOCKED)
    page.put_rows(BOARD, part_of(SCREEN, screen, BOARD), tile | UNLOCKED)
    for text in (sheet.CHALLENGE, sheet.POSITION, sheet.MOVES_TEXT):
        style = _LEFT if text == sheet.CHALLENGE else {"font_color": palette.WHITE}
        page.put_rows(text, part_of(SCREEN, screen, text), _DARK | UNLOCKED | style)
        page.put(text.part(0, SCREEN.width), " ", _DARK)  # a long text stops at a filled cell
    to_share = {"bg_color": palette.GOOD_TINT, "font_color": palette.GOOD}
    page.style_if(sheet.COPY_BARS[0], f'{sheet.CHALLENGE.absolute}<>""', to_share)
    square = f"(ROW()-{BOARD.top})*{BOARD.width}+COLUMN()-{BOARD.left - 1}"
    for letter, style in sheet.STYLE_OF_LETTER.items():
        page.style_if(BOARD, f'MID({sheet.LETTERS.absolute},{square},1)="{letter}"', style)


def _draw_words(page: Canvas, screen: Rows) -> None:
    def value_of(fact: Area) -> str:
        return text_of(part_of(SCREEN, screen, fact)[0][0])

    def show(fact: Area, box: Area, style: Style) -> None:
        page.formula(box, f'={read_at(fact)}&""', style, value_of(fact))

    # After a win, the stars take the title's place.
    stars, title = read_at(sheet.STARS), label_cell("title").reference
    style = _DARK | {"font_size": 26, "bold": True, "font_color": palette.WHITE}
    shown = value_of(sheet.STARS) or phrases(page.language)["title"]
    page.formula(page.merge(sheet.TITLE_BAR), f'=IF({stars}="",{title},{stars})', style, shown)
    page.style_if(sheet.TITLE_BAR, f'{sheet.STARS.absolute}<>""', {"font_color": palette.GOLD})

    for figure, box in zip(sheet.FIGURES, sheet.FIGURE_BOXES, strict=True):
        show(figure.part(0, -1), box.part(-1, 0), PAGE | _LABEL | CENTRED)
        show(figure, box, PAGE | CENTRED | {"font_size": 22, "bold": True, "shrink": True})
    page.fill(sheet.PANEL, CARD)
    show(sheet.STATUS, page.merge(sheet.STATUS_BAR), _WORDS | {"font_size": 15, "bold": True})
    show(sheet.ASIDE, page.merge(sheet.ASIDE_BOX), _WORDS | WRAPPED | {"font_size": 13})
    # An error is red, even after a win.
    for fact, colour in (
        (sheet.ERROR, palette.ALERT),
        (sheet.WON, palette.ACCENT),
        (sheet.IS_COACHED, palette.TARGET),
    ):
        page.style_if(sheet.STATUS_BAR, f"{fact.absolute}=1", {"font_color": colour})

    # The card is out of sight while the player types in the paste box, so an error is repeated.
    error = f'=IF({read_at(sheet.ERROR)}=1,{read_at(sheet.STATUS)},"")'
    above_box = page.merge(PASTE.part(-2, 0, 1, sheet.STATUS_BAR.width))
    page.formula(above_box, error, PAGE | _LABEL | _ALERT, "")


def _draw_help(page: Canvas) -> None:
    """Draw the help on how to start. It is permanent, so it shows even if Python never runs."""
    page.label(sheet.SETTINGS_LINK.part(0, -3), "if_nothing_moves", PAGE | QUIET)
    link = {"bold": True, "font_color": palette.ACCENT}
    page.label(sheet.SETTINGS_LINK, "to_settings", PAGE | RIGHT | link)
    below = page.merge(SCREEN.part(SCREEN.height + 1, 0, 8, BOARD.width))
    page.label(below, "how_to_start", _DARK | WRAPPED)


def panel_boxes() -> dict[str, Box]:
    """Each side panel shape's box, from the card's top left. Each button group fills one row.

    The board's rows change height with its size, so the card's cells must be as tall as the board.
    "Backing" covers their lower part, and "Frame" rounds the corners of the rest.
    """
    heights = [_MAIN_BUTTON, *[_BUTTON] * (len(BUTTON_GROUPS) - 1)]
    top = BOARD_PIXELS - sum(heights) - _GAP * (len(heights) - 1)
    card = sheet.CARD_PIXELS
    boxes = {
        "Backing": Box(-4, card, PANEL_PIXELS + 8, BOARD_PIXELS - card + 4),
        "Frame": Box(-3, -3, PANEL_PIXELS + 6, card + 6),
    }
    numbers = count(1)
    for group, height in zip(BUTTON_GROUPS, heights, strict=True):
        shares = [2 if name == "reshuffle" else 1 for name in group]
        edges = [(PANEL_PIXELS + _GAP) * end // sum(shares) for end in (0, *accumulate(shares))]
        for left, right in pairwise(edges):
            boxes[f"Button{next(numbers)}"] = Box(left, top, right - left - _GAP, height)
        top += height + _GAP
    return boxes


def _draw_shapes(page: Canvas, view: View) -> None:
    left = 2 * _RIM + BOARD_PIXELS // view.board.width * view.board.width + _MARGIN
    top = sum(pixels for row, pixels in _HEIGHTS.items() if row < BOARD.top)
    backing, frame, *boxes = (
        box._replace(left=left + box.left, top=top + box.top) for box in panel_boxes().values()
    )
    none, paper = {"none": True}, {"color": palette.PAPER}
    draw_shape(page, "Backing", "ClickPanel", backing, {"fill": paper, "line": none}, radius=0)
    outline = {"fill": none, "line": paper | {"width": 6}}
    draw_shape(page, "Frame", "ClickPanel", frame, outline, radius=14)

    buttons = [button for group in view.buttons for button in group]
    for number, (button, look, box) in enumerate(
        zip(buttons, sheet.button_looks(view), boxes, strict=True), 1
    ):
        style = button_style(*sheet.BUTTON_COLOURS[look], 14 if box.height > _BUTTON else 11)
        draw_shape(page, f"Button{number}", button.name.capitalize(), box, style, button.label)

    waiting = Box(0, WAITING_POINTS * 4 // 3, 100, 100)
    for number, kind in enumerate(sheet.MARKS):
        outline = {"fill": none, "line": _OUTLINES[kind]}
        radius = 50 if kind in ("halo", "ring") else 8
        draw_shape(page, f"Mark{number}", f"ClickMark{number}", waiting, outline, radius=radius)


def _draw_fields(page: Canvas, settings: Settings) -> None:
    heading = PAGE | {"valign": "bottom", "font_size": 13, "bold": True}
    page.label(sheet.SETTINGS.part(-1, -1), "settings", heading)
    edged = CARD | CENTRED | {"border_color": palette.PAPER, "top": 5, "bottom": 5, "shrink": True}
    page.put_rows(sheet.SETTINGS, sheet.settings_rows(settings, page.language), edged | _FIELD)
    for row, (name, setting) in enumerate(SETTINGS.items()):
        cell = sheet.SETTINGS.part(row, 0)
        page.label(cell.part(0, -1), name, PAGE | {"shrink": True})
        if f"about_{name}" in phrases("en"):
            page.label(cell.part(0, 1), f"about_{name}", PAGE | QUIET | _LEFT)
        if setting.choices:
            # Python checks what is typed and answers in Status, so the list raises no dialog.
            choices = {"validate": "list", "source": f"={label_list(name).reference}"}
            page.sheet.data_validation(cell.address, choices | {"show_error": False})
    # The first row looks like a box. The cells below it are unlocked too, to take a pasted block.
    page.label(PASTE.part(-1, 0), "paste_here", PAGE | _LABEL)
    page.fill(PASTE, PAGE | _FIELD)
    page.fill(PASTE.part(0, 0, 1, sheet.STATUS_BAR.width), CARD | _FIELD | _LEFT)
    fields = f"{sheet.SETTINGS.address} {PASTE.address}"
    page.sheet.ignore_errors({"number_stored_as_text": fields})
