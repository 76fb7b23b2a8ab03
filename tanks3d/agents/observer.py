"""Making observations: what a person in one seat can see, as planes with a byte for each cell.

It is made once for each step of an agent, so it writes single bytes into a copy of the planes
that seldom change. That is several times faster than indexing a numpy array.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from tanks3d.agents import planes
from tanks3d.rules.battle.actors import (
    APPEARING,
    CHARGE,
    LIVE,
    SPENT,
    WIND_UP,
    Enemy,
    Player,
    Tank,
)
from tanks3d.rules.battle.darkness import Visibility
from tanks3d.rules.battle.ground.terrain import BORDER, CRUMBLES
from tanks3d.rules.battle.sight import is_shell_under_trees, is_wholly_under_trees
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.level import CELL, OUTSIDE, tile_cells

Observation = NDArray[np.uint8]
_LARGEST: Final = 255
_IS_BRICK: Final = bytes.maketrans(bytes(range(len(CRUMBLES))), bytes(CRUMBLES))
_Traits = tuple[int, int, int, int, int]
"""A tank's values for the planes TANK, KIND, HITS, STATE and LIVES."""
_SPARKLE: Final = (planes.FOE, 0, 0, planes.APPEARING, 0)
"""An enemy that is appearing, which does not tell what it will be."""


