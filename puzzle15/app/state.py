"""All that one player has. Every value here is immutable: a change makes a new one.

    State
      saved      the game, settings, results and course: what is kept when the program closes
      activity   what is going on, such as a shuffle or a replay; None if nothing is
      notice     the answer to the player's last action

So a frontend knows that something has changed when `referee.state` is another object.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from puzzle15.app.course import Course, Drilling
from puzzle15.app.results import Kind, Result, Results
from puzzle15.app.settings import Settings
from puzzle15.coach import Advice, advise
from puzzle15.coach.review import Analysis
from puzzle15.rules.board import Board, reverse
from puzzle15.rules.game import Game, Solution
from puzzle15.rules.shuffle import Dice, Shuffle, day_of_deal, deals
from puzzle15.words import Message


@dataclass(frozen=True)
class Saved:
    game: Game
    settings: Settings = field(default_factory=Settings)
    results: Results = field(default_factory=Results)
    previous: Game | None = None  # the game that this one replaced, while Undo can bring it back
    is_coaching: bool = False
    course: Course = field(default_factory=Course)
    helped: tuple[int, ...] = ()  # fingerprints of the latest boards that had help, oldest first

    @classmethod
    def new(cls, settings: Settings) -> "Saved":
        return cls(new_game(settings.size, settings.shuffle, settings.seed), settings)


# The activities. jobs.py says how each one moves on by itself.


@dataclass(frozen=True)
class Shuffling:
    boards: list[Board]  # from the goal towards the deal
    shown: int = 0
    began: float | None = None


@dataclass(frozen=True)
class Searching:
    button: str  # "hint" or "solve"


@dataclass(frozen=True)
class Hint:
    route: Solution


@dataclass(frozen=True)
class Playing:
    """Moves are being played for the player: Solve's, or those that were pasted."""

    rest: Solution
    is_solve: bool


@dataclass(frozen=True)
class Celebrating:
    diagonal: int | None = 0  # which one is lit; None during the wait for the next deal


@dataclass(frozen=True)
class Replaying:
    """An earlier game is showing in place of the one in play."""

    result: Result
    game: Game  # as far as it has been shown; its other moves wait in `undone`
    is_still: bool = False  # True to show only its final board, while the player shares it


@dataclass(frozen=True)
class Reviewing:
    game: Game
    result: Result | None = None  # None for the game in play
    analysis: Analysis | None = None  # None until it has been worked out


class HintDelay:
    """The player knows this step, so the coach gives its goal now and highlights the tile later."""


Activity = (
    Shuffling
    | Searching
    | Hint
    | Playing
    | Celebrating
    | Replaying
    | Reviewing
    | Drilling
    | HintDelay
)


@dataclass(frozen=True)
class State:
    saved: Saved
    activity: Activity | None = None
    notice: Message | None = None
    is_away: bool = False  # the player can't see the board: another window or a panel hides it
    clock_stops_at: float = 0.0  # the game's time at which it pauses, unless a tile moves first

    @property
    def game(self) -> Game:
        """The game in play."""
        return self.saved.game

    @property
    def settings(self) -> Settings:
        return self.saved.settings

    @property
    def drilling(self) -> Drilling | None:
        return self.activity if isinstance(self.activity, Drilling) else None

    @property
    def shown_game(self) -> Game:
        return self.activity.game if isinstance(self.activity, Replaying | Drilling) else self.game

    @property
    def kind(self) -> Kind:
        """Which records the game competes for. Whole rows counts if it is on for the next move."""
        game = self.game if self.drilling else self.shown_game
        will_slide_rows = self.settings.whole_rows and not (game.is_won or game.is_recorded)
        return Kind.of(game)._replace(whole_rows=game.whole_rows or will_slide_rows)

    @property
    def is_board_busy(self) -> bool:
        """Whether the board is moving by itself, or Solve is about to move it."""
        if self.drilling:
            return bool(self.drilling.showing and self.drilling.game.undone)
        is_solving = self.activity == Searching("solve")
        return is_solving or isinstance(self.activity, Shuffling | Playing | Replaying)

    @property
    def is_paused(self) -> bool:
        """Whether the clock waits for a move: the game was just reopened, or has been left."""
        return self.game.is_under_way and self.game.seconds >= self.clock_stops_at

    @property
    def is_clock_running(self) -> bool:
        is_hidden = self.is_away or isinstance(self.activity, Replaying | Reviewing | Drilling)
        return self.game.is_under_way and not (is_hidden or self.is_paused)

    @property
    def advice(self) -> Advice | None:
        if not self.saved.is_coaching or self.game.is_won or self.is_board_busy or self.drilling:
            return None
        return advise(self.game.board)

    # Each of these gives a new state.

    def with_saved(self, **changes: Any) -> "State":
        return replace(self, saved=replace(self.saved, **changes))

    def with_activity(self, activity: Activity | None) -> "State":
        """Begin another activity. The notice was about the one before, so it goes."""
        return replace(self, activity=activity, notice=None)

    def with_notice(self, notice: Message | None) -> "State":
        return replace(self, notice=notice)


def new_game(size: tuple[int, int], shuffle: Shuffle, seed: str) -> Game:
    board, walk = next(deals(*size, shuffle, Dice(seed)))
    route = Solution(reverse(walk), False) if walk else None
    day = day_of_deal(board, shuffle, seed)
    return Game(board, board, shuffle=shuffle, seed=seed, day=day, route=route)
