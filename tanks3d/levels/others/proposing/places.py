"""Evidence from where a symbol stands: in the fort's wall, inside it, or where tanks start."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import Final

import numpy as np

from tanks3d.levels.others.grids.legend import GROUND, PLAYERS, Meaning
from tanks3d.levels.others.grids.placing import places_from
from tanks3d.levels.others.pieces import BOTTOM, BOTTOM_LEFT, BOTTOM_RIGHT, LEFT, RIGHT
from tanks3d.levels.others.proposing.scores import IMPOSSIBLE, Evidence
from tanks3d.levels.others.proposing.survey import Stage, Survey

_BASE: Final = Meaning("base")
_ENEMY: Final = Meaning("enemy")

_BRICK_FOR_WALLING_THE_BASE: Final = 4
_STEEL_FOR_WALLING_THE_BASE: Final = 2
_BRICK_FOR_WALLING_ONLY_THE_BASE: Final = 5
_TILES_IN_THE_WALL: Final = 5
_FOR_ITS_PART_OF_THE_WALL: Final = 11
_FOR_BEING_IN_THE_FORT: Final = 10
_PARTS_OF_THE_WALL: Final = {
    (-1, 0): RIGHT,
    (1, 0): LEFT,
    (0, -1): BOTTOM,
    (-1, -1): BOTTOM_RIGHT,
    (1, -1): BOTTOM_LEFT,
}
"""By the step from the base: which part of that tile the original's thin wall fills."""

_FOR_A_SECOND_GROUND: Final = -9
_FOR_A_MARK: Final = -2.5
_FOR_ITS_USUAL_PLACE: Final = 6
_FOR_WALLS_AROUND: Final = 3
_FOR_THE_SECOND_PLAYER: Final = -0.5
_FOR_THE_OTHER_PLAYERS_SIDE: Final = -1
_FOR_EACH_STAGE_ALIKE: Final = 3
_FOR_EACH_EXTRA_ENEMY: Final = -0.7
_MOST_PLAYERS: Final = 2
_MOST_ENEMIES: Final = 30
_MOST_ENEMY_SPAWNS: Final = 8
_TOP_CELLS: Final = 2
_BOTTOM_CELLS: Final = 4
"""How near the top or the bottom a mark must be, to be at its usual place."""


def evidence_of_forts(survey: Survey) -> Iterator[Evidence]:
    """What the forts are made of, and what they hold. Each fort has an equal say."""
    forts = sum(1 for stage in survey.stages if stage.fort)
    votes: Counter[tuple[int, Meaning, float]] = Counter()
    for stage in survey.stages:
        votes.update(set(_read_fort(stage, survey.ground)))
    for (number, meaning, score), count in votes.items():
        # A symbol that few stages have is judged by the forts of those alone.
        holders = sum(1 for stage in survey.stages if (stage.field == number).any())
        yield Evidence(survey.symbols[number], meaning, score * count / min(forts, holders))


def symbols_only_in_fort_walls(survey: Survey) -> set[str]:
    """Some games have a second symbol for the brick that a shovel turns to steel."""
    in_walls = set()
    in_plenty = set()
    for stage in survey.stages:
        if stage.fort:
            in_walls.update(stage.fort.wall(stage.field).tolist())
        counts = np.bincount(stage.field.ravel())
        in_plenty.update(np.flatnonzero(counts > _TILES_IN_THE_WALL * stage.tile**2).tolist())
    return {survey.symbols[number] for number in in_walls - in_plenty}


def _read_fort(stage: Stage, ground: int) -> Iterator[tuple[int, Meaning, float]]:
    fort = stage.fort
    if not fort:
        return
    for number in fort.room(stage.field).ravel().tolist():
        if number != ground:
            yield number, _BASE, _FOR_BEING_IN_THE_FORT
    wall = fort.wall(stage.field).tolist()
    if stage.tile == 1 and len(set(wall)) == len(wall):
        # Each side has a symbol of its own, so they are part tiles.
        for (across, down), parts in _PARTS_OF_THE_WALL.items():
            number = int(stage.field[fort.top + down, fort.left + across])
            if down == 0 or across == 0 or number not in wall:
                yield number, Meaning("brick", parts), _FOR_ITS_PART_OF_THE_WALL
    else:
        for number in wall:
            yield number, Meaning("brick"), _BRICK_FOR_WALLING_THE_BASE
            yield number, Meaning("steel"), _STEEL_FOR_WALLING_THE_BASE
            if (stage.field == number).sum() <= _TILES_IN_THE_WALL * stage.tile**2:
                yield number, Meaning("brick"), _BRICK_FOR_WALLING_ONLY_THE_BASE


