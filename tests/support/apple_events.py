"""The stand-in Excel as appscript shows it: lazy references, resolved by name at each event."""

import re
import struct
from dataclasses import dataclass
from types import SimpleNamespace

from tests.support.excel_model import Busy, Gone, Refused

PID = 4321
# Apple's error codes: timed out, no such object, bad parameter, not running, not permitted.
TIMED_OUT, NO_SUCH_OBJECT, BAD_PARAMETER, NOT_RUNNING, NOT_PERMITTED = (
    -1712,
    -1728,
    -50,
    -600,
    -1743,
)
# An address with its workbook and sheet, as `get address` gives it (_xlmac.Name.refers_to_range).
# That `range` also takes one, as VBA's Application.Range does, is expected but has no source.
_FULL_ADDRESS = re.compile(r"'\[((?:[^']|'')+)\]((?:[^']|'')+)'!([A-Z0-9:$]+)")


class CommandError(Exception):
    def __init__(self, errornumber):
        super().__init__(errornumber)
        self.errornumber = errornumber


@dataclass(frozen=True)
class Keyword:
    AS_name: str


class Keywords:
    def __getattr__(self, name):
        return vars(self).setdefault(name, Keyword(name))


k = Keywords()


class Reference:
    def __init__(self, excel, path=()):
        self._excel, self._path = excel, path

    def __getattr__(self, name):
        return Reference(self._excel, (*self._path, name))

    def __getitem__(self, key):
        return Reference(self._excel, (*self._path, key))

    @property
    def AS_appdata(self):
        process = SimpleNamespace(data=struct.pack("i", PID))
        address = SimpleNamespace(addressdesc=SimpleNamespace(coerce=lambda kind: process))
        return SimpleNamespace(target=lambda: address)

    def __call__(self, *arguments, **named):
        words = {("value", "get"): "read", ("value", "set"): "write", ("run_VB_macro",): "Run"}
        try:
            self._excel.call(words.get(self._path[-2:], self._path[-1]))
            try:
                return self._send(self._path, arguments, named)
            except Gone:
                if self._excel.mac_missing == "raises":
                    raise
                return self._send_astray(self._path, arguments)
        except Busy:
            raise CommandError(self._excel.mac_busy_code) from None
        except Gone:
            if self._path[-1] == "exists" and self._excel.is_running:
                return False
            raise CommandError(NO_SUCH_OBJECT if self._excel.is_running else NOT_RUNNING) from None
        except Refused as refusal:
            raise CommandError(BAD_PARAMETER) from refusal

    def _send(self, path, arguments, named):
        excel = self._excel
        match path:
            case ("run_VB_macro",):
                # Whether "" reaches a macro is unknown, so here it doesn't.
                return excel.run(*arguments, *(value for value in named.values() if value != ""))
            case ("count",):
                return len(excel.books)
            case ("quit",):
                excel.is_running = False
                return None
            case ("active_workbook", "name", "get"):
                return excel.active.name if excel.active else k.missing_value
            case ("workbooks", int(index), *rest) if index <= len(excel.books):
                return self._send_to_book(excel.books[index - 1], rest, arguments)
            case ("workbooks", str(name), *rest):
                return self._send_to_book(excel.named(name), rest, arguments)
            case ("workbooks", *_):
                raise Gone
            case ("ranges", address, *rest):
                match = _FULL_ADDRESS.fullmatch(address)
                if not (match and excel.mac_takes_full_addresses):
                    raise Refused(address)
                name, sheet, cells = (part.replace("''", "'") for part in match.groups())
                rest = ["worksheets", sheet, "cells", cells, *rest]
                return self._send_to_book(excel.named(name), rest, arguments)
        raise SystemExit(f"{path} is not ours to send")

    def _send_astray(self, path, arguments):
        """What an event may do when its workbook or sheet is not there, other than fail."""
        excel = self._excel
        match path:
            case ("workbooks", _, "name" | "full_name", "get"):  # xlwings' issue 1129
                return k.missing_value
            case ("workbooks", _, "worksheets", _, "cells", *rest) if excel.active:
                # Cells are taken from another workbook or sheet (xlwings' issues 64 and 1485).
                rest = ["worksheets", excel.active.active_sheet, "cells", *rest]
                excel.strays.append(path)
                return self._send_to_book(excel.active, rest, arguments)
            case ("workbooks", _, "save") if excel.active:  # unknown, so the worst is assumed
                excel.strays.append(path)
                return excel.active.save()
            case ("ranges", *_) if excel.mac_missing == "says nothing":  # unknown too
                return k.missing_value
            case ("workbooks", _, "count") if excel.mac_missing == "says nothing":
                return 0
        raise Gone

    def _send_to_book(self, book, path, arguments):
        match path:
            case ["exists"]:
                return True
            case ["name", "get"]:
                return book.name
            case ["full_name", "get"]:
                return book.full_name
            case ["active_sheet", "name", "get"]:
                return book.active_sheet
            case ["read_only", "get"]:
                return book.is_read_only
            case ["save"]:
                return book.save()
            case ["close"]:
                return book.close()
            case ["count"]:
                return len(book.sheet_names)
            case ["worksheets", int(index), "name", "get"]:
                return book.sheet_names[index - 1]
            case ["worksheets", sheet, "cells", address, "value", "get"]:
                return _mac_value(book.read(sheet, address))
            case ["worksheets", sheet, "cells", address, "value", "set"]:
                # None is no empty cell here; xlwings sends "" (_xlmac.prepare_xl_data_element).
                assert all(cell is not None for row in arguments[0] for cell in row)
                return book.write(sheet, address, arguments[0])
            case ["worksheets", sheet, "cells", address, "select"]:
                return book.select(sheet, address)
        raise SystemExit(f"{path} is not ours to send")


def _mac_value(value):
    """Lists, a flat one for one row, "" for empty, and missing value for an error (_xlmac.py).

    An error within a block is left out of it (xlwings' issues 1924 and 1188).
    """
    if isinstance(value, list):
        values = [each for each in map(_mac_value, value) if each is not k.missing_value]
        return values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if "Error" in type(value).__name__:
        return k.missing_value
    return "" if value is None else float(value) if type(value) is int else value
