"""Making one room of two, when several people carry on after the same host.

Each new host watches the others' codes, and moves to a room that ranks above its own. A room is
*settled* once it has a game running, or has stopped watching. So whoever comes later joins it.
A host who has lost every guest, as after a sleep, watches their codes in the same way.
"""

from typing import Final

from tanks3d.errors import printable
from tanks3d.net.host import Host
from tanks3d.net.protocol import Heir
from tanks3d.net.scout import Scout, Sighting
from tanks3d.text import tr

_SETTLING_SECONDS: Final = 15
"""A lobby stops watching when it has had guests for this long."""


class Rivalry:
    def __init__(self, host: Host, scout: Scout) -> None:
        self._host = host
        self._scout = scout
        self._alone_at = host.wire.now()
        """When the host last had no guests."""
        self._has_warned = False
        self._lost_heirs: list[Heir] = []
        host.reception.may_move = scout.is_looking

    def update(self) -> None:
        """Call it on every frame."""
        host = self._host
        self._watch_lost_guests()
        self._scout.look()
        if self._has_its_group():
            self._scout.stop()
        host.reception.may_move = self._scout.is_looking
        rival = self._scout.best
        if not rival or host.ended:
            return
        own = Sighting(Heir("", str(host.code)), is_settled=False)
        if host.runner:
            self._warn_of(rival)
        elif rival.rank > own.rank:
            host.move_to(rival.heir)

    def _watch_lost_guests(self) -> None:
        host = self._host
        lost = host.reception.lost_heirs
        if not host.visitors and lost != self._lost_heirs:
            self._lost_heirs = list(lost)
            self._has_warned = False
            self._scout.watch(lost, host.wire.reach.for_another_host())

    def _has_its_group(self) -> bool:
        host = self._host
        if not host.visitors:
            self._alone_at = host.wire.now()
            return False
        return host.runner is not None or host.wire.now() > self._alone_at + _SETTLING_SECONDS

    def _warn_of(self, rival: Sighting) -> None:
        """Nobody is taken out of a running game. A rival who is not settled will come here."""
        if rival.is_settled and not self._has_warned:
            self._has_warned = True
            name = printable(rival.heir.name)
            text = tr("{name} is hosting too. Go back to the lobby to join them.", name=name)
            self._host.notices.append(text)

    def end(self) -> None:
        self._scout.stop()
