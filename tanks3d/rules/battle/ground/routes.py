"""Path-finding over the whole field at once.

The field is one big integer with a bit per cell, so each round of the flood is a few shifts.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import Final, Protocol

from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import Spot
from tanks3d.rules.terrain_table import codes_where

_CRUMBLING: Final = codes_where(lambda kind: kind.crumbles)
IMPASSABLE: Final = codes_where(lambda kind: kind.stops_tanks and not kind.crumbles)
"""What no route crosses. Brick is not among these, since it can be shot away."""
SOLID: Final = codes_where(lambda kind: kind.code in IMPASSABLE and not kind.wet)
"""What no route crosses even with a ship."""
FAR: Final = 1 << 20


class Ground(Protocol):
    """A `Terrain`, or a note of how one was."""

    @property
    def cells(self) -> bytes | bytearray: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...


@cache
def _as_bits(kinds: tuple[int, ...]) -> bytes:
    return bytes(ord("1" if kind in kinds else "0") for kind in range(256))


def _tiles_touching(terrain: Ground, kinds: tuple[int, ...]) -> int:
    cells = int(terrain.cells.translate(_as_bits(kinds))[::-1], 2)
    cells |= cells >> 1
    return cells | cells >> (terrain.width + 2)


class Routes:
    """How far each tank position is from the nearest of `goals`, in cells."""

    def __init__(
        self,
        terrain: Ground,
        goals: Iterable[Spot],
        brick_cost: int = 1,
        barriers: tuple[int, ...] = IMPASSABLE,
        most: int = FAR,
    ) -> None:
        self._stride = stride = terrain.width + 2
        self._size = terrain.width, terrain.height
        unseen = ~_tiles_touching(terrain, barriers)
        brick = _tiles_touching(terrain, _CRUMBLING)
        self._within = [sum(1 << self._index(goal) for goal in set(goals) if self._holds(goal))]
        """For each cost, the positions that are no dearer."""
        front, digging = self._within[0], deque([0] * (brick_cost - 1))
        unseen &= ~front
        while (front or any(digging)) and len(self._within) <= most:
            found = (front << 1 | front >> 1 | front << stride | front >> stride) & unseen
            unseen ^= found
            digging.append(found & brick)
            front = found & ~brick | digging.popleft()
            self._within.append(self._within[-1] | front)

    def _holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self._size[0] and 0 <= spot[1] < self._size[1]

    def _index(self, spot: Spot) -> int:
        return (spot[1] + 1) * self._stride + spot[0] + 1

    def cost(self, spot: Spot) -> int:
        """`FAR` where there is no way."""
        if spot not in self:
            return FAR
        bit = 1 << self._index(spot)
        return bisect_left(self._within, True, key=lambda within: within & bit != 0)

    def __contains__(self, spot: Spot) -> bool:
        return self._holds(spot) and self._within[-1] >> self._index(spot) & 1 == 1

    def best_ways(self, spot: Spot) -> list[Facing]:
        costs = [self.cost((spot[0] + DX[way], spot[1] + DY[way])) for way in range(4)]
        return [way for way in range(4) if costs[way] == min(costs) < FAR]

    def spots(self) -> list[Spot]:
        stride, bits = self._stride, f"{self._within[-1]:b}"[::-1]
        return [(at % stride - 1, at // stride - 1) for at, bit in enumerate(bits) if bit == "1"]
