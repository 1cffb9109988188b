"""The owner of the state. It calls the handlers, keeps the clock, and runs the jobs.

A frontend (the sheet, the terminal or the page) passes its input to `handle`, calls `work` when it
has time, and draws `present(referee.state)`.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from puzzle15.app import jobs
from puzzle15.app.state import Activity, Shuffling, State
from puzzle15.rules.board import Board
from puzzle15.rules.errors import PuzzleError
from puzzle15.solver import searching
from puzzle15.words import Problem

log = logging.getLogger(__name__)

IDLE_SECONDS = 120  # the clock pauses after this long without a move

Arguments = ParamSpec("Arguments")


class Running:
    """A job, and the time at which it next wants to run."""

    def __init__(self, job: jobs.Job | None) -> None:
        self.job = job  # None once it is over
        self.wake_at = 0.0

    @property
    def is_due(self) -> bool:
        return self.job is not None and self.wake_at <= time.monotonic()


class Referee:
    def __init__(self, state: State, solver: jobs.Solver = searching) -> None:
        self.state, self.solver = state, solver
        # The time is monotonic, so setting the computer's clock changes no game's time.
        self.clock_read_at = time.monotonic()
        self._activity: Activity | None = None
        self._job = Running(None)  # the job of that activity
        self._pars: dict[tuple[Board, bool], Running] = {}  # by (start, needs a par); newest last
        self._wanted: tuple[Board, bool] | None = None  # the key in `_pars` of the game in play
        self._start_jobs()

    @property
    def is_busy(self) -> bool:
        """Whether the activity will move on by itself."""
        return self._job.job is not None

    @property
    def is_seeking_par(self) -> bool:
        return any(running.job for running in self._pars.values())

    def handle(
        self,
        handler: Callable[Concatenate[State, Arguments], State],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> bool:
        """Call a handler, and keep the state that it returns. False if it refused."""
        self.read_clock()
        before = self.state
        try:
            after = handler(before, *arguments, **named)
            if not isinstance(after, State):  # a forgotten `return` would otherwise end the game
                raise TypeError(f"{handler.__name__}{arguments} gave {after!r}, and not a State")
            self.state = after
        except Exception as error:
            self.state = _after_error(before, error)
        if self.state.game.board is not before.game.board:
            self.state = replace(self.state, clock_stops_at=self.state.game.seconds + IDLE_SECONDS)
        self._start_jobs()
        return self.state.notice is before.notice or not isinstance(self.state.notice, Problem)

    def read_clock(self) -> None:
        """Add the time since the last reading to the game, if its clock is running."""
        now = time.monotonic()
        if self.state.is_clock_running:
            game = replace(self.state.game, seconds=self.seconds_at(now))
            self.state = self.state.with_saved(game=game)
        self.clock_read_at = now

    def seconds_at(self, now: float) -> float:
        """What a running clock shows at that `time.monotonic()`."""
        seconds = round(self.state.game.seconds + max(0.0, now - self.clock_read_at), 6)
        return min(seconds, self.state.clock_stops_at)

    def work(self, until: float) -> bool:
        """Run jobs until that `time.monotonic()`, or until the state changes. False if none ran."""
        state, has_worked = self.state, False
        while self.state is state and time.monotonic() < until:
            due = [each for each in (self._job, *reversed(self._pars.values())) if each.is_due]
            if not due:
                break
            self._run(due[0])
            has_worked = True
        return has_worked

    def finish(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Run the activity to its end with no pauses, for a frontend that animates nothing."""
        while self.is_busy and not should_stop():
            if isinstance(self.state.activity, Shuffling):
                self.handle(replace, activity=None)
            else:
                self._run(self._job)

    def find_par(self, seconds: float = 0) -> None:
        """Wait until the game has a par, and then up to `seconds` for proof that it is shortest."""
        until = time.monotonic() + seconds
        while self.is_seeking_par and (self.state.game.par is None or time.monotonic() < until):
            self._run(next(each for each in reversed(self._pars.values()) if each.job))

    def _run(self, running: Running) -> None:
        """Run one slice of a job. A job that ends returns a handler, which makes its change."""
        job, running.job = running.job, None
        if job is None:
            return
        try:
            pause = next(job)
            running.job, running.wake_at = job, time.monotonic() + (pause or 0)
            return
        except StopIteration as end:
            self.handle(end.value)
        except Exception as error:
            self.handle(_after_error, error)
        if running is self._job:  # it failed, so its activity would wait for ever
            self.handle(replace, activity=None)

    def _start_jobs(self) -> None:
        """Start the jobs that the state needs. Drop the rest, so none answers for an old board."""
        state = self.state
        if state.activity is not self._activity:
            self._activity, self._job = state.activity, Running(jobs.job_of(state, self.solver))
        wanted = state.game.start, state.game.par is None
        if wanted != self._wanted:
            self._pars = {
                (board, is_first): running
                for (board, is_first), running in self._pars.items()
                if running.job and board != wanted[0] and _awaits_par(state, board, is_first)
            }
            self._pars[wanted] = Running(jobs.par_job(state.game, self.solver))
            self._wanted = wanted


def _awaits_par(state: State, board: Board, is_first: bool) -> bool:
    """Every result waits for its first par. Only the newest waits for the proof, which is slow."""
    tries = state.saved.results.on_board(board)
    return bool(tries) and (is_first or tries[-1] is state.saved.results.as_played[-1])


def _after_error(state: State, error: Exception) -> State:
    if isinstance(error, PuzzleError):
        return state.with_notice(error.message)
    log.error("Unexpected error", exc_info=error)
    return state.with_activity(None).with_notice(Problem("unexpected", error=type(error).__name__))
