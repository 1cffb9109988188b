"""Take a position, moves or a friend's challenge: pasted, from a link, or given to `play`."""

from collections.abc import Mapping
from dataclasses import replace

from puzzle15.app import play, practice
from puzzle15.app.settings import SETTINGS, check_playable
from puzzle15.app.state import Playing, Replaying, State
from puzzle15.rules import pasted
from puzzle15.rules.board import Board
from puzzle15.rules.errors import NotationError, PuzzleError
from puzzle15.rules.game import Game, Solution
from puzzle15.words import Message


def paste(state: State, *texts: str) -> State:
    """Use the first of `texts` that can be parsed. If none can, raise the first one's error."""
    refusals = []
    for text in texts:
        try:
            count = pasted.count_challenges(text)
            if not count:
                return _load_and_play(state, *pasted.read_pasted(text))
            state = _take_challenge(state, pasted.read_challenge(text))
            return state.with_notice(Message("took_first", count=count)) if count > 1 else state
        except NotationError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    return state


def on_link(state: State, fragment: str) -> State:
    try:
        return _take_challenge(state, pasted.read_link(fragment))
    except PuzzleError as error:
        raise PuzzleError("bad_link", cause=error.message) from error


def link_replaces_game(state: State, fragment: str) -> bool:
    try:
        return on_link(state, fragment).saved.previous is state.game
    except PuzzleError:
        return False


def on_start(state: State, settings: Mapping[str, str], board: Board | None, moves: str) -> State:
    """`puzzle15 play` was given these options. They take effect at once, with no animation."""
    for name, text in settings.items():
        state = state.with_saved(settings=state.settings.changed(name, text))
    if not board and any(SETTINGS[name].deals for name in settings):
        state = play.reshuffle(state).with_activity(None)
    return _load_and_play(state, board, moves)


def on_start_with_challenge(
    state: State, settings: Mapping[str, str], challenge: str, moves: str
) -> State:
    state = paste(on_start(state, settings, None, ""), challenge)
    if moves:  # they are from the challenge's start, and the player may have begun it already
        state = play.start_game(state, state.game.restart())
    return _load_and_play(state, None, moves)


def _load_and_play(state: State, board: Board | None, moves: str) -> State:
    if board:
        check_playable(board)
        state = play.start_game(state, Game(board, board, flags=frozenset({"loaded"})))
        state = state.with_notice(None if board.is_solved else Message("position_loaded"))
    if not moves:
        return state
    if state.drilling:
        return practice.play_pasted(state, state.drilling, moves)
    if isinstance(state.activity, Replaying):
        raise PuzzleError("not_in_replay")
    if state.game.is_won:
        raise PuzzleError("already_solved" if board else "game_over")
    state.game.play(moves)  # only a check: it raises if any move is illegal, so none is played
    return state.with_activity(Playing(Solution(moves, False), is_solve=False))


def _take_challenge(state: State, challenge: pasted.Challenge) -> State:
    """Open a friend's board. If the player has that game already, just add the score to beat."""
    board, previous = challenge.board, state.saved.previous
    check_playable(board)
    is_in_play = state.game.start == board
    if challenge.shuffle and not (state.game.shuffle or state.game.is_begun):
        is_in_play = False  # deal it afresh, because a loaded position can't set a record
    if is_in_play and (challenge.score or not state.game.is_won):
        state = state.with_activity(None)
    elif previous and previous.start == board:
        state = play.resume_previous(state)
    elif challenge.shuffle:  # deal from the friend's seed, without changing the player's settings
        state = play.deal(state, (board.width, board.height), challenge.shuffle, challenge.seed)
    else:
        state = _load_and_play(state, board, "")
    return state.with_saved(game=replace(state.game, to_beat=challenge.score or state.game.to_beat))
