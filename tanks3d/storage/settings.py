"""The player's settings, and their defaults. `settings_file.py` stores them."""

import sys
from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, Struct, field, structs

from tanks3d.languages import LANGUAGES
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import Colour, Name
from tanks3d.text import tr

CameraName = Literal["top", "flat", "iso", "chase", "cockpit"]
CAMERAS: Final[tuple[CameraName, ...]] = get_args(CameraName)
Quality = Literal["fast", "medium", "high"]
QUALITIES: Final[tuple[str, ...]] = get_args(Quality)
"""From the cheapest up."""
LOWEST_RESOLUTION: Final = 30
Resolution = Literal["auto"] | Annotated[int, Meta(ge=LOWEST_RESOLUTION, le=100)]
"""Of the 3D picture, in percent of the window's width and height."""
Percent = Annotated[int, Meta(ge=0, le=100)]
Pixel = Annotated[int, Meta(ge=-100_000, le=100_000)]

_SECOND_FIRE_KEY: Final = "rshift" if sys.platform == "darwin" else "rcontrol"
"""On a Mac, Ctrl with an arrow leaves the game. On Windows, tapping Shift opens Sticky Keys."""
DEFAULT_KEYS: Final = {
    "p1_up": "w", "p1_left": "a", "p1_down": "s", "p1_right": "d",
    "p1_fire": "space", "p1_fire2": "f",
    "p2_up": "arrow_up", "p2_left": "arrow_left", "p2_down": "arrow_down",
    "p2_right": "arrow_right", "p2_fire": "enter", "p2_fire2": _SECOND_FIRE_KEY,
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
        *(f"f{number}" for number in (*range(1, 11), 12)),  # F11 is for fullscreen
    ]
)
PadAction = Literal["fire", "camera", "pause", "mute", ""]
DEFAULT_PAD: Final[dict[str, PadAction]] = {
    "a": "fire", "b": "fire", "x": "fire", "rb": "fire", "rt": "fire",
    "y": "camera", "back": "camera", "start": "pause", "lb": "", "lt": "", "ls": "", "rs": "",
}  # fmt: skip
"""Buttons are named as on an Xbox pad."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Every setting. The manual's page on playing explains each."""

    language: str = "auto"
    quality: Literal["auto", Quality] = "auto"
    resolution: Resolution = "auto"
    fullscreen: bool = False
    window: tuple[Pixel, Pixel, Pixel, Pixel] | None = None
    """Its x, y, width and height when it was last closed."""
    camera: CameraName = "top"
    effects_volume: Percent = 80
    music_volume: Percent = 60
    mute: bool = False
    rumble: bool = True
    hold_to_fire: bool = True
    speed: Annotated[int, Meta(ge=50, le=100)] = 100
    """Of the game, in percent."""
    calm: bool = False
    """Less flashing and weather, and no camera shake."""
    rules: str = "classic"
    """The preset for games that are started from the menu."""
    difficulty: Literal["easy", "normal", "hard"] = "normal"
    names: Annotated[list[Name], Meta(max_length=MOST_SEATS)] = []
    colours: Annotated[list[Colour], Meta(max_length=MOST_SEATS)] = []
    """Names and colours are listed by seat."""
    hints_seen: list[str] = []
    """The hints that have been shown, and so are not shown again."""
    mods: list[str] = []
    relay: str = ""
    """The URL of a group's own relay. If it is mistyped, the game does not go online at all."""
    keys: dict[str, str] = field(default_factory=DEFAULT_KEYS.copy)
    pad: dict[str, PadAction] = field(default_factory=DEFAULT_PAD.copy)

    def changed(self, **changes: Any) -> "Settings":
        return structs.replace(self, **changes)

    def __post_init__(self) -> None:
        if self.language not in ("auto", *LANGUAGES):
            raise ValueError(tr("the languages are {names}", names=", ".join(LANGUAGES)))
