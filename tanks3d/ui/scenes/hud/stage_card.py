"""The card at the top right of a battle's HUD: the goal, the stage, and who is to come."""

from math import ceil
from typing import Final

from tanks3d.text import grouped, tr
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.hud.cards import (
    CARD_HEIGHT,
    CARD_PADDING,
    CARD_WIDTH,
    paint_card,
    right_column,
)
from tanks3d.ui.scenes.hud.facts import Facts
from tanks3d.ui.scenes.kinds import paint_enemy_icon
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import BODY, MARGIN, MEDIUM, SMALL, TINY
from tanks3d.view.render.textures import icon_or

_EDGE: Final = 5
_GOAL_HEIGHT: Final = 28
_STAGE_HEIGHT: Final = 18
_WORD_GAP: Final = 6
_ICONS_IN_A_ROW: Final = 5
_ICONS_APART: Final = 34
_QUEUE_INDENT: Final = 2
_ICON_SIZE: Final = 30
_TWIST_ICON_SIZE: Final = 22
_BEST_HEIGHT: Final = 32


def paint_stage_card(canvas: Canvas, facts: Facts, roomy: bool) -> Box:
    """Paint the card and return its box. With room, it shows the queue and the best score too."""
    box = Box(right_column(canvas), MARGIN, CARD_WIDTH, CARD_HEIGHT)
    in_full = roomy and facts.best > 0
    if in_full:
        box = box._replace(height=CARD_HEIGHT + _height_of_queue(facts) + _BEST_HEIGHT)
    inside = box.inset(CARD_PADDING, 0)
    if in_full and facts.queue:
        grid = _grid_of_queue(inside.x + _QUEUE_INDENT, box.y + CARD_HEIGHT, facts)
        paint_card(canvas, box, hole=grid)
        _paint_queue(canvas, grid, facts)
    else:
        paint_card(canvas, box)
    _paint_heading(canvas, inside, facts)
    if in_full:
        y = box.bottom - _BEST_HEIGHT / 2 - 1
        canvas.text(tr("BEST"), inside.x, y, SMALL, palette.FAINT)
        canvas.text(grouped(facts.best), inside.right, y, SMALL, align=RIGHT)
    return box


def _height_of_queue(facts: Facts) -> int:
    return ceil(len(facts.queue) / _ICONS_IN_A_ROW) * _ICONS_APART


def _paint_heading(canvas: Canvas, box: Box, facts: Facts) -> None:
    """The goal comes first. The stage's number and name, or its twist, are under it."""
    room = Layout(box)
    room.top(_EDGE)
    goal = Layout(room.top(_GOAL_HEIGHT))
    words, figure = facts.counter
    if figure:
        figure_box = goal.right(canvas.text_width(figure, BODY), _WORD_GAP)
        canvas.text(figure, figure_box.right, figure_box.middle_y, align=RIGHT)
    canvas.label(words, goal.rest, MEDIUM, palette.GOLD, LEFT)

    line = room.top(_STAGE_HEIGHT)
    if facts.twist:
        _paint_twist(canvas, line, facts.twist)
        return
    stage = f"{facts.title} · {facts.name}" if facts.name else facts.title
    if canvas.text_width(stage, TINY) > box.width:
        stage = facts.title
    canvas.label(stage, line, TINY, align=LEFT)


def _paint_twist(canvas: Canvas, box: Box, twist: str) -> None:
    room = Layout(box)
    icon = room.left(_TWIST_ICON_SIZE, _WORD_GAP)
    canvas.icon(icon_or(f"twist_{twist}", "grenade"), *icon.middle, _TWIST_ICON_SIZE)
    canvas.label(lore.title_of(lore.TWISTS, twist), room.rest, SMALL, align=LEFT)


def _grid_of_queue(left: float, top: float, facts: Facts) -> Box:
    return Box(left - 1, top - 1, _ICONS_IN_A_ROW * _ICONS_APART, _height_of_queue(facts))


def _paint_queue(canvas: Canvas, grid: Box, facts: Facts) -> None:
    """An icon for each enemy, in the order of their coming."""
    canvas.panel(grid.inset(-3, -2), palette.GHOST, cut=5)
    for index, kind in enumerate(facts.queue):
        row, column = divmod(index, _ICONS_IN_A_ROW)
        x = grid.x + (column + 0.5) * _ICONS_APART
        y = grid.y + (row + 0.5) * _ICONS_APART
        paint_enemy_icon(canvas, kind, x, y, _ICON_SIZE)
