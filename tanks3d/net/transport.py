"""The real network, through iroh: encryption, hole punching and relays are all its work."""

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
from tanks3d.net.discovery import Advert, Lookout, announce, is_local
from tanks3d.net.links import Link, Reach
from tanks3d.net.protocol import MOST_FROM_GUEST, MOST_FROM_HOST
from tanks3d.net.quic_link import PARTING_SECONDS, QuicLink
from tanks3d.net.throttle import Throttle
from tanks3d.text import tr

_ALPN: Final = b"tanks3d"
_HANDSHAKE_SECONDS: Final = 10
_DIAL_SECONDS: Final = 2
_MOST_CONNECTIONS: Final = 24
_TRIES: Final = 10, 1.0
"""From one address: at once, and then each second."""


def public_key(secret: bytes) -> bytes:
    return iroh.SecretKey.from_bytes(secret).public().to_bytes()


class _Wire:
    def __init__(self, reach: Reach, secret: bytes) -> None:
        self.key, self.internet = public_key(secret), reach.internet
        self.fault, self.offline = "", not reach.loopback
        self.addresses: Sequence[str] = ()
        self._reach, self._secret, self._born = reach, secret, time.perf_counter()
        self._new: deque[Link] = deque()
        self._links: set[QuicLink] = set()
        self._endpoint: iroh.Endpoint | None = None
        self.background = Background(self._main)
        self.background.start()

    def now(self) -> float:
        return time.perf_counter() - self._born

    def new_links(self) -> list[Link]:
        return [self._new.popleft() for _ in range(len(self._new))]

    def dial(self) -> None:
        pass

    def close(self) -> None:
        self.background.stop()

    async def _main(self) -> None:
        try:
            self._endpoint = endpoint = await self._bind()
        except IrohError as error:
            self.fault = tr(
                "Could not open port {port}; try another. The system says: {cause}",
                port=self._reach.port,
                cause=error.message(),
            )
            return
        self.background.spawn(self._watch_addresses(endpoint))
        if self.internet:
            self.background.spawn(self._get_online(endpoint))
        local_work = self.background.spawn(self._work(endpoint))
        await self.background.stopping.wait()
        for link in self._links:
            link.part()
        with suppress(TimeoutError, IrohError):
            async with asyncio.timeout(PARTING_SECONDS + 1):
                while self._links:
                    await asyncio.sleep(0.02)
                await asyncio.wait([local_work], timeout=0.6)
                await asyncio.wait_for(endpoint.close(), 1)
        self._endpoint = None

    async def _bind(self) -> iroh.Endpoint:
        reach, builder = self._reach, iroh.EndpointBuilder()  # type: ignore[no-untyped-call]
        if reach.internet:
            builder.apply_n0()
        else:
            builder.apply_minimal()
            builder.relay_mode(iroh.RelayMode.disabled())
        builder.secret_key(self._secret)
        builder.bind_addr(f"{'127.0.0.1' if reach.loopback else '0.0.0.0'}:{reach.port}")
        if reach.loopback and _has_ipv6_loopback():
            builder.bind_addr("[::1]:0")
        return await builder.bind()

    async def _watch_addresses(self, endpoint: iroh.Endpoint) -> None:
        bound = next(one for one in endpoint.bound_sockets() if "[" not in one)
        port = bound[bound.index(":") :]
        while True:
            known = endpoint.addr().direct_addresses()
            self.addresses = [one for one in known if one.endswith(port) and is_local(one)]
            if not self.internet and not self._reach.loopback:
                self.offline = all(one.startswith(("127.", "[")) for one in known)
            await asyncio.sleep(1 if self.addresses else 0.05)

    async def _get_online(self, endpoint: iroh.Endpoint) -> None:
        await endpoint.online()
        self.offline = False

    def _work(self, endpoint: iroh.Endpoint) -> Job:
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


class HostWire(_Wire):
    def __init__(self, reach: Reach, secret: bytes) -> None:
        self.advert: Callable[[], Advert] = lambda: Advert(self.key)
        self._guests: set[asyncio.Task[None]] = set()
        self._tries_from = lru_cache(1024)(lambda origin: Throttle(*_TRIES))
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
                # Through a relay there is only a key to go by, and keys are free.
                address = getattr(origin, "addr", "").rpartition(":")[0]
                room = len(self._guests) < _MOST_CONNECTIONS
                if (
                    room
                    and self._is_in_reach(address)
                    and self._tries_from(address).allows(self.now())
                ):
                    self._guests.add(task := self.background.spawn(self._greet(incoming)))
                    task.add_done_callback(self._guests.discard)
                else:
                    await incoming.refuse()

    def _is_in_reach(self, address: str) -> bool:
        """A router may be forwarding the port."""
        return self.internet or (bool(address) and not ip_address(address.strip("[]")).is_global)

    async def _greet(self, incoming: iroh.Incoming) -> None:
        with suppress(IrohError, TimeoutError):
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                connection = await (await incoming.accept()).connect()
                connection.set_receive_window(64 * MOST_FROM_GUEST)
                stream = await connection.accept_bi()
            link = QuicLink(connection, self.background, self.now)
            await self._serve(link, stream, MOST_FROM_GUEST)


class GuestWire(_Wire):
    def __init__(self, reach: Reach, host_key: bytes, addresses: Sequence[str] = ()) -> None:
        """With no addresses it looks on the local network, and on the internet if it may."""
        self._host_key, self._given, self._lookout = host_key, addresses, Lookout()
        self._tried: tuple[float, Sequence[str]] = (-_DIAL_SECONDS, ())
        self._tries: set[asyncio.Task[None]] = set()
        super().__init__(reach, iroh.SecretKey.generate().to_bytes())

    async def _work(self, endpoint: iroh.Endpoint) -> None:
        if not self._given and not self._reach.loopback:
            await self._lookout.watch(self.background.stopping)

    def dial(self) -> None:
        found = [game for game in self._lookout.games if game.advert.key == self._host_key]
        addresses = self._given or (found[0].addresses if found else ())
        due = self.now() > self._tried[0] + _DIAL_SECONDS or addresses != self._tried[1]
        if due and self._endpoint and (addresses or self._reach.internet):
            self._tried = self.now(), addresses
            self.background.call(self._try, self._endpoint, list(addresses))

    def _try(self, endpoint: iroh.Endpoint, addresses: list[str]) -> None:
        self._tries.add(task := self.background.spawn(self._connect(endpoint, addresses)))
        task.add_done_callback(self._tries.discard)

    async def _connect(self, endpoint: iroh.Endpoint, addresses: list[str]) -> None:
        """Tries overlap, and the first to succeed ends the others."""
        with suppress(IrohError, TimeoutError):
            host = iroh.EndpointAddr(iroh.EndpointId.from_bytes(self._host_key), None, addresses)
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                connection = await endpoint.connect(host, _ALPN)
                stream = await connection.open_bi()
            others, self._tries = self._tries - {asyncio.current_task()}, set()
            for other in filter(None, others):
                other.cancel()
            link = QuicLink(connection, self.background, self.now)
            await self._serve(link, stream, MOST_FROM_HOST)
