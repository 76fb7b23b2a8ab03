"""What every HUD shares: the size of its cards, and the room that they leave for the field."""

from collections.abc import Sequence
from typing import Final

from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.palette import FAINT, MARGIN, SMALL, Tint
from tanks3d.view.cameras.poses import Framing, panes

CARD_WIDTH: Final = 196
CARD_HEIGHT: Final = 84
CARD_PADDING: Final = 14
"""At each side, inside a card."""
GAP: Final = 8
"""Between cards."""

_CLEARANCE: Final = 4
"""Between the cards and the field."""
_FORESHORTENING: Final = 1.13
"""The camera's tilt makes a field look this much wider, for its height, than it is."""
_TITLE_MIDDLE: Final = 21
_FIRST_FIGURE_MIDDLE: Final = 43
_FIGURES_APART: Final = 23
"""These are down from the top of a card of figures."""
_HEIGHT_WITH_NO_FIGURES: Final = 40
_HEIGHT_OF_A_FIGURE: Final = 22


def pane_boxes(canvas: Canvas, count: int) -> list[Box]:
    """Where the panes of a split screen are on the canvas."""
    return [
        Box(left * canvas.width, top * canvas.height, width * canvas.width, height * canvas.height)
        for left, top, width, height in panes(count)
    ]


def spare_quarter(canvas: Canvas) -> Box:
    """The part of the window that three panes leave empty."""
    return pane_boxes(canvas, 4)[-1]


def room_for_field(window: tuple[float, float], field: tuple[int, int]) -> Framing:
    """The cards go beside the field or above it, whichever leaves the field larger."""
    width, height = window
    field_width, field_height = field
    field_aspect = field_width / field_height * _FORESHORTENING
    columns = 2 * (MARGIN + CARD_WIDTH + _CLEARANCE)
    strip = MARGIN + CARD_HEIGHT + _CLEARANCE
    height_between_columns = min((width - columns) / field_aspect, height)
    height_under_strip = min(width / field_aspect, height - strip)
    if height_between_columns >= height_under_strip:
        return Framing(width / height, sides=columns / width, top=0.028, bottom=0.028)
    return Framing(width / height, sides=0.02, top=strip / height, bottom=0.015)


def right_column(canvas: Canvas) -> float:
    """The x of the cards at the right of the window."""
    return canvas.width - MARGIN - CARD_WIDTH


def paint_figures(
    canvas: Canvas, x: float, title: str, figures: Sequence[tuple[str, str]], accent: Tint
) -> None:
    """Paint a card of named figures at the top of the window."""
    height = _HEIGHT_WITH_NO_FIGURES + _HEIGHT_OF_A_FIGURE * len(figures)
    box = Box(x, MARGIN, CARD_WIDTH, height)
    inside = box.inset(CARD_PADDING, 0)
    widgets.card(canvas, box, accent)
    canvas.text(title, inside.x, box.y + _TITLE_MIDDLE, SMALL, accent)
    for row, (name, value) in enumerate(figures):
        y = box.y + _FIRST_FIGURE_MIDDLE + _FIGURES_APART * row
        canvas.text(name, inside.x, y, SMALL, FAINT, width=inside.width)
        canvas.text(value, inside.right, y, align=RIGHT)
