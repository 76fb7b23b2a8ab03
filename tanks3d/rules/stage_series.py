"""Stages that are played one after another, each standing alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tanks3d.rules.game import AnyStage, Opening, Setup

L = TypeVar("L")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Standing:
    number: int
    stages_played: int = 0
    score: int = 0


class StageSeries(Generic[L, R]):
    """`make` takes a level, the rules, a seed and the score so far."""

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

    def begin(self, opening: Opening) -> None:
        number, score = self.number, self._standing.score
        if opening is Opening.NEXT:
            number, score = number % len(self._levels) + 1, self.stage.scores[0]
        self._enter(Standing(number, self._standing.stages_played + 1, score))

    def snapshot(self) -> Standing:
        return self._standing

    def accepts(self, standing: Standing) -> bool:
        counts = standing.stages_played, standing.score
        return 1 <= standing.number <= len(self._levels) and all(0 <= n < 1 << 40 for n in counts)

    def restore(self, standing: Standing) -> None:
        if standing != self._standing:
            self._enter(standing)
