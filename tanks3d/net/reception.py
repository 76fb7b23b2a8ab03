"""Guests coming and going: a host's door, its code, and the news of who has come and gone."""

from secrets import randbits
from typing import Final

from msgspec import structs

from tanks3d.net.attendance import Attendance
from tanks3d.net.door import Door
from tanks3d.net.own_code import OwnCode
from tanks3d.net.protocol import Answer, Heir, Reason, Room
from tanks3d.net.session import JOINED, LEFT, Session
from tanks3d.net.visitor import Visitor
from tanks3d.storage.seats import LONGEST_NAME
from tanks3d.text import tr

_SITTING_BITS: Final = 32


class Reception:
    """Takes whoever the `Door` lets in to the `Attendance`, and sends guests away again."""

    def __init__(
        self, host: Session, attendance: Attendance, code: OwnCode, takes_knocks: bool
    ) -> None:
        self.code = code
        self.door = Door(code, takes_knocks)
        self.may_move = False
        """Whether the host is looking out for another's room, and would leave this one for it."""
        self.lost_heirs: list[Heir] = []
        """Those who have fallen silent since anyone last came. They may be carrying on."""
        self._host = host
        self._attendance = attendance
        self._sitting = randbits(_SITTING_BITS)
        self._shut_out = 0

    # Coming

    def take_arrivals(self) -> None:
        wire = self._host.wire
        for visitor in self.door.admitted(wire.new_links(), wire.now()):
            if visitor.only_enquires:
                self._answer(visitor)
            else:
                self._welcome(visitor)

    @property
    def is_settled(self) -> bool:
        return self._host.runner is not None or not self.may_move

    def _answer(self, scout: Visitor) -> None:
        scout.send(Answer(self._signed(self._room(heirs=()), scout), self.is_settled))
        scout.link.close()

    def _welcome(self, visitor: Visitor) -> None:
        assert visitor.hello
        self.lost_heirs = []
        attendance = self._attendance
        for known in attendance.everyone:
            if known.link.key == visitor.link.key:
                known.take_link_of(visitor)
                known.needs_game = visitor.hello.epoch != self._host.epoch
                attendance.place(known)
                return
        for old in self._earlier_selves(visitor):
            self.drop(old, "removed", keep_seats=True)
        visitor.needs_game = True
        attendance.place(visitor)
        name = attendance.name_of(visitor)
        if visitor in attendance.guests:
            self._host.notices.append(tr(JOINED, name=name))
        elif visitor in attendance.queue:
            self._host.notices.append(tr("{name} is watching until there is a seat.", name=name))
        elif visitor in attendance.watchers:
            self._host.notices.append(tr("{name} is watching.", name=name))
        else:
            visitor.dismiss("full")

    def _earlier_selves(self, visitor: Visitor) -> list[Visitor]:
        """The silent guests at the visitor's own computer, whose game has most likely crashed."""
        now = self._host.wire.now()
        everyone = self._attendance.everyone
        neighbours = [old for old in everyone if old.wishes.key == visitor.wishes.key]
        return [old for old in neighbours if old.is_silent(now)]

    def seat_the_queue(self) -> None:
        for guest in self._attendance.seat_the_queue():
            self._host.notices.append(tr(JOINED, name=self._attendance.name_of(guest)))

    def refuse_knocks_without_room(self) -> None:
        for visitor in self.door.knocks:
            if not self._earlier_selves(visitor) and not self._attendance.has_room_for(visitor):
                self.door.bar(visitor, "full")

    # Going

    def drop(self, guest: Visitor, reason: Reason | None, keep_seats: bool) -> None:
        """Open a guest's seats. If it is given no reason, it goes on trying to come back."""
        name = self._attendance.name_of(guest)
        if self._host.runner and guest in self._attendance.guests:
            self._host.notices.append(tr(LEFT, name=name))
        else:
            self._host.notices.append(tr("{name} has left.", name=name))
        if not reason:
            self.lost_heirs.append(self._heir(guest))
        self._attendance.let_go(guest, keep_seats)
        if reason:
            guest.dismiss(reason)
        else:
            guest.link.close()

    def remove(self, guest: Visitor) -> None:
        """Send a guest away, and keep it out. It could pose as another, so the code changes."""
        self.door.keep_out(guest)
        if guest in self._attendance.everyone:
            self.drop(guest, "removed", keep_seats=False)
        self.change_code()

    # The code

    def change_code(self) -> None:
        """Answer to a new code only. Those who are here are told it, and connect again."""
        self.code = self.code.another()
        self.door.change_code(self.code)
        self._shut_out += 1
        for visitor in self._attendance.everyone:
            self.send_room(visitor)
        self._host.wire.use(self.code)

    def heirs(self, but: Visitor | None = None) -> tuple[Heir, ...]:
        """Those who could carry on if the host were gone."""
        return tuple(self._heir(each) for each in self._attendance.everyone if each is not but)

    def _heir(self, visitor: Visitor) -> Heir:
        name = self._attendance.name_of(visitor)
        return Heir(name[:LONGEST_NAME], visitor.wishes.spare_code)

    def _room(self, heirs: tuple[Heir, ...]) -> Room:
        return Room(self.code.public_key, self.code.salt, self._sitting, self._shut_out, heirs)

    def _signed(self, room: Room, receiver: Visitor) -> Room:
        return structs.replace(room, signature=self.code.signature_for(receiver.link.key))

    def send_room(self, visitor: Visitor) -> None:
        """Send a visitor the `Room`, unless it has the latest."""
        room = self._room(self.heirs(but=visitor))
        if room != visitor.last_room:
            visitor.send(self._signed(room, visitor))
            visitor.last_room = room
