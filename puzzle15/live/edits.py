"""Handle what is typed or pasted on the Puzzle sheet: a setting, a position or a mistake."""

from puzzle15 import handlers
from puzzle15.live.renderer import Renderer
from puzzle15.pictures import NUMBERS, OWN
from puzzle15.words import Problem
from puzzle15.workbook import formats
from puzzle15.workbook.cells import Area, Rows, block_text, part_of
from puzzle15.workbook.puzzle_sheet import PASTE, SETTINGS, setting_texts


def handle_edit(renderer: Renderer, edited: Area) -> None:
    renderer.connection.cells.forget_ranges()
    renderer.needs_restoring = True
    renderer.parking.want()
    if SETTINGS.contains(edited):
        take_settings(renderer)
    elif PASTE.contains(edited):
        before, now = renderer.read_again(PASTE)
        texts = _candidate_texts(before, now, edited)
        is_taken = renderer.referee.handle(handlers.on_paste, *texts)
        renderer.refused_paste = None if is_taken else now
        renderer.parking.want(is_taken and bool(texts))
    else:
        renderer.referee.handle(handlers.on_notice, Problem("edit_undone"))


def take_settings(renderer: Renderer) -> None:
    before, now = map(setting_texts, renderer.read_again(SETTINGS))
    changed = {name: text for name, text in now.items() if text != before[name]}
    renderer.referee.handle(handlers.on_settings, changed)


def go_back_to_numbers(renderer: Renderer) -> None:
    """Switch the picture setting to numbers and say why, after VBA failed to show the picture."""
    has_photo = renderer.connection.cells.read(formats.PHOTO.part(0, 0)) != [[None]]
    is_missing = renderer.referee.state.settings.picture == OWN and not has_photo
    renderer.referee.handle(handlers.on_settings, {"picture": NUMBERS})
    problem = Problem("no_photo" if is_missing else "picture_refused")
    renderer.referee.handle(handlers.on_notice, problem)


def _candidate_texts(before: Rows, now: Rows, edited: Area) -> list[str]:
    """The texts that the player may mean, likeliest first. The box may still hold an old paste."""
    if edited == PASTE:
        # Calc fires no event for a paste, so find the pasted block by comparing the cells.
        areas = [PASTE, *_changed_blocks(before, now)]
    elif edited.height == edited.width == 1:  # one typed cell may complete or correct a block
        areas = [PASTE, edited]
    else:
        areas = [edited, PASTE]
    texts = (block_text(part_of(PASTE, now, area)) for area in areas)
    return [text for text in texts if text.strip()]


def _changed_blocks(before: Rows, now: Rows) -> list[Area]:
    changed = [
        (row, column)
        for row in range(PASTE.height)
        for column in range(PASTE.width)
        if now[row][column] != before[row][column]
    ]
    if not changed:
        return []
    rows, columns = zip(*changed, strict=True)
    # Also try from the box's corner: a paste's first cells may equal the old ones and not show up.
    corners = (0, 0), (min(rows), min(columns))
    return [PASTE.part(r, c, max(rows) - r + 1, max(columns) - c + 1) for r, c in corners]
