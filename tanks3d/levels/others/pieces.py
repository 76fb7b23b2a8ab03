"""Building a level from 4 px pieces, for the formats that can hold part-broken brick."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from tanks3d.rules.level import EMPTY, Level, Spot, tile_cells

WHOLE = 15
"""A cell's mask: 1 top left, 2 top right, 4 bottom left, 8 bottom right."""


def quarters(mask: int) -> list[Spot]:
    return [(bit & 1, bit >> 1) for bit in range(4) if mask >> bit & 1]


class Pieces:
    def __init__(self, width: int, height: int) -> None:
        self._rows = [bytearray(b"." * 2 * width) for _ in range(2 * height)]
        self.rounded = False
        """Whether `drawn` met a cell that is partly something other than brick."""

    def set_rows(self, rows: Iterable[str]) -> None:
        for mine, row in zip(self._rows, rows, strict=False):
            mine[: len(row)] = row.encode()

    def fill(self, left: int, top: int, right: int, bottom: int, symbol: str) -> None:
        """In pieces. What lies beyond the field is cut off."""
        left, right = max(left, 0), min(right, len(self._rows[0]))
        if left < right:
            for row in self._rows[max(top, 0) : max(bottom, 0)]:
                row[left:right] = symbol.encode() * (right - left)

    def fill_parts(self, area: Sequence[int], symbol: str, mask: int) -> None:
        left, top, right, bottom = area
        xs, ys = (left, (left + right) // 2, right), (top, (top + bottom) // 2, bottom)
        for x, y in quarters(mask):
            self.fill(xs[x], ys[y], xs[x + 1], ys[y + 1], symbol)

    def set_cell(self, column: int, row: int, symbol: str, mask: int = WHOLE) -> None:
        for bit in range(4):
            piece = ord(symbol if mask >> bit & 1 else ".")
            self._rows[2 * row + (bit >> 1)][2 * column + (bit & 1)] = piece

    def drawn(self, name: str) -> Level:
        """With the usual places, and whatever terrain lies under them."""
        cells, missing = [], set[Spot]()
        for row, (upper, lower) in enumerate(zip(self._rows[::2], self._rows[1::2], strict=True)):
            symbols = upper[::2]
            if not symbols == upper[1::2] == lower[::2] == lower[1::2]:
                for column, four in enumerate(
                    zip(upper[::2], upper[1::2], lower[::2], lower[1::2], strict=True)
                ):
                    symbols[column], gone, rounded = _cell_of(bytes(four))
                    self.rounded |= rounded
                    missing.update([(2 * column + x, 2 * row + y) for x, y in gone] if gone else ())
            cells.append(symbols.decode())
        usual = Level.usual(name, cells)
        return replace(usual, cells=tuple(cells), missing_pieces=frozenset(missing))

    def level(self, name: str, base: Spot | None) -> Level:
        level = self.drawn(name)
        base = base or level.base
        return replace(level, base=base).painted(tile_cells(base), EMPTY)


@cache
def _cell_of(four: bytes) -> tuple[int, list[Spot], bool]:
    """Its symbol, its missing pieces, and whether any other terrain is lost or gained."""
    if b"#" in four:
        gone = sum(1 << bit for bit in range(4) if four[bit] != ord("#"))
        return ord("#"), quarters(gone), bool(four.strip(b"#."))
    return (
        max(four, key=lambda piece: (four.count(piece), piece != ord("."))),
        [],
        len(set(four)) > 1,
    )


def with_spawns(level: Level, players: Sequence[Spot | None], enemies: Sequence[Spot]) -> Level:
    """Whatever a file does not place stays where it usually is."""
    given = [*players, None, None]
    places = tuple(given[slot] or usual for slot, usual in enumerate(level.player_spawns))
    return replace(level, player_spawns=places, enemy_spawns=tuple(enemies) or level.enemy_spawns)
