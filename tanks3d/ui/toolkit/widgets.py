"""Pieces of interface that several screens paint."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from tanks3d.rules.game import AnyLevel
from tanks3d.text import trc
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import CENTRE, LEFT, MOST_SHRUNK, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import BODY, HEADING, MARGIN, SMALL, Tint

HEADER: Final = 68
"""The height of a dialog's title, with the room around it."""
PADDING: Final = 24
"""The room between a dialog's edge and what it holds."""
_TITLE_LINE: Final = 37
"""From a dialog's top to the middle of its title."""
_TITLE_PADDING: Final = 20

_BANNER_SIZE: Final = 46

_LINE_SPACING: Final = 1.35
_EVEN_LINES_WIDTH: Final = 0.8
"""The share of a paragraph's width at which its lines are broken, if that makes no more of them."""

_NOTICE_LINE_HEIGHT: Final = 21
_MOST_NOTICE_LETTERS: Final = 600

_KEYCAP_HEIGHT: Final = 24
_KEYCAP_PADDING: Final = 7
_NARROWEST_KEYCAP: Final = 26
_KEYCAP_GAP: Final = 3
_HINTS_HEIGHT: Final = 32

_PORTRAIT_START: Final = 200
_PORTRAIT_SPEED: Final = 40
"""Degrees a second."""
_PORTRAIT_LEAD: Final = 30


def name_to_show(level: AnyLevel) -> str:
    """A level's name, or nothing if it is a mere number, which would only repeat the stage's."""
    return "" if level.name.isdigit() else trc("stage", level.name)


def card(canvas: Canvas, box: Box, accent: Tint = palette.GOLD) -> None:
    """Paint a see-through panel with a stripe of colour along its top."""
    canvas.panel(box, palette.DARK_GLASS)
    stripe = Layout(box).top(3).inset(8, 0)  # between the cut corners
    canvas.panel(stripe, accent, cut=0)


def dialog_height(room_height: float) -> float:
    """How tall a dialog must be to leave that much room under its title."""
    return HEADER + room_height + PADDING


def dialog(canvas: Canvas, title: str, box: Box, accent: Tint = palette.GOLD) -> Box:
    """Paint a card with a title, and return the room that is left under the title."""
    card(canvas, box, accent)
    title_width = box.width - 2 * _TITLE_PADDING
    title_y = box.y + _TITLE_LINE
    canvas.text(title.upper(), box.middle_x, title_y, HEADING, accent, CENTRE, title_width)
    return dialog_room(box)


def dialog_room(box: Box) -> Box:
    """The room that a dialog in this box leaves under its title."""
    room = Layout(box.inset(PADDING, 0))
    room.top(HEADER)
    room.bottom(PADDING)
    return room.rest


def choice_panel(canvas: Canvas, box: Box, lit: bool) -> Tint:
    """Paint the panel of a choice, which is `lit` under the cursor. Returns the tint for text."""
    canvas.panel(box, palette.GOLD if lit else palette.BUTTON, cut=6)
    return palette.INK if lit else palette.TEXT


def portrait_turn(now: float, seat: int) -> float:
    """The angle in degrees of a seat's slowly turning tank, a little ahead of the one before."""
    return _PORTRAIT_START + now * _PORTRAIT_SPEED + seat * _PORTRAIT_LEAD


def button(
    canvas: Canvas, box: Box, label: str, click: Callable[[], object], lit: bool = False
) -> None:
    """Paint a small button for the mouse alone: the cursor never comes to it."""
    canvas.panel(box, palette.GOLD if lit else palette.BUTTON, cut=5)
    canvas.label(label, box.inset(4, 0), SMALL, palette.INK if lit else palette.TEXT)
    canvas.hotspot(box, click)


def meter(canvas: Canvas, box: Box, share: float, tint: Tint) -> None:
    """Paint a bar that is filled from the left, by a `share` from 0 to 1."""
    share = min(max(share, 0), 1)
    canvas.panel(box, palette.BUTTON, cut=0)
    canvas.panel(Layout(box).left(box.width * share), tint, cut=0)


def paragraph(
    canvas: Canvas, text: str, box: Box, size: float = SMALL, tint: Tint = palette.FAINT
) -> None:
    """Write centred lines, which are made smaller, and at last cut short, to fit the box."""
    smallest = size * MOST_SHRUNK
    lines = canvas.wrapped(text, size, box.width)
    while len(lines) > _most_lines(box, size) and size - 1 >= smallest:
        size -= 1
        lines = canvas.wrapped(text, size, box.width)

    most = _most_lines(box, size)
    if len(lines) > most:
        canvas.cut_short.append(text)
        lines = lines[:most]
        lines[-1] += "…"
    elif len(lines) > 1:
        even_lines = canvas.wrapped(text, size, box.width * _EVEN_LINES_WIDTH)
        if len(even_lines) == len(lines):
            lines = even_lines  # so that the last is not a lone word

    line_height = size * _LINE_SPACING
    for index, line in enumerate(lines):
        canvas.text(line, box.middle_x, box.y + (index + 0.5) * line_height, size, tint, CENTRE)


def _most_lines(box: Box, size: float) -> int:
    return max(int(box.height / (size * _LINE_SPACING)), 1)


