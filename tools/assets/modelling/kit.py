"""The modelling kit. A model is a function of a `Kit`, which is run once for each level of detail.

The kit rounds edges and chooses the number of sides to suit its level, so the function only says
which small parts are worth having:

    def sentry(kit: Kit) -> Shape:
        bolts = kit.when(CLOSE, kit.stud(0.3, METAL).at(3, 4).around(6))
        return kit.box(9, 4, 9, PAINT, edge=0.8) + bolts

    SENTRY = Model(sentry, EVERY_DETAIL)
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tanks3d.view.render.quality import CLOSE, FAR, NEAR, USUAL, Detail
from tools.assets.modelling.outlines import arc, inset, polygon, rectangle, rounded
from tools.assets.modelling.shapes import Finish, Shape, decal, group, loft, swept

EVERY_DETAIL: Final = (FAR, USUAL, NEAR, CLOSE)


@dataclass(frozen=True)
class Kit:
    detail: Detail
    enlarged: float = 1.0
    """How much larger than it is modelled the game will draw it."""

    @property
    def fine(self) -> bool:
        return self.detail >= NEAR

    def when(self, least: Detail, *shapes: Shape) -> Shape:
        return group(*shapes) if self.detail >= least else Shape()

    def pick(self, far: int, usual: int, near: int, close: int) -> int:
        return (far, usual, near, close)[self.detail]

    def sides(self, radius: float) -> int:
        wanted = self.pick(2, 4, 7, 11) * sqrt(radius * self.enlarged)
        return max(2 * round(wanted / 2), self.pick(4, 4, 4, 6))

    def steps(self, edge: float) -> int:
        """How many faces round off an edge of this radius."""
        size = edge * self.enlarged
        when_near = bisect((0.4, 1.4), size)
        when_close = bisect((0.5, 1.4), size)
        if size > 0.1:
            when_close += 1
        return self.pick(0, 0, when_near, when_close)

    def prism(
        self,
        outline: ArrayLike,
        height: float,
        finish: Finish,
        edge: float = 0.3,
        slope: float = 0.0,
        corner: float = 0.0,
        both_ends: bool = False,
    ) -> Shape:
        """An outline in (x, z), standing on y = 0. Its top is `slope` further in than its foot.

        `edge` rounds the rim of its top, or of `both_ends`; `corner` its corners, if by more.
        """
        plan = np.asarray(outline, float)
        corner = max(corner, edge)
        edge = min(edge, height * (0.49 if both_ends else 0.98))
        steps = self.steps(edge)
        rim = arc(edge, 90, 0, steps) if steps else np.array([(edge, edge)])
        tiers = [(height - edge + up, edge - out) for out, up in rim]
        tiers = (
            [(height - y, within) for y, within in tiers[::-1]] if both_ends else [(0, 0)]
        ) + tiers
        rings = []
        for y, within in tiers:
            ring = inset(plan, within + slope * y / height)
            ring = rounded(ring, max(corner - within, corner / 4), self.steps(corner))
            rings.append(np.insert(ring, 1, y, 1))
        return loft(rings, finish, (both_ends, True)).creased(65 if steps else 25)

    def box(
        self,
        width: float,
        height: float,
        depth: float,
        finish: Finish,
        edge: float = 0.3,
        slope: float = 0.0,
    ) -> Shape:
        """Standing on y = 0, with no underside."""
        return self.prism(
            rectangle(width, depth), height, finish, min(edge, 0.4 * min(width, depth)), slope
        )

    def plate(
        self,
        outline: ArrayLike,
        depth: float,
        finish: Finish,
        edge: float = 0.3,
        corner: float = 0.0,
    ) -> Shape:
        """A front view in (x, y), given a depth along z."""
        lying = self.prism(np.multiply(outline, (1, -1)), depth, finish, edge, 0, corner, True)
        return lying.at(y=-depth / 2).forwards()

    def slab(
        self,
        profile: ArrayLike,
        width: float,
        finish: Finish,
        edge: float = 0.3,
        corner: float = 0.0,
    ) -> Shape:
        """A side view in (z, y), given a width along x."""
        return self.plate(profile, width, finish, edge, corner).turned("y", -90)

    def lathe(self, tiers: ArrayLike, finish: Finish, edge: float = 0.0, sides: int = 0) -> Shape:
        """Upright, through each (height, radius), with the bends between them rounded by `edge`."""
        profile = np.asarray(tiers, float)
        circle = polygon(sides or self.sides(profile[:, 1].max()))
        profile = rounded(profile, edge, self.steps(edge), closed=False)
        rings = [np.insert(circle * radius, 1, y, 1) for y, radius in profile]
        return loft(rings, finish).creased(62)

    def drum(self, radius: float, height: float, finish: Finish, edge: float = 0.2) -> Shape:
        """A cylinder standing on y = 0."""
        rim = (
            [(height - edge, radius), (height, radius - edge)]
            if self.steps(edge)
            else [(height, radius)]
        )
        return self.lathe([(0, radius), *rim], finish)

    def ball(self, radius: float, finish: Finish, down_to: float = 180) -> Shape:
        """Around the origin, from its top and down to that many degrees."""
        steps = max(round(self.sides(radius) * down_to / 360), 2)
        return self.lathe(arc(radius, down_to, 0, steps)[:, ::-1], finish).creased(100)

    def stud(self, radius: float, finish: Finish) -> Shape:
        """A rivet, or anything else that is a mere bump."""
        rings = [
            np.insert(polygon(5, size), 1, y, 1) for y, size in ((0, radius), (0.7 * radius, 0))
        ]
        return loft(rings, finish, (False, False)).creased(100)

    def disc(self, radius: float, finish: Finish) -> Shape:
        return decal(polygon(self.sides(radius), radius), finish)

    def tube(self, path: ArrayLike, radii: ArrayLike, finish: Finish, bend: float = 0.0) -> Shape:
        """Through points in space, with one radius or one for each. `bend` rounds its corners."""
        points = np.asarray(path, float)
        rows = np.column_stack([points, np.broadcast_to(radii, len(points))])
        rows = rounded(rows, bend, self.steps(bend), closed=False)
        circle = polygon(self.sides(rows[:, 3].max()))
        return swept(rows[:, :3], circle, rows[:, 3], finish).creased(80)

    def hoop(self, radius: float, thickness: float, finish: Finish) -> Shape:
        """A ring lying around the origin."""
        section = polygon(self.pick(3, 3, 4, 6), thickness) + np.array((radius, 0))
        circle = polygon(max(self.sides(radius), self.pick(4, 6, 10, 16)))
        rings = [np.insert(circle * out, 1, y, 1) for out, y in (*section, section[0])]
        return loft(rings, finish, (False, False)).creased(100)


class Model(NamedTuple):
    build: Callable[[Kit], Shape]
    details: Sequence[Detail] = (USUAL, NEAR)
    """A level that it lacks is drawn with the next one towards `USUAL`."""
    grounded: bool = True
    """Whether it stands on y = 0, which shades it and hides its underside."""
    enlarged: float = 1.0
    occlusion: float = 0.6
    """How dark its deepest nooks are."""

    def at(self, detail: Detail) -> Shape:
        return self.build(Kit(detail, self.enlarged))
