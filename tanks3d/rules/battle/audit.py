"""What would make a level unwinnable, found without playing it."""

from enum import Enum, auto
from typing import NamedTuple

from tanks3d.rules.battle.routes import SOLID, Routes
from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.level import EMPTY, Level, Spot, tile_cells


class Trouble(Enum):
    PLAYER_CUT_OFF = auto()
    SPAWN_BEHIND_WATER = auto()
    SPAWN_BEHIND_STEEL = auto()


class Finding(NamedTuple):
    spot: Spot
    trouble: Trouble
    player: int = 0


def audit(level: Level) -> list[Finding]:
    spawns = (*level.player_spawns, *level.enemy_spawns)
    cleared = level.painted((cell for spawn in spawns for cell in tile_cells(spawn)), EMPTY)
    terrain, findings = Terrain(cleared), []
    drivable = [Routes(terrain, [spawn]) for spawn in level.player_spawns]
    for number, (spawn, reach) in enumerate(zip(level.player_spawns, drivable, strict=True), 1):
        if not any(enemy in reach for enemy in level.enemy_spawns):
            findings.append(Finding(spawn, Trouble.PLAYER_CUT_OFF, number))
    if cut_off := [spawn for spawn in level.enemy_spawns if spawn not in drivable[0]]:
        without_water = Routes(terrain, level.player_spawns[:1], barriers=SOLID)
        for spawn in cut_off:
            wet = spawn in without_water
            trouble = Trouble.SPAWN_BEHIND_WATER if wet else Trouble.SPAWN_BEHIND_STEEL
            findings.append(Finding(spawn, trouble))
    return findings
