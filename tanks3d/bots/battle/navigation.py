"""Which way to drive: towards the destination that is cheapest, counting the way there.

Costs are in cells of driving. They were tuned by playing our own campaign.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import product
from math import inf
from random import Random
from typing import Final, NamedTuple

from tanks3d.bots.battle import dangers
from tanks3d.bots.battle.defence import Attack, Defence
from tanks3d.bots.battle.destinations import Destination, Destinations, cells_between
from tanks3d.bots.battle.foes import Foe
from tanks3d.bots.battle.gunnery import on_the_grid
from tanks3d.bots.battle.node_grid import BELT, BRICKS, ICY, OWN_WALL, SOLID, NodeGrid, barriers_of
from tanks3d.bots.battle.senses import Sight
from tanks3d.rules.battle.actors import LIVE, Base, Player, Tank
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground import routes
from tanks3d.rules.battle.ground.routes import FAR, Routes
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, LEFT_TURN, Facing, main_way, opposite, turn_between, turned
from tanks3d.rules.level import CELL

_MOST_NODES: Final = 600
_BEYOND_SEARCH: Final = 24
_NO_WAY_YET: Final = -1
_SETTLED: Final = -1.0
"""In place of a node's cost, once the search has been there."""

_DIGGING: Final = 2.5
_ON_ICE: Final = 0.75
_ON_A_BELT: Final = (-0.35, 0.2, 1.5, 0.2)
"""Driving with it, across it, against it and across it."""
_WAITING_ON_A_BELT: Final = 4
_THROUGH_OWN_WALL: Final = 48
_REVERSING: Final = 1.0
_INTO_A_TANK: Final = 6
_BESIDE_A_GUN: Final = 1.8
_PER_LATENESS: Final = 1.9
_PER_CELL_FROM_BASE: Final = 0.17
_MOST_DISLIKE: Final = 0.5
_DISLIKES: Final = 251
"""A prime, so that the same dislikes do not fall into columns."""
_ROUGH_BRICK_COST: Final = 3
_LONGEST_ROUGH_ROUTE: Final = 400

# These are distances, in cells.
_GUARDED_CELLS: Final = 14
_SELF_DEFENCE_CELLS: Final = 5
_TANKS_MATTER_WITHIN: Final = 15
_GUNS_MATTER_WITHIN: Final = 6
_AT_THE_POWER_UP: Final = 4

# With more beats than these left of a steel wall or a freeze, the base can be left alone.
_SHOVEL_ENDING: Final = 5
_FREEZE_ENDING: Final = 2


class Course(NamedTuple):
    way: Facing | None
    arrived: bool = False
    """If so, `way` is where to face rather than where to drive."""
    is_rough: bool = False
    """If so, it may lead through barrels."""


