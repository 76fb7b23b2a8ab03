"""Every command of a game so far, as its confirmed ticks come in."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial

from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Opening
from tanks3d.storage.recordings.model import PART_TICKS, Part


class History:
    """Only the latest minutes are ever packed again, so a long game saves as fast as a short."""

    def __init__(self, earlier: Sequence[Part] = ()) -> None:
        self.changes = 0
        """Grows with each tick and each new stage."""
        self.rewrite(earlier)

    def rewrite(self, parts: Sequence[Part]) -> None:
        self._closed = list(parts)
        self.ticks = sum(part.ticks for part in parts)
        self.changes += 1
        self._open(None)

    def _open(self, opening: Opening | None) -> None:
        self._opening, self._checks = opening, bytearray()
        self._commands: list[array[int]] = []

    def _unclosed(self) -> list[Callable[[], Part]]:
        copies = [column[:] for column in self._commands]
        part = partial(Part.of, self._opening, copies, bytes(self._checks))
        return [part] if self._checks or self._opening else []

    def on_stage(self, opening: Opening | None) -> None:
        self._closed += [make() for make in self._unclosed()]
        self._open(opening)
        self.changes += 1

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        if len(self._checks) == PART_TICKS:
            self.on_stage(None)
        self._commands = self._commands or [array("I") for _ in commands]
        for column, command in zip(self._commands, commands, strict=True):
            column.append(command)
        self._checks.append(check)
        self.ticks += 1
        self.changes += 1

    def parts_so_far(self) -> Callable[[], list[Part]]:
        """Quick. The function that it returns does the work, on any thread."""
        closed, unclosed = self._closed[:], self._unclosed()
        return lambda: [*closed, *(make() for make in unclosed)]
