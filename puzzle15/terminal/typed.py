"""Turn a typed line into calls of handlers."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby, takewhile
from typing import NamedTuple

from puzzle15.app.practice import on_lesson, on_try_again
from puzzle15.app.settings import SETTINGS
from puzzle15.app.state import State
from puzzle15.handlers import (
    BUTTONS,
    on_button,
    on_paste,
    on_selection_change,
    on_settings,
    on_slide,
)
from puzzle15.rules.errors import NotationError, PuzzleError
from puzzle15.rules.notation import board_or_none
from puzzle15.rules.pasted import are_moves, count_challenges, read_pasted
from puzzle15.rules.typed_text import excerpt, plain
from puzzle15.words import key_of
from puzzle15.workbook.cells import area

_QUIT, _HELP = ("q", "quit", "exit"), ("help", "?")
_BOARD_ADDRESS = re.compile(r"[b-g](?:[5-9]|10)")  # so D7 is a click, and D2 is two moves down
_SIGNS_OF_A_POSITION = re.compile(r"[/\[;]|(?<![0-9])0")


Call = tuple[Callable[..., State], tuple[object, ...]]  # a handler, and its arguments


class Typed(NamedTuple):
    calls: list[Call]
    listing: str = ""  # "help", "set" or "lessons", to show that list
    wants_to_quit: bool = False


def read_line(line: str) -> Typed:
    """The calls that a line asks for. One unknown word raises PuzzleError for the whole line."""
    if chosen := re.fullmatch(r"\s*(try|lesson)\s*([0-9]{1,2})\s*", plain(line).lower()):
        return Typed([(on_try_again if chosen[1] == "try" else on_lesson, (int(chosen[2]) - 1,))])
    if plain(line).lower().strip() in ("lesson", "lessons"):
        return Typed([], "lessons")
    if plain(line).lower().split()[:1] == ["set"]:
        return _read_setting(line.split()[1:])
    board = board_or_none(line)
    # 1 2 4 3 is likelier to be four tiles than a 2x2 board.
    if count_challenges(line) or (board and len(board.tiles) > 4):
        return Typed([(on_paste, (line,))])
    try:
        return _read_words(re.findall(r"[^\s,]+", plain(line).lower()))
    except PuzzleError:
        if _is_meant_as_a_position(line):
            return Typed([(on_paste, (line,))])
        raise


def tidy_paste(pasted: str) -> str:
    """A board's rows, or a friend's line that was wrapped, become one line. Other text is kept."""
    rows = pasted.splitlines()
    if len(rows) > 1 and (board := board_or_none("\n".join(rows))):
        return str(board)
    joined = " ".join(pasted.split())
    return joined if count_challenges(joined) else pasted


def _read_setting(words: list[str]) -> Typed:
    """A setting is named as in the code or by its label: `whole_rows on` or `Whole rows on`."""
    for count in range(min(len(words), 4), 0, -1):  # a label has up to four words: longest first
        label = plain(" ".join(words[:count])).lower()
        name = key_of(label, tuple(SETTINGS)) or re.sub("[- ]", "_", label)
        if name in SETTINGS:
            value = " ".join(words[count:])
            unquoted = re.sub(r"^([\"'])(.*)\1$", r"\2", value)
            return Typed([(on_settings, ({name: unquoted},))] if value else [], "set")
    if words:
        raise PuzzleError("term_bad_setting", text=excerpt(words[0]), names=", ".join(SETTINGS))
    return Typed([], "set")


def _is_meant_as_a_position(line: str) -> bool:
    """Whether the line looks like a position. A faulty one counts, so its fault can be named."""
    with suppress(NotationError):
        return read_pasted(line).board is not None
    return bool(_SIGNS_OF_A_POSITION.search(plain(line)))


def _read_words(words: list[str]) -> Typed:
    wanted = list(takewhile(lambda word: word not in _QUIT, words))  # those before any `quit`
    calls: list[Call] = []
    for is_moves, run in groupby(wanted, _is_moves):
        if is_moves:
            calls.append((on_paste, (" ".join(run),)))  # as one, so that an illegal move plays none
        else:
            calls += [call for word in run for call in _calls_for(word)]
    listing = "help" if any(word in _HELP for word in wanted) else ""
    return Typed(calls, listing, len(wanted) < len(words))


def _is_moves(word: str) -> bool:
    return are_moves(word) and not _BOARD_ADDRESS.fullmatch(word)


def _calls_for(word: str) -> list[Call]:
    word = word.replace("practice", "practise")
    if word in BUTTONS:
        return [(on_button, (word,))]
    if re.fullmatch("[1-9][0-9]?", word):
        return [(on_slide, (int(word),))]
    if re.fullmatch(r"\$?[a-z]{1,3}\$?[1-9][0-9]{0,6}", word):  # an address: c7, or $c$7
        cell = area("", word.upper())
        return [(on_selection_change, (cell.top, cell.left))]
    if word in _HELP or re.fullmatch(r"[$a-z0-9]+:[$a-z0-9]+", word):
        return []  # as on the sheet, a block of cells moves nothing
    raise PuzzleError("term_set_alone" if word == "set" else "term_bad_word", text=excerpt(word))
