"""Laying out Onslaught's field from a seed."""

from collections.abc import Callable, Iterator
from typing import Final

from tanks3d.rules.battle.modes.onslaught import WALL_TILES, OnslaughtRules
from tanks3d.rules.buttons import (
    DOWN,
    DX,
    DY,
    FACINGS,
    LEFT,
    LEFT_TURN,
    RIGHT,
    RIGHT_TURN,
    UP,
    turned,
)
from tanks3d.rules.dice import Dice
from tanks3d.rules.level import THEMES, TILE_CELLS, Level, Spot
from tanks3d.rules.terrain_table import terrain_named

_EMPTY: Final = terrain_named("empty").symbol
_BRICK: Final = terrain_named("brick").symbol
_STEEL: Final = terrain_named("steel").symbol
_WATER: Final = terrain_named("water").symbol
_TREES: Final = terrain_named("trees").symbol

_AROUND: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""A tile's neighbours, clockwise from above. Sides and corners alternate."""
_WALL_WAYS: Final = (UP, RIGHT, RIGHT, DOWN, LEFT, LEFT)
"""Walls run across the field twice as often as along it."""
_TRIES_PER_TILE: Final = 40
_LAST_RESORTS: Final = 3
"""Shapes may stop fitting on a crowded field, so the last tries put tiles wherever they can."""

# These are in tiles.
_WALL_LEGS: Final = range(1, 3)
_LEG_LENGTHS: Final = range(2, 5)
_BUNKER_LENGTH: Final = 2
_PATCH_SIZES: Final = range(7, 16)
_PATCH_ACROSS: Final = range(-3, 4)
_PATCH_DOWN: Final = range(-2, 3)
_PATCH_RAGGEDNESS: Final = 3
_YARD_HALF_WIDTH: Final = 3
_YARD_DEPTH: Final = 3
_BASE_TO_PLAYER: Final = 2
_HOME_ROWS: Final = 4
"""Rows at the bottom where no enemy starts, besides the lower third of the field."""


class _Plan:
    """The field in tiles, as it is being laid out."""

    def __init__(self, rules: OnslaughtRules, dice: Dice) -> None:
        self._dice = dice
        self.width = rules.width
        self.height = rules.height
        self.base = rules.width // 2, rules.height - 1
        self.spots = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.tiles: dict[Spot, str] = {}
        self.kept_clear: set[Spot] = set()

    def _is_open(self, x: int, y: int) -> bool:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.tiles.get((x, y), _TREES) == _TREES

    def _can_block(self, spot: Spot) -> bool:
        """Only if the open tiles beside it still join up around it, which keeps all connected."""
        is_open = [self._is_open(spot[0] + x, spot[1] + y) for x, y in _AROUND]
        open_sides = [side for side in range(0, len(_AROUND), 2) if is_open[side]]
        joined_to_the_last = [
            side for side in open_sides if is_open[side - 1] and is_open[side - 2]
        ]
        return len(open_sides) - len(joined_to_the_last) <= 1

    def fortify(self, most_steel: int) -> int:
        """Wall the base in, clear a yard around it, and say how many tiles of steel that took."""
        x, y = self.base
        self.tiles = {(x + across, y - up): _BRICK for across in (-1, 0, 1) for up in (0, 1)}
        self.tiles[self.base] = _EMPTY
        yard = range(x - _YARD_HALF_WIDTH, x + _YARD_HALF_WIDTH + 1)
        self.kept_clear = {(column, y - up) for column in yard for up in range(_YARD_DEPTH)}
        # Steel across each of the three lines to the base stops shots from far away.
        shields = [(x, y - _YARD_DEPTH), (yard[0] - 1, y), (yard[-1] + 1, y)][:most_steel]
        self.tiles |= dict.fromkeys(shields, _STEEL)
        return len(shields)

    def choose_spawns(self, count: int) -> list[Spot]:
        first_home_row = min(self.height * 2 // 3, self.base[1] - _HOME_ROWS)
        free = [(x, y) for x, y in self.spots if y < first_home_row]
        spawns = [free.pop(self._dice.roll(len(free))) for _ in range(count)]
        self.kept_clear.update(spawns)
        return spawns

    def wall(self) -> Iterator[Spot]:
        """A straight run, or one with a corner."""
        x, y = self._dice.pick(self.spots)
        way = self._dice.pick(_WALL_WAYS)
        for _ in range(self._dice.pick(_WALL_LEGS)):
            for _ in range(self._dice.pick(_LEG_LENGTHS)):
                yield x, y
                x, y = x + DX[way], y + DY[way]
            way = turned(way, self._dice.pick((RIGHT_TURN, LEFT_TURN)))

    def bunker(self) -> Iterator[Spot]:
        x, y = self._dice.pick(self.spots)
        way = self._dice.pick(FACINGS)
        return ((x + DX[way] * step, y + DY[way] * step) for step in range(_BUNKER_LENGTH))

    def patch(self) -> Iterator[Spot]:
        """A lake or a wood: a ragged oval, wider than it is high."""
        x, y = self._dice.pick(self.spots)

        def farness(offset: tuple[int, int]) -> int:
            across, down = offset
            return across**2 + 2 * down**2 + self._dice.roll(_PATCH_RAGGEDNESS)

        offsets = [(across, down) for down in _PATCH_DOWN for across in _PATCH_ACROSS]
        offsets.sort(key=farness)
        size = self._dice.pick(_PATCH_SIZES)
        return ((x + across, y + down) for across, down in offsets[:size])

    def _can_take(self, spot: Spot, symbol: str) -> bool:
        if not self._is_open(*spot) or spot in self.tiles or spot in self.kept_clear:
            return False
        return symbol == _TREES or self._can_block(spot)

    def scatter(self, symbol: str, count: int, shape: Callable[[], Iterator[Spot]]) -> None:
        """Lay that many tiles, in shapes at random places."""
        left = count
        for attempt in range(_TRIES_PER_TILE * count):
            is_last_resort = attempt >= _TRIES_PER_TILE * left - _LAST_RESORTS
            for spot in self.spots if is_last_resort else shape():
                if not left:
                    return
                if self._can_take(spot, symbol):
                    self.tiles[spot] = symbol
                    left -= 1

    def rows_of_cells(self) -> tuple[str, ...]:
        rows = []
        for y in range(self.height):
            row = "".join(TILE_CELLS * self.tiles.get((x, y), _EMPTY) for x in range(self.width))
            rows += [row] * TILE_CELLS
        return tuple(rows)


def _in_cells(x: int, y: int) -> Spot:
    return TILE_CELLS * x, TILE_CELLS * y


def random_field(rules: OnslaughtRules, seed: int) -> Level:
    dice = Dice(seed)
    plan = _Plan(rules, dice)
    steel_used = plan.fortify(rules.steel)
    spawns = plan.choose_spawns(rules.enemies)
    plan.scatter(_WATER, rules.water, plan.patch)
    plan.scatter(_STEEL, rules.steel - steel_used, plan.bunker)
    plan.scatter(_BRICK, rules.brick - WALL_TILES, plan.wall)
    plan.scatter(_TREES, rules.trees, plan.patch)
    x, y = plan.base
    return Level(
        name=f"Seed {seed}",
        cells=plan.rows_of_cells(),
        base=_in_cells(x, y),
        player_spawns=(_in_cells(x - _BASE_TO_PLAYER, y), _in_cells(x + _BASE_TO_PLAYER, y)),
        enemy_spawns=tuple(_in_cells(*spawn) for spawn in spawns),
        theme=dice.pick(THEMES),
    )
