"""A guest as the host knows it, from its first connection on."""

from collections.abc import Collection, Iterator
from typing import Final

from msgspec import structs

from tanks3d.errors import printable
from tanks3d.match.seating import TWIN_MARK
from tanks3d.net.links import Link
from tanks3d.net.peer import Peer
from tanks3d.net.protocol import (
    FROM_GUEST,
    LONGEST_RUN,
    Bye,
    Commands,
    FromGuest,
    Hello,
    Reason,
    Room,
    Table,
    Wishes,
    decode,
)
from tanks3d.net.stalling import Stalling
from tanks3d.net.throttle import Throttle
from tanks3d.storage.identity import ids_of
from tanks3d.storage.seats import Seat

_CALLS_AT_ONCE: Final = 3
_CALLS_PER_SECOND: Final = 0.5
_WHOLE_GAMES_PER_SECOND: Final = 0.5


class Visitor(Peer):
    def __init__(self, link: Link, now: float) -> None:
        super().__init__(link, now)
        self.arrived_at = now
        self.hello: Hello | None = None
        self.wishes = Wishes(party=())
        self.only_enquires = False
        """Whether it is a scout, which does not want to come in."""
        self.calling = Throttle(_CALLS_AT_ONCE, _CALLS_PER_SECOND)
        self.repairing = Throttle(1, _WHOLE_GAMES_PER_SECOND)
        self.last_table: Table | None = None
        self.last_room: Room | None = None
        """These two are the latest that it has been sent."""
        self.stalling = Stalling()
        self.needs_game = False
        """Whether it is to be sent the whole game."""
        self.playing = False
        """False until it has caught up with a running game. The computer has its seats so long."""
        self._twin_marks = ""

    @property
    def people(self) -> list[Seat]:
        """Who plays at its computer, with printable names, and only ids that its key proves."""
        claimed = {person.id for person in self.wishes.party}
        unused = ids_of(self.wishes.key)
        people = []
        for person in self.wishes.party:
            person_id = person.id
            if person_id not in unused:
                person_id = next(each for each in unused if each not in claimed)
            unused.remove(person_id)
            name = printable(person.name).strip()
            people.append(Seat(name, person.colour, id=person_id + self._twin_marks))
        return people

    @property
    def has_greeted(self) -> bool:
        """Whether it has said all that the door needs to know."""
        return self.hello is not None and (self.only_enquires or bool(self.wishes.party))

    @property
    def wants_a_seat(self) -> bool:
        return self.wishes.purpose != "watch"

    @property
    def would_watch(self) -> bool:
        return self.wishes.purpose != "play"

    def stands_still(self, epoch: int) -> bool:
        """Whether it holds that stage still, or has not begun it yet."""
        return self.latest.epoch != epoch or self.latest.held

    def is_done_with(self, epoch: int) -> bool:
        return self.wishes.done_with == epoch

    def is_far_behind(self, epoch: int, tick: int) -> bool:
        """Whether one message could not bring it all the commands up to that tick."""
        ticks_behind = tick - min(self.latest.ends, default=0)
        return self.latest.epoch != epoch or ticks_behind > LONGEST_RUN

    def avoid_ids(self, in_use: Collection[str]) -> None:
        """Mark its ids if need be, so that two windows of one computer are different people."""
        ids = ids_of(self.wishes.key)
        while any(each + self._twin_marks in in_use for each in ids):
            self._twin_marks += TWIN_MARK

    def take_wishes(self, wishes: Wishes) -> None:
        """Take a guest's new wishes. The key stays the one with which it was let in."""
        self.wishes = structs.replace(wishes, key=self.wishes.key)

    def take_link_of(self, visitor: "Visitor") -> None:
        """Go on over a new connection that this same guest has made."""
        self.link.close()
        self.link = visitor.link
        self.heard_at = visitor.heard_at
        self.last_table = None
        self.last_room = None
        self.take_wishes(visitor.wishes)

    def messages(self) -> Iterator[FromGuest | None]:
        """What it has sent since the last call. None stands for a message that is unreadable."""
        for arrived_at, data in self.link.arrivals():
            self.heard_at = arrived_at
            message = decode(FROM_GUEST, data)
            if isinstance(message, Commands):
                self.note(message, arrived_at)
            yield message

    def dismiss(self, reason: Reason) -> None:
        self.send(Bye(reason))
        self.link.close()
