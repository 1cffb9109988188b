"""The workbook is the player's: however we write it, we change only what is ours."""

import shutil
import zipfile
from contextlib import closing
from datetime import datetime
from types import SimpleNamespace

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet.table import Table
from PIL import Image
from pyopenvba import ExcelFile

from puzzle15.app.results import now
from puzzle15.app.results.table import KEYS
from puzzle15.commands.launch import open_saved
from puzzle15.live import listener
from puzzle15.rules.errors import RefusalError
from puzzle15.system import places
from puzzle15.workbook import formats, game_sheet, why_sheet
from puzzle15.workbook.cells import Area, area
from puzzle15.workbook.results_sheet import FIRST_RESULT
from puzzle15.workbook.review_sheet import REVIEW_DATA
from puzzle15.workbook.saved_file import read_saved
from puzzle15.workbook.storage import BACKUPS, SavedWorkbook, rescue
from puzzle15.workbook.xlsx.book import Book
from puzzle15.workbook.xlsx.package import OFFICE_LINKS, add_child, parse
from puzzle15.workbook.xlsx.worksheet import cells_of, formula_of
from tests.support.calc import CalcPlayer
from tests.support.desktop import Pointer
from tests.support.files import edit, saved_in, set_cell, set_cells, siblings
from tests.support.positions import AFTER_D7, START, WIN
from tests.support.work import FILLED_TO, FIXTURES, MACRO, add_work, in_excels_file, work_in

OLD_FILES = [
    "ad0ff39.xlsm", "b013846.xlsm", "b013846-saved-by-calc.xlsm", "5aa5350.xlsm",
    "5aa5350-saved-by-calc.xlsm",
]  # fmt: skip


def open_for(host_trusts_macros, path):
    host = SimpleNamespace(trusts_macros=host_trusts_macros, can_open=bool)
    host.clear_stale_lock = host.open = lambda path: None
    open_saved(host, path, print)


def unpacked(path):
    """The number of parts, and the bytes of those whose length doesn't depend on the game."""
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if "worksheets/sheet" not in part.filename]
        return len(archive.infolist()), sum(part.file_size for part in parts)


