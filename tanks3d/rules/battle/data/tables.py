"""Every number of the battle, as data. The defaults are the original's.

Durations are in ticks unless named otherwise. A *beat* is every 64th tick; a *step* is a tick
on which a given tank acts. Speeds are in pixels per 8 ticks.
"""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal

from tanks3d.rules.battle.data.catalogue import (
    ENEMIES,
    POWER_UPS,
    UPGRADES,
    EnemyKind,
    Extra,
    Few,
    Kit,
    Points,
    PowerUpKind,
    ShellSpeed,
    Speed,
)

BEAT: Final = 64

Odds = Annotated[int, range(101)]
Percent = Annotated[int, range(101)]
Time = Annotated[int, range(10_001)]
SomeTime = Annotated[int, range(1, 10_001)]
Crowd = Annotated[int, range(1, 401)]
Scale = Annotated[int, range(10, 401)]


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
    fire_one_in: Annotated[int, range(1, 65_537)] = 39
    """The original rolls 1 in 32 on a clumpy generator; this is the rate that results."""
    rethink_one_in: SomeTime = 16
    dodge_percent: Percent = 0
    aim_percent: Percent = 0
    hunt_percent: Percent = 0
    """Each is a chance at every grid point where that tactic applies."""
    aimed_fire_one_in: SomeTime = 16
    sight: Time = 96
    """Pixels within which an enemy notices a player or a shell."""


@dataclass(frozen=True, slots=True)
class Lottery:
    """Tank 1990 draws each enemy at random. Pairs are for early stages and for late ones."""

    used: bool = False
    late_from_stage: SomeTime = 12
    carrier_percent: tuple[Percent, ...] = (25, 50)
    early_hits_odds: tuple[Odds, ...] = (4, 2, 2)
    late_hits_odds: tuple[Odds, ...] = (4, 3, 1)
    """For one hit, two and three."""


@dataclass(frozen=True, slots=True)
class Company:
    """What each player adds who is beyond those that the other numbers are for."""

    usual: Annotated[int, range(1, 5)] = 2
    at_once: Annotated[int, range(11)] = 2
    roster_percent: Percent = 30
    haste_percent: Percent = 30
    """To the rate at which enemies enter."""
    boss_percent: Percent = 50
    """To a boss's hits. This one counts from the second player."""


@dataclass(frozen=True, slots=True)
class Difficulty:
    """Laid over the other numbers. Each percentage scales one of them."""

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
    upgrades: dict[str, Kit] = field(default_factory=UPGRADES.copy)
    ai: Ai = Ai()
    lottery: Lottery = Lottery()
    company: Company = Company()
    difficulty: Difficulty = Difficulty()

    lives: Few = 3
    fewest_stars: Annotated[int, range(4)] = 0
    stars_to_cut_trees: Annotated[int, range(8)] = 0
    """Collected, also beyond the third, and with 0 never."""
    partners_stun: bool = True
    careful_shells: bool = False
    """They do not harm their own side's base or its wall."""
    base_hits: Few = 1
    enemy_base_hits: Few = 5
    rally_beats: Time = 8
    """For which a base that its foes have hit is safe behind steel, unless they are the army."""
    carriers_drop_every_hit: bool = False
    carriers_clear_power_ups: bool = True
    extra_life_score: Points = 20_000
    power_up_points: Points = 500
    most_kills_bonus: Points = 1000

    enemies_at_once: tuple[Crowd, ...] = (4, 6)
    """With one player and with two."""
    spawn_interval: tuple[Time, ...] = (190, 170)
    spawn_interval_cut_per_stage: Time = 4

    appear_steps: SomeTime = 28
    explode_steps: SomeTime = 24
    respawn_steps: Time = 0
    stun_steps: Time = 200
    slide_steps: Time = 28
    slide_locked_from: SomeTime = 16
    burst_ticks: SomeTime = 9

    spawn_shield_beats: Time = 3
    helmet_beats: SomeTime = 10
    clock_beats: SomeTime = 10
    shovel_beats: SomeTime = 20
    shovel_warning_beats: Time = 3

    base_fall_ticks: Time = 39
    after_win_ticks: Time = 128
    after_loss_ticks: Time = 256


CLASSIC: Final = Rules()
