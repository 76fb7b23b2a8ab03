"""Laying out Onslaught's field from a seed."""

from collections.abc import Callable, Iterator
from typing import Final

from tanks3d.rules.battle.modes.onslaught import WALL_TILES, OnslaughtRules
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.dice import Dice
from tanks3d.rules.level import THEMES, Level, Spot
from tanks3d.rules.terrain_table import terrain_named

_EMPTY: Final = terrain_named("empty").symbol
_BRICK: Final = terrain_named("brick").symbol
_STEEL: Final = terrain_named("steel").symbol
_WATER: Final = terrain_named("water").symbol
_TREES: Final = terrain_named("trees").symbol
_AROUND: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_HOME_TILES: Final = 4
"""Rows at the bottom where no enemy starts, besides the lower third of the field."""


class _Plan:
    """The field in tiles, as it is being laid out."""

    def __init__(self, rules: OnslaughtRules, dice: Dice) -> None:
        self.width, self.height, self._dice = rules.width, rules.height, dice
        self.spots = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.tiles: dict[Spot, str] = {}
        self.kept_clear: set[Spot] = set()

    def _open(self, x: int, y: int) -> bool:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.tiles.get((x, y), _TREES) == _TREES

    def _can_block(self, spot: Spot) -> bool:
        """Only if the open tiles beside it still join up around it, which keeps all connected."""
        ring = [self._open(spot[0] + x, spot[1] + y) for x, y in _AROUND]
        sides = sum(ring[::2])
        joins = sum(ring[side - 2] and ring[side - 1] and ring[side] for side in range(0, 8, 2))
        return sides - joins <= 1

    def wall(self) -> Iterator[Spot]:
        """A straight run, or one with a corner."""
        (x, y), way = self._dice.pick(self.spots), self._dice.pick((0, 1, 1, 2, 3, 3))
        for _ in range(1 + self._dice.roll(2)):
            for _ in range(2 + self._dice.roll(3)):
                yield x, y
                x, y = x + DX[way], y + DY[way]
            way = (way + self._dice.pick((1, 3))) & 3

    def bunker(self) -> Iterator[Spot]:
        (x, y), way = self._dice.pick(self.spots), self._dice.roll(4)
        return ((x + DX[way] * step, y + DY[way] * step) for step in range(2))

    def patch(self) -> Iterator[Spot]:
        """A rounded lake or wood."""
        x, y = self._dice.pick(self.spots)
        near = [(across, down) for down in range(-2, 3) for across in range(-3, 4)]
        near.sort(key=lambda at: at[0] ** 2 + 2 * at[1] ** 2 + self._dice.roll(3))
        return ((x + across, y + down) for across, down in near[: 7 + self._dice.roll(9)])

    def scatter(self, symbol: str, count: int, shape: Callable[[], Iterator[Spot]]) -> None:
        for attempt in range(40 * count):
            # Shapes may stop fitting on a crowded field; the last tiles then go wherever they can.
            for spot in shape() if attempt < 40 * count - 3 else self.spots:
                if not count:
                    return
                free = self._open(*spot) and spot not in self.tiles and spot not in self.kept_clear
                if free and (symbol == _TREES or self._can_block(spot)):
                    self.tiles[spot] = symbol
                    count -= 1


def random_field(rules: OnslaughtRules, seed: int) -> Level:
    dice = Dice(seed)
    plan, middle, bottom = _Plan(rules, dice), rules.width // 2, rules.height - 1
    plan.tiles = {(middle + x, bottom - y): _BRICK for x in (-1, 0, 1) for y in (0, 1)}
    plan.tiles[middle, bottom] = _EMPTY
    plan.kept_clear = {(middle + x, bottom - y) for x in range(-3, 4) for y in range(3)}
    # Steel across each of the three lines to the base stops shots from far away.
    shields = [(middle, bottom - 3), (middle - 4, bottom), (middle + 4, bottom)][: rules.steel]
    plan.tiles |= dict.fromkeys(shields, _STEEL)
    starts = [
        spot for spot in plan.spots if spot[1] < min(rules.height * 2 // 3, bottom - _HOME_TILES)
    ]
    spawns = [starts.pop(dice.roll(len(starts))) for _ in range(rules.enemies)]
    plan.kept_clear.update(spawns)
    plan.scatter(_WATER, rules.water, plan.patch)
    plan.scatter(_STEEL, rules.steel - len(shields), plan.bunker)
    plan.scatter(_BRICK, rules.brick - WALL_TILES, plan.wall)
    plan.scatter(_TREES, rules.trees, plan.patch)
    rows = [
        "".join(2 * plan.tiles.get((x, y // 2), _EMPTY) for x in range(rules.width))
        for y in range(2 * rules.height)
    ]
    return Level(
        name=f"Seed {seed}",
        cells=tuple(rows),
        base=(2 * middle, 2 * bottom),
        player_spawns=((2 * middle - 4, 2 * bottom), (2 * middle + 4, 2 * bottom)),
        enemy_spawns=tuple((2 * x, 2 * y) for x, y in spawns),
        theme=dice.pick(THEMES),
    )
