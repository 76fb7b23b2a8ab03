"""The one place where a game is stepped: commands from each seat's source, ticks to listeners."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from tanks3d.match.clock import FixedClock
from tanks3d.match.digest import check_byte
from tanks3d.match.game import Game
from tanks3d.match.sources import Computer, Source
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import AnyEvent, AnyStage, Opening, Outcome


class Listener(Protocol):
    """Hears only of what is confirmed, and so will never be undone."""

    def on_tick(self, commands: Sequence[Command], check: int) -> None: ...
    def on_stage(self, opening: Opening) -> None: ...


class Runner:
    def __init__(
        self,
        game: Game,
        sources: Mapping[int, Source] | None = None,
        listeners: Sequence[Listener] = (),
    ) -> None:
        """A seat with no source is the computer's if the game says so, and otherwise idle."""
        self.game, self.listeners, self.clock = game, listeners, FixedClock()
        self.sources, self._computers = dict(sources or {}), dict[int, Computer]()

    def command_of(self, seat: int, stage: AnyStage) -> Command:
        if not (source := self.sources.get(seat)) and self.game.seats[seat].computer:
            source = self._computers.get(seat) or Computer(self.game, seat)
            self._computers[seat] = source
        return source.command(stage) if source else IDLE

    def step(self) -> Sequence[AnyEvent]:
        stage = self.game.campaign.stage
        return self.play([self.command_of(seat, stage) for seat in range(len(stage.scores))])

    def play(self, commands: Sequence[Command]) -> Sequence[AnyEvent]:
        """One tick, for good."""
        game, stage = self.game, self.game.campaign.stage
        game.mid_tick = True
        events = stage.step(commands)
        game.mid_tick = False
        if self.listeners:
            check = check_byte(stage)
            for listener in self.listeners:
                listener.on_tick(commands, check)
        return events

    def advance(self, seconds: float, speed: float = 1.0) -> Iterator[Sequence[AnyEvent]]:
        """The events of each tick that falls due, until the stage is over."""
        for _ in range(self.clock.ticks_due(seconds, speed)):
            if self.game.stage.over:
                return
            yield self.step()

    def until_decided(self, most: int) -> Iterator[Sequence[AnyEvent]]:
        """The events of each tick, as fast as they can be played."""
        stage = self.game.stage
        for _ in range(most):
            if stage.outcome is not Outcome.UNFINISHED:
                return
            yield self.step()

    def skip(self, most: int) -> None:
        for _ in self.until_decided(most):
            pass

    def begin(self, opening: Opening) -> None:
        self.game.campaign.begin(opening)
        self.clock = FixedClock()
        for listener in self.listeners:
            listener.on_stage(opening)
