"""Handing input to the top screen: as it is, or else as a click or a menu action that repeats."""

from typing import Final

from tanks3d.ui.app import App
from tanks3d.ui.layer import Layer
from tanks3d.ui.platform.actions import asks_for_fullscreen, play_action
from tanks3d.ui.platform.devices import Input

_REPEAT_AFTER: Final = 0.38
_REPEAT_EVERY: Final = 0.06
"""A held key repeats its action after and at these times, in seconds."""
_NEVER_REPEATED: Final = ("choose", "back")


class Dispatcher:
    """Turns input events into calls of the top screen's methods."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._pointed_at = (0.0, 0.0)
        self._repeating = ""
        """The key or button that is being held, if it repeats."""
        self._repeat_at = 0.0
        self._repeating_on: Layer | None = None

    def after_events(self, top: Layer) -> None:
        """Call once a frame, when its events have been handled."""
        self._repeat(top)
        self._follow_caret(top)

    def _follow_caret(self, top: Layer) -> None:
        spot = top.typing_spot()
        if spot is None:
            self._app.devices.follow_typing(None)
        else:
            x, y = spot
            scale = self._app.overlay.scale
            self._app.devices.follow_typing((round(x * scale), round(y * scale)))

    def _repeat(self, top: Layer) -> None:
        app = self._app
        if top is not self._repeating_on:
            self._repeating = ""
        if not self._repeating or app.now < self._repeat_at:
            return
        self._repeat_at = app.now + _REPEAT_EVERY
        app.redraw()
        if self._repeating != "mouse1":
            top.on_repeat(top.action_of(self._repeating))
            return
        hotspot = app.pointer.hotspot
        if hotspot and hotspot.repeats:
            hotspot.click()

    def handle(self, event: Input, top: Layer) -> None:
        if top.may_rest and event.kind != "point":
            self._app.redraw()
        match event.kind:
            case "press":
                self._press(event.name, top)
            case "release":
                if event.name == self._repeating:
                    self._repeating = ""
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

    def _point(self, top: Layer) -> None:
        old_x, old_y = self._pointed_at
        x, y = self._app.pointer.on_canvas
        self._pointed_at = x, y
        top.on_point(x - old_x, y - old_y)
        hotspot = self._app.pointer.hotspot
        if hotspot and hotspot.hover:
            hotspot.hover()
            self._app.redraw()

    def _press(self, control: str, top: Layer) -> None:
        app = self._app
        if app.now < top.deaf_until:
            top.wait_for_rest()
            return
        if top.may_rest:  # in a menu, going on dismisses what there has been time to read
            app.notices.dismiss()
        if asks_for_fullscreen(control, app.devices.held, app.settings):
            app.change_settings(fullscreen=not app.settings.fullscreen)
            return
        if top.on_press(control):
            return
        if control == "mouse1":
            self._click(top)
        elif action := top.action_of(control):
            if action not in _NEVER_REPEATED:
                self._start_repeating(control, top)
            top.on_action(action)
        elif play_action(control, app.settings).action == "mute":
            app.change_settings(mute=not app.settings.mute)

    def _click(self, top: Layer) -> None:
        if hotspot := self._app.pointer.hotspot:
            if hotspot.repeats:
                self._start_repeating("mouse1", top)
            hotspot.click()

    def _start_repeating(self, control: str, top: Layer) -> None:
        self._repeating_on = top
        self._repeating = control
        self._repeat_at = self._app.now + _REPEAT_AFTER
