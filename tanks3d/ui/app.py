"""The running program: the frame loop, the stack of screens, and what they all share."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from direct.showbase.ShowBase import ShowBase
from ursina import scene as ursina_scene

from tanks3d.errors import UserError
from tanks3d.match.clock import LONGEST_FRAME
from tanks3d.storage.records import Records
from tanks3d.storage.settings import Settings, SettingsFile
from tanks3d.ui.dispatch import Dispatcher, Pointer
from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.platform.engine import Display, is_software_renderer
from tanks3d.ui.screen import Scene, Screen
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.notices import Notices
from tanks3d.ui.toolkit.overlay import Overlay
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.entities.entity import new_entity
from tanks3d.view.render.renderer import Renderer

_SHORTEST_FRAME, _MENU_FRAME, _RESTING_FRAME = 1 / 250, 1 / 62, 1 / 25
_REST_AFTER: Final = 45
"""Seconds without input before the scene behind a menu stops."""
_SETTLED_AFTER: Final = 1.0


class App:
    def __init__(self, base: ShowBase, display: Display, *, remembers: bool = True) -> None:
        """An app that `remembers` nothing neither reads nor writes the player's files."""
        self.base, self.remembers = base, remembers
        self.now = self._last_input = self._last_drawn = 0.0
        self.notices = Notices()
        self._settings_file = SettingsFile(self.notify) if remembers else None
        stored = self._settings_file.values if self._settings_file else Settings()
        self.settings = stored.changed(
            camera=display.camera or stored.camera,
            quality=display.quality or stored.quality,
            rules=display.rules or stored.rules,
        )
        self._unsaved: dict[str, Any] = {}
        self.records = Records(self.notify)
        self.devices, self.mixer = Devices(base), Mixer(base.sfxManagerList[0])
        self.renderer = Renderer(base.win, new_entity(ursina_scene, "world"))
        self.overlay = Overlay(base.win)
        self.pointer, self._dispatcher = Pointer(self.devices, self.overlay), Dispatcher(self)
        self.screens: list[Screen] = []
        self.scene: Scene | None = None
        self._fitted: object = None
        self._facts: object = None
        self._dirty = True
        self._apply_settings()

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._stack_changed()

    def pop(self) -> None:
        self.screens.pop().on_close()
        self._stack_changed()
        if self.screens:
            self.screens[-1].on_uncovered()

    def close_screens(self, keep: int = 0) -> None:
        """With none left at the end of a frame, the program ends."""
        while len(self.screens) > keep:
            self.screens.pop().on_close()
        self._stack_changed()

    def back_to_first_screen(self) -> None:
        self.close_screens(keep=1)
        self.screens[0].on_uncovered()

    def _stack_changed(self) -> None:
        self._dirty, self._last_input = True, self.now
        self._dispatcher.stop_repeating()
        self.overlay.canvas.hotspots = []
        self._save_settings()

    def show_scene(self, scene: Scene) -> None:
        if self.scene:
            self.scene.close()
        self.scene = scene

    def notify(self, message: str, good: bool = False) -> None:
        self.notices.add(message, good)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Whatever a player can put right is shown to them, and the game goes on."""
        try:
            yield
        except UserError as error:
            self.notify(str(error))

    def change_settings(self, later: bool = False, **changes: Any) -> None:
        """`later` puts off saving until the screen changes, since a write can cost a frame."""
        self.settings = self.settings.changed(**changes)
        self._unsaved |= changes
        self._apply_settings()
        if not later:
            self._save_settings()

    def _save_settings(self) -> None:
        if self._settings_file and self._unsaved:
            self._settings_file.change(**self._unsaved)
        self._unsaved = {}

    @property
    def automatic_quality(self) -> str:
        return "fast" if is_software_renderer(self.base) else "high"

    def _apply_settings(self) -> None:
        settings = self.settings
        loud = 0 if settings.mute else 0.01
        self.mixer.set_volumes(settings.effects_volume * loud, settings.music_volume * loud)
        self.devices.set_fullscreen(settings.fullscreen)
        self._fit()

    def _fit(self) -> None:
        window, quality = self.base.win, self.settings.quality
        if (wanted := (window.get_x_size(), window.get_y_size(), quality)) == self._fitted:
            return
        self._fitted, was_high = wanted, self.renderer.high
        self.renderer.configure(
            (self.automatic_quality if quality == "auto" else quality) == "high"
        )
        self.overlay.fit(self.renderer.picture)
        self._dirty, self._last_input = True, self.now
        if self.scene and self.renderer.high != was_high:
            self.scene.rebuild()

    def run(self, until: Callable[[], bool]) -> None:
        try:
            self.run_while(lambda: bool(self.screens) and not until())
        finally:
            self.close()

    def run_while(self, wanted: Callable[[], bool]) -> None:
        before = time.perf_counter()
        while wanted():
            started = time.perf_counter()
            drew = self.frame(started - before)
            before = started
            in_menu = self.screens and self.screens[-1].may_rest
            pace = _RESTING_FRAME if not drew else _MENU_FRAME if in_menu else _SHORTEST_FRAME
            time.sleep(max(started + pace - time.perf_counter(), 0))

    def close(self) -> None:
        self.close_screens()
        if self.scene:
            self.scene.close()
        self.renderer.close()
        self.overlay.close()

    def redraw(self) -> None:
        self._dirty = True

    def frame(self, seconds: float, render: bool = True) -> bool:
        """Input, then the game, then the picture. False if there was no need to draw."""
        self.now += seconds
        self.notices.update(seconds)
        self._read_input()
        if self.screens:
            with self.reporting():
                self.screens[-1].update(seconds)
        if not self.screens:
            return False
        self._fit()
        self.mixer.update(seconds)
        top, idle = self.screens[-1], self.now - self._last_input
        resting = top.may_rest and (idle > _REST_AFTER or self.devices.away)
        running = not resting and not any(screen.freezes_scene for screen in self.screens)
        facts = (top.facts(), tuple(self.notices))
        changed = self._dirty or facts != self._facts
        # A still picture is drawn now and then all the same, in case another window covered it.
        needed = running or changed or idle < _SETTLED_AFTER or self.now > self._last_drawn + 1
        drawing = needed and not self.devices.minimised
        self.renderer.set_active(drawing)
        if drawing:
            self._dirty, self._facts, self._last_drawn = False, facts, self.now
            if self.scene:
                self.scene.draw(min(seconds, LONGEST_FRAME), running)
            self.overlay.paint(self._paint, top.paint_live, changed)
        if render:
            self.base.graphicsEngine.render_frame()
        return drawing

    def _paint(self, canvas: Canvas) -> None:
        first = len(self.screens) - 1
        while first and self.screens[first].shows_screen_below:
            first -= 1
        for screen in self.screens[first:]:
            canvas.hotspots.clear()
            screen.paint(canvas)
            canvas.layer()
        self.notices.paint(canvas)

    def _read_input(self) -> None:
        # Panda fetches the system's events only while rendering. A frame with nothing to draw
        # fetches them now, so that a key is not a whole frame late.
        self.renderer.set_active(False)
        self.base.graphicsEngine.render_frame()
        self.base.taskMgr.step()
        for event in self.devices.poll():
            if self.screens:
                self._last_input = self.now
                with self.reporting():
                    self._dispatcher.handle(event, self.screens[-1])
        if self.screens:
            with self.reporting():
                self._dispatcher.repeat(self.screens[-1])
