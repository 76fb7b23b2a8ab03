"""The player's own packs: each a folder of files in our own format."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

from tanks3d.assets import Mod, in_mods
from tanks3d.errors import UserError, excerpt
from tanks3d.levels.collection import boards, bundles, folders, pack_keys, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.collection.upgrade import upgrade_records, was_played_in
from tanks3d.levels.others.formats import read_levels
from tanks3d.levels.others.grids.grid import TILES_IN_CLASSIC_FIELD
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.ours import native
from tanks3d.progress import Progress, unwatched
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.level import Level
from tanks3d.storage.files import (
    cannot_write,
    data_folder,
    file_name_for,
    move,
    remove_stale_folders,
    scratch_folder,
    unused_path,
    write_atomically,
)
from tanks3d.storage.mods import MOST_BYTES
from tanks3d.storage.recordings.model import Recording
from tanks3d.storage.records import Records
from tanks3d.storage.source import Source
from tanks3d.text import phrase, tr, trn

OWN_PACK: Final = phrase("My levels")
_IMPORTING: Final = ".importing-"
_LONGEST_STEM: Final = 54
"""Of a name that may have a number added to it."""


def pack_folders() -> list[Path]:
    """The player's own packs."""
    return folders.own_folders()


def all_pack_folders() -> list[Path]:
    """The player's packs, and then those of the mods, which are not the player's to change."""
    modded = [path for path in in_mods("packs/[!.]*") if os.path.isdir(path)]
    return [*pack_folders(), *modded]


def find_pack(name: str) -> Path | None:
    """The folder of the pack with this name. Letter case is ignored, as some file systems do."""
    for folder in all_pack_folders():
        if folder.name.casefold() == name.casefold():
            return folder
    return None


def find_own_pack(name: str) -> Path | None:
    folder = find_pack(name)
    return folder if folder and folders.is_own(folder) else None


def own_pack() -> Path:
    """Where a new level goes unless it is made for another pack. It may not exist yet."""
    return find_own_pack(OWN_PACK) or folders.library_folder() / OWN_PACK


def open_pack(folder: Path, progress: Progress = unwatched) -> Pack[Level]:
    pack = packs.read_pack(folder, progress=progress)
    return replace(pack, key=pack_keys.key_of(folder))


def glance(folder: Path, most: int) -> tuple[list[Level], int]:
    """A pack's first few levels and the number of its files, without reading them all."""
    openers = next(bundles.folder_by_depth(folder))
    levels = [read_levels(open_file())[0] for open_file in openers[:most]]
    return levels, len(openers)


def resolve(
    level: str | None, legend: Legend = NO_LEGEND, progress: Progress = unwatched
) -> Pack[Level]:
    """The pack that the command line's LEVEL means: a path, a pack's name, or the campaign."""
    if level is None:
        return packs.campaign()
    if level and os.path.lexists(level):
        for path in (Path(os.path.abspath(level)), Path(os.path.realpath(level))):
            if folders.is_own(path):
                return open_pack(path, progress)
        return packs.read_pack(Path(level), legend, progress)
    if folder := find_pack(level):
        return open_pack(folder, progress)
    raise UserError(tr("{level}: there is no such file, folder or imported pack", level=level))


def as_it_is_today(pack: Pack[Level]) -> Pack[Level]:
    """The pack that a saved game has its own copy of. If that is gone, the copy has to do."""
    if pack.key == packs.campaign().key:
        return packs.campaign()
    with suppress(UserError):
        if folder := pack_keys.folder_of(pack.key):
            return open_pack(folder)
    return pack


def art_for(recording: Recording, pack_key: str) -> Mod | None:
    """The art of the pack that a recorded game was played on, if that pack is on this computer.

    A replay or a host's game has no key. Its pack is the one with its name and its levels.
    """
    with suppress(UserError):
        if pack_key.startswith("path:"):
            path = _local_path(pack_key.removeprefix("path:"))
            return packs.read_pack(path).art if path and _could_have_art(path) else None
        folder = pack_keys.folder_of(pack_key) if pack_key else find_pack(recording.pack)
        art = packs.art_at(folder, folder) if folder else None
        if folder and art and (pack_key or was_played_in(recording, folder)):
            return art
    return None


def _local_path(address: str) -> Path | None:
    """The path in a `file:` address, unless it is on a network, which must not be contacted."""
    from urllib.request import url2pathname  # slow to import

    path = url2pathname(address.removeprefix("file://"))
    is_local = address.startswith("file:///") and not path.replace("\\", "/").startswith("//")
    return Path(path) if is_local else None


def _could_have_art(path: Path) -> bool:
    return os.path.isdir(path) or (os.path.isfile(path) and bundles.zip_has_art(path))


def contents_of(pack: Pack[Level]) -> str:
    """How many stages and arenas a pack has, in words."""
    arenas = sum(1 for level in pack.levels if goal_of(level).is_arena)
    stages = len(pack.levels) - arenas
    stages_text = trn("{count} stage", "{count} stages", stages)
    arenas_text = trn("{count} arena", "{count} arenas", arenas)
    if stages and arenas:
        return tr("{stages} and {arenas}", stages=stages_text, arenas=arenas_text)
    return arenas_text if arenas else stages_text


