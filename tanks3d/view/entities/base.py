"""A team's eagle, or the enemies' stronghold."""

from tanks3d.rules.battle.actors import ARMY, Base
from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import SHADE, Colour
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.measures import WALL_HEIGHT


def model_of(base: Base) -> str:
    """And its icon."""
    fallen, standing = ("ruin", "stronghold") if base.team == ARMY else ("wreck", "base")
    return standing if base.whole else fallen


def team_ring(team: int) -> Frame:
    return Frame.RING if team & 1 else Frame.DASHED_RING


class BaseEntity(Figure):
    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "base", diorama.quality)
        self._diorama, self.struck_at = diorama, -9.0

    def mirror(self, base: Base, paint: Colour, contested: bool = False) -> None:
        """Where players have one each, it is `contested`, and flies its team's flags."""
        diorama, (x, y) = self._diorama, base.centre
        flash = 0 if diorama.calm else max(1 - (diorama.now - self.struck_at) * 4, 0)
        wear = 0.4 * (1 - base.hits / base.most_hits) * base.whole
        self.dress(model_of(base), paint, flash=flash, soot=wear)
        for team in (1, 2):
            self.carry(f"standard{team}", contested and base.whole and base.team == team)
        self.put(diorama, x, 0, -y, 180, worth=1.5)
        if contested and base.whole:
            at, ring = (x, WALL_HEIGHT + 0.4, -y), team_ring(base.team)
            for size, colour in ((37, SHADE), (31, SHADE), (34, paint)):
                diorama.sprites.add(ring, at, size, colour, 1 - 0.4 * (colour is SHADE), LYING)
        if base.whole and diorama.theme.dark:
            diorama.shine((x, 0, -y - 3), 56, LAMPLIGHT, 0.5)
