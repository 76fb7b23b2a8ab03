"""A stage's outline, which keeps only what is open, what is solid and where the base is.

It shows the base's fort, and the fort shows which way up the stage is and how large a tank is.
"""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from tanks3d.rules.level import Spot

OPEN: Final = "."
SOLID: Final = "#"
BASE: Final = "B"
_NARROW_GAP: Final = re.compile(r"(?<=#)[.B]{1,4}(?=#)")
"""A gap between two walls that is no wider than a tank, which is four symbols at most."""
_THICKEST_RING: Final = 4
"""Rows of solid wall below the field, where it has a wall all round."""
_CENTRE_SLACK: Final = 2
"""How much more room a small fort may have on one side than on the other."""


class Fort(NamedTuple):
    """The square room inside the base's wall. The unit is one symbol."""

    left: int
    top: int
    side: int


class Turned(NamedTuple):
    """A stage that is not stored row by row from the top."""

    lines: str
    """One of `legend.LINES`."""
    base: Spot
    """The top left of the room in its fort, as the file has it."""


def upright(rows: Sequence[str], lines: str) -> list[str]:
    """The stage's rows from the top, given the file's lines and what they are."""
    if lines == "columns":
        return list(map("".join, zip(*rows, strict=True)))
    if lines == "bottom-up":
        return list(reversed(rows))
    return list(rows)


def find_fort(outline: Sequence[str]) -> Fort | None:
    """An open square at the middle of the bottom edge, with walls on its other three sides."""
    bottom = len(outline)
    highest_bottom = max(len(outline) - _THICKEST_RING, 1)
    while bottom > highest_bottom and not outline[bottom - 1].strip(SOLID):
        bottom -= 1
    for gap in _NARROW_GAP.finditer(outline[bottom - 1]):
        left, right = gap.span()
        side = right - left
        top = bottom - side
        room_on_right = len(outline[0]) - right
        is_central = abs(left - room_on_right) <= max(side, _CENTRE_SLACK)
        if not is_central or top < 1:
            continue
        walled_row = SOLID + OPEN * side + SOLID
        rows = (row[left - 1 : right + 1].replace(BASE, OPEN) for row in outline[top:bottom])
        has_roof = outline[top - 1][left:right] == SOLID * side
        if has_roof and all(row == walled_row for row in rows):
            return Fort(left, top, side)
    return None


def find_turn(outline: Sequence[str]) -> Turned | None:
    """How the stage is turned, if its fort is not at the bottom but at the right or the top."""
    if find_fort(outline) or BASE in outline[-1]:
        return None
    fort = find_fort(upright(outline, "columns"))
    if fort:
        return Turned("columns", (fort.top, fort.left))
    fort = find_fort(upright(outline, "bottom-up"))
    if fort:
        return Turned("bottom-up", (fort.left, len(outline) - fort.top - fort.side))
    return None
