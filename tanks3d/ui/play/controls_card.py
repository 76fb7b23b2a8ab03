"""The card that teaches the keys at the start of a game."""

from collections.abc import Sequence

from tanks3d.ui.scenes.cards import CARD_HEIGHT, CARD_WIDTH
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.palette import MARGIN


def paint_controls(
    canvas: Canvas, rows: Sequence[tuple[str, Sequence[str]]], roomy: bool, players: int
) -> None:
    """Each row is a meaning and the labels of its keys. A `roomy` HUD is beside the field."""
    lines, step, height = len(rows), 31, 31 * len(rows) + 20
    if roomy:
        box = Box(MARGIN, canvas.height - MARGIN - height, CARD_WIDTH, height)
    elif players > 1:  # the bottom corner could hide player 1
        box = Box(MARGIN, canvas.height * 0.25, CARD_WIDTH, height)
    else:  # one player's keys fit in the strip along the top, in two columns
        lines, step = 3, 26
        box = Box(MARGIN + CARD_WIDTH + 8, MARGIN, 2 * CARD_WIDTH, CARD_HEIGHT)
    canvas.panel(box)
    for index, (meaning, labels) in enumerate(rows):
        column, line = divmod(index, lines)
        x, y = box.x + column * CARD_WIDTH, box.middle[1] + step * (line - (lines - 1) / 2)
        canvas.text(meaning, x + 14, y, palette.SMALL, palette.FAINT)
        widgets.keycaps(canvas, labels, x + 66, y)
