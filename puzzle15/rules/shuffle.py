"""Deal solvable, unsolved boards."""

import hashlib
import itertools
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from puzzle15.rules.board import BLANK, BLANK_STEP, Board, reverse
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.typed_text import excerpt, plain
from puzzle15.words import key_of

Shuffle = int | Literal["full"]
DEFAULT_SHUFFLE = 30
MAX_SHUFFLE = 1000
MAX_SEED = 100


class Deal(NamedTuple):
    board: Board
    walk: str  # the moves from the goal to the board; none for a full shuffle


class Dice:
    """Seeded random numbers. They use SHA-256, as `random` may differ between Python versions."""

    def __init__(self, seed: str | None = None) -> None:
        # `plain` makes a seed typed in full-width characters give the same board as in ASCII.
        text = plain(seed or "").strip() or secrets.token_hex()
        self._seed = text.encode("utf-8", "backslashreplace")
        self._counter = itertools.count()

    def below(self, limit: int) -> int:
        digest = hashlib.sha256(b"%d:%b" % (next(self._counter), self._seed)).digest()
        return int.from_bytes(digest) % limit  # 256 bits leave no bias that could be measured


def parse_shuffle(text: str) -> Shuffle:
    word = plain(text).strip()
    if key_of(word, ("full",)):
        return "full"
    if re.fullmatch("[0-9]{1,9}|[0-9],[0-9]{3}", word):
        moves = int(word.replace(",", ""))
        if 1 <= moves <= MAX_SHUFFLE:
            return moves
    raise PuzzleError("bad_shuffle", text=excerpt(text), limit=MAX_SHUFFLE)


def parse_seed(text: str) -> str:
    if len(text) > MAX_SEED or not plain(text).isprintable():
        raise PuzzleError("bad_seed", limit=MAX_SEED)
    return text


def daily_seed(day: date) -> str:
    """The daily board is a full 4x4 shuffle with this seed, so it is the same for everyone."""
    return f"daily {day}"


def day_of_deal(board: Board, shuffle: Shuffle | None, seed: str) -> date | None:
    """The date whose daily board this deal is, if it is one."""
    if (board.width, board.height, shuffle) == (4, 4, "full"):
        with suppress(ValueError):
            day = date.fromisoformat(seed.removeprefix("daily "))
            return day if daily_seed(day) == seed else None
    return None


def deal(
    width: int = 4, height: int = 4, shuffle: Shuffle = DEFAULT_SHUFFLE, seed: str | None = None
) -> Board:
    """The goal after `shuffle` random moves or, with "full", any solvable, unsolved board."""
    return next(deals(width, height, parse_shuffle(str(shuffle)), Dice(seed))).board


def deals(width: int, height: int, shuffle: Shuffle, dice: Dice) -> Iterator[Deal]:
    goal = Board.solved(width, height)
    while True:
        yield _random_board(goal, dice) if shuffle == "full" else _random_walk(goal, shuffle, dice)


def _random_walk(goal: Board, length: int, dice: Dice) -> Deal:
    row, column = goal.blank
    walk = ""
    while len(walk) < length or goal.after(walk).is_solved:
        # Stepping straight back would waste most of the walk.
        choices = [
            move
            for move, (down, right) in BLANK_STEP.items()
            if move != reverse(walk[-1:]) and goal.contains(row + down, column + right)
        ]
        walk += choices[dice.below(len(choices))]
        down, right = BLANK_STEP[walk[-1]]
        row, column = row + down, column + right
    return Deal(goal.after(walk), walk)


def _random_board(goal: Board, dice: Dice) -> Deal:
    while True:
        remaining = list(goal.tiles)
        tiles = tuple(remaining.pop(dice.below(len(remaining))) for _ in goal.tiles)
        board = Board(goal.width, goal.height, tiles)
        if board.is_solvable and not board.is_solved:
            return Deal(board, "")


def boards_on_the_way(dealt: Deal, most: int) -> list[Board]:
    """Up to `most` boards from the goal towards the deal, to animate the shuffle."""
    board = Board.solved(dealt.board.width, dealt.board.height)
    boards = [board]
    for move in dealt.walk:
        boards.append(boards[-1].after(move))
    if not dealt.walk:
        tiles = list(board.tiles)
        for place, tile in enumerate(dealt.board.tiles):
            if tile != BLANK:
                source = tiles.index(tile)
                tiles[place], tiles[source] = tile, tiles[place]
                boards.append(Board(board.width, board.height, tuple(tiles)))
    count = min(most, len(boards) - 1)
    return [boards[number * (len(boards) - 1) // count] for number in range(count)]
