"""Turning a grid of true and false into few large quads, since small ones draw slowly."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tanks3d.view.render.mesh import Floats

Mask: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.intp]


def runs(mask: Mask) -> tuple[Integers, Integers, Integers]:
    """The row, start and end of every stretch of true."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    rows, columns = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return rows[::2], columns[::2], columns[1::2]


def rectangles(mask: Mask) -> Integers:
    """Rows of left, top, right, bottom that cover the mask: equal runs in a pile become one."""
    rows, starts, ends = runs(mask)
    keys = (starts << 20 | ends << 10) + rows
    keys.sort()
    breaks = np.ones(len(keys) + 1, bool)
    breaks[1:-1] = keys[1:] != keys[:-1] + 1
    first, last = keys[breaks[:-1]], keys[breaks[1:]]
    return np.array([first >> 20, first & 1023, first >> 10 & 1023, (last & 1023) + 1]).T


def beside(mask: Mask) -> Mask:
    """The squares that share a side with one of the mask's."""
    near = np.zeros_like(mask)
    near[1:-1] = mask[:-2] | mask[2:]
    near[:, 1:-1] |= mask[:, :-2] | mask[:, 2:]
    return near


def edges(padded: Mask, outside: Mask) -> Floats:
    """Where one mask meets another. Both come with a one-square rim of their surroundings.

    Each row is x1, y1, x2, y2, running left to right as seen from outside.
    """
    inner = padded[1:-1, 1:-1]
    row, start, end = runs(inner & outside[2:, 1:-1])
    south = (start, row + 1, end, row + 1)
    row, start, end = runs(inner & outside[:-2, 1:-1])
    north = (end, row, start, row)
    column, start, end = runs((inner & outside[1:-1, :-2]).T)
    west = (column, start, column, end)
    column, start, end = runs((inner & outside[1:-1, 2:]).T)
    east = (column + 1, end, column + 1, start)
    return np.concatenate([south, north, west, east], axis=1).T.astype(np.float32)


def band(lines: Floats, low: tuple[float, float], high: tuple[float, float]) -> Floats:
    """An upright or sloping quad along each edge, between two levels of (height, overhang)."""
    start, end = lines[:, :2], lines[:, 2:]
    along = np.sign(end - start)
    outward = along[:, ::-1] * (-1, 1)
    corners = np.empty((len(lines), 4, 3), np.float32)
    ends = ((start, -along, low), (end, along, low), (end, along, high), (start, -along, high))
    for index, (point, beyond, (height, overhang)) in enumerate(ends):
        corners[:, index, ::2] = point + (outward + beyond) * overhang
        corners[:, index, 1] = height
    corners[..., 2] *= -1
    return corners
