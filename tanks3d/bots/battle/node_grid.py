"""The field as the bot plans on it: a *node* for each grid position that a tank can have."""

from typing import Final

from tanks3d.rules.battle.actors import Base, Player
from tanks3d.rules.battle.ground.terrain import CRUMBLES, Terrain
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.conveyors import way_of_belt_under
from tanks3d.rules.buttons import DX, DY, FACINGS, Facing
from tanks3d.rules.level import CELL, PIECE, Spot, ring
from tanks3d.rules.terrain_table import TERRAINS, TerrainKind

BRICKS: Final = 1
WET: Final = 2
SOLID: Final = 4
ICY: Final = 8
OWN_WALL: Final = 16
BELT: Final = 32
"""A node's flags, which are bits. `search.py` says what each costs to drive over."""


def _flag_of(kind: TerrainKind) -> int:
    if kind.explosive:  # it digs through a barrel only where there is no way round
        return SOLID
    if kind.crumbles:
        return BRICKS
    if kind.wet:
        return WET
    if kind.stops_tanks:
        return SOLID
    if kind.carries is not None:
        return BELT
    if kind.slippery or kind.system:  # there a tank may not go where it is steered
        return ICY
    return 0


_FLAGS: Final = bytes.maketrans(
    bytes(kind.code for kind in TERRAINS), bytes(_flag_of(kind) for kind in TERRAINS)
)
_BITS_PER_CELL: Final = 8
# The middles of the pieces in front of a tank, in pixels from the tank's own middle.
_DEPTHS: Final = (10, 14)
_OUTER_ASIDE: Final = 6
_INNER_ASIDE: Final = 2


def barriers_of(player: Player) -> int:
    """The flags of the nodes that a player can never get onto."""
    return SOLID if player.floats else SOLID | WET


def _pieces_in_front(terrain: Terrain, way: Facing) -> list[tuple[int, int]]:
    """Each outer piece with the inner one beside it, for a tank whose middle is pixel 0, 0."""

    def piece(depth: int, aside: int) -> int:
        return terrain.index(DX[way] * depth + DY[way] * aside, DY[way] * depth + DX[way] * aside)

    return [
        (piece(depth, side * _OUTER_ASIDE), piece(depth, side * _INNER_ASIDE))
        for depth in _DEPTHS
        for side in (-1, 1)
    ]


class NodeGrid:
    """A node is the index, in the terrain's `cells`, of the top-left cell of a tank."""

    def __init__(self, stage: Stage, home: Base | None) -> None:
        self._terrain = stage.terrain
        self._revision = -1
        self._own_wall = list(filter(stage.level.holds, ring(home.spot, 1))) if home else []
        self._stride = stage.terrain.cell_stride
        self._in_front = [_pieces_in_front(stage.terrain, way) for way in FACINGS]
        self.steps = (-self._stride, 1, self._stride, -1)
        """From a node to the next, by facing."""
        self.flags = b""
        """By node: those of all four cells that a tank there would cover."""

    def refresh(self) -> None:
        terrain = self._terrain
        if terrain.revision == self._revision:
            return
        self._revision = terrain.revision
        cells = terrain.cells.translate(_FLAGS)
        for spot in self._own_wall:
            if cells[self.node_at(spot)] == BRICKS:
                cells[self.node_at(spot)] |= OWN_WALL
        # As one big number, two shifts join each cell with those to its right and below it.
        joined = int.from_bytes(cells, "little")
        joined |= joined >> _BITS_PER_CELL
        joined |= joined >> (_BITS_PER_CELL * self._stride)
        self.flags = joined.to_bytes(len(cells), "little")

    def node(self, x: int, y: int) -> int:
        """The node nearest to a tank at this pixel."""
        return self._terrain.cell_index(x + CELL // 2, y + CELL // 2)

    def node_at(self, spot: Spot) -> int:
        return self._terrain.cell_index(spot[0] * CELL, spot[1] * CELL)

    def spot(self, node: int) -> Spot:
        row, column = divmod(node, self._stride)
        return column - 1, row - 1  # the border comes first

    def is_open(self, node: int) -> bool:
        """Whether a tank could drive there with no ship, and without shooting its way in."""
        return not self.flags[node] & (BRICKS | WET | SOLID)

    def belt_at(self, node: int) -> Facing | None:
        """The way that a tank there is carried."""
        column, row = self.spot(node)
        return way_of_belt_under(self._terrain, column * CELL, row * CELL)

    def can_dig(self, node: int, way: Facing) -> bool:
        """Whether a tank there could shoot all the brick in front of it away.

        A shell takes an outer piece of a brick only along with the inner one beside it.
        """
        terrain = self._terrain
        row, column = divmod(node, self._stride)
        offset = (row * terrain.stride + column) * (CELL // PIECE)
        for outer, inner in self._in_front[way]:
            if (
                CRUMBLES[terrain.pieces[offset + outer]]
                and not CRUMBLES[terrain.pieces[offset + inner]]
            ):
                return False
        return True
