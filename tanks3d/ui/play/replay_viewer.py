"""Watching a replay: seeking, stepping and changing its speed."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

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
from tanks3d.ui.scenes.base import AnyScene
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.cursor import stepped
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.view.cameras.poses import Framing

_SPEEDS: Final = (0.25, 0.5, 1, 2, 4, 8, 16)
_FASTEST_WITH_SOUND: Final = 2
_LEAP_TICKS: Final = 5 * TICKS_PER_SECOND
_LONGEST_FRAME: Final = 0.1
"""Seconds. At high speeds, catching up with a longer frame would make the next one longer still."""
_TICKS_PER_REPAINT: Final = 15

_BAR_WIDTH: Final = 900
_BAR_HEIGHT: Final = 84
"""With the gap under it."""
_BAR_GAP: Final = 6
_TRACK_HEIGHT: Final = 10
_MOST_STAGE_MARKS: Final = 200

_OWN_KEYS: Final = {"choose": "space", "next": "tab", "previous": "k", "photo": "f"}
"""By action. The bar's buttons go by menu actions, so that a pad has them all."""
_PHOTO_BUTTON: Final = "y"


class _Button(NamedTuple):
    label: str
    press: Callable[[], object]


class ReplayScreen(WatchingScreen):
    """A recorded game, with a bar of buttons and a track along which to seek."""

    def __init__(self, app: App, playback: Playback, scene_type: type[AnyScene]) -> None:
        super().__init__(app)
        self.playback = playback
        self.speed = 1.0
        self._scene_type = scene_type
        playback.seek(0)
        if not playback.length:
            raise UserError(tr("{path}: nothing happens in this replay", path=playback.path))
        self._scrubbing = False
        """Whether the mouse is dragging along the track."""
        self._kept = False
        self._track = Box(0, 0, 1, 1)
        """Where it was last painted."""
        self._build_scene()
        app.mixer.tune(None)

    @property
    def paused(self) -> bool:
        return self.freezes_scene

    def _set_paused(self, paused: bool) -> None:
        self.freezes_scene = paused
        self.may_rest = paused
        self.app.mixer.engine(None)

    @property
    def _at_the_end(self) -> bool:
        return self.playback.position == self.playback.length

    def _build_scene(self) -> None:
        self.scene = self._scene_type(self.app, self.playback.game)
        self.app.show_scene(self.scene)

    def seek(self, position: int) -> None:
        self.playback.seek(position)
        self._follow_stage()
        self.scene.leap()

    def _follow_stage(self) -> None:
        """When the replay has gone on to another stage, show that from the same camera."""
        if self.scene.stage is not self.playback.game.stage:
            rig = self.scene.rig
            self._build_scene()
            self.scene.rig = rig

    def _play_one_tick(self) -> None:
        if self._at_the_end:
            self._set_paused(True)
            return
        events = self.playback.step()
        self._follow_stage()
        self.scene.tick(events, audible=self.speed <= _FASTEST_WITH_SOUND and not self.paused)

    def update(self, seconds: float) -> None:
        _, window_height = self.app.overlay.size
        self.scene.covered = Framing(1, bottom=_BAR_HEIGHT / window_height)
        self.scene.time_scale = self.speed
        if self._scrubbing:
            self._scrub()
        elif not self.paused:
            clock = self.playback.runner.clock
            for _ in range(clock.ticks_due(min(seconds, _LONGEST_FRAME), self.speed)):
                self._play_one_tick()
            self.scene.fraction = self.playback.runner.clock.fraction  # a new stage has a new clock

    def _start_scrubbing(self) -> None:
        self._scrubbing = True

    def _scrub(self) -> None:
        """Seek to where the mouse is on the track, until its button is let go."""
        x, _ = self.app.pointer.on_canvas
        share = (x - self._track.x) / self._track.width
        position = round(min(max(share, 0), 1) * self.playback.length)
        if position != self.playback.position:
            self.seek(position)
        self._scrubbing = "mouse1" in self.app.devices.held

    def _play_or_pause(self) -> None:
        if self._at_the_end:
            self.seek(0)
        self._set_paused(not self.paused)

    def _single_step(self) -> None:
        self._set_paused(True)
        self._play_one_tick()
        self.scene.fraction = 1
        self.scene.draw(1 / TICKS_PER_SECOND, running=True)

    def _change_speed(self, step: int) -> None:
        self.speed = _SPEEDS[stepped(_SPEEDS.index(self.speed), step, len(_SPEEDS), wraps=False)]
        self.app.mixer.engine(None)

    def _keep(self) -> None:
        if not self._kept:
            path = replays.keep(self.playback.path)
            self.app.notify(tr("Kept as {path}", path=path), good=True)
            self._kept = True

    def _take_photos(self) -> None:
        self._set_paused(True)
        self.app.push(PhotoScreen(self.app, self.scene))

    def _buttons(self) -> dict[str, _Button]:
        """The bar's buttons, by the action that presses each."""
        position = self.playback.position
        play_or_pause = trc("replay", "Play") if self.paused else tr("Pause")
        return {
            "choose": _Button(play_or_pause, self._play_or_pause),
            "next": _Button(tr("Step"), self._single_step),
            "left": _Button(tr("-5 s"), partial(self.seek, position - _LEAP_TICKS)),
            "right": _Button(tr("+5 s"), partial(self.seek, position + _LEAP_TICKS)),
            "down": _Button(tr("Slower"), partial(self._change_speed, -1)),
            "up": _Button(tr("Faster"), partial(self._change_speed, 1)),
            "previous": _Button(tr("Kept") if self._kept else tr("Keep"), self._keep),
            "photo": _Button(tr("Photo"), self._take_photos),
            "back": _Button(tr("Back"), self.app.pop),
        }

    def _key_for(self, action: str) -> str:
        """The label of the key, or of the pad's button, that gives an action."""
        devices = self.app.devices
        pad = devices.pad_in_use
        if pad and action == "photo":
            return pad.label(_PHOTO_BUTTON)
        if not pad and action in _OWN_KEYS:
            return devices.key_label(_OWN_KEYS[action])
        return prompts.for_menu(devices, action)[0]

    def action_of(self, control: str) -> str:
        if pad_button(control) == _PHOTO_BUTTON:
            return "photo"
        for action, key in _OWN_KEYS.items():
            if control == key:
                return action
        return super().action_of(control)

    def on_press(self, control: str) -> bool:
        """The bar has the first claim on a press. What it does not use may move the camera."""
        for_camera = control.startswith(("wheel", "mouse")) or pad_button(control) == "back"
        if for_camera or not self.action_of(control):
            return super().on_press(control)
        return False

    def on_action(self, action: str) -> None:
        self._buttons()[action].press()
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
        rough_position = self.playback.position // _TICKS_PER_REPAINT
        return super().facts(), rough_position, self.paused, self.speed, self._kept

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        strip = Layout(canvas.box).bottom(_BAR_HEIGHT).centred(_BAR_WIDTH)
        bar = Layout(strip).top(_BAR_HEIGHT - _BAR_GAP)
        canvas.panel(bar)
        canvas.swallow_clicks(bar)
        room = Layout(bar)
        self._paint_progress(canvas, room.top(38))
        buttons = [
            (self._key_for(action), button.label, button.press)
            for action, button in self._buttons().items()
        ]
        widgets.key_buttons(canvas, room.top(30).inset(12, 0), buttons)

    def _paint_progress(self, canvas: Canvas, box: Box) -> None:
        """The speed, the track with a mark where each stage starts, and the time."""
        playback = self.playback
        row = Layout(box)
        canvas.label(f"{self.speed:g}×", row.left(76), tint=palette.GOLD)
        row.right(14)
        times = f"{clock_time(playback.position)} / {clock_time(playback.length)}"
        canvas.label(times, row.right(130), palette.SMALL, align=RIGHT)

        track = row.rest.centred(height=_TRACK_HEIGHT)
        self._track = track
        widgets.meter(canvas, track, playback.position / playback.length, palette.GOLD)
        first_mark = Layout(track.inset(0, -3)).left(2)
        for start in playback.stage_starts[:_MOST_STAGE_MARKS]:
            mark = first_mark.moved(right=track.width * start / playback.length)
            canvas.panel(mark, palette.TEXT, cut=0)
        canvas.hotspot(track.inset(-10), self._start_scrubbing)
