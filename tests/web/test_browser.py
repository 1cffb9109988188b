"""The page in real Chromium. Python takes seconds to start there, so tests share tabs."""

import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from puzzle15 import deal, parse_position, solve
from puzzle15.app.jobs import SHUFFLE_SECONDS
from puzzle15.commands.web import write_site
from puzzle15.web import site, storage
from puzzle15.web.site import site_files
from tests.conftest import need
from tests.support.browser import (
    DESKTOP,
    DOUBLE_TAP_SECONDS,
    PHONE,
    PYODIDE,
    Tab,
    chromium,
    expect,
    serving,
    serving_default_form,
    visitor,
    why_no_browser,
)
from tests.support.positions import AFTER_D7, SOLVED, START
from tests.support.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
FIXTURES = Path(__file__).parents[1] / "fixtures"
ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
# For a tab that needs none, as a second Python takes as long again to start.
NO_SOLVER = "window.Worker = class { postMessage() {} }"


@pytest.fixture(scope="module")
def files():
    need(why_no_browser())
    return site_files(PYODIDE)


@pytest.fixture(scope="module")
def address(files):
    with serving(files) as address:
        yield address


@pytest.fixture(scope="module")
def browser(files):
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def phone_tab(browser, address):
    permissions = ["clipboard-read", "clipboard-write"]
    with visitor(browser, **PHONE, permissions=permissions) as context:
        yield Tab(context).open(address)


@pytest.fixture
def phone(phone_tab):
    """The shared phone, with START just loaded."""
    phone_tab.page.set_viewport_size(PHONE["viewport"])
    phone_tab.page.keyboard.press("Escape")
    expect(phone_tab.panel).to_be_hidden()
    for position in ("1 2/0 3", START):  # the move gives up any game that Undo could bring back
        phone_tab.page.keyboard.press("a")
        phone_tab.page.keyboard.press("b")
        phone_tab.follow(f"position={position}")
        phone_tab.page.wait_for_function("!location.hash")
    assert phone_tab.position() == START
    return phone_tab


def test_a_result_is_deleted_and_brought_back_on_a_phone(phone):
    for move in "ULU":
        phone.page.keyboard.press(ARROWS[move])
    phone.button("Results").tap()
    games = phone.button("Delete this result")
    expect(games.first).to_be_visible()
    count = games.count()
    assert phone.page.locator(".contents").evaluate("e => e.scrollWidth <= e.clientWidth")
    games.first.tap()
    expect(games).to_have_count(count - 1)
    phone.button("Undo delete").tap()
    expect(games).to_have_count(count)


def test_a_double_tap_deletes_one_result_though_the_next_takes_its_number(phone):
    # With another date, since a later test imports the same games on this phone.
    released = (FIXTURES / "b013846-page-en.csv").read_bytes()
    headings, *games = released.replace(b"2026-09-28", b"2026-08-28").splitlines()
    newest_first = [games[0].replace(b" 12:", b" %d:" % hour) for hour in (15, 14, 13)]
    file = {
        "name": "a.csv",
        "mimeType": "text/csv",
        "buffer": b"\n".join([headings, *newest_first]),
    }
    phone.button("Results").tap()
    with phone.page.expect_file_chooser() as asked:
        phone.button("Import CSV").tap()
    asked.value.set_files(file)
    expect(phone.panel).to_contain_text("Results added: 3.")
    phone.panel.get_by_role("row", name=" 15:").last.get_by_title("Delete").dblclick()
    phone.button("Undo delete").tap()
    expect(phone.button("Undo delete")).to_be_hidden()


def choose(tab, choice):
    tab.button("Settings").click()
    tab.button(choice).click()
    tab.page.keyboard.press("Escape")


