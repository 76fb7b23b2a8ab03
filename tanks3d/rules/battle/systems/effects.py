"""What power-ups do to whoever collects them. The catalogue says which has which."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.actors import (
    LIVE,
    POSING,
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
from tanks3d.rules.battle.systems import openings
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import BASE, BRICK, CELL, EMPTY, STEEL, WRECK, Spot, ring

TIMER_TICKS: Final = 16
"""How often `run_timers` is called."""
_BOSS_DAZE_TICKS: Final = 240
_GRENADE_SIDE: Final = 56
_GRENADE_FUSE: Final = 55


def _shield(world: World, player: Player) -> None:
    player.shield = world.rules.helmet_beats


def stun(world: World, player: Player) -> None:
    player.stun = world.rules.stun_steps
    world.report(Happening.STUNNED, player)


def _freeze(world: World, player: Player) -> None:
    world.freeze = world.rules.clock_beats
    for rival in world.rivals_of(player):
        if rival.phase is LIVE:
            stun(world, rival)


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


def daze(world: World, enemy: Enemy, ticks: int, how: Happening = Happening.CONCUSSED) -> None:
    """Leave an enemy spent for so many ticks, or for longer if it already is.

    `how` only says what it looks like.
    """
    if enemy.mind is POSING:
        return
    openings.open_up(world, enemy)
    if enemy.mind is SPENT:
        enemy.due = max(enemy.due, world.tick + ticks)
    else:
        enemy.due = world.tick + ticks
    enemy.mind = SPENT
    world.call_off(enemy)
    world.report(how, enemy)


def _blast(world: World, player: Player) -> None:
    """Destroy every enemy. A boss is only dazed, and rivals get a moment to run."""
    for enemy in world.enemies:
        if enemy.phase is LIVE and world.kind_of(enemy).boss:
            daze(world, enemy, _BOSS_DAZE_TICKS)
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
    player.career.ship = True
    player.floats = True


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
    """Run the shovels and shields down. Near its end, a steel wall flips to brick and back."""
    on_the_beat = world.tick % BEAT == 0
    for base in world.bases:
        if base.shovel:
            if on_the_beat:
                base.shovel -= 1
            if base.shovel <= world.rules.shovel_warning_beats:
                is_bricks_turn = world.tick // TIMER_TICKS % 2 == 0
                _build_wall(world, base, BRICK if is_bricks_turn else STEEL)
    if on_the_beat:
        for player in world.players:
            player.shield = max(player.shield - 1, 0)


def around(world: World, base: Base, distance: int) -> list[Spot]:
    """The cells at that distance around a base which are on the field, and of no other base."""
    inside = filter(world.level.holds, ring(base.spot, distance))
    return [(x, y) for x, y in inside if world.terrain.at(x * CELL, y * CELL) not in (BASE, WRECK)]


def _build_wall(world: World, base: Base, kind: int) -> None:
    wall = around(world, base, 1)
    world.terrain.fill(around(world, base, 2), EMPTY)
    world.terrain.fill((cell for cell in wall if not world.traffic.covers_cell(*cell)), kind)
    world.report_base(Happening.WALL_BUILT, base)
