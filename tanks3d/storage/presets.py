"""Rule presets as TOML. A file says only what differs from the classic rules."""

import json
import os
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from tanks3d.assets import SHIPPED, in_mods, load
from tanks3d.errors import UserError
from tanks3d.rules.difficulties import NORMAL, with_difficulty
from tanks3d.rules.level import CLASSIC_KINDS
from tanks3d.rules.preset import Preset
from tanks3d.storage.files import settings_folder, unused_path, write_atomically
from tanks3d.storage.merging import merged, unknown_key
from tanks3d.storage.source import Source
from tanks3d.text import tr

VERSION: Final = 1
BUILT_IN: Final = ("classic", "arcade", "1990")


@dataclass(frozen=True)
class NamedPreset:
    name: str = BUILT_IN[0]
    values: Preset = Preset()  # noqa: RUF009

    def changed(self, section: str, **changes: object) -> "NamedPreset":
        table: dict[str, Any] = {section: replace(getattr(self.values, section), **changes)}
        try:
            return replace(self, values=_consistent(replace(self.values, **table)))
        except ValueError as error:
            raise UserError(tr("Not possible: {fault}.", fault=error)) from error

    def key(self, sections: tuple[str, ...]) -> str:
        """Scores are comparable when these sections are the same, whatever a file is called."""
        ours, usual = asdict(self.values), asdict(Preset())
        difficulty = self.values.battle.difficulty.name
        named = difficulty != NORMAL and "battle" in sections
        if named:  # so that its scores stay where they are when a release tunes it
            ours["battle"]["difficulty"] = usual["battle"]["difficulty"]
        changes = _differences(
            *({name: table[name] for name in sections} for table in (ours, usual))
        )
        digest = sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:12]
        return (digest if changes else "classic") + f"+{difficulty}" * named

    def at(self, difficulty: str) -> "NamedPreset":
        return replace(self, values=with_difficulty(self.values, difficulty))


def _differences(value: Any, usual: Any) -> Any:
    """Only these go into the key, so that a new setting leaves the old scores where they are."""
    if isinstance(value, tuple):
        if len(value) != len(usual or ()):
            return value
        value, usual = dict(enumerate(value)), dict(enumerate(usual or ()))
    if not isinstance(value, dict):
        return value
    usual = usual or {}
    changes = {
        key: _differences(inner, usual.get(key))
        for key, inner in value.items()
        if inner != usual.get(key)
    }
    # An older game's catalogue lacks the later kinds, which is no difference.
    return {key: change for key, change in changes.items() if change != {}}


def _consistent(preset: Preset) -> Preset:
    battle = preset.battle
    for kind in battle.power_up_odds.keys() - battle.power_ups.keys():
        raise unknown_key(f"battle.power_up_odds.{kind}", battle.power_ups)
    if preset.onslaught.too_blocked:
        raise ValueError(tr("brick, steel and water may cover 35% of the field; lower one first"))
    if preset.onslaught.too_crowded:
        raise ValueError(tr("the field is too crowded; lower the terrain or the enemies first"))
    return preset


def preset_from(table: object, whole: bool = False) -> Preset:
    """A ValueError says what is wrong. See `merged` for `whole`."""
    preset = _consistent(merged(Preset(), table, whole=whole))
    if missing := set(CLASSIC_KINDS) - preset.battle.enemies.keys():
        raise ValueError(tr("there is no enemy named {name}", name=min(missing)))
    return preset


def own_folder() -> Path:
    return settings_folder() / "rules"


def preset_names() -> list[str]:
    own = [*sorted(own_folder().glob("*.toml")), *in_mods("presets/*.toml")]
    return [*BUILT_IN, *dict.fromkeys(path.name for path in own if path.stem not in BUILT_IN)]


def _locate(name: str) -> Path:
    if name.lower() in BUILT_IN:
        return SHIPPED / f"presets/{name.lower()}.toml"
    modded = [path for path in in_mods("presets/*.toml") if name in (path.name, path.stem)]
    for path in (Path(name), own_folder() / name, own_folder() / f"{name}.toml", *modded):
        if os.path.isfile(path):
            return path
    raise UserError(
        tr(
            "{name}: no such rules; give {names} or a TOML file",
            name=name,
            names=", ".join(BUILT_IN),
        )
    )


def read_preset(name: str) -> NamedPreset:
    if name.lower() in BUILT_IN:
        return load(lambda path: preset_in(Source.from_file(path)), f"presets/{name.lower()}.toml")
    return preset_in(Source.from_file(_locate(name)))


def preset_text(name: str) -> bytes:
    return Source.from_file(_locate(name)).data


def preset_in(source: Source) -> NamedPreset:
    table = source.toml()
    source.check_version(table.pop("version", VERSION), VERSION)
    try:
        return NamedPreset(source.path.stem, preset_from(table))
    except ValueError as error:
        raise source.error(str(error)) from error


def preset_for(pack_name: str, pack_rules: Source | None, otherwise: str) -> NamedPreset:
    """A pack's own rules, if it has them."""
    if not pack_rules:
        return read_preset(otherwise)
    preset = preset_in(pack_rules)
    same = (name for name in BUILT_IN if read_preset(name).values == preset.values)
    return replace(preset, name=next(same, pack_name))


def copy_for_editing(name: str) -> Path:
    path = unused_path(own_folder(), f"my-{Path(name).stem.removeprefix('my-')}", ".toml")
    write_atomically(path, preset_text(name))
    return path
