"""A team's eagle, or the enemies' stronghold."""

from tanks3d.rules.battle.actors import ARMY, Base
from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import Colour

_MODELS = (("wreck", "base"), ("ruin", "stronghold"))


class BaseEntity(Figure):
    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "base", diorama.quality)
        self._diorama, self.struck_at = diorama, -9.0

    def mirror(self, base: Base, paint: Colour, contested: bool = False) -> None:
        """Where players have one each, it is `contested`, and flies its team's flags."""
        diorama, (x, y) = self._diorama, base.centre
        flash = 0 if diorama.calm else max(1 - (diorama.now - self.struck_at) * 4, 0)
        wear = 0.4 * (1 - base.hits / base.most_hits) * base.whole
        self.dress(_MODELS[base.team == ARMY][base.whole], paint, flash=flash, soot=wear)
        for team in (1, 2):
            self.carry(f"standard{team}", contested and base.whole and base.team == team)
        self.put(diorama, x, 0, -y, 180, worth=1.5)
        if base.whole and diorama.theme.dark:
            diorama.shine((x, 0, -y - 3), 56, LAMPLIGHT, 0.5)
