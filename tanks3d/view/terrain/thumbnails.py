"""Flat pictures of a field, for the menus and the minimap."""

from functools import cache
from typing import Final

import numpy as np
from PIL import Image

from tanks3d.rules.level import BASE, EMPTY
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.looks import LOOKS
from tanks3d.view.themes import Theme

_PLAIN, _CHEQUER, _SHADOW = range(3)
_BRIGHTNESS: Final = (1, 0.9, 0.62)
"""Of each of those three shades."""
_FLOOR_BRIGHTNESS: Final = 0.62
_TOO_MANY_FOR_CHEQUERS: Final = 20_000
"""Pieces. A picture with so many is shown small, where a chequered pattern would shimmer."""
_STANDS_UP: Final = np.array([look.height > 0 and code != BASE for code, look in enumerate(LOOKS)])
"""By code. The base is left plain, since maps draw an icon over it."""


@cache
def _palette(theme: Theme) -> Pixels:
    """An opaque colour for each shade and terrain, in that order."""
    colours = np.array([look.colour for look in LOOKS])
    colours[EMPTY] = np.multiply(theme.lit(theme.soil), _FLOOR_BRIGHTNESS)
    shaded = np.concatenate([colours * 255 * brightness for brightness in _BRIGHTNESS])
    return np.pad(shaded.astype(np.uint8), ((0, 0), (0, 1)), constant_values=255)


def thumbnail(pieces: Pixels, theme: Theme) -> Image.Image:
    """One pixel per piece. Whatever stands up is chequered, and has a shadow to its right."""
    standing = _STANDS_UP.take(pieces)
    shades = np.full(pieces.shape, _PLAIN, np.uint8)
    if pieces.size < _TOO_MANY_FOR_CHEQUERS:
        for squares in (np.s_[::2, 1::2], np.s_[1::2, ::2]):
            shades[squares][standing[squares]] = _CHEQUER
    shades[:, 1:][standing[:, :-1] & ~standing[:, 1:]] = _SHADOW
    return Image.fromarray(_palette(theme).take(shades * len(LOOKS) + pieces, axis=0))
