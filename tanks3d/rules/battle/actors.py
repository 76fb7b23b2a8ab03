"""The things on the field, as plain records."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from typing import Final, Literal, NamedTuple

from tanks3d.rules.battle.data.catalogue import Behaviour
from tanks3d.rules.buttons import IDLE, UP, Command, Facing
from tanks3d.rules.level import CELL, HALF_TILE, TILE, Spot

NEVER: Final = 1 << 60
"""A tick that no game reaches."""
ARMY: Final = 0
"""The team of the enemies. Players' teams count from 1."""
NO_TEAM: Final = -1
"""The side of a blast that hurts everyone."""
THE_BASE: Final = -1
"""An enemy's target, when it is not a player's seat."""
NO_SLOT: Final = -1
NO_GUN: Final = -1
PACE_TICKS: Final = 8
"""A tank's speed is the number of steps, of one pixel each, that it takes in this many ticks."""
BOSS_PHASES: Final = 3
_PACE_START: Final = 2
_SLOW_SPEED: Final = 4


class Phase(StrEnum):
    ABSENT = auto()
    APPEARING = auto()
    LIVE = auto()
    EXPLODING = auto()


class Mind(StrEnum):
    """What an enemy is doing."""

    DRIVE = auto()
    WAIT = auto()
    """It has run into something, and will try again in a moment."""
    CHOOSE = auto()
    """It has turned back from something, and will choose a new way."""
    AIM = auto()
    """It will turn towards its target."""
    WIND_UP = auto()
    CHARGE = auto()
    SPENT = auto()
    POSING = auto()
    """In these last four it neither steers nor fires, and `attacks.py` has charge of it."""


# Plain names, because looking a member up on its enum is slow in the hot loops.
ABSENT, APPEARING, LIVE, EXPLODING = Phase
DRIVE, WAIT, CHOOSE, AIM, WIND_UP, CHARGE, SPENT, POSING = Mind
BUSY: Final = frozenset((WIND_UP, CHARGE, SPENT, POSING))


@cache
def pace(speed: int, offset: int = 0) -> tuple[int, ...]:
    """Steps to take on each tick of an 8-tick cycle, spread as the original spreads them.

    Speed 6 rests when t mod 4 = 2. Speed 4, offset by the slot, steps when t + slot is odd.
    """

    def steps_before(tick: int) -> int:
        return tick * speed // PACE_TICKS

    first = _PACE_START + offset
    ticks = range(first, first + PACE_TICKS)
    return tuple(steps_before(tick + 1) - steps_before(tick) for tick in ticks)


def slow_pace(slot: int) -> tuple[int, ...]:
    """The pace of an enemy that is appearing, or that a grenade has blown up."""
    return pace(_SLOW_SPEED, slot % 2)


@dataclass(slots=True, eq=False)
class Tank:
    """A slot, and whichever tank fills it at present. `x` and `y` are its top-left pixel."""

    slot: int
    """Its number on the field. The original's timing depends on it."""
    pace: tuple[int, ...]
    """See `pace`."""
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
    team: int = ARMY
    size: int = TILE
    floats: bool = False

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.size // 2, self.y + self.size // 2

    @property
    def is_on_grid(self) -> bool:
        return self.x % CELL == 0 and self.y % CELL == 0

    def steps_on(self, tick: int) -> int:
        return self.pace[tick % PACE_TICKS]

    @property
    def holds_ground(self) -> bool:
        """Whether it is in the way of other tanks."""
        return self.phase is LIVE or self.phase is APPEARING


@dataclass(slots=True)
class Career:
    """What a player takes from one stage to the next."""

    lives: int
    """Counting the tank in play."""
    stars: int = 0
    score: int = 0
    won_extra_life: bool = False
    team: int = 1
    plated: bool = False
    ship: bool = False
    """Each takes one hit."""
    stars_collected: int = 0
    upgrades: tuple[str, ...] = ()
    away: bool = False
    """Nobody is in this seat at present."""
    kills: int = 0
    deaths: int = 0
    rerolls: int = 0
    """How often it may still ask for other upgrades than those on offer."""
    tank: str = ""
    """The name of the tank that it started in, where there is a choice."""

    @property
    def has_a_kit(self) -> bool:
        return bool(self.upgrades or self.tank)


@dataclass(slots=True)
class Tally:
    """Where a player's points in this stage came from."""

    score_before: int = 0
    kills: dict[str, int] = field(default_factory=dict)
    blasted: int = 0
    """Enemies destroyed by a power-up, for no points."""
    power_ups: int = 0
    bonus: int = 0
    deaths: int = 0


@dataclass(slots=True, eq=False)
class Player(Tank):
    seat: int = 0
    career: Career = field(default_factory=lambda: Career(0))
    tally: Tally = field(default_factory=Tally)
    shield: int = 0
    """Beats left of it."""
    stun: int = 0
    slide: int = 0
    """Steps left of each."""
    driving: bool = False
    """Whether its latest step was a try at moving."""
    last_command: Command = IDLE
    waited: int = 0
    """Steps spent waiting for its place to clear."""
    plates: int = 0
    """Each takes one hit."""
    is_ready: bool = False
    """Whether they have asked to skip a boss's entrance."""
    ready_at: dict[str, int] = field(default_factory=dict)
    """For each part of its kit that must recharge, the tick from which it works again."""