def argument_for(folder: Path) -> str:
    """What to type for this pack, quoted for the shell."""
    could_mean_something_else = os.path.lexists(folder.name) or folder.name.startswith("-")
    argument = os.path.abspath(folder) if could_mean_something_else else folder.name
    if sys.platform == "win32":
        return f'"{argument}"'
    return shlex.quote(argument)


def free_name(wanted: str) -> str:
    """The wanted name, with a number after it if a pack has it already."""
    stem = file_name_for(wanted)[:_LONGEST_STEM].strip()
    if not find_pack(stem):
        return stem
    numbered = (f"{stem} {number}" for number in count(2))
    return next(name for name in numbered if not find_pack(name))


def check_name(name: str, present_holder: Path | None = None) -> None:
    """Refuse a name that a folder cannot have, or that a pack other than this one has."""
    allowed = file_name_for(name)
    if name != allowed:
        names = {"name": excerpt(name), "other": excerpt(allowed)}
        raise UserError(tr("{name} cannot be a pack's name; try {other}", **names))
    holder = find_pack(name)
    if holder and holder != present_holder:
        raise UserError(tr("there is a pack named {name} already", name=holder.name))


def rename_pack(folder: Path, name: str) -> Path:
    check_name(name, present_holder=folder)
    return pack_keys.move_pack(folder, folder.with_name(name))


def delete_pack(folder: Path) -> Callable[[], Path]:
    """Move a pack to `.deleted`. Returns the function that brings it back, with its scores."""
    deleted = pack_keys.move_pack(folder, unused_path(folders.deleted_folder(), folder.name, ""))

    def bring_back() -> Path:
        name = free_name(folder.name) if find_pack(folder.name) else folder.name
        return pack_keys.move_pack(deleted, folder.with_name(name))

    return bring_back


def add_pack(pack: Pack[Level], name: str, progress: Progress = unwatched) -> Path:
    """Store a pack under a new key. It appears whole or not at all."""
    check_name(name)
    with _written_out(pack, name, pack_keys.new_key(), progress) as draft:
        return move(draft, folders.library_folder() / name)


class Replacement(NamedTuple):
    """What came of replacing a pack."""

    folder: Path
    old_folder: Path
    kept_scores: bool

    @property
    def about_scores(self) -> str:
        if self.kept_scores:
            return tr("Its stages play as before, so it keeps its scores and medals.")
        return tr(
            "Unchanged stages keep their medals. The high scores stay with the old pack, "
            "which is now {path}",
            path=self.old_folder,
        )


def replace_pack(
    old: Path, pack: Pack[Level], name: str, progress: Progress = unwatched
) -> Replacement:
    """Store a pack in place of `old`, which moves to `.replaced`.

    With other stages it is another pack, and gets a key of its own. Nothing is taken from the
    old one, so if this fails or is killed, that still has all its scores.
    """
    check_name(name, present_holder=old)
    upgrade_records()
    old_key = pack_keys.key_of(old)
    stage_keys = boards.content_keys(pack.levels)
    plays_the_same = _stage_keys_in(old) == stage_keys
    key = old_key if plays_the_same else pack_keys.new_key()
    with _written_out(pack, name, key, progress) as draft:
        if not plays_the_same:
            _copy_wins(old_key, key, stage_keys)
        old_folder = folders.swap_in(draft, old, name)
    return Replacement(folders.library_folder() / name, old_folder, plays_the_same)


def _stage_keys_in(folder: Path) -> list[str]:
    try:
        return boards.content_keys(packs.read_pack(folder).levels)
    except UserError:
        return []


def _copy_wins(from_key: str, to_key: str, stage_keys: Sequence[str]) -> None:
    faults: list[str] = []
    records = Records(faults.append)
    for board in boards.boards_of(records, from_key):
        wins = records.clears(board)
        still_won = {key: wins[key] for key in stage_keys if key in wins}
        records.add_clears(boards.with_pack(board, to_key), still_won)
    if faults:
        raise UserError(faults[0])


@contextmanager
def _written_out(pack: Pack[Level], name: str, key: str, progress: Progress) -> Iterator[Path]:
    """Write a pack into a hidden folder, from which one rename brings it into the library."""
    library = folders.library_folder()
    try:
        library.mkdir(parents=True, exist_ok=True)
        remove_stale_folders(library, _IMPORTING)
        with scratch_folder(library, _IMPORTING) as scratch:
            draft = scratch / "pack"
            pack_keys.write_label(draft, key)
            for number, level in enumerate(pack.levels, 1):
                progress(number, len(pack.levels))
                write_atomically(draft / f"{number:04}.txt", native.write(level).encode())
            if pack.rules:
                write_atomically(draft / bundles.RULES_FILE, pack.rules.data)
            for art_name, file in packs.own_art(pack).items():
                write_atomically(draft / art_name, Source.from_file(file, most=MOST_BYTES).data)
            yield draft
    except OSError as error:
        raise cannot_write(library / name, error) from error


def export(level: Level) -> Path:
    """Write a level's terrain, and nothing else, as the classic text that other remakes read."""
    if level.width == level.height == TILES_IN_CLASSIC_FIELD:
        raise UserError(
            tr("A field of 13x13 cells cannot be exported: it would read as 13x13 tiles.")
        )
    path = unused_path(data_folder() / "exports", file_name_for(level.name), ".txt")
    write_atomically(path, "\n".join([*level.cells, ""]).encode())
    return path
