"""The three qualities, and the levels of detail in which models come."""

from bisect import bisect
from dataclasses import dataclass
from enum import IntEnum
from math import inf
from typing import Final

FULL_RESOLUTION: Final = 100
"""The 3D picture's resolution is in percent of the window's width and height."""


class Detail(IntEnum):
    FAR = 0
    USUAL = 1
    NEAR = 2
    CLOSE = 3


_DETAILS: Final = tuple(Detail)
FAR, USUAL, NEAR, CLOSE = _DETAILS


def model_file(name: str, detail: Detail) -> str:
    if detail == USUAL:
        return f"models/{name}.glb"
    return f"models/{name}.{detail.name.lower()}.glb"


@dataclass(frozen=True, slots=True)
class Quality:
    name: str
    detail_sizes: tuple[float, float, float]
    """The sizes at which `USUAL`, `NEAR` and `CLOSE` begin, in screen pixels to a game pixel."""
    shadow_side: int = 0
    """The shadow map's width in texels, or 0 where shadows are baked."""
    samples: int = 0
    """How many times each pixel is sampled to smooth edges, or 0 for no multisampling."""
    lavish: bool = False
    """Whether it has bumps, bloom and a soft focus."""
    dark: bool = False
    """Whether its shaders lay darkness over the scene. Only a dark stage's own copy has this."""

    @property
    def per_pixel(self) -> bool:
        """Whether light is worked out for every pixel, with real shadows, and not baked."""
        return self.shadow_side > 0

    def detail_at(self, size: float) -> Detail:
        """The detail for a thing that is drawn with `size` screen pixels to a game pixel."""
        return _DETAILS[bisect(self.detail_sizes, size)]


FAST: Final = Quality("fast", detail_sizes=(2.6, 9, inf))
_MEDIUM: Final = Quality("medium", detail_sizes=(1.3, 2.8, 9), shadow_side=1280)
_HIGH: Final = Quality("high", detail_sizes=(0.7, 1.4, 4), shadow_side=2048, samples=4, lavish=True)
BY_NAME: Final = {quality.name: quality for quality in (FAST, _MEDIUM, _HIGH)}
