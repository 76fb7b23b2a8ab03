"""Some games store a field column by column, or from the bottom up. Its base's wall shows it."""

from collections.abc import Sequence

from tanks3d.levels.others.grids.scale import BASE, walled_pocket
from tanks3d.rules.level import Spot


def upright(rows: Sequence[str], lines: str) -> list[str]:
    if lines == "columns":
        return list(map("".join, zip(*rows, strict=True)))
    return list(rows[::-1] if lines == "bottom-up" else rows)


def likely_lines(shapes: Sequence[str]) -> tuple[str, Spot] | None:
    """The order, if the base's place is only elsewhere, and that place's top left as it lies."""
    if walled_pocket(shapes) or BASE in shapes[-1]:
        return None
    for lines in ("columns", "bottom-up"):
        rows = upright(shapes, lines)
        if pocket := walled_pocket(rows):
            left, top, side = pocket
            return lines, (top, left) if lines == "columns" else (left, len(rows) - top - side)
    return None
