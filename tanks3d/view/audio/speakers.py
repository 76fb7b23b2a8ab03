"""The sound device, through SDL, which follows the system from headphones to speakers and back."""

from pathlib import Path
from typing import Any, Final

from tanks3d import sdl
from tanks3d.assets import load
from tanks3d.errors import UserError
from tanks3d.sdl import sdl2
from tanks3d.sdl import sdlmixer as mix
from tanks3d.storage.source import Source
from tanks3d.text import tr

CHANNELS: Final = 32
_LARGEST_FILE: Final = 32 << 20
_RATE: Final = 44_100
_BUFFER: Final = 1024
_FULL_VOLUME: Final = 128
_FULL_SIDE: Final = 255


def _read(path: Path) -> Any:
    data = Source.from_file(path, most=_LARGEST_FILE).data
    if not (sound := mix.Mix_LoadWAV_RW(sdl2.SDL_RWFromConstMem(data, len(data)), 1)):
        raise UserError(tr("{path}: not a readable sound", path=path))
    return sound


class Speakers:
    """Until it is `open`, as on a computer with no sound device, everything here does nothing."""

    def __init__(self, wanted: bool) -> None:
        self._sounds: dict[str, Any] = {}
        self._started = wanted and sdl.start(sdl2.SDL_INIT_AUDIO)
        self.open = False
        self._open()

    def _open(self) -> None:
        if self._started:
            # No change of format is allowed, so SDL converts to whatever the device wants.
            self.open = not mix.Mix_OpenAudioDevice(_RATE, sdl2.AUDIO_F32SYS, 2, _BUFFER, None, 0)
        if self.open:
            mix.Mix_AllocateChannels(CHANNELS)

    def close(self) -> None:
        if self.open:
            mix.Mix_HaltChannel(-1)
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
            self._sounds[name] = load(_read, f"sounds/{name}.ogg", f"sounds/{name}.wav")
        return self._sounds[name]

    def start(self, channel: int, name: str, volume: float, pan: float, repeat: bool) -> float:
        """Returns its length in seconds."""
        if not self.open or not (sound := self._sound(name)):
            return 0.0
        self.stop(channel)  # which also forgets the channel's panning, so it must come first
        self.set_volume(channel, volume)
        left, right = (round(_FULL_SIDE * min(1 + side * pan, 1)) for side in (-1, 1))
        mix.Mix_SetPanning(channel, left, right)
        mix.Mix_PlayChannel(channel, sound, -1 if repeat else 0)
        return float(sound.contents.alen / 8 / _RATE)

    def stop(self, channel: int) -> None:
        if self.open:
            mix.Mix_HaltChannel(channel)

    def set_volume(self, channel: int, volume: float) -> None:
        if self.open:
            mix.Mix_Volume(channel, round(volume * _FULL_VOLUME))
