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

SOLID: Final[Layout] = (
    ("vertex", 3), ("normal", 3), ("albedo", 3), ("traits", 4), ("skin", 3), ("anchor", 3),
)  # fmt: skip
POSITION: Final = slice(0, 3)
NORMAL: Final = slice(3, 6)
ALBEDO: Final = slice(6, 9)
FINISH, PART, GLOSS, METAL = range(9, 13)
UV: Final = slice(13, 15)
SKIN: Final = 15
ANCHOR: Final = slice(16, 19)
"""What a wheel turns about. For a plant: the x of its root, its size, and the z."""
COLUMNS: Final = 19
PLAIN, PAINT, TRACK, GLOW = range(4)
BODY, BARREL, PLATE1, PLATE2, PLATE3, TURRET, WHEEL, LINKS = range(8)
DIPS, REARS, SHUTTER, ROTOR, LEG = range(8, 13)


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
        vertices, indices, count = [], [quad_indices(0)], 0
        for mesh in meshes:
            vertices.append(mesh.vertices)
            indices.append(mesh.indices + np.uint32(count))
            count += len(mesh.vertices)
        return cls(
            np.concatenate(vertices or [np.zeros((0, COLUMNS), "f4")]), np.concatenate(indices)
        )

    def keeping(self, wanted: NDArray[np.bool_]) -> "Mesh":
        """The triangles whose first vertex is wanted."""
        triangles = self.indices.reshape(-1, 3)
        used, indices = np.unique(triangles[wanted[triangles[:, 0]]].ravel(), return_inverse=True)
        return Mesh(self.vertices[used], indices.astype(np.uint32))

    def bounds(self) -> BoundingBox:
        points = self.vertices[:, POSITION]
        return BoundingBox(LPoint3(*points.min(0)), LPoint3(*points.max(0)))

    def scattered(
        self,
        places: ArrayLike,
        turns: ArrayLike = 0.0,
        sizes: ArrayLike = 1.0,
        paint: ArrayLike = WHITE,
        *,
        stretch: ArrayLike = (1, 1, 1),
        rooted: bool = False,
    ) -> "Mesh":
        """A copy at each place. The rest are one value for all, or one each; turns are radians.

        `rooted` ones are plants, which sway and make way.
        """
        spots = np.asarray(places, np.float32).reshape(-1, 1, 3)
        count = len(spots)
        spins = np.zeros((count, 3, 3), np.float32)
        spins[:, 0, 0] = spins[:, 2, 2] = np.cos(turns)
        spins[:, 2, 0], spins[:, 1, 1] = np.sin(turns), 1
        spins[:, 0, 2] = -spins[:, 2, 0]
        scales = (np.reshape(sizes, (-1, 1, 1)) * np.reshape(stretch, (-1, 3, 1))).astype("f4")
        copies = np.repeat(self.vertices[None], count, 0)
        copies[..., POSITION] = self.vertices[:, POSITION] @ (spins * scales) + spots
        copies[..., NORMAL] = self.vertices[:, NORMAL] @ spins
        if paint is not WHITE:
            painted = self.vertices[:, FINISH, None] == PAINT
            copies[..., ALBEDO] *= 1 + painted * (np.asarray(paint, "f4").reshape(-1, 1, 3) - 1)
        if rooted:
            spots = spots.copy()
            spots[:, 0, 1] = sizes
            copies[..., ANCHOR] = spots
        starts = np.arange(count, dtype=np.uint32)[:, None] * np.uint32(len(self.vertices))
        return Mesh(copies.reshape(-1, COLUMNS), (starts + self.indices).ravel())


def scramble(points: ArrayLike, salt: float) -> Floats:
    """A number from 0 to 1 for each place, the same whenever that place is rebuilt."""
    waves = np.sin(np.asarray(points, float) @ (12.9898, 37.719, 78.233) + salt)
    return np.asarray(waves * 43758.5453 % 1, np.float32)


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
