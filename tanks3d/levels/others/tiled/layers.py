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
from tanks3d.levels.others.tiled.gids import number_of, turned_right
from tanks3d.levels.others.tiled.tilesets import Tilesets
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

_MOST_TILES: Final = 1 << 20
_MOST_TEMPLATES: Final = 16
_GID_BYTES: Final = 4
_ZLIB_OR_GZIP: Final = zlib.MAX_WBITS | 32
_DECIMALS: Final = 3
"""Of a pixel. Rounding to these undoes the error in the sine of a right angle."""


class Tiles(NamedTuple):
    """A rectangle of a layer's tiles, row after row."""

    left: int
    top: int
    width: int
    gids: Sequence[int]


class Shown(NamedTuple):
    """A visible layer, with its own offset and those of its groups added up."""

    layer: Layer
    x: float
    y: float


class Layers:
    def __init__(self, source: Source, tiled: Map, tilesets: Tilesets) -> None:
        self._source = source
        self._map = tiled
        self._tilesets = tilesets
        self._tiles_read = 0
        self._templates: dict[str, Object] = {}
        self.hidden: list[str] = []
        """The names of the layers that are not shown."""
        self.shown = list(self._walk(tiled.layers, 0, 0))

    def _walk(self, layers: Sequence[Layer], group_x: float, group_y: float) -> Iterator[Shown]:
        for layer in layers:
            if not layer.visible:
                self.hidden.append(layer.name)
                continue
            x = group_x + layer.offsetx / self._map.tilewidth
            y = group_y + layer.offsety / self._map.tileheight
            yield Shown(layer, x, y)
            yield from self._walk(layer.layers, x, y)

    def tiles(self, shown: Shown) -> list[Tiles]:
        """All of a layer's tiles: one rectangle, or in an infinite map several."""
        layer = shown.layer
        chunks = layer.chunks
        if not chunks and not self._map.infinite and layer.data is not None:
            chunks = [Chunk(0, 0, self._map.width, self._map.height, layer.data)]
        rectangles = []
        for chunk in chunks:
            if chunk.width and chunk.height:
                left = chunk.x + round(shown.x)
                top = chunk.y + round(shown.y)
                rectangles.append(Tiles(left, top, chunk.width, self._gids(layer, chunk)))
        return rectangles

    def _gids(self, layer: Layer, chunk: Chunk) -> Sequence[int]:
        count = chunk.width * chunk.height
        self._tiles_read += count
        if self._tiles_read > _MOST_TILES:
            cause = tr("its layers have more than {most} tiles", most=grouped(_MOST_TILES))
            raise self._source.error(cause)
        if layer.compression == "zstd":
            cause = tr("its layers are packed with zstd; in Tiled's map properties, choose CSV")
            raise self._source.error_at("zstd", cause)
        try:
            gids = _decoded(chunk.data, layer, count)
        except (ValueError, zlib.error, struct.error) as error:
            cause = tr(
                "a layer's data is damaged; it can be CSV, or Base64 with zlib, gzip or neither"
            )
            raise self._source.error_at("data", cause) from error
        if len(gids) != count:
            cause = tr("a layer has {numbers} tiles, not {count}", numbers=len(gids), count=count)
            raise self._source.error_at("data", cause)
        return gids

    def objects(self, shown: Shown) -> Iterator[Object]:
        """A layer's objects, each by its top left and size, and no longer rotated."""
        for thing in map(self._with_template, shown.layer.objects):
            if not thing.visible:
                continue
            upright = self._unrotated(thing)
            yield replace(
                upright,
                x=shown.x + upright.x / self._map.tilewidth,
                y=shown.y + upright.y / self._map.tileheight,
                width=upright.width / self._map.tilewidth,
                height=upright.height / self._map.tileheight,
            )

    def _unrotated(self, thing: Object) -> Object:
        """The object by its top left, in pixels. Its rotation goes into its tile's flips."""
        width = thing.width
        height = thing.height
        alignment = "topleft"
        if thing.gid:
            tileset = self._tilesets.find(number_of(thing.gid)).tileset
            width = width or tileset.tilewidth or self._map.tilewidth
            height = height or tileset.tileheight or self._map.tileheight
            alignment = tileset.objectalignment.replace("unspecified", "bottomleft")

        # Tiled gives the place of the object's anchor, and turns the object about that.
        across = width * _anchor_to_middle(alignment, "left", "right")
        down = height * _anchor_to_middle(alignment, "top", "bottom")
        angle = math.radians(thing.rotation)
        middle_x = thing.x + across * math.cos(angle) - down * math.sin(angle)
        middle_y = thing.y + across * math.sin(angle) + down * math.cos(angle)

        gid = thing.gid
        quarter_turns = round(thing.rotation / 90) % 4
        for _ in range(quarter_turns):
            width, height = height, width
            if gid:
                gid = turned_right(gid)
        left = round(middle_x - width / 2, _DECIMALS)
        top = round(middle_y - height / 2, _DECIMALS)
        return replace(thing, x=left, y=top, width=width, height=height, gid=gid)

    def _with_template(self, thing: Object) -> Object:
        """The object, with all that it does not say itself taken from its template."""
        if not thing.template:
            return thing
        if thing.template not in self._templates:
            self._templates[thing.template] = self._read_template(thing.template)
        defaults = asdict(Object())
        own = {key: value for key, value in asdict(thing).items() if value != defaults[key]}
        return replace(self._templates[thing.template], **own)

    def _read_template(self, path: str) -> Object:
        if len(self._templates) == _MOST_TEMPLATES:
            raise self._source.error(tr("more than {most} templates", most=_MOST_TEMPLATES))
        template = documents.read(self._source.neighbour(path), Template)
        model = template.object
        if not model.gid or not template.tileset:
            return model
        # The template and the map may number the same tileset's tiles from different starts.
        first_in_map = self._tilesets.first_number_of(template.tileset.source)
        if not first_in_map:
            return model
        return replace(model, gid=model.gid + first_in_map - template.tileset.firstgid)


def _decoded(data: list[int] | str, layer: Layer, count: int) -> Sequence[int]:
    """A layer's gids. Hardly more than `count` are ever unpacked."""
    if not isinstance(data, str):
        return data
    if layer.encoding != "base64":
        return [int(word) for word in data.replace(",", " ").split(maxsplit=count + 1)]
    raw = base64.b64decode(data)
    if layer.compression:
        raw = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(raw, _GID_BYTES * (count + 1))
    return struct.unpack(f"<{count}I", raw)


def _anchor_to_middle(alignment: str, near_edge: str, far_edge: str) -> float:
    """The way from an object's anchor to its middle along one side, as a share of that side."""
    if near_edge in alignment:
        return 0.5
    if far_edge in alignment:
        return -0.5
    return 0
