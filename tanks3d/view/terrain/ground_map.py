"""What lies on the floor, one texel per game pixel: shade, verges, shores, rubble and scorch.

Where light is baked, the map holds the finished colour. Elsewhere it holds the ingredients, and
`surfaces.glsl` mixes them. The last channel is the same in both: how free of marks the floor is.
"""

from functools import cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tanks3d.rules.level import BRICK, PIECE
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.textures import GRAIN_SIDE, Pixels, blank_texture, grain
from tanks3d.view.terrain.looks import LOOKS
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.themes import SUN_DIRECTION, Theme

Numbers: TypeAlias = NDArray[np.int16]

RIM: Final = 4
"""Pieces beyond an area that can throw a shadow into it."""
_FULL: Final = 255
_NEAR_AN_EDGE, _OPEN_SKY, _RUBBLE, _CLEAN = range(4)
"""The channels of a texel. Where light is baked, the first three are blue, green and red."""

# From the table of looks, by terrain code.
_SHADOW_HEIGHTS: Final = np.array([look.shadow_height for look in LOOKS], np.uint8)
_HAS_VERGE: Final = np.array([look.has_verge for look in LOOKS])
_OVERGROWN: Final = [code for code, look in enumerate(LOOKS) if look.overgrown]
_SURFACES: Final = {code: look.surface for code, look in enumerate(LOOKS) if look.surface}

_SHADOW_EAST: Final = -SUN_DIRECTION[0] / SUN_DIRECTION[1]
_SHADOW_SOUTH: Final = SUN_DIRECTION[2] / SUN_DIRECTION[1]
"""How far a shadow reaches for each pixel of height."""

# Baked colours are looked up in a palette by ground, sunshine and cover. The grounds come in
# blends of a few steps each: soil to turf, soil to rubble, and then one blend for each surface.
_STEPS: Final = 4
_TURF_BLEND, _RUBBLE_BLEND, _FIRST_SURFACE_BLEND = range(3)
_SUNSHINE_LEVELS: Final = 10
_COVER_LEVELS: Final = 11
_COVER_PER_LEVEL: Final = 8
_HEADROOM: Final = 1.5
"""Baked colours are stored this much darker, so that they can be brighter than their texture."""


def _blurred(values: Pixels, spread: int) -> Pixels:
    """The sum of nine values that lie `spread` apart. That many are lost on each side."""
    reach = 2 * spread
    values = values[:-reach] + values[spread:-spread] + values[reach:]
    return values[:, :-reach] + values[:, spread:-spread] + values[:, reach:]


def _as_pixels(pieces: Pixels) -> Pixels:
    return pieces.repeat(PIECE, axis=0).repeat(PIECE, axis=1)


def _ones_and_zeros(mask: Mask, margin: int) -> Pixels:
    """A mask of pieces as a number for each pixel, keeping `margin` pixels of its rim."""
    cut = RIM * PIECE - margin
    return _as_pixels(mask.view(np.uint8))[cut:-cut, cut:-cut]


def _nearness(mask: Mask) -> Pixels:
    """243 well inside the mask, about half that on its edge, and 0 from 7 pixels away."""
    values = _ones_and_zeros(mask, margin=4 + 2 + 1)
    values = _blurred(values, spread=4)
    values = _blurred(values, spread=2) // 3  # so that the next sum still fits a byte
    return _blurred(values, spread=1)


def _cover(pieces: Pixels) -> Pixels:
    """How much of the sky is hidden from each pixel: 0 in the open, and 81 under a wall."""
    values = _ones_and_zeros(_SHADOW_HEIGHTS.take(pieces) > 0, margin=2 + 1)
    return _blurred(_blurred(values, spread=2), spread=1)


def _sunshine(pieces: Pixels) -> Pixels:
    """How much sun reaches each pixel, from 0 to 9."""
    heights = _as_pixels(_SHADOW_HEIGHTS.take(pieces))
    cut = RIM * PIECE - 1  # one pixel of the rim is kept, for the blur
    rows, columns = (side - 2 * cut for side in heights.shape)
    sunny = np.ones((rows, columns), bool)
    # Climb towards the sun. A pixel is shaded if anything on the way is taller than the ray.
    for ray_height in range(1, int(heights.max()), 2):
        x = cut - round(ray_height * _SHADOW_EAST)
        y = cut - round(ray_height * _SHADOW_SOUTH)
        sunny &= heights[y : y + rows, x : x + columns] <= ray_height
    return _blurred(sunny.view(np.uint8), spread=1)


def _verges(original: Pixels, patches: Pixels) -> Numbers:
    """How thickly grass, snow or sand has gathered: along whatever stands, and in patches."""
    nearness = _nearness(_HAS_VERGE.take(original)).astype(np.int16)
    thickness = nearness * 3 // 2 + 2 * patches.astype(np.int16)
    too_thin_to_show = 270
    return (thickness - too_thin_to_show).clip(0, _FULL)


