import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from puzzle15 import deal, parse_position
from puzzle15.commands.conventions import Conventions, opposite
from puzzle15.rules.pasted import Pasted, read_pasted
from tests.support.plain import solves
from tests.support.positions import AFTER_D7, SOLVED, START, UNSOLVABLE

ROOT = Path(__file__).parents[2]


def test_deal(run):
    lines = run(
        "deal", "--size", "4x3", "--shuffle", "full", "--seed", "s", "--count", 3
    ).out.split("\n")
    assert lines[0] == str(deal(4, 3, "full", "s")) and len(set(lines[:-1])) == 3
    assert run("deal", "--seed", "s").last_line == str(deal(seed="s"))


def test_check(run):
    outcome = run("check", SOLVED, "--moves", "r2", "--json")
    position = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"
    assert json.loads(outcome.out) == {"position": position, "solvable": True, "solved": False}
    assert run("check", START, "--moves", "ULU") == (0, f"{SOLVED}: solved\n", "")
    assert run("check", UNSOLVABLE) == (1, f"{UNSOLVABLE}: unsolvable\n", "")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["check", "1 1/3 0"], 2, "Tile 1"),
        (["check", SOLVED, "--moves", "L"], 2, "Move 1 (L)"),
        (["deal", "--size", "17x2"], 2, "from 2 to 16"),
        (["deal", "--size", "big"], 2, "'big' is not a size"),
        (["deal", "--shuffle", "0"], 2, "'0' is not a shuffle"),
        (["deal", "--count", "0"], 2, "--count"),
        (["play", "--size", "7x7"], 2, "from 3 to 6"),
        (["play", "--size", "3x3", "--position", START], 2, "is 4x4"),
        (["play", "--size", "3x3", "--position", f"puzzle15 [{START}]"], 2, "is 4x4"),
        (["play", "--host=calc", f"--position=puzzle15 [{START}]", "--moves=UUU"], 2, "Move 3"),
        (["play", "--position", UNSOLVABLE], 1, "Unsolvable"),
        (["play", "--moves", "U?"], 2, "'?' is not a move"),
        (["play", "--position", START, "--moves", "ULL"], 2, "Move 3 (L)"),
        (["play", "--position", SOLVED, "--moves", "R"], 2, "solved already"),
        (["solve", START, "--method", "quick"], 2, "invalid choice"),
        (["play", "--host", "excel"], 2, "Windows or macOS"),
        (["play", "--host", "calc"], 2, "Can't play in LibreOffice Calc"),
        (["solve", UNSOLVABLE], 1, "Unsolvable"),
        (["solve", START, "--seconds", "nan"], 2, "not a time"),
        (["solve", "--file", "missing.txt"], 2, "can't be read"),
        (["build", "book.xlsx"], 2, ".xlsm"),
        (["setup"], 2, "There is no Excel"),
        (["check", "1", "2/0", "3"], 2, "put quotes around"),
        (["dance"], 2, "invalid choice"),
    ],
)
def test_mistakes_name_their_cause_and_touch_no_file(run, own_copy, arguments, code, cause):
    outcome = run(*arguments)
    assert outcome.code == code and cause in outcome.err
    assert not own_copy.exists()


def test_with_no_command_it_plays_the_own_copy_on_the_first_host_there_is(run, own_copy):
    outcome = run("--position", START, typed="D7")
    assert "Playing in the terminal." in outcome.out and str(own_copy) in outcome.out
    assert (outcome.code, outcome.last_line, run().last_line) == (0, AFTER_D7, AFTER_D7)


def test_play_never_changes_the_committed_workbook(run, own_copy):
    before = (ROOT / "puzzle15.xlsm").read_bytes()
    outcome = run("play", ROOT / "puzzle15.xlsm", typed="reshuffle")
    assert "master copy" in outcome.out and own_copy.exists()
    assert (ROOT / "puzzle15.xlsm").read_bytes() == before


def test_solve(run):
    assert run("solve", START) == (0, f"{START}: ULU (length 3, shortest)\n", "")
    answer = json.loads(run("solve", SOLVED, "--json").out)
    assert answer == {"position": SOLVED, "moves": "", "length": 0, "optimal": True}
    big = deal(9, 9, "full", "big")
    answer = json.loads(run("solve", big, "--json", "--seconds", 0.01).out)
    assert solves(big, answer["moves"]) and not answer["optimal"]


