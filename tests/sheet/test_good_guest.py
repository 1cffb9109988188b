"""How the listener treats Excel, on xlwings' real engines over the stand-in."""

import itertools
import random
import sys
from datetime import datetime

import pytest

from puzzle15 import parse_position
from puzzle15.app import jobs
from puzzle15.app.results import Result, Results
from puzzle15.app.state import Saved
from puzzle15.live import listener as listener_module
from puzzle15.live import recovery
from puzzle15.live.attach import session_id_of
from puzzle15.live.listener import SLOW_PAUSE, ClosedError, Listener
from puzzle15.rules.board import reverse
from puzzle15.rules.game import Game
from puzzle15.workbook import formats, puzzle_sheet, results_sheet
from tests.support import com
from tests.support.engines import calls_during
from tests.support.files import workbook_of
from tests.support.positions import AFTER_D7, SOLVED, START, WIN


@pytest.fixture(params=["windows", "mac"])
def platform(request):
    return request.param


@pytest.fixture
def watchful(monkeypatch):
    monkeypatch.setattr(listener_module, "IDLE_CHECK_EVERY", 0)


def at_call(player, number, action):
    """Do something just before Python's `number`th call from now."""
    counter = iter(range(sys.maxsize))
    player.excel.before_call = lambda word: action() if next(counter) == number else None


def test_a_move_costs_five_calls(player):
    for cell in ("C6", "D6", "B5"):
        calls = calls_during(player, lambda cell=cell: player.click(cell))
        assert calls == ["read", "Run", "write", "write", "Run"]


@pytest.mark.parametrize(("platform", "count"), [("windows", 0), ("mac", 0), ("windows", 5000)])
def test_a_win_costs_at_most_15_calls_however_many_results_there_are(
    open_on, platform, workbook, count
):
    board = parse_position(START)
    won = Result(datetime(2026, 1, 1), "4x4", 30, False, 3, 2.5, None, frozenset(), START, WIN)
    saved = Saved(Game(board, board, shuffle=30), results=Results([won] * count))
    workbook.write_bytes(workbook_of(saved))
    player = open_on(platform, workbook)
    player.play(WIN[:-1])
    calls = calls_during(player, lambda: player.click("E8"))
    assert len(calls) <= 15, calls
    assert player.cell(results_sheet.FIRST_RESULT.part(count, 1)) == "4x4"


def test_xlwings_exit_hooks_are_off(player):
    assert player.excel.exit_hooks == []


def test_idle_it_only_reads(player, watchful):
    player.excel.has_undo = True
    calls = calls_during(player, lambda: [player.listener.turn() for _ in range(5)])
    assert "read" in calls and not {"write", "Run"} & set(calls) and player.excel.has_undo


def test_in_another_workbook_it_polls_slowly_and_holds_its_writes(
    open_on, platform, player, workbook, start_workbook
):
    player.select("B5")
    player.select("D7")
    other = workbook.with_name("other.xlsm")
    other.write_bytes(start_workbook)
    open_on(platform, other, listening=False, macros=False)
    player.excel.has_undo = True
    assert [player.listener.turn() for _ in range(3)] == [SLOW_PAUSE] * 3
    assert player.excel.has_undo and player.position == START
    player.excel.active = player.book
    player.settle()
    assert player.position == AFTER_D7


def test_a_copy_in_progress_survives(clock, player, watchful):
    player.push("solve")
    player.excel.is_copying = True
    for selection in (puzzle_sheet.PASTE.address, "B5:E8", "B5:C5", "5:5", "D6", "J7"):
        player.select(selection)
        for _ in range(3):
            player.listener.rest(min(0.1, player.listener.turn()))
        assert player.excel.is_copying, selection
    assert player.position == START
    player.excel.is_copying = False
    player.wait(lambda: player.position == SOLVED)


@pytest.mark.parametrize(
    ("platform", "code"),
    [("windows", code) for code in (com.CALL_REJECTED, com.RETRY_LATER, com.EXCEL_IGNORES)]
    + [("mac", None)],
)
def test_a_busy_excel_is_waited_for_at_every_call_of_a_move(player, code, monkeypatch):
    monkeypatch.setattr(recovery, "LONG_SECONDS", -1)
    excel = player.excel
    excel.busy_code = code
    for number in range(6):
        player.select(("D7", "D6")[number % 2])
        at_call(player, number, lambda: setattr(excel, "is_editing", True))
        player.listener.turn()
        excel.calls.clear()
        assert [player.listener.turn() for _ in range(3)] == [SLOW_PAUSE] * 3
        assert len(excel.calls) <= 6  # no retrying within a turn
        excel.is_editing = False
        player.settle()
        assert player.moves == number + 1 and "wrong" not in player.status


def test_while_excel_is_busy_it_sleeps_and_solve_stands_still(player, monkeypatch):
    monkeypatch.setattr(jobs, "MOVE_SECONDS", 0)
    slept = []
    player.press("solve")
    at_call(player, 2, lambda: setattr(player.excel, "is_editing", True))
    turns = iter([False] * 10 + [True])
    monkeypatch.setattr(listener_module.time, "sleep", slept.append)
    player.listener.listen(lambda: next(turns))
    assert len(slept) == 10 and not player.listener.referee.state.game.done


