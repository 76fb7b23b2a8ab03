"""A stage as somebody else's file draws it, before we know what its symbols mean."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cached_property
from itertools import chain
from typing import Final, NamedTuple, TypeVar

from tanks3d.levels.others.grids.legend import Meaning
from tanks3d.rules.level import Level

TILES_IN_CLASSIC_FIELD: Final = 13
CLASSIC_CELLS: Final = 2 * TILES_IN_CLASSIC_FIELD
CLASSIC_PIECES: Final = 2 * CLASSIC_CELLS
CLASSIC_SIDES: Final = (TILES_IN_CLASSIC_FIELD, CLASSIC_CELLS, CLASSIC_PIECES)
"""The side of the original's field, in each of the units that a symbol can stand for."""
NOTHING: Final = ""
"""The symbol where a layer lets the one below it show."""
Symbol = TypeVar("Symbol", bound=Hashable)


class Flips(IntFlag):
    """How a Tiled map turns a tile over. The values are Tiled's own."""

    NONE = 0
    DIAGONAL = 1
    TOP_TO_BOTTOM = 2
    LEFT_TO_RIGHT = 4


class Frame(NamedTuple):
    """The edges of the field within its grid. The unit is one symbol."""

    left: int
    top: int
    right: int
    bottom: int


class Patch(NamedTuple):
    """A symbol over a rectangle that need not lie on the grid. The unit is one symbol."""

    code: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Grid:
    """Rows of symbols, each stored as one character whose code is an index into `symbols`.

    A symbol may be a whole word, but with one character for each, `str.translate` can
    turn a row into anything at once.
    """

    name: str
    place: str
    """The file, line and column, for messages."""
    symbols: tuple[str, ...]
    layers: tuple[tuple[str, ...], ...]
    """The rows of each layer, from the lowest up. Only Tiled maps have more than one."""
    first_seen: Mapping[str, str] = field(default_factory=dict)
    """The place in the file where each symbol first stands."""
    known: Mapping[str, Meaning] = field(default_factory=dict)
    """What the file itself says that its symbols mean."""
    flips: Mapping[int, Flips] = field(default_factory=dict)
    """By code. A flipped tile has a code of its own, under the same symbol."""
    patches: tuple[Patch, ...] = ()
    is_upright: bool = False
    """Whether its format settles which way up it is."""
    clues: str = ""
    """Text around it that may tell what the symbols mean. It only ever feeds a proposal."""
    lacking: tuple[str, ...] = ()
    """Why files that would explain its symbols are not at hand."""
    notes: tuple[str, ...] = ()
    finish: Callable[[Level], Level] = lambda level: level
    """Adds what else the file holds, such as a roster."""

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height, in symbols."""
        rows = self.layers[0]
        return len(rows[0]), len(rows)

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each symbol stands in it."""
        characters = Counter("".join(chain.from_iterable(self.layers)))
        characters.update(chr(patch.code) for patch in self.patches)
        counts: Counter[str] = Counter()
        for character, count in characters.items():
            counts[self.symbols[ord(character)]] += count
        return counts

    def flattened(self, clear_codes: Iterable[int]) -> Sequence[str]:
        """The rows as they are seen from above, looking through the given codes."""
        clear = "".join(map(chr, clear_codes))
        rows = self.layers[0]
        for layer in self.layers[1:]:
            pairs = zip(rows, layer, strict=True)
            rows = tuple(_overlaid(lower, upper, clear) for lower, upper in pairs)
        return rows


def _overlaid(lower: str, upper: str, clear: str) -> str:
    if not upper.strip(clear):
        return lower
    pairs = zip(lower, upper, strict=True)
    return "".join([below if above in clear else above for below, above in pairs])


def encoded(rows: Iterable[Iterable[Symbol]], symbols: Iterable[Symbol]) -> tuple[str, ...]:
    """Rows of symbols as a layer of a `Grid`."""
    characters = {symbol: chr(code) for code, symbol in enumerate(symbols)}
    return tuple("".join(map(characters.__getitem__, row)) for row in rows)


def is_classic(width: int, height: int) -> bool:
    """Whether a grid of this size could be the original's field."""
    return width == height and width in CLASSIC_SIDES
