"""The side that joins a game. It offers its own commands, and plays what the host confirms."""

from collections.abc import Sequence
from typing import Final

from tanks3d.errors import UserError, printable
from tanks3d.match.game import Game
from tanks3d.match.recorder import as_for_guests, bring_to_end, game_at_start
from tanks3d.match.rollback import RollbackRunner
from tanks3d.match.seating import Holder
from tanks3d.net.code import Code
from tanks3d.net.links import Link, Wire
from tanks3d.net.own_code import OwnCode, guest_claim, proven_code
from tanks3d.net.pacing import Pacer
from tanks3d.net.packing import unpacked
from tanks3d.net.peer import SILENT_SECONDS, Peer
from tanks3d.net.protocol import (
    FROM_HOST,
    RELEASE,
    Astray,
    Bye,
    Call,
    Commands,
    FromHost,
    Hello,
    Moving,
    NextStage,
    Purpose,
    Reason,
    Role,
    Room,
    Swap,
    Table,
    Urge,
    WholeGame,
    Wishes,
    decode,
)
from tanks3d.net.session import JOINED, LEFT, SWAPPED, Session
from tanks3d.rules.game import MOST_SEATS, AnyStage, Opening
from tanks3d.storage.identity import new_secret, sign
from tanks3d.storage.recordings.files import blaming
from tanks3d.storage.seats import Seat
from tanks3d.text import phrase, tr

ANSWER_SECONDS: Final = 16
"""How long a guest waits for a host's first word."""
PATIENCE_SECONDS: Final = 30
"""How long it goes on trying to reach a host that has fallen silent."""
_OVERDUE_SECONDS: Final = 5
"""A host who is silent for longer has most likely not just lost a path."""
_REDIAL_SECONDS: Final = 2
"""After a cut, QUIC is slow to try an old connection again, and a new one is quick."""
_MOST_BACKLOG: Final = 2000
"""The most ticks that a guest holds commands for before it has played them."""
_WATCHERS_DELAY_TICKS: Final = 40
"""A watcher stays this far behind the host, so that it has nothing to guess, and can be sent
commands only now and then."""
_FAREWELLS: Final[dict[Reason, str]] = {
    "left": phrase("The host has left the game."),
    "version": phrase(
        "The host has Tanks 3D {theirs}, and you have {ours}. Install the same version on both."
    ),
    "code": phrase("The host wants the game's code. Ask for it, and join with that."),
    "full": phrase("The game is full."),
    "refused": phrase("The host did not let you in."),
    "removed": phrase("The host has gone on without you."),
    "owner": phrase("The player whose seat you had has come back, and no other is open."),
    "broken": phrase("The connection carried something unreadable. Join again."),
}
_HOLDERS: Final[dict[Role, Holder]] = {
    "host": "elsewhere",
    "guest": "elsewhere",
    "open": "open",
    "computer": "computer",
    "nobody": "nobody",
}
"""What a seat that is not ours is in our own seating, by what it is in the host's table."""


def _guests_seats(table: Table) -> set[int]:
    return {seat for seat, place in enumerate(table.places) if place.holder == "guest"}


