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
FACINGS: Final = (UP, RIGHT, DOWN, LEFT)
FACING_NAMES: Final = ("up", "right", "down", "left")
DX: Final = (0, 1, 0, -1)
DY: Final = (-1, 0, 1, 0)
"""One pixel's step for each facing. `y` grows downwards."""

# Quarter turns, for `turned`.
NO_TURN: Final = 0
RIGHT_TURN: Final = 1
ABOUT_TURN: Final = 2
LEFT_TURN: Final = 3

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

ANY_DIRECTION: Final = sum(STEER)
TRIGGERS: Final = FIRE | SECOND_FIRE
_BUTTON_BITS: Final = 8

_LETTERS: Final = dict(zip("URDLF", (*STEER, FIRE), strict=True))


def turned(way: Facing, quarter_turns: int) -> Facing:
    return (way + quarter_turns) % len(FACINGS)


def opposite(way: Facing) -> Facing:
    return turned(way, ABOUT_TURN)


def turn_between(old: Facing, new: Facing) -> int:
    """The clockwise quarter turns from one facing to the other."""
    return (new - old) % len(FACINGS)


def is_horizontal(way: Facing) -> bool:
    return DX[way] != 0


def horizontal_way(across: float) -> Facing:
    return RIGHT if across > 0 else LEFT


def vertical_way(down: float) -> Facing:
    return DOWN if down > 0 else UP


def main_way(across: float, down: float) -> Facing:
    """The facing that is closest to an offset. An exact diagonal counts as vertical."""
    return horizontal_way(across) if abs(across) > abs(down) else vertical_way(down)


def ahead_and_aside(way: Facing, x: Distance, y: Distance) -> tuple[Distance, Distance]:
    """An offset on the field, as something facing that way sees it: in front, and to its right."""
    return x * DX[way] + y * DY[way], y * DX[way] - x * DY[way]


def left_or_right(command: Command) -> int:
    """-1 for left and 1 for right. With both buttons or neither, it is 0."""
    return sum(DX[way] for way in (LEFT, RIGHT) if command & STEER[way])


def pointing_at(x: int) -> Command:
    """The command for a mouse at this pixel across the field, in the bits above the buttons."""
    return (x + 1) << _BUTTON_BITS


def pointed_at(command: Command) -> int | None:
    pointer = command >> _BUTTON_BITS
    return pointer - 1 if pointer else None


def command_from_letters(letters: str) -> Command:
    """`"UF"` is up and fire. Raises KeyError for a letter outside `UDLRF`."""
    return sum(_LETTERS[letter] for letter in set(letters))
