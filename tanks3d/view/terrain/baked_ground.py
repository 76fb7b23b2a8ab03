"""The ground map of `fast`, which holds the floor's finished colour, with its light and its soil.

From far above, one look-up with no filtering then draws the floor, which is what a software
renderer does quickest. A nearer camera also gets the soil's finest grain, from `fine_grain`.
"""

from functools import cache
from typing import Any, Final

import numpy as np
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageChops

from tanks3d.assets import from_assets
from tanks3d.rules.level import PIECE
from tanks3d.view.render.quality import FAST
from tanks3d.view.render.textures import Pixels, picture, tiling
from tanks3d.view.terrain.ground_map import (
    CLEAN,
    RIM,
    SHADOW_HEIGHTS,
    SURFACES,
    GroundMap,
    Numbers,
    Patch,
    as_pixels,
    blurred,
    sky_cover,
)
from tanks3d.view.terrain.looks import HAS_SOIL
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.themes import SUN_DIRECTION, Theme

_FULL: Final = 255
_TEXELS_A_PIXEL: Final = 2
_SOIL_SIDE: Final = 64 * _TEXELS_A_PIXEL
"""Texels. The soil's picture repeats after 64 game pixels, as in solid.vert."""
_MOST_GRAIN: Final = 2
"""The grain can make the soil up to this many times as bright, as in baked.frag."""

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


def _sunshine(pieces: Pixels) -> Pixels:
    """How much sun reaches each pixel, from 0 to 9."""
    heights = as_pixels(SHADOW_HEIGHTS.take(pieces))
    cut = RIM * PIECE - 1  # one pixel of the rim is kept, for the blur
    rows, columns = (side - 2 * cut for side in heights.shape)
    sunny = np.ones((rows, columns), bool)
    # Climb towards the sun. A pixel is shaded if anything on the way is taller than the ray.
    for ray_height in range(1, int(heights.max()), 2):
        x = cut - round(ray_height * _SHADOW_EAST)
        y = cut - round(ray_height * _SHADOW_SOUTH)
        sunny &= heights[y : y + rows, x : x + columns] <= ray_height
    return blurred(sunny.view(np.uint8), spread=1)


def _steps(edge: Numbers, start: int, step: int) -> Numbers:
    """How far along a blend each pixel is, given how near it is to an edge."""
    return ((edge - start) // step).clip(0, _STEPS - 1)


def _grounds(kinds: Pixels, edge: Numbers, scarred: Mask, specks: Pixels) -> Numbers:
    """Which of the palette's grounds each pixel is."""
    grounds = _TURF_BLEND * _STEPS + _steps(edge, start=104, step=12)
    for blend, (code, surface) in enumerate(SURFACES.items(), _FIRST_SURFACE_BLEND):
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
        *(np.linspace(surface.middle, surface.rim, _STEPS) for surface in SURFACES.values()),
    ]
    grounds = np.concatenate(blends)[:, None, None]
    sunshine = np.linspace(0, SUN_DIRECTION[1], _SUNSHINE_LEVELS)[:, None, None]
    open_sky = np.linspace(1, 0.36, _COVER_LEVELS)[:, None]
    light = sunshine * theme.sun * (0.5 + open_sky / 2) + open_sky * theme.sky_light
    colours = grounds * np.sqrt(light) / _HEADROOM
    blue_green_red = colours[..., ::-1].reshape(-1, 3)
    texels = (blue_green_red * _FULL).clip(0, _FULL).astype(np.uint8)
    return np.pad(texels, ((0, 0), (0, 1)))


@from_assets
def _soil(theme: str) -> Image.Image:
    """The soil's picture in the map's own texels."""
    return picture("soil", theme).convert("RGB").resize((_SOIL_SIDE,) * 2, Image.Resampling.BOX)


def _as_picture(texels: Pixels) -> Image.Image:
    """Whole texels are copied far more quickly than three channels of four. The last is ignored."""
    rows, columns, _ = texels.shape
    return Image.frombytes("RGBX", (columns, rows), texels.tobytes())


@from_assets
def fine_grain(theme: str) -> Texture:
    """What the soil in the map must be multiplied by, to become twice as sharp."""
    size = (2 * _SOIL_SIDE, 2 * _SOIL_SIDE)
    sharp = np.asarray(picture("soil", theme).convert("RGB").resize(size, Image.Resampling.BOX))
    soft = np.asarray(_soil(theme).resize(size, Image.Resampling.BILINEAR))
    ratio = sharp / np.maximum(soft, 1)
    texels = (ratio * _FULL / _MOST_GRAIN).round().clip(0, _FULL).astype(np.uint8)
    return tiling(Image.fromarray(texels).convert("RGBA"), FAST)


@from_assets
def _soil_over_a_chunk(theme: str, shape: tuple[int, ...]) -> Pixels:
    """Texels of soil alone. They suit every chunk, since each begins where the soil repeats."""
    rows, columns, _ = shape
    square = np.frombuffer(_soil(theme).tobytes("raw", "BGRX"), np.uint8)
    square = square.reshape(_SOIL_SIDE, _SOIL_SIDE, -1)
    return square.take(range(rows), axis=0, mode="wrap").take(range(columns), axis=1, mode="wrap")


class BakedGround(GroundMap):
    texels_a_pixel = _TEXELS_A_PIXEL

    def __init__(self, corner: tuple[int, int], size: tuple[int, int], theme: Theme) -> None:
        super().__init__(corner, size)
        self._theme = theme
        self._light = Image.new("RGBX", size)
        """The colour without the soil, by game pixel. Each patch blends into what is beside it."""
        self._soil = _soil_over_a_chunk(theme.name, self._texels.shape)

    def filter(self, smooth: bool) -> None:
        way: Any = SamplerState.FT_linear if smooth else SamplerState.FT_nearest
        self.texture.minfilter = way
        self.texture.magfilter = way

    def _paint(self, patch: Patch) -> None:
        entry = _grounds(patch.kinds, patch.edge, patch.scarred, patch.specks)
        entry = entry * _SUNSHINE_LEVELS + _sunshine(patch.pieces)
        entry = entry * _COVER_LEVELS + sky_cover(patch.pieces) // _COVER_PER_LEVEL
        light = _as_picture(_palette(self._theme).take(entry, axis=0))
        self._light.paste(light, (patch.x, patch.y))

        box = (patch.x, patch.y, patch.x + light.width, patch.y + light.height)
        left, top, right, bottom = (edge * _TEXELS_A_PIXEL for edge in box)
        enlarged = self._light.resize((right - left, bottom - top), Image.Resampling.BILINEAR, box)
        soil = _as_picture(self._soil[top:bottom, left:right])
        other_surfaces = ~HAS_SOIL.take(patch.kinds)
        if other_surfaces.any():  # water and ice have pictures of their own
            soil.paste("white", mask=Image.fromarray(other_surfaces).resize(soil.size))

        texels = self._texels[top:bottom, left:right]
        marks = texels[..., CLEAN].copy()
        texels[...] = np.asarray(ImageChops.multiply(enlarged, soil))
        texels[..., CLEAN] = marks
