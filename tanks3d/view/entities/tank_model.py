"""A tank as an entity, in any game: on the floor, with its shadow and its headlights."""

from math import cos, radians, sin
from typing import Final

from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import SHADE, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LIGHT, LYING

_CODES: Final = "#ffc524 #2a7de8 #35dcc4 #b3246f #5cc232 #ff7a1f #ff9ad0 #4b4f63"
PLAYER_PAINT: Final = tuple(map(rgb, _CODES.split()))
"""The first four are the seats' own, and differ in lightness as well as in hue."""


class TankModel(Figure):
    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "tank", diorama.quality)
        self._diorama = diorama

    def stand(self, x: float, z: float, heading: float) -> None:
        diorama, size = self._diorama, self.enlarged
        self.put(diorama, x, 0, z, heading)
        turn, add, real_light = radians(heading), diorama.sprites.add, diorama.quality.per_pixel
        at = (x, 0.15, z) if real_light else (x + 1.6, 0.15, z + 0.4)
        add(Frame.SHADOW, at, 21 * size, SHADE, 0.5, LYING, turn=turn)
        if diorama.theme.dark and not diorama.viewpoints.sparing:
            length = 54 if real_light else 30
            ahead = 6 * size + length / 2
            at = (x + ahead * sin(turn), 0.2, z + ahead * cos(turn))
            add(
                Frame.BEAM,
                at,
                length * 0.7,
                LAMPLIGHT,
                0.55,
                LIGHT,
                glow=1,
                turn=turn,
                length=length,
            )
