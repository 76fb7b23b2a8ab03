"""What power-ups do to whoever collects them. The catalogue says which has which."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.actors import (
    LIVE,
    SPENT,
    Base,
    Enemy,
    Peril,
    Player,
    pace,
    slow_pace,
    square,
)
from tanks3d.rules.battle.data.catalogue import Effect
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import BASE, BRICK, CELL, EMPTY, STEEL, WRECK, Spot, ring

_BOSS_DAZE: Final = 240
_GRENADE_SIDE: Final = 56
_GRENADE_FUSE: Final = 55


def _shield(world: World, player: Player) -> None:
    player.shield = world.rules.helmet_beats


def _freeze(world: World, player: Player) -> None:
    world.freeze = world.rules.clock_beats
    for rival in world.rivals_of(player):
        if rival.phase is LIVE:
            rival.stun = world.rules.stun_steps
            world.report(Happening.STUNNED, rival)


def fortify(world: World, base: Base, beats: int) -> None:
    base.shovel = beats
    _build_wall(world, base, STEEL)


def _fortify(world: World, player: Player) -> None:
    for base in world.bases_of(player.team):
        if base.whole:
            fortify(world, base, world.rules.shovel_beats)


def _star(world: World, player: Player) -> None:
    world.set_stars(player, player.career.stars + 1)
    player.career.stars_collected += 1
    player.pace = pace(world.power_of(player).speed)


def daze(world: World, enemy: Enemy, ticks: int) -> None:
    enemy.due = max(enemy.due * (enemy.mind is SPENT), world.tick + ticks)
    enemy.mind = SPENT
    world.call_off(enemy)
    world.report(Happening.CHILLED, enemy)


def _blast(world: World, player: Player) -> None:
    """A boss is only dazed, and rivals get a moment to run."""
    for enemy in world.enemies:
        if enemy.phase is LIVE and world.rules.enemies[enemy.kind].boss:
            daze(world, enemy, _BOSS_DAZE)
        elif enemy.phase is LIVE:
            enemy.pace = slow_pace(enemy.slot)
            world.destroy(enemy)
            player.tally.blasted += 1
    for rival in world.rivals_of(player):
        if rival.phase is LIVE:
            world.lay(Peril.BOMB, player, square(*rival.centre, _GRENADE_SIDE), _GRENADE_FUSE)


def _life(world: World, player: Player) -> None:
    player.career.lives += 1
    world.report(Happening.EXTRA_LIFE, player)


def _plate(world: World, player: Player) -> None:
    player.career.plated = True


def _float(world: World, player: Player) -> None:
    player.career.ship = player.floats = True


EFFECTS: Final[dict[Effect, Callable[[World, Player], None]]] = {
    "shield": _shield,
    "freeze": _freeze,
    "fortify": _fortify,
    "star": _star,
    "blast": _blast,
    "life": _life,
    "plate": _plate,
    "float": _float,
}


def run_timers(world: World) -> None:
    """Call on every 16th tick. Near its end, a steel wall flips between its kinds."""
    on_the_beat = not world.tick % BEAT
    for base in world.bases:
        if base.shovel:
            base.shovel -= on_the_beat
            if base.shovel <= world.rules.shovel_warning_beats:
                _build_wall(world, base, STEEL if world.tick % 32 else BRICK)
    if on_the_beat:
        for player in world.players:
            player.shield = max(player.shield - 1, 0)


def around(world: World, base: Base, distance: int) -> list[Spot]:
    """The cells of that ring which are on the field, and part of no other base."""
    inside = filter(world.level.holds, ring(base.spot, distance))
    return [(x, y) for x, y in inside if world.terrain.at(x * CELL, y * CELL) not in (BASE, WRECK)]


def _build_wall(world: World, base: Base, kind: int) -> None:
    wall = around(world, base, 1)
    world.terrain.fill(around(world, base, 2), EMPTY)
    world.terrain.fill((cell for cell in wall if not world.traffic.covers_cell(*cell)), kind)
    world.report_base(Happening.WALL_BUILT, base)
