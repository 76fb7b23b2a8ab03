"""Tiles as tokens in JSON, in two dialects that give `S` and `T` opposite meanings."""

import re
from dataclasses import replace
from typing import Final

from msgspec import Struct

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.pieces import WHOLE, Pieces, quarters
from tanks3d.levels.ours.checks import check_size
from tanks3d.levels.ours.native import parse_roster
from tanks3d.rules.level import CLASSIC_KINDS, Level, Spot
from tanks3d.storage.source import Source
from tanks3d.text import tr

_DIALECTS: Final = (
    {"x": ".", "b": "#", "t": "@", "r": "~", "f": "%", "s": "-", "e": "."},
    {"o": ".", "b": "#", "s": "@", "w": "~", "t": "%", "i": "-", "e": "."},
)
_TELLTALES: Final = (re.compile(r"[xrf].*|t.|s"), re.compile(r"[owi].*|s.|t"))
"""Tokens that only one dialect has: in each, steel takes a mask, and trees and ice do not."""
_MASKS: Final = {"#": r"[0-9a-f]|[0-9a-f]{4}", "@": r"[0-9a-f]"}
_MASKED: Final = re.compile(r"[bst][0-9a-f]|b[0-9a-f]{4}")
_TOKEN: Final = re.compile(rf"{_MASKED.pattern}|[xotrfswie][0-9a-f]?")


class _File(Struct):
    map: list[str]
    name: str | int | None = None
    bots: list[str] = []
    enemies: object = None


def is_in(document: dict[str, object]) -> bool:
    """Other games have a `map` of letters too, in which `B` takes no mask."""
    rows = document.get("map")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        return False
    tokens = " ".join(row[:2000] for row in rows[:200]).lower().split()
    ours = sum(bool(_TOKEN.fullmatch(token)) for token in tokens)
    masked = any(_MASKED.fullmatch(token) for token in tokens)
    plain = set(tokens) <= set("xoe") or "bots" in document
    return len(tokens) > len(rows) and ours > 0.8 * len(tokens) and (masked or plain)


def read(source: Source, document: object) -> Level:
    file = source.shaped(document, _File)
    rows = [row for row in file.map if row.strip()]
    grid = [row.lower().split(maxsplit=200) for row in rows[:200]]
    width = len(grid[0]) if grid else 0
    check_size(source, 2 * width, 2 * len(rows))
    votes = [
        sum(bool(telltale.fullmatch(t)) for row in grid for t in row) for telltale in _TELLTALES
    ]
    dialect = _DIALECTS[votes[1] > votes[0]]

    def fault(cause: str, row: int, column: int) -> UserError:
        offset = [token.start() for token in re.finditer(r"\S+", rows[row][:2000])][column:]
        return source.error_at(rows[row], cause, offset[0] if offset else 0)

    pieces = Pieces(2 * width, 2 * len(grid))
    base: Spot | None = None
    for row, tokens in enumerate(grid):
        if len(tokens) != width:
            raise fault(
                tr(
                    "this row has {tokens} tiles where the first has {width}",
                    tokens=len(tokens),
                    width=width,
                ),
                row,
                0,
            )
        for column, token in enumerate(tokens):
            symbol, mask = dialect.get(token[0]), token[1:]
            if not symbol or not re.fullmatch(_MASKS.get(symbol, "[0-9a-f]?"), mask):
                letters = " ".join(dialect).upper()
                cause = tr(
                    "unknown tile {token} in a file that uses {letters}",
                    token=excerpt(token.upper()),
                    letters=letters,
                )
                raise fault(cause, row, column)
            if token[0] == "e":
                if base:
                    raise fault(tr("a second base"), row, column)
                base = (2 * column, 2 * row)
            if len(mask) != 4:
                shown = int(mask, 16) if symbol in _MASKS else WHOLE
                mask = "".join("f" if shown >> bit & 1 else "0" for bit in range(4))
            for (across, down), digit in zip(quarters(WHOLE), mask, strict=True):
                pieces.set_cell(2 * column + across, 2 * row + down, symbol, int(digit, 16))
    level = pieces.level(str(file.name or source.path.stem), base)
    others = file.enemies if isinstance(file.enemies, list) else []
    groups = file.bots or [group for group in others if isinstance(group, str) and "*" in group]
    return replace(level, roster=_roster(source, groups))


def _roster(source: Source, groups: list[str]) -> tuple[str, ...]:
    def spelt_out(group: str) -> str:
        found = re.fullmatch(r"l([1-4]) *x *(\d+)", group.strip().lower())
        return f"{found[2]} {CLASSIC_KINDS[int(found[1]) - 1]}" if found else group

    try:
        return parse_roster(",".join(map(spelt_out, groups)), CLASSIC_KINDS)
    except ValueError as error:
        raise source.error_at('"bots"', str(error)) from error
