"""Path-finding over the whole field at once.

The field is one big integer with a bit per cell, so each round of the flood is a few shifts.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import Final, Protocol

from tanks3d.rules.buttons import DX, DY, FACINGS, Facing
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
def _binary_digits(kinds: tuple[int, ...]) -> bytes:
    """A table for `bytes.translate` that makes these codes "1", and all others "0"."""
    return bytes(ord("1" if code in kinds else "0") for code in range(256))


def _stride_of(ground: Ground) -> int:
    """The length of a row of cells, with the border at each end."""
    return ground.width + 2


def _tiles_touching(ground: Ground, kinds: tuple[int, ...]) -> int:
    """A bit for each position at which a tank would cover a cell of these kinds."""
    lowest_bit_first = ground.cells.translate(_binary_digits(kinds))
    cells = int(lowest_bit_first[::-1], 2)
    with_left_neighbours = cells | cells >> 1
    return with_left_neighbours | with_left_neighbours >> _stride_of(ground)


class Routes:
    """How far each tank position is from the nearest of `goals`, in cells.

    A cell of brick costs as much as `brick_cost` cells. The flood stops at a cost of `most`.
    """

    def __init__(
        self,
        ground: Ground,
        goals: Iterable[Spot],
        brick_cost: int = 1,
        barriers: tuple[int, ...] = IMPASSABLE,
        most: int = FAR,
    ) -> None:
        self._width = ground.width
        self._height = ground.height
        self._stride = _stride_of(ground)
        start = sum(1 << self._index(goal) for goal in set(goals) if self._holds(goal))
        self._within = [start]
        """For each cost, the positions that are no dearer."""
        passable = ~_tiles_touching(ground, barriers)
        self._flood(passable, _tiles_touching(ground, _CRUMBLING), brick_cost, most)

    def _flood(self, passable: int, brick: int, brick_cost: int, most: int) -> None:
        stride = self._stride
        front = self._within[0]
        unseen = passable & ~front
        # Brick that the flood has found waits here, a round for each unit of its extra cost.
        digging = deque([0] * (brick_cost - 1))
        while (front or any(digging)) and len(self._within) <= most:
            neighbours = front << 1 | front >> 1 | front << stride | front >> stride
            found = neighbours & unseen
            unseen ^= found
            digging.append(found & brick)
            front = (found & ~brick) | digging.popleft()
            self._within.append(self._within[-1] | front)

    def _holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self._width and 0 <= spot[1] < self._height

    def _index(self, spot: Spot) -> int:
        return (spot[1] + 1) * self._stride + spot[0] + 1

    def cost(self, spot: Spot) -> int:
        """The cost of the way from a spot to the nearest goal, or `FAR` where there is none."""
        if spot not in self:
            return FAR
        bit = 1 << self._index(spot)
        return bisect_left(self._within, bit, key=bit.__and__)

    def __contains__(self, spot: Spot) -> bool:
        return self._holds(spot) and (self._within[-1] >> self._index(spot)) & 1 == 1

    def best_ways(self, spot: Spot) -> list[Facing]:
        """The ways from a spot that lead to a goal soonest."""
        costs = [self.cost((spot[0] + DX[way], spot[1] + DY[way])) for way in FACINGS]
        cheapest = min(costs)
        if cheapest == FAR:
            return []
        return [way for way in FACINGS if costs[way] == cheapest]

    def spots(self) -> list[Spot]:
        """Every position from which a goal can be reached."""
        lowest_bit_first = f"{self._within[-1]:b}"[::-1]
        indexes = [index for index, bit in enumerate(lowest_bit_first) if bit == "1"]
        return [(index % self._stride - 1, index // self._stride - 1) for index in indexes]
