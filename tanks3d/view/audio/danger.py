"""When a battle's music should rise."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, LIVE, Base, Enemy
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP
from tanks3d.rules.level import CELL, TILE
from tanks3d.view.entities.tank import under_trees
from tanks3d.view.games.battle import BattleView

_CLOSE: Final = 4 * TILE
_FARTHEST_SHOT: Final = 13 * TILE
_WALL: Final = 2 * CELL + 4
"""From the middle of a base to just outside its wall."""


def _threatens(stage: Stage, enemy: Enemy, base: Base) -> bool:
    """It is close, or has only to turn and fire to hit the base or its wall."""
    (x, y), (base_x, base_y) = enemy.centre, base.centre
    across, along = sorted((abs(base_x - x), abs(base_y - y)))
    if along <= _CLOSE:
        return True
    if across > CELL or along > _FARTHEST_SHOT:
        return False
    sideways, lengthways = RIGHT if base_x > x else LEFT, DOWN if base_y > y else UP
    facing = sideways if along == abs(base_x - x) else lengthways
    return stage.terrain.range_of(x, y, facing, along)[0] >= along - _WALL


def is_tense(view: BattleView) -> bool:
    stage = view.stage
    boss = any(enemy.most_hits and enemy.holds_ground for enemy in stage.enemies)
    return boss or stage.sudden_death or _base_in_danger(view)


def _base_in_danger(view: BattleView) -> bool:
    """A tank that trees hide counts only through the alarm, once it has hit the wall."""
    stage = view.stage
    return bool(view.alarmed) or any(
        enemy.phase is LIVE and _threatens(stage, enemy, base) and under_trees(stage, enemy) < 4
        for base in stage.bases
        if base.team != ARMY
        for enemy in stage.enemies
    )
