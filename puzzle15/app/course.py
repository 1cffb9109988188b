"""How far the player has come in the course of drills, and a drill in progress."""

from dataclasses import dataclass, replace

from puzzle15.coach.drills import LESSONS, Drill, Exercise, drill_boards
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.game import Game
from puzzle15.rules.shuffle import Dice

IN_A_ROW = 3  # passing this many drills in a row passes the lesson
MAX_MISSED = 12  # how many failed boards are kept to be tried again


@dataclass(frozen=True)
class Drilling:
    """The activity of a drill, which shows in place of the game in play."""

    exercise: Exercise
    game: Game  # during a demonstration, `undone` holds the moves still to be shown
    showing: str = ""  # whose moves are shown: the "example", the "method" or the "shortest"
    is_hinted: bool = False
    is_judged: bool = False  # whether it was scored already: only the first finish counts
    has_passed_lesson: bool = False  # whether that finish passed the lesson
    moments: tuple[Exercise | None, ...] = ()  # if it came from a review, one for each moment

    @classmethod
    def of(cls, exercise: Exercise, moments: tuple[Exercise | None, ...] = ()) -> "Drilling":
        board, drill = exercise.board, exercise.drill
        return cls(exercise, Game(board, board, goal=drill.keep + drill.bring), moments=moments)

    @classmethod
    def of_example(cls, lesson: str) -> "Drilling":
        return cls.of(Exercise.example(lesson)).show("example")

    @property
    def lesson(self) -> str:
        return self.exercise.lesson

    @property
    def drill(self) -> Drill:
        return self.exercise.drill

    @property
    def is_within_allowance(self) -> bool:
        return len(self.game.done) <= self.exercise.allowed

    @property
    def next_moment(self) -> Exercise | None:
        later = self.moments[self.moments.index(self.exercise) + 1 :] if self.moments else ()
        return next((exercise for exercise in later if exercise), None)

    @property
    def hinted_tile(self) -> int:
        return self.game.board.tile_moved_by(self.drill.by_method(self.game.board)[0])

    def with_game(self, game: Game, is_hinted: bool = False) -> "Drilling":
        return replace(self, game=game, showing="", is_hinted=is_hinted)

    def show(self, way: str) -> "Drilling":
        find = self.drill.shortest if way == "shortest" else self.drill.by_method
        game = replace(self.game.restart().flagged("assisted"), undone=find(self.game.start))
        return replace(self, game=game, showing=way, is_hinted=False)

    def after(self, moves: str) -> "Drilling":
        for tile in self.game.board.tiles_moved_by(moves):
            if tile in self.drill.keep:
                raise PuzzleError("drill_keep", tile=tile)
        return self.with_game(self.game.play(moves))


@dataclass(frozen=True)
class Course:
    passed: tuple[str, ...] = ()
    in_a_row: int = 0
    missed: tuple[Exercise, ...] = ()  # to be tried again; the last is next
    weakest: Exercise | None = None  # the worst mistake in the latest review
    chosen: str = ""  # the lesson that the player has begun, until it is passed

    @property
    def lesson(self) -> str:
        """The lesson being taken, or "" once all are passed."""
        return self.chosen or next((name for name in LESSONS if name not in self.passed), "")

    def with_lesson(self, lesson: str) -> "Course":
        return replace(self, chosen=lesson, in_a_row=self.in_a_row if lesson == self.lesson else 0)

    def next_drill(self, last: Drilling | None) -> Drilling:
        if last and last.next_moment:
            return Drilling.of(last.next_moment, last.moments)
        lesson, dice, turn = self.lesson, Dice(), self.in_a_row
        missed = [each for each in self.missed if not last or each.board != last.game.start]
        if lesson and not self.in_a_row and not (last and last.lesson == lesson):
            return Drilling.of_example(lesson)
        if lesson:  # a failed board returns only as the lesson's final drill
            is_final = self.in_a_row == IN_A_ROW - 1
            missed = [each for each in missed if each.lesson == lesson and is_final]
        if missed:
            return Drilling.of(missed[-1])
        if not lesson and self.weakest:
            return Drilling.of(self.weakest.another(dice))
        if not lesson:
            lesson, turn = list(LESSONS)[dice.below(len(LESSONS))], dice.below(IN_A_ROW)
        return Drilling.of(Exercise.of(lesson, next(drill_boards(lesson, dice, turn))))

    def after_drill(self, exercise: Exercise, is_pass: bool) -> "Course":
        others = tuple(each for each in self.missed if each.board != exercise.board)
        # A failed board goes first in `missed`, so the others are tried again before it.
        missed = others if is_pass else (exercise, *others[1 - MAX_MISSED :])
        course = replace(self, missed=missed)
        if exercise.lesson != self.lesson:
            return course
        if is_pass and self.in_a_row + 1 == IN_A_ROW:
            passed = tuple(name for name in LESSONS if name in (*self.passed, self.lesson))
            return replace(course, passed=passed, in_a_row=0, chosen="")
        return replace(course, in_a_row=self.in_a_row + 1 if is_pass else 0)

    def after_review(self, mistakes: list[Exercise]) -> "Course":
        """Keep a review's mistakes, to be tried again. `mistakes` has the worst first."""
        if not mistakes:
            return self
        boards = [each.board for each in mistakes]
        others = [each for each in self.missed if each.board not in boards]
        missed = (*others, *reversed(mistakes))[-MAX_MISSED:]
        return replace(self, missed=missed, weakest=mistakes[0])
