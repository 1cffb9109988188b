"""The Puzzle sheet: where everything is, and the values that show a view."""

from itertools import chain
from string import ascii_lowercase
from unicodedata import east_asian_width

from puzzle15.app import palette
from puzzle15.app.settings import PLAYABLE_SIDES, Settings
from puzzle15.app.settings import SETTINGS as DECLARED_SETTINGS
from puzzle15.handlers import BUTTONS, LEFT_COLUMN, TOP_ROW
from puzzle15.pictures import NUMBERS
from puzzle15.rules.board import Board
from puzzle15.view.present import BoardView, Square, View
from puzzle15.words import between_phrases, phrases
from puzzle15.workbook.build.canvas import Style
from puzzle15.workbook.cells import Area, Cell, Rows, area, around, block_of, text_of
from puzzle15.workbook.formats import PUZZLE, TEMPLATE

# The addresses. macros.py passes them to the VBA as constants.

BOARD = Area(PUZZLE, TOP_ROW, LEFT_COLUMN, PLAYABLE_SIDES[-1], PLAYABLE_SIDES[-1])
# Python writes the words and figures in hidden columns beside the board, and formulas show them.
# So one write shows a move, and it touches no merged cell, which Excel might refuse.
FACTS = BOARD.part(0, BOARD.width, BOARD.height, 4)
STATUS, ASIDE, ERROR, WON, STARS, LETTERS = (FACTS.part(row, 0) for row in range(6))
WIDTH, HEIGHT, HINT, IS_COACHED, BUTTON_LOOKS, MARKED = (FACTS.part(row, 1) for row in range(6))
MOVES, PAR, TIME, BEST = FIGURES = [FACTS.part(row, 3) for row in range(4)]  # labels on their left
# These are for copying, so they are plain text, which runs on over the cells to its right.
COPY_BARS = [area(PUZZLE, f"B{row}:G{row}") for row in (12, 17, 19)]
CHALLENGE, POSITION, MOVES_TEXT = (bar.part(0, 0) for bar in COPY_BARS)
SCREEN = around(BOARD, FACTS, *COPY_BARS)
TRAY = BOARD.part(-1, -1, BOARD.height + 2, SCREEN.width + 2)  # the board, and the cells round it

BOARD_PIXELS = 420  # the board's width and height at every size
BOARD_POINTS = BOARD_PIXELS * 3 // 4
CARD_PIXELS = 264  # the card's height. The buttons are under it.

# The cells whose formulas show FACTS to the player. They may be moved freely.
PANEL = area(PUZZLE, "N5:S10")  # the card, and under it the buttons
STATUS_BAR, ASIDE_BOX = area(PUZZLE, "O5:R5"), area(PUZZLE, "O6:R10")
FIGURE_BOXES = [area(PUZZLE, "O3").part(0, number) for number in range(len(FIGURES))]
TITLE_BAR, THUMBNAIL = area(PUZZLE, "B2:G3"), area(PUZZLE, "T5:W10")
SETTINGS_LINK = area(PUZZLE, "R12")  # a click here scrolls down to the settings
FITTED = area(PUZZLE, "A1:W13")  # the first screen, which is zoomed to fit the window

# Below the first screen. Each setting has a row, so a new one moves the paste box down.
SETTINGS = area(PUZZLE, "P17").part(0, 0, len(DECLARED_SETTINGS))
PASTE = SETTINGS.part(SETTINGS.height + 2, -1, 40, 8)
EDITABLE = [SCREEN, SETTINGS, PASTE]  # the unlocked cells, which are restored after an edit
NAMES = {"Moves": MOVES, "Status": STATUS, "Paste": PASTE.part(0, 0)}  # and Board, which varies
CAPTIONS = area(TEMPLATE, "Z1").part(0, 0, len(BUTTONS))  # VBA copies them to the buttons


def board_area(board: Board | BoardView) -> Area:
    return BOARD.part(0, 0, board.height, board.width)


# The values. A hidden cell holds a letter for each square's style, which conditional formats read.
# So the write that moves a tile also colours the whole board.

NO_TILE = "."  # the blank, and squares beyond a smaller board
_HOME: Style = {"underline": 1}  # a small mark, which leaves the digits centred
# A spreadsheet tries these in order for each cell at each repaint, so the commonest come first.
_TILE_STYLES: dict[str, Style] = {}
for _step, (_pale, _bright) in enumerate(palette.TILES):
    _TILE_STYLES[f"{_step}"] = {"bg_color": _pale}
    _TILE_STYLES[f"{_step} home"] = {"bg_color": _bright} | _HOME
_TILE_STYLES |= {
    "lit": {"bg_color": palette.WHITE} | _HOME,
    "dim": {"bg_color": palette.DIM},
    "next": {"bg_color": palette.NEXT},
}
_LETTERS = dict(zip(_TILE_STYLES, ascii_lowercase, strict=False))
STYLE_OF_LETTER: dict[str, Style] = {NO_TILE: {"bg_color": palette.HOLE}}
STYLE_OF_LETTER |= {_LETTERS[name]: style for name, style in _TILE_STYLES.items()}


