"""How an enemy shows that it is winding up, charging or spent, and where a boss is soft."""

from math import cos, sin
from typing import Final

from tanks3d.rules.battle.actors import CHARGE, SPENT, WIND_UP, Enemy, Peril
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.attacks import attack_of, volley_spread
from tanks3d.rules.battle.systems.damage import deflects
from tanks3d.rules.buttons import DOWN, DX, DY, LEFT, RIGHT, UP
from tanks3d.view.cameras.poses import approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts, marks
from tanks3d.view.effects.blasts import SOFT
from tanks3d.view.render.colours import ALARM, blend, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING

_HOT: Final = rgb("#ffd84a")
_WAYS: Final = (UP, RIGHT, DOWN, LEFT)
_AIMED: Final = (Peril.BEAM, Peril.LANE)
_CLOSING_TICKS: Final = 40


class Temper:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama, self._stage = diorama, stage
        self.wound = self.opened = 0.0
        """From 0 to 1."""
        self.chilled = False
        """Whether it was frost that left it spent. The state does not say."""

    @property
    def stirred(self) -> bool:
        return self.wound + self.opened > 0.001

    def follow(self, enemy: Enemy, seconds: float) -> None:
        wound, spent = enemy.mind in (WIND_UP, CHARGE), enemy.mind is SPENT
        self.wound += (wound - self.wound) * approach(seconds, 5 if wound else 14)
        self.opened += (spent - self.opened) * approach(seconds, 12)
        self.chilled &= spent

    @property
    def glare(self) -> float:
        return 0.22 * self.wound * self._diorama.pulse(4)

    @property
    def shudder(self) -> float:
        return 0 if self._diorama.calm else 0.025 * self.wound * sin(self._diorama.now * 60)

    def draw(self, enemy: Enemy, x: float, z: float) -> None:
        diorama, kind = self._diorama, self._stage.rules.enemies[enemy.kind]
        if enemy.mind is WIND_UP:
            self._draw_wind_up(enemy, x, z)
        if kind.boss:
            self._draw_soft_sides(enemy, x, z)
        elif enemy.mind is SPENT and "charge" in kind.attacks and not self.chilled:
            for angle in (diorama.now * 6 + third * 2.094 for third in range(3)):
                at = (x + 7 * cos(angle), 13, z + 7 * sin(angle))
                diorama.sprites.add(Frame.SPARKLE, at, 6, bursts.GOLD[1])

    def _draw_wind_up(self, enemy: Enemy, x: float, z: float) -> None:
        """Until it marks the ground, a ring closes in on it. A volley shows each gun's way."""
        diorama, left = self._diorama, min((enemy.due - self._stage.tick) / _CLOSING_TICKS, 1)
        size = enemy.size * (1.25 + 0.9 * left)
        if not any(h.slot == enemy.slot and h.kind in _AIMED for h in self._stage.hazards):
            diorama.sprites.add(Frame.RING, (x, 0.4, z), size, ALARM, 1 - 0.8 * left, LYING)
        diorama.shine((x, 0, z), 3 * enemy.size, ALARM, 0.4 * self.wound)
        if attack_of(self._stage, enemy) != "volley":
            return
        spread, colour = volley_spread(enemy), blend(ALARM, _HOT, 1 - left)
        for way in _WAYS:
            for aside in (-spread, 0, spread):
                for step in range(1 + int(2.9 * (1 - left))):
                    out = enemy.size / 2 + 14 + 6 * step
                    east, south = DX[way] * out + DY[way] * aside, DY[way] * out + DX[way] * aside
                    marks.arrow(diorama, (x + east, south - z), way, 7, colour)

    def _draw_soft_sides(self, boss: Enemy, x: float, z: float) -> None:
        """An arrow points at each side on which a shell would tell."""
        diorama, spent = self._diorama, boss.mind is SPENT
        closing = spent and boss.due - self._stage.tick < _CLOSING_TICKS
        out = boss.size / 2 + 6 + 2 * diorama.pulse(2 if spent else 1)
        alpha = 0.3 + 0.7 * diorama.pulse(4) if closing else 0.95
        for way in _WAYS:
            if not deflects(self._stage, boss, way, 0):
                at = x - DX[way] * out, -z - DY[way] * out
                marks.arrow(diorama, at, way, 9 + 3 * self.opened, SOFT, alpha)
        diorama.shine((x, 0, z), 3 * boss.size, SOFT, 0.22 * self.opened)
