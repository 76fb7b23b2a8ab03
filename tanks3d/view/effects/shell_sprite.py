"""How a shell looks, in every game."""

from math import atan2, hypot
from typing import Final

from tanks3d.view.diorama import Diorama
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP, UPRIGHT

SHELL_HEIGHT: Final = 7.0
FRIENDLY: Final = rgb("#fff3a8")
HOSTILE: Final = rgb("#ff2a1e")

_SIZE_FROM_LOW_DOWN: Final = 2.8
_LEAST_SIZE_FROM_ABOVE: Final = 4.4
_SHELLS_TO_A_SPAN: Final = 30
"""From above, a shell keeps this size on screen however large the field is."""
_HOSTILE_SCALE: Final = 1.3


def draw_shell(
    diorama: Diorama,
    x: float,
    z: float,
    tail: tuple[float, float],
    colour: Colour,
    in_the_open: bool = True,
) -> None:
    """Draw a shell for this frame. `tail` points back along its tracer, in x and z.

    A hostile one is larger and has a white eye. From above nothing covers one that is in the open.
    """
    add = diorama.sprites.add
    pose = diorama.poses[0]
    if pose.is_low:
        size = _SIZE_FROM_LOW_DOWN
    else:
        size = max(_LEAST_SIZE_FROM_ABOVE, pose.span / _SHELLS_TO_A_SPAN)
    if colour is HOSTILE:
        size *= _HOSTILE_SCALE
    on_top = in_the_open and not pose.is_low
    stance = ON_TOP if on_top else UPRIGHT

    tail_x, tail_z = tail
    if tail_x or tail_z:
        add(
            Frame.STREAK,
            (x + tail_x / 2, SHELL_HEIGHT, z + tail_z / 2),
            size=size * 0.75,
            colour=colour,
            alpha=0.9,
            stance=LYING + stance,
            glow=0.2,
            turn=atan2(-tail_x, -tail_z),
            length=hypot(tail_x, tail_z),
        )
    at = (x, SHELL_HEIGHT, z)
    add(Frame.SHELL, at, size, colour, stance=stance)
    if colour is HOSTILE:
        add(Frame.GLOW, at, size * 0.8, WHITE, stance=stance, glow=0.3)
    diorama.shine(at, size=26, colour=colour, strength=0.45)
