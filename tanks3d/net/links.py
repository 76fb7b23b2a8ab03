"""What a session needs of a network. None of it may block."""

import os
from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Reach(NamedTuple):
    internet: bool
    """Whether public relays and their address look-up are used."""
    port: int = 0
    loopback: bool = False
    """Whether it keeps to this machine, and so neither announces nor looks around."""

    @classmethod
    def allowed(cls, internet: bool, port: int = 0) -> "Reach":
        """TANKS3D_NETWORK limits it to the `lan`, or with any other value to this machine."""
        limit = os.environ.get("TANKS3D_NETWORK", "")
        return cls(internet and not limit, port, limit not in ("", "lan"))


class Link(Protocol):
    """An encrypted connection."""

    @property
    def key(self) -> bytes:
        """The other side's public key, which it has proved to be its own."""

    @property
    def closed(self) -> bool: ...

    def arrivals(self) -> list[tuple[float, bytes]]:
        """The messages since the last call, each with the time at which it came."""

    def send(self, data: bytes) -> None:
        """Surely, and in order."""

    def toss(self, data: bytes) -> None:
        """At once or never."""

    def close(self) -> None:
        """After what has been sent."""


class Wire(Protocol):
    """One machine's end of the network."""

    @property
    def key(self) -> bytes: ...

    @property
    def fault(self) -> str:
        """Why it cannot work, if it cannot."""

    @property
    def internet(self) -> bool: ...

    @property
    def offline(self) -> bool:
        """Whether it has not reached the internet, or else any network."""

    @property
    def addresses(self) -> Sequence[str]:
        """Its own on the local network, each with its port."""

    def now(self) -> float:
        """Seconds since it was made."""

    def new_links(self) -> list[Link]: ...

    def dial(self) -> None:
        """A guest's: try for a new link to the host, unless a try is under way."""

    def close(self) -> None: ...
