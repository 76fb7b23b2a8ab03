"""Meshes as numpy arrays, which are far quicker to build and join than Panda's own."""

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
"""A vertex's attributes: each one's name in the shader, and how many numbers it has."""

SOLID: Final[Layout] = (
    ("vertex", 3), ("normal", 3), ("albedo", 3), ("traits", 4), ("skin", 3), ("anchor", 3),
)  # fmt: skip

# The columns of a solid's row of numbers.
POSITION: Final = slice(0, 3)
NORMAL: Final = slice(3, 6)
ALBEDO: Final = slice(6, 9)
"""Its colour, before any light."""
FINISH, PART, GLOSS, METAL = range(9, 13)
UV: Final = slice(13, 15)
SKIN: Final = 15
"""Its tile in the atlas of mods' textures."""
ANCHOR: Final = slice(16, 19)
"""What a moving part turns about. For a plant: the x of its root, its size, and the root's z."""
COLUMNS: Final = 19

# What the FINISH and PART columns can hold. The shaders number them alike.
PLAIN, PAINT, TRACK, GLOW = range(4)
BODY, BARREL, PLATE1, PLATE2, PLATE3, TURRET, WHEEL, LINKS = range(8)
DIPS, REARS, SHUTTER, ROTOR, LEG = range(8, 13)

_TRIANGLES_OF_A_QUAD: Final = (0, 1, 2, 0, 2, 3)
_JOINERS_GROWTH: Final = 2
"""A `Joiner` that runs out of room takes this many times what it needs."""
_SCRAMBLING_WEIGHTS: Final = (12.9898, 37.719, 78.233)
_SCRAMBLING_GAIN: Final = 43758.5453


@cache
def _quad_indices(capacity: int) -> Indices:
    first_corners = np.arange(capacity)[:, None] * 4
    return (first_corners + _TRIANGLES_OF_A_QUAD).astype(np.uint32).ravel()


def quad_indices(count: int) -> Indices:
    """The triangles of so many quads, each with four vertices of its own."""
    next_power_of_two = 1 << count.bit_length()  # so that only a few arrays are ever cached
    return _quad_indices(next_power_of_two)[: len(_TRIANGLES_OF_A_QUAD) * count]


def _cross(first: Floats, second: Floats) -> Floats:
    """Row by row, as `np.cross` does it, but without that function's slow set-up."""
    next_axis = (1, 2, 0)
    last_axis = (2, 0, 1)
    return first[:, next_axis] * second[:, last_axis] - first[:, last_axis] * second[:, next_axis]


def _turns_about_y(angles: ArrayLike, count: int) -> Floats:
    """A 3x3 matrix for each angle, or `count` alike for one angle."""
    matrices = np.zeros((count, 3, 3), np.float32)
    matrices[:, 0, 0] = matrices[:, 2, 2] = np.cos(angles)
    matrices[:, 1, 1] = 1
    matrices[:, 2, 0] = np.sin(angles)
    matrices[:, 0, 2] = -matrices[:, 2, 0]
    return matrices


