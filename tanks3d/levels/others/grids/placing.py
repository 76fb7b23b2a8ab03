"""Placing the base and the spawns of a drawn stage: where it marks them, or where they fit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Final

from tanks3d.levels.others.grids.grid import CLASSIC_CELLS
from tanks3d.levels.others.grids.legend import PLAYERS
from tanks3d.levels.ours.losses import Reading, notes_on_base
from tanks3d.rules.level import EMPTY, Level, Spot, ring, tile_cells
from tanks3d.rules.terrain_table import symbols_where
from tanks3d.text import tr

Marks = Mapping[str, Sequence[Spot]]
"""For each name of a place, such as `base` or `enemy`, the top-left cells that a grid gives it."""

_ANY_TERRAIN: Final = symbols_where(lambda kind: kind.code != EMPTY)
_SOLID: Final = symbols_where(lambda kind: kind.stops_tanks)
_IMPASSABLE: Final = symbols_where(lambda kind: kind.stops_tanks and not kind.crumbles)
_WALLS: Final = symbols_where(lambda kind: kind.stops_shells)

_TILE: Final = 2
"""The side of a base or a tank. This and the other distances here are in cells."""
_FARTHEST_MOVE: Final = 16
_FARTHEST_FORT: Final = 4
_FORT_INSIDES: Final = ((2, 2), (2, 1), (3, 1), (4, 1))
"""The widths and depths of the room inside a fort, the likeliest first."""
_PLACES_KEPT_CLEAR_OF: Final = 8
"""A spawn that must move avoids this many others. A stage can have hundreds."""


def _steps_outwards() -> list[Spot]:
    """Every move within reach: the shortest first, and of those the most upright."""
    reach = range(-_FARTHEST_MOVE, _FARTHEST_MOVE + 1)
    return sorted(
        product(reach, reach), key=lambda step: (step[0] ** 2 + step[1] ** 2, abs(step[0]))
    )


_STEPS: Final = _steps_outwards()


def places_from(cells: Iterable[Spot]) -> list[Spot]:
    """The places that marked cells, given in reading order, stand for.

    A place is marked by its top left, or by all that it covers.
    """
    covered: set[Spot] = set()
    places = []
    for cell in cells:
        if cell not in covered:
            places.append(cell)
            covered.update(tile_cells(cell))
    return places


def placed(drawn: Level, marks: Marks, base_is_fixed: bool) -> Reading:
    """The level with its base and spawns. `drawn` has all its terrain, even under its base."""
    notes = []
    if not all(drawn.holds(spot) for spots in marks.values() for spot in spots):
        notes.append(tr("a base or spawn outside the field was moved to its edge"))
    # A mark on the last cell of a row or column is only that place's far side, and needs no note.
    marks = {name: [_inside(drawn, spot) for spot in spots] for name, spots in marks.items()}
    bases = marks["base"]
    if bases:
        if not _within(_TILE, bases[0], bases[-1]):
            notes.append(tr("it marks several bases; the last one is used"))
        level = _with_places(drawn, _marked_base(drawn, bases), marks)
    elif base_is_fixed:
        level = _with_places(drawn, drawn.base, marks)
    else:
        level = _with_places(drawn, _unmarked_base(drawn), marks)
        if _has_spawn_on_base(level):
            # The field is too small for the base to be anywhere but at its usual place.
            level = _with_places(drawn, drawn.base, marks)
        if level.base != drawn.base:
            column, row = level.base
            notes.append(
                tr(
                    "it marks no base, so the base is at column {column}, row {row}, "
                    "where there is room for it",
                    column=column + 1,
                    row=row + 1,
                )
            )
    return Reading(level, [*notes_on_base(drawn.cells, level), *notes])


def _marked_base(level: Level, marks: Sequence[Spot]) -> Spot:
    first = marks[0]
    column, row = marks[-1]
    if _within(_TILE, first, marks[-1]):
        # A base that is drawn larger than a tile stands at the middle of its foot.
        column = (first[0] + column) // 2
    # Some games mark another corner than the top left, which shows by the walls beside it.
    for left, up in ((0, 0), (0, 1), (1, 0), (1, 1)):
        spot = (column - left, row - up)
        if _is_clear(level, spot, _SOLID):
            return spot
    return column, row


def _unmarked_base(level: Level) -> Spot:
    """The inside of a fort, or else the usual place, or else the nearest clear one."""
    usual = level.base
    if _is_filled_fort(level, usual):
        return usual
    if _is_clear(level, usual, _SOLID):
        # A walled gap to one side of an open place is likelier a player's than the base's.
        return _nearest_fort(level, farthest_aside=1) or usual
    clear = (spot for spot in _outwards(level, usual) if _is_clear(level, spot, _ANY_TERRAIN))
    return _nearest_fort(level, _FARTHEST_FORT) or next(clear, usual)


def _is_filled_fort(level: Level, spot: Spot) -> bool:
    """Whether a wall surrounds other terrain there. Its own game draws the base over that."""
    around = {level.cells[y][x] for x, y in ring(spot, 1) if level.holds((x, y))}
    inside = {level.cells[y][x] for x, y in tile_cells(spot)}
    return len(around) == 1 and around <= set(_WALLS) and around.isdisjoint(inside)


def _nearest_fort(level: Level, farthest_aside: int) -> Spot | None:
    """The base's place in a fort near the usual one. In a shallow fort it takes up the floor."""
    usual_column, usual_row = level.base
    near = [
        (usual_column + across, usual_row + down)
        for across, down in _STEPS
        if abs(across) <= farthest_aside and abs(down) <= _FARTHEST_FORT
    ]
    for width, depth in _FORT_INSIDES:
        for column, row in near:
            if _is_walled_in(level, range(column, column + width), range(row, row + depth)):
                return _inside(level, (column + (width - _TILE) // 2, row))
    return None


def _is_walled_in(level: Level, columns: range, rows: range) -> bool:
    """Whether these cells are open, with nothing but walls and the field's edge around them."""
    for y in range(rows.start - 1, rows.stop + 1):
        for x in range(columns.start - 1, columns.stop + 1):
            if x in columns and y in rows:
                if not level.holds((x, y)) or level.cells[y][x] in _SOLID:
                    return False
            elif level.holds((x, y)) and level.cells[y][x] not in _WALLS:
                return False
    return True


def _with_places(drawn: Level, base: Spot, marks: Marks) -> Level:
    """The level with that base, the spawns that are marked, and the usual ones for the rest."""
    level = replace(drawn, base=base).painted(tile_cells(base), EMPTY)
    usual_players = level.player_spawns
    usual_enemies = level.enemy_spawns
    base_is_at_top = base[1] < level.height // 4
    if base_is_at_top:
        # The two sides change ends, so that the enemies do not start beside the base.
        usual_players = tuple((column, 0) for column, _ in usual_players)
        usual_enemies = tuple((column, level.height - _TILE) for column, _ in usual_enemies)

    marked_players = _marked_players(marks)
    enemies = list(marks["enemy"])
    taken = [*filter(None, marked_players), *enemies]

    def free_place(usual: Spot) -> Spot:
        spot = _nearest_free(level, usual, [base, *taken][:_PLACES_KEPT_CLEAR_OF])
        taken.insert(0, spot)
        return spot

    players = []
    for seat, marked in enumerate(marked_players):
        if marked:
            players.append(marked)
        elif seat < len(usual_players):
            players.append(free_place(usual_players[seat]))
    if not enemies:
        enemies = [free_place(usual) for usual in usual_enemies]
    return replace(level, player_spawns=tuple(players), enemy_spawns=tuple(enemies))


def _marked_players(marks: Marks) -> list[Spot | None]:
    """Each seat's mark. Many files have one symbol for all, so a repeat takes the next seat."""
    repeats = (spot for name in PLAYERS for spot in marks[name][1:])
    return [marks[name][0] if marks[name] else next(repeats, None) for name in PLAYERS]


def _nearest_free(level: Level, usual: Spot, taken: Sequence[Spot]) -> Spot:
    """A spawn's usual place, unless that is taken or sealed; then the nearest that is open."""
    # The original has terrain on some spawns, and clears it when a tank appears.
    is_classic_size = level.width == level.height == CLASSIC_CELLS
    seals = "" if is_classic_size else _IMPASSABLE
    for spot in _outwards(level, usual):
        barriers = seals if spot == usual else _SOLID
        if _is_clear(level, spot, barriers) and not any(_overlap(spot, other) for other in taken):
            return spot
    return usual


def _has_spawn_on_base(level: Level) -> bool:
    return any(_overlap(spot, level.base) for spot in (*level.player_spawns, *level.enemy_spawns))


def _outwards(level: Level, spot: Spot) -> Iterator[Spot]:
    """The places for a tile around `spot`, the nearest first."""
    for across, down in _STEPS:
        near = (spot[0] + across, spot[1] + down)
        if _inside(level, near) == near:
            yield near


def _inside(level: Level, spot: Spot) -> Spot:
    """The nearest place at which a whole tile is inside the field."""
    column = min(max(spot[0], 0), level.width - _TILE)
    row = min(max(spot[1], 0), level.height - _TILE)
    return column, row


def _is_clear(level: Level, spot: Spot, barriers: str) -> bool:
    cells = tile_cells(spot)
    return all(level.holds((x, y)) and level.cells[y][x] not in barriers for x, y in cells)


def _overlap(one: Spot, other: Spot) -> bool:
    return _within(_TILE - 1, one, other)


def _within(distance: int, one: Spot, other: Spot) -> bool:
    return abs(one[0] - other[0]) <= distance and abs(one[1] - other[1]) <= distance
