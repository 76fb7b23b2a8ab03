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
    sdl2.SDL_CONTROLLER_BUTTON_A: "a",
    sdl2.SDL_CONTROLLER_BUTTON_B: "b",
    sdl2.SDL_CONTROLLER_BUTTON_X: "x",
    sdl2.SDL_CONTROLLER_BUTTON_Y: "y",
    sdl2.SDL_CONTROLLER_BUTTON_BACK: "back",
    sdl2.SDL_CONTROLLER_BUTTON_START: "start",
    sdl2.SDL_CONTROLLER_BUTTON_LEFTSTICK: "ls",
    sdl2.SDL_CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    sdl2.SDL_CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    sdl2.SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_UP: "up",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_DOWN: "down",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_LEFT: "left",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_TRIGGERS: Final = {
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT: "lt",
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERRIGHT: "rt",
}
_FULL_TILT: Final = 32767
_FULL_RUMBLE: Final = 0xFFFF
_ENGAGE: Final = 0.5
"""How far a stick or trigger must move to count as pressed."""
_STICKINESS: Final = 0.18
"""Favours the present direction, so that a stick near a diagonal does not flutter."""
_FIRST_PAD_EVENT: Final = sdl2.SDL_JOYAXISMOTION
_LAST_PAD_EVENT: Final = sdl2.SDL_FINGERDOWN - 1

_PLAIN_BUTTONS: Final = (
    "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
)  # fmt: skip
_PLAIN_MENU_BUTTONS: Final = ("back", "start")
_FEWEST_BUTTONS: Final = 2
_GUID_BYTES: Final = 33

# What is printed on each make's buttons, where it is not our name in capitals.
_XBOX: Final = {"back": "Back", "start": "Start"}
_PLAYSTATION: Final = {
    "a": "×", "b": "○", "x": "□", "y": "△", "back": "Share", "start": "Options",
    "lb": "L1", "rb": "R1", "lt": "L2", "rt": "R2", "ls": "L3", "rs": "R3",
}  # fmt: skip
_NINTENDO: Final = {"back": "-", "start": "+", "lb": "L", "rb": "R", "lt": "ZL", "rt": "ZR"}
_MARKINGS: Final = {
    sdl2.SDL_CONTROLLER_TYPE_PS3: _PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_PS4: _PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_PS5: _PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: _NINTENDO,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT: _NINTENDO,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT: _NINTENDO,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: _NINTENDO,
}
_ARROWS: Final = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


@dataclass(eq=False)
class Pad:
    """One pad that is plugged in, and the state of its buttons."""

    name: str
    """`pad1` and so on. One that is plugged in again gets the name that it had."""
    handle: Any
    instance: int
    """SDL's number for it, which its events carry."""
    markings: dict[str, str]
    fingerprint: str
    """A digest of its model and serial number. Pads with no serial number share their model's."""
    buttons: set[str] = field(default_factory=set)
    axes: dict[int, float] = field(default_factory=dict)
    """How far each stick and trigger has moved, from -1 to 1, by SDL's number for it."""
    lean: str = ""
    """The direction that the left stick is pushed in, if any."""

    def label(self, button: str) -> str:
        """What is printed on that button."""
        return _ARROWS.get(button) or self.markings.get(button, button.upper())

    def tilt(self, axis: int, value: float) -> None:
        """Notes that a stick or trigger has moved."""
        self.axes[axis] = value
        x = self.axes.get(sdl2.SDL_CONTROLLER_AXIS_LEFTX, 0)
        y = self.axes.get(sdl2.SDL_CONTROLLER_AXIS_LEFTY, 0)
        leans = {"up": -y, "down": y, "left": -x, "right": x}
        if self.lean:
            leans[self.lean] += _STICKINESS
        strongest = max(leans, key=lambda direction: leans[direction])
        self.lean = strongest if leans[strongest] > _ENGAGE else ""

    def held(self) -> set[str]:
        """The controls that are down. The stick counts as the d-pad."""
        triggers = {name for axis, name in _TRIGGERS.items() if self.axes.get(axis, 0) > _ENGAGE}
        names = (*self.buttons, *triggers, self.lean)
        return {f"{self.name} {name}" for name in names if name}


