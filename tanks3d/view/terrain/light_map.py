"""Light baked onto the floor, one texel per game pixel, with the marks that a battle leaves."""

from functools import cache
from typing import Final

import numpy as np

from tanks3d.rules.level import PIECE
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.textures import Pixels, blank_texture
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.themes import SUN_DIRECTION

RIM: Final = 4
"""Pieces beyond an area that can throw a shadow into it."""
_SUN, _SKY, _CLEAN, _RUBBLE = range(4)
_HEIGHTS: Final = np.array([0, 7, 7, 0, 13, 0, 5, 2, 4], np.uint8)
"""By kind of piece, from empty to outside."""
_EAST, _SOUTH = -SUN_DIRECTION[0] / SUN_DIRECTION[1], SUN_DIRECTION[2] / SUN_DIRECTION[1]


def _blurred(values: Pixels, spread: int) -> Pixels:
    """Nine times the mean of each 3x3 neighbourhood; `spread` is lost on each side."""
    reach = 2 * spread
    values = values[:-reach] + values[spread:-spread] + values[reach:]
    return values[:, :-reach] + values[:, spread:-spread] + values[:, reach:]


@cache
def _specks() -> Pixels:
    return (np.random.default_rng(1).random((256, 256)) ** 6 * 200 + 14).astype(np.uint8)


@cache
def scorch(radius: int, strength: float) -> Floats:
    y, x = np.mgrid[-1 : 1 : 2j * radius, -1 : 1 : 2j * radius]
    ragged = np.hypot(x, y) * (1.12 + 0.12 * np.sin(7 * np.arctan2(y, x)))
    return np.asarray(1 - strength * np.clip(1.7 * (1 - ragged), 0, 1), np.float32)


@cache
def tread_marks(sideways: bool) -> Floats:
    marks = np.ones((4, 14), np.float32)
    marks[:, :3] = marks[:, -3:] = np.array([[0.9], [0.9], [0.975], [0.975]])
    return marks.T if sideways else marks


class LightMap:
    def __init__(self, width: int, height: int) -> None:
        self._texels = np.full((height, width, 4), 255, np.uint8)
        self.texture = blank_texture(width, height)
        self._changed = True

    def bake(self, left: int, top: int, pieces: Pixels, scars: Mask) -> None:
        """Relight the area that starts at piece `left`, `top`. `pieces` has a `RIM` around it."""
        heights = _HEIGHTS[pieces].repeat(PIECE, 0).repeat(PIECE, 1)
        rim, rows, columns = RIM * PIECE, scars.shape[0] * PIECE, scars.shape[1] * PIECE
        sunny = np.ones((rows + 2, columns + 2), bool)
        for height in range(0, int(heights.max())):
            y, x = rim - 1 - round(height * _SOUTH), rim - 1 - round(height * _EAST)
            sunny &= heights[y : y + rows + 2, x : x + columns + 2] <= height
        standing = (heights[rim - 3 : 3 - rim, rim - 3 : 3 - rim] > 0).view(np.uint8)
        window = np.s_[top * PIECE : top * PIECE + rows, left * PIECE : left * PIECE + columns]
        area = self._texels[window]
        area[..., _SUN] = _blurred(sunny.view(np.uint8), 1) * 28
        area[..., _SKY] = 255 - _blurred(_blurred(standing, 2), 1) * 2
        area[..., _RUBBLE] = scars.repeat(PIECE, 0).repeat(PIECE, 1) * _specks()[window]
        self._changed = True

    def stain(self, x: int, y: int, stamp: Floats, darkest: int) -> None:
        """Multiply in a stamp whose corner is at `x`, `y`, but never to below `darkest`."""
        left, top = max(x, 0), max(y, 0)
        right, bottom = max(x + stamp.shape[1], 0), max(y + stamp.shape[0], 0)
        area = self._texels[top:bottom, left:right, _CLEAN]
        part = stamp[top - y :, left - x :][: area.shape[0], : area.shape[1]]
        area[...] = np.minimum(area, np.maximum(area * part, darkest))
        self._changed = True

    def wipe(self) -> None:
        self._texels[..., _CLEAN], self._changed = 255, True

    def upload(self) -> None:
        if self._changed:
            self.texture.set_ram_image(self._texels.data)
            self._changed = False
