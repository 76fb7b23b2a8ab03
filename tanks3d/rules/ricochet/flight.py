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
WIDEST_LEAN: Final = 224
"""The most sideways that a shell ever flies, in 256ths of its speed: about 61 degrees."""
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
        self.dx = int(speed * min(abs(lean), WIDEST_LEAN) >> 8) * (1 if lean > 0 else -1)
        self.dy = isqrt(speed * speed - self.dx * self.dx) * (-1 if upwards else 1)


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
    x, y, dx, dy, rows = shell.x, shell.y, shell.dx, shell.dy, blocks.rows
    nose_x, nose_y = RADIUS - 1 if dx > 0 else -RADIUS, RADIUS - 1 if dy > 0 else -RADIUS
    column, row = (x + nose_x) // WIDE, (y + nose_y) // HIGH
    if (
        (x + dx + nose_x) // WIDE == column
        and (y + dy + nose_y) // HIGH == row
        and y + dy < CATCH_FROM
    ):
        shell.x, shell.y = x + dx, y + dy
        return None
    strides = max(abs(dx), abs(dy)) // RADIUS + 1
    for stride in range(1, strides + 1):
        next_x, next_y = x + dx * stride // strides, y + dy * stride // strides
        if (entered := (next_x + nose_x) // WIDE) != column:
            for side in (
                shell.y // HIGH,
                (shell.y - RADIUS) // HIGH,
                (shell.y + RADIUS - 1) // HIGH,
            ):
                if not 0 <= entered < blocks.width or rows[side][entered]:
                    shell.dx = -dx
                    return entered, min(side, ROWS - 1)
            column = entered
        shell.x = next_x
        if (entered := (next_y + nose_y) // HIGH) != row:
            for side in (next_x // WIDE, (next_x - RADIUS) // WIDE, (next_x + RADIUS - 1) // WIDE):
                if entered < 0 or rows[entered][side]:
                    shell.dy = -dy
                    return side, entered
            row = entered
        shell.y = next_y
        if dy > 0 and next_y >= CATCH_FROM:
            if next_y <= _CATCH_TO and catch_left <= next_x <= catch_right:
                return DEFLECTOR
            if next_y >= BOTTOM:
                break
    return None
