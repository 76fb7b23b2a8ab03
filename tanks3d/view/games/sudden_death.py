"""The warning tape that runs round the field in sudden death."""

from typing import Final

from tanks3d.rules.buttons import DOWN, DX, DY, LEFT, RIGHT, UP
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import marks
from tanks3d.view.render.colours import ALARM, SHADE, blend
from tanks3d.view.render.sprites import LYING

_TAPE_WIDTH: Final = 4
_ARROWS_APART: Final = 10
_PIXELS_A_SECOND: Final = 24


def draw_sudden_death(diorama: Diorama) -> None:
    width, height = diorama.size
    inset = _TAPE_WIDTH // 2
    tape = (inset, inset, width - _TAPE_WIDTH, height - _TAPE_WIDTH)
    marks.outline(diorama, tape, SHADE, alpha=0.8, stance=LYING, line=_TAPE_WIDTH)

    pulse = diorama.pulse(1)
    colour = blend(ALARM, marks.URGENT, pulse)
    moved = 0 if diorama.calm else diorama.now * _PIXELS_A_SECOND % _ARROWS_APART
    sides = (  # the way that each runs, where it starts, and its length
        (RIGHT, (0, inset), width),
        (DOWN, (width - inset, 0), height),
        (LEFT, (width, height - inset), width),
        (UP, (inset, height), height),
    )
    for way, (x, y), length in sides:
        for along in range(inset, length - _ARROWS_APART, _ARROWS_APART):
            at = (x + DX[way] * (along + moved), y + DY[way] * (along + moved))
            marks.arrow(diorama, at, way, size=6, colour=colour, stance=LYING)

    for x in (0, width / 2, width):
        for y in (0, height):
            diorama.shine((x, 0, -y), size=190, colour=ALARM, strength=0.2 + 0.3 * pulse)
