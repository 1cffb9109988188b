"""The results as rows of cells: on the Results sheet, in a CSV file and in the page's storage.

The player may sort the rows, type over them and insert columns, so columns are found by heading.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from itertools import chain, zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

from puzzle15.app.cell_values import Cell, Rows, read_date, text_of, to_serial
from puzzle15.app.results import Result, round_down
from puzzle15.rules.game import FLAGS, Par
from puzzle15.rules.notation import parse_moves, parse_position, parse_size
from puzzle15.rules.shuffle import Shuffle, parse_shuffle
from puzzle15.rules.typed_text import plain
from puzzle15.words import LANGUAGES, Words, key_of

_SIZE = re.compile("[0-9]x[0-9]")
_POSITION = re.compile("(?:(?:[1-9]?[0-9] )+[1-9]?[0-9](?:/|$)){2,}")  # as `str(board)` writes it
_SOLUTION = re.compile("[UDLR]+")
_AMOUNT = re.compile(r"[0-9]{1,12}(?:\.[0-9]+|,[0-9]{1,2})?")  # a decimal point, or comma


def _read_day(cell: Cell) -> date | None:
    moment = read_date(cell)
    return moment.date() if moment else None


def _read_amount(cell: Cell) -> float:
    if isinstance(cell, int | float) and 0 <= cell < 1e12:
        return cell
    if not _AMOUNT.fullmatch(text := plain(text_of(cell)).strip()):
        raise ValueError("not an amount")
    return float(text.replace(",", "."))


def _read_count(cell: Cell) -> int:
    if (amount := _read_amount(cell)) % 1:
        raise ValueError("not a whole number")
    return int(amount)


def _respelling(usual: re.Pattern[str], parse: Callable[[str], object]) -> Callable[[Cell], str]:
    """A reader that gives text in our spelling, so that a game equals itself however it is typed.

    Text that can't be parsed is kept, as the row is still a result.
    """

    def read(cell: Cell) -> str:
        text = text_of(cell)
        try:
            return text if usual.fullmatch(text) else str(parse(text))
        except ValueError:
            return text

    return read


def _size_text(text: str) -> str:
    width, height = parse_size(text)
    return f"{width}x{height}"


def _read_shuffle(cell: Cell) -> Shuffle | None:
    with suppress(ValueError):
        return _read_count(cell)
    return parse_shuffle(text_of(cell)) if cell else None


def _read_par(cell: Cell) -> Par | None:
    """A number is proved. With words beside it, as in "at most 52", it is not."""
    with suppress(ValueError):
        return Par(_read_count(cell), True)
    digits = re.search("[0-9]{1,9}", text_of(cell))
    return Par(int(digits[0]), False) if digits else None


@lru_cache  # so that a long list shares a few sets, and doesn't hold one for each result
def _read_flags(cell: Cell) -> frozenset[str]:
    """A flag counts even with the player's words after it, as in "gave up (phone rang)"."""
    parts = [part.strip().casefold() for part in re.split("[,;/]", plain(text_of(cell)))]
    return frozenset(
        flag
        for flag in FLAGS
        for language in LANGUAGES
        if any(re.match(f"{Words(language)(flag)}(?![a-z])", part) for part in parts)
    )


def _write_par(par: Par | None, words: Words) -> Cell:
    return par and (par.length if par.proved else words("at_most", count=par.length))


def _write_flags(flags: frozenset[str], words: Words) -> Cell:
    return ", ".join(words(flag) for flag in FLAGS if flag in flags) or None


class Column(NamedTuple):
    """How one attribute of `Result` is kept in a cell. Its heading is the phrase of its name."""

    pixels: int
    look: str  # one of the styles in workbook/results_sheet.py
    read: Callable[[Cell], Any] | None = text_of  # None if it is worked out from the others
    write: Callable[[Any, Words], Cell] = lambda value, words: None if value == "" else value
    is_worded: bool = False  # whether it changes with the language


