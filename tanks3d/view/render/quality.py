"""What each quality draws, and choosing one that this computer can draw."""

from bisect import bisect
from dataclasses import dataclass
from enum import IntEnum
from math import inf
from statistics import median
from typing import Final

from tanks3d.storage.settings import QUALITIES


class Detail(IntEnum):
    FAR = 0
    USUAL = 1
    NEAR = 2
    CLOSE = 3


FAR, USUAL, NEAR, CLOSE = _DETAILS = tuple(Detail)


def model_file(name: str, detail: Detail) -> str:
    return f"models/{name}.glb" if detail == USUAL else f"models/{name}.{detail.name.lower()}.glb"


@dataclass(frozen=True, slots=True)
class Quality:
    name: str
    sizes: tuple[float, float, float]
    """The screen pixels to a game pixel at which each detail after `FAR` begins."""
    shadow_side: int = 0
    samples: int = 0
    lavish: bool = False
    """Bumps, bloom and a soft focus."""

    @property
    def per_pixel(self) -> bool:
        """Whether light is worked out for every pixel, with real shadows, and not baked."""
        return bool(self.shadow_side)

    def detail_at(self, size: float) -> Detail:
        return _DETAILS[bisect(self.sizes, size)]


FAST: Final = Quality("fast", (2.6, 9, inf))
BY_NAME: Final = {
    "fast": FAST,
    "medium": Quality("medium", (1.3, 2.8, 9), shadow_side=1280),
    "high": Quality("high", (0.7, 1.4, 4), shadow_side=2048, samples=4, lavish=True),
}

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
