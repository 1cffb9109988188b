"""A random walk and a sweep of window sizes, in real Chromium, over whatever is on the screen.

PUZZLE15_WALK sets the number of steps in the walk, and PUZZLE15_WALK_SEED its seed.
"""

import json
import os
import random
import time

import pytest

from puzzle15 import parse_position, solve
from puzzle15.web import storage
from puzzle15.web.site import site_files
from puzzle15.words import LANGUAGES, phrases
from tests.conftest import need
from tests.support.browser import (
    PHONE,
    PYODIDE,
    Tab,
    chromium,
    expect,
    serving,
    visitor,
    why_no_browser,
)
from tests.support.positions import START, WIN

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
STEPS = int(os.environ.get("PUZZLE15_WALK", 60))
SEED = os.environ.get("PUZZLE15_WALK_SEED", "1")
SIZES = [
    (320, 330), (360, 330), (559, 330), (480, 499), (320, 500), (559, 500), (320, 568), (360, 640),
    (412, 840), (768, 1024), (560, 330), (844, 390), (600, 590), (899, 700), (1280, 599),
    (900, 600), (960, 940), (1280, 609), (1366, 768), (1920, 1080),
]  # fmt: skip
LINKS = [
    "position=1,2/0,3",
    f"position={START}&beat=5,9.00",
    "position=1,2,3,4/5,6,0,7&beat=1,0.50&moves=L",
    "seed=a&size=3x3&shuffle=2",
    "seed=b&size=6x6&shuffle=4",
    "nonsense",
]
TEXTS = ["", "3x3", "4x3", "9x9", "2", "桜", "<b>", "UL", "0 1/3 2 L"]
MOVE_KEYS = {"U": "w", "D": "s", "L": "a", "R": "d"}
KEYS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Escape", "Tab", "Enter", *"rcuebthovp"]

