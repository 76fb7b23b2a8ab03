"""What `auto` does: it times the frames, and finds the best picture that is drawn smoothly.

The pictures on offer are the rungs of a ladder. From the top down they are `high` at full
resolution, `high` at ever lower ones, then the same for `medium` and for `fast`.

A frame that waits for the monitor does not show how much time it had to spare. So the only way to
climb is to try a higher rung, and a rung that proves too slow is tried less and less often.
"""

from collections import Counter
from itertools import product
from statistics import median
from typing import Final, NamedTuple

from tanks3d.storage.settings import QUALITIES, Resolution
from tanks3d.view.render.quality import FULL_RESOLUTION

_LOWER_RESOLUTIONS: Final = (85, 70, 60, 50)
_FEWEST_LINES: Final = 700
"""The picture's least height in pixels. Below it, a sharp picture in a lower quality is better."""

_WARM_UP_FRAMES: Final = 2
"""These are not timed after a change, since they compile shaders and build the scene."""
_SAMPLE_SECONDS: Final = 1.5
_LONGEST_COUNTED: Final = 0.5
"""A frame fills no more of a sample than this, so that a stall or two cannot decide it."""

_SLOW_FRAME: Final = 1 / 45
_HOPELESS_FRAME: Final = 1 / 36
"""A resolution is passed over if, at best, frames would still take this long."""
_CLEARLY_SHORTER: Final = 0.85
"""One frame time is clearly shorter than another if it is under this share of it."""
_SLACK_OF_A_CAP: Final = 4 / 3
"""Where the frame rate is capped, a frame is slow if it takes this much longer than the cap's."""

_FIRST_WAIT: Final = 8.0
"""Seconds of smooth frames before a rung is tried again, after one fall from it."""
_WAIT_GROWTH: Final = 4


class Rung(NamedTuple):
    quality: str
    resolution: int


class _FrameTimer:
    """Gathers frame times into samples."""

    def __init__(self) -> None:
        self._frames_to_skip = _WARM_UP_FRAMES
        self._frames: list[float] = []
        self._seconds = 0.0

    def add(self, seconds: float) -> float | None:
        """When this frame completes a sample, returns the sample's usual frame time."""
        if self._frames_to_skip:
            self._frames_to_skip -= 1
            return None
        self._frames.append(seconds)
        self._seconds += min(seconds, _LONGEST_COUNTED)
        if self._seconds < _SAMPLE_SECONDS:
            return None
        usual = median(self._frames)
        self._frames = []
        self._seconds = 0.0
        return usual


