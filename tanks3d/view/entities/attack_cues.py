"""How an enemy shows that it is winding up, charging or spent, and where a boss can be hurt."""

from math import sin
from typing import Final

from tanks3d.rules.battle.actors import CHARGE, POSING, SPENT, WIND_UP, Enemy, Peril
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.attacks import attack_of, volley_spread
from tanks3d.rules.battle.systems.damage import deflected_ways
from tanks3d.rules.battle.systems.openings import is_shut, is_staggered
from tanks3d.rules.buttons import DOWN, DX, DY, LEFT, RIGHT, UP
from tanks3d.rules.level import TILE
from tanks3d.view.cameras.poses import approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import marks
from tanks3d.view.effects.blasts import GUARD, SOFT
from tanks3d.view.entities.tank_model import draw_dizziness
from tanks3d.view.render.colours import ALARM, blend
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING

_WAYS: Final = (UP, RIGHT, DOWN, LEFT)
_AIMED_PERILS: Final = (Peril.BEAM, Peril.LANE, Peril.TREMOR)
_WARNING_TICKS: Final = 40
"""For how long before an attack, or before a boss closes up again, the cues grow urgent."""
_AT_REST: Final = 0.001
_WINDING_RATE: Final = 5
_UNWINDING_RATE: Final = 14
_OPENING_RATE: Final = 12
_DIGGING_RATE: Final = 3
_BURROW_DEPTH: Final = 20
_FIRST_ARROW_GAP: Final = 14
_ARROWS_APART: Final = 6


