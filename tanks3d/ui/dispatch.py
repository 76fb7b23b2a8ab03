"""Handing input to the top screen: as it is, or else as a click or a menu action that repeats."""

from typing import Final

from tanks3d.ui.app import App
from tanks3d.ui.layer import Layer
from tanks3d.ui.platform.actions import asks_for_fullscreen, play_action
from tanks3d.ui.platform.devices import Input

_REPEAT_AFTER: Final = 0.38
_REPEAT_EVERY: Final = 0.06


class Dispatcher:
    def __init__(self, app: App) -> None:
        self._app = app
        self._pointed_at = (0.0, 0.0)
        self._repeating, self._repeat_at = "", 0.0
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
            scale = self._app.overlay.scale
            self._app.devices.follow_typing((round(spot[0] * scale), round(spot[1] * scale)))

    def _repeat(self, top: Layer) -> None:
        app, control = self._app, self._repeating
        if top is not self._repeating_on:
            self._repeating = ""
        if not self._repeating or app.now < self._repeat_at:
            return
        self._repeat_at = app.now + _REPEAT_EVERY
        app.redraw()
        if control != "mouse1":
            top.on_repeat(top.action_of(control))
        elif (hotspot := app.pointer.hotspot) and hotspot.repeats:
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
        (old_x, old_y), (x, y) = self._pointed_at, self._app.pointer.on_canvas
        self._pointed_at = x, y
        top.on_point(x - old_x, y - old_y)
        if (hotspot := self._app.pointer.hotspot) and hotspot.hover:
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
        elif top.on_press(control):
            pass
        elif control == "mouse1":
            if hotspot := app.pointer.hotspot:
                if hotspot.repeats:
                    self._start_repeating(control, top)
                hotspot.click()
        elif action := top.action_of(control):
            if action not in ("choose", "back"):
                self._start_repeating(control, top)
            top.on_action(action)
        elif play_action(control, app.settings).action == "mute":
            app.change_settings(mute=not app.settings.mute)

    def _start_repeating(self, control: str, top: Layer) -> None:
        self._repeating_on = top
        self._repeating, self._repeat_at = control, self._app.now + _REPEAT_AFTER
