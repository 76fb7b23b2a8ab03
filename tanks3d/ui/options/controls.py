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
_CANCELLING: Final = ("escape", "mouse1", "mouse3")
_SAMPLE_RUMBLE_STRENGTH: Final = 0.6
_SAMPLE_RUMBLE_SECONDS: Final = 0.25


def _action_title(action: str) -> str:
    """The words for an action of the settings, such as `p1_up`, `camera3` or `pause`."""
    player, _, name = action.rpartition("_")
    if player:
        return tr(_PLAYERS_ACTIONS[name], number=player.removeprefix("p"))
    if name in _SHARED_ACTIONS:
        return tr(_SHARED_ACTIONS[name])
    camera_number = int(name.removeprefix("camera"))
    return tr("Camera: {name}", name=camera_title(CAMERAS[camera_number - 1]))


class _Rebinding(MenuScreen):
    """A menu of actions. Choosing one listens for presses, until one comes that can be bound."""

    width = 680

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.waiting_for = ""
        """The action that the next press is to be bound to, if any."""
        self._message = ""
        self._message_row: int | None = None

    def row(self, action: str, bound: str, prompt: str, usual_help: str) -> Item:
        """An action's row, which shows what is `bound` to it or, while it listens, the `prompt`."""
        value = prompt if action == self.waiting_for else bound
        help = self._message if self.selected == self._message_row else usual_help
        return Item(_action_title(action), partial(self._listen, action), value, help=help)

    def _listen(self, action: str) -> None:
        self.waiting_for = action
        self.say(tr("Esc leaves it as it is."))

    def say(self, message: str) -> None:
        """Show a message in place of the selected row's help."""
        self._message = message
        self._message_row = self.selected

    def bind(self, action: str, control: str) -> bool:
        """Try to bind a key or button to an action. Returns False to go on listening."""
        raise NotImplementedError

    def on_press(self, control: str) -> bool:
        if not self.waiting_for:
            return super().on_press(control)
        self.say(tr("Not changed."))  # unless `bind` has something else to say
        if control in _CANCELLING or self.bind(self.waiting_for, control):
            self.waiting_for = ""
        return True


class KeysScreen(_Rebinding):
    title = phrase("Controls")
    row_height = 32

    def items(self) -> Sequence[Item]:
        app = self.app
        help = tr("Alone, both players' keys drive your tank.")
        rows = [
            self.row(action, app.devices.key_label(key), tr("Press a key…"), help)
            for action, key in app.settings.keys.items()
        ]
        reset = partial(app.change_settings, keys=dict(DEFAULT_KEYS))
        return [
            *rows,
            Item(tr("Reset all keys"), reset, help=help),
            Item(tr("Back"), app.pop, help=help),
        ]

    def bind(self, action: str, control: str) -> bool:
        label = self.app.devices.key_label
        if pad_button(control):  # a pad has no Esc, so any of its buttons cancels
            return True
        if control not in BINDABLE_KEYS:
            self.say(tr("{key} is reserved. Choose another key.", key=label(control)))
            return False
        keys = dict(self.app.settings.keys)
        old_key = keys[action]
        keys[action] = control
        self.say(tr("{action} is now {key}.", action=_action_title(action), key=label(control)))
        for other_action, key in self.app.settings.keys.items():
            if key == control and other_action != action:
                keys[other_action] = old_key
                swapped = tr(
                    "That was in use, so {action} is now {key}.",
                    action=_action_title(other_action),
                    key=label(old_key),
                )
                self.say(swapped)
        self.app.change_settings(keys=keys)
        return True


class PadScreen(_Rebinding):
    """An action can have several buttons. Pressing one adds it, or takes it away again."""

    title = phrase("Gamepad")
    value_width = 340

    def _buttons_for(self, action: str) -> list[str]:
        return [button for button, bound in self.app.settings.pad.items() if bound == action]

    def items(self) -> Sequence[Item]:
        app = self.app
        first_pad = next(iter(app.devices.pads.plugged.values()), None)
        pad = app.devices.pad_in_use or first_pad
        label = pad.label if pad else str.upper
        help = tr("The d-pad or left stick drives. Choose a row to add a button or take one away.")
        if not pad:
            help = tr("No gamepad is plugged in.")
        rows = []
        for action in _SHARED_ACTIONS:
            buttons = "  ".join(map(label, self._buttons_for(action)))
            rows.append(self.row(action, buttons or "-", tr("Press a button…"), help))
        reset = partial(app.change_settings, pad=dict(DEFAULT_PAD))
        return [
            *rows,
            switch(tr("Rumble"), app.settings.rumble, self._set_rumble, help),
            Item(tr("Reset all buttons"), reset, help=help),
            Item(tr("Back"), app.pop, help=help),
        ]

    def _set_rumble(self, on: bool) -> None:
        self.app.change_settings(rumble=on)
        if on:
            pads = self.app.devices.pads
            for name in pads.plugged:
                pads.rumble(name, _SAMPLE_RUMBLE_STRENGTH, _SAMPLE_RUMBLE_SECONDS)

    def bind(self, action: str, control: str) -> bool:
        button = pad_button(control)
        bindings = self.app.settings.pad
        if button not in bindings:  # a key or a direction, which cancels
            return True
        old_action = bindings[button]
        is_taken_away = old_action == action
        if old_action in _NEEDED_ON_A_PAD and self._buttons_for(old_action) == [button]:
            name = _action_title(old_action)
            self.say(tr("That is the only button for {action}. Choose another.", action=name))
            return is_taken_away  # then there is no other button to wait for
        new_action = "" if is_taken_away else action
        self.app.change_settings(pad=bindings | {button: new_action})
        self.say(tr("Changed."))
        return True
