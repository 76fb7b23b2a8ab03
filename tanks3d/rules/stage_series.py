"""Stages that are played one after another, each standing alone."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from tanks3d.rules.game import AnyStage, Setup

L = TypeVar("L")
R = TypeVar("R")


class StageSeries(Generic[L, R]):
    """`make` takes a level, the rules, a seed and the score so far."""

    def __init__(
        self,
        make: Callable[[L, R, int, int], AnyStage],
        levels: Sequence[L],
        setup: Setup,
        rules: R,
    ) -> None:
        self._make, self._levels, self._rules = make, levels, rules
        self.number, self._seed, self._score = setup.stage, setup.seed, 0
        self.restart_stage()

    @property
    def on_last_level(self) -> bool:
        return self.number == len(self._levels)

    def next_stage(self) -> None:
        self.number, self._score = self.number % len(self._levels) + 1, self.stage.scores[0]
        self.restart_stage()

    def restart_stage(self) -> None:
        self.stage = self._make(self._levels[self.number - 1], self._rules, self._seed, self._score)
        self._seed += 1 << 64
