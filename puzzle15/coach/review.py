"""Compare a game with how the coach would play it, and find the player's worst mistakes.

stage   the moves that finished one row or column
detour  a tile, or a pair, that took more moves to place than the coach would need
moment  the move where a detour went wrong. It is reported only if a full solution from there is
        found that really saves that many moves. It can be tried again as a drill only if that
        solution passes the drill, and the player's own moves don't.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from puzzle15.coach import advise, solving, steps
from puzzle15.coach.drills import MISTAKE, Drill, Exercise
from puzzle15.coach.lines import Part, are_home
from puzzle15.coach.method import steps_to_fill
from puzzle15.coach.stages import History, Span, Work, replay, split, when_filled
from puzzle15.rules.board import Board
from puzzle15.rules.game import Solution, route_after
from puzzle15.words import Message

MOMENTS_SHOWN, DETOURS_CHECKED = 3, 6
SMALL_LOSS = 4  # wasting up to this many moves in a stage is not criticised
LONGEST_DRILL = 250  # more moves than any drill allows

Search = Callable[[Board, Solution | None], Work[Solution]]  # given a solution to improve on


class Stage(NamedTuple):
    name: Message
    first_move: int  # moves are numbered from 1
    moves: int
    seconds: float | None  # None for a game without move times
    coach_moves: int  # for the whole of the same line, from the same position
    saves: int  # the moves that avoiding its mistakes would save
    finished: bool


class Moment(NamedTuple):
    number: int  # of the move played
    board: Board  # before that move
    played: str
    idea: Message  # explains `better`
    better: str  # a shorter solution, from `board` to the goal
    saves: int
    exercise: Exercise | None  # None if it makes no drill


class Analysis(NamedTuple):
    stages: list[Stage]
    verdict: Message
    moments: list[Moment]  # the costliest first
    finish: str  # for an unfinished game, the best solution found from its last board


class _Detour(NamedTuple):
    span: Span  # the moves that brought the drill's tiles home
    drill: Drill
    lost: int = 0

    def moves_needed(self, tiles: bytes) -> float:
        """The moves that the coach needs for the drill. Infinite if finished tiles have moved."""
        if not self.drill.is_kept(tiles):
            return math.inf
        return len(self.drill.by_method(self.span.board(tiles)))


def analyse(
    start: Board, moves: str, search: Search, seconds: Sequence[float] = ()
) -> Work[Analysis]:
    """`moves` has one capital letter for each tile, and `seconds` the time that each took."""
    history = yield from replay(start, moves)
    spans = yield from split(Part(start.width, start.height), history)
    last = Board(start.width, start.height, tuple(history[-1]))
    finish = "" if last.is_solved else (yield from search(last, None)).moves
    history += (yield from replay(last, finish))[1:]
    detours = []
    for span in spans:
        detours += yield from _detours(span, history)
    costliest = sorted(detours, key=lambda detour: -detour.lost)[:DETOURS_CHECKED]
    moments: list[Moment] = []
    # Work backwards, so that an earlier mistake doesn't count a later one's wasted moves too.
    for detour in sorted(costliest, key=lambda detour: -detour.span.start):
        claimed = sum(moment.saves for moment in moments)
        moments += yield from _moments(detour, spans, history, moves + finish, search, claimed)
    moments = sorted(moments, key=lambda moment: (-moment.saves, moment.number))[:MOMENTS_SHOWN]

    stages = []
    for span in spans:
        line, first, end, finished = span
        saves = sum(moment.saves for moment in moments if first < moment.number <= end)
        spent = sum(seconds[first:end]) if seconds else None
        coach = yield from _coach_moves(span, history[first])
        stages.append(Stage(line.name, first + 1, end - first, spent, coach, saves, finished))
    beats_coach = not finish and len(moves) < len((yield from solving(start)))
    return Analysis(stages, _verdict(stages, beats_coach), moments, finish)


def _coach_moves(span: Span, tiles: bytes) -> Work[int]:
    line, board, count = span.line, span.board(tiles), 0
    if are_home(tiles, line.squares):
        return 0
    # Try the coach's usual order first: it may finish this line while working on the other one.
    for step in steps(board):
        for move in step.moves:
            board, count = board.after(move), count + 1
            if are_home(board.tiles, line.squares):
                return count
        if any(are_home(board.tiles, other.squares) for other in line.part.lines):
            break
        yield None
    return sum(len(step.path) for step in steps_to_fill(line, tiles, line.squares))


def _detours(span: Span, history: History) -> Work[list[_Detour]]:
    detours, start, drills = [], span.start, list(Drill.all_of(span.line))
    for drill in drills:
        squares = [tile - 1 for tile in drill.bring + drill.keep]
        end = yield from when_filled(squares, history, start, span.end)
        if end is None or drill == drills[-1]:
            end = span.end
        detour = _Detour(span._replace(start=start, end=end), drill)
        before, after = detour.moves_needed(history[start]), detour.moves_needed(history[end])
        lost = end - start if after == math.inf else end - start + after - before
        if lost > 0:
            detours.append(detour._replace(lost=int(lost)))
        start = end
        yield None
    return detours


def _moments(
    detour: _Detour, spans: list[Span], history: History, moves: str, search: Search, claimed: int
) -> Work[list[Moment]]:
    """The detour's first move that fits neither the method nor a shortest solution, if any."""
    for at in range(detour.span.start, detour.span.end):
        yield None
        board, played, yours = detour.span.board(history[at]), moves[at], len(moves) - at
        is_progress = detour.moves_needed(history[at + 1]) < detour.moves_needed(history[at])
        if board.is_solved or is_progress:
            continue
        drill = detour.drill if detour.drill.fits(board) else _drill_in_hand(spans, board)
        opening, (step, *later) = drill.by_method(board), drill.steps(board)
        idea = Message("moment_first", step=step.goal) if later else step.goal
        if played in (opening[0], advise(board).moves[0]):
            continue
        yield None
        # Each way is a whole solution, with the words that explain it.
        ways = {opening + (yield from solving(board.after(opening))): idea}
        ways.setdefault(_without_loops(history, moves, at), Message("moment_circle"))
        yield None
        best = yield from search(board, None)
        # Use the solver only if it clearly beats the player, or Solve's own games would be
        # faulted. Its results vary more for long solutions and big boards.
        is_beaten = yours - best.length > max(SMALL_LOSS, best.length // 5, len(board.tiles) - 12)
        shortest = min(*map(len, ways), best.length if is_beaten else yours)
        most = min(detour.lost, yours - shortest - claimed)
        if most <= 0:
            break
        after = yield from search(board.after(played), route_after(best, played))
        if after.length <= best.length:
            continue
        if is_beaten and not board.after(opening).is_solved:
            ways.setdefault(opening + (yield from search(board.after(opening), None)).moves, idea)
        # A player who leaves finished tiles alone, as the course teaches, isn't told to move one.
        is_tidy = all(map(drill.is_kept, history[at : min(detour.span.end, at + LONGEST_DRILL)]))
        if is_beaten and (not is_tidy or drill.moves_until_done(board, best.moves)):
            ways.setdefault(best.moves, Message("moment_solver"))

        found, own = [], moves[at : at + LONGEST_DRILL]
        for way, idea in ways.items():
            saves = min(most, yours - len(way))
            if saves > 0 and way[0] != played:
                moment = Moment(at + 1, board, played, idea, way, saves, None)
                found.append(_with_exercise(moment, drill, own))
        if found:  # choose by moves saved, doubled if it makes a drill; ties go to the easiest way
            moment = max(found, key=lambda each: each.saves * (2 if each.exercise else 1))
            taken, left = len(drill.moves_until_done(board, own)), most - moment.saves
            if not (moment.exercise and taken and left > SMALL_LOSS):
                return [moment]
            # The player brought the tiles home and lost more moves after that, in another mistake.
            rest = _Detour(detour.span._replace(start=at + taken), detour.drill, left)
            return [moment, *(yield from _moments(rest, spans, history, moves, search, claimed))]
    return []


def _drill_in_hand(spans: list[Span], board: Board) -> Drill:
    """What there is to do next on this board, in the player's own order of rows and columns."""
    drills = (drill for span in spans for drill in Drill.all_of(span.line))
    return next((drill for drill in drills if drill.fits(board)), Drill.on(board))


def _with_exercise(moment: Moment, drill: Drill, yours: str) -> Moment:
    """Add a drill that the better way and the hints both pass, if the moves `yours` fail it."""
    better = drill.moves_until_done(moment.board, moment.better)
    taken = len(drill.moves_until_done(moment.board, yours)) or math.inf
    needed = max(len(drill.by_method(moment.board)), len(better))
    if not better or needed >= taken:
        return moment
    usual = Exercise.of(MISTAKE, moment.board, drill)
    exercise = usual._replace(allowed=int(min(max(usual.allowed, needed), taken - 1)))
    return moment._replace(saves=int(min(moment.saves, taken - len(better))), exercise=exercise)


def _without_loops(history: History, moves: str, at: int) -> str:
    """The player's own way from `history[at]`, without loops that return to the same board."""
    last_seen = {tiles: number for number, tiles in enumerate(history)}
    way = ""
    while (at := last_seen[history[at]]) < len(history) - 1:
        way, at = way + moves[at], at + 1
    return way


def _verdict(stages: list[Stage], beats_coach: bool) -> Message:
    """It speaks only of figures in the table of stages, so that the two agree."""
    if not stages:
        return Message("nothing_to_review")
    worst = max(stages, key=lambda stage: stage.saves)
    if worst.saves > SMALL_LOSS:
        key, rest = "verdict_gain", worst.moves - worst.saves
        if not worst.finished:
            key = "verdict_gain_unfinished"
        elif rest < worst.coach_moves:  # without the mistakes, the player beat the coach
            key = "verdict_gain_ahead"
        return Message(key, stage=worst.name, lost=worst.saves, rest=rest, coach=worst.coach_moves)
    worst = max(stages, key=lambda stage: stage.moves - stage.coach_moves)
    if worst.moves - worst.coach_moves > SMALL_LOSS:
        key = "verdict_ahead" if beats_coach else "verdict_longer"
        return Message(key, stage=worst.name, moves=worst.moves, coach=worst.coach_moves)
    return Message("verdict_clean")
