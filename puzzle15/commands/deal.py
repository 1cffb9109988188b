"""`puzzle15 deal`: print whole boards, or a lesson's drills for a worksheet."""

import json
from argparse import Namespace
from collections.abc import Iterator

from puzzle15.coach.drills import LESSONS, Drill, drill_boards
from puzzle15.rules.board import Board
from puzzle15.rules.errors import RefusalError
from puzzle15.rules.notation import parse_size
from puzzle15.rules.shuffle import DEFAULT_SHUFFLE, Dice, deals, parse_shuffle
from puzzle15.rules.typed_text import excerpt


def run(options: Namespace) -> None:
    if options.count < 1:
        raise RefusalError("--count must be 1 or more.")
    size = (4, 4) if options.size is None else parse_size(options.size)
    shuffle = DEFAULT_SHUFFLE if options.shuffle is None else parse_shuffle(options.shuffle)
    boards: Iterator[Board]
    if options.drill is None:
        boards = (dealt.board for dealt in deals(*size, shuffle, Dice(options.seed)))
    elif options.drill not in LESSONS:
        raise RefusalError(f"'{excerpt(options.drill)}' is not a drill: {', '.join(LESSONS)}.")
    elif size != (4, 4) or options.shuffle:
        raise RefusalError("A drill is 4x4, so --drill takes no other --size and no --shuffle.")
    else:
        boards = drill_boards(options.drill, Dice(options.seed))
    for _, board in zip(range(options.count), boards, strict=False):
        facts: dict[str, object] = {"position": str(board)}
        if options.drill:
            drill = Drill.on(board)
            facts.update(keep=drill.keep, bring=drill.bring, shortest=len(drill.shortest(board)))
        print(json.dumps(facts) if options.json else board)
