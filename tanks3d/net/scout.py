"""After a host is gone: watching for someone to open a room that the guests can follow them to."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final, NamedTuple

from tanks3d.errors import UserError
from tanks3d.net.code import Code
from tanks3d.net.links import Link, Reach, Wire
from tanks3d.net.own_code import proven_code
from tanks3d.net.protocol import FROM_HOST, RELEASE, Answer, Enquiry, Heir, Hello, decode, encode

_ASKING_SECONDS: Final = 2
"""How often a room that answers is asked again."""
_REMEMBERED_SECONDS: Final = 8
"""A room that has not answered for this long has closed again."""
_SCOUTING_SECONDS: Final = 600
"""After this long it stops, so that a forgotten window does not go on calling the relays."""


class Sighting(NamedTuple):
    """A room that is open."""

    heir: Heir
    is_settled: bool

    @property
    def rank(self) -> tuple[bool, str]:
        """Everyone prefers the same room: a settled one and, among equals, the highest code."""
        return self.is_settled, self.heir.code


class _Enquirer:
    """Asks at one code, again and again, whether a room is open there."""

    def __init__(self, heir: Heir, code: Code, wire: Wire) -> None:
        self.sighting: Sighting | None = None
        self.wire = wire
        self._heir = heir
        self._code = code
        self._link: Link | None = None
        self._dial_at = 0.0
        self._answered_at = 0.0

    def look(self) -> None:
        now = self.wire.now()
        if now >= self._dial_at:
            self.wire.dial()
        for link in self.wire.new_links():
            self._link = link
            self._dial_at = now + _ASKING_SECONDS
            link.send(encode(Hello(RELEASE, self._code.proof_for(self.wire.key))))
            link.send(encode(Enquiry()))
        if self._link:
            self._listen_to(self._link)
        if now > self._answered_at + _REMEMBERED_SECONDS:
            self.sighting = None

    def _listen_to(self, link: Link) -> None:
        for arrived_at, data in link.arrivals():
            answer = decode(FROM_HOST, data)
            if isinstance(answer, Answer) and self._is_from_the_heir(answer):
                self.sighting = Sighting(self._heir, answer.is_settled)
                self._answered_at = arrived_at

    def _is_from_the_heir(self, answer: Answer) -> bool:
        return str(proven_code(answer.room, self.wire.key)) == str(self._code)


class Scout:
    """Dials each of those who might host. It never asks to be let in."""

    def __init__(self, wire_to: Callable[[Code, Reach], Wire]) -> None:
        self._wire_to = wire_to
        self._enquirers: dict[Heir, _Enquirer] = {}

    def watch(self, heirs: Iterable[Heir], reach: Reach) -> None:
        """Add these to those whom it dials."""
        for heir in heirs:
            if heir not in self._enquirers:
                with suppress(UserError):  # it is no code
                    code = Code(heir.code)
                    self._enquirers[heir] = _Enquirer(heir, code, self._wire_to(code, reach))

    @property
    def is_looking(self) -> bool:
        return bool(self._enquirers)

    @property
    def best(self) -> Sighting | None:
        """The room to go to, if any is open."""
        sightings = [each.sighting for each in self._enquirers.values() if each.sighting]
        return max(sightings, key=lambda sighting: sighting.rank, default=None)

    def look(self) -> None:
        """Call it on every frame."""
        for enquirer in self._enquirers.values():
            enquirer.look()
        if any(each.wire.now() > _SCOUTING_SECONDS for each in self._enquirers.values()):
            self.stop()

    def stop(self) -> None:
        """Hang up, and forget what was seen. `watch` starts it again."""
        for enquirer in self._enquirers.values():
            enquirer.wire.close()
        self._enquirers = {}
