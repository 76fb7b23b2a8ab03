"""What every screen that shows a running game shares: the camera's keys and mouse."""

from typing import Final

from tanks3d.storage.settings import CAMERAS
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.scenes.base import AnyScene
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.cameras.rig import camera_title

_CAPTION_SECONDS: Final = 1.6
_DRAG_BUTTONS: Final = {"mouse1", "mouse2", "mouse3"}
DEGREES_PER_UNIT: Final = 0.3


class WatchingScreen(Screen):
    may_rest = False
    scene: AnyScene

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._caption, self._caption_until = "", 0.0

    def say(self, caption: str) -> None:
        self._caption, self._caption_until = caption, self.app.now + _CAPTION_SECONDS

    @property
    def caption(self) -> str:
        return self._caption if self.app.now < self._caption_until else ""

    def on_press(self, control: str) -> bool:
        rig, action = self.scene.rig, play_action(control, self.app.settings).action
        cameras = self.scene.cameras
        if action == "camera":
            self._use_camera((cameras.index(rig.name) + 1) % len(cameras))
        elif action.startswith("camera") and int(action[-1]) <= len(cameras):
            self._use_camera(int(action[-1]) - 1)
        elif control in ("wheel_up", "wheel_down"):
            rig.zoom(1 if control == "wheel_up" else -1)
        elif action == "mute":
            self.app.change_settings(later=True, mute=not self.app.settings.mute)
            self.say(tr("Sound off") if self.app.settings.mute else tr("Sound on"))
        return control != "mouse1"

    def _use_camera(self, index: int) -> None:
        name = self.scene.cameras[index]
        if self.scene.cameras is CAMERAS:
            self.app.change_settings(later=True, camera=name)
        self.scene.rig.select(name)
        self.say(tr("Camera {number}: {name}", number=index + 1, name=camera_title(name)))

    def on_point(self, dx: float, dy: float) -> None:
        dragging = (_DRAG_BUTTONS - {self.scene.fire_button}) & self.app.devices.held
        if dragging and not self.app.pointer.hotspot:
            self.scene.rig.orbit(dx * DEGREES_PER_UNIT, dy * DEGREES_PER_UNIT)
        else:
            self.scene.on_point()

    def on_release(self, control: str) -> None:
        if control in _DRAG_BUTTONS:
            self.scene.rig.release()

    def facts(self) -> object:
        return self.scene.facts(), self.caption

    def paint(self, canvas: Canvas) -> None:
        self.scene.paint(canvas)
        if self.caption and self.app.screens[-1] is self:
            widgets.pill(canvas, self.caption, canvas.height * 0.26)

    def paint_live(self, canvas: Canvas) -> None:
        self.scene.paint_live(canvas)
