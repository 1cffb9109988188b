"""Handlers for the list of results: look at an earlier game, or change the list."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from puzzle15.app import play
from puzzle15.app.results import Result, Results, date_key, not_among
from puzzle15.app.state import Replaying, Reviewing, State
from puzzle15.rules.errors import PuzzleError
from puzzle15.words import Message


def on_recall(state: State, result: Result, purpose: str) -> State:
    """The player chose an earlier game, to "review", "watch" or "share"."""
    try:
        game = result.game()
    except PuzzleError as error:
        raise PuzzleError("corrupt_row", cause=error.message) from error
    if purpose == "share":
        if not game.is_won:
            raise PuzzleError("only_wins_shared")
        return state.with_activity(Replaying(result, game, is_still=True))
    if game.start == state.game.start:
        state = play.with_help(state)  # the earlier game gives away a solution to the current one
    if purpose == "review":
        return state.with_activity(Reviewing(game, result))
    at_start = replace(game, board=game.start, done="", undone=game.done, seconds=0.0)
    return state.with_activity(Replaying(result, at_start))


def on_results(state: State, stored: Sequence[Result]) -> State:
    """The player has edited the Results sheet, and `stored` is what it now holds."""
    return state.with_saved(results=Results(stored, state.saved.results.late))


def on_import(
    state: State, name: str, data: bytes, has_room: Callable[[list[Result]], bool] = lambda _: True
) -> State:
    """Add the results in a CSV file that the player doesn't have yet: all of them, or none."""
    from puzzle15.app.results.csv_file import new_results  # rarely needed, and slow to import

    new = new_results(name, data, state.saved.results)
    results = _joined(state.saved.results, new, len(state.saved.results))
    if new and not has_room(results):
        raise PuzzleError("bad_csv", name=name, cause=Message("csv_no_room", count=len(new)))
    return on_results(state, results).with_notice(Message("imported", count=len(new)))


def on_delete(state: State, number: int) -> State:
    results = list(state.saved.results)
    del results[number]
    return on_results(state, results).with_notice(Message("result_deleted"))


def on_undelete(state: State, number: int, result: Result) -> State:
    """Put a deleted result back in its place, unless an import has brought it back since."""
    known, date = state.saved.results, date_key(result)
    same_minute = [each for each in known if abs(date_key(each) - date).total_seconds() < 60]
    results = _joined(known, not_among([result], same_minute), number)
    return on_results(state, results).with_notice(Message("result_restored"))


def _joined(known: Results, new: list[Result], place: int) -> list[Result]:
    """Insert `new`. If both lists have tried a board, the one that came to it later was a retry."""
    results = [*known[:place], *new, *known[place:]]
    is_first_new: dict[str, bool] = {}
    for at in Results(results, known.late).order:
        result, is_new = results[at], place <= at < place + len(new)
        is_later = is_first_new.setdefault(result.start, is_new) != is_new
        if is_later and result.start and not _may_repeat_by_chance(result):
            results[at] = replace(result, flags=result.flags | {"retry"})
    return results


def _may_repeat_by_chance(result: Result) -> bool:
    """Whether the board may have come twice by luck: a side of 2 or a short shuffle deals few."""
    return "2" in result.size or result.shuffle in range(20)
