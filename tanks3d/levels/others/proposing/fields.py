"""Stages as arrays of symbol numbers, and finding the fort in one before any legend is known."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tanks3d.levels.others.grids.grid import NOTHING, Grid

Field = NDArray[np.int32]
"""A stage, indexed `[row, column]`. Each entry is an index into the pack's list of symbols."""
Mask = NDArray[np.bool_]

_HIGHEST_FORT: Final = 1
"""How many tiles a fort may stand above the bottom edge."""


def field_of(grid: Grid, symbols: Sequence[str]) -> Field:
    """The grid as it is seen from above."""
    clear_codes = [code for code, symbol in enumerate(grid.symbols) if symbol == NOTHING]
    numbers = {symbol: number for number, symbol in enumerate(symbols)}
    table = [numbers.get(symbol, 0) for symbol in grid.symbols]
    rows = [row.translate(table) for row in grid.flattened(clear_codes)]
    # UTF-32 has four bytes for each character, and they are its code.
    codes = np.frombuffer("".join(rows).encode("utf-32-le", "surrogatepass"), dtype="<i4")
    return codes.astype(np.int32).reshape(len(rows), -1)


def upright(field: Field, lines: str) -> Field:
    """The stage from the top, given what the lines of its file are."""
    if lines == "columns":
        return field.T
    if lines == "bottom-up":
        return field[::-1]
    return field


def without_border(field: Field, border: int) -> Field:
    inside = field != border
    rows = np.flatnonzero(inside.any(axis=1))
    columns = np.flatnonzero(inside.any(axis=0))
    if not rows.size:
        return field
    return field[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def squares(mask: Mask, side: int) -> Mask:
    """Where a square of that side has its top left, if it lies wholly in the mask."""
    height, width = mask.shape
    if side > min(height, width):
        return np.zeros((0, 0), dtype=bool)
    across = np.logical_and.reduce([mask[:, x : width - side + 1 + x] for x in range(side)])
    corners: Mask = np.logical_and.reduce([across[y : height - side + 1 + y] for y in range(side)])
    return corners


def share_in_squares(mask: Mask, side: int) -> float:
    """How much of the mask is made of squares of that side, which may overlap."""
    corners = squares(mask, side)
    if not corners.any():
        return 0
    covered = np.zeros_like(mask)
    for y in range(side):
        for x in range(side):
            covered[y : y + corners.shape[0], x : x + corners.shape[1]] |= corners
    return float(covered.sum() / mask.sum())


class Fort(NamedTuple):
    """The room for the base, inside its wall. The unit is one symbol."""

    left: int
    top: int
    side: int

    def room(self, field: Field) -> Field:
        return field[self.top : self.top + self.side, self.left : self.left + self.side]

    def wall(self, field: Field) -> Field:
        """The symbols beside the room and above it, without the corners."""
        rows = slice(self.top, self.top + self.side)
        roof = field[self.top - 1, self.left : self.left + self.side]
        return np.concatenate(
            [field[rows, self.left - 1], roof, field[rows, self.left + self.side]]
        )


def find_fort(field: Field, ground: int, side: int) -> Fort | None:
    """A walled room of that side, near the middle of the bottom edge."""
    counts = np.bincount(field.ravel())
    for fort in _places_for_a_fort(field, side):
        wall = set(fort.wall(field).tolist())
        room = set(fort.room(field).ravel().tolist())
        # Besides ground, the room may hold only a mark that stands nowhere else.
        marks_are_rare = all(counts[symbol] <= side * side for symbol in room - {ground})
        if marks_are_rare and ground not in wall and wall.isdisjoint(room):
            return fort
    return None


def _places_for_a_fort(field: Field, side: int) -> Iterator[Fort]:
    height, width = field.shape
    middle = (width - side) // 2
    lowest = height - side
    for top in range(lowest, max(lowest - _HIGHEST_FORT * side - 1, 0), -1):
        for left in (middle, middle + 1, middle - 1):
            if 0 < left < width - side:
                yield Fort(left, top, side)
