"""A tank as an entity: paint, running tracks, recoil and damage."""

from math import radians
from typing import Final

from panda3d.core import BoundingSphere, LPoint3, NodePath, PTA_LVecBase4f
from ursina import Vec3

from tanks3d.assets import from_assets
from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import SHADE, Colour, rgb
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.models import model, model_or
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING

PLAYER_PAINT: Final = (rgb("#ffc524"), rgb("#2a7de8"), rgb("#f4f1e8"), rgb("#d0342c"))
"""Light and dark, yellow and blue: apart in greyscale and to the colour-blind alike."""


@from_assets
def _geometry(name: str) -> NodePath:
    return (
        Drawable(NodePath(name), bounds=BoundingSphere(LPoint3(0, 4, 0), 14)).show(model(name)).path
    )


class TankModel(Mirror):
    def __init__(self, parent: NodePath, high: bool) -> None:
        super().__init__(parent, "tank")
        shade(self, "tank", high)
        self._look = PTA_LVecBase4f.empty_array(2)
        self.set_shader_input("look", self._look)
        self._heading, self._body = 0.0, self.attach_new_node("body")
        self._carried: dict[str, NodePath] = {}
        self._model_name = ""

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
        if name != self._model_name:
            self._model_name = name
            self._body.node().remove_all_children()
            _geometry(model_or(name, "basic")).instance_to(self._body)
        self._look[0], self._look[1] = (*paint, flash), (driven, recoil, plates, soot)

    def carry(self, name: str, wanted: bool) -> None:
        """Put another model on it, or take that off."""
        if wanted and name not in self._carried:
            self._carried[name] = _geometry(name).instance_to(self)
        elif not wanted and name in self._carried:
            self._carried.pop(name).detach_node()

    def stand(self, diorama: Diorama, x: float, z: float, heading: float) -> None:
        """Put it on the floor, with its shadow and, at night, its headlights."""
        self.position = Vec3(x, 0, z)
        if abs(heading - self._heading) > 0.01:  # ursina's setter is slow
            self._heading, self.rotation = heading, Vec3(0, heading, 0)
        turn, add = radians(heading), diorama.sprites.add
        if diorama.high:
            add(Frame.SHADOW, (x, 0.15, z), 19, SHADE, 0.3, LYING, turn=turn)
        else:
            add(Frame.SHADOW, (x + 2.2, 0.15, z - 1.1), 19, SHADE, 0.45, LYING, turn=turn)
        if diorama.theme.dark:
            ahead = self.get_quat().get_forward() * 24
            at = (x + ahead.x, 0.2, z + ahead.z)
            add(Frame.BEAM, at, 26, LAMPLIGHT, 0.5, LYING, glow=1, turn=turn, length=36)
