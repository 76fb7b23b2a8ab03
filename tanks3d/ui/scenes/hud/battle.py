"""Where the cards of a battle's HUD go: down the sides, along the top, or in each pane."""

from collections.abc import Sequence
from typing import Final

from tanks3d.text import tr
from tanks3d.ui.scenes.hud.bars import height_of_gauges, paint_gauges, paint_timer
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT, CARD_WIDTH, GAP, pane_boxes, right_column
from tanks3d.ui.scenes.hud.facts import Facts
from tanks3d.ui.scenes.hud.player_card import paint_player_card
from tanks3d.ui.scenes.hud.stage_card import paint_stage_card
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import MARGIN, SMALL

_MOST_GAUGES_IN_A_COLUMN: Final = 4
_MOST_GAUGES_IN_THE_STRIP: Final = 2
_NARROWEST_GAUGES: Final = 210
_WIDEST_GAUGES: Final = 440
_MOST_TIMERS: Final = 2
_UPRIGHT_TIMER_WIDTH: Final = 50
_HANGING_TIMER_WIDTH: Final = 110
_TIMER_HEIGHT: Final = 38
_WIDE_WINDOW: Final = 1200
"""A wider one has room in its strip for gauges and timers together."""
_ALARM_HEIGHT: Final = 46


def paint(canvas: Canvas, facts: Facts, roomy: bool, riders: Sequence[int]) -> None:
    """A `roomy` HUD has the sides of the window. `riders` are the seats that have a pane each."""
    stage_card = paint_stage_card(canvas, facts, roomy)
    if roomy or len(riders) > 1:
        _paint_players_in_panes(canvas, facts, riders)
        _paint_column(canvas, facts, stage_card)
    else:
        _paint_strip(canvas, facts, stage_card)


def paint_alarm(canvas: Canvas, top: float) -> None:
    box = Box(MARGIN, top, CARD_WIDTH, _ALARM_HEIGHT)
    widgets.card(canvas, box, palette.DANGER)
    room = Layout(box.inset(6, 0).moved(down=2))  # clear of the card's coloured edge
    canvas.icon("base", *room.left(44).middle, size=32)
    words = room.rest
    canvas.text(
        tr("BASE UNDER FIRE"), words.x, words.middle_y, SMALL, palette.DANGER, width=words.width
    )


def _paint_players_in_panes(canvas: Canvas, facts: Facts, riders: Sequence[int]) -> None:
    """Each rider's card is at the top of its own pane, and any others come in rows below."""
    panes = pane_boxes(canvas, max(len(riders), 1))
    riders_first = sorted(facts.cards, key=lambda card: card.seat not in riders)
    for index, card in enumerate(riders_first):
        row, pane_number = divmod(index, len(panes))
        pane = panes[pane_number]
        top = pane.y + MARGIN + row * (CARD_HEIGHT + GAP)
        is_bottom_right = pane.x > 0 and pane.y > 0  # whose top left corner the map covers
        left = right_column(canvas) if is_bottom_right else pane.x + MARGIN
        paint_player_card(canvas, Box(left, top, CARD_WIDTH, CARD_HEIGHT), card)


def _paint_column(canvas: Canvas, facts: Facts, stage_card: Box) -> None:
    """The gauges and the timers, under the stage's card."""
    room = Layout(Box(stage_card.x, stage_card.bottom + GAP, CARD_WIDTH, canvas.height))
    gauges = facts.gauges[:_MOST_GAUGES_IN_A_COLUMN]
    if gauges:
        paint_gauges(canvas, room.top(height_of_gauges(len(gauges)), GAP), gauges)
    for timer in facts.timers:
        paint_timer(canvas, room.top(_TIMER_HEIGHT, GAP), timer)


def _paint_strip(canvas: Canvas, facts: Facts, stage_card: Box) -> None:
    """All in one row: the players, the gauges, the timers, and the stage's card at its end."""
    gauges = facts.gauges[:_MOST_GAUGES_IN_THE_STRIP]
    room = Layout(Box(MARGIN, MARGIN, stage_card.x - GAP - MARGIN, CARD_HEIGHT))
    if canvas.width > _WIDE_WINDOW or not gauges:
        # Room is kept for every timer, so that nothing moves as they come and go.
        timer_boxes = [room.right(_UPRIGHT_TIMER_WIDTH, GAP) for _ in range(_MOST_TIMERS)]
    else:
        left = stage_card.right - _HANGING_TIMER_WIDTH
        below = Layout(Box(left, stage_card.bottom + GAP, _HANGING_TIMER_WIDTH, canvas.height))
        timer_boxes = [below.top(_TIMER_HEIGHT, GAP) for _ in range(_MOST_TIMERS)]

    room_for_players = room.rest.width
    if gauges:
        room_for_players -= _NARROWEST_GAUGES + GAP
    card_width = min(room_for_players / len(facts.cards) - GAP, CARD_WIDTH)
    for card in facts.cards:
        paint_player_card(canvas, room.left(card_width, GAP), card)

    if gauges:  # as near to the middle of the window as they can be
        free = room.rest
        width = min(free.width, _WIDEST_GAUGES)
        x = min(max((canvas.width - width) / 2, free.x), free.right - width)
        paint_gauges(canvas, Box(x, free.y, width, free.height), gauges)
    for box, timer in zip(timer_boxes, facts.timers, strict=False):
        paint_timer(canvas, box, timer)
