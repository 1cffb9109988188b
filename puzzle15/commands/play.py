"""`puzzle15 play`: check the options before any file or program is touched, and then launch."""

from argparse import Namespace
from collections.abc import Callable

from puzzle15.app.pasting import on_start, on_start_with_challenge
from puzzle15.app.settings import Settings, check_playable
from puzzle15.app.state import State
from puzzle15.pictures import OWN
from puzzle15.rules.errors import RefusalError
from puzzle15.rules.notation import parse_moves, parse_position, parse_size
from puzzle15.rules.pasted import count_challenges, read_challenge
from puzzle15.system.signals import stop_requests


def run(options: Namespace) -> None:
    start = _start_handler(options)
    with stop_requests() as stop:  # from before the slow imports, which Ctrl+C would break
        from puzzle15.commands.launch import launch

        photo = b""
        if options.picture:
            from puzzle15.pictures.photo import read_photo

            photo = read_photo(options.picture)
        launch(options.workbook, options.host, start, stop, photo)


def _start_handler(options: Namespace) -> Callable[[State], State]:
    position, letters = options.position, parse_moves(options.moves)
    settings = {"size": options.size, "shuffle": options.shuffle, "seed": options.seed}
    settings |= {"language": options.lang, "picture": options.picture and OWN}
    given = {name: text for name, text in settings.items() if text is not None}
    for name, text in given.items():
        Settings().changed(name, text)
    if position is None:
        return lambda state: on_start(state, given, None, letters)
    is_challenge = count_challenges(position) > 0
    board = read_challenge(position).board if is_challenge else parse_position(position)
    if given.get("size") and parse_size(given["size"]) != (board.width, board.height):
        raise RefusalError(f"The position is {board.width}x{board.height}, not that --size.")
    check_playable(board)
    board.after(letters)  # only a check: it raises if a move is illegal
    if is_challenge:
        return lambda state: on_start_with_challenge(state, given, position, letters)
    return lambda state: on_start(state, given, board, letters)
