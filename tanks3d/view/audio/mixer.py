"""Playing sounds: placed left or right, and never loud enough together to clip."""

from dataclasses import dataclass
from math import inf
from typing import Final

from tanks3d.view.audio.music import Music
from tanks3d.view.audio.speakers import EFFECT_CHANNELS, ENGINE, STREAM, Speakers

_VOICES_PER_SOUND: Final = 3
_SHORTEST_REPEAT: Final = 0.05
"""Seconds. The same sound twice within this would only be heard as one louder one."""
_WIDEST_PAN: Final = 0.75
_ENGINE_VOLUME: Final = 0.55
_MASTER_VOLUME: Final = 0.7
_HEADROOM: Final = 1.15
"""What the volumes of effects and tunes may add up to. Files peak at 0.9 or less.

That leaves room for a theme's music, which would pump if every shot ducked it.
"""
_GAIN_REGAINED_A_SECOND: Final = 1.5


@dataclass(slots=True)
class _Voice:
    """A sound that is playing on a channel."""

    name: str
    volume: float
    started: float
    length: float
    """In seconds, and infinite for one that repeats."""
    dies_away: bool

    def is_over(self, now: float) -> bool:
        return now >= self.started + self.length

    def loudness(self, now: float) -> float:
        """A guess from its age alone, which is enough for the limiter."""
        if self.is_over(now):
            return 0
        if self.dies_away:
            return self.volume * (1 - (now - self.started) / self.length)
        return self.volume


class Mixer:
    """Shares the channels among effects, the engine and tunes. `music` has channels of its own."""

    def __init__(self, speakers: Speakers) -> None:
        self.speakers = speakers
        self.music = Music(speakers)
        self._voices: dict[int, _Voice] = {}
        """By channel."""
        self._effects_volume = 1.0
        self._music_volume = 1.0
        self._gain = 1.0
        """What the limiter leaves of every voice's volume."""
        self._now = 0.0

    def set_volumes(self, effects: float, music: float) -> None:
        self._effects_volume = effects
        self._music_volume = music
        self.music.set_volumes(effects, music)
        if STREAM in self._voices:
            self._voices[STREAM].volume = music
            self._apply_gain()

    def play(self, name: str, pan: float = 0.0, volume: float = 1.0) -> None:
        """Play an effect. `pan` runs from -1 on the left to 1 on the right."""
        playing_it = [channel for channel, voice in self._voices.items() if voice.name == name]
        if any(self._age_of(channel) < _SHORTEST_REPEAT for channel in playing_it):
            return
        choices = playing_it if len(playing_it) >= _VOICES_PER_SOUND else EFFECT_CHANNELS
        channel = max(choices, key=self._age_of)
        pan = _WIDEST_PAN * min(max(pan, -1), 1)
        self._start(channel, name, volume * self._effects_volume, pan)

    def _age_of(self, channel: int) -> float:
        """Seconds since the channel's sound began. A silent channel is older than any."""
        if channel not in self._voices:
            return inf
        return self._now - self._voices[channel].started

    def tune(self, name: str | None, repeat: bool = False) -> None:
        """Play a tune in place of the last one and of a theme's music. None stops it."""
        if name:
            self.music.give_way()
        self._set_channel(STREAM, name, self._music_volume, repeat)

    def engine(self, name: str | None) -> None:
        """Keep this engine sound running. None stops it."""
        self._set_channel(ENGINE, name, _ENGINE_VOLUME * self._effects_volume, repeat=True)

    def _set_channel(self, channel: int, name: str | None, volume: float, repeat: bool) -> None:
        playing = self._voices.get(channel)
        if name:
            already_repeating = repeat and playing and playing.name == name
            if not already_repeating:
                self._start(channel, name, volume, repeat=repeat)
        elif playing:
            self.speakers.stop(channel)
            del self._voices[channel]

    def _start(
        self, channel: int, name: str, volume: float, pan: float = 0.0, repeat: bool = False
    ) -> None:
        self._voices.pop(channel, None)
        self._limit(seconds=0, about_to_start=volume)
        length = self.speakers.start(channel, name, self._limited(volume), pan, repeat)
        if repeat:
            length = inf
        dies_away = channel in EFFECT_CHANNELS
        self._voices[channel] = _Voice(name, volume, self._now, length, dies_away)

    def update(self, seconds: float, is_hurried: bool = False) -> None:
        """Call on every frame. A hurried one leaves its decoding to the next."""
        self._now += seconds
        for channel, voice in list(self._voices.items()):
            if voice.is_over(self._now):
                del self._voices[channel]
        if self.speakers.reopened():
            self.restart_loops()
        self.speakers.decode(seconds, is_hurried)
        self.music.update(seconds, tune_playing=STREAM in self._voices)
        self._limit(seconds)

    def restart_loops(self) -> None:
        """Call after the speakers have been reopened, which silences everything."""
        self.music.forget()
        for channel, voice in list(self._voices.items()):
            if voice.length == inf:
                self._start(channel, voice.name, voice.volume, repeat=True)

    def _limit(self, seconds: float, about_to_start: float = 0.0) -> None:
        """Duck at once when the mix gets crowded, and come back up gently."""
        load = about_to_start + sum(voice.loudness(self._now) for voice in self._voices.values())
        highest_safe = _HEADROOM / max(load, _HEADROOM)
        gain = min(self._gain + seconds * _GAIN_REGAINED_A_SECOND, highest_safe)
        if gain != self._gain:
            self._gain = gain
            self._apply_gain()

    def _limited(self, volume: float) -> float:
        return volume * self._gain * _MASTER_VOLUME

    def _apply_gain(self) -> None:
        for channel, voice in self._voices.items():
            self.speakers.set_volume(channel, self._limited(voice.volume))
