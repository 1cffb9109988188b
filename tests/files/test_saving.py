"""The workbook as a save file."""

import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from puzzle15 import handlers
from puzzle15.app.settings import SETTINGS
from puzzle15.live.attach import session_id_of
from puzzle15.live.listener import Listener
from puzzle15.system.signals import Stop
from puzzle15.terminal import play
from puzzle15.workbook import formats, puzzle_sheet
from puzzle15.workbook.saved_file import read_saved
from puzzle15.workbook.storage import SavedWorkbook
from tests.support.files import after_move, edit, fill_with_moves, saved_in, siblings
from tests.support.hosts import on_one_host
from tests.support.positions import AFTER_D7, START, WIN


def test_save_close_and_reopen(open_on, platform, player, workbook, terminal):
    player.play(WIN)
    player.push("restart")
    player.click("D7", "E7")
    player.push("undo")
    player.choose(seed="007", whole_rows="on")
    book = player.host.find(workbook)
    player.host.save(book)
    book.close()
    assert read_saved(workbook).has_events == (platform != "calc")
    assert terminal().last_line == AFTER_D7
    assert siblings(workbook) == []

    again = open_on(platform, workbook)
    assert again.position == AFTER_D7
    assert (again.setting("seed"), again.setting("whole_rows")) == ("007", "on")
    again.push("redo")
    again.click("E8")
    assert [result.flags for result in again.results] == [set(), {"retry"}]


def test_help_on_a_board_is_remembered_in_the_file(workbook, terminal):
    terminal("hint\nreshuffle\n")
    terminal(f"{START} {WIN}\n")
    assert saved_in(workbook).results[0].flags == {"assisted", "loaded", "scripted"}


def after(saved, moves):
    for move in moves:
        saved.contents.saved = after_move(saved.contents.saved, move)
    return saved


def test_a_file_opened_elsewhere_during_the_game_is_not_overwritten(workbook):
    before, saved = workbook.read_bytes(), after(SavedWorkbook(workbook, print), "U")
    workbook.with_name("~$game.xlsm").touch()
    said = saved.save_somewhere()
    assert workbook.read_bytes() == before and "another program" in said and saved.path.name in said
    assert saved_in(saved.path).game.moves == "U"


def test_what_another_program_saved_during_the_game_is_kept(workbook, terminal):
    saved = after(SavedWorkbook(workbook, print), WIN)
    terminal("", "--position", AFTER_D7, "--moves", WIN[1:])
    edit(workbook, lambda book: book.create_sheet("Mine"))
    assert saved.save_somewhere() == saved.save_somewhere() == ""
    assert [result.solution for result in saved_in(workbook).results] == [WIN[1:], WIN]
    assert "Mine" in openpyxl.load_workbook(workbook).sheetnames


def test_a_file_that_is_renamed_during_the_game_is_followed(workbook):
    saved = after(SavedWorkbook(workbook, print), WIN)
    renamed = workbook.rename(workbook.with_stem("mine"))
    assert saved.save_somewhere() == "" and siblings(renamed) == []
    assert len(saved_in(renamed).results) == 1


def test_a_file_that_is_moved_away_during_the_game_is_missed(workbook, own_copy):
    saved = after(SavedWorkbook(workbook, print), WIN)
    own_copy.parent.mkdir()
    workbook.rename(own_copy)
    said = saved.save_somewhere()
    assert "moved or deleted" in said and str(saved.path) in said and not workbook.exists()
    assert len(saved_in(saved.path).results) == 1


def test_the_terminal_saves_each_result_at_once(workbook):
    game = play.Terminal(SavedWorkbook(workbook, print), Stop())
    game.act(handlers.on_slide, 7)
    game.act(handlers.on_button, "restart")
    game.act(handlers.on_slide, 7)  # which gives the first game up
    assert [result.flags for result in saved_in(workbook).results] == [{"gave_up"}]


