"""Reading a Tiled map as a grid. Its symbols are tile numbers, for tilesets or a legend to name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Final, NamedTuple

from tanks3d.errors import excerpt
from tanks3d.levels.others.grids.grid import NOTHING, Frame, Grid, Patch, encoded
from tanks3d.levels.others.grids.legend import PLACES, Meaning, write_meaning
from tanks3d.levels.others.tiled import documents
from tanks3d.levels.others.tiled.documents import Image, Map, Object
from tanks3d.levels.others.tiled.enemies import read_enemies
from tanks3d.levels.others.tiled.gids import flips_of, number_of
from tanks3d.levels.others.tiled.layers import Layers, Tiles
from tanks3d.levels.others.tiled.tilesets import Tilesets, meaning_of
from tanks3d.levels.ours.checks import check_size
from tanks3d.rules.level import MAX_SIDE
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr, trn

Kind = int | Meaning
"""What stands at a place: a tile, by its gid, or an object that is known only by its name."""
Rows = list[list[int]]

_NO_TILE: Final = 0
_MOST_LAYERS: Final = 16
_MOST_OBJECTS: Final = 10_000
_MOST_KINDS: Final = 2000
_MOST_NAMED: Final = 5
_MOST_OF_SIDE: Final = 0.6
"""Contents that span more of an infinite map's stated width and height are taken to fill it."""


class _KnownObject(NamedTuple):
    thing: Object
    kind: Kind


def read(source: Source) -> Grid:
    tiled = documents.read(source, Map)
    if tiled.orientation != "orthogonal":
        cause = tr("only orthogonal maps can be read, not {kind}", kind=excerpt(tiled.orientation))
        raise source.error_at("orientation", cause)
    stated_frame = Frame(0, 0, tiled.width, tiled.height)
    if not tiled.infinite:
        _check_frame(source, stated_frame)

    tilesets = Tilesets(source, tiled.tilesets)
    layers = Layers(source, tiled, tilesets)
    tile_layers = [tiles for tiles in map(layers.tiles, layers.shown) if tiles]
    _check_counts(source, layers, tile_layers)
    objects, unknown_names = _sort_objects(layers, tilesets)
    if not tile_layers and not objects:
        raise source.error(tr("it shows no tile layer, and no object with a name that is read"))

    frame = stated_frame
    if tiled.infinite:
        frame = _frame_of_contents(stated_frame, tile_layers, objects)
        _check_frame(source, frame)
    # A map of objects alone gets one empty layer.
    layers_of_gids = [_rows(tiles, frame) for tiles in tile_layers or [[]]]
    notes = [
        *_notes_on_tiles_outside(tile_layers, layers_of_gids),
        *_notes_on_names(layers.hidden, unknown_names),
    ]
    if frame != stated_frame:
        notes.append(tr("it is an infinite map, so the field ends where its tiles and objects do"))

    kinds = _kinds_in(source, layers_of_gids, objects)
    codes = {kind: code for code, kind in enumerate(kinds)}
    gids = [kind for kind in kinds if isinstance(kind, int) and kind != _NO_TILE]
    patches = _take_large_tiles(source, layers_of_gids, _large_sizes(tiled, tilesets, gids), codes)
    for thing, kind in objects:
        x, y = thing.x - frame.left, thing.y - frame.top
        patches.append(Patch(codes[kind], x, y, x + thing.width, y + thing.height))

    enemies = read_enemies(source, tiled.facts)
    numbers = sorted(set(map(number_of, gids)) - {_NO_TILE})
    return Grid(
        source.path.stem,
        str(source.path),
        tuple(map(_symbol_of, kinds)),
        tuple(encoded(rows, kinds) for rows in layers_of_gids),
        known=_known_meanings(kinds, tilesets),
        flips={codes[gid]: flips_of(gid) for gid in gids},
        patches=tuple(patches),
        is_upright=True,
        clues="\n".join(map(tilesets.clue, numbers)),
        lacking=tuple(tilesets.missing),
        notes=tuple(f"{source.path}: {note}" for note in (*notes, *enemies.notes)),
        finish=enemies.add_to,
    )