# Runs in the page's Python before the game does, so that the tests can ask the engine itself.
SPY = f"""
import itertools, json, secrets
from puzzle15.app import jobs
from puzzle15.pictures import BUILT_IN
from puzzle15.view.present import present
from puzzle15.web.page import Page

jobs.PROOF_SECONDS = jobs.BIG_PAR_SECONDS = 0.1  # to spare the processor
numbers = itertools.count()
secrets.token_hex = lambda size=0: f"{SEED} {{next(numbers)}}"  # the same deals in each run
told, real_tell = [], Page.tell

def tell(self, action, value="", name=""):
    global page
    page = self
    if action not in ("tick", "answer", "worker", "clock", "lasting", "stop"):
        told.append("tile" if action == "tile" else " ".join([action, value, name]))
    return real_tell(self, action, value, name)

def engine():
    state = page.referee.state
    view, game = present(state, "page"), state.game
    figures = {{each.name: str(each.value) or "–" for each in view.figures}}
    if state.is_clock_running:
        figures.pop("time", None)
    shown = [[square.tile for square in view.board.squares], figures, view.lines[0].text]
    shown.append(view.picture in BUILT_IN)
    kept = [str(game.start), game.moves, sorted(game.flags), len(state.saved.results)]
    answer = json.dumps(dict(shown=shown, board=view.board.position, kept=kept, told=told))
    told.clear()
    return answer

Page.tell = tell
"""
MAIN = f"""import * as real from "./real-main.js";
export function play(python, ...rest) {{
    python.runPython({json.dumps(SPY)});
    Object.assign(window, {{python, engine: python.globals.get("engine")}});
    real.play(python, ...rest);
}}"""
# What the engine holds and what is on the screen, at one instant.
READ = """() => {
    const squares = [...document.querySelectorAll("#board :is(.tile, .blank)")]
        .map(each => Object.assign(each.getBoundingClientRect(), {tile: +each.textContent}))
        .map(box => [Math.round(box.y + box.height / 2), box.x, box.tile])
        .sort((one, other) => one[0] - other[0] || one[1] - other[1]);
    const answer = JSON.parse(engine()), text = id => document.getElementById(id)?.textContent;
    const figures = Object.fromEntries(Object.keys(answer.shown[1]).map(id => [id, text(id)]));
    const hasPicture = !!document.querySelector("#board.pictured");
    return {...answer, screen: [squares.map(each => each[2]), figures, text("status"), hasPicture],
        hasPanel: !!document.querySelector("dialog[open]"), text: document.body.innerText};
}"""
# Scrolls to a control, and gives its middle. `share`, from 0 to 1, says which.
PICK = """([share, selector]) => {
    const all = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
        .filter(each => each.checkVisibility() && each.dataset.action !== "reload");
    const control = all[Math.floor(share * all.length)];
    control?.scrollIntoView({block: "nearest"});
    const box = control?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2, control.outerHTML.slice(0, 90)];
}"""
# Everything that is wrong with the layout. `words` must be in sight too, if they are given.
FAULTS = """words => {
    const faults = [], all = selector => [...document.querySelectorAll(selector)];
    const name = each => each.id || each.ariaLabel || each.textContent || each.className;
    const isInside = (box, room) => box.left >= room.left - 1 && box.right <= room.right + 1
        && box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
    const box = each => each.getBoundingClientRect();
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const message = document.getElementById("message"), panel = all("dialog[open]")[0];
    for (const each of all("html, #message, #score, #buttons button, dialog, .contents")) {
        if (each.scrollWidth > each.clientWidth + 1) faults.push(`too wide: ${name(each)}`);
    }
    for (const each of all(".stages thead th, .stages th span")) {
        const text = new Range();
        text.selectNodeContents(each);
        const lines = new Set([...text.getClientRects()].map(line => line.top));
        if (lines.size > (each.matches("th") ? 2 : 1)) faults.push(`squeezed: ${name(each)}`);
    }
    if (panel) return isInside(box(panel), screen) ? faults : [...faults, "the panel is cut off"];
    if (document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
    for (const each of all("nav button, #buttons button, #board button")) {
        const {x, y, width, height} = box(each);
        const isOnTop = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        if (!isInside(box(each), screen) || !isOnTop) faults.push(`hidden: ${name(each)}`);
        if (Math.min(width, height) < 24) faults.push(`small: ${name(each)}`);
    }
    const board = box(document.getElementById("board"));
    const least = Math.min(innerWidth / 2, innerHeight / 2.7, 400);
    if (Math.max(board.width, board.height) < least) faults.push("the board is small");
    message.scrollTop = 0;
    const lines = all("#aside p").filter(each => words && each.textContent.includes(words));
    if (words && !lines.length) faults.push(`missing: ${words}`);
    for (const each of [...all("#status, #challenge button, #goal img"), ...lines]) {
        const isSeen = isInside(box(each), box(message)) && isInside(box(each), screen);
        if (!isSeen && each.checkVisibility()) faults.push(`out of sight: ${name(each)}`);
    }
    return faults;
}"""
# Resizing the window repaints it, which is slow. So a copy of the page is laid out in a frame.
SWEEP = """async ([sizes, findFaults, words]) => {
    const copy = document.documentElement.cloneNode(true), frame = document.createElement("iframe");
    for (const script of copy.querySelectorAll("script")) script.remove();
    copy.querySelector("base").href = document.baseURI;
    copy.querySelector("dialog").open = false;
    frame.srcdoc = `<!doctype html>${copy.outerHTML}`;
    frame.style = "position: fixed; left: -9999px; border: 0";
    await new Promise(resolve => { frame.onload = resolve; document.body.append(frame) });
    if (document.querySelector("dialog").open) frame.contentWindow.panel.showModal();
    const faults = sizes.flatMap(([width, height]) => {
        Object.assign(frame, {width, height}).getBoundingClientRect();
        const found = frame.contentWindow.eval(findFaults)(height >= 500 ? words : "");
        return found.map(fault => `${width}x${height}: ${fault.slice(0, 60)}`);
    });
    frame.remove();
    return faults;
}"""


