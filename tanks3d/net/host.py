"""The side that opens a game. It writes the ledger, runs the computer, and decides what is next."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from secrets import randbits
from typing import Final

from msgspec import structs

from tanks3d.match import guest_seats
from tanks3d.match.evening import Evening
from tanks3d.match.game import Game
from tanks3d.match.recorder import as_for_guests, record
from tanks3d.match.rollback import MOST_GUESSED, RollbackRunner
from tanks3d.match.seating import Holder, Seating
from tanks3d.net.attendance import Attendance
from tanks3d.net.countdown import Countdown
from tanks3d.net.door import Door
from tanks3d.net.links import Wire
from tanks3d.net.own_code import OwnCode
from tanks3d.net.peer import SILENT_SECONDS
from tanks3d.net.protocol import (
    LONGEST_RUN,
    LONGEST_TEXT,
    Astray,
    Bye,
    Call,
    Commands,
    Details,
    Doing,
    Heir,
    NextStage,
    Place,
    Reason,
    Role,
    Room,
    Table,
    Urge,
    Watcher,
    WholeGame,
    Wishes,
)
from tanks3d.net.session import JOINED, LEFT, Session
from tanks3d.net.visitor import Visitor
from tanks3d.rules.buttons import RESIGN
from tanks3d.rules.game import RETRY, Opening
from tanks3d.storage.seats import LONGEST_NAME
from tanks3d.text import tr

WAITING_SECONDS: Final = 15
"""How long the game waits for a silent guest, before the computer takes its seats."""
_STALLING_SECONDS: Final = 4
"""A guest who has kept the game waiting for this long, with no reason, is called silent too."""
_SITTING_BITS: Final = 32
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
        self, wire: Wire, code: OwnCode, places: Iterable[Place], takes_knocks: bool = True
    ) -> None:
        """`places` are the lobby's seats to begin with."""
        super().__init__(wire)
        self.code = code
        self.door = Door(code, takes_knocks)
        self._sitting = randbits(_SITTING_BITS)
        self._shut_out = 0
        self._attendance = Attendance()
        holders = {role: holder for holder, role in _ROLES.items()}
        for number, place in enumerate(places):
            self.seating.sit(number, place.seat, holders[place.holder])
        self.mode = ""
        self.pack = ""
        self.details = Details()
        """These three are what the lobby says will be played."""
        self.pointing: int | None = None
        """The stop that the host's cursor is on, while the host is on a route's map."""
        self.evening = Evening()
        self._countdown = Countdown()
        self._is_away = False
        """Whether the others have gone on without the host, who is still in the pause menu."""
        self._next_opening: Opening | None = None
        """How the host has chosen to go on, while it waits for the guests."""
        self._first_epoch = 0
        self._pings: dict[Visitor, int] = {}
        self._pinged_at = wire.now()
        self._update_table()

    @property
    def seating(self) -> Seating:
        return self._attendance.seating

    @property
    def guests(self) -> list[Visitor]:
        """Those who have a seat."""
        return self._attendance.guests

    @property
    def visitors(self) -> list[Visitor]:
        """Everyone who has been let in: the guests and the watchers."""
        return self._attendance.everyone

    # The lobby

    def arrange(self, own: Seating, size: int) -> None:
        """Lay the lobby out afresh around those who sit at this computer, with `size` seats."""
        self._attendance.in_play = False
        self._attendance.seating = guest_seats.new_lobby(own, self.seating, size)
        for guest in self.guests:
            self._attendance.place(guest)

    def offer(self, game: Game, own: Collection[int]) -> None:
        """Lay the lobby out for a game that has its seats already. The host keeps its `own`."""
        guests = self.guests
        self.mode = game.mode.name
        self.pack = game.pack.name
        self._attendance.seating = game.seating
        self._attendance.in_play = game.under_way
        guest_seats.open_to_guests(self.seating, own, game.under_way)
        for guest in guests:
            self._attendance.place(guest)
        for guest in guests:
            if guest not in self.visitors:
                guest.dismiss("full")

    def swap(self, one: int, other: int) -> None:
        """Let two people in the lobby change seats."""
        self.seating.swap(one, other)
        self._update_table()

    def start(self, game: Game, last_tick: int | None = None) -> None:
        """Play a game that has as many seats as the lobby. The computer stands in on open ones."""
        self._send_last_commands()
        self._epoch += 1
        self._first_epoch = self._epoch
        self._stop_waiting()
        self.paused = False
        self.mode = game.mode.name
        self.pack = game.pack.name
        if game.seating is not self.seating:
            guest_seats.move_into(game.seating, self.seating)
            self._attendance.seating = game.seating
        self._attendance.in_play = True
        guest_seats.colour_open_seats(self.seating)
        for visitor in self.visitors:
            visitor.needs_game = True
            visitor.playing = True
        self._update_table()
        self._run(game, writes_ledger=True, last_tick=last_tick)

    def stop(self) -> None:
        """End the game, and take everyone back to the lobby."""
        self._send_last_commands()
        self.runner = None
        self._stop_waiting()
        self.paused = False
        self._attendance.seating = self.seating.copy()
        self._attendance.in_play = False
        self._first_epoch = 0
        self._update_table()

    def _send_last_commands(self) -> None:
        """Make the guests' replays end where the host's does."""
        if self.runner:
            self.runner.reconcile()
            for visitor in self.visitors:
                visitor.send(self._commands_for(visitor, self._all_seats))

    @property
    def _all_seats(self) -> range:
        return range(len(self.seating.seats))

    # Each frame

    def receive(self) -> None:
        if self.ended:
            return
        for visitor in self.door.admitted(self.wire.new_links(), self.wire.now()):
            self._welcome(visitor)
        for visitor in self.visitors:
            if visitor in self.visitors:  # it may have had to leave for the one before
                self._listen_to(visitor)
        self._seat_the_queue()
        for visitor in self.door.knocks:
            if not self._has_room_for(visitor):
                self.door.bar(visitor, "full")
        if self.runner:
            self._share_out_seats(self.runner)
            self.runner.keep_up()
            self._begin_if_ready(self.runner)
            self.runner.pace = 0.0 if self._held else 1.0
            self._count_down(self.runner)
        self._update_table()
        if self.wire.fault:
            self.close(self.wire.fault)

    def send(self) -> None:
        if self.ended:
            return
        for visitor in self.visitors:
            self._send_table(visitor)
            if self.runner and visitor.needs_game and visitor.repairing.allows(self.wire.now()):
                self._send_game(self.runner, visitor)
            self._toss_commands(visitor, self._all_seats)

    def _send_room(self, visitor: Visitor) -> None:
        others = [other for other in self.visitors if other is not visitor]
        heirs = tuple(
            Heir(self.name_of_guest(each)[:LONGEST_NAME], each.wishes.spare_code) for each in others
        )
        room = Room(self.code.public_key, self.code.salt, self._sitting, self._shut_out, heirs)
        if room != visitor.last_room:
            signature = self.code.signature_for(visitor.link.key)
            visitor.send(structs.replace(room, signature=signature))
            visitor.last_room = room

    def _send_table(self, visitor: Visitor) -> None:
        self._send_room(visitor)  # until a guest has that, it believes nothing
        table = structs.replace(self.table, yours=tuple(self.seating.seats_of(visitor)))
        if table != visitor.last_table:
            visitor.send(table)
            visitor.last_table = table

    def _send_game(self, runner: RollbackRunner, visitor: Visitor) -> None:
        recording = as_for_guests(record(runner.game)())
        visitor.send(WholeGame.of(self._epoch, runner.last_tick, recording))
        visitor.needs_game = False

    # Coming and going

    def _earlier_selves(self, visitor: Visitor) -> list[Visitor]:
        """The silent guests at the visitor's own computer, whose game has most likely crashed."""
        neighbours = [old for old in self.visitors if old.wishes.key == visitor.wishes.key]
        return [old for old in neighbours if self._is_silent(old)]

    def _has_room_for(self, visitor: Visitor) -> bool:
        if self._earlier_selves(visitor):
            return True
        return self._attendance.has_room_for(visitor)

    def _welcome(self, visitor: Visitor) -> None:
        assert visitor.hello
        for known in self.visitors:
            if known.link.key == visitor.link.key:
                known.take_link_of(visitor)
                known.needs_game = visitor.hello.epoch != self._epoch
                self._attendance.place(known)
                return
        for old in self._earlier_selves(visitor):
            self._drop(old, "removed", keep_seats=True)
        visitor.needs_game = True
        self._attendance.place(visitor)
        if visitor in self.guests:
            self._tell_of_arrival(visitor)
        elif visitor in self._attendance.watchers:
            self.notices.append(tr("{name} is watching.", name=self.name_of_guest(visitor)))
        else:
            visitor.dismiss("full")

    def _tell_of_arrival(self, guest: Visitor) -> None:
        self._update_table()
        self.notices.append(tr(JOINED, name=self.name_of_guest(guest)))

    def _seat_the_queue(self) -> None:
        for guest in self._attendance.seat_the_queue():
            self._tell_of_arrival(guest)

    def remove(self, guest: Visitor) -> None:
        """Send a guest away, and keep its computer out."""
        self.door.removed.add(guest.wishes.key)
        self._shut_out += 1
        if guest in self.visitors:
            self._drop(guest, "removed", keep_seats=False)

    def change_code(self) -> None:
        """Answer to a new code only. Those who are here are told it, and connect again."""
        self.code = self.code.another()
        self.door.change_code(self.code)
        self._shut_out += 1
        for visitor in self.visitors:
            self._send_room(visitor)
        self.wire.use(self.code)

    def _drop(self, guest: Visitor, reason: Reason | None, keep_seats: bool) -> None:
        """Open a guest's seats. If it is given no reason, it goes on trying to come back."""
        name = self.name_of_guest(guest)
        if self.runner and guest in self.guests:
            self.notices.append(tr(LEFT, name=name))
        else:
            self.notices.append(tr("{name} has left.", name=name))
        self._attendance.let_go(guest, keep_seats)
        if reason:
            guest.dismiss(reason)
        else:
            guest.link.close()

    def name_of_guest(self, guest: Visitor) -> str:
        if guest in self.guests:
            return self.name_of(self.seating.seats_of(guest)[0])
        return guest.people[0].name or tr("Someone")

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
                case Urge() if guest in self._playing_guests and guest not in self._awaited_guests:
                    self._countdown.start(self.wire.now())
                case Astray() if self.runner and not guest.needs_game:
                    guest.needs_game = True
                    self._log_divergence("host", message.tick)
                case Bye() | None:
                    # Whoever walks out of a running game has no claim against their successor.
                    self._drop(guest, "broken", keep_seats=not self.runner)
            if guest not in self.visitors:
                return
        now = self.wire.now()
        guest.stalling.note(self._tick_awaited_from(guest), now)
        if max(now - guest.heard_at, guest.stalling.seconds) > WAITING_SECONDS:
            self._drop(guest, None, keep_seats=True)

    def _tick_awaited_from(self, guest: Visitor) -> int | None:
        """The tick at which a guest keeps the running game waiting, unless it has paused."""
        runner = self.runner
        if not runner or guest not in self._playing_guests or guest.wishes.paused:
            return None
        if not runner.wanted or self.pointing is not None or runner.has_ended(runner.game.stage):
            return None
        ends = runner.ledger.ends
        own_ends = [ends[seat] for seat in self.seating.seats_of(guest) if seat < len(ends)]
        is_last = min(ends) in own_ends and min(ends) < runner.shown.tick
        return min(ends) if is_last or self._stands_still(guest) else None

    def _take_wishes(self, guest: Visitor, wishes: Wishes) -> None:
        people_changed = wishes.party != guest.wishes.party
        purpose_changed = wishes.purpose != guest.wishes.purpose
        guest.take_wishes(wishes)
        if people_changed or purpose_changed:
            self._attendance.place(guest)

    def _enter(self, guest: Visitor, commands: Commands) -> None:
        """Write the commands of a guest's own seats into the ledger."""
        runner = self.runner
        if not runner or commands.epoch != self._epoch:
            return
        has_caught_up = commands.tick > runner.shown.tick - _CAUGHT_UP_TICKS
        does_its_part = bool(commands.runs) or self._held
        if has_caught_up and does_its_part and not commands.held:
            guest.playing = True
        if not guest.playing:
            return
        for seat, first_tick, run in commands.runs:
            too_far_ahead = first_tick >= runner.shown.tick + LONGEST_RUN
            if self.seating.guest_in(seat) is guest and not too_far_ahead:
                runner.ledger.add(seat, first_tick, run.translate(_WITHOUT_RESIGN))

    # Playing

    def _share_out_seats(self, runner: RollbackRunner) -> None:
        """Let the computer stand in on open seats, and for whoever is catching up or away."""
        seating = self.seating
        guests_seats = seating.held_by("elsewhere")
        catching_up = [seat for seat in guests_seats if not seating.guest_in(seat).playing]
        absent = list(catching_up)
        if self._is_away:
            absent += seating.here
        seating.stand_in_for(absent)
        runner.stand_in_for(seating.held_by("open") + absent)
        runner.own_seats = seating.held_by("here", "computer", "nobody", "open") + catching_up

    @property
    def _playing_guests(self) -> list[Visitor]:
        return [guest for guest in self.guests if guest.playing]

    @property
    def _held(self) -> bool:
        runner = self.runner
        if not runner or not runner.wanted or runner.has_ended(runner.shown):
            return True
        if self.holds_the_game or self.pointing is not None:
            return True
        return any(self._stands_still(guest) for guest in self._playing_guests)

    @property
    def holds_the_game(self) -> bool:
        return self.paused and not self._is_away

    def _stands_still(self, guest: Visitor) -> bool:
        return guest.latest.epoch != self._epoch or guest.latest.held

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
        self._begin(runner, opening)

    def _begin(self, runner: RollbackRunner, opening: Opening) -> None:
        game = runner.game
        runner.reconcile()  # as the guests will, before they begin
        if not opening.restarts:
            opening = self._with_guests_picks(game, opening)
            guest_seats.end_loans(self.seating)
            opening = self._with_seats_for_the_queue(game, opening)
        for visitor in self.visitors:
            self._send_table(visitor)  # it names whoever has a new seat
            self._announce(visitor, game.stage.tick, opening)
        self._stop_waiting()
        runner.begin(opening)
        self._share_out_seats(runner)

    def _with_seats_for_the_queue(self, game: Game, opening: Opening) -> Opening:
        """Give those who are waiting new seats, as far as the game has room for more tanks."""
        people = sum(len(watcher.people) for watcher in self._attendance.queue)
        enlarged = replace(opening, seated=guest_seats.seated_with(self.seating, people))
        if not enlarged.seated or not game.campaign.allows(enlarged):
            return opening
        guest_seats.open_new_seats(self.seating, enlarged.seated)
        self._seat_the_queue()
        return enlarged

    def _with_guests_picks(self, game: Game, opening: Opening) -> Opening:
        picks = dict(enumerate(opening.picks))
        for guest in self.guests:
            for seat in self.seating.seats_of(guest):
                offers = [*game.campaign.offers(seat), *game.campaign.offers(seat, rerolled=True)]
                if guest.wishes.picks.get(seat) in offers:
                    picks[seat] = guest.wishes.picks[seat]
        return replace(opening, picks=game.onward(picks).picks)

    def _announce(self, guest: Visitor, last_tick: int, opening: Opening) -> None:
        """Tell a guest of the next stage. One that is too far behind gets the whole game later."""
        if self._is_far_behind(guest, last_tick):
            guest.needs_game = True
        if not guest.needs_game:
            guest.send(NextStage(self._commands_for(guest, self._all_seats), last_tick, opening))

    def _is_far_behind(self, guest: Visitor, tick: int) -> bool:
        """Whether one message could not bring it all the commands up to that tick."""
        ticks_behind = tick - min(guest.latest.ends, default=0)
        return guest.latest.epoch != self._epoch or ticks_behind > LONGEST_RUN

    # Going on without someone

    @property
    def _awaited_guests(self) -> list[Visitor]:
        """Those who have yet to choose after a stage or, during one, who hold it still."""
        if self.runner and self.runner.game.stage.over:
            return [guest for guest in self._playing_guests if not self._is_ready(guest)]
        if self.pointing is not None:  # before a route's first stage, only the host chooses
            return []
        return [guest for guest in self._playing_guests if self._stands_still(guest)]

    def _stop_waiting(self) -> None:
        """Forget whatever was being chosen or waited for."""
        self._next_opening = None
        self.pointing = None
        self._countdown.stop()
        self._is_away = False

    def urge(self) -> None:
        if self._awaited_guests:
            self._countdown.start(self.wire.now())

    @property
    def _some_wait_for_others(self) -> bool:
        """During a stage, whether some hold it still and some do not."""
        holding = {self._stands_still(guest) for guest in self._playing_guests}
        if not self._is_away:
            holding.add(self.paused)
        return holding == {True, False}

    def _count_down(self, runner: RollbackRunner) -> None:
        if not self.paused:
            self._is_away = False
        is_between_stages = runner.game.stage.over or self.pointing is not None
        if not is_between_stages and not self._some_wait_for_others:
            self._countdown.stop()
        if not self._countdown.has_run_out(self.wire.now()):
            return
        self._countdown.stop()
        if is_between_stages:
            self._begin_without_them(runner)
        else:
            self._is_away = self.paused
            for guest in self._awaited_guests:
                guest.playing = False

    def _begin_without_them(self, runner: RollbackRunner) -> None:
        """The computer makes the choices of whoever has made none, and stands in for them.

        A lost stage is tried again, and a route goes where the host's cursor is.
        """
        game = runner.game
        host_has_chosen = self._next_opening is not None
        usual = replace(game.onward(game.picks), turn=self.pointing or 0)
        opening = self._next_opening or (RETRY if game.stage.outcome.is_loss else usual)
        if not game.campaign.allows(opening):
            self.stop()
            return
        if game.stage.over:
            for guest in self._awaited_guests:
                guest.playing = False
            self._update_table()
        self._begin(runner, opening)
        self._is_away = not host_has_chosen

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
                wins=self.evening.wins_of(seating, number),
            )
            for number, seat in enumerate(seating.seats)
        )
        self.table = Table(
            game=self._first_epoch,
            mode=self.mode,
            pack=self.pack[:LONGEST_TEXT],
            places=places,
            yours=tuple(seating.here),
            watchers=tuple(
                Watcher(each.people[0].name, each.wants_a_seat)
                for each in self._attendance.watchers
            ),
            details=self.details,
            countdown=self._countdown.seconds_left(self.wire.now()),
            pointing=self.pointing,
        )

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
        if self._is_away:
            return "away"
        if self.paused:
            return "paused"
        return "ready" if self._next_opening else ""

    def _guest_doing(self, guest: Visitor) -> Doing:
        if self.runner and not guest.playing:
            return "away"
        if self._is_silent(guest) or guest.stalling.seconds > _STALLING_SECONDS:
            return "silent"
        if guest.wishes.paused:
            return "paused"
        is_ready = self._is_ready(guest) if self.runner else guest.wishes.ready
        return "ready" if is_ready else ""

    # Calls, and the end

    def call(self, which: int) -> None:
        if self.table.yours:
            self._spread(Call(self.table.yours[0], which))

    def _spread(self, call: Call) -> None:
        self.calls.append(call)
        for visitor in self.visitors:
            visitor.send(call)

    def close(self, why: str = "") -> None:
        if self.ended:
            return
        self.ended = why or tr("You have left the game.")
        self._send_last_commands()
        for watcher in self._attendance.watchers:  # nobody has waited for them to catch up
            if self.runner and self._is_far_behind(watcher, self.runner.game.stage.tick):
                self._send_table(watcher)
                self._send_game(self.runner, watcher)
                watcher.send(self._commands_for(watcher, ()))
        for visitor in self.visitors:
            visitor.dismiss("left")
        self.door.close()
        self.wire.close()
