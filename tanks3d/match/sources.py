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
        """The seat's command for the coming tick. It is asked for once a tick."""


class Script:
    """A source with a fixed list of commands. When they run out, the seat stands idle."""

    def __init__(self, commands: Iterable[Command] = ()) -> None:
        self._commands = iter(commands)

    def command(self, stage: AnyStage) -> Command:
        return next(self._commands, IDLE)


class Computer:
    """A source that lets the mode's bot play a seat. Each stage gets a new bot."""

    def __init__(self, game: Game, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._stage: AnyStage | None = None
        self._bot: Bot | None = None

    def command(self, stage: AnyStage) -> Command:
        if self._bot is None or stage is not self._stage:
            game = self._game
            guards = game.seats[self._seat].computer == "guard"
            self._stage = stage
            orders = Orders(guards, tuple(game.people), game.bots_reaction)
            self._bot = game.mode.bot(stage, self._seat, orders)
        return self._bot.command()


def unrolled(runs: Iterable[tuple[int, Command]]) -> Iterator[Command]:
    """Each command, repeated for its number of ticks."""
    for ticks, command in runs:
        yield from repeat(command, ticks)
