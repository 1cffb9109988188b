"""The page's Python, with no browser: what it is told, and the data that it answers with."""

import base64
import csv
import io
import json
import re
import time
from datetime import datetime
from pathlib import Path

import pytest

from puzzle15 import deal, parse_position, solve
from puzzle15.app import jobs, results
from puzzle15.app.results.table import ResultsTable
from puzzle15.app.settings import SETTINGS
from puzzle15.coach.how_to import SECTIONS
from puzzle15.handlers import BUTTONS
from puzzle15.web import storage
from puzzle15.web.page import GAMES_AT_A_TIME, Page
from puzzle15.web.solving import Worker
from puzzle15.words import LANGUAGES, phrases
from tests.support.positions import AFTER_D7, SOLVED, START, UNSOLVABLE, WIN
from tests.support.table import coach_moves

FIXTURES = Path(__file__).parents[1] / "fixtures"
PACKAGE = Path(storage.__file__).parents[1]


class Store(dict):
    """Stands in for localStorage."""

    is_full = False

    def getItem(self, key):
        return self.get(key)

    def setItem(self, key, text):
        if self.is_full and len(text) > len(self.get(key, "")):
            raise RuntimeError("QuotaExceededError")
        self[key] = text


class Tab:
    """Does what main.js does: it keeps the view, and carries searches to a worker and back."""

    def __init__(self, store, link=None):
        self.page, self.view, self.worker = Page(store), {}, Worker()
        self.tell("link", link) if link else self.tell("visible")

    def tell(self, *what):
        changed = json.loads(self.page.tell(*what))
        self.view |= changed
        return changed

    def until(self, is_done):
        deadline = time.monotonic() + 30
        while not is_done():
            assert time.monotonic() < deadline, self.status
            self.worker.want(self.view["searches"])
            answer = self.worker.work(0.01)
            self.tell("answer", answer) if answer else self.tell("tick")

    def settle(self):
        self.until(lambda: self.view["tickIn"] is None)

    def play(self, moves):
        for move in moves:
            self.tell("arrow", move)

    def win(self):
        self.settle()
        self.play(solve(parse_position(self.position)).moves)

    @property
    def position(self):
        width, squares = self.view["board"]["width"], self.view["board"]["squares"]
        tiles = [str(square["tile"]) for square in squares]
        return "/".join(" ".join(tiles[at : at + width]) for at in range(0, len(tiles), width))

    @property
    def status(self):
        return self.view["lines"][0]["text"]

    @property
    def lines(self):
        return [line["text"] for line in self.view["lines"]]

    def figure(self, name):
        return next(each["value"] for each in self.view["figures"] if each["name"] == name)

    @property
    def warning(self):
        return " ".join(warning["text"] for warning in self.view["warnings"])

    def highlighted(self, highlight):
        return [
            each["tile"] for each in self.view["board"]["squares"] if highlight == each["highlight"]
        ]

    def panel(self, name):
        self.tell("open", name)
        return self.view["panel"]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(jobs, "SHUFFLE_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "FLOURISH_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "PROOF_SECONDS", 0.5)
    monkeypatch.setattr(jobs, "LONGEST_PAUSE", 0.01)
    monkeypatch.setattr(jobs, "MOVE_SECONDS", 0.001)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def tab(store):
    return Tab(store, f"position={START}")


@pytest.mark.parametrize("action", [("drag", "7"), ("tile", "7"), ("arrow", "U")])
def test_each_way_to_move(tab, action):
    changed = tab.tell(*action)
    assert (tab.position, tab.figure("moves")) == (AFTER_D7, 1)
    assert "words" not in changed and "board" not in tab.tell("tick")


def test_arrows_can_move_the_blank_and_that_is_remembered(tab, store):
    tab.tell("arrows", "blank")
    again = Tab(store)
    again.tell("arrow", "D")
    assert again.position == AFTER_D7


def test_a_row_slides_only_when_the_setting_is_on(tab):
    tab.tell("tile", "15")
    assert (tab.position, tab.view["lines"][0]["tone"]) == (START, "problem")
    tab.tell("choose", "on", "whole_rows")
    tab.tell("tile", "15")
    assert tab.position == "1 2 3 4/5 6 7 8/9 10 15 11/13 14 0 12"


