"""Announcing a game on the local network, and finding those that are announced, by zeroconf."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network
from time import monotonic
from typing import Annotated, Final, NamedTuple

import msgspec
from msgspec import Meta, Struct
from zeroconf import Error as ZeroconfError
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from tanks3d.net.background import Background
from tanks3d.net.protocol import RELEASE, Short, decode, encode
from tanks3d.storage.seats import Name

_SERVICE: Final = "_tanks3d._udp.local."
_MOST_GAMES: Final = 16
_MOST_ADDRESSES: Final = 8
_KEY_BYTES: Final = 32
_KEY_BYTES_IN_NAME: Final = 10
_ANNOUNCE_SECONDS: Final = 0.2
_LISTED_SECONDS: Final = 8
"""How long an announcement holds, and so how long a host that has crashed stays in the list."""
_REPEAT_SECONDS: Final = 3
_LOOK_SECONDS: Final = 0.1
_RESCAN_SECONDS: Final = 2
"""How often a lookout checks whether this computer has joined another network."""
_LOCAL_NETWORKS: Final = (
    ip_network("10.0.0.0/8"),
    ip_network("172.16.0.0/12"),
    ip_network("192.168.0.0/16"),
    ip_network("169.254.0.0/16"),
    ip_network("100.64.0.0/10"),
    ip_network("fc00::/7"),
    ip_network("fe80::/10"),
)
_LOOK_UP_MILLISECONDS: Final = 500
_NO_MULTICAST: Final = (OSError, RuntimeError, ZeroconfError)
"""These are passed over. The game can still be joined at its address, or over the internet."""


class Advert(Struct, array_like=True, frozen=True):
    """A game's announcement. Anyone on the network can read it, so it holds nothing secret."""

    key: Annotated[bytes, Meta(min_length=_KEY_BYTES, max_length=_KEY_BYTES)]
    release: Short = RELEASE
    host: Name = ""
    mode: Short = ""
    open_seats: Annotated[int, Meta(ge=0, le=9)] = 0


class Found(NamedTuple):
    advert: Advert
    addresses: Sequence[str]


_ADVERTS: Final = msgspec.msgpack.Decoder(Advert)


def ip_of(address: str) -> str:
    """The `10.0.0.1` of `10.0.0.1:4000`."""
    return address.rpartition(":")[0]


def port_of(address: str) -> int:
    return int(address.rpartition(":")[2])


def is_ipv6(address: str) -> bool:
    """Such an address is written `[::1]:4000`."""
    return address.startswith("[")


def is_local(address: str) -> bool:
    """Whether it is an IPv4 address, with a port, that does not lead into the internet."""
    return not is_ipv6(address) and not ip_address(ip_of(address)).is_global


def is_on_local_network(ip: str) -> bool:
    address = ip_address(ip)
    return address.is_loopback or any(address in network for network in _LOCAL_NETWORKS)


async def announce(
    get_advert: Callable[[], Advert],
    get_addresses: Callable[[], Sequence[str]],
    until: asyncio.Event,
) -> None:
    """Announce a game, again and again. Its addresses all have the same port."""
    while not get_addresses() and not until.is_set():
        await asyncio.sleep(_ANNOUNCE_SECONDS)
    with suppress(*_NO_MULTICAST):
        async with AsyncZeroconf() as zeroconf:
            announced: Found | None = None
            repeat_at = 0.0
            while not until.is_set():
                game = Found(get_advert(), get_addresses())
                if game.addresses and (game != announced or monotonic() > repeat_at):
                    await _announce_once(zeroconf, game, announced)
                    announced = game
                    repeat_at = monotonic() + _REPEAT_SECONDS
                await asyncio.sleep(_ANNOUNCE_SECONDS)


async def _announce_once(zeroconf: AsyncZeroconf, game: Found, before: Found | None) -> None:
    await zeroconf.async_update_interfaces()  # the computer may have joined a network since
    if before and before.advert.key == game.advert.key:
        await zeroconf.async_update_service(_service(game))
        return
    if before:
        await zeroconf.async_unregister_service(_service(before))
    # The name is a random key's, so there is no need to probe for a clash.
    await zeroconf.async_register_service(_service(game), cooperating_responders=True)


def _service(game: Found) -> AsyncServiceInfo:
    name = game.advert.key[:_KEY_BYTES_IN_NAME].hex()
    return AsyncServiceInfo(
        _SERVICE,
        f"{name}.{_SERVICE}",
        port=port_of(game.addresses[0]),
        properties={"game": encode(game.advert)},
        host_ttl=_LISTED_SECONDS,
        server=f"tanks3d-{name}.local.",
        parsed_addresses=[ip_of(address) for address in game.addresses],
    )


class Lookout:
    """Keeps a list of the games that are announced on the local network."""

    def __init__(self) -> None:
        self.games: list[Found] = []
        self._names: deque[str] = deque(maxlen=_MOST_GAMES)
        """Of the latest services that were announced. A crashed host never takes its name back."""

    async def watch(self, until: asyncio.Event) -> None:
        with suppress(*_NO_MULTICAST):
            async with (
                AsyncZeroconf() as zeroconf,
                AsyncServiceBrowser(zeroconf.zeroconf, _SERVICE, handlers=[self._note]),
            ):
                rescan_at = monotonic() + _RESCAN_SECONDS
                while not until.is_set():
                    if monotonic() > rescan_at:
                        await zeroconf.async_update_interfaces()
                        rescan_at = monotonic() + _RESCAN_SECONDS
                    look_ups = [_look_up(zeroconf, name) for name in self._names]
                    self.games = [game for game in await asyncio.gather(*look_ups) if game]
                    await asyncio.sleep(_LOOK_SECONDS)

    def _note(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            if name in self._names:
                self._names.remove(name)
        elif name not in self._names:
            self._names.append(name)

    def in_background(self) -> Background:
        background: Background = Background(lambda: self.watch(background.stopping))
        background.start()
        return background


async def _look_up(zeroconf: AsyncZeroconf, name: str) -> Found | None:
    """The game of that name. Only its local addresses count, so it cannot send us afield."""
    with suppress(ZeroconfError):
        service = AsyncServiceInfo(_SERVICE, name)
        if not await service.async_request(zeroconf.zeroconf, _LOOK_UP_MILLISECONDS):
            return None
        advert = decode(_ADVERTS, service.properties.get(b"game") or b"")
        announced = [f"{ip}:{service.port}" for ip in service.parsed_addresses(IPVersion.V4Only)]
        addresses = [address for address in announced if is_local(address)]
        if advert and addresses and service.port:
            return Found(advert, addresses[:_MOST_ADDRESSES])
    return None
