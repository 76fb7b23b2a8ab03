"""Opening iroh's endpoints. An endpoint is a socket with a key, and a connection to a relay."""

import asyncio
import socket
from contextlib import suppress
from typing import Final

import iroh
from iroh import IrohError

from tanks3d.net.links import Reach

PLAIN_PROTOCOL: Final = b"tanks3d"
"""The name of our protocol in the TLS handshake, for those who have no code."""
_RELAY_ANSWER_SECONDS: Final = 0.2
_CALLING_SECONDS: Final = 0.5


def public_key(secret: bytes) -> bytes:
    return iroh.SecretKey.from_bytes(secret).public().to_bytes()


def protocol_with(password: bytes) -> bytes:
    """The protocol's name for those who know the code. A host sees it in their first packet."""
    return PLAIN_PROTOCOL + b"/" + password


def relays_of(reach: Reach) -> list[str]:
    """Every relay at which a host may be waiting."""
    if not reach.internet:
        return []
    if reach.relay:
        return [reach.relay]
    return iroh.RelayMode.default_mode().relay_map().urls()


async def open_endpoint(reach: Reach, secret: bytes) -> iroh.Endpoint:
    builder = iroh.EndpointBuilder()  # type: ignore[no-untyped-call]
    if not reach.internet:
        builder.apply_minimal()
        builder.relay_mode(iroh.RelayMode.disabled())
    elif reach.relay:
        builder.apply_minimal()
        builder.relay_mode(iroh.RelayMode.custom_from_urls([reach.relay]))
    else:
        builder.apply_n0()  # the relays and address look-up of iroh's makers
    builder.secret_key(secret)
    ip = "127.0.0.1" if reach.loopback else "0.0.0.0"
    builder.bind_addr(f"{ip}:{reach.port}")
    if reach.loopback and _has_ipv6_loopback():
        builder.bind_addr("[::1]:0")
    return await builder.bind()


async def close_endpoint(endpoint: iroh.Endpoint, seconds: float) -> None:
    """Close it, and wait no longer than that for peers that will never answer."""
    with suppress(TimeoutError, IrohError):
        await asyncio.wait_for(endpoint.close(), seconds)


async def connected_relay(endpoint: iroh.Endpoint) -> str:
    """The URL of the relay at which an endpoint can be reached now. Empty if there is none."""
    try:
        await asyncio.wait_for(endpoint.online(), _RELAY_ANSWER_SECONDS)
    except TimeoutError:
        return ""
    return endpoint.addr().relay_url() or ""


async def call_at_relay(endpoint: iroh.Endpoint, relay: str) -> None:
    """Make an endpoint connect to a relay at once, by dialling a key that nobody has.

    Left to itself, iroh first measures every relay, which takes three seconds if UDP is blocked.
    """
    nobody = iroh.EndpointAddr(iroh.SecretKey.generate().public(), relay, [])
    with suppress(TimeoutError, IrohError):
        await asyncio.wait_for(endpoint.connect(nobody, PLAIN_PROTOCOL), _CALLING_SECONDS)


def _has_ipv6_loopback() -> bool:
    with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
        probe.bind(("::1", 0))
        return True
    return False
