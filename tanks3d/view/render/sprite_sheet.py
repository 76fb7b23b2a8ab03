"""The layout of textures/effects.png, shared with the script that draws it."""

from enum import IntEnum
from typing import Final

COLUMNS: Final = 8
ROWS: Final = 4


class Frame(IntEnum):
    """Frames 0 to 9 are the digits."""

    GLOW = 10
    PUFF = 11
    FLASH = 12
    SPARKLE = 13
    RING = 14
    DASHED_RING = 15
    SHADOW = 16
    PIP = 17
    SHELL = 18
    STREAK = 19
    BUBBLE = 20
    SNOWFLAKE = 21
    SIGHT = 22
    GIFT = 23
    BEAM = 24
    BADGE = 25
    SPLIT = 26
    BOLT = 27
    SQUARE = 28
    CHEVRON = 29
    SHOCK = 30
