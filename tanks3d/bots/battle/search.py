"""Dijkstra's search outwards from the player, for the destination that costs least in all.

Costs are in cells of driving. They were tuned by playing our own campaign.
"""

from functools import cache
from heapq import heappop, heappush
from math import inf
from typing import Final, NamedTuple

from tanks3d.bots.battle.defence import Defence
from tanks3d.bots.battle.destinations import Destination
from tanks3d.bots.battle.node_grid import BELT, BRICKS, ICY, OWN_WALL, NodeGrid, barriers_of
from tanks3d.rules.battle.actors import Player
from tanks3d.rules.battle.ground.routes import FAR
from tanks3d.rules.buttons import Facing, opposite, turn_between
from tanks3d.rules.level import CELL

MOST_NODES: Final = 600
DISLIKE_COUNT: Final = 251
"""A prime, so that the same dislikes do not fall into columns."""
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
_PER_LATENESS: Final = 1.9
_PER_CELL_FROM_BASE: Final = 0.17


class Course(NamedTuple):
    way: Facing | None
    arrived: bool = False
    """If so, `way` is where to face rather than where to drive."""
    is_rough: bool = False
    """If so, it may lead through barrels."""


class Tolls(NamedTuple):
    """What nodes cost besides their terrain."""

    dangers: dict[int, float]
    dislikes: list[float]
    """These repeat all over the field."""


class Search:
    """One search, which can be done in parts.

    It is over once nothing could beat the best course found, or it has seen `MOST_NODES`.
    """

    def __init__(
        self,
        grid: NodeGrid,
        defence: Defence,
        player: Player,
        start: int,
        destinations: dict[int, Destination],
        tolls: Tolls,
    ) -> None:
        self._grid = grid
        self._defence = defence
        self._barriers = barriers_of(player)
        self._backwards = opposite(player.facing)
        self._tolls = tolls
        self.destinations = destinations
        self._least_destination_cost = min(
            destination.cost for destination in destinations.values()
        )
        self.best: Course | None = None
        self._best_cost = float(FAR)
        self._queue = [(0.0, start, _NO_WAY_YET)]
        """The cost of the way to a node, the node, and the first step of that way."""
        self._cheapest_way_to = [inf] * len(grid.flags)
        self._nodes_left = MOST_NODES

    @property
    def is_over(self) -> bool:
        return not self._queue or not self._nodes_left

    def go_on(self, most_nodes: int) -> None:
        # This loop is most of the bot's time, so it keeps what it needs in local names.
        grid = self._grid
        flags_of = grid.flags
        ways = tuple(enumerate(grid.steps))
        barriers = self._barriers
        dangers, dislikes = self._tolls
        destinations = self.destinations
        queue = self._queue
        cheapest_way_to = self._cheapest_way_to
        nodes_left = min(most_nodes, self._nodes_left)
        self._nodes_left -= nodes_left
        while queue and nodes_left:
            driven, node, first_way = heappop(queue)
            if driven + self._least_destination_cost >= self._best_cost:
                queue.clear()
                return
            if cheapest_way_to[node] == _SETTLED:
                continue
            cheapest_way_to[node] = _SETTLED
            nodes_left -= 1
            if node in destinations and driven + destinations[node].cost < self._best_cost:
                self._consider(destinations[node], driven, first_way)
            is_the_start = first_way == _NO_WAY_YET
            for way, step in ways:
                following = node + step
                if cheapest_way_to[following] <= driven:
                    continue
                flags = flags_of[following]
                if flags & barriers:
                    continue
                toll = 1.0 + dangers.get(following, 0.0) + dislikes[following % DISLIKE_COUNT]
                if flags:
                    toll += _toll_of_terrain(flags)
                    if flags & BELT:
                        toll += _toll_of_belt(grid.belt_at(following), way)
                if is_the_start and way == self._backwards:
                    toll += _REVERSING
                further = driven + toll
                if further > cheapest_way_to[following]:
                    continue
                if flags & BRICKS and not grid.can_dig(node, way):  # last, since it is slow
                    continue
                cheapest_way_to[following] = further
                heappush(queue, (further, following, way if is_the_start else first_way))

    def _consider(self, destination: Destination, driven: float, first_way: Facing) -> None:
        """Add up all that speaks against a destination, and take it if it is the best so far."""
        spot = self._grid.spot(destination.node)
        from_base = self._defence.cells_from_ward(spot[0] * CELL, spot[1] * CELL)
        cost = driven + destination.cost + _PER_CELL_FROM_BASE * from_base
        if self._grid.flags[destination.node] & BELT:
            cost += _WAITING_ON_A_BELT
        if cost >= self._best_cost:  # lateness is slow to work out, and can only add
            return
        cost += _PER_LATENESS * self._defence.lateness(spot, driven)
        if cost >= self._best_cost:
            return
        self._best_cost = cost
        if first_way == _NO_WAY_YET:
            self.best = Course(destination.facing, arrived=True)
        else:
            self.best = Course(first_way)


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
