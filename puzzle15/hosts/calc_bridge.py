"""A helper process that controls Calc through UNO, which is LibreOffice's API.

It runs in LibreOffice's own Python, the only one sure to have `uno`, and answers lines of JSON.
It imports nothing from puzzle15, and keeps to what Python 3.9 can run.
"""

from __future__ import annotations

import json
import os
import queue
import sys
from collections.abc import Callable
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.task import XInteractionHandler

ALWAYS_RUN_MACROS, NEVER_UPDATE_LINKS = 4, 0
Answer = dict[str, Any]


class MainThreadCall(unohelper.Base, XCallback):  # type: ignore[misc]
    """A callback for LibreOffice's main thread. On other threads, macros and loads can deadlock."""

    def __init__(self, work: Callable[[], Answer]) -> None:
        self.work = work
        self.answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()

    def notify(self, _data: object) -> None:
        self.answers.put(self.work())


class SaveAnyway(unohelper.Base, XInteractionHandler):  # type: ignore[misc]
    """Answers yes when Calc asks whether to save over a changed file, so no dialog appears."""

    def handle(self, request: Any) -> None:
        approve = uno.getTypeByName("com.sun.star.task.XInteractionApprove")
        for choice in request.getContinuations():
            if choice.queryInterface(approve):
                choice.select()


class BridgeServer:
    # These methods change no document, so they needn't wait for the main thread.
    on_any_thread = frozenset({"connect", "clear_cache", "read", "path"})

    def __init__(self) -> None:
        self.desktop: Any = None
        self.main_thread: Any = None
        self.dialogs: Any = None
        # One callback is reused for every call, as UNO never frees an object that it was given.
        self.request = MainThreadCall(dict)
        self.documents: dict[str, Any] = {}
        self.cache: dict[tuple[str, ...], Any] = {}

    def connect(self, pipe: str) -> bool:
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            return False
        self.desktop = context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        self.main_thread = context.ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
        self.dialogs = context.ServiceManager.createInstance("com.sun.star.task.InteractionHandler")
        return self.desktop is not None

    def answer(self, method: str, arguments: list[Any]) -> Answer:
        def work() -> Answer:
            return attempt(lambda: getattr(self, method)(*arguments))

        return work() if method in self.on_any_thread else self.on_main_thread(work)

    def on_main_thread(self, work: Callable[[], Answer]) -> Answer:
        request = self.request
        request.work = work
        reply = attempt(lambda: call(self.main_thread, "addCallback", request, None))
        while "error" not in reply:
            try:
                return request.answers.get(timeout=0.25)
            except queue.Empty:  # check that LibreOffice is still running
                reply = attempt(self.main_thread.getImplementationName)
        return reply

    def components(self) -> list[Any]:
        return [each for each in self.desktop.Components if hasattr(each, "RuntimeUID")]

    def books(self) -> dict[str, str]:
        """The path of each open workbook, by the key that other calls name it with."""
        books = {each.RuntimeUID: each for each in self.components() if hasattr(each, "Sheets")}
        self.documents.update(books)
        return {key: self.path(key) for key in books}

    def open(self, path: str) -> bool:
        macros = PropertyValue(Name="MacroExecutionMode", Value=ALWAYS_RUN_MACROS)
        links = PropertyValue(Name="UpdateDocMode", Value=NEVER_UPDATE_LINKS)
        url = uno.systemPathToFileUrl(path)
        return self.desktop.loadComponentFromURL(url, "_default", 0, (macros, links)) is not None

    def path(self, book: str) -> str:
        url = self.documents[book].getURL()
        return str(uno.fileUrlToSystemPath(url) if url else self.documents[book].Title)

    def active(self) -> str | None:
        current = call(self.desktop, "getCurrentComponent")
        keys = (key for key, document in self.documents.items() if document == current)
        return None if current is None else next(keys, "another document")

    def active_sheet(self, book: str) -> str:
        view = call(self.documents[book], "getCurrentController")
        return str(call(call(view, "getActiveSheet"), "getName"))

    def is_read_only(self, book: str) -> bool:
        return bool(self.documents[book].isReadonly())

    def sheets(self, book: str) -> list[str]:
        return list(self.documents[book].Sheets.ElementNames)

    def read(self, book: str, sheet: str, address: str) -> Any:
        call(self.documents[book], "getURL")  # raises if it is closed; a cached range may not
        return call(self.cells(book, sheet, address), "getDataArray")

    def write(self, book: str, sheet: str, address: str, rows: list[list[Any]]) -> None:
        document = self.documents[book]
        call(document, "lockControllers")  # or each conditional format repaints each cell
        try:
            call(self.cells(book, sheet, address), "setDataArray", tuple(map(tuple, rows)))
        finally:
            call(document, "unlockControllers")
        # Clear Undo, as Excel does. Otherwise Ctrl+Z would take back our writes one at a time.
        call(self.cached((book, "undo"), lambda: document.UndoManager), "reset")

    def select(self, book: str, sheet: str, address: str) -> None:
        self.documents[book].CurrentController.select(self.cells(book, sheet, address))

    def run(self, book: str, module: str, macro: str, arguments: list[Any]) -> Any:
        url = f"vnd.sun.star.script:VBAProject.{module}.{macro}?language=Basic&location=document"
        document = self.documents[book]
        script = self.cached((book, url), lambda: document.ScriptProvider.getScript(url))
        return call(script, "invoke", tuple(arguments), (), ())[0]

    def save(self, book: str) -> None:
        # If the file was moved, Calc warns that others changed it. SaveAnyway skips that dialog.
        # Calc keeps the last handler that it was given, so normal saves must pass the usual one.
        handler = self.dialogs if os.path.lexists(self.path(book)) else SaveAnyway()
        self.documents[book].storeSelf((PropertyValue(Name="InteractionHandler", Value=handler),))

    def close(self, book: str) -> None:
        self.documents[book].close(True)

    def quit_if_idle(self) -> bool:
        return not self.components() and bool(self.desktop.terminate())

    def clear_cache(self) -> None:
        self.cache.clear()

    def cells(self, book: str, sheet: str, address: str) -> Any:
        document = self.documents[book]
        key = book, sheet, address
        return self.cached(key, lambda: document.Sheets[sheet].getCellRangeByName(address))

    def cached(self, key: tuple[str, ...], fetch: Callable[[], Any]) -> Any:
        """Cache UNO objects, since fetching one is slower than using it."""
        if key not in self.cache:
            self.cache[key] = fetch()
        return self.cache[key]


def call(target: Any, method: str, *arguments: object) -> Any:
    """`target.method(*arguments)` for frequent calls, as pyuno leaks memory at each `.name`."""
    return uno.invoke(target, method, arguments)


def attempt(action: Callable[[], Any]) -> Answer:
    try:
        return {"value": action()}
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def serve(bridge: BridgeServer) -> None:
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(bridge.answer(method, arguments)), flush=True)


if __name__ == "__main__":
    serve(BridgeServer())
