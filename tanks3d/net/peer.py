"""Another computer in a game: its connection, what it last reported, and its ping."""

from collections.abc import Collection
from typing import Final

from tanks3d.match.ledger import Ledger
from tanks3d.net.links import Link
from tanks3d.net.packing import packed
from tanks3d.net.protocol import LONGEST_RUN, Commands, Run, encode

SILENT_SECONDS: Final = 1.5
"""A peer that has not been heard for this long is said to be silent."""
_BUSY_GAP: Final = 1 / 90
_IDLE_GAP: Final = 0.1
"""The least seconds between two datagrams: while the game runs, and while it stands."""
_SMOOTHING: Final = 0.05
"""How much each new measurement counts in the round trip."""
_LONGEST_ROUND_TRIP: Final = 2
"""In seconds. A longer one comes from a cut, and says nothing of the link."""
_MILLISECONDS: Final = 1000


def _stamp(now: float) -> int:
    """A time in milliseconds. It is never 0, which stands for no stamp."""
    return round(now * _MILLISECONDS) + 1


class Peer:
    def __init__(self, link: Link, now: float) -> None:
        self.link = link
        self.heard_at = now
        self.latest = Commands(stamp=0, echo=0)
        """The newest datagram that it has sent."""
        self.latest_at = now
        self.round_trip = 0.0
        """In seconds, or 0 until it has been measured."""
        self._tossed_at = now - _IDLE_GAP

    @property
    def ping(self) -> int:
        """The round trip in milliseconds."""
        return round(self.round_trip * _MILLISECONDS)

    def is_silent(self, now: float) -> bool:
        return now - self.heard_at > SILENT_SECONDS

    def send(self, message: object) -> None:
        self.link.send(encode(message))

    def stamps(self, now: float) -> tuple[int, int]:
        """The `stamp` and the `echo` of a datagram that is sent to this peer now."""
        if not self.latest.stamp:
            return _stamp(now), 0
        waited = round(max(now - self.latest_at, 0) * _MILLISECONDS)
        return _stamp(now), self.latest.stamp + waited

    def note(self, commands: Commands, arrived_at: float) -> None:
        """Take a datagram as the peer's latest, unless a newer one has overtaken it."""
        if commands.stamp < self.latest.stamp:
            return
        self.latest = commands
        self.latest_at = arrived_at
        seconds = max(_stamp(arrived_at) - commands.echo, 1) / _MILLISECONDS
        if commands.echo and seconds < _LONGEST_ROUND_TRIP:
            weight = _SMOOTHING if self.round_trip else 1
            self.round_trip += (seconds - self.round_trip) * weight

    def take_turn(self, now: float, busy: bool) -> bool:
        """Whether another datagram is due. If so, it counts as sent."""
        gap = _BUSY_GAP if busy else _IDLE_GAP
        if now - self._tossed_at < gap:
            return False
        self._tossed_at = now
        return True

    def lacks(self, ledger: Ledger, seats: Collection[int], epoch: int) -> tuple[Run, ...]:
        """The commands of these seats that the ledger has, and the peer has not."""
        if self.latest.epoch != epoch:
            return ()
        runs = []
        for seat, end in enumerate(self.latest.ends):
            if seat in seats:
                commands = ledger.since(seat, end, LONGEST_RUN)
                if commands:
                    runs.append((seat, end, packed(commands)))
        return tuple(runs)
