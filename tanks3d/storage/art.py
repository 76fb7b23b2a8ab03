"""Art is the models, textures and sounds in a mod or a pack. This says which files are for what.

A file's `name` is its path inside the mod, such as `models/scout.near.glb`. Its `subject` is that
without the endings, `models/scout`, which all the files for one thing have in common.
"""

import json
import os
import struct
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Final
from urllib.parse import unquote

from tanks3d.assets import SHIPPED
from tanks3d.errors import UserError
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.level import THEMES
from tanks3d.storage.source import Source

ENDINGS: Final = {"models": (".glb",), "textures": (".png",), "sounds": (".wav", ".ogg")}
"""Each folder of art, and the files that are read from it."""
PICTURE_ENDINGS: Final = (".png", ".jpg", ".jpeg")
"""Of a model's own textures."""
MOST_MODEL_BYTES: Final = 16 << 20
_MOST_PICTURES: Final = 64
_VARIANTS: Final = {f".{name}" for name in ("far", "near", "close", *THEMES)}
"""What can stand between a subject and its ending, as in `bush.snow.far.glb`."""
_ART_ENDINGS: Final = (".glb", ".wav", ".ogg", *PICTURE_ENDINGS)
_GLB_HEADER: Final = struct.Struct("<12xI4x")
"""A .glb starts with this, which gives the length of the JSON that follows."""


def files_in(root: Path) -> dict[str, Path]:
    """Every model, picture and sound in a mod, by name. No link that leads outside is followed."""
    real_root = Path(os.path.realpath(root))
    files = {}
    for folder, inner_folders, file_names in os.walk(root):
        inner_folders[:] = sorted(name for name in inner_folders if not _is_hidden(name))
        for file_name in sorted(file_names):
            path = Path(folder, file_name)
            is_art = path.suffix.lower() in _ART_ENDINGS and not _is_hidden(file_name)
            is_inside = real_root in Path(os.path.realpath(path)).parents
            if is_art and is_inside and os.path.isfile(path):
                files[path.relative_to(root).as_posix()] = path
    return files


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__"))


def is_in_art_folder(name: str) -> bool:
    return name.partition("/")[0] in ENDINGS


def subject_of(name: str) -> str:
    folder, _, file_name = name.rpartition("/")
    return f"{folder}/{file_name.partition('.')[0]}"


def is_ours(subject: str) -> bool:
    """Whether the game itself has this model, texture or sound."""
    endings = ENDINGS.get(subject.partition("/")[0], ())
    return any(os.path.isfile(SHIPPED / f"{subject}{ending}") for ending in endings)


def needed_by(rules: Rules) -> set[str]:
    """The subjects that the kinds in these rules name."""
    subjects = {f"models/{kind.model}" for kind in rules.enemies.values()}
    subjects |= {f"models/{kind.model}" for kind in rules.power_ups.values()}
    subjects |= {f"sounds/{kind.shot_sound}" for kind in rules.enemies.values()}
    return subjects


def used_by(rules: Rules) -> set[str]:
    """What the rules need, and what is shown if it is there: icons, and upgrades' fittings."""
    subjects = needed_by(rules) | {f"models/upgrade_{name}" for name in rules.upgrades}
    subjects |= {f"models/fusion_{name}" for name in rules.fusions}
    icons = {
        subject.replace("models/", "textures/icons/")
        for subject in subjects
        if subject.startswith("models/")
    }
    return subjects | icons


def pictures_of(model: Path) -> dict[str, Path]:
    """The pictures in its mod that a model has as textures, by the addresses that it gives.

    One that is not there is left out, and a broken model has none.
    """
    addresses: list[str] = []
    with suppress(UserError, struct.error, ValueError, TypeError, AttributeError, RecursionError):
        data = Source.from_file(model, most=MOST_MODEL_BYTES).data
        (length,) = _GLB_HEADER.unpack_from(data)
        document = json.loads(data[_GLB_HEADER.size :][:length])
        given = [image.get("uri") for image in document.get("images", ())[:_MOST_PICTURES]]
        addresses = [address for address in given if address and not address.startswith("data:")]
    files = files_in(model.parent.parent) if addresses else {}
    found = {address: _best_match(address, files) for address in addresses}
    return {address: picture for address, picture in found.items() if picture}


def _best_match(address: str, files: dict[str, Path]) -> Path | None:
    """The picture whose path ends most like an address.

    Exporters write addresses from the maker's own disk, and in any letter case.
    """
    wanted = _parts_from_the_end(f"models/{unquote(address)}")
    best = None
    longest_match = 0
    for name, path in files.items():
        matching = _count_alike(wanted, _parts_from_the_end(name))
        if matching > longest_match and path.suffix.lower() in PICTURE_ENDINGS:
            best = path
            longest_match = matching
    return best


def _count_alike(parts: tuple[str, ...], others: tuple[str, ...]) -> int:
    """For how many parts two paths agree before they first differ."""
    count = 0
    for part, other in zip(parts, others, strict=False):
        if part != other:
            break
        count += 1
    return count


def _parts_from_the_end(address: str) -> tuple[str, ...]:
    return PurePosixPath(address.replace("\\", "/").casefold()).parts[::-1]


def unused_files(root: Path, subjects: Collection[str]) -> list[str]:
    """A mod's art that replaces none of ours, is for none of these subjects, and is on no model."""
    files = files_in(root)
    unused = {name: path for name, path in files.items() if not _is_read(name, subjects)}
    if any(path.suffix.lower() in PICTURE_ENDINGS for path in unused.values()):
        models = [path for path in files.values() if path.suffix == ".glb"]
        on_models = {picture for model in models for picture in pictures_of(model).values()}
        unused = {name: path for name, path in unused.items() if path not in on_models}
    return [name for name in unused if not _is_for_another_purpose(name)]


def _is_read(name: str, subjects: Collection[str]) -> bool:
    """Whether the game ever looks for a file of this name."""
    folder = name.partition("/")[0]
    *variants, ending = PurePosixPath(name).suffixes
    if ending not in ENDINGS.get(folder, ()) or not set(variants) <= _VARIANTS:
        return False
    return subject_of(name) in subjects or is_ours(subject_of(name))


def _is_for_another_purpose(name: str) -> bool:
    """Whether it is a pack's own art, or a picture beside the folders, such as a screenshot."""
    is_loose_picture = "/" not in name and name.lower().endswith(PICTURE_ENDINGS)
    return is_loose_picture or name.startswith("packs/")