class Ladder:
    """Stands on one of `rungs`, which go from the best picture down, and starts on the first."""

    def __init__(self, rungs: list[Rung]) -> None:
        self.rungs = rungs
        self._falls: Counter[Rung] = Counter()
        self._descent: dict[Rung, float] = {}
        """The frame time on each rung that was too slow, since frames were last smooth."""
        self._capped_frame = 0.0
        """A frame time that no rung could shorten, as on a 30 Hz screen. 0 if none is known."""
        self._climbed_from: Rung | None = None
        """The rung to go back to, while a higher one is on trial."""
        self._step_to(rungs[0])

    def time_frame(self, seconds: float) -> None:
        """Call for each frame that draws a moving scene."""
        usual = self._timer.add(seconds)
        if usual is None:
            return
        if usual < self._capped_frame * _CLEARLY_SHORTER:
            self._capped_frame = 0.0  # the cap has been lifted
        if usual > max(_SLOW_FRAME, self._capped_frame * _SLACK_OF_A_CAP):
            self._fall(usual)
            return
        self._descent = {}
        self._climbed_from = None
        self._smooth_seconds += _SAMPLE_SECONDS
        same_quality = [rung for rung in self._above() if rung.quality == self.rung.quality]
        self._try_lowest_of(same_quality)

    def begin_scene(self) -> None:
        """Call when a stage or another scene begins.

        A change of quality rebuilds the scene, so this is the only time when a better one is tried.
        """
        self._timer = _FrameTimer()
        better_quality = [rung for rung in self._above() if rung.quality != self.rung.quality]
        self._try_lowest_of(better_quality)

    def _step_to(self, rung: Rung) -> None:
        self.rung = rung
        self._timer = _FrameTimer()
        self._smooth_seconds = 0.0

    def _above(self) -> list[Rung]:
        return self.rungs[: self.rungs.index(self.rung)]

    def _below(self) -> list[Rung]:
        return self.rungs[self.rungs.index(self.rung) + 1 :]

    def _try_lowest_of(self, higher: list[Rung]) -> None:
        if not higher:
            return
        rung = higher[-1]
        further_falls = max(self._falls[rung] - 1, 0)
        if self._smooth_seconds >= _FIRST_WAIT * _WAIT_GROWTH**further_falls:
            self._climbed_from = self.rung
            self._step_to(rung)

    def _fall(self, usual: float) -> None:
        self._falls[self.rung] += 1
        if self._climbed_from:
            self._step_to(self._climbed_from)
            self._climbed_from = None
            return
        self._descent[self.rung] = usual
        for rung in self._below():
            if self._might_be_smooth(rung, usual):
                self._step_to(rung)
                return
        self._accept_cap(usual)

    def _might_be_smooth(self, lower: Rung, usual: float) -> bool:
        """At best, a frame's time shrinks with its number of pixels."""
        if lower.quality != self.rung.quality or lower == self.rungs[-1]:
            return True
        share_of_pixels = (lower.resolution / self.rung.resolution) ** 2
        return usual * share_of_pixels < max(_HOPELESS_FRAME, self._capped_frame)

    def _accept_cap(self, usual: float) -> None:
        """Even the lowest rung is slow, so go back to the best one that was no slower."""
        self._capped_frame = usual
        best = next(
            rung for rung, seconds in self._descent.items() if usual > seconds * _CLEARLY_SHORTER
        )
        self._descent = {}
        self._step_to(best)


class LadderMaker:
    """Keeps a `ladder` whose rungs suit the settings, the window and the graphics driver."""

    def __init__(self, has_gpu: bool) -> None:
        self._has_gpu = has_gpu
        self._refused: set[str] = set()
        self._made_for: object = None
        self.ladder = Ladder([Rung(QUALITIES[0], FULL_RESOLUTION)])

    def rule_out(self, quality: str) -> None:
        """The driver cannot draw this quality."""
        self._refused.add(quality)

    def follow(self, quality: str, resolution: Resolution, window_size: tuple[int, int]) -> Rung:
        """The rung to draw under these settings. After any change, old timings are forgotten."""
        wanted = (quality, resolution, window_size, len(self._refused))
        if wanted == self._made_for:
            return self.ladder.rung
        self._made_for = wanted
        if resolution != "auto":
            resolutions = [resolution]
        elif quality == "auto" and self._has_gpu:
            resolutions = _resolutions_for(window_height=window_size[1])
        else:  # without a GPU, stretching a small picture costs as much as drawing a large one
            resolutions = [FULL_RESOLUTION]
        pairs = product(self._qualities(quality), resolutions)
        self.ladder = Ladder([Rung(*pair) for pair in pairs])
        return self.ladder.rung

    def _qualities(self, setting: str) -> list[str]:
        """From the best down. The cheapest is never ruled out, since there is nothing below it."""
        cheapest, *better = QUALITIES
        usable = [quality for quality in reversed(better) if quality not in self._refused]
        usable.append(cheapest)
        if setting == "auto":
            return usable if self._has_gpu else [cheapest]
        no_better = QUALITIES[: QUALITIES.index(setting) + 1]
        return [next(quality for quality in usable if quality in no_better)]


def _resolutions_for(window_height: int) -> list[int]:
    resolutions = [FULL_RESOLUTION]
    for resolution in _LOWER_RESOLUTIONS:
        if window_height * resolution / FULL_RESOLUTION >= _FEWEST_LINES:
            resolutions.append(resolution)
    return resolutions
