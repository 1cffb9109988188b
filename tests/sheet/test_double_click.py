"""A workbook with nobody listening: the VBA's RunPython branch, run in pyOpenVBA's interpreter."""

import subprocess
import sys

import pytest

from puzzle15.app import jobs
from puzzle15.live import resident
from puzzle15.live.attach import session_id_of, sole_listener
from puzzle15.live.listener import Listener
from puzzle15.words import phrases
from puzzle15.workbook import formats, puzzle_sheet
from tests.support.com import HWND
from tests.support.positions import AFTER_D7, SOLVED, START

NO_PYTHON = phrases("en")["no_python"]


@pytest.fixture(params=["windows", "mac"])
def platform(request):
    return request.param


@pytest.fixture
def player(open_on, platform, workbook, monkeypatch):
    """The add-in works. The listeners that it starts are noted, and never come to life."""
    player = open_on(platform, workbook.rename(workbook.with_name("Bob's a=b.xlsm")), False)
    player.launches, player.listeners = [], []

    def run_python(command):
        player.launches.append(command)
        arguments = ["-c", f"--wb={player.excel.active.name}", "--from_xl=1", f"--hwnd={HWND}"]
        monkeypatch.setattr(sys, "argv", arguments)
        exec(command, {})

    player.excel.run_python = run_python
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: player.listeners.append(command))
    return player


def test_opening_starts_python_and_leaves_a_listener(player, platform):
    assert player.status == phrases("en")["not_started"]
    player.excel.pass_time(5)
    assert (player.status, player.cell(puzzle_sheet.PAR)) == ("Your move.", 3)
    assert [command[-1] for command in player.listeners] == [player.cell(formats.SESSION_ID)]
    # macOS needs its hook, to clear "Running..."; that of Windows kills.
    assert len(player.excel.exit_hooks) == (platform == "mac")


def test_the_listener_left_behind_plays_and_ends_with_the_workbook(player):
    player.excel.pass_time(5)
    player.select("D7")

    def close_when_played(word):
        if player.book in player.excel.books and player.moves == 1 and word == "read":
            assert player.position == AFTER_D7
            player.book.close()

    player.excel.before_call = close_when_played
    resident.run_listener(player.listeners[0][-1])
    assert not player.excel.books and player.excel.exit_hooks == []


def test_with_no_listener_alive_the_game_is_slow_but_right(player, monkeypatch):
    monkeypatch.setattr(jobs, "MOVE_SECONDS", 0.01)
    player.excel.pass_time(5)
    for cell in ("C6", "D6", "D7"):
        player.select(cell)
    player.excel.pass_time(3)
    assert (player.position, player.moves, len(player.launches)) == (AFTER_D7, 3, 2)
    for button, status in (("hint", "Move tile 11"), ("solve", "Solved, with help")):
        player.press(button)
        player.excel.pass_time(3)
        assert player.status.startswith(status)
    assert (player.position, len(player.results)) == (SOLVED, 1)
    player.excel.pass_time(30)
    assert len(player.launches) == 4 and not player.excel.timers


def test_a_live_listener_means_no_launch(player):
    host = player.make_host()
    book = host.find(player.book.path)
    player.listener = Listener(host, book, session_id_of(book))
    for cell in ("C6", "D6") * 3:
        player.click(cell)
        player.excel.pass_time(1)
    player.excel.pass_time(10)
    assert player.launches == []


def test_a_listener_held_up_by_an_edit_gets_time_to_answer(player):
    player.excel.pass_time(5)
    player.select("J7")
    player.excel.pass_time(1)
    player.excel.is_editing = True
    player.excel.pass_time(10)
    player.excel.is_editing = False
    player.excel.pass_time(1)
    assert len(player.launches) == 1
    player.excel.pass_time(1)
    assert len(player.launches) == 2


def test_a_listener_that_is_only_slow_gets_no_twin(player):
    with sole_listener(player.cell(formats.SESSION_ID)):
        player.excel.pass_time(5)
    assert (len(player.launches), player.listeners, player.is_answered) == (1, [], False)


def test_a_launch_that_returns_at_once_is_not_repeated_while_python_starts(player):
    run_python, player.excel.run_python = player.excel.run_python, player.launches.append
    player.excel.pass_time(5)
    player.select("D7")
    player.excel.pass_time(4)
    assert (len(player.launches), player.status) == (1, "Starting Python...")
    run_python(player.launches[0])
    assert player.position == AFTER_D7


@pytest.mark.parametrize("failure", ["no add-in", "no interpreter", "Python fails"])
def test_when_python_cannot_start_only_a_button_tries_again(player, failure):
    working, tries = player.excel.run_python, []
    outcome = -1 if failure == "Python fails" else None
    broken = lambda command: tries.append(command) or outcome  # noqa: E731
    player.excel.run_python = None if failure == "no add-in" else broken
    player.excel.pass_time(20)
    assert player.status == NO_PYTHON
    for cell in ("C6", "D6", "D7"):
        player.select(cell)
        player.excel.pass_time(20)
    assert len(tries) == (failure != "no add-in") and player.position == START

    player.excel.run_python = working
    player.press("redo")
    player.excel.pass_time(3)
    assert (player.position, player.moves) == (AFTER_D7, 3)


def test_no_launch_while_another_workbook_is_active(open_on, platform, player, start_workbook):
    other = player.book.path.with_name("other.xlsm")
    other.write_bytes(start_workbook)
    second = open_on(platform, other, listening=False)
    player.excel.pass_time(10)
    assert second.is_answered and not player.is_answered
    player.excel.active = player.book
    player.excel.pass_time(3)
    assert player.is_answered and len({command[-1] for command in player.listeners}) == 2


def test_clicks_saved_unanswered_are_not_played_on_reopening(open_on, platform, player):
    player.select("D7")
    player.book.save()
    player.book.close()
    again = open_on(platform, player.book.path)
    assert (again.position, again.status) == (START, "Your move.")


def test_a_newer_format_is_refused_and_left_alone(player):
    player.write(formats.FORMAT.part(0, 1), [[5]])
    with pytest.raises(SystemExit, match="format 5, newer"):
        player.excel.pass_time(5)
    assert not player.is_answered
