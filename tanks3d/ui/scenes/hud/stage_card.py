"""The card at the top right of a battle's HUD: the stage's name, and the enemies that are left."""

from math import ceil
from typing import Final

from tanks3d.text import grouped, tr
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT, CARD_PADDING, CARD_WIDTH, right_column
from tanks3d.ui.scenes.hud.facts import Facts
from tanks3d.ui.scenes.kinds import paint_enemy_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.palette import MARGIN, SMALL

# The middles of its lines, down from the top of the card.
_TITLE_MIDDLE: Final = 23
_LONE_TITLE_MIDDLE: Final = 31
_NAME_MIDDLE: Final = 43
_COUNTER_MIDDLE: Final = 66

_LONE_TITLE_SIZE: Final = 26
_WORD_GAP: Final = 6
_ICONS_IN_A_ROW: Final = 5
_ICONS_APART: Final = 34
_ICON_SIZE: Final = 30
_BEST_HEIGHT: Final = 36


def paint_stage_card(canvas: Canvas, facts: Facts, roomy: bool) -> Box:
    """Paint the card and return its box. With room, it shows the queue and the best score too."""
    box = Box(right_column(canvas), MARGIN, CARD_WIDTH, CARD_HEIGHT)
    in_full = roomy and facts.best > 0
    if in_full:
        box = box._replace(height=CARD_HEIGHT + _height_of_queue(facts) + _BEST_HEIGHT)
    widgets.card(canvas, box, palette.DANGER)
    inside = box.inset(CARD_PADDING, 0)
    _paint_heading(canvas, inside, facts)
    if in_full:
        _paint_queue(canvas, inside.x, box.y + CARD_HEIGHT, facts)
        y = box.bottom - _BEST_HEIGHT / 2 - 1
        canvas.text(tr("BEST"), inside.x, y, SMALL, palette.FAINT)
        canvas.text(grouped(facts.best), inside.right, y, SMALL, align=RIGHT)
    return box


def _height_of_queue(facts: Facts) -> int:
    return ceil(len(facts.queue) / _ICONS_IN_A_ROW) * _ICONS_APART


def _paint_heading(canvas: Canvas, box: Box, facts: Facts) -> None:
    if facts.name:
        canvas.text(
            facts.title, box.x, box.y + _TITLE_MIDDLE, SMALL, palette.DANGER, width=box.width
        )
        canvas.text(facts.name, box.x, box.y + _NAME_MIDDLE, SMALL, width=box.width)
    else:
        y = box.y + _LONE_TITLE_MIDDLE
        canvas.text(facts.title, box.x, y, _LONE_TITLE_SIZE, palette.DANGER, width=box.width)
    label, figure = facts.counter
    y = box.y + _COUNTER_MIDDLE
    room_for_label = box.width - canvas.text_width(figure, palette.BODY) - _WORD_GAP
    canvas.text(label, box.x, y, SMALL, palette.FAINT, width=room_for_label)
    canvas.text(figure, box.right, y, align=RIGHT)


def _paint_queue(canvas: Canvas, left: float, top: float, facts: Facts) -> None:
    """An icon for each enemy, in the order of their coming."""
    grid = Box(left - 1, top - 1, _ICONS_IN_A_ROW * _ICONS_APART, _height_of_queue(facts))
    canvas.panel(grid.inset(-3, -2), palette.GHOST, cut=5)
    for index, kind in enumerate(facts.queue):
        row, column = divmod(index, _ICONS_IN_A_ROW)
        x = grid.x + (column + 0.5) * _ICONS_APART
        y = grid.y + (row + 0.5) * _ICONS_APART
        paint_enemy_icon(canvas, kind, x, y, _ICON_SIZE)
