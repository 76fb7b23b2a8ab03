"""The ways to win and lose. Each looks at the field and gives a verdict, or none yet."""

from collections.abc import Callable
from typing import TypeAlias

from tanks3d.rules.battle.actors import ARMY
from tanks3d.rules.battle.world import Verdict, World
from tanks3d.rules.game import Outcome

Objective: TypeAlias = Callable[[World], Verdict | None]


def never_ending(world: World) -> Verdict | None:
    return None


def defend(world: World) -> Verdict | None:
    """The original's: destroy every enemy before they destroy the base, or all of you."""
    team = world.players[0].team
    if not world.base_stands(team):
        return Verdict(Outcome.BASE_LOST, ARMY, world.rules.base_fall_ticks)
    if not any(player.career.lives for player in world.players):
        return Verdict(Outcome.LIVES_LOST, ARMY)
    return Verdict(Outcome.WON, team) if world.enemies_gone == len(world.roster) else None


def outlast(world: World) -> Verdict | None:
    """Be the last team that has its bases and a life."""
    teams = {p.team for p in world.players if p.career.lives and world.base_stands(p.team)}
    return Verdict(Outcome.WON, min(teams, default=None)) if len(teams) < 2 else None
