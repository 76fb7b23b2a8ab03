"""Playing sounds: placed left or right, and never loud enough together to clip."""

from dataclasses import dataclass
from math import inf
from typing import Final

from tanks3d.view.audio.music import Music
from tanks3d.view.audio.speakers import CHANNELS, ENGINE, FIRST_EFFECT, STREAM, Speakers

_VOICES_PER_SOUND: Final = 3
_SHORTEST_REPEAT: Final = 0.05
_WIDEST_PAN: Final = 0.75
_LEVEL: Final = 0.7
_HEADROOM: Final = 1.15
"""What the volumes of effects and tunes may add up to. Files peak at 0.9 or less.

That leaves room for a theme's music, which would pump if every shot ducked it.
"""


@dataclass(slots=True)
class _Voice:
    name: str
    volume: float
    started: float
    length: float
    fades: bool

    def loudness(self, now: float) -> float:
        spent = (now - self.started) / self.length if self.length else 1
        return self.volume * (max(1 - spent, 0) if self.fades else spent < 1)


class Mixer:
    def __init__(self, speakers: Speakers) -> None:
        self.speakers, self.music = speakers, Music(speakers)
        self._voices: dict[int, _Voice] = {}
        self._effects = self._music = self._gain = 1.0
        self._now = 0.0

    def set_volumes(self, effects: float, music: float) -> None:
        self._effects, self._music = effects, music
        self.music.set_volumes(effects, music)
        if tune := self._voices.get(STREAM):
            tune.volume = music
            self._apply_gain()

    def play(self, name: str, pan: float = 0.0, volume: float = 1.0) -> None:
        voices = self._voices
        same = [channel for channel, voice in voices.items() if voice.name == name]
        if any(self._now - voices[channel].started < _SHORTEST_REPEAT for channel in same):
            return
        choices = same if len(same) >= _VOICES_PER_SOUND else range(FIRST_EFFECT, CHANNELS)
        channel = min(choices, key=lambda at: voices[at].started if at in voices else -inf)
        self._start(channel, name, volume * self._effects, _WIDEST_PAN * min(max(pan, -1), 1))

    def tune(self, name: str | None, repeat: bool = False) -> None:
        """One tune plays at a time, and in place of a theme's music."""
        if name:
            self.music.give_way()
        self._hold(STREAM, name, self._music, repeat)

    def engine(self, name: str | None) -> None:
        self._hold(ENGINE, name, 0.55 * self._effects, repeat=True)

    def _hold(self, channel: int, name: str | None, volume: float, repeat: bool) -> None:
        playing = self._voices.get(channel)
        if name and not (repeat and playing and playing.name == name):
            self._start(channel, name, volume, 0, repeat)
        elif playing and not name:
            self.speakers.stop(channel)
            del self._voices[channel]

    def _start(
        self, channel: int, name: str, volume: float, pan: float, repeat: bool = False
    ) -> None:
        self._voices.pop(channel, None)
        self._limit(0, extra=volume)
        length = self.speakers.start(channel, name, volume * self._gain * _LEVEL, pan, repeat)
        fades = FIRST_EFFECT <= channel < CHANNELS
        self._voices[channel] = _Voice(name, volume, self._now, inf if repeat else length, fades)

    def update(self, seconds: float) -> None:
        self._now += seconds
        voices = self._voices
        self._voices = {at: v for at, v in voices.items() if self._now < v.started + v.length}
        if self.speakers.reopened():
            self.restart_loops()
        self.speakers.decode(seconds)
        self.music.update(seconds, tune_playing=STREAM in self._voices)
        self._limit(seconds)

    def restart_loops(self) -> None:
        self.music.forget()
        for channel, voice in list(self._voices.items()):
            if voice.length == inf:
                self._start(channel, voice.name, voice.volume, 0, repeat=True)

    def _limit(self, seconds: float, extra: float = 0.0) -> None:
        """Duck at once when the mix gets crowded, and come back up gently."""
        load = extra + sum(voice.loudness(self._now) for voice in self._voices.values())
        gain = min(self._gain + seconds * 1.5, _HEADROOM / max(load, _HEADROOM))
        if gain != self._gain:
            self._gain = gain
            self._apply_gain()

    def _apply_gain(self) -> None:
        for channel, voice in self._voices.items():
            self.speakers.set_volume(channel, voice.volume * self._gain * _LEVEL)
