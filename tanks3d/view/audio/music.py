"""A theme's music, the layer that joins it in danger, and its ambience."""

from math import inf
from typing import Final

from tanks3d.view.audio.speakers import AMBIENCE, DANGER, STREAM, Speakers

_LOUDNESS: Final = {STREAM: 0.42, DANGER: 0.38, AMBIENCE: 0.15}
_FADES: Final = {STREAM: (0.5, 0.8), DANGER: (0.7, 2.2), AMBIENCE: (1.5, 0.8)}
"""Seconds in, and seconds out."""
_QUICK_FADE: Final = 0.25
_DANGER_LINGERS: Final = 3.0
_STILL_AFTER: Final = 0.3
_DUCKED, _UNDER_DANGER = 0.4, 0.85


class Music:
    """It follows a game's ticks, so whatever stops those, such as a pause, ducks it."""

    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._wanted = self._theme = ""
        self._levels: dict[int, float] = {}
        """From 0 to 1, for each channel that is playing."""
        self._volumes = _LOUDNESS
        self._ticked = self._decided = False
        self._still_for, self._danger_left = inf, 0.0

    def accompany(self, theme: str, danger: bool = False, decided: bool = False) -> None:
        """Call on every tick. Once the stage is `decided`, the music makes room for its tune."""
        self._wanted, self._decided, self._ticked = theme, decided, True
        if danger:
            self._danger_left = _DANGER_LINGERS

    def stop(self) -> None:
        self._wanted = ""

    def set_volumes(self, effects: float, music: float) -> None:
        settings = {STREAM: music, DANGER: music, AMBIENCE: effects}
        self._volumes = {at: _LOUDNESS[at] * setting for at, setting in settings.items()}
        self._apply_levels()

    def give_way(self) -> None:
        """A tune needs the stream. The music starts afresh after it."""
        self._drop(STREAM, DANGER)

    def forget(self) -> None:
        """The speakers have been reopened."""
        self._levels = {}

    def _drop(self, *channels: int) -> None:
        for channel in channels:
            if self._levels.pop(channel, None) is not None:
                self._speakers.stop(channel)
        self._danger_left = 0

    def update(self, seconds: float, tune_playing: bool) -> None:
        self._still_for = 0 if self._ticked else self._still_for + seconds
        if self._theme != self._wanted and not any(self._levels.values()):
            self._drop(*self._levels)
            self._theme = self._wanted
        if self._ticked and self._theme and self._theme == self._wanted:
            self._start(tune_playing)
        self._fade(min(seconds, 0.05))  # a slow frame must not turn a fade into a step
        self._ticked, self._danger_left = False, self._danger_left - seconds

    def _start(self, tune_playing: bool) -> None:
        speakers, theme = self._speakers, self._theme
        if AMBIENCE not in self._levels:
            speakers.start_ambience(f"ambience_{theme}")
            self._levels[AMBIENCE] = 0
        elif not (STREAM in self._levels or self._decided or tune_playing or speakers.streaming):
            self._levels |= {STREAM: 1, DANGER: 0}
            self._apply_levels()
            speakers.start_in_step(f"music_{theme}", f"danger_{theme}")

    def _aims(self) -> dict[int, float]:
        if self._theme != self._wanted:
            return dict.fromkeys(self._levels, 0)
        going = self._still_for < _STILL_AFTER
        level = 1 if going else _DUCKED
        if self._decided:
            return {STREAM: 0, DANGER: 0, AMBIENCE: level}
        if going and self._danger_left > 0:
            return {STREAM: _UNDER_DANGER, DANGER: 1, AMBIENCE: level}
        return {STREAM: level, DANGER: 0, AMBIENCE: level}

    def _fade(self, seconds: float) -> None:
        aims, before = self._aims(), dict(self._levels)
        for channel, level in before.items():
            rise, fall = _FADES[channel]
            if self._theme != self._wanted:
                fall = _QUICK_FADE
            elif self._decided or self._still_for >= _STILL_AFTER:
                fall = _FADES[STREAM][1]
            lowest, highest = level - seconds / fall, level + seconds / rise
            self._levels[channel] = min(max(aims[channel], lowest), highest)
        if self._levels != before:
            self._apply_levels()

    def _apply_levels(self) -> None:
        for channel, level in self._levels.items():
            self._speakers.set_volume(channel, level * self._volumes[channel])
