"""The Why solvable sheet: the parity rule as ordinary formulas."""

from contextlib import suppress

from puzzle15.app.palette import ALERT, FAINT, GOOD, PAPER, RULE, TILES, WHITE
from puzzle15.rules.board import Board
from puzzle15.rules.errors import PuzzleError
from puzzle15.rules.notation import parse_position
from puzzle15.words import phrases
from puzzle15.workbook.build import canvas
from puzzle15.workbook.build.canvas import CARD, CENTRED, GAP, PADDING, PAGE, QUIET, Canvas, Style
from puzzle15.workbook.cells import Area, Rows, area, block_text
from puzzle15.workbook.formats import WHY
from puzzle15.workbook.labels import label_cell
from puzzle15.workbook.puzzle_sheet import BOARD, read_at

WHY_IN_PLAY = area(WHY, "C10:H15")
WHY_YOURS = area(WHY, "V10:AA15")
FITTED = area(WHY, "A1:AM1")  # zoomed to fit
WHY_FACTS = (
    "width", "height", "why_valid", "inversions", "blank_row", "rows_below", "why_total", "verdict",
)  # fmt: skip

_SQUARE: Style = canvas.SMALL_TILE | {"bg_color": PAPER}
_COUNT: Style = _SQUARE | {"bold": False, "font_size": 10}
_ROW_COUNT: Style = CARD | QUIET | CENTRED | {"num_format": "(0);;"}
# From the left: the board, tiles per row, each tile's inversions, a gap, and the facts.
_CARD_WIDTHS = (PADDING, *[30] * BOARD.width, 30, *[26] * BOARD.width, 18, 150, 48, PADDING)
_RULES = ("why_inversion", "why_odd", "why_even")
_NO_TOTAL = "-"  # shown as the total when the cells are not a valid position
# The famous position with 14 and 15 swapped gives the learner something to put right.
_EXAMPLE = Board(4, 4, (*range(1, 14), 15, 14, 0))


def why_fact(grid: Area, name: str) -> Area:
    """The figures are to the right of a board, and the verdict is a banner below them."""
    if name == "verdict":
        return grid.part(grid.height + 1, -1)
    return grid.part(WHY_FACTS.index(name) - 1, 15)


def draw(page: Canvas, board: Board, typed_cells: Rows) -> None:
    """`typed_cells` are the learner's, and are kept even if they make no position."""
    if not block_text(typed_cells).strip():
        typed_cells = [list(row) for row in _EXAMPLE.rows]
    typed = _EXAMPLE  # only for the formulas' stored results, which opening recalculates
    with suppress(PuzzleError):
        typed = parse_position(block_text(typed_cells))
    _size_cells(page)
    page.title("why")
    for row, key in enumerate(_RULES, 2):
        page.label(page.at(row, 2), key, PAGE)

    for row in range(BOARD.height):
        for column in range(BOARD.width):
            tile = read_at(BOARD.part(row, column))
            formula, value = f'=IF({tile}="","",{tile})', _tile(board, row, column) or ""
            page.formula(WHY_IN_PLAY.part(row, column), formula, _SQUARE, value)
    field = _SQUARE | canvas.UNLOCKED | {"bg_color": WHITE, "border": 1, "border_color": RULE}
    page.fill(WHY_YOURS, field)
    page.put_rows(WHY_YOURS, typed_cells, field)
    page.label(WHY_YOURS.part(-2, 0), "why_yours_note", CARD | QUIET)
    page.label(WHY_IN_PLAY.part(-2, 0), "why_in_play_note", CARD | QUIET)

    panels = (WHY_IN_PLAY, "why_in_play", board), (WHY_YOURS, "why_yours", typed)
    for grid, title, shown in panels:
        page.label(grid.part(-3, 0), title, canvas.CARD_TITLE)
        page.label(grid.part(-1, 0), "why_tiles", CARD | QUIET)
        page.style_if(grid, f"N({grid.part(0, 0).address})>0", {"bg_color": TILES[0][0]})
        _draw_counts(page, grid, shown)
        _draw_banner(page, grid)
        _draw_facts(page, grid, shown)
    page.sheet.set_selection(WHY_YOURS.part(0, 0).address)
    # Each count's range is shorter than its neighbour's, which Excel would flag as a slip.
    counts = " ".join(_smaller_counts(grid).address for grid, _, _ in panels)
    page.sheet.ignore_errors({"formula_range": counts})
    page.sheet.hide_row_col_headers()
    page.sheet.protect()


def _size_cells(page: Canvas) -> None:
    card = [(pixels, CARD) for pixels in _CARD_WIDTHS]
    page.columns([(canvas.MARGIN, PAGE), *card, (GAP, PAGE), *card], rest=PAGE)
    top, bottom = WHY_YOURS.top, WHY_YOURS.bottom
    page.paper_rows(range(2, 2 + len(_RULES)), 22)
    page.paper_rows([2 + len(_RULES)], GAP)
    page.heights({top - 4: 6, top - 3: 26, top - 2: 22, bottom + 1: PADDING, bottom + 2: 46})
    page.heights(dict.fromkeys(range(top - 1, bottom + 1), 28))
    page.paper_rows(range(bottom + 3, bottom + 6), 400)  # tall rows hide the white columns


