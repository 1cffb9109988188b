"""The game in a terminal: piped lines, and keys on a pseudo-terminal."""

import re
import sys
import time
from dataclasses import replace
from itertools import count

import pytest

from puzzle15 import deal
from puzzle15.app import palette
from puzzle15.app.settings import SETTINGS, Settings, plain_text
from puzzle15.app.state import Saved, State
from puzzle15.handlers import (
    BUTTONS,
    on_button,
    on_paste,
    on_selection_change,
    on_settings,
    on_slide,
)
from puzzle15.referee import Referee
from puzzle15.terminal.paint import ink_on
from puzzle15.terminal.screen import fitted, help_lines, parts_of, width_of
from puzzle15.terminal.typed import read_line
from puzzle15.words import LANGUAGES, Words
from puzzle15.workbook.saved_file import read_saved
from puzzle15.workbook.storage import SavedWorkbook
from tests.support.files import fill_with_moves, saved_in
from tests.support.positions import AFTER_D7, SOLVED, START, UNSOLVABLE
from tests.support.terminal import window_on
from tests.support.waiting import until

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
FRIEND = "Beat this! puzzle15 [1 2 3/4 5 6/0 7 8] 4 moves 3.50 s"


def marks(workbook):
    return [set(result.flags) for result in read_saved(workbook).contents.saved.results]


@pytest.mark.parametrize(
    ("line", "calls"),
    [
        ("7 11,12", [(on_slide, (7,)), (on_slide, (11,)), (on_slide, (12,))]),
        ("1 2 4 3", [(on_slide, (1,)), (on_slide, (2,)), (on_slide, (4,)), (on_slide, (3,))]),
        ("R2 D", [(on_paste, ("r2 d",))]),
        (
            "D4 D5 D10 D11",
            [
                (on_paste, ("d4",)),
                (on_selection_change, (5, 4)),
                (on_selection_change, (10, 4)),
                (on_paste, ("d11",)),
            ],
        ),
        (
            "up ｌ redo down5 $D$2",
            [
                (on_paste, ("up l",)),
                (on_button, ("redo",)),
                (on_paste, ("down5",)),
                (on_selection_change, (2, 4)),
            ],
        ),
        ("a1 b5:e8 quit 7", [(on_selection_change, (1, 1))]),
        *[
            (text, [(on_paste, (text,))])
            for text in (START, "1 2 0 3", "1 2 3 4 5 6 7 9 8", "1 2/_ 3 L", "1 1/0 3", FRIEND)
        ],
    ],
)
def test_how_a_line_is_read(line, calls):
    assert read_line(line).calls == calls


def test_the_board_has_a_frame_with_its_addresses_outside(terminal):
    outcome = terminal("a1 B5 b5:e8 C6,undo\nｄ７ hint\nquit E7")
    lines = outcome.out.splitlines()
    assert lines[-14:-4] == [
        "       B      C      D      E",
        "   +------+------+------+------+",
        " 5 |   1* |   2* |   3* |   4* |",
        "   +------+------+------+------+",
        " 6 |   5* |   6* |   7* |   8* |",
        "   +------+------+------+------+",
        " 7 |   9* |  10* |      |> 11 <|",
        "   +------+------+------+------+",
        " 8 |  13* |  14* |  15* |  12  |",
        "   +------+------+------+------+",
    ]
    assert re.fullmatch(r"Moves 1   Time 0:\d\d", lines[-4])
    assert lines[-3::2] == ["Move tile 11. Moves to go: 2.", AFTER_D7] and "\x1b" not in outcome.out


def test_buttons_and_flags(terminal):
    solved = terminal("7 solve E7")
    assert solved.last_line == SOLVED and "Moves 3   Par 3 " in solved.out
    assert terminal("restart").last_line == START
    dealt = terminal("reshuffle", "--seed", "x", "--size", "6x6")
    assert dealt.last_line == str(deal(6, 6, seed="x"))
    assert "The daily board for" in terminal("daily").out