def test_the_coachs_method_gives_each_steps_goal_and_moves(run):
    board = deal(4, 4, "full", "a")
    answer = json.loads(run("solve", board, "--method", "coach", "--json").out)
    assert solves(board, answer["moves"]) and not answer["optimal"]
    assert answer["moves"] == "".join(step["moves"] for step in answer["steps"])
    assert answer["steps"][0]["goal"] == "Bring 1 home, to the top left corner."
    line = f"{board}: {answer['moves']} (length {answer['length']}, a line at a time)\n"
    assert run("solve", board, "--method", "coach").out == line
    assert read_pasted(line) == Pasted(board, answer["moves"])
    assert run("solve", START, "--method", "shortest") == run("solve", START)


def test_the_coachs_method_on_a_file_with_solved_and_unsolvable_boards(run, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text(f"{SOLVED}\n{UNSOLVABLE}\n1 2/0 3\n")
    code, out, err = run("solve", "--file", path, "--method", "coach", "--json")
    answers = [json.loads(line) for line in out.splitlines()]
    assert [(each["length"], each["optimal"]) for each in answers] == [
        (0, True), (None, False), (1, False),
    ]  # fmt: skip
    assert (answers[0]["steps"], answers[1]["steps"], code) == ([], None, 1) and "line 2" in err


@pytest.mark.parametrize("letters", ["tile", "blank"])
def test_under_blank_first_the_coachs_sentences_come_true(run, letters):
    terms, kinds = ["--goal", "blank-first", "--letters", letters], set()
    for seed in "abcdefgh":
        board = Conventions("blank-first").usual(deal(4, 4, "full", seed))
        answer = json.loads(run("solve", board, "--method", "coach", "--json", *terms).out)
        assert answer["goal"] == "blank-first"
        for step in answer["steps"]:
            board = board.after(opposite(step["moves"]) if letters == "blank" else step["moves"])
            for claim, is_true in CLAIMS.items():
                if said := re.search(claim, step["goal"]):
                    kinds.add(claim)
                    assert is_true(board.tiles.index, *map(int, said.groups())), step
        assert board.tiles == tuple(range(16))
    assert kinds == set(CLAIMS)


# What a sentence says, and whether that holds after its moves. Tile n belongs on square n.
CLAIMS = {
    r"Bring (\d+) home, to the bottom right corner": lambda at, a: at(a) == a == 15,
    r"Bring (\d+).* just to the left of (\d+)": lambda at, a, b: at(a) == at(b) - 1,
    r"Bring (\d+).* just above (\d+)": lambda at, a, b: at(a) == at(b) - 4,
    r"Park (\d+) where (\d+) belongs, at the left end": lambda at, a, b: at(a) == b and b % 4 == 0,
    r"Park (\d+) where (\d+) belongs, at the top": lambda at, a, b: at(a) == b < 4,
    r"Bring (\d+) and (\d+) into": lambda at, a, b: (at(a), at(b)) == (a, b),
    r"take (\d+) two squares above where (\d+)": lambda at, a, b: at(a) == b - 8,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_solve_reads_files_as_people_save_them(run, tmp_path, encoding):
    path = tmp_path / "boards.txt"
    path.write_bytes(f'\r\n"{START}"\r\n,,\r\n１ ２／０ ３\r'.encode(encoding))
    answers = [json.loads(line) for line in run("solve", "--file", path, "--json").out.splitlines()]
    assert [answer["moves"] for answer in answers] == ["ULU", "L"]
    assert parse_position(answers[1]["position"]) == parse_position("1 2/0 3")


def test_bad_and_unsolvable_lines_are_named(run, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text(f"{START}\n\n1 1/3 0\n")
    code, out, err = run("solve", "--file", path)
    assert (code, out) == (2, "") and "line 3: Tile 1" in err
    path.write_text(f"{UNSOLVABLE}\n{START}\n")
    code, out, err = run("solve", "--file", path, "--json")
    assert [json.loads(line)["length"] for line in out.splitlines()] == [None, 3]
    assert code == 1 and "line 1: Unsolvable" in err


def test_the_rules_need_only_the_standard_library():
    command = [sys.executable, "-S", "-m", "puzzle15", "check", START]  # -S: no site-packages
    assert subprocess.check_output(command, cwd=ROOT, text=True) == f"{START}: solvable\n"
