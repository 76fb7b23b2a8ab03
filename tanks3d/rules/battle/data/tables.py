"""The numbers of the battle that a preset can change. The defaults are the original's.

Durations are in ticks unless named otherwise. A *beat* is every 64th tick; a *step* is a tick
on which a given tank acts. Speeds are in pixels per 8 ticks.

`presets/classic.toml` is built from these classes, and their docstrings become its comments.
"""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from tanks3d.rules.battle.data.catalogue import (
    ENEMIES,
    POWER_UPS,
    EnemyKind,
    Extra,
    Few,
    Points,
    PowerUpKind,
    ShellSpeed,
    Speed,
)
from tanks3d.rules.battle.data.upgrades import FUSIONS, UPGRADES, Fusion, Upgrade

BEAT: Final = 64

Odds = Annotated[int, range(101)]
Percent = Annotated[int, range(101)]
Time = Annotated[int, range(10_001)]
SomeTime = Annotated[int, range(1, 10_001)]
Crowd = Annotated[int, range(1, 401)]
Scale = Annotated[int, range(10, 401)]
Stars = Annotated[int, range(4)]
Temper = Annotated[int, range(2041)]


@dataclass(frozen=True, slots=True)
class StarLevel:
    speed: Speed = 6
    shells: Annotated[int, range(1, 9)] = 1
    shell_speed: ShellSpeed = 4
    damage: Few = 1
    breaks_steel: bool = False
    fells_trees: bool = False


@dataclass(frozen=True, slots=True)
class Ai:
    """The original's enemies never dodge, aim or hunt. Each is a chance at every grid point."""

    # The original rolls 1 in 32 on a clumpy generator; this is the rate that results.
    fire_one_in: Annotated[int, range(1, 65_537)] = 39
    """The chance of firing, on each tick."""
    rethink_one_in: SomeTime = 16
    """The chance of choosing a new way, at each grid point."""
    dodge_percent: Percent = 0
    """Turning out of the way of a shell."""
    aim_percent: Percent = 0
    """Turning to face a player who is in line."""
    hunt_percent: Percent = 0
    """Following the shortest route to the target."""
    aimed_fire_one_in: SomeTime = 16
    """The chance of firing on each tick that it faces a player, if `aim_percent` is above 0."""
    sight: Time = 96
    """Pixels within which an enemy notices a player or a shell."""


@dataclass(frozen=True, slots=True)
class Lottery:
    """Tank 1990 draws the classic kinds, their hits, the carriers and their timing at random."""

    used: bool = False
    late_from_stage: SomeTime = 12
    carrier_percent: tuple[Percent, ...] = (25, 50)
    """In early stages, and in late ones."""
    early_hits_odds: tuple[Odds, ...] = (4, 2, 2)
    """For one hit, two and three."""
    late_hits_odds: tuple[Odds, ...] = (4, 3, 1)


@dataclass(frozen=True, slots=True)
class Company:
    """What each extra player adds, beyond the usual number that the other numbers are for."""

    usual: Annotated[int, range(1, 5)] = 2
    at_once: Annotated[int, range(11)] = 2
    roster_percent: Percent = 30
    haste_percent: Percent = 30
    """Added to the rate at which enemies enter."""
    boss_percent: Percent = 50
    """Added to a boss's hits. This one counts from the second player."""


@dataclass(frozen=True, slots=True)
class Difficulty:
    """What Easy and Hard lay over the other numbers. Each percentage scales one of them."""

    name: Literal["easy", "normal", "hard"] = "normal"
    lives: Extra = 0
    plates: Extra = 0
    base_hits: Extra = 0
    gentle: bool = False
    """Players cannot harm their own base, or each other."""
    fire_percent: Scale = 100
    crowd_percent: Scale = 100
    roaming_percent: Scale = 100
    warning_percent: Scale = 100
    boss_percent: Scale = 100
    cunning_percent: Scale = 100
    cunning: Percent = 0
    """Added to the chances of dodging, aiming and hunting, once they are scaled."""


@dataclass(frozen=True, slots=True)
class Rules:
    stars: tuple[StarLevel, ...] = (
        StarLevel(shell_speed=2),
        StarLevel(),
        StarLevel(shells=2),
        StarLevel(shells=2, breaks_steel=True),
    )
    """What a player's tank can do, from no star to three."""
    enemies: dict[str, EnemyKind] = field(default_factory=ENEMIES.copy)
    power_ups: dict[str, PowerUpKind] = field(default_factory=POWER_UPS.copy)
    power_up_odds: dict[str, Odds] = field(
        default_factory=lambda: {
            "helmet": 1,
            "clock": 1,
            "shovel": 1,
            "star": 2,
            "grenade": 2,
            "tank": 1,
            "pistol": 0,
            "ship": 0,
        }
    )
    """A kind that is not listed has odds of 1."""
    upgrades: dict[str, Upgrade] = field(default_factory=UPGRADES.copy)
    fusions: dict[str, Fusion] = field(default_factory=FUSIONS.copy)
    ai: Ai = Ai()
    lottery: Lottery = Lottery()
    company: Company = Company()
    difficulty: Difficulty = Difficulty()

    lives: Few = 3
    fewest_stars: Stars = 0
    """At the start, and after being shot."""
    stars_to_cut_trees: Annotated[int, range(8)] = 0
    """Stars collected, also beyond the third. With 0, never."""
    partners_stun: bool = True
    """If not, players' shells pass through each other's tanks."""
    careful_shells: bool = False
    """If so, players cannot harm their own base or its wall."""
    win_is_final: bool = False
    """If not, a last shell can still turn the win into a loss, as in the original."""
    base_hits: Few = 1
    enemy_base_hits: Few = 5
    """In an assault."""
    rally_beats: Time = 8
    """How long a base that a player has hit is safe behind steel."""
    mine_hits: Few = field(default=4, metadata={"before": 8})
    """What a player's mine counts as."""
    mines_pass_armour: bool = field(default=False, metadata={"before": True})
    """Whether a player's mine gets under a boss's armour."""
    most_fusions: Annotated[int, range(102)] = field(default=3, metadata={"before": 101})
    """How many fused weapons a tank can carry. Later pairs stay as they are."""
    carriers_drop_every_hit: bool = False
    carriers_clear_power_ups: bool = True
    """Whether a power-up vanishes when the next carrier appears."""
    extra_life_score: Points = 20_000
    power_up_points: Points = 500
    most_kills_bonus: Points = 1000

    enemies_at_once: tuple[Crowd, ...] = (4, 6)
    """With one player and with two."""
    spawn_interval: tuple[Time, ...] = (190, 170)
    """Likewise. The shorter it is, the sooner enemies also turn to attack."""
    spawn_interval_cut_per_stage: Time = 4

    appear_steps: SomeTime = 28
    explode_steps: SomeTime = 24
    respawn_steps: Time = 0
    stun_steps: Time = 200
    slide_steps: Time = 28
    slide_locked_from: SomeTime = 16
    """There is no steering on ice while this many steps of a slide, or more, are left."""
    burst_ticks: SomeTime = 9
    """From a shell's burst to the next shot."""

    spawn_shield_beats: Time = 3
    helmet_beats: SomeTime = 10
    clock_beats: SomeTime = 10
    shovel_beats: SomeTime = 20
    shovel_warning_beats: Time = 3

    base_fall_ticks: Time = 39
    after_win_ticks: Time = 128
    after_loss_ticks: Time = 256


CLASSIC: Final = Rules()
