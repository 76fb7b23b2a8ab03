"""Watching a replay: seeking, stepping and changing its speed."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tanks3d.errors import UserError
from tanks3d.match.clock import clock_time
from tanks3d.match.playback import Playback
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.storage.recordings import replays
from tanks3d.text import tr, trc
from tanks3d.ui.app import App
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import pad_button
from tanks3d.ui.play.photo import PhotoScreen
from tanks3d.ui.play.watching import WatchingScreen
from tanks3d.ui.scenes.table import SCENES
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas
from tanks3d.view.cameras.poses import Framing

_SPEEDS: Final = (0.25, 0.5, 1, 2, 4, 8, 16)
_LEAP: Final = 5 * TICKS_PER_SECOND
_BAR_HEIGHT: Final = 84
_OWN_KEYS: Final = {"space": "choose", "tab": "next", "k": "previous", "f": "photo"}
_PHOTO_BUTTON: Final = "y"
"""The bar's buttons go by menu actions, so that a pad has them all."""


class ReplayScreen(WatchingScreen):
    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback, self.speed = playback, 1.0
        playback.seek(0)
        if not playback.length:
            raise UserError(tr("{path}: nothing happens in this replay", path=playback.path))
        self.freezes_scene = self._scrubbing = self._kept = False
        self._track = Box(0, 0, 1, 1)
        self._build_scene()
        app.mixer.tune(None)

    @property
    def paused(self) -> bool:
        return self.freezes_scene

    def _set_paused(self, paused: bool) -> None:
        self.freezes_scene = self.may_rest = paused
        self.app.mixer.engine(None)

    def _build_scene(self) -> None:
        self.scene = SCENES[self.playback.game.mode.name](self.app, self.playback.game)
        self.app.show_scene(self.scene)

    def seek(self, position: int) -> None:
        self.playback.seek(position)
        self._follow_stage()
        self.scene.leap()

    def _follow_stage(self) -> None:
        if self.scene.stage is not self.playback.game.stage:
            rig = self.scene.rig
            self._build_scene()
            self.scene.rig = rig

    def _advance(self) -> None:
        playback = self.playback
        if playback.position == playback.length:
            self._set_paused(True)
            return
        events = playback.step()
        self._follow_stage()
        self.scene.tick(events, audible=self.speed <= 2 and not self.paused)

    def update(self, seconds: float) -> None:
        self.scene.covered = Framing(1, bottom=_BAR_HEIGHT / self.app.overlay.size[1])
        self.scene.time_scale = self.speed
        if self._scrubbing:
            share = (self.app.pointer.on_canvas[0] - self._track.x) / self._track.width
            if (
                position := round(min(max(share, 0), 1) * self.playback.length)
            ) != self.playback.position:
                self.seek(position)
            self._scrubbing = "mouse1" in self.app.devices.held
        elif not self.paused:
            for _ in range(self.playback.runner.clock.ticks_due(min(seconds, 0.1), self.speed)):
                self._advance()
            self.scene.fraction = self.playback.runner.clock.fraction

    def _toggle(self) -> None:
        if self.playback.position == self.playback.length:
            self.seek(0)
        self._set_paused(not self.paused)

    def _single_step(self) -> None:
        self._set_paused(True)
        self._advance()
        self.scene.fraction = 1
        self.scene.draw(1 / TICKS_PER_SECOND, running=True)

    def _change_speed(self, step: int) -> None:
        self.speed = _SPEEDS[min(max(_SPEEDS.index(self.speed) + step, 0), len(_SPEEDS) - 1)]
        self.app.mixer.engine(None)

    def _keep(self) -> None:
        if not self._kept:
            self.app.notify(tr("Kept as {path}", path=replays.keep(self.playback.path)), good=True)
        self._kept = True

    def _take_photos(self) -> None:
        self._set_paused(True)
        self.app.push(PhotoScreen(self.app, self.scene))

    def _buttons(self) -> dict[str, tuple[str, Callable[[], object]]]:
        """By action: the label, and what it does."""
        position = self.playback.position
        return {
            "choose": (trc("replay", "Play") if self.paused else tr("Pause"), self._toggle),
            "next": (tr("Step"), self._single_step),
            "left": (tr("-5 s"), lambda: self.seek(position - _LEAP)),
            "right": (tr("+5 s"), lambda: self.seek(position + _LEAP)),
            "down": (tr("Slower"), partial(self._change_speed, -1)),
            "up": (tr("Faster"), partial(self._change_speed, 1)),
            "previous": (tr("Kept") if self._kept else tr("Keep"), self._keep),
            "photo": (tr("Photo"), self._take_photos),
            "back": (tr("Back"), self.app.pop),
        }

    def _key_for(self, action: str) -> str:
        devices, own = self.app.devices, {does: key for key, does in _OWN_KEYS.items()}
        if action in own and not devices.pad_in_use:
            return devices.key_label(own[action])
        if action == "photo" and devices.pad_in_use:
            return devices.pad_in_use.label(_PHOTO_BUTTON)
        return prompts.for_menu(devices, action)[0]

    def action_of(self, control: str) -> str:
        if pad_button(control) == _PHOTO_BUTTON:
            return "photo"
        return _OWN_KEYS.get(control) or super().action_of(control)

    def on_press(self, control: str) -> bool:
        for_camera = control.startswith(("wheel", "mouse")) or pad_button(control) == "back"
        if for_camera or not self.action_of(control):
            return super().on_press(control)
        return False

    def on_action(self, action: str) -> None:
        self._buttons()[action][1]()
        self.app.redraw()

    def on_point(self, dx: float, dy: float) -> None:
        if not self._scrubbing:
            super().on_point(dx, dy)

    def on_interrupted(self) -> None:
        self._set_paused(True)

    def on_close(self) -> None:
        self.app.mixer.engine(None)
        self.app.mixer.music.stop()

    def facts(self) -> object:
        return super().facts(), self.playback.position // 15, self.paused, self.speed, self._kept

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        playback = self.playback
        bar = Box(canvas.width / 2 - 450, canvas.height - _BAR_HEIGHT, 900, _BAR_HEIGHT - 6)
        canvas.panel(bar)
        canvas.swallow_clicks(bar)
        self._track = track = Box(bar.x + 76, bar.y + 14, bar.width - 220, 10)
        widgets.meter(canvas, track, playback.position / playback.length, palette.GOLD)
        for start in playback.stage_starts[:200]:
            canvas.panel(
                Box(track.x + track.width * start / playback.length, track.y - 3, 2, 16),
                palette.TEXT,
                0,
            )
        canvas.hotspot(track.inset(-10), partial(setattr, self, "_scrubbing", True))
        y = track.middle[1]
        canvas.text(f"{self.speed:g}×", bar.x + 38, y, tint=palette.GOLD, align=CENTRE)
        times = f"{clock_time(playback.position)} / {clock_time(playback.length)}"
        canvas.text(times, bar.right - 14, y, palette.SMALL, align=RIGHT)
        buttons = [(self._key_for(action), *button) for action, button in self._buttons().items()]
        widgets.key_buttons(canvas, Box(bar.x + 12, bar.y + 38, bar.width - 24, 30), buttons)
