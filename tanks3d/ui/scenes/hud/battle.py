"""Painting the battle's HUD: down the sides, along the top, or in the panes of a split screen."""

from collections.abc import Sequence
from typing import Final

from tanks3d.text import grouped, tr
from tanks3d.ui.scenes.gauges import Gauge
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT, CARD_WIDTH, GAP, pane_boxes
from tanks3d.ui.scenes.hud.facts import Card, Facts, Timer
from tanks3d.ui.scenes.kinds import paint_enemy_icon, paint_upgrade_icon
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.palette import MARGIN, SMALL, tint
from tanks3d.view.entities.tank_model import PLAYER_PAINT

_MOST_GAUGES: Final = 4
_GAUGES_WIDTH: Final = 210, 440
"""The least and the most, in the strip."""
_TIMER_WIDTH: Final = 50
_NARROW: Final = 170
"""A card that is narrower shows only the stars that have been won."""


def paint(canvas: Canvas, shown: Facts, roomy: bool, riders: Sequence[int]) -> None:
    """`riders` are the seats that have a pane each."""
    corner = _stage_card(canvas, shown, roomy)
    if not roomy and len(riders) < 2:
        _strip(canvas, shown, corner.x - GAP)
        return
    panes = pane_boxes(canvas, max(len(riders), 1))
    in_order = sorted(shown.cards, key=lambda card: card.seat not in riders)
    for index, card in enumerate(in_order):
        row, pane = index // len(panes), panes[index % len(panes)]
        top = pane.y + MARGIN + row * (CARD_HEIGHT + GAP)
        left = corner.x if pane.x and pane.y else pane.x + MARGIN  # the map is in the middle
        _player_card(canvas, Box(left, top, CARD_WIDTH, CARD_HEIGHT), card)
    box = corner
    if gauges := shown.gauges[:_MOST_GAUGES]:
        box = Box(box.x, box.bottom + GAP, CARD_WIDTH, 12 + 38 * len(gauges))
        _gauges(canvas, box, gauges)
    for timer in shown.timers:
        box = Box(box.x, box.bottom + GAP, CARD_WIDTH, 38)
        _timer(canvas, box, timer)


def paint_alarm(canvas: Canvas, box: Box) -> None:
    widgets.card(canvas, box, palette.DANGER)
    canvas.icon("base", box.x + 28, box.y + 25, 32)
    x, y, width = box.x + 50, box.y + 25, box.width - 56
    canvas.text(tr("BASE UNDER FIRE"), x, y, SMALL, palette.DANGER, width=width)


def _strip(canvas: Canvas, shown: Facts, right: float) -> None:
    """Room is kept for both timers, so that nothing moves as they come and go."""
    gauges, count = shown.gauges[:2], len(shown.cards)
    room = right - MARGIN - 2 * (_TIMER_WIDTH + GAP) * (canvas.width > 1200 or not gauges)
    pitch = min((room - (_GAUGES_WIDTH[0] + GAP) * bool(gauges)) / count, CARD_WIDTH + GAP)
    for index, card in enumerate(shown.cards):
        _player_card(canvas, Box(MARGIN + index * pitch, MARGIN, pitch - GAP, CARD_HEIGHT), card)
    if gauges:
        width = min(room - count * pitch, _GAUGES_WIDTH[1])
        x = min(max((canvas.width - width) / 2, MARGIN + count * pitch), MARGIN + room - width)
        _gauges(canvas, Box(x, MARGIN, width, CARD_HEIGHT), gauges)
    for index, timer in enumerate(shown.timers):
        if MARGIN + room < right:
            x = right - _TIMER_WIDTH - index * (_TIMER_WIDTH + GAP)
            _timer(canvas, Box(x, MARGIN, _TIMER_WIDTH, CARD_HEIGHT), timer)
        else:
            top = MARGIN + CARD_HEIGHT + GAP + index * (38 + GAP)
            _timer(canvas, Box(right + GAP + CARD_WIDTH - 110, top, 110, 38), timer)


