"""The three medals of a stage."""

from collections.abc import Collection

from tanks3d.rules.battle.actors import Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Medal, Outcome


def par_ticks(stage: Stage) -> int:
    return stage.par


def _kills_of(player: Player) -> int:
    return sum(player.tally.kills.values()) + player.tally.blasted


def won_by_the_computer(stage: Stage, people: Collection[int]) -> bool:
    """Whether any of the computer's tanks destroyed more than all the people together."""
    if not people:
        return True
    peoples_kills = sum(_kills_of(stage.players[seat]) for seat in people)
    computers = [player for player in stage.players if player.seat not in people]
    return any(_kills_of(computer) > peoples_kills for computer in computers)


def medals_of(stage: Stage, people: Collection[int]) -> Medal:
    """`people` are the seats that the computer does not play."""
    medals = Medal(0)
    if stage.outcome is not Outcome.WON or won_by_the_computer(stage, people):
        return medals
    if not any(stage.players[seat].tally.deaths for seat in people):
        medals |= Medal.UNBEATEN
    if stage.untouched:
        medals |= Medal.UNTOUCHED
    if stage.ticks_taken <= par_ticks(stage):
        medals |= Medal.SWIFT
    return medals
