"""Ricochet's measures, levels and numbers."""

from dataclasses import dataclass
from typing import Annotated, Final

BLOCK_WIDTH: Final = 16
BLOCK_HEIGHT: Final = 8
ROWS: Final = 26
RED_LINE_ROW: Final = 21
"""The first row that no block may enter."""
DEFLECTOR_Y: Final = 186
DEFLECTOR_DEPTH: Final = 5
SHELL_RADIUS: Final = 2

STEEL: Final = "@"
SPLITTER: Final = "s"
BURST: Final = "b"
DECORATION: Final = "~-"
SYMBOLS: Final = f".123456789{STEEL}{SPLITTER}{BURST}{DECORATION}"
"""A digit is an ordinary block, and its hits."""


@dataclass(frozen=True, slots=True)
class Wall:
    """A level: its blocks, from the top of the field."""

    name: str
    theme: str
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RicochetRules:
    stock: Annotated[int, range(1, 100)] = 5
    speed: Annotated[int, range(2, 129)] = 18
    """A shell's speed, in pixels per 8 ticks."""
    split_count: Annotated[int, range(2, 10)] = 3
    deflector_width: Annotated[int, range(16, 97)] = 40
    """In pixels."""
    extra_hits: Annotated[int, range(21)] = 0
    """Added to every ordinary block."""
    splitter_percent: Annotated[int, range(51)] = 4
    """The odds that an ordinary block is a splitter instead."""
    burst_percent: Annotated[int, range(51)] = 2
    burst_ticks: Annotated[int, range(1, 1201)] = 150
    points_per_hit: Annotated[int, range(10_001)] = 10
    special_points: Annotated[int, range(10_001)] = 50
    endless: bool = False
    row_ticks: Annotated[int, range(30, 3601)] = 720
    """Between new rows at the start of an endless game."""