def pill(canvas: Canvas, text: str, y: float, tint: Tint = palette.TEXT) -> None:
    """Paint one line on a panel of its own, centred across the window at the height `y`."""
    padding = 20
    height = 38
    width = canvas.text_width(text, BODY) + 2 * padding
    canvas.panel(_centred_at(canvas, y, width, height), palette.GLASS)
    canvas.text(text, canvas.width / 2, y, BODY, tint, CENTRE)


def banner(
    canvas: Canvas, title: str, subtitle: str, y: float, accent: Tint = palette.GOLD
) -> None:
    """Paint a large announcement, centred across the window at the height `y`."""
    padding = 44
    widest = 880
    title_height = 78
    subtitle_drop = 42
    height = 106 if subtitle else 76
    text_width = max(canvas.text_width(title, _BANNER_SIZE), canvas.text_width(subtitle, BODY))
    width = min(text_width + 2 * padding, widest)
    box = _centred_at(canvas, y, width, height)
    card(canvas, box, accent)
    title_box = Layout(box.inset(_TITLE_PADDING, 0)).top(title_height)
    canvas.label(title, title_box, _BANNER_SIZE, accent)
    canvas.label(subtitle, title_box.moved(down=subtitle_drop))


def _centred_at(canvas: Canvas, y: float, width: float, height: float) -> Box:
    return Box(0, y, canvas.width, 0).centred(width, height)


def notice(canvas: Canvas, message: str, accent: Tint, top: float, widest: float = 760) -> float:
    """Paint a message on a card, centred across the window. Returns the card's bottom."""
    side_padding = 21
    end_padding = 10
    first_line = 22
    lines = canvas.wrapped(message[:_MOST_NOTICE_LETTERS], SMALL, widest)
    width = max(canvas.text_width(line, SMALL) for line in lines) + 2 * side_padding
    height = len(lines) * _NOTICE_LINE_HEIGHT + 2 * end_padding
    box = Box(0, top, canvas.width, height).centred(width)
    card(canvas, box, accent)
    for index, line in enumerate(lines):
        y = box.y + first_line + index * _NOTICE_LINE_HEIGHT
        canvas.text(line, box.middle_x, y, SMALL, align=CENTRE)
    return box.bottom


def _keycap_width(canvas: Canvas, label: str) -> float:
    return max(canvas.text_width(label, SMALL) + 2 * _KEYCAP_PADDING, _NARROWEST_KEYCAP)


def keycaps_width(canvas: Canvas, labels: Iterable[str]) -> float:
    return sum(_keycap_width(canvas, label) + _KEYCAP_GAP for label in labels)


def keycaps(canvas: Canvas, labels: Iterable[str], x: float, y: float) -> float:
    """Paint pictures of keys in a row that starts at `x`. Returns where the row ends."""
    for label in labels:
        box = Box(x, y - _KEYCAP_HEIGHT / 2, _keycap_width(canvas, label), _KEYCAP_HEIGHT)
        canvas.panel(box, palette.TEXT, cut=3)
        canvas.text(label, *box.middle, SMALL, palette.INK, CENTRE)
        x = box.right + _KEYCAP_GAP
    return x


def key_buttons(
    canvas: Canvas, row: Box, buttons: Sequence[tuple[str, str, Callable[[], object]]]
) -> None:
    """Paint a row of buttons, each given as its key, its label and what it does.

    Each gets the width that its text needs, and an equal share of what is left.
    """
    padding = 8
    gap = 4
    needs = [
        _keycap_width(canvas, key) + canvas.text_width(label, SMALL) + 2 * padding
        for key, label, _ in buttons
    ]
    spare = (row.width - sum(needs)) / len(buttons)
    room = Layout(row)
    for (key, label, click), need in zip(buttons, needs, strict=True):
        box = room.left(need + spare - gap, gap)
        canvas.panel(box, palette.BUTTON, cut=5)
        canvas.hotspot(box, click)
        inside = Layout(box)
        inside.left(_KEYCAP_GAP + max(spare, 0) / 2)
        key_box = inside.left(keycaps_width(canvas, [key]), gap=2)
        keycaps(canvas, [key], key_box.x, key_box.middle_y)
        canvas.label(label, inside.rest, SMALL, align=LEFT)


def hints(canvas: Canvas, parts: Sequence[tuple[Sequence[str], str]]) -> None:
    """Paint a strip along the window's bottom. Each part is some keys, and what they do."""
    after_keys = 4
    after_meaning = 18
    widths = [
        keycaps_width(canvas, keys) + after_keys + canvas.text_width(meaning, SMALL) + after_meaning
        for keys, meaning in parts
    ]
    padding = 12
    width = sum(widths) + 8  # the last part's own gap is the rest of the padding
    strip = Layout(canvas.box.inset(0, MARGIN / 2)).bottom(_HINTS_HEIGHT).centred(width)
    canvas.panel(strip, palette.GLASS, cut=6)
    room = Layout(strip.inset(padding, 0))
    for (keys, meaning), part_width in zip(parts, widths, strict=True):
        box = room.left(part_width)
        keys_end = keycaps(canvas, keys, box.x, box.middle_y)
        canvas.text(meaning, keys_end + after_keys, box.middle_y, SMALL, palette.FAINT)
