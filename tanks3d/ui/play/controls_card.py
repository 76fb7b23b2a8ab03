"""The card that teaches the keys, or a pad's buttons, at the start of a game."""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from tanks3d.match.seating import Seating
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.names import seat_name
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import KEYBOARD_HALVES
from tanks3d.ui.scenes.hud.cards import CARD_WIDTH, paint_card
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.layout import Layout

Controls: TypeAlias = Sequence[tuple[str, Sequence[str]]]
"""What a player can do, such as "Drive", each with the actions that do it."""

_LEFT_PADDING: Final = 12
_PADDING: Final = 6
_LINE_HEIGHT: Final = 28


class Row(NamedTuple):
    meaning: str
    keys: Sequence[str]
    """The labels of keys or buttons."""


def control_rows(app: App, seating: Seating, own: Controls, shared: Controls) -> list[Row]:
    """The card's rows. `own` is what each player does, and starts with driving."""
    pad = app.devices.pad_in_use
    in_hand = pad.name if pad else KEYBOARD_HALVES[0]
    if len(seating.here) > 1:
        rows = _rows_for_several(app, seating, own)
    else:
        rows = _rows_on(app, in_hand, own)
        if not pad:
            rows.insert(1, _other_driving_keys(app, own))
    return rows + _rows_on(app, in_hand, shared)


def _rows_on(app: App, device: str, controls: Controls) -> list[Row]:
    return [
        Row(tr(meaning), prompts.on_device(app.devices, app.settings, device, *actions))
        for meaning, actions in controls
    ]


def _other_driving_keys(app: App, own: Controls) -> Row:
    """A lone player may also drive with the second half of the keyboard."""
    other_half = KEYBOARD_HALVES[1]
    _, driving = own[0]
    bound = [action for action in driving if f"{other_half}_{action}" in app.settings.keys]
    return Row(tr("or"), prompts.on_keys(app.devices, app.settings, other_half, *bound))


def _rows_for_several(app: App, seating: Seating, own: Controls) -> list[Row]:
    """Each player's controls, under their seat's name. More than two get a single row each."""
    rows = []
    for seat in seating.here:
        device = seating.devices.device_of(seat, app.devices.pads.plugged)
        if not device:
            continue
        theirs = _rows_on(app, device, own)
        if len(seating.here) > 2:
            rows.append(Row(seat_name(seat), [key for row in theirs for key in row.keys]))
        else:
            driving, *others = theirs
            rows += [Row(seat_name(seat), driving.keys), *others]
    return rows


def paint_controls(canvas: Canvas, rows: Sequence[Row]) -> None:
    """Paint the card at the bottom left, for a HUD that has the sides of the window."""
    meanings_width = max(canvas.text_width(row.meaning, palette.SMALL) for row in rows)
    keys_width = max(widgets.keycaps_width(canvas, row.keys) for row in rows)
    keys_indent = _LEFT_PADDING + meanings_width + _PADDING
    width = max(keys_indent + keys_width + _PADDING, CARD_WIDTH)
    left_side = Layout(canvas.box.inset(palette.MARGIN)).left(width)
    box = Layout(left_side).bottom(len(rows) * _LINE_HEIGHT + 2 * _PADDING)

    paint_card(canvas, box)
    lines = Layout(box.inset(0, _PADDING))
    for row in rows:
        y = lines.top(_LINE_HEIGHT).middle_y
        canvas.text(row.meaning, box.x + _LEFT_PADDING, y, palette.SMALL, palette.FAINT)
        widgets.keycaps(canvas, row.keys, box.x + keys_indent, y)
