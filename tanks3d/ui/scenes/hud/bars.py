"""The bars of a battle's HUD: gauges of hits or progress, and the timers of power-ups."""

from collections.abc import Sequence
from typing import Final

from tanks3d.ui.scenes.gauges import Gauge
from tanks3d.ui.scenes.hud.cards import CARD_PADDING, paint_card
from tanks3d.ui.scenes.hud.chips import Chips
from tanks3d.ui.scenes.hud.facts import Timer
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, rows

_EDGE: Final = 4
"""Above the first gauge and below the last."""
_GAUGE_HEIGHT: Final = 30
_TALL_GAUGE: Final = 40
"""A gauge that is given more height than this has larger letters and a thicker bar."""
_THIN_BAR: Final = 6
_THICK_BAR: Final = 12
_NOTCH_WIDTH: Final = 2
_WORD_GAP: Final = 6
_TIMER_ICON_SIZE: Final = 28


def height_of_gauges(count: int) -> float:
    return 2 * _EDGE + count * _GAUGE_HEIGHT


def paint_gauges(canvas: Canvas, box: Box, gauges: Sequence[Gauge], chips: Chips) -> None:
    paint_card(canvas, box)
    for row, gauge in zip(rows(box.inset(CARD_PADDING, _EDGE), len(gauges)), gauges, strict=True):
        _paint_gauge(canvas, row, gauge, chips)


def _paint_gauge(canvas: Canvas, box: Box, gauge: Gauge, chips: Chips) -> None:
    """Its words stand on the middle of the box, and its bar hangs just under that."""
    is_tall = box.height > _TALL_GAUGE
    size = palette.MEDIUM if is_tall else palette.TINY
    y = box.middle_y - 0.45 * size
    room_for_label = box.width - canvas.text_width(gauge.remark, size) - _WORD_GAP
    canvas.text(gauge.label, box.x, y, size, gauge.tint, width=room_for_label)
    canvas.text(gauge.remark, box.right, y, size, align=RIGHT)

    bar = Box(box.x, box.middle_y + 4, box.width, _THICK_BAR if is_tall else _THIN_BAR)
    widgets.meter(canvas, bar, gauge.share, gauge.tint)
    chips.note(gauge.label, bar, gauge.share)
    for notch in range(1, gauge.notches):
        x = bar.x + bar.width * notch / gauge.notches
        notch_box = Box(x - _NOTCH_WIDTH / 2, bar.y, _NOTCH_WIDTH, bar.height)
        canvas.panel(notch_box, palette.PANEL, cut=0)


def paint_timer(canvas: Canvas, box: Box, timer: Timer) -> None:
    """Its icon is beside its bar in a wide box, and above it in an upright one."""
    if box.width > box.height:
        room = Layout(box.inset(CARD_PADDING, 0))
        icon = room.left(24, gap=12)
        bar = room.rest.centred(height=_THIN_BAR)
    else:
        room = Layout(box.inset(6, 8))
        icon = room.top(_TIMER_ICON_SIZE)
        bar = room.bottom(_THIN_BAR)
    paint_card(canvas, box)
    canvas.icon(timer.icon, *icon.middle, _TIMER_ICON_SIZE)
    widgets.meter(canvas, bar, timer.share, timer.tint)
