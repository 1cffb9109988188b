"""Results, as people handle a table: sorted, typed over, and with columns of their own."""

from datetime import datetime, time, timedelta
from types import SimpleNamespace

import openpyxl
import pytest

from puzzle15 import parse_position
from puzzle15.app.results import Kind, Result, Results
from puzzle15.app.results.table import KEYS
from puzzle15.app.state import Saved
from puzzle15.rules.game import Game
from puzzle15.workbook import formats, puzzle_sheet, results_sheet
from puzzle15.workbook.cells import area
from puzzle15.workbook.saved_file import read_saved
from tests.support.files import edit, saved_in, set_cell, set_cells, siblings, workbook_of
from tests.support.hosts import on_each_program
from tests.support.positions import START, WIN

KIND = Kind("4x4", 30, False)
NOTES = ["12:30", "1/2", "007", "=1+1", "TRUE", "1e3", " two,  spaces ", "_x0041_", "<r>&</r>"]


def cell_of(row, key):
    return results_sheet.FIRST_RESULT.part(row, KEYS.index(key))


def won_on(day, seconds):
    return Result(datetime(2025, 1, day), *KIND, 40, seconds, None, frozenset(), f"day {day}", "U")


@pytest.fixture
def workbook(tmp_path):
    """Ten results, newest first, which took 1 second on the first day and 10 on the last."""
    board, path = parse_position(START), tmp_path / "game.xlsm"
    results = [won_on(day, day) for day in range(10, 0, -1)]
    session = Saved(Game(board, board, shuffle=30), results=Results(results))
    path.write_bytes(workbook_of(session))
    return path


def last_5(path):
    return saved_in(path).results.time_records(KIND).last_5


def notes_in(path):
    listed = read_saved(path).contents.table
    return [row[listed.places["note"]] for row in listed.rows]


def insert_column(player, letter):
    player.show_sheet(formats.RESULTS)
    player.probe("select", formats.RESULTS, f"{letter}1:{letter}1048576")
    player.probe("dispatch", ".uno:InsertColumnsBefore", {})
    player.show_sheet(formats.PUZZLE)


def save_and_close(player, path):
    book = player.host.find(path)
    player.host.save(book)
    book.close()


# Order, columns and rows


def test_the_last_five_go_by_date_and_the_players_order_stays(terminal, workbook):
    terminal("D7")
    assert last_5(workbook) == 8
    assert [result.seconds for result in saved_in(workbook).results] == [*range(10, 0, -1)]


@pytest.mark.parametrize("platform", ["calc"])  # the stand-in inserts none on a sheet with shapes
@pytest.mark.parametrize("letters", ["AG", "CC"])
def test_inserted_columns_lose_no_result(player, workbook, terminal, letters):
    for letter in letters:
        insert_column(player, letter)
    mine = area(formats.RESULTS, f"{letters[-1]}{results_sheet.FIRST_RESULT.top}")
    player.write(mine, [["mine"]])
    player.play(WIN)
    results = player.listener.referee.state.saved.results
    assert (len(results), results[-1].solution, results[-1].moves) == (11, WIN, 3)
    times = player.read(
        results_sheet.SUMMARY.part(2, 0, 1, results_sheet.SUMMARY.width + len(letters))
    )[0]
    assert [cell for cell in times if cell is not None][1:3] == [results[-1].seconds, 8]

    save_and_close(player, workbook)
    terminal("restart D7")
    assert (saved_in(workbook).results, siblings(workbook)) == (results, [])
    assert openpyxl.load_workbook(workbook)[formats.RESULTS][mine.address].value == "mine"


def test_every_row_and_column_of_the_players_stays(terminal, workbook):
    beside = results_sheet.FIRST_RESULT.part(0, results_sheet.FIRST_RESULT.width + 1)
    typed = {
        beside.part(-1, 0): "Mood",
        beside: "calm",
        cell_of(0, "date"): "2025-1-10 9:30",
        cell_of(1, "date"): "2025年1月9日",
        cell_of(9, "date"): "New Year's Day",
        cell_of(8, "rate"): "fast!",
        cell_of(7, "seconds"): "forgot",
        cell_of(10, "date"): "a line of my own",
    }
    edit(workbook, set_cells(typed))
    terminal("D7")
    sheet = openpyxl.load_workbook(workbook)[formats.RESULTS]
    assert {area: sheet[area.address].value for area in typed} == typed
    assert (len(saved_in(workbook).results), last_5(workbook), siblings(workbook)) == (9, 8, [])


def test_a_heading_that_was_typed_over_still_names_its_column(terminal, workbook):
    edit(workbook, set_cell(cell_of(-1, "seconds"), "Secs"))
    terminal("D7")
    assert last_5(workbook) == 8


def test_results_on_a_renamed_tab_are_not_lost(terminal, workbook):
    edit(workbook, lambda book: setattr(book[formats.RESULTS], "title", "Mine"))
    terminal()
    assert len(saved_in(workbook).results) == 10


# Notes


@on_each_program
def test_notes_stay_as_typed(player, platform, workbook, terminal):
    player.show_sheet(formats.RESULTS)
    for row, note in enumerate(NOTES):
        address = cell_of(row, "note").address
        if platform == "calc":
            player.probe("select", formats.RESULTS, address)
            player.probe("dispatch", ".uno:EnterString", {"StringName": note})
        else:
            player.book.write(formats.RESULTS, address, [[note]])
    player.show_sheet(formats.PUZZLE)
    player.write(cell_of(9, "note"), [["retry"]])
    player.choose(language="ja")
    save_and_close(player, workbook)
    terminal("D7")
    assert (notes_in(workbook), siblings(workbook)) == ([*NOTES, "retry"], [])


def test_no_note_changes_the_facts_of_its_game(workbook):
    before = saved_in(workbook).results
    edit(workbook, set_cell(cell_of(9, "note"), "gave up, assisted"))
    assert [each.flags for each in saved_in(workbook).results] == [each.flags for each in before]


def test_a_note_that_format_1_took_for_a_time_or_a_date_is_text_again(terminal, workbook):
    taken = {"h:mm": time(12, 30), "[h]:mm": timedelta(hours=25), "d-mmm": datetime(2026, 1, 2)}

    def type_notes(book):
        for row, (number_format, value) in enumerate(taken.items()):
            cell = book[formats.RESULTS][cell_of(row, "note").address]
            cell.value, cell.number_format = value, number_format

    edit(workbook, type_notes)
    terminal("D7")
    assert notes_in(workbook)[:3] == ["12:30", "25:00", "2026-01-02"]


# Figures


@on_each_program
def test_one_figure_is_shown_everywhere(player, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 1000.0)
    monkeypatch.setattr("puzzle15.referee.time", clock)
    player.play(WIN[0])
    clock.monotonic = lambda: 1000.996
    player.play(WIN[1:])
    assert "0.99 s" in player.status and player.results[-1].seconds == 0.99
    assert player.cell(puzzle_sheet.TIME) == player.cell(puzzle_sheet.BEST) == "0.99"
    assert player.read(results_sheet.SUMMARY)[2][1] == 0.99


# Wins that set no record


def test_a_piped_win_sets_no_record(terminal, workbook):
    terminal("D7\nE7\nE8\n")
    results = saved_in(workbook).results
    assert (len(results), len(results.counted(KIND))) == (11, 10)
