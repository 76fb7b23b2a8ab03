"""Reading Tiled's files, in XML or JSON, into one model. Its names are those of Tiled's JSON.

We read them ourselves, because Tiled libraries open files on their own: they cannot look inside
a zip or keep to our limits.
"""

from functools import lru_cache
from typing import Annotated, Any, Final, TypeVar
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from msgspec import Meta, Struct, field

from tanks3d.storage.source import Source
from tanks3d.text import tr

Shape = TypeVar("Shape")
_DEEPEST: Final = 32
_MOST_TAGS: Final = 300_000
_CHARACTERS_AT_ONCE: Final = 16_384
"""XML is parsed this much at a time, so that a file past the limits is refused early."""
_LIST_OF_TAG: Final = {
    "layer": "layers",
    "objectgroup": "layers",
    "group": "layers",
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "property": "properties",
}
"""The list in which JSON keeps each kind of XML element."""
_Count = Annotated[int, Meta(ge=0, le=1 << 32)]
_Offset = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Pixels = Annotated[float, Meta(ge=-1e7, le=1e7)]


class _Property(Struct):
    name: str = ""
    value: Any = ""


class Thing(Struct, kw_only=True):
    """What every part of a map can be named by."""

    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")
    properties: list[_Property] | dict[str, Any] = []
    """Older versions of Tiled write a table."""

    @property
    def facts(self) -> dict[str, str]:
        """Its properties as text, by their names in lower case."""
        table = self.properties
        if isinstance(table, list):
            table = {each.name: each.value for each in table}
        return {name.lower(): str(value).strip() for name, value in table.items()}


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


def read(source: Source, shape: type[Shape]) -> Shape:
    if source.text().lstrip().startswith("<"):
        return source.shaped(_as_in_json(_parse_xml(source)), shape)
    return source.json(shape)


@lru_cache(maxsize=8)
def read_tileset(source: Source) -> Tileset:
    """A tileset's file. It is cached, since all the maps of a folder use the same few."""
    return read(source, Tileset)


def _as_in_json(element: Element) -> dict[str, Any]:
    """An XML element, laid out as Tiled's JSON has it."""
    table: dict[str, Any] = dict(element.attrib)
    if element.tag in ("data", "chunk"):
        tiles = [tile.get("gid", "0") for tile in element.iterfind("tile")]
        chunks = [_as_in_json(chunk) for chunk in element.iterfind("chunk")]
        return table | {"data": tiles or element.text or "", "chunks": chunks}
    if element.tag == "property":
        table.setdefault("value", element.text or "")

    has_single_children = element.tag in ("template", "tile")
    lists: dict[str, list[Any]] = {}
    for child in element:
        inner = _as_in_json(child)
        if has_single_children and child.tag in ("tileset", "object", "image"):
            table[child.tag] = inner
        elif child.tag in ("data", "properties"):
            # JSON has no element for these, and keeps what they hold in their parent.
            table |= inner
        elif child.tag in _LIST_OF_TAG:
            lists.setdefault(_LIST_OF_TAG[child.tag], []).append(inner)
    return table | lists


def _parse_xml(source: Source) -> Element:
    whole = source.text()
    # XML allows nothing before its declaration, but people leave blank lines there.
    text = whole.lstrip()
    if "<!ENTITY" in text:
        raise source.error_at("<!ENTITY", tr("XML entities are not read"))
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    latest = None
    depth = 0
    tags = 0
    try:
        for start in range(0, len(text), _CHARACTERS_AT_ONCE):
            parser.feed(text[start : start + _CHARACTERS_AT_ONCE])
            for event in parser.read_events():
                depth += 1 if event[0] == "start" else -1
                latest = event[-1]
                tags += 1
                if depth > _DEEPEST or tags > _MOST_TAGS:
                    raise source.error(tr("the XML is nested too deeply, or has too many elements"))
        parser.close()
    except ParseError as error:
        line, column = error.position
        blank_lines = whole.removesuffix(text).count("\n")
        cause, _, _ = str(error).partition(":")
        message = tr("broken XML: {cause}", cause=cause)
        raise source.error(message, line + blank_lines, column + 1) from error
    assert isinstance(latest, Element), "the last element to end is the root"
    return latest
