"""Searching for the legend with the best score, given the evidence for each symbol.

A legend's score is that of its meanings, and what they say together: a game has one symbol for
each thing, and numbers its part tiles in runs.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cache
from heapq import nlargest
from itertools import combinations, permutations
from operator import itemgetter
from typing import Final

from tanks3d.levels.others.grids.legend import CLASSIC, WALLS, Meaning
from tanks3d.levels.others.pieces import BOTTOM, HALVES, LEFT, RIGHT, TOP, WHOLE
from tanks3d.levels.others.proposing.names import Table
from tanks3d.levels.others.proposing.scores import IMPOSSIBLE

Meanings = dict[str, Meaning]
Options = Mapping[str, list[Meaning]]
"""The meanings that are tried for each symbol, the likeliest first."""
Scoring = Callable[[Meanings], float]

_FOR_A_REPEAT: Final = -8
_FOR_A_REPEAT_OF: Final = {"brick": -5, "base": -3, "enemy": -1, "empty": -2}
"""Brick and the base may be drawn in several pictures, and each kind of enemy may have its own."""
_FOR_HAVING: Final = {Meaning("brick"): 3, Meaning("steel"): 1.5, Meaning("trees"): 1}
"""Few packs have none of these."""
_FOR_A_PART_IN_ITS_RUN: Final = 2
_FOR_THE_SAME_ORDER_IN_BOTH_RUNS: Final = 2
_FOR_A_RUN_OF_ALL_HALVES: Final = 3
_FOR_OPPOSITE_HALVES: Final = 1.5
_LONGEST_RUN: Final = 4
"""How far from the whole tile's code those of its four halves can be."""
_UNBROKEN_RUNS: Final = ([1, 2, 3, 4], [-4, -3, -2, -1])
_CODE: Final = re.compile(r"(\D*)(\d{1,9})")

_MOST_SYMBOLS_SEARCHED: Final = 32
_RUNS_TRIED: Final = 2
_MEANINGS_TRIED: Final = 12
_SURE_MARGIN: Final = 3
"""A guess is unsure if another legend comes closer than this to the best one."""


def best_meanings(
    table: Table, settled: Mapping[str, Meaning], extras: Set[str]
) -> tuple[Meanings, set[str]]:
    """The meaning of each symbol in the table, and the symbols whose meanings are unsure.

    The table has the commonest symbols first. `settled` are the meanings of other symbols.
    `extras` may share a meaning with another symbol at no cost.
    """
    ranked = {
        symbol: sorted(scores, key=scores.__getitem__, reverse=True)[:_MEANINGS_TRIED]
        for symbol, scores in table.items()
    }
    options = dict(list(ranked.items())[:_MOST_SYMBOLS_SEARCHED])
    unsearched = {symbol: ranked[symbol][0] for symbol in ranked if symbol not in options}

    def score(legend: Meanings) -> float:
        main = {symbol: meaning for symbol, meaning in legend.items() if symbol not in extras}
        return _score_alone(legend, table) + _score_together({**settled, **main})

    climbed = (_climb(start, options, score) for start in _starts(options, table, score))
    legend = max(climbed, key=score)
    gains = _gains(legend, options, score)
    unsure = {symbol for gain, change in gains if gain > -_SURE_MARGIN for symbol in change}
    return legend | unsearched, unsure | set(unsearched)


def _starts(options: Options, table: Table, score: Scoring) -> list[Meanings]:
    """A few legends to improve on, too far apart for small changes to lead between them."""
    separately = {symbol: meanings[0] for symbol, meanings in options.items()}
    with_terrain = [separately | change for change in _terrain_for_the_commonest(options)]
    with_runs = [separately | change for change in _runs_for(options, table)]
    return [
        separately,
        max(with_terrain, key=score),
        *nlargest(_RUNS_TRIED, with_runs, key=score),
    ]


def _climb(legend: Meanings, options: Options, score: Scoring) -> Meanings:
    """Take the best change, for as long as one helps."""
    while True:
        gain, change = max(_gains(legend, options, score), key=itemgetter(0), default=(0, {}))
        if gain <= 0:
            return legend
        legend = legend | change


