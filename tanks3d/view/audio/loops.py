"""Long loops for a channel, decoded a little on each frame, ahead of where they are playing.

SDL's mixer streams only one file at a time. While it decodes another Ogg whole, on whatever
thread, it stops the sound and every call to it. So Panda3D decodes these.

A frame of sound is one sample for each of its channels.
"""

import ctypes
import io
import mmap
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

# The one format in which everything is mixed.
RATE: Final = 44_100
STEREO: Final = 2
SAMPLE_FORMAT: Final = sdl2.AUDIO_F32SYS
BYTES_A_FRAME: Final = 4 * STEREO

_LARGEST_FILE: Final = 32 << 20
_LONGEST_SECONDS: Final = 120
_RATES: Final = range(8_000, 192_001)
_SILENCE: Final = bytes(1 << 15)
"""Pushes the last samples out of the converter."""


def unreadable(path: Path) -> UserError:
    return UserError(tr("{path}: not a readable sound", path=path))


def sound_data(path: Path) -> bytes:
    return Source.from_file(path, most=_LARGEST_FILE).data


def as_sdl_file(data: bytes) -> Any:
    """The bytes as a file that SDL can read. They are not copied, so keep them while it does."""
    return sdl2.SDL_RWFromConstMem(data, len(data))


class _Samples(NamedTuple):
    """A sound file that is open for reading."""

    format: int
    channels: int
    rate: int
    frames: int
    read: Callable[[int], bytes]
    """Returns the next so many frames."""


def _open_ogg(path: Path) -> _Samples:
    cursor = MovieAudio.get(Filename.from_os_specific(str(path))).open()
    if not cursor:
        raise unreadable(path)

    def read(frames: int) -> bytes:
        piece = Datagram()
        cursor.read_samples(frames, piece)
        return piece.get_message()

    rate = cursor.audio_rate()
    frames = round(cursor.length() * rate)
    return _Samples(sdl2.AUDIO_S16LSB, cursor.audio_channels(), rate, frames, read)


def _open_wav(path: Path) -> _Samples:
    data = sound_data(path)
    # SDL fills in these three.
    spec = sdl2.SDL_AudioSpec(0, 0, 0, 0)
    start = ctypes.POINTER(ctypes.c_uint8)()
    size = ctypes.c_uint32()
    if not sdl2.SDL_LoadWAV_RW(as_sdl_file(data), True, spec, start, size):
        raise unreadable(path)
    samples = io.BytesIO(ctypes.string_at(start, size.value))
    sdl2.SDL_FreeWAV(start)
    bytes_a_frame = sdl2.SDL_AUDIO_BITSIZE(spec.format) // 8 * spec.channels

    def read(frames: int) -> bytes:
        return samples.read(frames * bytes_a_frame)

    return _Samples(spec.format, spec.channels, spec.freq, size.value // bytes_a_frame, read)


class Loop:
    """A sound that can start playing before most of it has been decoded."""

    def __init__(self, path: Path) -> None:
        source = _open_ogg(path) if path.suffix == ".ogg" else _open_wav(path)
        is_empty_once_converted = source.frames * RATE < source.rate
        if source.rate not in _RATES or is_empty_once_converted:
            raise unreadable(path)
        self.seconds = source.frames / source.rate
        if self.seconds > _LONGEST_SECONDS or source.channels > STEREO:
            raise UserError(
                tr(
                    "{path}: it must be mono or stereo, and at most {most} seconds long",
                    path=path,
                    most=_LONGEST_SECONDS,
                )
            )
        self._source = source
        self._unread_frames = source.frames

    def open(self) -> Any:
        """Returns SDL's chunk, which is silent until decoded. The loop must then be closed."""
        source = self._source
        # Not np.zeros: Linux clears that in huge pages as they are reached, and each slows a frame.
        silence = mmap.mmap(-1, round(self.seconds * RATE) * BYTES_A_FRAME)
        self._buffer = np.frombuffer(silence, np.uint8)
        self._unfilled = self._buffer
        self._converter = sdl2.SDL_NewAudioStream(
            source.format, source.channels, source.rate, SAMPLE_FORMAT, STEREO, RATE
        )
        self._chunk = mix.Mix_QuickLoad_RAW(np.ctypeslib.as_ctypes(self._buffer), len(self._buffer))
        return self._chunk

    def decode(self, seconds: float) -> None:
        """Fill in this much more of the chunk."""
        frames = min(round(seconds * self._source.rate), self._unread_frames)
        if not frames:
            return
        self._unread_frames -= frames
        piece = self._source.read(frames)
        if not self._unread_frames:
            piece += _SILENCE
        sdl2.SDL_AudioStreamPut(self._converter, piece, len(piece))
        room = self._unfilled
        filled = sdl2.SDL_AudioStreamGet(self._converter, room.ctypes.data, len(room))
        self._unfilled = room[filled:]

    def close(self) -> None:
        mix.Mix_FreeChunk(self._chunk)  # which stops its channel
        sdl2.SDL_FreeAudioStream(self._converter)
