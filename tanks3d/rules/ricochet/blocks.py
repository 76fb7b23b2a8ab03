"""The grid of blocks."""

from dataclasses import dataclass
from typing import Final

from tanks3d.rules.dice import Dice
from tanks3d.rules.ricochet.tables import (
    BURST,
    DECORATION,
    RED_LINE_ROW,
    ROWS,
    SPLITTER,
    STEEL,
    RicochetRules,
)

_NO_BLOCK: Final = "."
_ORDINARY: Final = ""
_HITS_AS_DIGITS: Final = "123456789"
_ROWS_PER_EXTRA_HIT: Final = 6
_SPARE_ROWS: Final = 2
"""Below the field, since a shell is followed until it has wholly left it."""
_MOST_HITS: Final = 100
_MOST_POINTS: Final = 1 << 32


@dataclass(slots=True)
class Block:
    kind: str
    """`STEEL`, `SPLITTER`, `BURST`, or empty for an ordinary one."""
    hits: int
    points: int

    @property
    def is_possible(self) -> bool:
        if not 0 <= self.points < _MOST_POINTS:
            return False
        if self.kind == STEEL:
            return self.hits == 0
        return self.kind in (_ORDINARY, SPLITTER, BURST) and 0 < self.hits < _MOST_HITS

    @property
    def symbol(self) -> str:
        return self.kind or str(min(self.hits, len(_HITS_AS_DIGITS)))


Row = list[Block | None]


def _make_block(symbol: str, rules: RicochetRules, dice: Dice) -> Block | None:
    if symbol == _NO_BLOCK or symbol in DECORATION:
        return None
    if symbol == STEEL:
        return Block(STEEL, hits=0, points=0)
    luck = dice.roll(100)
    if not symbol.isdigit():
        return Block(symbol, hits=1, points=rules.special_points)
    if luck < rules.splitter_percent:
        return Block(SPLITTER, hits=1, points=rules.special_points)
    if luck < rules.splitter_percent + rules.burst_percent:
        return Block(BURST, hits=1, points=rules.special_points)
    hits = int(symbol) + rules.extra_hits
    return Block(_ORDINARY, hits, points=hits * rules.points_per_hit)


def make_row(symbols: str, rules: RicochetRules, dice: Dice) -> Row:
    return [_make_block(symbol, rules, dice) for symbol in symbols]


def endless_row(width: int, number: int, dice: Dice) -> str:
    """The symbols of a random row. It is symmetrical, and tougher as the rows go by."""
    most_hits = 1 + number // _ROWS_PER_EXTRA_HIT
    choices = _NO_BLOCK + 2 * _HITS_AS_DIGITS[:most_hits]  # each is twice as likely as a gap
    left_and_middle = "".join(dice.pick(choices) for _ in range((width + 1) // 2))
    return left_and_middle + left_and_middle[: width // 2][::-1]


class Blocks:
    def __init__(self, rows: list[Row]) -> None:
        self.width = len(rows[0])
        self.rows = rows + [[None] * self.width for _ in range(ROWS + _SPARE_ROWS - len(rows))]
        self.revision = 0

    def push_down(self, row: Row) -> None:
        self.rows = [row, *self.rows[:-1]]
        self.revision += 1

    @property
    def breakable(self) -> int:
        return sum(1 for row in self.rows for block in row if block and block.hits)

    @property
    def past_red_line(self) -> bool:
        return any(self.rows[RED_LINE_ROW])

    def at(self, column: int, row: int) -> Block | None:
        """The block there, if any. Beyond the walls there is none."""
        return self.rows[row][column] if row >= 0 and 0 <= column < self.width else None

    def symbols(self) -> list[str]:
        return [
            "".join(block.symbol if block else _NO_BLOCK for block in row)
            for row in self.rows[:ROWS]
        ]
