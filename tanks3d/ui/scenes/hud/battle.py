"""Where the cards of a battle's HUD go: down the sides, along the top, or in each pane."""

from collections.abc import Sequence
from typing import Final

from tanks3d.text import tr
from tanks3d.ui.scenes.hud.bars import height_of_gauges, paint_gauges, paint_timer
from tanks3d.ui.scenes.hud.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GAP,
    paint_card,
    pane_boxes,
    right_column,
)
from tanks3d.ui.scenes.hud.chips import Chips
from tanks3d.ui.scenes.hud.facts import Facts
from tanks3d.ui.scenes.hud.player_card import paint_player_card
from tanks3d.ui.scenes.hud.stage_card import paint_stage_card
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, columns
from tanks3d.ui.toolkit.palette import MARGIN, SMALL

_MOST_GAUGES_IN_A_COLUMN: Final = 4
_MOST_GAUGES_IN_THE_STRIP: Final = 2
_NARROWEST_GAUGES: Final = 210
_WIDEST_GAUGES: Final = 320
_MOST_TIMERS: Final = 2
_UPRIGHT_TIMER_WIDTH: Final = 42
_TIMER_HEIGHT: Final = 34
_NARROWEST_CARD: Final = 120
ALARM_HEIGHT: Final = 36


def paint(canvas: Canvas, facts: Facts, roomy: bool, riders: Sequence[int], chips: Chips) -> Layout:
    """A `roomy` HUD has the sides of the window. `riders` are the seats that have a pane each.

    What has no room at the top is piled up in the first pane's bottom left corner, where it hides
    nothing that is ahead of a rider. Returns the room that is left above that pile.
    """
    stage_card = paint_stage_card(canvas, facts, roomy)
    first_pane = pane_boxes(canvas, len(riders))[0]
    corner = Layout(Box(MARGIN, 0, CARD_WIDTH, first_pane.height - GAP))
    if len(riders) > 1:
        _paint_panes(canvas, facts, corner, riders, chips)
    elif roomy:
        _paint_columns(canvas, facts, stage_card, chips)
    else:
        _paint_strip(canvas, facts, stage_card, corner, chips)
    return corner


def paint_alarm(canvas: Canvas, top: float) -> None:
    box = Box(MARGIN, top, CARD_WIDTH, ALARM_HEIGHT)
    paint_card(canvas, box, palette.DANGER)
    room = Layout(box.inset(6, 0))
    canvas.icon("base", *room.left(38).middle, size=28)
    words = room.rest
    canvas.text(
        tr("BASE UNDER FIRE"), words.x, words.middle_y, SMALL, palette.DANGER, width=words.width
    )


def _paint_panes(
    canvas: Canvas, facts: Facts, corner: Layout, riders: Sequence[int], chips: Chips
) -> None:
    """Each rider's card is at the top of their own pane, and the gauges are beside the first."""
    panes = pane_boxes(canvas, len(riders))
    riding = [card for card in facts.cards if card.seat in riders]
    others = [card for card in facts.cards if card.seat not in riders]
    for pane, card in zip(panes, riding, strict=False):
        is_bottom_right = pane.x > 0 and pane.y > 0  # whose top left corner the map covers
        left = right_column(canvas) if is_bottom_right else pane.x + MARGIN
        paint_player_card(canvas, Box(left, pane.y + MARGIN, CARD_WIDTH, CARD_HEIGHT), card)
    for card in reversed(others):
        paint_player_card(canvas, corner.bottom(CARD_HEIGHT, GAP), card)
    _paint_timers_in_corner(canvas, facts, corner)

    if gauges := facts.gauges[:_MOST_GAUGES_IN_THE_STRIP]:
        strip = Layout(Layout(panes[0].inset(MARGIN)).top(CARD_HEIGHT))
        strip.left(CARD_WIDTH, GAP)
        paint_gauges(canvas, strip.right(min(strip.rest.width, _WIDEST_GAUGES)), gauges, chips)


def _paint_columns(canvas: Canvas, facts: Facts, stage_card: Box, chips: Chips) -> None:
    """The players are down the left. The gauges and the timers are under the stage's card."""
    left = Layout(Box(MARGIN, MARGIN, CARD_WIDTH, canvas.height))
    for card in facts.cards:
        paint_player_card(canvas, left.top(CARD_HEIGHT, GAP), card)
    right = Layout(Box(stage_card.x, stage_card.bottom + GAP, CARD_WIDTH, canvas.height))
    if gauges := facts.gauges[:_MOST_GAUGES_IN_A_COLUMN]:
        paint_gauges(canvas, right.top(height_of_gauges(len(gauges)), GAP), gauges, chips)
    for timer in facts.timers:
        paint_timer(canvas, right.top(_TIMER_HEIGHT, GAP), timer)


def _paint_timers_in_corner(canvas: Canvas, facts: Facts, corner: Layout) -> None:
    if facts.timers:
        boxes = columns(corner.bottom(_TIMER_HEIGHT, GAP), _MOST_TIMERS, GAP)
        for box, timer in zip(boxes, facts.timers, strict=False):
            paint_timer(canvas, box, timer)


def _paint_strip(
    canvas: Canvas, facts: Facts, stage_card: Box, corner: Layout, chips: Chips
) -> None:
    """All in one row: the players, the gauges, the timers, and the stage's card at its end."""
    gauges = facts.gauges[:_MOST_GAUGES_IN_THE_STRIP]
    room = Layout(Box(MARGIN, MARGIN, stage_card.x - GAP - MARGIN, CARD_HEIGHT))
    room_for_players = room.rest.width
    if gauges:
        room_for_players -= _NARROWEST_GAUGES + GAP

    # Room is taken for every timer, so that nothing moves as they come and go.
    timers_width = _MOST_TIMERS * (_UPRIGHT_TIMER_WIDTH + GAP)
    if room_for_players - timers_width >= len(facts.cards) * (_NARROWEST_CARD + GAP):
        room_for_players -= timers_width
        boxes = [room.right(_UPRIGHT_TIMER_WIDTH, GAP) for _ in range(_MOST_TIMERS)]
        for box, timer in zip(boxes, facts.timers, strict=False):
            paint_timer(canvas, box, timer)
    else:
        _paint_timers_in_corner(canvas, facts, corner)

    card_width = min(room_for_players / len(facts.cards) - GAP, CARD_WIDTH)
    for card in facts.cards:
        paint_player_card(canvas, room.left(card_width, GAP), card)

    if gauges:  # as near to the middle of the window as they can be
        free = room.rest
        width = min(free.width, _WIDEST_GAUGES)
        x = min(max((canvas.width - width) / 2, free.x), free.right - width)
        paint_gauges(canvas, Box(x, free.y, width, free.height), gauges, chips)
