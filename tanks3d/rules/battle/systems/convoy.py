"""The convoy of an escort. It drives, through brick too, for as long as a player is near it."""

from functools import lru_cache
from typing import Final

from tanks3d.rules.battle.actors import ABSENT, DRIVE, EXPLODING, LIVE, WAIT, Enemy, pace
from tanks3d.rules.battle.data.catalogue import CONVOY
from tanks3d.rules.battle.ground.routes import FAR, Routes
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.systems import ramming
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, RIGHT, Facing
from tanks3d.rules.level import CELL, EMPTY, Level, Spot, tile_cells

ESCORT_RANGE: Final = 48
_BRICK_COST: Final = 6


@lru_cache(maxsize=4)
def road_of(level: Level) -> dict[Spot, Facing]:
    """Each place on the way, in order, with the way on from it. Empty if there is no way."""
    cleared = level.painted([*tile_cells(level.base), *tile_cells(level.other_bases[0])], EMPTY)
    routes = Routes(Terrain(cleared), level.other_bases[:1], _BRICK_COST)
    road, spot, way = dict[Spot, Facing](), level.base, RIGHT
    while 0 < routes.cost(spot) < FAR:
        ways = routes.best_ways(spot)
        road[spot] = way = way if way in ways else ways[0]
        spot = spot[0] + DX[way], spot[1] + DY[way]
    return road


def muster(world: World) -> None:
    kind, level = world.rules.enemies[CONVOY], world.level
    hits = kind.hits * world.rules.base_hits
    convoy = Enemy(max(world.tanks) + 1, pace(kind.speed), [0], team=world.players[0].team)
    convoy.kind, convoy.hits, convoy.most_hits, convoy.mind = CONVOY, hits, hits, WAIT
    world.terrain.fill(tile_cells(level.other_bases[0]), EMPTY)
    world.try_to_spawn(convoy, level.base, road_of(level).get(level.base, RIGHT))
    convoy.phase, world.allies, world.tanks[convoy.slot] = LIVE, [convoy], convoy


def _spot(convoy: Enemy) -> Spot:
    return convoy.x // CELL, convoy.y // CELL


def has_arrived(world: World) -> bool:
    convoy = world.allies[0]
    return (convoy.x, convoy.y) == tuple(at * CELL for at in world.level.other_bases[0])


def progress(world: World) -> float:
    road, spot = list(road_of(world.level)), _spot(world.allies[0])
    return road.index(spot) / len(road) if spot in road else 1.0


def drive(world: World) -> None:
    convoy = world.allies[0]
    if convoy.phase is EXPLODING:
        convoy.countdown -= 1
        convoy.phase = EXPLODING if convoy.countdown > 0 else ABSENT
    escorted = any(
        player.phase is LIVE
        and max(abs(player.x - convoy.x), abs(player.y - convoy.y)) <= ESCORT_RANGE
        for player in world.players
    )
    convoy.mind = DRIVE if escorted and not has_arrived(world) else WAIT
    for _ in range(convoy.pace[world.tick & 7] if convoy.phase is LIVE else 0):
        if convoy.mind is DRIVE and not has_arrived(world):
            if not (convoy.x | convoy.y) & 7:
                convoy.facing = road_of(world.level).get(_spot(convoy), convoy.facing)
            if ramming.push(world, convoy) and has_arrived(world):
                world.review()
