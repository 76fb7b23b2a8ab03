"""The host's list of seats, and which guest has which."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from tanks3d.errors import printable
from tanks3d.match.game import Game
from tanks3d.net.door import Visitor
from tanks3d.net.protocol import Holder, Place
from tanks3d.storage.seats import COLOURS, Seat


def places_for(game: Game, own: Collection[int]) -> list[Place]:
    """The people's seats are open, but for the host's `own`."""
    holders: dict[int, Holder] = dict.fromkeys(game.people, "open")
    holders |= {seat: "host" for seat in own if seat in holders}
    return [Place(holders.get(n, "computer"), seat) for n, seat in enumerate(game.seats)]


class Places:
    def __init__(self, places: Iterable[Place]) -> None:
        self.places = list(places)
        self._guests: dict[int, Visitor] = {}

    @property
    def guests(self) -> list[Visitor]:
        return list(dict.fromkeys(self._guests.values()))

    def guest_in(self, seat: int) -> Visitor | None:
        return self._guests.get(seat)

    def held_by(self, *holders: Holder) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place.holder in holders]

    def seats_of(self, guest: Visitor) -> list[int]:
        return sorted(seat for seat, there in self._guests.items() if there is guest)

    def seat(self, guest: Visitor, renames: bool) -> bool:
        """As many of its party as there is room for; false with none. Whoever comes back gets the
        seat that has their name. Call it again when the party has changed."""
        names = [_plain(seat.name) for seat in guest.wishes.party]
        free = sorted(self.held_by("open"), key=lambda n: self.places[n].seat.name not in names)
        own = self.seats_of(guest)
        for seat in own[len(names) :]:
            self.vacate(seat, keeps_name=False)
        for seat in [*own, *free][: len(names)]:
            self._guests[seat] = guest
            self.places[seat] = structs.replace(self.places[seat], holder="guest")
        for seat, name, wish in zip(self.seats_of(guest), names, guest.wishes.party, strict=False):
            colour = self._free_colour(seat, wish.colour) if renames else self._colour_of(seat)
            self.places[seat] = Place("guest", Seat(name, colour))
        return bool(self.seats_of(guest))

    def _colour_of(self, seat: int) -> int:
        colour = self.places[seat].seat.colour
        return seat if colour is None else colour

    def _free_colour(self, seat: int, wish: int | None) -> int:
        others = {*self.held_by("host", "guest", "computer"), *range(seat)} - {seat}
        taken = {self._colour_of(other) for other in others}
        first = seat if wish is None else wish
        return next(n % COLOURS for n in range(first, 2 * COLOURS) if n % COLOURS not in taken)

    def vacate(self, seat: int, keeps_name: bool) -> None:
        del self._guests[seat]
        self.places[seat] = Place("open", self.places[seat].seat if keeps_name else Seat())

    def arrange(self, own: Sequence[Seat], size: int) -> None:
        """The host's people, the guests, open seats up to that size, and the host's computers."""
        people = [Place("host", seat) for seat in own if not seat.computer]
        computers = [Place("computer", seat) for seat in own if seat.computer]
        taken = self.held_by("guest")
        guests = [self.places[seat] for seat in taken]
        vacant = [Place("open")] * (size - len(own) - len(taken))
        self._guests = {new: self._guests[old] for new, old in enumerate(taken, len(people))}
        self.places = [*people, *guests, *vacant, *computers]
        for guest in self.guests:
            self.seat(guest, renames=True)

    def reseat(self, places: Iterable[Place]) -> list[Visitor]:
        """Returns the guests for whom there is no room."""
        guests, self.places, self._guests = self.guests, list(places), {}
        known = {place.seat.name for place in self.places if place.holder == "open"}
        guests.sort(key=lambda guest: _plain(guest.wishes.party[0].name) not in known)
        return [guest for guest in guests if not self.seat(guest, renames=False)]

    def colour_open_seats(self) -> None:
        for seat in self.held_by("open"):
            was = self.places[seat].seat
            colour = self._free_colour(seat, was.colour)
            self.places[seat] = Place("open", structs.replace(was, colour=colour))


def _plain(name: str) -> str:
    return printable(name).strip()
