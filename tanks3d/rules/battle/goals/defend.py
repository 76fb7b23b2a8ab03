"""The original's goal: destroy every enemy before they destroy the base."""

from tanks3d.rules.battle.goals.goal import Goal, defeat
from tanks3d.rules.battle.systems.enemies import count_fallen
from tanks3d.rules.battle.world import Verdict, World


class Defend(Goal):
    name = "defend"
    needs_every_enemy = True

    def is_met(self, world: World) -> bool:
        return world.enemies_gone == len(world.roster)

    def is_met_once_explosions_end(self, world: World) -> bool:
        return world.rules.win_is_final and count_fallen(world) == len(world.roster)

    def judge(self, world: World) -> Verdict | None:
        if world.rules.win_is_final:
            return super().judge(world)
        # In the original, a shell that is still flying can turn a win into a loss.
        return defeat(world) or super().judge(world)
