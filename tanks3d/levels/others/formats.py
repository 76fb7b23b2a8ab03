"""Reading any file of battle levels. Its format is told by its content, so any name will do."""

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
from tanks3d.levels.others.grids.painting import level_from
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.levels.others.strangers import lists_coordinates, refuse_if_not_text
from tanks3d.levels.others.text_grids import NoGrid, grids_in
from tanks3d.levels.others.tiled import reader as tiled
from tanks3d.levels.ours import native
from tanks3d.levels.ours.checks import MAX_LEVELS, checked, too_many_levels
from tanks3d.levels.ours.document import kind_of
from tanks3d.levels.ours.losses import Reading
from tanks3d.rules.level import Level
from tanks3d.storage.source import Source
from tanks3d.text import tr

Stage = Reading | Grid | UserError
"""One stage of a file: a level, a grid that waits for its legend, or why it cannot be read."""

_HEAD: Final = 4000
"""The bytes at the start of a file by which its format is told."""
_JSON_LIST: Final = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\[")
_MARKUP: Final = re.compile(
    rb"""(?:\xef\xbb\xbf)?                                   # a byte order mark
    (?P<title>(?:\s*+[^\s{<][^\r\n]{0,200}+[\r\n]){0,3}?)    # up to three lines before it
    \s*+(?:(?P<json>\{\s*["}])|<[?!a-z])                     # the start of JSON or XML
    """,
    re.VERBOSE,
)
_TILED_XML: Final = re.compile(
    rb"<map\b[^<>]{0,2000}?\b(?:tilewidth|orientation)=|<data encoding|<!ENTITY"
)
_TILED_LAYER: Final = re.compile(rb"<(?:layer|objectgroup)\b")
_TILED_JSON_KEYS: Final = {"layers", "tilewidth", "tilesets"}
_KEYS_OF_FORMATS: Final = re.compile(rb'(?i)"(?:bots|regions|tilesets)"')


@dataclass
class Remarks:
    """What reading the files of one pack has found, besides levels."""

    problems: list[UserError] = field(default_factory=list)
    """One for each file or stage that is left out."""
    notes: list[str] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    """All that a legend has a say in, read or not."""
    rules: Source | None = None
    _stages: int = 0
    _problems_before_last_stage: int = 0

    def add_stage(self, source: Source, name: str) -> None:
        """Count the pack's next stage, and note its number if one before it is left out."""
        self._stages += 1
        if len(self.problems) > self._problems_before_last_stage:
            self._problems_before_last_stage = len(self.problems)
            note = tr(
                "{name} is stage {number}, since what is left out before it takes no number",
                name=repr(name),
                number=self._stages,
            )
            self.notes.append(f"{source.path}: {note}")


def read_levels(
    source: Source, legend: Legend = NO_LEGEND, remarks: Remarks | None = None
) -> list[Level]:
    """The file's levels: at least one. Any others that cannot be read go to `remarks`."""
    remarks = remarks or Remarks()
    results: list[Reading | Drawing | UserError] = []
    sizes_read = set()
    for stage in _stages_in(source, remarks):
        result = _settled(source, stage, legend)
        results.append(result)
        if isinstance(stage, Grid):
            remarks.grids.append(stage)
            if isinstance(result, Reading):
                sizes_read.add(stage.size)

    unsettled = [result for result in results if isinstance(result, Drawing)]
    # A grid of another size and other symbols is likely a sprite, but one like the rest is a stage.
    if unsettled and (not sizes_read or any(each.grid.size in sizes_read for each in unsettled)):
        raise LegendNeeded(unsettled)
    faults = [result for result in results if isinstance(result, UserError)]
    if len(faults) == len(results):
        raise faults[0]

    levels = []
    for result in results:
        if isinstance(result, Reading):
            remarks.add_stage(source, result.level.name)
            remarks.notes += result.notes
            levels.append(result.level)
        elif isinstance(result, UserError):
            remarks.problems.append(result)
        elif result is unsettled[0]:
            remarks.problems.append(LegendNeeded(unsettled))
    return levels


def _settled(source: Source, stage: Stage, legend: Legend) -> Reading | Drawing | UserError:
    """A checked level; or a drawing, if the legend leaves something open; or the fault."""
    if isinstance(stage, UserError):
        return stage
    try:
        if isinstance(stage, Grid):
            drawing = Drawing(stage, legend)
            if drawing.unknown or drawing.may_need_scale:
                return drawing
            stage = level_from(drawing)
        return Reading(checked(source, stage.level), stage.notes)
    except UserError as error:
        return error


def _stages_in(source: Source, remarks: Remarks) -> Iterable[Stage]:
    if cartridge.is_tank_1990(source):
        maps = cartridge.read_tank_1990(source)
        remarks.rules = Source.from_file(asset("presets/1990.toml"))
        return maps
    if cartridge.is_rom(source):
        return cartridge.read_rom(source)
    if cartridge.is_bare_stages(source):
        return cartridge.read_bare_stages(source)
    kind = kind_of(source)
    if kind == native.KIND:
        return [native.read_with_notes(source)]
    if kind:
        cause = tr("this is a {kind} file, not a battle level; see --mode", kind=kind)
        raise source.error(cause, 1, 1)
    cartridge.refuse_if_headerless(source)
    refuse_if_not_text(source)
    return _stages_in_text(source)


def _stages_in_text(source: Source) -> Iterable[Stage]:
    listed = _json_list(source)
    if listed is not None:
        return _stages_in_list(source, listed)
    markup = _MARKUP.match(source.data[:_HEAD])
    if not markup:
        return grids_in(source)
    # A title becomes blank lines, so that messages still name the right line.
    blank_lines = b"\n" * markup["title"].count(b"\n")
    # Text that was copied from Markdown ends with a fence, which a title of ``` has opened.
    rest = source.data[markup.end("title") :].rstrip().removesuffix(b"```")
    body = replace(source, data=blank_lines + rest)
    if markup["json"]:
        return _stages_in_json(source, body)
    if _is_tiled_xml(body):
        return [tiled.read(body)]
    return grids_in(source)


def _is_tiled_xml(source: Source) -> bool:
    if not _TILED_XML.search(source.data[:_HEAD]):
        return False
    # Some games borrow Tiled's first tag for a list of their own.
    return bool(_TILED_LAYER.search(source.data)) or not lists_coordinates(source.text())


def _json_list(source: Source) -> list[object] | None:
    if not _JSON_LIST.match(source.data):
        return None
    try:
        return source.json(list[object])
    except UserError:
        # Scripts and INI files start with a bracket too.
        return None


def _stages_in_list(source: Source, listed: list[object]) -> Iterable[Stage]:
    """A list of stages in a format that we know, or else whatever grids the text holds."""
    if not listed or not all(map(_is_known_stage, listed)):
        return grids_in(source)
    if len(listed) > MAX_LEVELS:
        raise too_many_levels(source.path)
    stages: list[Stage] = []
    for number, document in enumerate(listed, 1):
        try:
            stages.append(_read_known_stage(source, document, f"{source.path.stem} {number}"))
        except UserError as error:
            stages.append(error)
    return stages


def _stages_in_json(source: Source, body: Source) -> Iterable[Stage]:
    """`body` is the file without its title."""
    try:
        document = body.json(dict[str, object])
    except UserError as broken:
        # A script may start as JSON does. But one that is cut short may have lost rows.
        is_cut_short = source.data.count(b"[") != source.data.count(b"]")
        if is_cut_short or _KEYS_OF_FORMATS.search(body.data):
            raise
        try:
            return list(grids_in(source))
        except NoGrid:
            raise broken from None
    if document.keys() >= _TILED_JSON_KEYS:
        return [tiled.read(body)]
    if _is_known_stage(document):
        return [_read_known_stage(body, document, source.path.stem)]
    return grids_in(source)


def _is_known_stage(document: object) -> bool:
    return tokens.is_in(document) or rectangles.is_in(document)


def _read_known_stage(source: Source, document: object, name: str) -> Reading:
    read = tokens.read if tokens.is_in(document) else rectangles.read
    return read(source, document, name).at(source.path)
