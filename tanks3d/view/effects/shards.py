"""Solid things that fly: bricks that tumble, scrap, and balls of fire. The shader moves them."""

from dataclasses import dataclass
from math import tau
from typing import Final

import numpy as np
from panda3d.core import NodePath

from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import ALBEDO, ANCHOR, COLUMNS, SOLID, Layout, Mesh
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprites import Point

_LAYOUT: Final[Layout] = (*SOLID, ("launch", 4), ("flight", 4))
_MOST_VERTICES: Final = 12_000


@dataclass(frozen=True, slots=True)
class Spray:
    """A recipe. Speeds are pixels a second. With no gravity, its pieces burn out as fire does."""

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


class Shards:
    def __init__(self, parent: NodePath, quality: Quality) -> None:
        self._drawable = Drawable(shade(Mirror(parent, "shards"), "shards", quality), _LAYOUT)
        self._dice = np.random.default_rng(0)
        self._flying: list[tuple[float, Mesh]] = []
        """Each with the time at which it is gone."""
        self._changed, self._next_gone = True, 0.0

    def clear(self) -> None:
        self._flying, self._changed = [], True

    def throw(
        self,
        spray: Spray,
        shape: Mesh,
        paint: Colour,
        at: Point,
        now: float,
        drift: tuple[float, float],
    ) -> None:
        count = spray.count
        way, fast, high, large, late = self._dice.random((5, count), np.float32)
        way, fast = (way + np.arange(count)) * (tau / count), spray.speed * (0.3 + 0.7 * fast)
        sizes = spray.size * (0.65 + 0.45 * large if count > 1 else np.ones(1))
        copies = shape.scattered(np.zeros((count, 3)), way, sizes, paint)
        rows = np.empty((count, len(shape.vertices), COLUMNS + 8), np.float32)
        rows[..., :COLUMNS], rows[..., ANCHOR] = copies.vertices.reshape(count, -1, COLUMNS), at
        if not spray.gravity:
            rows[..., ALBEDO] = paint
        radius = float(np.ptp(shape.vertices[:, 1])) / 2
        rows[..., COLUMNS:] = np.array(
            [
                fast * np.cos(way) + 3 * drift[0],
                spray.rise * (0.55 + 0.6 * high),
                fast * np.sin(way) + 3 * drift[1],
                now + spray.delay * late,
                spray.life * (0.7 + 0.3 * large),
                0 * way + spray.gravity,
                spray.spin * (0.5 + late),
                sizes * radius,
            ]
        ).T[:, None]
        thrown = Mesh(rows.reshape(-1, COLUMNS + 8), copies.indices)
        self._flying.append((now + spray.delay + spray.life, thrown))
        while (
            len(self._flying) > 1 and sum(len(m.vertices) for _, m in self._flying) > _MOST_VERTICES
        ):
            del self._flying[0]
        self._changed = True

    def draw(self, now: float) -> None:
        if self._changed or now > self._next_gone:
            self._flying = [each for each in self._flying if each[0] > now]
            self._drawable.show(Mesh.joined(mesh for _, mesh in self._flying))
            self._changed = False
            self._next_gone = max((gone for gone, _ in self._flying), default=np.inf)