def evidence_of_marks(survey: Survey, number: int) -> Iterator[Evidence]:
    """A score for each place that the symbol with this number could mark, and for ground."""
    symbol = survey.symbols[number]
    yield Evidence(symbol, GROUND, _FOR_A_SECOND_GROUND)
    stages = [stage for stage in survey.stages if (stage.field == number).any()]
    if not stages:
        return
    by_stage = [_scores_as_a_mark(stage, number, survey.ground) for stage in stages]
    # Rare terrain is missing from most stages, but a mark is in them all.
    others_with = len(stages) - 1
    others_without = len(survey.stages) - len(stages)
    alike = _FOR_EACH_STAGE_ALIKE * (others_with - others_without) / len(survey.stages)
    for meaning in by_stage[0]:
        score = fmean(scores[meaning] for scores in by_stage)
        yield Evidence(symbol, meaning, score + alike)


def _scores_as_a_mark(stage: Stage, number: int, ground: int) -> dict[Meaning, float]:
    players = [Meaning(name) for name in PLAYERS[:_MOST_PLAYERS]]
    scores = dict.fromkeys([_BASE, _ENEMY, *players], IMPOSSIBLE)
    tile = stage.tile
    spots = np.argwhere(stage.field == number)
    walls_the_base = stage.fort is not None and number in stage.fort.wall(stage.field)
    if walls_the_base or len(spots) > _MOST_ENEMIES * tile * tile:
        return scores
    if stage.fort and number in stage.fort.room(stage.field):
        return scores | {_BASE: _FOR_A_MARK}

    # In cells, of which a tile has two.
    places = places_from((2 * x // tile, 2 * y // tile) for y, x in spots.tolist())
    height, width = (2 * side / tile for side in stage.field.shape)
    at_top = fmean(y < _TOP_CELLS for _, y in places)
    at_bottom = fmean(y >= height - _BOTTOM_CELLS for _, y in places)
    # In tiles, to the right of the centre.
    off_centre = (places[0][0] + 1 - width / 2) / 2
    is_central = abs(off_centre) < 1
    walled = _share_walled(stage, spots[0], number, ground)

    if len(places) == 1:
        scores[_BASE] = _FOR_A_MARK + _FOR_WALLS_AROUND * (2 * walled - 1)
        if is_central:
            scores[_BASE] += _FOR_ITS_USUAL_PLACE * at_bottom
    if len(places) <= _MOST_PLAYERS:
        score = _FOR_A_MARK - _FOR_WALLS_AROUND * max(2 * walled - 1, 0)
        if not is_central:
            score += _FOR_ITS_USUAL_PLACE * at_bottom
        own, other = players if off_centre <= 0 else players[::-1]
        scores[own] = score
        scores[other] = score + _FOR_THE_OTHER_PLAYERS_SIDE
        scores[players[1]] += _FOR_THE_SECOND_PLAYER
    if len(places) <= _MOST_ENEMIES:
        scores[_ENEMY] = _FOR_A_MARK + _FOR_ITS_USUAL_PLACE * at_top + _FOR_A_MARK * (1 - at_top)
        scores[_ENEMY] += _FOR_EACH_EXTRA_ENEMY * max(len(places) - _MOST_ENEMY_SPAWNS, 0)
    return scores


def _share_walled(stage: Stage, corner: np.ndarray, number: int, ground: int) -> float:
    """How many of the four sides of the tile there have other terrain, or the field's edge."""
    y, x = corner.tolist()
    tile = stage.tile
    height, width = stage.field.shape
    sides = ((x - 1, y), (x + tile, y), (x, y - 1), (x, y + tile))

    def is_walled(x: int, y: int) -> bool:
        is_inside = 0 <= x < width and 0 <= y < height
        return not is_inside or stage.field[y, x] not in (ground, number)

    return fmean(is_walled(*side) for side in sides)
