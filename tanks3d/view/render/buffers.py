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
"""One triangle that covers the square from -1 to 1."""
_FIRST_SORT: Final = -100
"""Panda draws its outputs in order of their sort, and the window's is 0."""


class NoBuffer(Exception):
    """The graphics driver refused to make a buffer."""


def _sampled_plainly(texture: Texture) -> Texture:
    texture.anisotropic_degree = 1
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return texture


def depth_texture() -> Texture:
    """A texture that a shader can use as a shadow map."""
    texture = Texture("shadow map")
    texture.setup_2d_texture(1, 1, Texture.T_float, Texture.F_depth_component)
    texture.minfilter = texture.magfilter = SamplerState.FT_shadow
    return _sampled_plainly(texture)


def filter_camera(fragment: str, *defines: str, **inputs: object) -> NodePath:
    """A camera that sees nothing but this fragment shader, over the whole of its picture."""
    root = NodePath(fragment)
    Drawable(root, (("vertex", 3),)).upload(_WHOLE_PICTURE, np.arange(3, dtype=np.uint32))
    root.set_shader(shader("filter", fragment, *defines))
    root.set_shader_inputs(**inputs)
    root.set_two_sided(True)
    root.set_depth_test(False)
    root.set_depth_write(False)
    return root.attach_new_node(Camera(fragment))


class Buffers:
    """A window's offscreen buffers, which are drawn before it, in the order they were made in."""

    def __init__(self, window: GraphicsOutput) -> None:
        self._window = window
        self.made: list[GraphicsOutput] = []

    def close(self) -> None:
        for buffer in self.made:
            self._window.engine.remove_window(buffer)
        self.made = []

    def shadow_map(self, side: int) -> tuple[GraphicsOutput, Texture]:
        """A square buffer of depths alone, and the texture that shows it."""
        buffer = self._make(FrameBufferProperties(), (side, side), has_depth=True)
        texture = depth_texture()
        buffer.add_render_texture(
            texture, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
        )
        return buffer, texture

    def picture(
        self,
        size: tuple[int, int],
        *,
        beyond_white: bool = False,
        has_depth: bool = False,
        samples: int = 0,
    ) -> tuple[GraphicsOutput, Texture]:
        """A buffer of colours, and the texture that shows it.

        With `beyond_white` it can hold colours brighter than white, for the bloom to find.
        """
        bits = 16 if beyond_white else 8
        wanted = FrameBufferProperties()
        wanted.set_rgba_bits(bits, bits, bits, bits)
        wanted.float_color = beyond_white
        wanted.multisamples = samples
        buffer = self._make(wanted, size, has_depth)
        buffer.set_clear_color((0, 0, 0, 0))
        buffer.set_clear_color_active(True)

        texture = _sampled_plainly(Texture("picture"))
        texture.minfilter = texture.magfilter = SamplerState.FT_linear
        buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy)
        return buffer, texture

    def _make(
        self, wanted: FrameBufferProperties, size: tuple[int, int], has_depth: bool
    ) -> GraphicsOutput:
        if has_depth:
            # With 24 bits, Panda pairs two depth formats that macOS refuses to copy between.
            wanted.depth_bits = 32
            wanted.float_depth = True
        window = self._window
        buffer = window.engine.make_output(
            window.pipe,
            "buffer",
            _FIRST_SORT + len(self.made),
            wanted,
            WindowProperties(size=size),
            GraphicsPipe.BF_refuse_window,
            window.get_gsg(),
            window,
        )
        if not buffer:
            raise NoBuffer
        buffer.set_clear_depth_active(has_depth)
        self.made.append(buffer)
        return buffer
