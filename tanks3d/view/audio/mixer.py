"""Playing sounds/*.wav: placed left or right, and never loud enough together to clip."""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from panda3d.core import AudioManager, AudioSound, Filename

from tanks3d.assets import SOUNDS

_VOICES_PER_SOUND: Final = 3
_SHORTEST_REPEAT: Final = 0.05
_HEADROOM: Final = 1.15
"""What the volumes of everything playing may add up to. Files peak at 0.9 or less."""


@dataclass(slots=True)
class _Voice:
    sound: AudioSound
    started: float = -9.0
    volume: float = 0.0
    fades: bool = True

    def loudness(self, now: float) -> float:
        if self.sound.status() != AudioSound.PLAYING:
            return 0.0
        spent = (now - self.started) / self.sound.length() if self.fades else 0
        return self.volume * max(1 - spent, 0)


class Mixer:
    """Without an audio device Panda hands out silent sounds, and all of this still runs."""

    def __init__(self, manager: AudioManager) -> None:
        self._manager = manager
        self._voices: dict[str, list[_Voice]] = {}
        self._busy: list[_Voice] = []
        self._loops: dict[str, str] = {}
        self._effects = self._music = self._gain = 1.0
        self._now = 0.0

    def set_volumes(self, effects: float, music: float) -> None:
        self._effects, self._music = effects, music
        if tune := self._loops.get("music"):
            voice = self._voices[tune][0]
            voice.volume = music
            voice.sound.set_volume(music)

    def play(self, name: str, pan: float = 0.0, volume: float = 1.0) -> None:
        voices = self._voices_of(name)
        if self._now - max(voice.started for voice in voices) >= _SHORTEST_REPEAT:
            self._start(min(voices, key=lambda voice: voice.started), volume * self._effects, pan)

    def tune(self, name: str | None, repeat: bool = False) -> None:
        """One tune plays at a time."""
        self._hold("music", name, self._music, repeat)

    def engine(self, name: str | None) -> None:
        self._hold("engine", name, 0.55 * self._effects, repeat=True)

    def _hold(self, channel: str, name: str | None, volume: float, repeat: bool) -> None:
        if repeat and self._loops.get(channel) == name:
            return
        if old := self._loops.pop(channel, None):
            self._voices[old][0].sound.stop()
        if name:
            self._loops[channel] = name
            voice = self._voices_of(name, 1)[0]
            voice.fades = False
            voice.sound.set_loop(repeat)
            self._start(voice, volume, 0)

    def _voices_of(self, name: str, count: int = _VOICES_PER_SOUND) -> list[_Voice]:
        if name not in self._voices:
            path = Filename.from_os_specific(str(SOUNDS / f"{name}.wav"))
            self._voices[name] = [_Voice(self._manager.get_sound(path, True)) for _ in range(count)]
        return self._voices[name]

    def _start(self, voice: _Voice, volume: float, pan: float) -> None:
        voice.started, voice.volume = self._now, volume
        across = 0.6 * min(max(pan, -1), 1)
        voice.sound.set_3d_attributes(across, sqrt(1 - across**2), 0, 0, 0, 0)
        voice.sound.set_volume(volume)
        self._busy = [other for other in self._busy if other is not voice]
        self._limit(0, extra=volume)
        voice.sound.play()
        self._busy.append(voice)

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._busy = [voice for voice in self._busy if voice.loudness(self._now)]
        self._limit(seconds)

    def _limit(self, seconds: float, extra: float = 0.0) -> None:
        """Duck at once when the mix gets crowded, and come back up gently."""
        load = extra + sum(voice.loudness(self._now) for voice in self._busy)
        gain = min(self._gain + seconds * 1.5, _HEADROOM / max(load, _HEADROOM))
        if gain != self._gain:
            self._gain = gain
            self._manager.set_volume(gain)
