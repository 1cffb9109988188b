"""What a player may paste or share: a position, moves, a challenge line or a link.

    puzzle15 [1 2 3/4 0 6/7 5 8] 2 moves 1.50 s [UL] (assisted)
    https://example.org/#position=1,2,3/4,0,6/7,5,8&beat=2,1.50&moves=UL&marks=assisted

Both forms are the same in every language, and are found among whatever is written around them.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from puzzle15.rules.board import Board
from puzzle15.rules.errors import IllegalMoveError, NotationError
from puzzle15.rules.game import HELP_FLAGS, Game, Score
from puzzle15.rules.notation import board_or_none, parse_moves, parse_position, parse_size
from puzzle15.rules.shuffle import (
    DEFAULT_SHUFFLE,
    Shuffle,
    daily_seed,
    day_of_deal,
    deal,
    parse_seed,
    parse_shuffle,
)
from puzzle15.rules.typed_text import excerpt, plain

MAX_LINK = 32_000  # room for the moves of the longest game
_SHARED_FLAGS = HELP_FLAGS | {"retry"}  # a friend should know how the score was made
_SECONDS = r"[0-9]{1,9}(?:\.[0-9]+)?"
_LINE = (
    r"puzzle15 \[(?P<position>[0-9 /]+)\]"
    rf"(?: (?P<count>[0-9]{{1,5}}) moves? (?P<seconds>{_SECONDS}) s(?: \[(?P<moves>[UDLR ]+)\])?)?"
    r"(?: \((?P<tags>[a-z0-9, -]+)\))?"
)
# Only a seed may be outside ASCII, since Japanese text follows a link with no space between.
_LINK = r"#(?P<link>(?:[a-z]+=[^\s&#]*&){0,9}(?:position=|seed=[^\s&<>。]*)[!-;=?-~]*)"
_SHARED = re.compile(f"{_LINE}|{_LINK}")
_SENTENCE_END = ".,;:!?)]\"'"
_BEFORE_MOVES = " \t\n:,;[\"'"
_FIRST_MOVE = re.compile(f"(?<![^{re.escape(_BEFORE_MOVES)}])[UDLRudlr]")
_SOLVE_REMARK = re.compile(r"\(length [^()]*\)\s*$")  # so that a line from `solve` can be pasted


class Challenge(NamedTuple):
    """A board that someone has shared, and perhaps their score."""

    board: Board
    score: Score | None = None
    solution: str = ""  # the moves that made the score, which have been checked
    shuffle: Shuffle | None = None  # with the seed, what dealt the board; None for a position
    seed: str = ""


class Pasted(NamedTuple):
    """A position, moves to play, or both."""

    board: Board | None
    moves: str = ""


# Sharing


def challenge_line(game: Game) -> str:
    line, tags = f"puzzle15 [{game.start}]", [daily_seed(game.day)] if game.day else []
    if game.is_won and game.done:
        count = "1 move" if len(game.done) == 1 else f"{len(game.done)} moves"
        line += f" {count} {game.seconds:.2f} s [{game.moves}]"
        tags += sorted(game.flags & _SHARED_FLAGS)
    return f"{line} ({', '.join(tags)})" if tags else line


def link_fragment(game: Game) -> str:
    """What follows the # in a link to the page."""
    parts = {"position": str(game.start).replace(" ", ",")}
    if game.day:  # by its seed, so that it counts as the friend's daily board too
        parts = {"seed": daily_seed(game.day), "size": "4x4", "shuffle": "full"}
    if game.is_won and game.done:
        parts |= {"beat": f"{len(game.done)},{game.seconds:.2f}", "moves": game.moves}
        if flags := sorted(game.flags & _SHARED_FLAGS):
            parts["marks"] = ",".join(flags)
    return urlencode(parts, safe=",/")


# Reading what was shared


def count_challenges(text: str) -> int:
    return len(_SHARED.findall(_on_one_line(text)))


def read_challenge(text: str) -> Challenge:
    """The first challenge line or link in `text`."""
    found = _SHARED.search(_on_one_line(text))
    if found is None:
        raise NotationError("no_challenge")
    if found["link"]:
        return read_link(found["link"].rstrip(_SENTENCE_END))
    challenge = Challenge(parse_position(found["position"]))
    tags = (found["tags"] or "").split(", ")
    seed = tags[0]
    if day_of_deal(challenge.board, "full", seed) and deal(4, 4, "full", seed) == challenge.board:
        challenge = challenge._replace(shuffle="full", seed=seed)
    if not found["count"]:
        return challenge
    return _with_score(challenge, found["count"], found["seconds"], found["moves"] or "", tags)


def read_link(fragment: str) -> Challenge:
    if len(fragment) > MAX_LINK:
        raise NotationError("link_too_long", limit=MAX_LINK)
    given = dict(parse_qsl(fragment))
    # A chat program may take the full stop after a link for part of it.
    parts = {name: text.rstrip(_SENTENCE_END) for name, text in given.items()}
    if "position" in given:
        challenge = Challenge(board_or_none(given["position"]) or parse_position(parts["position"]))
    elif seed := parse_seed(given.get("seed", "").strip()):
        size = parse_size(parts.get("size", "4"))
        shuffle = parse_shuffle(parts.get("shuffle", str(DEFAULT_SHUFFLE)))
        challenge = Challenge(deal(*size, shuffle, seed), shuffle=shuffle, seed=seed)
    else:
        raise NotationError("link_empty")
    if "beat" not in parts:
        return challenge
    score = re.fullmatch(f"([0-9]{{1,5}}),({_SECONDS})", parts["beat"])
    if not score:
        raise NotationError("bad_score", text=excerpt(parts["beat"]))
    flags = parts.get("marks", "").split(",")
    return _with_score(challenge, score[1], score[2], parts.get("moves", ""), flags)


def _with_score(
    challenge: Challenge, count: str, seconds: str, moves: str, flags: list[str]
) -> Challenge:
    """Lines and links from earlier releases have no moves, so their scores can't be checked."""
    solution = parse_moves(moves)
    try:
        is_true = len(solution) == int(count) and challenge.board.after(solution).is_solved
    except IllegalMoveError:
        is_true = False
    if solution and not is_true:
        raise NotationError("false_score", count=int(count))
    score = Score(int(count), float(seconds), _SHARED_FLAGS.intersection(flags))
    return challenge._replace(score=score, solution=solution)


def _on_one_line(text: str) -> str:
    return " ".join(plain(text).split())  # a mail program may have wrapped it


# Reading a position and moves


def read_pasted(text: str) -> Pasted:
    if board := board_or_none(text):
        return Pasted(board)
    position, moves = _split(text)
    if position and not board_or_none(position) and not are_moves(moves):
        position, moves = text, ""  # parse it all as a position, so the error names the stray word
    has_position = bool(position) or not moves
    return Pasted(parse_position(position) if has_position else None, parse_moves(moves))


def _split(text: str) -> tuple[str, str]:
    """The text before the first word that starts like a move, and the text from there on."""
    tidy = _SOLVE_REMARK.sub("", plain(text))
    first_move = _FIRST_MOVE.search(tidy)
    if first_move is None:
        return text, ""
    # A comma or a tab before the moves stays: it may end a row whose last cell is the blank.
    position = tidy[: first_move.start()].rstrip(" \n:[\"'")
    return position if position.strip(_BEFORE_MOVES) else "", tidy[first_move.start() :]


def are_moves(text: str) -> bool:
    try:
        parse_moves(text)
    except NotationError:
        return False
    return True
