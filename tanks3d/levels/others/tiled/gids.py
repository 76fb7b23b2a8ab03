"""Tiled's 32-bit "gid", which holds a tile's number and, in its top bits, how it is flipped."""

from typing import Final

from tanks3d.levels.others.grids.grid import Flips

_NUMBER_BITS: Final = 0x0FFF_FFFF
_FLIPS_SHIFT: Final = 29
_ALL_FLIPS: Final = Flips.DIAGONAL | Flips.TOP_TO_BOTTOM | Flips.LEFT_TO_RIGHT


def number_of(gid: int) -> int:
    """The tile's number, or 0 for no tile."""
    return gid & _NUMBER_BITS


def flips_of(gid: int) -> Flips:
    return Flips(gid >> _FLIPS_SHIFT & _ALL_FLIPS)


def turned_right(gid: int) -> int:
    """The same tile after a quarter turn clockwise, which can be made of flips too."""
    before = flips_of(gid)
    after = Flips.NONE
    if Flips.DIAGONAL not in before:
        after |= Flips.DIAGONAL
    if Flips.TOP_TO_BOTTOM not in before:
        after |= Flips.LEFT_TO_RIGHT
    if Flips.LEFT_TO_RIGHT in before:
        after |= Flips.TOP_TO_BOTTOM
    return number_of(gid) | after << _FLIPS_SHIFT
