"""The player's own packs: each a folder of files in our own format."""

import os
import shlex
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from typing import Final

from tanks3d.assets import in_mods
from tanks3d.errors import UserError, excerpt
from tanks3d.levels.collection import boards, bundles, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.formats import read_levels
from tanks3d.levels.others.grids.grid import TILES_IN_CLASSIC_FIELD
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.ours import native
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.level import Level
from tanks3d.storage.files import (
    cannot_write,
    data_folder,
    file_name_for,
    move,
    unused_path,
    write_atomically,
)
from tanks3d.storage.records import Records
from tanks3d.storage.source import Source
from tanks3d.text import phrase, tr

OWN_PACK: Final = phrase("My levels")
_KEY_FILE: Final = ".key"


def _folder() -> Path:
    return data_folder() / "packs"


def pack_folders() -> list[Path]:
    folders = [path for path in _folder().glob("[!.]*") if os.path.isdir(path)]
    return sorted(folders, key=bundles.natural_order)


def all_pack_folders() -> list[Path]:
    """With those of the mods, which are not the player's to change."""
    return [*pack_folders(), *filter(os.path.isdir, in_mods("packs/[!.]*"))]


def is_own(folder: Path) -> bool:
    return os.path.realpath(folder.parent) == os.path.realpath(_folder())


def key_of(folder: Path) -> str:
    """What its scores and saves know it by: its first name, which a renamed one keeps in a file."""
    with suppress(UserError):
        return f"pack:{Source.from_file(folder / _KEY_FILE).text().strip()}"
    return f"pack:{folder.name.casefold()}"


def folder_of(pack_key: str) -> Path | None:
    return next((path for path in all_pack_folders() if key_of(path) == pack_key), None)


def _write_key(folder: Path, key: str) -> None:
    write_atomically(folder / _KEY_FILE, key.removeprefix("pack:").encode())


def find_pack(name: str) -> Path | None:
    """Letter case is ignored everywhere, since some file systems do."""
    return next(
        (path for path in all_pack_folders() if path.name.casefold() == name.casefold()), None
    )


def open_pack(folder: Path, progress: Progress = unwatched) -> Pack[Level]:
    return replace(packs.read_pack(folder, progress=progress), key=key_of(folder))


def read_file(path: Path) -> Sequence[Level]:
    return packs.read_pack(path).levels


def glance(folder: Path, most: int) -> tuple[list[Level], int]:
    """A pack's first few levels and the number of its files, without reading them all."""
    files = next(bundles.folder_by_depth(folder))
    return [read_levels(file())[0] for file in files[:most]], len(files)


def resolve(
    level: str | None, legend: Legend = NO_LEGEND, progress: Progress = unwatched
) -> Pack[Level]:
    """The command line's LEVEL: a path, or else a pack's name, or with neither the campaign."""
    if level is None:
        return packs.campaign()
    if level and os.path.lexists(level):
        if is_own(whole := Path(os.path.realpath(level))):
            return open_pack(whole, progress)
        return packs.read_pack(Path(level), legend, progress)
    if folder := find_pack(level):
        return open_pack(folder, progress)
    raise UserError(tr("{level}: there is no such file, folder or imported pack", level=level))


def still_there(pack: Pack[Level]) -> Pack[Level]:
    """A saved game has its own copy of its levels. This is that pack as it is today."""
    if pack.key == packs.campaign().key:
        return packs.campaign()
    folder = folder_of(pack.key)
    with suppress(UserError):
        return open_pack(folder) if folder else pack
    return pack


def argument_for(folder: Path) -> str:
    """What to type for this pack, quoted for the shell. Its name may mean something else here."""
    ambiguous = os.path.lexists(folder.name) or folder.name.startswith("-")
    argument = os.path.abspath(folder) if ambiguous else folder.name
    return f'"{argument}"' if sys.platform == "win32" else shlex.quote(argument)


def free_name(wanted: str) -> str:
    stem = file_name_for(wanted)[:54].strip()
    names = (f"{stem} {number}" if number > 1 else stem for number in range(1, 10**6))
    return next(name for name in names if not find_pack(name))


def _check_free(name: str, but: Path | None = None) -> None:
    if name != (allowed := file_name_for(name)):
        names = {"name": excerpt(name), "other": excerpt(allowed)}
        raise UserError(tr("{name} cannot be a pack's name; try {other}", **names))
    if (old := find_pack(name)) and old != but:
        raise UserError(tr("there is a pack named {name} already", name=old.name))


def rename_pack(folder: Path, name: str) -> Path:
    _check_free(name, but=folder)
    _write_key(folder, key_of(folder))
    return move(folder, folder.with_name(name))


def add_pack(
    pack: Pack[Level], name: str, replace_old: bool = False, progress: Progress = unwatched
) -> Path:
    """The pack appears whole or not at all. One that it replaces is kept in `.replaced`."""
    old, target = find_pack(name) if replace_old else None, _folder() / name
    old = old if old and is_own(old) else None
    _check_free(name, but=old)
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".importing-", dir=_folder()) as scratch:
            staged = Path(scratch, "pack")
            for number, level in enumerate(pack.levels, 1):
                progress(number, len(pack.levels))
                write_atomically(staged / f"{number:04}.txt", native.write(level).encode())
            staged.mkdir(exist_ok=True)
            if pack.rules:
                write_atomically(staged / packs.RULES_FILE, pack.rules.data)
            if old and key_of(old) != f"pack:{name.casefold()}":
                _write_key(staged, key_of(old))
            elif not old and folder_of(key_of(target)):  # a renamed pack once had this name
                _write_key(staged, f"{name.casefold()}/{token_hex(4)}")
            if old:
                (attic := _folder() / ".replaced").mkdir(exist_ok=True)
                retired = unused_path(attic, old.name, "")
                _retire_scores(old, pack, f"replaced:{retired.name}")
                old.rename(retired)
            return staged.rename(target)
    except OSError as error:
        raise cannot_write(target, error) from error


def _retire_scores(folder: Path, successor: Pack[Level], new_key: str) -> None:
    with suppress(UserError):  # a pack that cannot be read has nothing to be confused with
        old = open_pack(folder)
        if [level.cells for level in old.levels] != [level.cells for level in successor.levels]:
            boards.retire(Records(lambda fault: None), old, new_key)


def own_pack() -> Path:
    """Where a new level goes unless it is made for another pack."""
    folder = find_pack(OWN_PACK)
    return folder if folder and is_own(folder) else _folder() / OWN_PACK


def bin_folder() -> Path:
    return _folder() / ".deleted"


def export(level: Level) -> Path:
    """As the classic text that other remakes read. It holds the terrain and nothing else."""
    if level.width == level.height == TILES_IN_CLASSIC_FIELD:
        raise UserError(
            tr("A field of 13x13 cells cannot be exported: it would read as 13x13 tiles.")
        )
    path = unused_path(data_folder() / "exports", file_name_for(level.name), ".txt")
    write_atomically(path, "\n".join([*level.cells, ""]).encode())
    return path
