"""The side that opens a game. It writes the ledger, runs the computer, and decides what is next.

A host has four helpers. The `Reception` lets guests in and out, the `Attendance` seats them,
`HoldUps` knows who is being waited for, and the `RollCall` describes all that for the table.
"""

from collections.abc import Collection, Iterable
from typing import Final

from msgspec import structs

from tanks3d.match import guest_seats
from tanks3d.match.evening import Evening
from tanks3d.match.game import Game
from tanks3d.match.recorder import as_for_guests, record
from tanks3d.match.rollback import MOST_GUESSED, RollbackRunner
from tanks3d.match.seating import Seating
from tanks3d.net import openings
from tanks3d.net.attendance import Attendance
from tanks3d.net.door import Door
from tanks3d.net.hold_ups import HoldUps
from tanks3d.net.links import Wire
from tanks3d.net.own_code import OwnCode
from tanks3d.net.packing import unpacked
from tanks3d.net.protocol import (
    LONGEST_RUN,
    LONGEST_TEXT,
    Astray,
    Bye,
    Call,
    Commands,
    Details,
    Heir,
    Moving,
    NextStage,
    Place,
    Swap,
    Table,
    Urge,
    WholeGame,
    Wishes,
)
from tanks3d.net.reception import Reception
from tanks3d.net.roll_call import ROLES, RollCall
from tanks3d.net.session import SWAPPED, Session
from tanks3d.net.visitor import Visitor
from tanks3d.rules.buttons import RESIGN
from tanks3d.rules.game import Opening
from tanks3d.text import tr

WAITING_SECONDS: Final = 15
"""How long the game waits for a silent guest, before the computer takes its seats."""
_CAUGHT_UP_TICKS: Final = MOST_GUESSED // 2
"""A guest who is less than this far behind takes its seats over from the computer."""
_WITHOUT_RESIGN: Final = bytes(command & ~RESIGN for command in range(256))
"""A table for `bytes.translate`. Only the host may give a stage up."""