# VBA colours the buttons, and lays the coach's marks over the board: see Looks.bas.
BUTTON_COLOURS = {  # the fill and the text
    "main": (palette.ACCENT, palette.WHITE),
    "plain": (palette.WHITE, palette.INK),
    "on": (palette.TARGET, palette.WHITE),
    "idle": (palette.PAPER, palette.DIM),
}
# One shape per item, back to front. Marks pair a dark outline with a white one, so that they show
# on any tile or picture: "target" with "dashes", and "ring" with "halo". Each pair has 3 copies.
MARKS = [*(kind for kind in ("target", "dashes", "halo", "ring") for _ in range(3)), "next"]
_MARKS_OF_HIGHLIGHT = {"bring": ["halo", "ring"], "next": ["next"]}


def _letter(square: Square) -> str:
    if not square.tile:
        return NO_TILE
    return _LETTERS.get(square.highlight) or _LETTERS[f"{square.step}{' home' * square.is_home}"]


def button_looks(view: View) -> list[str]:
    looks = []
    for button in chain(*view.buttons):
        # During a drill, Practise has another caption and its `is_on` is None, but it must look on.
        if button.is_on or (button.name == "practise" and button.is_on is None):
            looks.append("on")
        elif not button.applies:
            looks.append("idle")
        else:
            looks.append("main" if button.name == "reshuffle" else "plain")
    return looks


def _marked_cells(board: BoardView) -> list[str]:
    """For each of MARKS, the address of the cell that it lies on, or "-"."""
    cells: dict[str, list[str]] = {kind: [] for kind in MARKS}
    for place, square in enumerate(board.squares):
        kinds = ["target", "dashes"] if square.is_target else []
        for kind in kinds + _MARKS_OF_HIGHLIGHT.get(square.highlight, []):
            cells[kind].append(BOARD.part(*divmod(place, board.width)).address)
    return [cells[kind].pop(0) if cells[kind] else "-" for kind in MARKS]


def _card(view: View) -> tuple[str, str]:
    """The headline, and the text under it, with empty lines between paragraphs if there is room.

    Big tiles make the headline's cell tall and the text's short, so extra lines join the headline.
    """
    headline = between_phrases(view.lines[0].text, 22)
    rest = [between_phrases(line.text, 26) for line in view.lines[1:]]
    room = CARD_PIXELS - BOARD_PIXELS // view.board.height
    while len(rest) > 1 and _pixels("\n".join(rest)) > room:
        if view.lines[0].tone == "problem":  # it is red, and is repeated beside the paste box
            rest.pop()
        else:
            headline += "\n" + between_phrases(rest.pop(0).replace("\n", ""), 22)
    spaced = "\n\n".join(rest)
    return headline, spaced if _pixels(spaced) <= room else "\n".join(rest)


def _pixels(text: str) -> int:
    """About how tall a text is on the card. Japanese is taller, and has its own line breaks."""
    lines = text.splitlines()
    is_wide = any(east_asian_width(letter) == "W" for letter in text)
    return 26 * len(lines) if is_wide else sum(21 * (len(line) // 64 + 1) for line in lines)


def screen_rows(view: View, language: str) -> Rows:
    board, words, status = view.board, phrases(language), view.lines[0]
    headline, aside = _card(view)
    values: dict[Area, Cell] = {
        STATUS: headline,
        STARS: "★" * view.stars + "☆" * (3 - view.stars) if view.stars else None,
        ASIDE: aside or None,
        CHALLENGE: view.share.line if view.share.has_score else None,
        POSITION.part(-1, 0): words["position"],
        POSITION: board.position,
        MOVES_TEXT.part(-1, 0): words["moves_so_far"] if view.moves else None,
        MOVES_TEXT: view.moves or None,
        WIDTH: board.width,
        HEIGHT: board.height,
        HINT: next((square.tile for square in board.squares if square.highlight == "next"), 0),
        WON: int(any(line.tone == "win" for line in view.lines)),
        IS_COACHED: int(status.tone == "coach"),
        BUTTON_LOOKS: " ".join(button_looks(view)),
        MARKED: " ".join(_marked_cells(board)),
        ERROR: int(status.tone == "problem"),
    }
    for cell, figure in zip(FIGURES, view.figures, strict=True):
        values[cell.part(0, -1)] = figure.label
        values[cell] = None if figure.value == "" else figure.value
    letters = [NO_TILE] * (BOARD.height * BOARD.width)
    for place, square in enumerate(board.squares):
        row, column = divmod(place, board.width)
        values[BOARD.part(row, column)] = square.tile or None
        if view.picture == NUMBERS or square.highlight == "next":  # pieces cover other colours
            letters[row * BOARD.width + column] = _letter(square)
    return block_of(SCREEN, values | {LETTERS: "".join(letters)})


def caption_rows(view: View) -> Rows:
    return [[button.label] for group in view.buttons for button in group]


def settings_rows(settings: Settings, language: str) -> Rows:
    return [[text or None] for text in settings.texts(language).values()]


def setting_texts(rows: Rows) -> dict[str, str]:
    return {name: text_of(cell) for name, (cell,) in zip(DECLARED_SETTINGS, rows, strict=True)}


def read_at(cell: Area) -> str:
    """A formula that reads a cell by its position. A plain reference would follow a cut cell."""
    return f"INDEX({TRAY.reference},{cell.top - TRAY.top + 1},{cell.left - TRAY.left + 1})"
