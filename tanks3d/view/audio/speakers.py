"""The sound device, through SDL, which follows the system from headphones to speakers and back."""

import atexit
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from math import remainder
from pathlib import Path
from typing import Any, Final, NamedTuple

from tanks3d import sdl
from tanks3d.assets import load
from tanks3d.errors import UserError
from tanks3d.sdl import sdl2
from tanks3d.sdl import sdlmixer as mix
from tanks3d.text import tr
from tanks3d.view.audio.loops import (
    BYTES_A_FRAME,
    RATE,
    SAMPLE_FORMAT,
    STEREO,
    Loop,
    as_sdl_file,
    sound_data,
    unreadable,
)

CHANNELS: Final = 32
DANGER, AMBIENCE, ENGINE = range(3)
EFFECT_CHANNELS: Final = range(ENGINE + 1, CHANNELS)
STREAM: Final = CHANNELS
"""Not one of SDL's channels, but its music, which is decoded as it plays."""

_HEAD_START_SECONDS: Final = 0.4
"""How much of a loop is decoded before it starts."""
_DECODING_SPEED: Final = 1.1
_CATCHING_UP_SPEED: Final = 2
"""A loop is decoded this many times as fast as it plays: on average, and at the most."""
_MOST_SECONDS_OWED: Final = 0.2
_MOST_SECONDS_DECODED_AT_ONCE: Final = 1
_IN_STEP_SECONDS: Final = 0.002
_BUFFER_FRAMES: Final = 1024

# What SDL's own numbers mean.
_FULL_VOLUME: Final = 128
_FULL_SIDE: Final = 255
_EVERY_CHANNEL: Final = -1
_FOR_EVER: Final = -1
_ONCE: Final = 0


class _Stream(NamedTuple):
    music: Any
    seconds: float
    data: bytes
    """Kept because SDL reads from it for as long as it plays."""


def _files(name: str) -> tuple[str, str]:
    return f"sounds/{name}.ogg", f"sounds/{name}.wav"


def _read_effect(path: Path) -> Any:
    data = sound_data(path)
    chunk = mix.Mix_LoadWAV_RW(as_sdl_file(data), True)
    if not chunk:
        raise unreadable(path)
    return chunk


def _load_effect(name: str) -> Any:
    """A preset can name a sound for a shot that is not on this computer. Then ours is used."""
    try:
        return load(_read_effect, *_files(name))
    except UserError:
        return load(_read_effect, *_files("shot"))


def _open_stream(path: Path) -> _Stream:
    data = sound_data(path)
    music = mix.Mix_LoadMUS_RW(as_sdl_file(data), True)
    if not music:
        raise unreadable(path)
    return _Stream(music, mix.Mix_MusicDuration(music), data)


def _open_layer(music_seconds: float, path: Path) -> Loop:
    """A loop that stays in step with music of this length, however often both repeat."""
    loop = Loop(path)
    if abs(remainder(music_seconds, loop.seconds)) > _IN_STEP_SECONDS:
        raise UserError(
            tr(
                "{path}: its length must go a whole number of times into the music's {seconds} s",
                path=path,
                seconds=f"{music_seconds:.3f}",
            )
        )
    return loop


