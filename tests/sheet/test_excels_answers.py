"""Excel at its least helpful: refusing calls, losing its window, and leaving things out."""

import itertools
import random

import pytest

from puzzle15.commands.launch import wait_for_macros
from puzzle15.hosts.cellio import MacroError
from puzzle15.live import resident
from puzzle15.live.attach import session_id_of
from puzzle15.live.connection import ClosedError
from puzzle15.live.listener import Listener
from puzzle15.live.parking import TRIES
from puzzle15.rules.errors import RefusalError
from puzzle15.system import places
from puzzle15.workbook import formats, puzzle_sheet
from tests.support import apple_events
from tests.support.positions import AFTER_D7, START

CALL_SECONDS = 0.0005
# Timed out; bad parameter; no such object; handler failed; not handled.
MAC_CODES = [-1712, -50, -1728, -10000, -1708]
on_mac = pytest.mark.parametrize("platform", ["mac"])
on_windows = pytest.mark.parametrize("platform", ["windows"])


@pytest.fixture(params=["windows", "mac"])
def platform(request):
    return request.param


@pytest.fixture(autouse=True)
def log(clock):
    """Every test here runs on the virtual clock. This gives what has been logged meanwhile."""
    places.start_log()
    places.log_file().write_text("")
    return places.log_file().read_text


def serve(player, clock, seconds):
    until = clock.now + seconds
    player.listener.listen(lambda: clock.now > until)
    assert clock.now > until, "the listener ended"


def macros_run(player):
    return [name for name, *_ in player.excel.macros]


def in_turn(*answers):
    """A function that gives these answers, and then False."""
    remaining = itertools.chain(answers, itertools.repeat(False))
    return lambda *_: next(remaining)


def test_it_polls_quickly_in_play_and_backs_off_after_a_second_of_refusals(player, clock):
    clock.sleep(3)
    assert player.listener.turn() == 0.02
    player.select("D7")
    assert player.listener.turn() == 0.005
    player.excel.is_editing, pauses = True, []
    for _ in range(6):
        pauses.append(player.listener.turn())
        clock.sleep(0.3)
    assert pauses == [0.005] * 4 + [0.25] * 2


def test_it_checks_for_edits_only_between_clicks(player, clock):
    for cell in ("D7", "D6") * 2:
        player.click(cell)
        clock.sleep(0.4)
        player.excel.calls.clear()
        player.listener.turn()
        assert player.excel.calls == ["read"]
    clock.sleep(0.2)
    player.listener.turn()
    assert player.excel.calls.count("read") > 2


def test_the_clock_stops_while_another_sheet_shows(player, clock):
    player.click("D7")
    player.show_sheet(formats.GUIDE)
    serve(player, clock, 1)
    clock.sleep(100)
    player.show_sheet(formats.PUZZLE)
    player.click("E7", "E8")
    assert player.results[0].seconds < 2


# A held mouse button


class Hand:
    """Clicks by the clock, and notes how long after each release the move was shown."""

    def __init__(self, player, clock, is_told_at_press):
        self.player, self.clock, self.is_told_at_press = player, clock, is_told_at_press
        self.is_down, self.releases, self.lags = False, [], []
        self.steps, self.wake_at = self.clicking(), clock.now

    def clicking(self):
        dice = random.Random(15)
        for number, rate in enumerate(rate for rate in range(2, 9) for _ in range(4)):
            held, cell = dice.uniform(0.06, 0.11), ("D7", "D6")[number % 2]
            self.is_down = True
            if self.is_told_at_press:
                self.player.select(cell)
            yield held
            self.is_down = False
            self.releases.append(self.wake_at)
            if not self.is_told_at_press:
                self.player.select(cell)
            yield 1 / rate - held
        yield float("inf")

    def catch_up(self):
        while len(self.lags) < len(self.releases) and len(self.lags) < self.player.moves:
            self.lags.append(self.clock.now - self.releases[len(self.lags)])
        while self.wake_at <= self.clock.now:
            self.wake_at += next(self.steps)


