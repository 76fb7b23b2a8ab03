"""Our own level format. docs/levels.md shows it by example."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby
from typing import Final

from tanks3d.errors import excerpt
from tanks3d.levels.ours.checks import MAX_AT_ONCE, MAX_ROSTER, check_size
from tanks3d.levels.ours.document import one_of, read_document, whole_number
from tanks3d.levels.ours.rows import read_rows, tiles_to_cells
from tanks3d.rules.battle.goals.table import LEVEL_GOALS
from tanks3d.rules.level import BRICK, EMPTY, SYMBOLS, THEMES, Level, Spot, tile_cells
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr

KIND: Final = "level"
_LATER_KEYS_VERSION: Final = 2
"""Version 1 had exactly two players, and none of the later keys."""
_ACT_VERSION: Final = 3
VERSION: Final = max(_ACT_VERSION, *(kind.level_version for kind in TERRAINS))
_LATER_KEYS: Final = ("goal", "other base", "seconds", "par")
_KEYS: Final = (
    "name", "theme", "enemies", "carriers", "at once", "interval",
    "base", "players", "spawns", "missing pieces", *_LATER_KEYS, "act",
)  # fmt: skip


def read(source: Source) -> Level:
    document = read_document(source, VERSION, _KEYS)
    value = document.value
    rows = read_rows(source, document.rows, SYMBOLS)
    if value("map", one_of("", "cells", "tiles"), "") == "tiles":
        rows = tiles_to_cells(rows)
    check_size(source, len(rows[0]), len(rows))
    level = Level.usual(value("name", str, source.path.stem), rows, value("base", _spot, None))

    def brick_pieces(text: str) -> frozenset[Spot]:
        pieces = _spots(text, 4 * level.width * level.height)
        for column, row in pieces:
            if (
                not level.holds((column // 2, row // 2))
                or level.cells[row // 2][column // 2] != TERRAINS[BRICK].symbol
            ):
                raise ValueError(
                    tr("there is no brick at piece {column},{row}", column=column + 1, row=row + 1)
                )
        return frozenset(pieces)

    other_bases = value("other base", lambda text: _spots(text, 1), level.other_bases)
    return replace(
        level.painted((cell for spot in other_bases for cell in tile_cells(spot)), EMPTY),
        goal=value("goal", one_of(*(goal.name for goal in LEVEL_GOALS)), level.goal),
        other_bases=other_bases,
        seconds=value("seconds", whole_number, level.seconds),
        par=value("par", whole_number, None),
        act=value("act", whole_number, level.act),
        theme=value("theme", one_of("", *THEMES), ""),
        roster=value("enemies", parse_roster, ()),
        carriers=value("carriers", parse_positions, level.carriers),
        enemies_at_once=value("at once", whole_number, None),
        spawn_interval=value("interval", whole_number, None),
        player_spawns=value("players", _spots, level.player_spawns),
        enemy_spawns=value("spawns", _spots, level.enemy_spawns),
        missing_pieces=value("missing pieces", brick_pieces, frozenset()),
    )


def write(level: Level) -> str:
    """What is as usual is left out, so that a file shows only what is particular to it."""
    usual = _entries(Level.usual("", level.cells))
    entries = {key: value for key, value in _entries(level).items() if value != usual[key]}
    header = [f"{key}: {value}" for key, value in entries.items()]
    plain = len(level.player_spawns) == 2 and entries.keys().isdisjoint(_LATER_KEYS)
    # The lowest version that can hold the level, so that older games read what they can.
    version = max(kind.level_version for kind in level.terrains())
    if not plain:
        version = max(version, _LATER_KEYS_VERSION)
    if level.act:
        version = max(version, _ACT_VERSION)
    return "\n".join([f"tanks3d {KIND} {version}", *header, "", "map:", *level.cells, ""])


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
    return ", ".join(str(position + 1) for position in positions) or none


def describe_roster(roster: Iterable[str]) -> str:
    return ", ".join(f"{len(list(group))} {kind}" for kind, group in groupby(roster))


def parse_roster(text: str, kinds: Collection[str] = ()) -> tuple[str, ...]:
    """With no `kinds`, any name will do: which there are is for the rules to say."""
    roster: list[str] = []
    for group in filter(str.strip, re.split("[,;]", text.lower())):
        found = re.fullmatch(
            r"(\d{1,6})? ?(?:x\b|x(?=basic|fast|power|armou?r)|\*)? ?([a-z][a-z0-9_]{0,29})",
            " ".join(group.split()),
        )
        if not found:
            cause = tr(
                "{text} should be a count and a kind, such as 4 fast", text=excerpt(group.strip())
            )
            raise ValueError(cause)
        roster += ["armor" if found[2] == "armour" else found[2]] * int(found[1] or 1)
        if kinds and roster and roster[-1] not in kinds:
            raise ValueError(
                tr(
                    "{text} is not one of {choices}",
                    text=excerpt(found[2]),
                    choices=", ".join(kinds),
                )
            )
        if len(roster) > MAX_ROSTER:
            raise ValueError(tr("more than {most} enemies", most=grouped(MAX_ROSTER)))
    return tuple(roster)


def _numbers(text: str, most: int) -> list[int]:
    """Files count from 1, the model from 0."""
    words = text.replace(",", " ").replace(";", " ").split(maxsplit=most)
    if len(words) > most:
        raise ValueError(tr("there are too many"))
    return [whole_number(word) - 1 for word in words]


def parse_positions(text: str) -> tuple[int, ...]:
    return () if text.lower() == "none" else tuple(_numbers(text, MAX_ROSTER))


def _spots(text: str, most: int = MAX_AT_ONCE) -> tuple[Spot, ...]:
    numbers = _numbers(text, 2 * most)
    if len(numbers) % 2:
        raise ValueError(tr("each place is a column and a row, such as 13,25"))
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _spot(text: str) -> Spot:
    spots = _spots(text)
    if len(spots) != 1:
        raise ValueError(tr("give one column and row, such as 13,25"))
    return spots[0]


def _describe(spots: Iterable[Spot]) -> str:
    return "  ".join(f"{column + 1},{row + 1}" for column, row in spots)