def _steps(edge: Numbers, start: int, step: int) -> Numbers:
    """How far along a blend each pixel is, given how near it is to an edge."""
    return ((edge - start) // step).clip(0, _STEPS - 1)


def _grounds(kinds: Pixels, edge: Numbers, scarred: Mask, specks: Pixels) -> Numbers:
    """Which of the palette's grounds each pixel is."""
    grounds = _TURF_BLEND * _STEPS + _steps(edge, start=104, step=12)
    for blend, (code, surface) in enumerate(_SURFACES.items(), _FIRST_SURFACE_BLEND):
        there = kinds == code
        if there.any():
            grounds[there] = blend * _STEPS + _steps(edge[there], surface.start, surface.step)
    dusty = specks > 176
    grounds[scarred] = _RUBBLE_BLEND * _STEPS
    grounds[scarred & dusty] += _STEPS // 2
    return grounds


@cache
def _palette(theme: Theme) -> Pixels:
    """Finished texels for every ground, sunshine and cover, in that order."""
    texture_dimming = 1.16  # the soil's texture is darker than white by about this much
    soil = np.multiply(theme.soil, texture_dimming)
    turf = np.multiply(theme.land, texture_dimming)
    rubble = np.multiply(theme.clay, texture_dimming)
    blends = [
        np.linspace(soil, soil + (turf - soil) * theme.verge, _STEPS),
        np.linspace(soil, rubble, _STEPS),
        *(np.linspace(surface.middle, surface.rim, _STEPS) for surface in _SURFACES.values()),
    ]
    grounds = np.concatenate(blends)[:, None, None]
    sunshine = np.linspace(0, SUN_DIRECTION[1], _SUNSHINE_LEVELS)[:, None, None]
    open_sky = np.linspace(1, 0.36, _COVER_LEVELS)[:, None]
    light = sunshine * theme.sun * (0.5 + open_sky / 2) + open_sky * theme.sky_light
    colours = grounds * np.sqrt(light) / _HEADROOM
    blue_green_red = colours[..., ::-1].reshape(-1, 3)
    return np.asarray((blue_green_red * _FULL).clip(0, _FULL), np.uint8)


@cache
def scorch(radius: int, strength: float) -> Floats:
    """A stamp for `stain`: a dark blot with a ragged rim."""
    y, x = np.mgrid[-1 : 1 : 2j * radius, -1 : 1 : 2j * radius]
    lobes = np.sin(7 * np.arctan2(y, x))
    distance = np.hypot(x, y) * (1.12 + 0.12 * lobes)
    darkness = np.clip(1.7 * (1 - distance), 0, 1)
    return np.asarray(1 - strength * darkness, np.float32)


@cache
def tread_marks(sideways: bool, width: int) -> Floats:
    """A stamp for `stain`: four pixels of both tracks of a tank that is `width` wide."""
    link_and_gap = [[0.9], [0.9], [0.975], [0.975]]
    track_width = 3
    marks = np.ones((len(link_and_gap), width - 2), np.float32)
    marks[:, :track_width] = link_and_gap
    marks[:, -track_width:] = link_and_gap
    return marks.T if sideways else marks


class GroundMap:
    """The map of one chunk. Changes reach its texture at the next `upload`."""

    def __init__(
        self, corner: tuple[int, int], size: tuple[int, int], theme: Theme, baked: bool
    ) -> None:
        width, height = size
        self._corner = corner
        self._theme = theme
        self._baked = baked
        self._texels = np.full((height, width, 4), _FULL, np.uint8)
        self.texture = blank_texture(width, height)
        self._changed = True

    def bake(self, left: int, top: int, pieces: Pixels, original: Pixels) -> None:
        """Redo the area that starts at piece `left`, `top`. Both grids have a `RIM` around it.

        `original` still has the bricks that have been shot away.
        """
        inner = np.s_[RIM:-RIM, RIM:-RIM]
        kinds = _as_pixels(pieces[inner])
        scarred = _as_pixels(original[inner]) == BRICK
        rows, columns = kinds.shape
        x, y = left * PIECE, top * PIECE
        noise = self._noise(x, y, columns, rows)
        patches = noise[..., 0]
        specks = noise[..., 2]

        # On soil, `edge` is the verge. On any other surface, it is nearness to that one's rim.
        edge = _verges(original, patches)
        for code in _OVERGROWN:
            edge[kinds == code] = _FULL
        edge[scarred] = 0
        for code in _SURFACES:
            there = kinds == code
            if there.any():
                nearness = _nearness(pieces != code)[there].astype(np.int16)
                edge[there] = (2 * nearness).clip(0, _FULL)

        area = self._texels[y : y + rows, x : x + columns]
        if self._baked:
            entry = _grounds(kinds, edge, scarred, specks)
            entry = entry * _SUNSHINE_LEVELS + _sunshine(pieces)
            entry = entry * _COVER_LEVELS + _cover(pieces) // _COVER_PER_LEVEL
            area[..., :_CLEAN] = _palette(self._theme).take(entry, axis=0)
        else:
            area[..., _NEAR_AN_EDGE] = edge
            area[..., _OPEN_SKY] = _FULL - 2 * _cover(pieces)
            area[..., _RUBBLE] = np.where(scarred, _FULL, 0)
        self._changed = True

    def _noise(self, x: int, y: int, columns: int, rows: int) -> Pixels:
        """The grain under an area. It runs on from chunk to chunk with no seam."""
        left, top = self._corner
        xs = (np.arange(columns) + left + x) % GRAIN_SIDE
        ys = (np.arange(rows) + top + y) % GRAIN_SIDE
        return grain().take(ys, axis=0).take(xs, axis=1)

    def stain(self, x: int, y: int, stamp: Floats, darkest: int) -> None:
        """Multiply in a stamp whose corner is at `x`, `y`, but never to below `darkest`."""
        height, width = stamp.shape
        left = max(x, 0)
        top = max(y, 0)
        right = max(x + width, 0)
        bottom = max(y + height, 0)
        area = self._texels[top:bottom, left:right, _CLEAN]
        rows, columns = area.shape
        part_on_the_map = stamp[top - y :, left - x :][:rows, :columns]
        stained = np.maximum(area * part_on_the_map, darkest)
        area[...] = np.minimum(area, stained)
        self._changed = True

    def wipe(self) -> None:
        """Remove every stain."""
        self._texels[..., _CLEAN] = _FULL
        self._changed = True

    def upload(self) -> None:
        if self._changed:
            self.texture.set_ram_image(self._texels.data)
            self._changed = False
