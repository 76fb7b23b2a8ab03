"""Every number of the battle, as data. The defaults are the original's.

Durations are in ticks unless named otherwise. A *beat* is every 64th tick; a *step* is a tick
on which a given tank acts. Speeds are in pixels per 8 ticks.
"""

from dataclasses import dataclass, field
from typing import Final

BEAT: Final = 64


@dataclass(frozen=True, slots=True)
class StarLevel:
    speed: int = 6
    shells: int = 1
    shell_speed: int = 4
    """Pixels a tick."""
    breaks_steel: bool = False


@dataclass(frozen=True, slots=True)
class EnemyType:
    points: int
    speed: int = 4
    shell_speed: int = 2
    hits: int = 1


@dataclass(frozen=True, slots=True)
class Rules:
    stars: tuple[StarLevel, ...] = (
        StarLevel(shell_speed=2),
        StarLevel(),
        StarLevel(shells=2),
        StarLevel(shells=2, breaks_steel=True),
    )
    enemies: dict[str, EnemyType] = field(
        default_factory=lambda: {
            "basic": EnemyType(points=100),
            "fast": EnemyType(points=200, speed=8),
            "power": EnemyType(points=300, shell_speed=4),
            "armor": EnemyType(points=400, hits=4),
        }
    )
    power_up_odds: dict[str, int] = field(
        default_factory=lambda: {
            "helmet": 1,
            "clock": 1,
            "shovel": 1,
            "star": 2,
            "grenade": 2,
            "tank": 1,
        }
    )

    lives: int = 3
    extra_life_score: int = 20_000
    power_up_points: int = 500
    most_kills_bonus: int = 1000

    enemies_at_once: tuple[int, int] = (4, 6)
    """With one player and with two."""
    spawn_interval: tuple[int, int] = (190, 170)
    spawn_interval_cut_per_stage: int = 4

    fire_one_in: int = 39
    """The original rolls 1 in 32 on a clumpy generator; this is the rate that results."""
    rethink_one_in: int = 16

    appear_steps: int = 28
    explode_steps: int = 24
    stun_steps: int = 200
    slide_steps: int = 28
    slide_locked_from: int = 16
    burst_ticks: int = 9

    spawn_shield_beats: int = 3
    helmet_beats: int = 10
    clock_beats: int = 10
    shovel_beats: int = 20
    shovel_warning_beats: int = 3

    base_fall_ticks: int = 39
    after_win_ticks: int = 128
    after_loss_ticks: int = 256


CLASSIC: Final = Rules()
