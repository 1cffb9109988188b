"""The state as the player should see it, in words. A frontend draws this and decides nothing.

Everything here is about the board that is showing, which in a replay or a drill is not the game.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from puzzle15.app import play, results
from puzzle15.app.course import Drilling
from puzzle15.app.results import GAVE_UP, ONE_DAY, Result, round_down, stars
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
from puzzle15.coach.lines import colour_step
from puzzle15.handlers import BUTTON_GROUPS, why_not
from puzzle15.pictures import NUMBERS, SIDES
from puzzle15.rules.board import Board
from puzzle15.rules.game import HELP_FLAGS, Game, Par, Score, handicap
from puzzle15.rules.pasted import challenge_line, link_fragment
from puzzle15.view.drill_lines import StyledMessages, drill_figures, drill_lines
from puzzle15.words import Message, Problem, Words, count_of_moves

MOST_LINES = 4  # reminders are left out beyond a headline and three lines


class Square(NamedTuple):
    tile: int  # 0 for the blank
    step: int  # which pair of colours in palette.py
    is_home: bool
    highlight: str  # "next", "bring", "played", "lit", "dim", or "" for none
    is_target: bool  # the coach or a drill wants a tile brought to this square


class BoardView(NamedTuple):
    width: int
    height: int
    squares: list[Square]  # in reading order
    position: str
    is_finished: bool = False


class Figure(NamedTuple):
    """A number beside the board, such as Moves or Time."""

    name: str
    label: str
    value: int | str


class StyledLine(NamedTuple):
    text: str
    tone: str  # "problem", "win", "coach", "plain" or "quiet"


class Button(NamedTuple):
    name: str
    label: str
    applies: bool
    is_on: bool | None  # None unless it is a switch


class Share(NamedTuple):
    line: str
    fragment: str  # what follows the # in a link
    played: str  # the start and the moves so far, which can be pasted together; or empty
    has_score: bool


class View(NamedTuple):
    board: BoardView
    picture: str
    figures: list[Figure]
    stars: int
    lines: list[StyledLine]  # the first is the status line, and there always is one
    buttons: list[list[Button]]
    moves: str
    share: Share


def present(state: State, frontend: str = "", language: str = "") -> View:
    """`frontend` is "term", "page" or, for the sheet, empty. Each has some phrases of its own."""
    words = Words(language or state.settings.effective_language, frontend)
    game = _with_recorded_flags(state)
    board = _board(state)
    # The workbook holds each picture's pieces for the square sizes only.
    has_pieces = frontend == "page" or (board.width == board.height and board.width in SIDES)
    said = _lines(state, game, words)
    if state.settings.picture != NUMBERS and not (has_pieces or state.drilling):
        said.append((Message("no_picture_at_size"), "quiet"))
    texts = [StyledLine(message.text(*words), tone) for message, tone in said]
    return View(
        board=board,
        picture=state.settings.picture if has_pieces and not state.drilling else NUMBERS,
        figures=_figures(state, words),
        stars=stars(game) if board.is_finished else 0,
        lines=[line for line in texts if line.text],
        buttons=[[_button(state, name, words) for name in group] for group in BUTTON_GROUPS],
        moves=state.shown_game.moves,
        share=_share(_game_to_share(state, game), game),
    )


def _with_recorded_flags(state: State) -> Game:
    """The game on screen. A win keeps its recorded flags, even after Undo, Hint and Redo."""
    game = state.shown_game
    if state.drilling:  # a drill's goal is not the whole board, so it is no win to share
        return Game(game.start, game.start)
    result = _own_result(state) if game.is_won else None
    return replace(game, flags=result.flags) if result else play.judged(state, game)


def _own_result(state: State) -> Result | None:
    if isinstance(state.activity, Replaying):
        return state.activity.result
    return state.saved.results.of_game(state.game)


# The board


def board_view(
    board: Board, highlights: Mapping[int, str], targets: Collection[tuple[int, int]] = ()
) -> BoardView:
    """`highlights` are by tile, and `targets` are rows and columns."""
    squares = [
        Square(
            tile=tile,
            step=colour_step(tile, board.width, board.height) if tile else 0,
            is_home=tile == place + 1,
            highlight=highlights.get(tile, ""),
            is_target=divmod(place, board.width) in targets,
        )
        for place, tile in enumerate(board.tiles)
    ]
    return BoardView(board.width, board.height, squares, str(board))


def _board(state: State) -> BoardView:
    game, activity, advice = state.shown_game, state.activity, state.advice
    if isinstance(activity, Shuffling):
        return board_view(activity.boards[activity.shown], {})
    board = game.board
    if drilling := state.drilling:
        return _drill_board(drilling)
    highlights: dict[int, str] = {}
    advice = None if isinstance(activity, HintDelay) else advice
    if advice:
        highlights |= dict.fromkeys(advice.tiles, "bring")
        highlights[board.tile_moved_by(advice.moves[0])] = "next"
    if isinstance(activity, Hint):
        highlights[board.tile_moved_by(activity.route.moves[0])] = "next"
    if isinstance(activity, Celebrating):
        for place, tile in enumerate(board.tiles):
            if tile and sum(divmod(place, board.width)) == activity.diagonal:
                highlights[tile] = "lit"
    view = board_view(board, highlights, advice.targets if advice else ())
    return view._replace(is_finished=game.is_won)


def _drill_board(drilling: Drilling) -> BoardView:
    game, drill, board = drilling.game, drilling.drill, drilling.game.board
    highlights = {tile: "dim" for tile in board.tiles if tile and tile not in game.goal}
    if game.is_won:
        return board_view(board, highlights)
    highlights |= dict.fromkeys(drill.bring, "bring")
    if drilling.is_hinted:
        highlights[drilling.hinted_tile] = "next"
    return board_view(board, highlights, [divmod(tile - 1, board.width) for tile in drill.bring])


def spoken_squares(board: BoardView, words: Words) -> list[str]:
    """What a screen reader says of each square, after its number."""
    return [
        _spoken(square, *divmod(at, board.width), words) for at, square in enumerate(board.squares)
    ]


@lru_cache(maxsize=1000)
def _spoken(square: Square, row: int, column: int, words: Words) -> str:
    facts = {
        "home": square.is_home,
        "next": square.highlight == "next",
        "bring": square.highlight == "bring",
        "target": square.is_target,
    }
    said = [words(f"spoken_{fact}") for fact, is_true in facts.items() if is_true]
    return " ".join([words("spoken_square", row=row + 1, column=column + 1), *said])


# The figures and the buttons


def _figures(state: State, words: Words) -> list[Figure]:
    if state.drilling:
        counts = drill_figures(state.drilling, state.saved.course, words)
        return [Figure(name, words(name), value) for name, value in counts.items()]
    game, best = state.shown_game, state.saved.results.time_records(state.kind).best
    values: dict[str, int | str] = {
        "moves": len(game.done),
        "par": par_text(game.par, words),
        "time": _time(state, words),
        "best": "–" if best is None else clock_text(best),
    }
    labels = {"time": "time_paused"} if state.is_paused and game is state.game else {}
    return [Figure(name, words(labels.get(name, name)), value) for name, value in values.items()]


def _time(state: State, words: Words) -> str:
    game = state.shown_game
    if game.is_won or game is not state.game:
        return clock_text(game.seconds)
    if state.settings.hide_clock:
        return words("time_hidden")
    minutes, seconds = divmod(int(game.seconds), 60)  # only the page can show fractions ticking
    return clock_text(game.seconds) if words.frontend == "page" else f"{minutes}:{seconds:02}"


def par_text(par: Par | None, words: Words) -> int | str:
    if par is None:
        return ""
    return par.length if par.proved else words("at_most", count=par.length)


def clock_text(seconds: float) -> str:
    """9.99, or 1:05.20 from a minute up."""
    minutes, hundredths = divmod(round(round_down(seconds) * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}" if minutes else f"{hundredths / 100:.2f}"


def duration(seconds: float) -> Message:
    """A time as it is written in a sentence."""
    return Message("in_seconds" if seconds < 60 else "in_minutes", time=clock_text(seconds))


def _button(state: State, name: str, words: Words) -> Button:
    is_on = {"teach": state.saved.is_coaching, "practise": bool(state.drilling)}.get(name)
    label = words(name)
    if state.drilling and name in ("reshuffle", "restart", "teach", "solve", "practise"):
        label, is_on = words(f"drill_button_{name}"), None
    return Button(name, label, why_not(state, name) is None, is_on)


# The lines of text beside the board


def _lines(state: State, game: Game, words: Words) -> StyledMessages:
    if state.drilling:
        return drill_lines(state.drilling, state.saved.course, state.notice)
    notice, is_replay = state.notice, isinstance(state.activity, Replaying)
    said: StyledMessages = [(notice, "problem")] if isinstance(notice, Problem) else []
    is_win = game.is_won and game.is_begun and not is_replay
    if is_win:
        said.append((_win(state, game), "win"))
    if doing := _activity_line(state):
        said.append((doing, "plain"))
    if state.advice:
        said.append((state.advice.goal, "coach"))
    if notice and not isinstance(notice, Problem):
        said.append((notice, "plain"))
    if not any(message.text(*words) for message, _ in said):  # a frontend's phrase may be empty
        said.append((_progress(game), "plain"))
    if is_replay:
        return said
    if state.advice:  # while coaching, leave out the challenge, the daily and the reminders
        return said + _coach_lines(state, state.advice.tip)
    said += [(message, "plain") for message in (*_challenge(state, game), *_daily(state, game))]
    reminders = _reminders(state, game, len(said) == 1)[: max(0, MOST_LINES - len(said))]
    return said + [(message, "quiet") for message in reminders]


def _coach_lines(state: State, tip: Message | None) -> StyledMessages:
    """The tip, then a quiet line: a note on the highlights, or a warning that coaching is help."""
    is_delayed = isinstance(state.activity, HintDelay)
    key = "coach_waits" if is_delayed else "coach_marks"
    quiet = Message(key if "assisted" in state.game.flags else "coach_is_help"), "quiet"
    return [(tip, "plain"), quiet] if tip and not is_delayed else [quiet]


def _progress(game: Game) -> Message:
    if not game.done:
        return Message("already_solved" if game.is_won else "ready")
    return Message("progress", home=game.board.tiles_home, tiles=len(game.board.tiles) - 1)


def _activity_line(state: State) -> Message | None:
    match activity := state.activity:
        case Searching():
            return Message("thinking")
        case Hint(route):
            tile = state.game.board.tile_moved_by(route.moves[0])
            if state.advice:
                return Message("hint_of_coach", tile=tile)
            return Message("hint_given", tile=tile, count=_count(route.length, route.optimal))
        case Playing(rest, is_solve=True):
            return Message("solving", count=_count(rest.length, rest.optimal))
        case Playing(rest):
            return Message("playing", count=rest.length)
        case Replaying(is_still=True):
            return Message("sharing_earlier")
        case Replaying(game=game):
            return Message("watching", number=len(game.done), count=len(game.done + game.undone))
        case Reviewing():
            return Message("reviewed" if activity.analysis else "reviewing")
    return None


def _count(length: int, is_proved: bool) -> int | Message:
    return length if is_proved else Message("at_most", count=length)


def _win(state: State, game: Game) -> Message:
    key = "won_with_help" if game.flags & HELP_FLAGS else "won"
    message = Message(key, moves=len(game.done), time=duration(game.seconds))
    for praise in _praises(state, game):
        message = Message("joined", first=message, rest=Message(praise))
    return message


def _praises(state: State, game: Game) -> list[str]:
    keys, result = [], _own_result(state)
    like = state.saved.results.counted(result.kind) if result and result.counts else []
    if result and result in reversed(like):
        rivals = [each for each in like if each is not result and not each.gave_up]
        if rivals and all(result.seconds < rival.seconds for rival in rivals):
            keys.append("best_time")
        if rivals and all(result.moves < rival.moves for rival in rivals):
            keys.append("fewest_moves")
    if game.par == Par(len(game.done), proved=True) and not game.flags & HELP_FLAGS:
        keys.append("matched_par")
    return keys


def streak(state: State) -> int:
    """Daily boards won in a row. Yesterday's doesn't break the streak while it is in play."""
    games = [game for game in (state.game, state.saved.previous) if game and not game.is_won]
    open_days = [game.day for game in games if not _is_other_day(game)]
    return state.saved.results.streak(results.now().date() - ONE_DAY in open_days)


def _is_other_day(game: Game) -> bool:
    if game.is_begun or not game.day:
        return "other_day" in game.flags
    return not results.is_near_today(game.day)


def _daily(state: State, game: Game) -> list[Message]:
    if game.day is None:
        return []
    messages = [Message("daily_board", day=game.day, streak=streak(state))]
    if _is_other_day(game):
        messages.append(Message("daily_other_day"))
    elif "scripted" in game.flags:
        messages.append(Message("daily_scripted"))
    elif "retry" in game.flags:
        messages.append(Message("daily_retry"))
    return messages


def _challenge(state: State, game: Game) -> list[Message]:
    friend = game.to_beat
    if friend is None:
        return []
    key = ("to_beat", "to_beat_on_retry", "to_beat_with_help")[handicap(friend.marks)]
    messages = [Message(key, moves=count_of_moves(friend.moves), time=duration(friend.seconds))]
    won, is_win = state.saved.results.first_win(game.start), game.is_won and game.done
    # A first, unaided win is the player's score on this board, however often they play it again.
    is_replayed = is_win and won and won is not _own_result(state) and not handicap(won.flags)
    if won and (is_replayed or not game.is_begun):
        verdict = _who_won(Score(won.moves, won.seconds, won.flags), friend)
        earlier = {"moves": count_of_moves(won.moves), "time": duration(won.seconds)}
        messages.append(Message("won_before", verdict=verdict, **earlier))
    elif is_win:
        yours = Score(len(game.done), round_down(game.seconds), game.flags)
        messages.append(_who_won(yours, friend))
    return messages[::-1]  # who won goes first, as a small screen shows only a few lines


def _who_won(yours: Score, theirs: Score) -> Message:
    """A first try beats a retry, which beats help. Then fewer moves win, and then less time."""
    if lead := handicap(theirs.marks) - handicap(yours.marks):
        if (yours.marks | theirs.marks) & HELP_FLAGS:
            return Message("won_by_help" if lead > 0 else "lost_by_help")
        return Message("won_by_retry" if lead > 0 else "lost_by_retry")
    if moves := theirs.moves - yours.moves:
        key = "won_by_moves" if moves > 0 else "lost_by_moves"
        return Message(key, by=count_of_moves(abs(moves)))
    if seconds := round(theirs.seconds - yours.seconds, 2):
        return Message("won_by_time" if seconds > 0 else "lost_by_time", by=duration(abs(seconds)))
    return Message("tied")


def _reminders(state: State, game: Game, is_alone: bool) -> list[Message]:
    """The most useful first. `is_alone` is whether the status line is the only line so far."""
    messages = [Message("clock_paused")] if state.is_paused else []
    if state.settings.deal_again and (last := _last_win(state)):
        average = state.saved.results.time_records(state.kind).last_5
        shown = "–" if average in (None, GAVE_UP) else duration(average or 0)
        messages.append(Message("last_win", moves=count_of_moves(last.moves),
                                time=duration(last.seconds), average=shown))  # fmt: skip
    if state.saved.previous:
        messages.append(Message("undo_brings_back"))
    if game.is_won:
        return [*messages, Message("after_win")] if game.done else messages
    if "assisted" in game.flags:
        messages.append(Message("is_assisted"))
    elif is_alone and not messages and not state.saved.results:
        messages.append(Message("how_to"))
        if not (state.saved.course.chosen or state.saved.course.passed):
            messages.append(Message("how_to_learn"))
    elif (game.to_beat or game.day) and not (messages or game.is_begun or state.saved.results):
        messages.append(Message("how_to"))  # a newcomer may have arrived by a friend's link
    return messages


# Sharing


def _share(shared: Game, showing: Game) -> Share:
    played = f"{showing.start} {showing.moves}" if showing.done else ""
    has_score = shared.is_won and shared.is_begun
    return Share(challenge_line(shared), link_fragment(shared), played, has_score)


def _last_win(state: State) -> Result | None:
    return next(
        (each for each in reversed(state.saved.results.as_played) if not each.gave_up), None
    )


def _game_to_share(state: State, game: Game) -> Game:
    """The game on screen, or an earlier win that the player more likely wants to send."""
    earlier = None
    if isinstance(state.activity, Replaying):
        earlier = state.activity.result
    elif game.day and not game.is_won:
        earlier = state.saved.results.first_win(game.start)
    elif state.settings.deal_again and game.shuffle and not game.is_begun:
        earlier = _last_win(state)
    try:
        return earlier.game() if earlier else game
    except ValueError:  # the player has typed over its row
        return game
