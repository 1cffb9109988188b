"""As much of an xlwings engine for LibreOffice Calc as the game needs.

xlwings' Book, Sheet and Range pass each call to an `impl`; these are Calc's. The interface is not
documented, so xlwings' version is capped and the tests run one suite on every engine.
"""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Calc needs the name of a macro's VBA module. Any macro not listed here is in Actions.
_CALLED_BY_PYTHON = (
    "Attach", "MayWrite", "MayWriteBlocks", "Park", "PrepareToSave", "RestoreSheet", "ShowSheet",
)  # fmt: skip
_PICTURE_MACROS = ("ShowPicture", "HidePicture")


class CalcError(Exception):
    pass


class BridgeProcess:
    """Starts calc_bridge.py as a child process, and calls its methods."""

    def __init__(self, command: Sequence[str]) -> None:
        # start_new_session keeps Ctrl+C from reaching the child, which must still save and close.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            start_new_session=True,
        )
        self.pid = self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, method: str, *arguments: object) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
            answer = json.loads(self._process.stdout.readline())
        except (OSError, ValueError) as error:
            raise CalcError("LibreOffice's Python has stopped") from error
        except KeyboardInterrupt:
            self.close()  # or the next call would get this one's answer
            raise
        if "error" in answer:
            raise CalcError(answer["error"])
        return answer["value"]

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError, ValueError):
            self._process.communicate()


@dataclass
class Range:
    book: "Book"
    sheet_name: str
    address: str

    @property
    def raw_value(self) -> Any:
        return self._call("read")

    @raw_value.setter
    def raw_value(self, rows: list[list[float | str]]) -> None:
        # Excel takes a leading apostrophe to mean "this is text", but Calc would show it.
        rows = [[c.removeprefix("'") if isinstance(c, str) else c for c in row] for row in rows]
        self._call("write", rows)

    def select(self) -> None:
        self._call("select")

    def _call(self, method: str, *arguments: object) -> Any:
        return self.book.call(method, self.sheet_name, self.address, *arguments)


@dataclass
class Sheet:
    book: "Book"
    name: str

    def range(self, address: str, second: None = None) -> Range:
        self.book.bridge.call("clear_cache")  # a cached range follows cells that are cut or dragged
        return Range(self.book, self.name, address)


@dataclass
class Sheets:
    book: "Book"

    def __call__(self, name: str) -> Sheet:
        return Sheet(self.book, name)

    def __iter__(self) -> Iterator[Sheet]:
        return map(self, self.book.call("sheets"))


@dataclass
class Book:
    bridge: BridgeProcess
    key: str

    def call(self, method: str, *arguments: object) -> Any:
        return self.bridge.call(method, self.key, *arguments)

    @property
    def fullname(self) -> str:
        return str(self.call("path"))

    @property
    def name(self) -> str:
        return Path(self.fullname).name

    @property
    def sheets(self) -> Sheets:
        return Sheets(self)

    @property
    def app(self) -> "App":
        return App(self)

    def close(self) -> None:
        self.call("close")


@dataclass
class App:
    """Calc runs a macro within one document, so each workbook has an application of its own."""

    book: Book

    @property
    def pid(self) -> int:
        return self.book.bridge.pid

    def run(self, macro: str, arguments: list[str]) -> Any:
        name = macro.rpartition("!")[2]
        module = "CalledByPython" if name in _CALLED_BY_PYTHON else "Actions"
        module = "Pictures" if name in _PICTURE_MACROS else module
        return self.book.call("run", module, name, arguments)
