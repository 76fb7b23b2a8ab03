"""The scores by which all the evidence for a legend is weighed against the rest.

A score is roughly the logarithm of the odds: +2 makes a meaning about seven times as likely,
and the scores from different evidence add up.
"""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tanks3d.levels.others.grids.legend import WALLS, Meaning
from tanks3d.levels.others.pieces import HALVES, QUARTERS, WHOLE

IMPOSSIBLE: Final = -30.0


class Evidence(NamedTuple):
    """One reason to think, or with a negative score to doubt, that a symbol has a meaning."""

    symbol: str
    meaning: Meaning
    score: float


def in_any_part(name: str) -> list[Meaning]:
    """A meaning and, if it is a kind of wall, its halves and corners too."""
    if name not in WALLS:
        return [Meaning(name)]
    return [Meaning(name, parts) for parts in (WHOLE, *HALVES.values(), *QUARTERS)]


def for_each(symbol: str, meanings: Iterable[Meaning], score: float) -> Iterator[Evidence]:
    return (Evidence(symbol, meaning, score) for meaning in meanings)
