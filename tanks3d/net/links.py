"""What a session needs of a network, whether real or simulated. No method here may block."""

import os
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tanks3d.net.code import Code


class Reach(NamedTuple):
    """How far a session may reach: to this computer, the local network or the internet."""

    internet: bool
    """Whether relays are used."""
    port: int = 0
    loopback: bool = False
    """Whether it keeps to this computer, and so neither announces a game nor looks for any."""
    relay: str = ""
    """The URL of a group's own relay. With none, the public relays and look-up are used."""
    host_addresses: tuple[str, ...] = ()
    """Where a guest has been told that the host is."""

    @classmethod
    def allowed(cls, internet: bool, port: int = 0, relay: str = "") -> "Reach":
        """The reach that is asked for, as far as the variable TANKS3D_NETWORK allows it.

        `lan` forbids the internet, and any other value keeps the game to this computer.
        """
        limit = os.environ.get("TANKS3D_NETWORK", "")
        if not limit:
            return cls(internet, port, relay=relay)
        return cls(internet=False, port=port, loopback=limit != "lan")

    def for_another_host(self) -> "Reach":
        """The same reach, without the port and the addresses that were meant for one host."""
        return self._replace(port=0, host_addresses=())


class Link(Protocol):
    """An encrypted connection."""

    is_for_watching: bool
    """The session sets it. Through a relay, such a link leaves room for the players'."""

    @property
    def key(self) -> bytes:
        """The other side's public key, which it has proved to be its own."""

    @property
    def origin(self) -> str:
        """The address that it came to a host from, if that is on the local network."""

    @property
    def is_trickling(self) -> bool:
        """Whether a long message is on its way, bit by bit, through a relay."""

    @property
    def closed(self) -> bool: ...

    def arrivals(self) -> list[tuple[float, bytes]]:
        """The messages since the last call, each with the time at which it came."""

    def send(self, data: bytes) -> None:
        """Send a message that arrives surely, and in order."""

    def toss(self, data: bytes) -> None:
        """Send a datagram, which arrives at once or never."""

    def close(self) -> None:
        """Close the connection, once what has been sent has arrived."""


class Wire(Protocol):
    """One computer's end of the network."""

    @property
    def key(self) -> bytes:
        """This side's public key."""

    @property
    def fault(self) -> str:
        """Why the wire cannot work at all, such as a port that is in use. Empty if it can."""

    @property
    def reach(self) -> Reach: ...

    @property
    def internet(self) -> bool:
        """Whether it was asked to use the internet."""

    @property
    def offline(self) -> bool:
        """Whether it cannot reach a relay or, if it is to use none, any network."""

    @property
    def addresses(self) -> Sequence[str]:
        """This computer's addresses on the local network, each with its port."""

    def now(self) -> float:
        """Seconds since the wire was made."""

    def new_links(self) -> list[Link]:
        """The connections that have been made since the last call."""

    def dial(self) -> None:
        """Try for a new connection to the host, unless a try has only just begun."""

    def use(self, code: Code) -> None:
        """Answer to another code from now on or, for a guest, dial it. A host's links close."""

    def close(self) -> None: ...