@dataclass(slots=True, eq=False)
class Enemy(Tank):
    kind: str = "basic"
    behaviour: Behaviour = "wanderer"
    hits: int = 0
    carrier: bool = False
    armed: bool = False
    """Its shells are those of a player with every star."""
    promoted: bool = False
    """It looks like such a player, too."""
    elite: bool = False
    """See `systems/twists.py`."""
    mind: Mind = DRIVE
    patience: int = 0
    """Steps left of waiting."""
    target: int = THE_BASE
    hunting: bool = False
    """Whether it has taken a target yet."""
    most_hits: int = 0
    """The hits that a boss or the convoy began with. Other tanks have 0 here."""
    attacks_made: int = 0
    due: int = 0
    """The tick at which its present attack goes on, or else from which it may make the next."""
    opening: int = 0
    """The hits that a boss can take before it shuts. See `openings.py`."""
    can_stagger: bool = False
    burrow: Spot = (0, 0)
    """Where a boss that has dug in will come up."""

    @property
    def is_heavy(self) -> bool:
        """Whether it is a boss or the convoy, which crush brick and have a gauge of their hits."""
        return self.most_hits > 0

    @property
    def boss_phase(self) -> int:
        """From 1 to 3. Each phase lasts for a third of its hits."""
        if not self.hits:
            return BOSS_PHASES
        phases_to_come = (BOSS_PHASES * self.hits - 1) // max(self.most_hits, 1)
        return max(BOSS_PHASES - phases_to_come, 1)


class Round(StrEnum):
    """The kinds of shell that a kit has."""

    MAIN = auto()
    """From the main gun of a tank that has a kit."""
    CHARGED = auto()
    SHARD = auto()
    ICICLE = auto()
    DRONE = auto()
    HORNET = auto()
    REFLECTED = auto()


@dataclass(slots=True, eq=False)
class Shell:
    """A flying shell. `x` and `y` are its middle."""

    serial: int
    slot: int
    team: int
    gun: int
    """The gun that reloads when it ends, or `NO_GUN`."""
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
    pierce: int = 0
    """How many more bricks, shells or wrecks it can go through."""
    splash: int = 0
    """The side of the square that its burst hurts, in pixels."""
    kind: Round | None = None
    """None for an ordinary shell."""
    ricochets: int = 0
    swerves: int = 0
    """How many more of each it can make."""
    bounces: int = 0
    """How often a reflector has turned it."""


class Blow(NamedTuple):
    """A hit that is not a shell's."""

    x: int
    y: int
    slot: int
    team: int
    facing: Facing = UP
    damage: int = 1
    from_below: bool = False
    """A blow from below gets past any armour."""
    means: str = ""
    """What it came from, for a `Blame`."""


Victim = Literal["tank", "base", "convoy"]


@dataclass(frozen=True, slots=True)
class Blame:
    """What destroyed a player's tank, a base or the convoy."""

    victim: Victim
    means: str
    """A kind of hazard, or one of those in `systems/blame.py`."""
    enemy: str = ""
    """The kind of the enemy that did it, if that is known."""
    seat: int | None = None
    """Or else that of the player who did."""


Area = tuple[int, int, int, int]
"""Left, top, width and height."""


def square(x: int, y: int, side: int) -> Area:
    """The square that has this pixel at its centre."""
    return x - side // 2, y - side // 2, side, side


class Peril(StrEnum):
    """The kinds of hazard."""

    MINE = auto()
    BOMB = auto()
    BEAM = auto()
    LANE = auto()
    """Only a warning, of a charge."""
    SPLASH = auto()
    TREMOR = auto()
    FIRE = auto()
    """It burns for a while. This and the seven below it come only from a player's kit."""
    FLAME = auto()
    RAIL = auto()
    ARC = auto()
    BOLT = auto()
    LOB = auto()
    METEOR = auto()
    QUAKE = auto()
    BARREL = auto()
    """The blast of a barrel that has been lit."""


@dataclass(frozen=True, slots=True)
class Hazard:
    """A rectangle that is marked on the ground, and then struck. `x` and `y` are its top left."""

    serial: int
    kind: Peril
    slot: int
    team: int
    x: int
    y: int
    width: int
    height: int
    laid_at: int
    due: int
    """When it strikes. A mine is armed then, and waits."""
    origin: tuple[int, int]
    """The pixel that it was thrown or fired from."""
    spares: int = NO_SLOT
    """The slot of a tank that it does not hurt."""
    hits: int = 1
    """What its strike counts as."""

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def area(self) -> Area:
        return self.x, self.y, self.width, self.height

    def touches(self, x: int, y: int, size: int) -> bool:
        """Whether it overlaps the square of that size whose top left is at this pixel."""
        return -size < x - self.x < self.width and -size < y - self.y < self.height


@dataclass(frozen=True, slots=True)
class Patch:
    """Neighbouring cells of an arena that are about to become this terrain."""

    terrain: int
    cells: tuple[Spot, ...]

    @property
    def centre(self) -> tuple[int, int]:
        """The middle of its middle cell, in pixels."""
        column, row = self.cells[len(self.cells) // 2]
        return column * CELL + CELL // 2, row * CELL + CELL // 2


@dataclass(frozen=True, slots=True)
class PowerUp:
    kind: str
    x: int
    y: int
    """Its top-left pixel."""

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + HALF_TILE, self.y + HALF_TILE


@dataclass(slots=True)
class Base:
    team: int
    spot: Spot
    whole: bool = True
    shovel: int = 0
    """Beats for which its wall is steel."""
    hits: int = 1
    most_hits: int = 1
    safe_until: int = 0
    """The tick before which it takes no hit."""

    @property
    def position(self) -> tuple[int, int]:
        return self.spot[0] * CELL, self.spot[1] * CELL

    @property
    def centre(self) -> tuple[int, int]:
        return self.spot[0] * CELL + HALF_TILE, self.spot[1] * CELL + HALF_TILE
