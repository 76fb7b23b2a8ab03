"""Rule presets as TOML. A file says only what differs from the classic rules."""

import json
import os
from dataclasses import asdict, dataclass, fields, is_dataclass, replace
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, get_args, get_origin

from tanks3d.assets import PRESETS
from tanks3d.errors import UserError, excerpt
from tanks3d.rules.preset import Preset
from tanks3d.storage.files import settings_folder, unused_path, write_atomically
from tanks3d.storage.source import Source

VERSION: Final = 1
BUILT_IN: Final = ("classic", "arcade")


@dataclass(frozen=True)
class NamedPreset:
    name: str = BUILT_IN[0]
    values: Preset = Preset()  # noqa: RUF009

    def changed(self, section: str, **changes: object) -> "NamedPreset":
        try:
            table: dict[str, Any] = {section: replace(getattr(self.values, section), **changes)}
        except ValueError as error:
            raise UserError(f"Not possible: {error}.") from error
        return replace(self, values=replace(self.values, **table))

    def key(self, sections: tuple[str, ...]) -> str:
        """Scores are comparable when these sections are the same, whatever a file is called."""
        ours, usual = asdict(self.values), asdict(Preset())
        changes = _differences(
            *({name: table[name] for name in sections} for table in (ours, usual))
        )
        return (
            sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:12]
            if changes
            else "classic"
        )


def _differences(value: Any, usual: Any) -> Any:
    """Only these go into the key, so that a new setting leaves the old scores where they are."""
    if isinstance(value, tuple):
        value, usual = dict(enumerate(value)), dict(enumerate(usual))
    if not isinstance(value, dict):
        return value
    return {
        key: _differences(inner, usual[key]) for key, inner in value.items() if inner != usual[key]
    }


def limits_of(annotation: Any) -> range:
    return next(extra for extra in get_args(annotation) if isinstance(extra, range))


def merged(usual: Any, given: object, annotation: Any = None, where: str = "") -> Any:
    """`usual` with what is `given` laid over it. A ValueError names the key that is wrong."""
    inner = get_args(annotation)
    if is_dataclass(usual) and not isinstance(usual, type):
        known = {field.name: (getattr(usual, field.name), field.type) for field in fields(usual)}
        changes = _merged_table(known, given, where)
        try:
            return replace(usual, **changes)
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from error
    if get_origin(annotation) is dict:
        return usual | _merged_table({key: (usual[key], inner[1]) for key in usual}, given, where)
    if get_origin(annotation) is tuple:
        if not isinstance(given, list) or len(given) != len(usual):
            raise ValueError(f"{where} must be a list of {len(usual)}")
        return tuple(
            merged(usual[n], given[n], inner[0], f"{where}[{n}]") for n in range(len(usual))
        )
    shown = (
        "that"
        if isinstance(given, dict | list)
        else excerpt(
            f"{given:#x}" if isinstance(given, int) and abs(given) > 10**30 else str(given)
        )
    )
    if annotation is bool:
        if not isinstance(given, bool):
            raise ValueError(f"{where} must be true or false, not {shown}")
        return given
    limits = limits_of(annotation)
    whole = int(given) if isinstance(given, float) and given.is_integer() else given
    if type(whole) is not int or whole not in limits:
        raise ValueError(
            f"{where} must be a whole number from {limits[0]} to {limits[-1]}, not {shown}"
        )
    return whole


def _merged_table(known: dict[str, tuple[Any, Any]], given: object, where: str) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise ValueError(f"{where or 'the rules'} must be a table")
    changes = {}
    for written, value in given.items():
        key = written.lower()
        path = f"{where}.{key}".lstrip(".")
        if key not in known:
            choices = get_close_matches(key[:80], known, 1) or list(known)[:8]
            raise ValueError(
                f"unknown key {excerpt(path, 80)}; did you mean {' or '.join(choices)}?"
            )
        changes[key] = merged(known[key][0], value, known[key][1], path)
    return changes


def own_folder() -> Path:
    return settings_folder() / "rules"


def preset_names() -> list[str]:
    return [*BUILT_IN, *sorted(path.name for path in own_folder().glob("*.toml"))]


def _locate(name: str) -> Path:
    if name.lower() in BUILT_IN:
        return PRESETS / f"{name.lower()}.toml"
    for path in (Path(name), own_folder() / name, own_folder() / f"{name}.toml"):
        if os.path.isfile(path):
            return path
    raise UserError(f"{name}: no such rules; give {', '.join(BUILT_IN)} or a TOML file")


def read_preset(name: str) -> NamedPreset:
    source = Source.from_file(_locate(name))
    table = source.toml()
    source.check_version(table.pop("version", VERSION), VERSION)
    try:
        return NamedPreset(source.path.stem, merged(Preset(), table))
    except ValueError as error:
        raise source.error(str(error)) from error


def copy_for_editing(name: str) -> Path:
    path = unused_path(own_folder(), f"my-{Path(name).stem.removeprefix('my-')}", ".toml")
    write_atomically(path, Source.from_file(_locate(name)).data)
    return path