def test_a_drag_slides_no_whole_row_and_is_not_told_off(tab):
    tab.tell("choose", "on", "whole_rows")
    for tile in ("15", "1"):
        tab.tell("drag", tile)
    assert (tab.position, tab.view["lines"][0]["tone"]) == (START, "plain")


def test_a_drag_can_turn_back_over_the_tile_that_was_pressed(tab):
    tab.tell("tile", "7")
    for tile in ("11", "11", "7"):
        tab.tell("drag", tile)
    assert (tab.position, tab.figure("moves")) == (START, 4)


def test_a_swipe_from_a_far_tile_moves_nothing_and_says_why(tab):
    tab.tell("tile", "15")
    for tile in ("7", "0"):
        tab.tell("drag", tile)
    assert (tab.position, tab.status) == (START, "Tile 15 is not next to the blank.")


def test_there_is_a_status_line_behind_the_review_of_an_earlier_win(tab):
    tab.play(WIN)
    tab.tell("press", "reshuffle")
    tab.tell("review", "0")
    tab.settle()
    assert tab.status == "Your move."


def test_a_drill_shows_numbers_and_the_picture_returns_after_it(tab):
    tab.tell("choose", "Koi pond", "picture")
    for picture in ("", "koi.jpg"):
        tab.tell("press", "practise")
        assert tab.view["picture"] == picture


def test_a_size_that_waits_is_no_error_and_is_remembered_until_reshuffle(tab):
    tab.play("U")
    tab.panel("settings")
    for text, name in [("3x3", "size"), ("Koi pond", "picture")]:
        tab.tell("choose", text, name)
    waiting = tab.view["panel"]["note"]
    assert waiting.startswith("Reshuffle starts") and not tab.view["panel"]["isProblem"]
    tab.panel("")
    assert tab.status == waiting
    tab.play("L")
    assert tab.panel("settings")["note"] == waiting
    tab.panel("")
    tab.tell("press", "reshuffle")
    assert tab.panel("settings")["note"] == ""


def test_a_refusal_outlasts_a_click_on_another_setting_and_the_panel(tab):
    tab.panel("settings")
    for text, name in [("9x9", "size"), ("Koi pond", "picture")]:
        tab.tell("choose", text, name)
    assert tab.view["panel"]["isProblem"]
    tab.panel("")
    assert "9x9 won't do" in tab.status


def test_the_advice_on_keeping_results_is_given_until_it_is_read(tab, store):
    for answer in ("refused", "told"):
        tab.tell("lasting", answer)
        tab = Tab(store)
        assert tab.view["lasting"] == answer


def test_a_solver_that_never_comes_is_mentioned_and_a_late_one_proves_par(tab, monkeypatch):
    monkeypatch.setattr("puzzle15.web.page.LOADING_SECONDS", 0)
    while tab.view["tickIn"] is not None:
        tab.tell("tick")
    assert "has not loaded" in tab.warning and "at most" in tab.figure("par")
    tab.tell("worker")
    tab.settle()
    assert (tab.warning, tab.figure("par")) == ("", 3)


@pytest.mark.parametrize("click", [("stop",), ("press", "review"), ("press", "daily")])
def test_a_stray_click_does_not_end_a_lessons_example(tab, click):
    tab.tell("press", "practise")
    tab.tell(*click)
    assert tab.page.referee.state.drilling.showing == "example"


def test_an_old_result_that_is_imported_is_not_the_last_win(tab):
    tab.win()
    old = tab.page.download("results").replace(f"{results.now():%Y}-", "2020-")
    tab.tell("press", "restart")
    tab.play("RL" + WIN)
    tab.tell("import", base64.b64encode(old.encode()).decode(), "old.csv")
    tab.tell("choose", "on", "deal_again")
    assert any(line["text"].startswith("Last win: 5 moves") for line in tab.view["lines"])
    tab.tell("open", "results")
    assert [game["number"] for game in tab.view["panel"]["games"]] == [1, 0, 2]


