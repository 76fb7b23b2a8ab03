"""The field as 4 px pieces, with a border so that no lookup needs a bounds test."""

from collections.abc import Iterable
from typing import Final

from tanks3d.rules.battle.actors import Area
from tanks3d.rules.buttons import DOWN, DX, DY, RIGHT, Facing
from tanks3d.rules.level import (
    BASE,
    CELL,
    EMPTY,
    OUTSIDE,
    PIECE,
    SYMBOLS,
    TILE,
    Level,
    Spot,
    tile_cells,
)
from tanks3d.rules.terrain_table import TERRAINS, codes_where, paintable_terrains

BORDER: Final = 2
"""Pieces of `OUTSIDE` on each side."""
PIECES_OF_A_CELL: Final = ((0, 0), (PIECE, 0), (0, PIECE), (PIECE, PIECE))
"""The top-left pixel of each, from that of the cell."""
_PIECES_PER_CELL: Final = CELL // PIECE
"""Along one side."""

# The terrain table's columns, each indexed by a terrain's code, for the lookups of every tick.
STOPS_TANKS: Final = tuple(kind.stops_tanks for kind in TERRAINS)
_STOPS_SHIPS: Final = tuple(kind.stops_tanks and not kind.wet for kind in TERRAINS)
STOPS_SHELLS: Final = tuple(kind.stops_shells for kind in TERRAINS)
CRUMBLES: Final = tuple(kind.crumbles for kind in TERRAINS)
EXPLOSIVE: Final = tuple(kind.explosive for kind in TERRAINS)
ARMOURED: Final = tuple(kind.armoured for kind in TERRAINS)
HIDES: Final = tuple(kind.hides for kind in TERRAINS)
SLIPPERY: Final = tuple(kind.slippery for kind in TERRAINS)
_WET: Final = tuple(kind.wet for kind in TERRAINS)

_FIRMEST_FIRST: Final = (
    OUTSIDE,
    BASE,
    *codes_where(lambda kind: kind.armoured),
    *codes_where(lambda kind: kind.explosive),
    *codes_where(lambda kind: kind.crumbles and not kind.explosive),
    *codes_where(lambda kind: not kind.stops_shells),
)
"""A shell that meets two kinds of terrain at once counts as striking the firmer."""

# Tables for `bytes.translate`.
_FROM_SYMBOL: Final = bytes.maketrans(
    SYMBOLS.encode(), bytes(kind.code for kind in paintable_terrains())
)
_TO_SYMBOL: Final = bytes.maketrans(
    bytes(kind.code for kind in TERRAINS),
    "".join(kind.symbol or TERRAINS[EMPTY].symbol for kind in TERRAINS).encode(),
)
_INSIDE: Final = bytes(codes_where(lambda kind: kind.code != OUTSIDE))
_ONLY_BORDER: Final = bytes.maketrans(_INSIDE, bytes([EMPTY]) * len(_INSIDE))
"""Empties a field, but leaves its border and any byte that is no terrain."""


