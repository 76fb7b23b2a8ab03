"""What a player tells the rules on one tick, and the four ways to face."""

from typing import Final, TypeAlias, TypeVar

TICKS_PER_SECOND: Final = 60

Command: TypeAlias = int
"""The buttons that are down, as bits. Keys, pads and scripts all produce this."""

Facing: TypeAlias = int
"""Clockwise quarter turns from up."""

Distance = TypeVar("Distance", int, float)

UP: Final = 0
RIGHT: Final = 1
DOWN: Final = 2
LEFT: Final = 3
FACING_NAMES: Final = ("up", "right", "down", "left")
DX: Final = (0, 1, 0, -1)
DY: Final = (-1, 0, 1, 0)

IDLE: Final = 0
STEER: Final = (1, 2, 4, 8)
"""The direction button for each facing."""
FIRE: Final = 16
SECOND_FIRE: Final = 32
"""The pad's other fire button: it triggers even while the first is held."""
SHARE: Final = 64
"""From a player who is out, borrows a life. From any other, lends one."""
RESIGN: Final = 128
"""Gives the stage up for the whole team."""

TRIGGERS: Final = FIRE | SECOND_FIRE
_POINTER_SHIFT: Final = 8

_LETTERS: Final = dict(zip("URDLF", (*STEER, FIRE), strict=True))


def ahead_and_aside(way: Facing, x: Distance, y: Distance) -> tuple[Distance, Distance]:
    """An offset on the field, as something facing that way sees it: in front, and to its right."""
    return x * DX[way] + y * DY[way], y * DX[way] - x * DY[way]


def pointing_at(x: int) -> Command:
    """A mouse's place across the field, in pixels. It rides in the bits above the buttons."""
    return x + 1 << _POINTER_SHIFT


def pointed_at(command: Command) -> int | None:
    return (command >> _POINTER_SHIFT) - 1 if command >> _POINTER_SHIFT else None


def command_from_letters(letters: str) -> Command:
    """`"UF"` is up and fire. Raises KeyError for a letter outside `UDLRF`."""
    return sum(_LETTERS[letter] for letter in set(letters))
