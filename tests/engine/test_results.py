"""The arithmetic of records. test_rules_of_play.py says which games count."""

from datetime import datetime

import pytest

from puzzle15.app.results import GAVE_UP, Kind, Result, Results, mean, records, round_down, times_of

KIND = Kind("4x4", 30, False)


def result(seconds, kind=KIND, marks=(), day=1):
    date = datetime(2026, 1, day) if day else None
    return Result(date, *kind, 40, seconds, None, frozenset(marks), "start", "U")


@pytest.mark.parametrize(
    ("seconds", "shown"), [(9.996, 9.99), (0.29, 0.29), (1.15, 1.15), (10, 10), (1e-6, 0)]
)
def test_times_are_cut_to_hundredths(seconds, shown):
    assert round_down(seconds) == shown


def test_averages_round_a_half_up():
    assert mean([1.0, 1.01], 2) == 1.01 and mean([2.67, 2.68], 2) == 2.68
    assert records([0.1, *[1.0] * 5, *[1.01] * 5, 99]).last_12 == 1.01


def test_averages_drop_the_best_and_worst_of_the_last_games():
    assert records([]) == (None, None, None)
    assert records([9, 8, 7, 6]) == (6, None, None)
    assert records([1, 100, 10, 20, 60, 2]) == (1, 30, None)
    assert records([0.5, *range(1, 12), 1000]) == (0.5, 10, 6.5)


def test_one_game_given_up_is_dropped_as_the_worst_and_two_spoil_the_average():
    gave_up = result(0.5, marks=["gave_up"])
    wins = [result(seconds) for seconds in (10, 20, 30, 40)]
    assert records(times_of([gave_up, *wins])) == (10, 30, None)
    assert records(times_of([*wins, gave_up, gave_up])) == (10, GAVE_UP, None)
    assert records(times_of([gave_up])).best is None


def test_the_last_games_go_by_date_however_the_rows_are_sorted():
    newest_first = [result(day, day=day) for day in range(9, 0, -1)]
    undated = result(500, day=None)
    assert records(times_of(Results([*newest_first, undated]).counted(KIND))).last_5 == 7


def test_only_unmarked_games_of_one_kind_count():
    kinds = (Kind("3x3", 30, False), Kind("4x4", "full", False), Kind("4x4", 30, True))
    others = [result(1, kind) for kind in kinds]
    others += [result(1, marks=[mark]) for mark in ("retry", "loaded", "assisted", "scripted")]
    assert Results([*others, result(20)]).counted(KIND) == [result(20)]
    assert Results([*others, result(20)]).time_records(KIND) == (20, None, None)
