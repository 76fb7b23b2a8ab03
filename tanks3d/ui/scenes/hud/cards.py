"""What every HUD shares: the size of its cards, and the room that they leave for the field."""

from collections.abc import Sequence
from typing import Final

from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import FAINT, GLASS, MARGIN, MEDIUM, SMALL, Tint
from tanks3d.view.cameras.poses import Framing, panes

CARD_WIDTH: Final = 196
CARD_HEIGHT: Final = 58
CARD_PADDING: Final = 12
"""At each side, inside a card."""
GAP: Final = 6
"""Between cards."""
STRIP_HEIGHT: Final = MARGIN + CARD_HEIGHT + GAP
"""What one row of cards takes from the top of the window."""
FOOT_HEIGHT: Final = 44
"""What a line of keys or a hint takes from the bottom."""

_CLEARANCE: Final = 4
"""Between the cards and the field."""
_FORESHORTENING: Final = 1.13
"""The camera's tilt makes a field look this much wider, for its height, than it is."""
_CUT: Final = 6
_STRIPE_WIDTH: Final = 3
_LINE_HEIGHT: Final = 20
_ABOVE_AND_BELOW_LINES: Final = 6


def paint_card(
    canvas: Canvas, box: Box, accent: Tint | None = None, hole: Box | None = None
) -> None:
    """Paint a see-through card, with a stripe of the accent down its left edge."""
    canvas.panel(box, GLASS, _CUT, hole)
    if accent:
        canvas.panel(Layout(box).left(_STRIPE_WIDTH).inset(0, _CUT), accent, cut=0)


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
    height_between_columns = min((width - columns) / field_aspect, height)
    height_under_strip = min(width / field_aspect, height - STRIP_HEIGHT - FOOT_HEIGHT)
    if height_between_columns >= height_under_strip:
        return Framing(width / height, sides=columns / width, top=0.028, bottom=0.028)
    return Framing(
        width / height, sides=0.02, top=STRIP_HEIGHT / height, bottom=FOOT_HEIGHT / height
    )


def right_column(canvas: Canvas) -> float:
    """The x of the cards at the right of the window."""
    return canvas.width - MARGIN - CARD_WIDTH


def paint_figures(
    canvas: Canvas, x: float, title: str, figures: Sequence[tuple[str, str]], accent: Tint
) -> None:
    """Paint a card of named figures at the top of the window."""
    lines = _paint_card_of_lines(canvas, x, MARGIN, 1 + len(figures), accent)
    canvas.label(title, lines.top(_LINE_HEIGHT), SMALL, accent, LEFT)
    for name, value in figures:
        line = lines.top(_LINE_HEIGHT)
        canvas.label(name, line, SMALL, FAINT, LEFT)
        canvas.label(value, line, MEDIUM, align=RIGHT)


def paint_note(canvas: Canvas, top: float, words: str, accent: Tint) -> None:
    """Paint a few sentences on a card at the left of the window."""
    texts = canvas.wrapped(words, SMALL, CARD_WIDTH - 2 * CARD_PADDING)
    lines = _paint_card_of_lines(canvas, MARGIN, top, len(texts), accent)
    for text in texts:
        canvas.label(text, lines.top(_LINE_HEIGHT), SMALL, align=LEFT)


def _paint_card_of_lines(canvas: Canvas, x: float, y: float, count: int, accent: Tint) -> Layout:
    """Paint a card that holds this many lines of text, and return the room for them."""
    box = Box(x, y, CARD_WIDTH, count * _LINE_HEIGHT + 2 * _ABOVE_AND_BELOW_LINES)
    paint_card(canvas, box, accent)
    return Layout(box.inset(CARD_PADDING, _ABOVE_AND_BELOW_LINES))
