"""The results as a CSV file, so that they can move between the workbook and the page."""

import csv
import io
import locale
import re
from collections.abc import Sequence
from contextlib import suppress

from puzzle15.app.cell_values import Cell, Rows, text_of
from puzzle15.app.old_formats import daily_position, upgraded
from puzzle15.app.results import MAX_RESULTS, ONE_DAY, Result, not_among, now
from puzzle15.app.results.table import COLUMNS, KEYS, ResultsTable, find_headings
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.game import FLAGS
from puzzle15.rules.typed_text import UNICODE, WORKBOOK_SIGNATURES, decode, excerpt, plain
from puzzle15.words import Message, Words, key_of

MAX_BYTES = 100_000_000
# Text that starts with one of these gets a leading ', or a spreadsheet might run it as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_SHORT_DATE = re.compile(r"([0-9]{1,2})([-/.])([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{1,2})(?![0-9])(.*)")
_DATE_ORDERS = ("dmy", "mdy", "ymd")
_EARLIEST_YEAR = 2024  # no game is older, so 15/9/26 is not in 2015
_NEEDED = ("date", "size", "shuffle", "whole_rows", "moves", "seconds", "start", "solution")


def csv_text(results: Sequence[Result], language: str) -> str:
    """The file's text. It begins with a byte order mark, which tells Excel that it is UTF-8."""
    file, table = io.StringIO(), ResultsTable()
    writer = csv.writer(file)
    writer.writerow(Words(language)(key) for key in KEYS)
    for result in results:
        row = table.row_of(result, language)
        row[table.places["date"]] = str(result.date or "")
        writer.writerow(f"'{c}" if text_of(c).startswith(_FORMULA_STARTS) else c for c in row)
    return "\ufeff" + file.getvalue()


def new_results(name: str, data: bytes, known: Sequence[Result]) -> list[Result]:
    """The file's results that are not among `known`. Any fault refuses the whole file."""
    try:
        table, lines = _table_in(data)
        results = _results_in(table, lines, known)
        new = not_among(_without_copies(results), known)
        if corrupt := next((each for each in new if each.is_corrupt), None):
            raise PuzzleError("csv_bad_game", line=lines[results.index(corrupt)])
        if len(known) + len(new) > MAX_RESULTS:
            raise PuzzleError("results_full", limit=MAX_RESULTS)
    except PuzzleError as error:
        raise PuzzleError("bad_csv", name=name, cause=error.message) from error
    return new


def _without_copies(results: list[Result]) -> list[Result]:
    """Drop rows repeated by joining two exports. Games under a second may really be identical."""
    games = {
        (each.date, each.start, each.solution, each.seconds) if each.seconds >= 1 else at: each
        for at, each in enumerate(results)
    }
    return list(games.values())


