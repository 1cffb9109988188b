"""Start the listener for a workbook that was opened by double-click, and keep it running."""

import logging
import subprocess
import sys
from pathlib import Path

import xlwings as xw

from puzzle15.hosts.excel import Excel, excel
from puzzle15.live.attach import HANDOVER_SECONDS, OutdatedError, session_id_of, sole_listener
from puzzle15.live.listener import Listener
from puzzle15.system import places

log = logging.getLogger("puzzle15.live.resident")  # __name__ is __main__ in the background


def answer_caller() -> None:
    """Handle the entries of the workbook that called RunPython, then start a listener for it."""
    places.start_log()
    host = excel(called_by_excel=True)

    def answer() -> None:
        book = _caller(host)
        try:
            session_id = session_id_of(book)
        except OutdatedError as outdated:
            outdated.tell_player(host)
            return
        with sole_listener(session_id) as is_free:
            if is_free:
                # All of it is done here, so the game is right even if no listener survives.
                Listener(host, book, session_id).settle()
                start_listener(session_id)

    host.when_not_busy(answer)


def start_listener(session_id: str) -> None:
    no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    own_group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    # It must not inherit stderr: that is a file, which RunPython reads and deletes.
    quiet = subprocess.DEVNULL
    try:
        subprocess.Popen(
            [sys.executable, "-B", "-m", "puzzle15.live.resident", session_id],
            cwd=Path(__file__).parents[2],  # where -m finds a package that isn't installed
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            creationflags=no_window | own_group,
            start_new_session=True,
        )
    except OSError:
        log.exception("No listener could be started, so each click will go through RunPython")


def run_listener(session_id: str) -> None:
    """Listen until the workbook closes. This runs in the process that `start_listener` starts."""
    places.start_log()
    host = excel()

    def listen() -> None:
        if book := host.find_session(session_id):
            Listener(host, book, session_id).listen()

    try:
        with sole_listener(session_id, HANDOVER_SECONDS) as is_free:
            if is_free:
                host.when_not_busy(listen)
    except Exception:
        log.exception("The listener stopped")  # it has no stderr
        raise


def _caller(host: Excel) -> xw.Book:
    # Book.caller() would cut a name at its first "=".
    arguments = dict(argument.partition("=")[::2] for argument in sys.argv)
    if "--wb" in arguments:
        return host.caller(arguments["--wb"], arguments.get("--hwnd", ""))
    return xw.Book.caller()  # the add-in's UDF server passes no arguments


if __name__ == "__main__":
    run_listener(sys.argv[1])
