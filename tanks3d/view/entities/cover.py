"""What can stand between a tank and a camera, besides trees: walls and larger tanks."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, Tank
from tanks3d.rules.battle.ground.terrain import STOPS_SHELLS
from tanks3d.rules.battle.sight import is_wholly_under_trees
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import OUTSIDE, TILE

_DISTANCES_BEHIND: Final = (10, 14, 18, 22)
_DISTANCES_ASIDE: Final = (-6, 5)
"""Pixels from a tank's middle: the points at which a wall would hide it from behind."""
_GIANTS_REACH: Final = 0.6
"""How far to each side of its middle a giant hides things, as a share of its size."""


def ahead_and_aside(
    origin: tuple[int, int], way: Facing, place: tuple[int, int]
) -> tuple[int, int]:
    """How far `place` lies ahead of something at `origin` that looks this way, and off its line."""
    east = place[0] - origin[0]
    south = place[1] - origin[1]
    ahead = east * DX[way] + south * DY[way]
    aside = east * DY[way] - south * DX[way]
    return ahead, abs(aside)


def has_wall_behind(stage: Stage, tank: Tank) -> bool:
    """Whether a wall stands between the tank and a camera that follows it."""
    x, y = tank.centre
    dx, dy = DX[tank.facing], DY[tank.facing]
    for behind in _DISTANCES_BEHIND:
        found = {
            stage.terrain.at(x - behind * dx + aside * dy, y - behind * dy + aside * dx)
            for aside in _DISTANCES_ASIDE
        }
        if OUTSIDE in found:  # any further back would be beyond the grid's border
            return False
        if any(STOPS_SHELLS[kind] for kind in found):
            return True
    return False


def is_behind_a_giant(stage: Stage, tank: Tank, way: Facing) -> bool:
    """Whether a larger enemy stands between the tank and a camera that looks this way."""
    for giant in stage.enemies:
        if giant.size > TILE and giant.phase is LIVE and not is_wholly_under_trees(stage, giant):
            ahead, aside = ahead_and_aside(giant.centre, way, tank.centre)
            if 0 < ahead < giant.size and aside < _GIANTS_REACH * giant.size:
                return True
    return False
