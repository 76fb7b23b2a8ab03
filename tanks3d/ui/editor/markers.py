"""Markers are the places in a level: its bases, its players and its enemy spawns."""

from dataclasses import replace
from itertools import product
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.ours.checks import fault_of
from tanks3d.rules.battle.goals.table import GOALS, goal_of
from tanks3d.rules.battle.ground.places import starting_places
from tanks3d.rules.level import EMPTY, TILE_CELLS, Level, Spot, tile_cells
from tanks3d.text import tr
from tanks3d.ui.editor.shapes import images_of_tile, opposite

BASE: Final = "base"
OTHER_BASE: Final = "other base"
ENEMY_SPAWN: Final = "enemy spawn"
PLAYERS: Final = ("player 1", "player 2", "player 3", "player 4")
MARKERS: Final = (BASE, *PLAYERS[:2], ENEMY_SPAWN, OTHER_BASE, *PLAYERS[2:])
"""In the order of the editor's keys."""
_SEATS_IN_THE_MIRROR: Final = ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0))
"""For each seat: itself, its rival, its partner, and the rival's partner."""


def base_cells(level: Level) -> list[Spot]:
    return [cell for spot in (level.base, *level.other_bases) for cell in tile_cells(spot)]


def with_bases_clear(level: Level) -> Level:
    """The level with no terrain under its bases."""
    return level.painted(base_cells(level), EMPTY)


def overlap(tile: Spot, other: Spot) -> bool:
    """Whether two tile-sized things have a cell in common."""
    return abs(tile[0] - other[0]) < TILE_CELLS and abs(tile[1] - other[1]) < TILE_CELLS


def within_field(tile: Spot, width: int, height: int) -> Spot:
    """The nearest place at which a tile-sized thing is inside a field of this size."""
    x, y = tile
    return min(max(x, 0), width - TILE_CELLS), min(max(y, 0), height - TILE_CELLS)


def with_marker(level: Level, marker: str, spot: Spot, mirror: str) -> Level:
    """The level with a base or a player moved, or with an enemy spawn added or removed.

    The mirror moves the other side's marker too.
    """
    spot = within_field(spot, level.width, level.height)
    spots = [spot, *images_of_tile(spot, level, mirror)]
    if marker == ENEMY_SPAWN:
        return _with_spawns_toggled(level, spots)
    if marker in PLAYERS:
        return _with_players_moved(level, PLAYERS.index(marker), spots)
    return _with_bases_moved(level, marker, spots)


def _with_spawns_toggled(level: Level, spots: list[Spot]) -> Level:
    """Remove the spawns that these spots touch. If they touch none, add one at each."""
    untouched = tuple(
        spawn for spawn in level.enemy_spawns if not any(overlap(spawn, spot) for spot in spots)
    )
    if untouched != level.enemy_spawns:
        return replace(level, enemy_spawns=untouched)
    distinct_spots = dict.fromkeys(spots)
    return replace(level, enemy_spawns=(*level.enemy_spawns, *distinct_spots))


def _with_players_moved(level: Level, seat: int, spots: list[Spot]) -> Level:
    """Move this seat to the first spot, and the other seats to its mirror images, if any."""
    moved = dict(zip(_SEATS_IN_THE_MIRROR[seat], spots, strict=False))
    seat_count = max(moved) + 1
    places = starting_places(level, goal_of(level).eagles(level), seat_count)
    spawns = tuple(moved.get(number, place) for number, place in enumerate(places))
    return replace(level, player_spawns=spawns)


def _with_bases_moved(level: Level, marker: str, spots: list[Spot]) -> Level:
    """Move this base to the first spot, and the other base to its mirror image, if any."""
    if marker == OTHER_BASE and not level.other_bases:
        raise UserError(tr("First choose a goal that has one, in the level's details."))
    bases = [level.base, *level.other_bases]
    own_then_rival = (0, 1) if marker == BASE else (1, 0)
    for index, spot in zip(own_then_rival, spots, strict=False):
        if index < len(bases):
            bases[index] = spot
    return with_bases_clear(replace(level, base=bases[0], other_bases=tuple(bases[1:])))


def with_goal(level: Level, goal: str) -> Level:
    """The level with another goal.

    If that needs a second base, it goes opposite the first, or as near there as is free.
    """
    if not GOALS[goal].needs_other_base:
        return replace(level, goal=goal, other_bases=())
    if level.other_bases:
        return replace(level, goal=goal)
    best_x, best_y = opposite(level.base, level)

    def distance(spot: Spot) -> int:
        return abs(spot[0] - best_x) + abs(spot[1] - best_y)

    last_x = level.width - TILE_CELLS
    last_y = level.height - TILE_CELLS
    every_spot = product(range(last_x + 1), range(last_y + 1))
    for spot in sorted(every_spot, key=distance):
        candidate = replace(level, goal=goal, other_bases=(spot,))
        if not fault_of(candidate):
            return with_bases_clear(candidate)
    return level