COLUMNS = {
    "date": Column(140, "date", read_date),  # `date_cell` writes it
    "size": Column(96, "centred", _respelling(_SIZE, _size_text)),
    "shuffle": Column(
        104, "centred", _read_shuffle, lambda n, words: words(n) if n == "full" else n, True
    ),
    "whole_rows": Column(
        150,
        "centred",
        lambda cell: key_of(text_of(cell), ("on", "off")) == "on",
        lambda is_on, words: words("on" if is_on else "off"),
        is_worded=True,
    ),
    "moves": Column(104, "centred", _read_count),
    "par": Column(90, "centred", _read_par, _write_par, is_worded=True),
    "seconds": Column(120, "decimals", lambda cell: round_down(_read_amount(cell))),
    "rate": Column(120, "decimals", read=None),
    "marks": Column(150, "words", _read_flags, _write_flags, is_worded=True),
    "day": Column(100, "words", _read_day, lambda day, words: day and str(day)),
    "note": Column(120, "words"),
    "start": Column(230, "long", _respelling(_POSITION, parse_position)),
    "solution": Column(300, "long", _respelling(_SOLUTION, parse_moves)),
    "times": Column(300, "long"),
}
KEYS = tuple(COLUMNS)
_OPTIONAL = ("rate", "note")  # the player may have filled these in before the game is played
ROW_WORDS = (*FLAGS, "on", "off", "full")  # the phrases that the worded columns hold


@dataclass
class ResultsTable:
    """The cells as the player left them. A row that is no result is left like any other."""

    keys: list[str | None] = field(default_factory=lambda: list(KEYS))  # None for the player's own
    rows: Rows = field(default_factory=list)  # those below the headings
    heading_row: int = 0  # its number, from 1
    day_offset: float = 0  # add this to a cell's date; a workbook may count its days from 1904
    results: list[Result] = field(default_factory=list)  # those that `read` found or `put` added
    # What has been put in `rows` and not yet in the sheet, by row and place. The headings are -1.
    unwritten: dict[int, dict[int, Cell]] = field(default_factory=dict)
    _row_numbers: list[int] = field(default_factory=list)  # where each result is in `rows`

    @property
    def places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.keys) if key}

    @property
    def end(self) -> int:
        """The row right under the last result."""
        return self._row_numbers[-1] + 1 if self._row_numbers else 0

    def read(self) -> list[Result]:
        found = {number: self.result_in(row) for number, row in enumerate(self.rows) if row}
        self._row_numbers = [number for number, result in found.items() if result]
        self.results = [result for result in found.values() if result]
        return list(self.results)

    def result_in(self, row: Sequence[Cell]) -> Result | None:
        """The result in a row, or None for anything else that the player put there."""
        cells = dict(zip(self.keys, row, strict=False))
        for key in ("date", "day"):
            if isinstance(days := cells.get(key), float):
                cells[key] = days + self.day_offset
        try:
            facts = {_attribute(k): c.read(cells.get(k)) for k, c in COLUMNS.items() if c.read}
        except ValueError:
            return None
        # If cells disagree, take the size from the board, and the move count from a valid solution.
        if _POSITION.fullmatch(facts["start"]):
            rows = facts["start"].split("/")
            facts["size"] = f"{len(rows[0].split())}x{len(rows)}"
        if len(facts["solution"]) not in (0, facts["moves"]) and not Result(**facts).is_corrupt:
            facts["moves"] = len(facts["solution"])
        # A row of totals or averages has moves and seconds too, but it names no game.
        is_game = facts["date"] or facts["start"] or _SIZE.search(facts["size"])
        return Result(**facts) if is_game else None

    def row_of(self, result: Result, language: str) -> list[Cell]:
        words = Words(language)
        cells = {
            key: COLUMNS[key].write(getattr(result, _attribute(key)), words) for key in self.places
        }
        cells["date"] = self.date_cell(result.date)
        return [cells.get(key or "") for key in self.keys]

    def date_cell(self, moment: datetime | None) -> float | None:
        return to_serial(moment) - self.day_offset if moment else None

    def row_number(self, result: Result) -> int | None:
        """Where a result is, even if the player has added a note since. None if it was deleted."""
        game = attrgetter("date", "start", "solution")
        for at in reversed(range(len(self.results))):
            if game(self.results[at]) == game(result):
                return self._row_numbers[at]
        return None

    def has_room(self, row: Sequence[Cell]) -> bool:
        """Whether a game can go in this row. A filled-down formula may be waiting there."""
        cells = zip(self.keys, row, strict=False)
        return all(cell is None or key in (None, *_OPTIONAL) for key, cell in cells)

    def put(self, old: Result | None, new: Result, language: str) -> None:
        """Add a result under the last one, or give an old one its new par or flags."""
        self.add_missing_columns(language)
        cells = self.row_of(new, language)
        if old is None:
            number = self.end
            while number < len(self.rows) and not self._is_free(self.rows[number], new):
                number += 1
            there = dict(zip(self.keys, chain(*self.rows[number : number + 1]), strict=False))
            kept = [key for key in _OPTIONAL if there.get(key) is not None]
            ours = [place for key, place in self.places.items() if key not in kept]
            self.set_cells(number, {place: cells[place] for place in ours})
            self.results.append(new)
            self._row_numbers.append(number)
        elif (found := self.row_number(old)) is not None:
            place = self.places["par" if old.flags == new.flags else "marks"]
            self.set_cells(found, {place: cells[place]})
            self.results[self._row_numbers.index(found)] = self.result_in(self.rows[found]) or new

    def add_missing_columns(self, language: str) -> None:
        """They go to the right of all else. If any column moved, references to it would break."""
        if missing := [key for key in KEYS if key not in self.keys]:
            self.keys += [None] * (max(map(len, self.rows), default=0) - len(self.keys))
            headings = enumerate((Words(language)(key) for key in missing), len(self.keys))
            self.unwritten.setdefault(-1, {}).update(headings)
            self.keys += missing

    def _is_free(self, row: Sequence[Cell], result: Result) -> bool:
        """Whether the row has room, or is this result's own row, left by an interrupted write."""
        cells = dict(zip(self.keys, row, strict=False))
        is_half_written = cells.get("solution") == result.solution and cells.get("moves") is None
        return self.has_room(row) or is_half_written

    def set_cells(self, number: int, cells: dict[int, Cell]) -> None:
        self.rows += [[]] * (number + 1 - len(self.rows))
        row = [*self.rows[number], *[None] * (len(self.keys) - len(self.rows[number]))]
        for place, cell in cells.items():
            if cell != row[place]:
                row[place] = self.unwritten.setdefault(number, {})[place] = cell
        self.rows[number] = row


