"""Rebinding keys and a pad's buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.storage.settings import BINDABLE_KEYS, CAMERAS, DEFAULT_KEYS, DEFAULT_PAD
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, switch
from tanks3d.ui.platform.actions import pad_button
from tanks3d.view.cameras.rig import camera_title

_PLAYERS_ACTIONS: Final = {
    "up": phrase("Player {number} up"),
    "left": phrase("Player {number} left"),
    "down": phrase("Player {number} down"),
    "right": phrase("Player {number} right"),
    "fire": phrase("Player {number} fire"),
    "fire2": phrase("Player {number} fire (other key)"),
}
_SHARED_ACTIONS: Final = {
    "fire": phrase("Fire"),
    "camera": phrase("Next camera"),
    "pause": phrase("Pause"),
    "mute": phrase("Mute"),
}
_NEEDED_ON_A_PAD: Final = ("fire", "pause")


def _action_title(action: str) -> str:
    half, _, name = action.rpartition("_")
    if half:
        return tr(_PLAYERS_ACTIONS[name], number=half[1])
    if name[-1].isdigit():
        return tr("Camera: {name}", name=camera_title(CAMERAS[int(name[-1]) - 1]))
    return tr(_SHARED_ACTIONS[name])


class _Rebinding(MenuScreen):
    """Choosing a row listens for a press, and goes on listening until one will do."""

    width = 680

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.waiting_for = ""
        self._message: tuple[int, str] = (-1, "")

    def row(self, action: str, bound: str, prompt: str, usual_help: str) -> Item:
        def listen() -> None:
            self.waiting_for = action
            self.say(tr("Esc leaves it as it is."))

        text = self._message[1] if self._message[0] == self.selected else usual_help
        value = prompt if action == self.waiting_for else bound
        return Item(_action_title(action), listen, value, help=text)

    def say(self, message: str) -> None:
        self._message = self.selected, message

    def bind(self, action: str, control: str) -> bool:
        """False to go on listening."""
        raise NotImplementedError

    def on_press(self, control: str) -> bool:
        if not self.waiting_for:
            return super().on_press(control)
        self.say(tr("Not changed."))
        if control in ("escape", "mouse1", "mouse3") or self.bind(self.waiting_for, control):
            self.waiting_for = ""
        return True


class KeysScreen(_Rebinding):
    title = phrase("Controls")
    row_height = 32

    def items(self) -> Sequence[Item]:
        keys, label = self.app.settings.keys, self.app.devices.key_label
        usual = tr("Alone, both players' keys drive your tank.")
        reset = partial(self.app.change_settings, keys=dict(DEFAULT_KEYS))
        return [
            *(self.row(name, label(key), tr("Press a key…"), usual) for name, key in keys.items()),
            Item(tr("Reset all keys"), reset, help=usual),
            Item(tr("Back"), self.app.pop, help=usual),
        ]

    def bind(self, action: str, control: str) -> bool:
        keys, label = dict(self.app.settings.keys), self.app.devices.key_label
        if pad_button(control):
            return True
        if control not in BINDABLE_KEYS:
            self.say(tr("{key} is reserved. Choose another key.", key=label(control)))
            return False
        self.say(tr("{action} is now {key}.", action=_action_title(action), key=label(control)))
        for other, key in keys.items():
            if key == control and other != action:
                keys[other] = keys[action]
                names = {"action": _action_title(other), "key": label(keys[other])}
                self.say(tr("That was in use, so {action} is now {key}.", **names))
        self.app.change_settings(keys=keys | {action: control})
        return True


class PadScreen(_Rebinding):
    title = phrase("Gamepad")
    value_width = 340

    def _buttons(self, action: str) -> list[str]:
        return [button for button, does in self.app.settings.pad.items() if does == action]

    def items(self) -> Sequence[Item]:
        app, pads = self.app, self.app.devices.pads.plugged
        pad = app.devices.pad_in_use or next(iter(pads.values()), None)
        label = pad.label if pad else str.upper
        usual = tr("The d-pad or left stick drives. Choose a row to add a button or take one away.")
        usual = usual if pad else tr("No gamepad is plugged in.")
        rows = [
            self.row(
                action,
                "  ".join(map(label, self._buttons(action))) or "-",
                tr("Press a button…"),
                usual,
            )
            for action in _SHARED_ACTIONS
        ]
        reset = partial(app.change_settings, pad=dict(DEFAULT_PAD))
        return [
            *rows,
            switch(tr("Rumble"), app.settings.rumble, self._set_rumble, usual),
            Item(tr("Reset all buttons"), reset, help=usual),
            Item(tr("Back"), app.pop, help=usual),
        ]

    def _set_rumble(self, on: bool) -> None:
        self.app.change_settings(rumble=on)
        for name in self.app.devices.pads.plugged if on else ():
            self.app.devices.pads.rumble(name, 0.6, 0.25)

    def bind(self, action: str, control: str) -> bool:
        button, table = pad_button(control), self.app.settings.pad
        if button not in table:
            return True
        if table[button] in _NEEDED_ON_A_PAD and self._buttons(table[button]) == [button]:
            name = _action_title(table[button])
            self.say(tr("That is the only button for {action}. Choose another.", action=name))
            return table[button] == action
        self.app.change_settings(pad=table | {button: "" if table[button] == action else action})
        self.say(tr("Changed."))
        return True
