"""The host's side of the real network: it accepts connections, and announces the game."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Final, Literal

import iroh
from iroh import IrohError

from tanks3d.net.code import Code
from tanks3d.net.discovery import Advert, announce, ip_of, is_on_local_network
from tanks3d.net.endpoints import PLAIN_PROTOCOL, call_at_relay, protocol_with, public_key
from tanks3d.net.links import Reach
from tanks3d.net.protocol import MOST_FROM_GUEST
from tanks3d.net.quic_link import QuicLink
from tanks3d.net.throttle import Throttle
from tanks3d.net.transport import HANDSHAKE_SECONDS, IrohWire

Caller = Literal["friend", "neighbour", "stranger"]
"""A friend knows the code. Of the others, a neighbour is on the local network, and may knock. A
stranger is answered only because it may be a friend with another release, who must be told so."""
_MOST_CONNECTIONS: Final[dict[Caller, int]] = {"friend": 24, "neighbour": 16, "stranger": 4}
"""Each kind has places of its own, so that none can crowd another out."""
_MOST_UNKNOWN: Final = 64
"""Of connections whose kind is not yet known. The oldest gives way."""
_TRIES_AT_ONCE: Final = 10
_TRIES_PER_SECOND: Final = 1.0
"""These two limit the connections from one origin."""
_ALL_STRANGERS: Final = "strangers"
"""They count as one origin, since keys are free to make."""
_MOST_ORIGINS_REMEMBERED: Final = 1024
_RECEIVE_WINDOW: Final = 64 * MOST_FROM_GUEST
_SECONDS_WITHOUT_RELAY: Final = 8
"""An idle host that has had no relay for this long renews its endpoint."""


def _new_throttle(origin: str) -> Throttle:
    """The `origin` is only the key under which it is cached."""
    return Throttle(_TRIES_AT_ONCE, _TRIES_PER_SECOND)


def _new_repeat_throttle(origin: str) -> Throttle:
    return Throttle(1, _TRIES_PER_SECOND)


class HostWire(IrohWire):
    def __init__(self, reach: Reach, code: Code) -> None:
        self.advert: Callable[[], Advert] = lambda: Advert(self.key)
        self._code = code
        self._code_in_use = code
        self._first_relay = ""
        """The one that the present endpoint began with."""
        self._unknown: deque[asyncio.Task[None]] = deque()
        self._connections: Counter[Caller] = Counter()
        self._throttle_for = lru_cache(_MOST_ORIGINS_REMEMBERED)(_new_throttle)
        self._repeats_from = lru_cache(_MOST_ORIGINS_REMEMBERED)(_new_repeat_throttle)
        super().__init__(reach, code.host_secret)

    def dial(self) -> None:
        """Only a guest dials."""

    def use(self, code: Code) -> None:
        self.background.call(self._change_code, code)

    def _change_code(self, code: Code) -> None:
        self._code = code
        self._secret = code.host_secret
        self.key = public_key(code.host_secret)

    async def _work_locally(self) -> None:
        if not self.reach.loopback:
            await announce(lambda: self.advert(), lambda: self.addresses, self.background.stopping)

    def _take_up(self, endpoint: iroh.Endpoint) -> None:
        self._code_in_use = self._code
        if self._first_relay:  # most likely it still works, and the guests are calling there
            self.background.spawn(call_at_relay(endpoint, self._first_relay))
        self._first_relay = ""
        endpoint.set_alpns([protocol_with(self._code.password), PLAIN_PROTOCOL])
        self.background.spawn(self._accept(endpoint))

    async def _survey(self) -> None:
        await super()._survey()
        if not self.internet:
            self._cut_dead_links()

    def _cut_dead_links(self) -> None:
        """If our address has changed, a guest still hears us, and must be told that we do not."""
        for link in self._links:
            if link.is_dead:
                link.cut()

    def _needs_renewal(self) -> bool:
        if self._code is not self._code_in_use:
            return True
        if not self.internet:
            return False
        self._first_relay = self._first_relay or self._relay
        if self._relay and self._relay != self._first_relay:
            return True  # after such a move, iroh can leave callers unanswered for a minute
        if self._links:
            has_guests = len(self._links) > self._connections["stranger"]
            return has_guests and self._all_links_are_dead
        return self.now() - max(self._had_relay_at, self._opened_at) > _SECONDS_WITHOUT_RELAY

    async def _accept(self, endpoint: iroh.Endpoint) -> None:
        while incoming := await endpoint.accept_next():
            self._unknown.append(self.background.spawn(self._greet(incoming)))
            if len(self._unknown) > _MOST_UNKNOWN:
                self._unknown.popleft().cancel()

    async def _greet(self, incoming: iroh.Incoming) -> None:
        """Find out what kind of caller it is, and serve it if there is room for that kind."""
        with suppress(IrohError, TimeoutError):
            origin, is_near = _describe(await incoming.remote_addr())
            if self._is_repeat(origin, is_near):
                await incoming.ignore()
                return
            is_barred = not is_near and not self.internet  # a router may be forwarding the port
            is_closing = self.background.stopping.is_set()
            if is_barred or is_closing or not self._throttle_for(origin).allows(self.now()):
                await incoming.refuse()
                return
            handshake = await incoming.accept()
            protocol = await asyncio.wait_for(handshake.alpn(), HANDSHAKE_SECONDS)
            caller: Caller = "friend"
            if protocol == PLAIN_PROTOCOL:
                caller = "neighbour" if is_near else "stranger"
            if self._has_room_for(caller):
                self._connections[caller] += 1
                self.background.spawn(self._connect(handshake, caller, origin if is_near else ""))

    def _is_repeat(self, origin: str, is_near: bool) -> bool:
        """A guest's tries overlap, and answering them all would choke a slow relay."""
        return not is_near and not self._repeats_from(origin).allows(self.now())

    def _has_room_for(self, caller: Caller) -> bool:
        if self._connections[caller] >= _MOST_CONNECTIONS[caller]:
            return False
        return caller != "stranger" or self._throttle_for(_ALL_STRANGERS).allows(self.now())

    async def _connect(self, handshake: iroh.Accepting, caller: Caller, origin: str) -> None:
        with suppress(IrohError, TimeoutError):
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                connection = await handshake.connect()
                connection.set_receive_window(_RECEIVE_WINDOW)
                stream = await connection.accept_bi()
            link = QuicLink(connection, self.background, self.now, origin)
            await self._serve(link, stream, MOST_FROM_GUEST)
        self._connections[caller] -= 1


def _describe(origin: iroh.IncomingAddr) -> tuple[str, bool]:
    """Where a connection comes from, and whether that is on the local network.

    Through a relay there is no address, but only a key.
    """
    ip = ip_of(getattr(origin, "addr", "")).strip("[]")
    if not ip:
        return str(getattr(origin, "endpoint_id", "")), False
    return ip, is_on_local_network(ip)
