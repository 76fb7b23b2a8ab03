"""Getting the scene onto the window: cameras, split screen, and `high`'s buffers."""

from collections.abc import Sequence
from math import radians, tan
from typing import Final

import numpy as np
from panda3d.core import (
    AntialiasAttrib,
    BitMask32,
    Camera,
    ColorWriteAttrib,
    DisplayRegion,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4,
    LPoint3,
    LVector3,
    NodePath,
    OrthographicLens,
    PerspectiveLens,
    SamplerState,
    Texture,
    WindowProperties,
)

from tanks3d.view.cameras.poses import Pose, sight
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.shading import any_failed
from tanks3d.view.themes import SUN_DIRECTION

SEEN_BY_SUN: Final = BitMask32.bit(2)
SEEN_BY_PLAYER: Final = (BitMask32.bit(0), BitMask32.bit(1))
_SHADOW_MAP_SIZE: Final = 2048
_WIDEST_SHADOWED: Final = 8192
"""Game pixels. No field is near it, and Panda cannot invert a lens that is much wider."""
_SMALLEST_WINDOW: Final = (92, 72)
_FRAMES_TO_SETTLE: Final = 2
"""A new buffer's first frame can be blank."""


def picture_size(window: GraphicsOutput) -> tuple[int, int]:
    """A window can be dragged down to a single pixel. It then gets a larger picture, squeezed."""
    width, height = _SMALLEST_WINDOW
    return max(window.get_x_size(), width), max(window.get_y_size(), height)


def _depth_texture(size: int) -> Texture:
    texture = Texture("shadow map")
    texture.setup_2d_texture(size, size, Texture.T_float, Texture.F_depth_component)
    texture.minfilter = texture.magfilter = SamplerState.FT_shadow
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return texture


