"""How large a grid's symbols are, as far as its picture tells."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from tanks3d.rules.level import MAX_SIDE

OPEN: Final = "."
SOLID: Final = "#"
BASE: Final = "B"
_BY_SIDE: Final = {1: "tiles", 2: "cells", 4: "pieces"}
_BITS: Final = str.maketrans({OPEN: "1", BASE: "1", SOLID: "0"})
_POCKET: Final = re.compile(r"(?<=#)[.B]{1,4}(?=#)")


class Likely(NamedTuple):
    scale: str
    sure: bool


def likely_scale(rows: Sequence[str], ours: bool, has_parts: bool) -> Likely:
    """`rows` are of OPEN, SOLID and BASE. `ours` is for the symbols that mean cells by custom."""
    width, height = len(rows[0]), len(rows)
    if width == height and width in (13, 26):
        return Likely("tiles" if width == 13 else "cells", True)
    if max(width, height) > MAX_SIDE:
        return (
            Likely("cells", True) if max(width, height) > 2 * MAX_SIDE else Likely("pieces", False)
        )
    base = _side_of_base(rows)
    if base == 2:
        return Likely("cells", True)
    ground = [int(row.translate(_BITS), 2) for row in rows]
    narrow = _share_thin(ground)
    thin_walls = _share_thin([row ^ (1 << width) - 1 for row in ground]) > 0.5
    marked = any(BASE in row for row in rows)
    if base == 4 or (width == height == 52 and not ours and narrow < 0.1):
        return Likely("pieces", False)
    if max(width, height) > MAX_SIDE // 2 or max(width, height) < 10:
        return Likely("cells", True)
    if ours:
        # A crowded field of cells has many narrow gaps too, but none that run right across it.
        lanes = sum(SOLID not in line for line in (*rows, *zip(*rows, strict=True))) >= 3
        cramped = narrow > 0.25 and (lanes or base == 1 or max(width, height) <= 20)
        tiles = cramped or (max(width, height) <= 20 and (thin_walls or base == 1))
        return Likely("tiles", False) if tiles else Likely("cells", True)
    if base == 1 or narrow > 0.1 or thin_walls:
        return Likely("tiles", False)
    small = max(width, height) <= 20 and any(SOLID in row for row in rows)
    return Likely("tiles" if small else "cells", not (small or has_parts or marked))


def _side_of_base(rows: Sequence[str]) -> int | None:
    """From the base, or else from a walled square at the middle of the bottom edge."""
    marked = sum(row.count(BASE) for row in rows)
    if marked in (4, 16):
        return 2 if marked == 4 else 4
    if (pocket := walled_pocket(rows)) and pocket[2] in _BY_SIDE:
        return pocket[2]
    return None


def walled_pocket(rows: Sequence[str]) -> tuple[int, int, int] | None:
    """The column, row and side of a square that is open and has walls on three sides."""
    bottom = len(rows)
    while bottom > max(len(rows) - 4, 1) and not rows[bottom - 1].strip(SOLID):
        bottom -= 1  # a wall round the field
    for found in _POCKET.finditer(rows[bottom - 1]):
        (left, right), side = found.span(), len(found[0])
        if abs(left + right - len(rows[0])) <= max(side, 2) and side < bottom:
            inside = (row[left - 1 : right + 1] for row in rows[bottom - side : bottom])
            walled = all(row.replace(BASE, OPEN) == f"#{OPEN * side}#" for row in inside)
            if walled and rows[bottom - side - 1][left:right] == SOLID * side:
                return left, bottom - side, side
    return None


def _share_thin(rows: Sequence[int]) -> float:
    """Of the set bits, how many are in no 2x2 square of them: lanes that a tank could not use."""
    corners = [both & both >> 1 for both in (above & below for above, below in pairwise(rows))]
    squares = [0, *(corner | corner << 1 for corner in corners), 0]
    thick = sum((above | below).bit_count() for above, below in pairwise(squares))
    total = sum(row.bit_count() for row in rows)
    return 1 - thick / total if total else 0
