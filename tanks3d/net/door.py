"""Who gets into a game: whoever proves that they know the code, or is let in by the host."""

from typing import Final

from tanks3d.net.code import Code
from tanks3d.net.links import Link
from tanks3d.net.own_code import guest_claim
from tanks3d.net.protocol import RELEASE, Bye, Commands, Enquiry, Hello, Reason, Wishes, encode
from tanks3d.net.throttle import Throttle
from tanks3d.net.visitor import Visitor
from tanks3d.storage.identity import is_signed

_GREETING_SECONDS: Final = 10
"""How long a visitor may take to say who it is, and may then be silent while it waits."""
_MOST_KNOCKS: Final = 3
_KNOCKS_PER_SECOND: Final = 0.2


class Door:
    """Holds each new connection until it is let in or sent away.

    A visitor on the local network may *knock* instead of giving the code. It then waits for the
    host to answer with `let_in` or `bar`.
    """

    def __init__(self, code: Code, takes_knocks: bool) -> None:
        self.knocks: list[Visitor] = []
        self.code = code
        self.removed: set[bytes] = set()
        """The public keys of the computers that stay out, even with the code."""
        self._unwelcome_origins: set[str] = set()
        """Their addresses on the local network. Nobody can knock from those."""
        self._takes_knocks = takes_knocks
        self._waiting: list[Visitor] = []
        self._welcome_keys: set[bytes] = set()
        self._barred_keys: dict[bytes, Reason] = {}
        self._knocking = Throttle(_MOST_KNOCKS, _KNOCKS_PER_SECOND)

    def let_in(self, visitor: Visitor) -> None:
        self._barred_keys.pop(visitor.link.key, None)
        self._welcome_keys.add(visitor.link.key)

    def bar(self, visitor: Visitor, reason: Reason = "refused") -> None:
        self._barred_keys[visitor.link.key] = reason

    def keep_out(self, visitor: Visitor) -> None:
        self.removed.add(visitor.wishes.key)
        self._unwelcome_origins.add(visitor.link.origin)

    def change_code(self, code: Code) -> None:
        """Those who were let in without a code will need the new one too."""
        self.code = code
        self._welcome_keys.clear()

    def admitted(self, new_links: list[Link], now: float) -> list[Visitor]:
        """The visitors who may come in now. Call it on every frame."""
        visitors = self._waiting + [Visitor(link, now) for link in new_links]
        self._waiting = []
        admitted = []
        for visitor in visitors:
            objection = self._read_greeting(visitor) or self._objection_to(visitor, now)
            if objection:
                visitor.dismiss(objection)
            elif visitor.has_greeted and self._may_enter(visitor):
                admitted.append(visitor)
            else:
                self._waiting.append(visitor)
        self.knocks = [visitor for visitor in self._waiting if visitor in self.knocks]
        self._keep_knocks_alive(now)
        return admitted

    def _keep_knocks_alive(self, now: float) -> None:
        """Send empty datagrams, so that those who wait know that the host is there."""
        for visitor in self.knocks:
            if visitor.take_turn(now, busy=False):
                stamp, echo = visitor.stamps(now)
                visitor.link.toss(encode(Commands(stamp, echo)))

    def _may_enter(self, visitor: Visitor) -> bool:
        """A proof that has come this far is a true one."""
        if not visitor.hello:
            return False
        return bool(visitor.hello.proof) or visitor.link.key in self._welcome_keys

    def _read_greeting(self, visitor: Visitor) -> Reason | None:
        """Take a visitor's `Hello` and `Wishes`. Returns why it must go, if they show that."""
        for message in visitor.messages():
            if isinstance(message, Hello) and not visitor.hello:
                visitor.hello = message
                if message.release != RELEASE:
                    return "version"
                if message.proof and not self.code.is_proved(visitor.link.key, message.proof):
                    return "code"
            elif isinstance(message, Wishes):
                if not is_signed(message.key, guest_claim(visitor.link.key), message.signature):
                    return "broken"
                visitor.wishes = message
            elif isinstance(message, Enquiry) and visitor.hello and visitor.hello.proof:
                visitor.only_enquires = True
            elif message is None or isinstance(message, Bye):
                return "broken"
        return None

    def _objection_to(self, visitor: Visitor, now: float) -> Reason | None:
        """Why a visitor must go, if it must. One that needs consent is added to the knocks."""
        if visitor.link.key in self._barred_keys:
            return self._barred_keys[visitor.link.key]
        if visitor.wishes.key in self.removed:
            return "removed"
        if not visitor.has_greeted:
            return "broken" if now - visitor.arrived_at > _GREETING_SECONDS else None
        if visitor.link.closed or now - visitor.heard_at > _GREETING_SECONDS:
            return "broken"
        if self._may_enter(visitor) or visitor in self.knocks:
            return None
        origin = visitor.link.origin
        may_knock = self._takes_knocks and origin and origin not in self._unwelcome_origins
        if may_knock and len(self.knocks) < _MOST_KNOCKS and self._knocking.allows(now):
            self.knocks.append(visitor)
            return None
        return "code"

    def close(self) -> None:
        for visitor in self._waiting:
            visitor.dismiss("left")
