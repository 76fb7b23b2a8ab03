"""What all the games have in common, so that one clock, recorder and screen can run any."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Protocol

from tanks3d.rules.buttons import Command


class Outcome(StrEnum):
    UNFINISHED = auto()
    WON = auto()
    BASE_LOST = auto()
    LIVES_LOST = auto()

    @property
    def is_loss(self) -> bool:
        return self in (Outcome.BASE_LOST, Outcome.LIVES_LOST)


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game starts. With the levels, the rules and the commands, it decides everything."""

    stage: int = 1
    players: int = 1
    stars: int = 0
    seed: int = 0
    practice: bool = False


class AnyLevel(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def theme(self) -> str: ...


class AnyStage(Protocol):
    tick: int
    outcome: Outcome

    @property
    def level(self) -> AnyLevel: ...
    @property
    def over(self) -> bool:
        """Whether the time after the deciding tick has run out too."""

    @property
    def ticks_taken(self) -> int:
        """What counts as its time, once it is won."""

    @property
    def scores(self) -> Sequence[int]: ...
    def step(self, commands: Sequence[Command]) -> Sequence[Any]:
        """Play one tick, given a command for each player, and return what happened in it."""

    def state(self) -> object:
        """Everything that decides what happens next, as numbers, text, lists and dataclasses."""

    def pulse(self) -> list[int]:
        """A few numbers that any change of state soon affects: cheap enough for every tick."""


class Ending:
    """The clock of a stage that is decided once, and then shown for a moment longer."""

    def __init__(self, ticks_after: int) -> None:
        self.tick, self.outcome, self._ticks_after = 0, Outcome.UNFINISHED, ticks_after
        self.ends_at: int | None = None

    def decide(self, outcome: Outcome) -> None:
        self.outcome, self.ends_at = outcome, self.tick + self._ticks_after

    @property
    def over(self) -> bool:
        return self.ends_at is not None and self.tick > self.ends_at

    @property
    def ticks_taken(self) -> int:
        return self.tick if self.ends_at is None else self.ends_at - self._ticks_after + 1


class AnyCampaign(Protocol):
    number: int

    @property
    def stage(self) -> AnyStage: ...
    @property
    def on_last_level(self) -> bool: ...
    def next_stage(self) -> None: ...
    def restart_stage(self) -> None: ...
