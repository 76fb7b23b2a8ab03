"""Moving tanks without letting them into walls or one another."""

from typing import Final

from tanks3d.rules.battle.actors import Tank
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import CELL, TILE

_MARGIN: Final = 2


class Traffic:
    """Knows which tanks hold ground: the live ones, and the appearing ones on their places.

    The field is cut into blocks of a tile. Each tank is listed in those that it covers and in
    those around them, so one lookup finds every tank within a tile of a position.
    """

    __slots__ = ("_around", "_terrain", "near", "origin", "stride")

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.stride = stride = terrain.width // 2 + 2 * _MARGIN
        self.origin = _MARGIN * stride + _MARGIN
        rows = terrain.height // 2 + 2 * _MARGIN
        self.near: list[list[Tank]] = [[] for _ in range(stride * rows)]
        self._around = [
            [down * stride + across for down in reach for across in reach]
            for reach in (range(-1, 2), range(-1, 3))
        ]
        """For a tank of the usual size, and for a larger one."""

    def block_at(self, x: int, y: int) -> int:
        return self.origin + (y >> 4) * self.stride + (x >> 4)

    def around(self, x: int, y: int) -> list[Tank]:
        """Every tank that could cover this pixel, in no order that can be relied on."""
        return self.near[self.block_at(x - TILE // 2, y - TILE // 2)]

    def is_clear(self, x: int, y: int, but: Tank | None = None, size: int = TILE) -> bool:
        """Whether a tank here would touch no other."""
        if size > TILE:
            corners = (0, size - TILE)
            return all(self.is_clear(x + i, y + j, but) for i in corners for j in corners)
        for other in self.near[self.origin + (y >> 4) * self.stride + (x >> 4)]:
            if (
                other is not but
                and -other.size < other.x - x < TILE
                and -other.size < other.y - y < TILE
            ):
                return False
        return True

    def covers_cell(self, column: int, row: int) -> bool:
        x, y = column * CELL, row * CELL
        return any(
            -tank.size < tank.x - x < CELL and -tank.size < tank.y - y < CELL
            for tank in self.near[self.block_at(x, y)]
        )

    def put(self, tank: Tank, x: int, y: int) -> None:
        self.lift(tank)
        tank.x, tank.y, block = x, y, self.block_at(x, y)
        for offset in self._around[tank.size > TILE]:
            self.near[block + offset].append(tank)

    def lift(self, tank: Tank) -> None:
        block = self.block_at(tank.x, tank.y)
        if tank in self.near[block]:
            for offset in self._around[tank.size > TILE]:
                self.near[block + offset].remove(tank)

    def advance(self, tank: Tank) -> bool:
        """Move one pixel ahead, if nothing is in the way."""
        facing, old_x, old_y, size = tank.facing, tank.x, tank.y, tank.size
        # Only a tank on the grid enters new cells.
        if not (old_x | old_y) & 7 and not self._terrain.lets_pass(
            old_x, old_y, facing, size, tank.floats
        ):
            return False
        x, y = old_x + DX[facing], old_y + DY[facing]
        in_company = len(self.near[self.origin + (y >> 4) * self.stride + (x >> 4)]) > 1
        if (in_company or size > TILE) and not self.is_clear(x, y, tank, size):
            return False
        if x ^ old_x | y ^ old_y < TILE:  # it is still in the same block
            tank.x, tank.y = x, y
        else:
            self.put(tank, x, y)
        return True

    def snap(self, tank: Tank, ties_down: bool = False) -> None:
        """Move onto the grid: to the nearer line, or the other one if a tank is in the way.

        Walls need no test, since the tank already covers the cells on both sides.
        """
        x, y = nearest_line(tank.x - ties_down), nearest_line(tank.y - ties_down)
        if not self.is_clear(x, y, tank):
            x += CELL * ((tank.x > x) - (tank.x < x))
            y += CELL * ((tank.y > y) - (tank.y < y))
            if not self.is_clear(x, y, tank):
                return
        self.put(tank, x, y)


def nearest_line(pixel: int) -> int:
    return (pixel + CELL // 2) & -CELL
