"""Everyone whom a host has let in: who has a seat, who watches, and who is in line for a seat."""

from collections.abc import Collection

from tanks3d.errors import printable
from tanks3d.match import guest_seats
from tanks3d.match.game import Game
from tanks3d.match.seating import Seating
from tanks3d.net.protocol import MOST_WATCHERS, Wishes
from tanks3d.net.visitor import Visitor
from tanks3d.text import tr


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
    def playing_guests(self) -> list[Visitor]:
        """Those who have a seat, and for whom the computer does not stand in."""
        return [guest for guest in self.guests if guest.playing]

    @property
    def everyone(self) -> list[Visitor]:
        return self.guests + self.watchers

    @property
    def queue(self) -> list[Visitor]:
        return [watcher for watcher in self.watchers if watcher.wants_a_seat]

    def name_of(self, visitor: Visitor) -> str:
        seats = self.seating.seats_of(visitor)
        if not seats:
            return visitor.people[0].name or tr("Someone")
        name = printable(self.seating.seats[seats[0]].name).strip()
        return name or tr("P{number}", number=seats[0] + 1)

    # From the lobby to a game, and back

    def arrange(self, own: Seating, size: int) -> None:
        self.in_play = False
        self.seating = guest_seats.new_lobby(own, self.seating, size)
        for guest in self.guests:
            self.place(guest)

    def offer(self, game: Game, own: Collection[int]) -> None:
        guests = self.guests
        self.seating = game.seating
        self.in_play = game.under_way
        guest_seats.open_to_guests(self.seating, own, game.under_way)
        for guest in guests:
            self.place(guest)
        for guest in guests:
            if guest not in self.everyone:
                guest.dismiss("full")

    def move_into(self, game: Game) -> None:
        """Seat everyone in a game that is starting."""
        if game.seating is not self.seating:
            guest_seats.move_into(game.seating, self.seating)
            self.seating = game.seating
        self.in_play = True
        guest_seats.colour_open_seats(self.seating)
        for visitor in self.everyone:
            visitor.needs_game = True
            visitor.playing = True

    def move_out(self) -> None:
        """Leave an ended game's seating as it is, and go on with a copy."""
        self.seating = self.seating.copy()
        self.in_play = False

    # One visitor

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

    def take_wishes(self, visitor: Visitor, wishes: Wishes) -> None:
        people_changed = wishes.party != visitor.wishes.party
        purpose_changed = wishes.purpose != visitor.wishes.purpose
        visitor.take_wishes(wishes)
        if people_changed or purpose_changed:
            self.place(visitor)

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
