"""Assault: destroy the enemies' base, which is the level's other base."""

from tanks3d.rules.battle.actors import ARMY, Base
from tanks3d.rules.battle.goals.goal import Goal, foes_base
from tanks3d.rules.battle.ground.reach import Finding, Reach
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import Level


class Assault(Goal):
    name = "assault"
    needs_other_base = True

    def findings(self, level: Level, reach: Reach) -> list[Finding]:
        return reach.cut_off_from(level.other_bases[:1]) + super().findings(level, reach)

    def is_met(self, world: World) -> bool:
        return not world.base_stands(ARMY)

    def base_to_destroy(self, world: World, team: int) -> Base | None:
        return foes_base(world, team)
