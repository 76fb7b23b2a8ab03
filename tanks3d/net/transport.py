"""The real `Wire`, through iroh, which does the encryption, the hole punching and the relays.

`host_wire.py` and `guest_wire.py` have what only one side does.

iroh takes 15 seconds or more to give a dead path or relay up, and until then it uses that path for
new connections too. So a wire that is cut off *renews* its endpoint: it opens another with the same
key, which knows no paths yet.
"""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import iroh
from iroh import IrohError

from tanks3d.net.background import Background
from tanks3d.net.discovery import is_ipv6, is_local, port_of
from tanks3d.net.endpoints import close_endpoint, connected_relay, open_endpoint, public_key
from tanks3d.net.links import Link, Reach
from tanks3d.net.quic_link import PARTING_SECONDS, POLL_SECONDS, QuicLink
from tanks3d.net.relay_share import RelayShare
from tanks3d.text import tr

HANDSHAKE_SECONDS: Final = 10
_WATCH_SECONDS: Final = 0.1
_OUTAGE_SECONDS: Final = 4
"""A wire that has had no relay for this long is offline. A renewal takes less."""
_CLOSING_SECONDS: Final = 1
_DISCARDING_SECONDS: Final = 0.3
"""How long an endpoint has to close: the last one, and one that is being replaced."""
_FREEING_SECONDS: Final = 3
"""How long a port may take to come free, once its endpoint is closed."""
_FREEING_SECONDS_WITHOUT_RELAY: Final = 10
"""Guests who were given the port may then have no other way to find the host."""
_LOCAL_WORK_SECONDS: Final = 0.6
"""How long closing waits for zeroconf, which has an announcement to take back."""


class IrohWire:
    """What both sides share: an endpoint on a background thread, and its links."""

    def __init__(self, reach: Reach, secret: bytes) -> None:
        self.key = public_key(secret)
        self.reach = reach
        self.internet = reach.internet
        self.fault = ""
        self.offline = not reach.loopback
        self.addresses: Sequence[str] = ()
        self._secret = secret
        self._made_at = time.perf_counter()
        self._new: deque[Link] = deque()
        self._links: set[QuicLink] = set()
        self._relay_share = RelayShare()
        self._endpoint: iroh.Endpoint | None = None
        self._opened_at = 0.0
        """When the present endpoint was opened."""
        self._relay = ""
        """The one at which the present endpoint can be reached, if any."""
        self._had_relay_at = float(-_OUTAGE_SECONDS)
        self.background = Background(self._main)
        self.background.start()

    def now(self) -> float:
        return time.perf_counter() - self._made_at

    def new_links(self) -> list[Link]:
        return [self._new.popleft() for _ in range(len(self._new))]

    def close(self) -> None:
        self.background.stop()

    # What each side adds

    async def _work_locally(self) -> None:
        """Announce the game on the local network, or look for it there, until the wire closes."""
        raise NotImplementedError

    def _take_up(self, endpoint: iroh.Endpoint) -> None:
        """Begin to use a new endpoint."""
        raise NotImplementedError

    def _needs_renewal(self) -> bool:
        raise NotImplementedError

    # The background thread

    async def _main(self) -> None:
        watching = self.background.spawn(self._watch())
        local_work = self.background.spawn(self._work_locally())
        await self.background.stopping.wait()
        watching.cancel()
        await self._part()
        await asyncio.wait([local_work], timeout=_LOCAL_WORK_SECONDS)
        if self._endpoint:
            await close_endpoint(self._endpoint, _CLOSING_SECONDS)
        self._endpoint = None

    async def _part(self) -> None:
        """Close every link, once its last messages have arrived or had their time to."""
        for link in self._links:
            link.part()
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS):
                while not self._all_links_are_dead:
                    self._relay_share.share_out(self._links, self.now())
                    await asyncio.sleep(POLL_SECONDS)

    @property
    def _all_links_are_dead(self) -> bool:
        return all(link.is_dead for link in self._links)

    async def _watch(self) -> None:
        """Keep a working endpoint open, and what is known of the network up to date."""
        try:
            await self._open()
            while True:
                await self._survey()
                self._relay_share.share_out(self._links, self.now())
                if self._needs_renewal():
                    await self._renew()
                await asyncio.sleep(_WATCH_SECONDS)
        except IrohError as error:
            self.fault = tr(
                "Could not open port {port}; try another. The system says: {cause}",
                port=self.reach.port,
                cause=error.message(),
            )

    async def _open(self) -> None:
        self._endpoint = await open_endpoint(self.reach, self._secret)
        self._opened_at = self.now()
        self._relay = ""
        self._take_up(self._endpoint)

    async def _renew(self) -> None:
        assert self._endpoint
        await self._part()
        for link in self._links:
            link.cut()
        self._links.clear()
        self.background.spawn(close_endpoint(self._endpoint, _DISCARDING_SECONDS))
        self._endpoint = None
        # A port of the player's choosing must wait until the old endpoint has let go of it.
        patience = _FREEING_SECONDS if self.internet else _FREEING_SECONDS_WITHOUT_RELAY
        give_up_at = self.now() + patience
        while self.now() < give_up_at:
            with suppress(IrohError):
                await self._open()
                return
            await asyncio.sleep(_WATCH_SECONDS)
        self.reach = self.reach._replace(port=0)  # another port is better than no game
        await self._open()

    async def _survey(self) -> None:
        """Bring `addresses` and `offline` up to date."""
        endpoint = self._endpoint
        assert endpoint
        port = next(port_of(bound) for bound in endpoint.bound_sockets() if not is_ipv6(bound))
        known = endpoint.addr().direct_addresses()
        self.addresses = [each for each in known if is_local(each) and port_of(each) == port]
        if self.internet:
            self._relay = await connected_relay(endpoint)
            if self._relay:
                self._had_relay_at = self.now()
            self.offline = self.now() - self._had_relay_at > _OUTAGE_SECONDS
        elif not self.reach.loopback:
            self.offline = all(is_ipv6(each) or each.startswith("127.") for each in known)

    async def _serve(self, link: QuicLink, stream: iroh.BiStream, longest: int) -> None:
        self._links.add(link)
        self._new.append(link)
        await link.run(stream, longest)
        self._links.discard(link)
