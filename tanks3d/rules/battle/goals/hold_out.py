"""Hold out: keep the base until the clock runs down. Each kill takes a second off it."""

from collections.abc import Sequence
from typing import Final

from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.goals.goal import Goal
from tanks3d.rules.battle.systems.enemies import count_fallen
from tanks3d.rules.battle.world import System, World
from tanks3d.rules.buttons import TICKS_PER_SECOND

_YARD: Final = 32
"""An enemy within this many pixels of the base stops the clock."""
_PAR_PERCENT: Final = 80


class HoldOut(Goal):
    name = "hold out"
    is_timed = True

    def systems(self) -> Sequence[System]:
        return (self._run_the_clock,)

    def _run_the_clock(self, world: World) -> None:
        if not is_besieged(world):
            world.ticks_held += 1
        if self.is_met(world):
            world.review()

    def ticks_on_the_clock(self, world: World) -> int:
        return _ticks_to_hold(world, world.enemies_gone)

    def is_met(self, world: World) -> bool:
        return self.ticks_on_the_clock(world) == 0

    def is_met_once_explosions_end(self, world: World) -> bool:
        return _ticks_to_hold(world, count_fallen(world)) == 0

    def par_ticks(self, world: World) -> int:
        return world.level.seconds * TICKS_PER_SECOND * _PAR_PERCENT // 100


def _ticks_to_hold(world: World, kills: int) -> int:
    if kills == len(world.roster):
        return 0
    seconds = world.level.seconds - kills
    return max(seconds * TICKS_PER_SECOND - world.ticks_held, 0)


def is_besieged(world: World) -> bool:
    x, y = world.bases[0].position
    return any(
        enemy.phase is LIVE and abs(enemy.x - x) <= _YARD and abs(enemy.y - y) <= _YARD
        for enemy in world.enemies
    )
