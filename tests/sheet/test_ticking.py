"""The sheet's clock ticks each second, and disturbs nothing."""

import pytest

from puzzle15.workbook import formats, puzzle_sheet


def times_shown(player, clock, seconds):
    shown, until = {}, clock.now + seconds
    while clock.now < until:
        player.listener.rest(player.listener.turn())
        shown[player.cell(puzzle_sheet.TIME)] = None
    return list(shown)


@pytest.fixture
def player(clock, open_on, workbook):
    player = open_on("windows", workbook)
    player.click("D7")
    return player


def test_it_ticks_until_it_pauses(player, clock, monkeypatch):
    monkeypatch.setattr("puzzle15.referee.IDLE_SECONDS", 4.5)
    player.click("E7")
    assert times_shown(player, clock, 7) == ["0:00", "0:01", "0:02", "0:03", "0:04"]
    assert player.cell(puzzle_sheet.TIME.part(0, -1)) == "Paused"
    assert '"seconds":4.5' in player.cell(formats.SAVED_GAME.part(1, 0))


def test_nothing_is_written_while_another_sheet_shows_or_the_clock_is_hidden(player, clock):
    player.show_sheet(formats.RESULTS)
    assert times_shown(player, clock, 3) == ["0:00"]
    player.show_sheet(formats.PUZZLE)
    player.choose(hide_clock="on")
    times_shown(player, clock, 1)
    player.excel.macros.clear()
    assert (times_shown(player, clock, 3), player.excel.macros) == (["hidden"], [])
