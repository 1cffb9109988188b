"""Excel on Windows and macOS, through xlwings' own engines."""

import logging
import os
import subprocess
import sys
import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import xlwings as xw

from puzzle15.hosts.base import Host
from puzzle15.hosts.cellio import BookCells
from puzzle15.hosts.hooks import tame_xlwings
from puzzle15.rules.errors import RefusalError

log = logging.getLogger(__name__)


class Excel(Host):
    name, title, trusts_macros = "excel", "Excel", False
    is_mac = False

    def __init__(self, called_by_excel: bool = False) -> None:
        tame_xlwings(called_by_excel=called_by_excel)
        self._started_excel = False

    @abstractmethod
    def is_installed(self) -> bool: ...

    @abstractmethod
    def addin_folders(self) -> list[Path]:
        """Where an add-in may be, starting with the folder that Excel always loads."""

    @abstractmethod
    def caller(self, book_name: str, window: str) -> xw.Book:
        """The workbook that called RunPython."""

    @abstractmethod
    def _double_click(self, path: Path) -> None: ...

    @abstractmethod
    def _quit(self, app: xw.App) -> None:
        """Quit Excel. xlwings' own quit discards changes and, on Windows, kills other Excels."""

    def has_engine(self) -> bool:
        return any(engine.name == "excel" for engine in xw.engines)

    def why_missing(self) -> str | None:
        if not self.has_engine():
            return "xlwings can't reach Excel from here: that takes Windows or macOS"
        return None if self.is_installed() else "Excel is not installed"

    def apps(self) -> list[xw.App]:
        return [app for engine in xw.engines if engine.name == "excel" for app in engine.apps]

    def can_open(self, path: Path) -> bool:
        for book in self.books():
            if book.name.casefold() == path.name.casefold():
                raise RefusalError(
                    f"Excel has another {book.name} open, and can't open two of one name. "
                    "Close or rename one."
                )
        return True

    def open(self, path: Path) -> None:
        # If opened through automation, Excel would run macros without asking, and load no add-ins.
        self._started_excel = not self.apps()
        self._double_click(path)

    def is_active(self, app: xw.App, book_name: str) -> bool:
        try:
            return app.books.active.name == book_name
        except AttributeError:  # no workbook is active while a Protected View window is
            return False

    def leave(self, book: xw.Book | None) -> None:
        if self._started_excel and book is None:
            with suppress(Exception):  # it is usually quitting already
                for app in self._idle_apps():
                    self._quit(app)

    @abstractmethod
    def _idle_apps(self) -> list[xw.App]:
        """The Excel that we started, if nothing at all is open in it."""


