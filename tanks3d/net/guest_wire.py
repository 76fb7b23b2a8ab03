"""A guest's side of the real network: it finds the host, and connects to it again and again."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import iroh
from iroh import IrohError

from tanks3d.net.code import Code
from tanks3d.net.discovery import Lookout
from tanks3d.net.endpoints import PLAIN_PROTOCOL, protocol_with, public_key, relays_of
from tanks3d.net.links import Reach
from tanks3d.net.protocol import MOST_FROM_HOST
from tanks3d.net.quic_link import QuicLink
from tanks3d.net.transport import HANDSHAKE_SECONDS, IrohWire

_DIAL_SECONDS: Final = 0.5
_EAGER_SECONDS: Final = 2
_SLOW_DIAL_SECONDS: Final = 2
"""A new endpoint dials often. Later it slows down, since each try sends kilobytes to each relay."""
_MOST_TRIES: Final = 6
"""Of those that are under way. The oldest gives way."""
_UNANSWERED_SECONDS: Final = 6
"""An endpoint that has dialled in vain for this long is renewed. The next gets twice as long."""


class GuestWire(IrohWire):
    def __init__(self, reach: Reach, host: Code | bytes, addresses: Sequence[str] = ()) -> None:
        """The `host` is known by its code or, for knocking, by its public key.

        Besides trying the addresses, it looks on the local network, and on the internet if it may.
        """
        self._aim_at(host)
        self._lookout = Lookout()
        self._relays = deque(relays_of(reach))
        self._dialled_at = -_DIAL_SECONDS
        self._linked_at = 0.0
        """When it last had a link."""
        self._patience = _UNANSWERED_SECONDS
        self._has_given_up = False
        """Whether the present endpoint has had a link over which the host was not heard."""
        self._tries: deque[asyncio.Task[None]] = deque()
        reach = reach._replace(host_addresses=(*reach.host_addresses, *addresses))
        super().__init__(reach, iroh.SecretKey.generate().to_bytes())

    def _aim_at(self, host: Code | bytes) -> None:
        self._has_tried_every_relay = False
        self._protocols = [PLAIN_PROTOCOL]
        """In the order of trying. A host with an older release knows only the plain one."""
        if isinstance(host, Code):
            self._host_key = public_key(host.host_secret)
            self._protocols.insert(0, protocol_with(host.password))
        else:
            self._host_key = host

    def use(self, code: Code) -> None:
        self.background.call(self._aim_at, code)

    def dial(self) -> None:
        links = [link for link in list(self._links) if not link.closed]
        if links:
            # A live relay is only slow, and another handshake would add to its queue. A direct
            # path can look alive and not be, as when the host's address has changed.
            if not self._new and not any(link.is_relayed for link in links):
                self.background.call(self._give_up, links)
            return
        can_find_host = self.internet or self._host_addresses()
        has_waited_long = self.internet and self.now() > self._opened_at + _EAGER_SECONDS
        gap = _SLOW_DIAL_SECONDS if has_waited_long else _DIAL_SECONDS
        if self._endpoint and can_find_host and self.now() >= self._dialled_at + gap:
            self._dialled_at = self.now()
            self.background.call(self._try)

    def _give_up(self, links: list[QuicLink]) -> None:
        for link in links:
            link.cut()
        self._has_given_up = True

    async def _work_locally(self) -> None:
        if not self.reach.loopback:
            await self._lookout.watch(self.background.stopping)

    def _take_up(self, endpoint: iroh.Endpoint) -> None:
        self._end_tries()
        self._has_given_up = False
        self._has_tried_every_relay = False
        self._dialled_at = -_DIAL_SECONDS

    def _needs_renewal(self) -> bool:
        if self._has_given_up:
            return True
        if self._links:
            self._linked_at = self.now()
            self._patience = _UNANSWERED_SECONDS
            return self._all_links_are_dead
        unanswered = self.now() - max(self._linked_at, self._opened_at)
        if self.internet and unanswered > self._patience:
            self._patience *= 2
            return True
        return False

    def _host_addresses(self) -> Sequence[str]:
        for game in self._lookout.games:
            if game.advert.key == self._host_key:
                return [*game.addresses, *self.reach.host_addresses]
        return self.reach.host_addresses

    def _relays_to_try(self) -> Sequence[str | None]:
        """Naming the relays makes the address look-up unnecessary.

        An endpoint remembers those that were named for a key, so after the first time one will do.
        """
        if not self._relays:
            return [None]
        if self._has_tried_every_relay:
            self._relays.rotate()
            return [self._relays[0]]
        self._has_tried_every_relay = True
        return list(self._relays)

    def _try(self) -> None:
        if not self._endpoint:
            return
        key = iroh.EndpointId.from_bytes(self._host_key)
        for relay in self._relays_to_try():
            host = iroh.EndpointAddr(key, relay, list(self._host_addresses()))
            self._tries.append(self.background.spawn(self._connect(self._endpoint, host)))
        while len(self._tries) > _MOST_TRIES:
            self._tries.popleft().cancel()

    def _end_tries(self) -> None:
        for task in self._tries:
            if task is not asyncio.current_task():
                task.cancel()
        self._tries.clear()

    async def _connect(self, endpoint: iroh.Endpoint, host: iroh.EndpointAddr) -> None:
        """Connect to the host. Tries overlap, and the first to succeed ends the others."""
        for protocol in self._protocols:
            with suppress(IrohError, TimeoutError):
                async with asyncio.timeout(HANDSHAKE_SECONDS):
                    connection = await endpoint.connect(host, protocol)
                    stream = await connection.open_bi()
                self._end_tries()
                link = QuicLink(connection, self.background, self.now)
                await self._serve(link, stream, MOST_FROM_HOST)
                return
