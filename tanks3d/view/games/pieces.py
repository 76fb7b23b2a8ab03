"""A battle's terrain as an array."""

import numpy as np

from tanks3d.rules.battle.ground.terrain import BORDER, Terrain
from tanks3d.view.render.textures import Pixels


def pieces_of(terrain: Terrain) -> Pixels:
    """The rules' own grid, seen without copying."""
    grid = np.frombuffer(terrain.pieces, np.uint8).reshape(-1, terrain.stride)
    return grid[BORDER:-BORDER, BORDER:-BORDER]