def import_games(tab, copies=1):
    headings, games = (FIXTURES / "b013846-page-en.csv").read_bytes().split(b"\n", 1)
    tab.tell("open", "results")
    games = b"".join(games.replace(b" 12:", b" %d:" % (12 + hours)) for hours in range(copies))
    tab.tell("import", base64.b64encode(headings + b"\n" + games).decode(), "games.csv")


def test_an_import_is_stored_with_room_to_spare_or_refused_whole():
    class SmallStore(Store):
        def setItem(self, key, text):
            if len(text) > storage.SPARE_ROOM + 5000:
                raise RuntimeError("QuotaExceededError")
            self[key] = text

    tab = Tab(store := SmallStore())
    import_games(tab)
    assert (tab.view["panel"]["note"], tab.view["panel"]["isProblem"]) == (
        "Results added: 6.",
        False,
    )
    import_games(tab, copies=5)
    assert "no room" in tab.view["panel"]["note"] and tab.view["panel"]["isProblem"]
    assert len(tab.view["panel"]["games"]) == 6 and len(store[storage.RESULTS]) < 5000
    tab.tell("open", "")
    tab.tell("link", f"position={START}")
    tab.play(WIN)
    assert len(Page(store).storage.saved.results) == 7


def test_deletions_are_stored_and_are_undone_in_turn():
    tab = Tab(store := Store())
    import_games(tab)
    lists = []
    for number in (4, 0, 3, 0, 1, 0):
        lists.append(list(tab.page.referee.state.saved.results))
        tab.tell("delete", str(number))
        left = lists[-1][:number] + lists[-1][number + 1 :]
        assert list(Page(Store(store)).storage.saved.results) == left
    while lists:
        assert tab.view["panel"]["canUndelete"]
        tab.tell("undelete")
        assert list(Page(Store(store)).storage.saved.results) == lists.pop()
    assert not tab.view["panel"]["canUndelete"]
    tab.tell("delete", "2")
    import_games(tab)
    tab.tell("undelete")
    assert len(tab.view["panel"]["games"]) == 6


def test_a_review_in_mid_game_says_that_it_is_help(tab):
    tab.play(WIN[0])
    tab.tell("press", "review")
    assert "counts as help" in tab.view["panel"]["game"]
    tab.play(WIN[1:])
    tab.tell("press", "review")
    assert "counts as help" not in tab.view["panel"]["game"]


@pytest.mark.parametrize("size", ["2x2", "16x16", "99x99"])
def test_any_refused_size_is_told_the_same_limits(tab, size):
    tab.tell("choose", size, "size")
    assert "3 to 6" in tab.status


def test_a_lesson_is_taken_from_the_list_in_how_to_solve(tab):
    tab.tell("open", "guide")
    assert tab.view["panel"]["lessons"][0] == {
        "name": "Going round a tile",
        "progress": "now: 0 of 3",
    }
    tab.tell("lesson", "5")
    assert tab.view["panel"] is None and tab.status.startswith("The last two rows: watch 9 and 13")
    tab.tell("stop")
    assert tab.status.startswith("Watch first")


def test_a_drag_in_a_drill_moves_the_drills_tiles(tab):
    for button in ("practise", "restart"):
        tab.tell("press", button)
    board = parse_position(tab.position)
    move = "D" if board.blank[0] else "U"
    tab.tell("drag", str(board.tile_moved_by(move)))
    assert tab.position == str(board.after(move))


def test_a_move_and_an_undo_are_spoken_but_a_new_board_is_not(tab):
    assert tab.tell("tile", "7")["moved"] == "7 up."
    assert tab.tell("press", "undo")["moved"] == "7 down."
    assert "moved" not in tab.tell("link", "position=1,2/0,3")


@pytest.mark.parametrize(
    "click", [("stop",), ("press", "solve"), ("press", "redo"), ("open", "guide"), ("tile", "1")]
)
def test_any_click_stops_moves_that_are_playing(tab, click):
    tab.tell("paste", "RL" * 50)
    tab.tell(*click)
    assert tab.page.referee.state.activity is None


def test_an_emptied_box_keeps_the_size_but_clears_the_seed(tab):
    for name, text in [("size", "3x3"), ("seed", "a"), ("size", "9x9"), ("size", ""), ("seed", "")]:
        tab.tell("choose", text, name)
    settings = tab.page.referee.state.settings
    assert (settings.size, settings.seed) == ((3, 3), "")


