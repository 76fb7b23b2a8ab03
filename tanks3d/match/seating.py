"""Who sits where: for each seat a person or the computer, and their device or connection.

A seat's number is also its tank's. The menus, a lobby and a game each have a `Seating`.
`guest_seats.py` decides which seat a guest gets.
"""

from collections.abc import Collection, Sequence
from secrets import token_hex
from typing import Any, Final, Literal, TypeAlias

from msgspec.structs import replace

from tanks3d.match.credit import Credit
from tanks3d.match.seat_devices import SeatDevices
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.identity import ID_LENGTH
from tanks3d.storage.seats import COLOURS, KEYBOARD_HALVES, Seat, Stint, Style

Holder = Literal["here", "elsewhere", "open", "computer", "nobody"]
"""Who has a seat: a person at this computer, a person at another, the computer until a guest
comes, the computer for good, or nobody, so that its tank stays out of the game."""
Connection: TypeAlias = Any
"""Whatever the network knows a guest's computer by. Here it is only compared."""

TWIN_MARK: Final = "+"
"""Added to a guest's ids if they are in use, as they are when one computer runs two windows."""
_UNKNOWN_MARK: Final = "?"
"""Starts the id of a person who came without one, such as from a save of 0.2.0."""
_THE_COMPUTER: Final = Seat()


def colour_of(number: int, seat: Seat) -> int:
    return number if seat.colour is None else seat.colour


