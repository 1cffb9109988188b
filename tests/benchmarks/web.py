"""The page in Chromium: `python -m tests.benchmarks.web DATA_FOLDER`. Run .ci/web first.

The folder holds korf100.tsv, as for the solver's benchmark.
"""

import argparse
import gzip
import os
import re
import statistics
import time
from collections import defaultdict
from pathlib import Path

from puzzle15 import parse_position, solve
from puzzle15.web.site import PYODIDE_VERSION, site_files
from tests.benchmarks.report import Report
from tests.benchmarks.solver import read
from tests.support.browser import PHONE, PYODIDE, Tab, chromium, expect, serving, visitor

FRAME_MS = 16.7
# The longest 4x4 position, whose par is never proved in time. Tile 12 slides in and out.
HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
BARE = b"""<script type="module">
import { loadPyodide } from "./pyodide-%b/pyodide.mjs";
(await loadPyodide()).runPython("1");
window.readyAt = performance.now();
</script>""" % PYODIDE_VERSION.encode()
EMPTY = b"""<meta name="viewport" content="width=device-width">
<div id="board" style="height: 300px; touch-action: none; transition: translate 0.1s">15</div>
<script>
let taps = 0;
board.onpointerdown = () => board.style.translate = ++taps % 2 + "px";
</script>"""
NOTE_WHEN_READY = """new MutationObserver(() => {
    if (document.querySelector("body.returning .tile")) window.drawnAt ??= performance.now();
    if (document.querySelector("body:not(.loading) .tile")) window.readyAt ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["class"]});"""
# From the press's own time until the frame in which the tile's slide starts.
NOTE_TAPS = """() => {
    window.lags = [];
    const waiting = [];
    addEventListener("pointerdown", event => waiting.push(event.timeStamp), true);
    document.getElementById("board").addEventListener("transitionrun", () => {
        lags.push(...waiting.splice(0).map(at => performance.now() - at));
    });
}"""
TIME_A_HINT = """() => new Promise(resolve => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
        const tile = document.querySelector("#board .next");
        if (tile) { observer.disconnect(); resolve([performance.now() - began, tile.textContent]); }
    }).observe(document.getElementById("board"), {subtree: true, attributes: true});
    document.querySelector("[data-value=hint]").click();
})"""


def boots(browser, address, files, report, count):
    times = defaultdict(list)

    def visit(context, name, path=""):
        page = context.new_page()
        page.goto(address + path)
        times[name].append(page.wait_for_function("window.readyAt", polling=200).json_value())
        return page

    for _ in range(count):
        with visitor(browser, **PHONE, service_workers="allow") as context:  # nothing is cached
            context.add_init_script(NOTE_WHEN_READY)
            page = visit(context, "first visit")
            times["first paint"] += page.evaluate(_starts("paint", "each.startTime"))[-1:]
            fetched = page.evaluate(_starts("resource", "each.name"))
            page.wait_for_function("navigator.serviceWorker.controller", polling=200)
            expect(page.locator("#par")).not_to_have_text("–")
            page.close()
            page = visit(context, "return visit")
            times["last board drawn"].append(page.evaluate("drawnAt"))
        with visitor(browser, **PHONE) as context:
            visit(context, "bare Pyodide", "bare.html")
    median = {name: statistics.median(taken) for name, taken in times.items()}
    for name, taken in times.items():
        spread = f"{min(taken):.0f} to {max(taken):.0f}"
        report.note(f"{name} {median[name]:.0f} ms (median of {count}; {spread})")
    first = median["first visit"]
    report.at_most("first visit, in bare boots", first / median["bare Pyodide"], 1.25)
    report.at_most("return visit, in first visits", median["return visit"] / first, 0.33)
    needed = [files[name] for name in {"index.html", *(url[len(address) :] for url in fetched)}]
    report.note(f"{sum(map(len, needed)) / 1e6:.1f} MB from a host that doesn't compress")
    packed = sum(len(gzip.compress(data, 6)) for data in needed)
    report.at_most("MB before the first move, with gzip", packed / 1e6, 7)


def _starts(kind, field):
    entries = f"performance.getEntriesByType('{kind}')"
    return f"{entries}.filter(each => each.startTime < readyAt).map(each => {field})"


