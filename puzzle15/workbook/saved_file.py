"""A saved workbook of any format, in memory: read the game from it, and store the game in it."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from puzzle15.app import serialize
from puzzle15.app.old_formats import OLD_KEYS, upgraded
from puzzle15.app.results import Result, not_among
from puzzle15.app.results.table import KEYS, ResultsTable, changes
from puzzle15.app.state import Saved, State
from puzzle15.rules.errors import RefusalError
from puzzle15.words import Words
from puzzle15.workbook import formats, game_sheet, old_formats, results_sheet
from puzzle15.workbook.build.assemble import Contents, build, build_stamp
from puzzle15.workbook.build.vba_container import modules_in
from puzzle15.workbook.cells import Area, Rows, area, text_of
from puzzle15.workbook.formats import CODE_NAMES, CONFIG, GAME, RESULTS
from puzzle15.workbook.macros import vba_sources
from puzzle15.workbook.xlsx.book import Book
from puzzle15.workbook.xlsx.package import MAX_BYTES, TooLargeError, check_limit
from puzzle15.workbook.xlsx.worksheet import Worksheet, cells_of, formula_of

Say = Callable[[str], None]  # a function that shows the player a line of text, such as `print`
PROGRESS_EVERY = 10_000  # rows
_READS_GAME = re.compile(rf'={GAME}!([$A-Z0-9]+)(&"")?')  # a formula that shows one cell of Game


def read_saved(path: Path, say: Say = lambda text: None) -> "SavedFile":
    """Read the workbook. Any fault raises a RefusalError that names the file."""
    try:
        check_limit(path.stat().st_size, MAX_BYTES, "bytes")
        return SavedFile(path.read_bytes(), str(path), say)
    except RefusalError:
        raise
    except TooLargeError as error:
        raise RefusalError(f"{path} is {error}.") from error
    except serialize.DamagedError as error:
        raise RefusalError(f"{path} is damaged: {error}.") from error
    except Exception as error:  # zipfile, zlib, lxml and pyOpenVBA each have errors of their own
        if isinstance(error, OSError) and error.strerror:
            raise RefusalError(f"{path} can't be read: {error.strerror}.") from error
        raise RefusalError(f"{path} is damaged, or is not a workbook ({error}).") from error


class SavedFile:
    def __init__(self, data: bytes, name: str, say: Say) -> None:
        self.data, self.book = data, Book(data)
        game_tab = self.tab_of(GAME, version=1)
        if game_tab is None:
            raise RefusalError(f"{name} is not a puzzle15 workbook.")
        game = self.book.sheet(game_tab)
        self.version = formats.read_version(game.read(formats.FORMAT), name)
        stamp = formats.read_stamp(self.version, game.read(formats.STAMP)[0][0])
        self.is_current = stamp.build == build_stamp()  # made by the code that is now running
        self.modules = modules_in(self.book.parts.get(self.book.macros_part, b""))

        texts = game_sheet.texts_in(game.read(formats.SAVED_GAME))
        table = self._read_results(game, serialize.load_settings(texts).effective_language, say)
        self._stored = tuple(table.read())  # the results that the sheet has
        self._figures: Rows = []  # as `store` last wrote them
        self.contents = Contents(serialize.load(texts, self._stored), table=table)
        if why := self.tab_of(formats.WHY):
            self.contents.typed_board = self.book.sheet(why).read(stamp.typed_board)
        try:
            self.contents.photo = game_sheet.photo_in(game.read(formats.PHOTO))
        except ValueError:
            self.is_current = False  # so the file is backed up, and then renewed with no photo

    @classmethod
    def new(cls, contents: Contents, results: Iterable[Result]) -> "SavedFile":
        """A workbook built from source. Its results reach the sheet at the next `store`."""
        blank = Contents(contents.saved, contents.photo, contents.typed_board)
        file = cls(build(blank, contents.saved.settings.effective_language), "", print)
        file.add_results(results, contents.saved)
        return file

    # What is ours, and what is the player's

    def tab_of(self, sheet: str, version: int = 0) -> str | None:
        """The name that one of our sheets has now. None if the player has deleted it.

        A sheet's code name is VBA's name for it, which stays when the player renames the tab.
        """
        tabs, name = self.book.tabs, old_formats.sheet_name(sheet, version or self.version)
        code_names = {tab.code_name: tab_name for tab_name, tab in tabs.items() if tab.code_name}
        if found := code_names.get(old_formats.CODE_NAMES.get(name, "")):
            return found
        # Calc saves no code names. In a file that has them, a sheet without ours is not ours.
        if sheet not in (GAME, RESULTS) and set(CODE_NAMES.values()) & set(code_names):
            return None
        named = [each for each in tabs if each.casefold() == name.casefold()]
        if sheet in (formats.REVIEW, formats.GUIDE, formats.WHY):
            return next(self._sheets_that_read(formats.FIRST_LABEL.part(0, 1), named), None)
        if sheet == RESULTS and not named:
            return next(self._sheets_that_read(formats.SUMMARY_DATA, tabs), None)
        return next(iter(named), None)

    def _sheets_that_read(self, cells: Area, names: Iterable[str]) -> Iterator[str]:
        """The named sheets that refer to the first column of `cells`, which marks them as ours."""
        column = cells.part(0, 0).reference.rstrip("0123456789").encode()
        return (name for name in names if column in self.book.parts[self.book.tabs[name].part])

    @property
    def has_events(self) -> bool:
        """Whether all our sheets are there, with the code names that their events need."""
        code_names = {tab.code_name for tab in self.book.tabs.values()}
        return bool(self.modules) and code_names >= set(CODE_NAMES.values())

    @property
    def players_macros(self) -> dict[str, str]:
        """The modules in which the player has written code, with that code."""
        code = {name: formats.statements(text) for name, text in self.modules.items()}
        if self.is_current:
            ours = {name: formats.statements(text) for name, text in vba_sources().items()}
        else:  # we can't tell what another build wrote, so its modules count as unchanged
            ours = {name: code.get(name, "") for name in self.our_modules}
            # Except Results' module: we left it empty (in format 3, equal to WhySheet's).
            del ours[CODE_NAMES[RESULTS]]
        # Compare code and not names, because Excel copies our module when a sheet is copied.
        return {name: self.modules[name] for name in code if code[name] not in ("", *ours.values())}

    @property
    def our_modules(self) -> set[str]:
        todays = {*vba_sources(), *CODE_NAMES.values()}
        return old_formats.MODULES.get(self.version, todays)

    # The xlwings.conf sheet

    @property
    def config_tab(self) -> str | None:
        return next((name for name in self.book.tabs if name.casefold() == CONFIG), None)

    @property
    def config(self) -> dict[str, str]:
        """That sheet's settings. A formula is read as its text, since its result could change."""
        if not self.config_tab:
            return {}
        sheet, found = self.book.sheet(self.config_tab), {}
        for number, values in sheet.rows():
            cells = cells_of(sheet.row(number))
            in_a, in_b, *_ = [*values, None]  # column B may be empty
            key = formula_of(cells.get(1)) or text_of(in_a)
            found[key] = formula_of(cells.get(2)) or text_of(in_b)
        return found

    def add_config(self, settings: dict[str, str]) -> None:
        if not self.config_tab:
            self.book.add_sheet(CONFIG, "hidden")
        with self.book.editing_sheet(self.config_tab or CONFIG) as sheet:
            top = max((number for number, _ in sheet.rows()), default=0) + 1
            sheet.write(
                Area(CONFIG, top, 1), [[key, text or None] for key, text in settings.items()]
            )

    # The results and the game

    def _read_results(self, game: Worksheet, language: str, say: Say) -> ResultsTable:
        tab = self.tab_of(RESULTS)
        if tab is None:
            table = results_sheet.new_table()
        else:
            sheet = self.book.sheet(tab)
            read_top = old_formats.with_labels(sheet, game) if self.version == 1 else sheet.read
            table = results_sheet.find_table(read_top, KEYS if self.version >= 3 else OLD_KEYS)
            for number, values in sheet.rows():
                place = number - table.heading_row - 1  # in the list, from 0
                if place >= 0:
                    table.rows += [[]] * (place - len(table.rows))  # the empty rows above it
                    table.rows.append(values)
                if place > 0 and (place + 1) % PROGRESS_EVERY == 0:
                    count = len(sheet) - table.heading_row
                    say(f"Reading results: {place + 1:,} of about {count:,}")
            old_formats.read_notes_as_typed(self.book, sheet, table)
        table.day_offset = self.book.day_offset
        return upgraded(table, language) if self.version < 3 else table

    def add_results(self, results: Iterable[Result], saved: Saved) -> None:
        """Add the results that this file lacks. For storing a game that was loaded elsewhere."""
        table = self.contents.table
        for result in not_among(list(results), table.results):
            table.put(None, result, saved.settings.effective_language)
        self._stored = saved.results

    def store(self, saved: Saved) -> bytes:
        """The file with this game in it. That changes cells on Game, and adds rows to Results."""
        table, language = self.contents.table, saved.settings.effective_language
        for old, new in changes(self._stored, saved.results):
            table.put(old, new, language)
        self._stored = saved.results
        figures = results_sheet.figure_rows(State(saved), table, Words(language))
        with self.book.editing_sheet(self.tab_of(GAME) or GAME) as game:
            game.write(formats.SAVED_GAME, game_sheet.saved_rows(saved, game_sheet.Checkpoint()))
            game.write(formats.FIGURES, figures)
        if table.unwritten or figures != self._figures:
            with self.book.editing_sheet(self.tab_of(RESULTS) or RESULTS) as sheet:
                _write_rows(sheet, table)
                _refresh_summary(sheet, table, game)
            _extend_tables(self.book, self.tab_of(RESULTS) or RESULTS, table)
            table.unwritten, self._figures = {}, figures
        self.book.recalculate_on_load()
        return self.book.to_bytes()


