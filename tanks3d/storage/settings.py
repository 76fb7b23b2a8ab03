"""The player's settings, kept as TOML that they may edit."""

import os
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from typing import Annotated, Any, Final, Literal, get_args

import msgspec
from msgspec import Meta, Struct, field, structs

from tanks3d.errors import UserError, excerpt
from tanks3d.languages import LANGUAGES
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.claims import taking_turns
from tanks3d.storage.files import settings_folder, write_atomically
from tanks3d.storage.seats import Colour, Name
from tanks3d.storage.source import Source
from tanks3d.text import tr

VERSION: Final = 2
CameraName = Literal["top", "flat", "iso", "chase", "cockpit"]
CAMERAS: Final[tuple[CameraName, ...]] = get_args(CameraName)
Quality = Literal["fast", "medium", "high"]
QUALITIES: Final[tuple[str, ...]] = get_args(Quality)
"""From the cheapest up."""
Percent = Annotated[int, Meta(ge=0, le=100)]
Pixel = Annotated[int, Meta(ge=-100_000, le=100_000)]

DEFAULT_KEYS: Final = {
    "p1_up": "w", "p1_left": "a", "p1_down": "s", "p1_right": "d",
    "p1_fire": "space", "p1_fire2": "f",
    "p2_up": "arrow_up", "p2_left": "arrow_left", "p2_down": "arrow_down",
    "p2_right": "arrow_right", "p2_fire": "enter", "p2_fire2": "rcontrol",
    "camera": "c", "pause": "p", "mute": "m",
    "camera1": "1", "camera2": "2", "camera3": "3", "camera4": "4", "camera5": "5",
}  # fmt: skip
"""Keys are named by their position on a US keyboard."""
BINDABLE_KEYS: Final = frozenset(
    [
        *"abcdefghijklmnopqrstuvwxyz1234567890`-=[]\\;',./*+<",
        *("space", "enter", "tab", "backspace", "insert", "delete", "home", "end", "menu"),
        *("page_up", "page_down", "arrow_up", "arrow_down", "arrow_left", "arrow_right"),
        *("lshift", "rshift", "lcontrol", "rcontrol", "lalt", "ralt"),
        *(f"f{number}" for number in (*range(1, 11), 12)),
    ]
)
PadAction = Literal["fire", "camera", "pause", "mute", ""]
DEFAULT_PAD: Final[dict[str, PadAction]] = {
    "a": "fire", "b": "fire", "x": "fire", "rb": "fire", "rt": "fire",
    "y": "camera", "back": "camera", "start": "pause", "lb": "", "lt": "", "ls": "", "rs": "",
}  # fmt: skip
"""Buttons are named as on an Xbox pad."""
_TABLES: Final[dict[str, Mapping[str, str]]] = {"keys": DEFAULT_KEYS, "pad": DEFAULT_PAD}


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    language: str = "auto"
    quality: Literal["auto", Quality] = "auto"
    fullscreen: bool = False
    window: tuple[Pixel, Pixel, Pixel, Pixel] | None = None
    camera: CameraName = "top"
    effects_volume: Percent = 80
    music_volume: Percent = 60
    mute: bool = False
    rumble: bool = True
    hold_to_fire: bool = True
    speed: Annotated[int, Meta(ge=50, le=100)] = 100
    calm: bool = False
    rules: str = "classic"
    difficulty: Literal["easy", "normal", "hard"] = "normal"
    names: Annotated[list[Name], Meta(max_length=MOST_SEATS)] = []
    colours: Annotated[list[Colour], Meta(max_length=MOST_SEATS)] = []
    """Both by seat."""
    hints_seen: list[str] = []
    mods: list[str] = []
    keys: dict[str, str] = field(default_factory=DEFAULT_KEYS.copy)
    pad: dict[str, PadAction] = field(default_factory=DEFAULT_PAD.copy)

    def changed(self, **changes: Any) -> "Settings":
        return structs.replace(self, **changes)

    def __post_init__(self) -> None:
        if self.language not in ("auto", *LANGUAGES):
            raise ValueError(tr("the languages are {names}", names=", ".join(LANGUAGES)))
        owners: dict[str, str] = {}
        for action, key in self.keys.items():
            if action not in DEFAULT_KEYS:
                raise ValueError(tr("{name} is not an action", name=excerpt(action)))
            if key not in BINDABLE_KEYS:
                raise ValueError(
                    tr("{key} is not a key that {action} can have", key=excerpt(key), action=action)
                )
            if owners.setdefault(key, action) != action:
                names = {"key": excerpt(key), "one": owners[key], "other": action}
                raise ValueError(tr("{key} is the key of both {one} and {other}", **names))
        for button in self.pad.keys() - DEFAULT_PAD.keys():
            raise ValueError(tr("{name} is not a button", name=excerpt(button)))


