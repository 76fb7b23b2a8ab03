"""A theme's music, the layer that joins it in danger, and its ambience."""

from math import inf
from typing import Final

from tanks3d.view.audio.speakers import AMBIENCE, DANGER, STREAM, Speakers

# By channel. The music itself is on the stream.
_LOUDNESS: Final = {STREAM: 0.42, DANGER: 0.38, AMBIENCE: 0.15}
_FADE_IN_SECONDS: Final = {STREAM: 0.5, DANGER: 0.7, AMBIENCE: 1.5}
_FADE_OUT_SECONDS: Final = {STREAM: 0.8, DANGER: 2.2, AMBIENCE: 0.8}

_THEME_CHANGE_SECONDS: Final = 0.25
_LONGEST_FADE_STEP: Final = 0.05
"""Seconds. A slow frame must not turn a fade into a jump."""
_DANGER_LINGERS_SECONDS: Final = 3.0
_PAUSED_AFTER_SECONDS: Final = 0.3
_LEVEL_WHILE_PAUSED: Final = 0.4
_LEVEL_UNDER_DANGER: Final = 0.85


class Music:
    """A stage's music. It follows the game's ticks, so a pause, which stops those, ducks it."""

    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._theme = ""
        self._wanted_theme = ""
        """While the two differ, the old theme is fading out. Either is empty for silence."""
        self._levels: dict[int, float] = {}
        """From 0 to 1, for each channel that is playing."""
        self._volumes = _LOUDNESS
        self._decided = False
        self._ticked_this_frame = False
        self._seconds_since_tick = inf
        self._danger_seconds_left = 0.0

    def accompany(self, theme: str, danger: bool = False, decided: bool = False) -> None:
        """Call on every tick. Once the stage is `decided`, the music makes room for its tune."""
        self._wanted_theme = theme
        self._decided = decided
        self._ticked_this_frame = True
        if danger:
            self._danger_seconds_left = _DANGER_LINGERS_SECONDS

    def stop(self) -> None:
        self._wanted_theme = ""

    def set_volumes(self, effects: float, music: float) -> None:
        settings = {STREAM: music, DANGER: music, AMBIENCE: effects}
        self._volumes = {channel: _LOUDNESS[channel] * settings[channel] for channel in settings}
        self._apply_levels()

    def give_way(self) -> None:
        """Leave the stream to a tune. The music starts afresh after it."""
        self._stop_channels(STREAM, DANGER)

    def forget(self) -> None:
        """Call after the speakers have been reopened, which silences everything."""
        self._levels = {}

    def update(self, seconds: float, tune_playing: bool) -> None:
        """Call on every frame."""
        if self._ticked_this_frame:
            self._seconds_since_tick = 0
        else:
            self._seconds_since_tick += seconds
        faded_out = not any(self._levels.values())
        if self._changing_theme and faded_out:
            self._stop_channels(*self._levels)
            self._theme = self._wanted_theme
        if self._ticked_this_frame and self._theme and not self._changing_theme:
            self._start_what_is_missing(tune_playing)
        self._fade(min(seconds, _LONGEST_FADE_STEP))
        self._ticked_this_frame = False
        self._danger_seconds_left -= seconds

    @property
    def _changing_theme(self) -> bool:
        return self._theme != self._wanted_theme

    @property
    def _paused(self) -> bool:
        return self._seconds_since_tick >= _PAUSED_AFTER_SECONDS

    def _stop_channels(self, *channels: int) -> None:
        for channel in channels:
            if channel in self._levels:
                del self._levels[channel]
                self._speakers.stop(channel)
        self._danger_seconds_left = 0

    def _start_what_is_missing(self, tune_playing: bool) -> None:
        """The ambience on one frame and the music on another, since each takes a while to open."""
        if AMBIENCE not in self._levels:
            self._speakers.start_ambience(f"ambience_{self._theme}")
            self._levels[AMBIENCE] = 0
            return
        stream_is_taken = STREAM in self._levels or tune_playing or self._speakers.streaming
        if not stream_is_taken and not self._decided:
            self._levels[STREAM] = 1
            self._levels[DANGER] = 0
            self._apply_levels()
            self._speakers.start_in_step(f"music_{self._theme}", f"danger_{self._theme}")

    def _wanted_levels(self) -> dict[int, float]:
        if self._changing_theme:
            return dict.fromkeys(self._levels, 0)
        level = _LEVEL_WHILE_PAUSED if self._paused else 1
        if self._decided:
            return {STREAM: 0, DANGER: 0, AMBIENCE: level}
        if self._danger_seconds_left > 0 and not self._paused:
            return {STREAM: _LEVEL_UNDER_DANGER, DANGER: 1, AMBIENCE: level}
        return {STREAM: level, DANGER: 0, AMBIENCE: level}

    def _fade_out_seconds(self, channel: int) -> float:
        if self._changing_theme:
            return _THEME_CHANGE_SECONDS
        if self._decided or self._paused:
            return _FADE_OUT_SECONDS[STREAM]  # so that the danger layer does not outlast the music
        return _FADE_OUT_SECONDS[channel]

    def _fade(self, seconds: float) -> None:
        wanted = self._wanted_levels()
        before = dict(self._levels)
        for channel, level in before.items():
            lowest = level - seconds / self._fade_out_seconds(channel)
            highest = level + seconds / _FADE_IN_SECONDS[channel]
            self._levels[channel] = min(max(wanted[channel], lowest), highest)
        if self._levels != before:
            self._apply_levels()

    def _apply_levels(self) -> None:
        for channel, level in self._levels.items():
            self._speakers.set_volume(channel, level * self._volumes[channel])
