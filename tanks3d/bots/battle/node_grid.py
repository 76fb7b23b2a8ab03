"""The field as the bot plans on it: a *node* for each grid position that a tank can have."""

from typing import Final

from tanks3d.rules.battle.actors import Base
from tanks3d.rules.battle.ground.terrain import CRUMBLES
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, DX, DY, Facing
from tanks3d.rules.level import CELL, Spot, ring
from tanks3d.rules.terrain_table import TERRAINS, TerrainKind

BRICKS, WET, SOLID, ICY, OWN_WALL = 1, 2, 4, 8, 16
"""A node's flags, which are bits. `navigation.py` says what each costs to drive over."""


def _flag_of(kind: TerrainKind) -> int:
    if kind.crumbles:
        return BRICKS
    if kind.wet:
        return WET
    if kind.stops_tanks:
        return SOLID
    if kind.slippery or kind.system:  # there a tank may not go where it is steered
        return ICY
    return 0


_FLAGS: Final = bytes.maketrans(
    bytes(kind.code for kind in TERRAINS), bytes(_flag_of(kind) for kind in TERRAINS)
)


class NodeGrid:
    def __init__(self, stage: Stage, home: Base | None) -> None:
        self._stage, self._revision = stage, -1
        self._wall = list(filter(stage.level.holds, ring(home.spot, 1))) if home else []
        stride = stage.terrain.cell_stride
        self.steps = (-stride, 1, stride, -1)
        """From a node to the next, by facing."""
        self._piece_pairs = [
            [
                [
                    stage.terrain.index(
                        DX[way] * depth + DY[way] * aside, DY[way] * depth + DX[way] * aside
                    )
                    for aside in (6 * side, 2 * side)
                ]
                for depth in (10, 14)
                for side in (-1, 1)
            ]
            for way in range(4)
        ]
        """By facing: those in front of a tank at node 0, whose middle is the field's corner."""
        self.flags = b""
        """By node: those of the four cells that a tank there would cover."""

    def refresh(self) -> None:
        terrain = self._stage.terrain
        if terrain.revision == self._revision:
            return
        self._revision, cells = terrain.revision, terrain.cells.translate(_FLAGS)
        for column, row in self._wall:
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
        terrain, (row, column) = self._stage.terrain, divmod(node, self.steps[DOWN])
        pieces, corner = terrain.pieces, 2 * (row * terrain.stride + column)
        for outer, inner in self._piece_pairs[way]:
            if CRUMBLES[pieces[corner + outer]] and not CRUMBLES[pieces[corner + inner]]:
                return False
        return True
