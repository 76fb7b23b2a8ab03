"""Fitting a stage to the difficulty, and to the number of its players."""

from dataclasses import replace
from typing import Any, Final

from tanks3d.rules.battle.data.tables import Difficulty, Rules
from tanks3d.rules.level import Level

_HARDSHIPS: Final = (
    "fire_percent",
    "crowd_percent",
    "roaming_percent",
    "warning_percent",
    "boss_percent",
    "cunning",
)


def at_difficulty(rules: Rules) -> Rules:
    """The rules with their own difficulty laid over the enemies' chances and the base."""
    difficulty = rules.difficulty

    def cunning(percent: int) -> int:
        return percent * difficulty.cunning_percent // 100 + difficulty.cunning

    ai = replace(
        rules.ai,
        fire_one_in=max(rules.ai.fire_one_in * 100 // difficulty.fire_percent, 1),
        dodge_percent=cunning(rules.ai.dodge_percent),
        aim_percent=cunning(rules.ai.aim_percent),
        hunt_percent=cunning(rules.ai.hunt_percent),
    )
    return replace(
        rules,
        ai=ai,
        base_hits=rules.base_hits + difficulty.base_hits,
        careful_shells=rules.careful_shells or difficulty.gentle,
        partners_stun=rules.partners_stun and not difficulty.gentle,
    )


def more_cunning(rules: Rules, percent: int) -> Rules:
    ai = replace(
        rules.ai,
        aim_percent=rules.ai.aim_percent + percent,
        hunt_percent=rules.ai.hunt_percent + percent,
    )
    return replace(rules, ai=ai)


def with_hardship(rules: Rules, percent: int) -> Rules:
    """On Hard, the rules with this share of each change that Hard makes."""
    hard = rules.difficulty
    if hard.name != "hard":
        return rules
    normal = Difficulty()
    changes: dict[str, Any] = {}
    for key in _HARDSHIPS:
        usual = getattr(normal, key)
        changes[key] = usual + (getattr(hard, key) - usual) * percent // 100
    return replace(rules, difficulty=replace(hard, **changes))


def for_upgrades(rules: Rules) -> Rules:
    """The rules without friendly fire, since upgraded shells fly and burst all round a tank."""
    return replace(rules, careful_shells=True, partners_stun=False)


def alone_or_together(pair: tuple[int, ...], players: int) -> int:
    """The original has one number for a single player, and one for two."""
    alone, together = pair
    return together if players > 1 else alone


def _extra_players(rules: Rules, players: int) -> int:
    return max(players - rules.company.usual, 0)


def roster_for(
    rules: Rules, players: int, roster: tuple[str, ...], carriers: tuple[int, ...]
) -> tuple[tuple[str, ...], frozenset[int]]:
    """The roster and its carriers. For extra players both come round again, bar the bosses."""
    more = len(roster) * rules.company.roster_percent * _extra_players(rules, players) // 100
    candidates = range(min(2 * more, len(roster)))
    ordinary = [place for place in candidates if not rules.enemies[roster[place]].boss]
    longer = list(roster)
    carrying = {place for place in carriers if place < len(roster)}
    for count in range(more if ordinary else 0):
        repeated = ordinary[count % len(ordinary)]
        if repeated in carrying:
            carrying.add(len(longer))
        longer.append(roster[repeated])
    return tuple(longer), frozenset(carrying)


def crowd_for(rules: Rules, players: int, level: Level) -> int:
    """How many enemies can be on the field at once."""
    usual = level.enemies_at_once or alone_or_together(rules.enemies_at_once, players)
    crowd = usual + rules.company.at_once * _extra_players(rules, players)
    rounded = (crowd * rules.difficulty.crowd_percent + 50) // 100
    return max(rounded, 1)


def interval_for(rules: Rules, players: int, interval: int) -> int:
    haste = rules.company.haste_percent * _extra_players(rules, players)
    return interval * 100 // (100 + haste)


def boss_hits(rules: Rules, players: int, hits: int) -> int:
    for_the_players = 100 + rules.company.boss_percent * (players - 1)
    return max(hits * for_the_players * rules.difficulty.boss_percent // (100 * 100), 1)
