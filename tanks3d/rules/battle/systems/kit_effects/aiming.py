"""What a kit's weapons share: finding an enemy, and sending a shell or a strike at it."""

from collections.abc import Collection
from typing import Final

from tanks3d.rules.battle.actors import (
    LIVE,
    NO_GUN,
    Blow,
    Enemy,
    Peril,
    Player,
    Round,
    Shell,
    square,
)
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import HALF_TILE, TILE

Point = tuple[int, int]

_LOOSE_SHELL_SPEED: Final = 3
_LIGHTNING_TICKS: Final = 8
"""It is seen for this long before it strikes, which is too short for a tank to get away."""


def gap(point: Point, enemy: Enemy) -> int:
    """Pixels from a point to an enemy's nearest side, along the longer axis."""
    x, y = enemy.centre
    return max(abs(x - point[0]), abs(y - point[1])) - enemy.size // 2


def enemies_within(world: World, point: Point, reach: int) -> list[Enemy]:
    return [enemy for enemy in world.enemies if enemy.phase is LIVE and gap(point, enemy) < reach]


def nearest_enemy(
    world: World, point: Point, reach: int, but: Collection[Enemy] = ()
) -> Enemy | None:
    others = [enemy for enemy in enemies_within(world, point, reach) if enemy not in but]
    return min(others, key=lambda enemy: gap(point, enemy), default=None)


def is_clear(world: World, point: Point, way: Facing, distance: int) -> bool:
    """Whether a shell would reach a tank whose middle is so far off."""
    clear_for, _ = world.terrain.range_of(*point, way, distance)
    return clear_for >= distance - HALF_TILE


def point_shell(shell: Shell, way: Facing) -> None:
    shell.facing = way
    shell.dx = shell.speed * DX[way]
    shell.dy = shell.speed * DY[way]


def throw_shell(world: World, player: Player, start: Point, way: Facing, kind: Round) -> Shell:
    """Add a shell of the player's that comes from none of the tank's guns."""
    world.shells_fired += 1
    x, y = start
    shell = Shell(
        world.shells_fired, player.slot, player.team, NO_GUN, x, y, way, 0, 0, _LOOSE_SHELL_SPEED
    )
    shell.kind = kind
    point_shell(shell, way)
    world.shells.append(shell)
    world.shells_in_order = False
    return shell


def send_lightning(
    world: World, player: Player, kind: Peril, start: Point, target: Enemy, hits: int = 1
) -> None:
    source = Blow(*start, player.slot, player.team)
    world.lay(kind, source, square(*target.centre, TILE), _LIGHTNING_TICKS, hits=hits)


def is_ready(world: World, player: Player, part: str) -> bool:
    return world.tick >= player.ready_at.get(part, 0)


def recharge(world: World, player: Player, part: str, ticks: int) -> None:
    player.ready_at[part] = world.tick + ticks
