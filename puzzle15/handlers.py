"""What a click or a button does. Start reading here.

A handler takes the state and returns the next one, which the sheet then shows. To refuse, it
raises PuzzleError: the player sees the message, and nothing else changes.
"""

from collections.abc import Mapping
from dataclasses import replace

from puzzle15.app import history, pasting, play, practice, results
from puzzle15.app.state import Celebrating, Hint, Playing, Replaying, Reviewing, Searching, State
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.game import Solution
from puzzle15.rules.shuffle import daily_seed
from puzzle15.words import Message

TOP_ROW, LEFT_COLUMN = 5, 2  # the board begins at B5


def on_selection_change(state: State, row: int, column: int) -> State:
    """The player clicked a cell. Excel counts from 1, so B5 is row 5, column 2."""
    if state.is_board_busy:
        return on_stop(state)
    # 1. Read the row and the column, counted from the board's corner.
    row, column, game = row - TOP_ROW, column - LEFT_COLUMN, state.shown_game
    # 2. Only a tile inside the board can move, and only if it is next to the blank.
    if game.is_won or not game.board.contains(row, column) or (row, column) == game.board.blank:
        return state
    moves = play.moves_to_blank(state, row, column)
    if state.drilling:
        return practice.update_drill(state, state.drilling.after(moves))
    # 3. Swap it with the blank.
    state = play.swap(state, moves)
    # 4. Check for the finished layout.
    return play.win(state) if state.game.board.is_solved else state


def on_stop(state: State) -> State:
    """A click stops a board that is moving by itself, but a drill's example plays to its end."""
    return state.with_notice(Message("drill_wait")) if state.drilling else state.with_activity(None)


def on_slide(state: State, tile: int) -> State:
    """The player named a tile by its number."""
    board = state.shown_game.board
    if tile not in board.tiles:
        raise PuzzleError("tile_out_of_range", tile=tile, highest=len(board.tiles) - 1)
    row, column = divmod(board.tiles.index(tile), board.width)
    return on_selection_change(state, row + TOP_ROW, column + LEFT_COLUMN)


def on_arrow(state: State, down: int, right: int) -> State:
    """An arrow key moves the blank by one square."""
    row, column = state.shown_game.board.blank
    return on_selection_change(state, row + down + TOP_ROW, column + right + LEFT_COLUMN)


# The buttons


def on_reshuffle(state: State) -> State:
    return play.reshuffle(state)


def on_daily(state: State) -> State:
    today, previous = results.now().date(), state.saved.previous
    if state.game.day == today and not state.game.is_won:
        return state.with_activity(None)  # today's board is in play already
    if previous and previous.day == today:
        return play.resume_previous(state)
    return play.deal(state, (4, 4), "full", daily_seed(today))


def on_undo(state: State) -> State:
    if state.saved.previous:
        return play.resume_previous(state)
    return state.with_saved(game=state.game.undo()).with_activity(None)


def on_redo(state: State) -> State:
    return state.with_saved(game=state.game.redo()).with_activity(None)


def on_restart(state: State) -> State:
    return play.start_game(state, state.game.restart())


def on_teach(state: State) -> State:
    state = state.with_saved(is_coaching=not state.saved.is_coaching).with_activity(None)
    return play.delay_coach_hint(play.with_help(state)) if state.saved.is_coaching else state


def on_hint(state: State) -> State:
    state = state.with_activity(None)
    if state.advice:  # follow the coach's method, which the shortest solution would not
        return play.with_help(state).with_activity(Hint(Solution(state.advice.moves, False)))
    return state.with_activity(Searching("hint"))


def on_solve(state: State) -> State:
    return state.with_activity(Searching("solve"))


def on_review(state: State) -> State:
    if isinstance(state.activity, Replaying):
        return history.on_recall(state, state.activity.result, "review")
    # A review counts as help, because it shows which moves to take back.
    return play.with_help(state).with_activity(Reviewing(state.game))


