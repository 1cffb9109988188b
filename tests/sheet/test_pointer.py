"""`puzzle15 play` in a real Calc window, played with a real pointer and keys."""

import signal
import time
from contextlib import closing

import psutil
import pytest

from puzzle15 import deal, solve
from puzzle15.workbook import formats, puzzle_sheet
from puzzle15.workbook.saved_file import read_saved
from tests.support.desktop import Pointer
from tests.support.positions import AFTER_D7, SOLVED, START, WIN

EDIT_UNDONE = "The board can't be edited, so that was put back."
NAMES = [
    "Puzzle!B5:E8",
    f"Puzzle!{puzzle_sheet.MOVES.address}",
    f"Puzzle!{puzzle_sheet.STATUS.address}",
]
PASTE = puzzle_sheet.PASTE.part(0, 0).address


@pytest.mark.xdist_group("one window")
class TestOneWindow:
    @pytest.fixture(scope="class")
    @staticmethod
    def window(screen, tmp_path_factory):
        player = Pointer(screen, tmp_path_factory.mktemp("pointer") / "game.xlsm")
        yield player
        player.close()

    @pytest.fixture
    def player(self, window):
        window.keys("Escape")
        window.load(START)
        window.finish()
        window.wait(lambda: window.selection == "D6")
        return window

    def test_a_whole_game_from_the_button_to_the_win(self, player):
        player.push("reshuffle")
        player.finish()
        assert player.position != START and player.moves == 0
        solution = solve(player.board).moves
        player.play(solution)
        assert (player.position, player.moves) == (SOLVED, len(solution))
        assert player.status.startswith("You solved it!")
        player.click("D8")
        assert player.position == SOLVED

    def test_arrow_keys_move_the_blank_even_after_a_button_or_a_wall(self, player):
        player.push("restart")
        player.keys("Down")
        player.keys("Right")
        player.keys("Right")
        player.keys("Down")
        assert (player.position, player.moves) == (SOLVED, len(WIN))

    def test_refused_selections(self, player):
        player.click("E6")
        before = player.position
        for cell in ("D5", "E6", "H7", "B7", "B6"):
            player.click(cell)
            assert (player.position, player.moves) == (before, 1), cell
        assert player.selection == "E6"
        player.drag(player.point("E5"), player.point("D6"))
        assert player.selection == "D5:E6"
        for keys, selected in (("shift+space", "A5:"), ("ctrl+a", "A1:")):
            player.keys(keys)
            assert player.selection.startswith(selected)
        assert (player.position, player.moves) == (before, 1)
        assert "wrong" not in player.status

    @pytest.mark.parametrize("end", ["E7", "C7", "D8", "D6"])
    def test_a_click_that_slips_moves_the_tile_where_it_began(self, player, end):
        player.drag(player.point("D7"), player.point(end))
        assert (player.position, player.moves) == (AFTER_D7, 1)
        player.wait(lambda: player.selection == "D7")
        player.keys("Right")
        assert player.cell(puzzle_sheet.MOVES_TEXT) == WIN[:2]

    @pytest.mark.parametrize(("start", "end"), [("C7", "D7"), ("D7", "B7")])
    def test_no_other_drag_moves_a_tile(self, player, start, end):
        player.drag(player.point(start), player.point(end))
        assert (player.position, player.moves) == (START, 0)

    def test_a_click_may_slip_off_the_board(self, player):
        player.drag(player.point("E6"), player.point("H6", across=0.2))
        assert (player.moves, player.selection) == (1, "E6")

    def test_a_slip_from_the_blank_is_put_back(self, player):
        player.drag(player.point("D6"), player.point("D7"))  # Calc carries the selected cell along
        player.wait(lambda: player.status == EDIT_UNDONE and player.selection == "D6")
        assert (player.position, player.moves) == (START, 0)
        player.click("C6")  # after a drop, Calc reports nothing until a click in another cell
        assert player.moves == 1

    @pytest.mark.parametrize(
        ("key", "edge"), [("Down", "D8"), ("Right", "E6"), ("Up", "D5"), ("Left", "B6")]
    )
    def test_a_held_arrow_key_ends_on_the_blank(self, player, key, edge):
        player.act("keydown", key, "sleep", 2, "keyup", key)
        player.wait(lambda: player.selection == edge)
        assert puzzle_sheet.BOARD.part(*player.board.blank).address == edge
        assert player.probe("scrolled_by") == [0, 0]

    @pytest.mark.parametrize(("key", "edge"), [("Down", "D8"), ("Right", "E6")])
    def test_a_held_key_stays_on_the_board_while_python_lags(self, player, key, edge):
        player.process.send_signal(signal.SIGSTOP)
        try:
            player.screen.xdotool("key", "--repeat", 12, "--delay", 30, key)
        finally:
            player.process.send_signal(signal.SIGCONT)
        player.wait(lambda: player.is_answered and player.selection == edge)
        assert player.probe("scrolled_by") == [0, 0]

    def test_a_key_that_bumps_a_wall_loses_no_later_key(self, player):
        player.load("12 3 0 9/6 13 7 8/1 4 11 5/15 10 2 14")
        player.wait(lambda: player.selection == "D5")
        player.process.send_signal(signal.SIGSTOP)
        try:
            player.screen.xdotool("key", "--delay", 80, "Right", "Right", "Down", "Left", "Down")
        finally:
            player.process.send_signal(signal.SIGCONT)
        player.wait(lambda: player.cell(puzzle_sheet.MOVES_TEXT) == "LURU")

    def test_a_copied_position_is_text_and_so_outlasts_a_move(self, player):
        player.select(puzzle_sheet.POSITION.part(0, 2).address)
        player.wait(lambda: player.selection == puzzle_sheet.POSITION.address)
        player.keys("ctrl+c")
        player.click("D7")
        player.select(puzzle_sheet.PASTE.part(0, 0).address)
        player.keys("ctrl+v")
        player.wait(lambda: (player.position, player.moves) == (START, 0))

    def test_the_clocks_tick_spoils_no_click_edit_or_copy(self, player):
        def wait_for_a_tick():
            before = player.cell(puzzle_sheet.TIME)
            player.wait(lambda: player.cell(puzzle_sheet.TIME) != before)

        player.click("D7")
        player.act("mousemove", *player.point("E7"), "mousedown", 1)
        wait_for_a_tick()
        player.act("mouseup", 1)
        player.wait(lambda: player.moves == 2)

        player.select(puzzle_sheet.POSITION.address)
        player.keys("ctrl+c")
        copied = player.position
        wait_for_a_tick()
        player.select(PASTE)
        player.keys("ctrl+v")
        player.wait(lambda: (player.position, player.moves) == (copied, 0))

        player.click("D7")
        player.select(PASTE)
        player.screen.xdotool("type", AFTER_D7[:10])
        time.sleep(1.5)
        player.type(AFTER_D7[10:])
        player.wait(lambda: (player.position, player.moves) == (AFTER_D7, 0))

    def test_double_click_moves_once_and_starts_no_edit(self, player):
        player.select("B5", times=2)
        player.select("D7", times=2)
        assert (player.position, player.moves) == (AFTER_D7, 1)
        player.keys("Right")  # while editing, this would only move the caret
        assert player.moves == 2

    @pytest.mark.parametrize("is_released", [True, False])
    def test_parking_waits_for_a_pressed_button_but_not_for_ever(self, player, is_released):
        def park():
            return player.probe("run", "CalledByPython", "Park", ["$D$6"]) == "done"

        player.act("mousemove", *player.point("D7"), "mousedown", 1)
        try:
            player.wait(lambda: player.selection == "D7")
            assert not park()
            if not is_released:
                player.wait(park)
        finally:
            player.act("mouseup", 1)
        expected = (AFTER_D7, "D7") if is_released else (START, "D6")
        player.wait(lambda: (player.position, player.selection) == expected)

    def test_a_hundred_clicks_at_25_a_second(self, player):
        circuit = "ULDR" * 25
        points = [player.point(cell) for cell in player.path_of(circuit)]
        expected = str(player.board.after(circuit))
        # One xdotool, without the pause that its `click` would add.
        press = ("mousedown", 1, "mouseup", 1, "sleep", 0.04)
        player.act(*(word for point in points for word in ("mousemove", *point, *press)))
        player.wait(lambda: player.moves >= 100)
        assert (player.position, player.cell(puzzle_sheet.MOVES_TEXT)) == (expected, circuit)

    @pytest.mark.parametrize("habit", ["type", "delete", "paste", "cut", "drag", "fill"])
    def test_habits_are_undone(self, player, habit):
        looks = player.probe("looks", puzzle_sheet.SCREEN.address)
        if habit == "type":
            player.type("77")
        else:
            player.drag(player.point("B5"), player.point("E8"))
        match habit:
            case "delete":
                player.keys("Delete")
            case "cut":
                player.keys("ctrl+x")
            case "fill":
                player.keys("ctrl+d")
            case "drag":
                player.drag(player.point("C6"), player.point("E8"))
            case "paste":
                player.click(puzzle_sheet.MOVES.address)
                player.keys("ctrl+c")
                player.click("D6")
                player.keys("ctrl+v")
        player.wait(lambda: player.status == EDIT_UNDONE and player.selection == "D6")
        assert (player.position, player.moves) == (START, 0)
        assert player.probe("looks", puzzle_sheet.SCREEN.address) == looks
        assert [player.name_target(name) for name in ("Board", "Moves", "Status")] == NAMES
        player.click("D7")
        assert player.position == AFTER_D7

    def test_cutting_the_blank_harms_nothing(self, player):
        looks = player.probe("looks", puzzle_sheet.SCREEN.address)
        player.keys("ctrl+x")
        player.click("D7")
        player.wait(lambda: player.status == EDIT_UNDONE)
        assert (player.position, player.probe("looks", puzzle_sheet.SCREEN.address)) == (
            AFTER_D7,
            looks,
        )

    def test_rows_cannot_be_inserted_or_deleted(self, player):
        player.keys("shift+space")
        for keys in ("ctrl+minus", "ctrl+plus"):
            player.keys(keys)
            assert (player.position, player.name_target("Board")) == (START, NAMES[0])
        assert player.status == "Rows and columns are locked, to keep the board whole."

    def test_ctrl_z_takes_nothing_back(self, player):
        player.click("D7")
        player.keys("ctrl+z", "ctrl+z", "ctrl+z")
        player.click("E7")
        assert player.cell(puzzle_sheet.MOVES_TEXT) == "UL"

    def test_the_other_buttons(self, player):
        player.click("D7")
        player.push("undo")
        player.click("D7")
        player.push("undo", "redo")
        assert player.position == AFTER_D7
        player.push("restart", "hint")
        player.wait(lambda: player.status == "Move tile 7. Moves to go: 3.")
        player.push("solve")
        player.wait(lambda: player.position == SOLVED)
        player.push("review")
        player.wait(lambda: player.probe("active_sheet") == formats.REVIEW)
        player.show_sheet(formats.PUZZLE)

    @pytest.mark.parametrize("seed", ["=1+1", "1/2", 'teh MOnday\'s "1st" -- go. on'])
    def test_a_seed_is_typed_and_stays_text(self, player, seed):
        player.click(player.setting_cell("seed").address)
        player.type(seed)
        player.finish()
        assert player.setting("seed") == seed
        assert player.board == deal(seed=seed)
        player.click(player.setting_cell("seed").address)
        player.keys("Delete")
        player.finish()
        assert player.setting("seed") is None

    def test_the_link_goes_down_to_the_settings_and_a_change_comes_back_up(self, player):
        player.click(puzzle_sheet.SETTINGS_LINK.address)
        player.wait(lambda: player.selection == player.setting_cell("size").address)
        assert player.probe("scrolled_by") == [puzzle_sheet.FITTED.bottom, 0]
        player.click(PASTE)
        player.type(AFTER_D7)
        player.wait(lambda: player.selection == "D7")
        assert player.probe("scrolled_by") == [0, 0]

    @pytest.mark.parametrize("across", [0.5, 0.08], ids=["inside", "on the outline"])
    def test_a_marked_tile_takes_one_click(self, player, across):
        player.push("hint")
        player.finish()
        player.act("mousemove", *player.point("D7", across), "click", 1)
        assert (player.position, player.moves) == (AFTER_D7, 1)
        player.keys("Right")
        assert player.moves == 2

    def test_text_pasted_from_another_program_is_loaded(self, player):
        with player.screen.clipboard("1 2 3/4 5 6/7 0 8"):
            player.click(PASTE)
            player.keys("ctrl+v")
            player.wait(lambda: player.position == "1 2 3/4 5 6/7 0 8")

    @pytest.mark.parametrize(
        "refused", ["1 2 3/4 5 6/8 7 ", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 "], ids=["3x3", "4x4"]
    )
    def test_a_block_pasted_over_a_refused_one_is_loaded(self, player, refused):
        def paste(rows):
            with player.screen.clipboard(rows.replace(" ", "\t").replace("/", "\n") + "\n"):
                player.click(PASTE)
                player.screen.xdotool("key", "ctrl+v")
                player.accept_dialog("Text Import")

        paste(refused)
        player.wait(lambda: player.status.startswith("Unsolvable"))
        paste("1 2 3/4 5 6/7  8")
        player.wait(lambda: player.position == "1 2 3/4 5 6/7 0 8")

    def test_the_boards_own_cells_can_be_copied_and_pasted_as_a_position(self, player):
        player.click("D7")
        player.drag(player.point("B5"), player.point("E8"))
        player.keys("ctrl+c")
        player.click(PASTE)
        player.keys("ctrl+v")
        assert (player.position, player.moves) == (AFTER_D7, 0)
        assert not any(map(any, player.read(puzzle_sheet.PASTE)))

    def test_the_board_is_most_of_a_laptops_screen(self, player):
        assert_the_board_is_large(player, 470)
        player.choose(size="4x4")


def assert_the_board_is_large(player, least_pixels):
    """And the whole page fits in the window, at the smallest size and at the largest."""
    for side in (3, 6):
        player.choose(size=f"{side}x{side}")
        assert player.board.width == side
        wide, high = (pixels / player.zoom for pixels in player.probe("grid_size"))
        board = player.probe("box", puzzle_sheet.board_area(player.board).address)
        assert least_pixels <= min(board[2:]) * player.zoom
        assert board[3] == pytest.approx(board[2], rel=0.05)  # nearly square
        page = player.probe("box", puzzle_sheet.FITTED.address)
        assert page[2] <= wide + 5 and page[3] <= high  # Calc rounds each column


@pytest.mark.parametrize("screen", ["1920x1080x24"], indirect=True)
def test_the_board_is_most_of_a_large_screen(screen, workbook):
    with closing(Pointer(screen, workbook)) as player:
        assert_the_board_is_large(player, 670)


@pytest.fixture
def playing(screen, workbook):
    player = Pointer(screen, workbook)
    player.family = psutil.Process(player.process.pid).children(recursive=True)
    yield player
    player.close()


def assert_ends_cleanly(player):
    output, _ = player.process.communicate(timeout=30)
    assert (player.process.returncode, output) == (0, "")
    player.wait(lambda: not any(map(is_alive, player.family)))


def is_alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_closing_ends_it_but_a_cancelled_close_does_not(playing):
    assert "Playing in LibreOffice Calc" in playing.said
    playing.keys("ctrl+w")
    time.sleep(1)  # for the prompt to save
    playing.screen.xdotool("key", "Escape")
    time.sleep(1)
    playing.click("D7")
    assert playing.position == AFTER_D7
    playing.book.close()
    assert_ends_cleanly(playing)


def test_ctrl_c_saves_and_closes(playing, workbook):
    playing.click("D7")
    playing.process.send_signal(signal.SIGINT)
    assert_ends_cleanly(playing)
    assert str(read_saved(workbook).contents.saved.game.board) == AFTER_D7


def test_play_attaches_after_a_kill_and_takes_over_from_another(playing):
    playing.process.kill()
    playing.process.communicate()
    playing.screen.xdotool("mousemove", *playing.point("D7"), "click", 1)
    playing.wait(lambda: playing.status.startswith("Python is slow to answer"))

    first = playing.start_play()
    assert "is open already" in playing.said
    playing.wait(lambda: playing.position == AFTER_D7)
    playing.process = playing.start_play()
    first.communicate(timeout=30)
    assert first.returncode == 0
    playing.click("E7")
    assert playing.moves == 2
    playing.book.close()
    assert_ends_cleanly(playing)
