"""What a kit adds to a shot of the main gun, as it is fired."""

from typing import Final

from tanks3d.rules.battle.actors import NO_GUN, Peril, Player, Round, Shell
from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.ground.routes import SOLID
from tanks3d.rules.battle.systems import ramming
from tanks3d.rules.battle.systems.kit_effects import aiming
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import CELL, MAX_SIDE, PIECE, TILE

_RAIL_WIDTH: Final = 12
_FLAME_WIDTH: Final = 24


def is_charged(world: World, player: Player) -> bool:
    return world.kits[player.seat].capacitor > 0 and aiming.is_ready(world, player, "capacitor")


def load(world: World, player: Player, shell: Shell) -> None:
    """Give a shell that has just left the main gun all that the tank's kit adds."""
    kit = world.kits[player.seat]
    shell.kind = Round.MAIN
    shell.pierce = kit.pierce
    shell.ricochets = kit.bounces
    shell.swerves = kit.swerves
    if kit.splash:
        shell.splash = numbers.SPLASH_SIDE + TILE * kit.splash
    if kit.autoloader:
        player.guns[shell.gun] = world.tick + max(numbers.AUTOLOADER_TICKS // kit.autoloader, 1)
        shell.gun = NO_GUN
    if kit.flames:
        hits = numbers.FLAME_HITS * kit.flames
        _strike_ahead(world, player, Peril.FLAME, numbers.FLAME_REACH, _FLAME_WIDTH, hits)
    if is_charged(world, player):
        _discharge(world, player, shell)
    if kit.capacitor:
        aiming.recharge(world, player, "capacitor", numbers.CHARGING_TICKS)


def _discharge(world: World, player: Player, shell: Shell) -> None:
    kit = world.kits[player.seat]
    shell.kind = Round.CHARGED
    shell.damage += numbers.CHARGED_HITS * kit.capacitor
    if kit.rail:
        hits = numbers.RAIL_HITS * kit.rail
        _strike_ahead(world, player, Peril.RAIL, MAX_SIDE * CELL, _RAIL_WIDTH, hits)


def _strike_ahead(
    world: World, player: Player, kind: Peril, reach: int, width: int, hits: int
) -> None:
    """Strike the ground before the gun, through brick, as far as steel or the edge."""
    length = _open_length(world, player, reach)
    if length:
        area = ramming.ahead_of(player, player.facing, length, width)
        world.lay(kind, player, area, ticks=0, hits=hits)


def _open_length(world: World, player: Player, reach: int) -> int:
    x, y = player.centre
    way = player.facing
    for length in range(0, reach, PIECE):
        ahead = player.size // 2 + length + PIECE // 2
        if world.terrain.at(x + ahead * DX[way], y + ahead * DY[way]) in SOLID:
            return length
    return reach
