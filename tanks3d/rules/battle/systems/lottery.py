"""Enemies drawn at random, as in Tank 1990."""

from tanks3d.rules.battle.actors import Enemy
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CLASSIC_KINDS

_SHORTEST_INTERVAL, _INTERVAL_STEP = 3, 5


def draw_stage(world: World) -> None:
    """The kinds, and how soon they come. A kind that the original lacks stays as it is."""
    dice = world.dice
    world.roster = tuple(
        dice.pick(CLASSIC_KINDS) if kind in CLASSIC_KINDS else kind for kind in world.roster
    )
    early_stages = world.rules.lottery.late_from_stage - world.number
    steps = dice.roll(early_stages) if early_stages > 0 else None
    world.temper = 0 if steps is None else _SHORTEST_INTERVAL + _INTERVAL_STEP * steps


def draw_enemy(world: World, enemy: Enemy) -> None:
    lottery = world.rules.lottery
    if enemy.kind in CLASSIC_KINDS:
        late = world.number >= lottery.late_from_stage
        odds = lottery.late_hits_odds if late else lottery.early_hits_odds
        enemy.carrier = world.dice.roll(100) < lottery.carrier_percent[late]
        enemy.hits = world.dice.pick(
            [n + 1 for n, each in enumerate(odds) for _ in range(each)] or [1]
        )
