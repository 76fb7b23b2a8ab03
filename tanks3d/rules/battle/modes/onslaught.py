"""Onslaught: wave after wave of many enemies at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Final

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.scaling import for_upgrades, more_cunning
from tanks3d.rules.battle.data.tables import Crowd, Percent, Rules, Stars, Temper
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level

WALL_TILES: Final = 5
"""The bricks around the base."""
_MOST_BLOCKED_PERCENT: Final = 35
_MOST_COVERED_PERCENT: Final = 70
_TILES_PER_ENEMY: Final = 2
_HARDEST_WAVE: Final = 31
_WORSE_KINDS: Final = (
    "fast", "power", "armor", "fast", "power", "armor", "power", "armor", "fast", "armor",
)  # fmt: skip
"""Of every ten enemies, each wave makes two more one of these, rather than a basic tank."""
_WORSE_PER_WAVE: Final = 2
_MIXING_STEP: Final = 3
"""The roster goes through those ten by this step, which spreads the worse ones out."""

Tiles = Annotated[int, range(8000)]
Side = Annotated[int, range(13, 129)]


@dataclass(frozen=True, slots=True)
class OnslaughtRules:
    """Onslaught is a battle too, so the battle's numbers apply to it. Its field is in tiles."""

    width: Side = 30
    height: Side = 20
    brick: Annotated[int, range(WALL_TILES, 8000)] = 100
    trees: Tiles = 100
    steel: Tiles = 30
    water: Tiles = 40
    enemies: Crowd = 40
    extra_lives: Annotated[int, range(100)] = 2
    extra_stars: Stars = 1
    carrier_every: Crowd = 8
    first_temper: Temper = 400
    """Enemies roam for 8 times this many ticks, and then hunt players for as long again."""
    temper_percent_per_wave: Percent = 68
    reinforcements_per_wave: Annotated[int, range(101)] = 10
    """These wait for a free place."""
    cunning_per_wave: Percent = 6
    """Added to `aim_percent` and `hunt_percent`."""
    upgrades: bool = False
    """Whether players pick one between waves."""

    @property
    def too_blocked(self) -> bool:
        blocked = self.brick + self.steel + self.water
        return blocked * 100 > self.width * self.height * _MOST_BLOCKED_PERCENT

    @property
    def too_crowded(self) -> bool:
        terrain = self.brick + self.steel + self.water + self.trees
        covered = terrain + self.enemies * _TILES_PER_ENEMY
        return covered * 100 > self.width * self.height * _MOST_COVERED_PERCENT


def wave_roster(wave: int, count: int) -> tuple[str, ...]:
    worse = _WORSE_KINDS[: _WORSE_PER_WAVE * wave]
    mix = worse + ("basic",) * (len(_WORSE_KINDS) - len(worse))
    return tuple(mix[index * _MIXING_STEP % len(mix)] for index in range(count))


class Onslaught(Campaign):
    """Every wave is a stage on the one field, repaired."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, waves: OnslaughtRules):
        self._waves = waves
        self.has_upgrades = waves.upgrades
        stars = min(setup.stars + waves.extra_stars, len(rules.stars) - 1)
        rules = replace(rules, lives=rules.lives + waves.extra_lives)
        if waves.upgrades:
            rules = for_upgrades(rules)
        super().__init__(levels, replace(setup, stars=stars), rules)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        waves = self._waves
        earlier = min(self.number, _HARDEST_WAVE) - 1
        count = waves.enemies + waves.reinforcements_per_wave * earlier
        level = replace(
            self.levels[0],
            roster=wave_roster(self.number, count),
            carriers=tuple(range(0, count, waves.carrier_every)),
            enemies_at_once=waves.enemies,
            spawn_interval=0,
        )
        return Stage(
            level,
            careers,
            seed=seed,
            rules=more_cunning(self.rules, waves.cunning_per_wave * earlier),
            practice=self.setup.practice,
            temper=waves.first_temper * waves.temper_percent_per_wave**earlier // 100**earlier,
        )

    @property
    def on_last_level(self) -> bool:
        return False

    def _number_after(self) -> int:
        return self.number + 1
