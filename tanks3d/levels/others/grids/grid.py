"""A stage as somebody else's file draws it, before we know what its symbols mean."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Final, NamedTuple, TypeVar

from tanks3d.levels.others.grids.legend import Meaning
from tanks3d.rules.level import Level

TILES_IN_CLASSIC_FIELD: Final = 13
CLASSIC_CELLS: Final = 26
CLASSIC_SIDES: Final = (13, 26, 52)
"""The original's field in tiles, cells and pieces."""
NOTHING: Final = ""
"""The symbol where a layer lets the one below it show."""
H = TypeVar("H", bound=Hashable)


class Patch(NamedTuple):
    """A symbol over a rectangle that need not lie on the grid. The unit is one symbol."""

    code: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Grid:
    name: str
    place: str
    """The file, line and column, for messages."""
    symbols: tuple[str, ...]
    layers: tuple[tuple[str, ...], ...]
    """Rows from the lowest layer up. Each character's code is an index into `symbols`."""
    first_seen: Mapping[str, str] = field(default_factory=dict)
    """The place of each symbol."""
    known: Mapping[str, Meaning] = field(default_factory=dict)
    """What the file itself says of its symbols."""
    flips: Mapping[int, int] = field(default_factory=dict)
    """By code: 1 diagonally, 2 top to bottom, 4 left to right."""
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
        return len(self.layers[0][0]), len(self.layers[0])

    @cached_property
    def counts(self) -> Counter[str]:
        codes = Counter("".join(chain.from_iterable(self.layers)))
        codes.update(chr(patch.code) for patch in self.patches)
        counts: Counter[str] = Counter()
        for code, count in codes.items():
            counts[self.symbols[ord(code)]] += count
        return counts

    def flattened(self, shows_through: Iterable[int]) -> Sequence[str]:
        """What is seen from above."""
        rows, clear = self.layers[0], "".join(map(chr, shows_through))
        for layer in self.layers[1:]:
            rows = tuple(
                "".join([a if b in clear else b for a, b in zip(below, above, strict=True)])
                if above.strip(clear)
                else below
                for below, above in zip(rows, layer, strict=True)
            )
        return rows


def encoded(rows: Iterable[Iterable[H]], symbols: Iterable[H]) -> tuple[str, ...]:
    codes = {symbol: chr(code) for code, symbol in enumerate(symbols)}
    return tuple("".join(map(codes.__getitem__, row)) for row in rows)


def is_classic(width: int, height: int) -> bool:
    return width == height and width in CLASSIC_SIDES
