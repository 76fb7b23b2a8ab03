"""Each seat's commands for one stage, as far as they are known. A command is one byte here."""

from typing import Final

from tanks3d.rules.buttons import IDLE, STEER, Command

_DIRECTIONS: Final = sum(STEER)


class Ledger:
    """What is written never changes, so a piece may come twice, late or not at all."""

    def __init__(self, seats: int, start: int) -> None:
        self.start, self._columns = start, [bytearray() for _ in range(seats)]

    @property
    def ends(self) -> list[int]:
        """By seat, the first tick that is not known."""
        return [self.start + len(column) for column in self._columns]

    def add(self, seat: int, first: int, commands: bytes) -> None:
        """What would leave a gap is passed over."""
        column = self._columns[seat]
        if (known := self.start + len(column) - first) >= 0:
            column += commands[known:]

    def since(self, seat: int, first: int, most: int) -> bytes:
        offset = first - self.start
        return bytes(self._columns[seat][offset : offset + most]) if offset >= 0 else b""

    def at(self, seat: int, tick: int) -> Command | None:
        column, offset = self._columns[seat], tick - self.start
        return column[offset] if offset < len(column) else None

    def guess(self, seat: int) -> Command:
        """A direction is still held, and nothing is fired. Bots steer only on the ticks that read
        it, so a gap of one tick is no release."""
        ways = (command & _DIRECTIONS for command in reversed(self._columns[seat][-2:]))
        return next(filter(None, ways), IDLE)
