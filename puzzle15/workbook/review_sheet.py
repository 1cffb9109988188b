"""The Review sheet: a verdict, the stages as a table and a chart, and the costliest moments."""

from puzzle15.app import palette
from puzzle15.app.palette import ACCENT, ALERT, FAINT, WHITE
from puzzle15.app.state import State
from puzzle15.coach.review import SMALL_LOSS
from puzzle15.view import panels
from puzzle15.words import Words
from puzzle15.workbook.build import canvas
from puzzle15.workbook.build.canvas import CARD, CENTRED, GAP, PADDING, PAGE, QUIET, Canvas, Style
from puzzle15.workbook.cells import Area, Cell, Rows, area, around, block_of, part_of, text_of
from puzzle15.workbook.formats import REVIEW

# The addresses

REVIEW_GAME, REVIEW_VERDICT = area(REVIEW, "B2"), area(REVIEW, "B3:AF3")
STAGES_TITLE, STAGES_NOTE = area(REVIEW, "C5"), area(REVIEW, "C16:H18")
STAGES = area(REVIEW, "C7:H15")  # a 6x6 board has nine
MOMENTS_TITLE, MOMENTS_KEY = area(REVIEW, "L5:R5"), area(REVIEW, "S5:AE5")
MOMENTS = area(REVIEW, "L6:Q18"), area(REVIEW, "S6:X18"), area(REVIEW, "Z6:AE18")
# These are not shown. They decide the colours of the small boards, and of the verdict.
MOMENT_WIDTH, MOMENT_HEIGHT, IS_CLEAN = (area(REVIEW, f"AG{row}") for row in (6, 7, 8))
REVIEW_BLOCK = around(REVIEW_GAME, MOMENT_WIDTH, STAGES_NOTE)
# Python writes a review in these hidden rows, where no cell is merged, and formulas show it above.
# The conditional formats read it too: Calc 7.4 crashes if they read those formulas.
REVIEW_DATA = REVIEW_BLOCK._replace(top=30)
FITTED = area(REVIEW, "A1:AG1")  # zoomed to fit
_CHART = area(REVIEW, "B21")
_HIGHLIGHTS: dict[str, Style] = {
    "played": {"bg_color": ALERT, "font_color": WHITE},
    "next": {"bg_color": palette.NEXT},
}


def moment_better(moment: Area) -> Area:
    """The cells that describe the better move. A moment is a point where the player lost moves."""
    return moment.part(2, 0, 4, moment.width)


def moment_board(moment: Area) -> Area:
    return moment.part(7, 0, moment.width, moment.width)


def highlighted_tile(moment: Area, highlight: str) -> Area:
    """A cell that is not shown. It holds the tile that was "played", or the better, "next" one."""
    return moment.part(0, 1 + list(_HIGHLIGHTS).index(highlight))


def try_again_cell(moment: Area) -> Area:
    return moment.part(6, 0, 1, moment.width)


def moment_at(column: int) -> int:
    """Which moment a column belongs to, counted from 0."""
    return sum(moment.left <= column for moment in MOMENTS) - 1


def _stage_column(name: str) -> Area:
    return STAGES.part(0, panels.StageView._fields.index(name), STAGES.height)


# The values


def review_rows(state: State, language: str) -> Rows:
    words = Words(language)
    review = panels.review(state, words)
    values: dict[Area, Cell] = {
        REVIEW_GAME: review.game or None,
        REVIEW_VERDICT: review.verdict,
        IS_CLEAN: 1 if review.is_clean else None,
        STAGES_TITLE: words("review_stages"),
        STAGES_NOTE: words("review_stages_note"),
        MOMENTS_TITLE: words("review_moments"),
        MOMENTS_KEY: review.key or None,
    }
    for row, cells in enumerate([review.headings, *review.stages], -1):
        values |= {STAGES.part(row, column): cell for column, cell in enumerate(cells)}
    for place, moment in zip(MOMENTS, review.moments, strict=False):
        values |= _moment_values(place, moment)
        values[try_again_cell(place)] = words("try_again") if moment.can_try_again else None
    if review.stages and not review.moments:
        values[moment_better(MOMENTS[0])] = words("review_no_moments")
    return block_of(REVIEW_BLOCK, values)


