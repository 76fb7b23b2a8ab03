"""What a kit does when its tank is hit."""

from tanks3d.rules.battle.actors import Peril, Player, Round, Shell, square
from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.systems.kit_effects import aiming
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import opposite


def mirror_is_up(world: World, player: Player) -> bool:
    return world.kits[player.seat].mirror > 0 and aiming.is_ready(world, player, "mirror")


def try_mirror(world: World, player: Player, shell: Shell) -> bool:
    """Send back a hostile shell that has met the tank's front, if the mirror is up."""
    if shell.facing != opposite(player.facing) or not mirror_is_up(world, player):
        return False
    aiming.recharge(world, player, "mirror", numbers.MIRROR_TICKS // world.kits[player.seat].mirror)
    send_back(world, player, shell, start=player.centre)
    return True


def send_back(world: World, player: Player, shell: Shell, start: aiming.Point) -> None:
    world.end_shell(shell, bursts=False)
    reflection = aiming.throw_shell(world, player, start, opposite(shell.facing), Round.REFLECTED)
    reflection.damage = numbers.REFLECTED_HITS
    world.report_weapon(Round.REFLECTED, player, shell.x, shell.y)


def retaliate(world: World, player: Player) -> None:
    hits = numbers.REACTIVE_HITS * world.kits[player.seat].reactive
    area = square(*player.centre, 2 * numbers.REACTIVE_REACH)
    world.lay(Peril.SPLASH, player, area, ticks=0, hits=hits)
