"""The end of a boss, which shakes, bursts and lies burnt out, and of a convoy, which only lies."""

from math import cos, sin
from typing import Final

from tanks3d.rules.battle.actors import EXPLODING, Enemy
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.level import TILE
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts
from tanks3d.view.entities.tank_model import TankModel
from tanks3d.view.render.colours import WHITE, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import scorch

_THROES: Final = 2.2
"""Seconds, as in its sound. By then the stage is won, and the camera has come to see."""
_POPS_APART: Final = 0.13
_SINKING: Final = 9
_RAYS: Final = 9


class Hulk(TankModel):
    def __init__(self, diorama: Diorama, tank: Enemy, kind: EnemyKind) -> None:
        super().__init__(diorama)
        self.enlarge(tank.size / TILE)
        self.dress(kind.model, rgb(kind.paint))
        self._place = tank.centre[0], -tank.centre[1], 90 * tank.facing
        self._burst = not (kind.boss and tank.phase is EXPLODING)
        self._bursts_at = diorama.now + _THROES * (not self._burst)
        self._next_pop, self._pops, self._depth = diorama.now, 0, 0.0

    def mirror(self, seconds: float, in_the_way: bool) -> None:
        """While the battle goes on it sinks, since tanks can drive where it lies."""
        diorama, (x, z, heading), size = self._diorama, self._place, self.enlarged
        if self._depth > TILE * size:
            self.hide()
            return
        left = max(self._bursts_at - diorama.now, 0) / _THROES
        if not left and not self._burst:
            self._blow_up()
        if diorama.now >= self._next_pop and not self._depth:
            self._next_pop, self._pops = (
                diorama.now + _POPS_APART * (1 + diorama.calm),
                self._pops + 1,
            )
            turn = 2.4 * self._pops
            at = (x + 5 * size * cos(turn), 7 * size, z + 5 * size * sin(turn))
            diorama.play(blasts.THROE if left else blasts.ABLAZE, at)
            diorama.shake(1.2 * bool(left))
        if left:
            jerk = 0 if diorama.calm else 0.06
            flash = (1 - left) ** 5 * (0.25 if diorama.calm else 0.85)
            self.dress(self.model_name, self.paint, flash=flash, plates=0)
            self.rock(jerk * sin(diorama.now * 47), jerk * sin(diorama.now * 61), -1, 1)
            self._draw_rays(1 - left)
        else:
            self._depth += _SINKING * size * seconds * in_the_way
            self.dress(self.model_name, self.paint, plates=0, soot=0.56)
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
                0.75,
                LYING,
                glow=0.15,
                turn=turn,
                length=length,
            )

    def _blow_up(self) -> None:
        diorama, (x, z, _) = self._diorama, self._place
        self._burst = True
        diorama.play(blasts.DOWNFALL, (x, 5 * self.enlarged, z), hit=self.paint)
        diorama.shake(3.4)
        diorama.terrain.stain(int(x), int(-z), scorch(34, 0.5), 110)
