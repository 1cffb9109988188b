"""What is said during a drill: a headline, and at most three short lines."""

from puzzle15.app.course import IN_A_ROW, Course, Drilling
from puzzle15.coach.drills import LESSON_OF_STEP, LESSONS
from puzzle15.words import Message, Problem, Words, count_of_moves

StyledMessages = list[tuple[Message, str]]  # messages, each with a style: see StyledLine.tone

TILES_NAMED = 16  # how many moves of a demonstration fit on a line


def drill_lines(drilling: Drilling, course: Course, notice: Message | None) -> StyledMessages:
    if drilling.showing:
        said = _demonstration(drilling)
    else:
        said = _verdict(drilling, course) if drilling.game.is_won else _task(drilling, course)
    if notice is None:
        return said
    if notice.key == "drill_wait":  # it replaces the headline, so that the lesson stays in sight
        return [(notice, "problem" if isinstance(notice, Problem) else "coach"), *said[1:]]
    if isinstance(notice, Problem):
        return [(notice, "problem"), *said[:3]]
    return [*said[:3], (notice, "plain")]


def _say(key: str, drilling: Drilling) -> Message:
    """A phrase that may name the drill's lesson, its tiles or its allowance."""
    bring = drilling.drill.bring
    *others, last = map(str, bring)
    return Message(
        key,
        lesson=Message(f"lesson_{drilling.lesson}"),
        tiles=Message("and_last", others=", ".join(others), last=last) if others else last,
        first=bring[0],
        second=bring[-1],
        allowed=count_of_moves(drilling.exercise.allowed),
    )


def _demonstration(drilling: Drilling) -> StyledMessages:
    game, lesson = drilling.game, drilling.lesson
    if drilling.showing == "example":
        headline = _say("drill_your_turn" if game.is_won else "drill_watch", drilling)
        ideas = [_say(f"{part}_{lesson}", drilling) for part in ("intro", "idea", "then")]
        return [(headline, "coach"), *((idea, "plain") for idea in ideas)]
    if game.is_won:
        tiles = game.start.tiles_moved_by(game.moves)
        slid = " ".join(map(str, tiles[:TILES_NAMED])) + ("..." if tiles[TILES_NAMED:] else "")
        return [
            (Message(f"drill_shown_{drilling.showing}", moves=count_of_moves(len(tiles))), "coach"),
            (Message("drill_slid", tiles=slid), "plain"),
            (_what_next(drilling), "quiet"),
        ]
    said = [(_say("drill_watch", drilling), "coach")]
    if drilling.showing == "method":
        said.append((drilling.drill.steps(game.board)[0].goal, "plain"))
    return said


def _task(drilling: Drilling, course: Course) -> StyledMessages:
    lesson, step = drilling.lesson, drilling.drill.steps(drilling.game.board)[0].goal
    idea, then = _say(f"idea_{lesson}", drilling), _say(f"then_{lesson}", drilling)
    # Once a drill is passed, show the lesson's idea in place of the coach's step, except in the
    # last corner. For parking, always show the idea, since it also names the step that follows.
    is_taught = LESSON_OF_STEP[step.key] == lesson == course.lesson != "last-corner"
    is_hidden = is_taught and (course.in_a_row or step.key.startswith("coach_park"))
    if drilling.is_hinted:
        idea, then = step, Message("drill_hint", tile=drilling.hinted_tile)
    elif step.key.startswith("coach_stuck") and lesson in ("last-two", "two-rows"):
        idea, then = step, idea  # after making room, the lesson starts from its first step
    elif len(drilling.drill.bring) > 1 and not is_hidden:
        idea = step
    is_helped = drilling.game.flags and lesson == course.lesson
    return [
        (_say("drill_task", drilling), "coach"),
        (idea, "plain"),
        (then, "plain"),
        (Message("drill_not_counted" if is_helped else "drill_legend"), "quiet"),
    ]


def _verdict(drilling: Drilling, course: Course) -> StyledMessages:
    game, shortest = drilling.game, len(drilling.drill.shortest(drilling.game.start))
    key = "drill_perfect" if len(game.done) == shortest else "drill_score"
    score = Message(key, moves=count_of_moves(len(game.done)), shortest=shortest)
    is_counted, what_next = drilling.lesson == course.lesson, _what_next(drilling)
    if not drilling.is_within_allowance:
        verdict = _say("drill_too_long" if game.flags else "drill_missed", drilling)
    elif game.flags:
        verdict = Message("drill_not_counted" if is_counted else "drill_well_done")
    elif drilling.has_passed_lesson and course.lesson:
        verdict = Message("drill_passed", lesson=Message(f"lesson_{course.lesson}"))
    elif drilling.has_passed_lesson:
        verdict, what_next = Message("course_done"), Message("course_in_short")
    else:
        key = "drill_counted" if is_counted else "drill_well_done"
        verdict = Message(key, more=IN_A_ROW - course.in_a_row)
    tone = "win" if drilling.is_within_allowance else "plain"
    return [(score, tone), (verdict, "coach"), (what_next, "quiet")]


def _what_next(drilling: Drilling) -> Message:
    if drilling.moments:
        return Message("drill_next_moment" if drilling.next_moment else "drill_last_moment")
    return Message("drill_buttons")


def drill_figures(drilling: Drilling, course: Course, words: Words) -> dict[str, int | str]:
    is_counted = drilling.has_passed_lesson or drilling.lesson == course.lesson
    in_a_row = IN_A_ROW if drilling.has_passed_lesson else course.in_a_row
    return {
        "moves": len(drilling.game.done),
        "shortest": len(drilling.drill.shortest(drilling.game.start)),
        "in_a_row": words("out_of", count=in_a_row, total=IN_A_ROW) if is_counted else "–",
        "lessons": words("out_of", count=len(course.passed), total=len(LESSONS)),
    }