@pytest.mark.parametrize("is_told_at_press", [True, False], ids=["at press", "at release"])
@pytest.mark.parametrize("refused", ["writes", "all calls"])
@pytest.mark.parametrize(("platform", "code"), [("windows", None), ("mac", -1712), ("mac", -50)])
def test_each_click_is_shown_within_20_ms_of_release(
    player, clock, refused, code, is_told_at_press
):
    hand, excel = Hand(player, clock, is_told_at_press), player.excel
    excel.mac_busy_code, clock.on_tick = code, hand.catch_up
    excel.refuses = lambda word: hand.is_down and (word == "write" or refused == "all calls")
    excel.before_call = lambda word: clock.sleep(CALL_SECONDS)
    serve(player, clock, 7.5)
    assert (player.moves, len(hand.lags)) == (28, 28)
    assert max(hand.lags) <= 0.02 + 5 * CALL_SECONDS
    assert "RestoreSheet" not in macros_run(player)


def test_a_long_edit_is_waited_for_with_few_calls(player, clock, log):
    player.select("D7")
    player.excel.is_editing = True
    serve(player, clock, 1.5)
    player.excel.calls.clear()
    serve(player, clock, 10)
    assert len(player.excel.calls) <= 42
    player.excel.is_editing = False
    serve(player, clock, 0.01)
    assert (player.position, log()) == (AFTER_D7, "")


# "Couldn't look" is not "not there"


@on_mac
@pytest.mark.parametrize("code", MAC_CODES[1:])
def test_an_edit_that_gives_an_unknown_code_is_logged_once_and_outlasted(player, clock, log, code):
    player.excel.mac_busy_code, player.excel.is_editing = code, True
    serve(player, clock, 30)
    assert log().count("Couldn't look for the workbook") == 1 and str(code) in log()
    player.excel.is_editing = False
    player.click("D7")
    assert (player.position, player.status) == (AFTER_D7, "13 of 15 tiles are home.")


@on_mac
@pytest.mark.parametrize("code", [-50, -1728])
def test_an_edit_may_begin_at_any_call_of_a_look(player, clock, code):
    player.excel.mac_busy_code, player.excel.calls = code, []
    player.listener.connection.reconnect()
    for calls_that_work in range(len(player.excel.calls)):
        player.excel.refuses = in_turn(True, True, *[False] * calls_that_work, *[True] * 3)
        for _ in range(6):
            player.listener.turn()
            clock.sleep(0.25)
    player.click("D7")
    assert player.position == AFTER_D7


@on_mac
def test_automation_that_is_refused_ends_it_with_the_remedy(player, clock):
    player.excel.mac_busy_code, player.excel.is_editing = apple_events.NOT_PERMITTED, True
    with pytest.raises(RefusalError, match="Privacy & Security"):
        player.listener.turn()


@on_windows
def test_a_window_that_is_lost_now_and_then_is_never_taken_for_closed(player, clock, log):
    for number in range(3):
        player.excel.is_window_lost = in_turn(True, True)
        player.save_as(player.book.path.with_name(f"copy {number}.xlsm"))
        serve(player, clock, 10)
    player.click("D7")
    assert player.position == AFTER_D7


@on_windows
def test_two_failed_looks_far_apart_are_not_one_long_failure(player, clock):
    player.excel.is_window_lost = lambda: True
    for _ in range(2):
        with pytest.raises(OSError):
            player.host.find(player.book.path)
        clock.sleep(60)


@on_windows
def test_a_window_that_stays_lost_has_no_workbook_and_that_is_logged(player, clock, log):
    player.excel.is_window_lost = lambda: True
    assert player.host.when_not_busy(lambda: player.host.find(player.book.path)) is None
    assert "Couldn't reach Excel" in log() and log().count("taken to have no workbook") == 1


def fail_a_look(excel):
    excel.mac_busy_code, excel.is_window_lost = -10000, in_turn(True)
    excel.refuses = in_turn(True)


def test_failed_looks_do_not_end_the_wait_for_enable_content(
    open_on, platform, workbook, clock, log
):
    player = open_on(platform, workbook, listening=False, macros=False)
    ticks = itertools.count()

    def tick():
        number = next(ticks)
        if number in (2, 60):
            fail_a_look(player.excel)
        if number == 70:
            player.book.enable_macros()

    clock.on_tick = tick
    _, session_id = wait_for_macros(player.make_host(), workbook, lambda text: None)
    assert session_id == player.cell(formats.SESSION_ID)
    assert {"windows": "OSError", "mac": "-10000"}[platform] in log()


