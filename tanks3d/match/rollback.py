"""Running a network game, whose commands come late: guess them, and correct the guesses after."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.ledger import Ledger
from tanks3d.match.news import News
from tanks3d.match.runner import Runner
from tanks3d.match.snapshot import Snapshot
from tanks3d.match.sources import Computer
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import AnyEvent, AnyStage, Opening, Outcome

MOST_GUESSED: Final = 45
"""With this many ticks unconfirmed, the game stands still."""
_MOST_CONFIRMED_AT_ONCE: Final = 120
"""In ticks, so that catching up never makes one frame long."""
_TICKS_BETWEEN_CORRECTIONS: Final = 3
"""Bots are guessed wrong on most ticks, and it would be slow to correct each at once."""


class RollbackRunner(Runner):
    """A runner with two copies of the game.

    `game.campaign` is the confirmed game. It plays only the commands in the ledger, so listeners
    and saves never see a guess. `game.forecast` runs a few ticks ahead of it on guesses, and is
    what players and bots see. When a guess proves wrong, the forecast is played again.
    """

    def __init__(self, game: Game, writes_ledger: bool) -> None:
        """The host `writes_ledger`. A guest only offers commands, until the host confirms them."""
        super().__init__(game)
        self._writes_ledger = writes_ledger
        game.forecast = game.mode.start(game.levels, game.setup, game.preset.values)
        self.own_seats: Collection[int] = ()
        """The seats whose commands are made at this computer."""
        self._stand_ins: dict[int, Computer] = {}
        self.pace = 0.0
        """The speed of the clock, which the session sets to keep in step with the others."""
        self.trails = False
        """Whether it is meant to show ticks that are long confirmed, rather than leap over them."""
        self.last_tick: int | None = None
        """If this is set, the stage ends at that tick, or as soon as it is decided."""
        self.stalled_ticks = 0
        """How many ticks the game has stood still for, waiting for commands."""
        self.input_delay = 0
        """The most ticks that a command made here has had to wait for its turn."""
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget all commands and guesses, and go on from the confirmed game as it stands."""
        stage = self.game.stage
        seats = len(stage.scores)
        self.ledger = Ledger(seats, stage.tick)
        self.offers = self.ledger if self._writes_ledger else Ledger(seats, stage.tick)
        """The commands that are made here."""
        self.wanted = False
        """Whether this stage has been asked to advance, and so whether its player is ready."""
        self._news = News(self.game.mode.likeness)
        self._unshown: list[AnyEvent] = []
        """The events that the next `step` returns."""
        self._settled_until = stage.tick
        """The events of earlier ticks are confirmed, and have been dealt with."""
        self._play_forecast_again(stage.tick)

    def mend(self) -> None:
        """Go on after the confirmed game has been replaced by the host's, within one stage."""
        if self.ledger.start <= self.game.stage.tick <= min(self.ledger.ends):
            self._guesses.clear()
            self.reconcile()
        else:
            self.start_afresh()

    def begin(self, opening: Opening) -> None:
        super().begin(opening)
        self.start_afresh()

    def stand_in_for(self, seats: Collection[int]) -> None:
        """Let the computer drive these seats for now, whatever their sources."""
        before = self._stand_ins
        self._stand_ins = {seat: before.get(seat) or Computer(self.game, seat) for seat in seats}

    def command_of(self, seat: int, stage: AnyStage) -> Command:
        if seat in self._stand_ins:
            return self._stand_ins[seat].command(stage)
        return super().command_of(seat, stage)

    @property
    def shown(self) -> AnyStage:
        return self.game.shown

    @property
    def _is_too_far_ahead(self) -> bool:
        return self.shown.tick - self.game.stage.tick >= MOST_GUESSED

    def has_ended(self, stage: AnyStage) -> bool:
        if self.last_tick is None:
            return stage.over
        return stage.tick >= self.last_tick or stage.outcome is not Outcome.UNFINISHED

    def advance(self, seconds: float, speed: float = 1.0) -> Iterator[Sequence[AnyEvent]]:
        """Play the forecast on for a frame. `pace` takes the place of `speed`."""
        self.wanted = True
        for _ in range(self.clock.ticks_due(seconds, self.pace)):
            if self.has_ended(self.shown):
                return
            if self._is_too_far_ahead:
                self.stalled_ticks += 1
            else:
                yield self.step()

    def step(self) -> Sequence[AnyEvent]:
        """Play one tick of the forecast. The events include any that corrections have brought."""
        stage = self.shown
        self._fill_gaps()
        for seat in self.own_seats:
            if self.offers.at(seat, stage.tick) is None:
                self.offers.add(seat, stage.tick, bytes([self.command_of(seat, stage)]))
            latest_offer = self.offers.ends[seat] - 1
            self.input_delay = max(self.input_delay, latest_offer - stage.tick)
        self._guess_a_tick()
        events = self._unshown
        self._unshown = []
        return events

    def keep_up(self) -> None:
        """Reconcile if that is due. Call this on every frame."""
        stands_still = not self.pace or self.has_ended(self.shown) or self._is_too_far_ahead
        if stands_still or self.shown.tick >= self._corrected_at + _TICKS_BETWEEN_CORRECTIONS:
            self.reconcile(self._ticks_to_confirm)

    @property
    def _ticks_to_confirm(self) -> int:
        known_ahead = min(self.ledger.ends) - self.shown.tick
        if self.trails and known_ahead < _MOST_CONFIRMED_AT_ONCE:
            return self.shown.tick - self.game.stage.tick
        return _MOST_CONFIRMED_AT_ONCE

    def reconcile(self, most: int = _MOST_CONFIRMED_AT_ONCE) -> None:
        """Confirm up to `most` ticks from the ledger, and correct the forecast if it was wrong."""
        confirmed = self.game.stage
        shown_tick = self.shown.tick
        self._fill_gaps()
        best_known = [self._commands_at(tick) for tick in range(confirmed.tick, shown_tick)]
        guessed_wrong = list(self._guesses) != best_known
        if guessed_wrong:
            self._news.undo(self._settled_until)
        known_until = min(self.ledger.ends)
        for tick in range(confirmed.tick, min(known_until, confirmed.tick + most)):
            if self.has_ended(confirmed):
                break
            events = self.play(self._commands_at(tick))
            if self._settled_until <= tick < shown_tick:
                self._unshown += filter(self.game.mode.is_grave, events)
                if guessed_wrong:
                    self._show_lesser(events)
            self._settled_until = max(self._settled_until, tick + 1)
        if guessed_wrong or confirmed.tick > shown_tick:
            self._play_forecast_again(shown_tick)
        while len(self._guesses) > self.shown.tick - confirmed.tick:
            self._guesses.popleft()

    def _fill_gaps(self) -> None:
        """Let a seat that we have just taken over stand idle on the ticks that nobody played."""
        ends = self.offers.ends
        for seat in self.own_seats:
            missing = self.shown.tick - ends[seat]
            if missing > 0:
                self.offers.add(seat, ends[seat], bytes([IDLE]) * missing)

    def _commands_at(self, tick: int) -> list[Command]:
        return [self._command_at(seat, tick) for seat in range(len(self.game.seats))]

    def _command_at(self, seat: int, tick: int) -> Command:
        """The confirmed command, or else our own offer, or else a guess."""
        command = self.ledger.at(seat, tick)
        if command is None:
            command = self.offers.at(seat, tick)
        if command is None:
            command = self.ledger.guess(seat)
        return command

    def _play_forecast_again(self, until: int) -> None:
        Snapshot.of(self.game.campaign).restore(self.game.forecast)
        self._guesses: deque[list[Command]] = deque()
        """The commands that the forecast has used, for each tick after the confirmed game."""
        self._corrected_at = until
        while self.shown.tick < until and not self.has_ended(self.shown):
            self._guess_a_tick()

    def _guess_a_tick(self) -> None:
        commands = self._commands_at(self.shown.tick)
        self._guesses.append(commands)
        self._show_lesser(self.shown.step(commands))

    def _show_lesser(self, events: Sequence[AnyEvent]) -> None:
        """Show the events that may be shown on a guess, unless they have been already."""
        is_grave = self.game.mode.is_grave
        lesser = [
            event for event in events if event.tick >= self._settled_until and not is_grave(event)
        ]
        self._unshown += self._news.among(lesser)
