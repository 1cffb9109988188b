"""Read and write vbaProject.bin, as MS-OVBA specifies it. Learners can skip this file."""

import struct
import tempfile
from collections.abc import Container, Iterable
from pathlib import Path

from pyopenvba import ExcelFile
from pyopenvba.cfb import CFB
from pyopenvba.forms import form_names
from pyopenvba.vba import VBAModuleKind, parse_vba_project

from puzzle15.workbook.xlsx.package import Package

# MS-OVBA 2.3.4.1: version 0xFFFF and no cache, so that Office compiles the source itself.
_NO_COMPILED_CACHE = bytes.fromhex("CC61 FFFF 00 0000")
_WORKBOOK_CLASS, _WORKSHEET_CLASS = "00020819", "00020820"
_DECLARATIONS = ("Document=", "Module=", "Class=", "BaseClass=", "Package=")
# MS-CFB 2.2 and 2.6.1: sizes and places in bytes, then the values that they may hold.
_SECTOR_SIZE, _ENTRY_SIZE = 512, 128
_DIRECTORY_AT, _MINI_FAT_AT = 48, 60  # in the header
_TYPE_AT, _COLOUR_AT, _START_AT = 66, 67, 116  # in an entry
_UNUSED, _STORAGE, _BLACK = 0, 1, 1


def modules_in(container: bytes) -> dict[str, str]:
    """The code of each module, by the module's name."""
    if not container:
        return {}
    storage = CFB.from_bytes(container)
    forms = dict.fromkeys(form_names(storage), "' A form is someone's work, even with no code.")
    modules = parse_vba_project(storage).modules
    return {module.name: module.body + forms.get(module.name, "") for module in modules}


def vba_container(
    sheet_code_names: Iterable[str],
    sources: dict[str, str],
    old: bytes = b"",
    kept: Container[str] = (),
) -> bytes:
    """`sources` has each module's code by its name. A sheet's module has the sheet's code name.

    Given an `old` container, this edits it, and leaves its `kept` modules in it.
    """
    documents = {"ThisWorkbook": _WORKBOOK_CLASS}
    documents |= dict.fromkeys(sheet_code_names, _WORKSHEET_CLASS)
    sources = dict.fromkeys(documents, "") | sources
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "project.xlsm")  # pyOpenVBA works only on a workbook's file
        ExcelFile.create_new(path).close()
        if old:
            package = Package(path.read_bytes())
            package.parts["xl/vbaProject.bin"] = old
            path.write_bytes(package.to_bytes())
        with ExcelFile(path) as file:
            project = file.vba_project()
            # A new file's own modules carry compiled code, so they too are made anew.
            for name in file.module_names():
                if name not in kept:
                    project.delete_module(name)
                elif name.lower() in map(str.lower, sources):
                    project.rename_module(name, f"{name}_2")
            file.save(allow_protected=True, allow_invalidate_signature=True)
        with ExcelFile(path) as file:
            project = file.vba_project()
            for name, code in sources.items():
                kind = VBAModuleKind.other if name in documents else VBAModuleKind.standard
                source = _attributes(name, documents.get(name)) + code
                project.add_module(name, source.replace("\n", "\r\n"), kind=kind)
            # MS-OVBA 2.3.4.2.3: every cookie is 0xFFFF on write.
            project.project_cookie = 0xFFFF
            for module in project.modules:
                module.cookie = 0xFFFF
            file.save(allow_protected=True)
        with ExcelFile(path) as file:
            container = CFB.from_bytes(file.vba_project_bytes())
    container.write_stream_in_storage("VBA", "_VBA_PROJECT", _NO_COMPILED_CACHE)
    container.write_stream("PROJECT", _declared(container.get_stream("PROJECT"), list(documents)))
    return _with_valid_directory(container.to_bytes())


def _with_valid_directory(container: bytes) -> bytes:
    """Fix the fields that pyOpenVBA gets wrong in directory entries. Their order is correct."""
    data = bytearray(container)
    # pyOpenVBA puts the directory in one piece, just before the mini FAT. Sector 0 follows the
    # header, which is one sector long.
    start, end = (
        (struct.unpack_from("<I", data, at)[0] + 1) * _SECTOR_SIZE
        for at in (_DIRECTORY_AT, _MINI_FAT_AT)
    )
    for entry in range(start, end, _ENTRY_SIZE):
        kind = data[entry + _TYPE_AT]
        # MS-CFB 2.6.4: no red entry may follow another, and a tree may be all black.
        if kind != _UNUSED:
            data[entry + _COLOUR_AT] = _BLACK
        # MS-CFB 2.6.1 and 2.6.3: an entry that has no data has 0 for its first sector.
        if kind in (_UNUSED, _STORAGE):
            struct.pack_into("<I", data, entry + _START_AT, 0)
    return bytes(data)


def _attributes(name: str, document_class: str | None) -> str:
    attributes = {"VB_Name": f'"{name}"'}
    if document_class:
        attributes |= {
            "VB_Base": f'"0{{{document_class}-0000-0000-C000-000000000046}}"',
            "VB_GlobalNameSpace": "False",
            "VB_Creatable": "False",
            "VB_PredeclaredId": "True",
            "VB_Exposed": "True",
            "VB_TemplateDerived": "False",
            "VB_Customizable": "True",
        }
    return "".join(f"Attribute {key} = {value}\n" for key, value in attributes.items())


def _declared(stream: bytes, documents: list[str]) -> bytes:
    """The PROJECT stream in the order of MS-OVBA 2.3.1, with sheets declared as documents."""
    text = stream.decode("latin-1")  # which keeps the bytes of any code page
    for name in documents:
        text = text.replace(f"\nClass={name}\r", f"\nDocument={name}/&H00000000\r")
    identifier, *lines = text.split("\r\n")
    lines.sort(key=lambda line: not line.startswith(_DECLARATIONS))
    return "\r\n".join([identifier, *lines]).encode("latin-1")
