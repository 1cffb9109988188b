"""Spare pyOpenVBA's model of Excel, and openpyxl, the work that they would repeat in every test."""

import hashlib
import io
import pickle
import re
import zlib
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

from openpyxl.reader import excel as openpyxl_reader
from pyopenvba import vba
from pyopenvba.apps import excel
from pyopenvba.apps.excel import (
    _calc,
    _controls,
    _dimensions,
    _engine_book,
    _io,
    _model,
    _protection,
    _shapes,
    _styles,
)
from pyopenvba.interpreter import _runtime, _values
from pyopenvba.interpreter._values import EMPTY
from pyopenvba.powerquery import _opc
from pyopenvba.shapes import _drawingml

LAST_COLUMN = 100  # hidden, and it stands for all that follow
SMALL_BLOCK = 5_000  # cells


def take_shortcuts():
    _runtime.parse_module = cache(_runtime.parse_module)
    _runtime._bare = cache(_runtime._bare)
    vba._decompress = cache(vba._decompress)
    _drawingml.children_spans = cache(_drawingml.children_spans)
    _opc.raw_compress = _compress
    _pass_over_the_pieces_of_pictures()
    # For each cell written, it would search every shape for a linked check box. We have none.
    _controls.cell_changed = lambda *_: None
    _read_each_file_once()
    _load_only_near_columns()
    _read_small_blocks_whole()
    _write_only_what_changes()
    _hand_over_blocks_by_the_row()
    _find_a_named_shape_without_listing_all()
    _parse_each_formula_once()
    _index_formulas_by_the_blocks_they_read()


def _compress(data, *_, **__):
    """The model packs a file in pure Python, to get Excel's very bytes, which no test needs."""
    return zlib.compress(data, 1, -15)


def _pass_over_the_pieces_of_pictures():
    """openpyxl would unpack and save a whole picture for each of its tiles: tens of megabytes."""
    find_images = openpyxl_reader.find_images

    def find_the_others(archive, path):
        def read(name):
            return re.sub(rb"<xdr:absoluteAnchor>.*?</xdr:absoluteAnchor>", b"", archive.read(name))

        return find_images(SimpleNamespace(read=read, namelist=archive.namelist), path)

    openpyxl_reader.find_images = find_the_others


class _Original:
    """A workbook as it was loaded. Pickling it is the quickest way to copies that share nothing."""

    # These never change, so they need no copy.
    UNCHANGING = str, bytes, _styles.Style, _values._Singleton, _calc.Compiled, _model.Area

    def __init__(self, book):
        book.calculator.build()  # or each copy would parse every formula
        self.kept, file = [book.application], io.BytesIO()
        pickler = pickle.Pickler(file)
        pickler.persistent_id = self._keep
        pickler.dump(book)
        self.pickled = file.getvalue()

    def _keep(self, thing):
        """Its place in `kept`, or None if it is to be pickled."""
        if thing is self.kept[0]:
            return 0
        if isinstance(thing, self.UNCHANGING):
            self.kept.append(thing)
            return len(self.kept) - 1
        return None

    def copy_for(self, application):
        unpickler = pickle.Unpickler(io.BytesIO(self.pickled))
        unpickler.persistent_load = [application, *self.kept[1:]].__getitem__
        return unpickler.load()


def _read_each_file_once():
    """Most tests open the same bytes, and a copy of the model is quicker than reading its XML."""
    load, seen, originals = _io.load_workbook, set(), {}

    def load_or_copy(application, path):
        content = hashlib.sha256(path.read_bytes()).digest()
        if content not in seen:  # many a saved game is opened only once, and needs no original
            seen.add(content)
            return load(application, path)
        if content not in originals:
            originals[content] = _Original(load(application, path))
        book = originals[content].copy_for(application)
        book.name, book.path = path.name, str(path.parent)
        book.links_folder = str(path.resolve().parent)
        return book

    _io.load_workbook = load_or_copy


