"""Keeping off mines, and out of the ground that is marked for a bomb, a beam or a charge."""

from collections import deque
from collections.abc import Sequence
from math import ceil
from typing import Final

from tanks3d.bots.battle.gunnery import after_turning, on_the_grid
from tanks3d.bots.battle.node_grid import NodeGrid
from tanks3d.rules.battle.actors import LIVE, WIND_UP, Hazard, Peril, Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.attacks import attack_of
from tanks3d.rules.battle.systems.ramming import ahead_of
from tanks3d.rules.buttons import (
    ABOUT_TURN,
    DX,
    DY,
    FACINGS,
    LEFT_TURN,
    NO_TURN,
    RIGHT_TURN,
    Facing,
    turned,
)
from tanks3d.rules.level import CELL, TILE

_MOST_NODES: Final = 120
_TURNS_BY_PREFERENCE: Final = (NO_TURN, RIGHT_TURN, LEFT_TURN, ABOUT_TURN)
_MINE_TOLL: Final = 3.0
_MARK_TOLL: Final = 8.0
"""What the bot pays to plan a way over each, in cells of driving."""
_VOLLEY_LANE: Final = 80
"""Pixels. Further from the boss than this, there is time to dodge a volley's shells."""


def volley_lanes(stage: Stage) -> list[Hazard]:
    """The ground in line with a boss that is winding up a volley, as if it were marked."""
    lanes = []
    for boss in stage.enemies:
        if boss.phase is LIVE and boss.mind is WIND_UP and attack_of(stage, boss) == "volley":
            for way in FACINGS:
                lane = Hazard(
                    0, Peril.LANE, boss.slot, boss.team, *ahead_of(boss, way, _VOLLEY_LANE),
                    laid_at=stage.tick, due=boss.due, origin=boss.centre,
                )  # fmt: skip
                lanes.append(lane)
    return lanes


def _covers(hazards: Sequence[Hazard], x: int, y: int) -> bool:
    return any(hazard.touches(x, y, TILE) for hazard in hazards)


def way_out(
    stage: Stage, grid: NodeGrid, player: Player, hazards: Sequence[Hazard]
) -> Facing | None:
    """If the player stands on marked ground: the first step of the shortest way off."""
    marked = [hazard for hazard in hazards if hazard.kind is not Peril.MINE]
    if not _covers(marked, player.x, player.y):
        return None
    mines = [hazard for hazard in hazards if hazard.kind is Peril.MINE]
    grid.refresh()
    start = grid.node(*on_the_grid(stage, player))
    ways = [turned(player.facing, turn) for turn in _TURNS_BY_PREFERENCE]
    queue = deque((start + grid.steps[way], way) for way in ways)
    seen = {start}
    while queue and len(seen) < _MOST_NODES:
        node, first_way = queue.popleft()
        if node in seen or not grid.is_open(node):
            continue
        seen.add(node)
        column, row = grid.spot(node)
        x, y = column * CELL, row * CELL
        if not stage.traffic.is_clear(x, y, player) or _covers(mines, x, y):
            continue
        if not _covers(marked, x, y):
            return first_way
        queue.extend((node + step, first_way) for step in grid.steps)
    return None


def in_the_way(
    stage: Stage, player: Player, way: Facing, hazards: Sequence[Hazard], pixels: int
) -> Hazard | None:
    """A hazard that the player is not on yet, and would be after driving so far."""
    x, y = after_turning(stage, player, way)
    for hazard in hazards:
        is_ahead = hazard.touches(x + pixels * DX[way], y + pixels * DY[way], TILE)
        if is_ahead and not hazard.touches(player.x, player.y, TILE):
            return hazard
    return None


def _lines_touching(start: int, length: int, field_cells: int) -> range:
    """Along one axis, the lines of the grid at which a tank would touch that stretch."""
    first = max((start - TILE) // CELL + 1, 0)
    return range(first, min(ceil((start + length) / CELL), field_cells))


def tolls(stage: Stage, grid: NodeGrid, hazards: Sequence[Hazard]) -> dict[int, float]:
    """The extra cost of each node that touches a hazard."""
    found = {}
    for hazard in hazards:
        toll = _MINE_TOLL if hazard.kind is Peril.MINE else _MARK_TOLL
        for row in _lines_touching(hazard.y, hazard.height, stage.level.height):
            for column in _lines_touching(hazard.x, hazard.width, stage.level.width):
                found[grid.node_at((column, row))] = toll
    return found
