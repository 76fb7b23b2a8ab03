"""The end of a boss: it shakes itself to pieces, bursts, and lies burnt out."""

from math import cos, sin
from typing import Final

from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, bursts
from tanks3d.view.entities.tank_model import TankModel
from tanks3d.view.render.colours import WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import scorch

THROES: Final = 0.95
"""Seconds, as in its sound."""
_POPS_APART: Final = 0.13
_SINKING: Final = 9
_RAYS: Final = 9


class Hulk(TankModel):
    def __init__(
        self, diorama: Diorama, tank: TankModel, place: tuple[float, float, float], throes: float
    ) -> None:
        super().__init__(diorama)
        self.enlarge(tank.enlarged)
        self.dress(tank.model_name, tank.paint)
        self._place, self._bursts_at = place, diorama.now + throes
        self._next_pop, self._pops, self._burst, self._depth = diorama.now, 0, not throes, 0.0

    @property
    def gone(self) -> bool:
        return self._depth > 16 * self.enlarged

    def mirror(self, seconds: float, in_the_way: bool) -> None:
        """While the battle goes on it sinks, since tanks can drive where it lies."""
        diorama, (x, z, heading), size = self._diorama, self._place, self.enlarged
        left = max(self._bursts_at - diorama.now, 0) / THROES
        if not left and not self._burst:
            self._blow_up()
        if diorama.now >= self._next_pop and not self._depth:
            self._next_pop, self._pops = (
                diorama.now + _POPS_APART * (1 + diorama.calm),
                self._pops + 1,
            )
            turn = 2.4 * self._pops
            at = (x + 5 * size * cos(turn), 7 * size, z + 5 * size * sin(turn))
            diorama.play(blasts.THROE if left else bursts.BURNING, at)
            diorama.shake(1.2 * bool(left))
        if left:
            jerk = 0 if diorama.calm else 0.06
            flash = (1 - left) ** 2 * (0.25 if diorama.calm else 0.85)
            self.dress(self.model_name, self.paint, flash=flash, plates=0)
            self.rock(jerk * sin(diorama.now * 47), jerk * sin(diorama.now * 61), -1, 1)
            self._draw_rays(1 - left)
        else:
            self._depth += _SINKING * size * seconds * in_the_way
            self.dress(self.model_name, self.paint, plates=0, soot=0.74)
            self.rock(-0.1, 0.12, 1.4, 1)
        self.put(diorama, x, -self._depth - 1.2 * size * (not left), z, heading)

    def _draw_rays(self, share: float) -> None:
        """Light breaks out of it."""
        diorama, (x, z, _), size = self._diorama, self._place, self.enlarged
        for ray in range(0 if diorama.calm else int(_RAYS * share) + 1):
            turn, length = 2.4 * ray + 0.4 * share, (14 + 26 * share) * size
            out = length / 2
            at = (x + out * sin(turn), 6 * size, z + out * cos(turn))
            diorama.sprites.add(
                Frame.BEAM,
                at,
                7 * size,
                (WHITE, blasts.SOFT)[ray % 2],
                0.9,
                LYING,
                glow=0.7,
                turn=turn,
                length=length,
            )

    def _blow_up(self) -> None:
        diorama, (x, z, _) = self._diorama, self._place
        self._burst = True
        diorama.play(blasts.DOWNFALL, (x, 5 * self.enlarged, z), hit=self.paint)
        diorama.shake(3.4)
        diorama.terrain.stain(int(x), int(-z), scorch(34, 0.7), 70)
