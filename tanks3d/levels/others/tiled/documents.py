"""Tiled's XML and JSON, as one model.

Read here, because Tiled libraries open files themselves: they cannot look inside a zip or keep
to our limits.
"""

from functools import lru_cache
from typing import Annotated, Any, Final, TypeVar
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from msgspec import Meta, Struct, field

from tanks3d.storage.source import Source
from tanks3d.text import tr

T = TypeVar("T")
_DEEPEST: Final = 32
_MOST_TAGS: Final = 300_000
_CHUNK: Final = 1 << 14
_LAYERS: Final = ("layer", "objectgroup", "group")
_LISTS: Final = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_Count = Annotated[int, Meta(ge=0, le=1 << 32)]
_Offset = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Pixels = Annotated[float, Meta(ge=-1e7, le=1e7)]


class _Property(Struct):
    name: str = ""
    value: Any = ""


class Thing(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")
    properties: list[_Property] | dict[str, Any] = []

    @property
    def facts(self) -> dict[str, str]:
        given = self.properties
        pairs = given.items() if isinstance(given, dict) else ((p.name, p.value) for p in given)
        return {name.lower(): str(value).strip() for name, value in pairs}


class Image(Struct):
    source: str = ""
    width: _Count = 0
    height: _Count = 0


class Tile(Thing):
    id: _Count = 0
    image: Image | str = ""


class Tileset(Thing):
    firstgid: _Count = 1
    source: str = ""
    tilewidth: _Count = 0
    tileheight: _Count = 0
    columns: _Count | None = None
    tilerendersize: str = "tile"
    objectalignment: str = "unspecified"
    tiles: list[Tile] | dict[str, Tile] = []


class Object(Thing):
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    rotation: _Pixels = 0
    gid: _Count = 0
    visible: bool = True
    template: str = ""


class Template(Struct):
    object: Object
    tileset: Tileset | None = None


class Chunk(Struct):
    x: _Offset = 0
    y: _Offset = 0
    width: _Count = 0
    height: _Count = 0
    data: list[_Count] | str = ""


class Layer(Thing):
    visible: bool = True
    offsetx: _Pixels = 0
    offsety: _Pixels = 0
    encoding: str = ""
    compression: str = ""
    data: list[_Count] | str | None = None
    chunks: list[Chunk] = []
    objects: list[Object] = []
    layers: list["Layer"] = []


class Map(Thing):
    width: _Count
    height: _Count
    tilewidth: Annotated[int, Meta(ge=1, le=100_000)] = 16
    tileheight: Annotated[int, Meta(ge=1, le=100_000)] = 16
    orientation: str = "orthogonal"
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def read(source: Source, shape: type[T]) -> T:
    if source.text().lstrip().startswith("<"):
        return source.shaped(_as_in_json(_parse(source)), shape)
    return source.json(shape)


@lru_cache(maxsize=8)
def read_tileset(source: Source) -> Tileset:
    """Kept, since all the maps of a folder use the same few."""
    return read(source, Tileset)


def _as_in_json(element: Element) -> dict[str, Any]:
    table: dict[str, Any] = dict(element.attrib)
    if element.tag == "property":
        table.setdefault("value", element.text or "")
    elif element.tag in ("data", "chunk"):
        tiles = [tile.get("gid", "0") for tile in element.iterfind("tile")]
        chunks = [_as_in_json(chunk) for chunk in element.iterfind("chunk")]
        return table | {"data": tiles or element.text or "", "chunks": chunks}
    lists: dict[str, list[Any]] = {}
    for child in element:
        inner = _as_in_json(child)
        if element.tag in ("template", "tile") and child.tag in ("tileset", "object", "image"):
            table[child.tag] = inner
        elif child.tag in ("data", "properties"):
            table |= inner
        elif child.tag in (*_LAYERS, *_LISTS, "property"):
            key = "layers" if child.tag in _LAYERS else _LISTS.get(child.tag, "properties")
            lists.setdefault(key, []).append(inner)
    return table | lists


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
