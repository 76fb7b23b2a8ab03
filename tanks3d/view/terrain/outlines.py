"""Turning a grid of true and false into few large quads, since many small ones draw slowly.

A *padded* grid has a rim of one square from its surroundings, to show what its edge borders on.
"""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tanks3d.view.render.mesh import Floats

Mask: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.intp]

_BITS: Final = 10
"""Enough for any row or column of a chunk, when several are packed into one integer."""
_LOW_BITS: Final = (1 << _BITS) - 1
_QUARTER_TURN: Final = np.array((-1, 1), np.float32)


class Ledge(NamedTuple):
    """The lower or upper edge of a band that follows an outline."""

    height: float
    overhang: float = 0
    """How far outside the outline it runs."""


def unpadded(padded: Mask) -> Mask:
    return padded[1:-1, 1:-1]


def runs(mask: Mask) -> tuple[Integers, Integers, Integers]:
    """The row, start and end of every horizontal stretch of true."""
    rows, columns = mask.shape
    fenced = np.zeros((rows, columns + 2), bool)
    fenced[:, 1:-1] = mask
    # Along a row, the changes are by turns the start of a run and its end.
    changes = np.flatnonzero(fenced[:, 1:] != fenced[:, :-1])  # far quicker than in two dimensions
    change_rows, change_columns = np.divmod(changes, columns + 1)
    return change_rows[::2], change_columns[::2], change_columns[1::2]


def rectangles(mask: Mask) -> Integers:
    """Rows of left, top, right, bottom that cover the mask: equal runs in a pile become one."""
    rows, starts, ends = runs(mask)
    # With the row in the lowest bits, the runs of a pile have keys that count up by one.
    keys = (starts << 2 * _BITS) | (ends << _BITS) | rows
    keys.sort()
    breaks = np.ones(len(keys) + 1, bool)
    breaks[1:-1] = keys[1:] != keys[:-1] + 1
    first_runs = keys[breaks[:-1]]
    last_runs = keys[breaks[1:]]
    left = first_runs >> 2 * _BITS
    top = first_runs & _LOW_BITS
    right = (first_runs >> _BITS) & _LOW_BITS
    bottom = (last_runs & _LOW_BITS) + 1
    return np.array([left, top, right, bottom]).T


def beside(mask: Mask) -> Mask:
    """The squares that share a side with one of the mask's."""
    near = np.zeros_like(mask)
    near[1:-1] = mask[:-2] | mask[2:]
    near[:, 1:-1] |= mask[:, :-2] | mask[:, 2:]
    return near


def edges(padded: Mask, outside: Mask) -> Floats:
    """The lines along which one padded mask meets another.

    Each row is x1, y1, x2, y2, running left to right as seen from outside.
    """
    inner = unpadded(padded)
    row, start, end = runs(inner & outside[2:, 1:-1])
    south = (start, row + 1, end, row + 1)
    row, start, end = runs(inner & outside[:-2, 1:-1])
    north = (end, row, start, row)
    column, start, end = runs((inner & outside[1:-1, :-2]).T)
    west = (column, start, column, end)
    column, start, end = runs((inner & outside[1:-1, 2:]).T)
    east = (column + 1, end, column + 1, start)
    return np.concatenate([south, north, west, east], axis=1).T.astype(np.float32)


def reversed_lines(lines: Floats) -> Floats:
    """The same lines from end to start, so that a band along them faces inwards."""
    return lines[:, (2, 3, 0, 1)]


def band(lines: Floats, low: Ledge, high: Ledge) -> Floats:
    """An upright or sloping quad along each line, between two ledges."""
    start = lines[:, :2]
    end = lines[:, 2:]
    along = np.sign(end - start)
    outward = along[:, ::-1] * _QUARTER_TURN
    # An overhang also lengthens a quad at both ends, so that two of them meet at a corner.
    past_the_start = outward - along
    past_the_end = outward + along
    quads = np.empty((len(lines), 4, 3), np.float32)
    quads[:, 0, ::2] = start + past_the_start * low.overhang
    quads[:, 1, ::2] = end + past_the_end * low.overhang
    quads[:, 2, ::2] = end + past_the_end * high.overhang
    quads[:, 3, ::2] = start + past_the_start * high.overhang
    quads[..., 1] = (low.height, low.height, high.height, high.height)
    quads[..., 2] *= -1  # the world's z is minus the game's y
    return quads