class WindowsExcel(Excel):
    # COM error codes: call rejected, retry later, and Excel's own for when a cell is being edited.
    _BUSY = frozenset({0x80010001, 0x8001010A, 0x800AC472})
    _GIVE_UP_SECONDS = 3
    _app: xw.App | None = None

    def __init__(self, called_by_excel: bool = False) -> None:
        super().__init__(called_by_excel)
        # For each window, the times of its first and last failure.
        self._failures: dict[int | None, tuple[float, float]] = {}

    def is_installed(self) -> bool:
        if sys.platform == "win32":
            import winreg

            with suppress(OSError):
                return bool(winreg.QueryValue(winreg.HKEY_CLASSES_ROOT, r"Excel.Application\CLSID"))
        return False

    def addin_folders(self) -> list[Path]:
        own = Path(os.environ["APPDATA"], "Microsoft")
        programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
        shared = [Path(each, "Microsoft Office/root/Office16/XLSTART") for each in programs]
        return [own / "Excel" / "XLSTART", own / "AddIns", *shared]

    def books(self) -> Iterator[xw.Book]:
        failure = None
        for app in self.apps():
            try:
                books = list(app.books)
            except OSError as error:
                if not self._has_failed_for_long(app):
                    failure = error
                continue
            self._failures.pop(app.hwnd, None)
            # xlwings can't find an Excel again once its last workbook has closed.
            self._app = self._app or (app if self._started_excel else None)
            yield from books
        if failure:
            raise failure

    def _has_failed_for_long(self, app: xw.App) -> bool:
        """Record that an Excel didn't answer, and return whether that has gone on for a while.

        Any Excel can fail for a moment. One that keeps failing has only Protected View windows.
        """
        now = time.monotonic()
        first, last = self._failures.get(app.hwnd, (now, now))
        if now - last > self._GIVE_UP_SECONDS:
            first = now  # the last failure was long ago, so start counting again
        self._failures[app.hwnd] = first, now
        if last - first < self._GIVE_UP_SECONDS <= now - first:
            log.warning("An Excel doesn't answer, and is taken to have no workbook open")
        return now - first >= self._GIVE_UP_SECONDS

    def caller(self, book_name: str, window: str) -> xw.Book:
        try:  # straight to the calling Excel, so that another one that is busy can't get in the way
            app = xw.App(impl=sys.modules["xlwings._xlwindows"].App(xl=int(window)))
        except (KeyError, AttributeError, TypeError):  # that way is private, and may have changed
            return next(book for book in self.books() if book.name == book_name)
        return app.books[book_name]

    def location(self, book: xw.Book) -> str:
        return str(book.api.FullName)

    def save(self, book: xw.Book) -> None:
        book.api.Save()  # Book.save would switch DisplayAlerts off meanwhile

    def active_sheet(self, book: xw.Book) -> str:
        return str(book.api.ActiveSheet.Name)

    def is_read_only(self, book: xw.Book) -> bool:
        return bool(book.api.ReadOnly)

    def is_busy(self, error: Exception) -> bool:
        if type(error).__name__ == "com_error":
            code, _, details, _ = error.args
            codes = {code, details[5] if details else 0}
            return any((code or 0) & 0xFFFFFFFF in self._BUSY for code in codes)
        # pywin32 reports a rejected call as a missing attribute; xlwings corrects that for reads.
        rejected_write = isinstance(error, AttributeError) and "can not be set" in str(error)
        return rejected_write or type(error).__name__ == "ExcelBusyError"

    def may_be_busy(self, error: Exception) -> bool:
        return isinstance(error, OSError)  # from looking for Excel's window

    def _double_click(self, path: Path) -> None:
        os.startfile(path)  # type: ignore[attr-defined, unused-ignore]

    def _idle_apps(self) -> list[xw.App]:
        app = self._app
        return [app] if app and not len(app.books) + app.api.ProtectedViewWindows.Count else []

    def _quit(self, app: xw.App) -> None:
        app.api.Quit()


class MacExcel(Excel):
    is_mac = True
    _TIMED_OUT, _NOT_PERMITTED = -1712, -1743

    def is_installed(self) -> bool:
        folders = (Path("/Applications"), Path.home() / "Applications")
        return any((folder / "Microsoft Excel.app").exists() for folder in folders)

    def addin_folders(self) -> list[Path]:
        own = Path.home() / "Library/Group Containers/UBF8T346G9.Office/User Content.localized"
        return [own / "Startup.localized" / "Excel", own / "Add-Ins.localized"]

    def books(self) -> Iterator[xw.Book]:
        for app in self.apps():
            # Iterating gives references by index, which shift when another workbook closes.
            yield from [app.books[book.name] for book in app.books]

    def caller(self, book_name: str, window: str) -> xw.Book:
        return next(app.books[book_name] for app in self.apps() if book_name in app.books)

    def location(self, book: xw.Book) -> str:
        return str(book.api.full_name.get())  # Book.fullname can raise a prompt

    def save(self, book: xw.Book) -> None:
        BookCells(book).run("SaveThisWorkbook")  # unlike Book.save, it can't save the wrong book

    def active_sheet(self, book: xw.Book) -> str:
        return str(book.api.active_sheet.name.get())

    def is_read_only(self, book: xw.Book) -> bool:
        return book.api.read_only.get() is True

    def is_busy(self, error: Exception) -> bool:
        return getattr(error, "errornumber", None) == self._TIMED_OUT

    def may_be_busy(self, error: Exception) -> bool:
        # Which codes Excel gives during a click or an edit is not documented.
        return hasattr(error, "errornumber") and not self.explain(error)

    def explain(self, error: Exception) -> str | None:
        if getattr(error, "errornumber", None) != self._NOT_PERMITTED:
            return None
        return (
            "macOS won't let Python control Excel (-1743). Allow it in System Settings > "
            "Privacy & Security > Automation."
        )

    def _double_click(self, path: Path) -> None:
        subprocess.run(["open", "-b", "com.microsoft.Excel", str(path)], check=True)

    def _idle_apps(self) -> list[xw.App]:
        return [app for app in self.apps()[:1] if not len(app.books)]

    def _quit(self, app: xw.App) -> None:
        app.api.quit()


def excel(called_by_excel: bool = False) -> Excel:
    is_mac = sys.platform == "darwin" or "xlwings._xlmac" in sys.modules
    kind = MacExcel if is_mac else WindowsExcel
    return kind(called_by_excel)
