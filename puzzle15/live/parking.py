"""Parking rests the selection on the blank.

Clicking the selected cell fires no event, and the blank is the one cell that nobody needs to click.
"""

from puzzle15.hosts.cellio import BookCells
from puzzle15.workbook.cells import Area

TRIES = 10  # Park answers "later" during a click or a copy; give up after this many tries


class Parking:
    def __init__(self) -> None:
        self._tries_left = 0
        self._cell: Area | None = None  # where to park, if not on the blank

    @property
    def is_wanted(self) -> bool:
        return self._tries_left > 0

    def want(self, is_wanted: bool = True, cell: Area | None = None) -> None:
        self._tries_left, self._cell = TRIES if is_wanted else 0, cell

    def park(self, cells: BookCells, blank: Area) -> None:
        """Run the Park macro. Every update ends with it, which tells VBA the writes are over."""
        is_done = cells.run("Park", (self._cell or blank).absolute if self.is_wanted else "nowhere")
        self._tries_left = 0 if is_done else self._tries_left - 1
