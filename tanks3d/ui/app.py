"""What all screens share: their stack, the settings, and the means to draw, sound and listen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsWindow
from ursina import scene as ursina_scene

from tanks3d import assets
from tanks3d.errors import UserError
from tanks3d.languages import ENGLISH, LANGUAGES, language_for, speak
from tanks3d.match.evening import Evening
from tanks3d.storage import mods
from tanks3d.storage.records import Records
from tanks3d.storage.settings import Settings
from tanks3d.storage.settings_file import SettingsFile
from tanks3d.text import tr
from tanks3d.ui.layer import Layer, PackScene, Scene
from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.platform.engine import Display, is_software_renderer
from tanks3d.ui.platform.pointer import Pointer
from tanks3d.ui.platform.window import Rect, Window
from tanks3d.ui.toolkit.fonts import can_write
from tanks3d.ui.toolkit.notices import Notices
from tanks3d.ui.toolkit.overlay import Overlay
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.audio.speakers import Speakers
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.ladder import LadderMaker, Rung
from tanks3d.view.render.quality import FULL_RESOLUTION
from tanks3d.view.render.renderer import Renderer, picture_size

_PERCENT: Final = 0.01


class App:
    """The running program. Every screen has it, and reaches all that is shared through it."""

    def __init__(
        self,
        base: ShowBase,
        display: Display,
        *,
        remembers: bool = True,
        audible: bool = False,
        place: Rect | None = None,
    ) -> None:
        """Unless it `remembers`, as for a screenshot, it leaves the player's settings alone."""
        self.base = base
        self.remembers = remembers
        self.now = 0.0
        """Seconds since the first frame."""
        self.last_stirred = 0.0
        """When there was last input, another screen or a new size."""
        self.needs_painting = True
        self.notices = Notices()

        self._settings_file = SettingsFile(self.notify) if remembers else None
        stored = self._settings_file.values if self._settings_file else Settings(language=ENGLISH)
        self.settings = stored.changed(
            camera=display.camera or stored.camera,
            quality=display.quality or stored.quality,
            rules=display.rules or stored.rules,
            language=display.language or stored.language,
        )
        self._unsaved_changes: dict[str, Any] = {}
        self._mods_for_this_run = display.mods
        mods.switch_on(self.settings.mods, display.mods, self.notify, self.settings.rules)
        self.records = Records(self.notify)
        self.last_stages: dict[tuple[str, str], int] = {}
        """The stage that was played last, by mode and pack."""
        self.evening = Evening()
        """Of the matches on this computer alone. A network game's host keeps its own."""

        self.window = Window(base.win) if isinstance(base.win, GraphicsWindow) else None
        if self.window and place:
            self.window.move(place)
        self.devices = Devices(base)
        self.mixer = Mixer(Speakers(audible))
        self.ladders = LadderMaker(has_gpu=not is_software_renderer(base))
        self.taking_photo = False
        """While a photo is being taken, the 3D picture is drawn at full resolution."""
        self.renderer = Renderer(base.win, Mirror(ursina_scene, "world"))
        self.overlay = Overlay(base.win)
        self.pointer = Pointer(self.devices, self.overlay)

        self.screens: list[Layer] = []
        """The stack of screens. The last is on top."""
        self.scene: Scene | None = None
        self._fitted_size: tuple[int, int] | None = None
        self._fitted_rung: Rung | None = None
        self._language_setting = ""
        self._apply_settings()

    @property
    def idle_seconds(self) -> float:
        return self.now - self.last_stirred

    def push(self, screen: Layer) -> None:
        """Opens a screen on top of the others."""
        self.screens.append(screen)
        self._stack_changed()

    def pop(self) -> None:
        """Closes the top screen."""
        self.screens.pop().on_close()
        self._stack_changed()
        if self.screens:
            self.screens[-1].on_uncovered()

    def close_screens(self, keep: int = 0) -> None:
        """Closes all but the lowest `keep` screens. With none left, the program ends."""
        while len(self.screens) > keep:
            self.screens.pop().on_close()
        self._stack_changed()

    def back_to_first_screen(self) -> None:
        self.close_screens(keep=1)
        self.screens[0].on_uncovered()

    def _stack_changed(self) -> None:
        self.needs_painting = True
        self.last_stirred = self.now
        self.overlay.canvas.hotspots = []
        self._save_settings()

    def show_scene(self, scene: Scene) -> None:
        """Replaces the 3D scene behind the screens."""
        if self.scene:
            self.scene.close()
        self.scene = scene
        art = scene.art if isinstance(scene, PackScene) else None
        if art != assets.pack_art():
            assets.use_pack_art(art)
            self._reload_assets()
        self.ladders.ladder.begin_scene()

    def redraw(self) -> None:
        self.needs_painting = True

    def notify(self, message: str, good: bool = False) -> None:
        """Shows a message for a while, over whatever screen is open. Unless `good`, it warns."""
        self.notices.add(message, good)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns a UserError in the block into a message on screen, so that the game goes on."""
        try:
            yield
        except UserError as error:
            self.notify(str(error))

    def change_settings(self, later: bool = False, **changes: Any) -> None:
        """Changes some settings, applies them and saves them.

        `later` puts off the saving until the screen changes, since a write can cost a frame.
        """
        self.settings = self.settings.changed(**changes)
        self._unsaved_changes |= changes
        self._apply_settings()
        if not later:
            self._save_settings()

    def use_mods(self, names: list[str]) -> None:
        """Switches to these mods."""
        self.change_settings(mods=names)
        mods.switch_on(names, self._mods_for_this_run, self.notify, self.settings.rules)
        self._reload_assets()

    def _reload_assets(self) -> None:
        """Reads the sounds, pictures and models again, because other ones now lie on top."""
        self.needs_painting = True
        self.mixer.speakers.reopen()
        self.mixer.restart_loops()
        self.overlay.fit()
        if self.scene:
            self.scene.rebuild()

    def _save_settings(self) -> None:
        if self._settings_file and self._unsaved_changes:
            self._settings_file.change(**self._unsaved_changes)
        self._unsaved_changes = {}

    def _apply_settings(self) -> None:
        settings = self.settings
        if settings.mute:
            self.mixer.set_volumes(0, 0)
        else:
            effects = settings.effects_volume * _PERCENT
            music = settings.music_volume * _PERCENT
            self.mixer.set_volumes(effects, music)
        if self.window:
            self.window.set_fullscreen(settings.fullscreen)
        self._follow_language()
        self.fit()

    def _follow_language(self) -> None:
        setting = self.settings.language
        if setting == self._language_setting:
            return
        self._language_setting = setting
        self.needs_painting = True
        language = language_for(setting)
        if can_write(LANGUAGES[language]):
            speak(language)
            return
        speak(ENGLISH)
        if setting != "auto":
            self.notify(tr("This computer has no font for that language."))

    def fit(self) -> None:
        """Fits the picture to the window's size, quality and resolution, if they changed."""
        size = picture_size(self.base.win)
        rung = self.ladders.follow(self.settings.quality, self.settings.resolution, size)
        if self.taking_photo:
            rung = Rung(rung.quality, FULL_RESOLUTION)
        if size == self._fitted_size and rung == self._fitted_rung:
            return
        if size != self._fitted_size:
            self.overlay.fit()
        self._fitted_size = size
        self._fitted_rung = rung
        self.needs_painting = True
        self.last_stirred = self.now
        quality_before = self.renderer.quality
        self.renderer.configure(rung.quality, rung.resolution)
        if self.scene and self.renderer.quality != quality_before:
            self.scene.rebuild()

    def close(self) -> None:
        self.close_screens()
        if self.scene:
            self.scene.close()
        assets.use_pack_art(None)
        self.renderer.close()
        self.overlay.close()
        self.devices.close()
        self.mixer.speakers.close()