@pytest.mark.parametrize("seed", ["=1+1", "007", "1/2", "'x", "<r>&</r>", "_x0041_", "種"])
def test_a_seed_is_saved_as_text(terminal, workbook, seed):
    terminal("", "--seed", seed)
    address = puzzle_sheet.SETTINGS.part(list(SETTINGS).index("seed"), 0).address
    cell = openpyxl.load_workbook(workbook)[formats.PUZZLE][address]
    assert (unescape(cell.value), cell.data_type) == (seed, "s")
    assert read_saved(workbook).contents.saved.settings.seed == seed


def test_time_does_not_run_before_the_first_move_or_while_closed(terminal, workbook, monkeypatch):
    skipped = [0]
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + skipped[0])
    monkeypatch.setattr("puzzle15.referee.time", clock)

    class SlowTyping(list):
        def readline(self):
            line, seconds = self.pop(0) if self else ("", 0)
            skipped[0] += seconds
            return line

        def isatty(self):
            return False

    monkeypatch.setattr("tests.support.command.io", SimpleNamespace(StringIO=SlowTyping))
    terminal([("D7", 1000), ("E7", 50), ("", 30)])
    skipped[0] += 10_000
    terminal([("E8", 400)])
    assert 80 <= read_saved(workbook).contents.saved.results[0].seconds < 100


def test_at_the_limit_of_moves_it_says_so_and_loses_nothing(terminal, workbook):
    fill_with_moves(workbook)
    outcome = terminal("D7")
    assert "30,000 moves at most" in outcome.out and outcome.last_line == START
    assert "Moves 29999" in terminal("undo").out


def fill_disk(monkeypatch, is_full):
    """Make writing fail in each folder for which `is_full` says so."""
    replace_file = Path.replace

    def attempt(draft, target):
        if is_full(target.parent):
            raise OSError(28, "No space left on device")
        return replace_file(draft, target)

    monkeypatch.setattr(Path, "replace", attempt)


def test_on_a_full_disk_the_game_goes_on_in_another_file(terminal, workbook, own_copy, monkeypatch):
    before = workbook.read_bytes()
    fill_disk(monkeypatch, lambda folder: folder == workbook.parent)
    outcome = terminal("D7 E7 E8 restart D7")
    rescued = own_copy.with_name("game (rescued 1).xlsm")
    assert outcome.code == 2 and "No space left" in outcome.err and str(rescued) in outcome.err
    assert (workbook.read_bytes(), siblings(workbook), siblings(rescued)) == (before, [], [])
    assert (saved_in(rescued).game.moves, len(saved_in(rescued).results)) == ("U", 1)


def test_when_every_disk_is_full_the_game_is_printed(terminal, workbook, monkeypatch):
    before = workbook.read_bytes()
    fill_disk(monkeypatch, lambda folder: True)
    outcome = terminal("D7 E7")
    assert outcome.code == 2 and f"From {START}, moves: UL" in outcome.err
    assert (workbook.read_bytes(), siblings(workbook)) == (before, [])


def test_a_save_that_works_later_ends_the_trouble(terminal, workbook, monkeypatch):
    tries = count()
    fill_disk(monkeypatch, lambda folder: next(tries) < 6)  # the file twice, and four other places
    assert terminal("D7 E7 E8").code == 0
    assert len(saved_in(workbook).results) == 1


@on_one_host
def test_a_win_that_the_spreadsheet_cannot_save_is_put_elsewhere(
    open_on, platform, workbook, own_copy, monkeypatch
):
    def disk_full(book):
        raise OSError(28, "No space left on device")

    own_copy.parent.mkdir()
    player = open_on(platform, workbook.rename(own_copy))
    monkeypatch.setattr(player.host, "save", disk_full)
    player.play(WIN)
    rescued = own_copy.with_name("puzzle15 (rescued 1).xlsm")
    player.wait(lambda: str(rescued) in player.status)
    assert len(saved_in(rescued).results) == 1


@pytest.mark.parametrize("platform", ["windows", "mac"])
def test_excel_warns_of_a_read_only_workbook_before_play(open_on, platform, workbook):
    player = open_on(platform, workbook, listening=False)
    player.book.is_read_only, host = True, player.make_host()
    player.listener = Listener(host, host.find(workbook), session_id_of(host.find(workbook)))
    player.finish()
    assert "read-only" in player.status
