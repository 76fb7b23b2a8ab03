"""Giving a level another size, and saying what that did to its places."""

from dataclasses import replace
from itertools import combinations

from tanks3d.rules.level import EMPTY, STEEL, SYMBOLS, TILE_CELLS, WATER, Level, Spot, tile_cells
from tanks3d.text import tr
from tanks3d.ui.editor.markers import overlap, with_bases_clear, within_field


def resized(old: Level, width: int, height: int) -> Level:
    """The field grows and shrinks at its sides and top, so the base keeps its surroundings.

    A place that would be left outside moves to the nearest edge.
    """
    right_shift = _middle_column(width) - _middle_column(old.width)
    down_shift = height - old.height

    def symbol_at(cells: tuple[str, ...], x: int, y: int) -> str:
        old_x, old_y = x - right_shift, y - down_shift
        return cells[old_y][old_x] if old.holds((old_x, old_y)) else SYMBOLS[EMPTY]

    def redrawn(cells: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("".join(symbol_at(cells, x, y) for x in range(width)) for y in range(height))

    def moved(spot: Spot) -> Spot:
        return within_field((spot[0] + right_shift, spot[1] + down_shift), width, height)

    rows = redrawn(old.cells)
    usual = Level.usual("", rows)
    enemy_spawns = tuple(map(moved, old.enemy_spawns))
    if old.enemy_spawns == Level.usual("", old.cells).enemy_spawns:
        enemy_spawns = usual.enemy_spawns  # they stay in the corners and the middle
    # A cell is two pieces wide and high.
    pieces = {(x + 2 * right_shift, y + 2 * down_shift) for x, y in old.missing_pieces}
    level = replace(
        old,
        cells=rows,
        later_maps=tuple(map(redrawn, old.later_maps)),
        base=moved(old.base),
        other_bases=tuple(map(moved, old.other_bases)),
        player_spawns=tuple(map(moved, old.player_spawns)),
        enemy_spawns=enemy_spawns,
        missing_pieces=frozenset((x, y) for x, y in pieces if usual.holds((x // 2, y // 2))),
    )
    return with_bases_clear(level)


def _middle_column(width: int) -> int:
    """Where a tile in the middle of such a field starts."""
    return (width - TILE_CELLS) // 2


def new_clashes(old: Level, new: Level) -> list[str]:
    """A warning for each place that resizing has put on another, or on steel or water."""
    before = _clashes(old)
    return [warning for clash, warning in _clashes(new).items() if clash not in before]


def _clashes(level: Level) -> dict[tuple[str, ...], str]:
    """Each warning, by the names of the places that it is about."""
    places = {}
    for number, spot in enumerate(level.player_spawns, 1):
        places[tr("Player {number}", number=number)] = spot
    for number, spot in enumerate(level.enemy_spawns, 1):
        places[tr("Enemy spawn {number}", number=number)] = spot
    clashes: dict[tuple[str, ...], str] = {}
    for one, other in combinations(places, 2):
        if overlap(places[one], places[other]):
            names = {"one": one, "other": other}
            clashes[one, other] = tr("Now on top of one another: {one} and {other}.", **names)
    for name, spot in places.items():
        symbols = {level.cells[y][x] for x, y in tile_cells(spot)}
        if symbols & {SYMBOLS[STEEL], SYMBOLS[WATER]}:
            clashes[(name,)] = tr("Now on steel or water: {name}.", name=name)
    return clashes
