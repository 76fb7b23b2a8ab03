"""What a control means, in menus and in play.

A control is the name of a key or button, such as `w`, `mouse1` or `pad2 start`.
"""

import sys
from typing import Final, NamedTuple

from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.storage.seats import KEYBOARD_HALVES as KEYBOARD_HALVES
from tanks3d.storage.settings import Settings

FULLSCREEN_CHORD: Final = "Ctrl+Cmd+F" if sys.platform == "darwin" else "Alt+Enter"
MENU_KEYS: Final = {
    "arrow_up": "up", "arrow_left": "left", "arrow_down": "down", "arrow_right": "right",
    "w": "up", "a": "left", "s": "down", "d": "right",
    "wheel_up": "up", "wheel_down": "down", "tab": "down",
    "enter": "choose", "space": "choose",
    "escape": "back", "backspace": "back", "mouse3": "back",
    "page_up": "previous", "page_down": "next",
}  # fmt: skip
MENU_BUTTONS: Final = {
    "up": "up", "left": "left", "down": "down", "right": "right",
    "a": "choose", "start": "choose",
    "b": "back", "back": "back",
    "lb": "previous", "rb": "next",
}  # fmt: skip
"""In both tables, the first control of each action is the one that prompts show."""
_ALT: Final = {"lalt", "ralt"}
_CTRL: Final = {"lcontrol", "rcontrol"}
_CMD: Final = {"lmeta", "rmeta"}


class Meaning(NamedTuple):
    """What a control does in play, and for whom."""

    device: str
    """A half of the keyboard or a pad. It is empty for the keys that all players share."""
    action: str
    """A direction, fire, camera, camera1 to camera5, pause or mute. Empty if it does nothing."""


def pad_button(control: str) -> str:
    """The button in a pad's control: `start` for `pad2 start`. Empty for a key."""
    if not control.startswith("pad"):
        return ""
    _pad, _, button = control.partition(" ")
    return button


def play_action(control: str, settings: Settings) -> Meaning:
    if button := pad_button(control):
        pad = control.split()[0]
        if button in FACING_NAMES:
            return Meaning(pad, button)
        return Meaning(pad, settings.pad.get(button, ""))
    if control == "escape":
        return Meaning("", "pause")
    for binding, key in settings.keys.items():
        if key == control:
            half, _, action = binding.rpartition("_")  # such as `p1_up`, or just `pause`
            return Meaning(half, "fire" if action == "fire2" else action)
    return Meaning("", "")


def device_of(control: str, settings: Settings) -> str:
    """The pad or half of the keyboard that a control is on. Empty if it is on neither."""
    return play_action(control, settings).device


def menu_action(control: str, settings: Settings) -> str:
    """What a control does in menus: a direction, choose, back, previous, next, or nothing."""
    if button := pad_button(control):
        return MENU_BUTTONS.get(button, "")
    if control in MENU_KEYS:
        return MENU_KEYS[control]
    # The keys that a player drives and fires with work in menus too.
    action = play_action(control, settings).action
    if action == "fire":
        return "choose"
    if action in FACING_NAMES:
        return action
    return ""


def is_shortcut_held(held: set[str]) -> bool:
    """Whether Ctrl or Cmd is down."""
    return bool(held & (_CTRL | _CMD))


def asks_for_fullscreen(control: str, held: set[str], settings: Settings) -> bool:
    """Whether this press makes F11, Alt+Enter or the Mac's Ctrl+Cmd+F."""
    modifiers = held.difference(settings.keys.values())  # not those held to drive or fire
    if control == "enter":
        return bool(modifiers & _ALT)
    if control == "f":
        return bool(modifiers & _CMD and held & _CTRL)
    return control == "f11"