def test_a_failed_look_does_not_end_a_listener_that_is_starting(
    open_on, platform, workbook, clock, log
):
    player = open_on(platform, workbook, listening=False)
    player.select("D7")
    fail_a_look(player.excel)
    clock.on_tick = lambda: player.excel.books and player.moves == 1 and player.book.close()
    resident.run_listener(player.cell(formats.SESSION_ID))
    assert not player.excel.books and "Couldn't reach Excel" in log()


# Faults


def test_save_as_after_a_long_dialog_is_no_error(player, clock):
    player.excel.is_editing = True
    serve(player, clock, 5)
    player.save_as(player.book.path.with_name("copy.xlsm"))
    player.excel.is_editing = False
    serve(player, clock, 2)
    player.click("D7")
    assert player.position == AFTER_D7


@on_windows
def test_a_fault_that_stays_is_logged_once_and_costs_no_click(player, clock, logged_errors):
    def fail(*_):
        raise MacroError("Park: Out of memory")

    player.listener.renderer.update = fail
    player.excel.before_call = lambda word: clock.sleep(CALL_SECONDS)
    player.select("D7")
    serve(player, clock, 5)
    assert "Out of memory" in logged_errors.pop() and not logged_errors
    assert player.listener.turn() == 0.25
    del player.listener.renderer.update
    player.settle()
    assert player.position == AFTER_D7 and player.status.startswith("Something went wrong")


def test_a_workbook_that_closes_during_a_repair_ends_it(player, clock):
    player.book.sheet(formats.PUZZLE).vba_set("Name", "Mine")
    player.listener.connection.cells.forget_ranges()
    player.book.vba("Undo")

    def close_at_the_second_macro(word):
        if word == "Run" and "MayWrite" in macros_run(player) and player.excel.books:
            player.book.close()

    player.excel.macros.clear()
    player.excel.before_call = close_at_the_second_macro
    with pytest.raises(ClosedError):
        for _ in range(100):
            clock.sleep(player.listener.turn())
    player.excel.reopened.clear()  # closing just before a macro takes a test's timing


# What Excel leaves out, or may


@pytest.mark.parametrize("corner", [(0, 0), (2, 3), (-1, -1)])
def test_an_error_in_the_paste_box_is_refused_and_play_goes_on(player, clock, corner):
    cell = puzzle_sheet.PASTE.part(
        corner[0] % puzzle_sheet.PASTE.height, corner[1] % puzzle_sheet.PASTE.width
    )
    player.paste_error(cell)
    serve(player, clock, 2)
    assert "#ERROR" in player.status
    player.click("D7")
    assert player.position == AFTER_D7


@on_mac
@pytest.mark.parametrize(("height", "width"), [(1, 3), (3, 1), (2, 2)])
def test_errors_keep_their_places_in_a_block(player, height, width):
    block = puzzle_sheet.PASTE.part(0, 0, height, width)
    for cells in itertools.product([7.0, None, "#N/A"], repeat=height * width):
        rows = [list(cells[start : start + width]) for start in range(0, len(cells), width)]
        player.write(block, rows)
        for index in (index for index, cell in enumerate(cells) if cell == "#N/A"):
            player.paste_error(block.part(*divmod(index, width)))
        expected = [["#ERROR" if cell == "#N/A" else cell for cell in row] for row in rows]
        assert player.listener.connection.cells.read(block) == expected


@on_mac
def test_a_change_event_for_each_row_of_our_write_is_no_edit(player, clock):
    player.excel.changes_by_row = True
    posted = player.cell(formats.POSTED)
    player.select("D7")
    player.listener.turn()
    assert (player.position, player.cell(formats.POSTED)) == (AFTER_D7, posted + 1)
    player.enter("B5", "99")
    serve(player, clock, 2)
    assert player.position == AFTER_D7 and macros_run(player).count("RestoreSheet") == 1


