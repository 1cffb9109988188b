"""Finished games, and what is worked out from them: records, averages, stars and the streak."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date as Day
from datetime import datetime, timedelta
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple, Self

from puzzle15.app.settings import check_playable
from puzzle15.coach import lesson
from puzzle15.rules.board import Board
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.game import HELP_FLAGS, Game, Par, handicap
from puzzle15.rules.notation import parse_moves, parse_position
from puzzle15.rules.shuffle import Shuffle

MAX_RESULTS = 100_000
MAX_LATE = 50  # more than the averages and the chart look back on
GAVE_UP = math.inf  # the score of a game that was given up, which is worse than any other
THREE_STARS, TWO_STARS = 1.3, 2.5  # moves as a multiple of par
ONE_DAY = timedelta(days=1)
_HUNDREDTH = Decimal("0.01")


def now() -> datetime:
    return datetime.now().replace(microsecond=0)


def is_near_today(day: Day) -> bool:
    """A day either side is allowed, for players near midnight or in another time zone."""
    return abs(day - now().date()) <= ONE_DAY


def round_down(seconds: float) -> float:
    """Round a time down to hundredths, as speed solvers do: 9.996 is 9.99."""
    return float(Decimal(str(seconds)).quantize(_HUNDREDTH, ROUND_DOWN))


def mean(amounts: Iterable[float], count: float) -> float:
    """The sum divided by `count`, to hundredths. A half goes up, which `round` doesn't promise."""
    total = sum(Decimal(str(amount)) for amount in amounts)
    return float((total / Decimal(str(count))).quantize(_HUNDREDTH, ROUND_HALF_UP))


class Kind(NamedTuple):
    """Games of one kind are compared with each other, and with no others."""

    size: str
    shuffle: Shuffle | None
    whole_rows: bool

    @classmethod
    def of(cls, game: Game) -> "Kind":
        return cls(f"{game.start.width}x{game.start.height}", game.shuffle, game.whole_rows)


@dataclass(frozen=True, slots=True)
class Result:
    """The facts of a game that was won or given up. Each is a column in table.py."""

    date: datetime | None  # None if the player has typed something else there
    size: str
    shuffle: Shuffle | None
    whole_rows: bool
    moves: int
    seconds: float
    par: Par | None
    flags: frozenset[str]
    start: str
    solution: str
    times: str = ""  # hundredths of a second for each move, with spaces between; or none
    day: Day | None = None  # the date whose daily board it was
    note: str = ""  # the player's own words

    @classmethod
    def of(cls, game: Game) -> "Result":
        return cls(
            now(), *Kind.of(game), len(game.done), round_down(game.seconds), game.par, game.flags,
            str(game.start), game.moves, " ".join(map(str, game.move_times)), game.day,
        )  # fmt: skip

    def game(self) -> Game:
        """Rebuild the game. Raises PuzzleError if the player's edits have corrupted its row."""
        start, moves = parse_position(self.start), parse_moves(self.solution)
        check_playable(start)
        if not moves:
            raise PuzzleError("nothing_to_review")
        times = tuple(accumulate(map(int, re.findall("[0-9]{1,9}", self.times))))
        return Game(
            start, start.after(moves), moves, shuffle=self.shuffle, day=self.day, flags=self.flags,
            whole_rows=self.whole_rows, is_recorded=True, seconds=self.seconds, par=self.par,
            times=times if len(times) == len(moves) else (),
        )  # fmt: skip

    @property
    def is_corrupt(self) -> bool:
        """Whether the moves can't be played, or don't win a game that is listed as won."""
        try:
            return bool(self.solution) and not (self.game().is_won or self.gave_up)
        except PuzzleError:
            return True

    @property
    def kind(self) -> Kind:
        return Kind(self.size, self.shuffle, self.whole_rows)

    @property
    def rate(self) -> float | None:
        """Tiles a second."""
        return mean([self.moves], self.seconds) if self.seconds else None

    @property
    def gave_up(self) -> bool:
        return "gave_up" in self.flags

    @property
    def counts(self) -> bool:
        """Whether it goes into the averages. A game that was given up does, as the worst."""
        return self.flags <= {"gave_up", "other_day"}


class Records(NamedTuple):
    best: float | None
    last_5: float | None
    last_12: float | None


def date_key(result: Result) -> datetime:
    """A key for sorting by date, which puts results without one first."""
    return result.date or datetime.min


def fingerprint(position: str) -> int:
    """A number that stands for a position, so that hundreds can be saved in one cell."""
    return zlib.crc32(position.encode(errors="replace"))


class Late(NamedTuple):
    """A game that was played after one with a later date, because the clock had gone back."""

    date: datetime
    board: int  # the fingerprint of its start
    after: datetime  # the latest date in the list when it was played


