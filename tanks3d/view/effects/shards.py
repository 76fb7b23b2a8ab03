"""Solid things that fly: bricks that tumble, scrap, and balls of fire. The shader moves them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from math import inf, tau
from typing import Final, NamedTuple

import numpy as np
from panda3d.core import NodePath

from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import ALBEDO, ANCHOR, COLUMNS, POSITION, SOLID, Floats, Layout, Mesh
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprites import Point

_LAYOUT: Final[Layout] = (*SOLID, ("launch", 4), ("flight", 4))
"""A solid's vertex, and then the two attributes that motion_of_shards.glsl describes."""
_ALL_COLUMNS: Final = sum(size for _, size in _LAYOUT)
_LAUNCH: Final = slice(COLUMNS, COLUMNS + 4)
_VARIATIONS: Final = 7
"""A spray comes in this many ways, each worked out once."""
_SPRAYS_REMEMBERED: Final = 96
_MOST_VERTICES: Final = 12_000
_DRIFT_SPEED: Final = 3
"""Pixels a second, for each pixel that an effect drifts."""


@dataclass(frozen=True, slots=True)
class Spray:
    """A recipe for some shards that are alike. Speeds are pixels a second."""

    model: str
    count: int
    size: float
    colour: Colour | None = None
    """None for that of whatever was hit."""
    life: float = 1.3
    speed: float = 20
    rise: float = 40
    gravity: float = 210
    spin: float = 9
    delay: float = 0
    """The latest that one sets off."""

    @property
    def is_fire(self) -> bool:
        """Shards with no gravity swell and burn out, instead of falling."""
        return self.gravity == 0


class _Thrown(NamedTuple):
    mesh: Mesh
    gone_at: float


@lru_cache(maxsize=_SPRAYS_REMEMBERED)
def _shards_of(spray: Spray, shape: Mesh, paint: Colour, variation: int) -> Mesh:
    """A spray at no place or time yet. Each shard flies into its own slice of the circle."""
    count = spray.count
    dice = np.random.default_rng(variation)
    aim, haste, lift, bulk, lateness = dice.random((5, count), np.float32)
    angle = (aim + np.arange(count)) * (tau / count)
    speed = spray.speed * (0.3 + 0.7 * haste)
    sizes = spray.size * (0.65 + 0.45 * bulk) if count > 1 else np.full(1, spray.size)
    launch = [
        speed * np.cos(angle),
        spray.rise * (0.55 + 0.6 * lift),
        speed * np.sin(angle),
        spray.delay * lateness,
    ]
    flight = [
        spray.life * (0.7 + 0.3 * bulk),
        np.full(count, spray.gravity),
        spray.spin * (0.5 + lateness),
        sizes * _half_height(shape.vertices),
    ]

    copies = shape.scattered(np.zeros((count, 3)), angle, sizes, paint)
    rows = np.empty((count, len(shape.vertices), _ALL_COLUMNS), np.float32)
    rows[..., :COLUMNS] = copies.vertices.reshape(count, -1, COLUMNS)
    rows[..., COLUMNS:] = np.array([*launch, *flight]).T[:, None]
    if spray.is_fire:
        rows[..., ALBEDO] = paint
    return Mesh(rows.reshape(-1, _ALL_COLUMNS), copies.indices)


class Shards:
    def __init__(self, parent: NodePath, quality: Quality) -> None:
        node = shade(Mirror(parent, "shards"), "shards", quality)
        self._drawable = Drawable(node, _LAYOUT)
        self._variations = cycle(range(_VARIATIONS))
        self._flying: list[_Thrown] = []
        self._changed = True
        self._all_gone_at = 0.0

    def clear(self) -> None:
        self._flying = []
        self._changed = True

    def throw(
        self,
        spray: Spray,
        shape: Mesh,
        paint: Colour,
        at: Point,
        now: float,
        drift: tuple[float, float],
    ) -> None:
        at_rest = _shards_of(spray, shape, paint, next(self._variations))
        rows = at_rest.vertices.copy()
        drift_x, drift_z = drift
        rows[:, ANCHOR] = at
        rows[:, _LAUNCH] += (_DRIFT_SPEED * drift_x, 0, _DRIFT_SPEED * drift_z, now)
        self._add(_Thrown(Mesh(rows, at_rest.indices), gone_at=now + spray.delay + spray.life))

    def _add(self, thrown: _Thrown) -> None:
        """The oldest make room for it."""
        self._flying.append(thrown)
        while len(self._flying) > 1 and self._vertex_count() > _MOST_VERTICES:
            del self._flying[0]
        self._changed = True

    def _vertex_count(self) -> int:
        return sum(len(thrown.mesh.vertices) for thrown in self._flying)

    def draw(self, now: float) -> None:
        """The shader shrinks a spent shard to nothing, so there is no hurry to take it out."""
        if self._changed or now > self._all_gone_at:
            self._flying = [thrown for thrown in self._flying if thrown.gone_at > now]
            self._drawable.show(Mesh.joined(thrown.mesh for thrown in self._flying))
            self._changed = False
            self._all_gone_at = max((thrown.gone_at for thrown in self._flying), default=inf)


def _half_height(vertices: Floats) -> float:
    _, heights, _ = vertices[:, POSITION].T
    return float(np.ptp(heights)) / 2
