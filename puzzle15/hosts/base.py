"""What the rest of the program needs from a spreadsheet program."""

import logging
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from puzzle15.hosts.cellio import BookCells, sheet_names
from puzzle15.system import places
from puzzle15.workbook import formats

if TYPE_CHECKING:
    import xlwings as xw

log = logging.getLogger(__name__)

T = TypeVar("T")
MAX_RETRIES = 20  # after an error that may or may not mean a busy program


class Host(ABC):
    name: str
    title: str
    # True if `open` turns macros on without asking, so the file's macros must be rebuilt first.
    trusts_macros: bool
    # True if the workbook can't start Python by itself, so it is saved and closed when we stop.
    needs_listener = False

    @abstractmethod
    def why_missing(self) -> str | None:
        """Why this program can't be used here, or None if it can."""

    @abstractmethod
    def books(self) -> Iterable["xw.Book"]:
        """The open workbooks. A failed search raises, so that it isn't taken for an empty list."""

    @abstractmethod
    def location(self, book: "xw.Book") -> str:
        """The workbook's path, or its URL if it is on OneDrive."""

    @abstractmethod
    def open(self, path: Path) -> None:
        """Start opening a workbook. `find` gives it once it is there."""

    @abstractmethod
    def save(self, book: "xw.Book") -> None: ...

    @abstractmethod
    def is_active(self, app: "xw.App", book_name: str) -> bool:
        """Whether this is the active workbook."""

    @abstractmethod
    def active_sheet(self, book: "xw.Book") -> str: ...

    @abstractmethod
    def is_read_only(self, book: "xw.Book") -> bool: ...

    @abstractmethod
    def is_busy(self, error: Exception) -> bool:
        """Whether the error only means "not now": a cell is being edited, or a dialog is open."""

    @abstractmethod
    def leave(self, book: "xw.Book | None") -> None:
        """Tidy up after playing. `book` is one that we opened and that is still open."""

    def can_open(self, path: Path) -> bool:
        """Return True, or raise a RefusalError that says why the file can't be opened."""
        return True

    def clear_stale_lock(self, path: Path) -> None:  # noqa: B027 (most hosts leave none)
        """Remove a lock file that only a crash of our own program can have left."""

    def has_crashed(self, path: Path) -> bool:
        """Whether the workbook has gone because the program crashed, and not by being closed."""
        return False  # Excel recovers its own files

    def explain(self, error: Exception) -> str | None:
        """A remedy for an error that waiting won't cure."""
        return None

    def may_be_busy(self, error: Exception) -> bool:
        """Whether the error might mean a busy program, so that a few retries are worthwhile."""
        return False

    def when_not_busy(self, action: Callable[[], T], pause: float = 0.25) -> T:
        """Call `action` and return its result, trying again while the program is busy."""
        tries_left = MAX_RETRIES
        while True:
            try:
                return action()
            except Exception as error:
                if not self.is_busy(error):
                    if not (self.may_be_busy(error) and tries_left):
                        raise
                    log.warning("Couldn't reach %s: %r", self.title, error)
                    tries_left -= 1
            time.sleep(pause)

    def find(self, path: Path) -> "xw.Book | None":
        return next((book for book in self.books() if self._is_at(book, path)), None)

    def is_own_copy(self, book: "xw.Book") -> bool:
        return self._is_at(book, places.own_copy())

    def find_session(self, session_id: str) -> "xw.Book | None":
        """The open workbook whose Game sheet holds this session id, whatever its name is now."""
        for book in self.books():
            is_ours = formats.GAME in sheet_names(book)
            if is_ours and BookCells(book).read(formats.SESSION_ID) == [[session_id]]:
                return book
        return None

    def _is_at(self, book: "xw.Book", path: Path) -> bool:
        location = self.location(book)
        if "://" in location:
            # Excel can't have two workbooks of one name open, and a URL has no local form.
            return places.is_on_onedrive(path) and book.name.casefold() == path.name.casefold()
        try:
            return path.samefile(location)
        except OSError:  # the file may have been moved or renamed while it was open
            return os.path.realpath(path) == os.path.realpath(location)
