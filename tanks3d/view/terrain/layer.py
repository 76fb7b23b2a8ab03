"""A layer is one mesh of a chunk of terrain, such as all its brick or all its water."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from tanks3d.rules.level import EMPTY
from tanks3d.view.render.detail import SEEN_BY_SUN
from tanks3d.view.render.mesh import Mesh
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import Detail, Quality
from tanks3d.view.render.shading import shade
from tanks3d.view.render.textures import Pixels, surface
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.themes import Theme


def _own_pieces(pieces: Pixels, original: Pixels, terrain: int) -> Mask:
    return np.equal(pieces, terrain)


class Layer(NamedTuple):
    build: Callable[[Plot, Any, Detail], Mesh]
    """Makes the mesh from the grid that `pick` gave. The next call may change that mesh."""
    shading: str
    """One of the kinds in `render/shading.py`."""
    texture: str = ""
    casts_shadows: bool = False
    dusted: bool = False
    """The theme's snow, moss or sand settles on it."""
    options: tuple[str, ...] = ()
    """More names for its shader."""
    from_far_above: tuple[str, ...] = ()
    """More still, while the cameras are `distant`."""
    picker: Callable[[Pixels, Pixels, int], NDArray[Any]] = _own_pieces
    """For a layer that depends on more than where its own terrain is."""
    plan: Callable[[Plot, Any], object] | None = None
    """For a slow `build`: a first part of its work, which an earlier frame can do."""
    terrain: int = EMPTY
    """The code of the terrain that it draws. The table of looks fills this in."""

    def pick(self, pieces: Pixels, original: Pixels) -> NDArray[Any]:
        """The grid that the mesh is made from. The mesh is rebuilt only when this changes.

        `original` is the same field as `pieces`, but with the brick that was shot away.
        """
        return self.picker(pieces, original, self.terrain)

    def dress(self, node: NodePath, theme: Theme, quality: Quality, *options: str) -> None:
        """Give a node this layer's shader and texture. `options` are more names for the shader."""
        options = (*self.options, *options)
        if self.dusted:
            options = (*options, "DUSTED")
        shade(node, self.shading, quality, *options)
        if self.texture:
            node.set_shader_input("surface", surface(self.texture, quality, theme.name))
        if not self.casts_shadows:
            node.hide(SEEN_BY_SUN)


def model_on_each_cell(
    name: str, plot: Plot, padded: Mask, detail: Detail, turn: float = 0
) -> Mesh:
    """The simplest way to build a layer: a copy of one model, turned by `turn` radians."""
    places = plot.cell_centres(padded)
    if not len(places):
        return Mesh.joined([])
    return model(name, detail).scattered(places, turn)
