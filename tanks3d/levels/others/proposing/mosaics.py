"""Noticing symbols that are the parts of one picture, as the four quarters of a steel block are."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import numpy as np

from tanks3d.levels.others.proposing.fields import Field

_LEAST_SIDE: Final = 24
"""In a smaller field each symbol is a whole tile, and so a whole picture."""
_NEARLY_ALWAYS: Final = 0.95
_FEWEST_PICTURES: Final = 3
"""Two rare symbols may stand side by side by chance."""


def find_mosaics(fields: Sequence[Field], ground: int) -> dict[int, int]:
    """For each symbol that is part of a picture, the one symbol that shall stand for them all."""
    large = [field for field in fields if min(field.shape) >= _LEAST_SIDE]
    counts = Counter(symbol for field in large for symbol in field.ravel().tolist())
    pictures: list[set[int]] = []
    for turned in (large, [field.T for field in large]):
        beside = _count_beside(turned, ground)
        for (one, other), count in beside.items():
            one_needs_other = count >= _NEARLY_ALWAYS * counts[one]
            other_needs_one = beside[other, one] >= _NEARLY_ALWAYS * counts[other]
            if one_needs_other and other_needs_one and count >= _FEWEST_PICTURES:
                joined = [picture for picture in pictures if one in picture or other in picture]
                pictures = [picture for picture in pictures if picture not in joined]
                pictures.append({one, other}.union(*joined))
    return {symbol: min(picture) for picture in pictures for symbol in picture - {min(picture)}}


def _count_beside(fields: Sequence[Field], ground: int) -> Counter[tuple[int, int]]:
    """For each two symbols, how often the first has the second to its left or right."""
    beside: Counter[tuple[int, int]] = Counter()
    for field in fields:
        padded = np.pad(field, ((0, 0), (1, 1)), constant_values=ground)
        left = padded[:, :-2]
        right = padded[:, 2:]
        # A symbol that has the same on both sides counts once.
        for neighbours, counts_here in ((left, True), (right, right != left)):
            where = counts_here & (field != ground) & (neighbours != ground) & (neighbours != field)
            beside.update(zip(field[where].tolist(), neighbours[where].tolist(), strict=True))
    return beside


def merged(field: Field, mosaics: dict[int, int]) -> Field:
    """The field with one symbol for each picture."""
    table = np.array([mosaics.get(symbol, symbol) for symbol in range(field.max() + 1)])
    return table[field].astype(np.int32)
