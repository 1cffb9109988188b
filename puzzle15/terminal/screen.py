"""Draw the game as text: the board, the figures, the messages and the review."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from puzzle15.app import palette
from puzzle15.app.settings import SETTINGS, Settings, plain_text
from puzzle15.app.state import Reviewing, State
from puzzle15.handlers import BUTTONS, LEFT_COLUMN, TOP_ROW
from puzzle15.terminal.paint import BOLD, ERROR, FAINT, GOOD, STARS, TRAY, ink_on, paint
from puzzle15.view import panels
from puzzle15.view.present import BoardView, Square, StyledLine, View, present
from puzzle15.words import Words

FRONTEND = "term"
_TONES = {"problem": ERROR, "win": GOOD, "coach": BOLD, "quiet": FAINT}
_SQUARE_WIDTH, _COLUMN_WIDTH = 6, 8
_COLOUR = "\x1b\\[[0-9;]*m"  # matches the ANSI codes that `paint` adds
# What stays on one line: a word or a Japanese character, with the brackets and stops around it.
_WORD = re.compile(f"[「（]*(?:[!-~\x1b]+|.)[、。」）！？ー]*(?:{_COLOUR})* *")
_ROWS_FOR_WORDS = 9  # a board keeps its frame only if that leaves this many rows under it


def text_of(state: State, win: View | None = None, listing: str = "") -> str:
    """The whole screen, to be printed."""
    board, lines = parts_of(state, win, listing)
    return "\n".join([*_board(board), *lines])


def parts_of(
    state: State, win: View | None, listing: str, notes: Sequence[str] = ()
) -> tuple[BoardView, list[str]]:
    """The board, and the lines under it. `win` is one that Deal again has already replaced."""
    view, words = present(state, FRONTEND), Words(state.settings.effective_language, FRONTEND)
    figures = [f"{each.label} {paint(str(each.value), BOLD)}" for each in view.figures
               if each.value not in ("", "–")]  # fmt: skip
    said = [*win.lines[:1], *view.lines] if win else view.lines
    if listing:  # a list needs the room
        said = said[:1]
    lines = ["   ".join(figures), *filter(None, notes), *map(_styled, said)]
    if view.share.has_score and not listing:
        stars = (win or view).stars
        earned = paint("★" * stars + "☆" * (3 - stars), STARS) + "   " if stars else ""
        lines += [earned + words("share"), view.share.line]
    if listing == "lessons":
        lines += _lessons(state, words)
    elif listing:
        lines += help_lines(words) if listing == "help" else _settings(state.settings, words)
    elif isinstance(state.activity, Reviewing):
        review = panels.review(state, words)
        lines += ["", *review_lines(review, in_play=True)]
        if any(moment.can_try_again for moment in review.moments):
            lines += ["", words("try_again")]
    return view.board, lines


def _styled(line: StyledLine) -> str:
    text = ("! " if line.tone == "problem" else "") + line.text.replace("\n", "")
    return paint(text, _TONES.get(line.tone, ""))


def help_lines(words: Words) -> list[str]:
    """The buttons are listed from their names, so a new one needs no change here."""
    buttons = [_padded(f"  {name:11}{words.about(name) or words(name)}", 40) for name in BUTTONS]
    pairs = zip_longest(buttons[::2], buttons[1::2], fillvalue="")
    return [words("help"), *((left + right).rstrip() for left, right in pairs), words("help_marks")]


def _lessons(state: State, words: Words) -> list[str]:
    lessons = enumerate(panels.lessons(state.saved.course, words), 1)
    rows = [f"  {number}  {_padded(name, 24)}{progress}" for number, (name, progress) in lessons]
    return [*map(str.rstrip, rows), words("lessons_note")]


def _settings(settings: Settings, words: Words) -> list[str]:
    lines = [words("set_help")]
    for name, text in settings.saved_texts().items():  # these are the quickest to type
        choices = ", ".join(map(plain_text, SETTINGS[name].choices))
        about = (words.about(name) or words(name)) + (f" ({choices})" if choices else "")
        lines.append(f"  {name:11} {_padded(paint(text, BOLD), 8)} {paint(about, FAINT)}")
    return lines


# The board, in a frame with its addresses outside it


def _board(board: BoardView) -> list[str]:
    heading = "    " + " ".join(f"{letter:>4}  " for letter in _letters(board))
    wall = paint("|", TRAY)
    lines = [paint(heading.rstrip(), FAINT), _border([False] * board.width)]
    for number, row in enumerate(_rows(board), TOP_ROW):
        tiles = wall.join(paint(_square(square), _colours(square)) for square in row)
        lines.append(f"{paint(f'{number:>2}', FAINT)} {wall}{tiles}{wall}")
        lines.append(_border([square.is_target for square in row]))
    return lines


def _small_board(board: BoardView) -> list[str]:
    """With no frame to point at a target, the ^ marks stand on each side of it."""
    heading = "   " + "".join(f"{letter:>4}  " for letter in _letters(board))
    lines = [paint(heading.rstrip(), FAINT)]
    for number, row in enumerate(_rows(board), TOP_ROW):
        tiles = "".join(paint(_small_square(square), _colours(square)) for square in row)
        lines.append(f"{paint(f'{number:>2}', FAINT)} {tiles}")
    return lines


def _small_square(square: Square) -> str:
    text = _square(square)
    return f"^{text.replace(' ', ''):^4}^" if square.is_target else text


def _letters(board: BoardView) -> list[str]:
    return [chr(ord("A") + LEFT_COLUMN - 1 + column) for column in range(board.width)]


def _rows(board: BoardView) -> list[list[Square]]:
    starts = range(0, len(board.squares), board.width)
    return [board.squares[start : start + board.width] for start in starts]


def _border(are_targets: list[bool]) -> str:
    """A line of the frame, which points up at each square that a tile must be brought to."""
    corner, plain = paint("+", TRAY), paint("-" * _SQUARE_WIDTH, TRAY)
    pointing = paint("^" * _SQUARE_WIDTH, ink_on(palette.WHITE, palette.TARGET))
    pieces = [pointing if is_target else plain for is_target in are_targets]
    return f"   {corner}{corner.join(pieces)}{corner}"


def _square(square: Square) -> str:
    star = "*" if square.is_home and not square.highlight else " "
    number = str(square.tile or "") + star
    if square.highlight == "next":
        return f">{number:>4}<"
    if square.highlight == "bring":
        number = f"({square.tile})"
    elif square.highlight == "dim":
        number = f"~{square.tile} "
    return f" {number:>4} "


def _colours(square: Square) -> str:
    if not square.tile:
        return ink_on(palette.WHITE, palette.HOLE)
    usual = palette.TILES[square.step][square.is_home]
    highlights = {"next": palette.NEXT, "dim": palette.DIM}
    return ink_on(palette.INK, highlights.get(square.highlight, usual))


# The review


def review_lines(review: panels.ReviewView, in_play: bool = False) -> list[str]:
    lines = [review.game, paint(review.verdict, BOLD), ""]
    widths = [max(width_of(heading) + 2, _COLUMN_WIDTH) for heading in review.headings[2:]]
    for name, _, *figures in (review.headings, *review.stages):
        texts = ["-" if each is None else str(each).replace("\n", " ") for each in figures]
        cells = [" " * (n - width_of(text)) + text for text, n in zip(texts, widths, strict=True)]
        lines.append("".join(cells) + f"   {name}")
    for number, moment in enumerate(review.moments, 1):
        played, better, goal = moment.lines
        rows = ["".join(f"{each.tile or '.':>3}" for each in row) for row in _rows(moment.board)]
        command = f" (try {number})" if in_play and moment.can_try_again else ""
        texts = [paint(moment.heading, BOLD) + command, played, better]
        beside = zip_longest([f"|{row} |" for row in rows], texts, fillvalue="")
        lines += ["", *(f"   {row:{len(rows[0]) + 3}}  {text}".rstrip() for row, text in beside)]
        lines += [f"   {goal}", f"   {moment.position}"]
    return lines


# Text that fits the window


def fitted(
    board: BoardView,
    lines: list[str],
    words: Words,
    size: tuple[int, int],
    page: int,
    is_reading: bool,  # a list or a review is showing
) -> str:
    """The board stays at the top. If the lines under it don't fit, they show a page at a time."""
    rows, columns = size
    lines = [piece for line in lines for piece in _wrapped(line, columns)]
    drawn = _board(board)
    # During play, reserve a fixed number of rows, so the board keeps its size between moves.
    wanted = max(len(lines), _ROWS_FOR_WORDS) if is_reading else _ROWS_FOR_WORDS
    if len(drawn) + wanted > rows or width_of(drawn[-1]) > columns:
        drawn = _small_board(board)
    room = rows - len(drawn)
    if room < 2 or width_of(drawn[-1]) > columns:
        return "\n".join(_wrapped(words("too_small"), columns)[:rows])
    if len(lines) > room:
        pages = _pages(lines, room - 1)
        page %= len(pages)
        more = paint(words("more", page=page + 1, pages=len(pages)), FAINT)
        return "\n".join([*drawn, *pages[page], more])
    keys = [] if is_reading else _wrapped(paint(words("keys"), FAINT), columns)
    return "\n".join(drawn + lines + (keys if len(lines + keys) <= room else []))


def _pages(lines: list[str], rows: int) -> list[list[str]]:
    """A paragraph, such as a moment of a review, is split only if it is longer than a page."""
    pages: list[list[str]] = []
    for text in "\n".join(lines).split("\n\n"):
        paragraph = text.split("\n")
        if pages and len(pages[-1]) + 1 + len(paragraph) <= rows:
            pages[-1] += ["", *paragraph]
        else:
            pages += [paragraph[start : start + rows] for start in range(0, len(paragraph), rows)]
    return pages


def _wrapped(text: str, columns: int) -> list[str]:
    """Break at a space, or between Japanese characters, which `textwrap` can't measure."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _WORD.findall(paragraph):
            is_too_long = width_of(word.rstrip()) > columns
            for piece in re.findall(f"{_COLOUR}|.", word) if is_too_long else [word]:
                if width_of(lines[-1] + piece.rstrip()) > columns and piece.strip():
                    lines.append("")
                lines[-1] += piece
    return [line.rstrip() for line in lines]


def width_of(text: str) -> int:
    """In a terminal, a Japanese character takes two columns, and a colour's code takes none."""
    letters = re.sub(_COLOUR, "", text)
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in letters)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
