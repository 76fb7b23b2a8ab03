"""Lightning and the railgun's beam: lines of light that fade."""

from dataclasses import dataclass
from itertools import pairwise
from math import dist
from random import Random
from typing import Final

from tanks3d.view.diorama import Diorama
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import Point

_SECONDS: Final = 0.35
_KINK_LENGTH: Final = 9
_MOST_BEADS: Final = 120
"""In one stretch of a ray. A longer one has them further apart."""
_CALM_ALPHA: Final = 0.45


@dataclass(frozen=True)
class _Ray:
    beads: list[Point]
    """A ray is a string of round sprites, which looks right from any side."""
    width: float
    colour: Colour
    born: float


def _between(start: Point, end: Point, share: float) -> Point:
    x, y, z = (first + (last - first) * share for first, last in zip(start, end, strict=True))
    return x, y, z


def _spaced(start: Point, end: Point, gap: float) -> list[Point]:
    count = min(int(dist(start, end) / gap) + 1, _MOST_BEADS)
    return [_between(start, end, index / count) for index in range(count)]


class Rays:
    def __init__(self, diorama: Diorama) -> None:
        self._diorama = diorama
        self._rays: list[_Ray] = []

    def forget(self) -> None:
        self._rays = []

    def add_straight(self, corners: list[Point], width: float, colour: Colour) -> None:
        beads = [bead for pair in pairwise(corners) for bead in _spaced(*pair, gap=width / 4)]
        self._rays.append(_Ray(beads, width, colour, self._diorama.now))

    def add_jagged(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        dice = Random(round(sum(start) + sum(end)))
        corners = [start]
        for point in _spaced(start, end, _KINK_LENGTH)[1:]:
            x, y, z = (axis + dice.uniform(-width, width) for axis in point)
            corners.append((x, y, z))
        self.add_straight([*corners, end], width, colour)

    def draw(self) -> None:
        """When calm, a ray is faint and has no white core."""
        diorama = self._diorama
        self._rays = [ray for ray in self._rays if diorama.fading(ray.born, _SECONDS)]
        for ray in self._rays:
            left = diorama.fading(ray.born, _SECONDS)
            width = ray.width * (0.4 + 0.6 * left)
            alpha = left * _CALM_ALPHA if diorama.calm else min(2 * left, 1)
            for bead in ray.beads:
                diorama.sprites.add(Frame.GLOW, bead, width * 1.5, ray.colour, alpha)
            if not diorama.calm:
                for bead in ray.beads:
                    diorama.sprites.add(Frame.GLOW, bead, width * 0.7, WHITE, alpha)
