"""A game: a start position, a goal, the moves so far, and the facts about how it was played."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from puzzle15.rules.board import Board, reverse
from puzzle15.rules.errors import IllegalMoveError
from puzzle15.rules.shuffle import Shuffle

MAX_GAME_MOVES = 30_000  # the moves are kept in one cell, which holds 32,767 characters
MAX_ROUTE = 2_000  # a longer known solution is forgotten
MAX_TIMED_MOVES = 2_000  # a longer game keeps no move times
FLAGS = ("loaded", "retry", "assisted", "scripted", "other_day", "gave_up")
HELP_FLAGS = frozenset({"assisted", "scripted"})  # the game wasn't the player's own work


class Solution(NamedTuple):
    """Moves that reach the goal, and whether they are proved to be the fewest."""

    moves: str
    optimal: bool

    @property
    def length(self) -> int:
        return len(self.moves)


class Par(NamedTuple):
    """The length of the shortest known solution, and whether no shorter one can exist."""

    length: int
    proved: bool


class Score(NamedTuple):
    moves: int
    seconds: float
    marks: frozenset[str] = frozenset()  # the game's flags, which links and files call marks


def handicap(flags: frozenset[str]) -> int:
    """0 for a first, unaided try, 1 for a retry and 2 with help. The lower wins a challenge."""
    return 2 if flags & HELP_FLAGS else 1 if "retry" in flags else 0


@dataclass(frozen=True)
class Game:
    """In `done` and `undone` a capital letter starts a click's moves: `RrrU` is two clicks."""

    start: Board
    board: Board
    done: str = ""
    undone: str = ""
    goal: tuple[int, ...] = ()  # the tiles that must be home; empty means the whole board
    shuffle: Shuffle | None = None  # None for a loaded position
    seed: str = ""  # empty if it was dealt by chance
    day: date | None = None  # the date whose daily board it is
    flags: frozenset[str] = frozenset()  # any of FLAGS
    whole_rows: bool = False  # whether a move was made while that setting was on
    is_recorded: bool = False  # whether its win is among the results already
    seconds: float = 0.0
    times: tuple[int, ...] = ()  # the clock at each move, done or undone, in hundredths
    to_beat: Score | None = None  # a friend's score on this board
    par: Par | None = None
    par_moves: str = ""  # the solution that par counts, if it is known
    route: Solution | None = None  # the best way to the goal known from `board`

    @property
    def moves(self) -> str:
        return self.done.upper()

    @property
    def is_won(self) -> bool:
        if self.goal:
            return all(self.board.tiles[tile - 1] == tile for tile in self.goal)
        return self.board.is_solved

    @property
    def is_begun(self) -> bool:
        return bool(self.done or self.undone)

    @property
    def is_under_way(self) -> bool:
        return self.is_begun and not (self.is_won or self.is_recorded)

    @property
    def move_times(self) -> list[int]:
        """The hundredths of a second that each move took. Empty if any is unknown."""
        times = (0, *self.times[: len(self.done)])
        gaps = [late - early for early, late in pairwise(times)]
        return gaps if len(gaps) == len(self.done) else []

    @property
    def best_route(self) -> Solution | None:
        """The shortest known solution from the current board, found by a hint or for par."""
        routes = [self.route]
        if self.par and self.par_moves and len(self.done) < MAX_ROUTE:
            route: Solution | None = Solution(self.par_moves, self.par.proved)
            for move in self.moves:
                route = route_after(route, move)
            routes.append(route)
        known = [route for route in routes if route is not None]
        return min(known, key=lambda route: (route.length, not route.optimal), default=None)

    @property
    def best_solution(self) -> Solution | None:
        """The shortest known solution from the start: `best_route`, extended back to there."""
        route = self.best_route if len(self.done) < MAX_ROUTE else None
        for move in reverse(self.moves) if route else ():
            route = route_after(route, move)
        return route

    def with_par(self, solution: Solution | None) -> "Game":
        """This game with a solution from the start as its par, unless it has a better one."""
        if solution is None:
            return self
        own = (self.done + self.undone).upper()
        if len(own) < solution.length and self.start.after(own).is_solved:
            solution = Solution(own, False)  # the player has done better than the solver
        if self.par and (self.par.proved or self.par.length < solution.length):
            return self
        return replace(self, par=Par(solution.length, solution.optimal), par_moves=solution.moves)

    def flagged(self, flag: str) -> "Game":
        return replace(self, flags=self.flags | {flag})

    def play(self, moves: str) -> "Game":
        """The game after one click, which may slide several tiles."""
        if len(self.done) + len(moves) > MAX_GAME_MOVES:
            raise IllegalMoveError("move_limit", limit=MAX_GAME_MOVES)
        game = self._moved(moves, self.done + moves.capitalize(), "")
        now = int(round(self.seconds * 100, 4))  # as floats, 0.29 * 100 is just under 29
        times = self.times[: len(self.done)] + (now,) * len(moves)
        is_timed = len(times) == len(game.done) <= MAX_TIMED_MOVES
        # A new move after taking back a win begins another try, which gets a result of its own.
        flags = self.flags | {"retry"} if self.is_recorded else self.flags
        return replace(game, times=times if is_timed else (), flags=flags, is_recorded=False)

    def undo(self) -> "Game":
        if not self.done:
            raise IllegalMoveError("nothing_to_undo")
        kept = self.done.rstrip("udlr")[:-1]
        click = self.done[len(kept) :]
        return self._moved(reverse(click.upper()), kept, click + self.undone)

    def redo(self) -> "Game":
        if not self.undone:
            raise IllegalMoveError("nothing_to_redo")
        rest = self.undone[1:].lstrip("udlr")
        click = self.undone[: len(self.undone) - len(rest)]
        return self._moved(click.upper(), self.done + click, rest)

    def restart(self) -> "Game":
        if not self.is_begun:
            return self
        return replace(
            self, board=self.start, done="", undone="", whole_rows=False,
            flags=self.flags - {"other_day", "scripted"} | {"retry"},  # "assisted" stays
            is_recorded=False, seconds=0.0, times=(), route=self.best_solution,
        )  # fmt: skip

    def _moved(self, moves: str, done: str, undone: str) -> "Game":
        route = self.route
        for move in moves:
            route = route_after(route, move)
        return replace(self, board=self.board.after(moves), done=done, undone=undone, route=route)


def route_after(route: Solution | None, move: str) -> Solution | None:
    """The way to the goal after `move`: one shorter if the move was its first, else one longer."""
    if route is None or route.length >= MAX_ROUTE:
        return None
    if route.moves.startswith(move):
        return Solution(route.moves[1:], route.optimal)
    return Solution(reverse(move) + route.moves, False)