def _gains(legend: Meanings, options: Options, score: Scoring) -> list[tuple[float, Meanings]]:
    present = score(legend)
    return [(score(legend | change) - present, change) for change in _changes(legend, options)]


def _terrain_for_the_commonest(options: Options) -> Iterator[Meanings]:
    """Every way to give the commonest symbols one whole terrain each."""
    terrain = [meaning for meaning in CLASSIC.values() if meaning.is_terrain]
    commonest = list(options)[: len(terrain)]
    for meanings in permutations(terrain, len(commonest)):
        yield dict(zip(commonest, meanings, strict=True))


def _runs_for(options: Options, table: Table) -> Iterator[Meanings]:
    """For each ten codes in a row, the two runs of part tiles that suit them best."""
    by_code = sorted(options, key=_code_of)
    length = len(WALLS) * (1 + len(HALVES))
    for first in range(len(by_code) - length + 1):
        symbols = by_code[first : first + length]
        runs = (dict(zip(symbols, meanings, strict=True)) for meanings in _pairs_of_runs())
        yield max(runs, key=lambda run: _score_alone(run, table))


def _pairs_of_runs() -> Iterator[list[Meaning]]:
    """Brick and steel in either order, each with the same halves before or after its whole."""
    for halves in permutations(HALVES.values()):
        for parts in ((WHOLE, *halves), (*halves, WHOLE)):
            for walls in permutations(WALLS):
                yield [Meaning(wall, part) for wall in walls for part in parts]


def _score_alone(legend: Meanings, table: Table) -> float:
    return sum(table[symbol].get(meaning, IMPOSSIBLE) for symbol, meaning in legend.items())


def _changes(legend: Meanings, options: Options) -> Iterator[Meanings]:
    """Another meaning for one symbol, or the meanings of two exchanged."""
    for symbol, meanings in options.items():
        yield from ({symbol: meaning} for meaning in meanings if meaning != legend[symbol])
    for one, other in combinations(legend, 2):
        if legend[one] != legend[other]:
            yield {one: legend[other], other: legend[one]}


def _score_together(legend: Meanings) -> float:
    uses = Counter(legend.values())
    score = 0.0
    for meaning, count in uses.items():
        score += (count - 1) * _FOR_A_REPEAT_OF.get(meaning.name, _FOR_A_REPEAT)
        score += _FOR_HAVING.get(meaning, 0)

    symbol_of = {meaning: symbol for symbol, meaning in legend.items()}
    brick_run, steel_run = (_run_of(wall, symbol_of) for wall in WALLS)
    score += _FOR_A_PART_IN_ITS_RUN * (len(brick_run) + len(steel_run))
    score += _FOR_THE_SAME_ORDER_IN_BOTH_RUNS * len(brick_run & steel_run)
    for run in (brick_run, steel_run):
        distances = sorted(distance for parts, distance in run if parts in HALVES.values())
        if distances in _UNBROKEN_RUNS:
            score += _FOR_A_RUN_OF_ALL_HALVES
    for wall in WALLS:
        for one, other in ((TOP, BOTTOM), (LEFT, RIGHT)):
            if Meaning(wall, one) in uses and Meaning(wall, other) in uses:
                score += _FOR_OPPOSITE_HALVES
    return score


def _run_of(wall: str, symbol_of: Mapping[Meaning, str]) -> set[tuple[int, int]]:
    """The parts of that wall whose codes are near the whole's: each mask, with its distance."""
    run = set()
    if Meaning(wall) not in symbol_of:
        return set()
    series, whole_code = _code_of(symbol_of[Meaning(wall)])
    for meaning, symbol in symbol_of.items():
        if meaning.name == wall and meaning.parts != WHOLE:
            own_series, code = _code_of(symbol)
            if own_series == series and abs(code - whole_code) <= _LONGEST_RUN:
                run.add((meaning.parts, code - whole_code))
    return run


@cache
def _code_of(symbol: str) -> tuple[str, int]:
    """Its series and its number in that: `B3` is 3 of `B`, and `c` the next letter after `b`."""
    numbered = _CODE.fullmatch(symbol)
    if numbered:
        return numbered[1], int(numbered[2])
    return "letters " + symbol[:-1], ord(symbol[-1:] or " ")