def _moment_values(place: Area, moment: panels.MomentView) -> dict[Area, Cell]:
    played, better, goal = moment.lines
    values: dict[Area, Cell] = {
        place: moment.heading,
        place.part(1, 0): played,
        moment_better(place): f"{better}\n{goal}",
        MOMENT_WIDTH: moment.board.width,
        MOMENT_HEIGHT: moment.board.height,
    }
    for number, square in enumerate(moment.board.squares):
        values[moment_board(place).part(*divmod(number, moment.board.width))] = square.tile
        if square.highlight in _HIGHLIGHTS:
            values[highlighted_tile(place, square.highlight)] = square.tile
    return values


# The drawing

_TILE_WIDTH, _ROW_HEIGHT = 35, 30
_STAGE_WIDTHS = (210, 60, 62, 60, 82, 82)
_MOMENT_WIDTHS = [*[_TILE_WIDTH] * MOMENTS[0].width, PADDING] * len(MOMENTS)
_FIGURE: Style = CARD | CENTRED


def draw(page: Canvas, state: State) -> None:
    _size_cells(page)
    page.title("review")
    rows = review_rows(state, page.language)
    styles = _verdict_styles(page) | _stage_styles(page) | _moment_styles(page)
    for place, style in styles.items():
        cell = _hidden_copy(place.part(0, 0))
        formula = f'=IF({cell.reference}="","",{cell.reference})'  # still works if copied
        page.formula(place, formula, style, text_of(part_of(REVIEW_DATA, rows, cell)[0][0]))
    page.put_rows(REVIEW_DATA, rows, canvas.UNLOCKED)
    for row in range(REVIEW_DATA.top - 1, REVIEW_DATA.bottom):
        page.sheet.set_row(row, 15, None, {"hidden": True})
    _draw_chart(page)
    page.sheet.hide_row_col_headers()
    page.sheet.protect()


def _hidden_copy(cells: Area) -> Area:
    return cells._replace(top=cells.top - REVIEW_BLOCK.top + REVIEW_DATA.top)


def _size_cells(page: Canvas) -> None:
    stages = [(pixels, CARD) for pixels in _STAGE_WIDTHS]
    moments = [(GAP, PAGE), *((pixels, CARD) for pixels in (PADDING, *_MOMENT_WIDTHS))]
    columns = [(canvas.MARGIN, PAGE), (PADDING, CARD), *stages, (PADDING, CARD), *moments]
    columns.append((GAP, PAGE))
    page.columns(columns, rest=PAGE)

    page.paper_rows([REVIEW_GAME.top], 24)
    page.paper_rows([STAGES_TITLE.top - 1, _CHART.top - 1], GAP)
    page.paper_rows(range(_CHART.top, _CHART.top + 3), 400)  # tall, to hide white columns
    page.heights(dict.fromkeys(range(STAGES.top, MOMENTS[0].bottom + 1), _ROW_HEIGHT))
    page.heights({REVIEW_VERDICT.top: 44, STAGES_TITLE.top: 32, STAGES.top - 1: 42})
    page.heights({MOMENTS[0].bottom + 1: GAP})


def _verdict_styles(page: Canvas) -> dict[Area, Style]:
    lost = _hidden_copy(_stage_column("lost"))
    has_gain = f"MAX({lost.absolute})>{SMALL_LOSS}"
    verdict = page.merge(REVIEW_VERDICT)
    page.style_if(verdict, has_gain, {"bg_color": ACCENT, "font_color": WHITE})
    is_clean = f"{_hidden_copy(IS_CLEAN).absolute}=1"
    page.style_if(verdict, is_clean, {"bg_color": palette.GOOD, "font_color": WHITE})
    is_worst = f"AND({has_gain},${lost.part(0, 0).address}=MAX({lost.absolute}))"
    page.style_if(STAGES, is_worst, {"bg_color": palette.ACCENT_TINT, "bold": True})
    waiting = {"bg_color": palette.ACCENT_TINT, "font_color": ACCENT, "indent": 1, "shrink": True}
    return {REVIEW_GAME: PAGE | {"font_color": FAINT}, verdict: canvas.BANNER | waiting}


