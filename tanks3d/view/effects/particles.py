"""Short-lived sprites. A particle's whole life is a formula of its age, so none needs stepping."""

from dataclasses import dataclass
from math import tau
from typing import Final

import numpy as np

from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.sprites import UPRIGHT, WIDTH, Point

_MOST: Final = 1500
# After a particle's sprite row at birth come the change in that row by its death, and then:
_BORN, _LIFE, _RISE, _GRAVITY = range(2 * WIDTH, 2 * WIDTH + 4)
_HEIGHT, _TURN, _COLOUR, _ALPHA = 1, 5, slice(7, 10), 10


@dataclass(frozen=True, slots=True)
class Burst:
    """A recipe. Pairs are the value at birth and at death; distances are pixels."""

    frame: int
    life: float
    size: tuple[float, float]
    colour: tuple[Colour, Colour] = (WHITE, WHITE)
    count: int = 1
    alpha: float = 1.0
    spread: float = 0.0
    """How far they travel outwards, slowing as they go."""
    rise: float = 0.0
    gravity: float = 0.0
    """Both in pixels and seconds."""
    spin: float = 0.0
    delay: tuple[float, float] = (0.0, 0.0)
    glow: float = 0.0
    stance: int = UPRIGHT
    extra: bool = False
    """Left out on `fast`."""


class Particles:
    def __init__(self) -> None:
        self._dice = np.random.default_rng(0)
        self._table = np.zeros((0, _GRAVITY + 1), np.float32)
        self._newborn: list[Floats] = []

    def emit(
        self, burst: Burst, at: Point, now: float, drift: tuple[float, float] = (0, 0)
    ) -> None:
        """`drift` carries all of them along x and z."""
        (size, last_size), (colour, last_colour) = burst.size, burst.colour
        fade = [last - first for first, last in zip(colour, last_colour, strict=True)]
        growth = last_size - size
        row = (
            *(
                *at,
                size,
                size,
                0,
                0,
                *colour,
                burst.alpha,
                burst.frame,
                burst.stance,
                burst.glow,
                0,
            ),
            *(drift[0], 0, drift[1], growth, growth, burst.spin, 0, *fade, 0, 0, 0, 0, 0),
            *(now + burst.delay[0], burst.life, burst.rise, burst.gravity),
        )
        rows = np.array([row], np.float32).repeat(burst.count, 0)
        if burst.spread:
            way, far, large, late, lively = self._dice.random((5, burst.count), np.float32)
            way = (way + np.arange(burst.count)) * (tau / burst.count)
            far = burst.spread * (0.35 + 0.65 * far)
            rows[:, WIDTH] += far * np.cos(way)
            rows[:, WIDTH + 2] += far * np.sin(way)
            rows[:, (3, 4, WIDTH + 3, WIDTH + 4)] *= 0.7 + 0.5 * large[:, None]
            rows[:, _TURN] = way * bool(burst.spin)
            rows[:, _BORN] += late * (burst.delay[1] - burst.delay[0])
            rows[:, _LIFE : _RISE + 1] *= 0.6 + 0.5 * lively[:, None]
        self._newborn.append(rows)

    def sprites(self, now: float) -> Floats:
        table = np.concatenate([self._table, *self._newborn])[-_MOST:]
        self._newborn.clear()
        self._table = table = table[now < table[:, _BORN] + table[:, _LIFE]]
        table = table[table[:, _BORN] <= now + 1e-3]
        age = np.maximum(now - table[:, _BORN], 0)
        progress = age / table[:, _LIFE]
        eased = 1 - (1 - progress) ** 3
        rows = table[:, :WIDTH] + table[:, WIDTH : 2 * WIDTH] * eased[:, None]
        rows[:, _COLOUR] = table[:, _COLOUR] + table[:, WIDTH:][:, _COLOUR] * progress[:, None]
        flight = age * (table[:, _RISE] - table[:, _GRAVITY] * age / 2)
        rows[:, _HEIGHT] = np.maximum(rows[:, _HEIGHT] + flight, 0.6)
        rows[:, _ALPHA] *= np.minimum(2.2 * (1 - progress), 1)
        return np.asarray(rows, np.float32)