class Observer:
    def __init__(self, stage: Stage, seat: int, size: tuple[int, int] | None = None) -> None:
        """`size` is the planes' width and height, where that is to be more than the field's."""
        self._stage = stage
        self._seat = seat
        self._team = stage.players[seat].team
        self._width, height = size or (stage.level.width, stage.level.height)
        self.shape = (planes.COUNT, height, self._width)
        self._plane_size = height * self._width
        self._first_tank_byte = planes.TANK * self._plane_size
        self._first_shell_byte = planes.SHELL * self._plane_size
        self._after_the_shells = (planes.SHELL_Y + 1) * self._plane_size
        self._kinds = {name: number for number, name in enumerate(stage.rules.enemies, 1)}
        self._power_ups = {name: number for number, name in enumerate(stage.rules.power_ups, 1)}

        self._ground = bytearray(planes.COUNT * self._plane_size)
        """The planes of the terrain and the bases, with all the others empty."""
        ground = np.ndarray(self.shape, np.uint8, self._ground)
        ground[planes.TERRAIN] = OUTSIDE
        for base in stage.bases:
            for column, row in tile_cells(base.spot):
                ground[planes.BASE, row, column] = self._side_of(base.team, planes.OWN)
        field = ground[:, : stage.level.height, : stage.level.width]
        self._terrain_plane = field[planes.TERRAIN]
        self._brick_plane = field[planes.BRICK]
        bordered = np.frombuffer(stage.terrain.cells, np.uint8)
        self._cells = bordered.reshape(-1, stage.terrain.cell_stride)[1:-1, 1:-1]
        self._is_brick = bytearray(len(stage.terrain.pieces))
        pairs = np.frombuffer(self._is_brick, "<u2").reshape(-1, stage.terrain.stride // 2)
        self._upper_pairs = pairs[BORDER:-BORDER:2, 1:-1]
        self._lower_pairs = pairs[BORDER + 1 : -BORDER : 2, 1:-1]
        self._revision = -1
        self._is_dark = bool(stage.twist.sight)
        self._has_trees = any(kind.hides for kind in stage.level.terrains())

    def _side_of(self, team: int, if_own_team: int) -> int:
        return if_own_team if team == self._team else planes.FOE

    def observe(self) -> Observation:
        stage = self._stage
        if stage.terrain.revision != self._revision:
            self._copy_terrain()
        data = self._ground[:]
        for player in stage.players:
            if player.phase is LIVE or player.phase is APPEARING:
                self._add_tank(data, player, self._traits_of_player(player))
        for enemy in self._enemies_in_the_light() + stage.allies:
            if enemy.phase is LIVE:
                self._add_tank(data, enemy, self._traits_of_enemy(enemy))
            elif enemy.phase is APPEARING:
                self._add_tank(data, enemy, _SPARKLE)
        if stage.shells:
            self._add_shells(data)
        item = stage.power_up
        if item:
            cell = item.y // CELL * self._width + item.x // CELL
            data[planes.POWER_UP * self._plane_size + cell] = self._power_ups[item.kind]
        observation = np.ndarray(self.shape, np.uint8, data)
        for flag in stage.flags:
            whose = planes.OWN_FLAG if flag.team == self._team else planes.FOES_FLAG
            observation[planes.FLAG, flag.y // CELL, flag.x // CELL] |= whose
        if stage.hazards:
            self._add_hazards(observation)
        return observation

    def _enemies_in_the_light(self) -> list[Enemy]:
        stage = self._stage
        if not self._is_dark:
            return stage.enemies
        visibility = Visibility(stage)
        return [enemy for enemy in stage.enemies if visibility.shows(*enemy.centre)]

    def _copy_terrain(self) -> None:
        terrain = self._stage.terrain
        self._revision = terrain.revision
        self._terrain_plane[:] = self._cells
        self._is_brick[:] = terrain.pieces.translate(_IS_BRICK)
        # Read as 16-bit numbers, each cell is one pair of pieces above another. The left piece of a
        # pair is bit 0 and the right piece is bit 8, and two shifts bring all four together.
        both_rows = self._upper_pairs | self._lower_pairs << 2
        self._brick_plane[:] = both_rows | both_rows >> 7  # the plane keeps the low byte

    def _traits_of_player(self, player: Player) -> _Traits:
        stage = self._stage
        side = self._side_of(player.team, planes.FRIEND)
        state = 0
        if player.phase is APPEARING:
            state |= planes.APPEARING
        if player.shield:
            state |= planes.SHIELDED
        if player.stun:
            state |= planes.STOPPED
        if player.seat == self._seat:
            side = planes.OWN
            if min(player.guns[: stage.power_of(player).shells]) > stage.tick:
                state |= planes.RELOADING
        kind = _LARGEST - player.career.stars
        return side, kind, 1 + player.plates, state, player.career.lives

    def _traits_of_enemy(self, enemy: Enemy) -> _Traits:
        side = planes.FRIEND if enemy.team == self._team else planes.FOE
        state = planes.CARRIER if enemy.carrier else 0
        if self._stage.freeze or enemy.mind is SPENT:
            state |= planes.STOPPED
        elif enemy.mind is WIND_UP or enemy.mind is CHARGE:
            state |= planes.WINDING_UP
        return side, self._kinds[enemy.kind], enemy.hits, state, 0

    def _add_tank(self, data: bytearray, tank: Tank, traits: _Traits) -> None:
        """Write a tank into the cell of its top-left pixel, in all of its planes at once."""
        side, kind, hits, state, lives = traits
        can_hide = self._has_trees and side == planes.FOE and tank.phase is LIVE
        if can_hide and is_wholly_under_trees(self._stage, tank):
            return
        x, y = tank.x, tank.y
        first = self._first_tank_byte + y // CELL * self._width + x // CELL
        data[first : self._first_shell_byte : self._plane_size] = (
            side,
            tank.facing + 1,
            x % CELL,
            y % CELL,
            tank.size // CELL,
            kind,
            hits if hits < _LARGEST else _LARGEST,
            state,
            lives if lives < _LARGEST else _LARGEST,
        )

    def _add_shells(self, data: bytearray) -> None:
        """Where two are in one cell, the foe's is the one that is shown."""
        stage = self._stage
        own_slot = stage.players[self._seat].slot
        right = stage.terrain.width * CELL
        bottom = stage.terrain.height * CELL
        for shell in stage.shells:
            x, y = shell.x, shell.y
            if not (0 <= x < right and 0 <= y < bottom):
                continue
            if shell.team == self._team:
                side = planes.OWN if shell.slot == own_slot else planes.FRIEND
            elif self._has_trees and is_shell_under_trees(stage, shell):
                continue
            else:
                side = planes.FOE
            first = self._first_shell_byte + y // CELL * self._width + x // CELL
            if side > data[first]:
                values = side, shell.facing + 1, x % CELL, y % CELL
                data[first : self._after_the_shells : self._plane_size] = values

    def _add_hazards(self, observation: Observation) -> None:
        """Where marks overlap, the one that strikes soonest is shown."""
        stage = self._stage
        hostile = [hazard for hazard in stage.hazards if hazard.team != self._team]
        for hazard in sorted(hostile, key=lambda hazard: hazard.due, reverse=True):
            rows = _cells_along(hazard.y, hazard.height)
            columns = _cells_along(hazard.x, hazard.width)
            ticks = max(hazard.due - stage.tick, 1)
            observation[planes.HAZARD, rows, columns] = min(ticks, _LARGEST)


def _cells_along(start: int, length: int) -> slice:
    return slice(max(start, 0) // CELL, (start + length - 1) // CELL + 1)
