"""Where a seat's commands come from. See also `steering.py` and `playback.py`."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Protocol

from tanks3d.match.mode import AnyMode, Bot
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import AnyStage


class Source(Protocol):
    def command(self, stage: AnyStage) -> Command:
        """Asked once for each tick."""


class Script:
    """When its commands run out, the seat stands idle."""

    def __init__(self, commands: Iterable[Command] = ()) -> None:
        self._commands = iter(commands)

    def command(self, stage: AnyStage) -> Command:
        return next(self._commands, IDLE)


class Computer:
    def __init__(self, mode: AnyMode, seat: int) -> None:
        self._mode, self._seat = mode, seat
        self._playing: tuple[AnyStage, Bot] | None = None

    def command(self, stage: AnyStage) -> Command:
        if not self._playing or self._playing[0] is not stage:
            self._playing = stage, self._mode.bot(stage, self._seat)
        return self._playing[1].command()


def unrolled(runs: Iterable[tuple[int, Command]]) -> Iterator[Command]:
    for ticks, command in runs:
        yield from repeat(command, ticks)
