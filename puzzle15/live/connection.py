"""Stay connected to one open workbook through Save As and renamed tabs, until it closes."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from puzzle15.hosts.base import Host
from puzzle15.hosts.cellio import BookCells, sheet_names
from puzzle15.live.inbox import Mail
from puzzle15.workbook import formats
from puzzle15.workbook.game_sheet import MAIL

if TYPE_CHECKING:
    import xlwings as xw

log = logging.getLogger(__name__)


class ClosedError(Exception):
    """The workbook was closed, or another listener has taken it over."""


class Connection:
    def __init__(self, host: Host, book: "xw.Book", session_id: str) -> None:
        self.host, self.session_id = host, session_id
        self.cells = BookCells(book)
        self._noted_name = Mail.from_rows(self.cells.read(MAIL)).book_name
        self._logged: set[str] = set()

    def read_mail(self) -> Mail:
        for step in sorted(self.cells.failed_steps - self._logged):
            log.warning("%s refused this, and play goes on without it: %s", self.host.title, step)
            self._logged.add(step)
        mail = Mail.from_rows(self.cells.read(MAIL))
        if not mail.session_id.startswith("opened"):
            self._attach()  # the session id's cell is damaged, so have VBA write it again
        if mail.session_id != self.session_id or mail.book_name != self._noted_name:
            self._find_again()
            # Read again, as the old reference may have pointed to another workbook.
            mail = Mail.from_rows(self.cells.read(MAIL))
        self._noted_name = mail.book_name
        return mail

    def reconnect(self) -> None:
        """After a call has failed: follow a renamed workbook, and restore the tabs' names."""
        with suppress(Exception):  # if the workbook has gone, the search below will say so
            tabs = sheet_names(self.cells.book)
            if tabs and formats.GAME not in tabs:  # the search needs that tab's name
                self._attach()
        self._find_again()
        self._attach()

    def has_sheet(self, name: str) -> bool:
        """The player can delete a sheet, and the game must go on without it."""
        if name in sheet_names(self.cells.book):
            return True
        self._attach()  # this restores the name, if the sheet was only renamed
        return name in sheet_names(self.cells.book)

    # The next two methods use no macro, since running one disturbs a player in the VBA editor.

    def is_player_here(self) -> bool:
        return self.host.is_active(self.cells.app, self.cells.name)

    def active_sheet(self) -> str:
        return self.host.active_sheet(self.cells.book)

    def _attach(self) -> None:
        self.cells.run("Attach", "join")

    def _find_again(self) -> None:
        book = self.host.find_session(self.session_id)
        if book is None:
            raise ClosedError
        self.cells = BookCells(book)
