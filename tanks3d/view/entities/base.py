"""A team's eagle, or the enemies' stronghold."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, Base
from tanks3d.view.diorama import LAMPLIGHT, LONG_AGO, Diorama
from tanks3d.view.entities.figure import FACING_THE_CAMERA, Figure
from tanks3d.view.render.colours import SHADE, Colour
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.teams import team_ring
from tanks3d.view.terrain.measures import WALL_HEIGHT

_FLASH_SECONDS: Final = 0.25
_MOST_WEAR: Final = 0.4
_TEAMS_WITH_FLAGS: Final = (1, 2)
_RING_SIZE: Final = 34
_RING_RIM: Final = 3


def model_of(base: Base) -> str:
    """The name of its model, and of its icon."""
    if base.team == ARMY:
        return "stronghold" if base.whole else "ruin"
    return "base" if base.whole else "wreck"


def _wear_of(base: Base) -> float:
    """How sooty its hits have made it. A wreck's model is burnt already."""
    if not base.whole:
        return 0
    return _MOST_WEAR * (1 - base.hits / base.most_hits)


class BaseEntity(Figure):
    def __init__(self, diorama: Diorama) -> None:
        super().__init__(diorama.root, "base", diorama.quality)
        self._diorama = diorama
        self.struck_at = LONG_AGO

    def mirror(self, base: Base, paint: Colour, contested: bool = False) -> None:
        """Where rival players have one each, it is `contested`, and shows whose it is."""
        diorama = self._diorama
        x, y = base.centre
        flash = 0 if diorama.calm else diorama.fading(self.struck_at, _FLASH_SECONDS)
        self.dress(model_of(base), paint, flash=flash, soot=_wear_of(base))
        shows_its_team = contested and base.whole
        for team in _TEAMS_WITH_FLAGS:
            self.carry(f"standard{team}", shows_its_team and base.team == team)
        self.put(diorama, x, 0, -y, FACING_THE_CAMERA, importance=1.5)
        if shows_its_team:
            self._draw_ring(x, -y, team_ring(base.team), paint)
        if base.whole and diorama.theme.dark:
            diorama.shine((x, 0, -y - 3), size=56, colour=LAMPLIGHT, strength=0.5)

    def _draw_ring(self, x: float, z: float, ring: Frame, paint: Colour) -> None:
        """It lies on top of the base's wall, between two dark rims."""
        add = self._diorama.sprites.add
        at = (x, WALL_HEIGHT + 0.4, z)
        add(ring, at, _RING_SIZE + _RING_RIM, SHADE, alpha=0.6, stance=LYING)
        add(ring, at, _RING_SIZE - _RING_RIM, SHADE, alpha=0.6, stance=LYING)
        add(ring, at, _RING_SIZE, paint, stance=LYING)
