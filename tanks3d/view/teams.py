"""How the teams of a battle are told apart."""

from collections.abc import Sequence
from typing import TypeVar

from tanks3d.rules.battle.stage import Stage
from tanks3d.view.render.sprite_sheet import Frame

AnyColour = TypeVar("AnyColour")


def team_colour(
    stage: Stage, team: int, by_seat: Sequence[AnyColour], otherwise: AnyColour
) -> AnyColour:
    """A team has its first seat's colour. The enemies have no seat, and get `otherwise`."""
    for player in stage.players:
        if player.team == team:
            return by_seat[player.seat]
    return otherwise


def team_ring(team: int) -> Frame:
    """One side's ring is whole and the other's dashed, for those who cannot tell the colours."""
    return Frame.RING if team % 2 else Frame.DASHED_RING
