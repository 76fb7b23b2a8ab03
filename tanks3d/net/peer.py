"""Another machine, as last heard from, and the steady trade of commands with it."""

from collections.abc import Collection
from typing import Final

from tanks3d.match.ledger import Ledger
from tanks3d.net.links import Link
from tanks3d.net.protocol import LONGEST_RUN, Commands, Run, encode

SILENT_SECONDS: Final = 1.5
_SMOOTHING: Final = 0.05
_BUSY_GAP, _IDLE_GAP = 1 / 90, 0.1
"""Seconds between datagrams, at the least."""


def _stamp(now: float) -> int:
    return round(now * 1000) + 1


class Peer:
    def __init__(self, link: Link, now: float) -> None:
        self.link, self.heard_at = link, now
        self.latest, self.latest_at = Commands(0, 0), now
        self.round_trip = 0.0
        self._tossed_at = now - _IDLE_GAP

    @property
    def ping(self) -> int:
        """The round trip in milliseconds."""
        return round(self.round_trip * 1000)

    def send(self, message: object) -> None:
        self.link.send(encode(message))

    def stamps(self, now: float) -> tuple[int, int]:
        """For the head of a `Commands`."""
        waited = round(max(now - self.latest_at, 0) * 1000)
        return _stamp(now), self.latest.stamp and self.latest.stamp + waited

    def note(self, commands: Commands, at: float) -> None:
        """One that was overtaken on the way says nothing of how things stand."""
        if commands.stamp >= self.latest.stamp:
            self.latest, self.latest_at = commands, at
            seconds = max(_stamp(at) - commands.echo, 1) / 1000
            if commands.echo and seconds < 2:
                weight = _SMOOTHING if self.round_trip else 1
                self.round_trip += (seconds - self.round_trip) * weight

    def is_due(self, now: float, busy: bool) -> bool:
        if due := now - self._tossed_at >= (_BUSY_GAP if busy else _IDLE_GAP):
            self._tossed_at = now
        return due

    def lacks(self, ledger: Ledger, seats: Collection[int], epoch: int) -> tuple[Run, ...]:
        if self.latest.epoch != epoch:
            return ()
        ends = [(seat, end) for seat, end in enumerate(self.latest.ends) if seat in seats]
        runs = [(seat, end, ledger.since(seat, end, LONGEST_RUN)) for seat, end in ends]
        return tuple(run for run in runs if run[2])