class Speakers:
    """SDL's mixer. While it is not `open`, as with no sound device, every method does nothing."""

    def __init__(self, wanted: bool) -> None:
        self._effects: dict[str, Any] = {}
        self._loops: dict[int, Loop] = {}
        self._seconds_owed = 0.0
        self._stream: _Stream | None = None
        self._has_sdl = wanted and sdl.start(sdl2.SDL_INIT_AUDIO)
        self.open = False
        self._open()
        if self._has_sdl:
            atexit.register(self.close)  # SDL's thread reads memory that is Python's

    def _open(self) -> None:
        if not self._has_sdl:
            return
        # No change of format is allowed, so SDL converts to whatever the device wants.
        failed = mix.Mix_OpenAudioDevice(
            RATE, SAMPLE_FORMAT, STEREO, _BUFFER_FRAMES, device=None, allowed_changes=0
        )
        self.open = not failed
        if self.open:
            mix.Mix_AllocateChannels(CHANNELS)

    def close(self) -> None:
        if self.open:
            mix.Mix_HaltChannel(_EVERY_CHANNEL)
            for channel in (STREAM, *self._loops):
                self.stop(channel)
            for chunk in self._effects.values():
                mix.Mix_FreeChunk(chunk)
            mix.Mix_CloseAudio()
        self.open = False
        self._effects = {}

    def reopened(self) -> bool:
        """Reopen if a device has been lost or a first one found, and say so. Call every frame."""
        changes = {
            event.type
            for event in sdl.events(sdl2.SDL_AUDIODEVICEADDED, sdl2.SDL_AUDIODEVICEREMOVED)
            if not event.adevice.iscapture
        }
        lost_one = sdl2.SDL_AUDIODEVICEREMOVED in changes
        found_first = sdl2.SDL_AUDIODEVICEADDED in changes and not self.open
        if not lost_one and not found_first:
            return False
        self.reopen()
        return True

    def reopen(self) -> None:
        """Close the device and open it again. Every sound will be read afresh."""
        self.close()
        self._open()

    def _effect(self, name: str) -> Any:
        if name not in self._effects:
            self._effects[name] = _load_effect(name)
        return self._effects[name]

    def preload(self, names: Iterable[str]) -> None:
        """Read these effects now, to spare the frames in which they are first heard."""
        if self.open:
            for name in names:
                self._effect(name)

    def start(self, channel: int, name: str, volume: float, pan: float, repeat: bool) -> float:
        """Play a sound in place of the channel's last one, and return its length in seconds."""
        if not self.open:
            return 0.0
        self.stop(channel)  # which also forgets the channel's panning, so it must come first
        self.set_volume(channel, volume)
        times = _FOR_EVER if repeat else _ONCE
        if channel == STREAM:
            self._stream = load(_open_stream, *_files(name))
            mix.Mix_PlayMusic(self._stream.music, times)
            return self._stream.seconds
        left = round(_FULL_SIDE * min(1 - pan, 1))
        right = round(_FULL_SIDE * min(1 + pan, 1))
        mix.Mix_SetPanning(channel, left, right)
        chunk = self._effect(name)
        mix.Mix_PlayChannel(channel, chunk, times)
        return float(chunk.contents.alen / BYTES_A_FRAME / RATE)

    def start_ambience(self, name: str) -> None:
        """Start repeating it at no volume, to be faded in."""
        if self.open:
            self.set_volume(AMBIENCE, 0)
            chunk = self._prepare_loop(AMBIENCE, load(Loop, *_files(name)))
            mix.Mix_PlayChannel(AMBIENCE, chunk, _FOR_EVER)

    def start_in_step(self, name: str, layer: str) -> None:
        """Repeat one on the stream and the other on the danger channel, from the same sample."""
        if not self.open:
            return
        self.stop(STREAM)
        self._stream = load(_open_stream, *_files(name))
        chunk = None
        with suppress(UserError):  # our layer does not go with a mod's music
            loop = load(partial(_open_layer, self._stream.seconds), *_files(layer))
            chunk = self._prepare_loop(DANGER, loop)
        mix.Mix_PauseAudio(True)
        mix.Mix_PlayMusic(self._stream.music, _FOR_EVER)
        if chunk:
            mix.Mix_PlayChannel(DANGER, chunk, _FOR_EVER)
        mix.Mix_PauseAudio(False)

    def _prepare_loop(self, channel: int, loop: Loop) -> Any:
        """Make it the channel's loop, and return its chunk with the beginning decoded."""
        self.stop(channel)
        self._loops[channel] = loop
        chunk = loop.open()
        loop.decode(_HEAD_START_SECONDS)
        return chunk

    def decode(self, seconds: float, is_hurried: bool) -> None:
        """Keep the loops decoded ahead. Call every frame, with the time that it took."""
        self._seconds_owed += _DECODING_SPEED * seconds
        if is_hurried:
            piece = max(self._seconds_owed - _MOST_SECONDS_OWED, 0)
        else:
            piece = min(self._seconds_owed, _CATCHING_UP_SPEED * seconds)
        self._seconds_owed -= piece
        for loop in self._loops.values():
            loop.decode(min(piece, _MOST_SECONDS_DECODED_AT_ONCE))

    @property
    def streaming(self) -> bool:
        return self.open and bool(mix.Mix_PlayingMusic())

    def stop(self, channel: int) -> None:
        if channel == STREAM:
            if self._stream:
                mix.Mix_FreeMusic(self._stream.music)
            self._stream = None
        elif channel in self._loops:
            self._loops.pop(channel).close()
        elif self.open:
            mix.Mix_HaltChannel(channel)

    def set_volume(self, channel: int, volume: float) -> None:
        if not self.open:
            return
        if channel == STREAM:
            mix.Mix_VolumeMusic(round(volume * _FULL_VOLUME))
        else:
            mix.Mix_Volume(channel, round(volume * _FULL_VOLUME))
