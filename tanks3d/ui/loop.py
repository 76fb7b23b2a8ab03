"""The frame loop: input, then the top screen, then the picture if anything has moved."""

import time
from collections.abc import Callable
from typing import Final

from tanks3d.match.clock import LONGEST_FRAME
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dispatch import Dispatcher
from tanks3d.ui.garbage import collect_between_scenes, spare_what_is_loaded
from tanks3d.ui.layer import Layer
from tanks3d.ui.platform.awake import KeepAwake
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.entrance import Entrance
from tanks3d.view.render.quality import FAST
from tanks3d.view.ursina_loop import is_animating

# All of these are in seconds.
_PLAY_FRAME: Final = 1 / 250
_MENU_FRAME: Final = 1 / 62
_UNDRAWN_FRAME: Final = 1 / 25
"""The least time that each kind of frame takes, so that the loop never spins."""
_REST_AFTER: Final = 45
"""How long a menu is left alone before the scene behind it stops."""
_ABANDONED_AFTER: Final = 300
"""How long a game in play is left alone before the screen may sleep."""
_SETTLED_AFTER: Final = 1.0
"""How long a still picture is drawn after input, while the camera comes to rest."""
_STILL_REDRAWN_EVERY: Final = 1.0
"""A still picture is drawn now and then all the same, in case another window covered it."""
_POINTER_LINGERS: Final = 1.0


class Loop:
    """Runs an app, one frame after another."""

    def __init__(self, app: App) -> None:
        spare_what_is_loaded()
        self.app = app
        self._dispatcher = Dispatcher(app)
        self._entrance = Entrance()
        self._painted_facts: object = None
        self._last_drawn = 0.0
        self._last_pointed = -_POINTER_LINGERS
        self._scene_moved = False
        """Whether the last frame drew a moving scene, and so tells how fast this computer is."""

    def run(self, until: Callable[[], bool]) -> None:
        """Runs in real time, until the last screen closes or `until` returns true."""
        app = self.app
        awake = KeepAwake()
        scene_id: int | None = None  # not the scene itself, which would keep it alive
        previous_start = time.perf_counter()
        while app.screens and not until():
            start = time.perf_counter()
            seconds = start - previous_start
            previous_start = start
            if self._scene_moved:
                app.ladders.ladder.time_frame(seconds)
            drew = self.frame(seconds)
            if id(app.scene) != scene_id:
                scene_id = id(app.scene)
                collect_between_scenes()
            awake.set(self.pad_player_is_here)
            time_taken = time.perf_counter() - start
            time.sleep(max(self._shortest_frame(drew) - time_taken, 0))

    def _shortest_frame(self, drew: bool) -> float:
        if not drew:
            return _UNDRAWN_FRAME
        if self.app.screens[-1].may_rest:
            return _MENU_FRAME
        return _PLAY_FRAME

    @property
    def pad_player_is_here(self) -> bool:
        """Whether someone is using a pad, which the desktop would mistake for nobody being here."""
        app = self.app
        if not app.screens or not app.devices.pad_in_use or app.devices.away:
            return False
        patience = _REST_AFTER if app.screens[-1].may_rest else _ABANDONED_AFTER
        return app.idle_seconds < patience

    def frame(self, seconds: float, render: bool = True) -> bool:
        """Runs one frame, `seconds` after the last. Returns false if there was no need to draw."""
        app = self.app
        app.now += seconds
        app.notices.update(seconds)
        self._read_input()
        app.renderer.workload.begin_frame()
        with app.reporting():
            self._update(seconds)
        if not app.screens:
            return False
        app.fit()
        self._update_window()
        drawing = self._draw(seconds)
        app.mixer.update(seconds, is_hurried=app.renderer.workload.is_full)
        if render:
            app.base.graphicsEngine.render_frame()
            if drawing and app.scene and not app.renderer.draws_soundly():
                self._give_up_quality()
        return drawing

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

    def _update(self, seconds: float) -> None:
        screens = self.app.screens
        for screen in screens:
            screen.before_update()
        if screens:
            screens[-1].update(seconds)
        for screen in screens[::-1]:  # a copy, since a screen may close itself
            screen.after_update(seconds)

    def _update_window(self) -> None:
        app = self.app
        if app.window:
            pointer_is_still = app.now > self._last_pointed + _POINTER_LINGERS
            hide_pointer = app.screens[-1].hides_pointer and pointer_is_still
            app.window.update(focused=not app.devices.away, hide_pointer=hide_pointer)

    def _scene_runs(self, top: Layer) -> bool:
        """Whether time passes in the 3D scene. It stops in a pause, and behind a forgotten menu."""
        app = self.app
        if any(screen.freezes_scene for screen in app.screens):
            return False
        left_alone = app.idle_seconds > _REST_AFTER or app.devices.away
        if top.may_rest and left_alone:
            return is_animating()  # what has begun may finish
        return True

    def _draw(self, seconds: float) -> bool:
        """Sets up the scene and the screens for rendering, unless the picture would be the same."""
        app = self.app
        top = app.screens[-1]
        running = self._scene_runs(top)
        facts = (top.facts(), tuple(app.notices), app.devices.pad_in_use)
        repaint = app.needs_painting or facts != self._painted_facts
        settling = app.idle_seconds < _SETTLED_AFTER
        overdue = app.now > self._last_drawn + _STILL_REDRAWN_EVERY
        drawing = (running or repaint or settling or overdue) and not app.devices.minimised

        self._scene_moved = drawing and running and not app.devices.away
        app.renderer.set_active(drawing)
        if not drawing:
            return False
        app.needs_painting = False
        self._painted_facts = facts
        self._last_drawn = app.now
        if app.scene:
            app.scene.draw(min(seconds, LONGEST_FRAME), running)
        app.overlay.paint(self._paint, top.paint_live, repaint)
        self._entrance.update(app.screens, seconds)
        slides = top.slides_in and not app.settings.calm
        app.overlay.canvas.slide(self._entrance.drop if slides else 0)
        return True

    def _paint(self, canvas: Canvas) -> None:
        """Paints the top screen, over those that show through it."""
        screens = self.app.screens
        lowest = len(screens) - 1
        while lowest > 0 and screens[lowest].shows_screen_below:
            lowest -= 1
        for screen in screens[lowest:]:
            canvas.hotspots.clear()  # only the top screen can be clicked
            canvas.sliding_layer()  # and only the top one, which is the last, slides
            screen.paint(canvas)
        canvas.layer()
        self.app.notices.paint(canvas)

    def _give_up_quality(self) -> None:
        app = self.app
        if app.renderer.asked_for == FAST.name:
            app.notify(tr("The graphics driver cannot draw part of the picture. Try updating it."))
        else:
            app.ladders.rule_out(app.renderer.asked_for)
            app.notify(tr("The graphics driver cannot draw that quality, so it was lowered."))
