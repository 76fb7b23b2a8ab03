"""Handing input to the top screen: as it is, or else as a click or a menu action that repeats."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.platform.devices import Devices, Input
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit.canvas import Hotspot
from tanks3d.ui.toolkit.overlay import Overlay

if TYPE_CHECKING:
    from tanks3d.ui.app import App

_REPEAT_AFTER: Final = 0.38
_REPEAT_EVERY: Final = 0.06


class Pointer:
    def __init__(self, devices: Devices, overlay: Overlay) -> None:
        self._devices, self._overlay = devices, overlay

    @property
    def on_canvas(self) -> tuple[float, float]:
        x, y = self._devices.pointer
        return x / self._overlay.scale, y / self._overlay.scale

    @property
    def in_view(self) -> tuple[float, float]:
        """From -1 to 1 across the window, and up it."""
        (x, y), (width, height) = self.on_canvas, self._overlay.size
        return 2 * x / width - 1, 1 - 2 * y / height

    @property
    def hotspot(self) -> Hotspot | None:
        spots = reversed(self._overlay.canvas.hotspots)
        return next((spot for spot in spots if spot.box.holds(*self.on_canvas)), None)


class Dispatcher:
    def __init__(self, app: App) -> None:
        self._app = app
        self._pointed_at = (0.0, 0.0)
        self._repeating, self._repeat_at = "", 0.0

    def stop_repeating(self) -> None:
        self._repeating = ""

    def repeat(self, top: Screen) -> None:
        """Call once a frame."""
        app, control = self._app, self._repeating
        if not control or app.now < self._repeat_at:
            return
        self._repeat_at = app.now + _REPEAT_EVERY
        app.redraw()
        if control != "mouse1":
            top.on_repeat(top.action_of(control))
        elif (hotspot := app.pointer.hotspot) and hotspot.repeats:
            hotspot.click()

    def handle(self, event: Input, top: Screen) -> None:
        if top.may_rest and event.kind != "point":
            self._app.redraw()
        match event.kind:
            case "press":
                self._press(event.name, top)
            case "release":
                if event.name == self._repeating:
                    self.stop_repeating()
                top.on_release(event.name)
            case "type":
                top.on_type(event.name)
            case "point":
                self._point(top)
            case "interrupted":
                if event.name:
                    self._app.notify(event.name)
                top.on_interrupted()
            case "closed":
                self._app.close_screens()

    def _point(self, top: Screen) -> None:
        (old_x, old_y), (x, y) = self._pointed_at, self._app.pointer.on_canvas
        self._pointed_at = x, y
        top.on_point(x - old_x, y - old_y)
        if (hotspot := self._app.pointer.hotspot) and hotspot.hover:
            hotspot.hover()
            self._app.redraw()

    def _press(self, control: str, top: Screen) -> None:
        app = self._app
        if top.may_rest:  # in a menu, going on dismisses what there has been time to read
            app.notices.dismiss()
        if control == "f11":
            app.change_settings(fullscreen=not app.settings.fullscreen)
        elif top.on_press(control):
            pass
        elif control == "mouse1":
            if hotspot := app.pointer.hotspot:
                if hotspot.repeats:
                    self._start_repeating(control)
                hotspot.click()
        elif action := top.action_of(control):
            if action not in ("choose", "back"):
                self._start_repeating(control)
            top.on_action(action)
        elif play_action(control, app.settings.keys)[1] == "mute":
            app.change_settings(mute=not app.settings.mute)

    def _start_repeating(self, control: str) -> None:
        self._repeating, self._repeat_at = control, self._app.now + _REPEAT_AFTER
