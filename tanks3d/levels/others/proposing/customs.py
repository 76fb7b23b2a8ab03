"""Evidence from how a symbol is written: `1` is mostly brick, `~` water and `T` trees."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from tanks3d.levels.others.cartridge import TILES
from tanks3d.levels.others.grids.legend import GROUND, WALLS, Meaning
from tanks3d.levels.others.pieces import BOTTOM, LEFT, RIGHT, TOP
from tanks3d.levels.others.proposing.scores import Evidence, for_each, in_any_part

_BY_NUMBER: Final[dict[int, dict[str, float]]] = {
    1: {"brick": 2.5, "steel": 0.7},
    2: {"steel": 2.2, "brick": 0.7},
    3: {"water": 1.3, "trees": 1.2},
    4: {"water": 1.2, "trees": 1.3, "ice": 0.4},
    5: {"ice": 1.5, "water": 0.5},
    9: {"base": 1},
}
"""By how much a symbol's number is greater than the ground's."""
_BY_CHARACTER: Final[dict[str, dict[str, float]]] = {
    "#": {"brick": 3, "steel": 2},
    "@": {"steel": 5},
    "~": {"water": 6},
    "%": {"trees": 5},
    "-": {"ice": 4},
    "*": {"trees": 1},
    "=": {"steel": 1, "water": 1},
    "a": {"water": 1},
    "b": {"brick": 3.5, "base": 2.5, "trees": 1},
    "c": {"steel": 2, "ice": 2},
    "e": {"base": 2.5, "enemy": 6},
    "f": {"trees": 3, "base": 1.5},
    "g": {"trees": 3.5},
    "h": {"base": 2, "player1": 1},
    "i": {"ice": 3, "steel": 2.5},
    "j": {"trees": 2},
    "l": {"trees": 1},
    "m": {"steel": 3},
    "p": {"player1": 4, "player2": 2.5},
    "r": {"water": 2.5},
    "s": {"steel": 3, "enemy": 1.5, "ice": 1},
    "t": {"trees": 4},
    "w": {"water": 3.5, "brick": 2},
    "x": {"base": 1, "steel": 1, "enemy": 1},
}
"""Our own symbols, and the initials of English names: bush, concrete, eagle, iron and so on."""
_HALF_BY_INITIAL: Final = {"t": TOP, "u": TOP, "b": BOTTOM, "d": BOTTOM, "l": LEFT, "r": RIGHT}
_FOR_INITIAL_OF_HALF: Final = 2
_FOR_A_KNOWN_FORMAT: Final = 9
_CARTRIDGE_GROUND: Final = TILES.index(GROUND)
_LETTER_AND_NUMBER: Final = re.compile(r"(?i)([a-z])\d{1,2}")
_LETTER_AND_MASK: Final = re.compile(r"(?i)([bst])([1-9a-f])")


def evidence_of_customs(symbols: Sequence[str], ground: str) -> Iterator[Evidence]:
    for symbol in symbols:
        yield from _by_number(symbol, ground)
        yield from _by_character(symbol)
    yield from _as_the_cartridge(ground)
    yield from _as_masked_tokens(symbols)


def number_of(symbol: str) -> int | None:
    return int(symbol) if re.fullmatch(r"-?[0-9]{1,9}", symbol) else None


def _by_number(symbol: str, ground: str) -> Iterator[Evidence]:
    number = number_of(symbol)
    if number is not None:
        for name, score in _BY_NUMBER.get(number - (number_of(ground) or 0), {}).items():
            yield Evidence(symbol, Meaning(name), score)


def _by_character(symbol: str) -> Iterator[Evidence]:
    lettered = _LETTER_AND_NUMBER.fullmatch(symbol)
    if lettered:
        # As in `B3`, where the number says which part of the tile it is.
        for name, score in _BY_CHARACTER.get(lettered[1].lower(), {}).items():
            yield from for_each(symbol, in_any_part(name), score)
    for name, score in _BY_CHARACTER.get(symbol.lower(), {}).items():
        yield Evidence(symbol, Meaning(name), score)
    half = _HALF_BY_INITIAL.get(symbol.lower())
    if half:
        yield from for_each(symbol, (Meaning(wall, half) for wall in WALLS), _FOR_INITIAL_OF_HALF)


def _as_the_cartridge(ground: str) -> Iterator[Evidence]:
    """The original's own codes, in decimal or hexadecimal, which show by their odd ground."""
    for form in ("{:d}", "{:X}", "{:x}", "0x{:02X}", "0x{:02x}", "0x{:X}", "0x{:x}", "{:02X}"):
        if ground == form.format(_CARTRIDGE_GROUND):
            for code, meaning in enumerate(TILES[:_CARTRIDGE_GROUND]):
                yield Evidence(form.format(code), meaning, _FOR_A_KNOWN_FORMAT)


def _as_masked_tokens(symbols: Sequence[str]) -> Iterator[Evidence]:
    """A letter with a mask of cells, as `tokens.py` reads them. `Bf` is then whole brick."""
    if "bf" not in map(str.lower, symbols):
        return
    for symbol in symbols:
        masked = _LETTER_AND_MASK.fullmatch(symbol)
        if masked:
            wall = "brick" if masked[1].lower() == "b" else "steel"
            yield Evidence(symbol, Meaning(wall, int(masked[2], 16)), _FOR_A_KNOWN_FORMAT)
