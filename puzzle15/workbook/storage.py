"""Keep the player's workbook on disk: create it, upgrade it, save it, and lose nothing."""

import logging
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from puzzle15.app.results import now
from puzzle15.app.settings import Settings
from puzzle15.app.state import Saved
from puzzle15.rules.errors import RefusalError
from puzzle15.system import files, places
from puzzle15.workbook import formats, ribbon
from puzzle15.workbook.build.assemble import Contents, master_workbook
from puzzle15.workbook.renewing import renew
from puzzle15.workbook.safety import is_config_allowed
from puzzle15.workbook.saved_file import PROGRESS_EVERY, SavedFile, Say, read_saved
from puzzle15.workbook.xlsx.package import MAX_BYTES, TooLargeError

log = logging.getLogger(__name__)

BACKUPS = 5  # how many are kept
RETRY_SECONDS = 0.3  # a virus scanner or a syncing program may hold a file for a moment
RESCUED_ROWS = 100  # how many results are saved if no folder has room for them all


class SavedWorkbook:
    """A workbook that no spreadsheet program has open. One that doesn't exist is created."""

    def __init__(self, path: Path, say: Say) -> None:
        self.path, self.say = path, say
        self._why_moved = ""  # for the player, once the game has had to go in another file
        files.check_not_locked(path)
        if path.suffix.lower() != ".xlsm":
            message = f"{path} can't be played: its name must end in .xlsm."
            if path.suffix.lower() in (".xlsx", ".ods", ".xls", ".xlsb"):
                message += " If it is a game, open it and save it as .xlsm: that brings it back."
            raise RefusalError(message)
        files.check_writable(path)
        self._file: SavedFile | None = None
        self._on_disk: tuple[bytes, os.stat_result] | None = None  # as we last saw the file
        self._needs_backup = False
        self.contents = self._read().contents if path.exists() else Contents(Saved.new(Settings()))
        self._results_at_start = len(self.contents.saved.results)

    @property
    def file(self) -> SavedFile:
        """A new one is built only when it is needed, by which time its language is known."""
        self._file = self._file or SavedFile.new(self.contents, self.contents.saved.results)
        return self._file

    @property
    def needs_saving(self) -> bool:
        """Whether the file must be saved before a spreadsheet can play it."""
        is_ready = self._on_disk and self.file.is_current and self.file.has_events
        return not is_ready or not is_config_allowed(self.file.config, self.path)

    def save(self, redraw: bool = False, replace_macros: bool = False) -> None:
        """Store the game. With `redraw`, or if the file is out of date, our sheets are replaced."""
        self._follow_changes()
        data = self._updated_bytes(redraw, replace_macros)
        if self._on_disk and data == self._on_disk[0]:
            return
        files.check_not_locked(self.path)
        if self._needs_backup:
            self._back_up()
        files.write_atomically(self.path, data)
        self._note_saved(self.path, data)

    def save_somewhere(self, redraw: bool = False) -> str:
        """Save, in another file if need be. Gives what the player must be told, if anything."""
        for pause in (0, RETRY_SECONDS):
            time.sleep(pause)
            try:
                self.save(redraw)
                return self._why_moved
            except (RefusalError, OSError) as error:
                trouble = str(error)
        log.warning("%s", trouble)  # the terminal may have been closed
        saved, whole_file, what = self.contents.saved, self.file, "The game"
        rescued = self._write_elsewhere()
        if rescued is None and len(saved.results) > RESCUED_ROWS:
            self._file = SavedFile.new(self.contents, saved.results[-RESCUED_ROWS:])
            rescued = self._write_elsewhere()
            what = f"The game, with the last {RESCUED_ROWS} results,"
        if rescued is None:
            self._file, game = whole_file, saved.game
            return f"{trouble} No other place took it. From {game.start}, moves: {game.moves}"
        self._why_moved = f"{trouble} {what} was put in {rescued} instead."
        return self._why_moved

    def _write_elsewhere(self) -> Path | None:
        with suppress(RefusalError):
            data = self._updated_bytes(redraw=True)
            if rescued := _write_rescue_copy(data, self.path):
                self._note_saved(rescued, data)
                return rescued
        return None

    def _read(self) -> SavedFile:
        self._file = read_saved(self.path, self.say)
        self._on_disk = self._file.data, self.path.stat()
        self._needs_backup = not self._file.is_current
        return self._file

    def _note_saved(self, path: Path, data: bytes) -> None:
        self.path, self._on_disk, self._needs_backup = path, (data, path.stat()), False

    def _updated_bytes(self, redraw: bool, replace_macros: bool = False) -> bytes:
        """The bytes to write: the file with today's game in it, renewed if it needs that."""
        file, saved = self.file, self.contents.saved
        file.contents.saved, file.contents.photo = saved, self.contents.photo
        if redraw and len(saved.results) >= PROGRESS_EVERY:
            self.say(f"Saving {len(saved.results):,} results...")
        if file.config_tab and not is_config_allowed(file.config, self.path):
            name = file.book.free_name(f"_{formats.CONFIG}")  # xlwings' way to switch it off
            file.book.rename(file.config_tab, name)
            self.say(f"Its {formats.CONFIG} sheet could start any program, so it is now {name}.")
        try:
            if redraw or replace_macros or not (file.is_current and file.has_events):
                renew(file, replace_macros)
            return file.store(saved)
        except TooLargeError as error:
            raise RefusalError(f"The workbook is {error}.") from error

    def _follow_changes(self) -> None:
        """During a game in the terminal, the file may be renamed, or saved by another program."""
        if self._on_disk is None:
            return
        data, status = self._on_disk
        if not self.path.exists():
            renamed = files.find_renamed(self.path, status, data)
            if renamed is None:
                raise RefusalError(f"{self.path} was moved or deleted during the game.")
            self.path = renamed
        elif self.path.stat().st_size != len(data) or self.path.read_bytes() != data:
            saved = self.contents.saved
            self._read().add_results(saved.results[self._results_at_start :], saved)
            self.contents.photo = self.file.contents.photo
            self._needs_backup = True  # our game is about to overwrite the one in the changed file

    def _back_up(self) -> None:
        folder = places.data_folder() / "backups"
        backup = files.free_name(folder / f"{now():%Y-%m-%d %H.%M.%S} {self.path.name}", "backup")
        try:
            older = sorted(folder.glob("* (backup *).*"))
            files.write_atomically(backup, self.path.read_bytes(), like=self.path)
            self.say(f"{self.path.name} is being updated. As it was, it is kept as {backup}")
            for oldest in older[: max(0, len(older) + 1 - BACKUPS)]:
                oldest.unlink()
        except (RefusalError, OSError) as error:
            self.say(f"No backup could be kept. {error}")  # it is only a precaution, so go on


