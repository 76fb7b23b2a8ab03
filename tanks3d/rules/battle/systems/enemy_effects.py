"""What power-ups do when an enemy collects them, as in Tank 1990."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE, Enemy, slow_pace
from tanks3d.rules.battle.data.catalogue import EnemyEffect
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems.effects import around
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import EMPTY

_HARDENED_HITS: Final = 4


def _harden(world: World, collector: Enemy) -> None:
    for enemy in world.enemies:
        if enemy.holds_ground and not enemy.most_hits:
            enemy.hits = max(enemy.hits, _HARDENED_HITS)
            enemy.carrier = not (enemy.carrier and enemy.phase is LIVE)


def _stun(world: World, collector: Enemy) -> None:
    for player in world.players:
        if player.phase is LIVE:
            player.stun = world.rules.stun_steps
            world.report(Happening.STUNNED, player)


def _strip(world: World, collector: Enemy) -> None:
    for base in world.bases:
        if base.team != ARMY:
            cells = (*around(world, base, 1), *around(world, base, 2))
            world.untouched = False
            world.terrain.fill((cell for cell in cells if cell[1] >= base.spot[1] - 1), EMPTY)


def _arm(world: World, collector: Enemy) -> None:
    for enemy in world.enemies:
        enemy.armed = enemy.holds_ground


def _bomb(world: World, collector: Enemy) -> None:
    for player in world.players:
        if player.phase is LIVE and not player.stun:
            world.destroy(player)


def _promote(world: World, collector: Enemy) -> None:
    collector.hits, collector.pace = max(collector.hits, _HARDENED_HITS), slow_pace(collector.slot)
    collector.armed, collector.promoted, collector.carrier = True, True, False


def _float(world: World, collector: Enemy) -> None:
    collector.floats = True


ENEMY_EFFECTS: Final[dict[EnemyEffect, Callable[[World, Enemy], None]]] = {
    "harden": _harden,
    "stun": _stun,
    "strip": _strip,
    "arm": _arm,
    "bomb": _bomb,
    "promote": _promote,
    "float": _float,
}
