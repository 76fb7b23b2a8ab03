"""What enemies can do beyond the original's wandering, when a preset lets them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tanks3d.rules.battle.actors import FIRST_ENEMY_SLOT, LIVE, Enemy
from tanks3d.rules.battle.routes import Routes
from tanks3d.rules.battle.tables import BEAT
from tanks3d.rules.buttons import DX, DY, Facing, ahead_and_aside
from tanks3d.rules.level import CELL, TREES

if TYPE_CHECKING:
    from tanks3d.rules.battle.stage import Stage

_BRICK_COST: Final = 4
_LONGEST_HUNT: Final = 120


def seen_player(stage: Stage, enemy: Enemy) -> Facing | None:
    """The way to a player who is in a clear line and in range. Trees hide players too."""
    for player in stage.players:
        across, down = player.x - enemy.x, player.y - enemy.y
        distance = max(abs(across), abs(down))
        if min(abs(across), abs(down)) <= 8 and distance <= stage.rules.ai.sight:
            way = (1 if across > 0 else 3) if abs(across) == distance else (2 if down > 0 else 0)
            visible = player.phase is LIVE and stage.terrain.at(player.x + 8, player.y + 8) != TREES
            if (
                visible
                and stage.terrain.range_of(enemy.x + 8, enemy.y + 8, way, distance)[0]
                >= distance - 8
            ):
                return way
    return None


def _way_out_of_fire(stage: Stage, enemy: Enemy) -> Facing | None:
    for shell in stage.shells:
        if shell.slot < FIRST_ENEMY_SLOT:
            way = shell.facing
            ahead, aside = ahead_and_aside(way, enemy.x + 8 - shell.x, enemy.y + 8 - shell.y)
            coming = abs(aside) <= 9 and 0 < ahead <= stage.rules.ai.sight
            if coming and stage.terrain.range_of(shell.x, shell.y, way, ahead)[0] >= ahead - 9:
                nearer_side = (way + (1 if aside >= 0 else 3)) & 3
                sides = (nearer_side, nearer_side ^ 2)
                return next(
                    (s for s in sides if stage.terrain.lets_pass(enemy.x, enemy.y, s)), None
                )
    return None


def _way_to_target(stage: Stage, enemy: Enemy) -> Facing | None:
    """Routes are shared by all who hunt the same target, and worked out afresh once a beat."""
    beat, routes = stage.routes.get(enemy.target, (-1, None))
    if routes is None or beat != stage.tick // BEAT:
        x, y = stage.position_of(enemy.target)
        column, row = x // CELL, y // CELL
        goals = [(column, row), *((column + 2 * DX[way], row + 2 * DY[way]) for way in range(4))]
        routes = Routes(
            stage.terrain, goals[: 5 if enemy.target < 0 else 1], _BRICK_COST, most=_LONGEST_HUNT
        )
        stage.routes[enemy.target] = stage.tick // BEAT, routes
    spot = enemy.x // CELL, enemy.y // CELL
    ways = routes.best_ways(spot) if routes.cost(spot) else []
    return enemy.facing if enemy.facing in ways else stage.dice.pick(ways) if ways else None


def choose(stage: Stage, enemy: Enemy) -> Facing | None:
    """For an enemy on the grid: a way to go, or None to leave it to the original's wandering."""
    ai, roll = stage.rules.ai, stage.dice.roll
    if (way := _way_out_of_fire(stage, enemy)) is not None and roll(100) < ai.dodge_percent:
        return way
    if (way := seen_player(stage, enemy)) is not None and roll(100) < ai.aim_percent:
        return way
    if enemy.hunting and roll(100) < ai.hunt_percent:
        return _way_to_target(stage, enemy)
    return None
