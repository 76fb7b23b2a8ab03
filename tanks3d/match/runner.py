"""The one place where a game is moved on.

On each tick a `Runner` asks every seat's source for a command, steps the stage with those commands,
and tells its listeners.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from tanks3d.match.clock import FixedClock
from tanks3d.match.digest import check_byte
from tanks3d.match.game import Game
from tanks3d.match.sources import Computer, Source
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import AnyEvent, AnyStage, Opening, Outcome


class Listener(Protocol):
    """Something that follows a game, such as the `Keeper` that saves it.

    A listener hears only of ticks that are final, and never of a network game's guesses.
    """

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        """A tick has been played with these commands. `check` is the stage's `check_byte`."""

    def on_stage(self, opening: Opening) -> None:
        """The next stage has begun, or the same one again."""


class Runner:
    def __init__(
        self,
        game: Game,
        sources: Mapping[int, Source] | None = None,
        listeners: Sequence[Listener] = (),
    ) -> None:
        """`sources` are by seat. For a game to be recorded, list it first among the listeners."""
        self.game = game
        self.sources = dict(sources or {})
        self.listeners = listeners
        self.clock = FixedClock()
        self._computers: dict[int, Computer] = {}

    def command_of(self, seat: int, stage: AnyStage) -> Command:
        """A seat's command for this tick. With no source and no computer, it stands idle."""
        if seat in self.sources:
            return self.sources[seat].command(stage)
        if not self.game.seats[seat].computer:
            return IDLE
        if seat not in self._computers:
            self._computers[seat] = Computer(self.game, seat)
        return self._computers[seat].command(stage)

    def step(self) -> Sequence[AnyEvent]:
        """Play one tick with the sources' commands, and return what happened in it."""
        stage = self.game.campaign.stage
        seats = range(len(stage.scores))
        return self.play([self.command_of(seat, stage) for seat in seats])

    def play(self, commands: Sequence[Command]) -> Sequence[AnyEvent]:
        """Play one tick with these commands, and tell the listeners."""
        game = self.game
        stage = game.campaign.stage
        game.mid_tick = True
        events = stage.step(commands)
        game.mid_tick = False
        if self.listeners:
            check = check_byte(stage)
            for listener in self.listeners:
                listener.on_tick(commands, check)
        return events

    def advance(self, seconds: float, speed: float = 1.0) -> Iterator[Sequence[AnyEvent]]:
        """Play the ticks that fall due in a frame of so many seconds. Yields each one's events."""
        for _ in range(self.clock.ticks_due(seconds, speed)):
            if self.game.stage.over:
                return
            yield self.step()

    def until_decided(self, most: int) -> Iterator[Sequence[AnyEvent]]:
        """Play up to `most` ticks without the clock, until the stage is won or lost.

        Yields each tick's events.
        """
        stage = self.game.stage
        for _ in range(most):
            if stage.outcome is not Outcome.UNFINISHED:
                return
            yield self.step()

    def skip(self, most: int) -> None:
        """Like `until_decided`, where the events are of no interest."""
        for _ in self.until_decided(most):
            pass

    def begin(self, opening: Opening) -> None:
        """Begin the next stage, or the same one again, as the opening says."""
        self.game.campaign.begin(opening)
        self.clock = FixedClock()
        for listener in self.listeners:
            listener.on_stage(opening)
