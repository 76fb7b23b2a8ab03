"""The real `Wire`, through iroh, which does the encryption, the hole punching and the relays."""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import Final

import iroh
from iroh import IrohError

from tanks3d.net.background import Background, Job
from tanks3d.net.discovery import Advert, Lookout, announce, ip_of, is_ipv6, is_local, port_of
from tanks3d.net.links import Link, Reach
from tanks3d.net.protocol import MOST_FROM_GUEST, MOST_FROM_HOST
from tanks3d.net.quic_link import PARTING_SECONDS, POLL_SECONDS, QuicLink
from tanks3d.net.throttle import Throttle
from tanks3d.text import tr

_ALPN: Final = b"tanks3d"
"""The name of our protocol in the TLS handshake."""
_HANDSHAKE_SECONDS: Final = 10
_DIAL_SECONDS: Final = 2
_MOST_CONNECTIONS: Final = 24
_TRIES_AT_ONCE: Final = 10
_TRIES_PER_SECOND: Final = 1.0
"""These two limit the connections from one address."""
_MOST_ADDRESSES_REMEMBERED: Final = 1024
_RECEIVE_WINDOW: Final = 64 * MOST_FROM_GUEST
_LOCAL_WORK_SECONDS: Final = 0.6
"""How long closing waits for zeroconf, which has an announcement to take back."""
_CLOSING_SECONDS: Final = 1
_ADDRESS_SECONDS: Final = 1
_FIRST_ADDRESS_SECONDS: Final = 0.05
"""How often this computer's addresses are read: once it has any, and until then."""


def public_key(secret: bytes) -> bytes:
    return iroh.SecretKey.from_bytes(secret).public().to_bytes()


class _Wire:
    """What both sides share: an iroh endpoint on a background thread, and its links."""

    def __init__(self, reach: Reach, secret: bytes) -> None:
        self.key = public_key(secret)
        self.internet = reach.internet
        self.fault = ""
        self.offline = not reach.loopback
        self.addresses: Sequence[str] = ()
        self._reach = reach
        self._secret = secret
        self._made_at = time.perf_counter()
        self._new: deque[Link] = deque()
        self._links: set[QuicLink] = set()
        self._endpoint: iroh.Endpoint | None = None
        self.background = Background(self._main)
        self.background.start()

    def now(self) -> float:
        return time.perf_counter() - self._made_at

    def new_links(self) -> list[Link]:
        return [self._new.popleft() for _ in range(len(self._new))]

    def dial(self) -> None:
        """Only a guest dials."""

    def close(self) -> None:
        self.background.stop()

    async def _main(self) -> None:
        try:
            endpoint = await self._bind()
        except IrohError as error:
            self.fault = tr(
                "Could not open port {port}; try another. The system says: {cause}",
                port=self._reach.port,
                cause=error.message(),
            )
            return
        self._endpoint = endpoint
        self.background.spawn(self._watch_addresses(endpoint))
        if self.internet:
            self.background.spawn(self._get_online(endpoint))
        local_work = self.background.spawn(self._work(endpoint))
        await self.background.stopping.wait()
        await self._shut_down(endpoint, local_work)

    async def _shut_down(self, endpoint: iroh.Endpoint, local_work: "asyncio.Task[None]") -> None:
        """Let the last messages arrive, and close. No step may hold the program's exit up."""
        for link in self._links:
            link.part()
        with suppress(TimeoutError, IrohError):
            async with asyncio.timeout(PARTING_SECONDS + _CLOSING_SECONDS):
                while self._links:
                    await asyncio.sleep(POLL_SECONDS)
                await asyncio.wait([local_work], timeout=_LOCAL_WORK_SECONDS)
                await asyncio.wait_for(endpoint.close(), _CLOSING_SECONDS)
        self._endpoint = None

    async def _bind(self) -> iroh.Endpoint:
        reach = self._reach
        builder = iroh.EndpointBuilder()  # type: ignore[no-untyped-call]
        if reach.internet:
            builder.apply_n0()  # the relays and address look-up of iroh's makers
        else:
            builder.apply_minimal()
            builder.relay_mode(iroh.RelayMode.disabled())
        builder.secret_key(self._secret)
        ip = "127.0.0.1" if reach.loopback else "0.0.0.0"
        builder.bind_addr(f"{ip}:{reach.port}")
        if reach.loopback and _has_ipv6_loopback():
            builder.bind_addr("[::1]:0")
        return await builder.bind()

    async def _watch_addresses(self, endpoint: iroh.Endpoint) -> None:
        """Keep `addresses` and, on a local network, `offline` up to date."""
        port = next(port_of(bound) for bound in endpoint.bound_sockets() if not is_ipv6(bound))
        while True:
            known = endpoint.addr().direct_addresses()
            self.addresses = [each for each in known if is_local(each) and port_of(each) == port]
            if not self.internet and not self._reach.loopback:
                self.offline = all(is_ipv6(each) or each.startswith("127.") for each in known)
            await asyncio.sleep(_ADDRESS_SECONDS if self.addresses else _FIRST_ADDRESS_SECONDS)

    async def _get_online(self, endpoint: iroh.Endpoint) -> None:
        await endpoint.online()
        self.offline = False

    def _work(self, endpoint: iroh.Endpoint) -> Job:
        """This side's own job: accepting and announcing, or looking for the host."""
        raise NotImplementedError

    async def _serve(self, link: QuicLink, stream: iroh.BiStream, longest: int) -> None:
        self._links.add(link)
        self._new.append(link)
        await link.run(stream, longest)
        self._links.discard(link)


