"""Who gets in: whoever proves the code, or is let in by the host."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from tanks3d.errors import printable
from tanks3d.match.seating import TWIN_MARK
from tanks3d.net.code import Code
from tanks3d.net.links import Link
from tanks3d.net.peer import Peer
from tanks3d.net.protocol import (
    FROM_GUEST,
    RELEASE,
    Bye,
    Commands,
    FromGuest,
    Hello,
    Reason,
    Table,
    Wishes,
    decode,
    encode,
)
from tanks3d.net.throttle import Throttle
from tanks3d.storage.identity import ids_from
from tanks3d.storage.seats import Seat

_GREETING_SECONDS: Final = 10
_MOST_KNOCKS: Final = 3


class Visitor(Peer):
    """A guest, as the host knows it."""

    def __init__(self, link: Link, now: float) -> None:
        super().__init__(link, now)
        self.hello: Hello | None = None
        self.wishes = Wishes(())
        self.calling, self.repairing = Throttle(3, 0.5), Throttle(1, 0.5)
        self.last_table: Table | None = None
        self._twin_marks = ""
        self.needs_game = self.playing = False
        """The second is false until it has caught up, while the computer has its seats."""

    @property
    def people(self) -> list[Seat]:
        """Who plays at its computer, with printable names, and only ids that its secret proves."""
        party = self.wishes.party
        unused = ids_from(self.wishes.secret)
        ids = {}
        for index, person in enumerate(party):
            if person.id in unused:
                ids[index] = person.id
                unused.remove(person.id)
        people = []
        for index, person in enumerate(party):
            person_id = ids.get(index) or unused.pop(0)
            name = printable(person.name).strip()
            people.append(Seat(name, person.colour, id=person_id + self._twin_marks))
        return people

    def avoid_ids(self, in_use: set[str]) -> None:
        """Mark its ids if need be, so that two windows of one computer are different people."""
        ids = ids_from(self.wishes.secret)
        while any(each + self._twin_marks in in_use for each in ids):
            self._twin_marks += TWIN_MARK

    def take_link_of(self, visitor: "Visitor") -> None:
        """Go on over the new connection that this guest has made."""
        self.link.close()
        self.link = visitor.link
        self.heard_at = visitor.heard_at
        self.wishes = structs.replace(visitor.wishes, secret=self.wishes.secret)
        self.last_table = None

    def messages(self) -> Iterator[FromGuest | None]:
        for at, data in self.link.arrivals():
            self.heard_at = at
            if isinstance(message := decode(FROM_GUEST, data), Commands):
                self.note(message, at)
            yield message

    def dismiss(self, reason: Reason) -> None:
        self.send(Bye(reason))
        self.link.close()


class Door:
    def __init__(self, code: Code, takes_knocks: bool) -> None:
        self._code, self._takes_knocks = code, takes_knocks
        self._waiting: list[tuple[Visitor, float]] = []
        self._verdicts: dict[bytes, Reason | None] = {}
        """By key. None is consent."""
        self._knocking = Throttle(_MOST_KNOCKS, 0.2)
        self.knocks: list[Visitor] = []
        """Those who wait for the host's consent."""

    def let_in(self, visitor: Visitor) -> None:
        self._verdicts[visitor.link.key] = None

    def bar(self, visitor: Visitor, reason: Reason = "refused") -> None:
        self._verdicts[visitor.link.key] = reason

    def admitted(self, links: list[Link], now: float) -> list[Visitor]:
        waiting = [*self._waiting, *((Visitor(link, now), now) for link in links)]
        self._waiting, admitted = [], []
        for visitor, since in waiting:
            if reason := self._objection(visitor, now - since, now):
                visitor.dismiss(reason)
            elif visitor.wishes.party and self._may_enter(visitor):
                admitted.append(visitor)
            else:
                self._waiting.append((visitor, since))
        self.knocks = [visitor for visitor, _ in self._waiting if visitor in self.knocks]
        for visitor in self.knocks:
            if visitor.is_due(now, busy=False):
                visitor.link.toss(encode(Commands(*visitor.stamps(now))))
        return admitted

    def _may_enter(self, visitor: Visitor) -> bool:
        return bool(visitor.hello and (visitor.hello.proof or visitor.link.key in self._verdicts))

    def _objection(self, visitor: Visitor, waited: float, now: float) -> Reason | None:
        key = visitor.link.key
        for message in visitor.messages():
            if isinstance(message, Hello) and not visitor.hello:
                visitor.hello = message
                if message.release != RELEASE:
                    return "version"
                if message.proof and not self._code.is_proved(key, message.proof):
                    return "code"
            elif isinstance(message, Wishes):
                visitor.wishes = message
            elif message is None or isinstance(message, Bye):
                return "broken"
        if verdict := self._verdicts.get(key):
            return verdict
        if not (visitor.hello and visitor.wishes.party):
            return "broken" if waited > _GREETING_SECONDS else None
        if visitor.link.closed or now - visitor.heard_at > _GREETING_SECONDS:
            return "broken"
        if not self._may_enter(visitor) and visitor not in self.knocks:
            room = self._takes_knocks and len(self.knocks) < _MOST_KNOCKS
            if not (room and self._knocking.allows(now)):
                return "code"
            self.knocks.append(visitor)
        return None

    def close(self) -> None:
        for visitor, _ in self._waiting:
            visitor.dismiss("left")