def test_the_japanese_lesson_has_none_of_the_sheets_line_breaks(tab):
    tab.tell("choose", "ja", "language")
    assert "\\n" not in json.dumps([tab.panel("guide"), tab.panel("settings")])


def test_a_newcomer_with_a_friends_link_is_told_how_to_play(store):
    assert phrases("en", "page")["how_to"] in Tab(store, f"position={START}&beat=9,1.5").lines


def test_a_hint_does_not_wait_for_ever_for_a_worker_that_is_loading(tab, monkeypatch):
    tab.tell("press", "hint")
    tab.tell("tick")
    assert (tab.status, tab.warning) == ("Thinking...", "")
    monkeypatch.setattr("puzzle15.web.page.PATIENCE_SECONDS", 0)
    for _ in range(20):
        time.sleep(0.003)
        tab.tell("tick")
    assert tab.highlighted("next") == [7] and "has not loaded" in tab.warning
    tab.tell("worker")
    tab.play("R")
    tab.tell("press", "hint")
    tab.settle()
    assert (tab.status, tab.warning) == ("Move tile 6. Moves to go: 4.", "")


def test_storage_that_was_full_from_the_start_gets_the_game_and_the_photo_later(store):
    store.is_full = True
    tab = Tab(store, f"position={START}")
    tab.tell("picture", "data:image/jpeg;base64,AAAA")
    store.is_full = False
    tab.play("U")
    again = Tab(store)
    assert (tab.warning, again.position, again.view["picture"][-4:]) == ("", AFTER_D7, "AAAA")


def test_a_second_tab_has_the_time_since_the_last_move(tab, store):
    tab.play("U")
    tab.page.referee.clock_read_at -= 30
    tab.tell("clock")
    assert Tab(store).view["clock"]["seconds"] >= 30
    assert not tab.tell("clock")["clock"]["is_running"]


def test_a_link_in_a_paused_tab_is_opened(tab, store):
    Tab(store)
    tab.tell("link", "position=1,2/0,3")
    assert (tab.position, tab.view["panel"]) == ("1 2/0 3", None)


def test_the_start_and_the_moves_that_share_gives_lead_to_this_board(tab):
    tab.play("UL")
    friend = Tab(Store())
    friend.tell("paste", tab.view["share"]["played"])
    friend.settle()
    assert friend.position == tab.position


def test_buttons_and_settings_follow_from_the_engine(tab):
    buttons = [button for group in tab.view["buttons"] for button in group]
    assert [button["name"] for button in buttons] == list(BUTTONS)
    assert [field["name"] for field in tab.panel("settings")["fields"]] == list(SETTINGS)


def test_every_choice_that_is_offered_is_taken(tab):
    for at, name in enumerate(SETTINGS):
        for number in range(len(SETTINGS[name].choices)):
            tab.tell("choose", tab.panel("settings")["fields"][at]["choices"][number], name)
            field = tab.view["panel"]["fields"][at]
            assert field["text"] == field["choices"][number]


def test_a_refusal_shows_in_the_panel_that_hides_status(tab):
    tab.panel("settings")
    tab.tell("choose", "9x9", "size")
    assert "9x9 won't do" in tab.view["panel"]["note"]
    tab.tell("choose", "4x3", "size")
    assert (tab.view["panel"]["note"], tab.view["board"]["height"]) == ("", 3)


def test_a_picture_changes_no_game_and_a_photo_is_kept(tab, store):
    tab.play("U")
    tab.panel("settings")
    tab.tell("choose", "Koi pond", "picture")
    assert tab.view["picture"] == "koi.jpg"
    tab.tell("choose", "My photo", "picture")
    assert tab.view["picture"] == "" and "Choose a photo first" in tab.view["panel"]["note"]
    tab.tell("picture", "data:image/jpeg;base64,AAAA")
    again = Tab(store)
    assert (again.view["picture"], again.position) == ("data:image/jpeg;base64,AAAA", AFTER_D7)


