"""What destruction leaves on a battle's field: scorched ground, and the hulks of heavy tanks."""

from collections import deque
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import EXPLODING, LIVE
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Outcome
from tanks3d.view.diorama import Diorama
from tanks3d.view.entities.hulk import Hulk
from tanks3d.view.terrain.ground_map import scorch

DESTRUCTIONS: Final = (
    Happening.ENEMY_DESTROYED,
    Happening.PLAYER_DESTROYED,
    Happening.BASE_DESTROYED,
)
_BURNING_TICKS: Final = 20


class _Fire(NamedTuple):
    """An explosion that has left no mark yet."""

    event: Event
    serial: int | None
    """That of its tank."""


class Wrecks:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama = diorama
        self._stage = stage
        self._fires: deque[_Fire] = deque()
        self._hulks: dict[tuple[int, int], Hulk] = {}
        """By slot and serial number."""

    def forget(self) -> None:
        self._fires.clear()
        for hulk in self._hulks.values():
            hulk.remove()
        self._hulks.clear()

    def note(self, event: Event) -> None:
        if event.what in DESTRUCTIONS:
            tank = self._stage.tanks.get(event.slot)
            self._fires.append(_Fire(event, tank.serial if tank else None))

    def scorch_the_ground(self) -> None:
        """Call on every tick.

        A mark comes a little late, under its fireball, since in a network game a correction may
        yet bring the tank back.
        """
        while self._fires and self._fires[0].event.tick + _BURNING_TICKS <= self._stage.tick:
            fire = self._fires.popleft()
            if not self._was_undone(fire):
                stamp = scorch(radius=14, strength=0.55)
                self._diorama.terrain.stain(fire.event.x, fire.event.y, stamp, darkest=100)

    def _was_undone(self, fire: _Fire) -> bool:
        if fire.event.what is not Happening.ENEMY_DESTROYED:
            return False
        enemy = self._stage.tanks[fire.event.slot]
        return enemy.phase is LIVE and enemy.serial == fire.serial

    def draw(self, seconds: float) -> None:
        stage = self._stage
        for tank in (*stage.enemies, *stage.allies):
            if not tank.is_heavy:
                continue
            key = (tank.slot, tank.serial)
            destroyed = tank.phase is EXPLODING or tank.hits == 0
            if key in self._hulks and tank.holds_ground:  # its end has been undone
                self._hulks.pop(key).remove()
            elif key not in self._hulks and destroyed:
                self._hulks[key] = Hulk(self._diorama, tank, stage.rules.enemies[tank.kind])
        for hulk in self._hulks.values():
            hulk.mirror(seconds, in_the_way=stage.outcome is Outcome.UNFINISHED)
