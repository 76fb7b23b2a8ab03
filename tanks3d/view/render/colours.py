"""Colours, as three shares from 0 to 1."""

from functools import cache
from typing import Final, TypeAlias

Colour: TypeAlias = tuple[float, float, float]
WHITE: Final[Colour] = (1, 1, 1)


@cache
def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255


ALARM: Final = rgb("#ff3b30")
SHADE: Final[Colour] = (0.02, 0.03, 0.1)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue
