"""The player's folders, and ways of writing to them that cannot lose what is there."""

import errno
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Final

from platformdirs import PlatformDirs

from tanks3d.errors import UserError, cause_of, printable
from tanks3d.text import tr

_FOLDERS: Final = PlatformDirs("tanks3d", appauthor=False)
_LONGEST_FILE_NAME: Final = 60
_FORBIDDEN_IN_NAMES: Final = re.compile(r'[<>:"/\\|?*]')
_WINDOWS_DEVICE: Final = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_STALE_SECONDS: Final = 24 * 60 * 60
_REPLACE_ATTEMPTS: Final = 25
_SECONDS_BETWEEN_ATTEMPTS: Final = 0.02


def _folder(usual: Callable[[], Path]) -> Path:
    """The system's usual folder, unless TANKS3D_HOME names one folder for everything."""
    if chosen := os.environ.get("TANKS3D_HOME"):
        return Path(chosen)
    return usual()


def settings_folder() -> Path:
    return _folder(lambda: _FOLDERS.user_config_path)


def data_folder() -> Path:
    return _folder(lambda: _FOLDERS.user_data_path)


def log_folder() -> Path:
    return _folder(lambda: _FOLDERS.user_log_path)


def pictures_folder() -> Path:
    return _folder(lambda: _FOLDERS.user_pictures_path) / "Tanks 3D photos"


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Makes an empty folder in `parent`, and removes it afterwards.

    `tempfile` will not do on Windows. In a forbidden place it tries new names for hours, and what
    is moved out of its folders stays readable by its owner alone.
    """
    folder = parent / f"{prefix}{token_hex(4)}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def remove_stale_folders(parent: Path, prefix: str) -> None:
    """Remove the scratch folders that killed programs left. A recent one may still be in use."""
    for folder in parent.glob(f"{prefix}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(folder)


@contextmanager
def _scratch_beside(path: Path) -> Iterator[tuple[Path, Path]]:
    """Gives a path to write a draft to, and the real path of the file that it is to replace."""
    try:
        target = path.resolve()  # through a link, which replacing would break
        target.parent.mkdir(parents=True, exist_ok=True)
        is_writable_file = target.is_file() and os.access(target, os.W_OK)
        if target.exists() and not is_writable_file:
            raise PermissionError(0, tr("it is read-only, or not a file"))
        with scratch_folder(target.parent, ".writing-") as scratch:
            yield scratch / "draft", target
    except OSError as error:
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> UserError:
    return UserError(tr("Could not write {path}: {cause}", path=path, cause=cause_of(error)))


def write_atomically(path: Path, data: bytes, modified_at: float | None = None) -> None:
    """Write a file so that, whenever the program is killed, it is either all old or all new."""
    with _scratch_beside(path) as (draft, target):
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if modified_at:
            os.utime(draft, (modified_at, modified_at))
        _replace_patiently(draft, target)


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written. Call it before the work that the file is to hold."""
    with _scratch_beside(path):
        pass


def _replace_patiently(draft: Path, target: Path) -> None:
    """Replace a file, waiting while Windows refuses because another program is reading it."""
    for _ in range(_REPLACE_ATTEMPTS):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_SECONDS_BETWEEN_ATTEMPTS)
    draft.replace(target)


def file_name_for(text: str) -> str:
    """The nearest name to this text that every system allows a file to have."""
    words = _FORBIDDEN_IN_NAMES.sub(" ", printable(text)).split()
    name = " ".join(words)[:_LONGEST_FILE_NAME].strip(". ")
    if _WINDOWS_DEVICE.fullmatch(name):
        return f"_{name}"
    return name or "Untitled"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """A path that nothing has yet: `stem`, or else `stem-2`, `stem-3` and so on."""
    path = folder / f"{stem}{suffix}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def move(path: Path, target: Path) -> Path:
    """Rename a file or folder. The target must be free, or differ only in letter case."""
    try:
        if os.path.lexists(target) and not os.path.samefile(path, target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        target.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(target)
    except OSError as error:
        raise cannot_write(target, error) from error


def discard(path: Path) -> None:
    """Delete a file if possible. One that stays does no harm: it is only offered once more."""
    with suppress(OSError):
        path.unlink()


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, under a name that nothing else has."""
    try:
        return path.rename(unused_path(path.parent, f"{path.stem}.damaged", path.suffix))
    except OSError as error:
        about = {"path": path, "cause": cause_of(error)}
        message = tr("{path} is damaged and could not be moved: {cause}", **about)
        raise UserError(message) from error
