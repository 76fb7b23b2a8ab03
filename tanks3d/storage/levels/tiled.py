"""Tiled maps. A tile's meaning comes from its `tile_type` in the tileset, or from a legend.

Read with ElementTree, because Tiled libraries open files themselves: they cannot look inside
a zip or keep to our limits.
"""

import base64
import re
import struct
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Final, TypeVar
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from tanks3d.errors import excerpt
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import CLASSIC_KINDS, Level, Spot
from tanks3d.storage.levels.checks import check_size
from tanks3d.storage.levels.document import whole_number
from tanks3d.storage.levels.grid import SYMBOL_BY_NAME, TILES_IN_CLASSIC_FIELD
from tanks3d.storage.levels.legend import Legend
from tanks3d.storage.levels.native import parse_roster
from tanks3d.storage.levels.pieces import WHOLE, Pieces, with_spawns
from tanks3d.storage.source import Source
from tanks3d.text import tr

T = TypeVar("T")
_BASE: Final = "base"
_MEANINGS: Final = SYMBOL_BY_NAME | {"bush": "%", "base": _BASE, "base_destroyed": _BASE}
_HALF_BRICKS: Final = {"right": 10, "bottom": 12, "left": 5, "top": 3}
_WITHOUT_FLIP_FLAGS: Final = 0x0FFF_FFFF
_MOST_LAYERS: Final = 8
_DEEPEST: Final = 32
_MOST_TAGS: Final = 300_000
_CHUNK: Final = 1 << 14


def _parse(source: Source) -> Element:
    whole = source.text()
    text = whole.lstrip()  # XML allows nothing before its declaration, but people leave blank lines
    if "<!ENTITY" in text:
        raise source.error_at("<!ENTITY", tr("XML entities are not read"))
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    root, depth, tags = None, 0, 0
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK])
            for event in parser.read_events():
                depth += 1 if event[0] == "start" else -1
                root = event[-1]
                tags += 1
                if depth > _DEEPEST or tags > _MOST_TAGS:
                    raise source.error(tr("the XML is nested too deeply, or has too many elements"))
        parser.close()
    except ParseError as error:
        line = error.position[0] + whole[: len(whole) - len(text)].count("\n")
        cause = str(error).partition(":")[0]
        raise source.error(
            tr("broken XML: {cause}", cause=cause), line, error.position[1] + 1
        ) from error
    assert isinstance(root, Element), "the last element to end is the root"
    return root


def _properties(element: Element) -> dict[str, str]:
    entries = element.iterfind("properties/property")
    return {entry.get("name", "").lower(): entry.get("value", "").strip() for entry in entries}


