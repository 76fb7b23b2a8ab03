"""What a battle shows that the original's did not: hazards, bosses and the convoy."""

from collections.abc import Mapping, Sequence
from typing import Final

from tanks3d.rules.battle.actors import CHARGE, EXPLODING, LIVE, SPENT, Enemy
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.game import Outcome
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, bursts
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.base import BaseEntity
from tanks3d.view.entities.hulk import Hulk
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.games.escort import RoadView
from tanks3d.view.games.hazards import HazardView
from tanks3d.view.render.colours import Colour

_EFFECTS: Final[dict[Happening, tuple[bursts.Effect, float]]] = {
    # the effect, and how hard it shakes the picture
    Happening.BASE_HIT: (blasts.BASE_HIT, 1.3),
    Happening.BOSS_ARRIVED: (blasts.ARRIVAL, 2.2),
    Happening.BOSS_PHASE: (blasts.FURY, 2),
    Happening.CHILLED: (blasts.CHILL, 0),
    Happening.CRASHED: (blasts.CRASH, 1),
    Happening.DEFLECTED: (blasts.DEFLECTED, 0),
    Happening.LIFE_SHARED: (bursts.GLITTER, 0),
    Happening.REPAIRED: (blasts.MENDED, 0),
    Happening.SUDDEN_DEATH: ((), 2.6),
}
_TELLTALES: Final = (Happening.BOSS_PHASE, Happening.CHILLED, Happening.CRASHED)
"""These are not shown of a tank that trees hide."""


class SequelView:
    def __init__(
        self,
        diorama: Diorama,
        stage: Stage,
        tanks: Mapping[int, TankEntity],
        bases: Sequence[BaseEntity],
        paints: Sequence[Colour],
    ) -> None:
        self._diorama, self._stage, self._tanks, self._bases = diorama, stage, tanks, bases
        self._hazards, self._road = HazardView(diorama, stage, tanks, paints), RoadView(diorama)
        self._hulks: dict[tuple[int, int], Hulk] = {}
        """By slot and serial number."""

    def forget(self) -> None:
        self._hazards.forget()
        while self._hulks:
            self._hulks.popitem()[1].remove()

    def show(self, event: Event) -> None:
        what, tank = event.what, self._stage.tanks.get(event.slot)
        x, y, hidden = event.x, event.y, tank and not self._tanks[tank.slot].seen
        if what is Happening.HAZARD_LAID:
            self._hazards.launch(event)
        elif what is Happening.HAZARD_STRUCK:
            self._hazards.strike(event)
        elif what is Happening.BASE_HIT:
            places = [base.centre for base in self._stage.bases]
            self._bases[places.index((x, y))].struck_at = self._diorama.now
        elif isinstance(tank, Enemy):
            if what is Happening.CHILLED:
                self._tanks[tank.slot].temper.chilled = True
            elif what is Happening.BOSS_PHASE:
                self._tanks[tank.slot].shed_plate(5 - tank.boss_phase)
            elif what is Happening.CRASHED:
                x, y = x + DX[event.facing] * tank.size // 2, y + DY[event.facing] * tank.size // 2
        if what in _EFFECTS and not (hidden and what in _TELLTALES):
            effect, shake = _EFFECTS[what]
            self._diorama.play(effect, (x, SHELL_HEIGHT, -y))
            self._diorama.shake(shake)

    def smoke(self) -> None:
        stage, play = self._stage, self._diorama.play
        for base in stage.bases:
            if base.whole and base.hits < base.most_hits:
                play(bursts.SMOULDER, (base.centre[0], 9, -base.centre[1]))
        for tank in (*stage.enemies, *stage.allies):
            if tank.phase is not LIVE or not self._tanks[tank.slot].seen:
                continue
            (x, y), top = tank.centre, 0.55 * tank.size
            if tank.mind is CHARGE:
                play(blasts.SKID, (x, 2, -y))
            if tank.most_hits and tank.mind is SPENT and not stage.tick % 20:
                play(blasts.STEAM, (x, top, -y))
            if tank.most_hits and tank.boss_phase > 1:
                side = tank.size * (0.3 if stage.tick % 20 else -0.3)
                wound = (x + side * DY[tank.facing], top, side * DX[tank.facing] - y)
                play(bursts.SMOULDER if tank.boss_phase == 2 else blasts.ABLAZE, wound)

    def draw(self, fraction: float, seconds: float) -> None:
        stage = self._stage
        self._hazards.draw(fraction)
        if stage.allies:
            self._road.mirror(stage)
        decided = stage.outcome is not Outcome.UNFINISHED
        for tank in (*stage.enemies, *stage.allies):
            if not tank.most_hits:
                continue
            key = tank.slot, tank.serial
            if tank.holds_ground and key in self._hulks:
                self._hulks.pop(key).remove()
            elif key not in self._hulks and (tank.phase is EXPLODING or not tank.hits):
                self._hulks[key] = Hulk(self._diorama, tank, stage.rules.enemies[tank.kind])
        for hulk in self._hulks.values():
            hulk.mirror(seconds, in_the_way=not decided)