def _check_frame(source: Source, frame: Frame) -> None:
    """Refuse a size that no scale can make right. The exact limits wait for the scale."""
    width = frame.right - frame.left
    height = frame.bottom - frame.top
    if min(width, height) < 2 or max(width, height) > 2 * MAX_SIDE:
        check_size(source, width, height)


def _check_counts(source: Source, layers: Layers, tile_layers: Sequence[object]) -> None:
    objects = sum(len(shown.layer.objects) for shown in layers.shown)
    if len(tile_layers) > _MOST_LAYERS or objects > _MOST_OBJECTS:
        cause = tr(
            "a map has at most {layers} tile layers and {objects} objects",
            layers=_MOST_LAYERS,
            objects=grouped(_MOST_OBJECTS),
        )
        raise source.error(cause)


def _sort_objects(layers: Layers, tilesets: Tilesets) -> tuple[list[_KnownObject], list[str]]:
    """The objects that go into the grid, and the names of the others."""
    known = []
    unknown_names = []
    for shown in layers.shown:
        by_layer = meaning_of(shown.layer)
        for thing in layers.objects(shown):
            kind = _kind_of(thing, by_layer, tilesets)
            if kind:
                known.append(_KnownObject(thing, kind))
            else:
                unknown_names.append(thing.name or thing.type or thing.class_ or shown.layer.name)
    return known, unknown_names


def _kind_of(thing: Object, by_layer: Meaning | None, tilesets: Tilesets) -> Kind | None:
    """An object's own name counts first, then its tile's, and then its layer's."""
    by_name = meaning_of(thing)
    if thing.gid:
        by_tile = meaning_of(tilesets.find(number_of(thing.gid)).tile)
        # The tile is kept wherever it will do, since it may be a part tile, and flipped.
        tile_agrees = by_tile and (not by_name or by_name.name == by_tile.name)
        if tile_agrees or not (by_name or by_layer):
            return thing.gid
    meaning = by_name or by_layer
    has_area = thing.width and thing.height
    if meaning and (has_area or meaning.name in PLACES):
        return meaning
    return None


