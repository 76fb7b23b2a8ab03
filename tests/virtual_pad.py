"""A pad that SDL itself makes up, so that all of the real path is used but the hardware."""

import ctypes

from tanks3d.sdl import sdl2

BUTTONS = ["a", "b", "x", "y", "back", "guide", "start", "ls", "rs", "lb", "rb"]
BUTTONS += ["up", "down", "left", "right"]
DUALSENSE = (0x054C, 0x0CE6)
RUMBLE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class VirtualPad:
    def __init__(self, model=(0, 0), known=True):
        self.rumbles = []
        self._on_rumble = RUMBLE(lambda _, heavy, light: self.rumbles.append(light) or 0)
        self._description = wanted = sdl2.SDL_VirtualJoystickDesc()
        wanted.version = 1
        wanted.vendor_id, wanted.product_id = model
        wanted.type, wanted.naxes, wanted.nbuttons = (1, 6, 15) if known else (4, 2, 10)
        field = type(wanted).Rumble.offset
        pointer = ctypes.cast(self._on_rumble, ctypes.c_void_p).value
        ctypes.c_void_p.from_buffer(wanted, field).value = pointer
        self.plug()

    def plug(self):
        self._stick = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(self._description))

    def unplug(self):
        if self._stick:
            instance = sdl2.SDL_JoystickInstanceID(self._stick)
            indices = range(sdl2.SDL_NumJoysticks())
            index = next(n for n in indices if sdl2.SDL_JoystickGetDeviceInstanceID(n) == instance)
            sdl2.SDL_JoystickClose(self._stick)
            sdl2.SDL_JoystickDetachVirtual(index)
            self._stick = None

    def set(self, button, down):
        number = button if isinstance(button, int) else BUTTONS.index(button)
        sdl2.SDL_JoystickSetVirtualButton(self._stick, number, down)
        sdl2.SDL_JoystickUpdate()

    def tap(self, button):
        self.set(button, True)
        self.set(button, False)

    def lean(self, right, up):
        for axis, value in enumerate((right, -up)):
            sdl2.SDL_JoystickSetVirtualAxis(self._stick, axis, int(value * 32767))
