"""Pieces of interface that several screens paint."""

from collections.abc import Callable, Iterable, Sequence

from tanks3d.rules.game import AnyLevel
from tanks3d.text import trc
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, MOST_SHRUNK, Box, Canvas
from tanks3d.ui.toolkit.palette import BODY, HEADING, MARGIN, SMALL, Tint

HEADER = 68


def name_to_show(level: AnyLevel) -> str:
    """A level that is named by a mere number would only repeat the stage's."""
    return "" if level.name.isdigit() else trc("stage", level.name)


def card(canvas: Canvas, box: Box, accent: Tint = palette.GOLD) -> None:
    """A panel with a stripe of colour along its top."""
    canvas.panel(box)
    canvas.panel(Box(box.x + 8, box.y, box.width - 16, 3), accent, 0)


def dialog(canvas: Canvas, title: str, box: Box, accent: Tint = palette.GOLD) -> Box:
    """Returns the room left under the title."""
    card(canvas, box, accent)
    canvas.text(title.upper(), box.middle[0], box.y + 37, HEADING, accent, CENTRE, box.width - 40)
    inner = box.inset(24)
    return Box(inner.x, box.y + HEADER, inner.width, inner.bottom - box.y - HEADER)


def paragraph(
    canvas: Canvas, text: str, box: Box, size: float = SMALL, tint: Tint = palette.FAINT
) -> None:
    """Centred lines, made smaller, and at last cut short, to fit the box."""
    smallest = size * MOST_SHRUNK
    while True:
        lines, step = canvas.wrapped(text, size, box.width), size * 1.35
        if len(lines) <= (most := max(int(box.height / step), 1)) or size - 1 < smallest:
            break
        size -= 1
    if len(lines) > most:
        canvas.cut_short.append(text)
        lines[most - 1 :] = [f"{lines[most - 1]}…"]
    elif len(lines) > 1 and len(even := canvas.wrapped(text, size, box.width * 0.8)) == len(lines):
        lines = even  # so that the last is not a lone word
    for index, line in enumerate(lines):
        canvas.text(line, box.middle[0], box.y + (index + 0.5) * step, size, tint, CENTRE)


def pill(canvas: Canvas, text: str, y: float, tint: Tint = palette.TEXT) -> None:
    width = canvas.text_width(text, BODY) + 40
    canvas.panel(Box((canvas.width - width) / 2, y - 19, width, 38))
    canvas.text(text, canvas.width / 2, y, BODY, tint, CENTRE)


def notice(canvas: Canvas, message: str, accent: Tint, top: float, widest: float = 760) -> float:
    """Returns its bottom."""
    lines = canvas.wrapped(message[:600], SMALL, widest)
    width, height = max(canvas.text_width(line, SMALL) for line in lines) + 42, 21 * len(lines) + 20
    box = Box((canvas.width - width) / 2, top, width, height)
    card(canvas, box, accent)
    for index, line in enumerate(lines):
        canvas.text(line, box.middle[0], box.y + 22 + 21 * index, SMALL, align=CENTRE)
    return box.bottom


def _keycap_width(canvas: Canvas, label: str) -> float:
    return max(canvas.text_width(label, SMALL) + 14, 26)


def keycaps_width(canvas: Canvas, labels: Iterable[str]) -> float:
    return sum(_keycap_width(canvas, label) + 3 for label in labels)


def keycaps(canvas: Canvas, labels: Iterable[str], x: float, y: float) -> float:
    """Returns where the row ends."""
    for label in labels:
        box = Box(x, y - 12, _keycap_width(canvas, label), 24)
        canvas.panel(box, palette.TEXT, 3)
        canvas.text(label, *box.middle, SMALL, palette.INK, CENTRE)
        x = box.right + 3
    return x


def key_buttons(
    canvas: Canvas, row: Box, buttons: Sequence[tuple[str, str, Callable[[], object]]]
) -> None:
    """Each has a key, a label and what it does. They share the row by the width of their text."""
    needs = [
        _keycap_width(canvas, key) + canvas.text_width(text, SMALL) + 16 for key, text, _ in buttons
    ]
    x, spare = row.x, (row.width - sum(needs)) / len(buttons)
    for (key, label, click), need in zip(buttons, needs, strict=True):
        box = Box(x, row.y, need + spare - 4, row.height)
        canvas.panel(box, palette.BUTTON, 5)
        canvas.hotspot(box, click)
        left = keycaps(canvas, [key], x + 3 + max(spare, 0) / 2, box.middle[1]) + 2
        canvas.text(label, left, box.middle[1], SMALL, width=box.right - left)
        x += need + spare


def hints(canvas: Canvas, parts: Sequence[tuple[Sequence[str], str]]) -> None:
    """A strip along the bottom of keys and what they do."""
    widths = [
        keycaps_width(canvas, keys) + canvas.text_width(meaning, SMALL) + 22
        for keys, meaning in parts
    ]
    box = Box(
        (canvas.width - sum(widths)) / 2 - 4, canvas.height - MARGIN / 2 - 40, sum(widths) + 8, 40
    )
    canvas.panel(box)
    x, y = box.x + 12, box.middle[1]
    for (keys, meaning), width in zip(parts, widths, strict=True):
        canvas.text(meaning, keycaps(canvas, keys, x, y) + 4, y, SMALL, palette.FAINT)
        x += width


def button(
    canvas: Canvas, box: Box, label: str, click: Callable[[], object], lit: bool = False
) -> None:
    canvas.panel(box, palette.GOLD if lit else palette.BUTTON, 5)
    canvas.text(
        label, *box.middle, SMALL, palette.INK if lit else palette.TEXT, CENTRE, box.width - 8
    )
    canvas.hotspot(box, click)


def meter(canvas: Canvas, box: Box, share: float, tint: Tint) -> None:
    canvas.panel(box, palette.BUTTON, 0)
    canvas.panel(box._replace(width=box.width * min(max(share, 0), 1)), tint, 0)


def banner(
    canvas: Canvas, title: str, subtitle: str, y: float, accent: Tint = palette.GOLD
) -> None:
    height = 136 if subtitle else 104
    width = min(
        max(canvas.text_width(title, palette.HUGE), canvas.text_width(subtitle, HEADING)) + 120, 880
    )
    box = Box((canvas.width - width) / 2, y - height / 2, width, height)
    card(canvas, box, accent)
    canvas.text(title, box.middle[0], box.y + 53, palette.HUGE, accent, CENTRE, width - 40)
    canvas.text(subtitle, box.middle[0], box.y + 105, HEADING, align=CENTRE, width=width - 40)
