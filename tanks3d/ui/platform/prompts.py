"""What to press, in terms of whatever the player has in their hands."""

from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.storage.settings import Settings
from tanks3d.ui.platform.actions import MENU_BUTTONS, MENU_KEYS
from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.platform.pads import Pad


def for_menu(devices: Devices, *actions: str) -> list[str]:
    pad = devices.pad_in_use
    table, label = (MENU_BUTTONS, pad.label) if pad else (MENU_KEYS, devices.key_label)
    return [label(next(name for name in table if table[name] == action)) for action in actions]


def for_play(devices: Devices, settings: Settings, action: str) -> list[str]:
    """Of an action that the whole keyboard shares."""
    pad = devices.pad_in_use
    return on_pad(pad, settings, action) if pad else on_keys(devices, settings, "", action)


def on_device(devices: Devices, settings: Settings, device: str, *actions: str) -> list[str]:
    pad = devices.pads.plugged.get(device)
    return on_pad(pad, settings, *actions) if pad else on_keys(devices, settings, device, *actions)


def on_pad(pad: Pad, settings: Settings, *actions: str) -> list[str]:
    """The first button that does each."""
    buttons = dict(zip(FACING_NAMES, FACING_NAMES, strict=True))
    buttons |= {action: button for button, action in reversed(settings.pad.items())}
    return [pad.label(buttons[action]) for action in actions if action in buttons]


def on_keys(devices: Devices, settings: Settings, half: str, *actions: str) -> list[str]:
    """An action that is not bound is taken for the name of a key."""
    keys = settings.keys
    return [devices.key_label(keys.get(f"{half}_{a}") or keys.get(a, a)) for a in actions]
