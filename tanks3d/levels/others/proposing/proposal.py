"""Proposing a legend for grids. It is a guess, and is used only where the player sees it.

1. The `survey` finds the ground, any border, the order of the lines and the scale.
2. Each other symbol gets `scores` for each meaning, from its `shapes`, its `places`, the `customs`
   of other games, and its `names` in the text around it.
3. The `search` finds the legend with the best total.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final

from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import NOTHING, Grid
from tanks3d.levels.others.grids.legend import (
    BORDER,
    FILLS,
    GROUND,
    NO_LEGEND,
    SCALES,
    Legend,
    Meaning,
)
from tanks3d.levels.others.proposing.customs import evidence_of_customs
from tanks3d.levels.others.proposing.names import evidence_of_names
from tanks3d.levels.others.proposing.places import (
    evidence_of_forts,
    evidence_of_marks,
    symbols_only_in_fort_walls,
)
from tanks3d.levels.others.proposing.scores import Evidence
from tanks3d.levels.others.proposing.search import Meanings, best_meanings
from tanks3d.levels.others.proposing.shapes import evidence_of_shapes
from tanks3d.levels.others.proposing.survey import Survey, survey

_MOST_SYMBOLS_LOOKED_AT: Final = 200_000
_MOST_STAGES_LOOKED_AT: Final = 60
_MOST_KINDS_MEASURED: Final = 64
_MOST_CLUES: Final = 4
_FOR_AN_UNMEASURED_MEANING: Final = -4
"""Where a meaning starts from, if only a name or a custom suggests it."""


@dataclass(frozen=True)
class Proposal:
    legend: Legend
    unsure: frozenset[str]
    """The symbols for which another meaning is nearly as likely."""
    scale_is_unsure: bool
    pictures: Sequence[Sequence[str]]
    """Groups of symbols that are the parts of one picture, and so have one meaning."""


def propose(
    grids: Sequence[Grid],
    texts: Iterable[str] = (),
    given: Mapping[str, Meaning] = NO_LEGEND.meanings,
    scale: str | None = None,
    lines: str | None = None,
) -> Proposal:
    """A meaning for every symbol of the grids, with their scale and the order of their lines.

    `texts` are the files around them. Any meanings, scale or lines that are given are kept.
    """
    # Grids whose symbols are all known need no guessing, and would confuse that of the others.
    strange = [grid for grid in grids if Drawing(grid, NO_LEGEND).unknown]
    guessed: Meanings = {}
    unsure: set[str] = set()
    if strange:
        sample = _sample_of(strange)
        found = survey(sample, scale, lines)
        guessed, unsure = _guess(strange, found, texts, given)
    else:
        found = survey(_sample_of(grids), scale, lines or "rows")
    legend = Legend({**guessed, **given}, scale, found.lines)
    legend = _completed(legend, grids, found)
    return Proposal(legend, frozenset(unsure), found.scale_is_unsure, _pictures_in(found))


def _pictures_in(found: Survey) -> list[list[str]]:
    pictures: dict[int, list[str]] = {}
    for part, first in found.mosaics.items():
        pictures.setdefault(first, [found.symbols[first]]).append(found.symbols[part])
    return list(pictures.values())


def _completed(legend: Legend, grids: Sequence[Grid], found: Survey) -> Legend:
    """The legend with the symbols and the scales of the grids that were not surveyed."""
    meanings = dict(legend.meanings)
    scales = dict(found.scales)
    for grid in grids:
        drawing = Drawing(grid, legend)
        for symbol, meaning in drawing.meanings.items():
            if symbol != NOTHING and symbol not in grid.known:
                meanings.setdefault(symbol, meaning)
        if grid.size not in scales:
            scales[grid.size] = drawing.automatic_scale
    return replace(legend, meanings=meanings, proposed_scales=scales)


def _sample_of(grids: Sequence[Grid]) -> list[Grid]:
    """Enough of the grids to judge by: first those that bring in a new symbol."""
    seen: set[str] = set()
    bringing = []
    others = []
    for grid in grids:
        if grid.counts.keys() - seen:
            bringing.append(grid)
        else:
            others.append(grid)
        seen.update(grid.counts)
    sample = []
    looked_at = 0
    for grid in [*bringing, *others][:_MOST_STAGES_LOOKED_AT]:
        sample.append(grid)
        looked_at += grid.counts.total()
        if looked_at > _MOST_SYMBOLS_LOOKED_AT:
            break
    return sample


def _guess(
    grids: Sequence[Grid], found: Survey, texts: Iterable[str], given: Mapping[str, Meaning]
) -> tuple[Meanings, set[str]]:
    """The meanings of the symbols that nothing else explains, and which of them are unsure."""
    counts: Counter[str] = Counter()
    known = {NOTHING: GROUND}
    for grid in grids:
        counts.update(grid.counts)
        known.update(grid.known)
    ground = found.symbols[found.ground]
    surveyed = {ground: GROUND}
    if found.border is not None:
        surveyed[found.symbols[found.border]] = BORDER
    surveyed = {symbol: meaning for symbol, meaning in surveyed.items() if symbol not in known}
    settled = {**surveyed, **given, **known}

    stand_ins = {found.symbols[part]: found.symbols[first] for part, first in found.mosaics.items()}
    unsettled = [symbol for symbol, _ in counts.most_common() if symbol not in settled]
    open_symbols = [symbol for symbol in unsettled if symbol not in stand_ins]
    table = _scores_from_the_stages(open_symbols, found)
    _add(table, evidence_of_customs(open_symbols, ground))
    clues = list(dict.fromkeys(grid.clues for grid in grids))[:_MOST_CLUES]
    _add(table, list(evidence_of_names(clues, texts, table, ground)))

    meanings, unsure = best_meanings(table, settled, symbols_only_in_fort_walls(found))
    for number, reach in found.reaches.items():
        symbol = found.symbols[number]
        if symbol in meanings and meanings[symbol].is_terrain:
            meanings[symbol] = _as_corner_mark(meanings[symbol], reach, found.stages[0].tile)
    for symbol in stand_ins.keys() & unsettled:
        meanings[symbol] = (settled | meanings)[stand_ins[symbol]]
        if stand_ins[symbol] in unsure:
            unsure.add(symbol)
    return surveyed | meanings, unsure


def _scores_from_the_stages(
    symbols: Sequence[str], found: Survey
) -> dict[str, dict[Meaning, float]]:
    table: dict[str, dict[Meaning, float]] = {symbol: {} for symbol in symbols}
    for symbol in symbols[:_MOST_KINDS_MEASURED]:
        if symbol in found.symbols:
            number = found.symbols.index(symbol)
            _add(table, evidence_of_shapes(found, number), start=0)
            _add(table, evidence_of_marks(found, number), start=0)
    for scores in table.values():
        # So that even a symbol that was not measured has a meaning.
        scores.setdefault(GROUND, _FOR_AN_UNMEASURED_MEANING)
    _add(table, evidence_of_forts(found))
    return table


def _add(
    table: Mapping[str, dict[Meaning, float]],
    evidence: Iterable[Evidence],
    start: float = _FOR_AN_UNMEASURED_MEANING,
) -> None:
    """Add up the evidence for the symbols that are in the table."""
    for symbol, meaning, score in evidence:
        if symbol in table:
            table[symbol][meaning] = table[symbol].get(meaning, start) + score


def _as_corner_mark(meaning: Meaning, reach: int, tile: int) -> Meaning:
    """`reach` and `tile` are sides, in symbols."""
    reach_in_pieces = reach * SCALES["tiles"] // tile
    for fills, side in FILLS.items():
        if side == reach_in_pieces:
            return Meaning(meaning.name, fills=fills)
    return meaning
