"""The add-in's file, and each of its buttons on the stand-in Excel."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.exceptions import VBACompileError
from pyopenvba.interpreter import _intrinsics
from pyvbaanalysis import analyze_office_file

from puzzle15.words import LANGUAGES, Words
from puzzle15.workbook import formats
from puzzle15.workbook.ribbon import build_addin, is_as_built
from puzzle15.workbook.storage import SavedWorkbook
from puzzle15.workbook.xlsx.package import Package
from tests.support import com
from tests.support.engines import ExcelPlayer, install_engine
from tests.support.excel_model import MINIMISED, NORMAL, Excel
from tests.support.positions import START
from tests.support.ribbon import BY_UI, FORCE_DISABLE, LOW, Ribbon, tab_in
from tests.support.vba_checks import labels, members

pytestmark = pytest.mark.slow
MODULE = "Puzzle15Ribbon"


@pytest.fixture
def own_copy(tmp_path, monkeypatch, start_workbook):
    path = tmp_path / "OneDrive" / "Zoë's {書類} & <co>" / "puzzle15.xlsm"
    path.parent.mkdir(parents=True)
    path.write_bytes(start_workbook)
    monkeypatch.setattr("puzzle15.system.places.own_copy", lambda: path)
    return path


@pytest.fixture
def load(own_copy, tmp_path):
    def load(language="en"):
        (tmp_path / "puzzle15.xlam").write_bytes(build_addin(language))
        return Ribbon(Excel(), tmp_path / "puzzle15.xlam")

    return load


def message(key, path, language="en"):
    return Words(language, "addin")(key, path=path)


@pytest.mark.parametrize("label", ["Play", "Reshuffle", "Daily", "Practise"])
def test_a_button_opens_the_workbook_and_python_plays_it(clock, load, own_copy, label, monkeypatch):
    ribbon = load()
    excel = ribbon.excel
    install_engine("windows", excel, monkeypatch)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: None)  # no listener stays
    arguments = ["-c", "--wb=puzzle15.xlsm", "--from_xl=1", f"--hwnd={com.HWND}"]
    monkeypatch.setattr(sys, "argv", arguments)
    excel.run_python = lambda command: exec(command, {})

    ribbon.press(label)
    assert (excel.active.path, ribbon.messages, ribbon.security) == (own_copy, [], LOW)
    assert excel.macros == ([] if label == "Play" else [(label,)])
    excel.pass_time(5)
    player = ExcelPlayer(None, excel.active)
    assert player.is_answered and (player.position == START) == (label == "Play")


@pytest.mark.parametrize("url", [None, "https://d.docs.live.net/0123/puzzle15.xlsm"])
def test_an_open_workbook_comes_to_the_front(load, own_copy, workbook, url):
    ribbon = load()
    book = ribbon.excel.open(own_copy)
    book.url = url
    book.sheet(formats.RESULTS).vba_get("Activate")
    window = book.model.application.vba_get("ActiveWindow")
    window.vba_set("WindowState", MINIMISED)
    ribbon.excel.open(workbook, macros=False)

    ribbon.press("Daily")
    assert (ribbon.excel.active, len(ribbon.excel.books), ribbon.messages) == (book, 2, [])
    assert (book.active_sheet, int(window.vba_get("WindowState"))) == (formats.PUZZLE, NORMAL)
    assert ribbon.excel.macros == [("Daily",)]


def test_a_workbook_that_was_opened_past_a_link_is_known(load, own_copy, tmp_path):
    real = own_copy.rename(tmp_path / "Bob's game.xlsm")
    own_copy.symlink_to(real)
    ribbon = load()
    ribbon.excel.open(real)
    ribbon.press("Daily")
    assert (len(ribbon.excel.books), ribbon.excel.macros) == (1, [("Daily",)])


@pytest.mark.parametrize("url", [None, "https://example.sharepoint.com/puzzle15.xlsm"])
def test_another_workbook_of_that_name_is_left_alone(load, workbook, tmp_path, monkeypatch, url):
    path = tmp_path / "Documents" / "puzzle15.xlsm"
    monkeypatch.setattr("puzzle15.system.places.own_copy", lambda: path)
    ribbon = load()
    ribbon.excel.open(workbook.rename(workbook.with_name("Puzzle15.xlsm"))).url = url
    ribbon.press("Reshuffle")
    assert (ribbon.messages, ribbon.excel.macros) == ([message("same_name", path)], [])


@pytest.mark.parametrize("security", [LOW, BY_UI, FORCE_DISABLE])
def test_the_players_macro_settings_decide(load, own_copy, security):
    ribbon = load()
    ribbon.security, ribbon.player_enables_macros = security, security == FORCE_DISABLE
    ribbon.press("Play")
    assert not ribbon.excel.active.has_macros and ribbon.messages == []  # the sheet explains
    ribbon.press("Reshuffle")
    assert (ribbon.messages, ribbon.security) == ([message("macros_off", own_copy)], security)
    ribbon.excel.active.enable_macros()
    ribbon.press("Reshuffle")
    assert ribbon.excel.macros == [("Reshuffle",)]


def test_nothing_is_opened_if_the_players_settings_cannot_apply(load, own_copy):
    ribbon = load()
    ribbon.refuses_security = True
    ribbon.press("Play")
    assert not ribbon.excel.books and "AutomationSecurity" in ribbon.messages[0]


def test_protected_view_is_left_to_the_player_and_need_not_exist(load, own_copy):
    ribbon = load()
    ribbon.protected = ["Other.xlsx", "puzzle15.xlsm"]
    ribbon.press("Play")
    assert (ribbon.excel.books, ribbon.shown_protected) == ([], "puzzle15.xlsm")
    ribbon.protected = None
    ribbon.press("Play")
    assert ribbon.excel.active.has_macros and ribbon.messages == [message("macros_off", own_copy)]


@pytest.mark.parametrize(("code_page", "shown_in"), [("cp932", "ja"), ("cp1252", "en")])
def test_a_missing_workbook_gets_a_message_that_can_be_read(
    load, own_copy, monkeypatch, code_page, shown_in
):
    # Asc goes through the system's code page, and gives "?" for a letter that is not in it
    # (long reported). The model's own Asc is Unicode.
    asc = _intrinsics.INTRINSICS["asc"]

    def in_code_page(interpreter, arguments, named):
        text = arguments[0].encode(code_page, "replace").decode(code_page)
        return asc(interpreter, [text], named)

    monkeypatch.setitem(_intrinsics.INTRINSICS, "asc", in_code_page)
    ribbon = load("ja")
    own_copy.unlink()
    ribbon.press("今日の一問")
    (shown,) = ribbon.messages
    assert shown.startswith(message("not_opened", own_copy, shown_in)) and "puzzle15 setup" in shown
    assert ribbon.security == LOW


def test_build_makes_it_in_the_workbooks_language_and_loses_no_file(run, own_copy, tmp_path):
    path = tmp_path / "out" / "Tab.XLAM"
    path.parent.mkdir()
    path.write_bytes(b"mine")
    assert "Tab (kept 1).XLAM" in run("build", path).out
    assert tab_in(path).get("label") == "15 puzzle"
    saved = SavedWorkbook(own_copy, print)
    game = saved.contents.saved
    saved.contents.saved = replace(game, settings=replace(game.settings, language="ja"))
    saved.save()
    assert run("build", path).out == "" and tab_in(path).get("label") == "15パズル"
    assert path.read_bytes() == build_addin("ja")
    assert (path.parent / "Tab (kept 1).XLAM").read_bytes() == b"mine"


def test_any_changed_part_makes_it_someone_elses(own_copy):
    data = build_addin("en")
    assert is_as_built(data) and not is_as_built(b"") and not is_as_built(own_copy.read_bytes())
    for name in set(Package(data).parts) - {"docProps/core.xml"}:
        package = Package(data)
        package.parts[name] += b" "
        assert not is_as_built(package.to_bytes()), name


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_code_runs_when_excel_starts(own_copy, tmp_path, language):
    path = tmp_path / "puzzle15.xlam"
    path.write_bytes(build_addin(language))
    parts = Package(path.read_bytes()).parts
    assert b"ms-excel.addin.macroEnabled.main" in parts["[Content_Types].xml"]
    assert set(re.findall(rb" (on[A-Z]\w+|get\w+|load\w+)=", parts["customUI/customUI.xml"])) == {
        b"onAction"
    }
    with ExcelFile(path) as file:
        code = "".join(map(file.get_module, file.module_names()))
        references = [each.name for each in file.vba_project().references]
    assert re.findall(
        r"Public .*|Sub (?:Auto_|Workbook_|Worksheet_).*", code.replace("\r", "")
    ) == ["Public Sub Puzzle15Press(control As IRibbonControl)"]
    assert code.isascii() and "Office" in references  # the library that has IRibbonControl


def analysis(path, code):
    with ExcelFile(path) as file:
        file.set_module(MODULE, code)
        file.save()
    return [each.message for found in analyze_office_file(path).values() for each in found]


def book_members(path, code):
    """`analysis` passes over the members of a Workbook and of a Worksheet."""
    code = code.replace(" book.", " ThisWorkbook.").replace("(book.", "(ThisWorkbook.")
    return members({MODULE: code.replace(" sheet.", " AnySheet.")}, path)


def parsing(path, code):
    try:
        ExcelApplication().add_module(code, name=MODULE)
    except VBACompileError as error:
        return [str(error)]
    return []


@pytest.mark.parametrize(
    ("check", "right", "wrong"),
    [
        (analysis, "Application.Workbooks.Open", "Application.Workbooks.Opn"),
        (book_members, "book.FullName", "book.FulName"),
        (analysis, "Tell SAME_NAME_ROW", "Tell SAME_ROW"),
        (parsing, "    End If\r\n", ""),
        (lambda path, code: labels({MODULE: code}, path), "BringToFront book", "BringToFront: x"),
    ],
)
def test_the_static_check_passes_and_finds_a_seeded_error(own_copy, tmp_path, check, right, wrong):
    path = tmp_path / "puzzle15.xlam"
    path.write_bytes(build_addin("en"))
    with ExcelFile(path) as file:
        code = file.get_module(MODULE)
    assert check(path, code) == []
    assert right in code and check(path, code.replace(right, wrong))
