"""Colours, as shares of red, green and blue from 0 to 1."""

from functools import cache
from typing import Final, TypeAlias

Colour: TypeAlias = tuple[float, float, float]
WHITE: Final[Colour] = (1, 1, 1)


@cache
def rgb(code: str) -> Colour:
    """The colour of a code such as "#ff3b30"."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255


ALARM: Final = rgb("#ff3b30")
SHADE: Final[Colour] = (0.02, 0.03, 0.1)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that is this share of the way from the first to the second."""
    channels = zip(first, second, strict=True)
    red, green, blue = (start + (end - start) * share for start, end in channels)
    return red, green, blue
