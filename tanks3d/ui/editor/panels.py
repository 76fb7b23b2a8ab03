"""Painting what surrounds the editor's field: a panel at each side, a heading and hints."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Final, NamedTuple

from tanks3d.rules.battle.data.catalogue import ENEMIES
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.text import phrase, tr
from tanks3d.ui.editor.brush import FAMILIES, Brush
from tanks3d.ui.editor.markers import MARKERS, PLAYERS
from tanks3d.ui.library.swatches import paint_terrain
from tanks3d.ui.library.words import WORDS
from tanks3d.ui.platform.devices import Devices
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import BODY, SMALL, Tint, tint
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tanks3d.view.render.colours import rgb
from tanks3d.view.terrain.looks import look_named

PANEL_WIDTH: Final = 186
INK_KEYS: Final = "0123456789-[],./"
"""For the first inks. Any others are reached by clicking or by stepping through them."""
_MOUSE_HINTS: Final = (
    (("mouse1", "space"), phrase("Paint")),
    (("mouse3", "delete"), phrase("Erase")),
    (("wheel",), phrase("Zoom")),
)
_PAD_HINTS: Final = (
    (("a",), phrase("Paint")),
    (("b",), phrase("Erase")),
    (("lb", "rb"), phrase("Terrain")),
    (("x",), phrase("Tool")),
    (("y",), phrase("Size")),
    (("back",), phrase("Undo")),
    (("start",), phrase("Menu")),
)
_EDGE: Final = 8
"""Between the window's edge and a panel."""
_HEADING_WIDTH: Final = 480
_HEADING_HEIGHT: Final = 36
_WARNING_HEIGHT: Final = 38
_ROW: Final = 40
"""A button and its gap, unless there are too many to fit."""
_GAP: Final = 4
_ROOM_FOR_HINTS: Final = 48
_ICON_SIZE: Final = 28
_SWATCH_SIZE: Final = 22
_SAMPLE_WIDTH: Final = 38
"""The end of an ink's button, in which its icon or its colour is shown."""
_ICONS: Final = {
    **{name: ("player0", tint(paint)) for name, paint in zip(PLAYERS, PLAYER_PAINT, strict=False)},
    "base": ("base", palette.PLAIN),
    "other base": ("base", palette.DANGER),
    "enemy spawn": ("basic", tint(rgb(ENEMIES["basic"].paint))),
    "power-up": ("star", palette.PLAIN),
    "convoy": ("convoy", palette.PLAIN),
    "goal": ("depot", palette.PLAIN),
}
"""Each marker's icon and tint. A goal can give a marker another name, such as `convoy`."""


class Tool(NamedTuple):
    """A button on a panel, with the key and the pad's button, if any, that do the same."""

    key: str
    pad: str
    label: str
    run: Callable[[], object]


def paint_heading(canvas: Canvas, text: str, colour: Tint) -> None:
    box = Layout(canvas.box.inset(_EDGE)).top(_HEADING_HEIGHT).centred(_HEADING_WIDTH)
    canvas.panel(box)
    canvas.label(text, box.inset(10, 0), tint=colour)


def paint_warning(canvas: Canvas, text: str) -> None:
    """Say what is wrong with the level, in place of the hints."""
    padding = 20
    strip = Layout(canvas.box.inset(_EDGE)).bottom(_WARNING_HEIGHT)
    box = strip.centred(min(canvas.text_width(text, BODY) + 2 * padding, strip.width))
    canvas.panel(box)
    canvas.label(text, box.inset(padding / 2, 0), tint=palette.DANGER)


def paint_hints(canvas: Canvas, devices: Devices) -> None:
    """Say which keys do what, or which buttons if a pad is in use."""
    pad = devices.pad_in_use
    hints = _PAD_HINTS if pad else _MOUSE_HINTS
    label_of = pad.label if pad else devices.key_label
    parts = [([label_of(control) for control in controls], tr(does)) for controls, does in hints]
    widgets.hints(canvas, parts)


def paint_inks(canvas: Canvas, brush: Brush) -> None:
    """The left panel: the terrains and markers to paint with."""
    renamed = goal_of(brush.draft.level).markers
    inks = [brush.ink if brush.ink in family else family[0] for family in FAMILIES]
    buttons = []
    for row, (key, ink) in enumerate(zip_longest(INK_KEYS, inks, fillvalue="")):
        label = tr(WORDS[renamed.get(ink, ink)])
        if len(FAMILIES[row]) > 1:
            label = tr(look_named(ink).family)
        buttons.append(Tool(key, "", label, partial(brush.choose, FAMILIES[row])))
    column = Layout(canvas.box.inset(_EDGE)).left(PANEL_WIDTH)
    boxes = _paint_panel(canvas, column, buttons, lit=inks.index(brush.ink))
    for ink, box in zip(inks, boxes, strict=True):
        sample = Layout(box).right(_SAMPLE_WIDTH)
        if ink in MARKERS:
            icon, paint = _ICONS[renamed.get(ink, ink)]
            canvas.icon(icon, *sample.middle, _ICON_SIZE, paint)
        else:
            paint_terrain(canvas, ink, sample.centred(_SWATCH_SIZE, _SWATCH_SIZE))


def paint_tools(canvas: Canvas, tools: Sequence[Tool], key_label: Callable[[str], str]) -> None:
    """The right panel."""
    labelled = [tool._replace(key=key_label(tool.key)) for tool in tools]
    column = Layout(canvas.box.inset(_EDGE)).right(PANEL_WIDTH)
    _paint_panel(canvas, column, labelled, lit=None)


def _paint_panel(canvas: Canvas, column: Box, tools: Sequence[Tool], lit: int | None) -> list[Box]:
    """Paint a panel of buttons in the middle of a column, and return where the buttons are."""
    padding_x, padding_y = 6, 8
    pitch = min(_ROW, (canvas.height - 2 * _ROOM_FOR_HINTS) / len(tools))
    panel = column.centred(height=len(tools) * pitch - _GAP + 2 * padding_y)
    canvas.panel(panel)
    canvas.swallow_clicks(panel)
    room = Layout(panel.inset(padding_x, padding_y))
    boxes = [room.top(pitch - _GAP, gap=_GAP) for _ in tools]
    for row, (tool, box) in enumerate(zip(tools, boxes, strict=True)):
        _paint_button(canvas, tool, box, is_lit=row == lit)
    return boxes


def _paint_button(canvas: Canvas, tool: Tool, box: Box, is_lit: bool) -> None:
    canvas.panel(box, palette.GOLD if is_lit else palette.BUTTON, cut=5)
    canvas.hotspot(box, tool.run)
    room = Layout(box)
    room.left(5)
    keys = [tool.key] if tool.key else []
    after_keys = widgets.keycaps(canvas, keys, room.rest.x, box.middle_y)
    room.left(after_keys - room.rest.x, gap=_GAP)
    canvas.label(tool.label, room.rest, SMALL, palette.INK if is_lit else palette.TEXT, LEFT)
