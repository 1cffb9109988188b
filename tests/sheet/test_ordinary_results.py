"""Results as an ordinary sheet of an open workbook: its headings, its edits and its tab."""

import openpyxl
import pytest

from puzzle15.live import listener, results_sync
from puzzle15.workbook.formats import GUIDE, PUZZLE, RESULTS, REVIEW, WHY
from puzzle15.workbook.macros import vba_sources
from puzzle15.workbook.results_sheet import FIRST_RESULT, SUMMARY
from tests.support.engines import calls_during
from tests.support.hosts import on_calc, on_excel
from tests.support.positions import WIN
from tests.support.results import GAMES, column, workbook_with_games

BEST_GAME = FIRST_RESULT.part(2, 0)  # 20 seconds; the next best took 30


@pytest.fixture(scope="module")
def start_workbook():
    return workbook_with_games()


@pytest.fixture(autouse=True)
def watchful(monkeypatch):
    monkeypatch.setattr(listener, "IDLE_CHECK_EVERY", 0)


@pytest.fixture
def long_list(monkeypatch):
    """As if the list took so long to read that it is read whole only once."""
    monkeypatch.setattr(results_sync, "_SHARE_OF_TIME_READING", 1e-9)


def visit(player, sheet):
    player.show_sheet(sheet)
    player.settle()


def best(player):
    return player.read(SUMMARY)[2][1]


def rename(player, platform, sheet, name):
    if platform == "calc":
        player.probe("rename_sheet", sheet, name)
    else:
        player.book.sheet(sheet).vba_set("Name", name)


def add_sheet(player, platform, name):
    if platform == "calc":
        player.probe("dispatch", ".uno:Insert", {"Name": name, "Index": 1})
    else:
        player.book.model.workbook.vba_get("Worksheets").vba_get("Add").vba_set("Name", name)


def has_headings(player, platform):
    if platform == "calc":
        return player.probe("has_headings")
    return player.book.model.evaluate("ActiveWindow.DisplayHeadings")


# Row and column headings


@pytest.mark.parametrize("platform", ["windows", "calc"])
def test_only_the_players_sheets_have_headings(player, platform):
    assert not has_headings(player, platform)
    add_sheet(player, platform, "Mine")
    assert has_headings(player, platform)
    for sheet in (PUZZLE, RESULTS, REVIEW, "Mine", GUIDE, RESULTS, WHY, "Mine", RESULTS, PUZZLE):
        player.show_sheet(sheet)
        assert has_headings(player, platform) == (sheet in (RESULTS, "Mine")), sheet


@on_calc
def test_the_headings_go_with_a_deleted_sheet_and_when_a_button_leaves_results(player):
    add_sheet(player, "calc", "Mine")
    player.settle()
    player.probe("dispatch", ".uno:Remove", {"Index": 1})
    player.settle()
    assert not player.probe("has_headings")
    player.show_sheet(RESULTS)
    player.select_on(BEST_GAME)
    player.run_macro("ShareRow")
    player.settle()
    assert not player.probe("has_headings")


@pytest.mark.parametrize("platform", ["windows"])
def test_in_excel_the_players_choice_of_headings_stays(player, platform):
    visit(player, RESULTS)
    player.book.model.application.vba_get("ActiveWindow").vba_set("DisplayHeadings", False)
    visit(player, PUZZLE)
    visit(player, RESULTS)
    assert not has_headings(player, platform)


def test_the_module_of_results_is_left_to_the_player():
    assert "ResultsSheet" not in vba_sources()


# Edits


@on_calc
def test_a_deleted_row_leaves_the_summary_at_once_however_long_the_list(long_list, player):
    visit(player, RESULTS)
    player.select_on(BEST_GAME)
    player.probe("dispatch", ".uno:DeleteRows", {})
    player.settle()
    assert best(player) == 30


def test_an_edited_time_reaches_the_summary_while_results_is_showing(player):
    visit(player, RESULTS)
    player.write(BEST_GAME.part(0, column("seconds")), [[25]])
    player.wait(lambda: best(player) == 25)


@on_excel
def test_an_edit_just_before_leaving_for_another_sheet_is_not_missed(long_list, player):
    visit(player, RESULTS)
    player.write(BEST_GAME.part(0, column("seconds")), [[25]])
    visit(player, GUIDE)
    assert best(player) == 25


@on_excel
def test_a_note_and_a_sort_keep_undo_and_then_a_move_costs_five_calls(player, monkeypatch):
    monkeypatch.setattr(results_sync, "_SHARE_OF_TIME_READING", 1e9)
    visit(player, RESULTS)
    games = FIRST_RESULT._replace(height=len(GAMES))
    player.write(BEST_GAME.part(0, column("note")), [["lucky"]])
    player.write(games, player.read(games)[::-1])
    player.excel.has_undo = True
    calls = calls_during(player, lambda: [player.listener.turn() for _ in range(3)])
    assert not {"write", "Run"} & set(calls) and player.excel.has_undo
    visit(player, PUZZLE)
    assert player.listener.referee.state.saved.results[2].note == "lucky"
    monkeypatch.setattr(listener, "IDLE_CHECK_EVERY", 60)
    assert len(calls_during(player, lambda: player.click("D7"))) == 5


@on_excel
def test_a_changed_figure_waits_for_the_end_of_a_copy(player):
    visit(player, RESULTS)
    player.write(BEST_GAME.part(0, column("seconds")), [[25]])
    player.excel.is_copying = True
    player.wait(lambda: player.listener.renderer.must_wait)
    assert player.excel.is_copying and best(player) == 20
    player.excel.is_copying = False
    player.wait(lambda: best(player) == 25)


@pytest.mark.parametrize("platform", ["windows", "calc"])
def test_the_game_goes_on_without_our_chart_buttons_and_summary(player, platform):
    if platform == "calc":
        player.probe("delete_shapes", RESULTS)
    else:
        shapes = player.book.sheet(RESULTS).vba_get("Shapes")
        while int(shapes.vba_get("Count")):
            shapes.vba_get("Item", [1]).vba_get("Delete")
    player.write(SUMMARY, [[None] * SUMMARY.width] * SUMMARY.height)
    visit(player, RESULTS)
    visit(player, PUZZLE)
    refusals = set(player.listener.connection.cells.failed_steps)
    player.choose(language="日本語")  # this gives the buttons new captions
    player.play(WIN)
    assert player.results[:-1] == list(GAMES) and player.results[-1].solution == WIN
    assert player.listener.referee.state.notice is None
    assert player.listener.connection.cells.failed_steps == refusals


# The tabs' names


@pytest.mark.parametrize("platform", ["windows", "calc"])
def test_a_file_is_saved_with_our_names_even_if_another_sheet_has_taken_one(
    player, platform, workbook
):
    rename(player, platform, RESULTS, "Scores")
    rename(player, platform, WHY, "Parity")
    add_sheet(player, platform, "Results (2)")
    add_sheet(player, platform, "results")
    if platform == "calc":
        player.probe("dispatch", ".uno:Save", {})
    else:
        player.book.save()
    book = openpyxl.load_workbook(workbook)
    assert {WHY, "Results (2)", "Results (3)"} <= set(book.sheetnames)
    assert book[RESULTS][BEST_GAME.part(0, column("seconds")).address].value == 20


def test_results_gets_its_name_back_and_is_still_followed(player, platform):
    visit(player, RESULTS)
    rename(player, platform, RESULTS, "Scores")
    player.settle()
    player.write(BEST_GAME.part(0, column("seconds")), [[25]])
    player.wait(lambda: best(player) == 25)
