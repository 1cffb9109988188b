"""Become the one listener of an open workbook."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from filelock import Timeout

from puzzle15.app import serialize
from puzzle15.hosts.base import Host
from puzzle15.hosts.cellio import BookCells, sheet_names
from puzzle15.rules.errors import RefusalError
from puzzle15.system import places
from puzzle15.words import Message, system_language
from puzzle15.workbook import formats, game_sheet
from puzzle15.workbook.cells import Area, text_of
from puzzle15.workbook.macros import contract

if TYPE_CHECKING:
    import xlwings as xw

HANDOVER_SECONDS = 3


class OutdatedError(RefusalError):
    """Another version built the open workbook. Its cells may be anywhere, so it isn't played."""

    def __init__(self, book: "xw.Book", status: Area) -> None:
        self._cells, self._status = BookCells(book), status
        super().__init__(f"{self._cells.name} was built by another version of puzzle15.")

    def tell_player(self, host: Host) -> str:
        """Write the upgrade command in the workbook's Status cell, and return the whole message."""
        cells, location = self._cells, host.location(self._cells.book)
        file = cells.name if "://" in location else location  # OneDrive gives only a URL
        command = "puzzle15" if host.is_own_copy(cells.book) else f'puzzle15 play "{file}"'
        message = Message("outdated", command=command)
        if self._status.sheet not in sheet_names(cells.book):
            raise RefusalError(f"{self} {message.text()}")
        # If the other version's listener holds the lock, it is still playing, so write nothing.
        lock = places.lock(text_of(cells.read(formats.SESSION_ID)[0][0]))
        with suppress(TimeoutError), lock.acquire(timeout=0):
            cells.write(self._status, [[message.text(self._language())]])
            # Acknowledge every entry, or VBA would start Python again and overwrite the message.
            cells.write(formats.ACKNOWLEDGED, cells.read(formats.POSTED))
        return f"{self} {message.text()}"

    def _language(self) -> str:
        with suppress(serialize.DamagedError):
            texts = game_sheet.texts_in(self._cells.read(formats.SAVED_GAME))
            return serialize.load_settings(texts).effective_language
        return system_language()


def session_id_of(book: "xw.Book", *, take_over: bool = False) -> str:
    """The id that VBA gave this workbook when it opened. Raises until macros are enabled."""
    cells = BookCells(book)
    if formats.GAME not in sheet_names(book):
        raise RefusalError(f"{cells.name} is not a puzzle15 workbook.")
    version = formats.read_version(cells.read(formats.FORMAT), cells.name)
    stamp = formats.read_stamp(version, cells.read(formats.STAMP)[0][0] if version > 3 else None)
    if stamp.contract != contract():
        raise OutdatedError(book, stamp.status)
    cells.run("Attach", "take over" if take_over else "join")
    return text_of(cells.read(formats.SESSION_ID)[0][0])


@contextmanager
def sole_listener(session_id: str, wait: float = 0) -> Iterator[bool]:
    """Try to lock this session for the `with` block, and yield whether that worked."""
    lock = places.lock(session_id)
    with suppress(Timeout):
        lock.acquire(timeout=wait)
    try:
        yield lock.is_locked
    finally:
        lock.release()


def take_over(book: "xw.Book") -> str:
    """Return a session id for us. If the session has a listener, a new id makes that one stop."""
    session_id = session_id_of(book)
    with sole_listener(session_id) as is_free:
        if is_free:
            return session_id
    new_session_id = session_id_of(book, take_over=True)
    with sole_listener(session_id, HANDOVER_SECONDS):  # lets it finish the move that it is writing
        return new_session_id
