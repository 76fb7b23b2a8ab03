"""Keeping off mines, and out of the ground that is marked for a bomb, a beam or a charge."""

from collections import deque
from collections.abc import Sequence
from typing import Final

from tanks3d.bots.battle.gunnery import after_turning, on_the_grid
from tanks3d.bots.battle.node_grid import ICY, NodeGrid
from tanks3d.rules.battle.actors import Hazard, Peril, Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import CELL, TILE

_MOST_NODES: Final = 120
_TOLLS: Final = {Peril.MINE: 3.0}
_USUAL_TOLL: Final = 8.0


def _covers(hazards: Sequence[Hazard], x: int, y: int) -> bool:
    return any(hazard.touches(x, y, TILE) for hazard in hazards)


def way_out(
    stage: Stage, grid: NodeGrid, player: Player, hazards: Sequence[Hazard]
) -> Facing | None:
    """If it stands on marked ground: the first step of the shortest way off."""
    marked = [hazard for hazard in hazards if hazard.kind is not Peril.MINE]
    if not _covers(marked, player.x, player.y):
        return None
    grid.refresh()
    mines, start = (
        [hazard for hazard in hazards if hazard.kind is Peril.MINE],
        grid.node(*on_the_grid(stage, player)),
    )
    ways = [(player.facing + turn) & 3 for turn in (0, 1, 3, 2)]
    queue, seen = deque((start + grid.steps[way], way) for way in ways), {start}
    while queue and len(seen) < _MOST_NODES:
        node, first_way = queue.popleft()
        if node in seen or grid.flags[node] & ~ICY:
            continue
        seen.add(node)
        x, y = (CELL * at for at in grid.spot(node))
        if stage.traffic.is_clear(x, y, player) and not _covers(mines, x, y):
            if not _covers(marked, x, y):
                return first_way
            queue += ((node + step, first_way) for step in grid.steps)
    return None


def in_the_way(
    stage: Stage, player: Player, way: Facing, hazards: Sequence[Hazard], pixels: int
) -> Hazard | None:
    """One that it is not on yet, and would be after driving so far."""
    x, y = after_turning(stage, player, way)
    for hazard in hazards:
        ahead = hazard.touches(x + pixels * DX[way], y + pixels * DY[way], TILE)
        if ahead and not hazard.touches(player.x, player.y, TILE):
            return hazard
    return None


def tolls(stage: Stage, grid: NodeGrid, hazards: Sequence[Hazard]) -> dict[int, float]:
    """By node, in cells of driving."""
    found, level = {}, stage.level
    for hazard in hazards:
        columns = range(
            max(hazard.x - TILE, -1) // CELL + 1,
            min(-(-(hazard.x + hazard.width) // CELL), level.width),
        )
        rows = range(
            max(hazard.y - TILE, -1) // CELL + 1,
            min(-(-(hazard.y + hazard.height) // CELL), level.height),
        )
        for row in rows:
            for column in columns:
                found[grid.node(column * CELL, row * CELL)] = _TOLLS.get(hazard.kind, _USUAL_TOLL)
    return found