@dataclass(frozen=True, slots=True, eq=False)
class Mesh:
    vertices: Floats
    """One row per vertex, laid out as `SOLID`."""
    indices: Indices
    """Three row numbers for each triangle."""

    @classmethod
    def of_quads(cls, corners: ArrayLike, colour: ArrayLike = WHITE, finish: int = PLAIN) -> Self:
        """A mesh from an array of (quad, corner, xyz). Corners go anticlockwise, as seen."""
        points = np.asarray(corners, np.float32).reshape(-1, 4, 3)
        one_diagonal = points[:, 3] - points[:, 1]
        other_diagonal = points[:, 2] - points[:, 0]
        vertices = np.zeros((len(points), 4, COLUMNS), np.float32)
        vertices[..., POSITION] = points
        vertices[..., NORMAL] = _cross(one_diagonal, other_diagonal)[:, None]
        vertices[..., ALBEDO] = colour
        vertices[..., FINISH] = finish
        return cls(vertices.reshape(-1, COLUMNS), quad_indices(len(points)))

    @classmethod
    def joined(cls, meshes: Iterable["Mesh"], into: Floats | None = None) -> Self:
        """One mesh with the triangles of all these, of which there may be none."""
        vertices = []
        indices = []
        rows_so_far = 0
        for mesh in meshes:
            vertices.append(mesh.vertices)
            indices.append(mesh.indices + np.uint32(rows_so_far))
            rows_so_far += len(mesh.vertices)
        if not vertices:
            return cls(np.zeros((0, COLUMNS), np.float32), quad_indices(0))
        return cls(np.concatenate(vertices, out=into), np.concatenate(indices))

    def keeping(self, wanted: NDArray[np.bool_]) -> "Mesh":
        """A mesh of only those triangles whose first vertex is wanted."""
        triangles = self.indices.reshape(-1, 3)
        kept = triangles[wanted[triangles[:, 0]]]
        rows_used, renumbered = np.unique(kept.ravel(), return_inverse=True)
        return Mesh(self.vertices[rows_used], renumbered.astype(np.uint32))

    def bounds(self) -> BoundingBox:
        points = self.vertices[:, POSITION]
        return BoundingBox(LPoint3(*points.min(axis=0)), LPoint3(*points.max(axis=0)))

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
        """One mesh with a copy of this one at each place.

        `turns` (in radians), `sizes`, `paint` and `stretch` are each one value for all, or one
        for each copy. `rooted` copies are plants, which sway and make way.
        """
        spots = np.asarray(places, np.float32).reshape(-1, 1, 3)
        count = len(spots)
        spins = _turns_about_y(turns, count)
        scales = np.reshape(sizes, (-1, 1, 1)) * np.reshape(stretch, (-1, 3, 1))
        placings = spins * scales.astype(np.float32)

        copies = np.repeat(self.vertices[None], count, axis=0)  # by copy, vertex and column
        copies[..., POSITION] = self.vertices[:, POSITION] @ placings + spots
        copies[..., NORMAL] = self.vertices[:, NORMAL] @ spins
        if paint is not WHITE:
            takes_paint = self.vertices[:, FINISH, None] == PAINT
            paints = np.asarray(paint, np.float32).reshape(-1, 1, 3)
            copies[..., ALBEDO] *= np.where(takes_paint, paints, np.float32(1))
        if rooted:
            anchors = spots.copy()
            anchors[:, 0, 1] = sizes
            copies[..., ANCHOR] = anchors
        first_rows = np.arange(count, dtype=np.uint32)[:, None] * np.uint32(len(self.vertices))
        return Mesh(copies.reshape(-1, COLUMNS), (first_rows + self.indices).ravel())


class Joiner:
    """Joins large meshes in memory that it keeps, since fresh memory costs more than copying."""

    def __init__(self) -> None:
        self._room = np.empty((0, COLUMNS), np.float32)

    def joined(self, meshes: Sequence[Mesh]) -> Mesh:
        """The next call changes this mesh's vertices."""
        rows = sum(len(mesh.vertices) for mesh in meshes)
        if rows > len(self._room):
            self._room = np.empty((_JOINERS_GROWTH * rows, COLUMNS), np.float32)
        return Mesh.joined(meshes, into=self._room[:rows])


def scramble(points: ArrayLike, salt: float) -> Floats:
    """A seemingly random number from 0 to 1 for each point, the same whenever it is rebuilt."""
    waves = np.sin(np.asarray(points, float) @ _SCRAMBLING_WEIGHTS + salt)
    return np.asarray(waves * _SCRAMBLING_GAIN % 1, np.float32)


def flat_quads(rectangles: ArrayLike, height: float) -> Floats:
    """Level quads, from rows of left, top, right and bottom in the field's pixels."""
    left, top, right, bottom = range(4)
    edges = np.asarray(rectangles, np.float32).reshape(-1, 4)
    corners = np.full((len(edges), 4, 3), height, np.float32)
    corners[..., 0] = edges[:, (left, right, right, left)]
    corners[..., 2] = -edges[:, (bottom, bottom, top, top)]  # the world's z is minus the field's y
    return corners


def skirt(rings: Sequence[ArrayLike]) -> Floats:
    """Quads between rings of points, listed from the bottom up and anticlockwise from above."""
    points = np.asarray(rings, np.float32)
    next_points = np.roll(points, -1, axis=1)
    corners = [points[:-1], next_points[:-1], next_points[1:], points[1:]]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)
