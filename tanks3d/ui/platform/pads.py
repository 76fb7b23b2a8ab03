"""Two gamepads, read by polling, as named controls such as `pad1 up` or `pad2 a`."""

from collections.abc import Iterable
from typing import Any, Final

from panda3d.core import InputDevice

_BUTTONS: Final = {
    "dpad_up": "up", "dpad_down": "down", "dpad_left": "left", "dpad_right": "right",
    "face_a": "a", "face_b": "b", "face_x": "x", "face_y": "y",
    "start": "start", "back": "back", "lshoulder": "lb", "rshoulder": "rb",
}  # fmt: skip
_STICK: Any = (InputDevice.Axis.left_x, InputDevice.Axis.left_y)
_ENGAGE: Final = 0.5
_STICKINESS: Final = 0.18
"""Favours the present direction, so that a stick near a diagonal does not flutter."""


class Pads:
    def __init__(self) -> None:
        self.seats: list[InputDevice | None] = [None, None]
        self._sticks: list[str | None] = [None, None]

    def seat(self, connected: Iterable[InputDevice]) -> bool:
        """Each pad keeps its seat while it is plugged in. True if one has been pulled out."""
        devices = list(connected)
        pulled = any(pad is not None and pad not in devices for pad in self.seats)
        self.seats = [pad if pad in devices else None for pad in self.seats]
        for device in devices:
            if device not in self.seats and None in self.seats:
                self.seats[self.seats.index(None)] = device
        return pulled

    def held(self) -> set[str]:
        controls = set()
        for seat, pad in enumerate(self.seats):
            if pad is not None:
                pad.poll()
                names = {_BUTTONS.get(b.handle.name) for b in pad.buttons if b.pressed}
                names.add(self._stick(seat, pad))
                controls |= {f"pad{seat + 1} {name}" for name in names if name}
        return controls

    def _stick(self, seat: int, pad: InputDevice) -> str | None:
        x, y = (pad.find_axis(axis).value for axis in _STICK)
        leans = {"up": y, "down": -y, "left": -x, "right": x}
        if present := self._sticks[seat]:
            leans[present] += _STICKINESS
        strongest = max(leans, key=leans.__getitem__)
        self._sticks[seat] = strongest if leans[strongest] > _ENGAGE else None
        return self._sticks[seat]
