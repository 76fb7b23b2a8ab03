"""The field as the bot plans on it: a *node* for each grid position that a tank can have."""

from typing import Final

from tanks3d.rules.battle.routes import SOLID as SOLID_KINDS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY, Facing
from tanks3d.rules.level import BRICK, CELL, HALF_TILE, ICE, WATER, Spot, ring

BRICKS, WET, SOLID, ICY, OWN_WALL = 1, 2, 4, 8, 16
_FLAGS: Final = bytes(
    SOLID if kind in SOLID_KINDS else {BRICK: BRICKS, WATER: WET, ICE: ICY}.get(kind, 0)
    for kind in range(256)
)


class NodeGrid:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._revision = stage, -1
        stride = stage.terrain.cell_stride
        self.steps = (-stride, 1, stride, -1)
        """From a node to the next, by facing."""
        self.flags = b""
        """By node: those of the four cells that a tank there would cover."""

    def refresh(self) -> None:
        level, terrain = self._stage.level, self._stage.terrain
        if terrain.revision == self._revision:
            return
        self._revision, cells = terrain.revision, terrain.cells.translate(_FLAGS)
        for column, row in filter(level.holds, ring(level.base, 1)):
            at = terrain.cell_index(column * CELL, row * CELL)
            cells[at] |= OWN_WALL * (cells[at] == BRICKS)
        number = int.from_bytes(cells, "little")
        number |= number >> 8
        number |= number >> 8 * terrain.cell_stride
        self.flags = number.to_bytes(len(cells), "little")

    def node(self, x: int, y: int) -> int:
        """The one nearest to a tank at this pixel."""
        return self._stage.terrain.cell_index(x + 4, y + 4)

    def spot(self, node: int) -> Spot:
        row, column = divmod(node, self.steps[2])
        return column - 1, row - 1

    def can_dig(self, node: int, way: Facing) -> bool:
        """A shell takes an outer piece of a brick only along with the inner one beside it."""
        column, row = self.spot(node)
        at, dx, dy = self._stage.terrain.at, DX[way], DY[way]
        for depth in (10, 14):
            x, y = column * CELL + HALF_TILE + dx * depth, row * CELL + HALF_TILE + dy * depth
            for side in (-1, 1):
                outer, inner = (at(x + dy * side * out, y + dx * side * out) for out in (6, 2))
                if outer == BRICK != inner:
                    return False
        return True
