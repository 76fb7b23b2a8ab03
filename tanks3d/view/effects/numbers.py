"""Numbers written in the scene with sprites, such as the points that float up from a kill."""

from collections.abc import Sequence
from math import dist
from typing import Final, NamedTuple

from tanks3d.view.cameras.poses import Pose
from tanks3d.view.render.colours import WHITE
from tanks3d.view.render.sprites import ON_TOP, Point, Sprites

_DIGIT_WIDTH: Final = 0.45
"""As a share of its height."""
_FLOATING_SECONDS: Final = 0.9
_RISE: Final = 12
_FADING_SHARE: Final = 1 / 3
_LARGEST: Final = 10


def write(
    sprites: Sprites, number: int, at: Point, size: float, alpha: float = 1, stance: int = ON_TOP
) -> None:
    """For this frame only. The first ten frames of the sprite sheet are the digits."""
    digits = str(number)
    middle = (len(digits) - 1) / 2
    for index, digit in enumerate(digits):
        shift = (index - middle) * size * _DIGIT_WIDTH
        sprites.add(int(digit), at, size, WHITE, alpha, stance, shift=shift)


class _Award(NamedTuple):
    points: int
    at: Point
    shown_from: float


class FloatingPoints:
    def __init__(self) -> None:
        self._awards: list[_Award] = []

    def add(self, points: int, at: Point, shown_from: float) -> None:
        self._awards.append(_Award(points, at, shown_from))

    def draw(self, sprites: Sprites, poses: Sequence[Pose], now: float) -> None:
        self._awards = [
            award for award in self._awards if now < award.shown_from + _FLOATING_SECONDS
        ]
        for points, (x, y, z), shown_from in self._awards:
            if now < shown_from:
                continue
            progress = (now - shown_from) / _FLOATING_SECONDS
            at = (x, y + _RISE * progress, z)
            nearest_eye = min(dist(pose.eye, at) for pose in poses)
            size = min(2 + nearest_eye / 40, _LARGEST)  # smaller where it would fill the picture
            alpha = min((1 - progress) / _FADING_SHARE, 1)
            write(sprites, points, at, size, alpha)
