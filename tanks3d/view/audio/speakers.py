"""The sound device, through SDL, which follows the system from headphones to speakers and back."""

import atexit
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
from tanks3d.view.audio.loops import RATE, Loop, sound_data, unreadable

CHANNELS: Final = 32
STREAM: Final = CHANNELS
"""Not one of SDL's channels, but its music, which is decoded as it plays."""
DANGER, AMBIENCE, ENGINE, FIRST_EFFECT = range(4)
_HEAD_START: Final = 0.25
_IN_STEP: Final = 0.002
"""Both in seconds."""
_BUFFER: Final = 1024
_FULL_VOLUME: Final = 128
_FULL_SIDE: Final = 255


class _Stream(NamedTuple):
    music: Any
    seconds: float
    data: bytes
    """SDL reads from it for as long as it plays."""


def _files(name: str) -> tuple[str, str]:
    return f"sounds/{name}.ogg", f"sounds/{name}.wav"


def _read(path: Path) -> Any:
    data = sound_data(path)
    if not (sound := mix.Mix_LoadWAV_RW(sdl2.SDL_RWFromConstMem(data, len(data)), 1)):
        raise unreadable(path)
    return sound


def _open_stream(path: Path) -> _Stream:
    data = sound_data(path)
    if not (music := mix.Mix_LoadMUS_RW(sdl2.SDL_RWFromConstMem(data, len(data)), 1)):
        raise unreadable(path)
    return _Stream(music, mix.Mix_MusicDuration(music), data)


def _layer(music_seconds: float, path: Path) -> Loop:
    loop = Loop(path)
    if abs(remainder(music_seconds, loop.seconds)) > _IN_STEP:
        raise UserError(
            tr(
                "{path}: its length must go a whole number of times into the music's {seconds} s",
                path=path,
                seconds=f"{music_seconds:.3f}",
            )
        )
    return loop


class Speakers:
    """Until it is `open`, as on a computer with no sound device, everything here does nothing."""

    def __init__(self, wanted: bool) -> None:
        self._sounds: dict[str, Any] = {}
        self._loops: dict[int, Loop] = {}
        self._stream: _Stream | None = None
        self._started = wanted and sdl.start(sdl2.SDL_INIT_AUDIO)
        self.open = False
        self._open()
        if self._started:
            atexit.register(self.close)  # SDL's thread reads memory that is Python's

    def _open(self) -> None:
        if self._started:
            # No change of format is allowed, so SDL converts to whatever the device wants.
            self.open = not mix.Mix_OpenAudioDevice(RATE, sdl2.AUDIO_F32SYS, 2, _BUFFER, None, 0)
        if self.open:
            mix.Mix_AllocateChannels(CHANNELS)

    def close(self) -> None:
        if self.open:
            mix.Mix_HaltChannel(-1)
            for channel in (STREAM, *self._loops):
                self.stop(channel)
            for sound in self._sounds.values():
                mix.Mix_FreeChunk(sound)
            mix.Mix_CloseAudio()
        self.open, self._sounds = False, {}

    def reopened(self) -> bool:
        """Call every frame. True when a device has been lost or a first one found."""
        changes = {
            event.type
            for event in sdl.events(sdl2.SDL_AUDIODEVICEADDED, sdl2.SDL_AUDIODEVICEREMOVED)
            if not event.adevice.iscapture
        }
        if sdl2.SDL_AUDIODEVICEREMOVED not in changes and (self.open or not changes):
            return False
        self.reopen()
        return True

    def reopen(self) -> None:
        """It forgets the sounds, too."""
        self.close()
        self._open()

    def _sound(self, name: str) -> Any:
        if name not in self._sounds:
            self._sounds[name] = load(_read, *_files(name))
        return self._sounds[name]

    def start(self, channel: int, name: str, volume: float, pan: float, repeat: bool) -> float:
        """Returns its length in seconds."""
        if not self.open:
            return 0.0
        self.stop(channel)  # which also forgets the channel's panning, so it must come first
        self.set_volume(channel, volume)
        if channel == STREAM:
            self._stream = load(_open_stream, *_files(name))
            mix.Mix_PlayMusic(self._stream.music, -1 if repeat else 0)
            return self._stream.seconds
        left, right = (round(_FULL_SIDE * min(1 + side * pan, 1)) for side in (-1, 1))
        mix.Mix_SetPanning(channel, left, right)
        mix.Mix_PlayChannel(channel, sound := self._sound(name), -1 if repeat else 0)
        return float(sound.contents.alen / 8 / RATE)

    def start_ambience(self, name: str) -> None:
        """In silence, to be faded in."""
        if self.open:
            self.set_volume(AMBIENCE, 0)
            mix.Mix_PlayChannel(AMBIENCE, self._keep(AMBIENCE, load(Loop, *_files(name))), -1)

    def start_in_step(self, name: str, layer: str) -> None:
        """Repeats one on the stream and the other on the danger channel, from the same sample."""
        if not self.open:
            return
        self.stop(STREAM)
        self._stream = load(_open_stream, *_files(name))
        chunk = None
        with suppress(UserError):  # our layer does not go with a mod's music
            chunk = self._keep(DANGER, load(partial(_layer, self._stream.seconds), *_files(layer)))
        mix.Mix_PauseAudio(1)
        mix.Mix_PlayMusic(self._stream.music, -1)
        if chunk:
            mix.Mix_PlayChannel(DANGER, chunk, -1)
        mix.Mix_PauseAudio(0)

    def _keep(self, channel: int, loop: Loop) -> Any:
        self.stop(channel)
        self._loops[channel] = loop
        chunk = loop.open()
        loop.decode(_HEAD_START)
        return chunk

    def decode(self, seconds: float) -> None:
        """Call every frame, with the time that it took."""
        for loop in self._loops.values():
            loop.decode(min(4 * seconds, 1))

    @property
    def streaming(self) -> bool:
        return self.open and bool(mix.Mix_PlayingMusic())

    def stop(self, channel: int) -> None:
        if channel == STREAM:
            if self._stream:
                mix.Mix_FreeMusic(self._stream.music)
            self._stream = None
        elif loop := self._loops.pop(channel, None):
            loop.close()
        elif self.open:
            mix.Mix_HaltChannel(channel)

    def set_volume(self, channel: int, volume: float) -> None:
        if self.open and channel == STREAM:
            mix.Mix_VolumeMusic(round(volume * _FULL_VOLUME))
        elif self.open:
            mix.Mix_Volume(channel, round(volume * _FULL_VOLUME))
