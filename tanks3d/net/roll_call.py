"""The rows of a host's `Table`: who has each seat, what they are doing, and who watches."""

from typing import Final

from tanks3d.match.evening import Evening
from tanks3d.match.seating import Holder
from tanks3d.net.attendance import Attendance
from tanks3d.net.hold_ups import HoldUps
from tanks3d.net.protocol import Doing, Place, Role, Watcher
from tanks3d.net.session import Session
from tanks3d.net.visitor import Visitor

ROLES: Final[dict[Holder, Role]] = {
    "here": "host",
    "elsewhere": "guest",
    "open": "open",
    "computer": "computer",
    "nobody": "nobody",
}
_STALLING_SECONDS: Final = 4
"""A guest who has kept the game waiting for this long, with no reason, is called silent too."""
_PING_SECONDS: Final = 2
"""How often the pings in the table change. Each change sends the table to everyone."""


class RollCall:
    def __init__(self, host: Session, attendance: Attendance, hold_ups: HoldUps) -> None:
        self._host = host
        self._attendance = attendance
        self._hold_ups = hold_ups
        self._pings: dict[Visitor, int] = {}
        self._pinged_at = host.wire.now()

    def places(self, evening: Evening) -> tuple[Place, ...]:
        self._update_pings()
        seating = self._attendance.seating
        return tuple(
            Place(
                holder=ROLES[seating.holder_of(number)],
                seat=seat,
                doing=self._doing(number),
                ping=self._pings.get(seating.guest_in(number), 0),
                kept_for=seating.kept_for(number),
                wins=evening.wins_of(seating, number),
            )
            for number, seat in enumerate(seating.seats)
        )

    def watchers(self) -> tuple[Watcher, ...]:
        watchers = self._attendance.watchers
        return tuple(Watcher(each.people[0].name, each.wants_a_seat) for each in watchers)

    def _update_pings(self) -> None:
        now = self._host.wire.now()
        guests = self._attendance.guests
        all_measured = all(self._pings.get(guest) for guest in guests)
        if now - self._pinged_at > _PING_SECONDS or not all_measured:
            self._pings = {guest: guest.ping for guest in guests}
            self._pinged_at = now

    def _doing(self, seat: int) -> Doing:
        seating = self._attendance.seating
        guest = seating.guest_in(seat)
        if guest:
            return self._guest_doing(guest)
        if seating.holder_of(seat) != "here":
            return ""
        if self._hold_ups.host_is_away:
            return "away"
        if self._host.paused:
            return "paused"
        return "ready" if self._hold_ups.hosts_opening else ""

    def _guest_doing(self, guest: Visitor) -> Doing:
        host = self._host
        if host.runner and not guest.playing:
            return "away"
        if guest.is_silent(host.wire.now()) or guest.stalling.seconds > _STALLING_SECONDS:
            return "silent"
        if guest.link.is_trickling:
            return "loading"
        if guest.wishes.paused:
            return "paused"
        is_ready = guest.is_done_with(host.epoch) if host.runner else guest.wishes.ready
        return "ready" if is_ready else ""