def on_practise(state: State) -> State:
    if state.drilling:
        return state.with_activity(None)
    course = state.saved.course.with_lesson(state.saved.course.lesson)
    return state.with_saved(course=course).with_activity(course.next_drill(None))


# The buttons, in the groups that are drawn together. Each one's macro, its place on the sheet and
# its word in the terminal follow from its name here, and its caption is that name's phrase.
BUTTON_GROUPS = [
    {"reshuffle": on_reshuffle, "daily": on_daily},
    {"undo": on_undo, "redo": on_redo, "restart": on_restart},
    {
        "teach": on_teach,
        "hint": on_hint,
        "solve": on_solve,
        "review": on_review,
        "practise": on_practise,
    },
]
BUTTONS = {name: handler for group in BUTTON_GROUPS for name, handler in group.items()}


def why_not(state: State, button: str) -> str | None:
    """The key of the phrase that says why a button doesn't apply now. None if it does."""
    if state.drilling:
        return practice.why_not(state.drilling, button)
    if isinstance(state.activity, Replaying):
        return None if button in ("reshuffle", "daily", "review", "practise") else "not_in_replay"
    if button == "undo" and not (state.game.done or state.saved.previous):
        return "nothing_to_undo"
    if button == "redo" and not state.game.undone:
        return "nothing_to_redo"
    if button == "review" and not state.game.done:
        return "nothing_to_review"
    return "game_over" if button in ("hint", "solve") and state.game.is_won else None


def on_button(state: State, name: str) -> State:
    if reason := why_not(state, name):
        raise PuzzleError(reason)
    if state.drilling and name in practice.BUTTONS:
        return practice.update_drill(state, practice.BUTTONS[name](state, state.drilling))
    return BUTTONS[name](state)


def on_tap(state: State, name: str) -> State:
    """A button on the web page. While the board moves by itself, one that can't apply stops it."""
    is_solve_again = name == "solve" and isinstance(state.activity, Playing)
    if is_solve_again or (state.is_board_busy and why_not(state, name)):
        return on_stop(state)
    return on_button(state, name)


# What the player types


def on_settings(state: State, texts: Mapping[str, str]) -> State:
    """The player edited some settings. The valid ones are applied even if another is refused."""
    before, refusal, drilling = state.settings, None, state.drilling
    for name, text in texts.items():
        try:
            state = state.with_saved(settings=state.settings.changed(name, text)).with_notice(None)
        except PuzzleError as error:
            refusal = error.message
    if not state.settings.deals_like(before):
        must_wait = state.game.is_under_way  # a new deal would replace the player's game
        state = state.with_notice(Message("settings_wait")) if must_wait else on_reshuffle(state)
        state = state.with_activity(drilling) if drilling else state
    return state.with_notice(refusal) if refusal else state


def on_paste(state: State, *texts: str) -> State:
    """A position, moves or a challenge was pasted. Each of `texts` is one way to read it."""
    return pasting.paste(state, *texts)


# Other events from a frontend (the sheet, the terminal or the web page)


def on_share(state: State) -> State:
    """Cancel the automatic new deal while the player copies the result."""
    return replace(state, activity=None) if isinstance(state.activity, Celebrating) else state


def on_panel(state: State) -> State:
    """A panel was opened or closed. That ends Solve, a review or the sharing of an old win."""
    activity = state.activity
    is_shared_win = isinstance(activity, Replaying) and activity.is_still
    is_over = is_shared_win or isinstance(activity, Reviewing | Playing)
    return state.with_activity(None if is_over else activity)


def on_away(state: State, is_away: bool) -> State:
    """The board went out of the player's sight, or came back."""
    return replace(on_share(state) if is_away else state, is_away=is_away)


def on_notice(state: State, notice: Message | None) -> State:
    """Show a message from the frontend, or with None clear it."""
    return state.with_notice(notice)


def on_script(state: State) -> State:
    """Flag the game as scripted: its next moves come from a program, so its time is no record."""
    is_for_game = not (state.game.is_won or state.drilling)
    return state.with_saved(game=state.game.flagged("scripted")) if is_for_game else state
