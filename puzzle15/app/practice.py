"""What clicks and buttons do during a drill. The game in play waits, unchanged."""

from collections.abc import Callable
from dataclasses import replace

from puzzle15.app.course import Drilling
from puzzle15.app.state import Reviewing, State
from puzzle15.coach.drills import LESSONS
from puzzle15.rules.errors import PuzzleError

# In a drill, these buttons act on the drill.
BUTTONS: dict[str, Callable[[State, Drilling], Drilling]] = {
    "reshuffle": lambda state, drilling: state.saved.course.next_drill(drilling),
    "undo": lambda _, drilling: drilling.with_game(drilling.game.undo()),
    "redo": lambda _, drilling: drilling.with_game(drilling.game.redo()),
    "restart": lambda _, drilling: drilling.with_game(drilling.game.restart()),
    "teach": lambda _, drilling: drilling.show("method"),
    "hint": lambda _, drilling: drilling.with_game(drilling.game.flagged("assisted"), True),
    "solve": lambda _, drilling: drilling.show("shortest"),
}


def why_not(drilling: Drilling, button: str) -> str | None:
    """The key of the phrase that says why a button doesn't apply now. None if it does."""
    game = drilling.game
    reasons = {
        # The second half of a double tap would skip the example that the first half began.
        "reshuffle": "drill_wait" if drilling.showing == "example" and not game.done else None,
        "daily": "not_in_drill",
        "review": "not_in_drill",
        "undo": None if game.done else "nothing_to_undo",
        "redo": None if game.undone else "nothing_to_redo",
        "hint": "drill_over" if game.is_won else None,
    }
    return reasons.get(button)


def update_drill(state: State, drilling: Drilling) -> State:
    """Put the changed drill in the state. The first time it is finished, score it.

    After help of any kind, or on a second try, it is neither a pass nor a miss.
    """
    game, course = drilling.game, state.saved.course
    if drilling.is_judged or game.flags or not game.is_won:
        return state.with_activity(drilling)
    after = course.after_drill(drilling.exercise, drilling.is_within_allowance)
    has_passed_lesson = drilling.is_within_allowance and after.in_a_row < course.in_a_row
    judged = replace(drilling, is_judged=True, has_passed_lesson=has_passed_lesson)
    # With `is_recorded` set, playing on after Undo is flagged as a retry.
    judged = replace(judged, game=replace(game, is_recorded=True))
    return state.with_saved(course=after).with_activity(judged)


def show_next_move(state: State, drilling: Drilling) -> State:
    """One move of a demonstration. A notice stays until the end, so that it can be read."""
    game = drilling.game.redo()
    shown = state.with_activity(replace(drilling, game=game))
    return shown.with_notice(state.notice) if game.undone else shown


def play_pasted(state: State, drilling: Drilling, moves: str) -> State:
    if state.is_board_busy or drilling.game.is_won:
        raise PuzzleError("drill_over")
    drilling.game.play(moves)  # only a check: its error says which move is illegal
    for move in moves:
        drilling = drilling if drilling.game.is_won else drilling.after(move)
    return update_drill(state, drilling)


def on_try_again(state: State, index: int) -> State:
    """Make a drill of one of the review's mistakes. `index` counts from 0."""
    moments = state.drilling.moments if state.drilling else ()
    if isinstance(state.activity, Reviewing) and state.activity.analysis:
        moments = tuple(moment.exercise for moment in state.activity.analysis.moments)
    exercise = moments[index] if index in range(len(moments)) else None
    if exercise is None:
        raise PuzzleError("no_such_moment")
    return state.with_activity(Drilling.of(exercise, moments))


def on_lesson(state: State, index: int) -> State:
    """Take a lesson from the list, passed or not. `index` counts from 0."""
    if index not in range(len(LESSONS)):
        raise PuzzleError("no_such_lesson", count=len(LESSONS))
    lesson = list(LESSONS)[index]
    state = state.with_saved(course=state.saved.course.with_lesson(lesson))
    return state.with_activity(Drilling.of_example(lesson))
