"""Solids, and the ways to move and join them. Units are game pixels; y is up, the front is +z."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import cos, radians, sin

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from tools.assets.modelling.outlines import Points, turning, unit

Triangles = NDArray[np.intp]


@dataclass(frozen=True)
class Finish:
    colour: str
    material: str = "plain"
    """One that the game knows: plain, paint, track or glow."""
    gloss: float = 0.0
    metal: float = 0.0

    @property
    def rgb(self) -> Points:
        return np.asarray(np.divide(ImageColor.getrgb(self.colour)[:3], 255))


@dataclass(frozen=True, eq=False)
class Piece:
    points: Points
    triangles: Triangles
    """Anticlockwise from outside."""
    colours: Points
    finish: Finish
    crease: float = 50
    """Degrees. An edge that bends less is shaded as a curve."""
    part: str = "body"
    hub: Points | None = None
    """Light falls on it as on a ball around this point, as it does on the leaves of a crown."""


@dataclass(frozen=True)
class Shape:
    pieces: tuple[Piece, ...] = ()

    def __add__(self, other: Shape) -> Shape:
        return Shape(self.pieces + other.pieces)

    def _each(self, change: Callable[[Piece], Piece]) -> Shape:
        return Shape(tuple(map(change, self.pieces)))

    def bent(self, move: Callable[[Points], Points]) -> Shape:
        """`move` takes rows of x, y, z to new ones."""
        return self._each(
            lambda p: replace(p, points=move(p.points), hub=p.hub if p.hub is None else move(p.hub))
        )

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return self.bent(lambda points: points + np.array((x, y, z)))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> Shape:
        return self.bent(lambda points: points * (x, y or x, z or x))

    def turned(self, axis: str, degrees: float) -> Shape:
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        matrix = np.eye(3)
        angle = radians(degrees)
        matrix[first, first] = cos(angle)
        matrix[second, second] = cos(angle)
        matrix[first, second] = sin(angle)
        matrix[second, first] = -sin(angle)
        return self.bent(lambda points: points @ matrix)

    def forwards(self) -> Shape:
        """What pointed up now points to the front."""
        return self.turned("x", 90)

    def sideways(self) -> Shape:
        """What pointed up now points along x."""
        return self.turned("z", -90)

    def mirrored(self) -> Shape:
        return self.scaled(-1, 1, 1)._each(lambda p: replace(p, triangles=p.triangles[:, ::-1]))

    def paired(self) -> Shape:
        return self + self.mirrored()

    def around(self, count: int, axis: str = "y") -> Shape:
        return group(*(self.turned(axis, 360 * n / count) for n in range(count)))

    def row(self, count: int, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        """Copies this far apart, centred on where it is."""
        steps = np.arange(count) - (count - 1) / 2
        return group(*(self.at(x * step, y * step, z * step) for step in steps))

    def named(self, part: str) -> Shape:
        """Pieces that belong to a part already stay in it."""
        return self._each(lambda p: replace(p, part=part) if p.part == "body" else p)

    def creased(self, degrees: float) -> Shape:
        return self._each(lambda p: replace(p, crease=degrees))

    def lit_as_ball(self, x: float, y: float, z: float) -> Shape:
        return self._each(lambda p: replace(p, hub=np.array([(x, y, z)], float)))

    def tinted(self, tint: Callable[[Points], ArrayLike]) -> Shape:
        """`tint` gives, for rows of x, y, z, what to multiply the colour by."""
        return self._each(lambda p: replace(p, colours=np.multiply(p.colours, tint(p.points))))

    def shaded(self, share: float) -> Shape:
        return self.tinted(lambda _: share)

    def graded(self, low: float, high: float, below: ArrayLike, above: ArrayLike = 1) -> Shape:
        """Tinted from `below` at one height to `above` at another."""

        def tint(points: Points) -> ArrayLike:
            share = np.clip((points[:, 1:2] - low) / (high - low), 0, 1)
            return np.asarray(np.multiply(below, 1 - share) + np.multiply(above, share))

        return self.tinted(tint)


def group(*shapes: Shape) -> Shape:
    return Shape(tuple(piece for shape in shapes for piece in shape.pieces))


def facets(points: Points, triangles: Triangles) -> Points:
    """Each triangle's normal, as long as twice its area."""
    a, b, c = (points[triangles[:, corner]] for corner in range(3))
    return np.asarray(np.cross(b - a, c - a))


def surface(points: ArrayLike, triangles: ArrayLike, finish: Finish) -> Shape:
    """Points that coincide become one, and triangles with no area go."""
    merged, places = np.unique(
        np.asarray(points, float).round(5) + 0.0, axis=0, return_inverse=True
    )
    corners = places.ravel()[np.asarray(triangles, np.intp)]
    corners = corners[np.linalg.norm(facets(merged, corners), axis=1) > 1e-7]
    return Shape((Piece(merged, corners, np.tile(finish.rgb, (len(merged), 1)), finish),))


def _lid(ring: Points, first: int, middle: int) -> list[tuple[int, int, int]]:
    """A fan from a corner, or from the middle if the ring has dents."""
    count = len(ring)
    normal = np.cross(ring, np.roll(ring, -1, 0)).sum(0)
    if (turning(np.delete(ring, np.abs(normal).argmax(), 1)) > -1e-6).all():
        return [(first, first + n, first + n + 1) for n in range(1, count - 1)]
    return [(middle, first + n, first + (n + 1) % count) for n in range(count)]


def loft(
    rings: Sequence[ArrayLike], finish: Finish, ends: tuple[bool, bool] = (True, True)
) -> Shape:
    """A solid skinned over rings of equally many points. `ends` says which of them are closed."""
    loops = np.array(rings, float)
    numbers = np.arange(loops.size // 3).reshape(loops.shape[:2])
    ahead = np.roll(numbers, -1, 1)
    quads = np.stack([numbers[:-1], ahead[:-1], ahead[1:], numbers[1:]], 2).reshape(-1, 4)
    points = np.concatenate([*loops, loops[[0, -1]].mean(1)])
    lids = [
        np.array(_lid(loops[0], 0, numbers.size))[:, ::-1],
        np.array(_lid(loops[-1], numbers[-1, 0], numbers.size + 1)),
    ]
    wall = quads[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)
    whole = np.concatenate([wall, *lids])
    inside_out = (facets(points, whole) * points[whole[:, 0]]).sum() < 0
    kept = np.concatenate([wall, *(lid for lid, closed in zip(lids, ends, strict=True) if closed)])
    return surface(points, kept[:, ::-1] if inside_out else kept, finish)


def decal(outline: ArrayLike, finish: Finish) -> Shape:
    """A single face in (x, z), looking up."""
    ring = np.insert(np.asarray(outline, float), 1, 0, 1)
    points = np.array([*ring, ring.mean(0)])
    fan = np.array(_lid(ring, 0, len(ring)))
    return surface(points, fan if facets(points, fan)[:, 1].sum() > 0 else fan[:, ::-1], finish)


def swept(path: ArrayLike, section: Points, sizes: ArrayLike, finish: Finish) -> Shape:
    """An outline carried along a path, at one size or at a size for each point."""
    spine = np.asarray(path, float)
    along = unit(np.gradient(spine, axis=0))
    across = np.eye(3)[np.abs(along).max(0).argmin()]
    rings = []
    for point, way, size in zip(spine, along, np.broadcast_to(sizes, len(spine)), strict=True):
        across = unit(across - way * (across @ way))
        rings.append(point + size * section @ (across, np.cross(way, across)))
    return loft(rings, finish)
