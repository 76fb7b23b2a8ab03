"""What power-ups do when an enemy collects them, as in Tank 1990."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE, NO_SLOT, Blow, Enemy, slow_pace
from tanks3d.rules.battle.data.catalogue import EnemyEffect
from tanks3d.rules.battle.systems import blame
from tanks3d.rules.battle.systems.effects import around, stun
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import EMPTY

_HARDENED_HITS: Final = 4


def _harden(world: World, collector: Enemy) -> None:
    """Every enemy takes more hits. Live carriers stop being carriers, and all others start."""
    for enemy in world.enemies:
        if enemy.holds_ground and not enemy.is_heavy:
            enemy.hits = max(enemy.hits, _HARDENED_HITS)
            enemy.carrier = not (enemy.carrier and enemy.phase is LIVE)


def _stun(world: World, collector: Enemy) -> None:
    for player in world.players:
        if player.phase is LIVE:
            stun(world, player)


def _strip(world: World, collector: Enemy) -> None:
    """The players' base loses its wall, and the cells beside that."""
    for base in world.bases:
        if base.team != ARMY:
            cells = (*around(world, base, 1), *around(world, base, 2))
            top_of_the_wall = base.spot[1] - 1
            world.terrain.fill([(x, y) for x, y in cells if y >= top_of_the_wall], EMPTY)
            world.untouched = False


def _arm(world: World, collector: Enemy) -> None:
    for enemy in world.enemies:
        enemy.armed = enemy.holds_ground


def _bomb(world: World, collector: Enemy) -> None:
    for player in world.players:
        if player.phase is LIVE and not player.stun:
            blame.note(world, "tank", Blow(*player.centre, NO_SLOT, ARMY, means=blame.POWER_UP))
            world.destroy(player)


def _promote(world: World, collector: Enemy) -> None:
    collector.hits = max(collector.hits, _HARDENED_HITS)
    collector.pace = slow_pace(collector.slot)
    collector.armed = True
    collector.promoted = True
    collector.carrier = False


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
