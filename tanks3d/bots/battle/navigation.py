"""Which way to drive: towards the destination that is cheapest, counting the way there.

Costs are in cells of driving. They were tuned by playing our own campaign.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Final

from tanks3d.bots.battle import dangers
from tanks3d.bots.battle.defence import Attack, Defence
from tanks3d.bots.battle.destinations import Destination, Destinations, cells_between
from tanks3d.bots.battle.foes import Foe
from tanks3d.bots.battle.gunnery import on_the_grid
from tanks3d.bots.battle.node_grid import SOLID, NodeGrid
from tanks3d.bots.battle.search import DISLIKE_COUNT, Course, Search, Tolls
from tanks3d.bots.battle.senses import Sight
from tanks3d.rules.battle.actors import LIVE, Base, Player, Tank
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.ground import routes
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, LEFT_TURN, main_way, turned
from tanks3d.rules.level import CELL

_BEYOND_SEARCH: Final = 24

_INTO_A_TANK: Final = 6
_BESIDE_A_GUN: Final = 1.8
_MOST_DISLIKE: Final = 0.5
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


class Navigator:
    def __init__(self, stage: Stage, seat: int, guards: bool, whim: Random) -> None:
        self._stage = stage
        self._seat = seat
        self._whim = whim
        self._dislikes = [0.0] * DISLIKE_COUNT
        """By node. Against rivals, they make each round go its own way, and favour no side."""
        if stage.has_rivals:
            self._dislikes = [whim.random() * _MOST_DISLIKE for _ in range(DISLIKE_COUNT)]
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

    def plan(self, sight: Sight, cautious: bool) -> Course | Search:
        """A course, or else the search for one. A `cautious` one stays within reach of the base."""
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
        tolls = Tolls(self._tolls_of_dangers(sight), self._dislikes)
        return Search(self.grid, self._defence, self._player, self.here, cheapest, tolls)

    def course_from(self, search: Search) -> Course:
        """Call once the search is over."""
        best = search.best
        if best == Course(None, arrived=True):
            return self._last_few_pixels() or best
        return best or self._rough_course(search.destinations)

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

    def _tolls_of_dangers(self, sight: Sight) -> dict[int, float]:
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