def test_the_worker_finds_par_hints_and_solutions(tab):
    tab.tell("press", "hint")
    tab.settle()
    assert (tab.highlighted("next"), tab.figure("par")) == ([7], 3)
    tab.tell("press", "solve")
    tab.settle()
    assert tab.position == SOLVED and "with help" in tab.status
    assert tab.view["share"]["fragment"].endswith("&moves=ULU&marks=assisted,scripted")


def test_a_move_withdraws_a_search_and_its_late_answer_is_ignored(tab):
    tab.settle()
    tab.play("L")
    tab.tell("press", "hint")
    tab.tell("tick")
    (number,) = json.loads(tab.view["searches"])
    tab.play("R")
    assert tab.view["searches"] == "{}"
    tab.tell("answer", json.dumps([int(number), "R" + WIN, True]))
    assert tab.highlighted("next") == []


def test_a_hint_goes_before_the_proof_of_par():
    hard = parse_position("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")
    proof = [4, 4, hard.tiles, 20, None]
    worker = Worker()
    worker.want(json.dumps({0: [4, 4, parse_position(START).tiles, 0.8, None], 1: proof}))
    assert json.loads(worker.work(5)) == [0, WIN, True]
    worker.want("{}")
    assert not worker.is_busy


def test_a_win_does_not_wait_for_the_worker(tab):
    tab.play(WIN)
    assert tab.status.startswith("You solved it!") and tab.view["stars"] == 0
    tab.settle()
    assert tab.view["stars"] == 3 and tab.panel("results")["games"][0]["par"] == 3


def test_without_a_worker_the_coach_finds_a_way_and_the_page_says_so(tab):
    tab.tell("no_worker")
    tab.tell("press", "solve")
    tab.settle()
    assert tab.position == SOLVED and "solver has not loaded" in tab.warning


def test_the_coach_and_its_lesson(tab):
    tab.tell("press", "teach")
    assert [each["name"] for each in tab.view["buttons"][-1] if each["is_on"]] == ["teach"]
    while tab.position != SOLVED:
        assert any(square["is_target"] for square in tab.view["board"]["squares"])
        tab.tell("tile", str(*tab.highlighted("next")))
    assert len(tab.panel("guide")["sections"]) == len(SECTIONS)


def test_a_review_has_stages_and_moments(tab):
    tab.play("RLRLRL" + WIN)
    tab.tell("press", "review")
    tab.settle()
    review = tab.view["panel"]
    assert sum(stage["moves"] for stage in review["stages"]) == 9
    assert review["moments"][0]["lines"][0] == "You slid 6."
    assert tab.status.startswith("You solved it!")


def test_results_have_averages_and_download_and_outlast_the_page(store):
    tab = Tab(store)
    tab.tell("choose", "1", "shuffle")
    for _ in range(GAMES_AT_A_TIME + 1):
        tab.tell("press", "reshuffle")
        tab.win()
    again = Tab(store)
    results = again.panel("results")
    assert [record["moves"] for record in results["records"]] == [1, 1, 1]
    assert (len(results["games"]), results["hasMore"]) == (GAMES_AT_A_TIME, True)
    again.tell("more")
    assert len(again.view["panel"]["games"]) == GAMES_AT_A_TIME + 1
    assert again.page.download("results") == tab.page.download("results")
    rows = list(csv.DictReader(io.StringIO(again.page.download("results").lstrip("\ufeff"))))
    assert [(row["Size"], row["Moves"]) for row in rows] == [("4x4", "1")] * (GAMES_AT_A_TIME + 1)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", rows[0]["Date"])


def test_a_game_that_was_given_up_is_listed_even_after_a_reload(store):
    tab = Tab(store, "seed=a")
    for link in ("seed=b", f"position={START}"):
        tab.settle()
        tab.play(solve(parse_position(tab.position)).moves[0])
        tab.tell("link", link)
        tab.tell("accept")
        tab = Tab(store)
    tab.play(WIN)
    notes = sorted(game["tags"] for game in tab.panel("results")["games"])
    assert notes == [["gave up"], ["gave up"], ["loaded"]]


