"""The picture under the map: the act's country from above, with contour lines and woods."""

from random import Random
from typing import Final

import numpy as np
from PIL import Image, ImageDraw

from tanks3d.view.render.colours import Colour
from tanks3d.view.themes import Theme

_SIZE: Final = (1600, 900)
_HILLS: Final = (8, 5)
_BUMPS: Final = (22, 13)
"""How many of each there are across the picture, and down it."""
_BUMP_SHARE: Final = 0.2
_CONTOURS: Final = 9
_LOWLAND_LIGHT: Final = 0.5
_HIGHLAND_LIGHT: Final = 0.68
"""The land is dim, so that the stops stand out."""
_CONTOUR_LIGHT: Final = 0.8
_WOODS: Final = 34
_TREES_IN_A_WOOD: Final = 7
_WOOD_RADIUS: Final = 22
_TREE_SIZE: Final = 9
_TREE_LIGHT: Final = 0.62


def land_picture(theme: Theme, seed: int) -> Image.Image:
    chance = Random(seed)
    heights = (1 - _BUMP_SHARE) * _noise(_HILLS, chance) + _BUMP_SHARE * _noise(_BUMPS, chance)
    terraces = np.floor(heights.clip(0, 1) * _CONTOURS).astype(np.uint8)
    in_shadow = theme.zenith if theme.wintry else theme.land  # dim snow is blue, and not grey
    lowland = np.multiply(in_shadow, _LOWLAND_LIGHT)
    highland = np.multiply(theme.patches, _HIGHLAND_LIGHT)
    colours = np.linspace(lowland, highland, _CONTOURS + 1) * 255
    pixels = colours.astype(np.uint8)[terraces]

    is_on_a_contour = np.zeros(terraces.shape, bool)
    is_on_a_contour[2:] |= terraces[2:] != terraces[:-2]
    is_on_a_contour[:, 2:] |= terraces[:, 2:] != terraces[:, :-2]
    pixels[is_on_a_contour] = pixels[is_on_a_contour] * _CONTOUR_LIGHT

    picture = Image.fromarray(pixels).convert("RGBA")
    _plant_woods(picture, theme, chance)
    return picture


def _noise(cells: tuple[int, int], chance: Random) -> np.ndarray:
    """A height from about 0 to 1 for each pixel, which changes smoothly from cell to cell."""
    across, down = cells
    coarse = np.array([[chance.random() for _ in range(across)] for _ in range(down)], np.float32)
    return np.asarray(Image.fromarray(coarse).resize(_SIZE, Image.Resampling.BICUBIC))


def _plant_woods(picture: Image.Image, theme: Theme, chance: Random) -> None:
    trees = []
    for _ in range(_WOODS):
        middle_x = chance.uniform(0, picture.width)
        middle_y = chance.uniform(0, picture.height)
        for _ in range(_TREES_IN_A_WOOD):
            x = chance.gauss(middle_x, _WOOD_RADIUS)
            y = chance.gauss(middle_y, _WOOD_RADIUS / 2)
            trees.append((y, x))

    pen = ImageDraw.Draw(picture)
    shaded, lit = theme.leaves
    for y, x in sorted(trees):  # the far ones first
        top = (x, y - 2.4 * _TREE_SIZE)
        pen.polygon([top, (x - _TREE_SIZE, y), (x, y)], fill=_tree_ink(lit))
        pen.polygon([top, (x + _TREE_SIZE, y), (x, y)], fill=_tree_ink(shaded))


def _tree_ink(colour: Colour) -> tuple[int, ...]:
    return tuple(int(255 * _TREE_LIGHT * part) for part in colour)
