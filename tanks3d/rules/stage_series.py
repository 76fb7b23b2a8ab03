"""Stages that are played one after another, each standing alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tanks3d.rules.game import AnyStage, Opening, Outcome, Setup

L = TypeVar("L")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Standing:
    number: int
    stages_played: int = 0
    score: int = 0
    retries: int = 0


class StageSeries(Generic[L, R]):
    """`make` takes a level, the rules, a seed and the score so far."""

    seated = (0,)

    def __init__(
        self,
        make: Callable[[L, R, int, int], AnyStage],
        levels: Sequence[L],
        setup: Setup,
        rules: R,
    ) -> None:
        self._make, self._levels, self._setup, self._rules = make, levels, setup, rules
        self._enter(Standing(setup.stage))

    def _enter(self, standing: Standing) -> None:
        self._standing, self.number = standing, standing.number
        level, seed = self._levels[self.level_index], self._setup.seed_of(standing.stages_played)
        self.stage = self._make(level, self._rules, seed, standing.score)

    @property
    def level_index(self) -> int:
        return self.number - 1

    @property
    def on_last_level(self) -> bool:
        return self.number == len(self._levels)

    @property
    def retries(self) -> int:
        return self._standing.retries

    def offers(self, seat: int) -> Sequence[str]:
        return ()

    def allows(self, opening: Opening) -> bool:
        due = opening.restarts or self.stage.outcome is Outcome.WON
        return due and not any(opening.picks) and not opening.seated

    def begin(self, opening: Opening) -> None:
        number, score, played = self.number, self._standing.score, self._standing.stages_played
        if not opening.restarts:
            number, score = number % len(self._levels) + 1, self.stage.scores[0]
        self._enter(Standing(number, played + 1, score, self.retries + opening.restarts))

    def snapshot(self) -> Standing:
        return self._standing

    def accepts(self, standing: Standing) -> bool:
        counts = standing.stages_played, standing.score, standing.retries
        return 1 <= standing.number <= len(self._levels) and all(0 <= n < 1 << 40 for n in counts)

    def restore(self, standing: Standing) -> None:
        if standing != self._standing:
            self._enter(standing)
