"""What all the games have in common, so that one runner, recorder and screen can serve any."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, StrEnum, auto
from typing import Any, Final, Protocol

from tanks3d.rules.buttons import Command
from tanks3d.rules.level import THEMES

MOST_SEATS: Final = 4


class Outcome(StrEnum):
    UNFINISHED = auto()
    WON = auto()
    BASE_LOST = auto()
    LIVES_LOST = auto()
    DRAWN = auto()

    @property
    def is_loss(self) -> bool:
        return self in (Outcome.BASE_LOST, Outcome.LIVES_LOST)


class Medal(IntFlag):
    """Stored by number."""

    UNBEATEN = 1
    UNTOUCHED = 2
    SWIFT = 4


@dataclass(frozen=True, slots=True)
class Opening:
    """How a stage comes to be played, with all that was chosen since the last."""

    restarts: bool = False
    revives: bool = True
    """Whoever is out gets a life; on a restart, everyone gets as many as a new game has."""
    picks: tuple[str, ...] = ()
    """By seat, an upgrade or nothing."""
    seated: tuple[bool, ...] = ()
    """By seat, whether anyone plays it from now on. With none given, all stays as it is."""


NEXT: Final = Opening()
RESTART: Final = Opening(restarts=True, revives=False)
RETRY: Final = Opening(restarts=True)


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game starts. With the levels, the rules and the commands, it decides everything."""

    stage: int = 1
    players: int = 1
    stars: int = 0
    seed: int = 0
    practice: bool = False
    teams: tuple[int, ...] = ()
    """By seat, where players fight each other."""

    def seed_of(self, stages_played: int) -> int:
        return self.seed + (stages_played << 64)


class AnyLevel(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def theme(self) -> str: ...


def theme_name(level: AnyLevel, stage_number: int) -> str:
    """Levels that name no theme take turns through them."""
    return level.theme or THEMES[(stage_number - 1) % len(THEMES)]


class AnyEvent(Protocol):
    @property
    def tick(self) -> int: ...


class Restorable(Protocol):
    def snapshot(self) -> Any:
        """All that decides what happens next, but for the level and the rules, as a dataclass."""

    def accepts(self, snapshot: Any) -> bool:
        """Whether one from a file or a packet, of the right types, is safe to play on from."""

    def restore(self, snapshot: Any) -> None: ...


class AnyStage(Restorable, Protocol):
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
    def step(self, commands: Sequence[Command]) -> Sequence[AnyEvent]:
        """Play one tick, given a command for each seat, and return what happened in it."""

    def facts(self) -> dict[str, object]:
        """What a digest covers. Stored games hold digests, so this is a stored format."""

    def checksum(self) -> list[int]:
        """A few numbers that any change of state soon affects. A stored format too."""


class AnyCampaign(Restorable, Protocol):
    """Its snapshot says which stage is being played and how that began, but not how it stands."""

    number: int

    @property
    def stage(self) -> AnyStage: ...
    @property
    def level_index(self) -> int: ...
    @property
    def on_last_level(self) -> bool: ...
    @property
    def retries(self) -> int:
        """How often a stage has been started again."""

    @property
    def seated(self) -> Sequence[int]:
        """The seats that anyone is in."""

    def offers(self, seat: int) -> Sequence[str]:
        """The upgrades that a seat may pick from for the next stage."""

    def allows(self, opening: Opening) -> bool:
        """For one from a file or a packet."""

    def begin(self, opening: Opening) -> None: ...


@dataclass(slots=True)
class Ending:
    """The clock of a stage that is decided once, and then shown for a moment longer."""

    tick: int = 0
    outcome: Outcome = Outcome.UNFINISHED
    decided_at: int = 0
    ends_at: int | None = None

    def decide(self, outcome: Outcome, ticks_after: int) -> None:
        self.outcome, self.decided_at, self.ends_at = outcome, self.tick, self.tick + ticks_after

    @property
    def over(self) -> bool:
        return self.ends_at is not None and self.tick > self.ends_at
