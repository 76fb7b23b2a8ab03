"""What lies on the floor, one texel per game pixel: shade, verges, shores, rubble and scorch.

The map holds the ingredients, and `surfaces.glsl` mixes them. Where light is baked,
`baked_ground.py` makes the finished colour instead.
"""

from functools import cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tanks3d.rules.level import BRICK, PIECE
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.textures import GRAIN_SIDE, Pixels, blank_texture, grain, texels_of
from tanks3d.view.terrain.looks import LOOKS
from tanks3d.view.terrain.outlines import Mask

Numbers: TypeAlias = NDArray[np.int16]

RIM: Final = 4
"""Pieces beyond an area that can throw a shadow into it."""
TREAD_MARK_LENGTH: Final = 8
_FULL: Final = 255
_NEAR_AN_EDGE, _OPEN_SKY, _RUBBLE, CLEAN = range(4)
"""The channels of a texel. The last is how free of marks the floor is."""

# From the table of looks, by terrain code.
SHADOW_HEIGHTS: Final = np.array([look.shadow_height for look in LOOKS], np.uint8)
_HAS_VERGE: Final = np.array([look.has_verge for look in LOOKS])
_OVERGROWN: Final = [code for code, look in enumerate(LOOKS) if look.overgrown]
SURFACES: Final = {code: look.surface for code, look in enumerate(LOOKS) if look.surface}


def blurred(values: Pixels, spread: int) -> Pixels:
    """The sum of nine values that lie `spread` apart. That many are lost on each side."""
    reach = 2 * spread
    values = values[:-reach] + values[spread:-spread] + values[reach:]
    return values[:, :-reach] + values[:, spread:-spread] + values[:, reach:]


def as_pixels(pieces: Pixels) -> Pixels:
    return pieces.repeat(PIECE, axis=0).repeat(PIECE, axis=1)


def _ones_and_zeros(mask: Mask, margin: int) -> Pixels:
    """A mask of pieces as a number for each pixel, keeping `margin` pixels of its rim."""
    cut = RIM * PIECE - margin
    return as_pixels(mask.view(np.uint8))[cut:-cut, cut:-cut]


def _nearness(mask: Mask) -> Pixels:
    """243 well inside the mask, about half that on its edge, and 0 from 7 pixels away."""
    values = _ones_and_zeros(mask, margin=4 + 2 + 1)
    values = blurred(values, spread=4)
    values = blurred(values, spread=2) // 3  # so that the next sum still fits a byte
    return blurred(values, spread=1)


def sky_cover(pieces: Pixels) -> Pixels:
    """How much of the sky is hidden from each pixel: 0 in the open, and 81 under a wall."""
    values = _ones_and_zeros(SHADOW_HEIGHTS.take(pieces) > 0, margin=2 + 1)
    return blurred(blurred(values, spread=2), spread=1)


def _verges(original: Pixels, patches: Pixels) -> Numbers:
    """How thickly grass, snow or sand has gathered: along whatever stands, and in patches."""
    nearness = _nearness(_HAS_VERGE.take(original)).astype(np.int16)
    thickness = nearness * 3 // 2 + 2 * patches.astype(np.int16)
    too_thin_to_show = 270
    return (thickness - too_thin_to_show).clip(0, _FULL)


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
    """A stamp for `stain`: a length of both tracks of a tank that is `width` wide."""
    link_and_gap = [[0.9], [0.9], [0.975], [0.975]]
    track_width = 3
    track = link_and_gap * (TREAD_MARK_LENGTH // len(link_and_gap))
    marks = np.ones((TREAD_MARK_LENGTH, width - 2), np.float32)
    marks[:, :track_width] = track
    marks[:, -track_width:] = track
    return marks.T if sideways else marks


class Patch(NamedTuple):
    """What lies on a part of the floor. All but `pieces`, which has a rim, go by game pixel."""

    x: int
    y: int
    pieces: Pixels
    kinds: Pixels
    scarred: Mask
    edge: Numbers
    """On soil, this is the verge. On any other surface, it is nearness to that one's rim."""
    specks: Pixels

    @property
    def area(self) -> tuple[slice, slice]:
        rows, columns = self.kinds.shape
        return np.s_[self.y : self.y + rows, self.x : self.x + columns]


class GroundMap:
    """The map of one chunk. Changes reach its texture at the next `upload`."""

    texels_a_pixel = 1

    def __init__(self, corner: tuple[int, int], size: tuple[int, int]) -> None:
        width, height = (side * self.texels_a_pixel for side in size)
        self._corner = corner
        self.texture = blank_texture(width, height)
        self._texels = texels_of(self.texture)
        self._texels[...] = _FULL
        self._changed = True

    def bake(self, left: int, top: int, pieces: Pixels, original: Pixels) -> None:
        """Redo the area that starts at piece `left`, `top`. Both grids have a `RIM` around it.

        `original` still has the bricks that have been shot away.
        """
        inner = np.s_[RIM:-RIM, RIM:-RIM]
        kinds = as_pixels(pieces[inner])
        scarred = as_pixels(original[inner]) == BRICK
        rows, columns = kinds.shape
        x, y = left * PIECE, top * PIECE
        noise = self._noise(x, y, columns, rows)
        patches = noise[..., 0]
        specks = noise[..., 2]

        edge = _verges(original, patches)
        for code in _OVERGROWN:
            edge[kinds == code] = _FULL
        edge[scarred] = 0
        for code in SURFACES:
            there = kinds == code
            if there.any():
                nearness = _nearness(pieces != code)[there].astype(np.int16)
                edge[there] = (2 * nearness).clip(0, _FULL)

        self._paint(Patch(x, y, pieces, kinds, scarred, edge, specks))
        self._changed = True

    def _paint(self, patch: Patch) -> None:
        texels = self._texels[patch.area]
        texels[..., _NEAR_AN_EDGE] = patch.edge
        texels[..., _OPEN_SKY] = _FULL - 2 * sky_cover(patch.pieces)
        texels[..., _RUBBLE] = np.where(patch.scarred, _FULL, 0)

    def _noise(self, x: int, y: int, columns: int, rows: int) -> Pixels:
        """The grain under an area. It runs on from chunk to chunk with no seam."""
        left, top = self._corner
        xs = (np.arange(columns) + left + x) % GRAIN_SIDE
        ys = (np.arange(rows) + top + y) % GRAIN_SIDE
        return grain().take(ys, axis=0).take(xs, axis=1)

    def stain(self, x: int, y: int, stamp: Floats, darkest: int) -> None:
        """Multiply in a stamp whose corner is at `x`, `y`, but never to below `darkest`."""
        scale = self.texels_a_pixel
        x *= scale
        y *= scale
        stamp = stamp.repeat(scale, axis=0).repeat(scale, axis=1)
        height, width = stamp.shape
        left = max(x, 0)
        top = max(y, 0)
        right = max(x + width, 0)
        bottom = max(y + height, 0)
        area = self._texels[top:bottom, left:right, CLEAN]
        rows, columns = area.shape
        part_on_the_map = stamp[top - y :, left - x :][:rows, :columns]
        stained = np.maximum(area * part_on_the_map, darkest)
        np.minimum(area, stained, out=area, casting="unsafe")
        self._changed = True

    def wipe(self) -> None:
        """Remove every stain."""
        self._texels[..., CLEAN] = _FULL
        self._changed = True

    def upload(self) -> None:
        if self._changed:
            self.texture.modify_ram_image()  # which only tells Panda that the texels have changed
            self._changed = False
