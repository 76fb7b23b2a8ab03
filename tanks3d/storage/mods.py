"""Mods: folders or zips of models, textures, sounds, presets and packs. They hold no code."""

import atexit
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Final

from tanks3d import assets
from tanks3d.assets import Mod
from tanks3d.errors import UserError, cause_of, excerpt
from tanks3d.storage.files import data_folder, file_name_for
from tanks3d.text import grouped, tr

MOST_FILES: Final = 5000
MOST_BYTES: Final = 256 << 20
_ENDINGS: Final = {
    "models": r"\.glb", "textures": r"\.png", "sounds": r"\.wav|\.ogg", "presets": r"\.toml",
    "packs": r".*",
}  # fmt: skip
Report = Callable[[str], None]


def folder() -> Path:
    return data_folder() / "mods"


def installed() -> list[Path]:
    found = folder().glob("[!.]*")
    return sorted(path for path in found if os.path.isdir(path) or path.suffix.lower() == ".zip")


def _root_of(mod: Path) -> Path:
    """A zip often holds one folder, with everything in that."""
    inner = [path for path in mod.glob("[!._]*") if os.path.isdir(path)]
    return inner[0] if len(inner) == 1 and inner[0].name not in _ENDINGS else mod


@cache
def _unpacked(path: Path, _modified: float) -> Path:
    target = Path(tempfile.mkdtemp(prefix="tanks3d-mod-"))
    atexit.register(shutil.rmtree, target, ignore_errors=True)
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
            limits = {"files": grouped(MOST_FILES), "size": MOST_BYTES >> 20}
            raise ValueError(tr("a mod holds at most {files} files and {size} MB", **limits))
        for member in members:
            parts = PurePosixPath(member.filename.replace("\\", "/")).parts
            file = target.joinpath(*map(file_name_for, parts))  # so nothing can point outside
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(tr("it is not packed with Deflate"))
            if not any(part.startswith((".", "__")) for part in parts):
                file.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, file.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    return target


def open_mod(path: Path, report: Report) -> Mod:
    try:
        root = _root_of(path if os.path.isdir(path) else _unpacked(path, os.path.getmtime(path)))
    except (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        cause = cause_of(error)
        raise UserError(
            tr("{path}: not a readable mod ({cause})", path=path, cause=cause)
        ) from error
    if not any(os.path.isdir(root / name) for name in _ENDINGS):
        names = ", ".join(_ENDINGS)
        raise UserError(
            tr("{path}: a mod has one of these folders: {names}", path=path, names=names)
        )
    for name, ending in _ENDINGS.items():
        files = (file for file in (root / name).glob("[!.]*") if os.path.isfile(file))
        if stray := next((file for file in files if not re.fullmatch(ending, file.suffix)), None):
            where = {"mod": path.name, "name": excerpt(stray.name), "folder": name}
            report(
                tr("Mod {mod}: {name} is not a kind of file that is read from {folder}.", **where)
            )
    return Mod(path.name, root)


def switch_on(names: Collection[str], for_this_run: Iterable[Path], report: Report) -> None:
    """`names` are of installed ones, and only their faults let the game go on."""
    mods = [open_mod(path, report) for path in for_this_run]
    for path in installed():
        if path.name in names:
            try:
                mods.append(open_mod(path, report))
            except UserError as error:
                report(str(error))
    assets.use_mods(mods, report)
