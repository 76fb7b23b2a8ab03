"""Brick and steel: laid block by block where that can be afforded, and else as textured slabs."""

from typing import Final

import numpy as np

from tanks3d.rules.level import CELL, PIECE
from tanks3d.view.render.mesh import (
    ALBEDO,
    COLUMNS,
    NORMAL,
    POSITION,
    SKIN,
    UV,
    Floats,
    Mesh,
    scramble,
)
from tanks3d.view.render.models import is_modded, model
from tanks3d.view.render.quality import FAR, NEAR, Detail
from tanks3d.view.render.textures import GRAIN_SIDE, Pixels, grain
from tanks3d.view.terrain.measures import COURSE, WALL_HEIGHT
from tanks3d.view.terrain.outlines import Mask, band, beside
from tanks3d.view.terrain.plot import Plot

WHOLE: Final = 3
"""Courses. Beside a hole there may be one less."""
_BRICK_TILE: Final = 32
_SNOWINESS: Final = SKIN
"""A wall has no skin, so that column says how much more or less than usual it is dusted."""


def _slab(plot: Plot, padded: Mask, low: float, high: float, overhang: float = 0) -> Floats:
    sides = band(plot.outline(padded), (low, overhang), (high, overhang))
    return np.concatenate([plot.cover(padded, high, overhang), sides])


def _textured(quads: Floats, tile: float, upright_tile: float) -> Mesh:
    mesh = Mesh.of_quads(quads)
    (x, y, z), normals = mesh.vertices[:, POSITION].T, mesh.vertices[:, NORMAL]
    mesh.vertices[:, UV.start] = np.where(normals[:, 0], z, x) / tile
    mesh.vertices[:, UV.start + 1] = np.where(normals[:, 1], z / tile, y / upright_tile)
    return mesh


def _snow_caps(places: Floats, turns: Floats, stretch: Floats, detail: Detail) -> Mesh:
    """Deeper in drifts. Between those the bricks' edges show, which say what the wall is."""
    across, along = (places[:, ::2].T * 1.4).astype(int) % GRAIN_SIDE
    depth = grain()[along, across, 1] / 255 + 0.2 * scramble(places, 5)
    wide = (0.4 + 0.75 * depth).clip(0.62, 1.06)
    sizes = np.array([0.5 + wide / 2, 0.2 + 1.3 * depth, wide]).T
    tops = places + stretch * (0, COURSE, 0) - (0, 0.2, 0)
    caps = model("snow_cap", detail).scattered(tops, turns, stretch=stretch * sizes)
    caps.vertices[:, _SNOWINESS] = 1
    return caps


def _course(plot: Plot, courses: Pixels, level: int, detail: Detail) -> Mesh:
    """In a running bond, and across the courses above and below it. Buried bricks are left out."""
    present = (courses > level)[1:-1, 1:-1]
    seen = present & ((courses <= level + 1) | beside(courses <= level))[1:-1, 1:-1]
    crosswise = level % 2
    rows, columns = np.indices(present.shape)
    paired = np.zeros_like(present)
    first, second = (np.s_[:-1], np.s_[1:]) if crosswise else (np.s_[:, :-1], np.s_[:, 1:])
    paired[first] = (
        ((rows + columns + level // 2) % 2 == 0)[first] & present[first] & present[second]
    )
    halves = seen & ~paired
    halves[second] &= ~paired[first]
    paired[first] &= seen[first] | seen[second]
    long = plot.centres(paired) + ((0, 0, -PIECE / 2) if crosswise else (PIECE / 2, 0, 0))
    places = np.concatenate([long, plot.centres(halves)])
    places[:, 1] = level * COURSE
    lots = np.array([scramble(places, salt) for salt in range(4)])
    loosened = beside(courses == WHOLE - 1)[1:-1, 1:-1]
    loose = np.concatenate([loosened[paired][::-1], loosened[halves][::-1]])
    stretch = np.ones((len(places), 3), np.float32)
    stretch[len(long) :, 0], stretch[:, 1] = 0.49, 0.96 + 0.22 * lots[0] * (level == WHOLE - 1)
    turns = crosswise * np.pi / 2 + (lots[1] - 0.5) * (0.035 + 0.3 * loose * (level == WHOLE - 1))
    brick = model("brick", detail)
    mesh = brick.scattered(places, turns, stretch=stretch)

    # Each takes the face of one of the picture's bricks.
    x, y, z = brick.vertices[:, POSITION].T
    row, column = np.floor(lots[2] * 8), np.floor(lots[3] * 4)
    vertices = mesh.vertices.reshape(len(places), len(x), COLUMNS)
    vertices[..., UV.start] = ((column + 0.5 - row % 2 / 2)[:, None] + x / 11.5) / 4
    vertices[..., UV.start + 1] = ((row + 0.5)[:, None] + (z + y - COURSE * 0.7) / 12) / 8
    vertices[..., ALBEDO] *= (1.06 - (0.16 + 0.1 * loose) * scramble(places, 9))[:, None, None]
    if not (plot.theme.wintry and plot.quality.per_pixel):
        return mesh
    vertices[..., _SNOWINESS] = -0.035
    if level < WHOLE - 1:
        return mesh
    return Mesh.joined([mesh, _snow_caps(places[~loose], turns[~loose], stretch[~loose], detail)])


def bricks(plot: Plot, courses: Pixels, detail: Detail) -> Mesh:
    """`courses` says how high each piece stands."""
    standing, whole = courses > 0, courses == WHOLE
    if detail >= NEAR or is_modded("brick"):
        mortar = [
            _slab(plot, mask, 0, count * COURSE - 0.7, -0.7)
            for mask, count in ((whole & ~beside(standing & ~whole), WHOLE), (standing, WHOLE - 1))
        ]
        laid = [_course(plot, courses, level, detail) for level in reversed(range(WHOLE))]
        return Mesh.joined([*laid, Mesh.of_quads(np.concatenate(mortar), (0.95, 0.95, 0.95))])
    if detail == FAR:
        return _textured(_slab(plot, standing, 0, WALL_HEIGHT), _BRICK_TILE, 8 * COURSE)
    low = (WHOLE - 1) * COURSE
    quads = [
        plot.cover(whole, WALL_HEIGHT),
        plot.cover(standing & ~whole, low),
        band(plot.outline(whole, standing & ~whole), (low, 0), (WALL_HEIGHT, 0)),
        band(plot.outline(whole, ~standing), (0, 0), (WALL_HEIGHT, 0)),
        band(plot.outline(standing & ~whole, ~standing), (0, 0), (low, 0)),
    ]
    return _textured(np.concatenate(quads), _BRICK_TILE, 8 * COURSE)


def steel_is_modelled(detail: Detail) -> bool:
    return detail >= NEAR or is_modded("steel")


def steel_blocks(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    places = plot.cell_centres(padded & steel_is_modelled(detail))
    return model("steel", detail).scattered(places) if len(places) else Mesh.joined([])


def steel_slabs(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    quads = _slab(plot, padded & (not steel_is_modelled(detail)), 0, WALL_HEIGHT)
    return _textured(quads, CELL, WALL_HEIGHT)
