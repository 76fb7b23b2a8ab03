"""A shell's swept path among the blocks.

A shell is a square. It moves in strides no longer than its radius, one axis at a time, and a
stride that would enter a block is turned back. So at any speed it never overlaps a block,
and it cannot slip between two that touch at a corner.
"""

from dataclasses import dataclass
from math import isqrt
from typing import Final

from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet.blocks import Blocks
from tanks3d.rules.ricochet.tables import (
    BLOCK_HEIGHT,
    BLOCK_WIDTH,
    DEFLECTOR_DEPTH,
    DEFLECTOR_Y,
    ROWS,
    SHELL_RADIUS,
)

RADIUS: Final = SHELL_RADIUS * FINE
WIDE: Final = BLOCK_WIDTH * FINE
HIGH: Final = BLOCK_HEIGHT * FINE
BOTTOM: Final = ROWS * HIGH
CATCH_FROM: Final = DEFLECTOR_Y * FINE - RADIUS
_CATCH_TO: Final = (DEFLECTOR_Y + DEFLECTOR_DEPTH) * FINE
FULL_LEAN: Final = 256
"""A lean is how much of a shell's speed is sideways, out of this."""
WIDEST_LEAN: Final = 224
"""The most that a shell ever leans: about 61 degrees."""
DEFLECTOR: Final = (-1, ROWS)
"""What a shell can touch is a column and row. Outside the grid they mean a wall, or this."""


@dataclass(slots=True, eq=False)
class Shell:
    x: int
    y: int
    dx: int = 0
    dy: int = 0
    ordinary: bool = True
    """Only an ordinary shell can be split."""
    idle: int = 0
    """Ticks since it last damaged a block."""
    away: int = 0
    """Ticks since that, or since it was last on the deflector."""

    def aim(self, lean: int, speed: int, upwards: bool) -> None:
        sideways = speed * min(abs(lean), WIDEST_LEAN) // FULL_LEAN
        upright = isqrt(speed * speed - sideways * sideways)
        self.dx = sideways if lean > 0 else -sideways
        self.dy = -upright if upwards else upright


def is_in_flight(shell: Shell, width: int, speed: int) -> bool:
    """Whether it is inside a field of this width, and no faster than it can be."""
    inside = RADIUS <= shell.x <= width - RADIUS and RADIUS <= shell.y < BOTTOM
    return inside and abs(shell.dx) <= speed and 0 < abs(shell.dy) <= speed


def sweep(
    shell: Shell, blocks: Blocks, catch_left: int, catch_right: int
) -> tuple[int, int] | None:
    """Move it for one tick, or until it bounces, and return what it bounced off.

    The deflector catches anywhere between the two bounds: all that it covered in this tick.
    """
    x, y = shell.x, shell.y
    dx, dy = shell.dx, shell.dy
    nose_x, nose_y = _leading_edge(dx), _leading_edge(dy)
    column = (x + nose_x) // WIDE
    row = (y + nose_y) // HIGH
    enters_nothing = (x + dx + nose_x) // WIDE == column and (y + dy + nose_y) // HIGH == row
    if enters_nothing and y + dy < CATCH_FROM:  # as on most ticks
        shell.x, shell.y = x + dx, y + dy
        return None
    strides = max(abs(dx), abs(dy)) // RADIUS + 1
    for stride in range(1, strides + 1):
        next_x, next_y = x + dx * stride // strides, y + dy * stride // strides
        if (next_x + nose_x) // WIDE != column:
            column = (next_x + nose_x) // WIDE
            for covered_row in _covered(shell.y, HIGH):
                if not 0 <= column < blocks.width or blocks.rows[covered_row][column]:
                    shell.dx = -dx
                    return column, min(covered_row, ROWS - 1)
        shell.x = next_x
        if (next_y + nose_y) // HIGH != row:
            row = (next_y + nose_y) // HIGH
            for covered_column in _covered(shell.x, WIDE):
                if row < 0 or blocks.rows[row][covered_column]:
                    shell.dy = -dy
                    return covered_column, row
        shell.y = next_y
        if dy > 0 and CATCH_FROM <= next_y <= _CATCH_TO and catch_left <= next_x <= catch_right:
            return DEFLECTOR
        if dy > 0 and next_y >= BOTTOM:
            break
    return None


def _leading_edge(speed: int) -> int:
    """From a shell's middle to the edge that goes first, along one axis."""
    return RADIUS - 1 if speed > 0 else -RADIUS


def _covered(middle: int, block_size: int) -> tuple[int, int, int]:
    """The rows or columns under a shell: that of its middle, and then those of its two edges."""
    return (
        middle // block_size,
        (middle - RADIUS) // block_size,
        (middle + RADIUS - 1) // block_size,
    )
