"""A Tiled map as a grid. Its symbols are tile numbers, which its tilesets or a legend explain."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final, TypeVar

from tanks3d.errors import excerpt
from tanks3d.levels.others.grids.grid import NOTHING, Grid, Patch, encoded
from tanks3d.levels.others.grids.legend import PLACES, Meaning
from tanks3d.levels.others.tiled import documents
from tanks3d.levels.others.tiled.documents import Image, Map, Object
from tanks3d.levels.others.tiled.layers import NUMBER, Layers, Tiles
from tanks3d.levels.others.tiled.tilesets import Tilesets, meaning_of
from tanks3d.levels.ours.checks import check_size
from tanks3d.levels.ours.document import whole_number
from tanks3d.levels.ours.native import parse_roster
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import CLASSIC_KINDS, MAX_SIDE, Level
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

T = TypeVar("T")
_MOST_LAYERS: Final = 16
_MOST_OBJECTS: Final = 10_000
_MOST_KINDS: Final = 2000
Frame = tuple[int, int, int, int]


def read(source: Source) -> Grid:
    tiled = documents.read(source, Map)
    if tiled.orientation != "orthogonal":
        cause = tr("only orthogonal maps can be read, not {kind}", kind=excerpt(tiled.orientation))
        raise source.error_at("orientation", cause)
    if not tiled.infinite:
        _check_frame(source, (0, 0, tiled.width, tiled.height))
    tilesets = Tilesets(source, tiled.tilesets)
    layers = Layers(source, tiled, tilesets)
    stack = [tiles for tiles in map(layers.tiles, layers.shown) if tiles]
    if len(stack) > _MOST_LAYERS or sum(len(s.layer.objects) for s in layers.shown) > _MOST_OBJECTS:
        most = {"layers": _MOST_LAYERS, "objects": grouped(_MOST_OBJECTS)}
        raise source.error(
            tr("a map has at most {layers} tile layers and {objects} objects", **most)
        )
    objects, others = _objects(layers, tilesets)
    if not stack and not objects:
        raise source.error(tr("it shows no tile layer, and no object with a name that is read"))
    frame = _frame(tiled, stack, [thing for thing, _ in objects])
    _check_frame(source, frame)
    rows = [_rows(tiles, frame) for tiles in stack or [[]]]
    used = {number for layer in rows for row in layer for number in set(row)}
    keys = [0, *sorted(used - {0}), *{key: None for _, key in objects if key not in used}]
    if len(keys) > _MOST_KINDS:
        raise source.error(
            tr("it uses more than {most} different tiles", most=grouped(_MOST_KINDS))
        )
    codes = {key: code for code, key in enumerate(keys)}
    numbers = {key & NUMBER for key in keys if isinstance(key, int)} - {0}
    known = {str(n): m for n in numbers if (m := meaning_of(tilesets.find(n)[1]))}
    patches = list(islice(_large_tiles(tiled, tilesets, rows, codes), _MOST_OBJECTS + 1))
    if len(patches) > _MOST_OBJECTS:
        raise source.error(
            tr("more than {most} tiles are larger than its grid", most=grouped(_MOST_OBJECTS))
        )
    for thing, key in objects:
        x, y = thing.x - frame[0], thing.y - frame[1]
        patches.append(Patch(codes[key], x, y, x + thing.width, y + thing.height))
    notes = _notes(layers.hidden, others, frame != (0, 0, tiled.width, tiled.height))
    return Grid(
        source.path.stem,
        str(source.path),
        tuple(map(_symbol, keys)),
        tuple(encoded(layer, keys) for layer in rows),
        known=known | {_symbol(key): key for key in keys if isinstance(key, Meaning)},
        flips={code: key >> 29 & 7 for key, code in codes.items() if isinstance(key, int)},
        patches=tuple(patches),
        is_upright=True,
        clues="\n".join(map(tilesets.clue, sorted(numbers))),
        lacking=tuple(tilesets.missing),
        notes=tuple(f"{source.path}: {note}" for note in notes),
        finish=_enemies(source, tiled.facts),
    )


def _symbol(key: int | Meaning) -> str:
    return f"{key.name}:{key.parts}" if isinstance(key, Meaning) else str(key & NUMBER or NOTHING)


def _check_frame(source: Source, frame: Frame) -> None:
    """At any scale. The exact limits are for when the scale is known."""
    width, height = frame[2] - frame[0], frame[3] - frame[1]
    if min(width, height) < 2 or max(width, height) > 2 * MAX_SIDE:
        check_size(source, width, height)


def _objects(
    layers: Layers, tilesets: Tilesets
) -> tuple[list[tuple[Object, int | Meaning]], list[str]]:
    """Those that mean something, by their own name, their tile or their layer's; and the others."""
    objects: list[tuple[Object, int | Meaning]] = []
    others = []
    for shown in layers.shown:
        of_layer = meaning_of(shown.layer)
        for thing in layers.objects(shown):
            own = meaning_of(thing)
            typed = thing.gid and meaning_of(tilesets.find(thing.gid & NUMBER)[1])
            meaning = own or (None if typed else of_layer)
            if thing.gid and (not meaning or (typed and typed.name == meaning.name)):
                objects.append((thing, thing.gid))
            elif meaning and (meaning.name in PLACES or thing.width * thing.height):
                objects.append((thing, meaning))
            else:
                others.append(thing.name or thing.type or thing.class_ or shown.layer.name)
    return objects, others


