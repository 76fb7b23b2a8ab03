"""The measures that several steps of the search go by."""

from typing import Final

from tanks3d.rules.level import MIN_WIDTH

MIN_ROW: Final = MIN_WIDTH
"""The fewest symbols in a row."""
STAGE_SIDE: Final = 8
"""A grid with a side shorter than this is more often a table than a stage."""
LONG_ROW: Final = 10
"""Rows of this many symbols seldom agree with one another by chance."""
NEARLY_ALL: Final = 0.8
LOOK_AROUND: Final = 200
"""How many characters before or after a grid can still belong to it, as its name or title does."""


def is_most(part: float, whole: float) -> bool:
    """Whether the part is more than half."""
    return 2 * part > whole