def tap(page, count, every=0.107, by="mouse"):
    """Tap the first two squares by turns. Gives the median lag in milliseconds, and the rate."""
    box, device = page.locator("#board").bounding_box(), page.context.new_cdp_session(page)
    page.evaluate("lags.length = 0")
    began = time.monotonic()
    for number in range(count):
        time.sleep(max(0, began + number * every - time.monotonic()))
        column = 1 - number % 2
        at = {"x": box["x"] + box["width"] * (column + 0.5) / 4, "y": box["y"] + box["height"] / 8}
        # Playwright's own click and tap wait for frames, and can't keep to 25 a second.
        if by == "mouse":
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1}
                device.send("Input.dispatchMouseEvent", press | at)
        else:
            for kind, points in (("touchStart", [at]), ("touchEnd", [])):
                device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    rate = (count - 1) / (time.monotonic() - began)
    page.wait_for_timeout(100)
    return statistics.median(page.evaluate("lags")), rate


def empty_page(context, address, report):
    """What the browser itself takes. It holds an emulated touch back for a frame."""
    page = context.new_page()
    page.goto(address + "empty.html")
    page.evaluate(NOTE_TAPS)
    mouse, touch = (tap(page, 30, by=by)[0] for by in ("mouse", "touch"))
    report.note(f"a page with no game takes {mouse:.1f} ms by mouse, {touch:.1f} ms by touch")
    page.close()


def taps(tab, report):
    def lag(name):
        report.at_most(f"tap to slide {name}, median ms", tap(tab.page, 30)[0], FRAME_MS)

    par = tab.figure("par")
    tab.page.evaluate(NOTE_TAPS)
    lags = []
    while par.inner_text() == "–":  # a second Python, then NumPy, then the tables
        tap(tab.page, 4)
        lags += tab.page.evaluate("lags")
    report.at_most("tap to slide while NumPy loads, median ms", statistics.median(lags), FRAME_MS)
    expect(par).to_have_text(re.compile("at most"))
    lag("during a search")
    for by in ("mouse", "touch"):
        before = int(tab.figure("moves").inner_text())
        _, rate = tap(tab.page, 200, 1 / 25, by)
        wrong = abs(int(tab.figure("moves").inner_text()) - before - 200)
        report.at_most(f"of 200 taps by {by} at {rate:.1f} a second, lost or doubled", wrong, 0)
        assert tab.position() == HARD
    tab.page.wait_for_timeout(5_000)  # until the search for par has given up
    lag("at rest")
    report.note(f"by emulated touch: {tap(tab.page, 30, by='touch')[0]:.1f} ms")
    tab.button("Teach me").click()
    lag("with the coach")
    tab.button("Teach me").click()
    tab.button("Restart").click()


def hints(tab, boards, report):
    hinted = []
    for board, shortest in boards:
        tab.follow(f"position={board}")
        tab.page.wait_for_function("!location.hash")
        assert parse_position(tab.position()) == board
        took, tile = tab.page.evaluate(TIME_A_HINT)  # at once, before par is known
        move = board.moves_to(*divmod(board.tiles.index(int(tile)), 4))
        hinted.append((took, board.after(move), shortest))
    tab.page.close()
    report.at_most("slowest hint, ms", max(took for took, _, _ in hinted), 1000)
    good = sum(solve(after).length < shortest for _, after, shortest in hinted)
    report.at_least(
        f"% of {len(boards)} hints that start a shortest solution", 100 * good / len(boards), 90
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--boots", type=int, default=9)
    parser.add_argument("--boards", type=int, default=100)
    options, report = parser.parse_args(), Report()
    boards = list(read(options.folder, "korf100").values())[: options.boards]
    files = site_files(PYODIDE) | {"bare.html": BARE, "empty.html": EMPTY}
    with serving(files) as address, chromium(optimises=True) as browser:
        report.note(f"Chromium {browser.version}, {os.cpu_count()} cores")
        boots(browser, address, files, report, options.boots)
        with visitor(browser, **PHONE) as context:
            empty_page(context, address, report)
            tab = Tab(context).open(f"{address}#position={HARD}")
            taps(tab, report)
            hints(tab, boards, report)
    if hasattr(os, "getloadavg"):
        report.note("load average {:.1f}, {:.1f}, {:.1f}".format(*os.getloadavg()))
    return report.exit_code


if __name__ == "__main__":
    raise SystemExit(main())
