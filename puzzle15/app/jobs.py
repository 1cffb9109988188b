"""What happens by itself between clicks: animations and searches.

A job is a generator. It yields a number of seconds to wait, or None between slices of a search,
and the referee serves clicks meanwhile. At its end it returns a function that changes the state.
When the activity changes, the referee drops its job, which is how a search is cancelled.
"""

import time
from collections.abc import Callable, Generator
from dataclasses import replace

from puzzle15.app import play, practice
from puzzle15.app.course import Drilling
from puzzle15.app.state import (
    Celebrating,
    Hint,
    HintDelay,
    Playing,
    Replaying,
    Reviewing,
    Searching,
    Shuffling,
    State,
)
from puzzle15.coach.review import analyse
from puzzle15.rules.board import Board
from puzzle15.rules.game import Game, Solution

Job = Generator[float | None, None, Callable[[State], State]]
Solving = Generator[float | None, None, Solution]
Solver = Callable[[Board, float, Solution | None], Solving]  # the web page supplies its own

SHUFFLE_SECONDS, FLOURISH_SECONDS = 1.0, 0.6  # the animations of a deal and of a win
WIN_SECONDS = 2.0  # how long a win is shown before the Deal again setting starts a new game
MOVE_SECONDS = 0.2  # the pace of Solve
LONGEST_PAUSE = 1.0  # in a replay
SHOWN_MOVE_SECONDS = 0.7  # the pace of the moves that a drill shows
READING_SECONDS = 5.0  # before a lesson's example begins to move
HINT_DELAY_SECONDS = 4.0  # before the coach highlights the tile for a step that the player knows
HINT_SECONDS = 0.14  # so that the hint is on the sheet within a quarter of a second
SOLVE_SECONDS = 1.0
# Time to search for par. Proving it shortest is worth a wait up to 4x4, but rarely works above.
PROOF_SECONDS, BIG_PAR_SECONDS = 20.0, 2.0


def job_of(state: State, solver: Solver) -> Job | None:
    """The job that moves the activity on by one step, or None if it waits for the player."""
    match activity := state.activity:
        case Shuffling():
            return _shuffle(activity)
        case Searching():
            return _search(activity, state.game, solver)
        case Playing():
            return _play(activity)
        case Celebrating():
            return _celebrate(activity, state.game.board)
        case Replaying(is_still=False):
            return _replay(activity)
        case Reviewing(analysis=None):
            return _review(activity, solver)
        case Drilling() if state.is_board_busy:
            return _show_drill(activity)
        case HintDelay():
            return _wait()
    return None


def _show_drill(drilling: Drilling) -> Job:
    first_pause = READING_SECONDS if drilling.showing == "example" else 2 * LONGEST_PAUSE
    yield SHOWN_MOVE_SECONDS if drilling.game.done else first_pause
    return lambda state: practice.show_next_move(state, drilling)


def _wait() -> Job:
    yield HINT_DELAY_SECONDS
    return lambda state: replace(state, activity=None)


def _shuffle(shuffling: Shuffling) -> Job:
    boards, began = shuffling.boards, shuffling.began or time.monotonic()
    yield SHUFFLE_SECONDS / len(boards)
    # Elapsed time picks the next board, so a slow spreadsheet skips some and ends on time.
    shown = int((time.monotonic() - began) / SHUFFLE_SECONDS * len(boards))
    following = Shuffling(boards, shown, began) if shown < len(boards) else None
    return lambda state: play.delay_coach_hint(replace(state, activity=following))


def _search(searching: Searching, game: Game, solver: Solver) -> Job:
    is_hint = searching.button == "hint"
    seconds = HINT_SECONDS if is_hint else SOLVE_SECONDS
    found = yield from solver(game.board, seconds, game.best_route)

    def take_route(state: State) -> State:
        state = play.with_route(state, found)
        route = state.game.best_route or found  # the search for par may have done better meanwhile
        return state.with_activity(Hint(route) if is_hint else Playing(route, is_solve=True))

    return take_route


def _play(playing: Playing) -> Job:
    yield MOVE_SECONDS
    move, rest = playing.rest.moves[0], playing.rest._replace(moves=playing.rest.moves[1:])

    def play_move(state: State) -> State:
        state = play.scripted_move(state, move)
        goes_on = rest.moves and not state.game.is_won
        return state.with_activity(replace(playing, rest=rest)) if goes_on else state

    return play_move


def _celebrate(celebrating: Celebrating, board: Board) -> Job:
    """A band of light crosses the finished board. Then, if the player wants it, a new deal."""
    diagonals, lit = board.width + board.height - 1, celebrating.diagonal
    yield WIN_SECONDS if lit is None else FLOURISH_SECONDS / diagonals

    def go_on(state: State) -> State:
        if lit is not None and lit + 1 < diagonals:
            return replace(state, activity=Celebrating(lit + 1))
        if not play.deals_again(state):
            return replace(state, activity=None)
        if lit is not None:
            return replace(state, activity=Celebrating(None))
        return play.reshuffle(state)

    return go_on


def _replay(replaying: Replaying) -> Job:
    """Show an earlier game at the pace that it was played."""
    game = replaying.game
    if not game.undone:
        yield LONGEST_PAUSE
        return lambda state: state.with_activity(None)
    seconds = game.times[len(game.done)] / 100 if game.times else game.seconds
    took = seconds - game.seconds if game.times else MOVE_SECONDS
    yield min(took, LONGEST_PAUSE) if game.done else LONGEST_PAUSE
    if len(game.undone) == 1:
        seconds = replaying.result.seconds
    following = replace(replaying, game=replace(game.redo(), seconds=seconds))
    return lambda state: replace(state, activity=following)


def _review(reviewing: Reviewing, solver: Solver) -> Job:
    game, seconds = reviewing.game, [each / 100 for each in reviewing.game.move_times]
    # Search longer up to 4x4, or a best move that the solver missed could be called a mistake.
    allowed = SOLVE_SECONDS if len(game.start.tiles) <= 16 else HINT_SECONDS
    analysis = yield from analyse(
        game.start, game.moves, lambda board, known: solver(board, allowed, known), seconds
    )

    def take_analysis(state: State) -> State:
        mistakes = [moment.exercise for moment in analysis.moments if moment.exercise]
        course = state.saved.course.after_review(mistakes)
        reviewed = replace(reviewing, analysis=analysis)
        return replace(state.with_saved(course=course), activity=reviewed)

    return take_analysis


def par_job(game: Game, solver: Solver) -> Job | None:
    """A new game gets a quick par. A longer search then tries to prove it the shortest."""
    if game.par and game.par.proved:
        return None
    longer = PROOF_SECONDS if len(game.start.tiles) <= 16 else BIG_PAR_SECONDS
    return _find_par(game, longer if game.par else HINT_SECONDS, solver)


def _find_par(game: Game, seconds: float, solver: Solver) -> Job:
    found = yield from solver(game.start, seconds, game.best_solution)
    return lambda state: play.with_par(state, game.start, found)
