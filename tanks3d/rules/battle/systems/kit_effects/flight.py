"""Shells that change course: those that bounce, and those that swerve."""

from tanks3d.rules.battle.actors import LIVE, NO_GUN, Enemy, Shell
from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.systems.kit_effects import aiming
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, LEFT_TURN, RIGHT_TURN, Facing, ahead_and_aside, turned
from tanks3d.rules.level import CELL, HALF_TILE, MAX_SIDE


def _locate(shell: Shell, enemy: Enemy) -> tuple[int, int]:
    """How far ahead of a shell an enemy's middle is, and how far to the right."""
    x, y = enemy.centre
    return ahead_and_aside(shell.facing, x - shell.x, y - shell.y)


def _side_of(shell: Shell, aside: int) -> Facing:
    return turned(shell.facing, RIGHT_TURN if aside >= 0 else LEFT_TURN)


def bounce(world: World, shell: Shell) -> None:
    """Send a shell along the wall that it has struck, to the side that the nearest enemy is on."""
    shell.ricochets -= 1
    if shell.gun != NO_GUN:  # or else bouncing would slow the tank's fire
        world.tanks[shell.slot].guns[shell.gun] = world.tick + world.rules.burst_ticks
        shell.gun = NO_GUN
    x = shell.x - HALF_TILE * DX[shell.facing]
    y = shell.y - HALF_TILE * DY[shell.facing]
    shell.x = min(max(x, 1), world.level.width * CELL - 1)
    shell.y = min(max(y, 1), world.level.height * CELL - 1)
    target = aiming.nearest_enemy(world, (shell.x, shell.y), MAX_SIDE * CELL)
    aside = _locate(shell, target)[1] if target else 0
    aiming.point_shell(shell, _side_of(shell, aside))


def swerve(world: World, shell: Shell) -> None:
    """Turn a shell on an enemy that it is passing. It never finds a way round a boss's armour."""
    for enemy in world.enemies:
        if enemy.phase is not LIVE or enemy.is_heavy:
            continue
        ahead, aside = _locate(shell, enemy)
        is_beside = abs(ahead) <= shell.speed and abs(aside) <= numbers.SWERVE_REACH
        if not is_beside or _is_on_target(world, shell):
            continue
        way = _side_of(shell, aside)
        if aiming.is_clear(world, (shell.x, shell.y), way, abs(aside)):
            shell.swerves -= 1
            aiming.point_shell(shell, way)
            return


def _is_on_target(world: World, shell: Shell) -> bool:
    for enemy in world.enemies:
        ahead, aside = _locate(shell, enemy)
        is_in_line = enemy.phase is LIVE and ahead > 0 and abs(aside) <= enemy.size // 2
        if is_in_line and aiming.is_clear(world, (shell.x, shell.y), shell.facing, ahead):
            return True
    return False