def _write_rows(sheet: Worksheet, table: ResultsTable) -> None:
    for number, cells in table.unwritten.items():
        values = {place + 1: cell for place, cell in cells.items()}
        sheet.write_row(table.heading_row + 1 + number, values)
    for list_filter in sheet.root.iterfind("{*}autoFilter"):
        list_filter.set("ref", _extended(list_filter.get("ref", ""), table))


def _extend_tables(book: Book, tab: str, table: ResultsTable) -> None:
    """If the player has made the list an Excel table, it grows as it would in Excel."""
    for link in book.links(book.tabs[tab].part).values():
        if link.kind.endswith("/table"):
            with book.editing(link.target) as root:
                # It can't grow over other rows: they may hold a table or merged cells.
                below = table.rows[area(tab, root.get("ref", "")).height - 1 : table.end]
                if root.get("totalsRowCount", "0") == "0" and all(map(table.result_in, below)):
                    for each in (root, *root.iterfind("{*}autoFilter")):
                        each.set("ref", _extended(each.get("ref", ""), table))


def _extended(address: str, table: ResultsTable) -> str:
    """A range that begins at the headings, made to reach the last game."""
    cells = area(RESULTS, address)
    has_our_column = any(table.keys[cells.left - 1 : cells.right])
    if has_our_column and cells.top == table.heading_row and cells.height <= table.end:
        return cells._replace(height=table.end + 1).address
    return address


def _refresh_summary(sheet: Worksheet, table: ResultsTable, game: Worksheet) -> None:
    """Update the value stored with each of our formulas, for programs that don't calculate."""
    for number in range(1, table.heading_row):
        for column, cell in cells_of(sheet.row(number)).items():
            if found := _READS_GAME.fullmatch(formula_of(cell) or ""):
                value = game.read(area(GAME, found[1]))[0][0]
                if text_of(value) != text_of(sheet.value_of(cell)):
                    sheet.write_row(number, {column: "" if value is None else value})
