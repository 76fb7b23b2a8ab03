"""Reading JSON whose `map` has a token for each tile, such as `X Bf T3 R`.

A token is a letter for the terrain and, for brick and steel, a mask of the tile's cells.
The format has two dialects, which give `S` and `T` opposite meanings.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

from msgspec import Struct

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.forks import not_read
from tanks3d.levels.others.grids.legend import SCALES, TERRAIN
from tanks3d.levels.others.pieces import WHOLE, Pieces, Rectangle, quarters
from tanks3d.levels.ours.checks import check_size
from tanks3d.levels.ours.losses import Reading, with_base
from tanks3d.levels.ours.rosters import TooManyEnemies, parse_roster
from tanks3d.rules.level import CLASSIC_KINDS, MAX_SIDE, Spot
from tanks3d.storage.source import Source
from tanks3d.text import tr

_WEB_DIALECT: Final = {
    "x": "empty",
    "b": "brick",
    "t": "steel",
    "r": "water",
    "f": "trees",
    "s": "ice",
    "e": "base",
}
_ANDROID_DIALECT: Final = {
    "o": "empty",
    "b": "brick",
    "s": "steel",
    "w": "water",
    "t": "trees",
    "i": "ice",
    "e": "base",
}
# The tokens that only one dialect has. In each, steel takes a mask, and trees and ice do not.
_ONLY_WEB: Final = re.compile(r"[xrf].*|t.|s")
_ONLY_ANDROID: Final = re.compile(r"[owi].*|s.|t")

_MASK_FORMS: Final = {"brick": r"[0-9a-f]|[0-9a-f]{4}", "steel": r"[0-9a-f]"}
"""One digit is a mask of cells. Four are a mask of pieces for each cell."""
_IGNORED_DIGIT: Final = r"[0-9a-f]?"
_MASKED_TOKEN: Final = re.compile(r"[bst][0-9a-f]|b[0-9a-f]{4}")
_TOKEN: Final = re.compile(rf"{_MASKED_TOKEN.pattern}|[xotrfswie][0-9a-f]?")
_OPEN_TOKENS: Final = {"x", "o", "e"}
_LEAST_SHARE_OF_TOKENS: Final = 0.8
_LONGEST_ROW: Final = 2000
"""Characters. This is far more than the tokens of the widest field take."""
_ANDROID_GROUP: Final = re.compile(r"l(?P<tier>[1-4]) *x *(?P<count>\d+)")


class _File(Struct):
    """All but the map may have another form in a fork."""

    map: list[str]
    name: object = None
    bots: object = None
    enemies: object = None


def is_in(document: object) -> bool:
    """Whether JSON has this format. Other games have a `map` of letters too, but no masks."""
    if not isinstance(document, dict):
        return False
    rows = document.get("map")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        return False
    words = " ".join(row[:_LONGEST_ROW] for row in rows[:MAX_SIDE]).lower().split()
    tokens = [word for word in words if _TOKEN.fullmatch(word)]
    if len(words) <= len(rows) or len(tokens) <= _LEAST_SHARE_OF_TOKENS * len(words):
        return False
    has_masks = any(_MASKED_TOKEN.fullmatch(token) for token in tokens)
    return has_masks or set(words) <= _OPEN_TOKENS or "bots" in document


def read(source: Source, document: object, name: str) -> Reading:
    """`name` is for a stage that has none of its own."""
    file = source.shaped(document, _File)
    if file.name and isinstance(file.name, str | int):
        name = str(file.name)
    pieces, base = _paint(source, [row for row in file.map if row.strip()])
    level, notes = with_base(pieces.drawn(name), base)
    try:
        level = replace(level, roster=_roster_of(file))
    except TooManyEnemies as error:
        raise source.error_at('"bots"', str(error)) from error
    except ValueError as error:
        notes = [*notes, not_read("bots", error)]
    return Reading(level, notes)


def _paint(source: Source, lines: Sequence[str]) -> tuple[Pieces, Spot | None]:
    """The terrain, and the base if the map marks one."""
    width = len(lines[0].split())
    check_size(source, 2 * width, 2 * len(lines))
    rows = [line.lower().split(maxsplit=MAX_SIDE) for line in lines]
    dialect = _dialect_of(rows)

    def fault(cause: str, row: int, column: int) -> UserError:
        tokens = list(re.finditer(r"\S+", lines[row][:_LONGEST_ROW]))
        offset = tokens[column].start() if column < len(tokens) else 0
        return source.error_at(lines[row], cause, offset)

    pieces = Pieces(2 * width, 2 * len(rows))
    base = None
    for row, tokens in enumerate(rows):
        if len(tokens) != width:
            cause = tr(
                "this row has {tokens} tiles where the first has {width}",
                tokens=len(tokens),
                width=width,
            )
            raise fault(cause, row, 0)
        for column, token in enumerate(tokens):
            terrain = dialect.get(token[0])
            digits = token[1:]
            if not terrain or not re.fullmatch(_MASK_FORMS.get(terrain, _IGNORED_DIGIT), digits):
                cause = tr(
                    "unknown tile {token} in a file that uses {letters}",
                    token=excerpt(token.upper()),
                    letters=" ".join(dialect).upper(),
                )
                raise fault(cause, row, column)
            if terrain == "base":
                if base:
                    raise fault(tr("a second base"), row, column)
                base = (2 * column, 2 * row)
            elif terrain != "empty":
                _paint_tile(pieces, (column, row), terrain, digits)
    return pieces, base


def _dialect_of(rows: Sequence[Sequence[str]]) -> Mapping[str, str]:
    tokens = [token for row in rows for token in row]
    for_web = sum(1 for token in tokens if _ONLY_WEB.fullmatch(token))
    for_android = sum(1 for token in tokens if _ONLY_ANDROID.fullmatch(token))
    return _ANDROID_DIALECT if for_android > for_web else _WEB_DIALECT


def _paint_tile(pieces: Pieces, tile: Spot, terrain: str, digits: str) -> None:
    left = tile[0] * SCALES["tiles"]
    top = tile[1] * SCALES["tiles"]
    if len(digits) <= 1:
        mask = int(digits, 16) if terrain in _MASK_FORMS else WHOLE
        pieces.fill_quarters(Rectangle.square(left, top, SCALES["tiles"]), TERRAIN[terrain], mask)
        return
    side = SCALES["cells"]
    for (x, y), digit in zip(quarters(WHOLE), digits, strict=True):
        cell = Rectangle.square(left + x * side, top + y * side, side)
        pieces.fill_quarters(cell, TERRAIN[terrain], int(digit, 16))


def _roster_of(file: _File) -> tuple[str, ...]:
    """The enemies, from groups such as `18*basic` or `L1x18`. Other forms raise ValueError."""
    groups = file.bots or file.enemies or []
    if not isinstance(groups, list) or not all(isinstance(group, str) for group in groups):
        raise ValueError(
            tr("{text} should be a count and a kind, such as 4 fast", text=excerpt(str(groups)))
        )
    return parse_roster(",".join(map(_spelt_out, groups)), CLASSIC_KINDS)


def _spelt_out(group: str) -> str:
    found = _ANDROID_GROUP.fullmatch(group.strip().lower())
    if not found:
        return group
    return f"{found['count']} {CLASSIC_KINDS[int(found['tier']) - 1]}"