def test_an_earlier_game_can_be_reviewed_and_watched(tab):
    tab.play(WIN)
    tab.tell("press", "reshuffle")
    tab.tell("review", "0")
    tab.settle()
    assert tab.view["panel"]["game"].endswith("Moves: 3.")
    tab.tell("watch", "0")
    tab.until(lambda: tab.position == START)
    assert tab.view["panel"] is None


def test_pasted_moves_play(tab):
    tab.panel("share")
    tab.tell("paste", "U9")
    assert "illegal" in tab.view["panel"]["note"]
    tab.tell("paste", WIN)
    tab.settle()
    assert (tab.position, tab.view["panel"]) == (SOLVED, None)


def test_a_seed_and_a_day_deal_what_they_deal_everywhere(store):
    tab = Tab(store, "seed=%E6%A1%9C+3B&size=5x3&shuffle=full&language=ja&beat=9,1.5")
    tab.settle()
    assert tab.position == str(deal(5, 3, "full", "桜 3B"))
    assert "The score to beat: 9 moves, in 1.50 s." in tab.lines
    assert tab.page.referee.state.settings.seed == ""  # or Reshuffle would deal it for ever
    tab.tell("press", "daily")
    tab.until(lambda: not tab.page.referee.is_busy)
    assert tab.position == str(deal(4, 4, "full", f"daily {results.now().date()}"))
    assert Tab(Store(), tab.view["share"]["fragment"]).page.referee.state.game.day


def test_share_gives_the_board_and_after_a_win_the_score(tab):
    assert "beat" not in tab.view["share"]["fragment"]
    tab.play(WIN)
    friend = Tab(Store(), tab.view["share"]["fragment"])
    assert friend.position == START
    assert friend.lines[1].startswith("The score to beat: 3 moves")


def test_a_link_asks_before_it_replaces_a_game(tab):
    tab.play("U")
    tab.tell("link", f"position={START}")
    assert (tab.position, tab.view["panel"]) == (AFTER_D7, None)
    tab.tell("link", "position=1,2/0,3")
    assert (tab.position, tab.view["panel"]["kind"]) == (AFTER_D7, "question")
    tab.tell("open", "")
    tab.tell("accept")
    assert tab.position == AFTER_D7
    tab.tell("link", "position=1,2/0,3")
    tab.tell("accept")
    assert tab.position == "1 2/0 3"
    tab.tell("press", "undo")
    assert tab.position == AFTER_D7


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (f"position={UNSOLVABLE}", "Unsolvable"),
        ("position=1,2,3/4,0", "length 2, where 3"),
        ("position=%ff%00{0}", "is not a tile"),
        (f"position={deal(7, 7)}", "from 2 to 6"),
        ("seed=a&size=99", "won't do"),
        ("seed=a&shuffle=0", "not a shuffle"),
        ("seed=" + "a" * 101, "100 characters"),
        (f"position={START}&beat=nan,inf", "not a score"),
        ("size=3x3", "no position and no seed"),
        ("top", "no position and no seed"),
        pytest.param("position=" + "1," * 500_000, "over 32,000 characters", id="huge"),
    ],
)
def test_a_bad_link_names_its_fault_and_changes_nothing(tab, link, cause):
    tab.tell("link", link)
    assert tab.status.startswith("That link can't be opened.") and cause in tab.status
    assert (tab.position, tab.view["lines"][0]["tone"]) == (START, "problem")


def test_a_reload_carries_on(tab, store):
    tab.tell("choose", "ja", "language")
    tab.play("UL")
    tab.tell("press", "undo")
    tab.tell("hidden")
    again = Tab(store)
    assert again.view["clock"]["seconds"] == pytest.approx(tab.view["clock"]["seconds"], abs=0.5)
    assert not again.view["clock"]["is_running"] and again.view["words"]["language_code"] == "ja"
    again.tell("press", "redo")
    again.play("U")
    assert again.position == SOLVED


def test_what_format_1_stored_is_read_for_ever():
    kept = json.loads((Path(__file__).parents[1] / "fixtures" / "page-format-1.json").read_text())
    tab = Tab(Store(kept))
    assert (tab.position, tab.warning, tab.figure("moves")) == (AFTER_D7, "", 1)
    assert tab.page.referee.state.settings.whole_rows and tab.panel("settings")["arrows"] == "blank"
    assert [game["moves"] for game in tab.panel("results")["games"]] == [3]


