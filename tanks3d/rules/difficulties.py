"""Easy and Hard, for every game. Normal is a preset as it stands."""

from dataclasses import replace
from typing import Final

from tanks3d.rules.battle.data.tables import Difficulty
from tanks3d.rules.dash.course import DashRules
from tanks3d.rules.preset import Preset
from tanks3d.rules.ricochet.tables import RicochetRules

DIFFICULTIES: Final = ("easy", "normal", "hard")
EASY, NORMAL, HARD = DIFFICULTIES
_BATTLE: Final = {
    EASY: Difficulty(
        "easy",
        lives=2,
        plates=2,
        base_hits=3,
        gentle=True,
        fire_percent=50,
        crowd_percent=70,
        roaming_percent=300,
        warning_percent=150,
        boss_percent=60,
        cunning_percent=30,
    ),
    HARD: Difficulty(
        "hard",
        fire_percent=160,
        crowd_percent=140,
        roaming_percent=60,
        warning_percent=80,
        boss_percent=130,
        cunning=30,
    ),
}
_EASE: Final = {EASY: 1, HARD: -1}
"""In the bonus games, Hard takes away as much as Easy gives."""


def _within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _eased_ricochet(rules: RicochetRules, ease: int) -> RicochetRules:
    return replace(
        rules,
        stock=_within(rules.stock + 2 * ease, low=1, high=99),
        speed=_within(rules.speed - 4 * ease, low=2, high=128),
        deflector_width=_within(rules.deflector_width + 12 * ease, low=16, high=96),
    )


def _eased_dash(rules: DashRules, ease: int) -> DashRules:
    return replace(
        rules,
        early_jump_ticks=_within(rules.early_jump_ticks + 4 * ease, low=1, high=30),
        late_jump_ticks=_within(rules.late_jump_ticks + 4 * ease, low=1, high=30),
    )


def with_difficulty(preset: Preset, name: str) -> Preset:
    if name == NORMAL:
        return preset
    return replace(
        preset,
        battle=replace(preset.battle, difficulty=_BATTLE[name]),
        ricochet=_eased_ricochet(preset.ricochet, _EASE[name]),
        dash=_eased_dash(preset.dash, _EASE[name]),
    )
