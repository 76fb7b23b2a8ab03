"""The cards of every HUD. They sit beside the field, or above it if there is no room."""

from collections.abc import Sequence
from operator import mul
from typing import Final

from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.palette import FAINT, MARGIN, SMALL, Tint
from tanks3d.view.cameras.poses import Framing, panes

CARD_WIDTH: Final = 196
CARD_HEIGHT: Final = 84
GAP: Final = 8


def pane_boxes(canvas: Canvas, count: int) -> list[Box]:
    sides = (canvas.width, canvas.height) * 2
    return [Box(*map(mul, pane, sides)) for pane in panes(count)]


def room_for_field(window: tuple[float, float], field: tuple[int, int]) -> Framing:
    """Whichever layout leaves the field larger."""
    (width, height), sides = window, 2 * (CARD_WIDTH + MARGIN + 4)
    top, shape = CARD_HEIGHT + MARGIN + 4, field[0] / field[1] * 1.13
    if min((width - sides) / shape, height) >= min(width / shape, height - top):
        return Framing(width / height, sides / width, 0.028, 0.028)
    return Framing(width / height, 0.02, top / height, 0.015)


def paint_figures(
    canvas: Canvas, corner: int, title: str, figures: Sequence[tuple[str, str]], accent: Tint
) -> None:
    """A card of named figures in the top left corner, or for `corner` 1 the top right."""
    x = MARGIN + corner * (canvas.width - 2 * MARGIN - CARD_WIDTH)
    box = Box(x, MARGIN, CARD_WIDTH, CARD_HEIGHT - 22 * (2 - len(figures)))
    widgets.card(canvas, box, accent)
    canvas.text(title, x + 14, box.y + 21, SMALL, accent)
    for row, (name, value) in enumerate(figures):
        y = box.y + 43 + 23 * row
        canvas.text(name, x + 14, y, SMALL, FAINT, width=CARD_WIDTH - 28)
        canvas.text(value, box.right - 14, y, align=RIGHT)
