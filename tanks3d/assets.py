"""The one way to a model, texture, sound or preset: from a mod if one has it, or else ours.

While a pack with art of its own is played, that art lies on top of the mods.
"""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar, cast

from tanks3d.errors import UserError
from tanks3d.text import tr

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE: Final = Path(__file__).resolve().parent
SHIPPED: Final = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""The folder of our own assets: inside the package in a wheel, and beside it in a checkout."""


class Mod(NamedTuple):
    name: str
    folder: Path


_mods: list[Mod] = []
_pack_art: Mod | None = None
_refused: set[Path] = set()
"""Mods' files that could not be read, which are reported only once."""
_cached_functions: list[Any] = []
_report: Callable[[str], None] = print


def use_mods(mods: Sequence[Mod], report: Callable[[str], None]) -> None:
    """Switches to these mods. The first wins. `report` is told of files that are faulty."""
    global _report
    _report = report
    if list(mods) != _mods:
        _mods[:] = mods
        _forget_what_was_read()


def use_pack_art(art: Mod | None) -> None:
    """Switches to the models, textures and sounds of a pack, or with None, of no pack."""
    global _pack_art
    if art != _pack_art:
        _pack_art = art
        _forget_what_was_read()


def pack_art() -> Mod | None:
    return _pack_art


def report(fault: str) -> None:
    """Tells the player of something that is wrong with an asset."""
    _report(fault)


def _forget_what_was_read() -> None:
    _refused.clear()
    for function in _cached_functions:
        function.cache_clear()


def _layers_for(name: str) -> list[Mod]:
    """Where to look for an asset before our own folder, from the top down."""
    if _pack_art and name.startswith(("models/", "textures/", "sounds/")):
        return [_pack_art, *_mods]
    return _mods


def from_assets(function: F) -> F:
    """Caches a function that reads assets, until the mods change."""
    cached = cache(function)
    _cached_functions.append(cached)
    return cast(F, cached)


def asset(name: str) -> Path:
    """The path of an asset such as `models/base.glb`. Use `load` if a mod's could be faulty."""
    for mod in _layers_for(name):
        if (mod.folder / name).is_file():
            return mod.folder / name
    return SHIPPED / name


def mods_in_use() -> list[Mod]:
    return list(_mods)


def in_mods(pattern: str) -> list[Path]:
    return [path for mod in _layers_for(pattern) for path in sorted(mod.folder.glob(pattern))]


def load(read: Callable[[Path], T], *names: str) -> T:
    """Reads an asset with `read`, under the first of these names that exists.

    A mod's file that `read` refuses with a UserError is reported, and the next one is tried.
    """
    for mod in _layers_for(names[0]):
        for name in names:
            path = mod.folder / name
            if not path.is_file() or path in _refused:
                continue
            try:
                return read(path)
            except UserError as error:
                _refused.add(path)
                fault = str(error).replace(str(path), name)
                _report(tr("Passed over in the mod {mod}: {fault}", mod=mod.name, fault=fault))
    for name in names:
        if (SHIPPED / name).is_file():
            return read(SHIPPED / name)
    return read(SHIPPED / names[0])  # it is missing, which `read` will say
