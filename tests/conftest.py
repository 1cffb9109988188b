import gc
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest
import xlwings
from hypothesis import HealthCheck, settings

from puzzle15 import parse_position, solve
from puzzle15.app import jobs
from puzzle15.app.state import Saved
from puzzle15.hosts import policies
from puzzle15.hosts.calc import why_not_installed
from puzzle15.hosts.excel import MacExcel, WindowsExcel
from puzzle15.hosts.hooks import tame_xlwings
from puzzle15.live.attach import session_id_of
from puzzle15.live.listener import Listener
from puzzle15.rules.game import Game
from puzzle15.workbook.build.assemble import Contents, build
from tests.support.calc import CalcPlayer, probing_calc
from tests.support.clock import Clock
from tests.support.command import runner
from tests.support.desktop import LAPTOP_SCREEN, Screen, why_no_desktop
from tests.support.engines import ExcelPlayer, install_engine
from tests.support.excel_model import Excel
from tests.support.logs import failing_on_errors
from tests.support.positions import START

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
# The stand-in makes objects by the hundred thousand, and the collector would go over them all.
gc.freeze()
gc.set_threshold(50_000)


def need(reason):
    if reason and os.environ.get("CI"):
        pytest.fail(reason)
    if reason:
        pytest.skip(reason)


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test sees the developer's own files, screen or language, or leaves anything there."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("XDG_", "LC_", "LANG"))]:
            patch.delenv(name)
        # Without cached bytecode, each Python that a test starts would compile the package again.
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "PYTHONDONTWRITEBYTECODE"):
            patch.delenv(name, raising=False)
        patch.setenv("HOME", str(home))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
        # On Windows and macOS, the developer's real Excel stays out of it too.
        tame_xlwings()
        patch.setattr(xlwings.engines, "engines", [])
        for name in ("xlwings._xlwindows", "xlwings._xlmac"):
            patch.delitem(sys.modules, name, raising=False)
        patch.setattr("puzzle15.hosts.calc.has_display", lambda: False)
        patch.setenv("LANG", "C.UTF-8")
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # or NumPy's idle threads spin at each start
        patch.setenv("SAL_USE_VCLPLUGIN", "gen")
        patch.setattr("puzzle15.app.settings.system_language", lambda: "en")
        yield home


# The quick run, `-m "not slow"`, leaves out what builds or opens a workbook, or analyses its VBA.
SLOW_FIXTURES = {"open_on", "screen", "headless_calc", "excel", "start_workbook"}
SLOW_FILES = {"test_addin", "test_games", "test_saving", "test_setup", "test_vba"}


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames) or item.path.stem in SLOW_FILES:
            item.add_marker(pytest.mark.slow)
    # With the quick tests last, no worker is left to finish a long one alone.
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.fixture(autouse=True)
def logged_errors(private_folders):
    """The game survives an unexpected error by logging it, so a logged one fails the test."""
    with failing_on_errors() as errors:
        yield errors


@pytest.fixture
def clock(monkeypatch):
    """From here on, the game's waiting takes no real time."""
    clock = Clock()
    for module in Clock.USERS:
        monkeypatch.setattr(f"puzzle15.{module}.time", clock)
    return clock


@pytest.fixture
def own_copy(tmp_path, monkeypatch):
    path = tmp_path / "Documents" / "puzzle15.xlsm"
    monkeypatch.setattr("puzzle15.system.places.own_copy", lambda: path)
    return path


@pytest.fixture(scope="session")
def start_workbook():
    """A 4x4 game that counts for a record, three moves from the goal."""
    board = parse_position(START)
    return build(Contents(Saved(Game(board, board, shuffle=30))), "en")


@pytest.fixture
def workbook(tmp_path, start_workbook):
    path = tmp_path / "game.xlsm"
    path.write_bytes(start_workbook)
    return path


@pytest.fixture(scope="session")
def workers_calc(private_folders):
    """One Calc for all of a worker's tests. Its profile is where no other `play` will find it."""
    need(why_not_installed())
    cache = str(private_folders / "headless")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", cache)
        host = probing_calc()
    yield host, cache
    host.leave(None)


@pytest.fixture
def headless_calc(workers_calc):
    host, cache = workers_calc
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", cache)
        yield host


@pytest.fixture(scope="module")
def screen(private_folders, request):
    """A laptop's, unless a test asks for another size."""
    need(why_not_installed() or why_no_desktop())
    size = getattr(request, "param", LAPTOP_SCREEN)
    with pytest.MonkeyPatch.context() as patch, closing(Screen(size)) as screen:
        # A Calc with no display would leave a smaller window in the usual profile.
        patch.setenv("XDG_CACHE_HOME", str(private_folders / "screen"))
        yield screen


@pytest.fixture(scope="session")
def solver_tables():
    """A listener loads them in slices between its looks, which takes long on a busy machine."""
    solve(parse_position(START))


@pytest.fixture
def open_on(request, monkeypatch, solver_tables):
    """Opens workbooks on a host, each with a listener in this process unless told otherwise."""
    monkeypatch.setattr(jobs, "SHUFFLE_SECONDS", 0.05)
    monkeypatch.setattr(jobs, "HINT_SECONDS", 0.03)
    monkeypatch.setattr(jobs, "PROOF_SECONDS", 0.1)
    monkeypatch.setattr(jobs, "BIG_PAR_SECONDS", 0.03)
    monkeypatch.setattr(jobs, "WIN_SECONDS", 0.3)
    monkeypatch.setattr(jobs, "FLOURISH_SECONDS", 0.05)
    excel, hosts = Excel(), {}

    def open_workbook(platform, path, listening=True, macros=True):
        if platform == "calc":
            host = hosts[platform] = request.getfixturevalue("headless_calc")
            host.open(path)
            player = CalcPlayer(host, host.find(path))
        else:
            if platform not in hosts:
                hosts[platform] = install_engine(platform, excel, monkeypatch)
            book = excel.open(path, macros)
            player = ExcelPlayer(hosts[platform]() if listening else None, book)
            player.make_host = hosts[platform]
        if listening:
            book = player.host.find(path)
            player.listener = Listener(player.host, book, session_id_of(book))
            player.finish()
        return player

    yield open_workbook
    for book in hosts["calc"].books() if "calc" in hosts else ():
        book.close()
    assert not excel.reopened


@pytest.fixture(params=["windows", "mac", "calc"])
def platform(request):
    return request.param


@pytest.fixture
def player(open_on, platform, workbook):
    return open_on(platform, workbook)


@pytest.fixture
def run(capsys, monkeypatch, own_copy):
    """Runs the command line in this process."""
    return runner(capsys, monkeypatch)


@pytest.fixture
def terminal(run, workbook):
    return lambda typed="", *options: run(
        "play", workbook, "--host", "terminal", *options, typed=typed
    )


@pytest.fixture(params=["windows", "mac"])
def excel(request, monkeypatch, tmp_path):
    """A stand-in Excel with no workbook open, in a home folder of its own."""
    excel = Excel()
    excel.host = install_engine(request.param, excel, monkeypatch)()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path / "AppData"))
    monkeypatch.setattr(policies, "is_download", lambda path, is_mac: False)
    monkeypatch.setattr(xlwings, "USER_CONFIG_FILE", str(tmp_path / "xlwings.conf"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    for kind in (WindowsExcel, MacExcel):
        monkeypatch.setattr(kind, "is_installed", lambda self: True)
    return excel