def _table_in(data: bytes) -> tuple[ResultsTable, list[int]]:
    """The table, and the line of the file on which each of its rows ends."""
    if len(data) > MAX_BYTES:
        raise PuzzleError("csv_too_large", limit=MAX_BYTES // 1_000_000)
    if data.startswith(WORKBOOK_SIGNATURES):
        raise PuzzleError("csv_is_workbook")
    text = _text_in(data)
    for delimiter in ",;\t":
        file = io.StringIO(text.removeprefix("\ufeff"), newline="")
        reader = csv.reader(file, delimiter=delimiter)
        try:
            numbered = [(reader.line_num, row) for row in reader]
        except csv.Error:
            continue
        rows = {line: row for line, row in numbered if "".join(row).strip()}
        table = find_headings([[*map(_cell, row)] for row in [*rows.values()][:20]])
        if table and (above := table.heading_row) and set(_NEEDED) <= set(table.keys):
            headings = [*rows.values()][above - 1]
            # A second line of headings, perhaps after a byte order mark, comes of joining files.
            lines = [line for line in [*rows][above:] if rows[line][1:] != headings[1:]]
            if len(lines) > MAX_RESULTS:
                raise PuzzleError("csv_too_many", count=len(lines), limit=MAX_RESULTS)
            _check_columns(table)
            table.rows = [[*map(_cell, rows[line])] for line in lines]
            last_needed = max(table.places[key] for key in _NEEDED)
            for line in lines:
                if len(rows[line]) <= last_needed:
                    raise PuzzleError("csv_short_line", line=line)
            return table, lines
    raise PuzzleError("csv_no_headings")


def _text_in(data: bytes) -> str:
    """Decode as Unicode, else as Shift JIS if the headings are Japanese, else as the locale."""
    with suppress(PuzzleError):
        return decode(data, UNICODE)
    is_japanese = Words("ja")("start").encode("cp932") in data
    text = decode(data, ["cp932" if is_japanese else locale.getencoding()])
    as_shift_jis = data.decode("cp932", errors="replace")
    if as_shift_jis != text and "\ufffd" not in as_shift_jis:  # valid in both, so don't guess
        raise PuzzleError("not_text")
    return text


def _check_columns(table: ResultsTable) -> None:
    """Refuse a table whose flags or move times would be lost without a word."""
    if "day" in table.keys and "marks" not in table.keys:  # the first release wrote neither
        raise PuzzleError("csv_no_column", column=Message("marks"))
    has_column_after_solution = table.keys[table.places["solution"] + 1 :][:1] == [None]
    if "times" not in table.keys and has_column_after_solution:
        raise PuzzleError("csv_no_column", column=Message("times"))


def _cell(text: str) -> Cell:
    is_escaped = text.startswith("'") and text[1:].startswith(_FORMULA_STARTS)
    return text[1:] if is_escaped else text.strip() or None


def _results_in(table: ResultsTable, lines: list[int], known: Sequence[Result]) -> list[Result]:
    """A spreadsheet may have saved the dates as 1/2/30, so each way to read that is tried."""
    tried, readings, faults = [], [], []
    for order in _DATE_ORDERS:
        rows = _with_dates_read(table, order)
        if rows not in tried:
            tried.append(rows)
            try:
                readings.append(_read(table, rows, lines))
            except PuzzleError as error:
                faults.append(error)
    if not readings:
        raise max(faults, key=lambda fault: int(str(fault.message.values["line"])))
    best, *others = sorted(readings, key=lambda each: _evidence(each, known), reverse=True)
    for other in others:
        if other != best and _evidence(other, known) == _evidence(best, known):
            at = next(at for at in range(len(best)) if best[at] != other[at])
            text = excerpt(text_of(table.rows[at][table.places["date"]]))
            raise PuzzleError("csv_dates_unclear", line=lines[at], text=text)
    return best


def _evidence(results: list[Result], known: Sequence[Result]) -> tuple[int, bool]:
    """What speaks for one way to read the dates: games that we have, dailies, and the years."""
    dailies = sum(
        abs(each.date.date() - each.day) <= ONE_DAY
        for each in results
        if each.date and each.day and "other_day" not in each.flags
    )
    years = range(_EARLIEST_YEAR, (now() + ONE_DAY).year + 1)
    are_years_possible = all(each.date.year in years for each in results if each.date)
    return dailies - len(not_among(results, known)), are_years_possible


def _with_dates_read(table: ResultsTable, order: str) -> Rows:
    return [
        [
            _with_year_first(text_of(cell), order) if cell and key in ("date", "day") else cell
            for key, cell in zip(table.keys, row, strict=False)
        ]
        for row in table.rows
    ]


def _with_year_first(text: str, order: str) -> Cell:
    if re.fullmatch("[0-9]{5}([.,][0-9]+)?", text):
        return float(text.replace(",", "."))  # a spreadsheet's count of days
    if not (match := _SHORT_DATE.fullmatch(plain(text))):
        return text
    first, separator, second, third, time = match.groups()
    if order == "mdy" and separator == ".":  # nobody writes the month first with dots
        order = "dmy"
    parts = dict(zip(order, (first, second, third), strict=True))
    year = f"20{parts['y']}" if len(parts["y"]) == 2 else parts["y"]
    return f"{year}-{parts['m']}-{parts['d']}{time}"


def _read(table: ResultsTable, rows: Rows, lines: list[int]) -> list[Result]:
    """A result for each of `rows`, which are the table's rows with their dates read one way."""
    results = []
    for line, typed, row in zip(lines, table.rows, rows, strict=True):
        result = table.result_in(row)
        for key, typed_cell, cell in zip(table.keys, typed, row, strict=False):
            if key and (cause := _fault_in(key, cell, result)):
                text = excerpt(text_of(typed_cell))
                raise PuzzleError(cause, line=line, column=Message(key), text=text)
        if result is None:
            raise PuzzleError("csv_bad_game", line=line)
        results.append(result)
    if "marks" in table.keys:
        return results
    return upgraded(ResultsTable([*table.keys], [*rows])).read()  # copies, as it changes them


def _fault_in(key: str, cell: Cell, result: Result | None) -> str | None:
    """The phrase for what is wrong with a cell, if anything is."""
    read = COLUMNS[key].read
    try:
        value = read(cell) if read else cell
    except ValueError:
        return "csv_bad_cell"
    if cell is None:
        return None
    if value is None or not _is_understood(key, plain(text_of(cell))):
        return "csv_bad_cell"
    return "csv_wrong_cell" if result and _contradicts(key, value, result) else None


def _is_understood(key: str, text: str) -> bool:
    """The sheet reads what it can of these cells. In a file, no part of one may be passed over."""
    if key == "whole_rows":
        return key_of(text, ("on", "off")) is not None
    if key == "marks":
        without_remarks = re.sub(r"\([^()]*\)", "", text)  # as in "gave up (phone rang)"
        return all(key_of(part, FLAGS) for part in re.split("[,;/]", without_remarks) if part)
    if key == "par":
        return bool(re.fullmatch(r"[^0-9-]*[0-9]{1,9}([.,]0{1,2})?[^0-9]*", text))
    return key != "times" or bool(re.fullmatch("[0-9 ]+", text))


def _contradicts(key: str, value: object, result: Result) -> bool:
    """Whether a cell says something else than the row's board and solution."""
    if key == "day" and result.day and result.start:
        return daily_position(result.day) != result.start
    if key == "times":
        return len(result.times.split()) != result.moves
    if key == "moves":
        return result.solution.isalpha() and value != len(result.solution)
    return key == "size" and value != result.size
