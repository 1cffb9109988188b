"""LibreOffice Calc, started with a profile of our own and reached through a named pipe."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import xlwings as xw

from puzzle15.hosts import calc_engine
from puzzle15.hosts.base import Host
from puzzle15.hosts.calc_engine import BridgeProcess, CalcError
from puzzle15.hosts.hooks import tame_xlwings
from puzzle15.rules.errors import RefusalError
from puzzle15.system import places
from puzzle15.system.files import calc_lock_file, write_atomically

START_SECONDS, HANDOVER_SECONDS, QUIT_SECONDS = 90, 5, 2
_USUAL_PROGRAMS = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_AUTOCORRECTIONS = (
    "UseReplacementTable", "TwoCapitalsAtStart", "CapitalAtStartSentence", "SetInetAttribute",
    "ChangeOrdinalNumber", "ChangeDash", "AddNonBreakingSpace", "CorrectAccidentalCapsLock",
    "ReplaceSingleQuote", "ReplaceDoubleQuote", "ChangeAngleQuotes", "TransliterateRTL",
)  # fmt: skip
_TOOLBAR = "Office.UI.CalcWindowState/UIElements/States/*['private:resource/toolbar/{}']"
# No tips, news or questions in front of the game, and what is typed or pasted arrives as it is.
_PROFILE = {
    "Office.Common/AutoCorrect": dict.fromkeys(_AUTOCORRECTIONS, "false"),
    "Office.Calc/Dialogs/ClipboardTextImport": {"SkipEmptyCells": "false"},
    "Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    "Office.Common/Save/Document": {"WarnAlienFormat": "false"},
    "Office.Calc/Input": {"AutoInput": "false", "ReplaceCellsWarning": "false"},
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": "false"},
    "Office.UI.Infobar/Enabled": {"GetInvolved": "false", "Donate": "false"},
    # Without the toolbars, the board is bigger.
    _TOOLBAR.format("standardbar"): {"Visible": "false"},
    _TOOLBAR.format("formatobjectbar"): {"Visible": "false"},
    "Setup/Product": {"ooSetupLastVersion": "99.9"},
    # Always recalculate on opening: our saves leave old results in formulas, which Calc would show.
    "Office.Calc/Formula/Load": {"OOXMLRecalcMode": "0"},
    "Office.Common/Security/Scripting": {"BlockUntrustedRefererLinks": "true"},
}
_EMPTY_PROFILE = '<oor:items xmlns:oor="http://openoffice.org/2001/registry"></oor:items>'


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


@cache
def find_office() -> Path | None:
    found = shutil.which("soffice") or shutil.which("libreoffice")
    programs = map(Path, [found] if found else _USUAL_PROGRAMS)
    return next((program.resolve() for program in programs if program.exists()), None)


@cache
def find_uno_python() -> Path | None:
    """A Python that can import uno: LibreOffice's own, or else the system's."""
    office = find_office()
    beside = ("python.exe", "python", "../Resources/python")
    for python in (*(office.parent / name for name in beside if office), Path("/usr/bin/python3")):
        if python.is_file():
            trial = subprocess.run([python, "-I", "-c", "import uno"], capture_output=True)
            if trial.returncode == 0:
                return python
    return None


def why_not_installed() -> str | None:
    office = find_office()
    libraries = office and [*office.parent.parent.glob("*/*sclo.*")]
    if not libraries:
        return "LibreOffice Calc is not installed (Debian: libreoffice-calc)"
    if not find_uno_python():
        return "LibreOffice's Python support is not installed (Debian: python3-uno)"
    return None


class Calc(Host):
    name, title, trusts_macros = "calc", "LibreOffice Calc", True
    needs_listener = True

    def __init__(self) -> None:
        tame_xlwings()
        self.profile = places.calc_profile()
        self.pipe = f"puzzle15-{places.digest(self.profile)}"
        self.bridge_script = Path(__file__).with_name("calc_bridge.py")
        self._bridge: BridgeProcess | None = None
        self._connected = False
        self._office: subprocess.Popen[bytes] | None = None
        self._opened_paths: set[Path] = set()  # every path that an open workbook has had

    def why_missing(self) -> str | None:
        return why_not_installed() or (
            None if has_display() or self.books() else "there is no display"
        )

    def books(self) -> list[xw.Book]:
        if not self._connect():
            return []
        try:
            paths = self.bridge.call("books")
        except CalcError:
            self._connected = False
            if self._connect():
                raise
            return []  # nothing answers on the pipe, so Calc has ended
        self._opened_paths.update(map(Path, paths.values()))
        return [xw.Book(impl=calc_engine.Book(self.bridge, key)) for key in paths]

    def location(self, book: xw.Book) -> str:
        return book.fullname

    def open(self, path: Path) -> None:
        if not self._connect():
            self._start()
        if not self.bridge.call("open", str(path)):
            raise RefusalError(f"LibreOffice Calc could not open {path}.")

    def clear_stale_lock(self, path: Path) -> None:
        if self._holds_lock(path):
            with suppress(OSError):
                calc_lock_file(path).unlink()

    def _holds_lock(self, path: Path) -> bool:
        with suppress(OSError):  # the lock file names its owner's profile
            return self.profile.as_uri().encode() in calc_lock_file(path).read_bytes()
        return False

    def save(self, book: xw.Book) -> None:
        book.macro("PrepareToSave")()  # Calc fires BeforeSave only for its own Save command
        book.impl.call("save")

    def is_active(self, app: xw.App, book_name: str) -> bool:
        # Without a focused window, as when it is headless, Calc names no active document.
        return self.bridge.call("active") in (app.impl.book.key, None)

    def active_sheet(self, book: xw.Book) -> str:
        return str(book.impl.call("active_sheet"))

    def is_read_only(self, book: xw.Book) -> bool:
        return bool(book.impl.call("is_read_only"))

    def has_crashed(self, path: Path) -> bool:
        """Calc removes a workbook's lock file as it closes it, unless it dies first."""
        deadline = time.monotonic() + QUIT_SECONDS
        while any(map(self._holds_lock, {path, *self._opened_paths})) and not self.books():
            if time.monotonic() > deadline:
                return not self._connected
            time.sleep(0.05)
        return False

    def is_busy(self, error: Exception) -> bool:
        return False  # calls through UNO, LibreOffice's API, wait until Calc is ready

    def leave(self, book: xw.Book | None) -> None:
        """Close the workbook, which can't be played without Python, and quit Calc if it is idle."""
        if self._bridge is None:
            return
        if book is not None:
            with suppress(CalcError):  # Calc is showing a dialog, so the player will close it
                book.close()
        # If Calc doesn't answer, kill it only if it never had a workbook open, so no work is lost.
        is_quitting = not self._opened_paths
        if self._connected:
            with suppress(CalcError):
                is_quitting = self.bridge.call("quit_if_idle")
        self._bridge.close()
        self._bridge, self._connected = None, False
        if self._office and is_quitting:
            self._wait_or_kill(self._office)

    @property
    def bridge(self) -> BridgeProcess:
        if self._bridge is None:
            self._bridge = BridgeProcess([str(find_uno_python()), "-I", str(self.bridge_script)])
        return self._bridge

    def _connect(self) -> bool:
        if self._bridge and not self._bridge.is_alive:
            self._bridge.close()
            self._bridge, self._connected = None, False
        self._connected = self._connected or self.bridge.call("connect", self.pipe)
        return self._connected

    def _start(self) -> None:
        self._make_profile()
        command = [
            str(find_office()),
            f"-env:UserInstallation={self.profile.as_uri()}",
            f"--accept=pipe,name={self.pipe};urp;",
            *("--norestore", "--nologo", "--nodefault", "--nolockcheck"),
            *(() if has_display() else ("--headless",)),
        ]
        quiet = subprocess.DEVNULL
        # "svp" is the backend with no windows. Others look for a display even with --headless.
        environment = os.environ | ({} if has_display() else {"SAL_USE_VCLPLUGIN": "svp"})
        self._office = subprocess.Popen(
            command,
            env=environment,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            start_new_session=True,
        )
        deadline = time.monotonic() + START_SECONDS
        while not self._connect():
            if self._office.poll() is not None:
                # Our process may have passed its work to a Calc that another `play` just started.
                deadline = min(deadline, time.monotonic() + HANDOVER_SECONDS)
            if time.monotonic() > deadline:
                raise RefusalError("LibreOffice Calc did not start. Try --host terminal.")
            time.sleep(0.1)

    def _make_profile(self) -> None:
        """Put our settings last, where they win, also in a profile that an older version made."""
        file = self.profile / "user" / "registrymodifications.xcu"
        items = "".join(
            f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
            f"<value>{value}</value></prop></item>"
            for path, values in _PROFILE.items()
            for name, value in values.items()
        )
        old = file.read_text("utf-8") if file.exists() else _EMPTY_PROFILE
        write_atomically(file, old.replace("</oor:items>", items + "</oor:items>").encode())

    @staticmethod
    def _wait_or_kill(office: "subprocess.Popen[bytes]") -> None:
        try:
            office.wait(QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                office.kill()
            else:
                os.killpg(office.pid, 9)  # the group that we started, and nothing else
