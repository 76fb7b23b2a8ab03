"""Fitting a model of any size to a tank, and turning and scaling it as its kind asks."""

from math import cos, radians, sin
from typing import Final, NamedTuple

import numpy as np

from tanks3d.rules.level import CELL, TILE
from tanks3d.view.render.mesh import NORMAL, POSITION, Floats

_SHORTEST: Final = 1.25 * CELL
_LONGEST: Final = 3 * CELL
"""A model whose longer side is between these was made for a tank, and keeps its size."""
_TALLEST: Final = 4 * CELL
_FURTHEST: Final = CELL
"""A model whose underside's middle is within this of the origin keeps its place."""


class Fit(NamedTuple):
    """What a kind of tank asks to have done to its model."""

    percent: int = 100
    degrees: int = 0
    """Clockwise, seen from above."""


PLAIN_FIT: Final = Fit()


class Placement(NamedTuple):
    """A turn about the upright, then a shift, and then a change of size."""

    degrees: float = 0
    shift: tuple[float, float, float] = (0, 0, 0)
    scale: float = 1

    def apply_to(self, vertices: Floats) -> None:
        turn = _turning(self.degrees)
        vertices[:, POSITION] = (vertices[:, POSITION] @ turn + self.shift) * self.scale
        vertices[:, NORMAL] = vertices[:, NORMAL] @ turn


AS_IT_IS: Final = Placement()


def _turning(degrees: float) -> Floats:
    angle = radians(degrees)
    rows = [(cos(angle), 0, -sin(angle)), (0, 1, 0), (sin(angle), 0, cos(angle))]
    return np.array(rows, np.float32)


def placement_for(points: Floats, fit: Fit) -> Placement:
    """How to place a model with these points, in pixels, so that it stands where a tank does."""
    turned = points @ _turning(fit.degrees)
    left, bottom, back = map(float, turned.min(axis=0))
    right, top, front = map(float, turned.max(axis=0))
    length = max(right - left, front - back)
    height = top - bottom
    shift = (-(left + right) / 2, -bottom, -(back + front) / 2)
    scale = 1.0
    has_a_tanks_size = _SHORTEST <= length <= _LONGEST and height <= _TALLEST
    if has_a_tanks_size:
        if max(abs(distance) for distance in shift) <= _FURTHEST:
            shift = (0, 0, 0)
    elif length or height:
        scale = 1 / max(length / TILE, height / _TALLEST)
    return Placement(fit.degrees, shift, scale * fit.percent / 100)
