"""Onslaught: wave after wave of many enemies at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Final

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.scaling import for_upgrades, more_cunning
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level

WALL_TILES: Final = 5
"""The bricks around the base."""
Tiles = Annotated[int, range(8000)]


@dataclass(frozen=True, slots=True)
class OnslaughtRules:
    """Sizes and counts are in tiles."""

    width: Annotated[int, range(13, 129)] = 30
    height: Annotated[int, range(13, 129)] = 20
    brick: Annotated[int, range(WALL_TILES, 8000)] = 100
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
    upgrades: bool = False
    """Whether players pick one between waves."""

    @property
    def too_blocked(self) -> bool:
        return (self.brick + self.steel + self.water) * 100 > self.width * self.height * 35

    @property
    def too_crowded(self) -> bool:
        covered = self.brick + self.steel + self.water + self.trees + self.enemies * 2
        return covered * 100 > self.width * self.height * 70


def wave_roster(wave: int, count: int) -> tuple[str, ...]:
    """Each wave turns two more of every ten basic tanks into something worse."""
    worse = ("fast", "power", "armor", "fast", "power", "armor", "power", "armor", "fast", "armor")
    ten = (*worse[: 2 * wave], *["basic"] * 10)[:10]
    return tuple(ten[index * 3 % 10] for index in range(count))


class Onslaught(Campaign):
    """Every wave is a stage on the one field, repaired."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, waves: OnslaughtRules):
        self._waves, self.has_upgrades = waves, waves.upgrades
        stars = min(setup.stars + waves.extra_stars, len(rules.stars) - 1)
        tougher = replace(rules, lives=rules.lives + waves.extra_lives)
        tougher = for_upgrades(tougher) if waves.upgrades else tougher
        super().__init__(levels, replace(setup, stars=stars), tougher)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        waves, earlier = self._waves, min(self.number - 1, 30)
        count = waves.enemies + waves.reinforcements_per_wave * earlier
        rules = more_cunning(self.rules, waves.cunning_per_wave * earlier)
        level = replace(
            self.levels[0],
            roster=wave_roster(self.number, count),
            carriers=tuple(range(0, count, waves.carrier_every)),
            enemies_at_once=waves.enemies,
            spawn_interval=0,
        )
        temper = waves.first_temper * waves.temper_percent_per_wave**earlier // 100**earlier
        practice = self.setup.practice
        return Stage(level, careers, seed=seed, rules=rules, practice=practice, temper=temper)

    @property
    def on_last_level(self) -> bool:
        return False

    def _number_after(self) -> int:
        return self.number + 1
