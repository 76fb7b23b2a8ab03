"""What enemies can do beyond the original's wandering, when a preset lets them."""

from functools import lru_cache
from typing import Final

from tanks3d.rules.battle.actors import ABSENT, ARMY, LIVE, THE_BASE, Enemy
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.systems.shells import HIT_RANGE
from tanks3d.rules.battle.world import Survey, World
from tanks3d.rules.buttons import (
    DX,
    DY,
    FACINGS,
    LEFT_TURN,
    RIGHT_TURN,
    Facing,
    ahead_and_aside,
    horizontal_way,
    opposite,
    turned,
    vertical_way,
)
from tanks3d.rules.level import CELL, HALF_TILE, TILE_CELLS

_BRICK_COST: Final = 4
_LONGEST_HUNT: Final = 120
"""Both in cells of driving."""


def way_to_seen_player(world: World, enemy: Enemy) -> Facing | None:
    """The way to a player who is in a clear line and in range. Trees hide players too."""
    x, y = enemy.centre
    for player in world.players:
        across = player.x + HALF_TILE - x
        down = player.y + HALF_TILE - y
        distance = max(abs(across), abs(down))
        in_line = min(abs(across), abs(down)) <= HALF_TILE
        if not in_line or distance > world.rules.ai.sight:
            continue
        if player.phase is not LIVE or HIDES[world.terrain.at(*player.centre)]:
            continue
        way = horizontal_way(across) if abs(across) == distance else vertical_way(down)
        clear_for, _ = world.terrain.range_of(x, y, way, distance)
        if clear_for >= distance - HALF_TILE:
            return way
    return None


def way_out_of_fire(world: World, enemy: Enemy) -> Facing | None:
    x, y = enemy.centre
    for shell in world.shells:
        if shell.team == ARMY:
            continue
        ahead, aside = ahead_and_aside(shell.facing, x - shell.x, y - shell.y)
        if abs(aside) > HIT_RANGE or not 0 < ahead <= world.rules.ai.sight:
            continue
        clear_for, _ = world.terrain.range_of(shell.x, shell.y, shell.facing, ahead)
        if clear_for >= ahead - HIT_RANGE:
            nearer_side = turned(shell.facing, RIGHT_TURN if aside >= 0 else LEFT_TURN)
            return _first_open(world, enemy, (nearer_side, opposite(nearer_side)))
    return None


def _first_open(world: World, enemy: Enemy, ways: tuple[Facing, ...]) -> Facing | None:
    for way in ways:
        if world.terrain.lets_pass(enemy.x, enemy.y, way, enemy.size, enemy.floats):
            return way
    return None


def pick_player(world: World, enemy: Enemy) -> int:
    """The seat that this enemy goes for. The enemies share out those who are on the field."""
    present = [player for player in world.players if player.phase is not ABSENT]
    if not present:
        return world.players[-1].seat
    return present[enemy.slot % len(present)].seat


@lru_cache(maxsize=16)
def _routes(survey: Survey) -> Routes:
    return Routes(survey, survey.goals, _BRICK_COST, most=_LONGEST_HUNT)


def _survey(world: World, target: int) -> Survey:
    """All who hunt one target share a survey, which is made afresh once a beat."""
    beat = world.tick // BEAT
    survey = world.surveys.get(target)
    if survey and survey.beat == beat:
        return survey
    x, y = world.position_of(target)
    column, row = x // CELL, y // CELL
    goals = [(column, row)]
    if target == THE_BASE:  # no tank can stand on it, so they head for its sides
        goals += [(column + TILE_CELLS * DX[way], row + TILE_CELLS * DY[way]) for way in FACINGS]
    terrain = world.terrain
    survey = Survey(beat, tuple(goals), bytes(terrain.cells), terrain.width, terrain.height)
    world.surveys[target] = survey
    return survey


def way_to(world: World, enemy: Enemy, target: int) -> Facing | None:
    """The next step of the shortest route to a target. It goes straight on where it can."""
    routes = _routes(_survey(world, target))
    spot = enemy.x // CELL, enemy.y // CELL
    if routes.cost(spot) == 0:
        return None
    ways = routes.best_ways(spot)
    if enemy.facing in ways:
        return enemy.facing
    return world.dice.pick(ways) if ways else None


def choose(world: World, enemy: Enemy) -> Facing | None:
    """For an enemy on the grid: a way to go, or None to leave it to the original's wandering."""
    ai = world.rules.ai
    dodge = way_out_of_fire(world, enemy)
    if dodge is not None and world.dice.chance(ai.dodge_percent):
        return dodge
    aim = way_to_seen_player(world, enemy)
    if aim is not None and world.dice.chance(ai.aim_percent):
        return aim
    if enemy.hunting and world.dice.chance(ai.hunt_percent):
        return way_to(world, enemy, enemy.target)
    return None
