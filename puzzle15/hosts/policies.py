"""Read, and never change, the system settings that can block macros, add-ins or Python."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_DEFENDER = r"SOFTWARE\{}Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
_BLOCK_OFFICE_CHILDREN = "d4f940ab-401b-4efc-aadc-ad5f3c50688a"  # the rule's id at Microsoft
_EXCEL_SECURITY = r"SOFTWARE\{}Microsoft\Office\16.0\Excel\Security"
_EXCEL_OPTIONS = r"SOFTWARE\Microsoft\Office\16.0\Excel\Options"
_EXCEL_LIBRARY = "00020813-0000-0000-C000-000000000046"


def is_download(path: Path, is_mac: bool) -> bool:
    if is_mac:
        # Excel's sandbox quarantines each file that it saves itself, which blocks nothing.
        command = ["xattr", "-p", "com.apple.quarantine", str(path)]
        mark = subprocess.run(command, capture_output=True).stdout
        return bool(mark) and b"Excel" not in mark
    zone = Path(f"{path}:Zone.Identifier")
    return zone.exists() and any(b"ZoneId=%d" % zone_id in zone.read_bytes() for zone_id in (3, 4))


def are_macros_forbidden() -> bool:
    # 3 allows only signed macros, and 4 none, with no prompt.
    return _registry("HKEY_CURRENT_USER", _EXCEL_SECURITY, "VBAWarnings") in ("3", "4")


def are_child_processes_forbidden() -> bool:
    return _registry("HKEY_LOCAL_MACHINE", _DEFENDER, _BLOCK_OFFICE_CHILDREN) == "1"


def ticked_addins() -> list[str]:
    """The file of each add-in that was ticked when Excel for Windows last closed."""
    values: list[tuple[str, object, int]] = []
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _EXCEL_OPTIONS) as key:
            values = [winreg.EnumValue(key, index) for index in range(winreg.QueryInfoKey(key)[1])]
    # The values are named OPEN, OPEN1 and so on. A switch may come first: /R "SOLVER.XLAM".
    commands = [str(value) for name, value, _ in values if re.fullmatch(r"OPEN\d*", name.upper())]
    return [re.sub(r"^(/\w +)+", "", command).strip('" ') for command in commands]


def damaged_com_cache() -> Path | None:
    """pywin32's cache folder for Excel, if a cleaner of temporary files has emptied it."""
    cache = getattr(sys.modules.get("win32com"), "__gen_path__", None)
    folders = Path(cache).glob(f"{_EXCEL_LIBRARY}*") if cache else ()
    broken = (each for each in folders if each.is_dir() and not (each / "__init__.py").exists())
    return next(broken, None)


def _registry(root: str, key: str, name: str) -> str | None:
    """A value as an administrator's policy sets it, or else as the user has."""
    if sys.platform == "win32":
        import winreg

        for branch in ("Policies\\", ""):
            try:
                with winreg.OpenKey(getattr(winreg, root), key.format(branch)) as opened:
                    return str(winreg.QueryValueEx(opened, name)[0])
            except OSError:
                continue
    return None
