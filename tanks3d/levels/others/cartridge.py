"""Reading the original's own encoding: stages of 91 bytes, alone or in a `.nes` file.

A stage is 13 rows of 7 bytes. Each half of a byte is one tile, and a row's last half is padding.
"""

import re
from dataclasses import replace
from typing import Final, NamedTuple

from tanks3d.levels.others.grids.grid import TILES_IN_CLASSIC_FIELD
from tanks3d.levels.others.grids.legend import GROUND, TERRAIN, Meaning
from tanks3d.levels.others.pieces import BOTTOM, LEFT, QUARTERS, RIGHT, TOP, WHOLE
from tanks3d.levels.ours.checks import MAX_LEVELS, too_many_levels
from tanks3d.levels.ours.losses import Reading, notes_on_base
from tanks3d.rules.level import BRICK, CLASSIC_KINDS, EMPTY, Level, ring
from tanks3d.storage.source import Source
from tanks3d.text import tr

_WALL_PARTS: Final = (RIGHT, BOTTOM, LEFT, TOP, WHOLE)
TILES: Final = (
    *(Meaning("brick", parts) for parts in _WALL_PARTS),
    *(Meaning("steel", parts) for parts in _WALL_PARTS),
    Meaning("water"),
    Meaning("trees"),
    Meaning("ice"),
    GROUND,
    GROUND,
    GROUND,
)
"""What each hexadecimal digit means."""
_PADDING: Final = "d"
_ROW_BYTES: Final = 7
_STAGE_BYTES: Final = TILES_IN_CLASSIC_FIELD * _ROW_BYTES

# Battle City has a table of enemy types, then one of their counts, and some way on the maps.
_STAGES: Final = 35
_GROUPS_IN_STAGE: Final = 4
_ENEMIES_IN_STAGE: Final = 20
_TABLE_BYTES: Final = _STAGES * _GROUPS_IN_STAGE
_USUAL_TYPES_OFFSET: Final = 0x24FC
_COUNTS_TO_MAPS: Final = 2818
_KIND_OF_TYPE: Final = dict(zip(b"\x80\xa0\xc0\xe0", CLASSIC_KINDS, strict=True))
_TYPE_TABLE: Final = re.compile(b"[%s]{%d,}" % (bytes(_KIND_OF_TYPE), _TABLE_BYTES))

# The `.nes` header may announce a "trainer", which shifts all that follows it.
_FLAGS_OFFSET: Final = 6
_HAS_TRAINER: Final = 0b100
_TRAINER_BYTES: Final = 512
_BANK_BYTES: Final = 8192

# Tank 1990 is found by the names of its variants. Before them is a table of its sets of maps,
# each an address of two bytes and a count.
_VARIANT_NAMES: Final = b"".join(b"TANK %c\xff\xff" % letter for letter in b"ABCDEFGHIJKLMN")
_ADDRESS_OF_NAMES: Final = 0xE570
_SETS_TO_NAMES: Final = 325
_SET_ENTRY_BYTES: Final = 3
_SET_COUNTS: Final = [12, 12, 12, 12, 12, 12, 36]
_BYTES_AFTER_SET: Final = 4


class _MapSet(NamedTuple):
    offset: int
    maps: int


def is_rom(source: Source) -> bool:
    return source.data.startswith(b"NES\x1a")


def is_tank_1990(source: Source) -> bool:
    return is_rom(source) and _VARIANT_NAMES in source.data


def is_bare_stages(source: Source) -> bool:
    """Whether the file is one or more stages and nothing else."""
    data = source.data
    if len(data) == _STAGE_BYTES and source.path.suffix.lower() == ".bin":
        return True
    if len(data) % _STAGE_BYTES or data.isascii():
        return False
    last_bytes = data[_ROW_BYTES - 1 :: _ROW_BYTES]
    return set(last_bytes.hex()[1::2]) == {_PADDING}


def read_bare_stages(source: Source) -> list[Reading]:
    count = len(source.data) // _STAGE_BYTES
    if count > MAX_LEVELS:
        raise too_many_levels(source.path)
    stem = source.path.stem
    if count == 1:
        return [_read_stage(source, 0, stem)]
    return [
        _read_stage(source, index * _STAGE_BYTES, f"{stem} {index + 1}") for index in range(count)
    ]


