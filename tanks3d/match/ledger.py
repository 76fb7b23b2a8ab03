"""Each seat's commands for one stage of a network game, as far as they are known."""

from typing import Final

from tanks3d.rules.buttons import IDLE, STEER, Command

_DIRECTIONS: Final = sum(STEER)
_TICKS_STILL_HELD: Final = 2
"""Bots steer only on the ticks that read a direction, so a gap of one tick is no release."""


class Ledger:
    """A column of commands for each seat, one byte a tick.

    What is written never changes, so a run of commands may come twice, late or not at all.
    """

    def __init__(self, seats: int, start: int) -> None:
        self.start = start
        """The tick of each column's first command."""
        self._columns = [bytearray() for _ in range(seats)]

    @property
    def ends(self) -> list[int]:
        """By seat, the first tick whose command is not known."""
        return [self.start + len(column) for column in self._columns]

    def add(self, seat: int, first_tick: int, commands: bytes) -> None:
        """Add what is new in a run of commands. A run that would leave a gap is passed over."""
        column = self._columns[seat]
        already_known = self.start + len(column) - first_tick
        if already_known >= 0:
            column.extend(commands[already_known:])

    def since(self, seat: int, first_tick: int, most: int) -> bytes:
        offset = first_tick - self.start
        if offset < 0:
            return b""
        return bytes(self._columns[seat][offset : offset + most])

    def at(self, seat: int, tick: int) -> Command | None:
        column = self._columns[seat]
        offset = tick - self.start
        return column[offset] if offset < len(column) else None

    def guess(self, seat: int) -> Command:
        """A seat's likely next command: its last direction is still held, and nothing is fired."""
        for command in reversed(self._columns[seat][-_TICKS_STILL_HELD:]):
            if command & _DIRECTIONS:
                return command & _DIRECTIONS
        return IDLE
