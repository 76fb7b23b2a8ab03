"""Where to go: the cheapest place from which to shoot the most pressing enemy."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, product
from random import Random
from typing import Final, NamedTuple

from tanks3d.bots.battle import dangers
from tanks3d.bots.battle.defence import Defence
from tanks3d.bots.battle.gunnery import on_the_grid
from tanks3d.bots.battle.node_grid import BRICKS, ICY, OWN_WALL, SOLID, WET, NodeGrid
from tanks3d.bots.battle.senses import Sight
from tanks3d.rules.battle.actors import BUSY, LIVE, WAIT, Base, Enemy, Player
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground import routes
from tanks3d.rules.battle.ground.routes import FAR, Routes
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.damage import deflects
from tanks3d.rules.buttons import DOWN, DX, DY, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import ASSAULT, CELL, TILE, VERSUS

_MOST_NODES: Final = 600
_BEYOND_SEARCH: Final = 24
_MOST_TARGETS: Final = 5
_LONGEST_LINE: Final = 13

# Costs, in cells of driving. They were tuned by playing our own campaign.
_DIGGING, _ON_ICE, _THROUGH_OWN_WALL, _REVERSING = 2.5, 0.75, 48, 1.0
_INTO_A_TANK, _BESIDE_A_GUN = 6, 1.8
_PER_TIME_LEFT, _PER_LATENESS, _PER_CELL_FROM_BASE = 1.6, 1.9, 0.17
_PER_CELL_OF_RANGE, _PER_BRICK_IN_LINE, _OFF_LANE = 0.4, 2.7, 3.0
_BY_ANGLE: Final = (0, 2.8, 1.75, 2.8)
"""Of the shot: head on, across, from behind, across."""
_AT_ARMOUR, _FOR_A_BOSS, _FOR_THE_PRIZE, _AT_A_POST = 16, 8, 12, 14
_WHIM, _WHIMS = 0.5, 251
_GUARDED_CELLS: Final = 14
_DARING: Final = 7
"""How much later than is safe a power-up may bring the player back."""


class Course(NamedTuple):
    way: Facing | None
    arrived: bool = False
    """If so, `way` is where to face rather than where to drive."""


Goals = dict[int, tuple[float, Facing | None]]
"""By node: its cost, and which way to face there."""


class Navigator:
    def __init__(self, stage: Stage, seat: int, guards: bool, whim: Random) -> None:
        self._stage, self._seat, self._whim = stage, seat, whim
        self._dislikes = [whim.random() * _WHIM if stage.has_rivals else 0 for _ in range(_WHIMS)]
        """By node. Against rivals, they make each round go its own way, and favour no side."""
        self.grid = NodeGrid(stage, self.home)
        self._defence = Defence(stage, self.grid, self.home)
        self._guards = guards and self._defence.charge is not None
        self._far, self._far_until = Routes(stage.terrain, ()), 0

    @property
    def home(self) -> Base | None:
        """Looked up each time, since restoring a snapshot replaces the bases."""
        return next(iter(self._stage.bases_of(self._player.team)), None)

    @property
    def prize(self) -> Base | None:
        """The base that it is here to destroy."""
        stage, team = self._stage, self._player.team
        bases = stage.bases if stage.level.goal in (ASSAULT, VERSUS) else ()
        return next((base for base in bases if base.team != team), None)

    @property
    def _player(self) -> Player:
        return self._stage.players[self._seat]

    @property
    def _here(self) -> int:
        return self.grid.node(*on_the_grid(self._stage, self._player))

    @property
    def _barriers(self) -> int:
        return SOLID if self._player.floats else SOLID | WET

    def is_its_business(self, enemy: Enemy) -> bool:
        """A guard leaves alone whatever is no danger yet, to the base or to itself."""
        near = self._defence.from_base(enemy.x, enemy.y) < _GUARDED_CELLS
        return not self._guards or near or self._cells_to(enemy.x, enemy.y) < 5

    def course(self, sight: Sight, cautious: bool) -> Course:
        """A `cautious` course keeps the player within reach of the base."""
        stage, defence, home, enemies = self._stage, self._defence, self.home, sight.foes
        self.grid.refresh()
        defence.survey()
        attacks = [(defence.time_left(enemy), enemy) for enemy in enemies]
        exposed = home and home.shovel <= 5 and stage.freeze <= 2
        defence.expect(
            attacks if exposed and (self._guards or (cautious and not self.prize)) else ()
        )
        targets = [attack for attack in attacks if self.is_its_business(attack[1])]
        goals: Goals = {}
        errands = self._posts(bool(targets)), () if self._guards else self._pick_ups(attacks)
        for node, cost, facing in chain(self._firing_positions(targets), *errands):
            if cost < goals.get(node, (FAR,))[0]:
                goals[node] = cost, facing
        if not goals:
            return Course(None)
        column, row = self.grid.spot(self._here)
        spots = map(self.grid.spot, goals)
        if all(abs(x - column) + abs(y - row) > _BEYOND_SEARCH for x, y in spots):
            return self._far_course(goals)
        best = self._search(goals, self._hazards(sight))
        if (
            best == Course(None, arrived=True)
            and (item := stage.power_up)
            and self._cells_to(item.x, item.y) < 4
        ):
            across, down = item.x - self._player.x, item.y - self._player.y  # the last few pixels
            sideways = abs(across) > abs(down)
            return Course(
                (RIGHT if across > 0 else LEFT) if sideways else (DOWN if down > 0 else UP)
            )
        return best or self._far_course(goals)

    def _cells_to(self, x: int, y: int) -> float:
        return (abs(x - self._player.x) + abs(y - self._player.y)) / 8

    def _posts(self, busy: bool) -> Iterator[tuple[int, float, Facing | None]]:
        """Places beside the convoy or the base, for when nothing is more pressing."""
        escorting, charge = bool(self._stage.allies), self._defence.charge
        if charge and (escorting or (self._guards and not busy)):
            grid, barriers = self.grid, self._barriers | OWN_WALL
            ahead = self._stage.allies[0].facing if escorting else None
            for way, side, cells in product(range(4), (-2, 0, 2), (3, 4)):
                column = (charge[0] >> 3) + cells * DX[way] + side * DY[way]
                row = (charge[1] >> 3) + cells * DY[way] + side * DX[way]
                if self._stage.level.holds((column, row)) and (side or way != ahead):
                    node = grid.node(column * CELL, row * CELL)
                    lag = 0 if ahead in (way, None) else 4 + 2 * (way == ahead ^ 2)
                    if not grid.flags[node] & barriers:
                        yield node, _AT_A_POST + lag + abs(side) / 2 * (not escorting), way

    def _firing_positions(
        self, attacks: Sequence[tuple[float, Enemy]]
    ) -> Iterator[tuple[int, float, Facing]]:
        stage, pierce = self._stage, self._stage.kits[self._seat].pierce
        ranked = [
            (_PER_TIME_LEFT * time - _FOR_A_BOSS * bool(e.most_hits), self._cells_to(e.x, e.y), e)
            for time, e in attacks
        ]
        ranked.sort(key=lambda entry: entry[0] + entry[1])
        for urgency, distance, enemy in ranked[:_MOST_TARGETS]:
            if urgency > ranked[0][0] + ranked[0][1] + 8:
                continue
            target, heading = self._future(enemy, max(distance - 4.5, 2))
            for way in range(4):
                angle = _BY_ANGLE[(way - heading) & 3] * sum(enemy.pace) / 4
                angle += _AT_ARMOUR * deflects(stage, enemy, way ^ 2, pierce)
                yield from self._line(target, way, urgency + angle, enemy.size // CELL)
        if (
            self.prize
            and self.prize.whole
            and self.prize.safe_until < stage.tick + BEAT
            and not self._guards
        ):
            for way in range(4):
                yield from self._line(self.grid.node(*self.prize.position), way, _FOR_THE_PRIZE)

    def _line(
        self, target: int, way: Facing, cost_at_best: float, nearest: int = 2
    ) -> Iterator[tuple[int, float, Facing]]:
        """The places that way from the target, from which it could be shot."""
        flags, steps, barriers = self.grid.flags, self.grid.steps, self._barriers
        step, on_a_base = steps[way], flags[target] & SOLID
        for lane in (0,) if on_a_base else (0, -1, 1):
            node, cost = target + lane * steps[way - 1], cost_at_best + _OFF_LANE * abs(lane)
            for cells in range(1, 1 if lane and flags[node] & SOLID else _LONGEST_LINE):
                node += step
                if on_a_base and cells == 1:
                    continue
                if not 0 <= node < len(flags) or flags[node] & (SOLID | OWN_WALL):
                    break
                cost += _PER_BRICK_IN_LINE * (flags[node] & BRICKS) + _PER_CELL_OF_RANGE * (
                    cells > 4
                )
                if cells >= nearest and not flags[node] & barriers:
                    yield node, cost + (cells == nearest), way ^ 2

    def _future(self, enemy: Enemy, cells: float) -> tuple[int, Facing]:
        """Where it will be once the player has driven so far: straight on, then for the base."""
        grid, stage = self.grid, self._stage
        bulk = (enemy.size - TILE) // 2
        node, way = grid.node(enemy.x + bulk, enemy.y + bulk), enemy.facing
        still = (
            stage.freeze or bulk or enemy.mind in BUSY or (enemy.mind is WAIT and stage.has_rivals)
        )
        for _ in range(0 if still else min(int(cells * sum(enemy.pace) / 10), 24)):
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

    def _hazards(self, sight: Sight) -> dict[int, float]:
        """Other tanks, and the lanes beside a gun, where a shell hits but cannot be shot down."""
        grid, steps = self.grid, self.grid.steps
        stage, player = self._stage, self._player
        hazards = dangers.tolls(stage, grid, sight.hazards)
        partners = [p for p in stage.players if p.team == player.team and p is not player]
        for tank in (*sight.foes, *stage.allies, *partners):
            if tank.phase is LIVE and self._cells_to(tank.x, tank.y) < 15:
                node, span = grid.node(tank.x, tank.y), range(-1, tank.size // CELL)
                for down, across in product(span, span):
                    at = node + down * steps[DOWN] + across
                    hazards[at] = hazards.get(at, 0) + _INTO_A_TANK
                for _ in range(6 * (tank.team != player.team and not stage.freeze)):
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
        barriers, dislikes = self._barriers, self._dislikes
        queue, seen = [(0.0, self._here, -1)], set[int]()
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
                toll = 1 + hazards.get(node + step, 0) + dislikes[(node + step) % _WHIMS]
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
        ways = self._far.best_ways(self.grid.spot(self._here))
        if stage.has_rivals:
            self._whim.shuffle(ways)
        return Course(player.facing if player.facing in ways else next(iter(ways), None))
