"""The original's own encoding: one 91-byte stage, or all 35 in the player's `.nes` file."""

import re
from dataclasses import replace
from typing import Final

from tanks3d.rules.level import BRICK, CLASSIC_KINDS, EMPTY, Level, ring
from tanks3d.storage.source import Source
from tanks3d.text import tr

_STAGE_BYTES: Final = 91
_ROW_BYTES: Final = 7
_STAGES: Final = 35
_GROUPS: Final = 4
_TABLE: Final = _STAGES * _GROUPS
_TYPES_AT: Final = 0x24FC
_COUNTS_TO_MAPS: Final = 2818
_TYPE_TABLE: Final = re.compile(rb"[\x80\xa0\xc0\xe0]{%d,}" % _TABLE)
_HALVES: Final = (".#.#", "..##", "#.#.", "##..", "####")
_BLOCKS: Final = (
    *_HALVES,
    *(half.replace("#", "@") for half in _HALVES),
    *(symbol * 4 for symbol in "~%-..."),
)
"""By nibble: the tile's top-left, top-right, bottom-left and bottom-right cell."""


def is_rom(source: Source) -> bool:
    return source.data.startswith(b"NES\x1a")


def is_stage(source: Source) -> bool:
    data = source.data
    padded = not data.isascii() and all(byte & 15 == 0xD for byte in data[6::_ROW_BYTES])
    return len(data) == _STAGE_BYTES and (padded or source.path.suffix.lower() == ".bin")


def read_stage(data: bytes, name: str) -> Level:
    rows = []
    for start in range(0, _STAGE_BYTES, _ROW_BYTES):
        tiles = [_BLOCKS[int(nibble, 16)] for nibble in data[start : start + _ROW_BYTES].hex()[:13]]
        rows += ["".join(tile[:2] for tile in tiles), "".join(tile[2:] for tile in tiles)]
    level = Level.usual(name, rows)
    return level.painted(ring(level.base, 2), EMPTY).painted(ring(level.base, 1), BRICK)


def read_rom(source: Source) -> list[Level]:
    data, types = source.data, _find_tables(source)
    counts = types + _TABLE
    levels = []
    for stage in range(_STAGES):
        start = counts + _COUNTS_TO_MAPS + stage * _STAGE_BYTES
        if start + _STAGE_BYTES > len(data):
            raise source.error(
                tr("the file is cut short: it ends within stage {stage}", stage=stage + 1)
            )
        roster = tuple(
            CLASSIC_KINDS[data[types + group] >> 5 & 3]
            for group in range(stage * _GROUPS, (stage + 1) * _GROUPS)
            for _ in range(data[counts + group])
        )
        level = read_stage(data[start : start + _STAGE_BYTES], str(stage + 1))
        levels.append(replace(level, roster=roster))
    return levels


def _find_tables(source: Source) -> int:
    """By structure, not by checksum, so that edited and oddly padded dumps open too."""
    data = source.data
    usual = _TYPES_AT + (512 if len(data) > 6 and data[6] & 4 else 0)
    for found in _TYPE_TABLE.finditer(data):
        types = found.end() - _TABLE
        counts = data[found.end() : found.end() + _TABLE]
        totals = {sum(counts[at : at + _GROUPS]) for at in range(0, _TABLE, _GROUPS)}
        if totals == {20} or (types == usual and 0 not in totals):
            return types
    raise source.error(tr("this NES file does not hold Battle City's stage tables"))
