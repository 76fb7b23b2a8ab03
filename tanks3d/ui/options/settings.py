"""The settings. Each change applies at once and is saved at once."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.storage.settings import CAMERAS, QUALITIES
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option, switch
from tanks3d.ui.options.controls import KeysScreen, PadScreen
from tanks3d.ui.platform.actions import FULLSCREEN_CHORD
from tanks3d.view.cameras.rig import camera_title

_QUALITY_TITLES: Final = {
    "fast": phrase("Fast"),
    "medium": phrase("Medium"),
    "high": phrase("High"),
}


class SettingsScreen(MenuScreen):
    title = phrase("Settings")
    width = 620
    row_height = 42

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(later=False, **{name: value})

    def _quality_title(self, setting: str) -> str:
        if setting != "auto":
            return tr(_QUALITY_TITLES[setting])
        return tr("Auto: {quality}", quality=self._quality_title(self.app.qualities.choose("auto")))

    def items(self) -> Sequence[Item]:
        app, now, to, percent = self.app, self.app.settings, self._setter, "{}%".format
        tenths = range(0, 101, 10)
        return [
            option(
                tr("Quality"),
                ("auto", *QUALITIES),
                now.quality,
                to("quality"),
                self._quality_title,
                tr("Auto takes the best that this computer draws smoothly."),
            ),
            switch(
                tr("Fullscreen"),
                now.fullscreen,
                to("fullscreen"),
                tr("{keys} does this anywhere.", keys=FULLSCREEN_CHORD),
            ),
            option(tr("Camera"), CAMERAS, now.camera, to("camera"), camera_title),
            option(tr("Effects volume"), tenths, now.effects_volume, to("effects_volume"), percent),
            option(tr("Music volume"), tenths, now.music_volume, to("music_volume"), percent),
            switch(tr("Mute"), now.mute, to("mute")),
            switch(
                tr("Hold to keep firing"),
                now.hold_to_fire,
                to("hold_to_fire"),
                tr("Off is as the original: one press, one shot."),
            ),
            option(
                tr("Game speed"),
                range(50, 101, 10),
                now.speed,
                to("speed"),
                percent,
                tr("Slows everything alike."),
            ),
            switch(tr("Less flashing and shake"), now.calm, to("calm")),
            Item(tr("Controls"), lambda: app.push(KeysScreen(app))),
            Item(tr("Gamepad"), lambda: app.push(PadScreen(app))),
            Item(tr("Back"), app.pop),
        ]