class Host(Session):
    def __init__(
        self, wire: Wire, code: OwnCode, places: Iterable[Place], takes_knocks: bool = True
    ) -> None:
        """`places` are the lobby's seats to begin with."""
        super().__init__(wire)
        self.attendance = Attendance()
        self.reception = Reception(self, self.attendance, code, takes_knocks)
        self._hold_ups = HoldUps(self, self.attendance)
        self._roll_call = RollCall(self, self.attendance, self._hold_ups)
        holders = {role: holder for holder, role in ROLES.items()}
        for number, place in enumerate(places):
            self.seating.sit(number, place.seat, holders[place.holder])
        self.mode = ""
        self.pack = ""
        self.details = Details()
        """These three are what the lobby says will be played."""
        self.evening = Evening()
        self._first_epoch = 0
        self._update_table()

    @property
    def code(self) -> OwnCode:
        return self.reception.code

    @property
    def door(self) -> Door:
        return self.reception.door

    @property
    def seating(self) -> Seating:
        return self.attendance.seating

    @property
    def guests(self) -> list[Visitor]:
        """Those who have a seat."""
        return self.attendance.guests

    @property
    def visitors(self) -> list[Visitor]:
        """Everyone who has been let in: the guests and the watchers."""
        return self.attendance.everyone

    # The lobby

    def arrange(self, own: Seating, size: int) -> None:
        """Lay the lobby out afresh around those who sit at this computer, with `size` seats."""
        self.attendance.arrange(own, size)

    def offer(self, game: Game, own: Collection[int]) -> None:
        """Lay the lobby out for a game that has its seats already. The host keeps its `own`."""
        self.mode = game.mode.name
        self.pack = game.pack.name
        self.attendance.offer(game, own)

    def swap(self, one: int, other: int) -> None:
        """Let two people in the lobby change seats. In a saved game, everyone keeps their tank."""
        people = self.seating.held_by("here", "elsewhere")
        if self.attendance.in_play or one == other or not {one, other} <= set(people):
            return
        self.notices.append(tr(SWAPPED, one=self.name_of(one), other=self.name_of(other)))
        self.seating.swap(one, other)
        self._update_table()

    def start(self, game: Game, last_tick: int | None = None) -> None:
        """Play a game that has as many seats as the lobby. The computer stands in on open ones."""
        self._end_the_game()
        self.epoch += 1
        self._first_epoch = self.epoch
        self.mode = game.mode.name
        self.pack = game.pack.name
        self.attendance.move_into(game)
        self._update_table()
        self._run(game, writes_ledger=True, last_tick=last_tick)

    def stop(self) -> None:
        """End the game, and take everyone back to the lobby."""
        self._end_the_game()
        self.runner = None
        self._first_epoch = 0
        self.attendance.move_out()
        self.details = structs.replace(self.details, teams=())  # people may have joined since
        self._update_table()

    def _end_the_game(self) -> None:
        self._send_last_commands()
        self._hold_ups.forget()
        self.paused = False

    # Each frame

    def receive(self) -> None:
        if self.ended:
            return
        self.reception.take_arrivals()
        for visitor in self.visitors:
            self._listen_to(visitor)
        self.reception.seat_the_queue()
        self.reception.refuse_knocks_without_room()
        if self.runner:
            self._play_on(self.runner)
        self._update_table()
        if self.wire.fault:
            self.close(self.wire.fault)

    def send(self) -> None:
        if self.ended:
            return
        for visitor in self.visitors:
            visitor.link.is_for_watching = visitor in self.attendance.watchers
            self._send_table(visitor)
            if self.runner and visitor.needs_game and visitor.repairing.allows(self.wire.now()):
                self._send_game(self.runner, visitor)
            self._toss_commands(visitor, self._all_seats)

    # What the guests are told

    @property
    def _all_seats(self) -> range:
        return range(len(self.seating.seats))

    def _update_table(self) -> None:
        self.table = Table(
            game=self._first_epoch,
            mode=self.mode,
            pack=self.pack[:LONGEST_TEXT],
            places=self._roll_call.places(self.evening),
            yours=tuple(self.seating.here),
            watchers=self._roll_call.watchers(),
            details=self.details,
            countdown=self._hold_ups.countdown.seconds_left(self.wire.now()),
            pointing=self._hold_ups.pointing,
            may_swap=not self.attendance.in_play,
        )

    def _send_table(self, visitor: Visitor) -> None:
        self.reception.send_room(visitor)  # until a guest has that, it believes nothing
        table = structs.replace(self.table, yours=tuple(self.seating.seats_of(visitor)))
        if visitor in self.attendance.watchers:  # pings change often, and a watcher needs none
            places = tuple(structs.replace(place, ping=0) for place in table.places)
            table = structs.replace(table, places=places)
        if table != visitor.last_table:
            visitor.send(table)
            visitor.last_table = table

    def _send_game(self, runner: RollbackRunner, visitor: Visitor) -> None:
        recording = as_for_guests(record(runner.game)())
        visitor.send(WholeGame.of(self.epoch, runner.last_tick, recording))
        visitor.needs_game = False

    def _send_next_stage(self, guest: Visitor, last_tick: int, opening: Opening) -> None:
        """A guest that is too far behind for this gets the whole game later."""
        if guest.is_far_behind(self.epoch, last_tick):
            guest.needs_game = True
        if not guest.needs_game:
            guest.send(NextStage(self._commands_for(guest, self._all_seats), last_tick, opening))

    def _send_last_commands(self) -> None:
        """Make the guests' replays end where the host's does."""
        if self.runner:
            self.runner.reconcile()
            for visitor in self.visitors:
                visitor.send(self._commands_for(visitor, self._all_seats))

    def call(self, which: int) -> None:
        if self.table.yours:
            self._spread(Call(self.table.yours[0], which))

    def _spread(self, call: Call) -> None:
        self.calls.append(call)
        for visitor in self.visitors:
            visitor.send(call)

    # What the guests say

    def _listen_to(self, guest: Visitor) -> None:
        if guest not in self.visitors:  # it has had to leave for another
            return
        now = self.wire.now()
        for message in guest.messages():
            match message:
                case Commands():
                    self._enter(guest, message)
                case Wishes():
                    self.attendance.take_wishes(guest, message)
                case Call() if message.seat in self.seating.seats_of(guest):
                    if guest.calling.allows(now):
                        self._spread(message)
                case Swap() if message.own in self.seating.seats_of(guest):
                    if guest.calling.allows(now):
                        self.swap(message.own, message.other)
                case Urge():
                    self._hold_ups.urge_by(guest)
                case Astray() if self.runner and not guest.needs_game:
                    guest.needs_game = True
                    self._log_divergence("host", message.tick)
                case Bye() | None:
                    # Whoever walks out of a running game has no claim against their successor.
                    self.reception.drop(guest, "broken", keep_seats=not self.runner)
            if guest not in self.visitors:
                return
        guest.stalling.note(self._hold_ups.tick_awaited_from(guest), now)
        if max(now - guest.heard_at, guest.stalling.seconds) > WAITING_SECONDS:
            self.reception.drop(guest, None, keep_seats=True)

    def _enter(self, guest: Visitor, commands: Commands) -> None:
        """Write the commands of a guest's own seats into the ledger."""
        runner = self.runner
        if not runner or commands.epoch != self.epoch:
            return
        has_caught_up = commands.tick > runner.shown.tick - _CAUGHT_UP_TICKS
        does_its_part = bool(commands.runs) or self._held
        if has_caught_up and does_its_part and not commands.held:
            guest.playing = True
        if has_caught_up and runner.game.stage.over and not guest.wishes.paused:
            guest.playing = True  # it has come between two stages, and has its say in the next
        if not guest.playing:
            return
        for seat, first_tick, run in commands.runs:
            too_far_ahead = first_tick >= runner.shown.tick + LONGEST_RUN
            if self.seating.guest_in(seat) is guest and not too_far_ahead:
                runner.ledger.add(seat, first_tick, unpacked(run).translate(_WITHOUT_RESIGN))

    # Playing

    def _play_on(self, runner: RollbackRunner) -> None:
        self._share_out_seats(runner)
        runner.keep_up()
        opening = self._hold_ups.agreed_opening(runner)
        if opening:
            self._begin(runner, opening)
        runner.pace = 0.0 if self._held else 1.0
        if self._hold_ups.time_is_up(runner):
            self._go_on_without_them(runner)

    def _share_out_seats(self, runner: RollbackRunner) -> None:
        """Let the computer stand in on open seats, and for whoever is catching up or away."""
        seating = self.seating
        guests_seats = seating.held_by("elsewhere")
        catching_up = [seat for seat in guests_seats if not seating.guest_in(seat).playing]
        absent = list(catching_up)
        if self._hold_ups.host_is_away:
            absent += seating.here
        seating.stand_in_for(absent)
        runner.stand_in_for(seating.held_by("open") + absent)
        runner.own_seats = seating.held_by("here", "computer", "nobody", "open") + catching_up

    @property
    def _held(self) -> bool:
        runner = self.runner
        if not runner or not runner.wanted or runner.has_ended(runner.shown):
            return True
        return self._hold_ups.someone_holds_the_game

    @property
    def holds_the_game(self) -> bool:
        return self.paused and not self._hold_ups.host_is_away

    @property
    def agreed(self) -> bool:
        if not self.runner or not self.runner.has_ended(self.runner.game.stage):
            return False
        reports = [guest.latest for guest in self.attendance.playing_guests]
        return all(report.epoch == self.epoch and report.check == self._check for report in reports)

    # From one stage to the next

    def point_at(self, turn: int) -> None:
        """Tell the guests which stop the host's cursor is on, on a route's map."""
        self._hold_ups.pointing = turn

    def go_on(self, opening: Opening) -> None:
        """After the end of a stage this waits for the guests. A restart before that is at once."""
        self._hold_ups.hosts_opening = opening

    def urge(self) -> None:
        self._hold_ups.urge_by_host()

    def _begin(self, runner: RollbackRunner, opening: Opening) -> None:
        game = runner.game
        runner.reconcile()  # as the guests will, before they begin
        if not opening.restarts:
            opening = openings.with_guests_picks(game, opening, self.attendance)
            guest_seats.end_loans(self.seating)
            opening = openings.with_seats_for_the_queue(game, opening, self.attendance)
            self.reception.seat_the_queue()
        self._update_table()  # it names whoever has a new seat, or is left behind
        for visitor in self.visitors:
            self._send_table(visitor)
            self._send_next_stage(visitor, game.stage.tick, opening)
        self._hold_ups.forget()
        runner.begin(opening)
        self._share_out_seats(runner)

    def _go_on_without_them(self, runner: RollbackRunner) -> None:
        """The computer makes the choices of whoever has made none, and stands in for them."""
        hold_ups = self._hold_ups
        if not hold_ups.is_between_stages(runner):
            hold_ups.host_is_away = self.paused
            hold_ups.leave_guests_behind()
            return
        chosen = hold_ups.hosts_opening
        opening = chosen or openings.usual_opening(runner.game, hold_ups.pointing)
        if not runner.game.campaign.allows(opening):
            self.stop()
            return
        hold_ups.leave_guests_behind()
        self._begin(runner, opening)
        hold_ups.host_is_away = chosen is None

    # The end

    def move_to(self, heir: Heir) -> None:
        """Close this room, and tell its guests to come along to another."""
        for visitor in self.visitors:
            visitor.send(Moving(heir))
        self.moved_to = heir
        self.close()

    def close(self, why: str = "") -> None:
        if self.ended:
            return
        self.ended = why or tr("You have left the game.")
        self._send_last_commands()
        for watcher in self.attendance.watchers:  # nobody has waited for them to catch up
            if self.runner and watcher.is_far_behind(self.epoch, self.runner.game.stage.tick):
                self._send_table(watcher)
                self._send_game(self.runner, watcher)
                watcher.send(self._commands_for(watcher, ()))
        for visitor in self.visitors:
            visitor.dismiss("left")
        self.door.close()
        self.wire.close()
