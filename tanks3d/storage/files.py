"""The player's folders, and ways of writing to them that cannot lose what is there."""

import errno
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from secrets import token_hex
from typing import Final

from platformdirs import PlatformDirs

from tanks3d.errors import UserError, cause_of, printable
from tanks3d.text import tr

_FOLDERS: Final = PlatformDirs("tanks3d", appauthor=False)


def _folder(usual: Callable[[], Path]) -> Path:
    """TANKS3D_HOME puts everything in one folder of the player's choosing."""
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


@contextmanager
def _scratch_beside(path: Path) -> Iterator[tuple[Path, Path]]:
    """Gives a place for a draft, and the file that it is to replace."""
    try:
        target = path.resolve()  # through a link, which replacing would break
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, tr("it is read-only, or not a file"))
        with scratch_folder(target.parent, ".writing-") as scratch:
            yield scratch / "draft", target
    except OSError as error:
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> UserError:
    return UserError(tr("Could not write {path}: {cause}", path=path, cause=cause_of(error)))


def write_atomically(path: Path, data: bytes, modified_at: float | None = None) -> None:
    """Whenever the program is killed, the file is either all old or all new."""
    with _scratch_beside(path) as (draft, target):
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if modified_at:
            os.utime(draft, (modified_at, modified_at))
        _replace_patiently(draft, target)


def check_writable(path: Path) -> None:
    """Before the work whose result it is to hold, rather than after."""
    with _scratch_beside(path):
        pass


def _replace_patiently(draft: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner or another copy of the game is reading it."""
    for _ in range(25):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.02)
    draft.replace(target)


def file_name_for(text: str) -> str:
    """The nearest name that every system allows."""
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", printable(text)).split())[:60].strip(". ")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE)
    return f"_{name}" if reserved else name or "Untitled"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = chain([f"{stem}{suffix}"], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def move(path: Path, target: Path) -> Path:
    """To a place that is free, or that differs only in letter case."""
    try:
        if os.path.lexists(target) and not os.path.samefile(path, target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        target.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(target)
    except OSError as error:
        raise cannot_write(target, error) from error


def discard(path: Path) -> None:
    """If it cannot be removed, at worst it is offered once more."""
    with suppress(OSError):
        path.unlink()


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, under a name that nothing else has."""
    try:
        return path.rename(unused_path(path.parent, f"{path.stem}.damaged", path.suffix))
    except OSError as error:
        raise UserError(
            tr(
                "{path} is damaged and could not be moved: {cause}",
                path=path,
                cause=cause_of(error),
            )
        ) from error
