"""Read positions, moves and sizes as people type and paste them."""

import re

from puzzle15.rules.board import SIDES, Board, check_size
from puzzle15.rules.errors import NotationError
from puzzle15.rules.grid import rows_of_cells, shape_of, tiles_of
from puzzle15.rules.typed_text import content_of, excerpt, plain

MAX_POSITION_CHARACTERS = 10_000
MAX_MOVES = 100_000

_GAME_ID = re.compile(r"\s*([0-9]{1,4})(?:\s*x\s*([0-9]{1,4}))?\s*([:#])(.*)", re.I | re.S)
SIZE_LINE = re.compile(r"([0-9]{1,2})(?:( *[xX] *|[ \t,;]+)([0-9]{1,2}))?")
_MOVE = re.compile(r"(up|down|left|right|[udlr])([0-9]{0,6})|[\s,\[\]'\"]+|(.)", re.I)


class TwoReadingsError(NotationError):
    """Ambiguous text, which could mean either of two boards. Callers must not guess."""


def parse_size(text: str, sides: range = SIDES) -> tuple[int, int]:
    """Width and height from `4x3`, or from `4` for a square."""
    match = re.fullmatch(r"([0-9]{1,4})(?: *x *([0-9]{1,4}))?", plain(text).strip(), re.I)
    if not match:
        raise NotationError("not_a_size", text=excerpt(text))
    width, height = int(match[1]), int(match[2] or match[1])
    check_size(width, height, sides)
    return width, height


def parse_moves(text: str) -> str:
    """One capital letter for each tile moved: `r2 U` or `right, right, up` gives `RRU`."""
    if len(text) > 10 * MAX_MOVES:
        raise NotationError("too_many_moves", limit=MAX_MOVES)
    runs, total = [], 0
    for letter, digits, stray in _MOVE.findall(plain(text)):
        if stray or (digits and not int(digits)):
            raise NotationError("not_a_move", text=excerpt(stray or letter + digits))
        if letter:
            count = int(digits or 1)
            total += count
            if total > MAX_MOVES:
                raise NotationError("too_many_moves", limit=MAX_MOVES)
            runs.append(letter[0].upper() * count)
    return "".join(runs)


def apply_moves(board: Board, moves: str) -> Board:
    """The board after moves such as `R2 D`, where a letter is the way the tile goes."""
    return board.after(parse_moves(moves))


def parse_position(text: str) -> Board:
    """The board that `text` describes, solvable or not."""
    if len(text) > MAX_POSITION_CHARACTERS:
        raise NotationError("too_long", limit=MAX_POSITION_CHARACTERS)
    text = re.sub("[\"'`]", " ", plain(text))
    # In `1 2 3 4 # 6 7 5 8`, a comment would leave a 2x2 board that nobody meant.
    if text.count("#") == 1 and board_or_none(text.replace("#", " 0 ")):
        raise TwoReadingsError("comment_or_blank")
    contents = map(content_of, text.split("\n"))
    text = "\n".join(line for line in contents if line is not None)
    if game_id := _GAME_ID.fullmatch(text):
        return _from_game_id(game_id)
    try:
        return _from_rows(rows_of_cells(text))
    except NotationError:
        # A size line is tried second, because `3 2` may as well be a row of tiles.
        if board := _from_size_line(text):
            return board
        raise


def board_or_none(text: str) -> Board | None:
    """Like `parse_position`, but returns None for text that is not a position."""
    try:
        return parse_position(text)
    except NotationError:
        return None


def _from_rows(rows: list[list[str]]) -> Board:
    return Board(*shape_of(rows), tiles_of(rows))


def _from_game_id(game_id: re.Match[str]) -> Board:
    """The board of a game ID from Simon Tatham's Fifteen, such as `2x2:1,2,0,3`."""
    if game_id[3] == "#":
        raise NotationError("random_seed_id")
    width, height = int(game_id[1]), int(game_id[2] or game_id[1])
    check_size(width, height)
    rows = rows_of_cells(game_id[4])
    if width != height and (len(rows[0]), len(rows)) == (height, width):
        raise NotationError("id_disagrees", width=width, height=height)
    return Board(width, height, tiles_of(rows))


def _from_size_line(text: str) -> Board | None:
    """The board under a first line such as `3`, `3 4` or `4x3`. None if there is no such line."""
    first_line, _, rest = text.lstrip(" \t\n,;").partition("\n")
    size = SIZE_LINE.fullmatch(first_line.rstrip(" \t,;"))
    if not size or not rest.strip():
        return None
    width, height = int(size[1]), int(size[3] or size[1])
    has_x = "x" in first_line.lower()
    rows = rows_of_cells(rest)
    tiles = tiles_of(rows)
    if not has_x and (width not in SIDES or len(tiles) != width * height):
        return None
    if len(rows) in (1, len(tiles)):  # a flat list, which only the size line can shape
        if width != height and not has_x:
            raise TwoReadingsError("size_either_way", first=width, second=height)
        return Board(width, height, tiles)
    board = _from_rows(rows)
    if {board.width, board.height} != {width, height}:  # the rows show which number is the width
        raise NotationError("size_disagrees", size=excerpt(size[0]))
    return board
