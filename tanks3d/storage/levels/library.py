"""The player's own packs: each a folder of files in our own format."""

import os
import re
import shlex
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.level import Level
from tanks3d.storage import boards
from tanks3d.storage.files import (
    cannot_write,
    data_folder,
    file_name_for,
    unused_path,
    write_atomically,
)
from tanks3d.storage.levels import bundles, native, packs
from tanks3d.storage.levels.formats import read_levels
from tanks3d.storage.levels.grid import TILES_IN_CLASSIC_FIELD
from tanks3d.storage.levels.legend import NO_LEGEND, Legend
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.records import Records
from tanks3d.text import phrase, tr

OWN_PACK: Final = phrase("My levels")


def _folder() -> Path:
    return data_folder() / "packs"


def pack_folders() -> list[Path]:
    folders = [path for path in _folder().glob("[!.]*") if os.path.isdir(path)]
    return sorted(folders, key=bundles.natural_order)


def find_pack(name: str) -> Path | None:
    """Letter case is ignored everywhere, since some file systems do."""
    return next((path for path in pack_folders() if path.name.casefold() == name.casefold()), None)


def open_pack(folder: Path, progress: Progress = unwatched) -> Pack[Level]:
    return replace(packs.read_pack(folder, progress=progress), key=f"pack:{folder.name.casefold()}")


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
        if (whole := Path(os.path.realpath(level))).parent == Path(os.path.realpath(_folder())):
            return open_pack(whole, progress)
        return packs.read_pack(Path(level), legend, progress)
    if folder := find_pack(level):
        return open_pack(folder, progress)
    raise UserError(tr("{level}: there is no such file, folder or imported pack", level=level))


def still_there(pack: Pack[Level]) -> Pack[Level]:
    """A saved game has its own copy of its levels. This is that pack as it is today."""
    if pack.key == packs.campaign().key:
        return packs.campaign()
    folder = find_pack(pack.key.removeprefix("pack:")) if pack.key.startswith("pack:") else None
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


def add_pack(
    pack: Pack[Level], name: str, replace_old: bool = False, progress: Progress = unwatched
) -> Path:
    """The pack appears whole or not at all. One that it replaces is kept in `.replaced`."""
    if name != file_name_for(name):
        raise UserError(
            tr(
                "{name} cannot be a pack's name; try {name2}",
                name=excerpt(name),
                name2=excerpt(file_name_for(name)),
            )
        )
    old, target = find_pack(name), _folder() / name
    if old and not replace_old:
        raise UserError(
            tr("there is a pack named {name} already; use --name or --replace", name=old.name)
        )
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".importing-", dir=_folder()) as scratch:
            staged = Path(scratch, "pack")
            for number, level in enumerate(pack.levels, 1):
                progress(number, len(pack.levels))
                write_atomically(staged / f"{number:04}.txt", native.write(level).encode())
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


def place_for(level: Level) -> Path:
    """Where in the player's own pack a level of this name is, or would go."""
    folder, name = find_pack(OWN_PACK) or _folder() / OWN_PACK, file_name_for(level.name)
    taken = sorted(folder.glob("*.txt"), key=bundles.natural_order)
    for path in taken:
        if path.stem.partition(" ")[2].casefold() == name.casefold():
            return path
    numbers = [int(found[0]) for path in taken if (found := re.match(r"[0-9]{1,6}", path.name))]
    return folder / f"{max(numbers, default=0) + 1:03} {name}.txt"


def export(level: Level) -> Path:
    """As the classic text that other remakes read. It holds the terrain and nothing else."""
    if level.width == level.height == TILES_IN_CLASSIC_FIELD:
        raise UserError(
            tr("A field of 13x13 cells cannot be exported: it would read as 13x13 tiles.")
        )
    path = unused_path(data_folder() / "exports", file_name_for(level.name), ".txt")
    write_atomically(path, "\n".join([*level.cells, ""]).encode())
    return path
