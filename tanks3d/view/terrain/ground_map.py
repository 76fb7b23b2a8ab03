"""What lies on the floor, one texel per game pixel: shade, verges, shores, rubble and scorch.

Where light is baked, the map holds the finished colour. Elsewhere it holds the ingredients.
"""

from functools import cache
from typing import Final

import numpy as np

from tanks3d.rules.level import BASE, BRICK, EMPTY, ICE, PIECE, TREES, WATER, WRECK
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.textures import GRAIN_SIDE, Pixels, blank_texture, grain
from tanks3d.view.themes import SUN_DIRECTION, Theme

RIM: Final = 4
"""Pieces beyond an area that can throw a shadow into it."""
_CLEAN: Final = 3
_HEIGHTS: Final = np.array([0, 8, 8, 0, 14, 0, 4, 2, 4], np.uint8)
"""By kind of piece, from empty to outside."""
_EAST, _SOUTH = -SUN_DIRECTION[0] / SUN_DIRECTION[1], SUN_DIRECTION[2] / SUN_DIRECTION[1]
_OPEN_GROUND: Final = np.isin(np.arange(9), (EMPTY, ICE, BASE, WRECK))
_STEPS: Final = 4
"""Of each baked blend: soil to turf, soil to rubble, deep to shallow water, and ice to rime."""


def _blurred(values: Pixels, spread: int) -> Pixels:
    """Nine times the mean of each 3x3 neighbourhood; `spread` is lost on each side."""
    reach = 2 * spread
    values = values[:-reach] + values[spread:-spread] + values[reach:]
    return values[:, :-reach] + values[:, spread:-spread] + values[:, reach:]


def _enlarged(pieces: Pixels, margin: int) -> Pixels:
    """To pixels, keeping this many of the rim's."""
    cut = RIM * PIECE - margin
    return pieces.repeat(PIECE, 0).repeat(PIECE, 1)[cut:-cut, cut:-cut]


def _nearness(mask: Pixels) -> Pixels:
    """243 well inside the mask, about half that on its edge, and 0 from 7 pixels away."""
    return _blurred(_blurred(_blurred(_enlarged(mask, 7), 4), 2) // 3, 1)


@cache
def scorch(radius: int, strength: float) -> Floats:
    y, x = np.mgrid[-1 : 1 : 2j * radius, -1 : 1 : 2j * radius]
    ragged = np.hypot(x, y) * (1.12 + 0.12 * np.sin(7 * np.arctan2(y, x)))
    return np.asarray(1 - strength * np.clip(1.7 * (1 - ragged), 0, 1), np.float32)


@cache
def tread_marks(sideways: bool, width: int) -> Floats:
    marks = np.ones((4, width - 2), np.float32)
    marks[:, :3] = marks[:, -3:] = np.array([[0.9], [0.9], [0.975], [0.975]])
    return marks.T if sideways else marks


@cache
def _palette(theme: Theme) -> Pixels:
    """Finished texels by ground, by sunshine from 0 to 9 and by cover from 0 to 10."""
    soil, turf, rubble = (np.multiply(each, 1.16) for each in (theme.soil, theme.land, theme.clay))
    pairs = [
        (soil, soil + (turf - soil) * theme.verge),
        (soil, rubble),
        ((0.6, 0.8, 0.94), (1.4, 1.36, 1.1)),
        ((0.9,) * 3, (1.4, 1.15, 1.05)),
    ]
    grounds = np.concatenate([np.linspace(*pair, _STEPS) for pair in pairs])
    sunshine, sky = np.linspace(0, SUN_DIRECTION[1], 10), np.linspace(1, 0.36, 11)
    light = (
        sunshine[:, None, None] * theme.sun * (0.5 + sky[:, None] / 2)
        + sky[:, None] * theme.sky_light
    )
    colours = grounds[:, None, None] * np.sqrt(light) / 1.5
    return np.asarray((colours[..., ::-1].reshape(-1, 3) * 255).clip(0, 255), np.uint8)


class GroundMap:
    def __init__(
        self, corner: tuple[int, int], size: tuple[int, int], theme: Theme, baked: bool
    ) -> None:
        self._corner, self._theme, self._baked = corner, theme, baked
        self._texels = np.full((size[1], size[0], 4), 255, np.uint8)
        self.texture = blank_texture(*size)
        self._changed = True

    def bake(self, left: int, top: int, pieces: Pixels, original: Pixels) -> None:
        """Redo the area that starts at piece `left`, `top`. Both grids have a `RIM` around it.

        `original` still has the bricks that have been shot away.
        """
        inner = np.s_[RIM:-RIM, RIM:-RIM]
        kinds, before = (
            grid[inner].repeat(PIECE, 0).repeat(PIECE, 1) for grid in (pieces, original)
        )
        (rows, columns), x, y = kinds.shape, left * PIECE, top * PIECE
        ys, xs = np.arange(rows) + (y + self._corner[1]), np.arange(columns) + (x + self._corner[0])
        noise = grain().take(ys % GRAIN_SIDE, 0).take(xs % GRAIN_SIDE, 1)

        # Grass, snow or sand gathers along whatever stands, in patches.
        edge = _nearness((~_OPEN_GROUND[original]).view(np.uint8)).astype(np.int16)
        edge = (edge * 3 // 2 + 2 * noise[..., 0].astype(np.int16) - 270).clip(0, 255)
        edge[kinds == TREES] = 255
        edge[scarred := before == BRICK] = 0
        for kind in (WATER, ICE):
            if (there := kinds == kind).any():
                edge[there] = (
                    2 * _nearness((pieces != kind).view(np.uint8))[there].astype(np.int16)
                ).clip(0, 255)
        cover = _blurred(_blurred(_enlarged((_HEIGHTS[pieces] > 0).view(np.uint8), 3), 2), 1)

        area = self._texels[y : y + rows, x : x + columns]
        if self._baked:
            ground = np.where(
                kinds == WATER, 2 * _STEPS + edge // 64, ((edge - 104) // 12).clip(0, 3)
            )
            ground[kinds == ICE] = 3 * _STEPS + ((edge - 100) // 36).clip(0, 3)[kinds == ICE]
            ground[scarred] = _STEPS + (noise[..., 2] > 176)[scarred] * 2
            area[..., :3] = _palette(self._theme).take(
                (ground * 10 + self._sunshine(pieces)) * 11 + cover // 8, 0
            )
        else:
            area[..., 0], area[..., 1], area[..., 2] = edge, 255 - cover * 2, scarred * 255
        self._changed = True

    @staticmethod
    def _sunshine(pieces: Pixels) -> Pixels:
        heights, rim = _HEIGHTS[pieces].repeat(PIECE, 0).repeat(PIECE, 1), RIM * PIECE
        rows, columns = (side - 2 * rim + 2 for side in heights.shape)
        sunny = np.ones((rows, columns), bool)
        for height in range(1, int(heights.max()), 2):
            y, x = rim - 1 - round(height * _SOUTH), rim - 1 - round(height * _EAST)
            sunny &= heights[y : y + rows, x : x + columns] <= height
        return _blurred(sunny.view(np.uint8), 1)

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
