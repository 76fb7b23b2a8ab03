"""Reading and writing our own format of battle levels. docs/levels.md shows it by example."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.levels.ours.checks import MAX_AT_ONCE, MAX_ROSTER, check_size
from tanks3d.levels.ours.document import one_of, read_document, whole_number
from tanks3d.levels.ours.later_maps import read_maps, write_later_maps
from tanks3d.levels.ours.losses import Reading, notes_on_base
from tanks3d.levels.ours.rosters import describe_roster, parse_roster
from tanks3d.levels.ours.rows import tiles_to_cells
from tanks3d.rules.battle.goals.table import LEVEL_GOALS
from tanks3d.rules.level import BRICK, EMPTY, THEMES, Level, Spot, tile_cells
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.storage.source import Source
from tanks3d.text import tr

KIND: Final = "level"
_LATER_KEYS_VERSION: Final = 2
"""Version 1 had exactly two players, and none of the later keys."""
_ACT_VERSION: Final = 3
_LATER_MAPS_VERSION: Final = 3
VERSION: Final = max(_ACT_VERSION, _LATER_MAPS_VERSION, *(kind.level_version for kind in TERRAINS))
_LATER_KEYS: Final = ("goal", "other base", "seconds", "par")
_PLAYERS_IN_VERSION_1: Final = 2
_KEYS: Final = (
    "name",
    "theme",
    "enemies",
    "carriers",
    "at once",
    "interval",
    "base",
    "players",
    "spawns",
    "missing pieces",
    *_LATER_KEYS,
    "act",
)


def read(source: Source) -> Level:
    return read_with_notes(source).level


def read_with_notes(source: Source) -> Reading:
    document = read_document(source, VERSION, _KEYS)
    value = document.value
    maps = read_maps(source, document.rows)
    if value("map", one_of("", "cells", "tiles"), "") == "tiles":
        maps = [tiles_to_cells(rows) for rows in maps]
    rows, *later_maps = maps
    check_size(source, len(rows[0]), len(rows))

    level = Level.usual(value("name", str, source.path.stem), rows, value("base", _spot, None))
    other_bases = value("other base", partial(_spots, most=1), level.other_bases)
    under_other_bases = [cell for spot in other_bases for cell in tile_cells(spot)]
    level = replace(
        level.painted(under_other_bases, EMPTY),
        goal=value("goal", one_of(*(goal.name for goal in LEVEL_GOALS)), level.goal),
        other_bases=other_bases,
        seconds=value("seconds", whole_number, level.seconds),
        par=value("par", whole_number, None),
        act=value("act", whole_number, level.act),
        later_maps=tuple(map(tuple, later_maps)),
        theme=value("theme", one_of("", *THEMES), ""),
        roster=value("enemies", parse_roster, ()),
        carriers=value("carriers", parse_positions, level.carriers),
        enemies_at_once=value("at once", whole_number, None),
        spawn_interval=value("interval", whole_number, None),
        player_spawns=value("players", _spots, level.player_spawns),
        enemy_spawns=value("spawns", _spots, level.enemy_spawns),
        missing_pieces=value("missing pieces", partial(_brick_pieces, level), frozenset()),
    )
    return Reading(level, notes_on_base(rows, level)).at(source.path)


def write(level: Level) -> str:
    """The level as a file. What is as usual is left out, so it shows only what is particular."""
    usual = _entries(Level.usual("", level.cells))
    entries = {key: value for key, value in _entries(level).items() if value != usual[key]}
    header = [f"{key}: {value}" for key, value in entries.items()]

    # The lowest version that can hold the level, so that older games read what they can.
    version = max(kind.level_version for kind in level.terrains())
    has_later_keys = any(key in entries for key in _LATER_KEYS)
    if has_later_keys or len(level.player_spawns) != _PLAYERS_IN_VERSION_1:
        version = max(version, _LATER_KEYS_VERSION)
    if level.act:
        version = max(version, _ACT_VERSION)
    if level.later_maps:
        version = max(version, _LATER_MAPS_VERSION)
    maps = ["map:", *level.cells, *write_later_maps(level)]
    return "\n".join([f"tanks3d {KIND} {version}", *header, "", *maps, ""])


def _entries(level: Level) -> dict[str, object]:
    return {
        "name": level.name,
        "theme": level.theme,
        "act": level.act,
        "goal": level.goal,
        "seconds": level.seconds,
        "par": level.par,
        "enemies": describe_roster(level.roster),
        "carriers": describe_positions(level.carriers, "none"),
        "at once": level.enemies_at_once,
        "interval": level.spawn_interval,
        "base": _describe([level.base]),
        "other base": _describe(level.other_bases),
        "players": _describe(level.player_spawns),
        "spawns": _describe(level.enemy_spawns),
        "missing pieces": _describe(sorted(level.missing_pieces)),
    }


def describe_positions(positions: Iterable[int], none: str) -> str:
    """Positions in a roster, counted from 1; or the word `none` if there are none."""
    return ", ".join(str(position + 1) for position in positions) or none


def parse_positions(text: str) -> tuple[int, ...]:
    if text.lower() == "none":
        return ()
    return tuple(_indexes(text, MAX_ROSTER))


def _indexes(text: str, most: int) -> list[int]:
    """The numbers in the text, each less one: files count from 1, and the game from 0."""
    words = text.replace(",", " ").replace(";", " ").split(maxsplit=most)
    if len(words) > most:
        raise ValueError(tr("there are too many"))
    return [whole_number(word) - 1 for word in words]


def _spots(text: str, most: int = MAX_AT_ONCE) -> tuple[Spot, ...]:
    numbers = _indexes(text, 2 * most)
    if len(numbers) % 2:
        raise ValueError(tr("each place is a column and a row, such as 13,25"))
    columns = numbers[::2]
    rows = numbers[1::2]
    return tuple(zip(columns, rows, strict=True))


def _spot(text: str) -> Spot:
    spots = _spots(text)
    if len(spots) != 1:
        raise ValueError(tr("give one column and row, such as 13,25"))
    return spots[0]


def _brick_pieces(level: Level, text: str) -> frozenset[Spot]:
    """Pieces, each of which must lie in a cell of brick. A cell is 2x2 of them."""
    pieces = _spots(text, most=(2 * level.width) * (2 * level.height))
    for column, row in pieces:
        x, y = column // 2, row // 2
        if not level.holds((x, y)) or level.cells[y][x] != TERRAINS[BRICK].symbol:
            cause = tr("there is no brick at piece {column},{row}", column=column + 1, row=row + 1)
            raise ValueError(cause)
    return frozenset(pieces)


def _describe(spots: Iterable[Spot]) -> str:
    return "  ".join(f"{column + 1},{row + 1}" for column, row in spots)
