"""A grid under a legend: what is still unknown of it, and the level that it makes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.grids import scale
from tanks3d.levels.others.grids.grid import NOTHING, Grid, is_classic
from tanks3d.levels.others.grids.legend import (
    CLASSIC,
    LINES,
    PLACES,
    SCALES,
    TERRAIN,
    Legend,
    Meaning,
)
from tanks3d.levels.others.grids.order import likely_lines, upright
from tanks3d.levels.others.grids.placing import placed, places_from
from tanks3d.levels.others.pieces import WHOLE, Pieces
from tanks3d.levels.ours.checks import MAX_AT_ONCE, size_fault
from tanks3d.rules.level import Level, Spot
from tanks3d.rules.terrain_table import paintable_terrains
from tanks3d.text import tr

_EMPTY: Final = Meaning("empty")
_SYMBOLS: Final = TERRAIN | {"border": TERRAIN["steel"]}
_SHAPES: Final = {
    **{kind.name: scale.SOLID for kind in paintable_terrains() if kind.stops_tanks},
    "border": scale.SOLID,
    "base": scale.BASE,
}


@dataclass(frozen=True)
class Drawing:
    grid: Grid
    legend: Legend

    @cached_property
    def meanings(self) -> Mapping[str, Meaning]:
        """Letter case counts only where the legend uses both."""
        counts, given = self.grid.counts, self.legend.meanings
        # Where the ground is not ours, `-` or `#` may well be the ground rather than ice or brick.
        ground = counts.most_common(1)[0][0]
        has_ground = "." in counts or len(counts) == 1 or (given and ground not in CLASSIC)
        customary = CLASSIC if has_ground or _EMPTY in map(given.get, counts) else {}
        either_case = {symbol.swapcase(): meaning for symbol, meaning in given.items()}
        table = {NOTHING: _EMPTY, **customary, **either_case, **given, **self.grid.known}
        return {symbol: table[symbol] for symbol in counts if symbol in table}

    @property
    def unknown(self) -> list[str]:
        return [symbol for symbol in self.grid.counts if symbol not in self.meanings]

    @cached_property
    def _by_code(self) -> list[Meaning]:
        meanings = (self.meanings.get(symbol, _EMPTY) for symbol in self.grid.symbols)
        return [_flipped(m, self.grid.flips.get(code, 0)) for code, m in enumerate(meanings)]

    @cached_property
    def _seen(self) -> Sequence[str]:
        pairs = enumerate(zip(self.grid.symbols, self._by_code, strict=True))
        return self.grid.flattened(
            code
            for code, (symbol, meaning) in pairs
            if meaning.name in PLACES or (meaning == _EMPTY and symbol not in self.grid.known)
        )

    @cached_property
    def frame(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of what is inside the border."""
        border = "".join(chr(code) for code, m in enumerate(self._by_code) if m.name == "border")
        inner = [number for number, row in enumerate(self._seen) if row.strip(border)]
        if not border or not inner:
            return 0, 0, *self.grid.size
        rows = [self._seen[number] for number in inner]
        left = min(len(row) - len(row.lstrip(border)) for row in rows)
        return left, inner[0], max(len(row.rstrip(border)) for row in rows), inner[-1] + 1

    def framed(self, rows: Sequence[str]) -> list[str]:
        left, top, right, bottom = self.frame
        inside = [row[left:right] for row in rows[top:bottom]]
        return inside if self.grid.is_upright else upright(inside, self.legend.lines)

    @cached_property
    def shapes(self) -> list[str]:
        table = [_SHAPES.get(meaning.name, scale.OPEN) for meaning in self._by_code]
        return [row.translate(table) for row in self.framed(self._seen)]

    @cached_property
    def likely(self) -> scale.Likely:
        return scale.likely_scale(
            self.shapes,
            ours=self._is_ours,
            has_parts=any(meaning.parts != WHOLE for meaning in self._by_code),
        )

    @property
    def may_need_scale(self) -> bool:
        if self.legend.scale or self.legend.likely_scale_will_do:
            return False
        return not self.likely.sure or bool(self.unknown and not is_classic(*self.grid.size))

    @property
    def scale(self) -> str:
        return self.legend.scale or self.likely.scale

    def level(self) -> tuple[Level, list[str]]:
        """Also what the player should know of how it was read. Unknown symbols are left empty."""
        side, rows = SCALES[self.scale], self.framed(self._seen)
        width, height = (len(rows[0]) * side + 1) // 2, (len(rows) * side + 1) // 2
        if fault := size_fault(width, height):
            raise UserError(f"{self.grid.place}: {fault}")
        pieces = Pieces(width, height)
        blocks = [_block(meaning, side) for meaning in self._by_code]
        tables = [[block[line] for block in blocks] for line in range(side)]
        pieces.set_rows(row.translate(table) for row in rows for table in tables)
        marks = {name: places_from(self._marked(name, side)) for name in PLACES}
        for meaning, area in self._patches(side):
            if meaning.name in PLACES:
                marks[meaning.name].append((area[0] // 2, area[1] // 2))
            elif meaning != _EMPTY:
                pieces.fill_parts(area, _SYMBOLS[meaning.name], meaning.parts)
        remarks = [*self._notes(rows, pieces)]
        if turned := self._turned():
            lines, (column, row) = turned
            marks["base"] = marks["base"] or [(column * side // 2, row * side // 2)]
            cause = tr(
                "the base's wall is not at the bottom, so the stage may be on its side or upside "
                "down (--lines {lines})",
                lines=lines,
            )
            remarks.append(cause)
        fixed_base = self._is_ours and self.grid.size == (26, 26)  # as in the games that use these
        level, notes = placed(pieces.drawn(self.grid.name), marks, fixed_base)
        notes = [f"{self.grid.place}: {note}" for note in (*remarks, *notes)]
        return self.grid.finish(level), [*self.grid.lacking, *self.grid.notes, *notes]

    def _turned(self) -> tuple[str, Spot] | None:
        """In our symbols and in Tiled, people draw what they mean."""
        settled = self.grid.is_upright or self.legend.lines != LINES[0] or self._is_ours
        return None if settled else likely_lines(self.shapes)

    @property
    def _is_ours(self) -> bool:
        return all(self.meanings.get(s) == CLASSIC.get(s, ()) for s in self.grid.counts)

    def _marked(self, name: str, side: int) -> Iterator[Spot]:
        codes = "".join(chr(code) for code, m in enumerate(self._by_code) if m.name == name)
        pattern = re.compile(f"[{re.escape(codes)}]" if codes else "(?!)")
        cells = (
            (found.start() * side // 2, number * side // 2)
            for layer in (self.grid.layers if codes else ())
            for number, row in enumerate(self.framed(layer))
            for found in pattern.finditer(row)
        )
        return islice(cells, 16 * (MAX_AT_ONCE + 1))

    def _patches(self, side: int) -> Iterator[tuple[Meaning, list[int]]]:
        """With their edges in pieces. A place goes to the nearest cell."""
        corner = self.frame[:2] * 2
        for code, *edges in self.grid.patches:
            meaning = self._by_code[int(code)]
            step = 2 if meaning.name in PLACES else 1
            pieces = ((edge - start) * side for edge, start in zip(edges, corner, strict=True))
            yield meaning, [step * round(piece / step) for piece in pieces]

    def _notes(self, rows: Sequence[str], pieces: Pieces) -> Iterator[str]:
        inside = map(ord, set("".join(rows)))
        if any(self._by_code[code].name == "border" for code in inside):
            yield tr("the border's symbol also stands inside the field, and is steel there")
        if pieces.rounded:
            yield tr("only brick can fill part of a cell, so other terrain was rounded to cells")
        given = self.legend.meanings
        if both := [
            s
            for s in self.meanings
            if s not in given and s.swapcase() in given and s.swapcase() in self.meanings
        ]:
            yield tr(
                "{symbol} is read as {other}",
                symbol=excerpt(both[0]),
                other=excerpt(both[0].swapcase()),
            )


def _block(meaning: Meaning, side: int) -> list[str]:
    """One symbol's pieces, row by row."""
    symbol = _SYMBOLS.get(meaning.name, ".")
    halves = [2 * step // side for step in range(side)]
    return [
        "".join(symbol if meaning.parts >> (2 * y + x) & 1 else "." for x in halves) for y in halves
    ]


def _flipped(meaning: Meaning, flips: int) -> Meaning:
    parts = meaning.parts
    for flip, order in ((1, (0, 2, 1, 3)), (4, (1, 0, 3, 2)), (2, (2, 3, 0, 1))):
        if flips & flip:
            parts = sum((parts >> source & 1) << bit for bit, source in enumerate(order))
    return meaning._replace(parts=parts)
