"""Long loops for a channel, decoded a little on each frame, ahead of where they are playing.

SDL's mixer streams only one file at a time. While it decodes another Ogg whole, on whatever
thread, it stops the sound and every call to it. So Panda3D decodes these.
"""

import ctypes
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from panda3d.core import Datagram, Filename, MovieAudio

from tanks3d.errors import UserError
from tanks3d.sdl import sdl2
from tanks3d.sdl import sdlmixer as mix
from tanks3d.storage.source import Source
from tanks3d.text import tr

RATE: Final = 44_100
_LARGEST_FILE: Final = 32 << 20
_LONGEST_SECONDS: Final = 120
_RATES: Final = range(8_000, 192_001)
_SILENCE: Final = bytes(1 << 15)
"""Pushes the last samples out of the converter."""


def unreadable(path: Path) -> UserError:
    return UserError(tr("{path}: not a readable sound", path=path))


def sound_data(path: Path) -> bytes:
    return Source.from_file(path, most=_LARGEST_FILE).data


class _Samples(NamedTuple):
    format: int
    channels: int
    rate: int
    frames: int
    read: Callable[[int], bytes]
    """The next so many frames."""


def _ogg(path: Path) -> _Samples:
    if not (cursor := MovieAudio.get(Filename.from_os_specific(str(path))).open()):
        raise unreadable(path)

    def read(frames: int) -> bytes:
        cursor.read_samples(frames, piece := Datagram())
        return piece.get_message()

    rate = cursor.audio_rate()
    frames = round(cursor.length() * rate)
    return _Samples(sdl2.AUDIO_S16LSB, cursor.audio_channels(), rate, frames, read)


def _wav(path: Path) -> _Samples:
    data, spec = sound_data(path), sdl2.SDL_AudioSpec(0, 0, 0, 0)
    start, size = ctypes.POINTER(ctypes.c_uint8)(), ctypes.c_uint32()
    if not sdl2.SDL_LoadWAV_RW(sdl2.SDL_RWFromConstMem(data, len(data)), 1, spec, start, size):
        raise unreadable(path)
    samples = io.BytesIO(ctypes.string_at(start, size.value))
    sdl2.SDL_FreeWAV(start)
    width = sdl2.SDL_AUDIO_BITSIZE(spec.format) // 8 * spec.channels
    return _Samples(
        spec.format,
        spec.channels,
        spec.freq,
        size.value // width,
        lambda n: samples.read(n * width),
    )


class Loop:
    def __init__(self, path: Path) -> None:
        self._source = source = _ogg(path) if path.suffix == ".ogg" else _wav(path)
        if source.rate not in _RATES or source.frames * RATE < source.rate:
            raise unreadable(path)
        self.seconds = source.frames / source.rate
        if self.seconds > _LONGEST_SECONDS or source.channels > 2:
            raise UserError(
                tr(
                    "{path}: it must be mono or stereo, and at most {most} seconds long",
                    path=path,
                    most=_LONGEST_SECONDS,
                )
            )
        self._unread = source.frames

    def open(self) -> Any:
        """Gives SDL's chunk, silent until decoded. From here on it must be closed."""
        self._buffer = self._unfilled = np.zeros(round(self.seconds * RATE) * 8, np.uint8)
        self._converter = sdl2.SDL_NewAudioStream(*self._source[:3], sdl2.AUDIO_F32SYS, 2, RATE)
        self._chunk = mix.Mix_QuickLoad_RAW(np.ctypeslib.as_ctypes(self._buffer), len(self._buffer))
        return self._chunk

    def decode(self, seconds: float) -> None:
        if frames := min(round(seconds * self._source.rate), self._unread):
            self._unread -= frames
            piece, room = self._source.read(frames) + _SILENCE * (not self._unread), self._unfilled
            sdl2.SDL_AudioStreamPut(self._converter, piece, len(piece))
            filled = sdl2.SDL_AudioStreamGet(self._converter, room.ctypes.data, len(room))
            self._unfilled = room[filled:]

    def close(self) -> None:
        mix.Mix_FreeChunk(self._chunk)  # which stops its channel
        sdl2.SDL_FreeAudioStream(self._converter)
