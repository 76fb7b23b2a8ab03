"""What lies beyond the scenery: hazy land, two ranges of hills, and the sky.

The shader keeps it around the eye. Its unit of length is how far the eye sees.
"""

from functools import cache
from math import tau
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from tanks3d.view.render.colours import Colour, blend
from tanks3d.view.render.mesh import GLOSS, GLOW, Floats, Mesh, skirt
from tanks3d.view.themes import Theme

_LAND_FROM: Final = 0.3
_NEAR_HILLS: Final = 1.5
_FAR_HILLS: Final = 1.55
_SKY: Final = 1.62
_LAND_TO: Final = 1.7
"""The distance of each from the eye."""
_COARSE_SIDES: Final = 16
"""The land and the sky are smooth, and need fewer sides than the hills."""
_PEAKS: Final = (8, 14, 22)
"""A range of hills is the sum of waves with so many peaks around the horizon."""
_CLOUDY: Final = GLOSS
"""The sky has no gloss, so that column says where there are clouds."""


def _angles(sides: int) -> Floats:
    return np.asarray(np.arange(sides) * tau / sides)


def _ring(sides: int, radius: float, height: ArrayLike) -> Floats:
    xs = radius * np.cos(_angles(sides))
    zs = -radius * np.sin(_angles(sides))
    return np.array([xs, np.broadcast_to(height, sides), zs], np.float32).T


def _strip(low: Floats, high: Floats, below: Colour, above: Colour) -> Mesh:
    """An unlit band between two rings, which fades from one colour to the other."""
    return Mesh.of_quads(skirt([low, high]), [below, below, above, above], GLOW)


def _skyline(sides: int, height: float, dice: np.random.Generator) -> ArrayLike:
    """The height of a range of hills at each angle. Its peaks are sharp and its valleys round."""
    valleys = np.zeros(sides)
    for peaks in _PEAKS:
        wave = np.sin(_angles(sides) * peaks / 2 + dice.uniform(0, tau))
        valleys += abs(wave) * 4 / peaks
    return height * (1.35 - valleys)


def _sky(theme: Theme) -> Mesh:
    foot = _ring(_COARSE_SIDES, _SKY, height=0)
    middle = _ring(_COARSE_SIDES, _SKY, height=0.3)
    top = _ring(_COARSE_SIDES, radius=0.001, height=1.4)
    middle_colour = blend(theme.haze, theme.zenith, 0.6)
    lower = _strip(foot, middle, theme.haze, middle_colour)
    upper = _strip(middle, top, middle_colour, theme.zenith)
    sky = Mesh.joined([lower, upper])
    sky.vertices[:, _CLOUDY] = 1
    return sky


@cache
def horizon(theme: Theme, sides: int) -> Mesh:
    dice = np.random.default_rng(4)

    def hills(distance: float, height: float, colour: Colour) -> Mesh:
        foot = _ring(sides, distance, height=0)
        skyline = _ring(sides, distance, _skyline(sides, height, dice))
        return _strip(foot, skyline, theme.haze, colour)

    land = skirt([_ring(_COARSE_SIDES, _LAND_FROM, 0), _ring(_COARSE_SIDES, _LAND_TO, 0)])
    return Mesh.joined(
        [
            Mesh.of_quads(land, theme.land),
            hills(_NEAR_HILLS, height=0.07, colour=theme.hills),
            hills(_FAR_HILLS, height=0.15, colour=blend(theme.hills, theme.haze, 0.45)),
            _sky(theme),
        ]
    )
