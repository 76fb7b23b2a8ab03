"""The geometry of one chunk of terrain.

Each function takes the chunk's pieces with a rim of their neighbours, and its corner in pixels.
"""

from typing import Final

import numpy as np

from tanks3d.rules.level import CELL, ICE, PIECE, STEEL, TREES, WATER
from tanks3d.view.render.mesh import Floats, Mesh, flat_quads
from tanks3d.view.render.models import model
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.outlines import Mask, band, edges, rectangles
from tanks3d.view.themes import Theme

WALL_HEIGHT: Final = 7.0
WATER_LEVEL: Final = -2.2
_SHOULDER: Final = (6.4, 0.45)
Corner = tuple[int, int]


def _cover(padded: Mask, corner: Corner, height: float) -> Floats:
    return flat_quads(rectangles(padded[1:-1, 1:-1]) * PIECE + corner * 2, height)


def _outline(padded: Mask, corner: Corner) -> Floats:
    return np.asarray(edges(padded) * PIECE + corner * 2, np.float32)


def _cell_centres(padded: Mask, corner: Corner) -> Floats:
    rows, columns = np.nonzero(padded[1:-1:2, 1:-1:2])
    xs, ys = columns * CELL + corner[0] + CELL / 2, rows * CELL + corner[1] + CELL / 2
    # Nearest to the usual cameras first, so that what they hide is never shaded.
    return np.array([xs, 0 * xs, -ys], np.float32).T[::-1]


def _scramble(points: Floats, salt: float) -> Floats:
    """A number from 0 to 1 for each place, the same whenever that place is rebuilt."""
    waves = np.sin(points[..., 0] * 12.9898 + points[..., 2] * 78.233 + salt, dtype=np.float64)
    return (waves * 43758.5453 % 1).astype(np.float32)


def bricks(whole: Mask, broken: Mask, corner: Corner) -> Mesh:
    """Whole walls get a bright bevel. Pieces next to a hole are lower, tilted and sooty."""
    outline = _outline(whole, corner)
    sound = [_cover(whole, corner, WALL_HEIGHT), band(outline, (0, _SHOULDER[1]), _SHOULDER)]
    bevel = band(outline, _SHOULDER, (WALL_HEIGHT, 0))
    rows, columns = np.nonzero(broken[1:-1, 1:-1])
    tops = flat_quads(np.array([columns, rows, columns + 1, rows + 1]).T * PIECE + corner * 2, 0)
    feet = tops.copy()
    tops[..., 1] = 3.4 + 1.8 * _scramble(feet[:, :1], 1) + 1.3 * _scramble(feet, 2)
    ahead = (1, 2, 3, 0)
    sides = np.stack([feet, feet[:, ahead], tops[:, ahead], tops], 2).reshape(-1, 4, 3)
    groups = [*sound, bevel, tops, sides]
    shades = np.repeat([1, 0.8, 1.25, 0.86, 0.72], [len(group) for group in groups])
    return Mesh.of_quads(np.concatenate(groups), shades[:, None, None])


def steel_and_banks(pieces: Pixels, corner: Corner, theme: Theme) -> Mesh:
    blocks = model("steel").scattered(_cell_centres(pieces == STEEL, corner))
    shores = _outline(pieces == WATER, corner)[:, (2, 3, 0, 1)]  # reversed, to face the water
    banks = Mesh.of_quads(band(shores, (WATER_LEVEL, 0.9), (0, 0)), theme.kerb)
    return Mesh.joined([blocks, banks])


def trees(pieces: Pixels, corner: Corner, theme: Theme) -> Mesh:
    places = _cell_centres(pieces == TREES, corner)
    dark, light = np.array(theme.leaves)
    paint = dark + (light - dark) * _scramble(places, 3)[:, None]
    turns, sizes = 6.3 * _scramble(places, 4), 0.95 + 0.14 * _scramble(places, 5)
    return model("bush").scattered(places, turns, sizes, paint)


def soil(pieces: Pixels, corner: Corner, theme: Theme) -> Mesh:
    return Mesh.of_quads(_cover((pieces != WATER) & (pieces != ICE), corner, 0), theme.soil)


def ice(pieces: Pixels, corner: Corner, _: Theme) -> Mesh:
    return Mesh.of_quads(_cover(pieces == ICE, corner, 0))


def water(pieces: Pixels, corner: Corner, _: Theme) -> Mesh:
    return Mesh.of_quads(_cover(pieces == WATER, corner, WATER_LEVEL))
