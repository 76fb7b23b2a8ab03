"""The side that joins. It offers its own seats' commands, and plays what the host confirms."""

from collections.abc import Sequence
from typing import Final

from msgspec import structs

from tanks3d.errors import UserError, printable
from tanks3d.match.recorder import bring_to_end, game_at_start
from tanks3d.match.rollback import RollbackRunner
from tanks3d.match.seating import Holder
from tanks3d.net.code import Code
from tanks3d.net.links import Link, Wire
from tanks3d.net.pacing import Pacer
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
    NextStage,
    Reason,
    Role,
    Table,
    WholeGame,
    Wishes,
    decode,
)
from tanks3d.net.session import JOINED, LEFT, Session
from tanks3d.rules.game import AnyStage, Opening
from tanks3d.storage.identity import new_secret
from tanks3d.storage.recordings.files import blaming
from tanks3d.storage.seats import Seat
from tanks3d.text import phrase, tr

ANSWER_SECONDS: Final = 16
PATIENCE_SECONDS: Final = 30
_REDIAL_SECONDS: Final = 3
"""After a cut, QUIC is slow to try an old connection again, and a new one is quick."""
_MOST_BACKLOG: Final = 2000
_NO_ANSWER: Final = (
    phrase("No game answers. Check the code, and that you are on the host's network."),
    phrase("No game answers. Check the code, and that the host has chosen the internet too."),
)
_FAREWELLS: Final[dict[Reason, str]] = {
    "left": phrase("The host has left the game."),
    "version": phrase(
        "The host has Tanks 3D {theirs}, and you have {ours}. Install the same version on both."
    ),
    "code": phrase("The host wants the game's code. Ask for it, and join with that."),
    "full": phrase("The game is full. Ask the host to open a seat."),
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


class Guest(Session):
    def __init__(
        self, wire: Wire, people: Sequence[Seat], code: Code | None, secret: bytes = b""
    ) -> None:
        """With no code it asks for the host's consent. With no secret, its people are strangers."""
        super().__init__(wire)
        self.people = tuple(people)
        """Who plays at this computer. The host hears of any change."""
        self._code = code
        self._secret = secret or new_secret()
        self.answered = False
        self._host: Peer | None = None
        self._since, self._pacer = wire.now(), Pacer()
        """When it began, or made its latest link."""
        self._wished: Wishes | None = None
        self._done_with, self._picks = 0, dict[int, str]()
        self._astray, self._game_id = False, ""

    @property
    def ping(self) -> int:
        return self._host.ping if self._host else 0

    @property
    def silence(self) -> float:
        """Seconds since the host was last heard."""
        return self.wire.now() - (self._host.heard_at if self._host else self._since)

    @property
    def cut_off(self) -> bool:
        return self.answered and self.silence > SILENT_SECONDS

    def receive(self) -> None:
        if self.ended:
            return
        for link in self.wire.new_links():
            self._greet(link)
        try:
            for at, data in self._host.link.arrivals() if self._host else ():
                self._hear(decode(FROM_HOST, data), at)
            if self.runner and self._host and not self.ended:
                self._follow(self.runner, self._host)
        except UserError as error:
            self._end(str(error))
        self._mind_the_link()

    def _greet(self, link: Link) -> None:
        self._since = self.wire.now()
        if self._host:
            self._host.link.close()
            self._host.link = link
        self._host = self._host or Peer(link, self._since)
        proof = self._code.proof_for(self.wire.key) if self._code else b""
        self._host.send(Hello(RELEASE, proof, 0 if self._astray else self._epoch))
        self._wished = None

    def _mind_the_link(self) -> None:
        quiet = min(self.silence, self.wire.now() - self._since)
        if self.wire.fault:
            self._end(self.wire.fault)
        elif self.answered and self.silence > PATIENCE_SECONDS:
            self._end(tr("The connection to the host is lost. Join again to take your seat back."))
        elif not self.answered and self.silence > ANSWER_SECONDS:
            self._end(self.network_trouble or tr(_NO_ANSWER[self.wire.internet]))
        elif not self.ended and (not self._host or quiet > _REDIAL_SECONDS):
            self.wire.dial()

    def _hear(self, message: FromHost | None, at: float) -> None:
        assert self._host
        if self.ended:
            return
        self._host.heard_at, self.answered = at, True
        match message:
            case Commands():
                self._host.note(message, at)
                self._enter(message)
            case Table():
                self._take_table(message)
            case Call():
                self.calls.append(message)
            case WholeGame():
                self._take_game(message)
            case NextStage() if self.runner and not self._astray:
                self._begin(self.runner, message)
            case Bye():
                if self.runner:
                    self.runner.reconcile(_MOST_BACKLOG)
                theirs = printable(message.release)
                self._end(tr(_FAREWELLS[message.reason], theirs=theirs, ours=RELEASE))
            case None:
                self._end(tr(_FAREWELLS["broken"]))

    def _take_table(self, table: Table) -> None:
        before, self.table = self.table, table
        if self.runner and table.game != before.game:
            self.runner.reconcile(_MOST_BACKLOG)
            self.runner, self._epoch, self._astray = None, 0, False
        self._seat_the_game()
        for seat, (old, new) in enumerate(zip(before.places, table.places, strict=False)):
            if self.runner and old.holder != new.holder and seat not in table.yours:
                self.notices.append(
                    tr(JOINED if new.holder == "guest" else LEFT, name=self.name_of(seat))
                )

    def _seat_the_game(self) -> None:
        """Tell this side's copy of the game who sits where, as the host's table has it."""
        if not self.runner:
            return
        seating = self.runner.game.seating
        places = self.table.places[: len(seating.seats)]
        for number, place in enumerate(places):
            holder = "here" if number in self.table.yours else _HOLDERS[place.holder]
            if place.seat.computer == seating.seats[number].computer:
                seating.sit(number, place.seat, holder)
        seating.stand_in_for([seat for seat, place in enumerate(places) if place.doing == "away"])

    def _enter(self, commands: Commands) -> None:
        if self.runner and commands.epoch == self._epoch:
            game = self.runner.game
            for seat, first, run in commands.runs:
                if seat < len(game.seats) and first < game.stage.tick + _MOST_BACKLOG:
                    self.runner.ledger.add(seat, first, run)

    def _take_game(self, whole: WholeGame) -> None:
        """It is checked as a saved game is. It leaves a replay here, but no save and no scores."""
        origin, runner = tr("The host's game"), self.runner
        with blaming(origin):
            recording = structs.replace(whole.recording(), pack_key="")
            if runner and recording.game != self._game_id:
                raise ValueError(tr("its state is not the one that was saved"))
            game = runner.game if runner else game_at_start(recording, origin)
            if len(game.mode.seats) < 2:
                raise ValueError(tr("unknown game {name}", name=game.mode.name))
            game.mid_tick = True
            bring_to_end(game, recording)
            game.mid_tick = False
        same_stage, self._epoch, self._astray = whole.epoch == self._epoch, whole.epoch, False
        if not runner:
            self._game_id = recording.game
            game.id = game.new_id()  # the host's could be that of a replay which is here
            self._run(game, False, whole.last_tick)
        else:
            self._restart_checks()
            runner.mend() if same_stage else runner.start_afresh()
        self._seat_the_game()

    def _begin(self, runner: RollbackRunner, message: NextStage) -> None:
        self._enter(message.last)
        runner.reconcile(_MOST_BACKLOG)
        there = (message.last.epoch, message.tick) == (self._epoch, runner.game.stage.tick)
        opening = message.opening
        if there and not opening.seated and runner.game.campaign.allows(opening):
            runner.begin(opening)
        else:
            self._go_astray(message.tick)

    def _follow(self, runner: RollbackRunner, host: Peer) -> None:
        runner.own_seats = [seat for seat in self.table.yours if seat < len(runner.game.seats)]
        runner.keep_up()
        latest, runner.pace = host.latest, 0
        if latest.epoch == self._epoch:
            if not self._astray and self._differs_from(latest, runner.game.stage):
                self._go_astray(runner.game.stage.tick)
            if not self.paused:
                runner.pace = self._pacer.pace(runner, host, self.wire.now())

    def _differs_from(self, host: Commands, stage: AnyStage) -> bool:
        """A stage that has ended on one side alone has no check in common with the other."""
        tick, check = host.check
        if stage.over and host.confirmed >= stage.tick:
            return host.check != self._check
        return min(self._checks) <= tick <= stage.tick and self._checks.get(tick) != check

    def _go_astray(self, tick: int) -> None:
        assert self._host and self.runner
        self._astray = True
        self._host.send(Astray(tick))
        self._log_divergence("guest", tick)

    def send(self) -> None:
        if self._host and not self.ended:
            wishes = Wishes(self.people, self.paused, self._done_with, self._picks, self._secret)
            if wishes != self._wished:
                self._host.send(wishes)
                self._wished = wishes
            self._toss_commands(self._host, self.runner.own_seats if self.runner else ())

    @property
    def _held(self) -> bool:
        return self.paused or not (self.runner and self.runner.wanted)

    @property
    def agreed(self) -> bool:
        runner, host = self.runner, self._host
        if not (runner and host and runner.has_ended(runner.game.stage)) or self._astray:
            return False
        gone_further = host.latest.check[0] > self._check[0]
        return host.latest.epoch == self._epoch and (
            gone_further or host.latest.check == self._check
        )

    def go_on(self, opening: Opening) -> None:
        self._done_with = self._epoch
        self._picks = {n: pick for n, pick in enumerate(opening.picks) if n in self.table.yours}

    def call(self, which: int) -> None:
        if self._host and self.table.yours:
            self._host.send(Call(self.table.yours[0], which))

    def close(self) -> None:
        self._end(tr("You have left the game."))

    def _end(self, why: str) -> None:
        if not self.ended:
            self.ended = why
            if self.runner:
                self.runner.pace = 0
            if self._host:
                self._host.send(Bye("left"))
            self.wire.close()
