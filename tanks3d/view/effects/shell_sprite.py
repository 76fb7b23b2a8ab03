"""How a shell looks, in every game."""

from math import atan2, hypot
from typing import Final

from tanks3d.view.effects.bursts import FLAME
from tanks3d.view.render.colours import Colour, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Sprites

SHELL_HEIGHT: Final = 6.5
FRIENDLY: Final = rgb("#fff3a8")
HOSTILE: Final = rgb("#ff9a78")


def draw_shell(
    sprites: Sprites, x: float, z: float, tail: tuple[float, float], colour: Colour, close: bool
) -> None:
    """`tail` points back along its tracer. Seen from `close` by, it is smaller and glows."""
    if length := hypot(*tail):
        middle, turn = (x + tail[0] / 2, SHELL_HEIGHT, z + tail[1] / 2), atan2(-tail[0], -tail[1])
        width = 1.6 if close else 4
        sprites.add(
            Frame.STREAK, middle, width, colour, 0.9, LYING, glow=0.3, turn=turn, length=length
        )
    sprites.add(Frame.SHELL, (x, SHELL_HEIGHT, z), 2.6 if close else 4.6, colour)
    if close:
        sprites.add(Frame.GLOW, (x, SHELL_HEIGHT, z), 7, FLAME[1], glow=0.8)
