"""Evidence from the shapes that a symbol makes: ice lies in sheets, steel in single posts."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from tanks3d.levels.others.grids.legend import WALLS, Meaning
from tanks3d.levels.others.pieces import BOTTOM, LEFT, QUARTERS, RIGHT, TOP
from tanks3d.levels.others.proposing.customs import number_of
from tanks3d.levels.others.proposing.fields import share_in_squares
from tanks3d.levels.others.proposing.scores import Evidence
from tanks3d.levels.others.proposing.survey import Stage, Survey


class _Usual(NamedTuple):
    """What a trait usually measures, and how far it commonly strays from that."""

    value: float
    spread: float


_ANY: Final = {
    "joined": _Usual(0.35, 0.25),
    "massive": _Usual(0.2, 0.3),
    "across": _Usual(0, 0.22),
    "mirrored": _Usual(0.55, 0.35),
    "leaning up": _Usual(0, 0.15),
    "leaning left": _Usual(0, 0.1),
}
"""The traits, with what they measure for terrain in general. `_traits_of` explains each."""
_ANY_SPREAD_OF_AREA: Final = 1.2


class _Profile(NamedTuple):
    """What one kind of terrain is like, as measured in the stages of some thirty remakes."""

    in_stages: float
    """The share of the stages that have it."""
    area: float
    """The share of such a stage that it covers."""
    spread_of_area: float
    """Of the logarithm of that."""
    traits: Mapping[str, _Usual]
    """Only those in which it differs from terrain in general."""


def _whole(joined: _Usual, massive: _Usual, across: float) -> dict[str, _Usual]:
    return {"joined": joined, "massive": massive, "across": _Usual(across, 0.22)}


_WHOLE_TERRAIN: Final = {
    "brick": _Profile(0.95, 0.21, 0.45, _whole(_Usual(0.40, 0.12), _Usual(0.17, 0.2), -0.12)),
    "steel": _Profile(0.93, 0.04, 0.9, _whole(_Usual(0.20, 0.14), _Usual(0.04, 0.12), 0)),
    "trees": _Profile(0.75, 0.09, 0.8, _whole(_Usual(0.46, 0.14), _Usual(0.40, 0.25), 0)),
    "water": _Profile(0.42, 0.065, 0.7, _whole(_Usual(0.40, 0.12), _Usual(0.10, 0.2), 0.2)),
    "ice": _Profile(0.25, 0.09, 1.2, _whole(_Usual(0.58, 0.2), _Usual(0.65, 0.35), 0)),
}
_PART_TILE: Final = {"joined": _Usual(0.1, 0.1), "massive": _Usual(0, 0.1)}
_LYING_HALF: Final = {**_PART_TILE, "across": _Usual(0.2, 0.12), "mirrored": _Usual(0.42, 0.25)}
_STANDING_HALF: Final = {**_PART_TILE, "across": _Usual(-0.1, 0.2), "mirrored": _Usual(0.07, 0.1)}
_HALVES: Final = {
    TOP: {**_LYING_HALF, "leaning up": _Usual(0.3, 0.15)},
    BOTTOM: {**_LYING_HALF, "leaning up": _Usual(-0.33, 0.15)},
    LEFT: {**_STANDING_HALF, "leaning left": _Usual(0.22, 0.12)},
    RIGHT: {**_STANDING_HALF, "leaning left": _Usual(-0.22, 0.12)},
}
_PARTS: Final = {
    **{Meaning("brick", half): _Profile(0.65, 0.032, 0.6, _HALVES[half]) for half in _HALVES},
    **{Meaning("steel", half): _Profile(0.48, 0.02, 0.6, _HALVES[half]) for half in _HALVES},
    **{
        Meaning(wall, quarter): _Profile(0.6, 0.007, 0.6, _PART_TILE)
        for wall in WALLS
        for quarter in QUARTERS
    },
}

_FOR_A_HALF: Final = -4.5
_FOR_A_QUARTER: Final = -6
_FOR_A_PART_OF_A_CELL: Final = -4
"""Most games have no part tiles, and fewer still where a symbol is already less than a tile."""
_FOR_A_PART_AMONG_FEW_SYMBOLS: Final = -6
_FEW_SYMBOLS: Final = 7
"""The ground, the base and each whole terrain take up this many."""
_WHOLE_TILES_ONLY: Final = ("water", "trees", "ice")
_NEARLY_ALL: Final = 0.95
_FOR_BROKEN_TILES: Final = -2.5
_STAGES_WORTH_COUNTING: Final = 10
"""A pack's stages have one author, so many of them say little more than this number would."""
_CHANCE_IN_ONE_TILE: Final = 0.3
"""The variance of a trait that is measured on a single tile."""


