"""The things on the field, as plain records."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import Final

from tanks3d.rules.buttons import IDLE, UP, Command, Facing
from tanks3d.rules.level import ENEMY_KINDS

NEVER: Final = 1 << 60
"""A tick that no game reaches."""
FIRST_ENEMY_SLOT: Final = 2


class Phase(StrEnum):
    ABSENT = auto()
    APPEARING = auto()
    LIVE = auto()
    EXPLODING = auto()


class Mind(StrEnum):
    DRIVE = auto()
    WAIT = auto()
    CHOOSE = auto()
    AIM = auto()


# Plain names, because looking a member up on its enum is slow in the hot loops.
ABSENT, APPEARING, LIVE, EXPLODING = Phase
DRIVE, WAIT, CHOOSE, AIM = Mind


@cache
def pace(speed: int, offset: int = 0) -> tuple[int, ...]:
    """Steps to take on each tick of an 8-tick cycle, spread as the original spreads them.

    Speed 6 rests when t mod 4 = 2. Speed 4, offset by the slot, steps when t + slot is odd.
    """
    return tuple((t + 1) * speed // 8 - t * speed // 8 for t in range(offset + 2, offset + 10))


@dataclass(slots=True, eq=False)
class Tank:
    """A slot, and whichever tank fills it at present. `x` and `y` are its top-left pixel."""

    slot: int
    pace: tuple[int, ...]
    guns: list[int]
    """For each shell that it may have out, the tick from which that one can be fired."""
    serial: int = 0
    """Counts the tanks that have filled this slot."""
    phase: Phase = ABSENT
    countdown: int = 0
    """Steps left of appearing or exploding."""
    x: int = 0
    y: int = 0
    facing: Facing = UP
    block: int = -1
    """Where `Traffic` has filed it."""


@dataclass(slots=True)
class Career:
    """What a player takes from one stage to the next."""

    lives: int
    """Counting the tank in play."""
    stars: int = 0
    score: int = 0
    won_extra_life: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class Player(Tank):
    career: Career
    kills: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ENEMY_KINDS, 0))
    shield: int = 0
    """Beats."""
    stun: int = 0
    slide: int = 0
    """Both in steps."""
    driving: bool = False
    """Whether its latest step was a try at moving."""
    last_command: Command = IDLE
    waited: int = 0
    """Steps spent waiting for its place to clear."""


@dataclass(slots=True, eq=False)
class Enemy(Tank):
    kind: str = "basic"
    hits: int = 0
    carrier: bool = False
    mind: Mind = DRIVE
    patience: int = 0
    """Steps left of waiting."""
    target: int = -1
    """A player's slot, or -1 for the base."""
    hunting: bool = False
    """Whether it has taken a target yet."""


@dataclass(slots=True, eq=False)
class Shell:
    """A flying shell. `x` and `y` are its middle."""

    slot: int
    gun: int
    x: int
    y: int
    facing: Facing
    dx: int
    dy: int
    speed: int
    damage: int = 1
    breaks_steel: bool = False
    fells_trees: bool = False
    spare: bool = False
    """A player's older shell, which goes before all others."""
    flying: bool = True


@dataclass(frozen=True, slots=True)
class PowerUp:
    kind: str
    x: int
    y: int
    """Its top-left pixel."""
