"""Every command of a game so far, kept in the form in which a recording holds it."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial

from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Opening
from tanks3d.storage.recordings.model import PART_TICKS, Part


class History:
    """A listener that collects the commands in parts of one stage, or a few minutes, each.

    A finished part is packed once. Only the open one is packed for each save, so a long game
    saves as fast as a short one.
    """

    def __init__(self, earlier: Sequence[Part] = ()) -> None:
        self.changes = 0
        """Grows with each tick and each new stage, so it shows whether there is more to save."""
        self.rewrite(earlier)

    def rewrite(self, parts: Sequence[Part]) -> None:
        """Replace the whole history with a recording's."""
        self._finished = list(parts)
        self.ticks = sum(part.ticks for part in parts)
        self.changes += 1
        self._open_part(None)

    def _open_part(self, opening: Opening | None) -> None:
        self._opening = opening
        self._checks = bytearray()
        self._commands: list[array[int]] = []
        """By seat, and then by tick."""

    def _copy_open_part(self) -> Callable[[], Part] | None:
        """A function that packs the open part as it is now, or None if that part is empty."""
        if not self._checks and not self._opening:
            return None
        commands = [column[:] for column in self._commands]
        return partial(Part.of, self._opening, commands, bytes(self._checks))

    def _next_part(self, opening: Opening | None) -> None:
        pack = self._copy_open_part()
        if pack:
            self._finished.append(pack())
        self._open_part(opening)
        self.changes += 1

    def on_stage(self, opening: Opening) -> None:
        self._next_part(opening)

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        if len(self._checks) == PART_TICKS:
            self._next_part(None)
        if not self._commands:
            self._commands = [array("I") for _ in commands]
        for column, command in zip(self._commands, commands, strict=True):
            column.append(command)
        self._checks.append(check)
        self.ticks += 1
        self.changes += 1

    def parts_so_far(self) -> Callable[[], list[Part]]:
        """Copy the history quickly. The function that is returned packs it, on any thread."""
        finished = list(self._finished)
        pack_open_part = self._copy_open_part()

        def all_parts() -> list[Part]:
            return [*finished, pack_open_part()] if pack_open_part else finished

        return all_parts