@on_mac
def test_no_macro_is_given_empty_text(player):
    player.click("D7", "B5", "J30")
    player.enter("B5", "99")
    player.settle()
    assert set(macros_run(player)) >= {"Attach", "MayWrite", "Park", "RestoreSheet"}
    assert not any("" in call for call in player.excel.macros)
    with pytest.raises(BaseException, match=r"(?i)argument"):
        player.listener.connection.cells.run("Park", "")


# Idle means no macros


def test_no_macro_runs_while_another_sheet_shows(player, clock):
    player.click("D7")
    player.press("undo")
    player.show_sheet(formats.RESULTS)
    player.settle()
    player.excel.macros.clear()
    serve(player, clock, 10)
    assert player.excel.macros == []
    player.show_sheet(formats.PUZZLE)
    serve(player, clock, 10)
    assert (player.selection, macros_run(player)[:2]) == ("D6", ["Attach", "Park"])
    assert set(macros_run(player)[2:]) == {"MayWrite"}  # the clock's ticks


def test_opening_mends_only_what_is_wrong(player):
    assert "RestoreSheet" not in macros_run(player)
    player.write(puzzle_sheet.BOARD, [[99]])
    book = player.host.find(player.book.path)
    player.listener = Listener(player.host, book, session_id_of(book))
    player.listener.turn()
    assert player.position == START and macros_run(player).count("RestoreSheet") == 1


@on_windows
@pytest.mark.parametrize("run_python", [None, lambda command: None], ids=["no add-in", "add-in"])
def test_a_slow_listener_is_never_said_not_to_have_started(player, run_python):
    player.excel.run_python, statuses = run_python, set()
    player.select("D7")
    for _ in range(30):
        player.excel.pass_time(1)
        statuses.add(player.status)
    assert not any("didn't start" in status for status in statuses)
    assert player.status.startswith("Python is slow to answer")
    player.settle()
    assert (player.position, player.status) == (AFTER_D7, "13 of 15 tiles are home.")


@on_windows
def test_a_long_save_says_nothing_of_python(player):
    player.excel.pass_time(5)
    player.select("D7")
    player.excel.pass_time(1)
    player.excel.is_editing = True  # a save holds up timers and calls, as an edit does
    player.excel.pass_time(30)
    player.excel.is_editing = False
    player.excel.pass_time(1)
    assert "Python" not in player.status


# The pointer and the keys


@pytest.mark.parametrize("end", ["E7", "C7", "D8", "D6"])
@on_windows
def test_a_click_that_slips_moves_the_tile_where_it_began(player, end):
    player.slip("D7", end)
    player.settle()
    assert (player.position, player.moves, player.selection) == (AFTER_D7, 1, "D7")


@on_windows
def test_a_click_may_slip_off_the_board_over_its_hidden_columns(player):
    player.slip("E6", "L6")
    player.settle()
    assert (player.moves, player.selection) == (1, "E6")


@on_windows
def test_no_other_drag_moves_a_tile(player):
    for start, end in (("D6", "D7"), ("C7", "D7"), ("D7", "B7"), ("D7", "E8"), ("L6", "E6")):
        player.slip(start, end)
        player.settle()
        assert player.position == START, (start, end)


@on_windows
def test_a_key_that_bumps_a_wall_loses_no_later_key(player):
    """No turn of the listener comes between the keys, as on a busy machine."""
    player.load("12 3 0 9/6 13 7 8/1 4 11 5/15 10 2 14")
    for key in ("Right", "Right", "Right", "Down", "Left", "Down"):
        player.arrow(key)
    player.settle()
    assert (player.cell(puzzle_sheet.MOVES_TEXT), player.selection) == ("LURU", "D7")


@on_windows
def test_a_click_beside_the_board_parks_and_one_elsewhere_does_not(player):
    for cell, parked_at in (("B5", "D6"), ("L8", "D6"), ("X6", "X6")):
        player.click(cell)
        assert player.selection == parked_at


@on_windows
def test_parking_is_tried_again_but_not_for_ever(player, clock):
    player.select("B5")
    player.show_sheet(formats.RESULTS)  # so that VBA answers "later"
    player.settle()
    for _ in range(TRIES - 1):
        assert player.listener.renderer.parking.is_wanted
        player.listener.renderer.park()
    assert not player.listener.renderer.parking.is_wanted