class Renderer:
    """Draws whatever hangs under `root`.

    On `high` the scene goes to a multisampled buffer, whose `picture` the interface puts behind
    itself: a window's own anti-aliasing could not be changed while the game runs.
    """

    def __init__(self, window: GraphicsOutput, root: NodePath) -> None:
        self.root, self._window = root, window
        self.quality, self.high = "fast", False
        self._frames_to_check: dict[str, int] = {"high": _FRAMES_TO_SETTLE}
        self.picture: Texture | None = None
        self.aspect = 1.0
        self._target = window
        self._buffers: list[GraphicsOutput] = []
        self._regions: list[DisplayRegion] = []
        self._lenses = [PerspectiveLens(), PerspectiveLens()]
        self._cameras = [root.attach_new_node(Camera("camera", lens)) for lens in self._lenses]
        for camera, mask in zip(self._cameras, SEEN_BY_PLAYER, strict=True):
            camera.node().set_camera_mask(mask)
        self._sun_lens = OrthographicLens()
        self._sun = root.attach_new_node(Camera("sun", self._sun_lens))
        self._sun.look_at(LPoint3(*SUN_DIRECTION) * -1)
        self._sun.node().set_camera_mask(SEEN_BY_SUN)
        # The sun's own pass must not read the map that it is writing.
        blind = NodePath("sun's pass")
        blind.set_shader_input("shadow_map", _depth_texture(1), priority=1)
        blind.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        self._sun.node().set_initial_state(blind.get_state())
        root.set_shader_input("sun", self._sun)

    def close(self) -> None:
        for region in self._regions:
            self._target.remove_display_region(region)
        for buffer in self._buffers:
            self._window.engine.remove_window(buffer)
        self._regions, self._buffers, self._target, self.picture = [], [], self._window, None

    def configure(self, quality: str) -> None:
        """Call again when the window's size has changed."""
        self.close()
        width, height = picture_size(self._window)
        self.aspect = width / height
        self.quality = quality
        self.high = quality == "high" and self._make_high_buffers()
        self.root.set_antialias(
            AntialiasAttrib.M_multisample if self.high else AntialiasAttrib.M_none
        )
        self._regions = [self._target.make_display_region() for _ in self._cameras]
        for region, camera in zip(self._regions, self._cameras, strict=True):
            region.camera, region.active = camera, False

    def _make_high_buffers(self) -> bool:
        colour, depth = FrameBufferProperties(), FrameBufferProperties()
        colour.set_rgba_bits(8, 8, 8, 8)
        colour.multisamples = 4
        scene = self._buffer(-1, colour, *picture_size(self._window))
        shadows = self._buffer(-2, depth, _SHADOW_MAP_SIZE, _SHADOW_MAP_SIZE)
        if not scene or not shadows:
            return False
        self._target, self.picture = scene, Texture("scene")
        self.picture.minfilter = self.picture.magfilter = SamplerState.FT_nearest
        scene.add_render_texture(self.picture, GraphicsOutput.RTM_bind_or_copy)
        scene.set_clear_color_active(True)
        # Panda resolves the samples only within the last region drawn, so end on a whole one.
        last = scene.make_display_region()
        last.sort, last.camera = 1, NodePath("nothing").attach_new_node(Camera("nothing"))
        shadow_map = _depth_texture(_SHADOW_MAP_SIZE)
        shadows.add_render_texture(
            shadow_map, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
        )
        shadows.make_display_region().camera = self._sun
        self.root.set_shader_input("shadow_map", shadow_map)
        return True

    def _buffer(
        self, order: int, wanted: FrameBufferProperties, width: int, height: int
    ) -> GraphicsOutput | None:
        # With 24 bits, Panda pairs two depth formats that macOS refuses to copy between.
        window, wanted.depth_bits, wanted.float_depth = self._window, 32, True
        size, flags = WindowProperties(size=(width, height)), GraphicsPipe.BF_refuse_window
        buffer = window.engine.make_output(
            window.pipe, "buffer", order, wanted, size, flags, window.get_gsg(), window
        )
        if buffer:
            buffer.set_clear_depth_active(True)
            self._buffers.append(buffer)
        return buffer

    def draws_soundly(self) -> bool:
        """Call after each frame. Once for each quality, the scene is read back and looked at."""
        if not (left := self._frames_to_check.get(self.quality, 0)):
            return True
        self._frames_to_check[self.quality] = left - 1
        if left > 1:
            return True
        engine, driver = self._window.engine, self._window.get_gsg()
        if not self.picture or not engine.extract_texture_data(self.picture, driver):
            return False
        pixels = np.frombuffer(bytes(self.picture.get_ram_image_as("RGB")), np.uint8).reshape(
            -1, 3
        )[::7]
        self.picture.clear_ram_image()
        return bool((pixels != pixels[0]).any()) and not any_failed()

    def set_active(self, active: bool) -> None:
        for output in (self._window, *self._buffers):
            output.set_active(active)

    def aim(self, poses: Sequence[Pose], background: Colour) -> None:
        self._target.set_clear_color((*background, 1))
        for index, region in enumerate(self._regions):
            region.active = index < len(poses)
        for index, pose in enumerate(poses):
            self._regions[index].set_dimensions(index / len(poses), (index + 1) / len(poses), 0, 1)
            (right, up, forward), eye = pose.axes(), pose.eye
            self._cameras[index].set_mat(LMatrix4(*right, 0, *up, 0, *forward, 0, *eye, 1))
            lens, slope = self._lenses[index], tan(radians(pose.fov / 2))
            lens.set_film_size(2 * slope * self.aspect / len(poses), 2 * slope)
            lens.set_focal_length(1)
            lens.set_near_far(max(eye[1] * 0.25 - 4, 1), 2 * sight(eye))
        if self.high and poses:
            self._aim_sun(poses)

    def _aim_sun(self, poses: Sequence[Pose]) -> None:
        """The map moves by whole texels and grows in steps, or shadows' edges would crawl."""
        first, last = poses[0], poses[-1]
        apart = abs(first.x - last.x) + abs(first.z - last.z)
        size = 128 * round((max(first.span * max(self.aspect, 1) * 2.5, 640) + apart) / 128)
        size = min(size, _WIDEST_SHADOWED)
        self._sun_lens.set_film_size(size, size)
        self._sun_lens.set_near_far(-size, size)
        turn, texel = self._sun.get_quat(), size / _SHADOW_MAP_SIZE
        middle = turn.conjugate().xform(LVector3((first.x + last.x) / 2, 0, (first.z + last.z) / 2))
        self._sun.set_pos(turn.xform(LVector3(*(round(axis / texel) * texel for axis in middle))))
