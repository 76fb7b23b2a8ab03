"""The side that opens a game. It writes the ledger, runs the computer, and decides what is next."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Final

from msgspec import structs

from tanks3d.match import guest_seats
from tanks3d.match.game import Game
from tanks3d.match.recorder import as_for_guests, record
from tanks3d.match.rollback import MOST_GUESSED, RollbackRunner
from tanks3d.match.seating import Holder, Seating
from tanks3d.match.sources import Computer
from tanks3d.net.code import Code
from tanks3d.net.door import Door
from tanks3d.net.links import Wire
from tanks3d.net.peer import SILENT_SECONDS
from tanks3d.net.protocol import (
    LONGEST_RUN,
    LONGEST_TEXT,
    Astray,
    Bye,
    Call,
    Commands,
    Doing,
    NextStage,
    Place,
    Reason,
    Role,
    Table,
    WholeGame,
    Wishes,
)
from tanks3d.net.session import JOINED, LEFT, Session
from tanks3d.net.visitor import Visitor
from tanks3d.rules.buttons import RESIGN
from tanks3d.rules.game import Opening
from tanks3d.text import tr

WAITING_SECONDS: Final = 15
"""How long the game waits for a silent guest, before the computer takes its seats."""
_PING_SECONDS: Final = 2
"""How often the pings in the table change. Each change sends the table to everyone."""
_CAUGHT_UP_TICKS: Final = MOST_GUESSED // 2
"""A guest who is less than this far behind takes its seats over from the computer."""
_WITHOUT_RESIGN: Final = bytes(command & ~RESIGN for command in range(256))
"""A table for `bytes.translate`. Only the host may give a stage up."""
_ROLES: Final[dict[Holder, Role]] = {
    "here": "host",
    "elsewhere": "guest",
    "open": "open",
    "computer": "computer",
    "nobody": "nobody",
}


class Host(Session):
    def __init__(
        self, wire: Wire, code: Code, places: Iterable[Place], takes_knocks: bool = True
    ) -> None:
        """`places` are the lobby's seats to begin with."""
        super().__init__(wire)
        self.code = code
        self.door = Door(code, takes_knocks)
        self.seating = Seating()
        """The lobby's own or, once a game is offered or started, that game's."""
        holders = {role: holder for holder, role in _ROLES.items()}
        for number, place in enumerate(places):
            self.seating.sit(number, place.seat, holders[place.holder])
        self.mode = ""
        self.pack = ""
        """These two are what the lobby says will be played."""
        self._game_under_way = False
        """Whether the seats have tanks that have been played, in a running or a saved game."""
        self._next_opening: Opening | None = None
        """How the host has chosen to go on, while it waits for the guests."""
        self._first_epoch = 0
        self._pings: dict[Visitor, int] = {}
        self._pinged_at = wire.now()
        self._update_table()

    @property
    def guests(self) -> list[Visitor]:
        return self.seating.guests

    # The lobby

    def arrange(self, own: Seating, size: int) -> None:
        """Lay the lobby out afresh around those who sit at this computer, with `size` seats."""
        self._game_under_way = False
        self.seating = guest_seats.new_lobby(own, self.seating, size)
        for guest in self.guests:
            self._seat(guest)

    def offer(self, game: Game, own: Collection[int]) -> None:
        """Lay the lobby out for a game that has its seats already. The host keeps its `own`."""
        guests = self.guests
        self.mode = game.mode.name
        self.pack = game.pack.name
        self.seating = game.seating
        self._game_under_way = game.under_way
        guest_seats.open_to_guests(self.seating, own, game.under_way)
        for guest in guests:
            self._seat(guest)
        for guest in guests:
            if guest not in self.guests:
                guest.dismiss("full")

    def start(self, game: Game, last_tick: int | None = None) -> None:
        """Play a game that has as many seats as the lobby. The computer stands in on open ones."""
        self._send_last_commands()
        self._epoch += 1
        self._first_epoch = self._epoch
        self._next_opening = None
        self.paused = False
        self.mode = game.mode.name
        self.pack = game.pack.name
        if game.seating is not self.seating:
            guest_seats.move_into(game.seating, self.seating)
            self.seating = game.seating
        self._game_under_way = True
        guest_seats.colour_open_seats(self.seating)
        for guest in self.guests:
            guest.needs_game = True
            guest.playing = True
        self._update_table()
        self._run(game, writes_ledger=True, last_tick=last_tick)

    def stop(self) -> None:
        """End the game, and take everyone back to the lobby."""
        self._send_last_commands()
        self.runner = None
        self.paused = False
        self.seating = self.seating.copy()
        self._game_under_way = False
        self._next_opening = None
        self._first_epoch = 0
        self._update_table()

    def _send_last_commands(self) -> None:
        """Make the guests' replays end where the host's does."""
        if self.runner:
            self.runner.reconcile()
            for guest in self.guests:
                guest.send(self._commands_for(guest, self._all_seats))

    @property
    def _all_seats(self) -> range:
        return range(len(self.seating.seats))

    # Each frame

    def receive(self) -> None:
        if self.ended:
            return
        for visitor in self.door.admitted(self.wire.new_links(), self.wire.now()):
            self._welcome(visitor)
        for guest in self.guests:
            if guest in self.guests:  # it may have lost its seat to the one before
                self._listen_to(guest)
        for visitor in self.door.knocks:
            if not self._has_room_for(visitor):
                self.door.bar(visitor, "full")
        if self.runner:
            self._share_out_seats(self.runner)
            self.runner.keep_up()
            self._begin_if_ready(self.runner)
            self.runner.pace = 0.0 if self._held else 1.0
        self._update_table()
        if self.wire.fault:
            self.close(self.wire.fault)

    def send(self) -> None:
        if self.ended:
            return
        for guest in self.guests:
            table = structs.replace(self.table, yours=tuple(self.seating.seats_of(guest)))
            if table != guest.last_table:
                guest.send(table)
                guest.last_table = table
            if self.runner and guest.needs_game and guest.repairing.allows(self.wire.now()):
                recording = as_for_guests(record(self.runner.game)())
                guest.send(WholeGame.of(self._epoch, self.runner.last_tick, recording))
                guest.needs_game = False
            self._toss_commands(guest, self._all_seats)

    # Coming and going

    def _earlier_selves(self, visitor: Visitor) -> list[Visitor]:
        """The silent guests at the visitor's own computer, whose game has most likely crashed."""
        secret = visitor.wishes.secret
        return [old for old in self.guests if old.wishes.secret == secret and self._is_silent(old)]

    def _has_room_for(self, visitor: Visitor) -> bool:
        if self._earlier_selves(visitor):
            return True
        return guest_seats.has_seat_for(self.seating, visitor.people)

    def _welcome(self, visitor: Visitor) -> None:
        assert visitor.hello
        needs_game = visitor.hello.epoch != self._epoch
        for guest in self.guests:
            if guest.link.key == visitor.link.key:
                guest.take_link_of(visitor)
                guest.needs_game = needs_game
                self._seat(guest)
                return
        for old in self._earlier_selves(visitor):
            self._drop(old, "removed", keep_seats=True)
        people = self.seating.held_by("here", "elsewhere")
        visitor.avoid_ids({self.seating.seats[number].id for number in people})
        self._seat(visitor)
        if visitor in self.guests:
            visitor.needs_game = needs_game
            self._update_table()
            self.notices.append(tr(JOINED, name=self.name_of_guest(visitor)))
        else:
            visitor.dismiss("full")

    def _seat(self, guest: Visitor) -> None:
        """Seat a guest's people. Whoever that leaves with no seat is sent away."""
        before = self.guests
        guest_seats.seat_guest(self.seating, guest, guest.people, self._game_under_way)
        for other in before:
            if other not in self.guests:
                other.dismiss("owner")

    def remove(self, guest: Visitor) -> None:
        self.door.bar(guest, "removed")
        if guest in self.guests:
            self._drop(guest, "removed", keep_seats=False)

    def _drop(self, guest: Visitor, reason: Reason | None, keep_seats: bool) -> None:
        """Open a guest's seats. If it is given no reason, it goes on trying to come back."""
        name = self.name_of_guest(guest)
        if self.runner:
            self.notices.append(tr(LEFT, name=name))
        else:
            self.notices.append(tr("{name} has left.", name=name))
        for seat in self.seating.seats_of(guest):
            guest_seats.release(self.seating, seat, keep_seats, self._game_under_way)
        if reason:
            guest.dismiss(reason)
        else:
            guest.link.close()

    def name_of_guest(self, guest: Visitor) -> str:
        return self.name_of(self.seating.seats_of(guest)[0])

    def _is_silent(self, guest: Visitor) -> bool:
        return self.wire.now() - guest.heard_at > SILENT_SECONDS

    # What the guests say

    def _listen_to(self, guest: Visitor) -> None:
        for message in guest.messages():
            match message:
                case Commands():
                    self._enter(guest, message)
                case Wishes():
                    self._take_wishes(guest, message)
                case Call() if message.seat in self.seating.seats_of(guest):
                    if guest.calling.allows(self.wire.now()):
                        self._spread(message)
                case Astray() if self.runner and not guest.needs_game:
                    guest.needs_game = True
                    self._log_divergence("host", message.tick)
                case Bye() | None:
                    # Whoever walks out of a running game has no claim against their successor.
                    self._drop(guest, "broken", keep_seats=not self.runner)
            if guest not in self.guests:
                return
        if self.wire.now() - guest.heard_at > WAITING_SECONDS:
            self._drop(guest, None, keep_seats=True)

    def _take_wishes(self, guest: Visitor, wishes: Wishes) -> None:
        people_changed = wishes.party != guest.wishes.party
        guest.take_wishes(wishes)
        if people_changed:
            self._seat(guest)

    def _enter(self, guest: Visitor, commands: Commands) -> None:
        """Write the commands of a guest's own seats into the ledger."""
        runner = self.runner
        if not runner or commands.epoch != self._epoch:
            return
        if not commands.held and commands.tick > runner.shown.tick - _CAUGHT_UP_TICKS:
            guest.playing = True
        if not guest.playing:
            return
        for seat, first_tick, run in commands.runs:
            too_far_ahead = first_tick >= runner.shown.tick + LONGEST_RUN
            if self.seating.guest_in(seat) is guest and not too_far_ahead:
                runner.ledger.add(seat, first_tick, run.translate(_WITHOUT_RESIGN))

    # Playing

    def _share_out_seats(self, runner: RollbackRunner) -> None:
        """Let the computer stand in on open seats, and for guests who are catching up."""
        seating = self.seating
        guests_seats = seating.held_by("elsewhere")
        catching_up = [seat for seat in guests_seats if not seating.guest_in(seat).playing]
        seating.stand_in_for(catching_up)
        stood_in = seating.held_by("open") + catching_up
        for seat in guests_seats:
            if seat not in stood_in:
                runner.sources.pop(seat, None)
        for seat in stood_in:
            if seat not in runner.sources:
                runner.sources[seat] = Computer(runner.game, seat)
        runner.own_seats = seating.held_by("here", "computer", "nobody") + stood_in

    @property
    def _playing_guests(self) -> list[Visitor]:
        return [guest for guest in self.guests if guest.playing]

    @property
    def _held(self) -> bool:
        runner = self.runner
        if not runner or self.paused or not runner.wanted or runner.has_ended(runner.shown):
            return True
        reports = [guest.latest for guest in self._playing_guests]
        return any(report.epoch != self._epoch or report.held for report in reports)

    @property
    def agreed(self) -> bool:
        if not self.runner or not self.runner.has_ended(self.runner.game.stage):
            return False
        reports = [guest.latest for guest in self._playing_guests]
        return all(
            report.epoch == self._epoch and report.check == self._check for report in reports
        )

    def go_on(self, opening: Opening) -> None:
        """After the end of a stage this waits for the guests. A restart before that is at once."""
        self._next_opening = opening

    def _is_ready(self, guest: Visitor) -> bool:
        return guest.wishes.done_with == self._epoch

    def _begin_if_ready(self, runner: RollbackRunner) -> None:
        game = runner.game
        opening = self._next_opening
        if not opening:
            return
        if game.stage.over and not all(map(self._is_ready, self._playing_guests)):
            return
        runner.reconcile()  # as the guests will, before they begin
        if not opening.restarts:
            opening = self._with_guests_picks(game, opening)
            guest_seats.end_loans(self.seating)
        for guest in self.guests:
            self._announce(guest, game.stage.tick, opening)
        self._next_opening = None
        runner.begin(opening)

    def _with_guests_picks(self, game: Game, opening: Opening) -> Opening:
        picks = dict(enumerate(opening.picks))
        for guest in self.guests:
            for seat in self.seating.seats_of(guest):
                if guest.wishes.picks.get(seat) in game.campaign.offers(seat):
                    picks[seat] = guest.wishes.picks[seat]
        return replace(opening, picks=game.onward(picks).picks)

    def _announce(self, guest: Visitor, last_tick: int, opening: Opening) -> None:
        """Tell a guest of the next stage. One that is too far behind gets the whole game later."""
        ticks_behind = last_tick - min(guest.latest.ends, default=0)
        if guest.latest.epoch != self._epoch or ticks_behind > LONGEST_RUN:
            guest.needs_game = True
        if not guest.needs_game:
            guest.send(NextStage(self._commands_for(guest, self._all_seats), last_tick, opening))

    # The table

    def _update_table(self) -> None:
        self._update_pings()
        seating = self.seating
        places = tuple(
            Place(
                holder=_ROLES[seating.holder_of(number)],
                seat=seat,
                doing=self._doing(number),
                ping=self._pings.get(seating.guest_in(number), 0),
                kept_for=seating.kept_for(number),
            )
            for number, seat in enumerate(seating.seats)
        )
        pack = self.pack[:LONGEST_TEXT]
        self.table = Table(self._first_epoch, self.mode, pack, places, tuple(seating.here))

    def _update_pings(self) -> None:
        now = self.wire.now()
        all_measured = all(self._pings.get(guest) for guest in self.guests)
        if now - self._pinged_at > _PING_SECONDS or not all_measured:
            self._pings = {guest: guest.ping for guest in self.guests}
            self._pinged_at = now

    def _doing(self, seat: int) -> Doing:
        guest = self.seating.guest_in(seat)
        if guest:
            return self._guest_doing(guest)
        if self.seating.holder_of(seat) != "here":
            return ""
        if self.paused:
            return "paused"
        return "ready" if self._next_opening else ""

    def _guest_doing(self, guest: Visitor) -> Doing:
        if self.runner and not guest.playing:
            return "away"
        if self._is_silent(guest):
            return "silent"
        if guest.wishes.paused:
            return "paused"
        return "ready" if self.runner and self._is_ready(guest) else ""

    # Calls, and the end

    def call(self, which: int) -> None:
        if self.table.yours:
            self._spread(Call(self.table.yours[0], which))

    def _spread(self, call: Call) -> None:
        self.calls.append(call)
        for guest in self.guests:
            guest.send(call)

    def close(self, why: str = "") -> None:
        if self.ended:
            return
        self.ended = why or tr("You have left the game.")
        self._send_last_commands()
        for guest in self.guests:
            guest.dismiss("left")
        self.door.close()
        self.wire.close()
