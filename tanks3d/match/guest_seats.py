"""Which seats of a host's `Seating` go to which guests.

A seat belongs to the person who last played it. While they are away, a newcomer only borrows it,
and moves over when they come. Whoever has the seat as the next stage begins is its new owner.
Once a game is in play, a newcomer who finds no open seat takes one of the computer's.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tanks3d.match.seating import Connection, Holder, Seating, colour_of, is_unknown
from tanks3d.storage.seats import Seat


def seat_guest(seating: Seating, guest: Connection, people: Sequence[Seat], in_play: bool) -> None:
    """Seat as many of a guest's people as there is room for. Call it again when they change.

    Another guest, who had borrowed a seat, may be left with none. `in_play` means that the seats
    belong to a running or a saved game, whose tanks keep their colours.
    """
    ids = [person.id for person in people]
    for number in seating.seats_of(guest):
        if seating.seats[number].id not in ids:
            release(seating, number, keep=False, in_play=in_play)
    newcomers: list[tuple[Connection, Seat]] = []
    moved_over: list[tuple[Connection, Seat]] = []
    for person in people:
        own = _own_seat(seating, guest, person)
        if own is None:
            newcomers.append((guest, person))
            continue
        borrower = seating.guest_in(own)
        if borrower and seating.seats[own].id != person.id:
            moved_over.append((borrower, seating.seats[own]))
            seating.open(own, keep=False)
        _take(seating, own, guest, person, in_play)
    for connection, person in moved_over + newcomers:
        spare = _spare_seat(seating, in_play)
        if spare is not None:
            _take(seating, spare, connection, person, in_play)


def has_seat_for(seating: Seating, people: Sequence[Seat], in_play: bool) -> bool:
    """Whether any of these people would get a seat."""
    owns_one = any(_own_seat(seating, None, person) is not None for person in people)
    return owns_one or _spare_seat(seating, in_play) is not None


def seated_with(seating: Seating, newcomers: int) -> tuple[bool, ...]:
    """Which seats would play, with room made for so many more people. Empty if there is none."""
    added = seating.free[:newcomers]
    if not added:
        return ()
    count = max(len(seating.seats), added[-1] + 1)
    return tuple(number in added or number in seating.taken for number in range(count))


def open_new_seats(seating: Seating, seated: Sequence[bool]) -> None:
    """Open each seat that plays from the next stage on, and that nobody has."""
    for number, plays in enumerate(seated):
        if plays and seating.holder_of(number) == "nobody":
            seating.sit(number, Seat(), "open")
    colour_open_seats(seating)


def release(seating: Seating, number: int, keep: bool, in_play: bool) -> None:
    """Open a guest's seat. With `keep` they can claim it back, even from a borrower."""
    if in_play:
        seating.open(number, keep)
    else:
        seating.sit(number, Seat(), "open")


def end_loans(seating: Seating) -> None:
    """Make each borrowed seat the borrower's own."""
    for number in seating.held_by("elsewhere"):
        seating.stop_keeping(number)


def _is_same_person(owner: Seat, person: Seat) -> bool:
    """Saves of 0.2.0 have no ids, so there a name must do, once."""
    return owner.id == person.id or (is_unknown(owner) and owner.name == person.name)


def _own_seat(seating: Seating, guest: Connection, person: Seat) -> int | None:
    """The seat that the person is in already, or else one that is theirs to take back."""
    for number in seating.seats_of(guest):
        if seating.seats[number].id == person.id:
            return number
    for number in seating.held_by("open", "elsewhere"):
        owner = seating.kept_for(number)
        if owner and _is_same_person(owner, person):
            return number
    for number in seating.held_by("open"):
        if seating.seats[number].id == person.id:
            return number
    return None


def _spare_seat(seating: Seating, in_play: bool) -> int | None:
    """An open seat, and if possible one that is kept for nobody. Failing that, a computer's."""
    candidates = sorted(seating.held_by("open"), key=lambda number: bool(seating.kept_for(number)))
    if in_play:
        candidates += _computers_that_give_way(seating)
    return next(iter(candidates), None)


