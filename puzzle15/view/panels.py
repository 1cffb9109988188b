"""The longer things to read, in words: a review, the records, the lesson and the settings.

Each is a sheet in the workbook, and a panel on the page.
"""

from datetime import datetime
from typing import NamedTuple

from puzzle15.app.course import IN_A_ROW, Course
from puzzle15.app.results import GAVE_UP, Records, Result, moves_of, records, round_down, times_of
from puzzle15.app.settings import SETTINGS, Settings, choice_text
from puzzle15.app.state import Reviewing, State
from puzzle15.coach.drills import LESSONS
from puzzle15.coach.how_to import SECTIONS, Example
from puzzle15.coach.review import Moment, Stage
from puzzle15.rules.game import FLAGS
from puzzle15.view.present import BoardView, board_view, clock_text, par_text, streak
from puzzle15.words import Message, Words

CHARTED_GAMES = 30
TILES_NAMED = 10  # how many moves of a better solution are listed
NOT_YET = "–"  # in place of a record that needs more games


# The review


class StageView(NamedTuple):
    """A row of the table. Each field's heading is the phrase `stage_FIELD`."""

    name: str
    first_move: int
    seconds: float | None
    moves: int
    coach_moves: int
    lost: int | None


class MomentView(NamedTuple):
    heading: str
    lines: list[str]  # what was played, what was better, and why
    board: BoardView
    position: str  # the same board, as text to paste
    can_try_again: bool


class ReviewView(NamedTuple):
    game: str  # which game it is
    verdict: str
    headings: list[str]
    stages: list[StageView]
    moments: list[MomentView]
    key: str = ""  # what the highlights on the moments' boards mean
    is_clean: bool = False


def review(state: State, words: Words) -> ReviewView:
    activity, headings = state.activity, [words(f"stage_{name}") for name in StageView._fields]
    if not isinstance(activity, Reviewing):
        return ReviewView("", words("review_empty"), headings, [], [])
    game, result, analysis = activity.game, activity.result, activity.analysis
    which = Message("review_undated" if result else "review_in_play")
    if result and result.date:
        which = Message("review_earlier", date=f"{result.date:%Y-%m-%d %H:%M}")
    size = f"{game.start.width}x{game.start.height}"
    name = words("review_game", which=which, size=size, start=game.start, count=len(game.done))
    if not (result or game.is_won):
        name += f" {words('review_is_help')}"
    if analysis is None:
        return ReviewView(name, words("reviewing"), headings, [], [])
    stages = [_stage(stage, words) for stage in analysis.stages]
    moments = [_moment(moment, words) for moment in analysis.moments]
    key = words("review_marks") if moments else ""
    verdict, is_clean = analysis.verdict.text(*words), analysis.verdict.key == "verdict_clean"
    return ReviewView(name, verdict, headings, stages, moments, key, is_clean)


def _stage(stage: Stage, words: Words) -> StageView:
    name = stage.name if stage.finished else Message("stage_unfinished", stage=stage.name)
    seconds = None if stage.seconds is None else round_down(round(stage.seconds, 6))
    counts = stage.moves, stage.coach_moves, stage.saves or None
    return StageView(name.text(*words), stage.first_move, seconds, *counts)


def _moment(moment: Moment, words: Words) -> MomentView:
    board, way, key = moment.board, moment.better, "moment_begins"
    if moment.exercise:  # name only the moves that Try it again asks for
        way, key = moment.exercise.drill.moves_until_done(board, way), "moment_begins_drill"
    played, better = board.tile_moved_by(moment.played), board.tiles_moved_by(way)
    tiles = ", ".join(map(str, better[:TILES_NAMED]))
    lines = [
        words("moment_played", tile=played),
        words(key if len(way) > TILES_NAMED else "moment_better", tiles=tiles, count=len(way)),
        moment.idea.text(*words),
    ]
    heading = words("moment_heading", number=moment.number, lost=moment.saves)
    highlights = {better[0]: "next", played: "played"}
    return MomentView(
        heading, lines, board_view(board, highlights), str(board), bool(moment.exercise)
    )


# The records


class Record(NamedTuple):
    label: str
    seconds: float | str
    time: str  # the same, with minutes
    moves: float | str


class Point(NamedTuple):
    """One game on the chart."""

    number: int
    seconds: float | None  # None if it was given up
    is_best: bool
    last_5: float | None


