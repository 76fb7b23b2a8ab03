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


class SettingsScreen(MenuScreen):
    title = phrase("Settings")
    width = 620
    row_height = 42

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(later=False, **{name: value})

    def _quality_title(self, setting: str) -> str:
        if setting != "auto":
            titles = {"fast": trc("quality", "Fast"), "medium": tr("Medium"), "high": tr("High")}
            return titles[setting]
        return tr("Auto: {quality}", quality=self._quality_title(self.app.renderer.quality.name))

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
        now = self.app.settings.language
        present = now if now in names else ENGLISH
        return option(
            tr("Language"), list(names), present, self._setter("language"), names.__getitem__
        )

    def items(self) -> Sequence[Item]:
        app, now, to, percent = self.app, self.app.settings, self._setter, "{}%".format
        tenths = range(0, 101, 10)
        return [
            self._language_item(),
            option(
                tr("Quality"),
                ("auto", *QUALITIES),
                now.quality,
                to("quality"),
                self._quality_title,
                tr("Auto takes the best that this computer draws smoothly."),
            ),
            self._resolution_item(),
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
