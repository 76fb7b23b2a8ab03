"""Boss: destroy every boss of the roster. There is no base to guard."""

from collections.abc import Mapping

from tanks3d.rules.battle.actors import ABSENT, Enemy
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.goals.goal import Flaw, Goal
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import Level


class Boss(Goal):
    name = "boss"
    has_eagles = False

    def flaw(self, level: Level, kinds: Mapping[str, EnemyKind]) -> Flaw | None:
        has_a_boss = any(kinds[name].boss for name in set(level.roster))
        return None if has_a_boss else Flaw.NO_BOSS

    def quarry(self, world: World) -> list[Enemy]:
        return [enemy for enemy in world.enemies if enemy.is_heavy]

    def is_met(self, world: World) -> bool:
        all_gone = all(boss.phase is ABSENT for boss in self.quarry(world))
        return all_gone and not _boss_to_come(world)

    def is_met_once_explosions_end(self, world: World) -> bool:
        all_fallen = not any(boss.holds_ground for boss in self.quarry(world))
        return all_fallen and not _boss_to_come(world)


def _boss_to_come(world: World) -> bool:
    waiting = world.roster[world.enemies_sent :]
    return any(world.rules.enemies[name].boss for name in waiting)
