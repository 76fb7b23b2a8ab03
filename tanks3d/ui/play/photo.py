"""Photo mode: the game stands still, the camera is free, and one key saves the picture."""

from datetime import datetime
from typing import Final

from tanks3d.rules.buttons import DX, DY, FACING_NAMES
from tanks3d.storage.files import pictures_folder, unused_path
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import menu_action, pad_button
from tanks3d.ui.platform.snapshots import save_picture
from tanks3d.ui.play.watching import DEGREES_PER_UNIT, WHEEL_STEPS
from tanks3d.ui.scenes.base import AnyScene
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.cameras.free import free_pose, moved

_TURN_RATE: Final = 70
"""Degrees a second."""
_ZOOM_RATE: Final = 1.2
_ZOOM_PER_WHEEL_STEP: Final = 0.14
_DRAG_PER_SECOND: Final = 400
"""Dragging the mouse this far moves the camera as much as holding a key for a second."""
_HINT_SECONDS: Final = 5
_SHUTTER_FRAMES: Final = 4
"""A new resolution's first frame can be blank, and each side of the window needs a bare one."""
_TURN_BUTTON: Final = "x"
"""While it is held, a pad's directions turn the camera and do not move it."""
_WAYS: Final = ("up", "left", "down", "right")


class PhotoScreen(Screen):
    """Takes over a scene's camera, and gives it back on closing."""

    freezes_scene = True

    def __init__(self, app: App, scene: AnyScene) -> None:
        super().__init__(app)
        self._scene = scene
        self._pose = free_pose(scene.diorama.poses[0])
        self._hint_until = app.now + _HINT_SECONDS
        self._frames_to_shutter = 0
        self._move()

    def _move(self, **changes: float) -> None:
        self._pose = moved(self._pose, self._scene.diorama.size, **changes)
        self._scene.rig.free = self._pose
        self.app.last_stirred = self.app.now

    def update(self, seconds: float) -> None:
        if self._frames_to_shutter:
            self._count_down()
        held = self.app.devices.held
        turning = any(pad_button(control) == _TURN_BUTTON for control in held)
        for control in held:
            action = menu_action(control, self.app.settings)
            if action in ("previous", "next"):
                closer = control == "page_up" or pad_button(control) == "rb"
                zoom = _ZOOM_RATE * seconds
                self._move(zoom=zoom if closer else -zoom)
            elif action in FACING_NAMES:
                way = FACING_NAMES.index(action)
                right = DX[way] * seconds
                up = -DY[way] * seconds
                if turning or control.startswith("arrow"):
                    self._move(yaw=-_TURN_RATE * right, pitch=_TURN_RATE * up)
                else:
                    self._move(right=right, ahead=up)

    def _count_down(self) -> None:
        """Save the picture once the window has been drawn without hints."""
        self._frames_to_shutter -= 1
        if not self._frames_to_shutter:
            path = unused_path(pictures_folder(), f"{datetime.now():%Y-%m-%d %H.%M.%S}", ".png")
            self.app.taking_photo = False
            save_picture(self.app.base.win, path)
            self.app.notify(tr("Saved as {path}", path=path), good=True)

    def on_press(self, control: str) -> bool:
        if control in WHEEL_STEPS:
            self._move(zoom=_ZOOM_PER_WHEEL_STEP * WHEEL_STEPS[control])
        return control.startswith(("wheel", "mouse"))

    def on_action(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        elif action == "choose":
            self.app.notices.dismiss(older_than=0)
            self.app.mixer.play("menu_choose")
            self.app.taking_photo = True
            self._hint_until = 0
            self._frames_to_shutter = _SHUTTER_FRAMES

    def on_point(self, dx: float, dy: float) -> None:
        held = self.app.devices.held
        if "mouse1" in held:
            self._move(yaw=dx * DEGREES_PER_UNIT, pitch=dy * DEGREES_PER_UNIT)
        elif held & {"mouse2", "mouse3"}:
            self._move(right=-dx / _DRAG_PER_SECOND, ahead=dy / _DRAG_PER_SECOND)
        elif not self._frames_to_shutter:
            self._hint_until = self.app.now + _HINT_SECONDS

    def on_close(self) -> None:
        self.app.taking_photo = False
        self._scene.rig.free = None
        self._scene.rig.ease()

    @property
    def _shows_hints(self) -> bool:
        return self.app.now < self._hint_until

    def facts(self) -> object:
        return self._shows_hints

    def paint(self, canvas: Canvas) -> None:
        if not self._shows_hints:
            return
        devices = self.app.devices
        if pad := devices.pad_in_use:
            move = [pad.label(way) for way in _WAYS]
            turn = [pad.label(_TURN_BUTTON), *move]
        else:
            move = [devices.key_label(key) for key in "wasd"]
            turn = [devices.key_label(f"arrow_{way}") for way in _WAYS]
        parts = [
            (move, tr("Move")),
            (turn, tr("Turn")),
            (prompts.for_menu(devices, "previous", "next"), tr("Zoom")),
            (prompts.for_menu(devices, "choose"), tr("Save")),
            (prompts.for_menu(devices, "back"), tr("Back")),
        ]
        widgets.hints(canvas, parts)
