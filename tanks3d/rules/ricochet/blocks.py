"""The grid of blocks."""

from dataclasses import dataclass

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


@dataclass(slots=True)
class Block:
    kind: str
    """`STEEL`, `SPLITTER`, `BURST`, or empty for an ordinary one."""
    hits: int
    points: int

    @property
    def is_possible(self) -> bool:
        known = self.kind in ("", SPLITTER, BURST) and 0 < self.hits < 100
        return (known or (self.kind, self.hits) == (STEEL, 0)) and 0 <= self.points < 1 << 32


Row = list[Block | None]


def make_row(symbols: str, rules: RicochetRules, dice: Dice) -> Row:
    def make(symbol: str) -> Block | None:
        if symbol == "." or symbol in DECORATION:
            return None
        if symbol == STEEL:
            return Block(STEEL, 0, 0)
        luck = dice.roll(100)
        if symbol.isdigit() and luck < rules.splitter_percent + rules.burst_percent:
            symbol = SPLITTER if luck < rules.splitter_percent else BURST
        if not symbol.isdigit():
            return Block(symbol, 1, rules.special_points)
        hits = int(symbol) + rules.extra_hits
        return Block("", hits, hits * rules.points_per_hit)

    return [make(symbol) for symbol in symbols]


def endless_row(width: int, number: int, dice: Dice) -> str:
    """Symmetrical, and tougher as the rows go by."""
    half = [dice.pick([".", *"123456789"[: 1 + number // 6] * 2]) for _ in range((width + 1) // 2)]
    return "".join(half + half[: width // 2][::-1])


class Blocks:
    def __init__(self, rows: list[Row]) -> None:
        self.width = len(rows[0])
        # Two spare rows, since a shell is followed until it has wholly left the field.
        self.rows = rows + [[None] * self.width for _ in range(ROWS + 2 - len(rows))]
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

    def symbols(self) -> list[str]:
        def symbol(block: Block | None) -> str:
            return (block.kind or str(min(block.hits, 9))) if block else "."

        return ["".join(map(symbol, row)) for row in self.rows[:ROWS]]
