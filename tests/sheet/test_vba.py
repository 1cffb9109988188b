"""Static checks of the VBA. No one checker is Excel's compiler, so each has an error seeded."""

import re

import pytest
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.exceptions import VBACompileError
from pyvbaanalysis import analyze_office_file

from puzzle15.workbook.build.assemble import master_workbook
from puzzle15.workbook.macros import vba_sources
from tests.support.vba_checks import labels, members

# With any other signature, Excel refuses to compile.
EVENTS = {
    "Workbook_Open": "",
    "Workbook_BeforeClose": "Cancel As Boolean",
    "Workbook_BeforeSave": "ByVal SaveAsUI As Boolean, Cancel As Boolean",
    "Workbook_AfterSave": "ByVal Success As Boolean",
    "Workbook_WindowResize": "ByVal Wn As Window",
    "Workbook_SheetActivate": "ByVal Sh As Object",
    "Worksheet_Activate": "",
    "Worksheet_Deactivate": "",
    "Worksheet_SelectionChange": "ByVal Target As Range",
    "Worksheet_BeforeDoubleClick": "ByVal Target As Range, Cancel As Boolean",
    "Worksheet_Change": "ByVal Target As Range",
}


def analysis(sources, folder):
    """Members, types and declarations, against Excel's object model."""
    path = folder / "checked.xlsm"
    path.write_bytes(master_workbook())
    with ExcelFile(path) as file:
        for name, code in sources.items():
            file.set_module(name, code.replace("\n", "\r\n"))
        file.save()
    # If an error was seeded, only its module is read, as all of them take seconds.
    seeded = [name for name, code in vba_sources().items() if sources[name] != code]
    faults = analyze_office_file(path, only=seeded or None)
    return [each.message for found in faults.values() for each in found]


def parsing(sources, folder):
    try:
        for name, code in sources.items():
            ExcelApplication().add_module(code, name=name)
    except VBACompileError as error:
        return [str(error)]
    return []


def signatures(sources, folder):
    found = dict(re.findall(r"Private Sub (Work\w+_\w+)\((.*)\)", "\n".join(sources.values())))
    return list(found.items() ^ EVENTS.items())


def manners(sources, folder):
    """No application setting is changed, no dialog is shown, and nothing is evaluated."""
    code = re.sub(r"(?m)^\s*'.*", "", "\n".join(sources.values()))
    return re.findall(
        r"(?m)^\s*Application\.\w+ =|\b(?:MsgBox|Shell|Evaluate)\b|^#If (?!False)", code
    )


@pytest.mark.parametrize("check", [analysis, members, parsing, signatures, manners, labels])
def test_the_check_passes(tmp_path, check):
    assert check(vba_sources(), tmp_path) == []


@pytest.mark.parametrize(
    ("check", "module", "right", "wrong"),
    [
        (analysis, "PuzzleSheet", "cell.Value", "cell.Valeu"),
        (members, "CalledByPython", "PuzzleSheet.Unprotect", "PuzzleSheet.Unprotekt"),
        (analysis, "Inbox", "number = number + 1", "number = numbr + 1"),
        (parsing, "Inbox", "    End If\n", ""),
        (signatures, "PuzzleSheet", "Change(ByVal Target", "Change(Target"),
        (manners, "Player", "    changing = True\n", "    Application.EnableEvents = False\n"),
        (labels, "CalledByPython", "Call Recalculate:", "Recalculate:"),
    ],
)
def test_the_check_finds_a_seeded_error(tmp_path, check, module, right, wrong):
    sources = vba_sources()
    assert right in sources[module]
    assert check(sources | {module: sources[module].replace(right, wrong)}, tmp_path)
