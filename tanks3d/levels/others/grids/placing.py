"""The base and the spawns of a drawn stage: where it marks them, or else where they do no harm."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tanks3d.levels.others.grids.legend import PLAYERS
from tanks3d.rules.level import EMPTY, Level, Spot, ring, tile_cells
from tanks3d.rules.terrain_table import symbols_where
from tanks3d.text import tr

_ANY_TERRAIN = symbols_where(lambda kind: kind.code != EMPTY)
_SOLID = symbols_where(lambda kind: kind.stops_tanks)
_IMPASSABLE = symbols_where(lambda kind: kind.stops_tanks and not kind.crumbles)
_WALLS = symbols_where(lambda kind: kind.stops_shells)
_FARTHEST = 16
_STEPS = sorted(
    ((x, y) for x in range(-_FARTHEST, _FARTHEST + 1) for y in range(-_FARTHEST, _FARTHEST + 1)),
    key=lambda step: (step[0] ** 2 + step[1] ** 2, abs(step[0])),
)


def places_from(cells: Iterable[Spot]) -> list[Spot]:
    """A place is marked by its top left, or by all that it covers. Takes cells in reading order."""
    covered: set[Spot] = set()
    places = []
    for cell in cells:
        if cell not in covered:
            places.append(cell)
            covered.update(tile_cells(cell))
    return places


def placed(
    drawn: Level, marks: Mapping[str, Sequence[Spot]], fixed_base: bool
) -> tuple[Level, list[str]]:
    """Also says what it had to decide. `drawn` has all its terrain, even under its base."""
    notes = []
    # A mark on the last cell of a row or column is only that place's far side.
    if not all(drawn.holds(spot) for spots in marks.values() for spot in spots):
        notes.append(tr("a base or spawn outside the field was moved to its edge"))
    marks = {name: [_inside(drawn, spot) for spot in spots] for name, spots in marks.items()}
    if bases := marks.get("base"):
        base = _one_base(bases)
        if not _touch(bases[0], bases[-1], 2):
            notes.append(tr("it marks several bases; the last one is used"))
        if not _is_clear(drawn, base, _SOLID):
            notes.append(
                tr("the base is larger than its mark, and takes the place of some terrain")
            )
    else:
        base = drawn.base if fixed_base else _unmarked_base(drawn)
        if base != drawn.base or not _is_clear(drawn, base, _ANY_TERRAIN):
            cause = tr(
                "it marks no base and has terrain at the usual place, so the base is at column "
                "{column}, row {row}",
                column=base[0] + 1,
                row=base[1] + 1,
            )
            notes.append(cause)
    level = replace(drawn, base=base).painted(tile_cells(base), EMPTY)
    players, enemies = _players(marks), marks.get("enemy", [])
    taken = [base, *filter(None, players), *enemies]

    def unless_blocked(spot: Spot) -> Spot:
        # The original has brick on some spawns, and clears it when a tank appears.
        barriers = "" if level.width == level.height == 26 else _IMPASSABLE
        free = (
            near
            for near in _outwards(level, spot)
            if _is_clear(level, near, barriers if near == spot else _SOLID)
            and not any(_touch(near, other) for other in taken[:8])
        )
        taken.insert(1, next(free, spot))
        return taken[1]

    usual, entries = level.player_spawns, level.enemy_spawns
    if base[1] < level.height // 4:  # so that the enemies do not start beside it
        usual = tuple((column, 0) for column, _ in usual)
        entries = tuple((column, level.height - 2) for column, _ in entries)
    seats = [spot or unless_blocked(other) for spot, other in zip(players[:2], usual, strict=True)]
    return replace(
        level,
        player_spawns=(*seats, *filter(None, players[2:])),
        enemy_spawns=tuple(enemies or map(unless_blocked, entries)),
    ), notes


def _players(marks: Mapping[str, Sequence[Spot]]) -> list[Spot | None]:
    """Many files have one symbol for all players, so a mark that repeats takes the next seat."""
    spare = (spot for name in PLAYERS for spot in marks.get(name, ())[1:])
    return [marks[name][0] if marks.get(name) else next(spare, None) for name in PLAYERS]


def _one_base(marks: Sequence[Spot]) -> Spot:
    """One that is drawn larger than a tile stands at the middle of its foot."""
    if not _touch(marks[0], marks[-1], 2):
        return marks[-1]
    return (marks[0][0] + marks[-1][0]) // 2, marks[-1][1]


def _unmarked_base(level: Level) -> Spot:
    usual = level.base
    if _is_clear(level, usual, _ANY_TERRAIN):
        return usual
    walls = [level.cells[y][x] for x, y in ring(usual, 1) if level.holds((x, y))]
    inside = {level.cells[y][x] for x, y in tile_cells(usual)}
    if len(set(walls)) == 1 and walls[0] in _WALLS and walls[0] not in inside:
        return usual  # the wall is there, and the game that it is from draws its base inside
    clear = [spot for spot in _outwards(level, usual) if _is_clear(level, spot, _ANY_TERRAIN)]
    near = [spot for spot in clear if _touch(spot, usual, 4)]

    def gaps(spot: Spot) -> int:
        return sum(
            level.holds((x, y)) and level.cells[y][x] not in _WALLS for x, y in ring(spot, 1)
        )

    return next((spot for spot in near if not gaps(spot)), next(iter(clear), usual))


def _outwards(level: Level, spot: Spot) -> Iterator[Spot]:
    nearby = ((spot[0] + across, spot[1] + down) for across, down in _STEPS)
    return (near for near in nearby if _inside(level, near) == near)


def _inside(level: Level, spot: Spot) -> Spot:
    return min(max(spot[0], 0), level.width - 2), min(max(spot[1], 0), level.height - 2)


def _is_clear(level: Level, spot: Spot, barriers: str) -> bool:
    cells = tile_cells(spot)
    return all(level.holds((x, y)) and level.cells[y][x] not in barriers for x, y in cells)


def _touch(one: Spot, other: Spot, within: int = 1) -> bool:
    return abs(one[0] - other[0]) <= within and abs(one[1] - other[1]) <= within
