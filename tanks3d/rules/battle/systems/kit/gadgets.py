"""Gadgets: the parts of a kit that act by themselves when they see a chance, and then recharge."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import Blow, Peril, Player, Round, square
from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import damage, hazards, ramming
from tanks3d.rules.battle.systems.kit_effects import aiming, hits
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, FACINGS, ahead_and_aside, main_way
from tanks3d.rules.level import CELL, HALF_TILE

_BOMB_SIDE: Final = 28
_BOMB_FLIGHT_TICKS: Final = 24
_BOMBLET_SPREAD: Final = 20
_TICKS_BETWEEN_BOMBLETS: Final = 5
_HORNET_SWERVES: Final = 2
_PLOUGH_REACH: Final = 10
"""Pixels from the tank's nose."""
_QUAKE_DAZE_TICKS: Final = 60
_TRAIL_SIDE: Final = 24
_TRAIL_TICKS: Final = 8


def _fire_drone(world: World, player: Player) -> bool:
    x, y = player.centre
    for enemy in aiming.enemies_within(world, player.centre, numbers.DRONE_REACH):
        across = enemy.centre[0] - x
        down = enemy.centre[1] - y
        way = main_way(across, down)
        ahead, aside = ahead_and_aside(way, across, down)
        if abs(aside) > enemy.size // 2 or way in damage.deflected_ways(world, enemy, pierce=0):
            continue
        if aiming.is_clear(world, player.centre, way, ahead):
            aiming.throw_shell(world, player, player.centre, way, Round.DRONE)
            world.report_weapon(Round.DRONE, player, x, y)
            return True
    return False


def _launch_hornets(world: World, player: Player) -> bool:
    if not aiming.enemies_within(world, player.centre, numbers.HORNET_REACH):
        return False
    for way in FACINGS:
        hornet = aiming.throw_shell(world, player, player.centre, way, Round.HORNET)
        hornet.swerves = _HORNET_SWERVES
        hornet.ricochets = world.kits[player.seat].bounces
    world.report_weapon(Round.HORNET, player, *player.centre)
    return True


def _lob_bombs(world: World, player: Player) -> bool:
    target = aiming.nearest_enemy(world, player.centre, numbers.MORTAR_REACH)
    if target is None:
        return False
    bomblets = world.kits[player.seat].bomblets
    kind = Peril.METEOR if bomblets else Peril.LOB
    area = square(*target.centre, _BOMB_SIDE)
    world.lay(kind, player, area, _BOMB_FLIGHT_TICKS, hits=numbers.MORTAR_HITS)
    for index in range(bomblets):
        way = FACINGS[index % len(FACINGS)]
        x = target.centre[0] + _BOMBLET_SPREAD * DX[way]
        y = target.centre[1] + _BOMBLET_SPREAD * DY[way]
        if world.level.holds((x // CELL, y // CELL)):
            ticks = _BOMB_FLIGHT_TICKS + _TICKS_BETWEEN_BOMBLETS * (index + 1)
            world.lay(kind, player, square(x, y, _BOMB_SIDE), ticks)
    return True


def _call_lightning(world: World, player: Player) -> bool:
    target = aiming.nearest_enemy(world, player.centre, numbers.STORM_REACH)
    if target is None:
        return False
    aiming.send_lightning(world, player, Peril.BOLT, player.centre, target, numbers.STORM_HITS)
    return True


def _guard_the_base(world: World, player: Player) -> bool:
    """The watchtower stands on the base or the convoy. With neither, it rides on the tank."""
    posts = [base.centre for base in world.bases_of(player.team) if base.whole]
    posts += [ally.centre for ally in world.allies if ally.holds_ground]
    for post in posts or [player.centre]:
        target = aiming.nearest_enemy(world, post, numbers.WATCHTOWER_REACH)
        if target:
            aiming.send_lightning(world, player, Peril.ARC, post, target)
            return True
    return False


def _ram(world: World, player: Player) -> bool:
    if not player.driving:
        return False
    x, y = player.centre
    nose = x + HALF_TILE * DX[player.facing], y + HALF_TILE * DY[player.facing]
    target = aiming.nearest_enemy(world, nose, _PLOUGH_REACH)
    if target is None:
        return False
    blow = Blow(*nose, player.slot, player.team, player.facing, numbers.PLOUGH_HITS)
    damage.blast(world, target, blow)
    world.report(Happening.CRASHED, player)
    return True


def _quake(world: World, player: Player) -> bool:
    well_within = numbers.QUAKE_REACH - HALF_TILE
    if not player.driving or not aiming.enemies_within(world, player.centre, well_within):
        return False
    area = square(*player.centre, 2 * numbers.QUAKE_REACH)
    world.lay(Peril.QUAKE, player, area, ticks=0, hits=numbers.QUAKE_HITS)
    for enemy in aiming.enemies_within(world, player.centre, numbers.QUAKE_REACH):
        hits.daze_unless_boss(world, enemy, _QUAKE_DAZE_TICKS, Happening.CONCUSSED)
    return True


def _leave_fire(world: World, player: Player) -> bool:
    if player.driving:
        hits.kindle(world, player, player.centre, _TRAIL_SIDE)
    return player.driving


def plough_through_brick(world: World, player: Player) -> None:
    if not player.driving or not player.is_on_grid:
        return
    if hazards.crush(world, ramming.ahead_of(player, player.facing, CELL), player.team):
        x = player.centre[0] + HALF_TILE * DX[player.facing]
        y = player.centre[1] + HALF_TILE * DY[player.facing]
        blow = Blow(x, y, player.slot, player.team, player.facing)
        world.report_shell(Happening.BRICK_HIT, blow, player.slot)


class _Gadget(NamedTuple):
    use: Callable[[World, Player], bool]
    """Returns whether it found anything to do."""
    ticks: int
    """How long it then takes to recharge. Two of it take half as long."""


_GADGETS: Final = {
    "drones": _Gadget(_fire_drone, numbers.DRONE_TICKS),
    "hornets": _Gadget(_launch_hornets, numbers.HORNET_TICKS),
    "mortars": _Gadget(_lob_bombs, numbers.MORTAR_TICKS),
    "storm": _Gadget(_call_lightning, numbers.STORM_TICKS),
    "watchtower": _Gadget(_guard_the_base, numbers.WATCHTOWER_TICKS),
    "plough": _Gadget(_ram, numbers.PLOUGH_TICKS),
    "quakes": _Gadget(_quake, numbers.QUAKE_TICKS),
    "trail": _Gadget(_leave_fire, _TRAIL_TICKS),
}
"""By their fields in `Kit`."""


def use_all(world: World, player: Player) -> None:
    kit = world.kits[player.seat]
    for name, gadget in _GADGETS.items():
        copies = getattr(kit, name)
        if copies and aiming.is_ready(world, player, name) and gadget.use(world, player):
            aiming.recharge(world, player, name, gadget.ticks // copies)
