"""Mods: folders or zips of models, textures, sounds, presets and packs. They hold no code."""

import atexit
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Final

from tanks3d import assets
from tanks3d.assets import Mod
from tanks3d.errors import UserError, cause_of, excerpt
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.storage import art, presets
from tanks3d.storage.files import data_folder, file_name_for
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

MOST_FILES: Final = 5000
MOST_BYTES: Final = 256 << 20
_ENDINGS: Final = {**art.ENDINGS, "presets": (".toml",)}
_FOLDERS: Final = (*_ENDINGS, "packs")
_MOST_NAMED: Final = 5
_ZIP_FAULTS: Final = (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)
Report = Callable[[str], None]


def folder() -> Path:
    return data_folder() / "mods"


def installed() -> list[Path]:
    """The mods in the player's folder, whether they are on or off."""
    found = folder().glob("[!.]*")
    return sorted(path for path in found if os.path.isdir(path) or path.suffix.lower() == ".zip")


def switch_on(
    names: Collection[str], for_this_run: Iterable[Path], report: Report, rules: str | None = None
) -> None:
    """Use the mods at these paths, and the installed ones with these names.

    A path that is no mod is refused, but an installed mod's fault is only reported.
    `rules` names the preset in use, whose kinds may be what a mod's files are for.
    """
    mods = [open_mod(path, report) for path in for_this_run]
    for path in installed():
        if path.name in names:
            try:
                mods.append(open_mod(path, report))
            except UserError as error:
                report(str(error))
    assets.use_mods(mods, report)
    for mod in mods:
        _report_unused_art(mod, rules, report)


def open_mod(path: Path, report: Report) -> Mod:
    """Check a mod, and unpack it if it is a zip."""
    root = _root_of(path if os.path.isdir(path) else unpacked(path))
    if not any(os.path.isdir(root / name) for name in _FOLDERS):
        about = {"path": path, "names": ", ".join(_FOLDERS)}
        raise UserError(tr("{path}: a mod has one of these folders: {names}", **about))
    mod = Mod(path.name, root)
    _report_wrong_kinds_of_file(mod, report)
    return mod


def check_size(sizes: Collection[int]) -> None:
    """Raise a ValueError if files of these sizes are too many or too large for one mod."""
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        limits = {"files": grouped(MOST_FILES), "size": MOST_BYTES >> 20}
        raise ValueError(tr("a mod holds at most {files} files and {size} MB", **limits))


def unpacked(path: Path) -> Path:
    """A temporary folder with the files of a zip, which lasts until the program ends."""
    try:
        return _unpacked(path, os.path.getmtime(path))
    except _ZIP_FAULTS as error:
        about = {"path": path, "cause": cause_of(error)}
        raise UserError(tr("{path}: not a readable mod ({cause})", **about)) from error


@cache
def _unpacked(path: Path, _modified: float) -> Path:
    """The file's time is an argument so that a zip that has changed is unpacked again."""
    target = Path(tempfile.mkdtemp(prefix="tanks3d-mod-"))
    atexit.register(shutil.rmtree, target, ignore_errors=True)
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        check_size([member.file_size for member in members])
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(tr("it is not packed with Deflate"))
            parts = PurePosixPath(member.filename.replace("\\", "/")).parts
            if any(part.startswith((".", "__")) for part in parts):
                continue
            file = target.joinpath(*map(file_name_for, parts))  # so nothing can point outside
            file.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed, file.open("wb") as stream:
                shutil.copyfileobj(packed, stream)
    return target


def _root_of(mod: Path) -> Path:
    """The folder that holds `models` and the rest. Often a zip has it inside one more folder."""
    inner = [path for path in mod.glob("[!._]*") if os.path.isdir(path)]
    if len(inner) == 1 and inner[0].name not in _FOLDERS:
        return inner[0]
    return mod


def _report_wrong_kinds_of_file(mod: Mod, report: Report) -> None:
    """Name the first file in each folder that has the wrong ending."""
    for folder_name, endings in _ENDINGS.items():
        if folder_name in ("models", "textures"):
            endings = (*endings, *art.PICTURE_ENDINGS)  # which may be a model's textures
        for file in sorted((mod.folder / folder_name).glob("[!.]*")):
            if os.path.isfile(file) and file.suffix not in endings:
                about = {"mod": mod.name, "name": excerpt(file.name), "folder": folder_name}
                fault = tr(
                    "Mod {mod}: {name} is not a kind of file that is read from {folder}.", **about
                )
                report(fault)
                break


def _report_unused_art(mod: Mod, rules_in_use: str | None, report: Report) -> None:
    if not art.unused_files(mod.folder, subjects=()):
        return  # without reading any rules
    subjects: set[str] = set()
    for rules in (rules_in_mods() | _players_rules(rules_in_use)).values():
        subjects |= art.used_by(rules)
    if unused := art.unused_files(mod.folder, subjects):
        names = ", ".join(excerpt(name) for name in unused[:_MOST_NAMED])
        if len(unused) > _MOST_NAMED:
            names += f" (+{len(unused) - _MOST_NAMED})"
        about = {"mod": mod.name, "names": names}
        report(tr("Mod {mod}: this replaces nothing, and no rules name it: {names}", **about))


def rules_in_mods() -> dict[Path, Rules]:
    """The battle rules of each readable preset and pack in the mods that are on, by their file."""
    return _rules_in([*assets.in_mods("presets/*.toml"), *assets.in_mods("packs/*/rules.toml")])


def _players_rules(in_use: str | None) -> dict[Path, Rules]:
    paths = [*presets.own_folder().glob("*.toml"), *data_folder().glob("packs/*/rules.toml")]
    if in_use:
        paths.append(Path(in_use))
    return _rules_in(paths)


def _rules_in(paths: Iterable[Path]) -> dict[Path, Rules]:
    rules = {}
    for path in paths:
        with suppress(UserError):  # it is refused, with the reason, when it is chosen
            rules[path] = presets.preset_in(Source.from_file(path)).values.battle
    return rules