def fits(tab):
    return tab.page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(".contents")]
            .every(each => each.scrollWidth <= each.clientWidth)"""
    )


def tap_marked_tile(tab):
    tab.button(tab.page.inner_text("#board .next")).tap()


def test_a_whole_game_by_touch_from_a_seed_then_its_review_results_and_link(phone):
    board = deal(4, 4, 12, "桜")
    moves = solve(board).moves
    phone.follow("seed=桜&size=4x4&shuffle=12")
    expect(phone.status).to_contain_text("Your move.")
    phone.page.wait_for_timeout(1000 * SHUFFLE_SECONDS + 300)
    expect(phone.figure("par")).to_have_text(str(len(moves)))
    assert phone.position() == str(board)
    for move in moves:
        phone.button(board.tile_moved_by(move)).tap()
        board = board.after(move)
    expect(phone.status).to_contain_text(f"You solved it! Moves: {len(moves)}.")
    expect(phone.page.get_by_role("img", name="Stars, out of 3: 3")).to_be_visible()
    assert phone.position() == SOLVED and fits(phone)

    phone.button("Review").tap()
    expect(phone.panel).to_contain_text("Cleanly played")
    expect(phone.panel.get_by_role("row", name="Last corner")).to_be_visible()
    assert fits(phone)
    phone.button("Close").tap()

    phone.button("Results").tap()
    with phone.page.expect_download() as download:
        phone.button("Download CSV").tap()
    assert moves in Path(download.value.path()).read_text("utf-8-sig") and fits(phone)
    phone.button("Review this game").first.tap()
    expect(phone.panel).to_contain_text(f"Moves: {len(moves)}.")
    phone.button("Close").tap()
    phone.button("Results").tap()
    with phone.page.expect_file_chooser() as chooser:
        phone.button("Import CSV").tap()
    chooser.value.set_files(FIXTURES / "b013846-page-ja.csv")
    expect(phone.panel).to_contain_text("Results added: 6.")
    phone.button("Close").tap()

    phone.button("Challenge a friend").tap()
    phone.button("Copy").first.tap()
    expect(phone.button("Copied")).to_be_visible()
    phone.follow("position=1,2/0,3")
    phone.page.wait_for_function("!location.hash")
    phone.page.goto(phone.page.evaluate("navigator.clipboard.readText()"))
    expect(phone.status).to_contain_text(f"The score to beat: {len(moves)} moves")
    phone.page.keyboard.press("Escape")  # which cuts the shuffle short
    assert phone.position() == str(deal(4, 4, 12, "桜"))


def test_hint_and_solve_come_from_the_worker_and_the_clock_ticks(phone):
    phone.button(8).tap()
    expect(phone.figure("time")).to_have_text(re.compile(r"[0-9]+\.[3-9]"))
    phone.button("Hint").tap()
    expect(phone.status).to_contain_text("Move tile 8. Moves to go: 4.")
    expect(phone.button(8)).to_have_accessible_description(re.compile("Move this one next"))
    phone.button("Solve").tap()
    expect(phone.status).to_contain_text("Solved, with help")


def test_the_coach_marks_the_tile_to_tap(phone):
    phone.button("Teach me").tap()
    expect(phone.button("Teach me")).to_have_attribute("aria-pressed", "true")
    expect(phone.page.locator("#board .target").first).to_be_visible()
    while phone.position() != SOLVED:
        tap_marked_tile(phone)
    expect(phone.status).to_contain_text("Solved, with help")
    phone.button("Teach me").tap()


def test_a_reviews_moment_is_tried_again_on_a_small_phone(phone):
    phone.page.set_viewport_size({"width": 375, "height": 553})
    for tile in (6, 6) * 4:
        phone.button(tile).tap()
    game = phone.position()
    phone.button("Review").tap()
    expect(phone.panel).to_contain_text("Red: the tile you slid.")
    phone.button("Try it again").first.tap()
    expect(phone.status).to_contain_text("From your own game: bring 7 and 8 home")
    assert phone.page.evaluate(IN_VIEW)
    assert phone.figure("message").evaluate("box => box.scrollHeight <= box.clientHeight")
    phone.button(7).tap()
    expect(phone.status).to_contain_text("the shortest there is")
    phone.button("Back to game").tap()
    assert (phone.position(), phone.figure("moves").inner_text()) == (game, "8")


def test_quick_taps_on_tiles_that_are_still_sliding_all_count(phone):
    for point in [phone.middle(7), phone.middle(0)] * 10:
        phone.page.touchscreen.tap(*point)
    assert (phone.position(), phone.figure("moves").inner_text()) == (START, "20")


def test_a_drag_moves_each_tile_that_it_reaches(phone):
    phone.drag(*map(phone.middle, [7, 11, 12]))
    expect(phone.status).to_contain_text("Moves: 3.")
    phone.button("Restart").click()
    phone.page.mouse.move(*phone.middle(0))
    phone.page.mouse.down()
    phone.page.mouse.move(*phone.middle(5))  # in one leap, over the 6
    phone.page.mouse.up()
    phone.page.mouse.move(*phone.middle(1))
    assert phone.position() == "1 2 3 4/0 5 6 8/9 10 7 11/13 14 15 12"


def test_a_swipe_and_a_tap_that_slips_are_one_move_each(phone):
    phone.drag(*map(phone.middle, [7, 0, 3]))
    assert phone.position() == AFTER_D7
    phone.button("Undo").click()  # Chromium may take a tap for the end of the swipe's fling
    assert phone.position() == START
    (x, y), (next_x, _) = phone.middle(7), phone.middle(11)
    phone.drag((x + 0.4 * (next_x - x), y), (x + 0.9 * (next_x - x), y))
    assert phone.position() == AFTER_D7


def test_the_tap_that_closes_a_panel_presses_nothing_else(phone):
    phone.page.set_viewport_size({"width": 1000, "height": 420})
    phone.button(7).tap()
    for beneath in ("Restart", 5):
        point = phone.middle(beneath)
        phone.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
        phone.follow("position=1,2/0,3")
        expect(phone.panel).to_be_visible()
        phone.page.touchscreen.tap(*point)
        expect(phone.panel).to_be_hidden()
        assert phone.position() == AFTER_D7 and "not next to" not in phone.status.inner_text()


def test_keys_go_by_their_place(phone):
    keyboard = phone.page.context.new_cdp_session(phone.page)
    for letter, place in [("z", "KeyW"), ("q", "KeyA"), ("в", "KeyD")]:  # French, and Russian
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "code": place})
    assert (phone.position(), phone.figure("moves").inner_text()) == (AFTER_D7, "3")


def test_back_closes_a_panel_and_then_leaves(phone, address):
    tab = Tab(phone.page.context)
    tab.page.add_init_script(NO_SOLVER)
    tab.page.goto(f"{address}manifest.json")
    tab.open(address).button("Results").tap()
    tab.page.evaluate("history.back()")
    expect(tab.panel).to_be_hidden()
    expect(tab.button("Results")).to_be_focused()
    tab.button("Share").tap()
    tab.button("Close").tap()
    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("**/manifest.json")
    tab.page.close()
    phone.button("Play here").tap()
    expect(phone.figure("board")).to_be_focused()


def test_a_tap_anywhere_stops_moves_that_are_playing(phone):
    phone.button("Share").tap()
    phone.page.get_by_role("textbox", name="Paste").fill("RL" * 200)
    phone.button("Load").tap()
    expect(phone.status).to_contain_text("Click to stop")
    phone.figure("title").tap()
    assert "Click to stop" not in phone.status.inner_text()


def test_a_screen_reader_gets_the_board_by_rows_and_each_move(phone):
    phone.button(7).press("Enter")
    rows = phone.page.get_by_role("table", name="The board").get_by_role("row")
    assert re.findall('button "(.*)"', rows.nth(2).aria_snapshot()) == ["9", "10", "Blank", "11"]
    expect(phone.page.locator("[aria-live]", has_text="7 up.")).to_be_attached()


IN_VIEW = """() => [...document.querySelectorAll("#board, #buttons button, nav button, #status")]
    .map(each => each.getBoundingClientRect())
    .every(box => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight
        && box.right <= innerWidth) && document.documentElement.scrollHeight <= innerHeight"""


def test_the_board_stays_put_whatever_is_said(phone):
    phone.page.set_viewport_size({"width": 375, "height": 553})
    phone.button("Teach me").tap()
    place = phone.figure("board").bounding_box()  # the coach's words get room when it is turned on
    for name in ("Hint", 1, 7, 11, 12):  # 1 can't move, so a line is added to the coach's
        phone.button(name).tap()
        assert phone.figure("board").bounding_box() == place
    phone.button("Teach me").tap()


def test_long_figures_keep_apart(phone):
    gaps = phone.page.evaluate(
        """() => {
            const long = ["1000", "≤ 240", "125:05.2", "59:59.99"];
            const figures = [...document.querySelectorAll("#score dd")];
            figures.forEach((each, at) => each.innerHTML = `<span>${long[at]}</span>`);
            const boxes = figures.map(each => each.firstChild.getBoundingClientRect());
            return boxes.map((box, at) => (boxes[at + 1]?.left ?? innerWidth) - box.right);
        }"""
    )
    assert min(gaps) >= 8


def test_what_is_typed_in_settings_counts_only_when_it_is_meant(phone):
    size, seed = (phone.page.get_by_role("textbox", name=name) for name in ("Size", "Seed"))
    phone.button("Settings").tap()
    size.fill("5x5")
    size.press("Enter")
    phone.button("4x4").tap()
    assert size.input_value() == ""
    seed.press_sequentially("half")
    seed.press("Escape")
    phone.button("Settings").tap()
    assert seed.input_value() == ""


def test_the_first_click_after_typing_counts_and_the_refusal_is_kept(phone):
    phone.page.set_viewport_size({"width": 900, "height": 900})
    phone.button("Settings").click()
    place = phone.button("the blank").bounding_box()
    phone.page.get_by_role("textbox", name="Size").fill("9x9")
    phone.button("the blank").click()
    expect(phone.button("the blank")).to_have_attribute("aria-pressed", "true")
    assert phone.button("the blank").bounding_box() == place
    phone.button("a tile").click()
    phone.button("Close").click()
    expect(phone.status).to_contain_text("9x9 won't do")


def test_with_forced_colours_the_chosen_setting_stands_out(phone):
    phone.button("Settings").tap()
    phone.page.emulate_media(forced_colors="active")
    shots = [Image.open(io.BytesIO(phone.button(size).screenshot())) for size in ("3x3", "4x4")]
    phone.page.emulate_media(forced_colors="none")
    other, chosen = (shot.convert("L").getpixel((8, 22)) for shot in shots)
    assert abs(other - chosen) > 100


def test_a_link_asks_first_and_its_text_stays_text(phone):
    phone.button(7).tap()
    phone.follow("position=1,2/0,3")
    phone.button("Keep my game").tap()
    assert phone.position() == AFTER_D7 and "#" not in phone.page.url
    phone.follow("seed=a&shuffle=<b>bold</b>")
    expect(phone.status).to_contain_text("'<b>bold</b>' is not a shuffle")
    phone.follow("position=" + "1," * 100_000)
    expect(phone.status).to_contain_text("over 32,000 characters")
    phone.follow("position=1,2/0,3")
    phone.button("Open the new board").tap()
    assert phone.position() == "1 2/0 3"


def test_pictures_and_a_photo_that_never_leaves_the_device(phone):
    def give(name, data):
        with phone.page.expect_file_chooser() as chooser:
            phone.button("Choose a photo...").tap()
        chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": data})

    def colour_of(tile):
        shot = Image.open(io.BytesIO(phone.button(tile).screenshot())).convert("RGB")
        return tuple(round(part / 255) for part in shot.getpixel((50, 50)))

    choose(phone, "Koi pond")
    tile = phone.page.locator("#board .tile > span").first
    expect(tile).to_have_css("background-image", re.compile(r"game-\w+/koi.jpg"))
    expect(phone.page.get_by_role("img", name="The goal")).to_be_visible()
    # Red on the left and blue on the right, with EXIF that turns red to the top.
    photo, file, exif = Image.new("RGB", (300, 200), "blue"), io.BytesIO(), Image.Exif()
    photo.paste("red", (0, 0, 150, 200))
    exif[0x0112] = 6
    photo.save(file, "JPEG", exif=exif)
    requests = []
    phone.page.on("request", lambda request: requests.append(request.url))
    phone.button("Settings").tap()
    give("notes.jpg", b"not a picture")
    expect(phone.panel).to_contain_text("can't read that file")
    give("photo.jpg", file.getvalue())
    expect(phone.button("My photo")).to_have_attribute("aria-pressed", "true")
    assert "can't read" not in phone.panel.inner_text()
    phone.button("Close").tap()
    assert (colour_of(4), colour_of(13)) == ((1, 0, 0), (0, 0, 1))
    assert phone.position() == START and [url for url in requests if "http" in url[:4]] == []
    choose(phone, "Numbers")


def test_full_storage_is_told_until_there_is_room(phone):
    phone.button(7).tap()
    place = phone.figure("board").bounding_box()
    phone.page.evaluate(
        """() => { let text = "";
            for (let more = 1 << 23; more; more >>= 1) {
                try { localStorage.filler = text + "x".repeat(more); text = localStorage.filler }
                catch {}
            } }"""
    )
    for _ in range(4):  # each move makes the saved game longer
        phone.button(11).tap()
    warning = phone.figure("warnings")
    expect(warning).to_contain_text("storage is full")
    assert phone.figure("board").bounding_box() == place
    phone.page.evaluate("localStorage.removeItem('filler')")
    phone.button(11).tap()
    expect(warning).to_be_empty()


def test_a_reload_carries_on_and_a_second_tab_pauses_the_first(phone, address):
    phone.page.context.add_init_script(NO_SOLVER)
    phone.button(7).tap()
    second = Tab(phone.page.context).open(f"{address}#position=1,2/0,3")
    second.button("Keep my game").tap()
    expect(phone.panel).to_contain_text("another tab")
    second.button(11).tap()
    second.page.reload()
    expect(second.ready().figure("moves")).to_have_text("2")
    expect(second.panel).to_be_hidden()
    phone.page.bring_to_front()
    phone.button("Play here").tap()
    phone.button(12).tap()
    expect(phone.status).to_contain_text("Moves: 3.")
    expect(second.panel).to_contain_text("another tab")
    second.page.close()


def test_a_whole_game_by_keys_in_japanese_with_damaged_storage_and_no_numpy(browser, address):
    damaged = {"name": storage.GAME, "value": "{"}
    origin = {"origin": "/".join(address.split("/")[:3]), "localStorage": [damaged]}
    device = DESKTOP | {"locale": "ja-JP", "reduced_motion": "reduce", "color_scheme": "dark"}
    with visitor(browser, **device, storage_state={"origins": [origin]}) as context:
        context.route("**/*.whl", lambda route: route.abort())
        context.add_init_script(
            "if (isSecureContext) navigator.storage.persist = async () => !(window.asked = true)"
        )
        tab = Tab(context).open(f"{address}#position={deal(3, 3, 'full', 'keys')}")
        press, warnings = tab.page.keyboard.press, tab.figure("warnings")
        expect(warnings).to_contain_text("壊れていた")
        expect(tab.page.locator("#board .tile").first).to_have_css("transition-duration", "0s")
        *moves, last = solve(parse_position(tab.position())).moves
        for move in moves:
            press(ARROWS[move])
        press("u")
        expect(tab.figure("moves")).to_have_text(str(len(moves) - 1))
        press("e")
        expect(warnings).to_contain_text("ソルバーを読み込めていない")
        expect(tab.button("再読み込み")).to_be_visible()
        assert not tab.page.evaluate("window.asked")  # for lasting storage, which waits for a win
        board = parse_position(tab.position())
        tile = board.tile_moved_by(last)
        for _ in range(5 + board.tiles.index(tile)):  # four in the menu, and then the squares
            press("Tab")
        expect(tab.button(tile)).to_be_focused()
        press("Enter")
        expect(tab.status).to_contain_text(f"ゲームクリア！ {len(moves) + 1}手")
        expect(tab.figure("advice")).to_contain_text("CSV をダウンロード")
        tab.button("わかりました").click()
        expect(tab.figure("advice")).to_be_empty()


def test_a_return_visit_draws_the_last_board_before_python_in_the_chosen_language(phone, address):
    phone.button(7).tap()
    choose(phone, "日本語")
    tab, held = Tab(phone.page.context), []
    tab.page.route("**/pyodide.mjs", lambda route: held.append(route))
    with tab.page.expect_request("**/pyodide.mjs"):
        tab.page.goto(address)
    expect(tab.figure("board")).to_be_visible()
    assert tab.position() == AFTER_D7
    held[0].abort()
    expect(tab.figure("boot")).to_contain_text("読み込めませんでした")
    tab.page.close()
    phone.button("設定").tap()
    phone.button("自動").tap()


def wait_until_kept(tab):
    tab.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")


def next_version(monkeypatch, pyodide):
    monkeypatch.setattr(site.palette, "TRAY", "#010203")
    return site_files(pyodide)


def tray_colour(tab):
    return tab.page.evaluate("getComputedStyle(document.body).getPropertyValue('--tray')")


def test_after_one_visit_the_default_form_plays_with_no_servers(browser):
    with visitor(browser, service_workers="allow") as context:
        with serving_default_form() as files, serving(files) as address:
            tab = Tab(context)
            tab.page.add_init_script(f"if (location.search !== '?from=friend') {NO_SOLVER}")
            wait_until_kept(tab.open(address))
            app = context.new_cdp_session(tab.page).send("Page.getAppManifest")
            assert not app["errors"] and json.loads(app["data"])["display"] == "standalone"
        deals = set()
        for page in ("index.html", "index.html?from=friend"):
            tab.page.evaluate("addEventListener('pagehide', () => localStorage.clear())")
            deals.add(tab.open(address + page).position())
        assert len(deals) == 2
        tab.follow(f"position={START}")
        expect(tab.figure("par")).to_have_text("3")
        tab.button("Hint").click()
        expect(tab.status).to_contain_text("Move tile 7. Moves to go: 3.")
        tab.page.evaluate(
            "async () => Promise.all((await caches.keys()).map(n => caches.delete(n)))"
        )
        tab.page.reload()  # with no copy and no network, there are still words
        expect(tab.figure("boot")).to_contain_text("could not be loaded")


def test_offline_play_recovers_from_lost_and_damaged_files(browser, files):
    host = dict(files)
    with (
        serving(host) as address,
        visitor(browser, may_throw=True, service_workers="allow") as context,
    ):
        context.add_init_script(NO_SOLVER)
        tab = Tab(context).open(address)
        wait_until_kept(tab)
        whole = tab.page.evaluate(KEPT)

        def load_and_fail():
            tab.page.reload()
            expect(tab.figure("boot")).to_contain_text("could not be loaded")
            expect(tab.button("Reload")).to_be_visible()

        def wait_until_whole():
            until(lambda: tab.page.evaluate(KEPT) == whole, seconds=60, pause=0.3)

        tab.page.evaluate(f"async () => (await {SITE_CACHE}).put('main.js', new Response('{{'))")
        load_and_fail()
        wait_until_whole()

        tab.page.evaluate(f"async () => (await {SITE_CACHE}).delete('main.js')")
        host.clear()
        load_and_fail()
        assert tab.page.evaluate("async () => !!(await navigator.serviceWorker.getRegistration())")
        assert len(tab.page.evaluate(KEPT)) == len(whole) - 1

        tab.page.evaluate(f"async () => caches.delete((await caches.keys()).find({IS_SITE}))")
        host |= files
        tab.page.goto(f"{address}manifest.json")  # any visit will do, and this starts no Python
        wait_until_whole()
        host.clear()
        tab.open(address)


IS_SITE = "name => name.includes(' site ')"
SITE_CACHE = f"caches.open((await caches.keys()).find({IS_SITE}))"
# The length of each script that is kept for offline play, and the names of the other files.
KEPT = f"""async () => {{
    if (!(await caches.keys()).some({IS_SITE})) return {{}};
    const cache = await {SITE_CACHE}, kept = {{}};
    for (const {{url}} of await cache.keys()) {{
        kept[url] = url.endsWith(".js") && (await (await cache.match(url)).text()).length;
    }}
    return kept;
}}"""


def test_an_update_arrives_whole_and_only_at_the_next_visit(browser, files, monkeypatch):
    host, update = dict(files), next_version(monkeypatch, PYODIDE)
    with (
        serving(host, Cache_Control="max-age=600") as address,
        visitor(browser, service_workers="allow") as context,
    ):
        context.add_init_script(NO_SOLVER)
        tab = Tab(context).open(f"{address}#position={START}")
        wait_until_kept(tab)
        tab.button(7).click()
        host.clear()
        host |= {name: data for name, data in update.items() if "patterns" not in name}
        assert tab.page.evaluate(UPDATE) == "redundant"
        tab.page.reload()
        assert tray_colour(tab.ready()) != "#010203"
        host |= update
        if tab.page.evaluate(UPDATE) == "redundant":  # the reload's own try was still under way
            tab.page.evaluate(UPDATE)
        tab.button(11).click()
        assert tab.page.evaluate("async () => (await fetch('koi.jpg')).ok")
        assert tray_colour(tab) != "#010203"
        tab.page.reload()
        tab.ready().button(12).click()
        expect(tab.status).to_contain_text("You solved it! Moves: 3.")
        assert tray_colour(tab) == "#010203"


# Looks for an update, as a browser does at each visit, and gives the new service worker's fate.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
        await new Promise(resolve => worker.onstatechange = resolve);
    }
    return worker?.state;
}"""
# Gives whether the snapshot has been corrupt, having first corrupt it if asked.
SNAPSHOT = """async spoil => {
    const cache = await caches.open((await caches.keys()).find(name => name.includes("snapshot")));
    const [key] = await cache.keys();
    const kept = await cache.match(key);
    const bytes = new Uint8Array(await kept.arrayBuffer());
    if (spoil) await cache.put(key, new Response(bytes.fill(7, 1e7, 2e7), kept));
    return bytes.subarray(1e7, 1e7 + 1000).every(byte => byte === 7);
}"""


