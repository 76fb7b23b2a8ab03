"""Building a level from 4-pixel pieces, and counting the terrain that does not fit.

A cell is 2x2 pieces. Brick can fill part of a cell, and other terrain cannot.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Final, NamedTuple

from tanks3d.levels.ours.losses import Reading
from tanks3d.rules.level import BRICK, EMPTY, Level, Spot
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.text import trn

# A mask says which quarters of a square are filled.
TOP_LEFT: Final = 1
TOP_RIGHT: Final = 2
BOTTOM_LEFT: Final = 4
BOTTOM_RIGHT: Final = 8
QUARTERS: Final = (TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT)
TOP: Final = TOP_LEFT | TOP_RIGHT
BOTTOM: Final = BOTTOM_LEFT | BOTTOM_RIGHT
LEFT: Final = TOP_LEFT | BOTTOM_LEFT
RIGHT: Final = TOP_RIGHT | BOTTOM_RIGHT
WHOLE: Final = TOP | BOTTOM
HALVES: Final = {"top": TOP, "bottom": BOTTOM, "left": LEFT, "right": RIGHT}

_CORNERS: Final = ((0, 0), (1, 0), (0, 1), (1, 1))
"""The column and row of each of the `QUARTERS`."""
PIECES_IN_CELL: Final = len(QUARTERS)
_GROUND: Final = TERRAINS[EMPTY].symbol.encode()
_BRICK: Final = TERRAINS[BRICK].symbol.encode()


def quarters(mask: int) -> list[Spot]:
    """The column and row, each 0 or 1, of every quarter that the mask fills."""
    return [corner for quarter, corner in zip(QUARTERS, _CORNERS, strict=True) if mask & quarter]


class Rectangle(NamedTuple):
    """Four edges, counted in pieces."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def square(cls, left: int, top: int, side: int) -> "Rectangle":
        return cls(left, top, left + side, top + side)

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)


class Pieces:
    """A field that a reader paints, piece by piece, with the symbols of our own terrain."""

    def __init__(self, width: int, height: int) -> None:
        """The size is in cells."""
        self._width = 2 * width
        self._rows = [bytearray(_GROUND * self._width) for _ in range(2 * height)]
        self._covered = 0
        self._outside = 0

    def set_rows(self, rows: Iterable[str]) -> None:
        """Paint the empty field from its top left. The rows may be a piece short of its size."""
        for painted, row in zip(self._rows, rows, strict=False):
            painted[: len(row)] = row.encode()

    def fill(self, area: Rectangle, symbol: str) -> None:
        """Paint over whatever is there."""
        inside = self._clipped(area)
        self._outside += area.size - inside.size
        paint = symbol.encode()
        for row in self._rows[inside.top : inside.bottom]:
            other_terrain = row[inside.left : inside.right].translate(None, _GROUND + paint)
            self._covered += len(other_terrain)
            row[inside.left : inside.right] = paint * (inside.right - inside.left)

    def fill_quarters(self, area: Rectangle, symbol: str, mask: int) -> None:
        """Paint the quarters of an area that the mask fills."""
        xs = (area.left, (area.left + area.right) // 2, area.right)
        ys = (area.top, (area.top + area.bottom) // 2, area.bottom)
        for x, y in quarters(mask):
            self.fill(Rectangle(xs[x], ys[y], xs[x + 1], ys[y + 1]), symbol)

    def fill_gaps(self, area: Rectangle, symbol: str) -> None:
        """Paint only what is still empty."""
        left, top, right, bottom = self._clipped(area)
        for row in self._rows[top:bottom]:
            row[left:right] = row[left:right].replace(_GROUND, symbol.encode())

    def count_covered(self, pieces: int) -> None:
        """Count terrain that was never painted, because the file has other terrain over it."""
        self._covered += pieces

    def _clipped(self, area: Rectangle) -> Rectangle:
        left, right = (min(max(x, 0), self._width) for x in (area.left, area.right))
        top, bottom = (min(max(y, 0), len(self._rows)) for y in (area.top, area.bottom))
        return Rectangle(left, top, right, bottom)

    def drawn(self, name: str) -> Reading:
        """A level with the usual places, and whatever terrain lies under them."""
        cells = []
        missing: list[Spot] = []
        mixed = 0
        grown = 0
        for row in range(len(self._rows) // 2):
            upper, lower = self._rows[2 * row : 2 * row + 2]
            symbols = upper[::2]
            all_are_whole = symbols == upper[1::2] and upper == lower
            if not all_are_whole:
                for column in range(len(symbols)):
                    pair = slice(2 * column, 2 * column + 2)
                    cell = _cell_of(bytes(upper[pair] + lower[pair]))
                    symbols[column] = cell.symbol
                    missing += [(2 * column + x, 2 * row + y) for x, y in cell.missing]
                    if cell.is_mixed:
                        mixed += 1
                    if cell.has_grown:
                        grown += 1
            cells.append(symbols.decode())
        usual = Level.usual(name, cells)
        level = replace(usual, cells=tuple(cells), missing_pieces=frozenset(missing))
        return Reading(level, self._notes(mixed, grown))

    def _notes(self, mixed: int, grown: int) -> list[str]:
        notes = []
        if self._covered:
            notes.append(
                trn(
                    "{count} cell of terrain is left out, since something else lies over it",
                    "{count} cells of terrain are left out, since something else lies over them",
                    math.ceil(self._covered / PIECES_IN_CELL),
                )
            )
        if self._outside:
            notes.append(
                trn(
                    "{count} cell of terrain is left out, since it lies outside the field",
                    "{count} cells of terrain are left out, since they lie outside the field",
                    math.ceil(self._outside / PIECES_IN_CELL),
                )
            )
        if mixed:
            notes.append(
                trn(
                    "{count} cell has several kinds of terrain, and all but one are left out",
                    "{count} cells have several kinds of terrain, and all but one are left out",
                    mixed,
                )
            )
        if grown:
            notes.append(
                trn(
                    "{count} cell was filled up, since only brick can fill part of one; a symbol "
                    "that marks a corner needs a meaning such as steel:cell or trees:tile",
                    "{count} cells were filled up, since only brick can fill part of one; a symbol "
                    "that marks a corner needs a meaning such as steel:cell or trees:tile",
                    grown,
                )
            )
        return notes


class _Cell(NamedTuple):
    symbol: int
    missing: list[Spot]
    """The pieces that a cell of brick lacks."""
    is_mixed: bool
    """Whether its pieces had other terrain too, which is lost."""
    has_grown: bool
    """Whether its terrain now also fills pieces that were empty."""


@cache
def _cell_of(pieces: bytes) -> _Cell:
    """What four pieces become. Brick wins, and then the terrain that has most of them."""
    terrain = pieces.replace(_GROUND, b"")
    is_mixed = len(set(terrain)) > 1
    if not terrain:
        return _Cell(ord(_GROUND), [], is_mixed, has_grown=False)
    if _BRICK in terrain:
        placed = zip(_CORNERS, pieces, strict=True)
        missing = [corner for corner, piece in placed if piece != ord(_BRICK)]
        return _Cell(ord(_BRICK), missing, is_mixed, has_grown=False)
    return _Cell(max(terrain, key=terrain.count), [], is_mixed, has_grown=_GROUND in pieces)
