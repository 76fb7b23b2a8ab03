"""The field as 4 px pieces, with a border so that no lookup needs a bounds test."""

from collections.abc import Iterable
from typing import Final

from tanks3d.rules.buttons import DX, DY, RIGHT, Facing
from tanks3d.rules.level import (
    BASE,
    CELL,
    EMPTY,
    OUTSIDE,
    SYMBOLS,
    TILE,
    Level,
    Spot,
    tile_cells,
)
from tanks3d.rules.terrain_table import TERRAINS, codes_where, paintable_terrains

BORDER: Final = 2
"""Pieces of `OUTSIDE` on each side."""

# The terrain table's columns, each indexed by a terrain's code, for the lookups of every tick.
STOPS_TANKS: Final = tuple(kind.stops_tanks for kind in TERRAINS)
_STOPS_SHIPS: Final = tuple(kind.stops_tanks and not kind.wet for kind in TERRAINS)
STOPS_SHELLS: Final = tuple(kind.stops_shells for kind in TERRAINS)
CRUMBLES: Final = tuple(kind.crumbles for kind in TERRAINS)
ARMOURED: Final = tuple(kind.armoured for kind in TERRAINS)
HIDES: Final = tuple(kind.hides for kind in TERRAINS)
SLIPPERY: Final = tuple(kind.slippery for kind in TERRAINS)
_WET: Final = tuple(kind.wet for kind in TERRAINS)

_FIRMEST_FIRST: Final = (
    OUTSIDE,
    BASE,
    *codes_where(lambda kind: kind.armoured),
    *codes_where(lambda kind: kind.crumbles),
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


class Terrain:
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

    def __init__(self, level: Level) -> None:
        self.width, self.height = level.width, level.height
        self.stride = 2 * (level.width + BORDER)
        self.origin = BORDER * self.stride + BORDER
        self.pieces = bytearray([OUTSIDE]) * (self.stride * 2 * (level.height + BORDER))
        self.cell_stride = level.width + 2
        self.cells = bytearray([OUTSIDE]) * (self.cell_stride * (level.height + 2))
        """The same field by cells, with a border of one. Any piece of brick makes a brick cell."""
        self.revision = 0
        """Grows with every change, so that a reader knows when to look again."""
        for row in range(2 * level.height):
            start = self.origin + row * self.stride
            end = start + 2 * level.width
            kinds = level.cells[row // 2].encode().translate(_FROM_SYMBOL)
            self.pieces[start:end:2] = self.pieces[start + 1 : end : 2] = kinds
            first = self.cell_index(0, row * 4)
            self.cells[first : first + level.width] = kinds
        for column, row in level.missing_pieces:
            self.chip(column * 4, row * 4)
        self.fill((cell for spot in level.bases for cell in tile_cells(spot)), BASE)

    def index(self, x: int, y: int) -> int:
        """Where in `pieces` the pixel lies."""
        return self.origin + (y >> 2) * self.stride + (x >> 2)

    def at(self, x: int, y: int) -> int:
        return self.pieces[self.index(x, y)]

    def cell_index(self, x: int, y: int) -> int:
        return ((y >> 3) + 1) * self.cell_stride + (x >> 3) + 1

    def blocks_tank(self, x: int, y: int) -> bool:
        """Whether the cell of this pixel does."""
        return STOPS_TANKS[self.cells[self.cell_index(x, y)]]

    def lets_pass(
        self, x: int, y: int, facing: Facing, size: int = TILE, floats: bool = False
    ) -> bool:
        """Whether a tank here could move one pixel that way."""
        cells, stride, stops = self.cells, self.cell_stride, _STOPS_SHIPS if floats else STOPS_TANKS
        if facing & 1:
            x += size if facing == RIGHT else -1
            step, count = stride, (y + size - 1 >> 3) - (y >> 3)
        else:
            y += size if facing else -1
            step, count = 1, (x + size - 1 >> 3) - (x >> 3)
        first = ((y >> 3) + 1) * stride + (x >> 3) + 1
        if stops[cells[first]] or stops[cells[first + count * step]]:
            return False
        # The original looks only at the two corners, which is all that a tank of its size has.
        return size == TILE or not any(stops[cells[first + n * step]] for n in range(count))

    def is_wet(self, x: int, y: int) -> bool:
        """Whether any of a tank here would be over water."""
        reaches = (0, CELL, TILE - 1)
        return any(_WET[self.at(x + i, y + j)] for i in reaches for j in reaches)

    def range_of(self, x: int, y: int, facing: Facing, most: int) -> tuple[int, int]:
        """About how far a shell from here would fly, and what it would strike, if anything."""
        pieces, first = self.pieces, self.index(x, y)
        second = self.index(x, y - 1) if facing & 1 else self.index(x - 1, y)
        step = DX[facing] + DY[facing] * self.stride
        for distance in range(0, most, 4):
            if STOPS_SHELLS[pieces[first]] or STOPS_SHELLS[pieces[second]]:
                return distance, min(pieces[first], pieces[second], key=_FIRMEST_FIRST.index)
            first += step
            second += step
        return most, EMPTY

    def chip(self, x: int, y: int) -> None:
        pieces, top = self.pieces, self.index(x & ~7, y & ~7)
        pieces[self.index(x, y)] = EMPTY
        if not any(pieces[top : top + 2] + pieces[top + self.stride : top + self.stride + 2]):
            self.cells[self.cell_index(x, y)] = EMPTY
        self.revision += 1

    def fill(self, cells: Iterable[Spot], kind: int) -> None:
        """Make whole cells of `kind`, passing over any outside the field."""
        pair = bytes((kind, kind))
        for column, row in cells:
            if 0 <= column < self.width and 0 <= row < self.height:
                top = self.index(column * 8, row * 8)
                bottom = top + self.stride
                self.pieces[top : top + 2] = self.pieces[bottom : bottom + 2] = pair
                self.cells[self.cell_index(column * 8, row * 8)] = kind
        self.revision += 1

    def snapshot(self) -> bytes:
        return b"".join((self.pieces, self.cells))

    def accepts(self, data: bytes) -> bool:
        """Whether a stored field has this one's size and border, and known terrain inside."""
        return data.translate(_ONLY_BORDER) == self.snapshot().translate(_ONLY_BORDER)

    def restore(self, data: bytes) -> None:
        if data != self.snapshot():
            self.pieces[:], self.cells[:] = data[: len(self.pieces)], data[len(self.pieces) :]
            self.revision += 1

    def piece_rows(self) -> list[str]:
        """The field in level symbols, one per piece; the base shows as empty."""
        starts = range(self.origin, self.origin + 2 * self.height * self.stride, self.stride)
        return [
            self.pieces[at : at + 2 * self.width].translate(_TO_SYMBOL).decode() for at in starts
        ]
