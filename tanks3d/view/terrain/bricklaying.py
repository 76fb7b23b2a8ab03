"""Laying a wall brick by brick, for cameras that are near enough to tell.

A brick is two pieces long. Each course runs across the one below it.
"""

from typing import Final

import numpy as np

from tanks3d.rules.level import PIECE
from tanks3d.view.render.mesh import ALBEDO, COLUMNS, POSITION, SKIN, UV, Floats, Mesh, scramble
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import Detail
from tanks3d.view.render.textures import GRAIN_SIDE, Pixels, grain
from tanks3d.view.terrain.measures import COURSE, WALL_COURSES
from tanks3d.view.terrain.outlines import Mask, beside, unpadded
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


def lay_course(plot: Plot, courses: Pixels, level: int, detail: Detail) -> Mesh:
    """The bricks of one course, counted from 0 at the floor.

    `courses` is a padded grid of how many each piece has.
    """
    crosswise = level % 2 == 1
    on_top = level == _TOP_COURSE
    long_bricks, half_bricks = _bond(courses, level, crosswise)
    to_the_middle = (0, 0, -PIECE / 2) if crosswise else (PIECE / 2, 0, 0)
    long_places = plot.centres(long_bricks) + to_the_middle
    places = np.concatenate([long_places, plot.centres(half_bricks)])
    places[:, 1] = level * COURSE

    # The bricks beside a damaged piece are loose. `centres` lists its places backwards.
    loosened = unpadded(beside(courses == WALL_COURSES - 1))
    loose = np.concatenate([loosened[long_bricks][::-1], loosened[half_bricks][::-1]])

    stretch = np.ones((len(places), 3), np.float32)
    stretch[len(long_places) :, 0] = _HALF_BRICK
    stretch[:, 1] = 0.96  # which leaves a joint under the next course
    skew = np.full(len(places), _USUAL_SKEW)
    if on_top:
        stretch[:, 1] += 0.22 * scramble(places, salt=0)
        skew[loose] += _LOOSE_SKEW
    turns = (scramble(places, salt=1) - 0.5) * skew
    if crosswise:
        turns += np.pi / 2

    brick = model("brick", detail)
    mesh = brick.scattered(places, turns, stretch=stretch)
    _give_faces(mesh, brick, places, loose)
    if not (plot.theme.wintry and plot.quality.per_pixel):
        return mesh
    mesh.vertices[:, _SNOWINESS] = _SNOW_ON_BRICKS
    if not on_top:
        return mesh
    firm = ~loose
    return Mesh.joined([mesh, _snow_caps(places[firm], turns[firm], stretch[firm], detail)])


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


def _snow_caps(places: Floats, turns: Floats, stretch: Floats, detail: Detail) -> Mesh:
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
    caps = model("snow_cap", detail).scattered(sunk_a_little, turns, stretch=stretch * sizes)
    caps.vertices[:, _SNOWINESS] = _SNOW_ON_CAPS
    return caps
