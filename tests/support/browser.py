"""The page in real Chromium, served from a sub-path of a server on this machine."""

import math
import os
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from playwright.sync_api import expect, sync_playwright

from puzzle15.commands.web import make_server
from puzzle15.web import site

# Read now: the tests are given another home folder.
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PYODIDE = _CACHE / "puzzle15-web" / "node_modules" / "pyodide"
# The first is Chromium without its own window, which takes a second to make for each tab.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
SUB_PATH = "some/folder/"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE_MS = 60_000
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.5, 32  # as in pointer.js

_FLAGS = [
    "--disable-gpu", "--disable-quic", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]  # fmt: skip


def why_no_browser():
    if not CHROMIUM:
        return "Chromium is not on PATH. On Debian: apt-get install chromium-headless-shell"
    return why_no_pyodide()


def why_no_pyodide():
    if not any(PYODIDE.glob("numpy-*.whl")):
        return "Pyodide and its NumPy are not in the cache. Run .ci/web to fetch them."
    return None


@contextmanager
def serving(files, **headers):
    """The address of `files`, which a test may change while they are served."""

    class Folder:
        def __contains__(self, name):
            return name.startswith(SUB_PATH) and name.removeprefix(SUB_PATH) in files

        def __getitem__(self, name):
            return files[name.removeprefix(SUB_PATH)]

    with make_server(Folder(), 0) as server:

        class Handler(server.RequestHandlerClass):
            def end_headers(self):
                for name, value in headers.items():
                    self.send_header(name.replace("_", "-"), value)
                super().end_headers()

        server.RequestHandlerClass = Handler
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def serving_default_form():
    """The files of the site's default form, with a second server in the place of the CDN."""
    cdn = {name: (PYODIDE / name).read_bytes() for name in site.PYODIDE_FILES}
    cdn[site.CDN_NUMPY] = next(PYODIDE.glob("numpy-*.whl")).read_bytes()  # a later NumPy, renamed
    with serving(cdn, Access_Control_Allow_Origin="*") as address:
        with mock.patch.object(site, "PYODIDE_CDN", address):
            files = site.site_files()
        assert b"https:" not in files["index.html"] + files["offline.js"]
        yield files


@contextmanager
def chromium(optimises=False):
    """Optimising Python's WebAssembly costs more than a test gains, but a benchmark needs it."""
    flags = _FLAGS if optimises else [*_FLAGS, "--js-flags=--liftoff-only"]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def visitor(browser, may_throw=False, **device):
    """A new browser profile. An error, or a request to any other machine, is a fault."""
    faults = []

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "blob:", "data:")):
            faults.append(request.url)  # it got nowhere: see _FLAGS

    usual = {"locale": "en-US", "service_workers": "block"}
    with browser.new_context(**usual | device) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", check)
        if not may_throw:
            context.on("weberror", lambda error: faults.append(error.error))
        yield context
    assert not faults, faults


class Tab:
    def __init__(self, context):
        self.page = context.new_page()
        self.status = self.page.get_by_role("status")
        self.panel = self.page.get_by_role("dialog")
        self._panel_kind = ""
        self._last_tap = (0, 0), 0.0

    def open(self, address):
        self.page.goto(address)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("body:not(.loading), body.failed", state="attached")
        assert self.page.locator("#board").is_visible(), self.page.inner_text("#boot-text")
        return self

    def follow(self, fragment):
        """Follow a link to the page that is open, which starts no new Python."""
        self.page.evaluate(_FOLLOW, fragment)
        if self.panel.is_visible():
            self._panel_kind = None  # it is a new panel, even if the last one was of its kind

    def pause_between_taps(self, *point):
        """Wait if a tap here would be taken for the second half of a double tap."""
        last_point, last_time = self._last_tap
        if math.dist(point, last_point) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, last_time + DOUBLE_TAP_SECONDS + 0.02 - time.time()))
        self._last_tap = point, time.time()

    def button(self, name):
        """After a panel opens or closes, this first waits as a player does: see pointer.js."""
        kind = self.page.evaluate("document.querySelector('dialog')?.dataset.kind ?? ''")
        if kind != self._panel_kind:
            self._panel_kind = kind
            time.sleep(DOUBLE_TAP_SECONDS)
        return self.page.get_by_role("button", name=str(name), exact=True)

    def figure(self, name):
        return self.page.locator(f"#{name}")

    def middle(self, tile):
        box = self.button(tile or "Blank").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, *points):
        """Put a finger on the first point, move it through the others, and lift it."""
        screen = self.page.context.new_cdp_session(self.page)
        for number, (x, y) in enumerate(points):
            touch = {"type": "touchMove" if number else "touchStart"}
            screen.send("Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def position(self):
        """The board, read from where the tiles are on the screen once they have stopped."""
        return self.page.evaluate(_POSITION)


# Waits until the page has been told, or a panel that the link opens would come as a surprise.
_FOLLOW = """fragment => new Promise(resolve => {
    const before = location.hash;
    location.hash = fragment;
    if (location.hash === before) resolve();
    else addEventListener("hashchange", () => resolve(), {once: true});
})"""
_POSITION = """async () => {
    const board = document.getElementById("board");
    await Promise.allSettled(board.getAnimations({subtree: true}).map(each => each.finished));
    const rows = Map.groupBy(
        [...board.querySelectorAll(".tile, .blank")]
            .map(each => Object.assign(each.getBoundingClientRect(), {text: each.textContent}))
            .sort((one, other) => one.top - other.top || one.left - other.left),
        each => each.top);
    return [...rows.values()].map(row => row.map(each => each.text || 0).join(" ")).join("/");
}"""
