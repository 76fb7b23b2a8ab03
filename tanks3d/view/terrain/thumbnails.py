"""Flat pictures of a field, for the menus and the minimap."""

import numpy as np
from PIL import Image

from tanks3d.rules.level import BRICK, STEEL, TREES
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.textures import Pixels
from tanks3d.view.themes import Theme

TERRAIN_COLOURS = [
    rgb(code) for code in ("#8a7d66", "#dc6038", "#aab0bb", "#2a7fd4", "#3fa346", "#b6e2f4")
]
_BASE_AND_WRECK = [rgb("#ffc83a"), rgb("#3a3538")]


def thumbnail(pieces: Pixels, theme: Theme) -> Image.Image:
    """One pixel per piece, with a shadow to the right of whatever stands up."""
    floor = tuple(0.62 * channel for channel in theme.lit(theme.soil))
    colours = np.array([floor, *TERRAIN_COLOURS[1:], *_BASE_AND_WRECK]) * 255
    checks = np.indices(pieces.shape).sum(0) % 2 if pieces.size < 20_000 else np.zeros_like(pieces)
    palette = np.concatenate([colours, colours * 0.9, colours * 0.62]).astype(np.uint8)
    standing = (pieces == BRICK) | (pieces == STEEL) | (pieces == TREES)
    shades = (checks * standing).astype(np.uint8)
    shades[:, 1:][standing[:, :-1] & ~standing[:, 1:]] = 2
    return Image.fromarray(palette[pieces + shades * len(colours)]).convert("RGBA")
