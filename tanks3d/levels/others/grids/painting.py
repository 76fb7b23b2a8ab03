"""Making the level that a drawing stands for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import CLASSIC_CELLS, Patch
from tanks3d.levels.others.grids.legend import BORDER, FILLS, PLACES, SCALES, TERRAIN, Meaning
from tanks3d.levels.others.grids.outline import Turned, find_turn
from tanks3d.levels.others.grids.placing import placed, places_from
from tanks3d.levels.others.pieces import WHOLE, Pieces, Rectangle, quarters
from tanks3d.levels.ours.checks import MAX_AT_ONCE, size_fault
from tanks3d.levels.ours.losses import Reading
from tanks3d.rules.level import Spot
from tanks3d.text import tr

_GROUND: Final = TERRAIN["empty"]
_PAINTS: Final = TERRAIN | {"border": TERRAIN["steel"]}
_CELL: Final = SCALES["cells"]
_MOST_MARKS: Final = SCALES["tiles"] ** 2 * (MAX_AT_ONCE + 1)
"""Enough marks, even of one piece each, to show that a level has too many places."""


def level_from(drawing: Drawing) -> Reading:
    """The level, in which unknown symbols are left empty. Each note names its place."""
    grid = drawing.grid
    drawn = _painted(drawing).drawn(grid.name)
    notes = [*drawn.notes, *_notes_on_symbols(drawing)]

    marks = {name: _marks_of(drawing, name) for name in PLACES}
    turned = _unexpected_turn(drawing)
    if turned:
        marks["base"] = marks["base"] or [_cell_at(drawing, turned.base)]
        notes.append(
            tr(
                "the base's wall is not at the bottom, so the stage may be on its side or upside "
                "down (--lines {lines})",
                lines=turned.lines,
            )
        )
    # All the games that draw 26x26 cells in our symbols have the base at the bottom centre.
    base_is_fixed = drawing.is_in_our_symbols and grid.size == (CLASSIC_CELLS, CLASSIC_CELLS)
    level, notes_on_places = placed(drawn.level, marks, base_is_fixed)

    reading = Reading(level, [*notes, *notes_on_places]).at(grid.place)
    return Reading(grid.finish(level), [*grid.lacking, *grid.notes, *reading.notes])


def _painted(drawing: Drawing) -> Pieces:
    side = SCALES[drawing.scale]
    # An odd number of pieces is rounded up to whole cells.
    width = (len(drawing.field[0]) * side + 1) // _CELL
    height = (len(drawing.field) * side + 1) // _CELL
    fault = size_fault(width, height)
    if fault:
        raise UserError(f"{drawing.grid.place}: {fault}")
    pieces = Pieces(width, height)

    # One row of symbols makes `side` rows of pieces, each by a table of its own.
    squares = [_square_of(meaning, side) for meaning in drawing.by_code]
    tables = [[square[line] for square in squares] for line in range(side)]
    pieces.set_rows(row.translate(table) for row in drawing.field for table in tables)
    pieces.count_covered(_symbols_hidden(drawing) * side * side)

    corner_marks = drawing.characters_where(lambda meaning: meaning.fills)
    for column, row in _spots_of(corner_marks, drawing.field):
        meaning = drawing.by_code[ord(drawing.field[row][column])]
        area = Rectangle.square(column * side, row * side, FILLS[meaning.fills])
        pieces.fill_gaps(area, _PAINTS[meaning.name])

    for patch in drawing.grid.patches:
        meaning = drawing.by_code[patch.code]
        if meaning.is_terrain or meaning == BORDER:
            pieces.fill_quarters(_area_of(drawing, patch), _PAINTS[meaning.name], meaning.parts)
    return pieces


def _square_of(meaning: Meaning, side: int) -> list[str]:
    """The pieces that one symbol covers, row by row."""
    paint = _PAINTS.get(meaning.name, _GROUND)
    if side == 1:
        # A piece has no parts.
        return [paint]
    if meaning.fills:
        # A corner mark spreads beyond its own symbol later, once all the others are painted.
        reach = min(FILLS[meaning.fills], side)
        marked_row = (paint * reach).ljust(side, _GROUND)
        return [marked_row if y < reach else _GROUND * side for y in range(side)]
    filled = quarters(meaning.parts)
    halves = [step // (side // 2) for step in range(side)]
    return ["".join(paint if (x, y) in filled else _GROUND for x in halves) for y in halves]


def _symbols_hidden(drawing: Drawing) -> int:
    """How many symbols of terrain do not show, because a higher layer has something else there."""
    hidden = 0
    seen = "".join(drawing.seen)
    for layer in drawing.grid.layers[:-1]:
        pairs = Counter(zip("".join(layer), seen, strict=True))
        for (lower_code, upper_code), count in pairs.items():
            lower = drawing.by_code[ord(lower_code)]
            upper = drawing.by_code[ord(upper_code)]
            shows = upper in (lower, Meaning(lower.name))
            if lower.is_terrain and not shows:
                hidden += count
    return hidden


def _edges_in_pieces(drawing: Drawing, patch: Patch) -> list[float]:
    """Its left, top, right and bottom, from the top left of the field."""
    frame = drawing.frame
    edges = (
        patch.left - frame.left,
        patch.top - frame.top,
        patch.right - frame.left,
        patch.bottom - frame.top,
    )
    return [edge * SCALES[drawing.scale] for edge in edges]


def _area_of(drawing: Drawing, patch: Patch) -> Rectangle:
    """The pieces that a patch covers. However small it is, they are enough to show it."""
    left, top, right, bottom = map(round, _edges_in_pieces(drawing, patch))
    least = 1 if drawing.by_code[patch.code].parts == WHOLE else 2
    return Rectangle(left, top, max(right, left + least), max(bottom, top + least))


def _marks_of(drawing: Drawing, name: str) -> list[Spot]:
    """The top-left cells of the places of that name."""
    characters = drawing.characters_where(lambda meaning: meaning.name == name)
    if not characters:
        return []
    in_layers = (_spots_of(characters, drawing.framed(layer)) for layer in drawing.grid.layers)
    spots = islice(chain.from_iterable(in_layers), _MOST_MARKS)
    places = places_from(_cell_at(drawing, spot) for spot in spots)
    for patch in drawing.grid.patches:
        if chr(patch.code) in characters:
            left, top, _, _ = _edges_in_pieces(drawing, patch)
            places.append((round(left / _CELL), round(top / _CELL)))
    return places


def _spots_of(characters: str, rows: Sequence[str]) -> Iterator[Spot]:
    """Where any of the characters stand, in reading order."""
    if not characters:
        return
    pattern = re.compile(f"[{re.escape(characters)}]")
    for number, row in enumerate(rows):
        for found in pattern.finditer(row):
            yield found.start(), number


def _cell_at(drawing: Drawing, symbol_spot: Spot) -> Spot:
    side = SCALES[drawing.scale]
    return symbol_spot[0] * side // _CELL, symbol_spot[1] * side // _CELL


def _unexpected_turn(drawing: Drawing) -> Turned | None:
    # In our symbols and in Tiled, people draw what they mean.
    if drawing.is_in_our_symbols or drawing.grid.is_upright or drawing.legend.lines != "rows":
        return None
    return find_turn(drawing.outline)


def _notes_on_symbols(drawing: Drawing) -> Iterator[str]:
    border = drawing.characters_where(lambda meaning: meaning == BORDER)
    if any(_spots_of(border, drawing.field)):
        yield tr("the border's symbol also stands inside the field, and is steel there")
    given = drawing.legend.meanings
    for symbol in drawing.meanings:
        other = symbol.swapcase()
        if symbol not in given and other in given and other in drawing.meanings:
            yield tr("{symbol} is read as {other}", symbol=excerpt(symbol), other=excerpt(other))
            break