class Results(tuple[Result, ...]):
    """All the results. A tuple never changes, so what is worked out from it can be cached."""

    late: tuple[Late, ...]  # oldest first. The rows can't tell, since the player may sort them.

    def __new__(cls, results: Iterable[Result] = (), late: Iterable[Late] = ()) -> Self:
        self = super().__new__(cls, results)
        self.late = tuple(late)[-MAX_LATE:]
        return self

    def with_newest(self, result: Result) -> "Results":
        """Add the game that has just ended. It comes after all others, whatever their dates."""
        date, late = date_key(result), self.late
        latest = max(map(date_key, self), default=datetime.min)
        if any(other >= date for other in (latest, *(each.after for each in late))):
            latest = max(latest, date)
            # If the player has corrected a future date, earlier late games must not sort after it.
            late = tuple(each._replace(after=min(each.after, latest)) for each in late)
            late += (Late(date, fingerprint(result.start), latest),)
        return Results((*self, result), late)

    def counted(self, kind: Kind) -> list[Result]:
        """The results that count for this kind's records, oldest first."""
        return self._by_kind.get(kind, [])

    def time_records(self, kind: Kind) -> Records:
        return self._time_records.get(kind) or records([])

    def of_game(self, game: Game) -> Result | None:
        """The result of a won game, unless the player has deleted it."""
        moves = game.moves
        same = (each for each in reversed(self) if each.solution == moves)
        return next((each for each in same if each.start == str(game.start)), None)

    def on_board(self, board: Board) -> list[Result]:
        """Every try at this board, oldest first."""
        return self._by_start.get(str(board), [])

    def first_win(self, board: Board) -> Result | None:
        """The win of the player's first, unaided try or, if there is none, their earliest."""
        wins = (result for result in self.on_board(board) if not result.gave_up)
        return min(wins, key=lambda result: handicap(result.flags) > 0, default=None)

    def streak(self, is_yesterday_open: bool) -> int:
        """Daily boards won in a row, counted back from tomorrow's, which a link can bring."""
        today = now().date()
        last_closed = today - (2 if is_yesterday_open else 1) * ONE_DAY
        count, day = 0, today + ONE_DAY
        while day in self._days_won or day > last_closed:  # a day that is still open is no gap
            count, day = count + (day in self._days_won), day - ONE_DAY
        return count

    @cached_property
    def order(self) -> list[int]:
        """The index of each result, in the order in which they were played."""
        late = {(each.date, each.board): (each.after, n) for n, each in enumerate(self.late, 1)}
        dates = {each.date for each in self.late}
        keys = [(date_key(result), 0) for result in self]
        for at, (date, _) in enumerate(keys):
            if date in dates:
                keys[at] = late.get((date, fingerprint(self[at].start)), keys[at])
        return sorted(range(len(self)), key=keys.__getitem__)

    @cached_property
    def as_played(self) -> list[Result]:
        return [self[at] for at in self.order]

    @cached_property
    def _by_kind(self) -> dict[Kind, list[Result]]:
        by_kind: dict[Kind, list[Result]] = {}
        days_tried = set()  # an import can bring another device's first try at the same daily
        for result in self.as_played:
            if result.counts and result.day not in days_tried:
                by_kind.setdefault(result.kind, []).append(result)
            if result.day and "retry" not in result.flags:
                days_tried.add(result.day)
        return by_kind

    @cached_property
    def _time_records(self) -> dict[Kind, Records]:
        return {kind: records(times_of(like)) for kind, like in self._by_kind.items()}

    @cached_property
    def _by_start(self) -> dict[str, list[Result]]:
        by_start: dict[str, list[Result]] = {}
        for result in self.as_played:
            by_start.setdefault(result.start, []).append(result)
        return by_start

    @cached_property
    def _days_won(self) -> set[Day]:
        disqualifying = {"gave_up", "scripted", "other_day"}
        return {result.day for result in self if result.day and not result.flags & disqualifying}


def not_among(results: Sequence[Result], known: Sequence[Result]) -> list[Result]:
    """The results not in `known`. Dates match by day, as a spreadsheet may drop their seconds."""

    def identity(result: Result) -> object:
        return result.date and result.date.date(), result.start, result.solution, result.seconds

    left, new = Counter(map(identity, known)), []
    for result in results:
        left[identity(result)] -= 1
        if left[identity(result)] < 0:
            new.append(result)
    return new


def times_of(results: Iterable[Result]) -> list[float]:
    return [GAVE_UP if result.gave_up else result.seconds for result in results]


def moves_of(results: Iterable[Result]) -> list[float]:
    return [GAVE_UP if result.gave_up else result.moves for result in results]


def records(scores: Sequence[float]) -> Records:
    best = min((score for score in scores if score != GAVE_UP), default=None)
    return Records(best, _average(scores, 5), _average(scores, 12))


def _average(scores: Sequence[float], count: int) -> float | None:
    """The mean of the last `count` without their best and worst, as speed solvers count it."""
    if len(scores) < count:
        return None
    middle = sorted(scores[-count:])[1:-1]
    return GAVE_UP if GAVE_UP in middle else mean(middle, count - 2)


def stars(game: Game) -> int:
    """From 1 to 3 for a won game, and 1 if it had help. 0 until it is won and has a par."""
    if not (game.is_won and game.done):
        return 0
    if game.flags & HELP_FLAGS:
        return 1
    if game.par is None:
        return 0
    moves = len(game.done)
    if moves <= THREE_STARS * game.par.length:
        return 3
    # After a short shuffle, a faultless line-by-line solve can take several times par.
    return 2 if moves <= TWO_STARS * game.par.length or moves <= _coach_moves(game.start) else 1


@lru_cache(maxsize=1)
def _coach_moves(board: Board) -> int:
    return sum(len(step.moves) for step in lesson(board))
