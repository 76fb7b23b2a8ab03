"""A small kit for flat-shaded models. Units are game pixels; y is up and the front is +z."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import cos, pi, radians, sin

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

Points = NDArray[np.float64]
Outline = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Finish:
    """`material` is one that the game knows: plain, paint, track or glow."""

    colour: str
    material: str = "plain"

    @property
    def rgb(self) -> Points:
        return np.asarray(np.divide(ImageColor.getrgb(self.colour)[:3], 255))


@dataclass(frozen=True)
class Face:
    """A polygon, anticlockwise from outside, that can be drawn as a fan from its first point."""

    points: Points
    finish: Finish
    part: str = "body"

    @property
    def area(self) -> Points:
        return np.asarray(np.cross(self.points, np.roll(self.points, -1, 0)).sum(0) / 2)

    @property
    def normal(self) -> Points:
        return self.area / np.linalg.norm(self.area)


@dataclass(frozen=True)
class Shape:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: Shape) -> Shape:
        return Shape(self.faces + other.faces)

    def _mapped(self, change: Callable[[Points], Points]) -> Shape:
        return Shape(tuple(replace(face, points=change(face.points)) for face in self.faces))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return self._mapped(lambda points: points + np.array((x, y, z)))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> Shape:
        return self._mapped(lambda points: points * (x, y or x, z or x))

    def turned(self, axis: str, degrees: float) -> Shape:
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        matrix, angle = np.eye(3), radians(degrees)
        matrix[first, first] = matrix[second, second] = cos(angle)
        matrix[first, second], matrix[second, first] = sin(angle), -sin(angle)
        return self._mapped(lambda points: points @ matrix)

    def mirrored(self) -> Shape:
        return self._mapped(lambda points: np.roll(points[::-1], 1, 0) * (-1, 1, 1))

    def paired(self) -> Shape:
        return self + self.mirrored()

    def named(self, part: str) -> Shape:
        return Shape(tuple(replace(face, part=part) for face in self.faces))

    def without_undersides(self) -> Shape:
        """No camera is ever below a thing that stands on the ground."""
        return Shape(tuple(face for face in self.faces if face.normal[1] > -0.9))


def group(*shapes: Shape) -> Shape:
    return sum(shapes, Shape())


def loft(rings: Sequence[ArrayLike], finish: Finish, cap: Finish | None = None) -> Shape:
    """A solid skinned over rings of equally many points. `cap` finishes the last ring."""
    loops = [np.asarray(ring, float) for ring in rings]
    faces = [Face(loops[0][::-1], finish), Face(loops[-1], cap or finish)]
    for low, high in pairwise(loops):
        for index in range(len(low)):
            corners = [low[index - 1], low[index], high[index], high[index - 1]]
            distinct = [p for n, p in enumerate(corners) if not np.allclose(p, corners[n - 1])]
            if len(distinct) > 2:
                faces.append(Face(np.array(distinct), finish))
    faces = [face for face in faces if np.linalg.norm(face.area) > 1e-6]
    if sum(face.area @ face.points[0] for face in faces) < 0:  # a negative volume: inside out
        faces = [replace(face, points=face.points[::-1]) for face in faces]
    return Shape(tuple(faces))


def stack(outline: Outline, tiers: Outline, finish: Finish, cap: Finish | None = None) -> Shape:
    """An outline in (x, z), repeated at each (height, scale)."""
    return loft([[(x * s, y, z * s) for x, z in outline] for y, s in tiers], finish, cap)


def polygon(sides: int, radius: float = 1) -> Outline:
    angles = [(index + 0.5) * 2 * pi / sides for index in range(sides)]
    return [(radius * sin(angle), radius * cos(angle)) for angle in angles]


def lathe(sides: int, tiers: Outline, finish: Finish, cap: Finish | None = None) -> Shape:
    """Upright, through each (height, radius)."""
    return stack(polygon(sides), tiers, finish, cap)


def box(width: float, height: float, depth: float, finish: Finish, bevel: float = 0) -> Shape:
    """Standing on y = 0, with its top edges cut back by `bevel`."""

    def ring(y: float, inset: float) -> list[tuple[float, float, float]]:
        x, z = width / 2 - inset, depth / 2 - inset
        return [(-x, y, -z), (x, y, -z), (x, y, z), (-x, y, z)]

    shoulder = [ring(height - bevel, 0)] if 0 < bevel < height else []
    return loft([ring(0, 0), *shoulder, ring(height, bevel)], finish)


def slab(profile: Outline, width: float, finish: Finish) -> Shape:
    """A side view in (z, y), given a width along x."""
    return loft([[(x, y, z) for z, y in profile] for x in (-width / 2, width / 2)], finish)


def plate(outline: Outline, depth: float, finish: Finish) -> Shape:
    """A front view in (x, y), given a depth along z."""
    return loft([[(x, y, z) for x, y in outline] for z in (-depth / 2, depth / 2)], finish)


def decal(outline: Outline, finish: Finish) -> Shape:
    """A single face in (x, z), looking up."""
    face = Face(np.array([(x, 0.0, z) for x, z in outline]), finish)
    return Shape((face if face.normal[1] > 0 else replace(face, points=face.points[::-1]),))


def rectangle(width: float, depth: float) -> Outline:
    x, z = width / 2, depth / 2
    return [(-x, -z), (x, -z), (x, z), (-x, z)]


def star(points: int, outer: float, inner: float) -> Outline:
    radii = [outer, inner] * points
    return [(r * sin(n * pi / points), r * cos(n * pi / points)) for n, r in enumerate(radii)]
