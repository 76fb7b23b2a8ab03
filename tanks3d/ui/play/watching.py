"""What every screen that shows a running game shares: the camera's keys and mouse."""

from typing import Final

from tanks3d.storage.settings import CAMERAS
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.scenes.base import AnyScene
from tanks3d.ui.scenes.hud.foot import Foot
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.cameras.rig import camera_title

LONGEST_STEP: Final = 0.25
"""Seconds. A screen's own timers count no frame as longer, so a slow one skips nothing unseen."""
DEGREES_PER_UNIT: Final = 0.3
"""How far the camera turns when the mouse is dragged one unit of the canvas."""
WHEEL_STEPS: Final = {"wheel_up": 1, "wheel_down": -1}

_CAPTION_SECONDS: Final = 1.6
_DRAG_BUTTONS: Final = {"mouse1", "mouse2", "mouse3"}
_CAMERA_ACTIONS: Final = {f"camera{index + 1}": index for index in range(len(CAMERAS))}


class WatchingScreen(Screen):
    """Paints its scene's HUD, and lets the player change, turn and zoom the camera."""

    may_rest = False
    slides_in = False
    scene: AnyScene

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._caption = ""
        self._caption_until = 0.0

    def say(self, caption: str) -> None:
        """Show a few words over the field for a moment."""
        self._caption = caption
        self._caption_until = self.app.now + _CAPTION_SECONDS

    @property
    def caption(self) -> str:
        return self._caption if self.app.now < self._caption_until else ""

    def on_press(self, control: str) -> bool:
        action = play_action(control, self.app.settings).action
        cameras = self.scene.cameras
        if action == "camera":
            following = cameras.index(self.scene.rig.name) + 1
            self._use_camera(following % len(cameras))
        elif action in _CAMERA_ACTIONS and _CAMERA_ACTIONS[action] < len(cameras):
            self._use_camera(_CAMERA_ACTIONS[action])
        elif control in WHEEL_STEPS:
            self.scene.rig.zoom(WHEEL_STEPS[control])
        elif action == "mute":
            self.app.change_settings(later=True, mute=not self.app.settings.mute)
            self.say(tr("Sound off") if self.app.settings.mute else tr("Sound on"))
        return control != "mouse1"  # a click may still be meant for a hotspot

    def _use_camera(self, index: int) -> None:
        name = self.scene.cameras[index]
        if self.scene.cameras is CAMERAS:  # a bonus game's own cameras are not remembered
            self.app.change_settings(later=True, camera=name)
        self.scene.rig.select(name)
        self.say(tr("Camera {number}: {name}", number=index + 1, name=camera_title(name)))

    def on_point(self, dx: float, dy: float) -> None:
        drag_buttons = _DRAG_BUTTONS - {self.scene.fire_button}
        dragging = not drag_buttons.isdisjoint(self.app.devices.held)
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
        if self.app.screens[-1] is self:
            canvas.layer()
            foot = Foot(canvas, self.scene.room_for_foot(canvas))
            self.paint_foot(canvas, foot)
            self.scene.foot_top = foot.top

    def paint_foot(self, canvas: Canvas, foot: Foot) -> None:
        """Paint what is shown only while no other screen lies over this one."""
        if self.caption:
            foot.paint_words(self.caption)

    def paint_live(self, canvas: Canvas) -> None:
        self.scene.paint_live(canvas)