def test_a_snapshot_is_used_unless_it_is_damaged(phone, address):
    tab = Tab(phone.page.context)
    tab.page.add_init_script(NO_SOLVER)
    # Only a start without the snapshot clears the way for a new one.
    tab.page.add_init_script("caches.delete = name => { window.isAfresh = true }")
    assert not tab.open(address).page.evaluate("window.isAfresh")
    assert tab.page.evaluate(SNAPSHOT, True)
    tab.open(address).button(7).tap()
    tab.page.evaluate("async () => (await import(document.baseURI + 'snapshot.js')).storing")
    assert tab.position() == AFTER_D7 and not tab.page.evaluate(SNAPSHOT, False)
    tab.page.close()
    phone.button("Play here").tap()


def test_it_plays_with_storage_switched_off(phone, address):
    tab = Tab(phone.page.context)
    tab.page.add_init_script(NO_SOLVER)
    # This is what Chromium does when the player blocks site data.
    tab.page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Access is denied", "SecurityError") } })"""
    )
    tab.open(f"{address}#position={START}").button(7).tap()
    expect(tab.figure("warnings")).to_contain_text("switched off")
    tab.button("Close").tap()
    assert tab.position() == AFTER_D7 and tab.figure("warnings").inner_text() == ""
    tab.page.close()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("page.css", None),
        ("pyodide.mjs", None),
        ("pyodide.asm.wasm", {"status": 404}),
        ("pyodide.asm.wasm", {"body": "Sign in to this network"}),
        ("python_stdlib.zip", None),
        ("puzzle15.zip", {"status": 404}),
    ],
)
def test_if_python_cannot_load_it_says_what_to_do(browser, address, name, answer):
    with visitor(browser, may_throw=True) as context:
        context.route(
            f"**/{name}", lambda route: route.fulfill(**answer) if answer else route.abort()
        )
        tab = Tab(context)
        tab.page.goto(address)
        expect(tab.figure("boot")).to_contain_text("The game could not be loaded")
        expect(tab.button("Reload")).to_be_visible()


def test_there_is_progress_to_look_at_before_python_comes(browser, address):
    with visitor(browser) as context:
        held = []
        context.clock.install()
        context.route("**/pyodide.mjs", lambda route: held.append(route))
        tab = Tab(context)
        with tab.page.expect_request("**/pyodide.mjs"):
            tab.page.goto(address)
        expect(tab.page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
        tab.page.clock.fast_forward(21_000)
        expect(tab.figure("boot")).to_contain_text("taking long")
        expect(tab.button("Reload")).to_be_visible()
        held[0].abort()


def test_opened_from_disk_it_says_what_to_do(browser, tmp_path):
    write_site(site_files(), tmp_path)
    with visitor(browser) as context:
        page = context.new_page()
        page.goto((tmp_path / "index.html").as_uri())
        expect(page.locator("#boot")).to_contain_text("puzzle15 web")
