"""What to press, in terms of whatever the player has in their hands."""

from collections.abc import Mapping

from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.storage.settings import Settings
from tanks3d.ui.platform.actions import MENU_BUTTONS, MENU_KEYS
from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.platform.pads import Pad


def for_menu(devices: Devices, *actions: str) -> list[str]:
    """The labels of these menu actions, on the pad or keyboard that was used last."""
    if pad := devices.pad_in_use:
        return [pad.label(_first_for(action, MENU_BUTTONS)) for action in actions]
    return [devices.key_label(_first_for(action, MENU_KEYS)) for action in actions]


def _first_for(action: str, bindings: Mapping[str, str]) -> str:
    """The first key or button that has this action. Empty if none has."""
    for control, its_action in bindings.items():
        if its_action == action:
            return control
    return ""


def for_play(devices: Devices, settings: Settings, action: str) -> list[str]:
    """The label of an action that all players share, such as pause, on the device used last."""
    if pad := devices.pad_in_use:
        return on_pad(pad, settings, action)
    return on_keys(devices, settings, "", action)


def on_device(devices: Devices, settings: Settings, device: str, *actions: str) -> list[str]:
    """The labels of these actions on one pad, or on one half of the keyboard."""
    if pad := devices.pads.plugged.get(device):
        return on_pad(pad, settings, *actions)
    return on_keys(devices, settings, device, *actions)


def on_pad(pad: Pad, settings: Settings, *actions: str) -> list[str]:
    """The labels of these actions on a pad. An action that has no button is left out."""
    labels = []
    for action in actions:
        button = action if action in FACING_NAMES else _first_for(action, settings.pad)
        if button:
            labels.append(pad.label(button))
    return labels


def on_keys(devices: Devices, settings: Settings, half: str, *actions: str) -> list[str]:
    """The labels of these actions on a half of the keyboard. A key's name stands for that key."""
    labels = []
    for action in actions:
        key = settings.keys.get(f"{half}_{action}") or settings.keys.get(action) or action
        labels.append(devices.key_label(key))
    return labels