def _frame_of_contents(
    stated: Frame, tile_layers: Sequence[Sequence[Tiles]], objects: Sequence[_KnownObject]
) -> Frame:
    """An infinite map is as large as what it shows, unless that fills most of its stated size."""
    columns = set()
    rows = set()
    for thing, _ in objects:
        # An object with no size is a point, and takes up one tile.
        columns |= {math.floor(thing.x), math.ceil(thing.x + (thing.width or 1)) - 1}
        rows |= {math.floor(thing.y), math.ceil(thing.y + (thing.height or 1)) - 1}
    for tiles in chain.from_iterable(tile_layers):
        filled = [index for index, gid in enumerate(tiles.gids) if gid != _NO_TILE]
        columns.update(tiles.left + index % tiles.width for index in filled)
        rows.update(tiles.top + index // tiles.width for index in filled)
    if not columns:
        return stated

    contents = Frame(min(columns), min(rows), max(columns) + 1, max(rows) + 1)
    left, top, right, bottom = contents
    is_within = left >= 0 and top >= 0 and right <= stated.right and bottom <= stated.bottom
    is_wide = right - left > _MOST_OF_SIDE * stated.right
    is_tall = bottom - top > _MOST_OF_SIDE * stated.bottom
    if is_within and is_wide and is_tall:
        return stated
    return contents


def _rows(layer: Sequence[Tiles], frame: Frame) -> Rows:
    """The gids of a layer that lie inside the frame."""
    rows = [[_NO_TILE] * (frame.right - frame.left) for _ in range(frame.top, frame.bottom)]
    for tiles in layer:
        left = max(tiles.left, frame.left)
        right = min(tiles.left + tiles.width, frame.right)
        top = max(tiles.top, frame.top)
        bottom = min(tiles.top + len(tiles.gids) // tiles.width, frame.bottom)
        if left >= right:
            continue
        for y in range(top, bottom):
            first = (y - tiles.top) * tiles.width + (left - tiles.left)
            gids = tiles.gids[first : first + right - left]
            rows[y - frame.top][left - frame.left : right - frame.left] = gids
    return rows


def _kinds_in(
    source: Source, layers: Sequence[Rows], objects: Sequence[_KnownObject]
) -> list[Kind]:
    """Each kind once, in the order of the grid's codes."""
    in_layers = {gid for rows in layers for row in rows for gid in set(row)}
    in_objects = [kind for _, kind in objects]
    kinds = list(dict.fromkeys([_NO_TILE, *sorted(in_layers), *in_objects]))
    if len(kinds) > _MOST_KINDS:
        cause = tr("it uses more than {most} different tiles", most=grouped(_MOST_KINDS))
        raise source.error(cause)
    return kinds


def _symbol_of(kind: Kind) -> str:
    if isinstance(kind, Meaning):
        return write_meaning(kind)
    number = number_of(kind)
    return NOTHING if number == _NO_TILE else str(number)


def _known_meanings(kinds: Sequence[Kind], tilesets: Tilesets) -> dict[str, Meaning]:
    known = {}
    for kind in kinds:
        if isinstance(kind, Meaning):
            known[_symbol_of(kind)] = kind
        elif number_of(kind) != _NO_TILE:
            meaning = meaning_of(tilesets.find(number_of(kind)).tile)
            if meaning:
                known[_symbol_of(kind)] = meaning
    return known


def _large_sizes(tiled: Map, tilesets: Tilesets, gids: Sequence[int]) -> dict[int, tuple[int, int]]:
    """The width and height of each tile that is drawn larger than the map's grid."""
    sizes = {}
    for gid in gids:
        tileset, tile = tilesets.find(number_of(gid))
        image = tile.image if isinstance(tile.image, Image) else Image()
        width = (image.width or tileset.tilewidth) // tiled.tilewidth
        height = (image.height or tileset.tileheight) // tiled.tileheight
        if width > 1 and height > 1 and tileset.tilerendersize == "tile":
            sizes[gid] = (width, height)
    return sizes


def _take_large_tiles(
    source: Source,
    layers: Sequence[Rows],
    sizes: Mapping[int, tuple[int, int]],
    codes: Mapping[Kind, int],
) -> list[Patch]:
    """Take the large tiles out of the layers, as patches. Each reaches up and to the right."""
    patches: list[Patch] = []
    if not sizes:
        return patches
    for rows in layers:
        for y, row in enumerate(rows):
            for x, gid in enumerate(row):
                if gid in sizes:
                    width, height = sizes[gid]
                    row[x] = _NO_TILE
                    patches.append(Patch(codes[gid], x, y + 1 - height, x + width, y + 1))
            if len(patches) > _MOST_OBJECTS:
                most = grouped(_MOST_OBJECTS)
                raise source.error(tr("more than {most} tiles are larger than its grid", most=most))
    return patches


def _notes_on_tiles_outside(
    tile_layers: Sequence[Sequence[Tiles]], layers_in_frame: Sequence[Rows]
) -> Iterator[str]:
    """A layer's offset can push some of its tiles over the edge of the map."""
    in_file = sum(_count_tiles(tiles.gids) for tiles in chain.from_iterable(tile_layers))
    in_frame = sum(map(_count_tiles, chain.from_iterable(layers_in_frame)))
    if in_file > in_frame:
        yield trn(
            "{count} tile is left out, since it lies outside the map",
            "{count} tiles are left out, since they lie outside the map",
            in_file - in_frame,
        )


def _count_tiles(gids: Sequence[int]) -> int:
    return len(gids) - gids.count(_NO_TILE)


def _notes_on_names(hidden_layers: Sequence[str], unknown_objects: Sequence[str]) -> Iterator[str]:
    if hidden_layers:
        yield tr("its hidden layers are not read: {names}", names=_listed(hidden_layers))
    if unknown_objects:
        yield trn(
            "{count} object is left out, since its name is unknown or it has no size: {names}",
            "{count} objects are left out, since their names are unknown or they have no size: "
            "{names}",
            len(unknown_objects),
            names=_listed(unknown_objects),
        )


def _listed(names: Sequence[str]) -> str:
    different = list(dict.fromkeys(names))
    return ", ".join(map(excerpt, different[:_MOST_NAMED]))