def _has_ipv6_loopback() -> bool:
    with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
        probe.bind(("::1", 0))
        return True
    return False


def _new_throttle(ip: str) -> Throttle:
    """The `ip` is only the key under which it is cached."""
    return Throttle(_TRIES_AT_ONCE, _TRIES_PER_SECOND)


class HostWire(_Wire):
    def __init__(self, reach: Reach, secret: bytes) -> None:
        self.advert: Callable[[], Advert] = lambda: Advert(self.key)
        self._guests: set[asyncio.Task[None]] = set()
        self._throttle_for = lru_cache(_MOST_ADDRESSES_REMEMBERED)(_new_throttle)
        super().__init__(reach, secret)

    async def _work(self, endpoint: iroh.Endpoint) -> None:
        endpoint.set_alpns([_ALPN])
        self.background.spawn(self._accept(endpoint))
        if not self._reach.loopback:
            await announce(lambda: self.advert(), lambda: self.addresses, self.background.stopping)

    async def _accept(self, endpoint: iroh.Endpoint) -> None:
        while incoming := await endpoint.accept_next():
            with suppress(IrohError):
                origin = await incoming.remote_addr()
                # Through a relay there is no address but only a key, and keys are free to make.
                # So all who come that way share the throttle of the empty address.
                if self._takes_connection_from(ip_of(getattr(origin, "addr", ""))):
                    task = self.background.spawn(self._greet(incoming))
                    self._guests.add(task)
                    task.add_done_callback(self._guests.discard)
                else:
                    await incoming.refuse()

    def _takes_connection_from(self, ip: str) -> bool:
        if len(self._guests) >= _MOST_CONNECTIONS:
            return False
        is_from_afar = not ip or ip_address(ip.strip("[]")).is_global
        if is_from_afar and not self.internet:  # a router may be forwarding the port
            return False
        return self._throttle_for(ip).allows(self.now())

    async def _greet(self, incoming: iroh.Incoming) -> None:
        with suppress(IrohError, TimeoutError):
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                handshake = await incoming.accept()
                connection = await handshake.connect()
                connection.set_receive_window(_RECEIVE_WINDOW)
                stream = await connection.accept_bi()
            link = QuicLink(connection, self.background, self.now)
            await self._serve(link, stream, MOST_FROM_GUEST)


class GuestWire(_Wire):
    def __init__(self, reach: Reach, host_key: bytes, addresses: Sequence[str] = ()) -> None:
        """With no addresses it looks on the local network, and on the internet if it may."""
        self._host_key = host_key
        self._given_addresses = addresses
        self._lookout = Lookout()
        self._dialled_at = float(-_DIAL_SECONDS)
        self._dialled: Sequence[str] = ()
        self._tries: set[asyncio.Task[None]] = set()
        super().__init__(reach, iroh.SecretKey.generate().to_bytes())

    async def _work(self, endpoint: iroh.Endpoint) -> None:
        if not self._given_addresses and not self._reach.loopback:
            await self._lookout.watch(self.background.stopping)

    def dial(self) -> None:
        addresses = self._given_addresses or self._announced_addresses()
        if not self._endpoint or not (addresses or self.internet):
            return
        if addresses != self._dialled or self.now() > self._dialled_at + _DIAL_SECONDS:
            self._dialled_at = self.now()
            self._dialled = addresses
            self.background.call(self._try, self._endpoint, list(addresses))

    def _announced_addresses(self) -> Sequence[str]:
        for game in self._lookout.games:
            if game.advert.key == self._host_key:
                return game.addresses
        return ()

    def _try(self, endpoint: iroh.Endpoint, addresses: list[str]) -> None:
        task = self.background.spawn(self._connect(endpoint, addresses))
        self._tries.add(task)
        task.add_done_callback(self._tries.discard)

    async def _connect(self, endpoint: iroh.Endpoint, addresses: list[str]) -> None:
        """Connect to the host. Tries overlap, and the first to succeed ends the others."""
        with suppress(IrohError, TimeoutError):
            host = iroh.EndpointAddr(iroh.EndpointId.from_bytes(self._host_key), None, addresses)
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                connection = await endpoint.connect(host, _ALPN)
                stream = await connection.open_bi()
            for other in self._tries:
                if other is not asyncio.current_task():
                    other.cancel()
            self._tries.clear()
            link = QuicLink(connection, self.background, self.now)
            await self._serve(link, stream, MOST_FROM_HOST)
