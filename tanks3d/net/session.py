"""What a host and a guest have in common: a table of seats, a running game, and checks on it."""

from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Final
from zlib import crc32

from tanks3d.errors import printable
from tanks3d.match.game import Game
from tanks3d.match.rollback import RollbackRunner
from tanks3d.match.snapshot import Snapshot
from tanks3d.net.links import Wire
from tanks3d.net.peer import Peer
from tanks3d.net.protocol import Call, Check, Commands, Heir, Table, encode
from tanks3d.rules.buttons import TICKS_PER_SECOND, Command
from tanks3d.rules.game import Opening
from tanks3d.storage.files import log_folder
from tanks3d.text import phrase, tr

JOINED: Final = phrase("{name} has joined.")
LEFT: Final = phrase("{name} has left. The computer takes over.")
SWAPPED: Final = phrase("{one} and {other} have swapped seats.")
_TICKS_BETWEEN_CHECKS: Final = TICKS_PER_SECOND
_MOST_CHECKS: Final = 16
_MOST_UNSHOWN: Final = 8
"""Of notices, and of calls. Older ones are dropped."""
_GETTING_ONLINE_SECONDS: Final = 8
_LONGEST_LOG: Final = 1 << 20


class Session:
    """One computer's side of a network game. Call `receive` before each frame, and `send` after."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.table = Table()
        self.runner: RollbackRunner | None = None
        """It is None in the lobby."""
        self.paused = False
        """Set it to hold the game for everyone."""
        self.ended = ""
        """Why the session is over, once it is."""
        self.moved_to: Heir | None = None
        """The room to go to next, if the session has ended because two rooms are becoming one."""
        self.notices: deque[str] = deque(maxlen=_MOST_UNSHOWN)
        self.calls: deque[Call] = deque(maxlen=_MOST_UNSHOWN)
        """Whoever shows the notices and the calls takes them out."""
        self.repairs = 0
        """How often the games have drifted apart."""
        self.epoch = 0
        """That of the stage which is being played, or was last."""
        self._checks: dict[int, int] = {}
        """The latest checksums of the confirmed game, by tick."""

    def receive(self) -> None:
        raise NotImplementedError

    def send(self) -> None:
        raise NotImplementedError

    def go_on(self, opening: Opening) -> None:
        """Say that this side is done with the stage. Of a guest's opening, only its picks count."""
        raise NotImplementedError

    def call(self, which: int) -> None:
        """Send one of the `CALLS` to everyone."""
        raise NotImplementedError

    def urge(self) -> None:
        """Ask to go on without whoever holds the game up. That starts a countdown for all."""
        raise NotImplementedError

    def swap(self, one: int, other: int) -> None:
        """Let two people change seats, if the table allows it. A guest's own seat comes first."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    @property
    def agreed(self) -> bool:
        """Whether the stage has ended, and is known to be the same on the other side."""
        raise NotImplementedError

    @property
    def is_watching(self) -> bool:
        """Whether this side has been let in, and has no seat."""
        return False

    @property
    def holds_the_game(self) -> bool:
        """Whether this side's pause stops the game, rather than the game going on without it."""
        places = self.table.places
        own_places = [places[seat] for seat in self.table.yours if seat < len(places)]
        return self.paused and any(place.doing != "away" for place in own_places)

    @property
    def _held(self) -> bool:
        """Whether this side's game stands still."""
        raise NotImplementedError

    @property
    def network_trouble(self) -> str:
        """What to tell a player whose computer cannot reach the network. Empty if it can."""
        if not self.wire.offline or self.wire.now() < _GETTING_ONLINE_SECONDS:
            return ""
        if self.wire.internet and self.wire.reach.relay:
            return tr("The relay {url} cannot be reached.", url=self.wire.reach.relay)
        if self.wire.internet:
            return tr(
                "The internet cannot be reached. Check your connection, or play over the LAN."
            )
        return tr("This computer is on no network. Connect it to the one that your friends are on.")

    def name_of(self, seat: int) -> str:
        name = ""
        if seat < len(self.table.places):
            name = printable(self.table.places[seat].seat.name).strip()
        return name or tr("P{number}", number=seat + 1)

    def _run(self, game: Game, writes_ledger: bool, last_tick: int | None) -> None:
        self.runner = RollbackRunner(game, writes_ledger)
        self.runner.last_tick = last_tick
        self.runner.listeners = [game, self]
        self._restart_checks()

    # A session listens to its runner, to take the checksums that the two sides compare.

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        assert self.runner
        stage = self.runner.game.stage
        if stage.tick % _TICKS_BETWEEN_CHECKS == 0 or self.runner.has_ended(stage):
            self._take_check()

    def on_stage(self, opening: Opening) -> None:
        self.epoch += 1
        self._restart_checks()

    def _restart_checks(self) -> None:
        self._checks.clear()
        self._take_check()

    def _take_check(self) -> None:
        assert self.runner
        game = self.runner.game
        self._checks[game.stage.tick] = crc32(encode(Snapshot.of(game.campaign)))
        if len(self._checks) > _MOST_CHECKS:
            del self._checks[min(self._checks)]

    @property
    def _check(self) -> Check:
        """The latest one."""
        return next(reversed(self._checks.items()), (0, 0))

    def _commands_for(self, peer: Peer, seats: Collection[int]) -> Commands:
        """How this side stands, with those commands of `seats` that the peer lacks."""
        stamp, echo = peer.stamps(self.wire.now())
        runner = self.runner
        if not runner:
            return Commands(stamp, echo)
        return Commands(
            stamp,
            echo,
            epoch=self.epoch,
            tick=runner.shown.tick,
            held=self._held,
            confirmed=runner.game.stage.tick,
            check=self._check,
            ends=tuple(runner.ledger.ends),
            runs=peer.lacks(runner.offers, seats, self.epoch),
        )

    def _toss_commands(self, peer: Peer, seats: Collection[int]) -> None:
        commands = self._commands_for(peer, seats)
        busy = bool(commands.runs) or not commands.held
        if peer.take_turn(self.wire.now(), busy):
            peer.link.toss(encode(commands))

    def _log_divergence(self, side: str, tick: int) -> None:
        assert self.runner
        self.repairs += 1
        path = log_folder() / "network.log"
        facts = f"side={side} game={self.runner.game.id} epoch={self.epoch} tick={tick}"
        with suppress(OSError):  # the game matters more than its log
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as log:
                if log.tell() < _LONGEST_LOG:
                    log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} divergence {facts}\n")
        self.notices.append(tr("The games had drifted apart. The host's has been sent again."))
