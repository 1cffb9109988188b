"""What Python and Pictures.bas agree on: which piece of which picture lies on each square."""

from typing import NamedTuple

from puzzle15.pictures import NUMBERS, SIDES
from puzzle15.view.present import View

PREFIX = "Tile "  # begins the name of each of our pictures' shapes
WAITING_POINTS = 3000  # how far down the sheet a shape waits while it is not in use
BADGE_POINTS = 11  # the height of a piece's small number
WON_SQUARE = "0:won"  # the blank after a win, when the whole picture covers the board
TILES = range(SIDES[-1] ** 2)  # 0 is the blank; a click on the whole picture counts as one on it


class Plan(NamedTuple):
    picture: str
    squares: str  # in reading order, like "1 2 3 4 0 5:next 7 8 6"

    @property
    def covers_board(self) -> bool:
        return self.squares.endswith(WON_SQUARE)


def plan_of(view: View) -> Plan | None:
    if view.picture == NUMBERS:
        return None
    squares = [f"{each.tile}{':next' * (each.highlight == 'next')}" for each in view.board.squares]
    if view.board.is_finished and view.board.squares[-1].tile == 0:
        squares[-1] = WON_SQUARE
    return Plan(view.picture, " ".join(squares))


def click_macro(tile: int) -> str:
    """Each tile has its own macro, because Calc can't tell a macro which shape was clicked."""
    return f"ClickTile{tile}"
