"""How a shell looks, in every game."""

from math import atan2, hypot
from typing import Final

from tanks3d.view.diorama import Diorama
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

SHELL_HEIGHT: Final = 7.0
FRIENDLY: Final = rgb("#fff3a8")
HOSTILE: Final = rgb("#ff2a1e")


def draw_shell(
    diorama: Diorama,
    x: float,
    z: float,
    tail: tuple[float, float],
    colour: Colour,
    in_the_open: bool = True,
) -> None:
    """`tail` points back along its tracer. A hostile one is larger, and a ring with a white eye.

    From above it keeps its size on screen however large the field is, and nothing covers it.
    """
    add, at, pose = diorama.sprites.add, (x, SHELL_HEIGHT, z), diorama.poses[0]
    close = pose.fov > 30
    size = (2.8 if close else max(4.4, pose.span / 30)) * (1.3 if colour is HOSTILE else 1)
    over = ON_TOP * (in_the_open and not close)
    if length := hypot(*tail):
        middle, turn = (x + tail[0] / 2, SHELL_HEIGHT, z + tail[1] / 2), atan2(-tail[0], -tail[1])
        add(
            Frame.STREAK,
            middle,
            size * 0.75,
            colour,
            0.9,
            LYING + over,
            glow=0.2,
            turn=turn,
            length=length,
        )
    add(Frame.SHELL, at, size, colour, 1, over)
    if colour is HOSTILE:
        add(Frame.GLOW, at, size * 0.8, WHITE, 1, over, glow=0.3)
    diorama.shine(at, 26, colour, 0.45)
