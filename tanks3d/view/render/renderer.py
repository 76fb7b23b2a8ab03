"""Getting the scene onto the window: split screen, and the buffers of each quality."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from panda3d.core import AntialiasAttrib, Camera, DisplayRegion, GraphicsOutput, NodePath, Texture

from tanks3d.rules.game import MOST_SEATS
from tanks3d.view.cameras.poses import Pose, pane_aspect, panes
from tanks3d.view.render.buffers import Buffers, NoBuffer, filter_camera
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.finishing import finishing_camera
from tanks3d.view.render.lighting import Lighting
from tanks3d.view.render.quality import BY_NAME, FAST, FULL_RESOLUTION
from tanks3d.view.render.shading import any_newly_refused
from tanks3d.view.render.viewer import Viewer, add_viewer
from tanks3d.view.render.workload import Workload

_SMALLEST_WINDOW: Final = (92, 72)
_FRAMES_TO_SETTLE: Final = 2
"""A new buffer's first frame can be blank."""
_PIXELS_APART: Final = 7
"""Looking at every seventh pixel is enough to tell a blank picture."""


def picture_size(window: GraphicsOutput) -> tuple[int, int]:
    """The size to draw for. A window dragged down to a few pixels gets a squeezed picture."""
    width, height = _SMALLEST_WINDOW
    return max(window.get_x_size(), width), max(window.get_y_size(), height)


class Renderer:
    """Draws whatever hangs under `root`.

    `fast` at full resolution draws straight to the window. The other qualities draw to a buffer,
    and a finishing pass follows. At a lower resolution, one more pass stretches the result.
    """

    def __init__(self, window: GraphicsOutput, root: NodePath) -> None:
        self.root = root
        self.lighting = Lighting(root)
        self.workload = Workload()
        self.quality = FAST
        self.resolution = FULL_RESOLUTION
        self.asked_for = FAST.name
        """The name of `quality`, unless the driver refused the buffers of the one asked for."""
        self.size = (1, 1)
        """The window's, whatever the resolution, so that models keep their detail."""
        self.aspect = 1.0

        self._window = window
        self._buffers = Buffers(window)
        self._viewers = [Viewer(root, number) for number in range(MOST_SEATS)]
        self._target = window
        """What the viewers draw to."""
        self._unfinished: Texture | None = None
        """The scene before its finishing pass, if it has one."""
        self._panes: list[DisplayRegion] = []
        self._regions: list[DisplayRegion] = []
        """The panes and the passes."""
        self._aimed_at: object = None
        self._frames_drawn = 0
        self._looked_at = {FAST.name}
        """The qualities whose picture need not be checked again."""
        add_viewer(root)
        add_viewer(self.lighting.glows)

    def close(self) -> None:
        for region in self._regions:
            region.window.remove_display_region(region)
        self._buffers.close()
        self._regions = []
        self._panes = []
        self._target = self._window
        self._unfinished = None

    def configure(self, quality: str, resolution: int = FULL_RESOLUTION) -> None:
        """Set up for a quality and a resolution in percent. Call again after a resize."""
        self.close()
        self.size = picture_size(self._window)
        self.aspect = self.size[0] / self.size[1]
        self.asked_for = quality
        self.quality = BY_NAME[quality]
        self.resolution = resolution
        self._aimed_at = None
        self._frames_drawn = 0
        try:
            self._make_buffers()
        except NoBuffer:
            self.close()
            self.quality = FAST
            self.resolution = FULL_RESOLUTION

        if self.quality.samples:
            self.root.set_antialias(AntialiasAttrib.M_multisample)
        else:
            self.root.set_antialias(AntialiasAttrib.M_none)
        for viewer in self._viewers:
            pane = self._add_region(self._target, viewer.camera)
            pane.active = False
            self._panes.append(pane)

    def _add_region(self, output: GraphicsOutput, camera: NodePath) -> DisplayRegion:
        region = output.make_display_region()
        region.camera = camera
        self._regions.append(region)
        return region

    def _make_buffers(self) -> None:
        share = self.resolution / FULL_RESOLUTION
        size = (round(self.size[0] * share), round(self.size[1] * share))
        if self.quality.per_pixel:
            self._make_lit_scene(size)
        elif self.resolution < FULL_RESOLUTION:
            self._target = self._make_stretched_buffer(size, has_depth=True)

    def _make_lit_scene(self, size: tuple[int, int]) -> None:
        quality = self.quality
        self.lighting.make_buffers(self._buffers, quality.shadow_side)
        self._target, self._unfinished = self._buffers.picture(
            size, beyond_white=quality.lavish, has_depth=True, samples=quality.samples
        )
        # Panda resolves the samples only within the last region drawn, so end on a whole one.
        sees_nothing = NodePath("nothing").attach_new_node(Camera("nothing"))
        self._add_region(self._target, sees_nothing).sort = 1

        finishing = finishing_camera(self._buffers, self._unfinished, size, quality)
        if self.resolution < FULL_RESOLUTION:
            self._add_region(self._make_stretched_buffer(size, has_depth=False), finishing)
        else:
            self._add_region(self._window, finishing)

    def _make_stretched_buffer(self, size: tuple[int, int], has_depth: bool) -> GraphicsOutput:
        """A buffer whose picture is stretched over the whole window."""
        buffer, texture = self._buffers.picture(size, has_depth=has_depth)
        self._add_region(self._window, filter_camera("stretch", source=texture))
        return buffer

    def draws_soundly(self) -> bool:
        """Whether the driver has done as it was asked. Call after each frame that drew a scene."""
        self._frames_drawn += 1
        if any_newly_refused() or self.quality.name != self.asked_for:
            return False
        if self._frames_drawn < _FRAMES_TO_SETTLE or self.asked_for in self._looked_at:
            return True
        self._looked_at.add(self.asked_for)
        return not self._is_blank()

    def _is_blank(self) -> bool:
        """Whether the scene came out in one colour. Reading it back is slow."""
        scene = self._unfinished
        driver = self._window.get_gsg()
        if not scene or not self._window.engine.extract_texture_data(scene, driver):
            return True
        bytes_a_pixel = scene.get_num_components() * scene.get_component_width()
        data = np.frombuffer(scene.get_ram_image(), np.uint8)  # type: ignore[call-overload]
        pixels = data.reshape(-1, bytes_a_pixel)[::_PIXELS_APART].copy()
        scene.clear_ram_image()
        return bool((pixels == pixels[0]).all())

    def set_active(self, active: bool) -> None:
        """While it is not active, rendering a frame draws nothing."""
        for output in (self._window, *self._buffers.made):
            output.set_active(active)

    def aim(self, poses: Sequence[Pose], background: Colour) -> None:
        """Show one pane for each pose."""
        aimed_at = (tuple(poses), background, self.aspect)
        if aimed_at == self._aimed_at:  # the usual camera mostly stands still
            return
        self._aimed_at = aimed_at
        self._target.set_clear_color((*background, 1))
        aspect = pane_aspect(self.aspect, len(poses))
        for number, region in enumerate(self._panes):
            region.active = number < len(poses)
        for number, (pose, pane) in enumerate(zip(poses, panes(len(poses)), strict=False)):
            top = 1 - pane.top  # Panda counts from the bottom
            bottom = top - pane.height
            self._panes[number].set_dimensions(pane.left, pane.left + pane.width, bottom, top)
            self._viewers[number].aim(pose, aspect)
        if self.quality.per_pixel:
            self.lighting.aim(poses, aspect)