def _lowered(value: object) -> object:
    if isinstance(value, dict):
        return {key.lower(): _lowered(inner) for key, inner in value.items()}
    return value.strip().lower() if isinstance(value, str) else value


def _salvage(table: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """Every entry that is right, and what is wrong with the rest."""
    good, faults = {}, []
    for written_name, written in table.items():
        name = written_name.lower()
        value = written if name in ("rules", "mods", "names") else _lowered(written)
        if name in _TABLES and isinstance(value, dict):
            value = {**_TABLES[name], **value}
        try:
            msgspec.convert({name: value}, Settings)
            good[name] = value
        except msgspec.ValidationError as error:
            faults.append(f"{excerpt(written_name)}: {str(error).partition(' - at')[0][:100]}")
    return msgspec.convert(good, Settings), faults


def _lay_over(document: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    """Entry by entry, so that the comments in a table stay where they are."""
    spelling = {name.lower(): name for name in document}
    for name, value in changes.items():
        old = document.get(written := spelling.get(name, name))
        if isinstance(value, dict) and isinstance(old, MutableMapping):
            _lay_over(old, value)
        elif value is not None and old != value:
            document[written] = value


class SettingsFile:
    """Whatever goes wrong is passed to `report`, and the game goes on with what it has.

    The file is the player's: a wrong entry is passed over, and an unreadable file left alone.
    """

    def __init__(self, report: Callable[[str], None], path: Path | None = None) -> None:
        self.path, self._report = path or settings_folder() / "settings.toml", report
        self.values = Settings()
        self._unwritten: dict[str, Any] = {}
        try:
            self.values, faults = _salvage(self._read()[0])
        except UserError as error:
            report(str(error))
            return
        for fault in faults[:2]:
            report(tr("{path}: {fault}. That entry is passed over.", path=self.path, fault=fault))

    def change(self, **changes: Any) -> None:
        """The file is read again first, so edits by hand or by another copy of the game survive."""
        import tomlkit  # slow to import, and most runs never write

        self.values = self.values.changed(**changes)
        self._unwritten = changes = self._unwritten | changes
        try:
            with taking_turns(self.path):
                text = self._read()[1]
                heading = tr("Tanks 3D settings. Edit them here or in the game.")
                document = tomlkit.parse(text or f"# {heading}\n")
                entries = changes if text else structs.asdict(self.values)
                _lay_over(document, {"version": VERSION, **entries})
                write_atomically(self.path, tomlkit.dumps(document).encode())
            self._unwritten = {}
        except UserError as error:
            self._report(str(error))

    def _read(self) -> tuple[dict[str, Any], str]:
        if not os.path.lexists(self.path):
            return {}, ""
        try:
            source = Source.from_file(self.path)
            table = {name.lower(): value for name, value in source.toml().items()}
            source.check_version(table.pop("version", VERSION), VERSION)
        except UserError as error:
            raise UserError(
                tr("{fault}. The file is left alone: it is neither used nor changed.", fault=error)
            ) from error
        return table, source.text()
