"""Asking for what a legend leaves open, all at once."""

from collections.abc import Sequence
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import Grid
from tanks3d.levels.others.grids.legend import NAMES
from tanks3d.text import tr, trn

_MOST_NAMED: Final = 64


class LegendNeeded(UserError):
    """The grids do not say what some symbols mean, or how large they are."""

    def __init__(self, drawings: Sequence[Drawing], grids: Sequence[Grid] = ()) -> None:
        """`grids` are all that the legend will apply to, settled or not."""
        self.drawings, self.grids = drawings, grids
        self.symbols = in_order({symbol for each in drawings for symbol in each.unknown})
        first = next((each for each in drawings if each.unknown), drawings[0])
        place = first.grid.first_seen.get(next(iter(first.unknown), ""), first.grid.place)
        requests = [fault.partition(": ")[2] for fault in first.grid.lacking]
        if named := self.symbols[:_MOST_NAMED]:
            requests.append(
                trn(
                    "unknown symbol {symbols}; say what it means with --legend {example} using "
                    "{names}",
                    "unknown symbols {symbols}; games use them in different ways, so say what "
                    "they mean with --legend {example} using {names}",
                    len(named),
                    symbols=" ".join(map(excerpt, named)),
                    example=",".join(f"{symbol}=..." for symbol in named),
                    names=", ".join(NAMES),
                )
            )
        if unsure := next((each for each in drawings if each.may_need_scale), None):
            requests.append(
                tr(
                    "say with --scale whether each of its {width}x{height} symbols is one of the "
                    "tiles (a tank's size), cells (half that) or pieces (a quarter)",
                    width=unsure.grid.size[0],
                    height=unsure.grid.size[1],
                )
            )
        super().__init__(f"{place}: {'; '.join(requests)}")


def in_order(symbols: set[str]) -> list[str]:
    """Numbers by value. A leading minus goes last, where no shell takes it for an option."""
    return sorted(symbols, key=lambda s: (s.startswith("-"), not s.isdigit(), len(s), s))
