"""Running a game whose commands are late: guess them, and play again when the truth comes."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.ledger import Ledger
from tanks3d.match.news import News
from tanks3d.match.runner import Runner
from tanks3d.match.snapshot import Snapshot
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import AnyEvent, AnyStage, Opening, Outcome

MOST_GUESSED: Final = 45
"""Ticks. With more than these unconfirmed, the game stands still."""
_MOST_CONFIRMED_AT_ONCE: Final = 120
_TICKS_BETWEEN_CORRECTIONS: Final = 3


class RollbackRunner(Runner):
    """The game itself plays only the ledger's commands, so whatever reads or stores it needs no
    care. A copy runs ahead on guesses; that is what is shown, and what the sources see."""

    def __init__(self, game: Game, writes_ledger: bool) -> None:
        """One side writes the ledger. The others' own commands are offers, until they are in it."""
        super().__init__(game)
        self._writes_ledger = writes_ledger
        game.forecast = game.mode.start(game.levels, game.setup, game.preset.values)
        self.own_seats: Collection[int] = ()
        """Those whose commands are made here."""
        self.pace = 0.0
        """Of the clock, to keep in step with the others. It takes the place of the usual speed."""
        self.last_tick: int | None = None
        """If there is one, the stage ends there, or as soon as it is decided."""
        self.stalled_ticks = 0
        self.input_delay = 0
        """The most ticks that a command made here has had to wait for its turn."""
        self.start_afresh()

    def start_afresh(self) -> None:
        """From the game as it stands."""
        stage = self.game.stage
        self.ledger = Ledger(len(stage.scores), stage.tick)
        self.offers = self.ledger if self._writes_ledger else Ledger(len(stage.scores), stage.tick)
        self.wanted = False
        """Whether anyone has asked for this stage to advance."""
        self._news, self._untold = News(self.game.mode.likeness), list[AnyEvent]()
        self._told_until = stage.tick
        self._play_again(stage.tick)

    def mend(self) -> None:
        """Call when the game has been put right, within the same stage."""
        if self.ledger.start <= self.game.stage.tick <= min(self.ledger.ends):
            self._guessed.clear()
            self.reconcile()
        else:
            self.start_afresh()

    def begin(self, opening: Opening) -> None:
        super().begin(opening)
        self.start_afresh()

    @property
    def shown(self) -> AnyStage:
        return self.game.shown

    def has_ended(self, stage: AnyStage) -> bool:
        if self.last_tick is None:
            return stage.over
        return stage.tick >= self.last_tick or stage.outcome is not Outcome.UNFINISHED

    def advance(self, seconds: float, speed: float = 1.0) -> Iterator[Sequence[AnyEvent]]:
        self.wanted = True
        for _ in range(self.clock.ticks_due(seconds, self.pace)):
            if self.has_ended(self.shown):
                return
            if self.shown.tick - self.game.stage.tick < MOST_GUESSED:
                yield self.step()
            else:
                self.stalled_ticks += 1

    def step(self) -> Sequence[AnyEvent]:
        """Its events include what corrections have brought since the last."""
        stage = self.shown
        self._fill_gaps()
        for seat in self.own_seats:
            if self.offers.at(seat, stage.tick) is None:
                self.offers.add(seat, stage.tick, bytes([self.command_of(seat, stage)]))
            self.input_delay = max(self.input_delay, self.offers.ends[seat] - 1 - stage.tick)
        self._guess_a_tick()
        events, self._untold = self._untold, []
        return events

    def keep_up(self) -> None:
        """For every frame. Bots are guessed wrong on most ticks, so corrections are gathered."""
        ahead = self.shown.tick
        waits = self.has_ended(self.shown) or ahead - self.game.stage.tick >= MOST_GUESSED
        if waits or not self.pace or ahead >= self._corrected_at + _TICKS_BETWEEN_CORRECTIONS:
            self.reconcile()

    def reconcile(self, most: int = _MOST_CONFIRMED_AT_ONCE) -> None:
        """Confirm what the ledger now holds, and correct the forecast if it guessed wrong."""
        stage, ahead = self.game.stage, self.shown.tick
        self._fill_gaps()
        wrong = list(self._guessed) != [self._commands_at(at) for at in range(stage.tick, ahead)]
        if wrong:
            self._news.undo(self._told_until)
        for tick in range(stage.tick, min(*self.ledger.ends, stage.tick + most)):
            if self.has_ended(stage):
                break
            events = self.play(self._commands_at(tick))
            if self._told_until <= tick < ahead:
                self._untold += filter(self.game.mode.is_grave, events)
                self._tell(events if wrong else ())
            self._told_until = max(self._told_until, tick + 1)
        if wrong or stage.tick > ahead:
            self._play_again(ahead)
        while len(self._guessed) > self.shown.tick - stage.tick:
            self._guessed.popleft()

    def _fill_gaps(self) -> None:
        """A seat that has been taken over stood idle meanwhile."""
        ends = self.offers.ends
        for seat in self.own_seats:
            self.offers.add(seat, ends[seat], bytes(max(self.shown.tick - ends[seat], 0)))

    def _commands_at(self, tick: int) -> list[Command]:
        return [self._command_at(seat, tick) for seat in range(len(self.game.seats))]

    def _command_at(self, seat: int, tick: int) -> Command:
        if (command := self.ledger.at(seat, tick)) is None:
            command = self.offers.at(seat, tick)
        return self.ledger.guess(seat) if command is None else command

    def _play_again(self, until: int) -> None:
        Snapshot.of(self.game.campaign).restore(self.game.forecast)
        self._guessed: deque[list[Command]] = deque()
        self._corrected_at = until
        while self.shown.tick < until and not self.has_ended(self.shown):
            self._guess_a_tick()

    def _guess_a_tick(self) -> None:
        self._guessed.append(self._commands_at(self.shown.tick))
        self._tell(self.shown.step(self._guessed[-1]))

    def _tell(self, events: Sequence[AnyEvent]) -> None:
        is_grave = self.game.mode.is_grave
        light = [e for e in events if e.tick >= self._told_until and not is_grave(e)]
        self._untold += self._news.among(light)
