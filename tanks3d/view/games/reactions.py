"""How a battle's picture reacts to an event: sparks, a shake, points, and a flash or a recoil."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Enemy
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, bursts
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.base import BaseEntity
from tanks3d.view.entities.enemy_tank import EnemyTank
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.games.wrecks import DESTRUCTIONS


class _Sparks(NamedTuple):
    effect: bursts.Effect
    drift: float = 0
    """Pixels by which they are carried the way that the event faces. Less than 0 is a rebound."""
    shake: float = 0
    telltale: bool = False
    """Whether they would give a tank away. If so, they are left out while it is hidden."""


_SPARKS: Final = {
    Happening.SHOT: _Sparks(bursts.MUZZLE, drift=4, telltale=True),
    Happening.BRICK_HIT: _Sparks(bursts.BRICK_HIT, drift=-4),
    Happening.STEEL_HIT: _Sparks(bursts.STEEL_HIT, drift=-4),
    Happening.STEEL_BROKEN: _Sparks(bursts.STEEL_BROKEN, drift=-2),
    Happening.TREE_FELLED: _Sparks(bursts.LEAVES, drift=4),
    Happening.EDGE_HIT: _Sparks(bursts.EDGE_HIT, drift=-2),
    Happening.SHELLS_CANCELLED: _Sparks(bursts.STEEL_HIT),
    Happening.SHIELD_HIT: _Sparks(bursts.SHIELD_HIT, drift=-2),
    Happening.ARMOR_HIT: _Sparks(bursts.ARMOR_HIT),
    Happening.DEFLECTED: _Sparks(blasts.DEFLECTED),
    Happening.BARREL_HIT: _Sparks(bursts.STEEL_HIT, drift=-4),
    Happening.REFLECTED: _Sparks(bursts.SHIELD_HIT),
    Happening.STUNNED: _Sparks(bursts.STEEL_HIT),
    Happening.CONCUSSED: _Sparks(bursts.STEEL_HIT, telltale=True),
    Happening.CHILLED: _Sparks(blasts.CHILL, telltale=True),
    Happening.CRASHED: _Sparks(blasts.CRASH, shake=1, telltale=True),
    Happening.SLIDE: _Sparks(bursts.ICE_SPRAY, drift=-8),
    Happening.SHIP_LOST: _Sparks(bursts.STEEL_BROKEN),
    Happening.ENEMY_DESTROYED: _Sparks(bursts.EXPLOSION, shake=0.7),
    Happening.PLAYER_DESTROYED: _Sparks(bursts.GREAT_EXPLOSION, shake=1.6),
    Happening.BASE_HIT: _Sparks(blasts.BASE_HIT, shake=1.3),
    Happening.BASE_DESTROYED: _Sparks(bursts.GREAT_EXPLOSION, shake=2.6),
    Happening.REPAIRED: _Sparks(blasts.MENDED),
    Happening.POWER_UP_DROPPED: _Sparks(bursts.GLITTER),
    Happening.POWER_UP_TAKEN: _Sparks(bursts.GLITTER),
    Happening.POWER_UP_STOLEN: _Sparks(bursts.THEFT),
    Happening.EXTRA_LIFE: _Sparks(bursts.GLITTER),
    Happening.LIFE_SHARED: _Sparks(bursts.GLITTER),
    Happening.BOSS_ARRIVED: _Sparks(blasts.ARRIVAL, shake=2.2),
    Happening.BOSS_PHASE: _Sparks(blasts.FURY, shake=2, telltale=True),
    Happening.BOSS_SHUT: _Sparks(blasts.SHUTTING, telltale=True),
    Happening.BOSS_STAGGERED: _Sparks(blasts.STAGGER, shake=2, telltale=True),
    Happening.GROUND_CHANGED: _Sparks(blasts.NEW_GROUND, shake=0.7),
    Happening.SUDDEN_DEATH: _Sparks((), shake=2.6),
}
_BOSS_HIT: Final = _Sparks(blasts.SOFT_HIT)
_FURTHER_GUN: Final = _Sparks(blasts.SALVO, telltale=True)
_NEW_WALL: Final = _Sparks(bursts.MASONRY)

_FROST_HEIGHT: Final = 2
_POINTS_HEIGHT: Final = 14
_POINTS_DELAY: Final = 0.3
"""Seconds. The points for a kill wait for its flash to pass."""


class Reactions:
    """Turns a stage's events into effects. A point (x, y) of the rules is (x, height, -y) here."""

    def __init__(
        self,
        diorama: Diorama,
        stage: Stage,
        tanks: Mapping[int, TankEntity],
        bases: Sequence[BaseEntity],
    ) -> None:
        self._diorama = diorama
        self._stage = stage
        self._tanks = tanks
        self._bases = bases

    def note(self, event: Event) -> None:
        """Show an event: its sparks, its points, and what it does to a tank or a base."""
        entity = self._tanks.get(event.slot)
        sparks = self._sparks_for(event, entity)
        hidden = entity is not None and not entity.seen
        if sparks and not (sparks.telltale and hidden):
            self._play(sparks, event)
        if event.points:
            delay = _POINTS_DELAY if event.what in DESTRUCTIONS else 0
            self._diorama.float_points(event.points, (event.x, _POINTS_HEIGHT, -event.y), delay)
        if event.what is Happening.BASE_HIT:
            self._flash_base_at(event.x, event.y)
        elif event.what is Happening.POWER_UP_TAKEN:
            if "freeze" in self._stage.rules.power_ups[event.kind].effects:
                self._frost_the_enemies()
        elif entity is not None:
            self._tell_the_tank(event, entity)

    def _sparks_for(self, event: Event, entity: TankEntity | None) -> _Sparks | None:
        stage = self._stage
        if event.what is Happening.ARMOR_HIT and isinstance(entity, EnemyTank) and entity.is_boss:
            return _BOSS_HIT
        if event.what is Happening.SHOT and entity is not None and entity.has_just_fired:
            return _FURTHER_GUN
        if event.what is Happening.WALL_BUILT:
            # The wall is also rebuilt each time that it blinks, which raises no dust.
            # Only a shovel that has just been taken still has all of its time left.
            just_dug = any(base.shovel == stage.rules.shovel_beats for base in stage.bases)
            return _NEW_WALL if just_dug else None
        return _SPARKS.get(event.what)

    def _play(self, sparks: _Sparks, event: Event) -> None:
        x, y = event.x, event.y
        dx, dy = DX[event.facing], DY[event.facing]
        if event.what is Happening.CRASHED:  # at its nose, rather than its middle
            to_the_nose = self._stage.tanks[event.slot].size // 2
            x += dx * to_the_nose
            y += dy * to_the_nose
        drift = (dx * sparks.drift, -dy * sparks.drift)
        self._diorama.play(sparks.effect, (x, SHELL_HEIGHT, -y), drift)
        self._diorama.shake(sparks.shake)

    def _tell_the_tank(self, event: Event, entity: TankEntity) -> None:
        tank = self._stage.tanks[event.slot]
        if event.what is Happening.SHOT:
            entity.fire()
        elif event.what is Happening.ARMOR_HIT:
            entity.struck_at = self._diorama.now
        elif event.what in (Happening.ENEMY_DESTROYED, Happening.PLAYER_DESTROYED):
            entity.blow_apart()
        elif isinstance(entity, EnemyTank) and isinstance(tank, Enemy):
            if event.what is Happening.CHILLED:
                entity.cues.chilled = True
            elif event.what is Happening.CONCUSSED:
                entity.cues.concussed = True
            elif event.what is Happening.BOSS_PHASE:
                entity.shed_plate(tank)

    def _flash_base_at(self, x: int, y: int) -> None:
        for entity, base in zip(self._bases, self._stage.bases, strict=True):
            if base.centre == (x, y):
                entity.struck_at = self._diorama.now

    def _frost_the_enemies(self) -> None:
        for enemy in self._stage.enemies:
            if enemy.phase is LIVE and self._tanks[enemy.slot].seen:
                x, y = enemy.centre
                self._diorama.play(bursts.FREEZE, (x, _FROST_HEIGHT, -y))
