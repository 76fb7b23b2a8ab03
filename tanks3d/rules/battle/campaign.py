"""A whole game: stage after stage until it is lost."""

from collections.abc import Sequence
from dataclasses import replace

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.rosters import HARDEST_STAGE
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import CLASSIC, Rules
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level


class Campaign:
    """After the last level comes a second lap at the hardest setting, and then the first again."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules = CLASSIC) -> None:
        self.levels, self.setup, self.rules = levels, setup, rules
        self.number = setup.stage
        self._stages_played = 0
        self._begin([Career(rules.lives, setup.stars) for _ in range(setup.players)])

    def _begin(self, careers: list[Career]) -> None:
        self._careers_at_start = [replace(career) for career in careers]
        self.stage = self._stage_for(careers, self.setup.seed + (self._stages_played << 64))
        self._stages_played += 1

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        second_lap, index = divmod(self.number - 1, len(self.levels))
        level = self.levels[index]
        return Stage(
            replace(level, roster=()) if second_lap else level,
            careers,
            number=HARDEST_STAGE if second_lap else self.number,
            seed=seed,
            rules=self.rules,
            practice=self.setup.practice,
        )

    @property
    def on_last_level(self) -> bool:
        return self.number % len(self.levels) == 0

    def _number_after(self) -> int:
        return self.number % (2 * len(self.levels)) + 1

    def next_stage(self) -> None:
        self.number = self._number_after()
        self._begin([player.career for player in self.stage.players])

    def restart_stage(self) -> None:
        self._begin(self._careers_at_start)
