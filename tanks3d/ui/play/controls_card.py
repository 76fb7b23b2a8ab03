"""The card that teaches the keys, or a pad's buttons, at the start of a game."""

from collections.abc import Sequence

from tanks3d.match.seating import Seating
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.names import seat_name
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import KEYBOARD_HALVES
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT, CARD_WIDTH, GAP
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.palette import MARGIN

Rows = Sequence[tuple[str, Sequence[str]]]
"""Each meaning, with its actions or with their labels."""


def control_rows(app: App, seating: Seating, own: Rows, shared: Rows) -> Rows:
    """`own` is what each player does, and starts with driving."""
    devices, settings = app.devices, app.settings

    def rows(device: str, meanings: Rows) -> list[tuple[str, Sequence[str]]]:
        return [
            (tr(name), prompts.on_device(devices, settings, device, *does))
            for name, does in meanings
        ]

    in_hand = devices.pad_in_use.name if devices.pad_in_use else KEYBOARD_HALVES[0]
    if len(seating.here) > 1:
        card: list[tuple[str, Sequence[str]]] = []
        for seat in seating.here:
            if not (device := seating.devices.device_of(seat, devices.pads.plugged)):
                continue
            driving, *rest = rows(device, own)
            if len(seating.here) > 2:  # a row each, to leave room for their cards
                card.append(
                    (seat_name(seat), [*driving[1], *(key for _, keys in rest for key in keys)])
                )
            else:
                card += [(seat_name(seat), driving[1]), *rest]
    else:
        card = rows(in_hand, own)
        if not devices.pad_in_use:
            ways = [way for way in own[0][1] if f"{KEYBOARD_HALVES[1]}_{way}" in settings.keys]
            card.insert(
                1, (tr("or"), prompts.on_keys(devices, settings, KEYBOARD_HALVES[1], *ways))
            )
    return card + rows(in_hand, shared)


def paint_controls(canvas: Canvas, rows: Rows, roomy: bool, strip_is_free: bool) -> None:
    """Beside the field, or else in the HUD's strip, if need be over its cards: never on a tank."""
    indent = 24 + max(canvas.text_width(meaning, palette.SMALL) for meaning, _ in rows)
    width = max(
        indent + 10 + max(widgets.keycaps_width(canvas, keys) for _, keys in rows), CARD_WIDTH
    )
    lines, step, height = len(rows), 31, 31 * len(rows) + 20
    if roomy:
        box = Box(MARGIN, canvas.height - MARGIN - height, width, height)
    else:
        box = Box(MARGIN + CARD_WIDTH + GAP, MARGIN, 2 * width, CARD_HEIGHT)
        if not strip_is_free:
            box = Box(MARGIN, MARGIN, canvas.width - 2 * MARGIN - CARD_WIDTH - GAP, CARD_HEIGHT)
        lines, step = (2, 32) if (lines + 1) // 2 * width <= box.width else (3, 26)
    canvas.layer()
    canvas.panel(box)
    for index, (meaning, labels) in enumerate(rows):
        column, line = divmod(index, lines)
        x, y = box.x + column * width, box.middle[1] + step * (line - (lines - 1) / 2)
        canvas.text(meaning, x + 14, y, palette.SMALL, palette.FAINT)
        widgets.keycaps(canvas, labels, x + indent, y)
