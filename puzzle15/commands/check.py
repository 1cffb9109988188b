"""`puzzle15 check`: play moves on a board, and say whether it is solvable or solved."""

import json
import sys
from argparse import Namespace
from contextlib import suppress

from puzzle15.commands import UNSOLVABLE
from puzzle15.commands.conventions import Conventions
from puzzle15.commands.sources import read_argument
from puzzle15.rules.board import Board, opposite
from puzzle15.rules.errors import IllegalMoveError, RefusalError
from puzzle15.rules.notation import parse_moves
from puzzle15.words import Message


def run(options: Namespace) -> int:
    conventions = Conventions(options.goal, options.letters)
    board = _play(read_argument(options.position), parse_moves(options.moves), conventions)
    usual = conventions.usual(board)
    if options.json:
        facts = {"position": str(board), "solvable": usual.is_solvable, "solved": usual.is_solved}
        print(json.dumps(facts | conventions.facts()))
    else:
        verdict = "solvable" if usual.is_solvable else "unsolvable"
        print(f"{board}: {'solved' if usual.is_solved else verdict}")
    # Suggest the other --goal only if it is solvable and has at least as many tiles home.
    other = conventions.with_other_goal().usual(board)
    if not usual.is_solvable and other.is_solvable and other.tiles_home >= usual.tiles_home:
        print(f"puzzle15: {conventions.why_unsolvable(board)}", file=sys.stderr)
    return 0 if usual.is_solvable else UNSOLVABLE


def _play(board: Board, moves: str, conventions: Conventions) -> Board:
    tile_moves = opposite(moves) if conventions.letters == "blank" else moves
    try:
        return board.after(tile_moves)
    except IllegalMoveError as error:
        cause, other_letters = error.message, "blank"
        if conventions.letters == "blank":
            number, move = cause.values["number"], opposite(str(cause.values["move"]))
            cause, other_letters = Message("illegal_blank_move", number=number, move=move), "tile"
        offer = ""
        with suppress(IllegalMoveError):
            board.after(opposite(tile_moves))
            offer = f" With --letters {other_letters} every move is legal."
        raise RefusalError(cause.text() + offer) from error
