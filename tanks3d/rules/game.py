"""What all the games have in common, so that one runner, recorder and screen can serve any."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag, StrEnum, auto
from typing import Any, Final, Protocol

from tanks3d.rules.buttons import Command
from tanks3d.rules.level import THEMES

MOST_SEATS: Final = 4
_SEED_BITS: Final = 64
"""A stage's seed has the game's seed in these low bits, and its own number above them."""


class Outcome(StrEnum):
    UNFINISHED = auto()
    WON = auto()
    BASE_LOST = auto()
    LIVES_LOST = auto()
    DRAWN = auto()
    TIME_UP = auto()

    @property
    def is_loss(self) -> bool:
        return self in (Outcome.BASE_LOST, Outcome.LIVES_LOST, Outcome.TIME_UP)


class Medal(IntFlag):
    """The medals of a stage. Scores store these numbers, so they never change."""

    UNBEATEN = 1
    UNTOUCHED = 2
    SWIFT = 4


class Edition(IntEnum):
    """Which release's rules a stage is played by.

    A mended rule would make old replays go differently. So the mend applies from a new edition
    on, and a recording names the edition of each of its stages.
    """

    V0_2 = 1
    """Also that of 0.1."""
    V0_3 = 2


LATEST_EDITION: Final = max(Edition)


@dataclass(frozen=True, slots=True)
class Opening:
    """How a stage comes to be played, with all that was chosen since the stage before."""

    restarts: bool = False
    revives: bool = True
    """Whoever is out gets a life; on a restart, everyone gets as many as a new game has."""
    picks: tuple[str, ...] = ()
    """By seat, the name of the chosen upgrade, or an empty string."""
    seated: tuple[bool, ...] = ()
    """By seat, whether anyone plays it from now on. With none given, all stays as it is."""
    edition: Edition = LATEST_EDITION
    turn: int = 0
    """Where there is a choice of stages, which of those on offer is played, from 0."""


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
    edition: Edition = LATEST_EDITION
    """The edition of the first stage. Each later stage takes that of its `Opening`."""
    skipped: tuple[int, ...] = ()
    """The numbers of the levels that the game passes over, because they cannot be played."""
    turn: int = 0
    """Where there is a choice of first stages, which of them is played, from 0."""
    tank: str = ""
    """Where there is a choice of tanks, the name of the one that every seat starts in."""

    def seed_of(self, stages_played: int) -> int:
        return self.seed + (stages_played << _SEED_BITS)


class AnyLevel(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def theme(self) -> str: ...


def theme_name(level: AnyLevel, stage_number: int) -> str:
    """The level's theme. Levels that name none take turns through all the themes."""
    return level.theme or THEMES[(stage_number - 1) % len(THEMES)]


class AnyEvent(Protocol):
    @property
    def tick(self) -> int: ...


class Restorable(Protocol):
    def snapshot(self) -> Any:
        """A dataclass of all that decides what happens next, but for the level and the rules."""

    def accepts(self, snapshot: Any) -> bool:
        """Whether a snapshot from a file or a packet is safe to play on from.

        Its types have been checked already.
        """

    def restore(self, snapshot: Any) -> None: ...


class AnyStage(Restorable, Protocol):
    tick: int
    outcome: Outcome

    @property
    def level(self) -> AnyLevel: ...
    @property
    def over(self) -> bool:
        """Whether the stage is decided, and the moment for which it plays on has passed too."""

    @property
    def ticks_taken(self) -> int:
        """The time that counts for records, once the stage is won."""

    @property
    def scores(self) -> Sequence[int]: ...
    def step(self, commands: Sequence[Command]) -> Sequence[AnyEvent]:
        """Play one tick, given a command for each seat, and return what happened in it."""

    def facts(self) -> dict[str, object]:
        """The state that a digest covers. Saves hold digests, so its form must never change."""

    def checksum(self) -> list[int]:
        """A few numbers that any change of state soon affects. Replays hold them, as above."""


class AnyCampaign(Restorable, Protocol):
    """A game of many stages.

    Its snapshot says which stage is being played and how that began. The stage has its own.
    """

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

    def offers(self, seat: int, rerolled: bool = False) -> Sequence[str]:
        """The upgrades that a seat may pick from for the next stage.

        Those that are `rerolled` are others, and picking one of them uses a reroll up.
        """

    def computers_pick(self, seat: int) -> str:
        """The upgrade that the computer would take for a seat, or an empty string for none."""

    def allows(self, opening: Opening) -> bool:
        """Whether an opening from a file or a packet could follow the present stage."""

    def begin(self, opening: Opening) -> None: ...


@dataclass(slots=True)
class Ending:
    """The clock of a stage that is decided once, and then shown for a moment longer."""

    tick: int = 0
    outcome: Outcome = Outcome.UNFINISHED
    decided_at: int = 0
    ends_at: int | None = None

    def decide(self, outcome: Outcome, ticks_after: int) -> None:
        self.outcome = outcome
        self.decided_at = self.tick
        self.ends_at = self.tick + ticks_after

    @property
    def over(self) -> bool:
        return self.ends_at is not None and self.tick > self.ends_at
