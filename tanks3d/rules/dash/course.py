"""Dash's measures, levels and numbers."""

from dataclasses import dataclass
from typing import Annotated, Final

from tanks3d.rules.level import FINE

BLOCK: Final = 8 * FINE
TANK_WIDTH: Final = 14 * FINE
TANK_HEIGHT: Final = 10 * FINE

SOLID: Final = "#@"
"""Brick and steel differ only in looks."""
DEADLY: Final = "^"
GOAL: Final = "g"
START: Final = "s"
SYMBOLS: Final = f".{SOLID}{DEADLY}{GOAL}{START}"


@dataclass(frozen=True, slots=True)
class Course:
    name: str
    theme: str
    cells: tuple[str, ...]
    """From the top row down. `START` marks the tank's bottom-left corner."""
    par: int = 0
    """The seconds to beat, or 0 if it has none."""

    def touches(self, symbols: str, left: int, bottom: int, width: int, height: int) -> bool:
        """Whether a box overlaps any such block. The floor and the two sides are solid."""
        first = left // BLOCK
        last = (left + width - 1) // BLOCK
        if first < 0 or last >= len(self.cells[0]) or bottom < 0:
            return symbols == SOLID
        rows = len(self.cells)
        highest = min((bottom + height - 1) // BLOCK, rows - 1)
        for level in range(bottom // BLOCK, highest + 1):
            blocks = self.cells[rows - 1 - level][first : last + 1]
            if any(symbol in blocks for symbol in symbols):
                return True
        return False

    def find(self, symbol: str) -> list[tuple[int, int]]:
        """The column of each such block, and its level above the floor."""
        rows = enumerate(reversed(self.cells))
        return [(x, y) for y, row in rows for x, found in enumerate(row) if found == symbol]


@dataclass(frozen=True, slots=True)
class DashRules:
    """Speeds are in 256ths of a pixel per tick."""

    run_speed: Annotated[int, range(32, 4097)] = 320
    jump_speed: Annotated[int, range(32, 4097)] = 625
    gravity: Annotated[int, range(1, 257)] = 26
    fastest_fall: Annotated[int, range(32, 8193)] = 1280
    early_jump_ticks: Annotated[int, range(31)] = 7
    """A jump pressed this long before landing still counts."""
    late_jump_ticks: Annotated[int, range(31)] = 6
    """So does a jump this long after driving off an edge."""
