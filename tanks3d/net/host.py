"""The side that opens a game. It writes the ledger, runs the computer, and decides what is next."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from msgspec import structs

from tanks3d.match.game import Game
from tanks3d.match.recorder import record
from tanks3d.match.rollback import MOST_GUESSED, RollbackRunner
from tanks3d.match.sources import Computer
from tanks3d.net.code import Code
from tanks3d.net.door import Door, Visitor
from tanks3d.net.links import Wire
from tanks3d.net.peer import SILENT_SECONDS
from tanks3d.net.places import Places
from tanks3d.net.protocol import (
    LONGEST_RUN,
    Astray,
    Bye,
    Call,
    Commands,
    Doing,
    NextStage,
    Place,
    Reason,
    Table,
    WholeGame,
    Wishes,
)
from tanks3d.net.session import JOINED, LEFT, Session
from tanks3d.rules.buttons import RESIGN
from tanks3d.rules.game import Opening
from tanks3d.text import tr

WAITING_SECONDS: Final = 15
"""For a silent guest, before the computer takes its seats."""
_PING_SECONDS: Final = 2
_WITHOUT_RESIGN: Final = bytes(command & ~RESIGN for command in range(256))


class Host(Session):
    def __init__(
        self, wire: Wire, code: Code, places: Iterable[Place], takes_knocks: bool = True
    ) -> None:
        super().__init__(wire)
        self.code, self.door, self.seating = code, Door(code, takes_knocks), Places(places)
        self.mode = self.pack = ""
        """What the lobby says will be played."""
        self._wish: Opening | None = None
        self._first_epoch = 0
        self._pings: dict[Visitor, int] = {}
        self._pinged_at = wire.now()
        self._lay_table()

    def offer(self, game: Game, places: Iterable[Place]) -> None:
        """In the lobby: a game that has its seats already."""
        self.mode, self.pack = game.mode.name, game.pack.name
        for guest in self.seating.reseat(places):
            guest.dismiss("full")

    def start(self, game: Game, last_tick: int | None = None) -> None:
        """The game has a seat for each place. The computer stands in where no guest is."""
        self._say_last_commands()
        self._first_epoch = self._epoch = self._epoch + 1
        self._wish, self.paused = None, False
        self.mode, self.pack = game.mode.name, game.pack.name
        for guest in self.seating.guests:
            guest.needs_game = guest.playing = True
        self.seating.colour_open_seats()
        self._lay_table()
        self._run(game, True, last_tick)

    def stop(self) -> None:
        """Everyone goes back to the lobby."""
        self._say_last_commands()
        self.runner, self._wish, self._first_epoch, self.paused = None, None, 0, False
        self._lay_table()

    def _say_last_commands(self) -> None:
        """So that the guests' replays end where this one does."""
        if self.runner:
            self.runner.reconcile()
            for guest in self.seating.guests:
                guest.send(self._commands_for(guest, range(len(self.runner.game.seats))))

    def receive(self) -> None:
        if self.ended:
            return
        now = self.wire.now()
        for visitor in self.door.admitted(self.wire.new_links(), now):
            self._welcome(visitor)
        for guest in self.seating.guests:
            self._listen_to(guest)
        for visitor in () if self._has_room else self.door.knocks:
            self.door.bar(visitor, "full")
        if self.runner:
            self._share_out_seats(self.runner)
            self.runner.keep_up()
            self._begin_if_ready(self.runner)
            self.runner.pace = float(not self._held)
        self._lay_table()
        self._seat_the_game()
        if self.wire.fault:
            self.close(self.wire.fault)

    @property
    def _has_room(self) -> bool:
        return bool(self.seating.held_by("open")) or any(map(self._is_silent, self.seating.guests))

    def _welcome(self, visitor: Visitor) -> None:
        assert visitor.hello
        guests = self.seating.guests
        if guest := next((old for old in guests if old.link.key == visitor.link.key), None):
            guest.link.close()
            guest.link, guest.heard_at, guest.told = visitor.link, visitor.heard_at, None
            guest.wishes, guest.needs_game = visitor.wishes, visitor.hello.epoch != self._epoch
            return
        names = [seat.name for seat in visitor.wishes.party]
        for old in guests:  # perhaps the same player, whose game has crashed
            if self._is_silent(old) and old.wishes.party[0].name in names:
                self._drop(old, "removed")
        if self.seating.seat(visitor, renames=not self.runner):
            visitor.needs_game = visitor.hello.epoch != self._epoch
            self._lay_table()
            self.notices.append(tr(JOINED, name=self.name_of_guest(visitor)))
        else:
            visitor.dismiss("full")

    def _listen_to(self, guest: Visitor) -> None:
        for message in guest.messages():
            match message:
                case Commands():
                    self._enter(guest, message)
                case Wishes():
                    guest.wishes = message
                    if not self.runner:
                        self.seating.seat(guest, renames=True)
                case Call() if message.seat in self.seating.seats_of(guest):
                    if guest.calling.allows(self.wire.now()):
                        self._spread(message)
                case Astray() if self.runner and not guest.needs_game:
                    guest.needs_game = True
                    where = {"game": self.runner.game.id, "epoch": self._epoch}
                    self._log_divergence({"side": "host", **where, "tick": message.tick})
                case Bye() | None:
                    self._drop(guest, "broken")
                    return
        if self.wire.now() - guest.heard_at > WAITING_SECONDS:
            self._drop(guest, None)

    def _enter(self, guest: Visitor, commands: Commands) -> None:
        if not (runner := self.runner) or commands.epoch != self._epoch:
            return
        caught_up = commands.tick > runner.shown.tick - MOST_GUESSED // 2
        guest.playing |= caught_up and not commands.held
        for seat, first, run in commands.runs if guest.playing else ():
            if self.seating.guest_in(seat) is guest and first < runner.shown.tick + LONGEST_RUN:
                runner.ledger.add(seat, first, run.translate(_WITHOUT_RESIGN))

    def _share_out_seats(self, runner: RollbackRunner) -> None:
        own = self.seating.held_by("host", "computer")
        for seat in self.seating.held_by("guest", "open"):
            if (guest := self.seating.guest_in(seat)) and guest.playing:
                runner.sources.pop(seat, None)
            else:
                own.append(seat)
                runner.sources[seat] = runner.sources.get(seat) or Computer(runner.game, seat)
        runner.own_seats = own

    def remove(self, guest: Visitor) -> None:
        self.door.bar(guest, "removed")
        if guest in self.seating.guests:
            self._drop(guest, "removed")

    def _drop(self, guest: Visitor, reason: Reason | None) -> None:
        """With no reason given, it may come back by itself."""
        name = self.name_of_guest(guest)
        self.notices.append(
            tr(LEFT, name=name) if self.runner else tr("{name} has left.", name=name)
        )
        for seat in self.seating.seats_of(guest):
            self.seating.vacate(seat, keeps_name=bool(self.runner))
        guest.dismiss(reason) if reason else guest.link.close()

    def name_of_guest(self, guest: Visitor) -> str:
        return self.name_of(self.seating.seats_of(guest)[0])

    def _is_silent(self, guest: Visitor) -> bool:
        return self.wire.now() - guest.heard_at > SILENT_SECONDS

    @property
    def _players(self) -> list[Visitor]:
        return [guest for guest in self.seating.guests if guest.playing]

    @property
    def _held(self) -> bool:
        runner = self.runner
        if not runner or self.paused or not runner.wanted or runner.has_ended(runner.shown):
            return True
        return any(g.latest.epoch != self._epoch or g.latest.held for g in self._players)

    @property
    def agreed(self) -> bool:
        ended = bool(self.runner and self.runner.has_ended(self.runner.game.stage))
        here = self._epoch, self._check
        return ended and all((g.latest.epoch, g.latest.check) == here for g in self._players)

    def go_on(self, opening: Opening) -> None:
        """After the end of a stage it waits for the guests. A restart before that is at once."""
        self._wish = opening

    def _begin_if_ready(self, runner: RollbackRunner) -> None:
        game, opening = runner.game, self._wish
        ready = all(guest.wishes.done_with == self._epoch for guest in self._players)
        if not opening or (game.stage.over and not ready):
            return
        runner.reconcile()  # as the guests will, before they begin
        picks = dict(enumerate(opening.picks))
        for guest in self.seating.guests:
            for seat in self.seating.seats_of(guest):
                if guest.wishes.picks.get(seat) in game.campaign.offers(seat):
                    picks[seat] = guest.wishes.picks[seat]
        opening = opening if opening.restarts else replace(opening, picks=game.onward(picks).picks)
        for guest in self.seating.guests:
            last = self._commands_for(guest, range(len(game.seats)))
            behind = game.stage.tick - min(guest.latest.ends, default=0)
            guest.needs_game |= guest.latest.epoch != self._epoch or behind > LONGEST_RUN
            if not guest.needs_game:
                guest.send(NextStage(last, game.stage.tick, opening))
        self._wish = None
        runner.begin(opening)

    def _doing(self, seat: int) -> Doing:
        if guest := self.seating.guest_in(seat):
            if self._is_silent(guest):
                return "silent"
            if self.runner and not guest.playing:
                return "away"
            paused, ready = (
                guest.wishes.paused,
                bool(self.runner) and guest.wishes.done_with == self._epoch,
            )
        elif self.seating.places[seat].holder == "host":
            paused, ready = self.paused, bool(self._wish)
        else:
            return ""
        return "paused" if paused else "ready" if ready else ""

    def _lay_table(self) -> None:
        seating, now = self.seating, self.wire.now()
        if now - self._pinged_at > _PING_SECONDS or not all(map(self._pings.get, seating.guests)):
            self._pings = {guest: round(guest.round_trip * 1000) for guest in seating.guests}
            self._pinged_at = now
        pings = {seat: ping for g, ping in self._pings.items() for seat in seating.seats_of(g)}
        places = tuple(
            structs.replace(place, doing=self._doing(seat), ping=pings.get(seat, 0))
            for seat, place in enumerate(seating.places)
        )
        own = tuple(seating.held_by("host"))
        self.table = Table(self._first_epoch, self.mode, self.pack[:60], places, own)

    def send(self) -> None:
        for guest in () if self.ended else self.seating.guests:
            table = structs.replace(self.table, yours=tuple(self.seating.seats_of(guest)))
            if table != guest.told:
                guest.send(table)
                guest.told = table
            if self.runner and guest.needs_game and guest.repairing.allows(self.wire.now()):
                recording = structs.replace(record(self.runner.game)(), pack_key="")
                guest.send(WholeGame.of(self._epoch, self.runner.last_tick, recording))
                guest.needs_game = False
            self._toss_commands(guest, range(len(self.seating.places)))

    def call(self, which: int) -> None:
        if self.table.yours:
            self._spread(Call(self.table.yours[0], which))

    def _spread(self, call: Call) -> None:
        self.calls.append(call)
        for guest in self.seating.guests:
            guest.send(call)

    def close(self, why: str = "") -> None:
        if not self.ended:
            self.ended = why or tr("You have left the game.")
            self._say_last_commands()
            for guest in self.seating.guests:
                guest.dismiss("left")
            self.door.close()
            self.wire.close()
