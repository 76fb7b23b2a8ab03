"""A team's eagle."""

from tanks3d.rules.battle.actors import Base
from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import Colour


class BaseEntity(Figure):
    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "base", diorama.quality)
        self._diorama = diorama

    def mirror(self, base: Base, paint: Colour) -> None:
        x, y = base.centre
        self.dress("base" if base.whole else "wreck", paint)
        self.put(self._diorama, x, 0, -y, 180)
        if base.whole and self._diorama.theme.dark:
            self._diorama.shine((x, 0, -y - 3), 56, LAMPLIGHT, 0.5)
