"""The player's settings, kept as TOML that they may edit."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Final, Literal, get_args

import msgspec
from msgspec import Meta, Struct, field, structs

from tanks3d.errors import UserError, excerpt
from tanks3d.storage.files import set_aside, settings_folder, write_atomically
from tanks3d.storage.source import Source

VERSION: Final = 1
CameraName = Literal["top", "flat", "iso", "chase", "cockpit"]
CAMERAS: Final[tuple[CameraName, ...]] = get_args(CameraName)
Percent = Annotated[int, Meta(ge=0, le=100)]

DEFAULT_KEYS: Final = {
    "p1_up": "w", "p1_left": "a", "p1_down": "s", "p1_right": "d",
    "p1_fire": "space", "p1_fire2": "f",
    "p2_up": "arrow_up", "p2_left": "arrow_left", "p2_down": "arrow_down",
    "p2_right": "arrow_right", "p2_fire": "enter", "p2_fire2": "rcontrol",
    "camera": "c", "pause": "p", "mute": "m",
}  # fmt: skip
"""Keys are named by their position on a US keyboard."""
BINDABLE_KEYS: Final = frozenset(
    [
        *"abcdefghijklmnopqrstuvwxyz67890`-=[]\\;',./*+<",
        *("space", "enter", "tab", "backspace", "insert", "delete", "home", "end", "menu"),
        *("page_up", "page_down", "arrow_up", "arrow_down", "arrow_left", "arrow_right"),
        *("lshift", "rshift", "lcontrol", "rcontrol", "lalt", "ralt"),
        *(f"f{number}" for number in (*range(1, 11), 12)),
    ]
)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    quality: Literal["auto", "fast", "high"] = "auto"
    fullscreen: bool = False
    camera: CameraName = "top"
    effects_volume: Percent = 80
    music_volume: Percent = 60
    mute: bool = False
    hold_to_fire: bool = True
    speed: Annotated[int, Meta(ge=50, le=100)] = 100
    calm: bool = False
    rules: str = "classic"
    keys: dict[str, str] = field(default_factory=DEFAULT_KEYS.copy)

    def changed(self, **changes: Any) -> "Settings":
        return structs.replace(self, **changes)

    def __post_init__(self) -> None:
        owners: dict[str, str] = {}
        for action, key in self.keys.items():
            if action not in DEFAULT_KEYS:
                raise ValueError(f"{excerpt(action)} is not an action")
            if key not in BINDABLE_KEYS:
                raise ValueError(f"{excerpt(key)} is not a key that {action} can have")
            if owners.setdefault(key, action) != action:
                raise ValueError(f"{excerpt(key)} is the key of both {owners[key]} and {action}")


def _lowered(value: object) -> object:
    if isinstance(value, dict):
        return {key.lower(): _lowered(inner) for key, inner in value.items()}
    return value.strip().lower() if isinstance(value, str) else value


def _salvage(table: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """Every entry that is right, and what is wrong with the rest."""
    good, faults = {}, []
    for name, written in table.items():
        value = written if name.lower() == "rules" else _lowered(written)  # that is a file's name
        if name.lower() == "keys" and isinstance(value, dict):
            value = DEFAULT_KEYS | value
        try:
            msgspec.convert({name.lower(): value}, Settings)
            good[name.lower()] = value
        except msgspec.ValidationError as error:
            faults.append(f"{excerpt(name)}: {str(error).partition(' - at')[0][:100]}")
    return msgspec.convert(good, Settings), faults


class SettingsFile:
    """Whatever goes wrong is passed to `report`, and the game goes on with what it has."""

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path, self._report = path or settings_folder() / "settings.toml", report
        self.values = Settings()
        try:
            self.values = self._load()[0]
        except UserError as error:
            report(str(error))

    def change(self, **changes: Any) -> None:
        """The file is read again first, so edits by hand or by another copy of the game survive."""
        self.values = self.values.changed(**changes)
        try:
            stored, text = self._load()
            self._write(text, changes if text else structs.asdict(stored.changed(**changes)))
        except UserError as error:
            self._report(str(error))

    def _load(self) -> tuple[Settings, str]:
        if not os.path.lexists(self.path):
            return self.values, ""
        source, settings = Source.from_file(self.path), self.values
        try:
            table = source.toml()
        except UserError as error:
            faults = [str(error).removeprefix(str(self.path)).lstrip(": ")]
        else:
            version = table.pop("version", VERSION)
            if isinstance(version, int) and version > VERSION:
                raise source.error("from a newer Tanks 3D, so it is neither used nor changed")
            settings, faults = _salvage(table)
        if not faults:
            return settings, source.text()
        self._report(f"Settings: {faults[0]}. The file was set aside as {set_aside(self.path)}")
        self.values = settings
        self._write("", structs.asdict(settings))
        return settings, ""

    def _write(self, old_text: str, changes: Mapping[str, Any]) -> None:
        import tomlkit  # slow to import, and most runs never write

        document = tomlkit.parse(
            old_text or "# Tanks 3D settings. Edit them here or in the game.\n"
        )
        spelling = {name.lower(): name for name in document}
        for name, value in {"version": VERSION, **changes}.items():
            document[spelling.get(name, name)] = value
        write_atomically(self.path, tomlkit.dumps(document).encode())
