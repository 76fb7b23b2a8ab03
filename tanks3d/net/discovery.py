"""Announcing a game on the local network, and finding those that are announced, by zeroconf."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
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
_NO_MULTICAST: Final = (OSError, RuntimeError, ZeroconfError)
"""The game can still be joined at its address, or through the internet."""


class Advert(Struct, array_like=True, frozen=True):
    """Anyone on the network can read it, so it holds nothing that lets them in."""

    key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    release: Short = RELEASE
    host: Name = ""
    mode: Short = ""
    open_seats: Annotated[int, Meta(ge=0, le=9)] = 0


class Found(NamedTuple):
    advert: Advert
    addresses: Sequence[str]


_ADVERTS: Final = msgspec.msgpack.Decoder(Advert)


def is_local(address: str) -> bool:
    """Whether it is an IPv4 address, with a port, that does not lead into the internet."""
    return "[" not in address and not ip_address(address.rpartition(":")[0]).is_global


async def announce(
    advert: Callable[[], Advert], places: Callable[[], Sequence[str]], until: asyncio.Event
) -> None:
    """`places` gives its IPv4 addresses, each with the one port."""
    with suppress(*_NO_MULTICAST):
        async with AsyncZeroconf() as zeroconf:
            told = None
            while not until.is_set():
                if (news := (advert(), places())) != told and news[1]:
                    if told:
                        await zeroconf.async_update_service(_service(*news))
                    else:  # the name is a random key's, so there is no need to probe for a clash
                        await zeroconf.async_register_service(
                            _service(*news), cooperating_responders=True
                        )
                    told = news
                await asyncio.sleep(0.2)


def _service(advert: Advert, places: Sequence[str]) -> AsyncServiceInfo:
    name = advert.key[:10].hex()
    return AsyncServiceInfo(
        _SERVICE,
        f"{name}.{_SERVICE}",
        port=int(places[0].rpartition(":")[2]),
        properties={"game": encode(advert)},
        server=f"tanks3d-{name}.local.",
        parsed_addresses=[place.rpartition(":")[0] for place in places],
    )


class Lookout:
    def __init__(self) -> None:
        self.games: list[Found] = []
        self._names: dict[str, None] = {}

    async def watch(self, until: asyncio.Event) -> None:
        with suppress(*_NO_MULTICAST):
            async with (
                AsyncZeroconf() as zeroconf,
                AsyncServiceBrowser(zeroconf.zeroconf, _SERVICE, handlers=[self._note]),
            ):
                while not until.is_set():
                    found = await asyncio.gather(*(_look_up(zeroconf, n) for n in self._names))
                    self.games = list(filter(None, found))
                    await asyncio.sleep(0.1)

    def _note(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            self._names.pop(name, None)
        elif len(self._names) < _MOST_GAMES:
            self._names[name] = None

    def in_background(self) -> Background:
        background: Background = Background(lambda: self.watch(background.stopping))
        background.start()
        return background


async def _look_up(zeroconf: AsyncZeroconf, name: str) -> Found | None:
    """Only local addresses count, so that an announcement cannot send us further afield."""
    with suppress(ZeroconfError):
        service = AsyncServiceInfo(_SERVICE, name)
        await service.async_request(zeroconf.zeroconf, 500)
        advert = decode(_ADVERTS, service.properties.get(b"game") or b"")
        everywhere = service.parsed_addresses(IPVersion.V4Only)
        addresses = list(filter(is_local, (f"{ip}:{service.port}" for ip in everywhere)))
        if advert and addresses and service.port:
            return Found(advert, addresses[:_MOST_ADDRESSES])
    return None