def evidence_of_shapes(survey: Survey, number: int) -> Iterator[Evidence]:
    """A score for every terrain that the symbol with this number could be."""
    symbol = survey.symbols[number]
    stages = [stage for stage in survey.stages if (stage.field == number).any()]
    if not stages:
        return
    in_stages = len(stages) / len(survey.stages)
    area = fmean((stage.field == number).mean() for stage in stages)
    tiles = sum((stage.field == number).sum() / stage.tile**2 for stage in stages)
    traits = _traits_of(stages, number, survey.ground)
    chance = _CHANCE_IN_ONE_TILE / max(tiles, 1)

    def score_of(profile: _Profile) -> float:
        score = _for_presence(in_stages, profile.in_stages, len(survey.stages))
        score += _likelihood(math.log(area / profile.area), profile.spread_of_area)
        score -= _likelihood(0, _ANY_SPREAD_OF_AREA)
        for name, usual in profile.traits.items():
            general = _ANY[name]
            score += _likelihood(traits[name] - usual.value, _widened(usual.spread, chance))
            score -= _likelihood(traits[name] - general.value, _widened(general.spread, chance))
        return score

    for name, profile in _WHOLE_TERRAIN.items():
        yield Evidence(symbol, Meaning(name), score_of(profile))
        if name in _WHOLE_TILES_ONLY and traits["in whole tiles"] < _NEARLY_ALL:
            yield Evidence(symbol, Meaning(name), _FOR_BROKEN_TILES)
    for meaning, profile in _PARTS.items():
        rarity = _FOR_A_QUARTER if meaning.parts in QUARTERS else _FOR_A_HALF
        yield Evidence(symbol, meaning, score_of(profile) + rarity)
        if stages[0].tile > 1:
            yield Evidence(symbol, meaning, _FOR_A_PART_OF_A_CELL)
        if _could_all_be_whole(survey):
            yield Evidence(symbol, meaning, _FOR_A_PART_AMONG_FEW_SYMBOLS)


def _could_all_be_whole(survey: Survey) -> bool:
    """Whether the symbols are few, and not numbered with gaps where unused parts could be."""
    numbers = [number_of(symbol) for symbol in survey.symbols]
    high_numbers = [number for number in numbers if number and number > _FEW_SYMBOLS]
    return len(survey.symbols) <= _FEW_SYMBOLS and len(high_numbers) <= 1


def _traits_of(stages: Sequence[Stage], number: int, ground: int) -> dict[str, float]:
    """Each trait, as a share of all the places where the symbol stands."""
    sums: Counter[str] = Counter()
    for stage in stages:
        tile = stage.tile
        own = stage.field == number
        other = (stage.field != ground) & ~own
        count = own.sum()
        beside = (own[:, tile:] & own[:, :-tile]).sum()
        below = (own[tile:] & own[:-tile]).sum()
        counts = {
            "count": count,
            # The next tile is the same.
            "joined": (beside + below) / 2,
            # It runs from left to right, more than from top to bottom.
            "across": beside - below,
            "massive": count * share_in_squares(own, 2 * tile),
            "in whole tiles": count * share_in_squares(own, tile),
            # The same symbol stands opposite. For a left half, a right half would.
            "mirrored": (own & own[:, ::-1]).sum(),
            # Half a wall tends to lie against other terrain, on the side that it fills.
            "leaning up": (own[1:] & other[:-1]).sum() - (own[:-1] & other[1:]).sum(),
            "leaning left": (own[:, 1:] & other[:, :-1]).sum() - (own[:, :-1] & other[:, 1:]).sum(),
        }
        sums.update(counts)
    return {name: value / sums["count"] for name, value in sums.items()}


def _for_presence(share: float, usual_share: float, stages: int) -> float:
    """The score for being in that share of the stages, against being in each by a coin's toss."""
    worth = _STAGES_WORTH_COUNTING * stages / (_STAGES_WORTH_COUNTING + stages)
    present = share * math.log(2 * usual_share)
    absent = (1 - share) * math.log(2 * (1 - usual_share))
    return worth * (present + absent)


def _widened(spread: float, variance: float) -> float:
    return math.sqrt(spread**2 + variance)


def _likelihood(distance: float, spread: float) -> float:
    """The logarithm of Student's t with three degrees, whose long tails forgive an odd stage."""
    return -2 * math.log(1 + (distance / spread) ** 2 / 3) - math.log(spread)