def _frame(tiled: Map, stack: Sequence[Sequence[Tiles]], objects: Sequence[Object]) -> Frame:
    """An infinite map is as large as what it shows, unless that fills most of its stated size."""
    stated = 0, 0, tiled.width, tiled.height
    if not tiled.infinite:
        return stated
    xs = {edge for o in objects for edge in (math.floor(o.x), math.ceil(o.x + (o.width or 1)) - 1)}
    ys = {edge for o in objects for edge in (math.floor(o.y), math.ceil(o.y + (o.height or 1)) - 1)}
    for left, top, width, numbers in (tiles for layer in stack for tiles in layer):
        filled = [index for index, number in enumerate(numbers) if number]
        xs.update(left + index % width for index in filled)
        ys.update(top + index // width for index in filled)
    if not xs:
        return stated
    left, top, right, bottom = min(xs), min(ys), max(xs) + 1, max(ys) + 1
    within = min(left, top) >= 0 and right <= tiled.width and bottom <= tiled.height
    fills = right - left > 0.6 * tiled.width and bottom - top > 0.6 * tiled.height
    return stated if within and fills else (left, top, right, bottom)


def _rows(layer: Sequence[Tiles], frame: Frame) -> list[list[int]]:
    left, top, right, bottom = frame
    rows = [[0] * (right - left) for _ in range(bottom - top)]
    for x, y, width, numbers in layer:
        first, last = max(x, left), min(x + width, right)
        for row in (
            range(max(y, top), min(y + len(numbers) // width, bottom)) if first < last else ()
        ):
            start = (row - y) * width - x
            rows[row - top][first - left : last - left] = numbers[start + first : start + last]
    return rows


def _large_tiles(
    tiled: Map,
    tilesets: Tilesets,
    layers: Sequence[list[list[int]]],
    codes: dict[int | Meaning, int],
) -> Iterator[Patch]:
    """Takes out of the layers the tiles that reach beyond their place, up and to the right."""
    sizes = {}
    for key in codes:
        if isinstance(key, int) and key:
            tileset, tile = tilesets.find(key & NUMBER)
            own = tile.image if isinstance(tile.image, Image) else Image()
            width = (own.width or tileset.tilewidth) // tiled.tilewidth
            height = (own.height or tileset.tileheight) // tiled.tileheight
            if min(width, height) > 1 and tileset.tilerendersize == "tile":
                sizes[key] = width, height
    for rows in layers if sizes else ():
        for y, row in enumerate(rows):
            for x, number in enumerate(row):
                if size := sizes.get(number):
                    row[x] = 0
                    yield Patch(codes[number], x, y + 1 - size[1], x + size[0], y + 1)


def _notes(hidden: Sequence[str], others: Sequence[str], cropped: bool) -> Iterator[str]:
    def listed(names: Sequence[str]) -> str:
        return ", ".join(map(excerpt, list(dict.fromkeys(names))[:5]))

    if hidden:
        yield tr("its hidden layers are not read: {names}", names=listed(hidden))
    if others:
        yield tr("objects with these names are not read: {names}", names=listed(others))
    if cropped:
        yield tr("it is an infinite map, so the field ends where its tiles and objects do")


def _enemies(source: Source, facts: dict[str, str]) -> Callable[[Level], Level]:
    def value(name: str, text: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(text)
        except (ValueError, ArithmeticError) as error:
            cause = tr("{name} cannot be {text}", name=name, text=excerpt(text))
            raise source.error_at(name, cause) from error

    counts = (
        value(f"enemy_{k}", facts.get(f"enemy_{k}", "0"), whole_number) for k in CLASSIC_KINDS
    )
    groups = ",".join(f"{count} {kind}" for count, kind in zip(counts, CLASSIC_KINDS, strict=True))
    roster, interval, carriers = value("enemy_", groups, parse_roster), None, None
    if text := facts.get("spawn_interval"):
        interval = value("spawn_interval", text, lambda s: round(float(s) * TICKS_PER_SECOND))
    if "powerup_carriers" in facts:
        words = re.findall(r"[^\s,]+", facts["powerup_carriers"])
        carriers = tuple(value("powerup_carriers", word, whole_number) for word in words)
    return lambda level: replace(
        level,
        roster=roster,
        spawn_interval=interval,
        carriers=level.carriers if carriers is None else carriers,
    )
