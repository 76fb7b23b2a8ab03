"""After a host is gone: watching for someone to open a room that the guests can follow them to."""

from collections.abc import Mapping
from typing import Final

from tanks3d.net.links import Wire
from tanks3d.net.protocol import Heir

_DIAL_SECONDS: Final = 3
_SCOUTING_SECONDS: Final = 600
"""After this long it stops, so that a forgotten window does not go on calling the relays."""


class Scout:
    """Dials each of those who might host, until one answers. It never asks to be let in."""

    def __init__(self, wires: Mapping[Heir, Wire]) -> None:
        self.found: Heir | None = None
        self._wires = dict(wires)
        self._dial_at = 0.0

    def look(self) -> None:
        """Call it on every frame."""
        if not self._wires:
            return
        now = max(wire.now() for wire in self._wires.values())
        if now >= self._dial_at:
            self._dial_at = now + _DIAL_SECONDS
            for wire in self._wires.values():
                wire.dial()
        for heir, wire in self._wires.items():
            if wire.new_links():
                self.found = heir
        if self.found or now > _SCOUTING_SECONDS:
            self.close()

    def close(self) -> None:
        for wire in self._wires.values():
            wire.close()
        self._wires = {}
