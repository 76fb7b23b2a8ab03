"""Searching for the legend with the best score, given the evidence for each symbol.

A legend's score is that of its meanings, and what they say together: a game has one symbol for
each thing, and numbers its part tiles in runs.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import Final

from tanks3d.levels.others.grids.legend import WALLS, Meaning
from tanks3d.levels.others.pieces import BOTTOM, HALVES, LEFT, RIGHT, TOP, WHOLE
from tanks3d.levels.others.proposing.names import Table
from tanks3d.levels.others.proposing.scores import IMPOSSIBLE

Meanings = dict[str, Meaning]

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
_CODE: Final = re.compile(r"(\D*)(\d{1,9})")

_MOST_SYMBOLS_SEARCHED: Final = 32
_MEANINGS_TRIED: Final = 12
_SURE_MARGIN: Final = 3
"""A guess is unsure if another legend comes closer than this to the best one."""


def best_meanings(table: Table, settled: Mapping[str, Meaning]) -> tuple[Meanings, set[str]]:
    """The meaning of each symbol in the table, and the symbols whose meanings are unsure.

    The table has the commonest symbols first. `settled` are the meanings of other symbols.
    """
    ranked = {
        symbol: sorted(scores, key=scores.__getitem__, reverse=True)[:_MEANINGS_TRIED]
        for symbol, scores in table.items()
    }
    options = dict(list(ranked.items())[:_MOST_SYMBOLS_SEARCHED])
    unsearched = {symbol: ranked[symbol][0] for symbol in ranked if symbol not in options}

    def score(legend: Meanings) -> float:
        alone = sum(table[symbol].get(meaning, IMPOSSIBLE) for symbol, meaning in legend.items())
        return alone + _score_together({**settled, **legend})

    # Start from each symbol's own best meaning, and take the best change for as long as one helps.
    legend = {symbol: meanings[0] for symbol, meanings in options.items()}
    while True:
        present = score(legend)
        gains = [(score(legend | change) - present, change) for change in _changes(legend, options)]
        gain, change = max(gains, key=lambda pair: pair[0], default=(0, {}))
        if gain <= 0:
            break
        legend |= change
    unsure = {symbol for gain, change in gains if gain > -_SURE_MARGIN for symbol in change}
    return legend | unsearched, unsure | set(unsearched)


def _changes(legend: Meanings, options: Mapping[str, list[Meaning]]) -> Iterator[Meanings]:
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
        if {parts for parts, _ in run} >= set(HALVES.values()):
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
