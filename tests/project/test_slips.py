"""Follow the learner's recipes with slips in them. Each slip must be easy to find."""

import os
import subprocess
import sys

import pytest
import xlsxwriter

from puzzle15.workbook.xlsx.package import Package
from tests.support.calc import CalcPlayer
from tests.support.positions import AFTER_D7
from tests.support.recipes import cooked_copy
from tests.support.waiting import until

pytestmark = pytest.mark.slow

SLIPS = [
    ('+count = "Count"\n', ""),  # a button's caption
    ('+counted = "Pairs of tiles in the wrong order: {pairs}."\n', ""),  # a message
    ('+no_undo = "No undo"\n', ""),  # a setting's label
    ("if state.settings.no_undo:", "if state.settings.no_udno:"),
]
PAGE = """
from puzzle15.web.page import Page

class Store(dict):
    getItem, setItem = dict.get, dict.__setitem__

page = Page(Store())
for told in [("visible",), ("press", "count"), ("open", "settings")]:
    print(page.tell(*told))
"""


def named(key):
    return f"[{key}: not in words/en.toml]"


@pytest.fixture(scope="module")
def slipped(tmp_path_factory):
    return cooked_copy(tmp_path_factory.mktemp("slipped"), SLIPS)


@pytest.fixture
def python(slipped, tmp_path):
    """Starts Python in the copy. Its log is its own, since errors are expected there."""

    def start(*arguments, folder=slipped):
        logs = dict.fromkeys(("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path))
        return subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | logs | ({"HOME": str(tmp_path)} if sys.platform == "darwin" else {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return start


def test_the_terminal_game_names_the_phrase_and_ends_with_the_traceback(python, workbook):
    game = python("-m", "puzzle15", "play", workbook, "--host", "terminal")
    screen, _, after = game.communicate("D7\nundo\ncount\n")[0].partition(AFTER_D7 + "\n")
    assert game.returncode == 0 and named("counted") in screen and "Traceback" not in screen
    assert "in on_undo" in after and "no_udno" in after
    assert after.count("The phrase counted is missing") == 1
    saved = b"".join(Package(workbook.read_bytes()).parts.values()).decode(errors="replace")
    assert named("count") in saved and named("no_undo") in saved


def test_the_sheet_names_the_phrase_and_the_traceback_is_printed(python, headless_calc, workbook):
    # With no display, the game uses Calc only if it has a workbook open.
    other = workbook.with_name("other.xlsx")
    xlsxwriter.Workbook(other).close()
    headless_calc.open(other)
    game = python("-m", "puzzle15", "play", workbook, "--host", "calc")
    try:
        assert any("Ready" in line for line in game.stdout)
        player = CalcPlayer(headless_calc, headless_calc.find(workbook))
        player.press("count")
        until(lambda: player.status == named("counted"))
        assert named("count") in player.captions
        player.select("D7")
        player.press("undo")
        until(lambda: "AttributeError" in player.status)
    finally:
        game.terminate()
        printed = game.communicate()[0]
        headless_calc.find(other).close()
    assert "in on_undo" in printed and "no_udno" in printed


def test_the_page_names_the_phrase(python):
    told = python("-c", PAGE).communicate()[0]
    assert "Traceback" not in told
    assert [key for key in ("count", "counted", "no_undo") if named(key) not in told] == []


def test_a_misspelt_value_is_shown_in_its_braces(python, tmp_path):
    folder = cooked_copy(tmp_path / "scratch", [("order: {pairs}", "order: {piars}")])
    told = python("-c", PAGE, folder=folder).communicate()[0]
    assert "order: {piars}." in told and "counted was given no value for 'piars'" in told


def test_a_handler_with_no_return_is_named_and_the_game_goes_on(python, workbook, tmp_path):
    folder = cooked_copy(
        tmp_path / "scratch", [("return state.with_notice(", "state.with_notice(")]
    )
    game = python("-m", "puzzle15", "play", workbook, "--host", "terminal", folder=folder)
    screen, _, after = game.communicate("count\nD7\ncount\n")[0].partition(AFTER_D7 + "\n")
    assert game.returncode == 0 and "Something went wrong (TypeError)" in screen
    assert "on_button('count',) gave None" in after


def test_nothing_is_printed_for_runpython(python):
    """On macOS, any text on its stderr would become a dialog."""
    code = (
        "from puzzle15.system import places; from puzzle15.words import Message;"
        "places.start_log(); Message('counted').text(); print(places.log_file().read_text())"
    )
    (logged,) = python("-c", code).communicate()[0].strip().splitlines()
    assert logged.endswith("ERROR The phrase counted is missing from words/en.toml")