def _computers_that_give_way(seating: Seating) -> list[int]:
    """Where no person sits at the host's computer, the first seat still stays the host's."""
    computers = seating.held_by("computer")
    if seating.here:
        return computers
    return [number for number in computers if number != 0]


def _take(seating: Seating, number: int, guest: Connection, person: Seat, in_play: bool) -> None:
    before = seating.seats[number]
    if _is_same_person(before, person) and seating.holder_of(number) == "open":
        seating.credit.pass_on(before.id, person)
        seating.stop_keeping(number)
    if in_play:
        colour = colour_of(number, before)
    else:
        colour = seating.unused_colour(colour_of(number, person), number)
    seating.sit(number, replace(person, colour=colour), "elsewhere", guest)


def new_lobby(own: Seating, before: Seating, size: int) -> Seating:
    """A lobby's seats: the people, open seats, and then the computers.

    `own` is who sits at the host's computer. `before` has the guests, and the order that everyone
    keeps. There are open seats up to `size` seats in all.
    """
    hosts = {own.seats[number].id: own.seats[number] for number in own.here}
    people: list[tuple[Seat, Holder, Connection]] = []
    after_the_last_host = 0
    for number in before.held_by("here", "elsewhere"):
        person = before.seats[number]
        if before.holder_of(number) == "elsewhere":
            people.append((person, "elsewhere", before.guest_in(number)))
        elif person.id in hosts:
            people.append((hosts.pop(person.id), "here", None))
            after_the_last_host = len(people)
    for place, newcomer in enumerate(hosts.values(), after_the_last_host):
        people.insert(place, (newcomer, "here", None))

    lobby = Seating()
    for number, (person, holder, guest) in enumerate(people):
        lobby.sit(number, person, holder, guest)
    for _ in range(size - len(lobby.seats) - len(own.held_by("computer"))):
        lobby.sit(len(lobby.seats), Seat(), "open")
    for number in own.held_by("computer"):
        lobby.sit(len(lobby.seats), own.seats[number])
    return lobby


def move_into(game: Seating, lobby: Seating) -> None:
    """Seat a lobby's people and guests in a new game. The game's computers stay as they are."""
    computers = {number: game.seats[number] for number in game.held_by("computer")}
    game.sit_as(lobby)
    for number, seat in computers.items():
        game.sit(number, seat)
    for number in game.held_by("nobody"):  # in a new game, every tank plays
        game.sit(number, Seat(), "open")


def seat_hosts(seating: Seating, hosts: Sequence[Seat], under_way: bool) -> list[int]:
    """Put the host's people in a game that has its seats already, and return their seats.

    Each takes their own seat if the game has one, and otherwise the first that is left.
    """
    left = seating.here
    chosen: dict[int, Seat] = {}
    for person in hosts:
        own = [number for number in left if _is_same_person(seating.seats[number], person)]
        if own:
            chosen[own[0]] = person
            left.remove(own[0])
    newcomers = [person for person in hosts if person not in chosen.values()]
    chosen.update(zip(left, newcomers, strict=False))
    for number, person in chosen.items():
        before = seating.seats[number]
        if under_way and (before.id == person.id or is_unknown(before)):
            person = replace(before, id=person.id)
            seating.credit.pass_on(before.id, person)
        seating.add(number, person)
    return sorted(chosen)


def open_to_guests(seating: Seating, own: Collection[int], under_way: bool) -> None:
    """Open the seat of every person in a game but the host's `own`."""
    for number in seating.here:
        if number not in own:
            person = seating.seats[number]
            can_be_told = bool(person.name) or not is_unknown(person)
            seating.open(number, keep=under_way and can_be_told)


def colour_open_seats(seating: Seating) -> None:
    """Give each open seat a colour of its own, for the computer that stands in."""
    for number in seating.held_by("open"):
        seating.recolour(number, colour_of(number, seating.seats[number]))
