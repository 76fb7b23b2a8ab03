"""Telling from a stage's outline how large its symbols are, and whether that is certain."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from tanks3d.levels.others.grids.grid import CLASSIC_CELLS, CLASSIC_PIECES, TILES_IN_CLASSIC_FIELD
from tanks3d.levels.others.grids.outline import BASE, OPEN, SOLID, find_fort
from tanks3d.rules.level import MAX_SIDE

_BY_SIDE_OF_BASE: Final = {1: "tiles", 2: "cells", 4: "pieces"}
_TINY_SIDE: Final = 10
"""A grid with no side this long is a test or a toy, and is taken as it is."""
_SMALL_SIDE: Final = 20
"""A grid with no side longer than this would be a cramped field of cells."""
_FEW_NARROW: Final = 0.1
_MANY_NARROW: Final = 0.25
"""These two are shares of the open ground that is only one symbol wide."""
_MOSTLY: Final = 0.5
_SEVERAL_LANES: Final = 3


class Likely(NamedTuple):
    scale: str
    is_sure: bool


def likely_scale(outline: Sequence[str], in_our_symbols: bool, has_parts: bool) -> Likely:
    """The scale that fits the outline. Our own symbols are cells by custom."""
    width = len(outline[0])
    height = len(outline)
    longest = max(width, height)
    if width == height == TILES_IN_CLASSIC_FIELD:
        return Likely("tiles", is_sure=True)
    if width == height == CLASSIC_CELLS:
        return Likely("cells", is_sure=True)
    if longest > 2 * MAX_SIDE:
        # It is too large at any scale, so there is nothing to ask.
        return Likely("cells", is_sure=True)
    if longest > MAX_SIDE:
        return Likely("pieces", is_sure=False)

    by_base = _scale_of_base(outline)
    if by_base == "cells":
        return Likely("cells", is_sure=True)
    narrow = _share_thin(outline, OPEN + BASE)
    like_classic_pieces = width == height == CLASSIC_PIECES and narrow < _FEW_NARROW
    if by_base == "pieces" or (like_classic_pieces and not in_our_symbols):
        return Likely("pieces", is_sure=False)
    if longest > MAX_SIDE // 2 or longest < _TINY_SIDE:
        return Likely("cells", is_sure=True)

    is_small = longest <= _SMALL_SIDE
    has_thin_walls = _share_thin(outline, SOLID) > _MOSTLY
    if in_our_symbols:
        if is_small:
            like_tiles = narrow > _MANY_NARROW or has_thin_walls or by_base == "tiles"
        else:
            # A crowded field of cells has many narrow gaps too, but none that run right across.
            like_tiles = narrow > _MANY_NARROW and (_has_lanes(outline) or by_base == "tiles")
        return Likely("tiles", is_sure=False) if like_tiles else Likely("cells", is_sure=True)

    has_walls = any(SOLID in row for row in outline)
    if by_base == "tiles" or narrow > _FEW_NARROW or has_thin_walls or (is_small and has_walls):
        return Likely("tiles", is_sure=False)
    marks_base = any(BASE in row for row in outline)
    return Likely("cells", is_sure=not has_parts and not marks_base)


def _scale_of_base(outline: Sequence[str]) -> str | None:
    """By how many symbols the base covers, or else by the room in its fort."""
    marks = sum(row.count(BASE) for row in outline)
    for side, scale in _BY_SIDE_OF_BASE.items():
        # A single mark may be only the base's corner.
        if marks == side * side > 1:
            return scale
    fort = find_fort(outline)
    return _BY_SIDE_OF_BASE.get(fort.side) if fort else None


def _has_lanes(outline: Sequence[str]) -> bool:
    """Whether several rows or columns are open from edge to edge."""
    columns = zip(*outline, strict=True)
    return sum(SOLID not in line for line in (*outline, *columns)) >= _SEVERAL_LANES


def _share_thin(outline: Sequence[str], kinds: str) -> float:
    """Of the symbols of these kinds, the share that are in no 2x2 square of them."""
    # Each row becomes a number, with a bit for each symbol, so that one `&` tests a whole row.
    as_bits = {ord(kind): "1" if kind in kinds else "0" for kind in (OPEN, SOLID, BASE)}
    rows = [int(row.translate(as_bits), 2) for row in outline]
    total = sum(row.bit_count() for row in rows)
    if not total:
        return 0
    in_squares = [0] * len(rows)
    for number, (upper, lower) in enumerate(pairwise(rows)):
        in_both = upper & lower
        right_sides = in_both & (in_both >> 1)
        squares = right_sides | (right_sides << 1)
        in_squares[number] |= squares
        in_squares[number + 1] |= squares
    return 1 - sum(row.bit_count() for row in in_squares) / total
