"""What a long list of results costs to open and save: `python -m tests.benchmarks.files`."""

import os
import random
import resource
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median
from timeit import timeit
from typing import NamedTuple

import psutil
from openpyxl import load_workbook

from puzzle15.app.results import MAX_RESULTS
from puzzle15.workbook.saved_file import read_saved
from puzzle15.workbook.storage import SavedWorkbook
from tests.benchmarks.report import Report
from tests.support.files import after_move
from tests.support.large import FIRST_FREE_ROW, with_numbers, with_results

FEW, MANY = 5_000, 50_000
MEMORY_CAP = 1_500_000_000
PLAIN = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1], keep_vba=True).save(sys.argv[2])"
# A small parent for each run, because a child's peak memory starts at its parent's.
MEASURE = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    code: int
    seconds: float  # of processor time, which other programs disturb less than the clock
    megabytes: float
    said: str


def cost_of(*arguments):
    """Run a whole Python, start-up included, under the cap on memory."""
    *lines, figures = subprocess.run(
        [sys.executable, "-c", MEASURE, sys.executable, *map(str, arguments)],
        input="reshuffle\n",  # so that there is something to save
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    ).stdout.splitlines()
    code, seconds, kilobytes = figures.split()
    return Cost(int(code), float(seconds), int(kilobytes) * 1024 / 1e6, "\n".join(lines))


def play(path):
    return cost_of("-m", "puzzle15", "play", path, "--host", "terminal")


def compare(report, name, path):
    plain, ours = cost_of("-c", PLAIN, path, path.with_stem("plain")), play(path)
    assert (plain.code, ours.code) == (0, 0), plain.said + ours.said
    report.note(f"{name}: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB")
    report.note(f"openpyxl's load and save: {plain.seconds:.1f} s, {plain.megabytes:.0f} MB")
    report.at_most(f"{name}, times openpyxl", ours.seconds / plain.seconds, 2)
    return ours


def add_times(path):
    """Give each result the times of its 80 moves, which format 1 didn't keep."""
    saved, dice = SavedWorkbook(path, lambda text: None), random.Random(15)
    table = saved.contents.table
    for number in range(table.end):
        times = " ".join(map(str, dice.choices(range(10, 100), k=80)))
        table.unwritten.setdefault(number, {})[table.places["times"]] = times
    saved.save()


def save_after_a_move(report, folder):
    path = with_results(folder / "moves.xlsm", FEW)
    add_times(path)
    saved, ours, plain = SavedWorkbook(path, print), [], []

    def load_and_save():
        book = load_workbook(path, keep_vba=True)
        book.save(BytesIO())
        book.vba_archive.close()

    for move in "LRLRL":
        saved.contents.saved = after_move(saved.contents.saved, move)
        ours.append(timeit(saved.save, number=1))
        plain.append(timeit(load_and_save, number=1))
    report.note(f"A save after a move: {median(ours):.3f} s; openpyxl: {median(plain):.2f} s")
    report.at_most("A save after a move, times openpyxl", median(ours) / median(plain), 0.1)


def open_and_save(report, folder):
    costs = {}
    for count in (FEW, MANY):
        path = with_results(folder / "puzzle15.xlsm", count)
        costs[count, 1] = compare(report, f"{count:,} results, format 1", path)
        add_times(path)
        costs[count, 2] = compare(report, f"{count:,} results, with times", path)
        assert len(read_saved(path).contents.saved.results) == count
    for version in (1, 2):
        few, many = costs[FEW, version], costs[MANY, version]
        growth = many.seconds / few.seconds
        report.at_most(f"Format {version}, ten times the results, times the cost", growth, 12)
        report.at_most(f"Format {version}, peak MB at {MANY:,}", many.megabytes, 400)
        report.at_least("Lines of progress", many.said.count("results"), 3)


def at_the_limit(report, folder):
    full = play(with_results(folder / "full.xlsm", MAX_RESULTS))
    assert full.code == 0, full.said
    report.note(f"{MAX_RESULTS:,} results: {full.seconds:.1f} s, {full.megabytes:.0f} MB")


def refusals(report, folder):
    rows = with_numbers(folder / "rows.xlsm", range(FIRST_FREE_ROW, 1_000_000))
    huge = folder / "huge.xlsm"
    huge.touch()
    os.truncate(huge, 3_000_000_000)
    for name, path in (("A million rows", rows), ("A file of 3 GB", huge)):
        cost = play(path)
        assert cost.code == 2 and f"{path} is too large: the limit is" in cost.said, cost.said
        report.at_most(f"{name}, seconds to refuse", cost.seconds, 5)
        report.at_most(f"{name}, peak MB", cost.megabytes, 400)


def bridge_growth(report, folder):
    """Five hundred moves in Calc, each with the looks that a listener makes between them."""
    from puzzle15.hosts.calc import Calc
    from puzzle15.hosts.cellio import BookCells
    from puzzle15.workbook import formats, game_sheet, puzzle_sheet
    from puzzle15.workbook.build.assemble import master_workbook

    host, path = Calc(), folder / "bridge.xlsm"
    path.write_bytes(master_workbook())
    host.open(path)
    book = host.find(path)
    cells, sizes = BookCells(book), []
    try:
        for moves in (100, 500):
            for _ in range(moves):
                for _ in range(10):
                    cells.read(game_sheet.MAIL)
                host.is_active(cells.app, cells.name)
                host.active_sheet(book)
                cells.run("MayWrite")
                for area in (puzzle_sheet.SCREEN, formats.SAVED_GAME):
                    cells.write(area, cells.read(area))
                cells.run("Park", "B5", "stay")
            sizes.append(psutil.Process(host.bridge.pid).memory_info().rss / 1e6)
    finally:
        host.leave(book)
    report.at_most("The Calc bridge's growth in 500 moves, MB", sizes[1] - sizes[0], 0.5)


def main():
    parts = {
        "move": save_after_a_move,
        "save": open_and_save,
        "limit": at_the_limit,
        "refuse": refusals,
        "bridge": bridge_growth,
    }
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CACHE_HOME=folder, XDG_STATE_HOME=folder, XDG_DATA_HOME=folder)
        for name in sys.argv[1:] or parts:
            parts[name](report, Path(folder))
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