def new_id() -> str:
    """An id for someone who is known to one game only."""
    return token_hex(ID_LENGTH // 2)


def is_unknown(seat: Seat) -> bool:
    return seat.id.startswith(_UNKNOWN_MARK)


class Seating:
    """The seats of a game, or of one that is being set up. Only these methods change them."""

    def __init__(self, seats: Sequence[Seat] = ()) -> None:
        """The people among `seats` sit at this computer."""
        self._seats: list[Seat] = []
        self._holders: list[Holder] = []
        self._connections: dict[int, Connection] = {}
        self._kept_for: dict[int, Seat] = {}
        self._stood_in_for: Collection[int] = ()
        # These three matter only while a game is being set up.
        self._filler: int | None = None
        self._teams = [1, 2, 1, 2]
        self._colours_elsewhere: tuple[int, ...] = ()
        self.devices = SeatDevices(self._ids_here)
        self.credit = Credit()
        for number, seat in enumerate(seats):
            self.sit(number, seat)
        self.restore_credit(())

    # Reading

    @property
    def seats(self) -> Sequence[Seat]:
        """By number. It is always the same list, so whoever keeps it sees every change."""
        return self._seats

    def holder_of(self, number: int) -> Holder:
        return self._holders[number] if number < len(self._holders) else "nobody"

    def held_by(self, *holders: Holder) -> list[int]:
        return [number for number, holder in enumerate(self._holders) if holder in holders]

    @property
    def here(self) -> list[int]:
        """The seats of the people at this computer."""
        return self.held_by("here")

    @property
    def taken(self) -> list[int]:
        """The seats whose tanks play."""
        return self.held_by("here", "elsewhere", "open", "computer")

    @property
    def free(self) -> list[int]:
        """The seats that could still be taken, leaving room for the rest of a lobby."""
        empty = [number for number in range(MOST_SEATS) if self.holder_of(number) == "nobody"]
        room = max(len(empty) - len(self._colours_elsewhere), 0)
        return empty[:room]

    def team_of(self, number: int) -> int:
        return self._teams[number]

    def driver_of(self, number: int) -> Seat:
        """The person who really drives a tank at present. For the computer, a seat with no id."""
        has_a_person = self.holder_of(number) in ("here", "elsewhere")
        if has_a_person and number not in self._stood_in_for:
            return self._seats[number]
        return _THE_COMPUTER

    def _ids_here(self) -> dict[int, str]:
        """By seat, the ids by which this computer knows its people."""
        return {number: self._seats[number].id.rstrip(TWIN_MARK) for number in self.here}

    def unused_colour(self, wish: int, for_seat: int) -> int:
        """The colour that is wished for, or the next one that no other tank has."""
        used = set(self._colours_elsewhere)
        for number in self.taken:
            seat = self._seats[number]
            has_no_tank_yet = self._holders[number] == "open" and seat.colour is None
            if number != for_seat and not has_no_tank_yet:
                used.add(colour_of(number, seat))
        in_order = [(wish + step) % COLOURS for step in range(COLOURS)]
        return next((colour for colour in in_order if colour not in used), wish % COLOURS)

    # Sitting down and leaving

    def sit(
        self, number: int, seat: Seat, holder: Holder = "here", guest: Connection = None
    ) -> None:
        """Put a person, or the computer, in a seat, in place of whoever was there."""
        while len(self._seats) <= number:
            self._seats.append(Seat())
            self._holders.append("nobody")
        if seat.computer:
            holder = "computer"
        elif not seat.id:
            seat = replace(seat, id=f"{_UNKNOWN_MARK}{number}")
        if seat.id and seat != self._seats[number]:
            self.credit.pass_on(seat.id, seat)  # their name may be new
        self._seats[number] = seat
        self._holders[number] = holder
        self._connections.pop(number, None)
        if guest:
            self._connections[number] = guest
        if number == self._filler:
            self._filler = None

    def add(self, number: int, seat: Seat) -> None:
        """Seat someone at this computer, in their own colour if that is unused."""
        colour = self.unused_colour(colour_of(number, seat), number)
        self.sit(number, replace(seat, colour=colour))

    def seat_to_join(self) -> int | None:
        """The seat for the next device that joins, if there is any.

        A person who has no device yet gets it first. With no seat free, the computer gives way.
        """
        candidates = self.devices.lacking
        if self._filler is not None:
            candidates.append(self._filler)
        candidates += self.free + self.held_by("computer")
        return next(iter(candidates), None)

    def give_device(self, device: str, number: int) -> None:
        """Of two people who join on the keyboard, the lower seat gets the left half."""
        self.devices.give(device, number)
        claims = self.devices.claims
        if all(half in claims for half in KEYBOARD_HALVES):
            typists = sorted(claims[half] for half in KEYBOARD_HALVES)
            for half, typist in zip(KEYBOARD_HALVES, typists, strict=True):
                self.devices.give(half, typist)

    def hand_to_computer(self, number: int, style: Style) -> None:
        self.devices.take_from(number)
        self.sit(number, Seat(colour=self._seats[number].colour, computer=style))

    def leave(self, number: int) -> None:
        """Nobody has the seat from now on. It keeps its name, for the tank that sits out."""
        self.devices.take_from(number)
        self._connections.pop(number, None)
        self._holders[number] = "nobody"
        if number == self._filler:
            self._filler = None

    def rename(self, number: int, name: str) -> None:
        person = replace(self._seats[number], name=name)
        self.sit(number, person, self._holders[number], self.guest_in(number))

    def recolour(self, number: int, wish: int) -> None:
        colour = self.unused_colour(wish, number)
        self._seats[number] = replace(self._seats[number], colour=colour)

    def set_teams(self, teams: Sequence[int]) -> None:
        """Put the first seats in these teams."""
        self._teams[: len(teams)] = teams

    def change_team(self, number: int) -> None:
        self._teams[number] = 2 if self._teams[number] == 1 else 1

    def swap(self, one: int, other: int) -> None:
        """Let two players change places. Each takes their colour and their devices along."""
        first = (self._seats[one], self._holders[one], self.guest_in(one))
        second = (self._seats[other], self._holders[other], self.guest_in(other))
        self.sit(one, *second)
        self.sit(other, *first)

    def add_filler(self) -> None:
        """Seat the computer so that a lone player has an opponent. It gives way to anyone."""
        number = self.free[0]
        self.add(number, Seat(computer="hunt"))
        self._filler = number

    def dismiss_filler(self) -> None:
        if self._filler is not None:
            self.leave(self._filler)

    def leave_room_for(self, colours: Sequence[int]) -> None:
        """Say which colours the rest of a lobby has. There is one for each seat that it takes."""
        self._colours_elsewhere = tuple(colours)

    @property
    def colours_elsewhere(self) -> tuple[int, ...]:
        return self._colours_elsewhere

    def close_ranks(self, staying: int = 0) -> None:
        """Renumber the seats without gaps. The first `staying` have tanks already, and stay."""
        movers = [number for number in self.taken if number >= staying]
        for new, old in enumerate(movers, staying):
            self._seats[new] = self._seats[old]
            self._holders[new] = self._holders[old]
            self._teams[new] = self._teams[old]
            if self._filler == old:
                self._filler = new
        self.keep_first(staying + len(movers))

    def keep_first(self, count: int) -> None:
        """Drop all the seats after the first `count`."""
        del self._seats[count:]
        del self._holders[count:]
        for number in range(count, MOST_SEATS):
            self._connections.pop(number, None)
            self._kept_for.pop(number, None)

    # Passing a seating on

    def copy(self) -> "Seating":
        """The same people in the same seats, to be changed without touching this one."""
        copy = Seating()
        copy.sit_as(self)
        copy.restore_credit(())
        return copy

    def sit_as(self, other: "Seating") -> None:
        """Take over another's people, devices and guests. The credit stays this one's."""
        self._seats[:] = other._seats
        self._holders = list(other._holders)
        self._connections = dict(other._connections)
        self._kept_for = dict(other._kept_for)
        self.devices.copy_from(other.devices)
        for seat in self._seats:
            if seat.id:
                self.credit.pass_on(seat.id, seat)

    def change_to(self, wanted: "Seating") -> tuple[bool, ...]:
        """Between stages, seat the people of a copy. Returns which seats play from now on."""
        wanted.close_ranks(staying=len(self._seats))
        for number in wanted.here:
            person = wanted.seats[number]
            earlier_id = self._earlier_id(number, person, wanted)
            if earlier_id:
                devices = [name for name, seat in wanted.devices.claims.items() if seat == number]
                wanted.sit(number, replace(person, id=earlier_id))
                for device in devices:
                    wanted.devices.give(device, number)
        self.sit_as(wanted)
        return tuple(holder != "nobody" for holder in self._holders)

    def _earlier_id(self, number: int, person: Seat, wanted: "Seating") -> str:
        """The id under which someone who joins has played this game before, if they have.

        At a shared computer a person says who they are by their name, or with none by their seat.
        """
        if any(stint.person == person.id for stint in self.credit.stints):
            return ""
        seated = {wanted.seats[other].id for other in wanted.here}
        for stint in self.credit.stints:
            has_left = stint.person and stint.person not in seated
            if has_left and stint.name == person.name and (person.name or stint.seat == number):
                return stint.person
        return ""

    def restore_credit(self, stints: Sequence[Stint]) -> None:
        """With no stints, each seat has been its present holder's from the start."""
        self.credit = Credit(stints)
        if not stints:
            for number, seat in enumerate(self._seats):
                self.credit.note(number, seat, tick=0, stage=0, score=0)

    # Guests

    @property
    def guests(self) -> list[Connection]:
        """Each guest once, in the order of their seats."""
        in_order = [self._connections[number] for number in sorted(self._connections)]
        return list(dict.fromkeys(in_order))

    def guest_in(self, number: int) -> Connection:
        """The guest who has a seat, or None."""
        return self._connections.get(number)

    def seats_of(self, guest: Connection) -> list[int]:
        return sorted(number for number, there in self._connections.items() if there is guest)

    def kept_for(self, number: int) -> Seat | None:
        """The absent person who gets this seat back, even from someone who has borrowed it."""
        return self._kept_for.get(number)

    def open(self, number: int, keep: bool) -> None:
        """Open a seat to guests. With `keep`, the person in it can claim it back."""
        if keep:
            self._kept_for.setdefault(number, self._seats[number])
        owner = self._kept_for.get(number, self._seats[number])
        self.sit(number, owner, "open")

    def stop_keeping(self, number: int) -> None:
        self._kept_for.pop(number, None)

    def stand_in_for(self, numbers: Collection[int]) -> None:
        """Say whose tanks the computer drives for now, such as while a guest catches up."""
        self._stood_in_for = numbers
