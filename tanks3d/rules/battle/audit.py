"""What would spoil a level, found without playing it."""

from collections.abc import Mapping

from tanks3d.rules.battle.data.catalogue import ENEMIES, EnemyKind
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.battle.ground.places import nearest_room
from tanks3d.rules.battle.ground.reach import Finding, Reach, Trouble
from tanks3d.rules.level import TILE_CELLS, Level


def audit(level: Level, kinds: Mapping[str, EnemyKind] = ENEMIES) -> list[Finding]:
    goal = goal_of(level)
    eagles = goal.eagles(level)
    findings = goal.findings(level, Reach(level, eagles))
    sizes = [kinds[name].size for name in set(level.roster) if name in kinds]
    first_spawn = level.enemy_spawns[0]
    if nearest_room(level, first_spawn, max(sizes, default=TILE_CELLS), eagles) is None:
        findings.append(Finding(first_spawn, Trouble.NO_ROOM_FOR_A_BOSS))
    return findings
