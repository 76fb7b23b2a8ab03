"""Building a level from 4 px pieces, for the formats that can hold part-broken brick."""

from collections.abc import Sequence
from dataclasses import replace

from tanks3d.rules.level import EMPTY, Level, Spot, tile_cells

WHOLE = 15
"""A cell's mask: 1 top left, 2 top right, 4 bottom left, 8 bottom right."""


def quarters(mask: int) -> list[Spot]:
    return [(bit & 1, bit >> 1) for bit in range(4) if mask >> bit & 1]


class Pieces:
    def __init__(self, width: int, height: int) -> None:
        self._rows = [bytearray(b"." * 2 * width) for _ in range(2 * height)]

    def fill(self, left: int, top: int, right: int, bottom: int, symbol: str) -> None:
        """In pieces. What lies beyond the field is cut off."""
        left, right = max(left, 0), min(right, len(self._rows[0]))
        if left < right:
            for row in self._rows[max(top, 0) : max(bottom, 0)]:
                row[left:right] = symbol.encode() * (right - left)

    def set_cell(self, column: int, row: int, symbol: str, mask: int = WHOLE) -> None:
        for bit in range(4):
            piece = ord(symbol if mask >> bit & 1 else ".")
            self._rows[2 * row + (bit >> 1)][2 * column + (bit & 1)] = piece

    def level(self, name: str, base: Spot | None) -> Level:
        cells, missing = [], set()
        for row, (upper, lower) in enumerate(zip(self._rows[::2], self._rows[1::2], strict=True)):
            symbols = bytearray(upper[::2])
            if not symbols == upper[1::2] == lower[::2] == lower[1::2]:
                for column in range(len(symbols)):
                    four = upper[2 * column : 2 * column + 2] + lower[2 * column : 2 * column + 2]
                    if ord("#") in four:
                        symbols[column] = ord("#")
                        gone = [bit for bit in range(4) if four[bit] != ord("#")]
                        missing |= {(2 * column + bit % 2, 2 * row + bit // 2) for bit in gone}
            cells.append(symbols.decode())
        level = Level.usual(name, cells, base)
        return replace(level, missing_pieces=frozenset(missing)).painted(
            tile_cells(level.base), EMPTY
        )


def with_spawns(level: Level, players: Sequence[Spot | None], enemies: Sequence[Spot]) -> Level:
    """Whatever a file does not place stays where it usually is."""
    given = [*players, None, None]
    places = tuple(given[slot] or usual for slot, usual in enumerate(level.player_spawns))
    return replace(level, player_spawns=places, enemy_spawns=tuple(enemies) or level.enemy_spawns)