class AttackCues:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama = diorama
        self._stage = stage
        self.wound_up = 0.0
        """From 0 to 1: how far its moving parts have swung to attack."""
        self.opened = 0.0
        """From 0 to 1: how far its shutters have opened after an attack."""
        self.depth = 0.0
        """Pixels by which it has dug itself in."""
        self.chilled = False
        self.concussed = False
        """Whether frost or a blow left it spent. The state does not say."""

    @property
    def showing(self) -> bool:
        return self.wound_up + self.opened > _AT_REST

    @property
    def glare(self) -> float:
        """How white it flashes."""
        if not self.wound_up:
            return 0
        return 0.22 * self.wound_up * self._diorama.pulse(4)

    @property
    def shudder(self) -> float:
        """A roll to add to its hull's."""
        if not self.wound_up or self._diorama.calm:
            return 0
        return 0.025 * self.wound_up * sin(self._diorama.now * 60)

    def follow(self, enemy: Enemy, seconds: float) -> None:
        if enemy.mind is WIND_UP and attack_of(self._stage, enemy) == "burrow":
            self.depth += (_BURROW_DEPTH - self.depth) * approach(seconds, _DIGGING_RATE)
        else:
            self.depth -= self.depth * approach(seconds, _UNWINDING_RATE)
        if enemy.mind in (WIND_UP, CHARGE, POSING):
            self.wound_up += (1 - self.wound_up) * approach(seconds, _WINDING_RATE)
        else:
            self.wound_up -= self.wound_up * approach(seconds, _UNWINDING_RATE)
        if enemy.mind is SPENT:
            self.opened += (1 - self.opened) * approach(seconds, _OPENING_RATE)
        else:
            self.opened -= self.opened * approach(seconds, _OPENING_RATE)
            self.chilled = False
            self.concussed = False

    def draw(self, enemy: Enemy, x: float, z: float) -> None:
        kind = self._stage.rules.enemies[enemy.kind]
        if enemy.mind is WIND_UP:
            self._draw_wind_up(enemy, x, z)
        if is_shut(self._stage, enemy):
            self._draw_shield(enemy, x, z)
        elif kind.boss:
            self._draw_soft_sides(enemy, x, z)
            if is_staggered(self._stage, enemy):
                draw_dizziness(self._diorama, x, z, scale=enemy.size / TILE)
        elif self._is_dizzy(enemy):
            draw_dizziness(self._diorama, x, z)

    def _is_dizzy(self, enemy: Enemy) -> bool:
        """It is dizzy from a blow or from its own charge, but not while it is frozen."""
        if enemy.mind is not SPENT or self.chilled:
            return False
        attacks = self._stage.rules.enemies[enemy.kind].attacks
        return self.concussed or "charge" in attacks or not attacks

    def _draw_wind_up(self, enemy: Enemy, x: float, z: float) -> None:
        """A ring closes in on it, unless it has marked on the ground where it aims."""
        diorama = self._diorama
        stage = self._stage
        share_left = min((enemy.due - stage.tick) / _WARNING_TICKS, 1)
        has_aimed = any(
            hazard.slot == enemy.slot and hazard.kind in _AIMED_PERILS for hazard in stage.hazards
        )
        if not has_aimed:
            size = enemy.size * (1.25 + 0.9 * share_left)
            alpha = 1 - 0.8 * share_left
            diorama.sprites.add(Frame.RING, (x, 0.4, z), size, ALARM, alpha, LYING)
        diorama.shine((x, 0, z), size=3 * enemy.size, colour=ALARM, strength=0.4 * self.wound_up)
        if attack_of(stage, enemy) == "volley":
            self._draw_volley(enemy, x, -z, urgency=1 - share_left)

    def _draw_volley(self, enemy: Enemy, x: float, y: float, urgency: float) -> None:
        """A line of arrows grows from each gun, from one arrow to three."""
        spread = volley_spread(enemy)
        colour = blend(ALARM, marks.URGENT, urgency)
        arrows = 1 + int(2.9 * urgency)
        for way in _WAYS:
            for aside in (-spread, 0, spread):
                for arrow in range(arrows):
                    ahead = enemy.size / 2 + _FIRST_ARROW_GAP + _ARROWS_APART * arrow
                    east = DX[way] * ahead + DY[way] * aside
                    south = DY[way] * ahead + DX[way] * aside
                    marks.arrow(self._diorama, (x + east, y + south), way, size=7, colour=colour)

    def _draw_shield(self, boss: Enemy, x: float, z: float) -> None:
        """A dome over a boss that nothing can hurt. It swells and throbs while the boss poses."""
        diorama = self._diorama
        if diorama.poses[0].is_cinematic:
            return  # its entrance is for looking at it
        size = 1.55 * boss.size
        if boss.mind is POSING:
            size *= 1.15 + 0.1 * diorama.pulse(2)
        turn = diorama.now * 0.8
        diorama.sprites.add(Frame.RING, (x, 0.5, z), size, GUARD, stance=LYING, glow=0.1)
        middle = (x, 0.35 * boss.size - self.depth, z)
        diorama.sprites.add(Frame.BUBBLE, middle, size, GUARD, glow=0.1, turn=turn)
        diorama.shine((x, 0, z), size=2 * size, colour=GUARD, strength=0.3)

    def _draw_soft_sides(self, boss: Enemy, x: float, z: float) -> None:
        """An arrow points at each side on which a shell would hurt. It blinks as time runs out."""
        diorama = self._diorama
        spent = boss.mind is SPENT
        closing_up = spent and boss.due - self._stage.tick < _WARNING_TICKS
        bounce = 2 * diorama.pulse(2 if spent else 1)
        distance = boss.size / 2 + 6 + bounce
        size = 9 + 3 * self.opened
        alpha = 0.3 + 0.7 * diorama.pulse(4) if closing_up else 0.95
        for way in _WAYS:
            if way not in deflected_ways(self._stage, boss, pierce=0):
                at = (x - DX[way] * distance, -z - DY[way] * distance)
                marks.arrow(diorama, at, way, size, SOFT, alpha)
        diorama.shine((x, 0, z), size=3 * boss.size, colour=SOFT, strength=0.22 * self.opened)