def _stage_styles(page: Canvas) -> dict[Area, Style]:
    styles = {
        STAGES_TITLE: canvas.CARD_TITLE,
        page.merge(STAGES_NOTE): CARD | QUIET | {"text_wrap": True},
    }
    for column in range(STAGES.width):
        styles[STAGES.part(-1, column)] = canvas.COLUMN_HEADING | (CENTRED if column else {})
    for row in range(STAGES.height):
        styles |= {STAGES.part(row, column): _FIGURE for column in range(STAGES.width)}
        styles[STAGES.part(row, 0)] = CARD | {"shrink": True}
        styles[_stage_column("seconds").part(row, 0)] = _FIGURE | {"num_format": "0.0"}
    return styles


def _moment_styles(page: Canvas) -> dict[Area, Style]:
    styles = {
        page.merge(MOMENTS_TITLE): canvas.CARD_TITLE,
        page.merge(MOMENTS_KEY): CARD | QUIET | canvas.RIGHT,
    }
    for moment in MOMENTS:
        heading, played = (page.merge(moment.part(row, 0, 1, moment.width)) for row in (0, 1))
        styles[heading] = CARD | {"bold": True, "shrink": True}
        styles[played] = CARD | {"font_size": 10, "font_color": ALERT}
        styles[page.merge(moment_better(moment))] = CARD | canvas.WRAPPED | {"font_size": 10}
        button = page.merge(try_again_cell(moment))
        styles[button] = CARD | CENTRED | {"bold": True, "bottom": 5, "border_color": WHITE}
        has_caption = f'{_hidden_copy(button.part(0, 0)).absolute}<>""'
        page.style_if(button, has_caption, {"bg_color": ACCENT, "font_color": WHITE})
        board = moment_board(moment)
        for row in range(board.height):
            for column in range(board.width):
                styles[board.part(row, column)] = canvas.SMALL_TILE | {"shrink": True}
        _colour_tiles(page, moment)
    return styles


def _colour_tiles(page: Canvas, moment: Area) -> None:
    board = moment_board(moment)
    tile, width = _hidden_copy(board.part(0, 0)).address, _hidden_copy(MOMENT_WIDTH).absolute
    page.style_if(board, f'{tile}=""', CARD)
    page.style_if(board, f"{tile}=0", canvas.SMALL_HOLE)
    for name, style in _HIGHLIGHTS.items():
        highlighted = _hidden_copy(highlighted_tile(moment, name)).absolute
        page.style_if(board, f"{tile}={highlighted}", style)
    is_home = f"{tile}=(ROW()-{board.top})*{width}+COLUMN()-{board.left - 1}"
    for step in range(len(palette.TILES)):
        in_step = f"MIN(INT(({tile}-1)/{width}),{_hidden_copy(MOMENT_HEIGHT).absolute}-2)={step}"
        page.style_if(board, f"AND({in_step},{is_home})", canvas.tile_colour(step, is_home=True))
        page.style_if(board, in_step, canvas.tile_colour(step, is_home=False))


def _draw_chart(page: Canvas) -> None:
    """Your moves beside the coach's, stage by stage."""
    chart = page.book.add_chart({"type": "column"})
    for name, colour in (("moves", ACCENT), ("coach_moves", palette.DIM)):
        values = _stage_column(name)
        series = {"name": values.part(-1, 0), "categories": _stage_column("name"), "values": values}
        references = {key: f"={cells.reference}" for key, cells in series.items()}
        chart.add_series(references | {"fill": {"color": colour}, "gap": 80})
    width = 3 * PADDING + GAP + sum(_STAGE_WIDTHS) + sum(_MOMENT_WIDTHS)
    page.insert_chart(_CHART, chart, width, 260)