def read_rom(source: Source) -> list[Reading]:
    """Battle City's stages, with their rosters."""
    data = source.data
    types_offset = _find_types(source)
    counts_offset = types_offset + _TABLE_BYTES
    readings = []
    for stage in range(_STAGES):
        offset = counts_offset + _COUNTS_TO_MAPS + stage * _STAGE_BYTES
        if offset + _STAGE_BYTES > len(data):
            cause = tr("the file is cut short: it ends within stage {stage}", stage=stage + 1)
            raise source.error(cause)
        roster = []
        for group in range(stage * _GROUPS_IN_STAGE, (stage + 1) * _GROUPS_IN_STAGE):
            kind = _KIND_OF_TYPE[data[types_offset + group]]
            roster += [kind] * data[counts_offset + group]
        level, notes = _read_stage(source, offset, str(stage + 1))
        readings.append(Reading(replace(level, roster=tuple(roster)), notes))
    return readings


def read_tank_1990(source: Source) -> list[Reading]:
    """The 36 maps of the variant Tank N, which are the last set. The game has no rosters."""
    sets = _sets_of_tank_1990(source.data)
    if [each.maps for each in sets] != _SET_COUNTS or any(each.offset < 0 for each in sets):
        cause = tr("this edition of Tank 1990 keeps its maps in a way that is not known")
        raise source.error(cause)
    end = max(each.offset + each.maps * _STAGE_BYTES for each in sets) + _BYTES_AFTER_SET
    if end > len(source.data):
        raise source.error(tr("the file is cut short: it ends within the maps"))
    offset, maps = sets[-1]
    return [
        _read_stage(source, offset + index * _STAGE_BYTES, str(index + 1)) for index in range(maps)
    ]


def refuse_if_headerless(source: Source) -> None:
    data = source.data
    if b"\0" not in data:
        return
    is_whole_banks = len(data) % _BANK_BYTES == 0
    if _VARIANT_NAMES in data or (is_whole_banks and _TYPE_TABLE.search(data)):
        cause = tr("this is a ROM without its 16-byte iNES header; load the game's .nes file")
        raise source.error(cause)


def _cells_of(tile: Meaning) -> str:
    """A tile's top-left, top-right, bottom-left and bottom-right cell."""
    names = (tile.name if tile.parts & quarter else GROUND.name for quarter in QUARTERS)
    return "".join(TERRAIN[name] for name in names)


_CELLS_OF_DIGIT: Final = {f"{digit:x}": _cells_of(tile) for digit, tile in enumerate(TILES)}


def _read_stage(source: Source, offset: int, name: str) -> Reading:
    rows = []
    for start in range(offset, offset + _STAGE_BYTES, _ROW_BYTES):
        digits = source.data[start : start + _ROW_BYTES].hex()[:TILES_IN_CLASSIC_FIELD]
        tiles = [_CELLS_OF_DIGIT[digit] for digit in digits]
        rows.append("".join(tile[:2] for tile in tiles))
        rows.append("".join(tile[2:] for tile in tiles))
    # The game draws the base, its wall and a clear margin over whatever the stage has there.
    level = Level.usual(name, rows)
    level = level.painted(ring(level.base, 2), EMPTY).painted(ring(level.base, 1), BRICK)
    return Reading(level, notes_on_base(rows, level)).at(f"{source.path} ({name})")


def _sets_of_tank_1990(data: bytes) -> list[_MapSet]:
    names_offset = data.find(_VARIANT_NAMES)
    table_offset = max(names_offset - _SETS_TO_NAMES, 0)
    sets = []
    for index in range(len(_SET_COUNTS)):
        start = table_offset + index * _SET_ENTRY_BYTES
        low, high, maps = data[start : start + _SET_ENTRY_BYTES]
        address = high << 8 | low
        sets.append(_MapSet(names_offset + address - _ADDRESS_OF_NAMES, maps))
    return sets


def _find_types(source: Source) -> int:
    """The offset of the table of enemy types.

    It is found by its form, not by a checksum, so that edited and oddly padded files open too.
    """
    data = source.data
    usual_offset = _USUAL_TYPES_OFFSET
    if len(data) > _FLAGS_OFFSET and data[_FLAGS_OFFSET] & _HAS_TRAINER:
        usual_offset += _TRAINER_BYTES
    for found in _TYPE_TABLE.finditer(data):
        offset = found.end() - _TABLE_BYTES
        counts = data[found.end() : found.end() + _TABLE_BYTES]
        stage_starts = range(0, _TABLE_BYTES, _GROUPS_IN_STAGE)
        totals = {sum(counts[start : start + _GROUPS_IN_STAGE]) for start in stage_starts}
        if totals == {_ENEMIES_IN_STAGE} or (offset == usual_offset and 0 not in totals):
            return offset
    raise source.error(tr("this NES file does not hold the stages of Battle City or Tank 1990"))
