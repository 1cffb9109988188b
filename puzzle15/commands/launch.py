"""Choose a workbook and a spreadsheet program, open the workbook, and listen to it."""

import gc
import io
import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from puzzle15 import hosts
from puzzle15.app.state import State
from puzzle15.commands import say
from puzzle15.hosts.base import Host
from puzzle15.live import autosave
from puzzle15.live.attach import HANDOVER_SECONDS, OutdatedError, sole_listener, take_over
from puzzle15.live.listener import Listener
from puzzle15.rules.errors import RefusalError
from puzzle15.system import places
from puzzle15.system.files import exclusively
from puzzle15.system.signals import Stop
from puzzle15.terminal import play as terminal
from puzzle15.workbook.safety import check_safe_for_calc
from puzzle15.workbook.saved_file import Say, read_saved
from puzzle15.workbook.storage import SavedWorkbook

if TYPE_CHECKING:
    import xlwings as xw

log = logging.getLogger(__name__)

T = TypeVar("T")
Start = Callable[[State], State]  # a handler that applies the command's options
MACRO_WAIT_SECONDS = 600
HUNG_SECONDS = 5  # after this long, a second Ctrl+C stops waiting for a program that has hung
_POLL_SECONDS, _PROMPT_AFTER = 0.1, 3.0


def launch(workbook: Path | None, host_name: str, start: Start, stop: Stop, photo: bytes) -> None:
    places.start_log()
    host = _choose_host(host_name)
    path = _choose_workbook(workbook)
    if photo:
        with stop.interrupting():
            _keep_photo(host, path, photo)
    if host is None:
        _play_in_terminal(path, start, stop)
    else:
        waiting = f"Waiting for {host.title}: answer any dialog, or press Ctrl+C again to leave it."
        with (
            places.copying_errors_to(sys.stderr),
            stop.if_delayed(HUNG_SECONDS, lambda: say(waiting)),
        ):
            _play_in(host, path, start, stop)


def _choose_host(name: str) -> Host | None:
    reasons = []
    for candidate in hosts.SPREADSHEETS:
        if name in (candidate, "auto"):
            host = hosts.spreadsheet(candidate)
            if not (reason := host.why_missing()):
                say(f"Playing in {host.title} (--host {host.name}).")
                return host
            if name == candidate:
                raise RefusalError(f"Can't play in {host.title}: {reason}.")
            reasons.append(f"\n  Not in {host.title}: {reason}.")
    say("Playing in the terminal." + "".join(reasons))
    return None


def _keep_photo(host: Host | None, path: Path, photo: bytes) -> None:
    """Build the photo into the workbook's file, which must not be open in a spreadsheet program."""
    if host and _with_retries(host, lambda: host.find(path) is not None, say):
        host.leave(None)
        raise RefusalError(f"{path.name} is open. Save and close it, then give --picture again.")
    with exclusively(path):
        if host:
            host.clear_stale_lock(path)
        saved = SavedWorkbook(path, say)
        saved.contents.photo = photo
        saved.save(redraw=True)
    if host is None:
        say("The terminal shows numbers. The photo is kept in the workbook, for Excel or Calc.")


def _choose_workbook(workbook: Path | None) -> Path:
    path = places.workbook_to_use(workbook)
    if workbook and path != places.real(workbook):
        say(f"{workbook} is the project's master copy, which playing never changes.")
    if not workbook or path != places.real(workbook):
        say(f"Your workbook is {places.own_copy()}")
    return path


def _play_in_terminal(path: Path, start: Start, stop: Stop) -> None:
    errors = io.StringIO()  # printed at the end, since each move clears the screen
    try:
        with places.copying_errors_to(errors), exclusively(path):
            with stop.interrupting():
                saved = SavedWorkbook(path, say)
            terminal.play(saved, start, stop, say)
    finally:
        with suppress(OSError):  # the terminal may have been closed
            sys.stderr.write(errors.getvalue())