def _teach_plain_layout(index: int) -> None:
    """Gives SDL a likely layout for a pad that it does not know, such as a copy of the NES's."""
    joystick = sdl2.SDL_JoystickOpen(index)
    if not joystick:
        return
    button_count = sdl2.SDL_JoystickNumButtons(joystick)
    steering = []
    if sdl2.SDL_JoystickNumAxes(joystick) >= 2:
        steering += ["leftx:a0", "lefty:a1"]
    if sdl2.SDL_JoystickNumHats(joystick):
        steering += ["dpup:h0.1", "dpright:h0.2", "dpdown:h0.4", "dpleft:h0.8"]
    sdl2.SDL_JoystickClose(joystick)
    if not steering or button_count < _FEWEST_BUTTONS:
        return

    # Back and Start come last, if the pad has buttons to spare for them.
    play_buttons = max(button_count - len(_PLAIN_MENU_BUTTONS), _FEWEST_BUTTONS)
    names = (_PLAIN_BUTTONS[:play_buttons] + _PLAIN_MENU_BUTTONS)[:button_count]
    buttons = [f"{name}:b{number}" for number, name in enumerate(names)]
    guid = ctypes.create_string_buffer(_GUID_BYTES)
    sdl2.SDL_JoystickGetGUIDString(sdl2.SDL_JoystickGetDeviceGUID(index), guid, len(guid))
    mapping = ",".join([guid.value.decode(), "Plain pad", *buttons, *steering])
    sdl2.SDL_GameControllerAddMapping(mapping.encode())


class Pads:
    """All the pads, as they are plugged in and pulled out."""

    def __init__(self) -> None:
        self.plugged: dict[str, Pad] = {}
        self.unplugged = False
        """Whether one was pulled out during the latest `poll`."""
        self._last_owners: dict[str, str] = {}
        """The fingerprint of the pad that last had each name."""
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
        """Gives the controls that are down after each change, so a tap within a frame shows."""
        self.unplugged = False
        sdl2.SDL_PumpEvents()
        for event in sdl.events(_FIRST_PAD_EVENT, _LAST_PAD_EVENT):
            if event.type == sdl2.SDL_JOYDEVICEADDED:
                self._plug(event.jdevice.which)
            elif pad := self._with_instance(event.jdevice.which):
                self._note(pad, event)
                yield {control for pad in self.plugged.values() for control in pad.held()}

    def rumble(self, name: str, strength: float, seconds: float) -> None:
        if pad := self.plugged.get(name):
            heavy_motor = int(_FULL_RUMBLE * strength**2)
            light_motor = int(_FULL_RUMBLE * strength)
            milliseconds = int(seconds * 1000)
            sdl2.SDL_GameControllerRumble(pad.handle, heavy_motor, light_motor, milliseconds)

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
        if instance < 0 or self._with_instance(instance) or len(self.plugged) == MOST_PADS:
            return
        if not sdl2.SDL_IsGameController(index):
            _teach_plain_layout(index)
        handle = sdl2.SDL_GameControllerOpen(index)
        if not handle:
            return
        model = bytes(sdl2.SDL_JoystickGetDeviceGUID(index).data)
        identity = model, sdl2.SDL_GameControllerGetSerial(handle)
        fingerprint = f"{crc32(repr(identity).encode()):08x}"
        name = self._name_for(fingerprint)
        markings = _MARKINGS.get(sdl2.SDL_GameControllerGetType(handle), _XBOX)
        self.plugged[name] = Pad(name, handle, instance, markings, fingerprint)
        self._last_owners[name] = fingerprint

    def _name_for(self, fingerprint: str) -> str:
        """A free name: the one that this pad had, or else one that no pad has had, or else any."""
        names = (f"pad{number}" for number in range(1, MOST_PADS + 1))
        free = [name for name in names if name not in self.plugged]
        its_own = [name for name in free if self._last_owners.get(name) == fingerprint]
        never_used = [name for name in free if name not in self._last_owners]
        return (its_own or never_used or free)[0]
