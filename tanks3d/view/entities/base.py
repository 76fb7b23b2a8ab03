"""A team's eagle."""

from ursina import Vec3

from tanks3d.rules.battle.actors import Base
from tanks3d.view.diorama import Diorama
from tanks3d.view.entities.prop import Prop


class BaseEntity(Prop):
    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "base", diorama.high)
        self.rotation = Vec3(0, 180, 0)

    def mirror(self, base: Base) -> None:
        x, y = base.centre
        self.position = Vec3(x, 0, -y)
        self.show_model("base" if base.whole else "wreck")
