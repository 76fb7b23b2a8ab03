"""Everyone whom a host has let in: who has a seat, who watches, and who is in line for a seat."""

from tanks3d.match import guest_seats
from tanks3d.match.seating import Seating
from tanks3d.net.protocol import MOST_WATCHERS
from tanks3d.net.visitor import Visitor


class Attendance:
    """`guest_seats.py` chooses the seats. Whoever gets none watches here, or is sent away."""

    def __init__(self) -> None:
        self.seating = Seating()
        """The lobby's own or, once a game is offered or started, that game's."""
        self.in_play = False
        """Whether the seats have tanks that have been played, in a running or a saved game."""
        self.watchers: list[Visitor] = []
        """Those who have no seat, in the order in which they get one."""

    @property
    def guests(self) -> list[Visitor]:
        """Those who have a seat."""
        return self.seating.guests

    @property
    def everyone(self) -> list[Visitor]:
        return self.guests + self.watchers

    @property
    def queue(self) -> list[Visitor]:
        return [watcher for watcher in self.watchers if watcher.wants_a_seat]

    def has_room_for(self, visitor: Visitor) -> bool:
        return self._has_seat_for(visitor) or self._may_watch(visitor)

    def _has_seat_for(self, visitor: Visitor) -> bool:
        if not visitor.wants_a_seat:
            return False
        return guest_seats.has_seat_for(self.seating, visitor.people, self.in_play)

    def _may_watch(self, visitor: Visitor) -> bool:
        has_room = visitor in self.watchers or len(self.watchers) < MOST_WATCHERS
        return has_room and visitor.would_watch

    def place(self, visitor: Visitor) -> None:
        """Seat a visitor's people, or let them watch, as far as there is room.

        Call it again when their wishes change. It may take a borrowed seat from another guest.
        """
        before = self.guests
        if visitor not in before:
            visitor.playing = False
            people = self.seating.held_by("here", "elsewhere")
            visitor.avoid_ids({self.seating.seats[number].id for number in people})
        cannot_step_down = visitor in before and not self._may_watch(visitor)
        party = visitor.people if visitor.wants_a_seat or cannot_step_down else []
        guest_seats.seat_guest(self.seating, visitor, party, self.in_play)

        self.watchers = [watcher for watcher in self.watchers if watcher not in self.guests]
        for other in (*before, visitor):
            if other in self.everyone:
                continue
            if self._may_watch(other):
                self.watchers.append(other)
            elif other in before:
                other.dismiss("owner")

    def seat_the_queue(self) -> list[Visitor]:
        """Give out whatever seats have become free. Returns who got one."""
        seated = []
        for watcher in self.queue:
            if self._has_seat_for(watcher):
                self.place(watcher)
                seated.append(watcher)
        return seated

    def let_go(self, visitor: Visitor, keep_seats: bool) -> None:
        """With `keep_seats`, a guest can claim its seats back."""
        if visitor in self.watchers:
            self.watchers.remove(visitor)
        for seat in self.seating.seats_of(visitor):
            guest_seats.release(self.seating, seat, keep_seats, self.in_play)
