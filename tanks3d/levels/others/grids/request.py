"""The refusal that asks for all that a legend leaves open, at once."""

from collections.abc import Sequence
from typing import Final

from tanks3d.errors import UserError, excerpt
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import Grid
from tanks3d.levels.others.grids.legend import NAMES, in_order
from tanks3d.text import tr, trn

_MOST_NAMED: Final = 64


class LegendNeeded(UserError):
    """Some grids do not say what their symbols mean, or how large they are."""

    def __init__(self, drawings: Sequence[Drawing], grids: Sequence[Grid] = ()) -> None:
        """`drawings` are the unsettled ones. `grids` are all that the legend will apply to."""
        self.drawings = drawings
        self.grids = grids
        self.symbols = in_order({symbol for drawing in drawings for symbol in drawing.unknown})

        first = next((drawing for drawing in drawings if drawing.unknown), drawings[0])
        place = first.grid.place
        if first.unknown:
            place = first.grid.first_seen.get(first.unknown[0], place)

        # Each of these starts with the place, which is given only once.
        requests = [fault.partition(": ")[2] for fault in first.grid.lacking]
        if self.symbols:
            requests.append(_ask_for_meanings(self.symbols[:_MOST_NAMED]))
        unscaled = [drawing.grid for drawing in drawings if drawing.may_need_scale]
        if unscaled:
            requests.append(_ask_for_scale(unscaled[0]))
        requests.append(tr("or try --legend guess"))
        super().__init__(f"{place}: {'; '.join(requests)}")


def _ask_for_meanings(symbols: Sequence[str]) -> str:
    return trn(
        "unknown symbol {symbols}; say what it means with --legend {example} using {names}",
        "unknown symbols {symbols}; games use them in different ways, so say what "
        "they mean with --legend {example} using {names}",
        len(symbols),
        symbols=" ".join(map(excerpt, symbols)),
        example=",".join(f"{symbol}=..." for symbol in symbols),
        names=", ".join(NAMES),
    )


def _ask_for_scale(grid: Grid) -> str:
    width, height = grid.size
    return tr(
        "say with --scale whether each of its {width}x{height} symbols is one of the "
        "tiles (a tank's size), cells (half that) or pieces (a quarter)",
        width=width,
        height=height,
    )
