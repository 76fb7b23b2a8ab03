"""Enemies drawn at random, as in Tank 1990."""

from typing import Final

from tanks3d.rules.battle.actors import Enemy
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CLASSIC_KINDS

_SHORTEST_INTERVAL: Final = 3
_INTERVAL_STEP: Final = 5


def draw_roster(world: World) -> None:
    """Draw the kind of each enemy. A kind that the original lacks stays as it is."""
    world.roster = tuple(
        world.dice.pick(CLASSIC_KINDS) if kind in CLASSIC_KINDS else kind for kind in world.roster
    )


def draw_interval(world: World) -> int:
    """Draw the ticks between enemies. The later the stage, the fewer they can be."""
    early_stages_left = world.rules.lottery.late_from_stage - world.number
    if early_stages_left <= 0:
        return 0
    return _SHORTEST_INTERVAL + _INTERVAL_STEP * world.dice.roll(early_stages_left)


def draw_enemy(world: World, enemy: Enemy) -> None:
    """Draw an entering enemy's hits, and whether it carries a power-up."""
    if enemy.kind not in CLASSIC_KINDS:
        return
    lottery = world.rules.lottery
    early_percent, late_percent = lottery.carrier_percent
    is_late = world.number >= lottery.late_from_stage
    enemy.carrier = world.dice.chance(late_percent if is_late else early_percent)
    tickets: list[int] = []
    for hits, odds in enumerate(lottery.late_hits_odds if is_late else lottery.early_hits_odds, 1):
        tickets += [hits] * odds
    enemy.hits = world.dice.pick(tickets or [1])
