"""Rectangles and arrows on the ground, for one frame. Places are the rules' pixels."""

from math import pi
from typing import Final

from tanks3d.rules.buttons import Facing
from tanks3d.view.diorama import Diorama
from tanks3d.view.render.colours import SHADE, Colour
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""
_HEIGHT: Final = 0.5


def stance_of(diorama: Diorama) -> int:
    """From above, a mark shows over walls. From low down that would put it over the tanks."""
    return LYING + ON_TOP * (diorama.poses[0].fov <= 30)


def patch(diorama: Diorama, area: Rectangle, colour: Colour, alpha: float, stance: int) -> None:
    left, top, width, height = area
    if width > 0 and height > 0:
        at = (left + width / 2, _HEIGHT, -top - height / 2)
        diorama.sprites.add(Frame.SQUARE, at, width, colour, alpha, stance, length=height)


def outline(
    diorama: Diorama, area: Rectangle, colour: Colour, alpha: float, stance: int, line: float = 1
) -> None:
    left, top, width, height = area
    left, top = left - line / 2, top - line / 2
    for y in (top, top + height):
        patch(diorama, (left, y, width + line, line), colour, alpha, stance)
    for x in (left, left + width):
        patch(diorama, (x, top, line, height + line), colour, alpha, stance)


def bold_outline(diorama: Diorama, area: Rectangle, colour: Colour, alpha: float = 1) -> None:
    """Edged in dark by day, so that it shows on any ground, and faintly there behind a wall."""
    stance = stance_of(diorama)
    if not diorama.theme.dark:
        outline(diorama, area, SHADE, 0.6 * alpha, stance, 2.4)
    outline(diorama, area, colour, alpha, stance, 1.3)
    if stance == LYING:
        outline(diorama, area, colour, 0.3 * alpha, LYING + ON_TOP, 0.7)


def arrow(
    diorama: Diorama,
    at: tuple[float, float],
    way: Facing,
    size: float,
    colour: Colour,
    alpha: float = 1,
    stance: int | None = None,
) -> None:
    point, stance = (at[0], _HEIGHT, -at[1]), stance or stance_of(diorama)
    diorama.sprites.add(Frame.CHEVRON, point, size, colour, alpha, stance, turn=way * pi / 2)
