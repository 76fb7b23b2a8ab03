"""Escort: bring the convoy from the place of the base to that of the other base."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from tanks3d.rules.battle.data.catalogue import CONVOY, EnemyKind
from tanks3d.rules.battle.goals.goal import Flaw, Goal, Marker
from tanks3d.rules.battle.ground.reach import Finding, Reach, Trouble
from tanks3d.rules.battle.systems import convoy
from tanks3d.rules.battle.world import System, World
from tanks3d.rules.buttons import Facing
from tanks3d.rules.level import Level, Spot


class Escort(Goal):
    name = "escort"
    has_eagles = False
    needs_other_base = True
    own_kinds = (CONVOY,)
    markers: ClassVar = {Marker.BASE: Marker.CONVOY, Marker.OTHER_BASE: Marker.DEPOT}

    def road(self, level: Level) -> Mapping[Spot, Facing]:
        return convoy.road_of(level) if level.other_bases else {}

    def flaw(self, level: Level, kinds: Mapping[str, EnemyKind]) -> Flaw | None:
        return None if self.road(level) else Flaw.NO_ROAD

    def findings(self, level: Level, reach: Reach) -> list[Finding]:
        found = super().findings(level, reach)
        if not self.road(level):
            found.insert(0, Finding(level.other_bases[0], Trouble.GOAL_CUT_OFF, player=1))
        return found

    def prepare(self, world: World) -> None:
        convoy.muster(world)

    def systems(self) -> Sequence[System]:
        return (convoy.drive,)

    def is_met(self, world: World) -> bool:
        return convoy.has_arrived(world)
