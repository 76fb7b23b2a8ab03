"""The settings. Each change applies at once and is saved at once."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.languages import ENGLISH, LANGUAGES, language_for
from tanks3d.storage.settings import CAMERAS, LOWEST_RESOLUTION, QUALITIES
from tanks3d.text import phrase, tr, trc
from tanks3d.ui.dialogs.menu import Item, MenuScreen, option, switch
from tanks3d.ui.options.controls import KeysScreen, PadScreen
from tanks3d.ui.platform.actions import FULLSCREEN_CHORD
from tanks3d.ui.toolkit.fonts import can_write
from tanks3d.view.cameras.rig import camera_title
from tanks3d.view.render.quality import FULL_RESOLUTION

_RESOLUTION_STEP: Final = 10
_VOLUMES: Final = range(0, 101, 10)
_SPEEDS: Final = range(50, 101, 10)


def _percent(number: int) -> str:
    return f"{number}%"


class SettingsScreen(MenuScreen):
    title = phrase("Settings")
    width = 620
    row_height = 39  # so that all the rows fit without scrolling

    def _setter(self, name: str) -> Callable[[object], None]:
        """A function that changes the setting of that name."""
        return lambda value: self.app.change_settings(later=False, **{name: value})

    def _quality_title(self, setting: str) -> str:
        titles = {"fast": trc("quality", "Fast"), "medium": tr("Medium"), "high": tr("High")}
        if setting == "auto":
            return tr("Auto: {quality}", quality=titles[self.app.renderer.quality.name])
        return titles[setting]

    def _resolution_title(self, setting: int | str) -> str:
        if setting == "auto":
            return tr("Auto: {percent}%", percent=self.app.renderer.resolution)
        return f"{setting}%"

    def _resolution_item(self) -> Item:
        present = self.app.settings.resolution
        percents = set(range(LOWEST_RESOLUTION, FULL_RESOLUTION + 1, _RESOLUTION_STEP))
        if present != "auto":
            percents.add(present)  # a settings file may hold any number
        choices: list[int | str] = [*sorted(percents), "auto"]
        return option(
            tr("3D resolution"),
            choices,
            present,
            self._setter("resolution"),
            self._resolution_title,
            tr("Lower is faster with a graphics card. Text stays sharp."),
        )

    def _language_item(self) -> Item:
        offered = {code: name for code, name in LANGUAGES.items() if can_write(name)}
        system = offered.get(language_for("auto"), offered[ENGLISH])
        names = {"auto": tr("Auto: {language}", language=system), **offered}
        present = self.app.settings.language
        if present not in names:  # this computer has no font for it
            present = ENGLISH
        return option(
            tr("Language"), list(names), present, self._setter("language"), lambda code: names[code]
        )

    def _picture_items(self) -> list[Item]:
        settings = self.app.settings
        quality = option(
            tr("Quality"),
            ("auto", *QUALITIES),
            settings.quality,
            self._setter("quality"),
            self._quality_title,
            help=tr("Auto takes the best that this computer draws smoothly."),
        )
        fullscreen = switch(
            tr("Fullscreen"),
            settings.fullscreen,
            self._setter("fullscreen"),
            help=tr("{keys} does this anywhere.", keys=FULLSCREEN_CHORD),
        )
        camera = option(
            tr("Camera"), CAMERAS, settings.camera, self._setter("camera"), camera_title
        )
        return [quality, self._resolution_item(), fullscreen, camera]

    def _sound_items(self) -> list[Item]:
        settings = self.app.settings
        set_effects = self._setter("effects_volume")
        set_music = self._setter("music_volume")
        return [
            option(tr("Effects volume"), _VOLUMES, settings.effects_volume, set_effects, _percent),
            option(tr("Music volume"), _VOLUMES, settings.music_volume, set_music, _percent),
            switch(tr("Mute"), settings.mute, self._setter("mute")),
        ]

    def _play_items(self) -> list[Item]:
        settings = self.app.settings
        hold_to_fire = switch(
            tr("Hold to keep firing"),
            settings.hold_to_fire,
            self._setter("hold_to_fire"),
            help=tr("Off is as the original: one press, one shot."),
        )
        speed = option(
            tr("Game speed"),
            _SPEEDS,
            settings.speed,
            self._setter("speed"),
            _percent,
            help=tr("Slows everything alike."),
        )
        calm = switch(tr("Less flashing and shake"), settings.calm, self._setter("calm"))
        return [hold_to_fire, speed, calm]

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            self._language_item(),
            *self._picture_items(),
            *self._sound_items(),
            *self._play_items(),
            Item(tr("Controls"), lambda: app.push(KeysScreen(app))),
            Item(tr("Gamepad"), lambda: app.push(PadScreen(app))),
            Item(tr("Back"), app.pop),
        ]
