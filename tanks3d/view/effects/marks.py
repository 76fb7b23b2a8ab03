"""Rectangles and arrows on the ground, for one frame. Places are the rules' pixels."""

from math import pi
from typing import Final

from tanks3d.rules.buttons import Facing
from tanks3d.view.diorama import Diorama
from tanks3d.view.render.colours import SHADE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""
URGENT: Final = rgb("#ffd84a")
"""The colour that a red warning turns as its time runs out."""
_HEIGHT: Final = 0.5


def stance_of(diorama: Diorama) -> int:
    """From above, a mark shows over walls. From low down that would put it over the tanks."""
    return LYING if diorama.poses[0].is_low else LYING + ON_TOP


def patch(diorama: Diorama, area: Rectangle, colour: Colour, alpha: float, stance: int) -> None:
    left, top, width, height = area
    if width > 0 and height > 0:
        middle = (left + width / 2, _HEIGHT, -top - height / 2)
        diorama.sprites.add(Frame.SQUARE, middle, width, colour, alpha, stance, length=height)


def outline(
    diorama: Diorama, area: Rectangle, colour: Colour, alpha: float, stance: int, line: float = 1
) -> None:
    """`line` is its thickness, half of which lies outside the area."""
    left, top, width, height = area
    left -= line / 2
    top -= line / 2
    for y in (top, top + height):
        patch(diorama, (left, y, width + line, line), colour, alpha, stance)
    for x in (left, left + width):
        patch(diorama, (x, top, line, height + line), colour, alpha, stance)


def bold_outline(diorama: Diorama, area: Rectangle, colour: Colour) -> None:
    """An outline that shows on any ground, and faintly through a wall."""
    stance = stance_of(diorama)
    if not diorama.theme.dark:
        outline(diorama, area, SHADE, alpha=0.6, stance=stance, line=2.4)
    outline(diorama, area, colour, alpha=1, stance=stance, line=1.3)
    if stance == LYING:  # so a wall may cover it
        outline(diorama, area, colour, alpha=0.3, stance=LYING + ON_TOP, line=0.7)


def arrow(
    diorama: Diorama,
    at: tuple[float, float],
    way: Facing,
    size: float,
    colour: Colour,
    alpha: float = 1,
    stance: int | None = None,
) -> None:
    if stance is None:
        stance = stance_of(diorama)
    x, y = at
    turn = way * pi / 2
    diorama.sprites.add(Frame.CHEVRON, (x, _HEIGHT, -y), size, colour, alpha, stance, turn=turn)
