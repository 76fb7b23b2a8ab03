"""Where to go: the cheapest place from which to shoot the most pressing enemy."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import Final, NamedTuple

from tanks3d.bots.battle.defence import Defence
from tanks3d.bots.battle.node_grid import BRICKS, ICY, OWN_WALL, SOLID, WET, NodeGrid
from tanks3d.rules.battle import routes
from tanks3d.rules.battle.actors import LIVE, Enemy, Player
from tanks3d.rules.battle.routes import FAR, Routes
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import BEAT
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import CELL

_MOST_NODES: Final = 600
_MOST_TARGETS: Final = 5
_LONGEST_LINE: Final = 13

# Costs, in cells of driving. They were tuned by playing our own campaign.
_DIGGING, _ON_ICE, _THROUGH_OWN_WALL, _REVERSING = 2.5, 0.75, 48, 1.0
_INTO_A_TANK, _BESIDE_A_GUN = 6, 1.8
_PER_TIME_LEFT, _PER_LATENESS, _PER_CELL_FROM_BASE = 1.6, 1.9, 0.17
_PER_CELL_OF_RANGE, _PER_BRICK_IN_LINE, _OFF_LANE = 0.4, 2.7, 3.0
_BY_ANGLE: Final = (0, 2.8, 1.75, 2.8)
"""Of the shot: head on, across, from behind, across."""
_DARING: Final = 7
"""How much later than is safe a power-up may bring the player back."""


class Course(NamedTuple):
    way: Facing | None
    arrived: bool = False
    """If so, `way` is where to face rather than where to drive."""


Goals = dict[int, tuple[float, Facing | None]]
"""By node: its cost, and which way to face there."""


class Navigator:
    def __init__(self, stage: Stage, seat: int) -> None:
        self._stage, self._seat = stage, seat
        self.grid = NodeGrid(stage)
        self._defence = Defence(stage, self.grid)
        self._far, self._far_until = Routes(stage.terrain, ()), 0

    @property
    def _player(self) -> Player:
        return self._stage.players[self._seat]

    @property
    def _barriers(self) -> int:
        return SOLID if self._player.floats else SOLID | WET

    def course(self, enemies: Sequence[Enemy], cautious: bool) -> Course:
        """A `cautious` course keeps the player within reach of the base."""
        stage, defence = self._stage, self._defence
        self.grid.refresh()
        defence.survey()
        attacks = [(defence.time_left(enemy), enemy) for enemy in enemies]
        defence.expect(
            attacks if cautious and stage.freeze <= 2 and stage.bases[0].shovel <= 5 else ()
        )
        goals: Goals = {}
        for node, cost, facing in (*self._firing_positions(attacks), *self._pick_ups(attacks)):
            if cost < goals.get(node, (FAR,))[0]:
                goals[node] = cost, facing
        if not goals:
            return Course(None)
        best = self._search(goals, self._hazards(enemies))
        if best == Course(None, arrived=True) and (item := stage.power_up):
            across, down = item.x - self._player.x, item.y - self._player.y  # the last few pixels
            sideways = abs(across) > abs(down)
            return Course(
                (RIGHT if across > 0 else LEFT) if sideways else (DOWN if down > 0 else UP)
            )
        return best or self._far_course(goals)

    def _cells_to(self, x: int, y: int) -> float:
        return (abs(x - self._player.x) + abs(y - self._player.y)) / 8

    def _firing_positions(
        self, attacks: Sequence[tuple[float, Enemy]]
    ) -> Iterator[tuple[int, float, Facing]]:
        flags, steps, barriers = self.grid.flags, self.grid.steps, self._barriers
        ranked = [(_PER_TIME_LEFT * time, self._cells_to(e.x, e.y), e) for time, e in attacks]
        ranked.sort(key=lambda entry: entry[0] + entry[1])
        for urgency, distance, enemy in ranked[:_MOST_TARGETS]:
            if urgency > ranked[0][0] + ranked[0][1] + 8:
                continue
            target, heading = self._future(enemy, max(distance - 4.5, 2))
            for way, step in enumerate(steps):
                angle = _BY_ANGLE[(way - heading) & 3] * sum(enemy.pace) / 4
                for lane in (0, -1, 1):
                    node = target + lane * steps[way - 1]
                    cost = urgency + angle + _OFF_LANE * abs(lane)
                    for cells in range(1, 1 if lane and flags[node] & SOLID else _LONGEST_LINE):
                        node += step
                        if flags[node] & (SOLID | OWN_WALL):
                            break
                        cost += _PER_BRICK_IN_LINE * (flags[node] & BRICKS) + _PER_CELL_OF_RANGE * (
                            cells > 4
                        )
                        if cells > 1 and not flags[node] & barriers:
                            yield node, cost + (cells == 2), way ^ 2

    def _future(self, enemy: Enemy, cells: float) -> tuple[int, Facing]:
        """Where it will be once the player has driven so far: straight on, then for the base."""
        grid, stage = self.grid, self._stage
        node, way = grid.node(enemy.x, enemy.y), enemy.facing
        for _ in range(0 if stage.freeze else min(int(cells * sum(enemy.pace) / 10), 24)):
            if grid.flags[node + grid.steps[way]] & ~ICY:
                (column, row), (base_x, base_y) = grid.spot(node), stage.level.base
                way = (
                    (DOWN if row < base_y else UP)
                    if way & 1
                    else (RIGHT if column < base_x else LEFT)
                )
                if not enemy.hunting or grid.flags[node + grid.steps[way]] & ~ICY:
                    break
            node += grid.steps[way]
        return node, way

    def _pick_ups(
        self, attacks: Sequence[tuple[float, Enemy]]
    ) -> Iterator[tuple[int, float, None]]:
        stage = self._stage
        if item := stage.power_up:
            calm_for = (
                min((time for time, _ in attacks), default=40) + stage.ticks_left(stage.freeze) / 12
            )
            contested = stage.rules.power_ups[item.kind].enemy_effects
            errand = self._cells_to(item.x, item.y) + 0.6 * self._defence.from_base(item.x, item.y)
            if errand < calm_for + _DARING * (3 if contested else 1):
                for across in (-8, 0, 8):
                    for down in (-8, 0, 8):
                        yield self.grid.node(item.x + across, item.y + down), 0, None

    def _hazards(self, enemies: Sequence[Enemy]) -> dict[int, float]:
        """Other tanks, and the lanes beside a gun, where a shell hits but cannot be shot down."""
        grid, steps = self.grid, self.grid.steps
        hazards: dict[int, float] = {}
        partners = [p for p in self._stage.players if p is not self._player and p.phase is LIVE]
        for tank in (*enemies, *partners):
            if self._cells_to(tank.x, tank.y) < 15:
                node = grid.node(tank.x, tank.y)
                for row in (steps[UP], 0, steps[DOWN]):
                    for at in (node + row - 1, node + row, node + row + 1):
                        hazards[at] = hazards.get(at, 0) + _INTO_A_TANK
                for _ in range(6 * (isinstance(tank, Enemy) and not self._stage.freeze)):
                    node += steps[tank.facing]
                    if grid.flags[node] & SOLID:
                        break
                    for at in (node - steps[tank.facing - 1], node + steps[tank.facing - 1]):
                        hazards[at] = hazards.get(at, 0) + _BESIDE_A_GUN
        return hazards

    def _search(self, goals: Goals, hazards: dict[int, float]) -> Course | None:
        """Dijkstra's search outwards from the player, until no goal could beat the best found."""
        player, grid, defence = self._player, self.grid, self._defence
        cheapest, best, best_cost = min(cost for cost, _ in goals.values()), None, float(FAR)
        barriers = self._barriers
        queue, seen = [(0.0, grid.node(player.x, player.y), -1)], set[int]()
        while queue and len(seen) < _MOST_NODES and queue[0][0] + cheapest < best_cost:
            cost, node, first_way = heappop(queue)
            if node in seen:
                continue
            seen.add(node)
            if (goal := goals.get(node)) and cost + goal[0] < best_cost:
                column, row = spot = grid.spot(node)
                total = (
                    cost
                    + goal[0]
                    + _PER_CELL_FROM_BASE * defence.from_base(column * CELL, row * CELL)
                )
                total += _PER_LATENESS * defence.lateness(spot, cost)
                if total < best_cost:
                    best = Course(goal[1], arrived=True) if first_way < 0 else Course(first_way)
                    best_cost = total
            for way, step in enumerate(grid.steps):
                flags = grid.flags[node + step]
                if flags & barriers or node + step in seen:
                    continue
                toll = 1 + hazards.get(node + step, 0)
                if flags:
                    if flags & BRICKS and not grid.can_dig(node, way):
                        continue
                    toll += _DIGGING * (flags & BRICKS) + _ON_ICE * bool(flags & ICY)
                    toll += _THROUGH_OWN_WALL * bool(flags & OWN_WALL)
                if first_way < 0 and way == player.facing ^ 2:
                    toll += _REVERSING
                heappush(queue, (cost + toll, node + step, way if first_way < 0 else first_way))
        return best

    def _far_course(self, goals: Goals) -> Course:
        """Nothing is within the careful search, so follow a rough route over the whole field."""
        stage, player = self._stage, self._player
        if stage.tick >= self._far_until:
            self._far_until = stage.tick + BEAT
            barriers = routes.SOLID if player.floats else routes.IMPASSABLE
            self._far = Routes(stage.terrain, map(self.grid.spot, goals), 3, barriers, most=400)
        ways = self._far.best_ways((player.x + 4 >> 3, player.y + 4 >> 3))
        return Course(player.facing if player.facing in ways else next(iter(ways), None))