def rescue(saved: Saved, path: Path) -> Path | None:
    """Put a game that a spreadsheet couldn't save in a copy of the file as it was last saved."""
    with suppress(RefusalError, TooLargeError):
        try:
            file = read_saved(path)
            file.add_results(saved.results, saved)
        except RefusalError:
            file = SavedFile.new(Contents(saved), saved.results)
        file.contents.saved = saved
        renew(file)
        return _write_rescue_copy(file.store(saved), path)
    return None


def _write_rescue_copy(data: bytes, beside: Path) -> Path | None:
    """Write a file in the first other place that takes it, if any does."""
    for folder in (beside.parent, places.own_copy().parent, places.data_folder(), None):
        with suppress(RefusalError, OSError):
            # None stands for the temporary folder: even asking for it fails if every disk is full.
            folder = folder or Path(tempfile.gettempdir())
            path = files.free_name(folder / beside.name, "rescued")
            files.write_atomically(path, data, like=beside if beside.exists() else None)
            return path
    return None


def write_built_file(path: Path, say: Say) -> None:
    """Build the workbook or, for a name that ends in .xlam, the add-in."""
    if path.suffix.lower() == ".xlsm":
        data = master_workbook()
    elif path.suffix.lower() == ".xlam":
        data = ribbon.build_addin(ribbon.players_language())
    else:
        raise RefusalError(f"{path} must end in .xlsm for the workbook, or .xlam for the add-in.")
    files.check_not_locked(path)
    path = places.real(path)
    if path.is_file() and not places.is_master(path):
        if path.stat().st_size > MAX_BYTES:
            raise RefusalError(f"{path} is too large: the limit is {MAX_BYTES:,} bytes.")
        if (old := path.read_bytes()) != data and not ribbon.is_as_built(old):
            kept = files.free_name(path, "kept")
            files.write_atomically(kept, old, like=path)
            say(f"The file that was there is kept as {kept}")
    files.write_atomically(path, data)
