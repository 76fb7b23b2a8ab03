"""The cells that the editor's tools cover, and their mirror images."""

from collections.abc import Iterable
from typing import Final

from tanks3d.rules.level import TILE_CELLS, Level, Spot
from tanks3d.rules.terrain_table import flipped_across, flipped_down

MIRRORS: Final = ("off", "left-right", "top-bottom", "both")
NO_MIRROR, LEFT_RIGHT, TOP_BOTTOM, BOTH_WAYS = MIRRORS


def rectangle(corner: Spot, other_corner: Spot, brush: int) -> list[Spot]:
    """Every cell between two positions of a brush that is `brush` cells wide."""
    left, right = sorted((corner[0], other_corner[0]))
    top, bottom = sorted((corner[1], other_corner[1]))
    return [(x, y) for y in range(top, bottom + brush) for x in range(left, right + brush)]


def line(start: Spot, end: Spot, brush: int) -> list[Spot]:
    """The cells under a brush dragged between two positions, so fast strokes have no gaps."""
    start_x, start_y = start
    across = end[0] - start_x
    down = end[1] - start_y
    length = max(abs(across), abs(down), 1)
    cells = []
    for distance in range(0, length + brush, brush):
        share = min(distance / length, 1)
        # It moves in whole brush widths, so that a tile's brush stays on the tiles.
        x = start_x + round(across * share / brush) * brush
        y = start_y + round(down * share / brush) * brush
        cells += rectangle((x, y), (x, y), brush)
    return cells


def patch(level: Level, start: Spot, barred: Iterable[Spot]) -> list[Spot]:
    """The cells that are joined to `start` and have its terrain, without crossing `barred` ones."""
    column, row = start
    symbol = level.cells[row][column]
    unreached = {
        (x, y)
        for y, symbols in enumerate(level.cells)
        for x, other in enumerate(symbols)
        if other == symbol
    }
    unreached.difference_update(barred)
    if start not in unreached:
        return []
    unreached.remove(start)
    reached = [start]
    for x, y in reached:  # the list grows as the patch spreads
        for neighbour in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if neighbour in unreached:
                unreached.remove(neighbour)
                reached.append(neighbour)
    return reached


def with_mirror_images(
    cells: Iterable[Spot], terrain: int, level: Level, mirror: str
) -> dict[Spot, int]:
    """The terrain for these cells and for their images, in which belts and reflectors are turned.

    Where an image falls on the cells themselves, they win.
    """
    paint = dict.fromkeys(cells, terrain)
    if mirror in (LEFT_RIGHT, BOTH_WAYS):
        last = level.width - 1
        paint = {(last - x, y): flipped_across(code) for (x, y), code in paint.items()} | paint
    if mirror in (TOP_BOTTOM, BOTH_WAYS):
        last = level.height - 1
        paint = {(x, last - y): flipped_down(code) for (x, y), code in paint.items()} | paint
    return paint


def opposite(tile: Spot, level: Level) -> Spot:
    """The place of a tile-sized thing once the field has been given half a turn."""
    x, y = tile
    return level.width - TILE_CELLS - x, level.height - TILE_CELLS - y


def images_of_tile(tile: Spot, level: Level, mirror: str) -> list[Spot]:
    """Where a mirror repeats a tile-sized thing.

    With three images, they are in the order of its rival, its partner, and the rival's partner.
    """
    x, y = tile
    far_x, far_y = opposite(tile, level)
    if mirror == LEFT_RIGHT:
        return [(far_x, y)]
    if mirror == TOP_BOTTOM:
        return [(x, far_y)]
    if mirror == BOTH_WAYS:
        return [(far_x, far_y), (x, far_y), (far_x, y)]
    return []
