"""Rule presets as TOML. A file says only what differs from the classic rules."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final

from tanks3d.assets import SHIPPED, in_mods, load
from tanks3d.errors import UserError
from tanks3d.rules.difficulties import DIFFICULTIES, NORMAL, with_difficulty
from tanks3d.rules.level import CLASSIC_KINDS
from tanks3d.rules.preset import Preset
from tanks3d.storage.files import settings_folder, unused_path, write_atomically
from tanks3d.storage.merging import merged, unknown_key
from tanks3d.storage.rules_key import rules_key
from tanks3d.storage.source import Source
from tanks3d.text import tr

VERSION: Final = 1
CLASSIC: Final = "classic"
BUILT_IN: Final = (CLASSIC, "arcade", "1990")


@dataclass(frozen=True)
class NamedPreset:
    """A preset, with the name that the player knows it by."""

    name: str = CLASSIC
    values: Preset = field(default_factory=Preset)

    def changed(self, section: str, **changes: object) -> "NamedPreset":
        """A copy with other values in one section, such as `onslaught`."""
        new_section: dict[str, Any] = {section: replace(getattr(self.values, section), **changes)}
        values = replace(self.values, **new_section)
        try:
            _check_consistent(values)
        except ValueError as error:
            raise UserError(tr("Not possible: {fault}.", fault=error)) from error
        return replace(self, values=values)

    def at(self, difficulty: str) -> "NamedPreset":
        return replace(self, values=with_difficulty(self.values, difficulty))

    @property
    def difficulty(self) -> str:
        """Which of the game's difficulties it is at. That goes by its numbers, not their name."""
        for name in DIFFICULTIES:
            if self.values.battle.difficulty == with_difficulty(Preset(), name).battle.difficulty:
                return name
        return NORMAL

    def key(self, sections: tuple[str, ...]) -> str:
        """What its scores are kept under. That goes by these sections, whatever it is called."""
        return rules_key(self.values, sections, self.difficulty)


def _check_consistent(preset: Preset) -> None:
    """Raise a ValueError if values that are each within their limits do not go together."""
    battle = preset.battle
    if unknown := battle.power_up_odds.keys() - battle.power_ups.keys():
        raise unknown_key(f"battle.power_up_odds.{min(unknown)}", battle.power_ups)
    if preset.onslaught.too_blocked:
        raise ValueError(tr("brick, steel and water may cover 35% of the field; lower one first"))
    if preset.onslaught.too_crowded:
        raise ValueError(tr("the field is too crowded; lower the terrain or the enemies first"))


def _with_todays_keys(table: object) -> object:
    """Presets and recordings of 0.2 say `last_tank = true` where ours name the goal of versus."""
    if not isinstance(table, dict):
        return table
    sections = {name.lower(): section for name, section in table.items()}
    if not isinstance(sections.get("versus"), dict):
        return table
    versus = {key.lower(): value for key, value in sections["versus"].items()}
    if merged(False, versus.pop("last_tank", False), bool, "versus.last_tank"):
        versus["goal"] = "last tank"
    return sections | {"versus": versus}


def preset_from(table: object, whole: bool = False) -> Preset:
    """The preset that a table describes. A ValueError says what is wrong.

    See `merged` for `whole`.
    """
    preset: Preset = merged(Preset(), _with_todays_keys(table), whole=whole)
    _check_consistent(preset)
    if missing := set(CLASSIC_KINDS) - preset.battle.enemies.keys():
        raise ValueError(tr("there is no enemy named {name}", name=min(missing)))
    return preset


def own_folder() -> Path:
    return settings_folder() / "rules"


def preset_names() -> list[str]:
    """The built-in presets, then the player's files, then the mods'."""
    names = list(BUILT_IN)
    for path in [*sorted(own_folder().glob("*.toml")), *in_mods("presets/*.toml")]:
        if path.stem not in BUILT_IN and path.name not in names:
            names.append(path.name)
    return names


def _locate(name: str) -> Path:
    if name.lower() in BUILT_IN:
        return SHIPPED / f"presets/{name.lower()}.toml"
    modded = [path for path in in_mods("presets/*.toml") if name in (path.name, path.stem)]
    for path in (Path(name), own_folder() / name, own_folder() / f"{name}.toml", *modded):
        if os.path.isfile(path):
            return path
    choices = {"name": name, "names": ", ".join(BUILT_IN)}
    raise UserError(tr("{name}: no such rules; give {names} or a TOML file", **choices))


def read_preset(name: str) -> NamedPreset:
    """Read a preset by its name or its path."""
    if name.lower() in BUILT_IN:
        return load(_read_file, f"presets/{name.lower()}.toml")
    return _read_file(_locate(name))


def _read_file(path: Path) -> NamedPreset:
    return preset_in(Source.from_file(path))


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
    """A pack's own rules if it has any, or else the preset named `otherwise`."""
    if not pack_rules:
        return read_preset(otherwise)
    values = preset_in(pack_rules).values
    for name in BUILT_IN:
        if read_preset(name).values == values:
            return NamedPreset(name, values)
    return NamedPreset(pack_name, values)


def usable_preset_for(
    pack_name: str, pack_rules: Source | None, otherwise: str, report: Callable[[str], None]
) -> NamedPreset:
    """Like `preset_for`, but rules that cannot be read are reported, and the classic ones used."""
    try:
        return preset_for(pack_name, pack_rules, otherwise)
    except UserError as error:
        report(tr("{fault}. The classic rules are used instead.", fault=str(error).rstrip(".")))
        return read_preset(CLASSIC)


def copy_for_editing(name: str) -> Path:
    """Copy a preset into the player's own folder, under a name that is free."""
    stem = Path(name).stem.removeprefix("my-")
    path = unused_path(own_folder(), f"my-{stem}", ".toml")
    write_atomically(path, preset_text(name))
    return path