def _cells_along(start: int, length: int, field_cells: int) -> range:
    """Along one axis, the cells of the field whose middles are within that stretch."""
    first = max(start + CELL // 2 - 1, 0) // CELL
    end = (start + length + CELL // 2) // CELL
    return range(first, min(end, field_cells))


class Terrain:
    """The field in play. Both of its grids are flat arrays of terrain codes, row after row."""

    __slots__ = (
        "cell_stride",
        "cells",
        "height",
        "origin",
        "pieces",
        "revision",
        "stride",
        "width",
    )

    def __init__(self, level: Level, eagles: Iterable[Spot]) -> None:
        self.width = level.width
        self.height = level.height
        self.stride = _PIECES_PER_CELL * level.width + 2 * BORDER
        self.origin = BORDER * self.stride + BORDER
        piece_rows = _PIECES_PER_CELL * level.height + 2 * BORDER
        self.pieces = bytearray([OUTSIDE]) * (self.stride * piece_rows)
        self.cell_stride = level.width + 2
        self.cells = bytearray([OUTSIDE]) * (self.cell_stride * (level.height + 2))
        """The same field by cells, with a border of one. Any piece of brick makes a brick cell."""
        self.revision = 0
        """Grows with every change, so that a reader knows when to look again."""
        for row, symbols in enumerate(level.cells):
            self._lay_row(row, symbols.encode().translate(_FROM_SYMBOL))
        for column, row in level.missing_pieces:
            self.chip(column * PIECE, row * PIECE)
        self.fill((cell for spot in eagles for cell in tile_cells(spot)), BASE)

    def _lay_row(self, row: int, codes: bytes) -> None:
        first_cell = self.cell_index(0, row * CELL)
        self.cells[first_cell : first_cell + self.width] = codes
        for x, y in PIECES_OF_A_CELL:
            first = self.index(x, row * CELL + y)
            self.pieces[first : first + _PIECES_PER_CELL * self.width : _PIECES_PER_CELL] = codes

    def index(self, x: int, y: int) -> int:
        """Where in `pieces` the pixel lies."""
        return self.origin + y // PIECE * self.stride + x // PIECE

    def at(self, x: int, y: int) -> int:
        """The code of the terrain at this pixel."""
        return self.pieces[self.origin + y // PIECE * self.stride + x // PIECE]

    def cell_index(self, x: int, y: int) -> int:
        """Where in `cells` the pixel lies."""
        return (y // CELL + 1) * self.cell_stride + x // CELL + 1

    def at_cell(self, cell: Spot) -> int:
        """The code of the terrain in this cell."""
        return self.cells[self.cell_index(cell[0] * CELL, cell[1] * CELL)]

    def cells_in(self, area: Area) -> list[Spot]:
        """The cells of the field whose middles are in the area."""
        x, y, width, height = area
        columns = _cells_along(x, width, self.width)
        return [(column, row) for row in _cells_along(y, height, self.height) for column in columns]

    def blocks_tank(self, x: int, y: int) -> bool:
        """Whether the cell of this pixel stops a tank."""
        return STOPS_TANKS[self.cells[self.cell_index(x, y)]]

    def lets_pass(
        self, x: int, y: int, facing: Facing, size: int = TILE, floats: bool = False
    ) -> bool:
        """Whether a tank here could move one pixel that way, into the line of cells before it."""
        stride = self.cell_stride
        if DX[facing]:
            x += size if facing == RIGHT else -1
            step = stride
            further_cells = (y + size - 1) // CELL - y // CELL
        else:
            y += size if facing == DOWN else -1
            step = 1
            further_cells = (x + size - 1) // CELL - x // CELL
        first = (y // CELL + 1) * stride + x // CELL + 1
        last = first + further_cells * step
        cells = self.cells
        stops = _STOPS_SHIPS if floats else STOPS_TANKS
        if stops[cells[first]] or stops[cells[last]]:
            return False
        # The original looks only at the two corners, which is all that a tank of its size has.
        return size == TILE or not any(stops[code] for code in cells[first:last:step])

    def is_wet(self, x: int, y: int) -> bool:
        """Whether any of a tank here would be over water."""
        offsets = (0, CELL, TILE - 1)
        return any(_WET[self.at(x + across, y + down)] for across in offsets for down in offsets)

    def range_of(self, x: int, y: int, facing: Facing, most: int) -> tuple[int, int]:
        """About how far a shell from here would fly, and what it would strike, if anything."""
        pieces = self.pieces
        # A shell is two pixels wide, so its halves can be on different pieces.
        first = self.index(x, y)
        second = self.index(x, y - 1) if DX[facing] else self.index(x - 1, y)
        step = DX[facing] + DY[facing] * self.stride
        for distance in range(0, most, PIECE):
            if STOPS_SHELLS[pieces[first]] or STOPS_SHELLS[pieces[second]]:
                return distance, min(pieces[first], pieces[second], key=_FIRMEST_FIRST.index)
            first += step
            second += step
        return most, EMPTY

    def _pieces_of(self, column: int, row: int) -> tuple[int, int, int, int]:
        top = self.index(column * CELL, row * CELL)
        bottom = top + self.stride
        return top, top + 1, bottom, bottom + 1

    def chip(self, x: int, y: int) -> None:
        """Remove the piece at this pixel. Its cell is empty once all four of its pieces are."""
        self.pieces[self.index(x, y)] = EMPTY
        self.revision += 1
        for index in self._pieces_of(x // CELL, y // CELL):
            if self.pieces[index] != EMPTY:
                return
        self.cells[self.cell_index(x, y)] = EMPTY

    def fill(self, cells: Iterable[Spot], kind: int) -> None:
        """Make whole cells of `kind`, passing over any outside the field."""
        for column, row in cells:
            if 0 <= column < self.width and 0 <= row < self.height:
                for index in self._pieces_of(column, row):
                    self.pieces[index] = kind
                self.cells[self.cell_index(column * CELL, row * CELL)] = kind
        self.revision += 1

    def snapshot(self) -> bytes:
        return b"".join((self.pieces, self.cells))

    def accepts(self, data: bytes) -> bool:
        """Whether a stored field has this one's size and border, and known terrain inside."""
        return data.translate(_ONLY_BORDER) == self.snapshot().translate(_ONLY_BORDER)

    def restore(self, data: bytes) -> None:
        if data != self.snapshot():
            self.pieces[:] = data[: len(self.pieces)]
            self.cells[:] = data[len(self.pieces) :]
            self.revision += 1

    def piece_rows(self) -> list[str]:
        """The field in level symbols, one per piece; the base shows as empty."""
        rows = []
        for y in range(0, self.height * CELL, PIECE):
            codes = self.pieces[self.index(0, y) : self.index(self.width * CELL, y)]
            rows.append(codes.translate(_TO_SYMBOL).decode())
        return rows
