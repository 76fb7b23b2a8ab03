"""Choosing the quality: the one that is asked for, unless this computer cannot draw it."""

from statistics import median
from typing import Final

from tanks3d.storage.settings import QUALITIES

_SLOW_FRAME: Final = 1 / 45
_SAMPLE_SECONDS: Final = 2.0
_FEWEST_FRAMES: Final = 4
_WORTH_IT: Final = 0.85
"""Unless stepping down shortens frames to this share, something else sets the pace."""


class QualityLadder:
    def __init__(self, has_gpu: bool) -> None:
        self._automatic = len(QUALITIES) - 1 if has_gpu else 0
        self._broken: set[str] = set()
        self._frames: list[float] = []
        self._before_step: tuple[int, float] | None = None
        self._settled = False

    def choose(self, setting: str) -> str:
        highest = self._automatic if setting == "auto" else QUALITIES.index(setting)
        sound = [name for name in QUALITIES[: highest + 1] if name not in self._broken]
        return sound[-1] if sound else QUALITIES[0]

    def rule_out(self, quality: str) -> None:
        self._broken.add(quality)

    def time_frame(self, seconds: float) -> None:
        """Call on `auto`, for frames that draw a moving scene."""
        if self._settled:
            return
        self._frames.append(seconds)
        if len(self._frames) < _FEWEST_FRAMES or sum(self._frames) < _SAMPLE_SECONDS:
            return
        usual, self._frames = median(self._frames), []
        if usual <= _SLOW_FRAME:
            self._before_step = None
        elif self._automatic:
            self._before_step = self._before_step or (self._automatic, usual)
            self._automatic -= 1
        else:
            self._settled = True
            if self._before_step and usual > self._before_step[1] * _WORTH_IT:
                self._automatic = self._before_step[0]
