"""Noticing symbols that mark only the top left of their terrain, which shows as a lattice."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np

from tanks3d.levels.others.proposing.fields import Field

_REACHES: Final = (4, 2)
"""The sides of the squares that a mark can stand for, in symbols."""
_LEAST_SQUARES_ACROSS: Final = 12
"""In a smaller field, a lattice is more likely to be pillars."""
_LEAST_ALONE: Final = 0.95
_LEAST_BESIDE_ANOTHER: Final = 0.2
_FEWEST_MARKS: Final = 4


def find_corner_marks(fields: Sequence[Field], ground: int) -> dict[int, int]:
    """For each such symbol, the side of the square that it stands for."""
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


def _count_by_symbol(fields: Sequence[Field], ground: int, reach: int) -> Field:
    """Three counts for each symbol: in all, with only ground in its square, and next to another."""
    symbols = max(int(field.max()) for field in fields) + 1
    counts = np.zeros((3, symbols), dtype=np.int32)
    for field in fields:
        height, width = field.shape
        padded = np.pad(field, (0, reach), constant_values=ground)
        is_mark = field != ground
        is_alone = is_mark.copy()
        for y, x in np.ndindex(reach, reach):
            if x or y:
                is_alone &= padded[y : y + height, x : x + width] == ground
        has_next = (padded[:height, reach:] == field) | (padded[reach:, :width] == field)
        for row, mask in enumerate((is_mark, is_alone, is_mark & has_next)):
            counts[row] += np.bincount(field[mask], minlength=symbols)
    return counts


def spread(field: Field, ground: int, reaches: Mapping[int, int]) -> Field:
    """The field with each corner mark drawn out to its whole square."""
    filled = field.copy()
    for symbol, reach in reaches.items():
        for y, x in np.argwhere(field == symbol):
            square = filled[y : y + reach, x : x + reach]
            square[square == ground] = symbol
    return filled
