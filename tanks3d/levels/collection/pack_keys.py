"""Each pack's key: the permanent id under which its scores, medals and saves are kept.

A pack carries its key in a label file, so the key follows the folder when it is renamed,
deleted or brought back, in the game or by hand. A register beside the scores says where each
key was last seen. That tells a pack from a copy of it, and holds the keys of the packs that
cannot be given a label: a mod's, and those in a read-only folder.
"""

import json
import os
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Final, NamedTuple

import msgspec
from msgspec import Struct

from tanks3d.assets import mods_in_use
from tanks3d.errors import UserError
from tanks3d.levels.collection import folders, old_keys
from tanks3d.storage import mods
from tanks3d.storage.claims import taking_turns
from tanks3d.storage.files import data_folder, move, set_aside, write_atomically
from tanks3d.storage.source import Source

VERSION: Final = 1
LABEL_FILE: Final = ".id"
_KEY_DIGITS: Final = 16


class _Label(Struct):
    version: int
    key: str


class _Entry(Struct):
    """Where the pack with a key was last seen."""

    place: str
    """The folder's name, after `.deleted/` or `.replaced/` if it is in one of those."""
    mod: str
    label: str
    """What its label said. That is its key, unless the label could not be written."""
    shared_key: str = ""
    """A key that it shared with another pack in an old release, and which the other kept."""


class _RegisterFile(Struct):
    version: int
    packs: list[tuple[str, _Entry]]


_Register = dict[str, _Entry]
"""By key."""


class _Sighting(NamedTuple):
    """A pack's folder as it is now."""

    folder: Path
    place: str
    mod: str
    label: str | None
    """Empty if it has none, and None if it has one that cannot be read."""


def keys() -> dict[Path, str]:
    """The key of each of the player's packs, and then of each pack in the mods that are on."""
    sightings = _sightings()
    if not sightings:
        return {}
    with suppress(UserError):
        known = _recognised(sightings, _read_register())
        are_labelled = all(pack.mod or pack.label == known.get(pack.folder) for pack in sightings)
        if len(known) == len(sightings) and are_labelled:
            return known
    return _bring_register_up_to_date()


def key_of(folder: Path) -> str:
    """The key of any folder or file of levels. One outside the library is known by its path."""
    real_path = os.path.realpath(folder)
    in_library = keys()
    if folder in in_library:
        return in_library[folder]
    for known_folder, key in in_library.items():
        if os.path.realpath(known_folder) == real_path:
            return key
    return f"path:{Path(real_path).as_uri()}"


def folder_of(key: str) -> Path | None:
    for folder, its_key in keys().items():
        if its_key == key:
            return folder
    return None


def new_key() -> str:
    """A key for a pack that is about to be made."""
    _bring_register_up_to_date()  # so that the new pack is not taken for an old release's
    return _random_key()


def write_label(folder: Path, key: str) -> None:
    _write(folder / LABEL_FILE, _Label(VERSION, key))


def move_pack(folder: Path, target: Path) -> Path:
    """Move one of the player's packs. Its key goes with it, even if it has no label."""
    key = key_of(folder)
    with taking_turns(_register_path()):
        moved = move(folder, target)
        with suppress(UserError):  # then the label alone will have to do
            register = _read_register()
            if key in register:
                register[key].place = _place_of(moved)
                _write_register(register)
    return moved


class Sharer(NamedTuple):
    """A pack that had the same key as another in an old release, and has its own now."""

    folder: Path
    key: str
    shared_key: str


def sharers() -> list[Sharer]:
    present = {key: folder for folder, key in keys().items()}
    found = []
    with suppress(UserError):
        for key, entry in _read_register().items():
            if entry.shared_key:
                folder = present.get(key, folders.library_folder() / entry.place)
                found.append(Sharer(folder, key, entry.shared_key))
    return found


def _bring_register_up_to_date() -> dict[Path, str]:
    """Give a key to each pack that is new, copied or moved.

    The register is written last, so a run that is killed leaves the next one to finish the job.
    """
    path = _register_path()
    with taking_turns(path):
        register, can_write = _register_to_update()
        is_first_time = not os.path.lexists(path)
        before = msgspec.to_builtins(register)
        listed = _sightings()
        sightings = [*listed, *_discarded()] if is_first_time else listed
        given = _recognised(sightings, register)
        for pack in sorted(sightings, key=_seniority):
            if pack.folder not in given:
                given[pack.folder] = _admit(pack, register, set(given.values()), is_first_time)
            _label_if_possible(pack, given[pack.folder], register)
        if can_write and (is_first_time or msgspec.to_builtins(register) != before):
            with suppress(UserError):  # on a read-only disk the same keys are worked out each time
                _write_register(register)
    return {pack.folder: given[pack.folder] for pack in listed}


def _recognised(sightings: list[_Sighting], register: _Register) -> dict[Path, str]:
    """The keys of the packs that are just as the register last saw them."""
    known = {}
    for pack in sightings:
        for key, entry in register.items():
            is_in_place = (entry.place, entry.mod) == (pack.place, pack.mod)
            if is_in_place and pack.label in (entry.label, None):
                known[pack.folder] = key
    return known


