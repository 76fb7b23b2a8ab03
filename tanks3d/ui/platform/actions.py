"""What a key or button means, in menus and in play."""

from collections.abc import Mapping
from typing import Final

from tanks3d.rules.buttons import FACING_NAMES

_MENU_KEYS: Final = {
    **{f"arrow_{way}": way for way in FACING_NAMES},
    **{"w": "up", "a": "left", "s": "down", "d": "right", "tab": "down"},
    **{"enter": "choose", "space": "choose", "escape": "back", "backspace": "back"},
    **{"wheel_up": "up", "wheel_down": "down", "page_up": "previous", "page_down": "next"},
    "mouse3": "back",
}
_MENU_PAD: Final = {
    **{way: way for way in FACING_NAMES},
    **{
        "a": "choose",
        "start": "choose",
        "b": "back",
        "back": "back",
        "lb": "previous",
        "rb": "next",
    },
}
_PLAY_PAD: Final = {
    **{way: way for way in FACING_NAMES},
    **{"a": "fire", "b": "fire", "x": "fire", "rb": "fire"},
    **{"y": "camera", "back": "camera", "start": "pause"},
}


def pad_button(control: str) -> tuple[int, str] | None:
    """The seat and the button, if the control is on a pad."""
    device, _, button = control.partition(" ")
    return (int(device[3]) - 1, button) if device in ("pad1", "pad2") else None


def play_action(control: str, keys: Mapping[str, str]) -> tuple[int, str]:
    """The seat and one of up, down, left, right, fire, camera, pause, mute, or nothing."""
    if pad := pad_button(control):
        return pad[0], _PLAY_PAD.get(pad[1], "")
    if control == "escape":
        return 0, "pause"
    action = next((action for action, key in keys.items() if key == control), "")
    seat, _, name = action.rpartition("_")
    return int(seat == "p2"), name.removesuffix("2")


def menu_action(control: str, keys: Mapping[str, str]) -> str:
    """One of up, down, left, right, choose, back, previous, next, or nothing."""
    if pad := pad_button(control):
        return _MENU_PAD.get(pad[1], "")
    if control in _MENU_KEYS:
        return _MENU_KEYS[control]
    action = play_action(control, keys)[1]
    if action in FACING_NAMES:
        return action
    return "choose" if action == "fire" else ""