def backups():
    return sorted((places.data_folder() / "backups").glob("*"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(places, "data_folder", lambda: tmp_path / "data")


@pytest.fixture
def photo(tmp_path):
    (path := tmp_path / "photos" / "me.png").parent.mkdir()
    Image.radial_gradient("L").save(path)
    return path


@pytest.mark.parametrize("source", ["today's", "Excel's", *OLD_FILES])
def test_each_way_of_writing_leaves_all_of_it(run, workbook, own_copy, photo, source):
    own_copy.parent.mkdir()
    shutil.copy(FIXTURES / source if source in OLD_FILES else workbook, own_copy)
    add_work(in_excels_file(own_copy) if source == "Excel's" else own_copy)
    work, games = work_in(own_copy), len(saved_in(own_copy).results)
    assert work["Results", f"T{FILLED_TO}"][0] == f"=F{FILLED_TO}-G{FILLED_TO}"
    assert work["Results", "U9"][:2] == (0.5, "0%") and "Twice" in work["Mine.bas"]

    play = ["play", "--host", "terminal"]
    ways = [
        lambda: open_for(False, own_copy),
        lambda: run(*play, "--position", START, "--moves", WIN, "--lang", "en"),
        lambda: run("results", "--import", FIXTURES / "b013846-page-en.csv"),
        lambda: run(*play, "--picture", photo),
        lambda: rescue(saved_in(own_copy), own_copy).replace(own_copy),
    ]
    sizes = []
    # After the first round an old file is of today's format, so one more redraw shows any growth.
    for each_round in (ways, ways[1:2] if source in OLD_FILES else ways):
        for way in each_round:
            assert getattr(way(), "code", 0) == 0
            # Formats 1 and 2 gain two columns, to the right of the player's.
            assert work_in(own_copy).items() >= work.items()
        sizes.append(unpacked(own_copy))
    saved = read_saved(own_copy)
    assert sizes[1][0] == sizes[0][0] and sizes[1][1] < sizes[0][1] + 200  # a chart's figures vary
    assert saved.is_current and saved.has_events and siblings(own_copy) == []
    assert saved.contents.table.end == len(saved.contents.saved.results) >= games + 2


def test_a_save_that_changes_nothing_writes_nothing(terminal, workbook):
    add_work(workbook)
    terminal("D7 E7 E8")
    data = workbook.read_bytes()
    SavedWorkbook(workbook, pytest.fail).save(redraw=True)
    assert workbook.read_bytes() == data


def test_it_survives_play_and_a_save_in_calc(open_on, headless_calc, workbook):
    add_work(workbook, macro=False)
    for wins in (1, 2):
        open_for(True, workbook)
        player = open_on("calc", workbook)
        player.push("restart")
        player.play(WIN)
        assert player.read(area("Results", "T1")) == [[wins]]  # =COUNT(F9:F200)
        assert player.read(area("Mine", "A1:A2")) == [[3 * wins], [3]]
        player.host.save(player.book)
        player.book.close()
        work = work_in(workbook)
        open_for(True, workbook)
        assert work_in(workbook) == work and read_saved(workbook).contents.table.end == wins
    with zipfile.ZipFile(workbook) as archive:
        sheets = b"".join(archive.read(tab.part) for tab in read_saved(workbook).book.tabs.values())
    assert sheets.count(b"showRowColHeaders=") == 4  # only our four have none
    assert (siblings(workbook), backups()) == ([], [])


def test_it_plays_with_a_real_pointer(screen, workbook):
    with closing(Pointer(screen, add_work(workbook, macro=False))) as player:
        player.play(WIN)
        assert player.status.startswith("You solved it!")
        assert player.read(area("Mine", "A1:A2")) == [[3], [3]]  # =SUM(Results!F9:F200), =Moves


# Where a game goes


def test_the_next_game_goes_right_under_the_last(open_on, platform, workbook, terminal):
    note, total = FIRST_RESULT.part(0, KEYS.index("note")), FIRST_RESULT.part(2, 0)
    filled = {note.part(row, offset): '="mine"' for row in range(192) for offset in (0, 6)}
    edit(workbook, set_cells(filled | {total: "Total"}))
    terminal("D7 E7 E8 restart")
    player = open_on(platform, workbook)
    for _ in range(2):
        player.play(WIN)
        player.push("restart")
    moves = FIRST_RESULT.part(0, KEYS.index("moves"), 5)
    assert player.read(moves) == [[3], [3], [None], [3], [None]]
    player.host.save(player.host.find(workbook))
    sheet = read_saved(workbook).book.sheet(formats.RESULTS)
    assert {formula_of(cells_of(sheet.row(at.top))[at.left]) for at in filled} == {'="mine"'}
    assert sheet.read(total) == [["Total"]]


def test_a_save_leaves_the_summary_its_formulas_and_renews_their_results(terminal, workbook):
    terminal("", "--lang", "ja")
    books = (openpyxl.load_workbook(workbook, data_only=each) for each in (False, True))
    assert [book["Results"]["C3"].value for book in books] == ["=Game!$R$2", "ベスト"]


def test_an_excel_table_grows_with_the_list(terminal, workbook):
    edit(workbook, lambda book: add_table(book, "Games", "B8:O9"))
    terminal("D7 E7 E8 restart D7 E7 E8 restart D7 E7 E8")
    table = openpyxl.load_workbook(workbook)[formats.RESULTS].tables["Games"]
    assert (table.ref, table.autoFilter.ref) == ("B8:O11", "B8:O11")


def add_table(book, name, address):
    book[formats.RESULTS].auto_filter.ref = None
    book[formats.RESULTS].add_table(Table(displayName=name, ref=address))


def test_an_excel_table_never_grows_over_another(terminal, workbook):
    def make_tables(book):
        book[formats.RESULTS]["B10"], book[formats.RESULTS]["B11"] = "Goals", "Under a minute"
        add_table(book, "Games", "B8:O9")
        add_table(book, "Goals", "B10:B11")

    edit(workbook, make_tables)
    terminal("D7 E7 E8 restart D7 E7 E8")
    sheet = openpyxl.load_workbook(workbook)[formats.RESULTS]
    assert (sheet.tables["Games"].ref, sheet["F12"].value) == ("B8:O9", 3)


def test_an_excel_table_may_have_alt_text(terminal, workbook):
    edit(workbook, lambda book: add_table(book, "Games", "B8:O9"))
    book, part = Book(workbook.read_bytes()), "xl/tables/table1.xml"
    alt_text = (
        b'<extLst><ext uri="{504A1905-F514-4f6f-8877-14C23A59335A}"'
        b' xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">'
        b'<x14:table altText="Mine"/></ext></extLst>'
    )
    book.parts[part] = book.parts[part].replace(b"</table>", alt_text + b"</table>")
    workbook.write_bytes(book.to_bytes())
    assert terminal("D7 E7 E8 restart D7 E7 E8").code == 0
    table = Book(workbook.read_bytes()).parts[part]
    assert b'<x14:table altText="Mine"/>' in table and b'ref="B8:O10"' in table


def test_a_row_of_averages_is_no_game(terminal, workbook):
    cells = {"C20": "Average", "F20": 40.5, "H20": 33.2}
    edit(workbook, set_cells({area(formats.RESULTS, at): cell for at, cell in cells.items()}))
    terminal("D7 E7 E8")
    table = read_saved(workbook).contents.table
    assert ([each.solution for each in table.results], table.end) == ([WIN], 1)


@pytest.mark.parametrize("source", OLD_FILES)
def test_an_upgraded_results_has_three_buttons_side_by_side(terminal, workbook, source):
    shutil.copy(FIXTURES / source, workbook)
    terminal()
    book = Book(workbook.read_bytes())
    shapes = parse(book.parts[book.linked(book.tabs[formats.RESULTS].part, "drawing")])
    spans = sorted(
        (int(box[0].get("x")), int(box[0].get("x")) + int(box[1].get("cx")))
        for box in shapes.iterfind("*/{*}sp/{*}spPr/{*}xfrm")
    )
    assert len(spans) == 3 and spans[0][1] <= spans[1][0] and spans[1][1] <= spans[2][0]


def test_format_1_gains_a_filter_that_calc_shows_and_no_white_patch(terminal, workbook):
    shutil.copy(FIXTURES / "ad0ff39.xlsm", workbook)
    terminal()
    book = Book(workbook.read_bytes())
    (name,) = parse(book.parts[book.main]).iterfind(".//*[@name='_xlnm._FilterDatabase']")
    assert (name.get("localSheetId"), name.text) == ("1", "Results!$A$7:$N$7")
    assert max(cells_of(book.sheet(formats.RESULTS).row(2))) == 6


@pytest.mark.parametrize(
    "change",
    [
        lambda sheet: sheet.delete_rows(1, 7),
        lambda sheet: sheet.insert_rows(7, 60),
        lambda sheet: sheet.insert_cols(4, 70),
        lambda sheet: sheet.delete_cols(9),
    ],
    ids=["no summary", "rows above", "columns between", "no rate"],
)
@pytest.mark.parametrize("platform", ["windows", "terminal"])
def test_the_list_is_found_wherever_the_player_has_put_it(
    open_on, platform, workbook, terminal, change
):
    def rearrange(book):
        book[formats.RESULTS].merged_cells.ranges.clear()
        change(book[formats.RESULTS])

    terminal("D7 E7 E8 restart")
    edit(workbook, rearrange)
    if platform == "terminal":
        terminal("D7 E7 E8")
    else:
        player = open_on(platform, workbook)
        player.play(WIN)
        player.book.save()
    table = read_saved(workbook).contents.table
    assert ([each.solution for each in table.results], table.end) == ([WIN, WIN], 2)


@pytest.mark.parametrize("how", ["cleared", "deleted"])
def test_an_emptied_or_deleted_results_begins_again(terminal, workbook, how):
    clear = {"cleared": lambda book: book["Results"].delete_rows(1, 20)}
    edit(workbook, clear.get(how, lambda book: book.remove(book["Results"])))
    terminal("D7 E7 E8")
    sheet = openpyxl.load_workbook(workbook)[formats.RESULTS]
    assert (sheet["F8"].value, sheet["F9"].value, len(saved_in(workbook).results)) == (
        "Moves",
        3,
        1,
    )


@pytest.mark.parametrize("platform", ["terminal", "calc"])
def test_a_workbook_may_count_its_dates_from_1904(open_on, platform, workbook, terminal):
    if platform == "terminal":
        edit(workbook, lambda book: setattr(book, "epoch", CALENDAR_MAC_1904))
        terminal("D7 E7 E8")
    else:
        player = open_on(platform, workbook)
        player.probe("count_days_from", 1904)
        player.play(WIN)
        assert player.listener.referee.state.saved.results[0].date.date() == now().date()
        player.host.save(player.book)
    book = openpyxl.load_workbook(workbook)
    shown = book[formats.RESULTS]["B9"].value
    assert book.epoch == datetime(1904, 1, 1) and shown.date() == now().date()
    assert saved_in(workbook).results[0].date.date() == now().date()


# Sheets and their names


def test_references_follow_a_sheet_that_has_to_be_renamed(terminal, workbook):
    def rename(book):
        book["Results"].title = "Bob's games"
        book.create_sheet("Template").append(
            [7, "=Template!A1+'Bob''s games'!F8", '="Template!A1"']
        )

    shutil.copy(FIXTURES / "b013846.xlsm", workbook)
    edit(workbook, rename)
    terminal()
    cells = [cell.value for cell in openpyxl.load_workbook(workbook)["Template (2)"][1]]
    assert cells == [7, "='Template (2)'!A1+'Results'!F8", '="Template!A1"']
    assert len(saved_in(workbook).results) == 7


@pytest.mark.parametrize("has_code_names", [True, False])
def test_a_sheet_of_the_players_with_the_name_of_one_of_ours_stays(
    terminal, workbook, has_code_names
):
    def replace_review(book):
        book.remove(book["Review"])
        book.create_sheet("review")["A1"] = "mine"
        for sheet in () if has_code_names else book:
            sheet.sheet_properties.codeName = None

    edit(workbook, replace_review)
    terminal()
    book = openpyxl.load_workbook(workbook)
    assert book["Review (2)"]["A1"].value == "mine" and book["Review"].protection.sheet


@pytest.mark.parametrize("platform", ["windows", "calc"])
def test_a_review_is_not_written_over_the_players_sheet_of_that_name(
    open_on, platform, workbook, monkeypatch
):
    monkeypatch.setattr(listener, "IDLE_CHECK_EVERY", 0)
    player, mine = open_on(platform, workbook), REVIEW_DATA.part(0, 0)
    player.play(WIN)
    if platform == "calc":
        player.show_sheet("Review")
        player.probe("dispatch", ".uno:Protect", {"Protect": False})
        player.probe("dispatch", ".uno:Remove", {"Index": 3})
        player.probe("add_sheet", "Review")
    else:
        player.book.model.application.display_alerts = False
        player.book.sheet("Review").vba_get("Delete")
        player.book.model.workbook.vba_get("Worksheets").vba_get("Add").vba_set("Name", "Review")
    player.write(mine, [["mine"]])
    for sheet in ("Review", formats.PUZZLE):
        player.show_sheet(sheet)
        player.settle()
    player.push("review")
    player.finish()
    assert player.status.startswith("The Review sheet is gone")
    assert player.cell(mine.on("Review (2)")) == "mine"


def test_only_the_sheet_in_front_is_selected(terminal, workbook):
    def turn_to_results(book):
        book.active = book["Results"]
        for sheet in book:
            sheet.sheet_view.tabSelected = sheet.title == "Results"

    edit(workbook, turn_to_results)
    terminal("D7")
    book = openpyxl.load_workbook(workbook)
    assert [sheet.title for sheet in book if sheet.sheet_view.tabSelected] == ["Results"]


@pytest.mark.parametrize("typed", [{(3, 1): 14, (3, 2): 15}, {(0, 0): "half typed"}])
def test_what_is_typed_on_why_solvable_is_kept(terminal, workbook, typed):
    cells = {why_sheet.WHY_YOURS.part(*at): value for at, value in typed.items()}
    edit(workbook, set_cells(cells))
    terminal("D7")
    sheet = openpyxl.load_workbook(workbook)[formats.WHY]
    assert {cell: sheet[cell.address].value for cell in cells} == cells


def test_a_photo_that_was_replaced_is_nowhere_in_the_file(terminal, workbook, photo):
    shutil.copy(FIXTURES / "b013846.xlsm", workbook)
    old = read_saved(workbook).contents.photo
    Image.new("RGB", (99, 99), "red").save(photo)
    terminal("", "--picture", photo)
    everything = b"".join(Book(workbook.read_bytes()).parts.values())
    assert old not in everything and game_sheet.photo_rows(old)[1][0].encode() not in everything


# Macros, and whatever else could run


def mark_on_opening(path):
    with ExcelFile(path) as file:
        file.set_module(
            "ThisWorkbook", 'Sub Workbook_Open()\r\nGameSheet.Range("H1") = 1\r\nEnd Sub'
        )
        file.save()


def add_module(path):
    with ExcelFile(path) as file:
        file.vba_project().add_module("Mine", MACRO)
        file.save()


def add_a_line_that_begins_like_a_remark(path):
    with ExcelFile(path) as file:
        code = file.get_module("Saving")
        file.set_module("Saving", code.replace("    On Error", "RemoveOldGames\r\nOn Error"))
        file.save()


def embed_a_file(path):
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/embeddings/book.xlsm", (FIXTURES / "ad0ff39.xlsm").read_bytes())


def link_a_script(path):
    script = "vnd.sun.star.script:Standard.Mine.Go?language=Basic&location=application"
    edit(path, lambda book: setattr(book["Results"]["A1"], "hyperlink", script))


def link_a_picture(path):
    book = Book(path.read_bytes())
    drawing = book.linked(book.tabs["Results"].part, "drawing")
    fill = f'<a:blipFill><a:blip xmlns:r="{OFFICE_LINKS}" r:link="far"/></a:blipFill><a:ln '
    book.parts[drawing] = book.parts[drawing].replace(b"<a:ln ", fill.encode(), 1)
    with book.editing(drawing.replace("drawings/", "drawings/_rels/") + ".rels") as links:
        far = {"Target": "http://127.0.0.1:9/never-asked.png", "TargetMode": "External"}
        add_child(links, "Relationship", Id="far", Type=f"{OFFICE_LINKS}/hyperlink", **far)
    path.write_bytes(book.to_bytes())


@pytest.mark.parametrize(
    ("add", "cause"),
    [
        (mark_on_opening, r"not the game's \(ThisWorkbook\)"),
        (add_module, r"not the game's \(Mine\)"),
        (add_a_line_that_begins_like_a_remark, r"not the game's \(Saving\)"),
        (embed_a_file, "an embedded file"),
        (link_a_script, "a link to a script"),
        (link_a_picture, "a picture that is linked"),
    ],
)
def test_calc_is_given_nothing_of_anyone_elses_to_run(terminal, workbook, add, cause):
    add(workbook)
    data, macros = workbook.read_bytes(), read_saved(workbook).players_macros
    with pytest.raises(RefusalError, match=f"{cause}.*--host terminal"):
        open_for(True, workbook)
    assert workbook.read_bytes() == data
    edit(workbook, lambda book: book.remove(book["Review"]))  # so that our macros are renewed
    assert terminal("D7").last_line == AFTER_D7
    assert read_saved(workbook).players_macros == macros


def test_code_that_was_put_in_an_old_ones_modules_never_runs_in_calc(open_on, workbook):
    shutil.copy(FIXTURES / "5aa5350.xlsm", workbook)
    mark_on_opening(workbook)
    data, theirs = workbook.read_bytes(), shutil.copy(workbook, workbook.with_stem("theirs"))
    mark = Area(formats.GAME, 1, 8)
    let_in = open_on("calc", theirs, listening=False)
    assert let_in.cell(mark) == 1
    open_saved(let_in.host, workbook, print)
    assert CalcPlayer(let_in.host, let_in.host.find(workbook)).cell(mark) is None
    assert [each.read_bytes() for each in backups()] == [data]


def test_the_players_macro_runs_beside_ours_after_an_upgrade(open_on, terminal, workbook):
    shutil.copy(FIXTURES / "ad0ff39.xlsm", workbook)
    with ExcelFile(workbook) as file:
        file.vba_project().add_module("Pictures", MACRO)  # format 1 had no module of this name
        file.save()
    terminal("restart")
    player = open_on("windows", workbook)
    player.play(WIN)
    assert player.host.find(workbook).macro("Twice")(4) == 8
    assert player.results[-1].solution == WIN


@pytest.mark.parametrize("source", ["today's", "b013846.xlsm", "5aa5350.xlsm"])
def test_the_players_code_for_results_outlasts_an_upgrade(terminal, workbook, source):
    if source in OLD_FILES:
        shutil.copy(FIXTURES / source, workbook)
    edit(workbook, set_cell(formats.STAMP, "another build"))
    with ExcelFile(workbook) as file:
        file.set_module("ResultsSheet", MACRO)
        file.save()
    terminal()
    saved = read_saved(workbook)
    assert saved.is_current and saved.players_macros == {"ResultsSheet": MACRO}


@pytest.mark.parametrize(("name", "value"), [("xlwings.conf", "a.exe"), ("XLWINGS.conf", "=B2")])
def test_a_strangers_config_is_switched_off_and_kept(terminal, workbook, name, value):
    edit(workbook, lambda book: book.create_sheet(name).append(["INTERPRETER_WIN", value]))
    assert "it is now _xlwings.conf" in terminal("D7").out
    assert read_saved(workbook).config == {}
    assert openpyxl.load_workbook(workbook)["_xlwings.conf"]["B1"].value == value


# The net


def test_the_last_few_files_are_kept_as_they_were_before_an_upgrade(workbook):
    old, said = (FIXTURES / "ad0ff39.xlsm").read_bytes(), []
    (folder := places.data_folder() / "backups").mkdir(parents=True)
    for day in range(1, 10):
        (folder / f"2020-01-0{day} 12.00.00 game (backup 1).xlsm").touch()
    workbook.write_bytes(old)
    for _ in range(2):
        SavedWorkbook(workbook, said.append).save(redraw=True)
    assert [each.read_bytes() for each in backups()] == [b""] * (BACKUPS - 1) + [old]
    assert backups()[0].name.startswith("2020-01-06")
    assert sum(str(backups()[-1]) in line for line in said) == 1


def test_a_damaged_stamp_costs_nothing(terminal, workbook):
    edit(workbook, set_cell(formats.STAMP, "{"))
    assert terminal().code == 0
    assert read_saved(workbook).is_current and siblings(workbook) == []


def test_build_keeps_the_file_that_it_replaces(run, workbook):
    old, kept = workbook.read_bytes(), workbook.with_name("game (kept 1).xlsm")
    assert str(kept) in run("build", workbook).out
    assert kept.read_bytes() == old != workbook.read_bytes()
    assert (run("build", workbook).out, siblings(workbook)) == ("", [kept.name])


def test_setup_leaves_all_of_it_too(run, excel, workbook, own_copy):
    own_copy.parent.mkdir()
    work = work_in(add_work(workbook.rename(own_copy)))
    assert run("setup").code == 0 and read_saved(own_copy).config
    assert work_in(own_copy).items() >= work.items()
