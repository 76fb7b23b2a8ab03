"""What enemies can do beyond the original's wandering, when a preset lets them."""

from functools import lru_cache
from typing import Final

from tanks3d.rules.battle.actors import ABSENT, ARMY, LIVE, THE_BASE, Enemy
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.world import Survey, World
from tanks3d.rules.buttons import DX, DY, Facing, ahead_and_aside
from tanks3d.rules.level import CELL, HALF_TILE

_BRICK_COST: Final = 4
_LONGEST_HUNT: Final = 120


def seen_player(world: World, enemy: Enemy) -> Facing | None:
    """The way to a player who is in a clear line and in range. Trees hide players too."""
    x, y = enemy.centre
    for player in world.players:
        across, down = player.x + HALF_TILE - x, player.y + HALF_TILE - y
        distance = max(abs(across), abs(down))
        if min(abs(across), abs(down)) <= HALF_TILE and distance <= world.rules.ai.sight:
            way = (1 if across > 0 else 3) if abs(across) == distance else (2 if down > 0 else 0)
            visible = player.phase is LIVE and not HIDES[world.terrain.at(*player.centre)]
            if visible and world.terrain.range_of(x, y, way, distance)[0] >= distance - HALF_TILE:
                return way
    return None


def _way_out_of_fire(world: World, enemy: Enemy) -> Facing | None:
    x, y = enemy.centre
    for shell in world.shells:
        if shell.team != ARMY:
            way = shell.facing
            ahead, aside = ahead_and_aside(way, x - shell.x, y - shell.y)
            coming = abs(aside) <= 9 and 0 < ahead <= world.rules.ai.sight
            if coming and world.terrain.range_of(shell.x, shell.y, way, ahead)[0] >= ahead - 9:
                nearer_side = (way + (1 if aside >= 0 else 3)) & 3
                sides = (nearer_side, nearer_side ^ 2)
                return next(
                    (
                        s
                        for s in sides
                        if world.terrain.lets_pass(enemy.x, enemy.y, s, enemy.size, enemy.floats)
                    ),
                    None,
                )
    return None


def pick_player(world: World, enemy: Enemy) -> int:
    """The enemies share out the players who are on the field."""
    present = [player for player in world.players if player.phase is not ABSENT]
    return (present[enemy.slot % len(present)] if present else world.players[-1]).seat


@lru_cache(maxsize=16)
def _routes(survey: Survey) -> Routes:
    return Routes(survey, survey.goals, _BRICK_COST, most=_LONGEST_HUNT)


def way_to(world: World, enemy: Enemy, target: int) -> Facing | None:
    """Routes are shared by all who hunt the same target, and worked out afresh once a beat."""
    survey, beat, terrain = world.surveys.get(target), world.tick // BEAT, world.terrain
    if not survey or survey.beat != beat:
        x, y = world.position_of(target)
        column, row = x // CELL, y // CELL
        beside = [(column + 2 * DX[way], row + 2 * DY[way]) for way in range(4)]
        goals = ((column, row), *beside * (target == THE_BASE))
        survey = Survey(beat, goals, bytes(terrain.cells), terrain.width, terrain.height)
        world.surveys[target] = survey
    routes = _routes(survey)
    spot = enemy.x // CELL, enemy.y // CELL
    ways = routes.best_ways(spot) if routes.cost(spot) else []
    return enemy.facing if enemy.facing in ways else world.dice.pick(ways) if ways else None


def choose(world: World, enemy: Enemy) -> Facing | None:
    """For an enemy on the grid: a way to go, or None to leave it to the original's wandering."""
    ai, roll = world.rules.ai, world.dice.roll
    if (way := _way_out_of_fire(world, enemy)) is not None and roll(100) < ai.dodge_percent:
        return way
    if (way := seen_player(world, enemy)) is not None and roll(100) < ai.aim_percent:
        return way
    if enemy.hunting and roll(100) < ai.hunt_percent:
        return way_to(world, enemy, enemy.target)
    return None
