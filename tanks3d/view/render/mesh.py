"""Meshes as numpy arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import BoundingBox, LPoint3

from tanks3d.view.render.colours import WHITE

Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.uint32]
Layout: TypeAlias = tuple[tuple[str, int], ...]

SOLID: Final[Layout] = (("vertex", 3), ("normal", 3), ("albedo", 3), ("traits", 2), ("skin", 3))
POSITION: Final = slice(0, 3)
NORMAL: Final = slice(3, 6)
ALBEDO: Final = slice(6, 9)
FINISH: Final = 9
PART: Final = 10
UV: Final = slice(11, 13)
SKIN: Final = 13
COLUMNS: Final = 14
PLAIN, PAINT, TRACK, GLOW = range(4)


@cache
def _quad_indices(capacity: int) -> Indices:
    return (np.arange(capacity)[:, None] * 4 + (0, 1, 2, 0, 2, 3)).astype(np.uint32).ravel()


def quad_indices(count: int) -> Indices:
    return _quad_indices(1 << count.bit_length())[: 6 * count]


@dataclass(frozen=True, slots=True)
class Mesh:
    vertices: Floats
    """One row per vertex, laid out as `SOLID`."""
    indices: Indices

    @classmethod
    def of_quads(cls, corners: ArrayLike, colour: ArrayLike = WHITE, finish: int = PLAIN) -> Self:
        """From an array of (quad, corner, xyz), corners going anticlockwise as seen."""
        points = np.asarray(corners, np.float32).reshape(-1, 4, 3)
        first, second = points[:, 3] - points[:, 1], points[:, 2] - points[:, 0]
        left, right = (1, 2, 0), (2, 0, 1)  # a cross product, without numpy's slow set-up
        normals = first[:, left] * second[:, right] - first[:, right] * second[:, left]
        vertices = np.zeros((len(points), 4, COLUMNS), np.float32)
        vertices[..., POSITION], vertices[..., NORMAL] = points, normals[:, None]
        vertices[..., ALBEDO], vertices[..., FINISH] = colour, finish
        return cls(vertices.reshape(-1, COLUMNS), quad_indices(len(points)))

    @classmethod
    def joined(cls, meshes: Iterable["Mesh"]) -> Self:
        vertices, indices, count = [np.zeros((0, COLUMNS), np.float32)], [quad_indices(0)], 0
        for mesh in meshes:
            vertices.append(mesh.vertices)
            indices.append(mesh.indices + np.uint32(count))
            count += len(mesh.vertices)
        return cls(np.concatenate(vertices), np.concatenate(indices))

    def zones(self, xs: Sequence[float], zs: Sequence[float]) -> list["Mesh"]:
        """Its triangles, sorted into the squares of a grid with lines at `xs` and `zs`."""
        triangles = self.indices.reshape(-1, 3)
        # Highest first, so that what they hide from above is never shaded.
        triangles = triangles[np.argsort(-self.vertices[triangles, 1].sum(1), kind="stable")]
        x, _, z = self.vertices[triangles[:, 0], POSITION].T
        zone = np.digitize(x, xs) * (len(zs) + 1) + np.digitize(z, zs)
        parts = (
            np.unique(triangles[zone == each].ravel(), return_inverse=True)
            for each in set(zone.tolist())
        )
        return [Mesh(self.vertices[used], indices.astype(np.uint32)) for used, indices in parts]

    def bounds(self) -> BoundingBox:
        points = self.vertices[:, POSITION]
        return BoundingBox(LPoint3(*points.min(0)), LPoint3(*points.max(0)))

    def scattered(
        self,
        places: ArrayLike,
        turns: ArrayLike = 0.0,
        sizes: ArrayLike = 1.0,
        paint: ArrayLike = WHITE,
    ) -> "Mesh":
        """A copy at each place. The rest are one value for all, or one each; turns are radians."""
        spots = np.asarray(places, np.float32).reshape(-1, 1, 3)
        copies = np.repeat(self.vertices[None], len(spots), 0)
        if np.any(turns):
            cos, sin = np.reshape(np.cos(turns), (-1, 1)), np.reshape(np.sin(turns), (-1, 1))
            for x, z in ((0, 2), (3, 5)):
                old_x, old_z = self.vertices[:, x], self.vertices[:, z]
                copies[..., x] = old_x * cos + old_z * sin
                copies[..., z] = old_z * cos - old_x * sin
        copies[..., POSITION] = copies[..., POSITION] * np.reshape(sizes, (-1, 1, 1)) + spots
        copies[:, self.vertices[:, FINISH] == PAINT, ALBEDO] *= np.reshape(paint, (-1, 1, 3))
        starts = np.arange(len(spots), dtype=np.uint32)[:, None] * np.uint32(len(self.vertices))
        return Mesh(copies.reshape(-1, COLUMNS), (starts + self.indices).ravel())


def flat_quads(rectangles: ArrayLike, height: float) -> Floats:
    """Level quads from rows of left, top, right, bottom in game pixels. World z is minus game y."""
    edges = np.asarray(rectangles, np.float32).reshape(-1, 4)
    corners = np.full((len(edges), 4, 3), height, np.float32)
    corners[..., 0], corners[..., 2] = edges[:, (0, 2, 2, 0)], -edges[:, (3, 3, 1, 1)]
    return corners


def skirt(rings: Sequence[ArrayLike]) -> Floats:
    """Quads between loops of points, listed from the bottom up and anticlockwise from above."""
    loops = np.asarray(rings, np.float32)
    ahead = np.roll(loops, -1, 1)
    return np.stack([loops[:-1], ahead[:-1], ahead[1:], loops[1:]], 2).reshape(-1, 4, 3)
