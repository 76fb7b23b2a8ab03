"""A legend: what the symbols in somebody else's file mean, and how large they are."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.pieces import QUARTERS, WHOLE
from tanks3d.rules.terrain_table import paintable_terrains
from tanks3d.text import tr

SCALES: Final = {"tiles": 4, "cells": 2, "pieces": 1}
"""What one symbol can stand for, with its side in pieces."""
FILLS: Final = {"cell": SCALES["cells"], "tile": SCALES["tiles"]}
"""What a symbol can be the top left of, with its side in pieces."""
LINES: Final = ("rows", "columns", "bottom-up")
"""What the lines of a grid can be."""
BLANK: Final = "space"
SPELT_OUT: Final = {" ": BLANK, "": BLANK, ",": "comma", "\t": "tab"}
"""The names of symbols that a legend could not hold as they are."""
PLAYERS: Final = ("player1", "player2", "player3", "player4")
PLACES: Final = ("base", *PLAYERS, "enemy")
TERRAIN: Final = {kind.name: kind.symbol for kind in paintable_terrains()}
"""Our own symbol for each name of a terrain."""
WALLS: Final = ("brick", "steel")
"""The terrain that comes in part tiles."""
NAMES: Final = (*TERRAIN, *PLACES, "border")


class Meaning(NamedTuple):
    name: str
    """One of `NAMES`."""
    parts: int = WHOLE
    """The mask of the quarters of the symbol that its terrain fills."""
    fills: str = ""
    """One of `FILLS`, if the symbol marks only the top left of its terrain."""

    @property
    def is_terrain(self) -> bool:
        return self.name in TERRAIN and self.name != "empty"


GROUND: Final = Meaning("empty")
BORDER: Final = Meaning("border")
CLASSIC: Final = {
    kind.symbol: Meaning(kind.name) for kind in paintable_terrains() if kind.in_the_original
}
"""What symbols mean by custom. Those of our own later terrain mean nothing in another's file."""


@dataclass(frozen=True)
class Legend:
    meanings: Mapping[str, Meaning] = field(default_factory=dict)
    scale: str | None = None
    lines: str = "rows"
    proposed_scales: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """The scale for each size of grid, where `scale` does not give one for all."""


NO_LEGEND: Final = Legend()


def parse_meaning(text: str) -> Meaning | None:
    """The meaning that is written as `water`, `brick:..##` or `trees:tile`, if it is one."""
    name, colon, detail = text.strip().lower().partition(":")
    if name == "forest":
        name = "trees"
    if name not in NAMES:
        return None
    meaning = Meaning(name)
    if not colon:
        return meaning
    if detail in FILLS and meaning.is_terrain:
        return Meaning(name, fills=detail)
    if name in WALLS and re.fullmatch(r"[.#@]{4}", detail):
        marks = zip(QUARTERS, detail, strict=True)
        mask = sum(quarter for quarter, mark in marks if mark != ".")
        return Meaning(name, mask) if mask else GROUND
    return None


def parse_legend(text: str, scale: str | None = None, lines: str = "rows") -> Legend:
    """The legend that is written as `0=empty,1=brick,2=brick:..##`."""
    meanings: dict[str, Meaning] = {}
    for entry in filter(str.strip, text.split(",")):
        # The symbol itself may be `=`.
        symbol, _, name = entry.rpartition("=")
        symbol = symbol.strip()
        meaning = parse_meaning(name)
        if not symbol or not meaning:
            cause = tr(
                "--legend: {entry} should be SYMBOL=NAME, from {names}, or a part such as {part}",
                entry=excerpt(entry),
                names=", ".join(NAMES),
                part="brick:..##, steel:cell, trees:tile",
            )
            raise UserError(cause)
        if meanings.setdefault(symbol, meaning) != meaning:
            raise UserError(tr("--legend: {symbol} is given two meanings", symbol=excerpt(symbol)))
    return Legend(meanings, scale, lines)


def write_meaning(meaning: Meaning) -> str:
    """The text that `parse_meaning` reads back."""
    if meaning.fills:
        return f"{meaning.name}:{meaning.fills}"
    if meaning.parts != WHOLE:
        marks = "".join("#" if meaning.parts & quarter else "." for quarter in QUARTERS)
        return f"{meaning.name}:{marks}"
    return meaning.name


def write_meanings(meanings: Mapping[str, Meaning]) -> str:
    """The text that `parse_legend` reads back."""
    return ",".join(f"{symbol}={write_meaning(meanings[symbol])}" for symbol in in_order(meanings))


def in_order(symbols: Iterable[str]) -> list[str]:
    """Numbers first, by value. A leading minus goes last, where it is not taken for an option."""

    def rank(symbol: str) -> tuple[bool, bool, int, str]:
        return symbol.startswith("-"), not symbol.isdigit(), len(symbol), symbol

    return sorted(symbols, key=rank)
