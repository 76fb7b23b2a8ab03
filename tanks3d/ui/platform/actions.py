"""What a key or button means, in menus and in play."""

import sys
from typing import Final, NamedTuple

from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.storage.seats import KEYBOARD_HALVES as KEYBOARD_HALVES
from tanks3d.storage.settings import Settings

FULLSCREEN_CHORD: Final = "Ctrl+Cmd+F" if sys.platform == "darwin" else "Alt+Enter"
_WAYS: Final = {way: way for way in FACING_NAMES}
MENU_KEYS: Final = {
    **{f"arrow_{way}": way for way in FACING_NAMES},
    **{"w": "up", "a": "left", "s": "down", "d": "right", "tab": "down"},
    **{"enter": "choose", "space": "choose", "escape": "back", "backspace": "back"},
    **{"wheel_up": "up", "wheel_down": "down", "page_up": "previous", "page_down": "next"},
    "mouse3": "back",
}
MENU_BUTTONS: Final = {
    **_WAYS,
    **{"a": "choose", "start": "choose", "b": "back", "back": "back"},
    **{"lb": "previous", "rb": "next"},
}


class Meaning(NamedTuple):
    device: str
    """A half of the keyboard or a pad, or nothing for the keys that all share."""
    action: str


def pad_button(control: str) -> str:
    """Empty unless the control is on a pad."""
    return control.partition(" ")[2] if control.startswith("pad") else ""


def play_action(control: str, settings: Settings) -> Meaning:
    """A direction, fire, camera, camera1 to camera5, pause, mute, or nothing."""
    if button := pad_button(control):
        return Meaning(control.split()[0], _WAYS.get(button) or settings.pad.get(button, ""))
    if control == "escape":
        return Meaning("", "pause")
    action = next((action for action, key in settings.keys.items() if key == control), "")
    half, _, name = action.rpartition("_")
    return Meaning(half, "fire" if name == "fire2" else name)


def device_of(control: str, settings: Settings) -> str:
    """The pad or half of the keyboard that it is on, if it is on any."""
    return play_action(control, settings).device


def menu_action(control: str, settings: Settings) -> str:
    """One of up, down, left, right, choose, back, previous, next, or nothing."""
    if button := pad_button(control):
        return MENU_BUTTONS.get(button, "")
    if control in MENU_KEYS:
        return MENU_KEYS[control]
    action = play_action(control, settings).action
    return "choose" if action == "fire" else _WAYS.get(action, "")


def asks_for_fullscreen(control: str, held: set[str], settings: Settings) -> bool:
    """A modifier that drives or fires is not held to make a chord."""
    modifiers = held.difference(settings.keys.values())
    alt, command = modifiers & {"lalt", "ralt"}, modifiers & {"lmeta", "rmeta"}
    on_a_mac = control == "f" and command and held & {"lcontrol", "rcontrol"}
    return bool(control == "f11" or (control == "enter" and alt) or on_a_mac)
