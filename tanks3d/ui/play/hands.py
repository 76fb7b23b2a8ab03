"""The keys and pads in the hands of the people at this computer, as they steer their seats."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Final

from tanks3d.match.seating import Seating
from tanks3d.match.steering import Steering
from tanks3d.rules.buttons import FACING_NAMES, Command
from tanks3d.rules.game import AnyEvent, AnyStage
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.watching import WatchingScreen

_SHORTEST_RUMBLE: Final = 0.05
_EXTRA_RUMBLE: Final = 0.4
"""Seconds. The strongest rumble lasts for both together."""


class _Person(Steering):
    """The source of commands for one seat. Which way is "up" depends on the camera."""

    def __init__(self, screen: WatchingScreen, seat: int) -> None:
        super().__init__()
        self._screen = screen
        self._seat = seat

    def follow_view(self) -> None:
        rig = self._screen.scene.rig
        self.riding = rig.riding
        self.quarter_turns = rig.quarter_turns
        self.hold_to_fire = self._screen.app.settings.hold_to_fire

    def command(self, stage: AnyStage) -> Command:
        self.follow_view()
        return self._screen.scene.command(self._seat, self)


class Hands:
    """Passes each press to the seat that its device steers, and makes that seat's pad rumble."""

    def __init__(self, screen: WatchingScreen, seating: Seating, seats: Sequence[int]) -> None:
        self._screen = screen
        self._app = screen.app
        self._seating = seating
        self.sources = {seat: _Person(screen, seat) for seat in seats}

    def give_out_pads(self) -> None:
        """Find a seat for each pad that has been plugged in since the last call."""
        self._seating.devices.give_out_pads(self._app.devices.pads.fingerprints)

    def on_press(self, control: str) -> bool:
        """True if the press steers or fires for one of the seats."""
        self.give_out_pads()
        device, action = play_action(control, self._app.settings)
        seat = self._seating.devices.seat_of(device)
        if seat is None or seat not in self.sources:
            return False
        person = self.sources[seat]
        if action in FACING_NAMES:
            person.follow_view()
            person.press_direction(control, FACING_NAMES.index(action))
            return True
        if action == "fire" or control == self._screen.scene.fire_button:
            person.press_fire(control)
            return True
        return False

    def on_release(self, control: str) -> None:
        for person in self.sources.values():
            person.release(control)

    def let_go(self) -> None:
        for person in self.sources.values():
            person.release_all()

    def rumble(self, events: Sequence[AnyEvent]) -> None:
        pads = self._app.devices.pads
        if not (self._app.settings.rumble and pads.plugged):
            return
        # A pad's last rumble replaces the others, so the strongest goes last.
        for seat, strength in sorted(self._screen.scene.rumbles(events), key=itemgetter(1)):
            seconds = _SHORTEST_RUMBLE + _EXTRA_RUMBLE * strength**2
            for name in self._pads_held_by(seat):
                pads.rumble(name, strength, seconds)

    def _pads_held_by(self, seat: int) -> list[str]:
        devices = self._app.devices
        pads = list(devices.pads.plugged.values())
        if len(self.sources) == 1:  # a lone player owns every pad, but holds only one
            pads = [pad for pad in pads if pad is devices.pad_in_use]
        return [pad.name for pad in pads if self._seating.devices.seat_of(pad.name) == seat]
