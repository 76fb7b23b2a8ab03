"""Pictures that are drawn off screen, and the passes that work on them."""

from typing import Final

import numpy as np
from panda3d.core import (
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    NodePath,
    SamplerState,
    Texture,
    WindowProperties,
)

from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.shading import shader

_WHOLE_PICTURE: Final = np.array([(-1, -1, 0), (3, -1, 0), (-1, 3, 0)], np.float32)


class NoBuffer(Exception):
    """The driver would not make one."""


def depth_texture() -> Texture:
    texture = Texture("shadow map")
    texture.setup_2d_texture(1, 1, Texture.T_float, Texture.F_depth_component)
    texture.minfilter = texture.magfilter = SamplerState.FT_shadow
    texture.anisotropic_degree = 1
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return texture


def filter_camera(fragment: str, *defines: str, **inputs: object) -> NodePath:
    """A camera that sees nothing but this shader, over the whole of its picture."""
    root = NodePath(fragment)
    Drawable(root, (("vertex", 3),)).upload(_WHOLE_PICTURE, np.arange(3, dtype=np.uint32))
    root.set_shader(shader("filter", fragment, *defines))
    root.set_shader_inputs(**inputs)
    root.set_two_sided(True)
    root.set_depth_test(False)
    root.set_depth_write(False)
    return root.attach_new_node(Camera(fragment))


class Buffers:
    """They are drawn in the order in which they are made, and all before the window."""

    def __init__(self, window: GraphicsOutput) -> None:
        self._window = window
        self.made: list[GraphicsOutput] = []

    def close(self) -> None:
        for buffer in self.made:
            self._window.engine.remove_window(buffer)
        self.made = []

    def shadow_map(self, side: int) -> tuple[GraphicsOutput, Texture]:
        buffer, texture = self._make(FrameBufferProperties(), (side, side), True), depth_texture()
        buffer.add_render_texture(
            texture, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
        )
        return buffer, texture

    def picture(
        self, size: tuple[int, int], *, bright: bool = False, deep: bool = False, samples: int = 0
    ) -> tuple[GraphicsOutput, Texture]:
        """A `bright` one holds more than white, and a `deep` one can sort solids."""
        wanted, texture, bits = FrameBufferProperties(), Texture("picture"), 16 if bright else 8
        wanted.set_rgba_bits(bits, bits, bits, bits)
        wanted.float_color, wanted.multisamples = bright, samples
        buffer = self._make(wanted, size, deep)
        texture.minfilter = texture.magfilter = SamplerState.FT_linear
        texture.anisotropic_degree = 1
        texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy)
        buffer.set_clear_color((0, 0, 0, 0))
        buffer.set_clear_color_active(True)
        return buffer, texture

    def _make(
        self, wanted: FrameBufferProperties, size: tuple[int, int], deep: bool
    ) -> GraphicsOutput:
        if deep:  # with 24 bits, Panda pairs two depth formats that macOS refuses to copy between
            wanted.depth_bits, wanted.float_depth = 32, True
        window, order = self._window, len(self.made) - 100
        place, flags = WindowProperties(size=size), GraphicsPipe.BF_refuse_window
        buffer = window.engine.make_output(
            window.pipe, "buffer", order, wanted, place, flags, window.get_gsg(), window
        )
        if not buffer:
            raise NoBuffer
        buffer.set_clear_depth_active(deep)
        self.made.append(buffer)
        return buffer