def _draw_banner(page: Canvas, grid: Area) -> None:
    verdict = page.merge(why_fact(grid, "verdict")._replace(width=len(_CARD_WIDTHS)))
    total = why_fact(grid, "why_total").absolute
    page.style_if(verdict, f"ISTEXT({total})", {"bg_color": FAINT, "font_color": WHITE})
    page.style_if(verdict, f"MOD({total},2)=0", {"bg_color": GOOD, "font_color": WHITE})
    page.style_if(verdict, f"MOD({total},2)=1", {"bg_color": ALERT, "font_color": WHITE})


def _tile(board: Board, row: int, column: int) -> int:
    return board.rows[row][column] if board.contains(row, column) else 0


def _row_counts(grid: Area) -> Area:
    """How many tiles each row has. The row that is one short is the blank's."""
    return grid.part(0, grid.width, grid.height)


def _smaller_counts(grid: Area) -> Area:
    return grid.part(0, grid.width + 1, grid.height, grid.width)


def _squares(grid: Area) -> str:
    return f"{why_fact(grid, 'width').absolute}*{why_fact(grid, 'height').absolute}"


def _draw_counts(page: Canvas, grid: Area, board: Board) -> None:
    page.label(_smaller_counts(grid).part(-1, 0), "why_smaller", CARD | QUIET)
    for row in range(grid.height):
        line = grid.part(row, 0, 1, grid.width).address
        tiles = [_tile(board, row, column) for column in range(grid.width)]
        formula = f'=COUNTIFS({line},">0",{line},"<"&{_squares(grid)})'
        page.formula(_row_counts(grid).part(row, 0), formula, _ROW_COUNT, sum(map(bool, tiles)))
        for column, tile in enumerate(tiles):
            count = sum(0 < later < tile for later in board.tiles[row * board.width + column :])
            cell = _smaller_counts(grid).part(row, column)
            page.formula(cell, _smaller_after(grid, row, column), _COUNT, count if tile else "")


def _smaller_after(grid: Area, row: int, column: int) -> str:
    tile = grid.part(row, column).address
    rest_of_row = grid.part(row, column, 1, grid.width - column)
    rows_below = grid.part(row + 1, 0, grid.height - row - 1, grid.width)
    counts = "+".join(
        f'COUNTIFS({later.address},">0",{later.address},"<"&{tile})'
        for later in (rest_of_row, rows_below)
        if later.height
    )
    return f'=IF(AND(N({tile})>0,N({tile})<{_squares(grid)}),{counts},"")'


def _draw_facts(page: Canvas, grid: Area, board: Board) -> None:
    width, height, valid, inversions, blank_row, below, total, _ = (
        why_fact(grid, name).absolute for name in WHY_FACTS
    )
    yes, no, solvable, unsolvable, invalid = (
        label_cell(key).reference
        for key in ("yes", "no", "verdict_solvable", "verdict_unsolvable", "verdict_invalid")
    )
    whole, counts, squares = grid.absolute, _row_counts(grid).absolute, _squares(grid)
    numbers = f"ROW($A$1:$A${grid.width * grid.height})"
    each_once = (
        f"AND({width}>1,{height}>1,SUM({counts})={squares}-1,"
        f"SUMPRODUCT((COUNTIF({whole},{numbers})=1)*({numbers}<{squares}))={squares}-1,"
        f'SUMPRODUCT(--({whole}<>""))={squares}-1+COUNTIF({whole},0)+COUNTIF({whole},{squares}))'
    )
    formulas = (
        f'SUMPRODUCT(MAX(({whole}<>"")*(COLUMN({whole})-{grid.left - 1})))',
        f'SUMPRODUCT(MAX(({whole}<>"")*(ROW({whole})-{grid.top - 1})))',
        f"IF({each_once},{yes},{no})",
        f"SUM({_smaller_counts(grid).absolute})",
        f"IFERROR(MATCH({width}-1,{counts},0),0)",
        f"{height}-{blank_row}",
        f'IF({valid}={no},"{_NO_TOTAL}",{inversions}+IF(MOD({width},2)=0,{below},0))',
        f"IF({valid}={no},{invalid},IF(MOD({total},2)=0,{solvable},{unsolvable}))",
    )
    values = _facts_of(board, page.language)
    for name, formula, value in zip(WHY_FACTS, formulas, values, strict=True):
        cell = why_fact(grid, name)
        if name == "verdict":
            page.formula(cell, f"={formula}", canvas.BANNER | CENTRED, value)
        else:
            style = canvas.RULED | {"bold": name == "why_total", "shrink": True}
            page.label(cell.part(0, -1), name, style)
            page.formula(cell, f"={formula}", style | CENTRED | {"bold": True}, value)


def _facts_of(board: Board, language: str) -> tuple[int | str, ...]:
    words, blank_row = phrases(language), board.blank[0] + 1
    below = board.height - blank_row
    total = board.inversions + (0 if board.width % 2 else below)
    verdict = words["verdict_solvable" if board.is_solvable else "verdict_unsolvable"]
    size = board.width, board.height
    return *size, words["yes"], board.inversions, blank_row, below, total, verdict