class Navigator:
    def __init__(self, stage: Stage, seat: int, guards: bool, whim: Random) -> None:
        self._stage = stage
        self._seat = seat
        self._whim = whim
        self._dislikes = [0.0] * _DISLIKES
        """By node. Against rivals, they make each round go its own way, and favour no side."""
        if stage.has_rivals:
            self._dislikes = [whim.random() * _MOST_DISLIKE for _ in range(_DISLIKES)]
        self.grid = NodeGrid(stage, self.home)
        self._defence = Defence(stage, self.grid, self.home)
        self._destinations = Destinations(stage, seat, self.grid, self._defence)
        self._guards = guards and self._defence.ward is not None
        self._rough_routes = Routes(stage.terrain, ())
        self._rough_routes_until = 0

    @property
    def home(self) -> Base | None:
        """The player's base. It is looked up each time, since a restore replaces the bases."""
        return next(iter(self._stage.bases_of(self._player.team)), None)

    @property
    def base_to_destroy(self) -> Base | None:
        return self._stage.goal.base_to_destroy(self._stage, self._player.team)

    @property
    def _player(self) -> Player:
        return self._stage.players[self._seat]

    @property
    def here(self) -> int:
        return self.grid.node(*on_the_grid(self._stage, self._player))

    def is_its_business(self, foe: Foe) -> bool:
        """A guard leaves alone whatever is no danger yet, to the base or to itself."""
        return (
            not self._guards
            or self._defence.cells_from_ward(foe.x, foe.y) < _GUARDED_CELLS
            or cells_between(self._player, foe.x, foe.y) < _SELF_DEFENCE_CELLS
        )

    def course(self, sight: Sight, cautious: bool) -> Course:
        """A `cautious` course keeps the player within reach of the base."""
        self.grid.refresh()
        self._defence.survey()
        attacks = [self._defence.attack_by(foe) for foe in sight.foes]
        self._defence.expect(attacks if self._must_stay_near(cautious) else ())
        cheapest: dict[int, Destination] = {}
        for destination in self._worth_going_to(attacks):
            known = cheapest.get(destination.node)
            if known is None or destination.cost < known.cost:
                cheapest[destination.node] = destination
        if not cheapest:
            return Course(None)
        if self._are_all_far(cheapest):
            return self._rough_course(cheapest)
        best = self._search(cheapest, self._tolls(sight))
        if best == Course(None, arrived=True):
            return self._last_few_pixels() or best
        return best or self._rough_course(cheapest)

    def _must_stay_near(self, cautious: bool) -> bool:
        home = self.home
        if home is None or home.shovel > _SHOVEL_ENDING or self._stage.freeze > _FREEZE_ENDING:
            return False
        return self._guards or (cautious and not self.base_to_destroy)

    def _worth_going_to(self, attacks: Sequence[Attack]) -> Iterator[Destination]:
        errand = self._stage.goal.place_to_reach(self._stage, self._player)
        if errand is not None:
            yield Destination(self.grid.node_at(errand), cost=0)
            return
        destinations = self._destinations
        targets = [attack for attack in attacks if self.is_its_business(attack.foe)]
        yield from destinations.to_shoot_foes(self._those_that_matter(targets))
        base = self.base_to_destroy
        if base and not self._guards:
            yield from destinations.to_shoot_base(base)
        if self._stage.allies or (self._guards and not targets):
            yield from destinations.posts()
        if not self._guards:
            yield from destinations.to_pick_up(attacks)

    def _those_that_matter(self, attacks: Sequence[Attack]) -> Sequence[Attack]:
        """All of them, unless the goal has a place to keep clear. Then, the nearest to that."""
        place = self._stage.goal.place_to_clear(self._stage, self._player)
        if place is None:
            return attacks
        column, row = place

        def distance(attack: Attack) -> int:
            return abs(attack.foe.x - column * CELL) + abs(attack.foe.y - row * CELL)

        return sorted(attacks, key=distance)[:1]

    def _are_all_far(self, destinations: dict[int, Destination]) -> bool:
        column, row = self.grid.spot(self.here)
        spots = map(self.grid.spot, destinations)
        return all(abs(x - column) + abs(y - row) > _BEYOND_SEARCH for x, y in spots)

    def _last_few_pixels(self) -> Course | None:
        """The nearest node to a power-up can still be too far to take it."""
        player = self._player
        item = self._stage.power_up
        if item and cells_between(player, item.x, item.y) < _AT_THE_POWER_UP:
            return Course(main_way(item.x - player.x, item.y - player.y))
        return None

    def _tolls(self, sight: Sight) -> dict[int, float]:
        """The extra cost of each node that is near a hazard, a tank or a gun."""
        stage = self._stage
        player = self._player
        tolls = defaultdict(float, dangers.tolls(stage, self.grid, sight.hazards))
        for foe in sight.foes:
            if cells_between(player, foe.x, foe.y) < _TANKS_MATTER_WITHIN:
                self._add_tank(tolls, foe)
                if not stage.freeze:
                    self._add_gun(tolls, foe)
        for friend in (*stage.allies, *stage.players):
            is_a_friend = friend is not player and friend.team == player.team
            is_near = cells_between(player, friend.x, friend.y) < _TANKS_MATTER_WITHIN
            if is_a_friend and is_near and friend.phase is LIVE:
                self._add_tank(tolls, friend)
        return tolls

    def _add_tank(self, tolls: dict[int, float], tank: Foe | Tank) -> None:
        node = self.grid.node(tank.x, tank.y)
        for down, across in product(range(-1, tank.size // CELL), repeat=2):
            tolls[node + down * self.grid.steps[DOWN] + across] += _INTO_A_TANK

    def _add_gun(self, tolls: dict[int, float], foe: Foe) -> None:
        """In the lanes beside a gun's own, its shell hits but cannot be shot down."""
        grid = self.grid
        node = grid.node(foe.x, foe.y)
        aside = grid.steps[turned(foe.facing, LEFT_TURN)]
        for _ in range(_GUNS_MATTER_WITHIN):
            node += grid.steps[foe.facing]
            if grid.flags[node] & SOLID:
                break
            tolls[node - aside] += _BESIDE_A_GUN
            tolls[node + aside] += _BESIDE_A_GUN

    def _cost_of_going(self, destination: Destination, driven: float, to_beat: float) -> float:
        """All that speaks against a destination, once the cost of the way there is known.

        It stops adding up once the cost has reached `to_beat`.
        """
        spot = self.grid.spot(destination.node)
        from_base = self._defence.cells_from_ward(spot[0] * CELL, spot[1] * CELL)
        total = driven + destination.cost + _PER_CELL_FROM_BASE * from_base
        if self.grid.flags[destination.node] & BELT:
            total += _WAITING_ON_A_BELT
        if total >= to_beat:
            return total
        return total + _PER_LATENESS * self._defence.lateness(spot, driven)

    def _search(
        self, destinations: dict[int, Destination], tolls: dict[int, float]
    ) -> Course | None:
        """Dijkstra's search outwards from the player, until nothing could beat the best found."""
        grid = self.grid
        flags_of = grid.flags
        dislikes = self._dislikes
        ways = tuple(enumerate(grid.steps))
        barriers = barriers_of(self._player)
        backwards = opposite(self._player.facing)
        least = min(destination.cost for destination in destinations.values())
        best = None
        best_cost = float(FAR)
        queue = [(0.0, self.here, _NO_WAY_YET)]
        cheapest_way_to = [inf] * len(flags_of)
        nodes_left = _MOST_NODES
        while queue and nodes_left:
            driven, node, first_way = heappop(queue)
            if driven + least >= best_cost:
                break
            if cheapest_way_to[node] == _SETTLED:
                continue
            cheapest_way_to[node] = _SETTLED
            nodes_left -= 1
            is_the_start = first_way == _NO_WAY_YET
            if node in destinations and driven + destinations[node].cost < best_cost:
                destination = destinations[node]
                cost = self._cost_of_going(destination, driven, best_cost)
                if cost < best_cost:
                    best_cost = cost
                    best = Course(destination.facing, True) if is_the_start else Course(first_way)
            for way, step in ways:
                following = node + step
                if cheapest_way_to[following] <= driven:
                    continue
                flags = flags_of[following]
                if flags & barriers:
                    continue
                toll = 1.0 + tolls.get(following, 0.0) + dislikes[following % _DISLIKES]
                if flags:
                    toll += _toll_of_terrain(flags)
                    if flags & BELT:
                        toll += _toll_of_belt(grid.belt_at(following), way)
                if is_the_start and way == backwards:
                    toll += _REVERSING
                further = driven + toll
                if further > cheapest_way_to[following]:
                    continue
                if flags & BRICKS and not grid.can_dig(node, way):  # last, since it is slow
                    continue
                cheapest_way_to[following] = further
                heappush(queue, (further, following, way if is_the_start else first_way))
        return best

    def _rough_course(self, destinations: dict[int, Destination]) -> Course:
        """Nothing is within the careful search, so follow a rough route over the whole field."""
        stage = self._stage
        player = self._player
        if stage.tick >= self._rough_routes_until:
            self._rough_routes_until = stage.tick + BEAT
            self._rough_routes = Routes(
                stage.terrain,
                map(self.grid.spot, destinations),
                _ROUGH_BRICK_COST,
                routes.SOLID if player.floats else routes.IMPASSABLE,
                most=_LONGEST_ROUGH_ROUTE,
            )
        ways = self._rough_routes.best_ways(self.grid.spot(self.here))
        if stage.has_rivals:
            self._whim.shuffle(ways)
        if player.facing in ways:
            return Course(player.facing, is_rough=True)
        return Course(ways[0] if ways else None, is_rough=True)


def _toll_of_belt(belt: Facing | None, way: Facing) -> float:
    return 0 if belt is None else _ON_A_BELT[turn_between(belt, way)]


@cache
def _toll_of_terrain(flags: int) -> float:
    toll = 0.0
    if flags & BRICKS:
        toll += _DIGGING
    if flags & ICY:
        toll += _ON_ICE
    if flags & OWN_WALL:
        toll += _THROUGH_OWN_WALL
    return toll
