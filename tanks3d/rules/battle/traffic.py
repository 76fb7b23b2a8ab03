"""Moving tanks without letting them into walls or one another."""

from typing import Final

from tanks3d.rules.battle.actors import Tank
from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.buttons import DX, DY

_MARGIN: Final = 2


class Traffic:
    """Knows which tanks hold ground: the live ones, and the appearing ones on their places.

    The field is cut into 16 px blocks. Each tank is listed in the block of its top-left pixel
    and in the eight around it, so one lookup finds every tank within 16 px of a position.
    """

    __slots__ = ("_around", "_terrain", "near", "origin", "stride")

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.stride = stride = terrain.width // 2 + 2 * _MARGIN
        self.origin = _MARGIN * stride + _MARGIN
        rows = terrain.height // 2 + 2 * _MARGIN
        self.near: list[list[Tank]] = [[] for _ in range(stride * rows)]
        self._around = [down * stride + across for down in (-1, 0, 1) for across in (-1, 0, 1)]

    def block_at(self, x: int, y: int) -> int:
        return self.origin + (y >> 4) * self.stride + (x >> 4)

    def is_clear(self, x: int, y: int, but: Tank | None = None) -> bool:
        """Whether a tank here would touch no other."""
        for other in self.near[self.block_at(x, y)]:
            if other is not but and -16 < other.x - x < 16 and -16 < other.y - y < 16:
                return False
        return True

    def covers_cell(self, column: int, row: int) -> bool:
        x, y = column * 8, row * 8
        return any(-16 < t.x - x < 8 and -16 < t.y - y < 8 for t in self.near[self.block_at(x, y)])

    def put(self, tank: Tank, x: int, y: int) -> None:
        self.lift(tank)
        tank.x, tank.y, tank.block = x, y, self.block_at(x, y)
        for offset in self._around:
            self.near[tank.block + offset].append(tank)

    def lift(self, tank: Tank) -> None:
        if tank.block >= 0:
            for offset in self._around:
                self.near[tank.block + offset].remove(tank)
            tank.block = -1

    def advance(self, tank: Tank) -> bool:
        """Move one pixel ahead, if nothing is in the way."""
        facing = tank.facing
        x, y = tank.x + DX[facing], tank.y + DY[facing]
        # Only a tank on the grid enters new cells.
        if not (tank.x | tank.y) & 7 and not self._terrain.lets_pass(tank.x, tank.y, facing):
            return False
        block = self.origin + (y >> 4) * self.stride + (x >> 4)
        if len(self.near[block]) > 1 and not self.is_clear(x, y, tank):
            return False
        if block == tank.block:
            tank.x, tank.y = x, y
        else:
            self.put(tank, x, y)
        return True

    def snap(self, tank: Tank) -> None:
        """Move onto the grid: to the nearer line, or the other one if a tank is in the way.

        Walls need no test, since the tank already covers the cells on both sides.
        """
        x, y = (tank.x + 4) & ~7, (tank.y + 4) & ~7
        if not self.is_clear(x, y, tank):
            x += 8 * ((tank.x > x) - (tank.x < x))
            y += 8 * ((tank.y > y) - (tank.y < y))
            if not self.is_clear(x, y, tank):
                return
        self.put(tank, x, y)
