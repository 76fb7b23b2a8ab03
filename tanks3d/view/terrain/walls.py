"""Brick and steel: laid block by block where that can be afforded, and else as textured slabs.

Brick is built from a padded grid of `courses`: how many layers of bricks each piece has.
"""

from functools import lru_cache
from typing import Final

import numpy as np

from tanks3d.rules.level import CELL, EMPTY
from tanks3d.view.render.colours import blend
from tanks3d.view.render.mesh import NORMAL, POSITION, UV, Floats, Joiner, Mesh, scramble
from tanks3d.view.render.models import is_modded, model
from tanks3d.view.render.quality import FAR, NEAR, Detail
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.bricklaying import PICTURE_ROWS, Courses, bricks_wanted, lay_bricks
from tanks3d.view.terrain.layer import Layer, model_on_each_cell
from tanks3d.view.terrain.measures import ANY_TURN, COURSE, WALL_COURSES, WALL_HEIGHT
from tanks3d.view.terrain.outlines import Ledge, Mask, band, beside, unpadded
from tanks3d.view.terrain.plot import Plot

_BRICK_PICTURE_WIDTH: Final = 32
_BRICK_PICTURE_HEIGHT: Final = PICTURE_ROWS * COURSE
"""Game pixels that the brick texture covers before it repeats."""
_DAMAGED_HEIGHT: Final = (WALL_COURSES - 1) * COURSE
"""Beside a hole, most pieces have lost their top course."""
_MORTAR: Final = (0.95, 0.95, 0.95)
_MORTAR_INSET: Final = 0.7
_MORTARS_REMEMBERED: Final = 16
_SHARE_WITH_RUBBLE: Final = 0.8
_JOINER: Final = Joiner()


def _slab(plot: Plot, padded: Mask, height: float, overhang: float = 0) -> Floats:
    """The top and the sides of a block that stands on the mask's pieces."""
    top = plot.cover(padded, height, overhang)
    sides = band(plot.outline(padded), Ledge(0, overhang), Ledge(height, overhang))
    return np.concatenate([top, sides])


def _textured(quads: Floats, picture_width: float, picture_height: float) -> Mesh:
    """A mesh on which a picture repeats. On tops, the picture is square."""
    mesh = Mesh.of_quads(quads)
    x, y, z = mesh.vertices[:, POSITION].T
    faces_east_or_west, faces_up, _ = mesh.vertices[:, NORMAL].T
    uv = mesh.vertices[:, UV]
    uv[:, 0] = np.where(faces_east_or_west, z, x) / picture_width
    uv[:, 1] = np.where(faces_up, z / picture_width, y / picture_height)
    return mesh


def _pick_courses(pieces: Pixels, original: Pixels, terrain: int) -> Pixels:
    brick = pieces == terrain
    holes = (original == terrain) & ~brick
    rows, columns = np.ogrid[: pieces.shape[0], : pieces.shape[1]]
    three_in_four = (rows + 2 * columns) % 4 > 0
    courses = np.zeros_like(pieces)
    courses[brick] = WALL_COURSES
    courses[brick & beside(holes) & three_in_four] = WALL_COURSES - 1
    return courses


def _bricks(plot: Plot, courses: Pixels, detail: Detail) -> Mesh:
    if detail >= NEAR or is_modded("brick"):
        return _laid_bricks(plot, courses, detail)
    if detail == FAR:
        quads = _slab(plot, courses > 0, WALL_HEIGHT)
    else:
        quads = _stepped_slabs(plot, courses)
    return _textured(quads, _BRICK_PICTURE_WIDTH, _BRICK_PICTURE_HEIGHT)


def _laid_bricks(plot: Plot, courses: Pixels, detail: Detail) -> Mesh:
    """Single bricks, from the top down, around a core of mortar. Show it before the next call."""
    mortar = _mortar(plot, Courses.of(courses))
    return _JOINER.joined([*lay_bricks(plot, courses, detail), mortar])


def _plan_bricks(plot: Plot, courses: Pixels) -> None:
    """Both are remembered, for `_laid_bricks` to find."""
    key = Courses.of(courses)
    bricks_wanted(key)
    _mortar(plot, key)


@lru_cache(maxsize=_MORTARS_REMEMBERED)
def _mortar(plot: Plot, key: Courses) -> Mesh:
    courses = key.grid
    standing = courses > 0
    whole = courses == WALL_COURSES
    away_from_damage = whole & ~beside(standing & ~whole)
    mortar = [
        _slab(plot, away_from_damage, WALL_HEIGHT - _MORTAR_INSET, -_MORTAR_INSET),
        _slab(plot, standing, _DAMAGED_HEIGHT - _MORTAR_INSET, -_MORTAR_INSET),
    ]
    return Mesh.of_quads(np.concatenate(mortar), _MORTAR)


def _stepped_slabs(plot: Plot, courses: Pixels) -> Floats:
    """The faces of walls that are a step lower where they are damaged."""
    bare = courses == 0
    whole = courses == WALL_COURSES
    damaged = ~bare & ~whole
    floor = Ledge(0)
    step = Ledge(_DAMAGED_HEIGHT)
    top = Ledge(WALL_HEIGHT)
    faces = [
        plot.cover(whole, top.height),
        plot.cover(damaged, step.height),
        band(plot.outline(whole, facing=damaged), step, top),
        band(plot.outline(whole, facing=bare), floor, top),
        band(plot.outline(damaged, facing=bare), floor, step),
    ]
    return np.concatenate(faces)


def _pick_shot_away(pieces: Pixels, original: Pixels, terrain: int) -> Mask:
    return np.equal(pieces, EMPTY) & np.equal(original, terrain)


def _rubble(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    """Chips that are low enough to drive over, and too dull to be taken for a wall."""
    if detail < NEAR:
        return Mesh.joined([])
    places = plot.centres(unpadded(padded))
    places = places[scramble(places, salt=3) < _SHARE_WITH_RUBBLE]
    turn, size, east, north = (scramble(places, salt) for salt in range(4, 8))
    places[:, 0] += 3 * east - 1.5
    places[:, 1] += 0.1
    places[:, 2] += 3 * north - 1.5
    return model("chip").scattered(
        places,
        turns=ANY_TURN * turn,
        sizes=0.7 + 1.3 * size**2,
        paint=blend(plot.theme.clay, plot.theme.soil, 0.5),
    )


def _steel_is_modelled(detail: Detail) -> bool:
    return detail >= NEAR or is_modded("steel")


def _steel_blocks(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    if not _steel_is_modelled(detail):
        return Mesh.joined([])
    return model_on_each_cell("steel", plot, padded, detail)


def _steel_slabs(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    if _steel_is_modelled(detail):
        return Mesh.joined([])
    return _textured(_slab(plot, padded, WALL_HEIGHT), CELL, WALL_HEIGHT)


BRICKS: Final = Layer(
    _bricks,
    "wall",
    texture="brick",
    casts_shadows=True,
    dusted=True,
    picker=_pick_courses,
    plan=_plan_bricks,
)
RUBBLE: Final = Layer(_rubble, "plant", picker=_pick_shot_away)
STEEL_SLABS: Final = Layer(_steel_slabs, "wall", texture="steel", casts_shadows=True)
STEEL_BLOCKS: Final = Layer(_steel_blocks, "model", casts_shadows=True)
"""Steel needs two layers, since slabs and blocks have different shaders. One is always empty."""
