"""How soon each foe could harm the base, and whether the player could be back in time.

Times are counted in cells that the player could drive meanwhile. The weights were tuned by playing
our own campaign.
"""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tanks3d.bots.battle.foes import Foe
from tanks3d.bots.battle.node_grid import BRICKS, SOLID, NodeGrid
from tanks3d.rules.battle.actors import Base
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.ground.traffic import nearest_line
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.shells import HIT_RANGE
from tanks3d.rules.buttons import DX, DY, FACINGS, Facing, horizontal_way, vertical_way
from tanks3d.rules.level import CELL, TILE_CELLS, Spot

_SURVEY_TICKS: Final = 2 * BEAT
_PLAYERS_SPEED: Final = 6
_BRICK_COST: Final = 4
_LONGEST_ROUTE: Final = 90
_LONGEST_LANE: Final = 26
_POST_DISTANCE: Final = 4
"""The player guards each side of the base from this many cells away."""
_LONGEST_DETOUR: Final = 12
_PER_CELL_FROM_BASE: Final = 0.32
_WHEN_TURNED_AWAY: Final = 2.4
_FRONT_SLOPE: Final = 5
"""A foe comes from above or below only if it is this many times as far that way as across."""
_LONGEST_WAY_BACK: Final = 60
_PER_CELL_DRIVEN: Final = 0.3
_MARGIN: Final = 4
# Being late for an attack weighs more, the sooner that attack comes.
_URGENCY: Final = 10
_URGENCY_DAMPING: Final = 6


class Attack(NamedTuple):
    time_left: float
    foe: Foe


class Defence:
    def __init__(self, stage: Stage, grid: NodeGrid, home: Base | None) -> None:
        self._stage = stage
        self._grid = grid
        self._home = home
        self._next_survey = 0
        self._to_lanes = Routes(stage.terrain, ())
        self._to_posts: dict[Facing, Routes] = {}
        self._deadlines: dict[Facing, float] = {}
        """Both by the side of the base."""

    @property
    def ward(self) -> tuple[int, int] | None:
        """Where the base or the convoy is that the player has to protect, if there is either."""
        if self._home:
            return self._home.position
        return next(((ally.x, ally.y) for ally in self._stage.allies), None)

    def survey(self) -> None:
        """Work the routes to the base out afresh, every now and then."""
        stage = self._stage
        if stage.tick < self._next_survey or not self._home:
            return
        self._next_survey = stage.tick + _SURVEY_TICKS
        self._to_lanes = self._routes_to(self._lanes(self._home))
        for way in FACINGS:
            x = self._home.spot[0] + _POST_DISTANCE * DX[way]
            y = self._home.spot[1] + _POST_DISTANCE * DY[way]
            if stage.level.holds((x + 1, y + 1)):
                post = [(x + DY[way] * aside, y + DX[way] * aside) for aside in (-1, 0, 1)]
                self._to_posts[way] = self._routes_to(post)

    def _routes_to(self, spots: Iterable[Spot]) -> Routes:
        return Routes(self._stage.terrain, spots, _BRICK_COST, most=_LONGEST_ROUTE)

    def _lanes(self, home: Base) -> Iterator[Spot]:
        """The positions from which nothing but its own wall shields the base."""
        grid = self._grid
        for step in grid.steps:
            for cells in range(TILE_CELLS, _LONGEST_LANE):
                node = grid.node_at(home.spot) + cells * step
                flags = grid.flags[node] if 0 <= node < len(grid.flags) else SOLID
                if flags & SOLID or (flags & BRICKS and cells > _POST_DISTANCE):
                    break
                yield grid.spot(node)

    def cells_from_ward(self, x: int, y: int) -> float:
        ward_x, ward_y = self.ward or (x, y)
        return (abs(x - ward_x) + abs(y - ward_y)) / CELL

    def attack_by(self, foe: Foe) -> Attack:
        straight = self.cells_from_ward(foe.x, foe.y)
        if not self._home:
            return Attack(straight / 2, foe)
        column, row = nearest_line(foe.x) // CELL, nearest_line(foe.y) // CELL
        dx, dy = DX[foe.facing], DY[foe.facing]
        to_a_lane = min(self._to_lanes.cost((column, row)), straight + _LONGEST_DETOUR)
        is_closing = (
            self._to_lanes.cost((column + dx, row + dy)) < to_a_lane
            or self.cells_from_ward(foe.x + dx, foe.y + dy) < straight
        )
        cells = to_a_lane + _PER_CELL_FROM_BASE * straight
        if not is_closing:
            cells += _WHEN_TURNED_AWAY
        return Attack(cells * _PLAYERS_SPEED / foe.speed, foe)

    def expect(self, attacks: Iterable[Attack]) -> None:
        """Note the soonest attack from each side of the base."""
        self._deadlines = {}
        ward_x, ward_y = self.ward or (0, 0)
        for time_left, foe in attacks:
            across, down = foe.x - ward_x, foe.y - ward_y
            is_above_or_below = abs(across) < max(abs(down) / _FRONT_SLOPE, HIT_RANGE)
            side = vertical_way(down) if is_above_or_below else horizontal_way(across)
            if side in self._to_posts:
                self._deadlines[side] = min(time_left, self._deadlines.get(side, time_left))

    def lateness(self, spot: Spot, driven: float) -> float:
        """By how much the player, having driven there, would be too late for those attacks."""
        late = 0.0
        for side, deadline in self._deadlines.items():
            to_the_post = min(self._to_posts[side].cost(spot), _LONGEST_WAY_BACK)
            way_back = to_the_post + _PER_CELL_DRIVEN * driven
            weight = 1 + _URGENCY / (deadline + _URGENCY_DAMPING)
            late += max(way_back + _MARGIN - deadline, 0) * weight
        return late
