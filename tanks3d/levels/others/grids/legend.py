"""What the player says of somebody else's file: what its symbols mean, and how large they are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.pieces import WHOLE
from tanks3d.rules.terrain_table import paintable_terrains
from tanks3d.text import tr

SCALES: Final = {"tiles": 4, "cells": 2, "pieces": 1}
"""The side of one symbol, in pieces."""
LINES: Final = ("rows", "columns", "bottom-up")
"""What the lines of a grid are."""
BLANK: Final = "space"
SPELT_OUT: Final = {" ": BLANK, "": BLANK, ",": "comma", "\t": "tab"}
"""Symbols that a legend could not hold as they are."""
PLAYERS: Final = ("player1", "player2", "player3", "player4")
PLACES: Final = ("base", *PLAYERS, "enemy")
TERRAIN: Final = {kind.name: kind.symbol for kind in paintable_terrains()}
NAMES: Final = (*TERRAIN, *PLACES, "border")


class Meaning(NamedTuple):
    name: str
    """One of `NAMES`."""
    parts: int = WHOLE
    """Which quarters of the symbol are there."""


CLASSIC: Final = {
    kind.symbol: Meaning(kind.name) for kind in paintable_terrains() if kind.in_the_original
}
"""What symbols mean by custom. Those of our own later terrain mean nothing in another's file."""


@dataclass(frozen=True)
class Legend:
    meanings: Mapping[str, Meaning] = field(default_factory=dict)
    scale: str | None = None
    lines: str = LINES[0]
    likely_scale_will_do: bool = False
    """For a player who has seen how each stage then looks."""


NO_LEGEND: Final = Legend()


def parse_meaning(text: str) -> Meaning | None:
    name = text.strip().lower()
    if part := re.fullmatch(r"(brick|steel):([.#@]{4})", name):
        parts = sum(1 << bit for bit, mark in enumerate(part[2]) if mark != ".")
        return Meaning(part[1], parts) if parts else Meaning("empty")
    name = "trees" if name == "forest" else name
    return Meaning(name) if name in NAMES else None


def parse_legend(text: str, scale: str | None = None, lines: str = LINES[0]) -> Legend:
    """From such as `0=empty,1=brick,2=brick:..##`."""
    meanings: dict[str, Meaning] = {}
    for entry in filter(str.strip, text.split(",")):
        symbol, _, name = (part.strip() for part in entry.rpartition("="))
        if not symbol or not (meaning := parse_meaning(name)):
            cause = tr(
                "--legend: {entry} should be SYMBOL=NAME, from {names}, or a part such as {part}",
                entry=excerpt(entry),
                names=", ".join(NAMES),
                part="brick:..##",
            )
            raise UserError(cause)
        if meanings.setdefault(symbol, meaning) != meaning:
            raise UserError(tr("--legend: {symbol} is given two meanings", symbol=excerpt(symbol)))
    return Legend(meanings, scale, lines)
