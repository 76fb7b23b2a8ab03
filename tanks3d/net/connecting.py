"""Opening a session on the real network. Nothing touches a network before one of these calls."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tanks3d.errors import UserError
from tanks3d.net.code import Code
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.links import Reach, Wire
from tanks3d.net.own_code import OwnCode
from tanks3d.net.protocol import Place
from tanks3d.storage.identity import own_secret
from tanks3d.storage.seats import Seat
from tanks3d.text import tr

if TYPE_CHECKING:
    from tanks3d.net.discovery import Found, Lookout


def check_possible() -> None:
    if not find_spec("iroh"):
        raise UserError(
            tr(
                "Network play needs the iroh library, which is not installed. It is not made for "
                "Macs with Intel processors, nor for Windows on ARM."
            )
        )


def fresh_code() -> OwnCode:
    return OwnCode.fresh(own_secret())


def host(code: OwnCode, reach: Reach, places: Iterable[Place], takes_knocks: bool = True) -> Host:
    from tanks3d.net.discovery import Advert
    from tanks3d.net.host_wire import HostWire

    wire = HostWire(reach, code)
    session = Host(wire, code, places, takes_knocks)

    def advert() -> Advert:
        """This runs on the network's thread, so it reads the table, which is replaced whole."""
        table = session.table
        hosts = [place.seat for place in table.places if place.holder == "host"]
        name = hosts[0].name if hosts else ""
        open_seats = [place for place in table.places if place.holder == "open"]
        return Advert(wire.key, host=name, mode=table.mode, open_seats=len(open_seats))

    wire.advert = advert
    return session


def wire_to(host: Code | bytes, reach: Reach, addresses: Sequence[str] = ()) -> Wire:
    """A guest's wire, to the host who has that code or that public key."""
    from tanks3d.net.guest_wire import GuestWire

    return GuestWire(reach, host, addresses)


def join(code: Code, reach: Reach, people: Sequence[Seat], addresses: Sequence[str] = ()) -> Guest:
    return Guest(wire_to(code, reach, addresses), people, code, own_secret())


def knock(found: "Found", people: Sequence[Seat]) -> Guest:
    """Ask, with no code, to be let into a game that was found on the local network."""
    wire = wire_to(found.advert.key, Reach.allowed(internet=False), found.addresses)
    return Guest(wire, people, None, own_secret())


@contextmanager
def looking_around() -> Iterator["Lookout"]:
    """Look for games on the local network, for as long as the `with` block lasts."""
    from tanks3d.net.discovery import Lookout

    lookout = Lookout()
    background = None
    if not Reach.allowed(internet=False).loopback:
        background = lookout.in_background()
    try:
        yield lookout
    finally:
        if background:
            background.stop()
