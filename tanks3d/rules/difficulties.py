"""Easy and Hard, for every game. Normal is a preset as it stands."""

from dataclasses import replace
from typing import Final

from tanks3d.rules.battle.data.tables import Difficulty
from tanks3d.rules.preset import Preset

DIFFICULTIES: Final = ("easy", "normal", "hard")
EASY, NORMAL, HARD = DIFFICULTIES
_BATTLE: Final = {
    EASY: Difficulty(
        "easy", lives=2, plates=2, base_hits=3, gentle=True, fire_percent=50, crowd_percent=70,
        roaming_percent=300, warning_percent=150, boss_percent=60, cunning_percent=30,
    ),
    HARD: Difficulty(
        "hard", fire_percent=160, crowd_percent=140, roaming_percent=60, warning_percent=80,
        boss_percent=130, cunning=30,
    ),
}  # fmt: skip


def _within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def with_difficulty(preset: Preset, name: str) -> Preset:
    if name == NORMAL:
        return preset
    ease, ricochet, dash = 1 if name == EASY else -1, preset.ricochet, preset.dash
    return replace(
        preset,
        battle=replace(preset.battle, difficulty=_BATTLE[name]),
        ricochet=replace(
            ricochet,
            stock=_within(ricochet.stock + 2 * ease, 1, 99),
            speed=_within(ricochet.speed - 4 * ease, 2, 128),
            deflector_width=_within(ricochet.deflector_width + 12 * ease, 16, 96),
        ),
        dash=replace(
            dash,
            early_jump_ticks=_within(dash.early_jump_ticks + 4 * ease, 1, 30),
            late_jump_ticks=_within(dash.late_jump_ticks + 4 * ease, 1, 30),
        ),
    )
