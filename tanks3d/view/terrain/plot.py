"""A part of the field, as the functions that build its meshes are given it."""

from typing import NamedTuple

import numpy as np

from tanks3d.rules.level import CELL, PIECE
from tanks3d.view.render.mesh import Floats, flat_quads
from tanks3d.view.render.quality import Quality
from tanks3d.view.terrain.outlines import Mask, edges, rectangles, unpadded
from tanks3d.view.themes import Theme


class Plot(NamedTuple):
    """Turns masks of its pieces into shapes in the world.

    A `padded` mask has a rim of one piece from the plot's neighbours.
    """

    corner: tuple[int, int]
    """Its top left, in game pixels."""
    theme: Theme
    quality: Quality

    def cover(self, padded: Mask, height: float, overhang: float = 0) -> Floats:
        """Level quads over the mask's pieces, reaching `overhang` pixels beyond them."""
        x, y = self.corner
        shift = (x - overhang, y - overhang, x + overhang, y + overhang)
        return flat_quads(rectangles(unpadded(padded)) * PIECE + shift, height)

    def outline(self, padded: Mask, facing: Mask | None = None) -> Floats:
        """The lines around the mask: all of them, or only those that are `facing` these pieces."""
        if facing is None:
            facing = ~padded
        x, y = self.corner
        return np.asarray(edges(padded, facing) * PIECE + (x, y, x, y), np.float32)

    def centres(self, mask: Mask, size: int = PIECE) -> Floats:
        """The middle of each square of a mask that has no rim, on the floor.

        Those nearest the usual camera come first, so that what they hide is never shaded.
        """
        rows, columns = np.nonzero(mask)
        left, top = self.corner
        xs = (columns + 0.5) * size + left
        ys = (rows + 0.5) * size + top
        return np.array([xs, np.zeros_like(xs), -ys], np.float32).T[::-1]

    def cell_centres(self, padded: Mask) -> Floats:
        """The middle of each cell whose top left piece is in the mask."""
        return self.centres(unpadded(padded)[::2, ::2], CELL)
