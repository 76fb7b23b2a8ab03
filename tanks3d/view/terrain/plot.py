"""A piece of the field, as the functions that build its meshes are given it."""

from typing import NamedTuple

import numpy as np

from tanks3d.rules.level import CELL, PIECE
from tanks3d.view.render.mesh import Floats, flat_quads
from tanks3d.view.render.quality import Quality
from tanks3d.view.terrain.outlines import Mask, edges, rectangles
from tanks3d.view.themes import Theme


class Plot(NamedTuple):
    """The masks that go with it have a rim of one piece from its neighbours."""

    corner: tuple[int, int]
    theme: Theme
    quality: Quality

    def cover(self, padded: Mask, height: float, overhang: float = 0) -> Floats:
        shift = np.add(self.corner * 2, (-overhang, -overhang, overhang, overhang))
        return flat_quads(rectangles(padded[1:-1, 1:-1]) * PIECE + shift, height)

    def outline(self, padded: Mask, facing: Mask | None = None) -> Floats:
        """All of it, or only where it is `facing` these pieces."""
        lines = edges(padded, ~padded if facing is None else facing)
        return np.asarray(lines * PIECE + self.corner * 2, np.float32)

    def centres(self, mask: Mask, size: int = PIECE) -> Floats:
        """Of a mask with no rim. The nearest come first, so that what they hide is not shaded."""
        rows, columns = np.nonzero(mask)
        xs, ys = (columns + 0.5) * size + self.corner[0], (rows + 0.5) * size + self.corner[1]
        return np.array([xs, 0 * xs, -ys], np.float32).T[::-1]

    def cell_centres(self, padded: Mask) -> Floats:
        return self.centres(padded[1:-1:2, 1:-1:2], CELL)
