"""Keep the game, the results and the player's photo in the browser, and lose nothing silently.

Each is JSON with a format version. Whatever a released version has stored must be read for ever.
"""

import itertools
import json
import secrets
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from puzzle15.app import serialize
from puzzle15.app.cell_values import Cell, text_of
from puzzle15.app.old_formats import upgraded
from puzzle15.app.results import Result, Results
from puzzle15.app.results.table import KEYS, ResultsTable
from puzzle15.app.serialize import expect
from puzzle15.app.settings import Settings
from puzzle15.app.state import Saved
from puzzle15.words import Message

FORMAT_VERSION = 3
GAME, RESULTS = "puzzle15 game", "puzzle15 results"
PICTURE, ARROWS = "puzzle15 picture", "puzzle15 arrows"
TAB = "puzzle15 tab"  # which tab is playing
DAMAGED = "puzzle15 damaged"  # with a number: a copy of something that could not be read
LASTING = "puzzle15 lasting"  # the request for lasting storage: "granted", "refused" or "told"
SPARE_ROOM = 100_000  # characters that an import must leave free, for the games to come

T = TypeVar("T")


class Store(Protocol):
    """The browser's localStorage. It raises an error when it is full."""

    def getItem(self, key: str) -> object: ...
    def setItem(self, key: str, text: str) -> None: ...


class Storage:
    def __init__(self, store: Store | None) -> None:
        """`store` is None if the browser has storage switched off."""
        self._store = store
        self._refusal = Message("storage_off") if store is None else None  # why nothing is written
        self.found_damage = False
        self._tab = self._read(TAB)
        self._name = secrets.token_hex(8)
        # Texts still to be written. `_first` holds this tab's name and backups of damaged data,
        # and must be stored before `_unsaved` overwrites anything.
        self._first: dict[str, str] = {TAB: self._name}
        self._unsaved: dict[str, str] = {}
        # A cache of each result's row, by its `id`, so that saving a win converts only that result.
        self._rows: dict[int, tuple[Result, list[Cell]]] = {}

        results = self._load(RESULTS, self._read_results) or []
        saved = self._load(GAME, lambda stored: _read_game(stored, results))
        self.saved = saved or Saved(Saved.new(Settings()).game, results=Results(results))
        if len(self.saved.results) > len(results):  # loading version 1 can add a given-up game
            self._unsaved[RESULTS] = self._results_text(self.saved.results)
            self.save(self.saved)
        self.flush()

    @property
    def is_taken(self) -> bool:
        """Whether another tab has started playing since this one did."""
        return self._read(TAB) not in (self._tab, self._name, "")

    @property
    def trouble(self) -> Message | None:
        """Why a reload would lose something, or None if everything is saved."""
        return self._refusal or (Message("storage_full") if self._first or self._unsaved else None)

    @property
    def has_unsaved_results(self) -> bool:
        return RESULTS in self._unsaved

    def damaged_texts(self) -> list[str]:
        stored = (self._read(f"{DAMAGED} {number}") for number in itertools.count(1))
        waiting = [text for key, text in self._first.items() if key != TAB]
        return [*itertools.takewhile(bool, stored), *waiting]

    def load_text(self, key: str) -> str:
        return self._load(key, lambda stored: expect(stored["text"], str)) or ""

    def save_text(self, key: str, text: str) -> None:
        self._queue(key, text=text)
        self.flush()

    def save(self, saved: Saved) -> None:
        # Results go first: if the page dies between the two, a win is kept and not lost.
        if saved.results is not self.saved.results:
            self._unsaved[RESULTS] = self._results_text(saved.results)
        self._queue(GAME, **serialize.save(saved))
        self.saved = saved
        self.flush()

    def has_room(self, results: Sequence[Result]) -> bool:
        """Whether these results fit. Only trying tells, so if they do, they are now stored."""
        if self._refusal:  # nothing is stored anyway, and the player has been told
            return True
        self.flush()
        text = self._results_text(results) + " " * SPARE_ROOM
        return not self._first and self._write(RESULTS, text)

    def flush(self) -> None:
        """Write what is waiting. Storage that was full may have room by now."""
        for waiting in (self._first, self._unsaved):
            for key in [key for key, text in waiting.items() if self._write(key, text)]:
                del waiting[key]
            if waiting:
                return

    def _queue(self, key: str, **contents: object) -> None:
        self._unsaved[key] = _as_json(**contents)

    def _results_text(self, results: Sequence[Result]) -> str:
        table = ResultsTable()
        pairs = [self._rows.get(id(each)) or (each, table.row_of(each, "en")) for each in results]
        self._rows = {id(result): (result, row) for result, row in pairs}
        return _as_json(keys=KEYS, rows=[row for _, row in pairs])

    def _read_results(self, stored: dict[str, Any]) -> list[Result]:
        keys: list[str | None] = [expect(key, str) for key in expect(stored["keys"], list)]
        rows = expect(stored["rows"], list)
        results = upgraded(ResultsTable(keys, rows=[row for row in rows if _is_row(row)])).read()
        text = self._results_text(results)
        if len(results) < len(rows):
            self._set_aside(RESULTS)
            self._unsaved[RESULTS] = text
        return results

    def _load(self, key: str, read: Callable[[dict[str, Any]], T]) -> T | None:
        if not (text := self._read(key)):
            return None
        try:
            stored = serialize.json_object(text)
            if expect(stored["format"], int) <= FORMAT_VERSION:
                return read(stored)
            self._refusal = Message("storage_newer")
        except (ValueError, LookupError, TypeError, ArithmeticError):
            self._set_aside(key)
            self._unsaved[key] = ""
        return None

    def _set_aside(self, key: str) -> None:
        self._first[f"{DAMAGED} {len(self.damaged_texts()) + 1}"] = self._read(key)
        self.found_damage = True

    def _read(self, key: str) -> str:
        text = self._store.getItem(key) if self._store is not None else None
        return text if isinstance(text, str) else ""

    def _write(self, key: str, text: str) -> bool:
        if self._refusal or self._store is None:
            return False
        try:
            self._store.setItem(key, text)
        except Exception:  # JavaScript's error, whose class only Pyodide has
            return False
        return True


def _as_json(**contents: object) -> str:
    return json.dumps({"format": FORMAT_VERSION, **contents}, separators=(",", ":"))


def _read_game(stored: dict[str, Any], results: list[Result]) -> Saved:
    if stored["format"] == 1:  # a list of one-cell rows
        rows = zip(serialize.ROWS, expect(stored["rows"], list), strict=True)
        stored = {name: text_of(cell) for name, (cell,) in rows}
    texts = {name: text for name, text in stored.items() if isinstance(text, str)}
    return serialize.load(texts, results)


def _is_row(row: object) -> bool:
    return isinstance(row, list) and all(isinstance(cell, Cell | int) for cell in row)
