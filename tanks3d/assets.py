"""The one way to a model, texture, sound or preset: from a mod if one has it, or else ours."""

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
"""Inside the package in a wheel, and beside it in a checkout."""


class Mod(NamedTuple):
    name: str
    folder: Path


_mods: list[Mod] = []
_refused: set[Path] = set()
_caches: list[Any] = []
_report: Callable[[str], None] = print


def use_mods(mods: Sequence[Mod], report: Callable[[str], None]) -> None:
    """The first lies on top. `report` is told of each file of theirs that cannot be used."""
    global _report
    _report = report
    if list(mods) != _mods:
        _mods[:] = mods
        _refused.clear()
        for function in _caches:
            function.cache_clear()


def from_assets(function: F) -> F:
    """Caches a function that reads assets, until the mods change."""
    _caches.append(cache(function))
    return cast(F, _caches[-1])


def asset(name: str) -> Path:
    """By a name such as `models/base.glb`. Use `load` for what a mod may have got wrong."""
    return next((m.folder / name for m in _mods if (m.folder / name).is_file()), SHIPPED / name)


def mods_in_use() -> list[Mod]:
    return list(_mods)


def in_mods(pattern: str) -> list[Path]:
    return [path for mod in _mods for path in sorted(mod.folder.glob(pattern))]


def load(read: Callable[[Path], T], *names: str) -> T:
    """The first of these that is there and that `read` does not refuse with a UserError."""
    for mod in _mods:
        for name in names:
            if (path := mod.folder / name).is_file() and path not in _refused:
                try:
                    return read(path)
                except UserError as error:
                    _refused.add(path)
                    fault = str(error).replace(str(path), name)
                    _report(tr("Passed over in the mod {mod}: {fault}", mod=mod.name, fault=fault))
    return read(next((SHIPPED / n for n in names if (SHIPPED / n).is_file()), SHIPPED / names[0]))