@pytest.fixture(scope="module")
def tab():
    need(why_no_browser())
    files = site_files(PYODIDE)
    (main,) = [name for name in files if name.endswith("/main.js")]
    files |= {main: MAIN.encode(), main.replace("main", "real-main"): files[main]}
    # With no animation, the tiles are in their places at once. A phone's own zoom is left off.
    device = PHONE | {"is_mobile": False, "reduced_motion": "reduce"}
    with serving(files) as address, chromium() as browser, visitor(browser, **device) as context:
        tab = Tab(context)
        tab.page.on("filechooser", lambda chooser: None)  # as if the player cancelled it
        yield tab.open(address)


def take_game_away(page):
    """Do what a second tab does, without starting another Python."""
    take = "key => { localStorage[key] = Math.random(); dispatchEvent(new Event('storage')) }"
    page.evaluate(take, storage.TAB)


def start_afresh(page):
    """Taking the game back loads it from storage, which is empty by then."""
    page.evaluate("localStorage.clear()")
    take_game_away(page)
    page.locator('[data-action="play_here"]').dispatch_event("click")


class Walker:
    """A player with no plan. Each method in `WEIGHTS` is one step."""

    WEIGHTS = (
        ("tap", 40), ("double_tap", 16), ("tile", 6), ("good_moves", 10), ("swipe", 3), ("key", 7),
        ("type", 5), ("link", 5), ("resize", 3), ("wait", 3), ("other_tab", 1), ("reload", 1),
    )  # fmt: skip

    def __init__(self, tab):
        self.tab, self.page, self.dice = tab, tab.page, random.Random(SEED)
        self.touch = tab.page.context.new_cdp_session(tab.page)
        self.now = self.check()

    def step(self, name):
        what = getattr(self, name)()
        print(name, what or "")  # pytest shows these steps after a failure
        self.now = self.check()
        if name == "double_tap":
            assert len(set(self.now["told"])) <= 1, "A double tap pressed two different things."

    def check(self):
        now = self.page.evaluate(READ)
        assert now["screen"] == now["shown"]
        assert not any(word in now["text"] for word in ("undefined", "NaN", "[object", "null"))
        assert not self.page.evaluate("document.body.className"), "The game has stopped."
        return now

    def pick(self, selector):
        return self.page.evaluate(PICK, [self.dice.random(), selector]) or [1, 1, "nothing"]

    def tap(self, selector="button:not([data-tile]), a, summary", count=1):
        wants_to_close = self.dice.random() < 0.2 and self.now["hasPanel"]
        x, y, control = self.pick("header button, .main" if wants_to_close else selector)
        self.tab.pause_between_taps(x, y)
        began = time.time()
        for number in range(count):
            at = {"timestamp": began + number / 100}  # however long the page takes over the first
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points}
                self.touch.send("Input.dispatchTouchEvent", event | at)
        return control

    def double_tap(self):
        self.page.evaluate("document.activeElement.blur()")  # or the tap would enter typed text too
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.check()  # which forgets what the step before told the engine
        return self.tap(count=2)

    def tile(self):
        return self.tap("[data-tile]")

    def swipe(self):
        self.tab.drag(*(self.pick("[data-tile]")[:2] for _ in range(3)))

    def good_moves(self):
        board = parse_position(self.now["board"])
        if self.now["hasPanel"]:
            self.page.keyboard.press("Escape")
        for move in solve(board, seconds=0.02).moves[:4]:
            self.page.keyboard.press(MOVE_KEYS[move])

    def key(self):
        self.page.keyboard.press(key := self.dice.choice(KEYS))
        return key

    def type(self):
        if not self.now["hasPanel"]:
            self.tap("nav :is([data-value=settings], [data-value=share])")
        x, y, control = self.pick("input:not([hidden]), textarea")
        self.page.mouse.click(x, y)
        self.page.keyboard.insert_text(text := self.dice.choice(TEXTS))
        self.page.keyboard.press("Tab")
        return control, text

    def link(self):
        self.tab.follow(link := self.dice.choice(LINKS))
        return link

    def resize(self):
        width, height = self.dice.choice(SIZES[:12])  # the small ones, which are quick to draw
        self.page.set_viewport_size({"width": width, "height": height})
        return width, height

    def wait(self):
        self.page.wait_for_timeout(600)

    def other_tab(self):
        take_game_away(self.page)

    def reload(self):
        note = "addEventListener('pagehide', () => sessionStorage.before = engine())"
        self.page.evaluate(note)
        self.page.reload()
        before = json.loads(self.tab.ready().page.evaluate("sessionStorage.before"))
        assert self.check()["kept"] == before["kept"]


