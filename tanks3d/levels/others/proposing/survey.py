"""What can be told of a pack before its terrain is named: ground, border, order and scale."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Final

import numpy as np

from tanks3d.levels.others.grids.grid import NOTHING, TILES_IN_CLASSIC_FIELD, Grid
from tanks3d.levels.others.grids.legend import BLANK, LINES, SCALES
from tanks3d.levels.others.proposing.corner_marks import find_corner_marks, spread
from tanks3d.levels.others.proposing.fields import (
    Field,
    Fort,
    Mask,
    field_of,
    find_fort,
    share_in_squares,
    upright,
    without_border,
)
from tanks3d.levels.others.proposing.mosaics import find_mosaics, merged
from tanks3d.levels.others.proposing.scores import IMPOSSIBLE
from tanks3d.levels.ours.checks import size_fault

TILE_SIDES: Final = {scale: SCALES["tiles"] // side for scale, side in SCALES.items()}
"""How many symbols wide a tank is, at each scale."""

_LEAST_SHARE_OF_RIM: Final = 0.9
"""A border may have a gap or two."""

# The ground: scores for how it is written, for its share (per factor of e), and at the spawns.
_CUSTOMARY_GROUNDS: Final = {NOTHING: 4, BLANK: 3, "-1": 3, ".": 2, "0": 1.5}
_GROUND_FOR_SHARE: Final = 2
_GROUND_AT_SPAWNS: Final = 2

# The order of the lines.
_ROWS_BY_CUSTOM: Final = 2.5
_LINES_FOR_FORT: Final = 5
_LINES_FOR_CLEAR_PLACES: Final = 8
_LINES_FOR_SYMMETRY: Final = 8
_STAGES_TO_HALF_TRUST: Final = 3
_USUAL_PLACES: Final = ((0, 0), (0.5, 0), (1, 0), (1 / 3, 1), (2 / 3, 1))
"""The enemies' and players' spawns, as shares of the way across and down."""

# The scale.
_SCALE_BY_CUSTOM: Final = {"tiles": 0, "cells": 0, "pieces": -2.5}
_CLASSIC_SIZE: Final = 12
_FOR_HALF_THE_USUAL_SIDE: Final = -4
_FOR_TWICE_THE_USUAL_SIDE: Final = -2.5
_SCALE_FOR_FORT: Final = 4
_SCALE_FOR_NARROW_LANES: Final = -20
_SCALE_FOR_THICK_TERRAIN: Final = 4
_NEARLY_ALL_THICK: Final = 0.88
_CLOSE_SCALES: Final = 3


@dataclass(frozen=True)
class Stage:
    """One stage, the right way up and without its border."""

    field: Field
    tile: int
    """The side of a tank, in symbols."""
    fort: Fort | None


@dataclass(frozen=True)
class Survey:
    symbols: Sequence[str]
    """Everything else here knows a symbol by its index in these."""
    ground: int
    border: int | None
    lines: str
    scales: Mapping[tuple[int, int], str]
    """By the size of a grid."""
    scale_is_unsure: bool
    reaches: Mapping[int, int]
    """For each symbol that marks only a corner, the side of the square that it stands for."""
    mosaics: Mapping[int, int]
    """For each symbol that is part of a larger picture, the one that stands for it in `stages`."""
    stages: Sequence[Stage]


def survey(grids: Sequence[Grid], scale: str | None, lines: str | None) -> Survey:
    """Survey the grids. A scale or an order of lines that is given is taken as it is."""
    symbols = list(dict.fromkeys(symbol for grid in grids for symbol in grid.counts))
    fields = [field_of(grid, symbols) for grid in grids]
    border = _border_of(fields)
    if border is not None:
        fields = [without_border(field, border) for field in fields]
    ground = _ground_of(fields, symbols)
    if any(grid.is_upright for grid in grids):
        lines = "rows"
    mosaics = find_mosaics(fields, ground)
    fields = [merged(field, mosaics) for field in fields]
    reaches = find_corner_marks(fields, ground)
    fields = [spread(field, ground, reaches) for field in fields]
    lines = lines or _lines_of(fields, ground)
    fields = [upright(field, lines) for field in fields]

    scales = {}
    scale_is_unsure = False
    for size in dict.fromkeys(grid.size for grid in grids):
        alike = [field for grid, field in zip(grids, fields, strict=True) if grid.size == size]
        scores = _scale_scores(alike, ground)
        best, runner_up, _ = sorted(scores, key=scores.__getitem__, reverse=True)
        scales[size] = scale or best
        if not scale and scores[best] - scores[runner_up] < _CLOSE_SCALES:
            scale_is_unsure = True

    stages = []
    for grid, field in zip(grids, fields, strict=True):
        tile = TILE_SIDES[scales[grid.size]]
        stages.append(Stage(field, tile, find_fort(field, ground, tile)))
    return Survey(symbols, ground, border, lines, scales, scale_is_unsure, reaches, mosaics, stages)


def _border_of(fields: Sequence[Field]) -> int | None:
    """The symbol that runs right round most stages."""
    symbol, count = Counter(map(_rim_of, fields)).most_common(1)[0]
    return symbol if 2 * count > len(fields) else None


def _rim_of(field: Field) -> int | None:
    """The symbol that runs round the field, unless that is only its ground."""
    rim = np.concatenate([field[0], field[-1], field[:, 0], field[:, -1]])
    symbol = int(np.bincount(rim).argmax())
    commonest_inside = np.bincount(field[1:-1, 1:-1].ravel(), minlength=1).argmax()
    if symbol == commonest_inside or (rim == symbol).mean() < _LEAST_SHARE_OF_RIM:
        return None
    return symbol


def _ground_of(fields: Sequence[Field], symbols: Sequence[str]) -> int:
    """The symbol that is common, that tanks can enter on, and that looks like nothing."""
    everything = np.concatenate([field.ravel() for field in fields])
    shares = np.bincount(everything) / everything.size

    def score(symbol: int) -> float:
        at_spawns = fmean(_share_of_spawns(field, symbol) for field in fields)
        return (
            _GROUND_FOR_SHARE * math.log(shares[symbol])
            + _GROUND_AT_SPAWNS * at_spawns
            + _CUSTOMARY_GROUNDS.get(symbols[symbol], 0)
        )

    return max(map(int, np.flatnonzero(shares)), key=score)


def _share_of_spawns(field: Field, symbol: int) -> float:
    """At how many of the usual places for tanks the symbol stands."""
    height, width = field.shape
    return fmean(
        field[round(down * (height - 1)), round(across * (width - 1))] == symbol
        for across, down in _USUAL_PLACES
    )


def _lines_of(fields: Sequence[Field], ground: int) -> str:
    """The order that puts the forts at the bottom, and makes left and right alike."""

    def score(lines: str) -> float:
        turned = [upright(field, lines) for field in fields]
        with_forts = max(_share_with_forts(turned, ground, tile) for tile in TILE_SIDES.values())
        clear = fmean(_share_of_spawns(field, ground) for field in turned)
        symmetry = fmean(_symmetry(field != ground) for field in turned)
        # One stage can be symmetric from top to bottom by chance, but not many.
        trust = len(fields) / (len(fields) + _STAGES_TO_HALF_TRUST)
        return (
            _LINES_FOR_FORT * with_forts
            + trust * (_LINES_FOR_CLEAR_PLACES * clear + _LINES_FOR_SYMMETRY * symmetry)
            + (_ROWS_BY_CUSTOM if lines == "rows" else 0)
        )

    return max(LINES, key=score)


def _symmetry(terrain: Mask) -> float:
    """How much of the terrain has terrain opposite it, between left and right."""
    return float((terrain & terrain[:, ::-1]).sum() / max(terrain.sum(), 1))


def _share_with_forts(fields: Sequence[Field], ground: int, tile: int) -> float:
    return fmean(find_fort(field, ground, tile) is not None for field in fields)


def _scale_scores(fields: Sequence[Field], ground: int) -> dict[str, float]:
    """How well each scale suits these fields, which come from grids of one size."""
    height, width = fields[0].shape
    # Where a tank is several symbols wide, hardly any terrain is only one thick.
    thick = fmean(share_in_squares(field != ground, 2) for field in fields)
    scores = {}
    for scale, tile in TILE_SIDES.items():
        if size_fault(math.ceil(2 * width / tile), math.ceil(2 * height / tile)):
            scores[scale] = IMPOSSIBLE
            continue
        doublings = math.log2(math.sqrt(width * height) / tile / TILES_IN_CLASSIC_FIELD)
        if width == height == tile * TILES_IN_CLASSIC_FIELD:
            score: float = _CLASSIC_SIZE
        elif doublings < 0:
            score = _FOR_HALF_THE_USUAL_SIDE * doublings**2
        else:
            score = _FOR_TWICE_THE_USUAL_SIDE * doublings
        too_narrow = 1 - fmean(share_in_squares(field == ground, tile) for field in fields)
        score += _SCALE_FOR_NARROW_LANES * too_narrow
        score += _SCALE_FOR_FORT * _share_with_forts(fields, ground, tile)
        if tile > 1 and thick >= _NEARLY_ALL_THICK:
            score += _SCALE_FOR_THICK_TERRAIN
        scores[scale] = score + _SCALE_BY_CUSTOM[scale]
    return scores
