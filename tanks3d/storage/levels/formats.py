"""Telling the formats apart. It goes by content, so any file name will do."""

import re
from dataclasses import replace
from typing import Final

from tanks3d.rules.level import Level
from tanks3d.storage.levels import cartridge, grid, native, rectangles, tiled, tokens
from tanks3d.storage.levels.checks import checked
from tanks3d.storage.levels.document import kind_of
from tanks3d.storage.levels.legend import NO_LEGEND, Legend
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MARKUP: Final = re.compile(
    rb"""(?:\xef\xbb\xbf)?                 # a byte order mark
    ((?:\s*+[^\s{<][^\r\n]{0,200}+[\r\n]){0,3}?)  # perhaps a title
    \s*+(\{\s*["}]|<[?!a-z])""",
    re.VERBOSE,
)


def read_levels(source: Source, legend: Legend = NO_LEGEND) -> list[Level]:
    if cartridge.is_rom(source):
        return cartridge.read_rom(source)
    return [checked(source, _read_one(source, legend))]


def _read_one(source: Source, legend: Legend) -> Level:
    if cartridge.is_stage(source):
        return cartridge.read_stage(source.data, source.path.stem)
    if kind := kind_of(source):
        if kind != native.KIND:
            raise source.error(
                tr("this is a {kind} file, not a battle level; see --mode", kind=kind), 1, 1
            )
        return native.read(source)
    markup = _MARKUP.match(source.data[:4000])
    if not markup:
        return grid.read(source, legend)
    # A title becomes blank lines, so that messages still name the right line.
    source = replace(source, data=b"\n" * markup[1].count(b"\n") + source.data[markup.end(1) :])
    if markup[2].startswith(b"<"):
        return tiled.read(source, legend)
    document = source.json(dict[str, object])
    if "map" in document:
        return tokens.read(source, document)
    if "terrain" in document:
        return rectangles.read(source, document)
    raise source.error(tr('this JSON is not a level: it has neither "map" nor "terrain"'), 1, 1)
