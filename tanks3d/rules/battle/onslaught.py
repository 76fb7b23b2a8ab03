"""Onslaught: a random field, and wave after wave of many enemies at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Final

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import Rules
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Setup
from tanks3d.rules.level import THEMES, Level, Spot

_AROUND: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_HOME_TILES: Final = 4
"""Rows at the bottom where no enemy starts, besides the lower third of the field."""
_WALL_TILES: Final = 5
Tiles = Annotated[int, range(8000)]


@dataclass(frozen=True, slots=True)
class OnslaughtRules:
    """Sizes and counts are in tiles."""

    width: Annotated[int, range(13, 129)] = 30
    height: Annotated[int, range(13, 129)] = 20
    brick: Annotated[int, range(_WALL_TILES, 8000)] = 100
    trees: Tiles = 100
    steel: Tiles = 30
    water: Tiles = 40
    enemies: Annotated[int, range(1, 401)] = 40
    extra_lives: Annotated[int, range(100)] = 2
    extra_stars: Annotated[int, range(4)] = 1
    carrier_every: Annotated[int, range(1, 401)] = 8
    first_temper: Annotated[int, range(2041)] = 400
    """Stands in for the spawn interval in deciding when roaming turns to attack."""
    temper_percent_per_wave: Annotated[int, range(101)] = 68
    reinforcements_per_wave: Annotated[int, range(101)] = 10
    cunning_per_wave: Annotated[int, range(101)] = 6
    """Added to the enemies' chances of taking aim and of hunting."""

    def __post_init__(self) -> None:
        area, blocking = self.width * self.height, self.brick + self.steel + self.water
        if blocking * 100 > area * 35:
            raise ValueError("brick, steel and water may cover 35% of the field; lower one first")
        if (blocking + self.trees + self.enemies * 2) * 100 > area * 70:
            raise ValueError("the field is too crowded; lower the terrain or the enemies first")


class _Plan:
    """The field in tiles, as it is being laid out."""

    def __init__(self, rules: OnslaughtRules, dice: Dice) -> None:
        self.width, self.height, self._dice = rules.width, rules.height, dice
        self.spots = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.tiles: dict[Spot, str] = {}
        self.kept_clear: set[Spot] = set()

    def _open(self, x: int, y: int) -> bool:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.tiles.get((x, y), "%") == "%"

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
                if free and (symbol == "%" or self._can_block(spot)):
                    self.tiles[spot] = symbol
                    count -= 1


def random_field(rules: OnslaughtRules, seed: int) -> Level:
    dice = Dice(seed)
    plan, middle, bottom = _Plan(rules, dice), rules.width // 2, rules.height - 1
    plan.tiles = {(middle + x, bottom - y): "#" for x in (-1, 0, 1) for y in (0, 1)}
    plan.tiles[middle, bottom] = "."
    plan.kept_clear = {(middle + x, bottom - y) for x in range(-3, 4) for y in range(3)}
    # Steel across each of the three lines to the base stops shots from far away.
    shields = [(middle, bottom - 3), (middle - 4, bottom), (middle + 4, bottom)][: rules.steel]
    plan.tiles |= dict.fromkeys(shields, "@")
    starts = [
        spot for spot in plan.spots if spot[1] < min(rules.height * 2 // 3, bottom - _HOME_TILES)
    ]
    spawns = [starts.pop(dice.roll(len(starts))) for _ in range(rules.enemies)]
    plan.kept_clear.update(spawns)
    plan.scatter("~", rules.water, plan.patch)
    plan.scatter("@", rules.steel - len(shields), plan.bunker)
    plan.scatter("#", rules.brick - _WALL_TILES, plan.wall)
    plan.scatter("%", rules.trees, plan.patch)
    rows = [
        "".join(2 * plan.tiles.get((x, y // 2), ".") for x in range(rules.width))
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


def wave_roster(wave: int, count: int) -> tuple[str, ...]:
    """Each wave turns two more of every ten basic tanks into something worse."""
    worse = ("fast", "power", "armor", "fast", "power", "armor", "power", "armor", "fast", "armor")
    ten = (*worse[: 2 * wave], *["basic"] * 10)[:10]
    return tuple(ten[index * 3 % 10] for index in range(count))


class Onslaught(Campaign):
    """Every wave is a stage on the one field, repaired."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, waves: OnslaughtRules):
        self._waves = waves
        stars = min(setup.stars + waves.extra_stars, len(rules.stars) - 1)
        tougher = replace(rules, lives=rules.lives + waves.extra_lives)
        super().__init__(levels, replace(setup, stars=stars), tougher)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        waves, earlier, ai = self._waves, min(self.number - 1, 30), self.rules.ai
        count = waves.enemies + waves.reinforcements_per_wave * earlier
        aim, hunt = (
            usual + waves.cunning_per_wave * earlier for usual in (ai.aim_percent, ai.hunt_percent)
        )
        rules = replace(self.rules, ai=replace(ai, aim_percent=aim, hunt_percent=hunt))
        level = replace(
            self.levels[0],
            roster=wave_roster(self.number, count),
            carriers=tuple(range(0, count, waves.carrier_every)),
            enemies_at_once=waves.enemies,
            spawn_interval=0,
        )
        stage = Stage(level, careers, seed=seed, rules=rules, practice=self.setup.practice)
        stage.temper = waves.first_temper * waves.temper_percent_per_wave**earlier // 100**earlier
        return stage

    @property
    def on_last_level(self) -> bool:
        return False

    def _number_after(self) -> int:
        return self.number + 1
