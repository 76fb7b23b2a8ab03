"""Laying a wall brick by brick, for cameras that are near enough to tell.

A brick is two pieces long. Each course runs across the one below it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple, Self

import numpy as np

from tanks3d.assets import from_assets
from tanks3d.rules.level import PIECE
from tanks3d.view.render.copies import Copies
from tanks3d.view.render.mesh import ALBEDO, COLUMNS, POSITION, SKIN, UV, Floats, Mesh, scramble
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import Detail
from tanks3d.view.render.textures import GRAIN_SIDE, Pixels, grain
from tanks3d.view.terrain.measures import COURSE, WALL_COURSES
from tanks3d.view.terrain.outlines import Integers, Mask, beside, unpadded
from tanks3d.view.terrain.plot import Plot

PICTURE_ROWS: Final = 8
_PICTURE_COLUMNS: Final = 4
"""How many bricks the brick texture shows."""
_FACE_WIDTH: Final = 11.5
_FACE_HEIGHT: Final = 12
"""Pixels of a model that one of those would cover: more than a brick, to leave out its mortar."""

_TOP_COURSE: Final = WALL_COURSES - 1
_HALF_BRICK: Final = 0.49
_USUAL_SKEW: Final = 0.035
_LOOSE_SKEW: Final = 0.3
"""Radians between the most crooked bricks, and how much more among loose ones."""
_USUAL_STAIN: Final = 0.16
_LOOSE_STAIN: Final = 0.1
"""How much darker the darkest brick is than the lightest, and how much more among loose ones."""

_SNOWINESS: Final = SKIN
"""A wall has no skin, so that column says how much more or less than usual it is dusted."""
_SNOW_ON_BRICKS: Final = -0.035
_SNOW_ON_CAPS: Final = 1

_LONG, _HALF = range(2)
_FIRM, _LOOSE = range(2)
_WALLS_REMEMBERED: Final = 24


class Courses(NamedTuple):
    """A grid of courses as a key. A wall is laid in several details, which share what they can."""

    data: bytes
    columns: int

    @classmethod
    def of(cls, grid: Pixels) -> Self:
        return cls(grid.tobytes(), grid.shape[1])

    @property
    def grid(self) -> Pixels:
        return np.frombuffer(self.data, np.uint8).reshape(-1, self.columns)


class _Bricks(NamedTuple):
    """How some bricks lie. Each array has a row for each brick."""

    places: Floats
    turns: Floats
    stretch: Floats
    loose: Mask


class _Wall:
    """The bricks of one plot in one detail. A hit changes only a few, so the rest are kept.

    A brick's number is its place in a grid of course, row, column, length and firmness.
    """

    def __init__(self, plot: Plot, rows: int, columns: int, detail: Detail) -> None:
        self._plot = plot
        self._snowy = plot.theme.wintry and plot.quality.per_pixel
        self._shape = _shape_of_numbers(rows, columns)
        possible = int(np.prod(self._shape))
        self._brick = model("brick", detail)
        self._bricks = Copies(self._brick, possible, self._make_bricks)
        if self._snowy:
            self._cap = model("snow_cap", detail)
            self._caps = Copies(self._cap, possible, self._make_caps)

    def lay(self, courses: Pixels) -> list[Mesh]:
        wanted = bricks_wanted(Courses.of(courses))
        # Backwards is from the top and the front, so that what those hide is never shaded.
        meshes = [self._bricks.mesh_of(np.flatnonzero(wanted)[::-1])]
        if self._snowy:
            capped = np.zeros_like(wanted)
            capped[_TOP_COURSE, ..., _FIRM] = wanted[_TOP_COURSE, ..., _FIRM]
            meshes.append(self._caps.mesh_of(np.flatnonzero(capped)[::-1]))
        return meshes

    def _numbered(self, numbers: Integers) -> _Bricks:
        levels, rows, columns, lengths, firmness = np.unravel_index(numbers, self._shape)
        crosswise = levels % 2 == 1
        on_top = levels == _TOP_COURSE
        is_long = lengths == _LONG
        loose = firmness == _LOOSE

        left, top = self._plot.corner
        xs = left + (columns + 0.5) * PIECE
        ys = top + (rows + 0.5) * PIECE
        xs[is_long & ~crosswise] += PIECE / 2  # to the middle of its two pieces
        ys[is_long & crosswise] += PIECE / 2
        places = np.array([xs, levels * COURSE, -ys]).T

        stretch = np.ones((len(places), 3), np.float32)
        stretch[~is_long, 0] = _HALF_BRICK
        stretch[:, 1] = 0.96  # which leaves a joint under the next course
        stretch[on_top, 1] += 0.22 * scramble(places[on_top], salt=0)
        skew = np.where(on_top & loose, _USUAL_SKEW + _LOOSE_SKEW, _USUAL_SKEW)
        turns = (scramble(places, salt=1) - 0.5) * skew
        turns[crosswise] += np.pi / 2
        return _Bricks(places, turns, stretch, loose)

    def _make_bricks(self, numbers: Integers) -> Mesh:
        places, turns, stretch, loose = self._numbered(numbers)
        mesh = self._brick.scattered(places, turns, stretch=stretch)
        _give_faces(mesh, self._brick, places, loose)
        if self._snowy:
            mesh.vertices[:, _SNOWINESS] = _SNOW_ON_BRICKS
        return mesh

    def _make_caps(self, numbers: Integers) -> Mesh:
        places, turns, stretch, _ = self._numbered(numbers)
        return _snow_caps(self._cap, places, turns, stretch)


@from_assets
def _walls() -> Callable[[Plot, int, int, Detail], _Wall]:
    return lru_cache(maxsize=_WALLS_REMEMBERED)(_Wall)


def lay_bricks(plot: Plot, courses: Pixels, detail: Detail) -> list[Mesh]:
    """The bricks of a plot, and any snow on them. Join the meshes before the next call.

    `courses` is a padded grid of how many each piece has.
    """
    rows, columns = unpadded(courses > 0).shape
    return _walls()(plot, rows, columns, detail).lay(courses)


def _shape_of_numbers(rows: int, columns: int) -> tuple[int, ...]:
    return WALL_COURSES, rows, columns, len((_LONG, _HALF)), len((_FIRM, _LOOSE))


@lru_cache(maxsize=_WALLS_REMEMBERED)
def bricks_wanted(key: Courses) -> Mask:
    """For each brick that could be in a wall, whether it is."""
    courses = key.grid
    loosened = unpadded(beside(courses == WALL_COURSES - 1))
    firm = ~loosened
    wanted = np.zeros(_shape_of_numbers(*firm.shape), bool)
    for level in range(WALL_COURSES):
        long_bricks, half_bricks = _bond(courses, level, crosswise=level % 2 == 1)
        wanted[level, ..., _LONG, _FIRM] = long_bricks & firm
        wanted[level, ..., _LONG, _LOOSE] = long_bricks & loosened
        wanted[level, ..., _HALF, _FIRM] = half_bricks & firm
        wanted[level, ..., _HALF, _LOOSE] = half_bricks & loosened
    return wanted


def _bond(courses: Pixels, level: int, crosswise: bool) -> tuple[Mask, Mask]:
    """The pieces where a long brick begins, and those that are left with half a brick.

    The joints are staggered from row to row. Bricks that are buried in the wall are left out.
    """
    present = unpadded(courses > level)
    uncovered = courses <= level + 1
    seen = present & unpadded(uncovered | beside(courses <= level))
    # These two slices line each piece up with the next one along the course.
    first = np.s_[:-1, :] if crosswise else np.s_[:, :-1]
    second = np.s_[1:, :] if crosswise else np.s_[:, 1:]
    rows, columns = np.indices(present.shape)
    after_a_joint = (rows + columns + level // 2) % 2 == 0

    long_bricks = np.zeros_like(present)
    long_bricks[first] = after_a_joint[first] & present[first] & present[second]
    half_bricks = seen & ~long_bricks
    half_bricks[second] &= ~long_bricks[first]
    long_bricks[first] &= seen[first] | seen[second]
    return long_bricks, half_bricks


def _give_faces(mesh: Mesh, brick: Mesh, places: Floats, loose: Mask) -> None:
    """Each copy of `brick` in the mesh takes the face of one of the texture's, and a shade."""
    row = np.floor(scramble(places, salt=2) * PICTURE_ROWS)
    column = np.floor(scramble(places, salt=3) * _PICTURE_COLUMNS)
    stagger = row % 2 / 2
    middle_u = (column + 0.5 - stagger)[:, None]
    middle_v = (row + 0.5)[:, None]
    x, y, z = brick.vertices[:, POSITION].T
    over_top_and_side = z + y - COURSE * 0.7
    by_brick = mesh.vertices.reshape(len(places), len(brick.vertices), COLUMNS)
    uv = by_brick[..., UV]
    uv[..., 0] = (middle_u + x / _FACE_WIDTH) / _PICTURE_COLUMNS
    uv[..., 1] = (middle_v + over_top_and_side / _FACE_HEIGHT) / PICTURE_ROWS

    stain = np.where(loose, _USUAL_STAIN + _LOOSE_STAIN, _USUAL_STAIN)
    brightness = 1.06 - stain * scramble(places, salt=9)
    by_brick[..., ALBEDO] *= brightness[:, None, None]


def _snow_caps(cap: Mesh, places: Floats, turns: Floats, stretch: Floats) -> Mesh:
    """Snow on top bricks. Between the drifts it is narrow, so that the wall still shows brick."""
    grain_x, grain_y = (places[:, ::2].T * 1.4).astype(int) % GRAIN_SIDE
    drift = grain()[grain_y, grain_x, 1] / 255
    depth = drift + 0.2 * scramble(places, salt=5)
    width = (0.4 + 0.75 * depth).clip(0.62, 1.06)
    length = 0.5 + width / 2
    height = 0.2 + 1.3 * depth
    sizes = np.array([length, height, width]).T
    brick_tops = places + stretch * (0, COURSE, 0)
    sunk_a_little = brick_tops - (0, 0.2, 0)
    caps = cap.scattered(sunk_a_little, turns, stretch=stretch * sizes)
    caps.vertices[:, _SNOWINESS] = _SNOW_ON_CAPS
    return caps
