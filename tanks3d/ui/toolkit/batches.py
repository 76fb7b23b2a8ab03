"""The draw calls of a canvas. Each is uploaded again only when its quads have changed."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from panda3d.core import ColorBlendAttrib, NodePath, Texture

from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Layout
from tanks3d.view.render.shading import blend_premultiplied, shader

_LAYOUT: Final[Layout] = (("vertex", 3), ("texel", 2), ("tint", 4))
_NUMBERS_PER_QUAD: Final = 16


class Batch(NamedTuple):
    quads: list[float]
    """For each: its four corners in pixels, the texture's rectangle, and the tint."""
    texture: Texture | None


class Batches:
    def __init__(self, parent: NodePath, order: int) -> None:
        self._root, self._order = parent.attach_new_node("canvas"), order
        self._root.set_two_sided(True)
        self._root.set_depth_write(False)
        self._root.set_depth_test(False)
        self._drawables: list[Drawable] = []
        self._shown: Sequence[Batch] = ()

    def show(self, batches: Sequence[Batch]) -> None:
        """Later ones cover earlier ones."""
        while len(self._drawables) > len(batches):
            self._drawables.pop().path.remove_node()
        while len(self._drawables) < len(batches):
            self._drawables.append(Drawable(self._root, _LAYOUT))
            self._drawables[-1].path.set_bin("fixed", self._order + len(self._drawables))
        for index, (drawable, batch) in enumerate(zip(self._drawables, batches, strict=True)):
            old = self._shown[index] if index < len(self._shown) else None
            if not old or batch.texture is not old.texture:
                _dress(drawable.path, batch.texture)
            if not old or batch.quads != old.quads:
                _upload(drawable, batch.quads)
        self._shown = batches


def _dress(node: NodePath, texture: Texture | None) -> None:
    node.set_shader(shader("flat", "sprite" if texture else "panel"))
    if texture:
        blend_premultiplied(node)
        node.set_shader_input("surface", texture)
    else:
        node.clear_attrib(ColorBlendAttrib)  # panels are opaque, which is cheaper


def _upload(drawable: Drawable, quads: list[float]) -> None:
    rows = np.array(quads, np.float32).reshape(-1, _NUMBERS_PER_QUAD)
    corners = np.zeros((len(rows), 4, 9), np.float32)
    corners[..., 0], corners[..., 1] = rows[:, 0:8:2], -rows[:, 1:8:2]
    corners[..., 3], corners[..., 4] = rows[:, (8, 10, 10, 8)], rows[:, (9, 9, 11, 11)]
    corners[..., 5:] = rows[:, None, 12:]
    drawable.show_quads(corners)