class _Map:
    def __init__(self, source: Source) -> None:
        self.source, self.root = source, _parse(source)
        if self.root.tag != "map":
            raise source.error(
                tr("this XML holds {tag}, not a Tiled map", tag=excerpt(self.root.tag)), 1, 1
            )
        if self.root.get("infinite") == "1" or self.root.get("orientation") not in (
            None,
            "orthogonal",
        ):
            raise source.error_at("<map", tr("only finite, orthogonal maps can be read"))
        self.width, self.height = self.number(self.root, "width"), self.number(self.root, "height")
        self.cells_per_tile = 2 if self.width == self.height == TILES_IN_CLASSIC_FIELD else 1
        check_size(source, self.width * self.cells_per_tile, self.height * self.cells_per_tile)

    def value(self, name: str, text: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(text)
        except (ValueError, ArithmeticError) as error:
            raise self.source.error_at(
                name, tr("{name} cannot be {text}", name=name, text=excerpt(text))
            ) from error

    def number(self, element: Element, name: str) -> int:
        return self.value(name, element.get(name, ""), whole_number)

    def meanings(self) -> dict[int, tuple[str, int]]:
        """By tile number: a symbol, and which of its quarters are there."""
        table, tilesets = {}, self.root.findall("tileset")
        if len(tilesets) > _MOST_LAYERS:
            raise self.source.error(tr("more than {most} tilesets", most=_MOST_LAYERS))
        for reference in tilesets:
            outside = reference.get("source")
            for tile in (_parse(self.source.neighbour(outside)) if outside else reference).iterfind(
                "tile"
            ):
                facts = _properties(tile)
                name = facts.get("tile_type") or tile.get("type") or tile.get("class") or ""
                if meaning := _MEANINGS.get(name.lower()):
                    half = facts.get("brick_variant", "").lower() if meaning == "#" else ""
                    number = self.number(reference, "firstgid") + self.number(tile, "id")
                    table[number] = (meaning, _HALF_BRICKS.get(half, WHOLE))
        return table

    def tiles(self, data: Element) -> list[int]:
        count, text = self.width * self.height, data.text or ""
        try:
            if data.get("encoding") == "base64":
                raw = base64.b64decode(text)
                if data.get("compression"):
                    raw = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, 4 * count + 4)
                numbers = list(struct.unpack(f"<{count}I", raw))
            elif data.get("encoding") == "csv":
                numbers = [int(word) for word in text.replace(",", " ").split(maxsplit=count + 1)]
            else:
                numbers = [int(tile.get("gid", 0)) for tile in data]
        except (ValueError, zlib.error, struct.error) as error:
            cause = tr(
                "a layer's data is damaged; it can be CSV, or Base64 with zlib, gzip or neither"
            )
            raise self.source.error_at("<data", cause) from error
        if len(numbers) != count:
            raise self.source.error_at(
                "<data",
                tr("a layer has {numbers} tiles, not {count}", numbers=len(numbers), count=count),
            )
        return [number & _WITHOUT_FLIP_FLAGS for number in numbers]

    def spots(self, name: str) -> list[Spot]:
        def cell(found: Element, axis: str, side: str) -> int:
            size = self.number(self.root, side) / self.cells_per_tile
            return self.value(name, found.get(axis, "0"), lambda text: round(float(text) / size))

        return [
            (cell(found, "x", "tilewidth"), cell(found, "y", "tileheight"))
            for found in self.root.iter("object")
            if found.get("name", "").lower() == name
        ]


def read(source: Source, legend: Legend) -> Level:
    tiled = _Map(source)
    level = _terrain(tiled, legend)
    players = [next(iter(tiled.spots(name)), None) for name in ("player_spawn", "player_spawn_2")]
    level = with_spawns(level, players, tiled.spots("enemy_spawn"))
    facts = _properties(tiled.root)
    counts = (
        tiled.value(name, facts.get(name, "0"), whole_number)
        for name in (f"enemy_{k}" for k in CLASSIC_KINDS)
    )
    roster = ",".join(f"{count} {kind}" for count, kind in zip(counts, CLASSIC_KINDS, strict=True))
    level = replace(level, roster=tiled.value("enemy_", roster, parse_roster))
    if text := facts.get("spawn_interval"):
        ticks = tiled.value("spawn_interval", text, lambda s: round(float(s) * TICKS_PER_SECOND))
        level = replace(level, spawn_interval=ticks)
    if "powerup_carriers" in facts:
        words = re.findall(r"[^\s,]+", facts["powerup_carriers"])
        level = replace(
            level, carriers=tuple(tiled.value("powerup_carriers", w, whole_number) for w in words)
        )
    return level


def _terrain(tiled: _Map, legend: Legend) -> Level:
    source, scale, layers = tiled.source, tiled.cells_per_tile, tiled.root.findall(".//layer/data")
    if not 1 <= len(layers) <= _MOST_LAYERS:
        raise source.error(tr("a map needs from 1 to {most} tile layers", most=_MOST_LAYERS), 1, 1)
    meanings = tiled.meanings()
    pieces, base = Pieces(tiled.width * scale, tiled.height * scale), None
    for data in layers:
        for index, number in enumerate(tiled.tiles(data)):
            if not number:
                continue
            row, column = divmod(index, tiled.width)
            symbol, mask = meanings.get(number) or (legend.meanings.get(str(number), ""), WHOLE)
            if not symbol:
                cause = tr(
                    "tile {number} (row {row}, column {column}) has no known tile_type",
                    number=number,
                    row=row + 1,
                    column=column + 1,
                )
                raise source.error_at(
                    "<data",
                    tr("{cause}; name it with --legend {number}=...", cause=cause, number=number),
                )
            if symbol == _BASE:
                base = base or (column * scale, row * scale)
            elif scale == 1:
                pieces.set_cell(column, row, symbol, mask)
            else:
                for bit in range(4):
                    pieces.set_cell(
                        2 * column + bit % 2, 2 * row + bit // 2, symbol if mask >> bit & 1 else "."
                    )
    return pieces.level(source.path.stem, base)
