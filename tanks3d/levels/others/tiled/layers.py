"""The tiles and objects that a map shows, each where Tiled draws it. The unit is one tile."""

import base64
import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from msgspec.structs import asdict, replace

from tanks3d.levels.others.tiled import documents
from tanks3d.levels.others.tiled.documents import Chunk, Layer, Map, Object, Template
from tanks3d.levels.others.tiled.tilesets import Tilesets
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

NUMBER: Final = 0x0FFF_FFFF
"""The rest of a tile's 32 bits say how it is flipped."""
_MOST_TILES: Final = 1 << 20
_MOST_TEMPLATES: Final = 16
_QUARTER_TURNS: Final = (5, 4, 1, 0, 7, 6, 3, 2)
"""By flips (1 diagonally, 2 top to bottom, 4 left to right): the same after a turn to the right."""


class Tiles(NamedTuple):
    left: int
    top: int
    width: int
    numbers: Sequence[int]


class Shown(NamedTuple):
    layer: Layer
    x: float
    y: float


class Layers:
    def __init__(self, source: Source, tiled: Map, tilesets: Tilesets) -> None:
        self._source, self._map, self._tilesets = source, tiled, tilesets
        self._room, self._templates = _MOST_TILES, dict[str, Object]()
        self.hidden: list[str] = []
        self.shown = list(self._walk(tiled.layers, 0, 0))

    def _walk(self, layers: Sequence[Layer], x: float, y: float) -> Iterator[Shown]:
        for layer in layers:
            if not layer.visible:
                self.hidden.append(layer.name)
                continue
            at = x + layer.offsetx / self._map.tilewidth, y + layer.offsety / self._map.tileheight
            yield Shown(layer, *at)
            yield from self._walk(layer.layers, *at)

    def tiles(self, shown: Shown) -> list[Tiles]:
        layer = shown.layer
        whole = Chunk(0, 0, self._map.width, self._map.height, layer.data or "")
        chunks = layer.chunks or ([] if self._map.infinite or layer.data is None else [whole])
        return [
            Tiles(c.x + round(shown.x), c.y + round(shown.y), c.width, self._numbers(layer, c))
            for c in chunks
            if c.width * c.height
        ]

    def _numbers(self, layer: Layer, chunk: Chunk) -> Sequence[int]:
        count, data = chunk.width * chunk.height, chunk.data
        self._room -= count
        if self._room < 0:
            raise self._source.error(
                tr("its layers have more than {most} tiles", most=grouped(_MOST_TILES))
            )
        if layer.compression == "zstd":
            cause = tr("its layers are packed with zstd; in Tiled's map properties, choose CSV")
            raise self._source.error_at("zstd", cause)
        try:
            if isinstance(data, str) and layer.encoding == "base64":
                raw = base64.b64decode(data)
                if layer.compression:
                    raw = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, 4 * count + 4)
                return struct.unpack(f"<{count}I", raw)
            if isinstance(data, str):
                data = [int(word) for word in data.replace(",", " ").split(maxsplit=count + 1)]
        except (ValueError, zlib.error, struct.error) as error:
            cause = tr(
                "a layer's data is damaged; it can be CSV, or Base64 with zlib, gzip or neither"
            )
            raise self._source.error_at("data", cause) from error
        if len(data) != count:
            cause = tr("a layer has {numbers} tiles, not {count}", numbers=len(data), count=count)
            raise self._source.error_at("data", cause)
        return data

    def objects(self, shown: Shown) -> Iterator[Object]:
        """Each by its top left and size, with its turning folded into its tile's flips."""
        for thing in map(self._with_template, shown.layer.objects):
            if not thing.visible:
                continue
            width, height, left, top = thing.width, thing.height, 0.0, 0.0
            if thing.gid:
                tileset, _ = self._tilesets.find(thing.gid & NUMBER)
                width = width or tileset.tilewidth or self._map.tilewidth
                height = height or tileset.tileheight or self._map.tileheight
                anchor = tileset.objectalignment.replace("unspecified", "bottomleft")
                left = -width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
                top = -height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
            turn = complex(math.cos(angle := math.radians(thing.rotation)), math.sin(angle))
            middle = complex(left + width / 2, top + height / 2) * turn + complex(thing.x, thing.y)
            flips = thing.gid >> 29 & 7
            for _ in range(round(thing.rotation / 90) % 4):
                width, height, flips = height, width, _QUARTER_TURNS[flips]
            yield replace(
                thing,
                x=shown.x + round(middle.real - width / 2, 3) / self._map.tilewidth,
                y=shown.y + round(middle.imag - height / 2, 3) / self._map.tileheight,
                width=width / self._map.tilewidth,
                height=height / self._map.tileheight,
                gid=thing.gid and thing.gid & NUMBER | flips << 29,
            )

    def _with_template(self, thing: Object) -> Object:
        if not thing.template:
            return thing
        if thing.template not in self._templates:
            if len(self._templates) == _MOST_TEMPLATES:
                raise self._source.error(tr("more than {most} templates", most=_MOST_TEMPLATES))
            template = documents.read(self._source.neighbour(thing.template), Template)
            model, tileset = template.object, template.tileset
            first = self._tilesets.first_of(tileset.source) if tileset else None
            shift = first - tileset.firstgid if tileset and first else 0
            self._templates[thing.template] = replace(model, gid=model.gid and model.gid + shift)
        usual = asdict(Object())
        own = {key: value for key, value in asdict(thing).items() if value != usual[key]}
        return replace(self._templates[thing.template], **own)
