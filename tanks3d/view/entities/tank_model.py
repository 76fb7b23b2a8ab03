"""A tank as an entity: paint, running tracks, recoil and damage."""

from functools import cache
from math import radians
from typing import Final

from panda3d.core import BoundingSphere, LPoint3, NodePath, PTA_LVecBase4f

from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.entities.entity import new_entity
from tanks3d.view.render.colours import SHADE, Colour, rgb
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING

PLAYER_PAINT: Final = (rgb("#ffc524"), rgb("#2a7de8"))
"""Light and dark, yellow and blue: apart in greyscale and to the colour-blind alike."""
ENEMY_PAINT: Final = {
    "basic": rgb("#c3c8d2"),
    "fast": rgb("#e9f2ee"),
    "power": rgb("#d4a4e0"),
    "armor": rgb("#58a184"),
}


@cache
def _geometry(name: str) -> NodePath:
    return (
        Drawable(NodePath(name), bounds=BoundingSphere(LPoint3(0, 4, 0), 14)).show(model(name)).path
    )


class TankModel:
    def __init__(self, parent: NodePath, high: bool) -> None:
        self.entity = shade(new_entity(parent, "tank"), "tank", high)
        self._look = PTA_LVecBase4f.empty_array(2)
        self.entity.set_shader_input("look", self._look)
        self._name = ""

    def dress(
        self,
        name: str,
        paint: Colour,
        *,
        flash: float = 0,
        driven: float = 0,
        recoil: float = 0,
        plates: int = 3,
        soot: float = 0,
    ) -> None:
        if name != self._name:
            self._name = name
            self.entity.node().remove_all_children()
            _geometry(name).instance_to(self.entity)
        self._look[0], self._look[1] = (*paint, flash), (driven, recoil, plates, soot)

    def stand(self, diorama: Diorama, x: float, z: float, heading: float) -> None:
        """Put it on the floor, with its shadow and, at night, its headlights."""
        self.entity.set_pos_hpr(x, 0, z, -heading, 0, 0)
        turn, add = radians(heading), diorama.sprites.add
        if diorama.high:
            add(Frame.SHADOW, (x, 0.15, z), 19, SHADE, 0.3, LYING, turn=turn)
        else:
            add(Frame.SHADOW, (x + 2.2, 0.15, z - 1.1), 19, SHADE, 0.45, LYING, turn=turn)
        if diorama.theme.dark:
            ahead = self.entity.get_quat().get_forward() * 24
            at = (x + ahead.x, 0.2, z + ahead.z)
            add(Frame.BEAM, at, 26, LAMPLIGHT, 0.5, LYING, glow=1, turn=turn, length=36)
