"""The convoy of an escort. It drives, through brick too, for as long as a player is near it."""

from functools import lru_cache
from typing import Final

from tanks3d.rules.battle.actors import ABSENT, DRIVE, EXPLODING, LIVE, WAIT, Enemy, pace
from tanks3d.rules.battle.data.catalogue import CONVOY
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.ground.routes import FAR, Routes
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.systems import ramming
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, RIGHT, Facing
from tanks3d.rules.level import CELL, EMPTY, Level, Spot, tile_cells

ESCORT_RANGE: Final = 48
"""It drives while a player is within this many pixels."""
_BRICK_COST: Final = 6


@lru_cache(maxsize=4)
def road_of(level: Level) -> dict[Spot, Facing]:
    """Each place on the way, in order, with the way on from it. Empty if there is no way."""
    depot = level.other_bases[0]
    cleared = level.painted([*tile_cells(level.base), *tile_cells(depot)], EMPTY)
    routes = Routes(Terrain(cleared, eagles=()), [depot], _BRICK_COST)
    road: dict[Spot, Facing] = {}
    spot = level.base
    way = RIGHT
    while 0 < routes.cost(spot) < FAR:
        best_ways = routes.best_ways(spot)
        if way not in best_ways:  # it turns as seldom as it can
            way = best_ways[0]
        road[spot] = way
        spot = spot[0] + DX[way], spot[1] + DY[way]
    return road


def convoy_hits(rules: Rules) -> int:
    """The convoy stands in for a base, and so is as many times stronger as a base would be."""
    return rules.enemies[CONVOY].hits * rules.base_hits


def muster(world: World) -> None:
    """Put the convoy at the start of its road."""
    level = world.level
    kind = world.rules.enemies[CONVOY]
    hits = convoy_hits(world.rules)
    convoy = Enemy(
        slot=max(world.tanks) + 1,
        pace=pace(kind.speed),
        guns=[0],
        team=world.players[0].team,
        kind=CONVOY,
        hits=hits,
        most_hits=hits,
        mind=WAIT,
    )
    world.terrain.fill(tile_cells(level.other_bases[0]), EMPTY)
    world.try_to_spawn(convoy, level.base, road_of(level).get(level.base, RIGHT))
    convoy.phase = LIVE
    world.allies = [convoy]
    world.tanks[convoy.slot] = convoy


def _spot_of(convoy: Enemy) -> Spot:
    return convoy.x // CELL, convoy.y // CELL


def has_arrived(world: World) -> bool:
    convoy = world.allies[0]
    return convoy.is_on_grid and _spot_of(convoy) == world.level.other_bases[0]


def progress(world: World) -> float:
    """The share of the road that it has driven."""
    road = list(road_of(world.level))
    spot = _spot_of(world.allies[0])
    return road.index(spot) / len(road) if spot in road else 1.0


def _is_escorted(world: World, convoy: Enemy) -> bool:
    return any(
        player.phase is LIVE
        and abs(player.x - convoy.x) <= ESCORT_RANGE
        and abs(player.y - convoy.y) <= ESCORT_RANGE
        for player in world.players
    )


def drive(world: World) -> None:
    convoy = world.allies[0]
    if convoy.phase is EXPLODING:
        convoy.countdown -= 1
        if convoy.countdown <= 0:
            convoy.phase = ABSENT
    may_drive = _is_escorted(world, convoy) and not has_arrived(world)
    convoy.mind = DRIVE if may_drive else WAIT
    if not may_drive or convoy.phase is not LIVE:
        return
    for _ in range(convoy.steps_on(world.tick)):
        if convoy.is_on_grid:
            convoy.facing = road_of(world.level).get(_spot_of(convoy), convoy.facing)
        ramming.push(world, convoy)
        if has_arrived(world):
            world.review()
            return