def _load_only_near_columns():
    """Each sheet hides its columns up to XFD, and the model would keep 16,384 records of that."""
    load, lock_states = _dimensions.SheetDimensions._load_column, _protection._lock_states

    def load_near(self, column):
        load(self, column | {"max": str(min(int(column["max"]), LAST_COLUMN))})

    def near_lock_states(sheet, blocks):
        return lock_states(sheet, [replace(at, right=min(at.right, LAST_COLUMN)) for at in blocks])

    _dimensions.SheetDimensions._load_column = load_near
    _protection._lock_states = near_lock_states


def _read_small_blocks_whole():
    """The model would go through every cell of the sheet to clip a block, and ask each gap."""
    values = _model.Range._values

    def values_of_block(self, *, raw):
        block, cells = self.first, self.sheet.cells_
        if self.single or block.rows * block.columns > SMALL_BLOCK:
            return values(self, raw=raw)
        items = [
            self._read(row, column, raw=raw)
            if (cell := cells.get((row, column))) and (cell.formula or cell.value is not EMPTY)
            else EMPTY
            for column in range(block.left, block.right + 1)
            for row in range(block.top, block.bottom + 1)
        ]
        return _values.VBAArray([(1, block.rows), (1, block.columns)], items=items)

    _model.Range._values = values_of_block


def _write_only_what_changes():
    """Most cells of a written block stay as they were, and the formulas that read them can too."""
    put = _model.Range._put

    def put_unless_there(self, row, column, value, **how):
        sheet = self.sheet
        cell, gate = sheet.cells_.get((row, column)), sheet.write_gate
        if not (cell and _holds(cell, value)):
            put(self, row, column, value, **how)
        elif gate is None or gate.admits(row, column):  # a locked cell refuses even its own value
            sheet.book.application.book.excel.wrote()

    _model.Range._put = put_unless_there


def _holds(cell, value):
    """Whether typing `value` would leave the cell as it is."""
    if cell.formula or (cell.number_format == "@" and value is not EMPTY):  # Text keeps even ""
        return False
    if cell.value is EMPTY:
        return value is EMPTY or value == ""
    if isinstance(cell.value, str):
        return value == f"'{cell.value}" and cell.style and cell.style.quote_prefix
    return type(value) is type(cell.value) is float and value == cell.value


def _hand_over_blocks_by_the_row():
    """The model would work out where in the array each cell is, though most are empty."""
    convert = excel._plain

    def plain(value):
        if not isinstance(value, _values.VBAArray) or value.dimensions != 2:
            return convert(value)
        (top, bottom), _ = value.bounds
        height = bottom - top + 1
        cells = [None if cell is EMPTY else convert(cell) for cell in value.items]
        return [cells[row::height] for row in range(height)]  # VBA keeps them column by column

    excel._plain = plain


def _find_a_named_shape_without_listing_all():
    """The model would wrap each of the pictures' pieces, and then search by name without them."""
    item = _shapes.Shapes._vba_members["item"]

    def get(shapes, index):
        is_name = isinstance(index, str)
        return shapes.vba_lookup(index, []) if is_name else item.getter(shapes, index)

    _shapes.Shapes._vba_members["item"] = replace(item, getter=get)


def _parse_each_formula_once():
    parse, parsed = _engine_book.EngineBook.read, {}

    def read(self, formula):
        if formula not in parsed:
            parsed[formula] = parse(self, formula)
        return parsed[formula]

    _engine_book.EngineBook.read = read


def _index_formulas_by_the_blocks_they_read():
    """For each cell that is written, the model would ask every formula whether it reads it."""
    keep = _calc.Calculator._keep

    def keep_formula(self, key, formula):
        if formula or key in self.compiled:
            self.index = None
        keep(self, key, formula)

    def formulas_reading(self, sheet, row, column):
        if not getattr(self, "index", None):
            self.index = {}
            for key, blocks in self._blocks.items():
                for block in blocks:
                    self.index.setdefault(block.sheet.lower(), {}).setdefault(block, []).append(key)
        found = set(self._readers.get((sheet, row, column), ()))
        for block, keys in self.index.get(sheet, {}).items():
            if block.contains(row, column):
                found.update(keys)
        return found

    _calc.Calculator._keep, _calc.Calculator._reading = keep_formula, formulas_reading
