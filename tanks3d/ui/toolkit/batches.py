"""The draw calls of a canvas. Each is uploaded again only when its quads have changed."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from panda3d.core import ColorBlendAttrib, NodePath, Texture

from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Layout
from tanks3d.view.render.shading import blend_premultiplied, shader

_LAYOUT: Final[Layout] = (("vertex", 3), ("texel", 2), ("tint", 4))

# A quad is 16 numbers: x and y for each of four corners, the texture's area, and the tint.
_NUMBERS_PER_QUAD: Final = 16
_X1, _Y1, _X2, _Y2, _X3, _Y3, _X4, _Y4, _LEFT, _TOP, _RIGHT, _BOTTOM = range(12)
_TINT: Final = range(12, 16)
_OPACITY: Final = 15
_ANY: Final = 0
"""For a vertex's depth, which `_FACTORS` makes 0."""
_NUMBERS_OF_CORNERS: Final = np.array(
    [
        (_X1, _Y1, _ANY, _LEFT, _TOP, *_TINT),
        (_X2, _Y2, _ANY, _RIGHT, _TOP, *_TINT),
        (_X3, _Y3, _ANY, _RIGHT, _BOTTOM, *_TINT),
        (_X4, _Y4, _ANY, _LEFT, _BOTTOM, *_TINT),
    ]
)
"""Which of a quad's numbers each of its vertices takes, in the order of the layout."""
_FACTORS: Final = np.array((1, -1, 0, 1, 1, 1, 1, 1, 1), np.float32)
"""The canvas counts downwards and Panda3D upwards, and nothing has any depth."""


class Batch(NamedTuple):
    """What one draw call shows."""

    quads: list[float]
    """The numbers of all its quads, in one flat list. Corners go clockwise from the top left."""
    texture: Texture | None

    @property
    def is_opaque(self) -> bool:
        return not self.texture and min(self.quads[_OPACITY::_NUMBERS_PER_QUAD]) == 1


class Batches:
    def __init__(self, parent: NodePath, order: int) -> None:
        """Of two canvases, the one with the higher `order` is drawn over the other."""
        self._root = parent.attach_new_node("canvas")
        self._order = order
        self._root.set_two_sided(True)
        self._root.set_depth_write(False)
        self._root.set_depth_test(False)
        self._drawables: list[Drawable] = []
        self._shown: Sequence[Batch] = ()

    def show(self, batches: Sequence[Batch]) -> None:
        """Replace what is shown. Later batches cover earlier ones."""
        while len(self._drawables) > len(batches):
            self._drawables.pop().path.remove_node()
        while len(self._drawables) < len(batches):
            drawable = Drawable(self._root, _LAYOUT)
            self._drawables.append(drawable)
            drawable.path.set_bin("fixed", self._order + len(self._drawables))
        for index, (drawable, batch) in enumerate(zip(self._drawables, batches, strict=True)):
            old = self._shown[index] if index < len(self._shown) else None
            if not old or batch.texture is not old.texture:
                _set_texture(drawable.path, batch.texture)
            if not old or batch.quads != old.quads:
                _upload(drawable, batch.quads)
            if batch != old:
                _set_blending(drawable.path, batch)
        self._shown = batches

    def lower(self, first: int, pixels: int) -> None:
        """Show the batches from `first` on this much lower, which needs no new upload."""
        for index, drawable in enumerate(self._drawables):
            drawable.path.set_y(-pixels if index >= first else 0)


def _set_texture(node: NodePath, texture: Texture | None) -> None:
    node.set_shader(shader("flat", "sprite" if texture else "panel"))
    if texture:
        node.set_shader_input("surface", texture)


def _set_blending(node: NodePath, batch: Batch) -> None:
    if batch.is_opaque:
        node.clear_attrib(ColorBlendAttrib)  # which is cheaper to draw
    else:
        blend_premultiplied(node)


def _upload(drawable: Drawable, quads: list[float]) -> None:
    rows = np.array(quads, np.float32).reshape(-1, _NUMBERS_PER_QUAD)
    corners = rows.take(_NUMBERS_OF_CORNERS, axis=1)
    drawable.show_quads(corners * _FACTORS)