def test_what_format_2_stored_opens_whole():
    kept = json.loads((FIXTURES / "5aa5350-page.json").read_text())
    store, rows = Store(kept), json.loads(kept[storage.RESULTS])["rows"]
    for _ in ("upgraded", "reloaded"):
        tab = Tab(store)
        saved = tab.page.referee.state.saved
        game, settings = saved.game, saved.settings
        assert (str(game.start), game.done, game.undone, game.times) == (START, "U", "L", (0, 1))
        assert (game.flags, game.to_beat) == ({"assisted", "loaded"}, (5, 4, set()))
        assert (game.par, game.par_moves, game.seconds) == ((3, False), WIN, 0.020937)
        assert saved.is_coaching and saved.course.passed == ("round", "first-tile")
        assert (settings.shuffle, settings.language, settings.picture) == (5, "ja", "own")
        assert tab.view["picture"].endswith("AAAA") and tab.panel("settings")["arrows"] == "blank"
        assert [ResultsTable().row_of(each, "en") for each in saved.results] == rows
        assert [each["moves"] for each in tab.panel("results")["games"]] == [5, 1, 104, 5, 5]
        tab.page.storage.save(saved)
        assert tab.warning == "" and json.loads(store[storage.GAME])["format"] == 3


def test_a_win_before_the_solver_has_loaded_gets_no_par_above_its_moves(store):
    tab = Tab(store)
    tab.tell("paste", str(deal(4, 4, 30, "b")))
    tab.play(solve(parse_position(tab.position)).moves)
    tab.tell("press", "reshuffle")
    tab.tell("no_worker")  # the coach's long way stands in for the solver's
    tab.until(lambda: tab.page.referee.state.saved.results[0].par)
    (game,) = Tab(store).panel("results")["games"]
    assert game["par"] == f"at most {game['moves']}"


def test_the_list_and_the_streak_after_the_clock_goes_back(store, monkeypatch):
    for hour in (12, 11):
        monkeypatch.setattr(results, "now", lambda hour=hour: datetime(2030, 1, 10, hour))
        tab = Tab(store)
        tab.tell("press", "daily")
        tab.tell("stop")
        tab.play(coach_moves(parse_position(tab.position)))
    panel = Tab(store).panel("results")
    assert [game["date"][-5:] for game in panel["games"]] == ["11:00", "12:00"]
    assert (panel["streak"], panel["streak_unit"]) == (1, "day in a row")


def test_what_an_earlier_release_stored_opens_whole():
    store = Store(json.loads((FIXTURES / "b013846-page.json").read_text()))
    for _ in ("upgraded", "reloaded"):
        tab = Tab(store)
        games = tab.panel("results")["games"]
        assert [(game["moves"], game["tags"]) for game in games[1::3]] == [
            (1, ["gave up"]),
            (3, ["retry", "assisted"]),
        ]
        assert (len(games), games[2]["kind"], tab.warning) == (6, "Daily 2026-09-30", "")
        assert tab.view["picture"].endswith("AAAA") and "to beat: 5 moves" in tab.lines[2]
    tab.tell("press", "undo")
    assert (tab.figure("moves"), tab.page.referee.state.game.seed) == (1, "c")


def test_results_move_to_another_device_as_csv(tab):
    tab.play(WIN)
    other, file = Tab(Store()), base64.b64encode(tab.page.download("results").encode()).decode()
    other.panel("results")
    for added in (1, 0):
        other.tell("import", file, "mine.csv")
        assert other.view["panel"]["note"] == f"Results added: {added}."
    assert other.view["panel"]["games"] == tab.panel("results")["games"]


def test_the_clock_stops_in_a_hidden_tab_and_behind_a_panel(tab):
    tab.play("U")
    for action in (("hidden",), ("visible",), ("open", "settings"), ("open", "")):
        tab.tell(*action)
        assert tab.view["clock"]["is_running"] == (action in [("visible",), ("open", "")])


