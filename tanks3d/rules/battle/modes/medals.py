"""The three medals of a stage."""

from collections.abc import Collection

from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Medal, Outcome
from tanks3d.rules.level import HOLD_OUT


def par_ticks(stage: Stage) -> int:
    """Unless the level gives one: the time for its enemies to enter, and some for each hit."""
    level, kinds = stage.level, stage.rules.enemies
    if level.par is not None:
        return level.par * TICKS_PER_SECOND
    if level.goal == HOLD_OUT:
        return level.seconds * TICKS_PER_SECOND * 4 // 5
    entering = len(stage.roster) * max(stage.spawn_interval, 90)
    fighting = sum(60 + 20 * kinds[kind].hits for kind in stage.roster)
    ticks, step = entering + fighting + 10 * (level.width + level.height), 5 * TICKS_PER_SECOND
    return -(-ticks // step) * step


def won_by_the_computer(stage: Stage, people: Collection[int]) -> bool:
    kills = [sum(player.tally.kills.values()) + player.tally.blasted for player in stage.players]
    computers = [count for seat, count in enumerate(kills) if seat not in people]
    return not people or max(computers, default=0) > sum(kills[seat] for seat in people)


def medals_of(stage: Stage, people: Collection[int]) -> Medal:
    """`people` are the seats that the computer does not play."""
    if stage.outcome is not Outcome.WON or won_by_the_computer(stage, people):
        return Medal(0)
    unbeaten = not any(stage.players[seat].tally.deaths for seat in people)
    swift = stage.ticks_taken <= par_ticks(stage)
    return Medal(
        Medal.UNBEATEN * unbeaten | Medal.UNTOUCHED * stage.untouched | Medal.SWIFT * swift
    )