@pytest.mark.parametrize("call", range(6))
@pytest.mark.parametrize("ending", ["close", "quit"])
def test_a_workbook_that_vanishes_mid_move_ends_it(clock, player, call, ending):
    player.select("D7")
    quit_excel = lambda: setattr(player.excel, "is_running", False)  # noqa: E731
    at_call(player, call, player.book.close if ending == "close" else quit_excel)
    with pytest.raises(ClosedError):
        for _ in range(3):
            player.listener.turn()
            clock.sleep(0.25)
    player.excel.reopened.clear()  # closing between a read and a macro takes a test's timing
    assert "Quit" not in player.excel.calls and "quit" not in player.excel.calls


def test_closing_cancels_the_check_and_a_cancelled_close_goes_on(player):
    player.click("C6")
    player.book.close(cancelled=True)
    player.click("D6")
    assert player.moves == 2 and player.excel.timers
    player.book.close()
    assert not player.excel.timers


@pytest.mark.parametrize("tab", [formats.PUZZLE, formats.RESULTS])
def test_a_renamed_tab_is_named_back(player, tab):
    player.play(WIN[:2])
    sheet = player.book.sheet(formats.PUZZLE)
    player.book.sheet(tab).vba_set("Name", "Mine")
    sheet.vba_get("Range", ["E8"]).vba_get("Select")
    player.wait(lambda: {formats.PUZZLE, formats.RESULTS} <= set(player.book.sheet_names))
    player.settle()
    assert player.status.startswith("You solved it!") and len(player.results) == 1


def test_the_game_goes_on_without_a_deleted_sheet(player):
    player.book.model.application.display_alerts = False
    for tab in (formats.RESULTS, formats.REVIEW, formats.WHY):
        player.book.sheet(tab).vba_get("Delete")
    player.play(WIN)
    assert player.position == SOLVED and player.status.startswith("The Results sheet is gone")
    player.push("review")
    player.finish()
    assert player.status.startswith("The Review sheet is gone")


def test_where_a_copy_survives_writes_the_game_does_not_wait_for_its_end(player):
    player.excel.wrote, player.excel.is_copying = lambda: None, True
    player.click("D7")
    assert player.position == AFTER_D7


class Killed(BaseException):
    pass


def die():
    raise Killed


def test_killed_at_fifty_seeded_points_it_ends_with_the_right_board(player):
    dice, kills = random.Random(15), 0
    book = player.host.find(player.book.path)

    def survive(action):
        nonlocal kills
        action()
        while not (player.is_answered and player.listener):
            if kills < 50:
                at_call(player, dice.randrange(40 if not player.listener else 6), die)
            try:
                player.listener = player.listener or Listener(
                    player.host, book, session_id_of(book)
                )
                player.listener.turn()
            except Killed:
                player.listener, kills = None, kills + 1
            player.excel.before_call = lambda word: None

    expected = ""
    while kills < 50:
        detour = dice.choice("UDLR")
        for move in (detour, reverse(detour)):
            survive(lambda move=move: player.select(*player.path_of(move)))
            expected += move
            assert player.cell(puzzle_sheet.MOVES_TEXT) == expected
    assert player.position == START


def test_killed_at_any_call_of_a_win_it_leaves_one_result(open_on, workbook):
    player = open_on("mac", workbook)
    book, was_killed_after_the_row = player.host.find(workbook), False
    for call in itertools.count():
        player.play(WIN[:-1])
        player.select("E8")
        at_call(player, call, die)
        try:
            player.listener.turn()
            break  # the whole turn took fewer calls than that
        except Killed:
            player.excel.before_call = lambda word: None
        was_killed_after_the_row |= len(player.results) > 0 and not player.is_answered
        player.listener = Listener(player.host, book, session_id_of(book))
        player.settle()
        assert (player.position, len(player.results)) == (SOLVED, 1), call
        player.write(results_sheet.FIRST_RESULT, [[None] * results_sheet.FIRST_RESULT.width])
        player.push("restart")
        player.listener = Listener(player.host, book, session_id_of(book))
    assert was_killed_after_the_row


def test_a_new_listener_carries_on_with_solve_and_the_clock(clock, player):
    player.click("D7")
    player.push("solve")
    clock.sleep(30)
    book = player.host.find(player.book.path)
    player.listener = Listener(player.host, book, session_id_of(book))
    player.finish()
    assert player.position == SOLVED and player.results[0].seconds > 30


def test_a_new_listener_recovers_a_damaged_game_from_the_board(player):
    player.click("D7")
    player.write(formats.SAVED_GAME.part(2, 0), [["UUUUU|"]])
    book = player.host.find(player.book.path)
    player.listener = Listener(player.host, book, session_id_of(book))
    player.settle()
    assert player.position == AFTER_D7 and "damaged" in player.status
    player.click("E7")
    assert player.moves == 1
