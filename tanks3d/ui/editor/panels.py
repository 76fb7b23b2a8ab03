"""Painting what surrounds the editor's field: a panel at each side, a heading and hints."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Final, NamedTuple

from tanks3d.rules.battle.data.catalogue import ENEMIES
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.text import phrase, tr
from tanks3d.ui.editor.brush import INKS, Brush
from tanks3d.ui.editor.draft import MARKERS
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.ui.toolkit.palette import SMALL, Tint, tint
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tanks3d.view.render.colours import rgb
from tanks3d.view.terrain.looks import look_named

PANEL_WIDTH: Final = 186
INK_KEYS: Final = "0123456789-[]"
"""For the first inks. Any others are reached by clicking or by stepping through them."""
_MOUSE_HINTS: Final = {
    "mouse1 space": phrase("Paint"), "mouse3 delete": phrase("Erase"), "wheel": phrase("Zoom"),
}  # fmt: skip
_PAD_HINTS: Final = {
    "a": phrase("Paint"), "b": phrase("Erase"), "lb rb": phrase("Terrain"), "x": phrase("Tool"),
    "y": phrase("Size"), "back": phrase("Undo"), "start": phrase("Menu"),
}  # fmt: skip
_EDGE: Final = 8
_ROW: Final = 40
"""A button and its gap, unless there are too many to fit."""
_ROOM_FOR_HINTS: Final = 48
_ICONS: Final = {
    **{f"player {n + 1}": ("player0", tint(paint)) for n, paint in enumerate(PLAYER_PAINT)},
    "base": ("base", palette.PLAIN),
    "other base": ("base", palette.DANGER),
    "enemy spawn": ("basic", tint(rgb(ENEMIES["basic"].paint))),
    "power-up": ("star", palette.PLAIN),
    "convoy": ("convoy", palette.PLAIN),
    "goal": ("depot", palette.PLAIN),
}


class Tool(NamedTuple):
    key: str
    pad: str
    label: str
    run: Callable[[], object]


def paint_heading(canvas: Canvas, text: str, colour: Tint) -> None:
    box = Box(canvas.width / 2 - 240, _EDGE, 480, 36)
    canvas.panel(box)
    canvas.text(text, *box.middle, tint=colour, align=CENTRE, width=460)


def paint_hints(canvas: Canvas, devices: Devices) -> None:
    pad = devices.pad_in_use
    hints, label = (_PAD_HINTS, pad.label) if pad else (_MOUSE_HINTS, devices.key_label)
    widgets.hints(canvas, [([*map(label, keys.split())], tr(does)) for keys, does in hints.items()])


def paint_inks(canvas: Canvas, brush: Brush) -> None:
    renamed = goal_of(brush.draft.level).markers
    inks = [
        Tool(key, "", tr(WORDS[renamed.get(ink, ink)]), partial(setattr, brush, "ink", ink))
        for key, ink in zip_longest(INK_KEYS, INKS, fillvalue="")
    ]
    boxes = _paint_panel(canvas, _EDGE, inks, lit=INKS.index(brush.ink))
    for ink, box in zip(INKS, boxes, strict=True):
        x, y = box.right - 19, box.middle[1]
        if ink in MARKERS:
            icon, paint = _ICONS[renamed.get(ink, ink)]
            canvas.icon(icon, x, y, 28, paint)
        else:
            canvas.panel(Box(x - 11, y - 11, 22, 22), tint(look_named(ink).colour), 3)


def paint_tools(canvas: Canvas, tools: Sequence[Tool], key_label: Callable[[str], str]) -> None:
    labelled = [tool._replace(key=key_label(tool.key)) for tool in tools]
    _paint_panel(canvas, canvas.width - _EDGE - PANEL_WIDTH, labelled, lit=None)


def _paint_panel(canvas: Canvas, x: float, tools: Sequence[Tool], lit: int | None) -> list[Box]:
    """Returns where the buttons are."""
    pitch = min(_ROW, (canvas.height - 2 * _ROOM_FOR_HINTS) / len(tools))
    height = len(tools) * pitch + 12
    panel = Box(x, (canvas.height - height) / 2, PANEL_WIDTH, height)
    canvas.panel(panel)
    canvas.swallow_clicks(panel)
    boxes = []
    for row, tool in enumerate(tools):
        box = Box(x + 6, panel.y + 8 + row * pitch, PANEL_WIDTH - 12, pitch - 4)
        face, ink = (palette.GOLD, palette.INK) if row == lit else (palette.BUTTON, palette.TEXT)
        canvas.panel(box, face, 5)
        canvas.hotspot(box, tool.run)
        keys = [tool.key] if tool.key else []
        left = widgets.keycaps(canvas, keys, box.x + 5, box.middle[1]) + 4
        canvas.text(tool.label, left, box.middle[1], SMALL, ink, width=box.right - left)
        boxes.append(box)
    return boxes
