"""Where each player of a level can get to, and what is out of their reach."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from tanks3d.rules.battle.ground.routes import SOLID, Routes
from tanks3d.rules.battle.ground.terrain import ARMOURED, Terrain
from tanks3d.rules.buttons import DX, DY, FACINGS
from tanks3d.rules.level import CELL, EMPTY, TILE_CELLS, Level, Spot, tile_cells

_EVEN_WITHIN: Final = 4
"""An arena is fair if one side is no more than this many cells nearer to each power-up."""


class Trouble(Enum):
    PLAYER_CUT_OFF = auto()
    SPAWN_BEHIND_WATER = auto()
    SPAWN_BEHIND_STEEL = auto()
    GOAL_CUT_OFF = auto()
    RIVAL_CUT_OFF = auto()
    POWER_UP_CUT_OFF = auto()
    UNEVEN = auto()
    NO_ROOM_FOR_A_BOSS = auto()


class Finding(NamedTuple):
    spot: Spot
    trouble: Trouble
    player: int = 0
    """The player concerned, counted from 1."""


class Reach:
    def __init__(self, level: Level, eagles: Sequence[Spot]) -> None:
        spawns = (*level.player_spawns, *level.enemy_spawns)
        cleared = level.painted((cell for spawn in spawns for cell in tile_cells(spawn)), EMPTY)
        self._level = level
        self._terrain = Terrain(cleared, eagles)
        self._by_seat = [Routes(self._terrain, [spawn]) for spawn in level.player_spawns]

    def cut_off_from_enemies(self) -> list[Finding]:
        level = self._level
        findings = []
        for seat, drivable in enumerate(self._by_seat):
            if not any(spawn in drivable for spawn in level.enemy_spawns):
                place = level.player_spawns[seat]
                findings.append(Finding(place, Trouble.PLAYER_CUT_OFF, seat + 1))
        cut_off = [spawn for spawn in level.enemy_spawns if spawn not in self._by_seat[0]]
        if cut_off:
            by_ship = Routes(self._terrain, level.player_spawns[:1], barriers=SOLID)
            for spawn in cut_off:
                if spawn in by_ship:
                    findings.append(Finding(spawn, Trouble.SPAWN_BEHIND_WATER))
                else:
                    findings.append(Finding(spawn, Trouble.SPAWN_BEHIND_STEEL))
        return findings

    def cut_off_from(self, eagles: Sequence[Spot]) -> list[Finding]:
        """The players who cannot shoot their target. The seats take these eagles in turn."""
        findings = []
        for seat, drivable in enumerate(self._by_seat if eagles else []):
            target = eagles[seat % len(eagles)]
            if not self._can_shoot(drivable, target):
                findings.append(Finding(target, Trouble.GOAL_CUT_OFF, seat + 1))
        return findings

    def _can_shoot(self, drivable: Routes, eagle: Spot) -> bool:
        """Whether a tank can get into line with the eagle, with no steel between them."""
        for way in FACINGS:
            spot = eagle[0] + TILE_CELLS * DX[way], eagle[1] + TILE_CELLS * DY[way]
            while all(map(self._level.holds, tile_cells(spot))):
                if spot in drivable:
                    return True
                if any(ARMOURED[self._terrain.at(x * CELL, y * CELL)] for x, y in tile_cells(spot)):
                    break
                spot = spot[0] + DX[way], spot[1] + DY[way]
        return False

    def faults_of_an_arena(self) -> list[Finding]:
        level = self._level
        power_ups = level.enemy_spawns
        first, second = self._by_seat[:2]
        findings = []
        for player, spawn in enumerate(level.player_spawns, 1):
            if spawn not in first:
                findings.append(Finding(spawn, Trouble.RIVAL_CUT_OFF, player))
        for spot in power_ups:
            if spot not in first:
                findings.append(Finding(spot, Trouble.POWER_UP_CUT_OFF))
        head_start = sum(second.cost(spot) - first.cost(spot) for spot in power_ups)
        if abs(head_start) > _EVEN_WITHIN * len(power_ups):
            favoured = 1 if head_start > 0 else 2
            findings.append(Finding(power_ups[0], Trouble.UNEVEN, favoured))
        return findings
