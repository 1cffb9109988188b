"""The Calc bridge, with what only a test needs. It too runs in LibreOffice's Python."""

import os
import queue
import runpy
import time
from pathlib import Path

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.util import XModifyListener

bridge = runpy.run_path(str(Path(__file__).parents[2] / "puzzle15/hosts/calc_bridge.py"))
call = bridge["call"]
PIXELS_A_HUNDREDTH_MM = 96 / 2540


def place_of(cells):
    return call(cells, "getPropertyValue", "AbsoluteName").replace("$", "").replace("'", "")


class Changes(unohelper.Base, XModifyListener):
    def __init__(self):
        self.times = queue.SimpleQueue()

    def modified(self, event):
        self.times.put(time.monotonic())

    def disposing(self, event):
        pass


class Probe(bridge["BridgeServer"]):
    on_any_thread = bridge["BridgeServer"].on_any_thread | {"look_at", "time_of", "time_of_move"}

    def __init__(self):
        super().__init__()
        self.looked_at, self.shapes_of = {}, {}

    def look_at(self, book, sheet, address):
        """What is at this address now. A range is slow to fetch, so it is kept until it moves."""
        document, key = self.documents[book], (book, sheet, address)
        call(document, "getURL")  # fails once it is closed, which a kept range may not
        cells = self.looked_at.get(key)
        if cells is None or place_of(cells) != f"{sheet}.{address}":
            cells = document.Sheets[sheet].getCellRangeByName(address)
            self.looked_at[key] = cells
        return call(cells, "getDataArray")

    def close(self, book):
        self.looked_at.clear()
        self.shapes_of.clear()
        super().close(book)

    def open(self, path):
        is_open = super().open(path)
        if "DISPLAY" not in os.environ:  # nobody sees the window, yet Calc would paint each change
            for document in self.components():
                document.CurrentController.Frame.ContainerWindow.setVisible(False)
        return is_open

    def dispatch(self, book, command, arguments):
        """Do what a menu or the keyboard would."""
        context = uno.getComponentContext()
        helper = context.ServiceManager.createInstance("com.sun.star.frame.DispatchHelper")
        values = tuple(PropertyValue(Name=name, Value=value) for name, value in arguments.items())
        frame = self.documents[book].CurrentController.Frame
        helper.executeDispatch(frame, command, "", 0, values)

    def catch_up(self, book):
        """Does nothing, on the main thread: so it ends only when Calc has had its turn to run."""

    def is_interrupted(self, book, method, arguments):
        """Whether Calc turns to a waiting event in the middle of the macro that this call runs."""
        time.sleep(0.05)  # Basic looks for events only if it has not just done so
        event = bridge["MainThreadCall"](dict)
        self.main_thread.addCallback(event, None)
        getattr(self, method)(book, *arguments)
        return not event.answers.empty()

    def watch(self, book, address):
        self.watched, self.changes = self.cells(book, "Puzzle", address), Changes()
        self.watched.addModifyListener(self.changes)

    def time_of(self, book, start):
        """When the watched cell changed to begin with `start`, or to empty if that is; and when
        Calc was next free to read it out, which is usually after it has repainted."""
        while True:
            changed_at = self.changes.times.get(timeout=10)
            text = self.watched.getString()
            if text.startswith(start) if start else not text:
                read_at = time.monotonic()
                self.watched.removeModifyListener(self.changes)
                return changed_at, read_at

    def watch_shape(self, book, name):
        self.shape = self.named_shapes(book)[name]

    def time_of_move(self, book, left):
        """When the watched shape could first be read back away from `left`, and where it is now."""
        deadline = time.monotonic() + 10
        while (now := self.shape.Position.X) == left:
            assert time.monotonic() < deadline, "it never moved"
            time.sleep(0.001)
        return time.monotonic(), now

    def selection(self, book):
        return self.documents[book].CurrentSelection.AbsoluteName.replace("$", "")

    def scrolled_by(self, book):
        view = self.documents[book].CurrentController
        return [view.getFirstVisibleRow(), view.getFirstVisibleColumn()]

    def scroll_to(self, book, row):
        self.documents[book].CurrentController.setFirstVisibleRow(row - 1)

    def button_fills(self, book):
        return {each.Name: f"#{each.FillColor:06X}" for each in self.button_shapes(book)}

    def name_target(self, book, name):
        return self.documents[book].NamedRanges[name].Content.replace("$", "")

    def show_sheet(self, book, sheet):
        document = self.documents[book]
        document.CurrentController.setActiveSheet(document.Sheets[sheet])

    def shape_texts(self, book, sheet):
        shapes = self.documents[book].Sheets[sheet].DrawPage
        return [shape.String for shape in shapes if getattr(shape, "String", "")]

    def delete_shapes(self, book, sheet):
        shapes = self.documents[book].Sheets[sheet].DrawPage
        for shape in list(shapes):
            shapes.remove(shape)

    def strip(self, book):
        """Leave only the board on Puzzle: no shapes, formulas or conditional formats."""
        sheet = self.documents[book].Sheets["Puzzle"]
        sheet.unprotect("")
        self.delete_shapes(book, "Puzzle")
        sheet.clearContents(uno.getConstantByName("com.sun.star.sheet.CellFlags.FORMULA"))
        for each in sheet.ConditionalFormats.ConditionalFormats:
            sheet.ConditionalFormats.removeByID(each.ID)

    def has_headings(self, book):
        return self.documents[book].CurrentController.HasColumnRowHeaders

    def rename_sheet(self, book, sheet, name):
        self.documents[book].Sheets[sheet].Name = name

    def add_sheet(self, book, name):
        sheets = self.documents[book].Sheets
        sheets.insertNewByName(name, sheets.Count)

    def save_as(self, book, path):
        macro_filter = PropertyValue(Name="FilterName", Value="Calc MS Excel 2007 VBA XML")
        self.documents[book].storeAsURL(uno.systemPathToFileUrl(path), (macro_filter,))

    def open_read_only(self, book):
        url = self.documents[book].getURL()
        self.close(book)
        wishes = {"ReadOnly": True, "MacroExecutionMode": bridge["ALWAYS_RUN_MACROS"]}
        values = tuple(PropertyValue(Name=name, Value=value) for name, value in wishes.items())
        self.desktop.loadComponentFromURL(url, "_default", 0, values)

    def manual_calculation(self, book):
        self.documents[book].enableAutomaticCalculation(False)

    def count_days_from(self, book, year):
        self.documents[book].NullDate = uno.createUnoStruct("com.sun.star.util.Date", 1, 1, year)

    def is_modified(self, book):
        return self.documents[book].isModified()

    def buttons(self, book):
        """The caption and the centre of each button."""
        return {shape.String: self.centre(shape) for shape in self.button_shapes(book)}

    def button_shapes(self, book):
        # They are near the end, after the hundreds of pieces of pictures, which are slow to ask.
        shapes = self.documents[book].Sheets["Puzzle"].DrawPage
        last = map(shapes.getByIndex, range(shapes.Count)[-30:])
        return [shape for shape in last if shape.Name.startswith("Button")]

    def looks(self, book, address):
        """What decides how each cell looks, conditional formats included."""
        self.clear_cache()
        cells = self.cells(book, "Puzzle", address)
        whole, found = cells.RangeAddress, {}
        heights = [cells.getCellByPosition(0, row).Size.Height for row in range(cells.Rows.Count)]
        # Each cell is slow to ask, so Calc groups those whose formats are the same in every way.
        for group in cells.UniqueCellFormatRanges:
            look = self.look_of(group.getByIndex(0).getCellByPosition(0, 0))
            for block in group.RangeAddresses:
                for row in range(block.StartRow, block.EndRow + 1):
                    for column in range(block.StartColumn, block.EndColumn + 1):
                        found[row, column] = look
        columns = range(whole.StartColumn, whole.EndColumn + 1)
        return [
            [height, *found[row, column]]
            for row, height in enumerate(heights, whole.StartRow)
            for column in columns
        ]

    def look_of(self, cell):
        return [
            *(cell.CellBackColor, cell.CharHeight, cell.NumberFormat, cell.TopBorder2.LineWidth),
            *(cell.CellProtection.IsLocked, cell.Validation.Type.value),
            [rule.Formula1 for rule in cell.ConditionalFormat],
        ]

    def box(self, book, address):
        cell = self.documents[book].Sheets["Puzzle"].getCellRangeByName(address)
        edges = cell.Position.X, cell.Position.Y, cell.Size.Width, cell.Size.Height
        return [round(edge * PIXELS_A_HUNDREDTH_MM) for edge in edges]

    def shapes(self, book):
        """The edges in pixels and the text of each shape in the top rows, by name."""
        found = {}
        for name, shape in self.named_shapes(book).items():
            if (at := call(shape, "getPosition")).Y * PIXELS_A_HUNDREDTH_MM < 2000:
                edges = at.X, at.Y, shape.Size.Width, shape.Size.Height
                found[name] = [*(n * PIXELS_A_HUNDREDTH_MM for n in edges), shape.String]
        return found

    def named_shapes(self, book):
        """Fetching the hundreds of pieces is slow, so they are kept until one is deleted."""
        page = self.documents[book].Sheets["Puzzle"].DrawPage
        if len(self.shapes_of.get(book, ())) != page.Count:
            self.shapes_of[book] = {call(shape, "getName"): shape for shape in page}
        return self.shapes_of[book]

    def delete_shape(self, book, name):
        self.documents[book].Sheets["Puzzle"].DrawPage.remove(self.named_shapes(book)[name])

    def centre(self, shape):
        x, y = shape.Position.X + shape.Size.Width / 2, shape.Position.Y + shape.Size.Height / 2
        return [round(x * PIXELS_A_HUNDREDTH_MM), round(y * PIXELS_A_HUNDREDTH_MM)]

    def zoom(self, book):
        return self.documents[book].CurrentController.ZoomValue / 100

    def grid_size(self, book):
        """The width and height, in pixels, of the part of the sheet that is seen."""
        seen = self.documents[book].CurrentController.VisibleAreaOnScreen
        return [seen.Width, seen.Height]

    def grid_corner(self, book):
        """Where cell A1 begins on the screen."""
        view = self.documents[book].CurrentController.ComponentWindow
        grid = max(view.Windows, key=lambda each: each.PosSize.Width * each.PosSize.Height)
        corner = view.AccessibleContext.LocationOnScreen
        return [corner.X + grid.PosSize.X, corner.Y + grid.PosSize.Y]


bridge["serve"](Probe())
