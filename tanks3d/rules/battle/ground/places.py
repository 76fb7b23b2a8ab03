"""Finding room: for more players than a level was drawn for, and for tanks larger than a tile."""

from collections.abc import Iterable, Sequence
from typing import Final

from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.level import TILE_CELLS, Level, Spot, ring, tile_cells
from tanks3d.rules.terrain_table import symbols_where

_FARTHEST_FROM_A_PARTNER: Final = 24
_PER_WALL_CELL: Final = 3
"""Both in cells of driving."""
_WALLS: Final = symbols_where(lambda kind: kind.stops_tanks)
_TEAMS: Final = 2
_MOST_CELLS_ASIDE: Final = 8
"""How far from its spawn a large tank may enter."""


def kept_inside(level: Level, spot: Spot, side: int) -> Spot:
    """The spot, moved up and left as far as a square of that side needs to fit on the field."""
    return min(spot[0], level.width - side), min(spot[1], level.height - side)


def overlaps_a_tile(spot: Spot, side: int, tiles: Iterable[Spot]) -> bool:
    column, row = spot
    return any(-TILE_CELLS < x - column < side and -TILE_CELLS < y - row < side for x, y in tiles)


def nearest_room(level: Level, spawn: Spot, side: int, eagles: Sequence[Spot]) -> Spot | None:
    """The place nearest to a spawn where a tank of that side covers no eagle.

    A place that spares the eagles' walls too is preferred, since a tank clears its ground.
    """
    column, row = kept_inside(level, spawn, side)
    if not overlaps_a_tile((column, row), side, eagles):
        return column, row
    offsets = range(-_MOST_CELLS_ASIDE, _MOST_CELLS_ASIDE + 1)
    near = [(column + across, row + down) for down in offsets for across in offsets]
    inside = [spot for spot in near if min(spot) >= 0 and kept_inside(level, spot, side) == spot]
    free = [spot for spot in inside if not overlaps_a_tile(spot, side, eagles)]

    def badness(spot: Spot) -> tuple[bool, int]:
        x, y = spot
        breaks_a_wall = overlaps_a_tile((x - 1, y - 1), side + 2, eagles)
        return breaks_a_wall, abs(x - column) + abs(y - row)

    return min(free, key=badness, default=None)


def places_by_team(level: Level, eagles: Sequence[Spot], teams: Sequence[int]) -> tuple[Spot, ...]:
    """Where each seat starts, given its team. The two teams have the level's places by turns."""
    indexes = []
    for seat, team in enumerate(teams):
        earlier_partners = teams[:seat].count(team)
        indexes.append(_TEAMS * earlier_partners + team - 1)
    places = starting_places(level, eagles, max(indexes) + 1)
    return tuple(places[index] for index in indexes)


def starting_places(level: Level, eagles: Sequence[Spot], seats: int) -> tuple[Spot, ...]:
    """The level's places for players, with more if it has too few."""
    places = list(level.player_spawns)
    while len(places) < seats:
        places.append(_beside(places[-_TEAMS], level, eagles, places))
    return tuple(places)


def _beside(partner: Spot, level: Level, eagles: Sequence[Spot], places: Sequence[Spot]) -> Spot:
    """A free place near the partner's, on open ground if there is any. With none, they share it."""
    taken: set[Spot] = set()
    for base in (level.base, *level.other_bases):
        taken.update(tile_cells(base), ring(base, 1))
    for spawn in (*places, *level.enemy_spawns):
        taken.update(tile_cells(spawn))
    reach = Routes(Terrain(level, eagles), [partner], most=_FARTHEST_FROM_A_PARTNER)

    def badness(spot: Spot) -> tuple[int, int]:
        walls = [(x, y) for x, y in tile_cells(spot) if level.cells[y][x] in _WALLS]
        return reach.cost(spot) + _PER_WALL_CELL * len(walls), abs(spot[1] - partner[1])

    free = [spot for spot in reach.spots() if taken.isdisjoint(tile_cells(spot))]
    return min(free, key=badness, default=partner)
