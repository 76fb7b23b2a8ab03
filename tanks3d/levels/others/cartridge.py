"""The original's own encoding: stages of 91 bytes, or all in the player's `.nes` file."""

import re
from dataclasses import replace
from typing import Final

from tanks3d.levels.ours.checks import MAX_LEVELS, too_many_levels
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
_VARIANTS_1990: Final = b"".join(b"TANK %c\xff\xff" % letter for letter in b"ABCDEFGHIJKLMN")
_SETS_1990: Final = -325
"""From the variants' names."""
_SET_SIZES_1990: Final = bytes([12, 12, 12, 12, 12, 12, 36])
_NAMES_ADDRESS_1990: Final = 0x6580 + 0x7FF0
_BANK: Final = 8192
_HALVES: Final = (".#.#", "..##", "#.#.", "##..", "####")
BLOCKS: Final = (
    *_HALVES,
    *(half.replace("#", "@") for half in _HALVES),
    *(symbol * 4 for symbol in "~%-..."),
)
"""By nibble: the tile's top-left, top-right, bottom-left and bottom-right cell."""


def is_rom(source: Source) -> bool:
    return source.data.startswith(b"NES\x1a")


def read_bare_stages(source: Source) -> list[Level]:
    """From a file of one or more stages and nothing else, or none from any other."""
    data, name = source.data, source.path.stem
    count, rest = divmod(len(data), _STAGE_BYTES)
    padded = not data.isascii() and all(byte & 15 == 0xD for byte in data[6::_ROW_BYTES])
    if count == 1 and not rest and (padded or source.path.suffix.lower() == ".bin"):
        return [read_stage(data, name)]
    if count > MAX_LEVELS and not rest and padded:
        raise too_many_levels(source.path)
    starts = range(0, len(data), _STAGE_BYTES) if padded and not rest else ()
    return [
        read_stage(data[at : at + _STAGE_BYTES], f"{name} {n}") for n, at in enumerate(starts, 1)
    ]


def read_stage(data: bytes, name: str) -> Level:
    rows = []
    for start in range(0, _STAGE_BYTES, _ROW_BYTES):
        tiles = [BLOCKS[int(nibble, 16)] for nibble in data[start : start + _ROW_BYTES].hex()[:13]]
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


def read_tank_1990(source: Source) -> list[Level]:
    """The 36 maps of Tank N, or none if this is another game. It has no rosters."""
    data = source.data
    names = data.find(_VARIANTS_1990)
    if names < 0:
        return []
    sets = data[max(names + _SETS_1990, 0) :][: 3 * len(_SET_SIZES_1990)]
    starts = [
        names + int.from_bytes(sets[at : at + 2], "little") - _NAMES_ADDRESS_1990
        for at in range(0, len(sets), 3)
    ]
    if sets[2::3] != _SET_SIZES_1990 or min(starts) < 0:
        raise source.error(
            tr("this edition of Tank 1990 keeps its maps in a way that is not known")
        )
    ends = (start + size * _STAGE_BYTES + 4 for start, size in zip(starts, sets[2::3], strict=True))
    if max(ends) > len(data):
        raise source.error(tr("the file is cut short: it ends within the maps"))
    offsets = range(starts[-1], starts[-1] + sets[-1] * _STAGE_BYTES, _STAGE_BYTES)
    return [read_stage(data[at : at + _STAGE_BYTES], str(n)) for n, at in enumerate(offsets, 1)]


def refuse_if_headerless(source: Source) -> None:
    data = source.data
    if b"\0" in data and (
        _VARIANTS_1990 in data or (not len(data) % _BANK and _TYPE_TABLE.search(data))
    ):
        raise source.error(
            tr("this is a ROM without its 16-byte iNES header; load the game's .nes file")
        )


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
    raise source.error(tr("this NES file does not hold the stages of Battle City or Tank 1990"))