def _play_in(host: Host, path: Path, start: Start, stop: Stop) -> None:
    ours = None  # the workbook, if we opened it and it is still open at the end
    try:
        with stop.interrupting():
            we_open = _open_if_closed(host, path)
            book, session_id = wait_for_macros(host, path, say)
        with sole_listener(session_id, HANDOVER_SECONDS) as is_free:
            if not is_free:
                return
            with stop.interrupting():
                listener = _with_retries(host, lambda: Listener(host, book, session_id), say)
            listener.referee.handle(start)
            say("Ready. Close the workbook, or press Ctrl+C, to stop.")
            try:
                with stop.interrupting(after=HUNG_SECONDS):
                    listener.listen(stop.is_asked)
                    if host.has_crashed(path):
                        losses = _rescue_unsaved(listener, path)
                        raise RefusalError(f"{host.title} has crashed. {losses}")
                    if we_open and stop.is_asked():
                        _save_before_leaving(listener, path)
                        ours = book
            except KeyboardInterrupt:
                losses = _rescue_unsaved(listener, path)
                raise RefusalError(f"{host.title} is not answering. {losses}") from None
    finally:
        with stop.interrupting(after=HUNG_SECONDS):
            host.leave(ours)


def _open_if_closed(host: Host, path: Path) -> bool:
    if _with_retries(host, lambda: host.find(path) is not None, say):
        say(f"{path.name} is open already.")
        return False
    open_saved(host, path, say)
    gc.collect()  # free the memory that saving used, so the solver can reuse it
    return True


def open_saved(host: Host, path: Path, say: Say) -> None:
    with exclusively(path):
        host.clear_stale_lock(path)
        saved = SavedWorkbook(path, say)
        # Calc runs macros without asking, so replace the file's macros with freshly built ones.
        if host.trusts_macros:
            check_safe_for_calc(saved.file, path)
            saved.save(replace_macros=True)
        elif saved.needs_saving:
            saved.save()
        _with_retries(host, lambda: host.can_open(saved.path), say)
        host.open(saved.path)


def wait_for_macros(host: Host, path: Path, say: Say) -> tuple["xw.Book", str]:
    """Wait through Protected View and Enable Content, which are the player's to answer."""
    was_seen = False

    def attach() -> "tuple[xw.Book, str] | None":
        nonlocal was_seen
        book = host.find(path)
        if book is None and was_seen:
            raise RefusalError(f"{path.name} was closed before its macros were enabled.")
        was_seen = book is not None
        if book is None:
            return None
        # Only Calc is refused: Excel can edit a read-only workbook, so it just shows a warning.
        if host.needs_listener and host.is_read_only(book):
            raise RefusalError(f"{book.name} is open read-only, so no tile could move. Close it.")
        try:
            return book, take_over(book)
        except OutdatedError as outdated:
            raise RefusalError(outdated.tell_player(host)) from None

    return _with_retries(host, attach, say)


def _save_before_leaving(listener: Listener, path: Path) -> None:
    if not listener.connection.host.needs_listener:
        return
    if trouble := autosave.save(listener.connection, listener.referee.state.saved, path):
        if trouble.key != "saved_again":
            raise RefusalError(trouble.text())
        say(trouble.text())


def _rescue_unsaved(listener: Listener, path: Path) -> str:
    """Put any unsaved game in another file, and return a sentence that says where it is."""
    saved = listener.referee.state.saved
    name = listener.connection.cells.name  # a new name, after Save As
    with suppress(RefusalError):
        kept = read_saved(path.with_name(name)).contents.saved
        games = [(each.game.start, each.game.done, each.settings) for each in (kept, saved)]
        if games[0] == games[1] and len(kept.results) == len(saved.results):
            return "Nothing of the game was unsaved."
    if rescued := autosave.rescue_game(saved, path):
        return f"The game had not been saved, so it was put in {rescued}"
    return f"The game had not been saved. Its position was {saved.game.board}"


def _with_retries(host: Host, attempt: Callable[[], T | None], say: Say) -> T:
    began, has_prompted, cause = time.monotonic(), False, ""
    while time.monotonic() - began < MACRO_WAIT_SECONDS:
        try:
            if (result := attempt()) is not None:
                return result
        except RefusalError:
            raise
        except Exception as error:
            if remedy := host.explain(error):
                raise RefusalError(remedy) from error
            if cause != f" ({error})":
                log.warning("Waiting for %s: %r", host.title, error)
            cause = f" ({error})"
        if not has_prompted and time.monotonic() - began > _PROMPT_AFTER:
            say(f"Waiting for {host.title}: answer any dialog, and enable editing and macros.")
            has_prompted = True
        time.sleep(_POLL_SECONDS)
    raise RefusalError(
        f"{host.title} did not run the workbook's macros{cause}. Try puzzle15 doctor."
    )
