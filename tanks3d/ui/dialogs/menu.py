"""Menus: a column of choices that works by keys, pad and mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, TypeVar, cast

from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, stepped
from tanks3d.ui.toolkit.layout import Layout

T = TypeVar("T")

ROW_GAP: Final = 5
"""The empty strip at the bottom of each row, which counts in `row_height`."""
_ROW_PADDING: Final = 16
_ARROW_WIDTH: Final = 44
"""What the mouse can click. The arrow itself is much narrower."""
_ROOM_FOR_ARROW: Final = 35
_VALUE_GAP: Final = 4
_INTRO_LINE_HEIGHT: Final = 23
_INTRO_GAP: Final = 14
_MOST_INTRO_LINES: Final = 8
_HELP_HEIGHT: Final = 46
_HELP_GAP: Final = 12
PREVIEW_GAP: Final = 10
_SCROLL_BAR_GAP: Final = 9
_SCROLL_BAR_WIDTH: Final = 5
_SHORTEST_THUMB: Final = 6

_ROW_STEPS: Final = {"up": -1, "down": 1}
_PAGE_STEPS: Final = {"previous": -1, "next": 1}
_WHEEL_STEPS: Final = {"wheel_up": -1, "wheel_down": 1}
_VALUE_STEPS: Final = {"left": -1, "right": 1}


@dataclass(frozen=True)
class Item:
    """One row of a menu."""

    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    """Shown at the right of the row."""
    adjust: Callable[[int], object] | None = None
    """Called with -1 for left and 1 for right."""
    help: str = ""
    repeats: bool = True
    """Whether holding an arrow goes on adjusting it."""


def option(
    label: str,
    choices: Sequence[T],
    present: T,
    apply: Callable[[T], object],
    name: Callable[[T], str] = str,
    help: str = "",
) -> Item:
    """An item that left and right step through `choices`.

    A range of numbers stops at its ends, and any other choices go round.
    """
    numbers = cast(object, choices)

    def adjust(step: int) -> None:
        if isinstance(numbers, range) and isinstance(present, int):
            # A number from a settings file may lie between two of the range's.
            nearest = round((present - numbers.start) / numbers.step)
            index = stepped(nearest, step, len(choices), wraps=False)
        else:
            index = stepped(choices.index(present), step, len(choices), wraps=True)
        apply(choices[index])

    repeats = isinstance(numbers, range)
    return Item(label, value=name(present), adjust=adjust, help=help, repeats=repeats)


def switch(label: str, on: bool, apply: Callable[[bool], object], help: str = "") -> Item:
    """An item that is either on or off."""

    def name(value: bool) -> str:
        return tr("On") if value else tr("Off")

    return option(label, (False, True), on, apply, name, help)


def closing(app: App, items: Sequence[Item]) -> list[Item]:
    """Copies of the items that close their screen before they do their work."""

    def choose(item: Item) -> None:
        app.pop()
        if item.choose:
            item.choose()

    return [Item(item.label, partial(choose, item)) for item in items]


class MenuScreen(Screen):
    """A dialog with a column of items. A subclass gives `items`, and any of these settings."""

    title = ""
    """Translated when it is painted."""
    width = 420
    value_width = 230
    row_height = 42
    accent = palette.GOLD
    align = CENTRE
    at_the_side = False
    """Whether it stands at the window's left edge, so that the field stays in view."""
    side_margin: float = palette.MARGIN
    """How far from that edge it then stands."""
    preview_width = 0
    """Room to its right for `paint_preview`."""
    least_rows = 0
    """Room is kept for this many rows, so that the dialog keeps its size as its items change."""
    back_selects_last_item = False
    """Whether "back" only points at the last item, which is the way out, instead of closing."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor = Cursor(
            app.mixer, 0, self._route, self._choose_row, on_move=self.on_select, choose_sound=None
        )
        self._first_shown = 0
        self._rows_shown = 1

    @property
    def selected(self) -> int:
        """The index of the selected item. Setting it makes no sound."""
        return self.cursor.place

    @selected.setter
    def selected(self, index: int) -> None:
        self.cursor.place = index

    def items(self) -> Sequence[Item]:
        """The rows. They are asked for afresh each time, and so always show the present values."""
        raise NotImplementedError

    def heading(self) -> str:
        return tr(self.title)

    def intro(self) -> str:
        """Text between the title and the choices."""
        return ""

    def on_select(self, index: int) -> None:
        """Called when the player has moved to another item."""

    def on_press(self, control: str) -> bool:
        if control in _WHEEL_STEPS:  # unlike a key, the wheel stops at the ends
            count = len(self.items())
            self.cursor.move_to(stepped(self.selected, _WHEEL_STEPS[control], count, wraps=False))
            return True
        return False

    def on_action(self, action: str) -> None:
        item = self._selected_item()
        if action in _VALUE_STEPS:
            self._adjust(item, _VALUE_STEPS[action])
        elif action == "back" and self.back_selects_last_item:
            self.selected = len(self.items()) - 1
        elif not self.cursor.on_action(action):
            super().on_action(action)

    def on_repeat(self, action: str) -> None:
        if action not in _VALUE_STEPS or self._selected_item().repeats:
            self.on_action(action)

    def _selected_item(self) -> Item:
        items = self.items()
        self._keep_selection_among(items)
        return items[self.selected]

    def _keep_selection_among(self, items: Sequence[Item]) -> None:
        """The selected row may have gone, as when a save has been deleted."""
        self.selected = min(self.selected, len(items) - 1)

    def _route(self, index: int, action: str) -> int | None:
        count = len(self.items())
        if action in _ROW_STEPS:
            return stepped(index, _ROW_STEPS[action], count, wraps=True)
        if action in _PAGE_STEPS:
            return stepped(index, _PAGE_STEPS[action] * self._rows_shown, count, wraps=False)
        return None

    def _choose_row(self, index: int) -> None:
        items = self.items()
        if index >= len(items):  # it was clicked, but has gone since it was painted
            return
        item = items[index]
        if item.choose:
            self.app.mixer.play("menu_choose")
            item.choose()
        else:
            self._adjust(item, 1)

    def _adjust(self, item: Item, step: int) -> None:
        if item.adjust:
            item.adjust(step)
            self.app.mixer.play("menu_move")

    def paint(self, canvas: Canvas) -> None:
        items = self.items()
        has_help = any(item.help for item in items)
        intro_height = self._intro_height(canvas)
        help_height = _HELP_HEIGHT if has_help else 0
        height_without_rows = widgets.dialog_height(intro_height + help_height) - ROW_GAP
        room_for_rows = canvas.height - 2 * palette.MARGIN - height_without_rows
        row_count = min(len(items), int(room_for_rows / self.row_height))
        height = height_without_rows + max(row_count, self.least_rows) * self.row_height

        frame = Layout(canvas.centred(self.width + self.preview_width, height)).left(self.width)
        if self.at_the_side:
            frame = frame._replace(x=self.side_margin)
        room = Layout(self.paint_frame(canvas, frame))
        self.paint_preview(canvas, frame.right + PREVIEW_GAP)
        intro_box = room.top(intro_height)
        widgets.paragraph(canvas, self.intro(), intro_box, palette.MEDIUM, palette.TEXT)
        self.paint_items(canvas, items, room.top(row_count * self.row_height))
        if has_help:
            help_box = room.bottom(_HELP_HEIGHT).moved(down=_HELP_GAP)
            widgets.paragraph(canvas, items[self.selected].help, help_box)

    def _intro_height(self, canvas: Canvas) -> float:
        intro = self.intro()
        if not intro:
            return 0
        lines = canvas.wrapped(intro, palette.MEDIUM, self.width - 2 * widgets.PADDING)
        return min(len(lines), _MOST_INTRO_LINES) * _INTRO_LINE_HEIGHT + _INTRO_GAP

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        """Paint whatever goes in `preview_width`, which starts at `left`."""

    def paint_frame(self, canvas: Canvas, box: Box) -> Box:
        """Paint the dialog and its heading, and return the room that is left inside."""
        return widgets.dialog(canvas, self.heading(), box, self.accent)

    def paint_items(self, canvas: Canvas, items: Sequence[Item], room: Box) -> None:
        """Paint as many rows as there is room for, scrolled so that the selected one shows."""
        self._rows_shown = round(room.height / self.row_height)
        self._keep_selection_among(items)
        self._scroll_to_selection(len(items))
        rows = Layout(room)
        end = min(self._first_shown + self._rows_shown, len(items))
        for index in range(self._first_shown, end):
            box = rows.top(self.row_height - ROW_GAP, gap=ROW_GAP)
            self.paint_item(canvas, items[index], index, box)
        if self._rows_shown < len(items):
            self._paint_scroll_bar(canvas, len(items), room)

    def _scroll_to_selection(self, count: int) -> None:
        first = max(self._first_shown, self.selected - self._rows_shown + 1)
        first = min(first, self.selected, count - self._rows_shown)
        self._first_shown = max(first, 0)

    def _paint_scroll_bar(self, canvas: Canvas, count: int, room: Box) -> None:
        track = Box(room.right + _SCROLL_BAR_GAP, room.y, _SCROLL_BAR_WIDTH, room.height - ROW_GAP)
        height_per_item = room.height / count
        thumb = track._replace(
            y=track.y + self._first_shown * height_per_item,
            height=max(self._rows_shown * height_per_item - ROW_GAP, _SHORTEST_THUMB),
        )
        canvas.panel(track, palette.BUTTON, cut=0)
        canvas.panel(thumb, palette.FAINT, cut=0)

    def paint_item(self, canvas: Canvas, item: Item, index: int, box: Box) -> None:
        lit = index == self.selected
        ink = widgets.choice_panel(canvas, box, lit)
        self.cursor.hotspot(canvas, box, index)
        if not item.value:
            canvas.label(item.label, box.inset(_ROW_PADDING, 0), tint=ink, align=self.align)
            return
        row = Layout(box)
        row.left(_ROW_PADDING)
        value_box = row.right(self.value_width)
        canvas.label(item.label, row.rest, tint=ink, align=LEFT)
        if item.adjust:
            self._paint_adjustable_value(canvas, item, index, value_box)
        else:
            cell = Layout(value_box)
            cell.left(_VALUE_GAP)
            cell.right(_ROW_PADDING)
            value_ink = palette.INK if lit else palette.FAINT
            canvas.label(item.value, cell.rest, palette.MEDIUM, value_ink, RIGHT)

    def _paint_adjustable_value(self, canvas: Canvas, item: Item, index: int, box: Box) -> None:
        lit = index == self.selected
        canvas.label(
            item.value, box.inset(_ROOM_FOR_ARROW, 0), tint=palette.INK if lit else palette.GOLD
        )
        ends = Layout(box)
        arrows = [("<", -1, ends.left(_ARROW_WIDTH)), (">", 1, ends.right(_ARROW_WIDTH))]
        for arrow, step, arrow_box in arrows:
            canvas.label(arrow, arrow_box, tint=palette.INK if lit else palette.FAINT)
            canvas.hotspot(
                arrow_box,
                click=partial(self._adjust, item, step),
                hover=partial(self.cursor.move_to, index),
                repeats=item.repeats,
            )


class Choices(MenuScreen):
    """A menu of the given choices and Cancel. Whichever is chosen closes it."""

    def __init__(self, app: App, heading: str, choices: Sequence[Item]) -> None:
        super().__init__(app)
        self._heading = heading
        self._choices = choices

    def heading(self) -> str:
        return self._heading

    def items(self) -> Sequence[Item]:
        return [*closing(self.app, self._choices), Item(tr("Cancel"), self.app.pop)]


class Question(MenuScreen):
    """A text and the answers to it. The safe one comes first, so a stray press does no harm."""

    width = 620

    def __init__(
        self, app: App, title: str, text: str, *answers: Item, safe: str = phrase("Cancel")
    ) -> None:
        super().__init__(app)
        self.title = title
        self._text = text
        self._answers = answers
        self._safe = safe

    def intro(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return [Item(tr(self._safe), self.app.pop), *closing(self.app, self._answers)]
