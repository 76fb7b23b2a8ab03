"""A grid under a legend: what each symbol then means, and what is still unknown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from tanks3d.levels.others.grids import outline
from tanks3d.levels.others.grids.grid import NOTHING, Flips, Frame, Grid, is_classic
from tanks3d.levels.others.grids.legend import BORDER, CLASSIC, GROUND, PLACES, Legend, Meaning
from tanks3d.levels.others.grids.scale import Likely, likely_scale
from tanks3d.levels.others.pieces import (
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    QUARTERS,
    TOP_LEFT,
    TOP_RIGHT,
    WHOLE,
)
from tanks3d.rules.terrain_table import paintable_terrains

_OUTLINES: Final = {
    **{kind.name: outline.SOLID for kind in paintable_terrains() if kind.stops_tanks},
    "border": outline.SOLID,
    "base": outline.BASE,
}
_FLIPPED_QUARTERS: Final = {
    Flips.DIAGONAL: (TOP_LEFT, BOTTOM_LEFT, TOP_RIGHT, BOTTOM_RIGHT),
    Flips.LEFT_TO_RIGHT: (TOP_RIGHT, TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT),
    Flips.TOP_TO_BOTTOM: (BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT),
}
"""Where each flip takes the four `QUARTERS`. Tiled applies the flips in this order."""


@dataclass(frozen=True)
class Drawing:
    """`painting.level_from` makes a level of it."""

    grid: Grid
    legend: Legend

    @cached_property
    def meanings(self) -> Mapping[str, Meaning]:
        """By symbol, for those of the grid's symbols that are known."""
        given = self.legend.meanings
        # Letter case counts only where the legend uses both.
        in_other_case = {symbol.swapcase(): meaning for symbol, meaning in given.items()}
        customary = CLASSIC if self._customs_hold() else {}
        table = {NOTHING: GROUND, **customary, **in_other_case, **given, **self.grid.known}
        return {symbol: table[symbol] for symbol in self.grid.counts if symbol in table}

    def _customs_hold(self) -> bool:
        """Whether the ground is accounted for. If not, it may well be `-` or `#`."""
        counts = self.grid.counts
        given = self.legend.meanings
        if "." in counts or len(counts) == 1:
            return True
        if any(given.get(symbol) == GROUND for symbol in counts):
            return True
        commonest = counts.most_common(1)[0][0]
        return bool(given) and commonest not in CLASSIC

    @property
    def unknown(self) -> list[str]:
        return [symbol for symbol in self.grid.counts if symbol not in self.meanings]

    @property
    def is_in_our_symbols(self) -> bool:
        return all(
            symbol in CLASSIC and self.meanings.get(symbol) == CLASSIC[symbol]
            for symbol in self.grid.counts
        )

    @cached_property
    def by_code(self) -> list[Meaning]:
        """The meaning of each of the grid's codes. What is unknown counts as empty."""
        return [
            _flipped(self.meanings.get(symbol, GROUND), self.grid.flips.get(code, Flips.NONE))
            for code, symbol in enumerate(self.grid.symbols)
        ]

    def characters_where(self, test: Callable[[Meaning], object]) -> str:
        """The characters in the grid's rows whose meanings pass the test."""
        return "".join(chr(code) for code, meaning in enumerate(self.by_code) if test(meaning))

    @cached_property
    def seen(self) -> Sequence[str]:
        """The grid's rows as they are seen from above, border and all."""
        clear_codes = []
        for code, symbol in enumerate(self.grid.symbols):
            meaning = self.by_code[code]
            # A tile that the file itself calls empty is a floor, which hides what is under it.
            is_clear_ground = meaning == GROUND and symbol not in self.grid.known
            if is_clear_ground or meaning.name in PLACES:
                clear_codes.append(code)
        return self.grid.flattened(clear_codes)

    @cached_property
    def frame(self) -> Frame:
        """What is inside the border."""
        border = self.characters_where(lambda meaning: meaning == BORDER)
        inner = [number for number, row in enumerate(self.seen) if row.strip(border)]
        if not border or not inner:
            return Frame(0, 0, *self.grid.size)
        rows = [self.seen[number] for number in inner]
        left = min(len(row) - len(row.lstrip(border)) for row in rows)
        right = max(len(row.rstrip(border)) for row in rows)
        return Frame(left, inner[0], right, inner[-1] + 1)

    def framed(self, rows: Sequence[str]) -> list[str]:
        """Rows of the grid's size, without the border and the right way up."""
        left, top, right, bottom = self.frame
        inside = [row[left:right] for row in rows[top:bottom]]
        if self.grid.is_upright:
            return inside
        return outline.upright(inside, self.legend.lines)

    @cached_property
    def field(self) -> list[str]:
        """The rows that become the level."""
        return self.framed(self.seen)

    @cached_property
    def outline(self) -> list[str]:
        table = [_OUTLINES.get(meaning.name, outline.OPEN) for meaning in self.by_code]
        return [row.translate(table) for row in self.field]

    @cached_property
    def _likely(self) -> Likely:
        has_parts = any(meaning.parts != WHOLE for meaning in self.by_code)
        return likely_scale(self.outline, self.is_in_our_symbols, has_parts)

    @property
    def may_need_scale(self) -> bool:
        if self.legend.scale or self.grid.size in self.legend.proposed_scales:
            return False
        if self.unknown and not is_classic(*self.grid.size):
            # The outline cannot be trusted until every symbol is known.
            return True
        return not self._likely.is_sure

    @property
    def automatic_scale(self) -> str:
        """The scale that it has if the player gives none."""
        return self.legend.proposed_scales.get(self.grid.size) or self._likely.scale

    @property
    def scale(self) -> str:
        return self.legend.scale or self.automatic_scale


def _flipped(meaning: Meaning, flips: Flips) -> Meaning:
    parts = meaning.parts
    for flip, destinations in _FLIPPED_QUARTERS.items():
        if flip in flips:
            moves = zip(QUARTERS, destinations, strict=True)
            parts = sum(destination for quarter, destination in moves if parts & quarter)
    return meaning._replace(parts=parts)
