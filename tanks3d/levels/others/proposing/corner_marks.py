"""Finding corner marks: symbols that stand for a square of terrain, written at its top left.

Some games write a pond of 4x4 as on the left, and mean what is on the right:

    W.W.    WWWW
    ....    WWWW
    W.W.    WWWW
    ....    WWWW

So a symbol whose copies form such a lattice is taken for a corner mark.
"""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tanks3d.levels.others.proposing.fields import Field

_REACHES: Final = (4, 2)
"""The sides of the squares that a mark can stand for, in symbols."""
_LEAST_SQUARES_ACROSS: Final = 12
"""In a smaller field, a lattice is more likely to be pillars."""
_LEAST_ALONE: Final = 0.95
"""The share of a symbol's copies that must have only ground in the rest of their square."""
_LEAST_BESIDE_ANOTHER: Final = 0.2
"""The share that must have another copy in the next square, to the right or below."""
_FEWEST_MARKS: Final = 4


class _Counts(NamedTuple):
    """How often each symbol occurs. Each array is indexed by the symbol's number."""

    marks: NDArray[np.int32]
    alone: NDArray[np.int32]
    beside_another: NDArray[np.int32]


def find_corner_marks(fields: Sequence[Field], ground: int) -> dict[int, int]:
    """For each symbol that is a corner mark, the side of the square that it stands for."""
    reaches: dict[int, int] = {}
    for reach in _REACHES:
        large = [field for field in fields if min(field.shape) >= _LEAST_SQUARES_ACROSS * reach]
        if not large:
            continue
        marks, alone, beside_another = _count_by_symbol(large, ground, reach)
        is_lattice = (
            (marks >= _FEWEST_MARKS)
            & (alone >= _LEAST_ALONE * marks)
            & (beside_another >= _LEAST_BESIDE_ANOTHER * marks)
        )
        for symbol in map(int, np.flatnonzero(is_lattice)):
            reaches.setdefault(symbol, reach)
    return reaches


def _count_by_symbol(fields: Sequence[Field], ground: int, reach: int) -> _Counts:
    """Count each symbol in all, alone in its square, and with a copy in the next square."""
    symbols = max(int(field.max()) for field in fields) + 1
    marks = np.zeros(symbols, dtype=np.int32)
    alone = np.zeros(symbols, dtype=np.int32)
    beside_another = np.zeros(symbols, dtype=np.int32)
    for field in fields:
        height, width = field.shape
        padded = np.pad(field, (0, reach), constant_values=ground)
        is_mark = field != ground
        is_alone = is_mark.copy()
        for y, x in np.ndindex(reach, reach):
            if (x, y) != (0, 0):  # the corner is the mark itself
                is_alone &= padded[y : y + height, x : x + width] == ground
        same_to_the_right = padded[:height, reach:] == field
        same_below = padded[reach:, :width] == field
        is_beside_another = is_mark & (same_to_the_right | same_below)
        marks += np.bincount(field[is_mark], minlength=symbols)
        alone += np.bincount(field[is_alone], minlength=symbols)
        beside_another += np.bincount(field[is_beside_another], minlength=symbols)
    return _Counts(marks, alone, beside_another)


def spread(field: Field, ground: int, reaches: Mapping[int, int]) -> Field:
    """The field with each corner mark drawn out to its whole square."""
    filled = field.copy()
    for symbol, reach in reaches.items():
        for y, x in np.argwhere(field == symbol):
            square = filled[y : y + reach, x : x + reach]
            square[square == ground] = symbol
    return filled
