"""A whole game: stage after stage until it is lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.rosters import HARDEST_STAGE
from tanks3d.rules.battle.snapshots import career_fits
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import CLASSIC, Rules
from tanks3d.rules.copying import copied
from tanks3d.rules.game import Opening, Setup
from tanks3d.rules.level import Level


@dataclass(frozen=True, slots=True)
class Standing:
    number: int
    careers: list[Career]
    """As they were when the stage began."""
    stages_played: int = 0


class Campaign:
    """After the last level comes a second lap at the hardest setting, and then the first again."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules = CLASSIC) -> None:
        self.levels, self.setup, self.rules = levels, setup, rules
        careers = [
            Career(rules.lives, max(setup.stars, rules.fewest_stars)) for _ in range(setup.players)
        ]
        self._enter(Standing(setup.stage, careers))

    def _enter(self, standing: Standing) -> None:
        self._standing, self.number = standing, standing.number
        seed = self.setup.seed_of(standing.stages_played)
        self.stage = self._stage_for(copied(standing.careers), seed)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        level, second_lap = self.levels[self.level_index], self.number > len(self.levels)
        return Stage(
            replace(level, roster=()) if second_lap else level,
            careers,
            number=HARDEST_STAGE if second_lap else self.number,
            seed=seed,
            rules=self.rules,
            practice=self.setup.practice,
        )

    @property
    def level_index(self) -> int:
        return (self.number - 1) % len(self.levels)

    @property
    def on_last_level(self) -> bool:
        return self.number % len(self.levels) == 0

    def _number_after(self) -> int:
        return self.number % (2 * len(self.levels)) + 1

    def begin(self, opening: Opening) -> None:
        number, careers = self.number, self._standing.careers
        if opening is Opening.NEXT:
            number, careers = self._number_after(), [player.career for player in self.stage.players]
        self._enter(Standing(number, copied(careers), self._standing.stages_played + 1))

    def snapshot(self) -> Standing:
        return self._standing

    def accepts(self, standing: Standing) -> bool:
        return (
            0 < standing.number < 1 << 30
            and 0 <= standing.stages_played < 1 << 30
            and len(standing.careers) == self.setup.players
            and all(career_fits(self.rules, career) for career in standing.careers)
        )

    def restore(self, standing: Standing) -> None:
        if standing != self._standing:
            self._enter(standing)
