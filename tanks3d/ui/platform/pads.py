"""Gamepads, through SDL, as named controls such as `pad1 up` or `pad2 a`."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final
from zlib import crc32

from tanks3d import sdl
from tanks3d.sdl import sdl2

MOST_PADS: Final = 8
_BUTTONS: Final = {
    0: "a", 1: "b", 2: "x", 3: "y", 4: "back", 6: "start", 7: "ls", 8: "rs", 9: "lb", 10: "rb",
    11: "up", 12: "down", 13: "left", 14: "right",
}  # fmt: skip
_LEFT_X, _LEFT_Y = 0, 1
_TRIGGERS: Final = {4: "lt", 5: "rt"}
"""All by SDL's numbers."""
_FULL_TILT: Final = 32767
_ENGAGE: Final = 0.5
_STICKINESS: Final = 0.18
"""Favours the present direction, so that a stick near a diagonal does not flutter."""

_XBOX: Final = {"back": "Back", "start": "Start"}
_PLAYSTATION: Final = {
    "a": "×", "b": "○", "x": "□", "y": "△", "back": "Share", "start": "Options",
    "lb": "L1", "rb": "R1", "lt": "L2", "rt": "R2", "ls": "L3", "rs": "R3",
}  # fmt: skip
_NINTENDO: Final = {"back": "-", "start": "+", "lb": "L", "rb": "R", "lt": "ZL", "rt": "ZR"}
_MARKINGS: Final = dict.fromkeys((3, 4, 7), _PLAYSTATION) | dict.fromkeys(
    (5, 11, 12, 13), _NINTENDO
)
"""By SDL's type of controller."""
_ARROWS: Final = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


@dataclass(eq=False)
class Pad:
    name: str
    """`pad1` and so on. One that is plugged in again gets the name that it had."""
    handle: Any
    instance: int
    markings: dict[str, str]
    fingerprint: str
    """Of its model and serial number. Pads that report no serial number share their model's."""
    buttons: set[str] = field(default_factory=set)
    axes: dict[int, float] = field(default_factory=dict)
    lean: str = ""

    def label(self, button: str) -> str:
        """What is printed on it."""
        return _ARROWS.get(button) or self.markings.get(button, button.upper())

    def tilt(self, axis: int, value: float) -> None:
        self.axes[axis] = value
        x, y = self.axes.get(_LEFT_X, 0), self.axes.get(_LEFT_Y, 0)
        leans = {"up": -y, "down": y, "left": -x, "right": x}
        if self.lean:
            leans[self.lean] += _STICKINESS
        strongest = max(leans, key=leans.__getitem__)
        self.lean = strongest if leans[strongest] > _ENGAGE else ""

    def held(self) -> set[str]:
        triggers = {name for axis, name in _TRIGGERS.items() if self.axes.get(axis, 0) > _ENGAGE}
        return {f"{self.name} {name}" for name in (*self.buttons, *triggers, self.lean) if name}


def _teach_plain_layout(index: int) -> None:
    """For a pad that SDL does not know, such as a cheap copy of the NES's."""
    if not (joystick := sdl2.SDL_JoystickOpen(index)):
        return
    buttons = sdl2.SDL_JoystickNumButtons(joystick)
    ways = ["leftx:a0", "lefty:a1"] * (sdl2.SDL_JoystickNumAxes(joystick) >= 2)
    if sdl2.SDL_JoystickNumHats(joystick):
        ways += ["dpup:h0.1", "dpright:h0.2", "dpdown:h0.4", "dpleft:h0.8"]
    sdl2.SDL_JoystickClose(joystick)
    if ways and buttons >= 2:
        names = ["a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"]
        names = [*names[: max(buttons - 2, 2)], "back", "start"][:buttons]
        guid = ctypes.create_string_buffer(33)
        sdl2.SDL_JoystickGetGUIDString(sdl2.SDL_JoystickGetDeviceGUID(index), guid, len(guid))
        entries = [f"{name}:b{number}" for number, name in enumerate(names)]
        sdl2.SDL_GameControllerAddMapping(
            ",".join([guid.value.decode(), "Plain pad", *entries, *ways]).encode()
        )


class Pads:
    def __init__(self) -> None:
        self.plugged: dict[str, Pad] = {}
        self.unplugged = False
        """Whether one went during the latest `poll`."""
        self._last_owners: dict[str, object] = {}
        if sdl.start(sdl2.SDL_INIT_GAMECONTROLLER):
            for index in range(sdl2.SDL_NumJoysticks()):
                self._plug(index)

    @property
    def fingerprints(self) -> dict[str, str]:
        return {name: pad.fingerprint for name, pad in self.plugged.items()}

    def close(self) -> None:
        for pad in self.plugged.values():
            sdl2.SDL_GameControllerClose(pad.handle)
        self.plugged = {}

    def poll(self) -> Iterator[set[str]]:
        """All that is held, after each change: a tap within one frame shows too."""
        self.unplugged = False
        sdl2.SDL_PumpEvents()
        for event in sdl.events(sdl2.SDL_JOYAXISMOTION, sdl2.SDL_FINGERDOWN - 1):
            if event.type == sdl2.SDL_JOYDEVICEADDED:
                self._plug(event.jdevice.which)
            elif pad := self._with_instance(event.jdevice.which):
                self._note(pad, event)
                yield {control for pad in self.plugged.values() for control in pad.held()}

    def rumble(self, name: str, strength: float, seconds: float) -> None:
        if pad := self.plugged.get(name):
            heavy, light = int(0xFFFF * strength**2), int(0xFFFF * strength)
            sdl2.SDL_GameControllerRumble(pad.handle, heavy, light, int(seconds * 1000))

    def _with_instance(self, instance: int) -> Pad | None:
        return next((pad for pad in self.plugged.values() if pad.instance == instance), None)

    def _note(self, pad: Pad, event: Any) -> None:
        match event.type:
            case sdl2.SDL_CONTROLLERBUTTONDOWN:
                pad.buttons.add(_BUTTONS.get(event.cbutton.button, ""))
            case sdl2.SDL_CONTROLLERBUTTONUP:
                pad.buttons.discard(_BUTTONS.get(event.cbutton.button, ""))
            case sdl2.SDL_CONTROLLERAXISMOTION:
                pad.tilt(event.caxis.axis, event.caxis.value / _FULL_TILT)
            case sdl2.SDL_JOYDEVICEREMOVED:
                sdl2.SDL_GameControllerClose(self.plugged.pop(pad.name).handle)
                self.unplugged = True

    def _plug(self, index: int) -> None:
        instance = sdl2.SDL_JoystickGetDeviceInstanceID(index)
        free = [name for n in range(MOST_PADS) if (name := f"pad{n + 1}") not in self.plugged]
        if instance < 0 or self._with_instance(instance) or not free:
            return
        if not sdl2.SDL_IsGameController(index):
            _teach_plain_layout(index)
        if not (handle := sdl2.SDL_GameControllerOpen(index)):
            return
        model = bytes(sdl2.SDL_JoystickGetDeviceGUID(index).data)
        identity = model, sdl2.SDL_GameControllerGetSerial(handle)
        owners = self._last_owners
        name = min(free, key=lambda name: (owners.get(name) != identity, name in owners))
        markings = _MARKINGS.get(sdl2.SDL_GameControllerGetType(handle), _XBOX)
        fingerprint = f"{crc32(repr(identity).encode()):08x}"
        self.plugged[name] = Pad(name, handle, instance, markings, fingerprint)
        owners[name] = identity