class Guest(Session):
    def __init__(
        self, wire: Wire, people: Sequence[Seat], code: Code | None, secret: bytes = b""
    ) -> None:
        """With no code it asks for the host's consent. With no secret, its people are strangers."""
        super().__init__(wire)
        self.people = tuple(people)
        """Who plays at this computer. The host hears of any change."""
        self.purpose: Purpose = "play"
        self.ready = False
        """Whether the lobby is to show this guest as ready to start."""
        self.answered = False
        """Whether the host has ever been heard."""
        self.code = code
        """Whoever is let in is told it, and told again if the host changes it."""
        self.room: Room | None = None
        """The latest that the host has sent."""
        self.has_lost_the_host = False
        """Whether the session has ended because the host left, or could not be reached again."""
        self.has_heard_goodbye = False
        """Whether the host has said that it is leaving."""
        secret = secret or new_secret()
        self.spare_code = OwnCode.fresh(secret)
        """The other guests are told it, so that they would find us if we carried on as host."""
        self._signature = sign(secret, guest_claim(wire.key))
        self._link_is_proven = False
        """Whether the present connection is known to lead to the true host."""
        self._host: Peer | None = None
        self._linked_at = wire.now()
        """When the latest connection was made or, before any, when the first frame came."""
        self._has_had_a_frame = False
        self._pacer = Pacer()
        self._last_wishes: Wishes | None = None
        self._done_with = 0
        self._picks: dict[int, str] = {}
        self._astray = False
        """Whether our game differs from the host's, and we wait for the whole of it."""
        self._hosts_game_id = ""

    @property
    def ping(self) -> int:
        return self._host.ping if self._host else 0

    @property
    def silence(self) -> float:
        """Seconds since the host was last heard."""
        last_heard = self._host.heard_at if self._host else self._linked_at
        return self.wire.now() - last_heard

    @property
    def cut_off(self) -> bool:
        return self.answered and self.silence > SILENT_SECONDS

    @property
    def host_is_overdue(self) -> bool:
        """Whether the player is offered to `stop_waiting`."""
        return self.room is not None and self.silence > _OVERDUE_SECONDS

    @property
    def host_name(self) -> str:
        seats = [seat for seat, place in enumerate(self.table.places) if place.holder == "host"]
        return self.name_of(min(seats, default=0))

    @property
    def is_watching(self) -> bool:
        return bool(self.table.places) and not self.table.yours

    # Each frame

    def receive(self) -> None:
        if self.ended:
            return
        if not self._has_had_a_frame:  # a window may have been slow to open
            self._has_had_a_frame = True
            self._linked_at = self.wire.now()
        for link in self.wire.new_links():
            self._greet(link)
        if self._host:
            try:
                self._listen_to(self._host)
            except UserError as error:
                self._end(str(error))
        self._mind_the_link()

    def send(self) -> None:
        if not self._host or self.ended:
            return
        wishes = Wishes(
            party=self.people,
            paused=self.paused,
            done_with=self._done_with,
            picks=self._picks,
            key=self.spare_code.public_key,
            signature=self._signature,
            spare_code=str(self.spare_code),
            purpose=self.purpose,
            ready=self.ready,
        )
        if wishes != self._last_wishes:
            self._host.send(wishes)
            self._last_wishes = wishes
        self._host.link.is_for_watching = self.is_watching
        own_seats = self.runner.own_seats if self.runner else ()
        self._toss_commands(self._host, own_seats)

    # The connection

    def _greet(self, link: Link) -> None:
        self._linked_at = self.wire.now()
        if self._host:
            self._host.link.close()
            self._host.link = link
        else:
            self._host = Peer(link, self._linked_at)
        self._link_is_proven = False
        proof = self.code.proof_for(self.wire.key) if self.code else b""
        epoch = 0 if self._astray else self.epoch
        self._host.send(Hello(RELEASE, proof, epoch))
        self._last_wishes = None

    def _mind_the_link(self) -> None:
        """Dial again if the host is silent, and give up if it has been so for too long."""
        silence_on_this_link = min(self.silence, self.wire.now() - self._linked_at)
        has_a_link = self._host and not self._host.link.closed
        if self.wire.fault:
            self._end(self.wire.fault)
        elif self.answered and self.silence > PATIENCE_SECONDS:
            self.stop_waiting()
        elif not self.answered and self.silence > ANSWER_SECONDS:
            self._end(self.network_trouble or self._no_answer())
        elif not self.ended and (not has_a_link or silence_on_this_link > _REDIAL_SECONDS):
            self.wire.dial()

    def _no_answer(self) -> str:
        """A slip in the code is not the cause: its checksum would have caught that."""
        if self.wire.internet:
            return tr(
                "No game answers. The host may be offline, or have a new code by now. You must "
                "both choose the internet, and the same relay."
            )
        return tr(
            "No game answers. The host may be offline, on another network, or have a new code."
        )

    def stop_waiting(self) -> None:
        """Give a silent host up."""
        self._lose_the_host(self.network_trouble or tr("The connection to the host is lost."))

    def _lose_the_host(self, why: str) -> None:
        if not self.ended:
            self.has_lost_the_host = self.room is not None
            self._end(why)

    # What the host says

    def _listen_to(self, host: Peer) -> None:
        for arrived_at, data in host.link.arrivals():
            if self.ended:
                return
            message = decode(FROM_HOST, data)
            if self._may_be_heard(message):
                host.heard_at = arrived_at
                self.answered = True
                self._hear(host, message)
        if self.runner and not self.ended:
            self._follow(self.runner, host)

    def _may_be_heard(self, message: FromHost | None) -> bool:
        """Until the host has proved who it is, it can only send us away or keep a knock waiting."""
        if self._link_is_proven or message is None or isinstance(message, Room | Bye):
            return True
        return isinstance(message, Commands) and not self.code

    def _hear(self, host: Peer, message: FromHost | None) -> None:
        match message:
            case Commands():
                host.note(message, host.heard_at)
                self._enter(message)
            case Room():
                self._take_room(host, message)
            case Table():
                self._take_table(message)
            case Call():
                self.calls.append(message)
            case WholeGame():
                self._take_game(message)
            case NextStage() if self.runner and not self._astray:
                self._begin(self.runner, message)
            case Moving():
                self.moved_to = message.to
                self._lose_the_host(tr(_FAREWELLS["left"]))
            case Bye():
                if self.runner:
                    self.runner.reconcile(_MOST_BACKLOG)
                theirs = printable(message.release)
                farewell = tr(_FAREWELLS[message.reason], theirs=theirs, ours=RELEASE)
                if message.reason == "left":
                    self.has_heard_goodbye = True
                    self._lose_the_host(farewell)
                else:
                    self._end(farewell)
            case None:
                self._end(tr(_FAREWELLS["broken"]))

    def _take_room(self, host: Peer, room: Room) -> None:
        code = proven_code(room, self.wire.key)
        if not code or not self._is_our_host(room, code):
            self._end(tr("Someone other than the host answers to this code. Ask for a new one."))
            return
        self._link_is_proven = True
        if str(code) != str(self.code):
            self.code = code
            self.wire.use(code)
        before = self.room or room
        self.room = room
        if room.shut_out != before.shut_out:
            self.spare_code = self.spare_code.another()
        if room.sitting != before.sitting:  # the host has restarted, and counts from 0 again
            host.latest = Commands(stamp=0, echo=0)
            self._done_with = 0
            self._leave_the_game()

    def _is_our_host(self, room: Room, code: Code) -> bool:
        """The host is the maker of our code. Once we know their key, they may change the code."""
        if self.room:
            return room.host_key == self.room.host_key
        return not self.code or str(code) == str(self.code)

    def _leave_the_game(self) -> None:
        if self.runner:
            self.runner.reconcile(_MOST_BACKLOG)
        self.runner = None
        self.epoch = 0
        self._astray = False

    def _take_table(self, table: Table) -> None:
        before = self.table
        self.table = table
        if self.runner and table.game != before.game:  # the host has ended our game
            self._leave_the_game()
        if self.runner:
            self.ready = False  # it was meant for this game, and not for the next
            self._seat_as_the_table_says(self.runner.game, len(self.runner.game.seats))
            self._tell_who_came_and_went(before)
        else:
            self._tell_of_a_swap(before)

    def _seat_as_the_table_says(self, game: Game, seat_count: int) -> None:
        """The table may have more seats than the game, just before a stage that adds some."""
        seating = game.seating
        places = self.table.places[:seat_count]
        for number, place in enumerate(places):
            holder = "here" if number in self.table.yours else _HOLDERS[place.holder]
            seating.sit(number, place.seat, holder)
        seating.stand_in_for([seat for seat, place in enumerate(places) if place.doing == "away"])

    def _tell_who_came_and_went(self, before: Table) -> None:
        were_guests = _guests_seats(before)
        are_guests = _guests_seats(self.table)
        own = {*before.yours, *self.table.yours}
        for seat in sorted(are_guests - were_guests - own):
            self.notices.append(tr(JOINED, name=self.name_of(seat)))
        for seat in sorted(were_guests - are_guests - own):
            self.notices.append(tr(LEFT, name=self.name_of(seat)))

    def _tell_of_a_swap(self, before: Table) -> None:
        ids_before = [place.seat.id for place in before.places]
        ids = [place.seat.id for place in self.table.places]
        if sorted(ids) != sorted(ids_before):
            return
        moved = [seat for seat, person in enumerate(ids) if person != ids_before[seat]]
        if len(moved) == 2:
            one, other = moved
            self.notices.append(tr(SWAPPED, one=self.name_of(one), other=self.name_of(other)))

    def _enter(self, commands: Commands) -> None:
        """Write the commands that the host has confirmed into the ledger."""
        if not self.runner or commands.epoch != self.epoch:
            return
        game = self.runner.game
        for seat, first_tick, run in commands.runs:
            if seat < len(game.seats) and first_tick < game.stage.tick + _MOST_BACKLOG:
                self.runner.ledger.add(seat, first_tick, unpacked(run))

    def _take_game(self, whole: WholeGame) -> None:
        game = self._restored_from(whole)
        same_stage = whole.epoch == self.epoch
        self.epoch = whole.epoch
        self._astray = False
        if not self.runner:
            self._hosts_game_id = game.id
            game.id = game.new_id()  # the host's id may be that of a replay at this computer
            self._run(game, writes_ledger=False, last_tick=whole.last_tick)
            self._explain_the_queue()
        elif same_stage:
            self._restart_checks()
            self.runner.mend()
        else:
            self._restart_checks()
            self.runner.start_afresh()
        self._seat_as_the_table_says(game, len(game.seats))

    def _explain_the_queue(self) -> None:
        if not self.is_watching or self.purpose != "queue":
            return
        if len(self.table.places) < MOST_SEATS:
            self.notices.append(tr("You are watching. New seats come with the next stage."))
        else:
            self.notices.append(tr("You are watching until there is a seat."))

    def _restored_from(self, whole: WholeGame) -> Game:
        """The host's game, checked as a saved game is. Here it leaves a replay, but no scores."""
        origin = tr("The host's game")
        with blaming(origin):
            recording = as_for_guests(whole.recording())
            if not self.runner:
                game = game_at_start(recording, origin)
            elif recording.game == self._hosts_game_id:
                game = self.runner.game
            else:
                raise ValueError(tr("its state is not the one that was saved"))
            if len(game.mode.seats) < 2:
                raise ValueError(tr("unknown game {name}", name=game.mode.name))
            for number in range(len(game.seats), len(recording.seats)):  # added meanwhile
                game.seating.sit(number, recording.seats[number], "elsewhere")
            game.mid_tick = True  # if this fails halfway, the game must not be stored
            bring_to_end(game, recording)
            game.mid_tick = False
        return game

    def _begin(self, runner: RollbackRunner, message: NextStage) -> None:
        self._enter(message.last)
        runner.reconcile(_MOST_BACKLOG)
        ended_alike = message.last.epoch == self.epoch and message.tick == runner.game.stage.tick
        opening = message.opening
        seats_are_known = len(opening.seated) <= len(self.table.places)
        if ended_alike and seats_are_known and runner.game.campaign.allows(opening):
            self._seat_as_the_table_says(runner.game, len(opening.seated or runner.game.seats))
            runner.begin(opening)
        else:
            self._go_astray(message.tick)

    # Playing

    def _follow(self, runner: RollbackRunner, host: Peer) -> None:
        """Play what the host has confirmed, compare the two games, and match the host's clock."""
        runner.own_seats = [seat for seat in self.table.yours if seat < len(runner.game.seats)]
        runner.trails = self.is_watching
        runner.keep_up()
        runner.pace = 0
        if host.latest.epoch != self.epoch:
            return
        if not self._astray and self._differs_from(host.latest, runner.game.stage):
            self._go_astray(runner.game.stage.tick)
        if not self.holds_the_game:
            delay = _WATCHERS_DELAY_TICKS if self.is_watching else 0
            runner.pace = self._pacer.pace(runner, host, self.wire.now(), delay)

    def _differs_from(self, host: Commands, stage: AnyStage) -> bool:
        if stage.over and host.confirmed >= stage.tick:
            # If it has ended on this side alone, no later tick has a check here.
            return host.check != self._check
        tick, checksum = host.check
        can_compare = min(self._checks) <= tick <= stage.tick
        return can_compare and self._checks.get(tick) != checksum

    def _go_astray(self, tick: int) -> None:
        assert self._host
        self._astray = True
        self._host.send(Astray(tick))
        self._log_divergence("guest", tick)

    @property
    def _held(self) -> bool:
        return self.paused or not self.runner or not self.runner.wanted

    @property
    def agreed(self) -> bool:
        if not self.runner or not self._host or self._astray:
            return False
        host = self._host.latest
        if host.epoch != self.epoch or not self.runner.has_ended(self.runner.game.stage):
            return False
        hosts_tick, _ = host.check
        our_tick, _ = self._check
        return hosts_tick > our_tick or host.check == self._check

    def go_on(self, opening: Opening) -> None:
        self._done_with = self.epoch
        picks = enumerate(opening.picks)
        self._picks = {seat: pick for seat, pick in picks if seat in self.table.yours}

    def call(self, which: int) -> None:
        if self._host and self.table.yours:
            self._host.send(Call(self.table.yours[0], which))

    def swap(self, one: int, other: int) -> None:
        if self._host:
            self._host.send(Swap(one, other))

    def urge(self) -> None:
        if self._host:
            self._host.send(Urge())

    def close(self) -> None:
        self._end(tr("You have left the game."))

    def _end(self, why: str) -> None:
        if self.ended:
            return
        self.ended = why
        if self.runner:
            self.runner.pace = 0
        if self._host:
            self._host.send(Bye("left"))
        self.wire.close()
