"""When a battle's music should rise."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE, Enemy
from tanks3d.rules.battle.sight import is_wholly_under_trees
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import horizontal_way, vertical_way
from tanks3d.rules.level import CELL, TILE
from tanks3d.view.games.battle import BattleView

_CLOSE: Final = 4 * TILE
_FARTHEST_SHOT: Final = 13 * TILE
_TO_OUTSIDE_OF_WALL: Final = 2 * CELL + 4
"""From the middle of a base."""


def is_tense(view: BattleView) -> bool:
    """Whether a boss or a convoy is on the field, time has run out, or a base is in danger."""
    stage = view.stage
    if any(enemy.is_heavy and enemy.holds_ground for enemy in stage.enemies):
        return True
    return stage.sudden_death or bool(view.alarmed) or _base_is_threatened(stage)


def _base_is_threatened(stage: Stage) -> bool:
    """A tank that trees hide does not count, or the music would give it away."""
    for base in stage.bases:
        if base.team == ARMY:
            continue
        middle = base.centre
        for enemy in stage.enemies:
            threatens = enemy.phase is LIVE and _threatens(stage, enemy, middle)
            if threatens and not is_wholly_under_trees(stage, enemy):
                return True
    return False


def _threatens(stage: Stage, enemy: Enemy, middle_of_base: tuple[int, int]) -> bool:
    """Whether the enemy is close, or has only to turn and fire to hit the base or its wall."""
    x, y = enemy.centre
    base_x, base_y = middle_of_base
    across = abs(base_x - x)
    down = abs(base_y - y)
    off_line, distance = (across, down) if across < down else (down, across)
    if distance <= _CLOSE:
        return True
    if off_line > CELL or distance > _FARTHEST_SHOT:
        return False
    facing = horizontal_way(base_x - x) if distance == across else vertical_way(base_y - y)
    shells_range, _ = stage.terrain.range_of(x, y, facing, distance)
    return shells_range >= distance - _TO_OUTSIDE_OF_WALL
