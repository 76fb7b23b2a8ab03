"""What would make a level unwinnable, found without playing it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tanks3d.rules.battle.ground.routes import SOLID, Routes
from tanks3d.rules.battle.ground.terrain import ARMOURED, Terrain
from tanks3d.rules.battle.systems.convoy import road_of
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import ASSAULT, CELL, EMPTY, ESCORT, VERSUS, Level, Spot, tile_cells

_EVEN_WITHIN = 4
"""Cells of driving."""


class Trouble(Enum):
    PLAYER_CUT_OFF = auto()
    SPAWN_BEHIND_WATER = auto()
    SPAWN_BEHIND_STEEL = auto()
    GOAL_CUT_OFF = auto()
    RIVAL_CUT_OFF = auto()
    POWER_UP_CUT_OFF = auto()
    UNEVEN = auto()


class Finding(NamedTuple):
    spot: Spot
    trouble: Trouble
    player: int = 0


def _can_shoot(terrain: Terrain, reach: Routes, base: Spot) -> bool:
    """Along one of its lanes, before any steel."""
    for way in range(4):
        x, y = base[0] + 2 * DX[way], base[1] + 2 * DY[way]
        while 0 <= x < terrain.width - 1 and 0 <= y < terrain.height - 1:
            if (x, y) in reach:
                return True
            if any(ARMOURED[terrain.at(i * CELL, j * CELL)] for i, j in tile_cells((x, y))):
                break
            x, y = x + DX[way], y + DY[way]
    return False


def _unreachable_goals(level: Level, terrain: Terrain, drivable: list[Routes]) -> list[Finding]:
    if level.goal == ESCORT:
        return [] if road_of(level) else [Finding(level.other_bases[0], Trouble.GOAL_CUT_OFF, 1)]
    bases = {ASSAULT: level.other_bases * 2, VERSUS: level.bases[::-1]}.get(level.goal)
    return [
        Finding(bases[seat % 2], Trouble.GOAL_CUT_OFF, seat + 1)
        for seat, reach in enumerate(drivable)
        if bases and not _can_shoot(terrain, reach, bases[seat % 2])
    ]


def _arena_findings(level: Level, drivable: list[Routes]) -> Iterator[Finding]:
    """In an arena, the enemies' places are where power-ups appear."""
    for number, spawn in enumerate(level.player_spawns, 1):
        if spawn not in drivable[0]:
            yield Finding(spawn, Trouble.RIVAL_CUT_OFF, number)
    for spot in level.enemy_spawns:
        if spot not in drivable[0]:
            yield Finding(spot, Trouble.POWER_UP_CUT_OFF)
    first, second = (sum(map(reach.cost, level.enemy_spawns)) for reach in drivable[:2])
    if abs(first - second) > _EVEN_WITHIN * len(level.enemy_spawns):
        yield Finding(level.enemy_spawns[0], Trouble.UNEVEN, 1 + (second < first))


def audit(level: Level) -> list[Finding]:
    spawns = (*level.player_spawns, *level.enemy_spawns)
    cleared = level.painted((cell for spawn in spawns for cell in tile_cells(spawn)), EMPTY)
    terrain, findings = Terrain(cleared), []
    drivable = [Routes(terrain, [spawn]) for spawn in level.player_spawns]
    findings += _unreachable_goals(level, terrain, drivable)
    if level.goal == VERSUS:
        return findings + list(_arena_findings(level, drivable))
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
