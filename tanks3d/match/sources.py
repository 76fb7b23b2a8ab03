"""Where a seat's commands come from. See also `steering.py` and `playback.py`."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Protocol

from tanks3d.bots.orders import Orders
from tanks3d.match.game import Game
from tanks3d.match.mode import Bot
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
    def __init__(self, game: Game, seat: int) -> None:
        self._game, self._seat = game, seat
        self._playing: tuple[AnyStage, Bot] | None = None

    def command(self, stage: AnyStage) -> Command:
        game, playing = self._game, self._playing
        if not playing or playing[0] is not stage:
            orders = Orders(game.seats[self._seat].computer == "guard", tuple(game.people))
            playing = self._playing = stage, game.mode.bot(stage, self._seat, orders)
        return playing[1].command()


def unrolled(runs: Iterable[tuple[int, Command]]) -> Iterator[Command]:
    for ticks, command in runs:
        yield from repeat(command, ticks)