@pytest.mark.parametrize("typed", ["7\n11\n12", "D7 E7 E8", "ULU", "U 11 up"])
def test_a_piped_win_is_shown_in_full_and_sets_no_record(terminal, workbook, typed):
    lines = terminal(typed).out.splitlines()
    assert lines[-4].startswith("Solved, with help. Moves: 3.") and lines[-3].startswith("★☆☆")
    assert lines[-2].startswith(f"puzzle15 [{START}] 3 moves") and lines[-1] == SOLVED
    assert marks(workbook) == [{"scripted"}]


def test_deal_again_does_not_hide_the_win(terminal, workbook):
    saved = SavedWorkbook(workbook, print)
    saved.contents.saved = replace(saved.contents.saved, settings=Settings(deal_again=True))
    saved.save()
    outcome = terminal("solve")
    assert "Solved, with help" in outcome.out and f"puzzle15 [{START}]" in outcome.out
    assert outcome.last_line != SOLVED


def test_a_position_or_a_friends_line_is_loaded(terminal):
    assert terminal("1 2 3/0 5 6/4 7 8 U").last_line == "1 2 3/4 5 6/0 7 8"
    outcome = terminal(FRIEND)
    assert "to beat: 4 moves, in 3.50 s" in outcome.out and outcome.last_line == "1 2 3/4 5 6/0 7 8"


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("E7 sideways", 2, "'sideways'"),
        ("L L", 2, "Move 2 (L) is illegal"),
        ("1 1/0 3", 2, "Tile 1 appears"),
        ("set colour red", 2, "'colour' is not a setting. The settings are size, "),
        ("set whole_rows maybe", 2, "'maybe' is not on the list for Whole rows"),
        ("E7 set size 3x3", 2, "on a line of its own"),
        (UNSOLVABLE, 1, "Unsolvable"),
    ],
)
def test_a_bad_line_ends_piped_input_and_loses_nothing(terminal, line, code, cause):
    outcome = terminal(f"D7\n{line}\nE7")
    assert (outcome.code, outcome.last_line) == (code, AFTER_D7) and cause in outcome.err
    assert terminal().last_line == AFTER_D7


def test_a_refused_click_is_marked_and_is_no_failure(terminal):
    outcome = terminal("1")
    assert outcome.code == 0 and "\n! Tile 1 is not next to the blank.\n" in outcome.out


def test_solve_at_the_limit_of_moves_is_no_failure(terminal, workbook):
    fill_with_moves(workbook)
    outcome = terminal("solve")
    assert (outcome.code, outcome.last_line) == (0, START) and "! A game holds" in outcome.out


def test_the_moves_flag_plays_on_the_saved_game_or_on_a_position(terminal, workbook):
    assert terminal("", "--moves", "up").last_line == AFTER_D7
    refused = terminal("", "--moves", "L2")
    assert refused.code == 2 and "Move 2 (L)" in refused.err
    assert terminal("12", "--moves", "L").last_line == SOLVED
    assert terminal("", "--position", "1 2/0 3", "--moves", "L").last_line == "1 2/3 0"
    assert marks(workbook) == [{"scripted"}, {"loaded", "scripted"}]


@pytest.mark.parametrize("earlier", ["L", "LL"], ids=["under way", "won"])
def test_the_moves_flag_plays_from_the_start_of_a_challenge_that_was_tried(terminal, earlier):
    terminal("", "--position", FRIEND, "--moves", earlier)
    outcome = terminal("", "--position", FRIEND, "--moves", "D")
    assert outcome.last_line == "1 2 3/0 5 6/4 7 8" and "to beat: 4 moves" in outcome.out


def test_the_coach_needs_no_colour(terminal):
    lines = terminal("teach", "--position", "4 2 3/0 1 5/7 6 8").out.splitlines()
    top = lines.index(" 5 |   4  |   2* |   3* |")
    assert lines[top : top + 3] == [
        " 5 |   4  |   2* |   3* |",
        "   +^^^^^^+------+------+",
        " 6 |      |>  1 <|   5  |",
    ]
    assert lines[-4] == "Bring 1 home, to the top left corner."
    assert lines[-3].startswith("Slide other tiles until") and "^^^ to this square" in lines[-2]
    assert "\nBring 1 home" in terminal("6").out  # beside a refusal too