def _stage_card(canvas: Canvas, shown: Facts, roomy: bool) -> Box:
    rows, in_full = -(-len(shown.queue) // 5), roomy and shown.best
    height = CARD_HEIGHT + (rows * 34 + 36 if in_full else 0)
    box = Box(canvas.width - MARGIN - CARD_WIDTH, MARGIN, CARD_WIDTH, height)
    widgets.card(canvas, box, palette.DANGER)
    left, right, (label, figure) = box.x + 14, box.right - 14, shown.counter
    y, size = (23, SMALL) if shown.name else (31, 26)
    canvas.text(shown.title, left, box.y + y, size, palette.DANGER, width=right - left)
    canvas.text(shown.name, left, box.y + 43, SMALL, width=right - left)
    spare = right - left - canvas.text_width(figure, palette.BODY) - 6
    canvas.text(label, left, box.y + 66, SMALL, palette.FAINT, width=spare)
    canvas.text(figure, right, box.y + 66, align=RIGHT)
    if in_full:
        canvas.panel(Box(left - 4, box.y + CARD_HEIGHT - 3, 176, rows * 34 + 4), palette.GHOST, 5)
        for index, kind in enumerate(shown.queue):
            at = left + 16 + index % 5 * 34, box.y + CARD_HEIGHT + 16 + index // 5 * 34
            paint_enemy_icon(canvas, kind, *at, 30)
        canvas.text(tr("BEST"), left, box.bottom - 19, SMALL, palette.FAINT)
        canvas.text(grouped(shown.best), right, box.bottom - 19, SMALL, align=RIGHT)
    return box


def _timer(canvas: Canvas, box: Box, timer: Timer) -> None:
    if box.width > box.height:
        icon, bar = (box.x + 26, box.middle[1]), Box(box.x + 50, box.y + 14, box.width - 64, 10)
    else:
        icon, bar = (box.middle[0], box.y + 32), Box(box.x + 8, box.y + 60, box.width - 16, 10)
    canvas.panel(box)
    canvas.icon(timer.icon, *icon, 30)
    widgets.meter(canvas, bar, timer.share, timer.tint)


def _gauges(canvas: Canvas, box: Box, gauges: Sequence[Gauge]) -> None:
    canvas.panel(box)
    pitch = (box.height - 12) / len(gauges)
    size, thickness = (palette.BODY, 20) if pitch > 60 else (SMALL, 10)
    for index, gauge in enumerate(gauges):
        middle = box.y + 6 + (index + 0.5) * pitch
        bar = Box(box.x + 14, middle + 4, box.width - 28, thickness)
        y, spare = middle - 0.45 * size, bar.width - canvas.text_width(gauge.remark, size) - 6
        canvas.text(gauge.label, bar.x, y, size, gauge.tint, width=spare)
        canvas.text(gauge.remark, bar.right, y, size, align=RIGHT)
        widgets.meter(canvas, bar, gauge.share, gauge.tint)
        for notch in range(1, gauge.notches):
            x = bar.x + bar.width * notch / gauge.notches
            canvas.panel(Box(x - 1.5, bar.y, 3, thickness), palette.PANEL, 0)


def _player_card(canvas: Canvas, box: Box, card: Card) -> None:
    accent = palette.PLAYERS[card.colour] if card.playing else palette.GHOST
    widgets.card(canvas, box, accent)
    left, right, wide = box.x + 14, box.right - 14, box.width >= _NARROW
    score, size = grouped(card.score), 26 if wide and len(card.name) <= 4 else palette.BODY
    spare = max(right - left - canvas.text_width(score, size) - 6, 0.4 * (right - left))
    canvas.text(card.name, left, box.y + 27, tint=accent, width=spare)
    taken = min(canvas.text_width(card.name, palette.BODY), spare) + 6
    canvas.text(score, right, box.y + 27, size, align=RIGHT, width=right - left - taken)
    y, paint = box.y + 58, tint(PLAYER_PAINT[card.colour]) if card.playing else palette.GHOST
    canvas.icon(f"player{min(card.stars, 3)}", box.x + 28, y, 30, paint)
    if card.rounds:
        won, needed = card.rounds
        pitch = min(18, (right - left) / 2.4 / needed)
        for number in range(needed):
            pip = Box(right - pitch * (needed - number) + 2, y - pitch / 2 + 1, *[pitch - 2] * 2)
            canvas.panel(pip, palette.GOLD if number < won else palette.GHOST, pitch)
        right -= pitch * needed + 2
    elif wide:
        for star in range(3):
            canvas.icon("star" if star < card.stars else "no_star", right - 56 + 23 * star, y, 24)
        right -= 68
    elif card.stars:
        for star in range(min(card.stars, 3)):
            canvas.icon("star", right - 6 - 9 * star, y, 20)
        right -= 9 * min(card.stars, 3) + 6
    for _ in range(min(card.plates, 2) * card.playing):
        paint_upgrade_icon(canvas, "plating", right - 9, y, 20)
        right -= 9
    ink = palette.TEXT if card.playing else palette.FAINT
    room = right - box.x - 48
    standing = card.standing if room > 44 else card.standing.split()[-1]  # of a team, its number
    canvas.text(standing, box.x + 48, y, tint=ink, width=max(room, 22))
    if card.shield:
        widgets.meter(
            canvas, Box(left, box.bottom - 9, box.width - 28, 4), card.shield, palette.SHIELD
        )
