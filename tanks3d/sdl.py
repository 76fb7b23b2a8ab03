"""SDL, for pads and sound alone. The window and its events stay Panda3D's."""

import warnings
from collections.abc import Iterator
from typing import Any

warnings.filterwarnings("ignore", "Using SDL2 binaries from")

import sdl2  # noqa: E402
from sdl2 import sdlmixer  # noqa: E402

__all__ = ["events", "sdl2", "sdlmixer", "start"]

_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",
    # SDL has no window here, so to it the game is always in the background.
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    # Windows: with no window of SDL's, only a thread of its own hears of new pads. And raw input
    # goes to one listener in a process, which Panda3D is already.
    "SDL_JOYSTICK_THREAD": "1",
    "SDL_JOYSTICK_RAWINPUT": "0",
    "SDL_JOYSTICK_HIDAPI_PS4_RUMBLE": "1",
    "SDL_JOYSTICK_HIDAPI_PS5_RUMBLE": "1",
    "SDL_AUDIO_DEVICE_APP_NAME": "Tanks 3D",
}


def start(subsystem: int) -> bool:
    """Starts one part of SDL, such as its audio, and says whether that worked."""
    for name, value in _HINTS.items():
        sdl2.SDL_SetHint(name.encode(), value.encode())
    return bool(sdl2.SDL_InitSubSystem(subsystem) == 0)


def events(first: int, last: int) -> Iterator[Any]:
    """Takes the waiting events of these types, and leaves the others to their own reader."""
    event = sdl2.SDL_Event()
    while sdl2.SDL_PeepEvents(event, 1, sdl2.SDL_GETEVENT, first, last) > 0:
        yield event
