"""Fitting a stage to the difficulty, and to the number of its players."""

from dataclasses import replace

from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.level import Level


def at_difficulty(rules: Rules) -> Rules:
    """With the enemies' chances and the players' mercies as its difficulty makes them."""
    ai, difficulty = rules.ai, rules.difficulty

    def cunning(percent: int) -> int:
        return percent * difficulty.cunning_percent // 100 + difficulty.cunning

    ai = replace(
        ai,
        fire_one_in=max(ai.fire_one_in * 100 // difficulty.fire_percent, 1),
        dodge_percent=cunning(ai.dodge_percent),
        aim_percent=cunning(ai.aim_percent),
        hunt_percent=cunning(ai.hunt_percent),
    )
    return replace(
        rules,
        ai=ai,
        base_hits=rules.base_hits + difficulty.base_hits,
        careful_shells=rules.careful_shells or difficulty.gentle,
        partners_stun=rules.partners_stun and not difficulty.gentle,
    )


def more_cunning(rules: Rules, percent: int) -> Rules:
    aim, hunt = rules.ai.aim_percent + percent, rules.ai.hunt_percent + percent
    return replace(rules, ai=replace(rules.ai, aim_percent=aim, hunt_percent=hunt))


def for_upgrades(rules: Rules) -> Rules:
    """Shells then fly and burst all round a tank, which would make friendly fire a misery."""
    return replace(rules, careful_shells=True, partners_stun=False)


def _extra(rules: Rules, players: int) -> int:
    return max(players - rules.company.usual, 0)


def roster_for(
    rules: Rules, players: int, roster: tuple[str, ...], carriers: tuple[int, ...]
) -> tuple[tuple[str, ...], frozenset[int]]:
    """The roster and its carriers. For a large company both come round again, bar the bosses."""
    more = len(roster) * rules.company.roster_percent * _extra(rules, players) // 100
    ordinary = [n for n, kind in enumerate(roster[: 2 * more]) if not rules.enemies[kind].boss]
    again = [ordinary[n % len(ordinary)] for n in range(more if ordinary else 0)]
    carrying = {place for place in carriers if place < len(roster)}
    carrying |= {len(roster) + n for n, place in enumerate(again) if place in carrying}
    return (*roster, *(roster[place] for place in again)), frozenset(carrying)


def crowd_for(rules: Rules, players: int, level: Level) -> int:
    usual = level.enemies_at_once or rules.enemies_at_once[players > 1]
    crowd = usual + rules.company.at_once * _extra(rules, players)
    return max((crowd * rules.difficulty.crowd_percent + 50) // 100, 1)


def interval_for(rules: Rules, players: int, interval: int) -> int:
    return interval * 100 // (100 + rules.company.haste_percent * _extra(rules, players))


def boss_hits(rules: Rules, players: int, hits: int) -> int:
    percent = 100 + rules.company.boss_percent * (players - 1)
    return max(hits * percent * rules.difficulty.boss_percent // 10_000, 1)
