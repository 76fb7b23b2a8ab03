"""Where on a field a tank can get to."""

from collections.abc import Iterable, Sequence

from tanks3d.rules.level import Spot


class Reach:
    """The tile positions that connect to `starts`, when `barriers` are the symbols in the way.

    The field is one big integer with a bit per cell, so each round of the flood is a few shifts.
    """

    def __init__(self, rows: Sequence[str], barriers: str, starts: Iterable[Spot]) -> None:
        self._stride = stride = len(rows[0]) + 1  # a closed column keeps the rows apart
        text = barriers[0].join(rows)
        to_bits = {ord(symbol): "0" if symbol in barriers else "1" for symbol in set(text)}
        free = int(text.translate(to_bits)[::-1], 2)
        fits = free & free >> 1
        fits &= fits >> stride
        reached = 0
        grown = sum(1 << row * stride + column for column, row in set(starts))
        while grown != reached:
            reached = grown
            grown |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & fits
        self._bits = f"{reached:b}"[::-1]

    def __contains__(self, spot: Spot) -> bool:
        index = spot[1] * self._stride + spot[0]
        inside = 0 <= spot[0] < self._stride and 0 <= index < len(self._bits)
        return inside and self._bits[index] == "1"

    def spots(self) -> list[Spot]:
        stride = self._stride
        return [(at % stride, at // stride) for at, bit in enumerate(self._bits) if bit == "1"]