def main_states(tab, language):
    """Put the page in each state in turn. Yields its name, and words that must be in sight."""
    words, page = phrases(language, "page"), tab.page

    def press(selector):
        page.locator(selector).first.dispatch_event("click")

    def choose(name, text):
        press('nav [data-value="settings"]')
        press(f'[data-name="{name}"][data-value="{text}"]')
        press("dialog header button")

    start_afresh(page)
    choose("language", words["language_name"])
    yield "new game", ""
    tab.follow(f"position={START}&beat=5,9.00")
    page.wait_for_function("!location.hash")
    for move in WIN:
        page.keyboard.press(MOVE_KEYS[move])
    expect(page.locator("#stars .earned")).to_have_count(3)
    who_won = max(words["won_by_moves"].split("{by}"), key=len)
    yield "win", who_won
    press("#advice button")
    press('[data-value="restart"]')
    yield "challenge", who_won
    for number in range(page.locator("nav button").count()):
        page.locator("nav button").nth(number).dispatch_event("click")
        yield f"panel {number}", ""
        press("dialog header button")
    page.keyboard.press("w")
    tab.follow("seed=a&size=6x6&shuffle=full")
    press('[data-action="accept"]')
    page.keyboard.press("Escape")  # which cuts the shuffle short
    yield "next game", words["undo_brings_back"]
    choose("picture", words["picture_koi"])
    yield "picture", words["undo_brings_back"]
    press('[data-value="teach"]')
    yield "coach", ""
    press('[data-value="practise"]')
    yield "drill", ""
    press('[data-value="practise"]')
    press('nav [data-value="results"]')
    page.locator('[data-action="review"]').last.dispatch_event("click")
    expect(page.locator(".stages")).to_be_visible()
    yield "review of an earlier win", ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_board_the_first_line_and_every_button_can_be_seen_at_any_size(tab, language):
    faults = []
    for state, words in main_states(tab, language):
        faults += [
            f"{state}, {fault}" for fault in tab.page.evaluate(SWEEP, [SIZES, FAULTS, words])
        ]
    assert not faults, "\n".join(faults)


def test_a_random_walk_raises_no_error_and_shows_what_the_engine_holds(tab):
    errors = []
    # Python's own errors are logged as warnings.
    tab.page.on("console", lambda said: said.type in ("error", "warning") and errors.append(said))
    tab.page.add_init_script("navigator.serviceWorker.register = async () => {}")  # it is blocked
    tab.page.on("pageerror", lambda error: errors.append(error))
    tab.page.evaluate("python.runPython('numbers = itertools.count()')")  # the seed's first deal
    start_afresh(tab.page)
    walker = Walker(tab)
    names, weights = zip(*Walker.WEIGHTS, strict=True)
    steps = walker.dice.choices(names, weights, k=STEPS)
    for name in [*steps, "reload"]:
        walker.step(name)
        assert not errors
