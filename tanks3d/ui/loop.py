"""The frame loop: input, then the top screen, then the picture if anything has moved."""

import time
from collections.abc import Callable
from typing import Final

from tanks3d.match.clock import LONGEST_FRAME
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dispatch import Dispatcher
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.render.quality import FAST
from tanks3d.view.ursina_loop import is_animating

_SHORTEST_FRAME, _MENU_FRAME, _RESTING_FRAME = 1 / 250, 1 / 62, 1 / 25
_REST_AFTER: Final = 45
"""Seconds without input before the scene behind a menu stops."""
_SETTLED_AFTER: Final = 1.0
_POINTER_LINGERS: Final = 1.0


class Loop:
    def __init__(self, app: App) -> None:
        self.app, self._dispatcher = app, Dispatcher(app)
        self._facts: object = None
        self._last_drawn, self._last_pointed = 0.0, -_POINTER_LINGERS
        self._moving = False

    def run(self, until: Callable[[], bool]) -> None:
        app, before = self.app, time.perf_counter()
        while app.screens and not until():
            started = time.perf_counter()
            if self._moving:
                app.ladders.ladder.time_frame(started - before)
            drew = self.frame(started - before)
            before = started
            in_menu = app.screens and app.screens[-1].may_rest
            pace = _RESTING_FRAME if not drew else _MENU_FRAME if in_menu else _SHORTEST_FRAME
            time.sleep(max(started + pace - time.perf_counter(), 0))

    def frame(self, seconds: float, render: bool = True) -> bool:
        """False if there was no need to draw."""
        app = self.app
        app.now += seconds
        app.notices.update(seconds)
        self._read_input()
        with app.reporting():
            self._update(seconds)
        if not app.screens:
            return False
        app.fit()
        app.mixer.update(seconds)
        drawing = self._draw(seconds)
        if render:
            app.base.graphicsEngine.render_frame()
            if drawing and app.scene and not app.renderer.draws_soundly():
                self._give_up_quality()
        return drawing

    def _give_up_quality(self) -> None:
        app = self.app
        if app.renderer.asked_for == FAST.name:
            app.notify(tr("The graphics driver cannot draw part of the picture. Try updating it."))
        else:
            app.ladders.rule_out(app.renderer.asked_for)
            app.notify(tr("The graphics driver cannot draw that quality, so it was lowered."))

    def _update(self, seconds: float) -> None:
        screens = self.app.screens
        for screen in screens:
            screen.before_update()
        if screens:
            screens[-1].update(seconds)
        for screen in screens[::-1]:
            screen.after_update(seconds)

    def _draw(self, seconds: float) -> bool:
        app = self.app
        top, idle, devices = app.screens[-1], app.now - app.last_stirred, app.devices
        left_alone = idle > _REST_AFTER or devices.away
        resting = top.may_rest and left_alone and not is_animating()
        running = not resting and not any(screen.freezes_scene for screen in app.screens)
        facts = (top.facts(), tuple(app.notices), devices.pad_in_use)
        changed = app.needs_painting or facts != self._facts
        # A still picture is drawn now and then all the same, in case another window covered it.
        needed = running or changed or idle < _SETTLED_AFTER or app.now > self._last_drawn + 1
        drawing = needed and not devices.minimised
        self._moving = drawing and running and not devices.away
        app.renderer.set_active(drawing)
        if app.window:
            pointer_rests = app.now > self._last_pointed + _POINTER_LINGERS
            app.window.update(not devices.away, top.hides_pointer and pointer_rests)
        if drawing:
            app.needs_painting, self._facts, self._last_drawn = False, facts, app.now
            if app.scene:
                app.scene.draw(min(seconds, LONGEST_FRAME), running)
            app.overlay.paint(self._paint, top.paint_live, changed)
        return drawing

    def _paint(self, canvas: Canvas) -> None:
        screens = self.app.screens
        first = len(screens) - 1
        while first and screens[first].shows_screen_below:
            first -= 1
        for screen in screens[first:]:
            canvas.hotspots.clear()
            screen.paint(canvas)
            canvas.layer()
        self.app.notices.paint(canvas)

    def _read_input(self) -> None:
        app = self.app
        # Panda fetches the system's events only while rendering. A frame with nothing to draw
        # fetches them now, so that a key is not a whole frame late.
        app.renderer.set_active(False)
        app.base.graphicsEngine.render_frame()
        app.base.taskMgr.step()
        for event in app.devices.poll(app.now):
            if event.kind == "point":
                self._last_pointed = app.now
            if app.screens:
                app.last_stirred = app.now
                with app.reporting():
                    self._dispatcher.handle(event, app.screens[-1])
        if app.screens:
            with app.reporting():
                self._dispatcher.after_events(app.screens[-1])