def test_the_review_has_stages_a_verdict_and_moments(terminal):
    out = terminal("LRLRLR ULU review").out
    assert "Solved, with help" in out and re.search(r"\n +[\d.]+ +7 +1 +6   Row 2 ", out)
    assert "Most to gain: Row 2 (tiles 7 and 8), where you could save 6 moves." in out
    assert re.search(r"\|  5  6  \.  8 \|  You slid 8\.\n.*Better: slide 7", out)
    assert "Most to gain" not in terminal("review undo").out


def test_a_long_stage_of_the_review_fits_on_one_line(terminal):
    out = terminal("5 1 0 3/7 2 6 11/14 13 10 4/9 12 8 15\n6 review").out
    (row,) = [line for line in out.splitlines() if line.endswith("unfinished")]
    assert len(row) <= 80


@pytest.mark.parametrize("language", LANGUAGES)
def test_help_names_every_button_and_fits_the_window(terminal, language):
    text = "\n".join(help_lines(Words(language, "term")))
    assert text in terminal("help", "--lang", language).out
    assert [name for name in BUTTONS if name not in text] == []
    assert max(map(width_of, text.splitlines())) < 80


def test_japanese(terminal):
    out = terminal("LRLRLR ULU review", "--lang", "ja").out.partition("|")[2]
    assert "ゲームクリア" in out and "おすすめ: 7" in out
    assert set(re.findall("[a-z]{3,}", out)) == {
        "puzzle",
        "moves",
        "scripted",
        "try",
    }  # a line to send, a word to type


def test_the_tiles_colours_stay_apart_among_the_terminals_256():
    grounds = [palette.NEXT, palette.HOLE, *(colour for pair in palette.TILES for colour in pair)]
    assert len({ink_on(palette.INK, ground) for ground in grounds}) == len(grounds)


def test_set_lists_and_changes_every_setting(terminal, workbook):
    values = {name: [*each.choices, "A b"][1 if name == "language" else 0]
              for name, each in SETTINGS.items()}  # fmt: skip
    values["picture"] = "koi"
    assert [name for name, value in values.items() if getattr(Settings(), name) == value] == []
    out = terminal("\n".join(f"set {name} {plain_text(each)}" for name, each in values.items())).out
    assert saved_in(workbook).settings == Settings(**values)
    assert all(re.search(f"\n  {name} +{plain_text(each)} ", out) for name, each in values.items())


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        ("SET Whole rows on", {"whole_rows": "on"}),
        ("set deal-again on", {"deal_again": "on"}),
        ("ｓｅｔ　サイズ　５ｘ５", {"size": "５ｘ５"}),
        ('set seed "Class 1/2 quit"', {"seed": "Class 1/2 quit"}),
        ('set seed ""', {"seed": ""}),
        ("set size", None),
    ],
)
def test_how_a_setting_is_read(line, texts):
    assert read_line(line) == ([(on_settings, (texts,))] if texts else [], "set", False)


def test_set_does_not_replace_a_game_under_way(terminal):
    outcome = terminal("D7\nset size 3x3")
    assert outcome.last_line == AFTER_D7 and "Type reshuffle" in outcome.out
    assert terminal("reshuffle").last_line.count("/") == 2


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("shown", ["teach", "practise", "help", "set"])
def test_any_window_shows_the_whole_board_and_every_word(language, shown):
    referee = Referee(State(Saved.new(Settings(size=(6, 6), seed="x", language=language))))
    if shown in BUTTONS:
        referee.handle(on_button, shown)
    board, lines = parts_of(referee.state, None, "" if shown in BUTTONS else shown)
    words, tiles = Words(language, "term"), [str(each.tile) for each in board.squares if each.tile]
    for rows, columns in [(9, 80), (12, 39), (16, 46), (23, 80), (50, 45)]:
        under = []
        for page in count():
            text = fitted(board, lines, words, (rows, columns), page, shown not in BUTTONS)
            drawn = text.split("\n")
            assert len(drawn) <= rows and max(map(width_of, drawn)) <= columns
            height = 2 * board.height + 2 if "+--" in text else board.height + 1
            assert re.findall("[0-9]+", " ".join(line[3:] for line in drawn[:height])) == tiles
            numbers = re.fullmatch(r"\D*(\d+)\D+(\d+)\D*Enter\D*", drawn[-1])
            under += drawn[height : -1 if numbers else None]
            if not numbers or numbers[1] == numbers[2]:
                break
        assert "".join("".join(lines).split()) in "".join("".join(under).split())


