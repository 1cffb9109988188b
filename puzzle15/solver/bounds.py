"""Find a shortest solution by running two searches in turn.

IDA* (iterative deepening A*) raises a lower bound on the length, and ever wider beam searches find
shorter solutions. When the best solution is as short as the lower bound, it is proved shortest.
"""

from dataclasses import dataclass
from time import perf_counter

from puzzle15.coach import solving
from puzzle15.rules.board import Board
from puzzle15.rules.game import Solution
from puzzle15.solver import Search, patterns
from puzzle15.solver.beam import MAX_WIDTH, beam
from puzzle15.solver.ida import within
from puzzle15.solver.space import Space
from puzzle15.solver.space_4x4 import Space4x4
from puzzle15.solver.space_any import AnySpace

HEAD_START = 0.012  # seconds for IDA* alone, which is enough for an easy board
FIRST_WIDTH, WIDENING = 256, 4
MAX_BEAM_CELLS = 1_500_000  # width times squares, which bounds a beam's memory
# On a board bigger than 4x4, bounds further apart than this won't meet, so beams get the time.
PROVABLE_GAP = 14
# Seconds of beam search for each second of IDA*, when a proof is in reach and when it is not.
BEAM_SHARE, BEAM_SHARE_UNPROVABLE = 0.25, 30
LONGEST_4X4 = 80  # no 4x4 board needs more moves

_spaces: dict[tuple[int, int], Space] = {}  # a cache, by width and height


@dataclass
class _Bounds:
    space: Space
    board: Board
    least: int  # no solution is shorter than this
    best: str | None  # the shortest solution found so far
    deadline: float

    @property
    def is_proved(self) -> bool:
        return self.best is not None and len(self.best) <= self.least

    @property
    def is_provable(self) -> bool:
        return self.space.squares <= 16 or len(self.best or "") - self.least <= PROVABLE_GAP

    def offer(self, moves: str | None) -> None:
        if moves is not None and (self.best is None or len(moves) < len(self.best)):
            self.best = moves

    def raise_lower_bound(self) -> Search[None]:
        while (moves := (yield from within(self.space, self.board, self.least))) is None:
            self.least += 2
            yield
        self.offer(moves)

    def find_shorter(self) -> Search[None]:
        widest = min(MAX_WIDTH, MAX_BEAM_CELLS // self.space.squares)
        tried, width = 0, FIRST_WIDTH
        while width > tried:
            began = perf_counter()
            bound = len(self.best) - 2 if self.best else 2 * LONGEST_4X4 + self.least % 2
            self.offer((yield from beam(self.space, self.board, bound, width)))
            # A beam that can't finish is wasted, so the last one is cut to the time that is left.
            now = perf_counter()
            affordable = 0.85 * (self.deadline - now) / (now - began)
            growth = affordable if affordable < WIDENING * 2.5 else WIDENING
            tried, width = width, int(min(widest, width * growth))
            yield


def find_shortest(board: Board, seconds: float, known: str | None) -> Search[Solution]:
    space = yield from _space_for(board)
    least = space.least(board)
    bounds = _Bounds(space, board, least, known, perf_counter() + seconds)
    if not isinstance(space, Space4x4):
        bounds.offer((yield from solving(board)))

    prover, finder = bounds.raise_lower_bound(), bounds.find_shorter()
    head_start, beam_credit, has_beams = min(HEAD_START, seconds / 8), 0.0, True
    while not bounds.is_proved and (now := perf_counter()) < bounds.deadline:
        # Until there is a solution, beams get all the time that follows IDA*'s head start.
        if has_beams and head_start <= 0 and (beam_credit > 0 or bounds.best is None):
            has_beams = next(finder, False) is None
            beam_credit -= perf_counter() - now
        elif has_beams or bounds.is_provable:
            next(prover, None)
            spent = perf_counter() - now
            head_start -= spent
            beam_credit += spent * (BEAM_SHARE if bounds.is_provable else BEAM_SHARE_UNPROVABLE)
        else:
            break
        yield
    if bounds.best is None:
        bounds.offer((yield from solving(board)))
    assert bounds.best is not None
    return Solution(bounds.best, bounds.is_proved)


def _space_for(board: Board) -> Search[Space]:
    size = board.width, board.height
    if size == (4, 4) and size not in _spaces:
        _spaces[size] = Space4x4((yield from patterns.load()))
    elif size not in _spaces:
        _spaces[size] = AnySpace(*size)
    return _spaces[size]
