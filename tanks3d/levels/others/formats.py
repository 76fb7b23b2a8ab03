"""Telling the formats apart. It goes by content, so any file name will do."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.levels.others import cartridge, rectangles, tokens
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import Grid
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.others.strangers import refuse_if_not_text
from tanks3d.levels.others.text_grids import NoGrid, grids_in
from tanks3d.levels.others.tiled import reader as tiled
from tanks3d.levels.ours import native
from tanks3d.levels.ours.checks import checked
from tanks3d.levels.ours.document import kind_of
from tanks3d.rules.level import Level
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MARKUP: Final = re.compile(
    rb"""(?:\xef\xbb\xbf)?                 # a byte order mark
    ((?:\s*+[^\s{<][^\r\n]{0,200}+[\r\n]){0,3}?)  # perhaps a title
    \s*+(\{\s*["}]|<[?!a-z])""",
    re.VERBOSE,
)
_TILED_XML: Final = re.compile(
    rb"<map\b[^<>]{0,2000}?\b(?:tilewidth|orientation)=|<data encoding|<!ENTITY"
)
_KEYS_OF_FORMATS: Final = re.compile(rb'(?i)"(?:bots|regions|tilesets)"')


@dataclass
class Remarks:
    """What reading found besides levels."""

    problems: list[UserError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    """All that a legend has a say in, read or not."""
    rules: Source | None = None


def read_levels(
    source: Source, legend: Legend = NO_LEGEND, remarks: Remarks | None = None
) -> list[Level]:
    """At least one. Any others that the file holds and that cannot be read go to `remarks`."""
    remarks = remarks or Remarks()
    if cartridge.is_rom(source):
        if maps := cartridge.read_tank_1990(source):
            remarks.rules = Source.from_file(asset("presets/1990.toml"))
        return maps or cartridge.read_rom(source)
    if stages := cartridge.read_bare_stages(source):
        return [checked(source, level) for level in stages]
    found = _read(source)
    return (
        [checked(source, found)]
        if isinstance(found, Level)
        else _drawn(source, found, legend, remarks)
    )


def _read(source: Source) -> Level | Iterable[Grid | UserError]:
    if kind := kind_of(source):
        if kind != native.KIND:
            raise source.error(
                tr("this is a {kind} file, not a battle level; see --mode", kind=kind), 1, 1
            )
        return native.read(source)
    cartridge.refuse_if_headerless(source)
    refuse_if_not_text(source)
    if markup := _MARKUP.match(source.data[:4000]):
        # A title becomes blank lines, so that messages still name the right line.
        body = replace(source, data=b"\n" * markup[1].count(b"\n") + source.data[markup.end(1) :])
        if markup[2].startswith(b"{"):
            return _read_json(source, body)
        if _TILED_XML.search(body.data[:4000]):
            return [tiled.read(body)]
    return grids_in(source)


def _read_json(source: Source, body: Source) -> Level | Iterable[Grid | UserError]:
    try:
        document = body.json(dict[str, object])
    except UserError as broken:
        # A script may start as JSON does. But one that is cut short may have lost rows.
        if _KEYS_OF_FORMATS.search(body.data) or body.data.count(b"[") != body.data.count(b"]"):
            raise
        try:
            return list(grids_in(source))
        except NoGrid:
            raise broken from None
    if "layers" in document and "tilewidth" in document and "tilesets" in document:
        return [tiled.read(body)]
    if tokens.is_in(document):
        return tokens.read(body, document)
    if rectangles.is_in(document):
        return rectangles.read(body, document)
    return grids_in(source)


def _drawn(
    source: Source, found: Iterable[Grid | UserError], legend: Legend, remarks: Remarks
) -> list[Level]:
    levels, faults, unsettled = [], [], []
    sizes = set()
    for grid in found:
        if isinstance(grid, UserError):
            faults.append(grid)
            continue
        remarks.grids.append(grid)
        drawing = Drawing(grid, legend)
        if drawing.unknown or drawing.may_need_scale:
            unsettled.append(drawing)
            continue
        try:
            level, notes = drawing.level()
            levels.append(checked(source, level))
        except UserError as error:
            faults.append(error)
        else:
            remarks.notes += notes
            sizes.add(grid.size)
    # One of another size and other symbols is likely a sprite. One like the rest is a stage, and
    # leaving it out would give the later ones wrong numbers.
    if unsettled and (not levels or any(each.grid.size in sizes for each in unsettled)):
        raise LegendNeeded(unsettled)
    if not levels:
        raise faults[0]
    remarks.problems += [*faults, *([LegendNeeded(unsettled)] if unsettled else [])]
    return levels
