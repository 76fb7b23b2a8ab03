"""A whole game: stage after stage until it is lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tanks3d.rules.battle.actors import Career, Player
from tanks3d.rules.battle.rosters import HARDEST_STAGE
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import CLASSIC, Rules
from tanks3d.rules.level import Level


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything besides the levels and the commands that decides a game."""

    stage: int = 1
    players: int = 1
    stars: int = 0
    seed: int = 0
    practice: bool = False
    rules: Rules = CLASSIC


class Campaign:
    """After the last level comes a second lap at the hardest setting, and then the first again."""

    def __init__(self, levels: Sequence[Level], setup: Setup) -> None:
        self.levels, self.setup = levels, setup
        self.number = setup.stage
        self._stages_played = 0
        self._begin([Career(setup.rules.lives, setup.stars) for _ in range(setup.players)])

    def _begin(self, careers: list[Career]) -> None:
        self._careers_at_start = [replace(career) for career in careers]
        second_lap, index = divmod(self.number - 1, len(self.levels))
        level = self.levels[index]
        self.stage = Stage(
            replace(level, roster=()) if second_lap else level,
            careers,
            number=HARDEST_STAGE if second_lap else self.number,
            seed=self.setup.seed + (self._stages_played << 64),
            rules=self.setup.rules,
            practice=self.setup.practice,
        )

    @property
    def on_last_level(self) -> bool:
        return self.number % len(self.levels) == 0

    def award_bonus(self) -> Player | None:
        """At the tally of a two-player game, reward whoever has strictly more kills."""
        if len(self.stage.players) < 2 or not self.stage.base_whole:
            return None
        worse, better = sorted(self.stage.players, key=_kills)
        if _kills(better) == _kills(worse) or not better.career.lives:
            return None
        self.stage.award(better, self.setup.rules.most_kills_bonus)
        return better

    def next_stage(self) -> None:
        self.number = self.number % (2 * len(self.levels)) + 1
        self._stages_played += 1
        self._begin([player.career for player in self.stage.players])

    def restart_stage(self) -> None:
        self._stages_played += 1
        self._begin(self._careers_at_start)


def _kills(player: Player) -> int:
    return sum(player.kills.values())