@pytest.mark.parametrize("key", [storage.GAME, storage.RESULTS, storage.PICTURE])
@pytest.mark.parametrize(
    "damage",
    [
        "{", "null", "[" * 100_000, '{"format":"1"}', '{"format":1}',
        '{"format":1,"keys":[],"rows":[[{}],7,[],[[]]],"text":7}',
    ],
    ids=lambda damage: damage[:20],
)  # fmt: skip
def test_damage_is_set_aside_and_the_rest_is_loaded(tab, store, key, damage):
    tab.play(WIN)
    store[key] = damage
    again = Tab(store)
    assert "damaged" in again.warning and store[f"{storage.DAMAGED} 1"] == damage
    assert json.loads(again.page.download("damaged")) == [damage]
    assert (again.position == SOLVED) == (key != storage.GAME)
    assert len(again.panel("results")["games"]) == (key != storage.RESULTS)
    later = Tab(store)
    assert later.warning == "" and later.panel("results")["hasDamage"]


def test_one_damaged_result_does_not_cost_the_others(tab, store):
    tab.play(WIN)
    store[storage.RESULTS] = store[storage.RESULTS].replace('"rows":[', '"rows":[["x"],')
    again = Tab(store)
    assert "damaged" in again.warning and len(again.panel("results")["games"]) == 1


def test_damage_that_cannot_be_copied_is_not_written_over(tab, store):
    store[storage.GAME], store.is_full = "x" * 9_000, True
    again = Tab(store, f"position={START}")
    assert store[storage.GAME] == "x" * 9_000 and "full" in again.warning


def test_a_newer_format_is_left_alone(tab, store):
    store[storage.RESULTS] = json.dumps({"format": storage.FORMAT_VERSION + 1})
    before = dict(store)
    again = Tab(store)
    again.play(WIN)
    assert "newer version" in again.warning
    assert store | {storage.TAB: ""} == before | {storage.TAB: ""}


def test_full_storage_is_told_and_tried_again(tab, store):
    store.is_full = True
    tab.play(WIN)
    assert "full" in tab.warning and WIN in tab.page.download("results")
    store.is_full = False
    tab.tell("hidden")
    assert tab.warning == ""
    again = Tab(store)
    assert (again.position, len(again.panel("results")["games"])) == (SOLVED, 1)


def test_with_storage_off_the_game_plays_and_the_link_stays():
    tab = Tab(None, f"position={START}")
    tab.play(WIN)
    assert tab.position == SOLVED and "switched off" in tab.warning and tab.view["keepsLink"]


def test_one_tab_plays_at_a_time(tab, store):
    tab.play("U")
    second = Tab(store)
    tab.play("R")
    assert (tab.position, tab.view["panel"]["kind"]) == (AFTER_D7, "paused")
    second.play("LU")
    tab.tell("play_here")
    second.tell("tick")
    assert (tab.position, second.view["panel"]["kind"]) == (SOLVED, "paused")
    assert len(tab.panel("results")["games"]) == 1


def test_a_tab_keeps_the_results_that_it_could_not_store(tab, store):
    store.is_full = True
    tab.play(WIN)
    store.is_full = False
    Tab(store)
    tab.tell("play_here")
    assert len(Tab(store).panel("results")["games"]) == 1


def words_in(patterns, pattern):
    files = [file for each in patterns for file in PACKAGE.glob(each)]
    return {key for file in files for key in re.findall(pattern, file.read_text("utf-8"))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_of_the_page_speaks_of_sheets_or_cells(language):
    sources = [
        "app/*.py",
        "view/*.py",
        "coach/*.py",
        "rules/*.py",
        "web/*.py",
        "handlers.py",
        "referee.py",
    ]
    words = phrases(language, "page")
    keys = words_in(sources, r'"(\w+)"') | words_in(["web/static/*.js"], r"words\.(\w+)")
    keys |= {f"about_{name}" for name in SETTINGS}
    unfit = re.compile("sheet|cell|workbook|macro|doctor|シート|セル|ブック|マクロ", re.IGNORECASE)
    assert [key for key in keys & set(words) if unfit.search(words[key])] == []


def test_every_word_that_the_scripts_name_exists():
    assert words_in(["web/static/*.js"], r"words\.(\w+)") - set(phrases("en", "page")) == set()