def _seniority(pack: _Sighting) -> tuple[bool, bool, float]:
    """Sorts packs by their right to a key that several of them ask for.

    The player's come first, and then the oldest label: renaming a folder leaves its label's
    time as it is, while a copy's is new.
    """
    is_discarded = not folders.is_own(pack.folder) and not pack.mod
    labelled_at = float("inf")
    for name in (LABEL_FILE, old_keys.RENAMED_FILE):
        with suppress(OSError):
            labelled_at = min(labelled_at, os.path.getctime(pack.folder / name))
    return bool(pack.mod), is_discarded, labelled_at


def _admit(pack: _Sighting, register: _Register, taken: set[str], is_first_time: bool) -> str:
    """Enter a pack in the register: under the key that it asks for, if that is free."""
    # An old release's pack keeps the key that it had, so its scores and saves need not move.
    old_key = old_keys.pack_key(pack.folder) if is_first_time or pack.mod else ""
    wanted = pack.label or old_key
    if not pack.label and pack.folder.parent == folders.replaced_folder():
        wanted = old_keys.replaced_key(pack.folder)
    key = wanted
    if not wanted or wanted in taken or (pack.mod and _is_kept_from_mods(wanted, register)):
        key = _key_for_newcomer(pack, register)
    entry = _Entry(pack.place, pack.mod, pack.label or "")
    if key in register:
        entry.shared_key = register[key].shared_key
    elif key != old_key:
        entry.shared_key = old_key
    register[key] = entry
    return key


def _is_kept_from_mods(key: str, register: _Register) -> bool:
    """A mod's pack can inherit a key only from a mod that is gone, such as its last version."""
    if key not in register:
        return False
    holder = register[key].mod
    return not holder or holder in [path.name for path in mods.installed()]


def _key_for_newcomer(pack: _Sighting, register: _Register) -> str:
    if os.access(data_folder(), os.W_OK):
        return _random_key()
    # Nothing can be stored, so it has to come out the same the next time.
    seeds = (ascii((pack.mod, pack.place, attempt)) for attempt in count())
    candidates = (f"pack:{sha256(seed.encode()).hexdigest()[:_KEY_DIGITS]}" for seed in seeds)
    return next(key for key in candidates if key not in register)


def _random_key() -> str:
    return f"pack:{token_hex(_KEY_DIGITS // 2)}"


def _label_if_possible(pack: _Sighting, key: str, register: _Register) -> None:
    if pack.mod or pack.label in (key, None):
        return
    with suppress(UserError):
        write_label(pack.folder, key)
        register[key].label = key


def _sightings() -> list[_Sighting]:
    found = [_sight(folder) for folder in folders.own_folders()]
    for mod in mods_in_use():
        for folder in folders.folders_in(mod.folder / "packs"):
            found.append(_Sighting(folder, folder.name, mod.name, _read_label(folder)))
    return found


def _discarded() -> list[_Sighting]:
    deleted = folders.folders_in(folders.deleted_folder())
    replaced = folders.folders_in(folders.replaced_folder())
    return [_sight(folder) for folder in (*deleted, *replaced)]


def _sight(folder: Path) -> _Sighting:
    return _Sighting(folder, _place_of(folder), "", _read_label(folder))


def _place_of(folder: Path) -> str:
    return folder.name if folders.is_own(folder) else f"{folder.parent.name}/{folder.name}"


def _read_label(folder: Path) -> str | None:
    if not os.path.lexists(folder / LABEL_FILE):
        return old_keys.key_if_renamed(folder)
    with suppress(UserError):
        label = Source.from_file(folder / LABEL_FILE).json(_Label)
        # A folder from anywhere must not be able to pass for the campaign, or for a path.
        if label.version <= VERSION and label.key.startswith(("pack:", "replaced:")):
            return label.key
    return None


def _register_path() -> Path:
    return data_folder() / "pack-keys.json"


def _read_register() -> _Register:
    source = Source.from_file(_register_path())
    stored = source.json(_RegisterFile)
    source.check_version(stored.version, VERSION)
    return dict(stored.packs)


def _write_register(register: _Register) -> None:
    _write(_register_path(), _RegisterFile(VERSION, list(register.items())))


def _register_to_update() -> tuple[_Register, bool]:
    """The register, and whether it may be written. The labels rebuild one that is damaged."""
    path = _register_path()
    if not os.path.lexists(path):
        return {}, True
    with suppress(UserError):
        return _read_register(), True
    with suppress(UserError):
        source = Source.from_file(path)
        if not _is_json(source):
            set_aside(path)
            return {}, True
    return {}, False  # a newer version's, or locked by another program


def _is_json(source: Source) -> bool:
    try:
        source.json(object)
    except UserError:
        return False
    return True


def _write(path: Path, content: _Label | _RegisterFile) -> None:
    write_atomically(path, json.dumps(msgspec.to_builtins(content), indent=1).encode())
