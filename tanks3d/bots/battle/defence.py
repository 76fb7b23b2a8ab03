"""How soon each enemy could harm the base, and whether the player could be back in time.

Times are counted in cells that the player could drive meanwhile.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from tanks3d.bots.battle.node_grid import BRICKS, SOLID, NodeGrid
from tanks3d.rules.battle.actors import Base, Enemy
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, DX, DY, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import Spot

_BRICK_COST: Final = 4
_LONGEST_ROUTE: Final = 90
_LONGEST_LANE: Final = 26
_POST_DISTANCE: Final = 4
_PER_CELL_FROM_BASE: Final = 0.32
_WHEN_TURNED_AWAY: Final = 2.4
_MARGIN: Final = 4


class Defence:
    def __init__(self, stage: Stage, grid: NodeGrid, home: Base | None) -> None:
        self._stage, self._grid, self._home = stage, grid, home
        self._next_survey = 0
        self._to_lanes = Routes(stage.terrain, ())
        self._to_posts: dict[Facing, Routes] = {}
        self._deadlines: dict[Facing, float] = {}

    @property
    def charge(self) -> tuple[int, int] | None:
        """Where the thing is that it has to protect, if there is any."""
        if self._home:
            return self._home.position
        return next(((ally.x, ally.y) for ally in self._stage.allies), None)

    def survey(self) -> None:
        stage, home = self._stage, self._home
        if stage.tick < self._next_survey or not home:
            return
        self._next_survey = stage.tick + 2 * BEAT
        self._to_lanes = self._routes_to(self._lanes(home))
        for way in range(4):
            x = home.spot[0] + _POST_DISTANCE * DX[way]
            y = home.spot[1] + _POST_DISTANCE * DY[way]
            if stage.level.holds((x + 1, y + 1)):
                self._to_posts[way] = self._routes_to(
                    (x + DY[way] * n, y + DX[way] * n) for n in (-1, 0, 1)
                )

    def _routes_to(self, goals: Iterable[Spot]) -> Routes:
        return Routes(self._stage.terrain, goals, _BRICK_COST, most=_LONGEST_ROUTE)

    def _lanes(self, home: Base) -> Iterator[Spot]:
        """The positions from which nothing but its own wall shields the base."""
        grid = self._grid
        for step in grid.steps:
            for cells in range(2, _LONGEST_LANE):
                node = grid.node(*home.position) + cells * step
                flags = grid.flags[node] if 0 <= node < len(grid.flags) else SOLID
                if flags & SOLID or (flags & BRICKS and cells > _POST_DISTANCE):
                    break
                yield grid.spot(node)

    def from_base(self, x: int, y: int) -> float:
        base_x, base_y = self.charge or (x, y)
        return (abs(x - base_x) + abs(y - base_y)) / 8

    def time_left(self, enemy: Enemy) -> float:
        column, row, dx, dy = enemy.x + 4 >> 3, enemy.y + 4 >> 3, DX[enemy.facing], DY[enemy.facing]
        straight = self.from_base(enemy.x, enemy.y)
        if not self._home:
            return straight / 2
        to_lane = min(self._to_lanes.cost((column, row)), straight + 12)
        closing = (
            self._to_lanes.cost((column + dx, row + dy)) < to_lane
            or self.from_base(enemy.x + dx, enemy.y + dy) < straight
        )
        cells = to_lane + _PER_CELL_FROM_BASE * straight + _WHEN_TURNED_AWAY * (not closing)
        return cells * 6 / sum(enemy.pace)

    def expect(self, attacks: Iterable[tuple[float, Enemy]]) -> None:
        """Note the soonest attack from each side of the base."""
        self._deadlines, (base_x, base_y) = {}, self.charge or (0, 0)
        for time_left, enemy in attacks:
            across, down = enemy.x - base_x, enemy.y - base_y
            if abs(across) < max(abs(down) / 5, 9):
                side = DOWN if down > 0 else UP
            else:
                side = RIGHT if across > 0 else LEFT
            if side in self._to_posts:
                self._deadlines[side] = min(time_left, self._deadlines.get(side, time_left))

    def lateness(self, spot: Spot, driven: float) -> float:
        """By how much the player, having driven there, would be too late for those attacks."""
        late = 0.0
        for side, deadline in self._deadlines.items():
            way_back = min(self._to_posts[side].cost(spot), 60) + 0.3 * driven
            late += max(way_back + _MARGIN - deadline, 0) * (1 + 10 / (deadline + 6))
        return late
