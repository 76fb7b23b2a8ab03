"""Short-lived sprites. A particle's whole life is a formula of its age, so none needs stepping."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from math import tau
from typing import Final, NamedTuple

import numpy as np

from tanks3d.view.render import sprite_columns as column
from tanks3d.view.render.colours import WHITE, Colour
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.sprites import UPRIGHT, Point

_MOST_PARTICLES: Final = 1500
_VARIATIONS: Final = 11
"""A burst comes in this many ways, each worked out once. As a prime, it fits no effect's length."""
_BURSTS_REMEMBERED: Final = 1024
_LOWEST: Final = 0.6
"""The height at which a falling particle stays."""
_FADE_RATE: Final = 2.2
"""A particle fades out over the last 1 / 2.2 of its life."""
_ROUNDING: Final = 0.001
"""Seconds. Times are kept less exactly than the clock, and a newborn must not miss a frame."""

# A particle is one row of a table: its sprite at birth, the change in that by its death, and these.
_AT_BIRTH: Final = slice(0, column.COUNT)
_CHANGE: Final = slice(column.COUNT, 2 * column.COUNT)
_BORN, _LIFE, _RISE, _GRAVITY = range(2 * column.COUNT, 2 * column.COUNT + 4)
_COLUMNS: Final = _GRAVITY + 1


class Fade(NamedTuple):
    """A particle's colour at its birth and at its death."""

    first: Colour
    last: Colour


@dataclass(frozen=True, slots=True)
class Burst:
    """A recipe for some particles that are alike. Distances are pixels, and times are seconds."""

    frame: int
    life: float
    size: tuple[float, float]
    """At birth and at death."""
    colour: Fade = Fade(WHITE, WHITE)  # noqa: RUF009
    count: int = 1
    alpha: float = 1.0
    spread: float = 0.0
    """How far they travel outwards, slowing as they go. With none, they are all the same."""
    rise: float = 0.0
    """Their speed upwards."""
    gravity: float = 0.0
    spin: float = 0.0
    """Radians in a whole life."""
    delay: tuple[float, float] = (0.0, 0.0)
    """The earliest and the latest that one is born."""
    glow: float = 0.0
    stance: int = UPRIGHT
    extra: bool = False
    """Whether it is left out on `fast`."""


@lru_cache(maxsize=_BURSTS_REMEMBERED)
def _particles_of(burst: Burst, variation: int) -> Floats:
    """Its rows of the table, at no place or time yet."""
    first_size, last_size = burst.size
    sprite = [0.0] * column.COUNT
    sprite[column.SIZE] = (first_size, first_size)
    sprite[column.COLOUR] = burst.colour.first
    sprite[column.ALPHA] = burst.alpha
    sprite[column.FRAME] = burst.frame
    sprite[column.STANCE] = burst.stance
    sprite[column.GLOW] = burst.glow

    growth = last_size - first_size
    change = [0.0] * column.COUNT
    change[column.SIZE] = (growth, growth)
    change[column.TURN] = burst.spin
    change[column.COLOUR] = [last - first for first, last in zip(*burst.colour, strict=True)]

    row = [*sprite, *change, burst.delay[0], burst.life, burst.rise, burst.gravity]
    rows = np.array([row], np.float32).repeat(burst.count, axis=0)
    if burst.spread:
        _scatter(rows, burst, variation)
    return rows


def _scatter(rows: Floats, burst: Burst, variation: int) -> None:
    """Send each particle into its own slice of the circle, and make each a little different."""
    dice = np.random.default_rng(variation)
    aim, reach, bulk, lateness, vigour = dice.random((5, burst.count), np.float32)
    angle = (aim + np.arange(burst.count)) * (tau / burst.count)
    distance = burst.spread * (0.35 + 0.65 * reach)
    change = rows[:, _CHANGE]
    change[:, column.X] += distance * np.cos(angle)
    change[:, column.Z] += distance * np.sin(angle)
    scale = 0.7 + 0.5 * bulk[:, None]
    rows[:, column.SIZE] *= scale
    change[:, column.SIZE] *= scale
    if burst.spin:
        rows[:, column.TURN] = angle
    earliest, latest = burst.delay
    rows[:, _BORN] += lateness * (latest - earliest)
    liveliness = 0.6 + 0.5 * vigour
    rows[:, _LIFE] *= liveliness
    rows[:, _RISE] *= liveliness


def work_out(burst: Burst) -> None:
    """Make its variations now, to spare the frames in which they are first seen."""
    for variation in range(_VARIATIONS):
        _particles_of(burst, variation)


class Particles:
    def __init__(self) -> None:
        self._variations = cycle(range(_VARIATIONS))
        self._table = np.zeros((0, _COLUMNS), np.float32)
        self._newborn: list[Floats] = []

    def emit(
        self, burst: Burst, at: Point, now: float, drift: tuple[float, float] = (0, 0)
    ) -> None:
        """`drift` carries all of them along x and z."""
        start = np.zeros(_COLUMNS, np.float32)
        start[column.PLACE] = at
        start[_CHANGE][column.X], start[_CHANGE][column.Z] = drift
        start[_BORN] = now
        variation = next(self._variations) if burst.spread else 0
        self._newborn.append(_particles_of(burst, variation) + start)

    def sprites(self, now: float) -> Floats:
        """The sprite rows of those that are alive. The dead are forgotten."""
        if not self._newborn and not len(self._table):
            return self._table[:, _AT_BIRTH]
        table = np.concatenate([self._table, *self._newborn])[-_MOST_PARTICLES:]
        self._newborn.clear()
        self._table = table[now < table[:, _BORN] + table[:, _LIFE]]
        alive = self._table[self._table[:, _BORN] <= now + _ROUNDING]

        age = np.maximum(now - alive[:, _BORN], 0)
        progress = age / alive[:, _LIFE]
        slowing_down = 1 - (1 - progress) ** 3
        change = alive[:, _CHANGE]
        rows = alive[:, _AT_BIRTH] + change * slowing_down[:, None]
        steady_fade = change[:, column.COLOUR] * progress[:, None]
        rows[:, column.COLOUR] = alive[:, column.COLOUR] + steady_fade
        risen = age * (alive[:, _RISE] - alive[:, _GRAVITY] * age / 2)
        rows[:, column.Y] = np.maximum(rows[:, column.Y] + risen, _LOWEST)
        rows[:, column.ALPHA] *= np.minimum(_FADE_RATE * (1 - progress), 1)
        return np.asarray(rows, np.float32)
