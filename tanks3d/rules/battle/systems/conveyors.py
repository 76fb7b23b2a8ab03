"""Conveyor belts carry tanks along.

Tanks look for walls only on the grid, so a belt moves them only along a lane. A player who is
driving across a belt holds their lane, but an enemy may be swung round and swept along.
"""

from typing import Final

from tanks3d.rules.battle.actors import DRIVE, LIVE, PACE_TICKS, WAIT, Enemy, Player, Tank, pace
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Facing,
    is_horizontal,
    opposite,
)
from tanks3d.rules.level import CELL, TILE
from tanks3d.rules.terrain_table import TERRAINS

BELT_SPEED: Final = 3
"""Pixels per 8 ticks, like a tank's speed."""
_BELT_PACE: Final = pace(BELT_SPEED)
_SWEPT_ONE_IN: Final = 2
"""The chance, at each step of a belt, that an enemy on the grid is swung round to go with it."""
_CARRIES: Final = tuple(kind.carries for kind in TERRAINS)
_LAST: Final = TILE - 1
_TAIL_CORNERS: Final = {
    UP: ((0, _LAST), (_LAST, _LAST)),
    RIGHT: ((0, 0), (0, _LAST)),
    DOWN: ((0, 0), (_LAST, 0)),
    LEFT: ((_LAST, 0), (_LAST, _LAST)),
}
"""For each way of a belt, the two corners of a tank that leave it last."""


def way_of_belt_under(terrain: Terrain, x: int, y: int) -> Facing | None:
    """The way that a tank here is carried: by the belt that has most of its tail, if one has."""
    best_way = None
    best_grip = 0
    for way, corners in _TAIL_CORNERS.items():
        ways = [_CARRIES[terrain.at(x + across, y + down)] for across, down in corners]
        grip = ways.count(way)
        if grip > best_grip:
            best_way = way
            best_grip = grip
        elif grip == best_grip:
            best_way = None
    return best_way


def run(world: World) -> None:
    if not _BELT_PACE[world.tick % PACE_TICKS]:
        return
    tanks = [tank for tank in world.tanks.values() if tank.phase is LIVE and tank.size == TILE]
    if world.has_rivals:
        tanks = world.dice.shuffled(tanks)
    for tank in tanks:
        way = way_of_belt_under(world.terrain, tank.x, tank.y)
        if way is None:
            continue
        if isinstance(tank, Player):
            _carry_player(world, tank, way)
        elif isinstance(tank, Enemy):
            _carry_enemy(world, tank, way)


def _shift(world: World, tank: Tank, way: Facing) -> bool:
    """Move a tank one pixel without turning it, if nothing is in the way."""
    facing = tank.facing
    tank.facing = way
    moved = world.traffic.advance(tank)
    tank.facing = facing
    return moved


def _is_across(tank: Tank, way: Facing) -> bool:
    return is_horizontal(tank.facing) != is_horizontal(way)


def _carry_player(world: World, player: Player, way: Facing) -> None:
    """A tank that has stopped between the belt's lanes is first drawn into the nearer one."""
    if player.driving and _is_across(player, way):
        return
    past_the_lane = (player.y if is_horizontal(way) else player.x) % CELL
    if not past_the_lane:
        _shift(world, player, way)
        return
    backwards = UP if is_horizontal(way) else LEFT
    if past_the_lane < CELL // 2:
        _shift(world, player, backwards)
    elif past_the_lane > CELL // 2:
        _shift(world, player, opposite(backwards))
    elif _is_across(player, way):  # halfway it goes forwards, which favours no side
        _shift(world, player, player.facing)


def _carry_enemy(world: World, enemy: Enemy, way: Facing) -> None:
    if enemy.is_heavy or enemy.mind not in (DRIVE, WAIT):
        return
    may_be_swept = enemy.facing != way and enemy.is_on_grid
    if may_be_swept and world.dice.roll(_SWEPT_ONE_IN) == 0:
        if _shift(world, enemy, way):
            enemy.facing = way
        return
    # One that is exactly as fast as the belt would stay in one place for ever.
    would_stall = enemy.facing == opposite(way) and sum(enemy.pace) == BELT_SPEED
    if not _is_across(enemy, way) and not would_stall:
        _shift(world, enemy, way)