def _attribute(key: str) -> str:
    """The attribute of `Result` that a column holds. The keys are stored, so they can't change."""
    return "flags" if key == "marks" else key


def changes(
    before: Sequence[Result], after: Sequence[Result]
) -> list[tuple[Result | None, Result]]:
    """Each result that the engine has added or changed: as it was (None if new), and as it is."""
    pairs = zip_longest(before, after)
    return [(old, new) for old, new in pairs if new and old is not new and old != new]


def translated(key: str | None, cell: Cell, language: str) -> Cell:
    """A cell with our words in another language. One that the player has changed stays as it is."""
    column = COLUMNS.get(key or "")
    if column and column.is_worded and column.read and isinstance(cell, str):
        with suppress(ValueError):
            value = column.read(cell)
            if any(column.write(value, Words(each)) == cell for each in LANGUAGES):
                return column.write(value, Words(language))
    return cell


def find_headings(top_rows: Rows, ours: tuple[str, ...] = KEYS) -> ResultsTable | None:
    """A table with no rows yet, whose columns are those that the first rows name."""
    found = [
        [key_of(text_of(cell).strip(), ours) if cell else None for cell in row] for row in top_rows
    ]
    keys = max(found, key=lambda keys: len(set(keys)), default=[])
    if len(set(keys)) < 4:
        return _without_headings(top_rows, ours)
    at = found.index(keys)
    for key in ours:
        if keys.count(key) > 1:  # the player has given a column of their own one of our headings
            kept = _likeliest_place(key, keys, top_rows[at + 1 :], ours)
            keys = [
                None if each == key and place != kept else each for place, each in enumerate(keys)
            ]
    used = {place for row in top_rows[at:] for place, cell in enumerate(row) if cell is not None}
    for before, key, after in zip((None, *ours), ours, ours[1:], strict=False):
        place = keys.index(after) - 1 if after in keys else -1
        is_between = before is None or before not in keys or keys.index(before) == place - 1
        if key not in keys and place in used and keys[place] is None and is_between:
            keys[place] = key  # its heading was typed over, but its neighbours give it away
    keys += [None] * (max(used) + 1 - len(keys))
    return ResultsTable(keys[: max(used) + 1], heading_row=at + 1)


def _likeliest_place(key: str, keys: list[str | None], rows: Rows, ours: tuple[str, ...]) -> int:
    """Of the columns headed `key`, the one that best fits our column order, then the fullest."""

    def fit(place: int) -> tuple[int, int]:
        others = [(at, other) for at, other in enumerate(keys) if other and other != key]
        in_order = sum(
            (at < place) == (ours.index(other) < ours.index(key)) for at, other in others
        )
        return in_order, sum(place < len(row) and row[place] is not None for row in rows)

    return max((place for place, each in enumerate(keys) if each == key), key=fit)


def _without_headings(top_rows: Rows, ours: tuple[str, ...]) -> ResultsTable | None:
    """The headings are gone, so the first game's size, such as 4x4, shows where the list is."""
    for above, row in enumerate(top_rows):
        for place, cell in enumerate(row[1:]):
            if _SIZE.fullmatch(text_of(cell)):
                return ResultsTable([*[None] * place, *ours], heading_row=above)
    return None
