"""The field as 4 px pieces, with a border so that no lookup needs a bounds test."""

from collections.abc import Iterable
from typing import Final

from tanks3d.rules.level import BRICK, EMPTY, STEEL, SYMBOLS, WATER, Level, Spot, tile_cells

BASE: Final = 6
WRECK: Final = 7
OUTSIDE: Final = 8
BORDER: Final = 2
"""Pieces of `OUTSIDE` on each side."""

STOPS_TANKS: Final = tuple(kind in (BRICK, STEEL, WATER, BASE, WRECK, OUTSIDE) for kind in range(9))
STOPS_SHELLS: Final = tuple(kind in (BRICK, STEEL, BASE, OUTSIDE) for kind in range(9))

_FROM_SYMBOL: Final = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))
_TO_SYMBOL: Final = bytes.maketrans(bytes(range(OUTSIDE)), SYMBOLS.encode() + b"..")


class Terrain:
    __slots__ = ("height", "origin", "pieces", "revision", "stride", "width")

    def __init__(self, level: Level) -> None:
        self.width, self.height = level.width, level.height
        self.stride = 2 * (level.width + BORDER)
        self.origin = BORDER * self.stride + BORDER
        self.pieces = bytearray([OUTSIDE]) * (self.stride * 2 * (level.height + BORDER))
        self.revision = 0
        """Grows with every change, so that a reader knows when to look again."""
        for row in range(2 * level.height):
            start = self.origin + row * self.stride
            end = start + 2 * level.width
            kinds = level.cells[row // 2].encode().translate(_FROM_SYMBOL)
            self.pieces[start:end:2] = self.pieces[start + 1 : end : 2] = kinds
        for column, row in level.missing_pieces:
            self.pieces[self.origin + row * self.stride + column] = EMPTY
        self.fill(tile_cells(level.base), BASE)

    def index(self, x: int, y: int) -> int:
        """Where in `pieces` the pixel lies."""
        return self.origin + (y >> 2) * self.stride + (x >> 2)

    def at(self, x: int, y: int) -> int:
        return self.pieces[self.index(x, y)]

    def blocks_tank(self, x: int, y: int) -> bool:
        """Whether the cell of this pixel does. One piece of brick is enough."""
        pieces, top = self.pieces, self.index(x & ~7, y & ~7)
        bottom = top + self.stride
        # A cell holds one kind and perhaps gaps, and EMPTY is 0, so the union is that kind.
        return STOPS_TANKS[pieces[top] | pieces[top + 1] | pieces[bottom] | pieces[bottom + 1]]

    def chip(self, x: int, y: int) -> None:
        self.pieces[self.index(x, y)] = EMPTY
        self.revision += 1

    def fill(self, cells: Iterable[Spot], kind: int) -> None:
        """Make whole cells of `kind`, passing over any outside the field."""
        pair = bytes((kind, kind))
        for column, row in cells:
            if 0 <= column < self.width and 0 <= row < self.height:
                top = self.index(column * 8, row * 8)
                bottom = top + self.stride
                self.pieces[top : top + 2] = self.pieces[bottom : bottom + 2] = pair
        self.revision += 1

    def piece_rows(self) -> list[str]:
        """The field in level symbols, one per piece; the base shows as empty."""
        starts = range(self.origin, self.origin + 2 * self.height * self.stride, self.stride)
        return [
            self.pieces[at : at + 2 * self.width].translate(_TO_SYMBOL).decode() for at in starts
        ]
