"""Getting the scene onto the window: cameras, split screen, and each quality's buffers."""

from collections.abc import Sequence
from math import radians, tan
from typing import Final

import numpy as np
from panda3d.core import (
    AntialiasAttrib,
    BitMask32,
    Camera,
    DisplayRegion,
    GraphicsOutput,
    LMatrix4,
    NodePath,
    PerspectiveLens,
    PTA_LVecBase4f,
    Texture,
)

from tanks3d.rules.game import MOST_SEATS
from tanks3d.view.cameras.poses import Pose, pane_aspect, panes, sight
from tanks3d.view.render.buffers import Buffers, NoBuffer
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.finishing import finishing_camera
from tanks3d.view.render.lighting import Lighting
from tanks3d.view.render.quality import BY_NAME, FAST
from tanks3d.view.render.shading import any_failed

_SMALLEST_WINDOW: Final = (92, 72)
_FRAMES_TO_SETTLE: Final = 2
"""A new buffer's first frame can be blank."""


def picture_size(window: GraphicsOutput) -> tuple[int, int]:
    """A window can be dragged down to a single pixel. It then gets a larger picture, squeezed."""
    width, height = _SMALLEST_WINDOW
    return max(window.get_x_size(), width), max(window.get_y_size(), height)


def add_viewer(node: NodePath, priority: int = 0) -> PTA_LVecBase4f:
    """What common.glsl calls `viewer`."""
    viewer = PTA_LVecBase4f.empty_array(2)
    viewer[1] = (1 << MOST_SEATS, 1, 0, 0)
    NodePath.set_shader_input(node, "viewer", viewer, priority=priority)  # ursina's has none
    return viewer


class _View:
    def __init__(self, root: NodePath, number: int) -> None:
        self._lens, self._bit, state = PerspectiveLens(), 1 << number, NodePath("view")
        self._viewer = add_viewer(state, priority=1)
        self.camera = root.attach_new_node(Camera("camera", self._lens))
        self.camera.node().set_camera_mask(BitMask32(self._bit))
        self.camera.node().set_initial_state(state.get_state())

    def aim(self, pose: Pose, aspect: float) -> None:
        (right, up, forward), eye = pose.axes(), pose.eye
        self.camera.set_mat(LMatrix4(*right, 0, *up, 0, *forward, 0, *eye, 1))
        slope = tan(radians(pose.fov / 2))
        self._lens.set_film_size(2 * slope * aspect, 2 * slope)
        self._lens.set_focal_length(1)
        self._lens.set_near_far(max(eye[1] * 0.25 - 4, 1), 2 * sight(eye))
        self._viewer[0] = (*pose.rider, pose.glade, pose.vault)
        self._viewer[1] = (self._bit, pose.distance, pose.soft_focus, 0)


class Renderer:
    """Draws whatever hangs under `root`: on `fast` straight to the window, else by a buffer."""

    def __init__(self, window: GraphicsOutput, root: NodePath) -> None:
        self.root, self._window = root, window
        self.quality, self.size, self.aspect = FAST, (1, 1), 1.0
        self.asked_for = FAST.name
        """It is `quality` too, unless the driver refused that one's buffers."""
        self._frames_to_check = dict.fromkeys(BY_NAME.keys() - {FAST.name}, _FRAMES_TO_SETTLE)
        self._target, self._buffers = window, Buffers(window)
        self._scene: Texture | None = None
        self._regions: list[DisplayRegion] = []
        self._finishing: DisplayRegion | None = None
        self._views = [_View(root, number) for number in range(MOST_SEATS)]
        self.lighting = Lighting(root)
        for node in (root, self.lighting.glows):
            add_viewer(node)

    def close(self) -> None:
        for region in self._regions:
            self._target.remove_display_region(region)
        if self._finishing:
            self._window.remove_display_region(self._finishing)
        self._buffers.close()
        self._regions, self._target, self._scene, self._finishing = [], self._window, None, None

    def configure(self, quality: str) -> None:
        """Call again when the window's size has changed."""
        self.close()
        self.size = width, height = picture_size(self._window)
        self.aspect, self.asked_for, self.quality = width / height, quality, BY_NAME[quality]
        try:
            if self.quality.per_pixel:
                self._make_buffers()
        except NoBuffer:
            self.close()
            self.quality, self._frames_to_check[quality] = FAST, 1
        smooth = self.quality.samples
        self.root.set_antialias(AntialiasAttrib.M_multisample if smooth else AntialiasAttrib.M_none)
        self._regions = [self._target.make_display_region() for _ in self._views]
        for region, view in zip(self._regions, self._views, strict=True):
            region.camera, region.active = view.camera, False

    def _make_buffers(self) -> None:
        quality, buffers = self.quality, self._buffers
        self.lighting.make_buffers(buffers, quality.shadow_side)
        self._target, self._scene = buffers.picture(
            self.size, bright=quality.lavish, deep=True, samples=quality.samples
        )
        # Panda resolves the samples only within the last region drawn, so end on a whole one.
        last = self._target.make_display_region()
        last.sort, last.camera = 1, NodePath("nothing").attach_new_node(Camera("nothing"))
        camera = finishing_camera(buffers, self._scene, self.size, quality)
        self._finishing = self._window.make_display_region()
        self._finishing.camera = camera

    def draws_soundly(self) -> bool:
        """Call after each frame. Once for each quality, the scene is read back and looked at."""
        if not (left := self._frames_to_check.get(self.asked_for, 0)):
            return True
        self._frames_to_check[self.asked_for] = left - 1
        if left > 1:
            return True
        scene, engine, driver = self._scene, self._window.engine, self._window.get_gsg()
        if not scene or not engine.extract_texture_data(scene, driver):
            return False
        size = scene.get_num_components() * scene.get_component_width()
        pixels = np.frombuffer(scene.get_ram_image(), np.uint8).reshape(-1, size)[::7].copy()  # type: ignore[call-overload]
        scene.clear_ram_image()
        return not any_failed() and bool((pixels != pixels[0]).any())

    def set_active(self, active: bool) -> None:
        for output in (self._window, *self._buffers.made):
            output.set_active(active)

    def aim(self, poses: Sequence[Pose], background: Colour) -> None:
        self._target.set_clear_color((*background, 1))
        aspect = pane_aspect(self.aspect, len(poses))
        for index, region in enumerate(self._regions):
            region.active = index < len(poses)
        for region, view, pose, pane in zip(
            self._regions, self._views, poses, panes(len(poses)), strict=False
        ):
            left, top, width, height = pane
            region.set_dimensions(left, left + width, 1 - top - height, 1 - top)
            view.aim(pose, aspect)
        if self.quality.per_pixel:
            self.lighting.aim(poses, aspect)