# On a pseudo-terminal


@needs_pty
def test_keys_in_colour_can_set_a_record(workbook):
    with window_on(workbook) as window:
        assert len(window.colours()) > 3
        window.type("\x1b")  # the rest of this arrow key comes late
        time.sleep(0.7)
        window.type("[B", until="Moves 1")
        window.type("\x1boopz\x7fs\r", until="! 'oops'")
        window.type("\x1bOC\x1b[B", until="Best.*★★★")
        window.type("quit\r", until=SOLVED)
    assert marks(workbook) == [set()]


@needs_pty
@pytest.mark.parametrize("pasted", ["7\n11\n12\n", "\x1b[200~7\r11\r12\r\x1b[201~"])
def test_no_color_is_honoured_and_pasted_lines_set_no_record(workbook, pasted):
    with window_on(workbook, NO_COLOR="1") as window:
        window.type(pasted, until="Solved, with help")
        assert window.colours() == {"default"}
        wrapped = FRIEND.replace("/0", "\r/0")
        window.type(f"\x1b[200~{wrapped}\x1b[201~\r", until="to beat: 4 moves")
        cells = "1\t2\t3\r4\t\t6\r7\t5\t8\r"  # a board from a spreadsheet, not tiles to slide
        window.type(f"\x1b[200~{cells}\x1b[201~\r")
        window.type("\x04", until="1 2 3/4 0 6/7 5 8")
    assert marks(workbook) == [{"scripted"}]


@needs_pty
def test_ctrl_z_saves_and_stops_the_clock_and_the_game_comes_back(workbook):
    with window_on(workbook) as window:
        window.type("\x1b[B", until="Moves 1")
        window.suspend()
        before = saved_in(workbook).game
        assert before.moves == "U" and window.echoes()
        time.sleep(1)
        began = time.monotonic()
        window.resume(until=r"\| +1\*.*Moves 1")
        window.type("\x1b[C", until="Moves 2")
        window.suspend()
        played = time.monotonic() - began
        assert 0 < saved_in(workbook).game.seconds - before.seconds < played
        window.resume(until="Moves 2")
        window.type("\x03", until="/13 14 15 12")


@needs_pty
def test_with_no_key_the_game_is_saved_the_clock_pauses_and_the_board_follows_the_window(workbook):
    with window_on(workbook, first="import puzzle15.referee as r; r.IDLE_SECONDS = 1.5") as window:
        window.type("\x1b[B", until="Moves 1")
        window.type("", until="Paused 0:01.*The clock is paused")
        until(lambda: saved_in(workbook).game.moves == "U", pause=0.3)
        window.resize(4, 20)
        window.type("", until="too")
        window.resize(10, 40)
        window.type("help\r", until=r"^ +B .* 5 +1\* .* 8 +13\* .*Page 1 of")
        window.type("\r", until=r"^ +B .*Page 2 of")
        window.resize(24, 80)
        window.type("practise\r", until=r"\+------\+.*~")
        window.type("practise\r", until=r"\| +1\*.*Moves 1")  # while its example is showing
        window.type("\x04")


@needs_pty
def test_a_dumb_terminal_plays_by_lines(workbook):
    with window_on(workbook, TERM="dumb", ready="> ") as window:
        window.type("oops\r", until="! 'oops'")
        window.type("7\r\x04", until=AFTER_D7)