class RecordsView(NamedTuple):
    heading: str
    records: list[Record]
    streak: int
    streak_unit: str  # "days in a row", to follow the number
    points: list[Point]
    record_dates: list[datetime | None]  # of the best time, and of the fewest moves


def summary(state: State, words: Words) -> RecordsView:
    """The records among games of the kind that is showing."""
    kind = state.kind
    like = state.saved.results.counted(kind)
    heading = words(
        "no_like_games" if kind.shuffle is None else "like_games",
        size=kind.size,
        shuffle=choice_text("shuffle", kind.shuffle, words.language),
        whole_rows=choice_text("whole_rows", kind.whole_rows, words.language),
        count=len(like),
    )
    times, moves = times_of(like), moves_of(like)
    figures = zip(Records._fields, records(times), records(moves), strict=True)
    rows = [_record(name, seconds, count, words) for name, seconds, count in figures]
    # The index of the fastest game and of the shortest. In a tie, the earlier holds the record.
    bests = [s.index(min(s)) if records(s).best is not None else None for s in (times, moves)]
    points = []
    for at in range(len(times))[-CHARTED_GAMES:]:
        last_5 = records(times[max(0, at - 4) : at + 1]).last_5
        seconds, last_5 = (None if each == GAVE_UP else each for each in (times[at], last_5))
        points.append(Point(at + 1, seconds, at == bests[0], last_5))
    dates = [None if at is None else like[at].date for at in bests]
    days = streak(state)
    unit = words("streak_day" if days == 1 else "streak_days")
    return RecordsView(heading, rows, days, unit, points, dates)


def _record(name: str, seconds: float | None, moves: float | None, words: Words) -> Record:
    if seconds is None or moves is None or seconds == GAVE_UP:
        text = NOT_YET if seconds is None else words("gave_up")
        return Record(words(name), text, text, text)
    return Record(words(name), seconds, clock_text(seconds), moves)


class ResultView(NamedTuple):
    date: str
    kind: str
    moves: int
    par: int | str
    time: str
    tags: list[str]
    is_win: bool


def result_view(result: Result, words: Words) -> ResultView:
    """One game in a list, for a frontend with no room for all of its columns."""
    shuffle = choice_text("shuffle", result.shuffle, words.language) if result.shuffle else ""
    kind = f"{words('day')} {result.day}" if result.day else f"{result.size} {shuffle}".strip()
    return ResultView(
        date=f"{result.date:%Y-%m-%d %H:%M}" if result.date else "",
        kind=kind,
        moves=result.moves,
        par=par_text(result.par, words),
        time=clock_text(result.seconds),
        tags=[words(flag) for flag in FLAGS if flag in result.flags],
        is_win=not result.gave_up,
    )


# The lessons, How to solve, and the settings


class LessonView(NamedTuple):
    name: str
    progress: str  # such as "passed"; empty for a lesson that is still to come


def lessons(course: Course, words: Words) -> list[LessonView]:
    def progress(name: str) -> str:
        said = [words("lesson_is_passed")] if name in course.passed else []
        if name == course.lesson:
            said.append(words("lesson_is_current", count=course.in_a_row, total=IN_A_ROW))
        return "  ".join(said)

    return [LessonView(words(f"lesson_{name}"), progress(name)) for name in LESSONS]


class ExampleView(NamedTuple):
    caption: str
    board: BoardView


class SectionView(NamedTuple):
    heading: str
    texts: list[str]
    examples: list[ExampleView]


def guide(words: Words) -> list[SectionView]:
    def example(each: Example) -> ExampleView:
        board = board_view(each.board, dict.fromkeys(each.tiles, "bring"), each.targets)
        return ExampleView(words(each.caption), board)

    return [
        SectionView(words(heading), [words(key) for key in texts], list(map(example, examples)))
        for heading, texts, examples in SECTIONS
    ]


class SettingView(NamedTuple):
    name: str
    label: str
    about: str
    text: str
    choices: list[str]
    takes_text: bool


def settings(chosen: Settings, words: Words) -> list[SettingView]:
    texts = chosen.texts(words.language)
    return [
        SettingView(
            name=name,
            label=words(name),
            about=words.about(name),
            text=texts[name],
            choices=[choice_text(name, value, words.language) for value in setting.choices],
            takes_text=setting.read is not None,
        )
        for name, setting in SETTINGS.items()
    ]
