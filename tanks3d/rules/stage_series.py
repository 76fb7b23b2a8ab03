"""A game of stages that stand alone, as in the bonus games. Only the score is carried on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Generic, TypeVar

from tanks3d.rules.game import AnyStage, Opening, Outcome, Setup

LevelT = TypeVar("LevelT")
RulesT = TypeVar("RulesT")
_LARGEST_COUNT: Final = 1 << 40


@dataclass(frozen=True, slots=True)
class Standing:
    """How the game stood as the present stage began."""

    number: int
    stages_played: int = 0
    score: int = 0
    retries: int = 0


class StageSeries(Generic[LevelT, RulesT]):
    """`make_stage` takes a level, the rules, a seed and the score so far."""

    seated = (0,)

    def __init__(
        self,
        make_stage: Callable[[LevelT, RulesT, int, int], AnyStage],
        levels: Sequence[LevelT],
        setup: Setup,
        rules: RulesT,
    ) -> None:
        self._make_stage = make_stage
        self._levels = levels
        self._setup = setup
        self._rules = rules
        self._enter(Standing(setup.stage))

    def _enter(self, standing: Standing) -> None:
        self._standing = standing
        self.number = standing.number
        level = self._levels[self.level_index]
        seed = self._setup.seed_of(standing.stages_played)
        self.stage = self._make_stage(level, self._rules, seed, standing.score)

    @property
    def level_index(self) -> int:
        return self.number - 1

    @property
    def on_last_level(self) -> bool:
        return self.number == len(self._levels)

    @property
    def retries(self) -> int:
        return self._standing.retries

    def offers(self, seat: int, rerolled: bool = False) -> Sequence[str]:
        return ()

    def computers_pick(self, seat: int) -> str:
        return ""

    def allows(self, opening: Opening) -> bool:
        is_due = opening.restarts or self.stage.outcome is Outcome.WON
        return is_due and not any(opening.picks) and not opening.seated

    def begin(self, opening: Opening) -> None:
        standing = replace(self._standing, stages_played=self._standing.stages_played + 1)
        if opening.restarts:
            self._enter(replace(standing, retries=standing.retries + 1))
        else:
            following = self.number % len(self._levels) + 1
            self._enter(replace(standing, number=following, score=self.stage.scores[0]))

    def snapshot(self) -> Standing:
        return self._standing

    def accepts(self, standing: Standing) -> bool:
        if not 1 <= standing.number <= len(self._levels):
            return False
        counts = standing.stages_played, standing.score, standing.retries
        return all(0 <= count < _LARGEST_COUNT for count in counts)

    def restore(self, standing: Standing) -> None:
        if standing != self._standing:
            self._enter(standing)
