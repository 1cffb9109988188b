"""Write files so that a crash, a full disk or another program loses none of their data."""

import ctypes
import itertools
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from puzzle15.rules.errors import RefusalError
from puzzle15.system import places

_DRAFT_PREFIX = ".puzzle15-saving-"  # of the hidden folder in which a file is written first
_STALE_SECONDS = 600
_COPYFILE_ACL, _COPYFILE_XATTR = 1, 4  # from macOS's copyfile.h


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Hold a lock, so that no other puzzle15 plays or changes the file during this block."""
    real = places.real(path)
    try:
        with places.lock(real).acquire(timeout=1), _lock_beside(real):
            yield
    except Timeout:
        raise RefusalError(f"{path} is locked: another puzzle15 is playing it.") from None


@contextmanager
def _lock_beside(path: Path) -> Iterator[None]:
    """Lock a file next to `path`, since other accounts can't see a lock in this user's folders."""
    file = path.with_name(f".{path.name}.lock")
    lock = FileLock(file, timeout=1, mode=0o666)
    try:
        lock.acquire()
    except (OSError, NotImplementedError) as error:
        # A folder may refuse the file, or have no locks. Windows reports a refusal as a Timeout.
        if isinstance(error, Timeout) and file.exists():
            raise
    try:
        yield
    finally:
        if sys.platform == "win32":
            lock.release()  # Windows removes no file that is open, in this program or another
        with suppress(OSError):
            file.unlink()  # on other systems, unlocking first could delete the next holder's file
        lock.release()


def write_atomically(path: Path, data: bytes, like: Path | None = None) -> None:
    """Whatever happens, `path` holds all of the old bytes or all of the new.

    It keeps its permissions and its download mark, or gets those of `like` if that is given.
    """
    try:
        if path.exists() and _is_read_only(path):
            raise RefusalError(f"{path} is read-only.")
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_stale_drafts(path.parent)
        with _draft_folder(path.parent) as folder:
            draft = folder / path.name
            with draft.open("wb") as file:
                if like or path.exists():
                    _copy_attributes(like or path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise RefusalError(f"{path} can't be written: {error.strerror}.") from error


@contextmanager
def _draft_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder, locked while in use so that no other save takes it for a stale one."""
    # On Windows, tempfile retries a refused folder almost for ever, and makes its files private.
    folder = parent / f"{_DRAFT_PREFIX}{secrets.token_hex(4)}"
    folder.mkdir()
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        with suppress(OSError, NotImplementedError):  # a disk without locks must still take saves
            stack.enter_context(FileLock(folder / ".lock", timeout=0))
        yield folder


def _remove_stale_drafts(parent: Path) -> None:
    """Remove what killed saves left behind. The system releases a dead program's lock."""
    for folder in parent.glob(f"{_DRAFT_PREFIX}*"):
        with suppress(OSError, NotImplementedError):  # a lock that is held raises an OSError
            # A recent folder may belong to a save whose lock we can't see, on another computer.
            is_old = time.time() - folder.stat().st_mtime > _STALE_SECONDS
            if is_old and folder.is_dir() and not folder.is_symlink():
                with FileLock(folder / ".lock", timeout=0):
                    pass
                shutil.rmtree(folder)


def check_writable(path: Path) -> None:
    """Refuse a read-only place before play starts, as the game could not be saved there."""
    for place in (path, path.parent):
        if place.exists() and _is_read_only(place):
            raise RefusalError(
                f"{place} is read-only, so nothing could be saved. Allow writing, or play a copy."
            )


def _is_read_only(path: Path) -> bool:
    # access() allows root anything, so check the mode too. Windows ignores the mode of a folder.
    is_marked = not path.stat().st_mode & 0o222 and (path.is_file() or sys.platform != "win32")
    return is_marked or not os.access(path, os.W_OK)


def calc_lock_file(path: Path) -> Path:
    return path.with_name(f".~lock.{path.name}#")


def check_not_locked(path: Path) -> None:
    """Refuse a file that is open in Excel or Calc."""
    if sys.platform == "win32":
        # Windows locks the open file itself, so test that and ignore any leftover lock file.
        try:
            if path.is_file() and os.access(path, os.W_OK):
                path.open("r+b").close()
        except PermissionError as error:
            raise RefusalError(f"{path} is open in another program. Close it there.") from error
        return
    for lock in (calc_lock_file(path), path.with_name(f"~${path.name}")):  # Calc's, and Excel's
        if lock.exists():
            raise RefusalError(
                f"{path} is open in another program. Close it there or, if it is not open, "
                f"delete {lock.name} beside it."
            )


def _copy_attributes(source: Path, target: Path) -> None:
    """Copy who may use a file, and the mark by which Excel distrusts a download's macros."""
    if sys.platform == "win32":
        if (mark := Path(f"{source}:Zone.Identifier")).exists():
            Path(f"{target}:Zone.Identifier").write_bytes(mark.read_bytes())
    else:
        with suppress(OSError):  # an account can give a file only to a group that it is in
            os.chown(target, -1, source.stat().st_gid)
    if sys.platform == "darwin":  # its mark is an extended attribute, which shutil leaves out there
        copyfile = ctypes.CDLL(None, use_errno=True).copyfile
        if copyfile(bytes(source), bytes(target), None, _COPYFILE_ACL | _COPYFILE_XATTR) < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    shutil.copystat(source, target)


def find_renamed(path: Path, status: os.stat_result, data: bytes) -> Path | None:
    """The file that was at `path`, if it now has another name in the same folder."""
    with suppress(OSError):
        for other in path.parent.glob(f"*{path.suffix}"):
            if os.path.samestat(other.lstat(), status) and other.read_bytes() == data:
                return other
    return None


def free_name(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem} ({word} {number})") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
