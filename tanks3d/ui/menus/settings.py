"""Settings and controls. Each change applies at once and is saved at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from tanks3d.storage.settings import BINDABLE_KEYS, CAMERAS, DEFAULT_KEYS
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option, switch
from tanks3d.ui.platform.actions import pad_button

_ACTION_NAMES: Final = {
    "fire2": "fire (other key)",
    "camera": "Next camera",
    "pause": "Pause",
    "mute": "Mute",
}
_PAD_HELP: Final = (
    "Gamepad: d-pad or stick drives, A, B or X fires, Y changes camera, Start pauses."
)


class SettingsScreen(MenuScreen):
    title = "Settings"
    width = 620
    row_height = 44

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(later=False, **{name: value})

    def _quality_name(self, quality: str) -> str:
        return f"Auto ({self.app.automatic_quality})" if quality == "auto" else quality.capitalize()

    def items(self) -> Sequence[Item]:
        app, now, to, percent = self.app, self.app.settings, self._setter, "{}%".format
        quality_help = "High adds smoothing, real shadows and more scenery. It needs a GPU."
        return [
            option(
                "Quality",
                ("auto", "fast", "high"),
                now.quality,
                to("quality"),
                self._quality_name,
                quality_help,
            ),
            switch("Fullscreen", now.fullscreen, to("fullscreen"), "F11 does this anywhere."),
            option(
                "Camera",
                CAMERAS,
                now.camera,
                to("camera"),
                str.capitalize,
                "In play, the keys 1 to 5 choose one.",
            ),
            option(
                "Effects volume",
                range(0, 101, 10),
                now.effects_volume,
                to("effects_volume"),
                percent,
            ),
            option(
                "Music volume", range(0, 101, 10), now.music_volume, to("music_volume"), percent
            ),
            switch("Mute", now.mute, to("mute")),
            switch(
                "Hold to keep firing",
                now.hold_to_fire,
                to("hold_to_fire"),
                "Off is as the original: one press, one shot.",
            ),
            option(
                "Game speed",
                range(50, 101, 10),
                now.speed,
                to("speed"),
                percent,
                "Slows everything alike.",
            ),
            switch("Less flashing and shake", now.calm, to("calm")),
            Item("Controls", lambda: app.push(ControlsScreen(app))),
            Item("Back", app.pop),
        ]


def _action_name(action: str) -> str:
    seat, _, name = action.rpartition("_")
    name = _ACTION_NAMES.get(name, name)
    return f"Player {seat[1]} {name}" if seat else name


class ControlsScreen(MenuScreen):
    title = "Controls"
    width = 680
    row_height = 32

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._waiting_for = ""
        self._message: tuple[int, str] = (-1, "")

    def items(self) -> Sequence[Item]:
        keys, label = self.app.settings.keys, self.app.devices.key_label
        usual = f"Alone, both players' keys drive your tank. {_PAD_HELP}"
        text = self._message[1] if self._message[0] == self.selected else usual
        rows = [
            Item(
                _action_name(action),
                partial(self._listen, action),
                "Press a key…" if action == self._waiting_for else label(key),
                help=text,
            )
            for action, key in keys.items()
        ]
        reset = partial(self.app.change_settings, keys=dict(DEFAULT_KEYS))
        return [
            *rows,
            Item("Reset all keys", reset, help=usual),
            Item("Back", self.app.pop, help=usual),
        ]

    def _listen(self, action: str) -> None:
        self._waiting_for, self._message = action, (self.selected, "Esc leaves it as it is.")

    def on_press(self, control: str) -> bool:
        if not self._waiting_for:
            return False
        action, self._waiting_for = self._waiting_for, ""
        self._message = (self.selected, self._bind(action, control))
        return True

    def _bind(self, action: str, control: str) -> str:
        keys, label = dict(self.app.settings.keys), self.app.devices.key_label
        if control == "escape" or control.startswith(("mouse", "wheel")) or pad_button(control):
            return "Not changed."
        if control not in BINDABLE_KEYS:
            return f"{label(control)} is reserved. Choose another key."
        message = f"{_action_name(action)} is now {label(control)}."
        for other, key in keys.items():
            if key == control and other != action:
                keys[other] = keys[action]
                message = f"That was in use, so {_action_name(other)} is now {label(keys[other])}."
        self.app.change_settings(keys=keys | {action: control})
        return message
