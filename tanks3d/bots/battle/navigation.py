"""Where to go: the cheapest place from which to shoot the most pressing enemy."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Enemy, Player
from tanks3d.rules.battle.routes import FAR, SOLID, Routes
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import BEAT
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import BRICK, ICE, WATER, ring

_BRICK, _WATER, _SOLID, _ICE, _WALL = 1, 2, 4, 8, 16
_FLAGS: Final = bytes(
    _SOLID if kind in SOLID else {BRICK: _BRICK, WATER: _WATER, ICE: _ICE}.get(kind, 0)
    for kind in range(256)
)
_MOST_NODES: Final = 600
_MOST_TARGETS: Final = 5
_LONGEST_LINE: Final = 13


@dataclass
class Weights:
    """Costs, in cells of driving."""

    digging: float = 3.0
    ice: float = 0.6
    reversing: float = 1.0
    exposure: float = 2.0
    urgency: float = 2.0
    straight: float = 0.4
    turned_away: float = 3.0
    lead: float = 0.12
    lead_from: float = 4.0
    away_from_base: float = 0.2
    range: float = 0.5
    brick_in_line: float = 3.0
    crossing_shot: float = 2.0
    chasing: float = 3.0
    off_lane: float = 2.5
    way_back: float = 0.6
    daring: float = 6.0
    post: float = 14.0
    lateness: float = 1.5
    driven: float = 0.3
    margin: float = 4.0
    panic: float = 10.0
    cone: float = 0.2
    guard: float = 90.0


WEIGHTS: Final = Weights()


class Course(NamedTuple):
    way: Facing | None
    arrived: bool = False
    """If so, `way` is where to face rather than where to drive."""


class Navigator:
    def __init__(self, stage: Stage, player: Player) -> None:
        self._stage, self._player = stage, player
        stride = stage.terrain.cell_stride
        self._steps = (-stride, 1, stride, -1)
        self._revision = self._routed_at = self._far_routed_at = -FAR
        self._tiles = b""
        self.patient_until = 0
        self._to_posts: dict[Facing, Routes] = {}
        self._deadlines: dict[Facing, float] = {}
        self._to_lanes = self._far = Routes(stage.terrain, ())

    def node(self, x: int, y: int) -> int:
        """The nearest grid position, as an index into the terrain's cells."""
        return self._stage.terrain.cell_index(x + 4, y + 4)

    def _spot(self, node: int) -> tuple[int, int]:
        row, column = divmod(node, self._steps[2])
        return column - 1, row - 1

    def _survey(self) -> None:
        """For each tank position, the flags of its four cells together."""
        stage, terrain = self._stage, self._stage.terrain
        if terrain.revision != self._revision:
            self._revision, flags = terrain.revision, terrain.cells.translate(_FLAGS)
            for column, row in filter(stage.level.holds, ring(stage.level.base, 1)):
                at = terrain.cell_index(column * 8, row * 8)
                flags[at] |= _WALL * (flags[at] == _BRICK)
            number = int.from_bytes(flags, "little")
            number |= number >> 8
            number |= number >> 8 * terrain.cell_stride
            self._tiles = number.to_bytes(len(flags), "little")
        if stage.tick >= self._routed_at + 2 * BEAT:
            self._routed_at = stage.tick
            self._to_lanes = Routes(terrain, map(self._spot, self._lanes()), 4, most=90)
            column, row = stage.level.base
            posts = {way: (column + 4 * DX[way], row + 4 * DY[way]) for way in range(4)}
            self._to_posts = {
                way: Routes(
                    terrain, [(x + DY[way] * n, y + DX[way] * n) for n in (-1, 0, 1)], 4, most=90
                )
                for way, (x, y) in posts.items()
                if stage.level.holds((x + 1, y + 1))
            }

    def _lanes(self) -> list[int]:
        """The positions from which nothing but its own wall shields the base."""
        lanes, tiles = [], self._tiles
        for step in self._steps:
            node = self.node(*self._stage.base_position) + step
            for cells in range(2, 2 * _LONGEST_LINE):
                node += step
                if (
                    not 0 <= node < len(tiles)
                    or tiles[node] & _SOLID
                    or (cells > 4 and tiles[node] & _BRICK)
                ):
                    break
                lanes.append(node)
        return lanes

    def _from_base(self, x: int, y: int) -> float:
        return (abs(x - self._stage.base_position[0]) + abs(y - self._stage.base_position[1])) / 8

    def head_start(self, enemy: Enemy) -> float:
        """About how many cells the player could drive before this enemy harms the base."""
        spot, straight = (enemy.x + 4 >> 3, enemy.y + 4 >> 3), self._from_base(enemy.x, enemy.y)
        to_lane = min(self._to_lanes.cost(spot), straight + 12)
        ahead = self._to_lanes.cost((spot[0] + DX[enemy.facing], spot[1] + DY[enemy.facing]))
        closing = (
            ahead < to_lane
            or self._from_base(enemy.x + DX[enemy.facing], enemy.y + DY[enemy.facing]) < straight
        )
        cells = to_lane + WEIGHTS.straight * straight + WEIGHTS.turned_away * (not closing)
        return cells * 6 / sum(enemy.pace)

    def _side_of(self, enemy: Enemy) -> Facing:
        """From which side of the base it is likely to attack."""
        across, down = (
            enemy.x - self._stage.base_position[0],
            enemy.y - self._stage.base_position[1],
        )
        if abs(across) < max(abs(down) * WEIGHTS.cone, 9):
            return 2 if down > 0 else 0
        return 1 if across > 0 else 3

    def _lateness(self, node: int, driven: float) -> float:
        """By how much the player, having driven here, would be too late to defend each side."""
        spot, late = self._spot(node), 0.0
        for way, start in self._deadlines.items():
            home = min(self._to_posts[way].cost(spot), 60)
            late += max(home + driven * WEIGHTS.driven - start + WEIGHTS.margin, 0) * (
                1 + WEIGHTS.panic / (start + 6)
            )
        return late

    def _future(self, enemy: Enemy, cells: float) -> tuple[int, Facing]:
        """Where it will be once the player has driven so far: straight on, then towards the base."""
        node, way = self.node(enemy.x, enemy.y), enemy.facing
        for _ in range(
            0 if self._stage.freeze else min(int(cells * sum(enemy.pace) * WEIGHTS.lead), 24)
        ):
            if self._tiles[node + self._steps[way]] & ~_ICE:
                (column, row), (base_x, base_y) = self._spot(node), self._stage.level.base
                way = (2 if row < base_y else 0) if way & 1 else (1 if column < base_x else 3)
                if not enemy.hunting or self._tiles[node + self._steps[way]] & ~_ICE:
                    return node, way
            node += self._steps[way]
        return node, way

    def _goals(self, enemies: Sequence[Enemy]) -> dict[int, tuple[float, Facing | None]]:
        stage, player, tiles, steps = self._stage, self._player, self._tiles, self._steps
        goals: dict[int, tuple[float, Facing | None]] = {}

        def offer(node: int, cost: float, facing: Facing | None) -> None:
            if cost < goals.get(node, (FAR,))[0]:
                goals[node] = cost, facing

        starts = sorted((self.head_start(enemy), enemy.slot, enemy) for enemy in enemies)
        self._deadlines = {self._side_of(enemy): start for start, _, enemy in reversed(starts)}
        self._deadlines = {
            way: start for way, start in self._deadlines.items() if way in self._to_posts
        }
        if stage.tick >= self.patient_until or stage.freeze > 2 or stage.shovel > 5:
            self._deadlines = {}
        ranked = [
            (WEIGHTS.urgency * start, (abs(e.x - player.x) + abs(e.y - player.y)) / 8, e)
            for start, _, e in starts
        ]
        ranked.sort(key=lambda entry: entry[0] + entry[1])
        for urgency, distance, enemy in ranked[:_MOST_TARGETS]:
            if urgency > ranked[0][0] + ranked[0][1] + 8:
                continue
            target, heading = self._future(enemy, max(distance - WEIGHTS.lead_from, 2))
            for way, step in enumerate(steps):
                angle = (0, WEIGHTS.crossing_shot, WEIGHTS.chasing, WEIGHTS.crossing_shot)[
                    (way - heading) & 3
                ]
                for lane in (0, -1, 1):
                    node = target + lane * steps[way - 1]
                    cost = urgency + angle * sum(enemy.pace) / 4 + WEIGHTS.off_lane * abs(lane)
                    if tiles[node] & _SOLID and lane:
                        continue
                    for cells in range(1, _LONGEST_LINE):
                        node += step
                        if tiles[node] & (_SOLID | _WALL):
                            break
                        cost += WEIGHTS.brick_in_line * (tiles[node] & _BRICK) + WEIGHTS.range * (
                            cells > 4
                        )
                        if cells > 1 and not tiles[node] & _WATER:
                            offer(node, cost + (cells == 2), way ^ 2)
        soonest = starts[0][0] + stage.ticks_left(stage.freeze) / 12 if starts else 40
        if item := stage.power_up:
            errand = (abs(item.x - player.x) + abs(item.y - player.y)) / 8 + self._from_base(
                item.x, item.y
            ) * WEIGHTS.way_back
            if errand < soonest + WEIGHTS.daring:
                for across in (-8, 0, 8):
                    for down in (-8, 0, 8):
                        offer(self.node(item.x + across, item.y + down), 0, None)
        column, row = stage.level.base
        for way, start in self._deadlines.items():
            post = self.node((column + 4 * DX[way]) * 8, (row + 4 * DY[way]) * 8)
            offer(post, WEIGHTS.urgency * start + WEIGHTS.post, way)
        if stage.enemies_sent < len(stage.roster) and row >= 4 and stage.tick < self.patient_until:
            offer(self.node(column * 8, row * 8 - 48), WEIGHTS.guard, 0)
        return goals

    def _hazards(self, enemies: Sequence[Enemy]) -> dict[int, float]:
        player, steps, tiles = self._player, self._steps, self._tiles
        hazards: dict[int, float] = {}
        others = [
            other for other in self._stage.players if other is not player and other.phase is LIVE
        ]
        for tank in (*enemies, *others):
            if abs(tank.x - player.x) + abs(tank.y - player.y) < 120:
                node = self.node(tank.x, tank.y)
                for row in (steps[0], 0, steps[2]):
                    for at in (node + row - 1, node + row, node + row + 1):
                        hazards[at] = hazards.get(at, 0) + 6
                for _ in range(6 * (isinstance(tank, Enemy) and not self._stage.freeze)):
                    node += steps[tank.facing]
                    if tiles[node] & _SOLID:
                        break
                    for at in (node - steps[tank.facing - 1], node + steps[tank.facing - 1]):
                        hazards[at] = hazards.get(at, 0) + WEIGHTS.exposure
        return hazards

    def _can_dig(self, node: int, way: Facing) -> bool:
        """A shell takes an outer piece of a brick only along with the inner one beside it."""
        column, row = self._spot(node)
        at, dx, dy = self._stage.terrain.at, DX[way], DY[way]
        for depth in (10, 14):
            x, y = column * 8 + 8 + dx * depth, row * 8 + 8 + dy * depth
            for side in (-1, 1):
                if (
                    at(x + dy * side * 6, y + dx * side * 6)
                    == BRICK
                    != at(x + dy * side * 2, y + dx * side * 2)
                ):
                    return False
        return True

    def course(self, enemies: Sequence[Enemy]) -> Course:
        self._survey()
        goals, hazards = self._goals(enemies), self._hazards(enemies)
        if not goals:
            return Course(None)
        player, tiles, weights = self._player, self._tiles, WEIGHTS
        cheapest, (base_x, base_y) = min(cost for cost, _ in goals.values()), self._stage.level.base
        best, best_cost = None, float(FAR)
        queue, seen = [(0.0, self.node(player.x, player.y), -1)], set[int]()
        while queue and len(seen) < _MOST_NODES:
            cost, node, first = heappop(queue)
            if cost + cheapest >= best_cost:
                break
            if node in seen:
                continue
            seen.add(node)
            if goal := goals.get(node):
                column, row = self._spot(node)
                total = (
                    cost
                    + goal[0]
                    + weights.away_from_base * (abs(column - base_x) + abs(row - base_y))
                )
                if total < best_cost:
                    total += weights.lateness * self._lateness(node, cost)
                if total < best_cost:
                    best, best_cost = Course(goal[1], True) if first < 0 else Course(first), total
            for way, step in enumerate(self._steps):
                flags = tiles[node + step]
                if flags & (_SOLID | _WATER) or node + step in seen:
                    continue
                toll = 1 + hazards.get(node + step, 0)
                if flags:
                    if flags & _BRICK and not self._can_dig(node, way):
                        continue
                    toll += (
                        weights.digging * (flags & _BRICK)
                        + weights.ice * (flags & _ICE > 0)
                        + 3 * (flags & _WALL)
                    )
                if first < 0 and way == player.facing ^ 2:
                    toll += weights.reversing
                heappush(queue, (cost + toll, node + step, way if first < 0 else first))
        if best == Course(None, True) and (item := self._stage.power_up):
            across, down = item.x - player.x, item.y - player.y  # the last few pixels
            return Course(
                (1 if across > 0 else 3) if abs(across) > abs(down) else (2 if down > 0 else 0)
            )
        return best or self._far_course(goals)

    def _far_course(self, goals: dict[int, tuple[float, Facing | None]]) -> Course:
        """Nothing is within the careful search, so follow a rough route over the whole field."""
        stage, player = self._stage, self._player
        if stage.tick >= self._far_routed_at + BEAT:
            self._far_routed_at = stage.tick
            self._far = Routes(stage.terrain, map(self._spot, goals), 3, most=400)
        ways = self._far.best_ways((player.x + 4 >> 3, player.y + 4 >> 3))
        return Course(player.facing if player.facing in ways else next(iter(ways), None))
