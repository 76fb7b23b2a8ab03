"""A column of choices that works by keys, pad and mouse, and the screen that is just that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, TypeVar, cast

from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, LEFT, RIGHT, Box, Canvas

T = TypeVar("T")
_GAP: Final = 5


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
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
    """Left and right step through the choices. Numbers stop at their ends; the rest go round."""
    scale = cast(object, choices)

    def adjust(step: int) -> None:
        if isinstance(scale, range) and isinstance(present, int):
            index = round((present - scale.start) / scale.step) + step
            apply(choices[min(max(index, 0), len(choices) - 1)])
        else:
            apply(choices[(choices.index(present) + step) % len(choices)])

    return Item(
        label, value=name(present), adjust=adjust, help=help, repeats=isinstance(scale, range)
    )


def switch(label: str, on: bool, apply: Callable[[bool], object], help: str = "") -> Item:
    return option(
        label, (False, True), on, apply, lambda value: tr("On") if value else tr("Off"), help
    )


def closing(app: App, items: Sequence[Item]) -> list[Item]:
    """The same choices, each of which first closes the screen that it is on."""

    def choose(item: Item) -> None:
        app.pop()
        if item.choose:
            item.choose()

    return [Item(item.label, partial(choose, item)) for item in items]


class MenuScreen(Screen):
    title = ""
    """Translated when it is painted."""
    width = 420
    value_width = 230
    row_height = 46
    accent = palette.GOLD
    align = CENTRE
    at_the_side = False
    """So that the field stays in view."""
    preview_width = 0
    """Room to its right for `paint_preview`."""
    least_rows = 0
    """So that it keeps its size when its items change."""
    deaf_seconds = 0.0
    """For one that opens by itself, so that a press meant for the game does not dismiss it."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selected = self._first_shown = 0
        self._rows_shown, self._opened_at = 1, app.now

    def items(self) -> Sequence[Item]:
        """Asked for afresh each time, so that they always show the present values."""
        raise NotImplementedError

    def heading(self) -> str:
        return tr(self.title)

    def intro(self) -> str:
        """Text between the title and the choices."""
        return ""

    def on_press(self, control: str) -> bool:
        if control in ("wheel_up", "wheel_down"):  # unlike a key, it stops at the ends
            self._move(1 if control == "wheel_down" else -1)
            return True
        return self.app.now < self._opened_at + self.deaf_seconds and control != "mouse1"

    def on_action(self, action: str) -> None:
        item, count = self._selected_item(), len(self.items())
        if action in ("up", "down"):
            self._select((self.selected + (1 if action == "down" else -1)) % count)
        elif action in ("previous", "next"):
            self._move(self._rows_shown * (1 if action == "next" else -1))
        elif action in ("left", "right"):
            self._adjust(item, 1 if action == "right" else -1)
        elif action == "choose":
            self._choose(item)
        else:
            super().on_action(action)

    def on_repeat(self, action: str) -> None:
        if action not in ("left", "right") or self._selected_item().repeats:
            self.on_action(action)

    def _selected_item(self) -> Item:
        items = self.items()
        self.selected = min(self.selected, len(items) - 1)
        return items[self.selected]

    def _move(self, rows: int) -> None:
        self._select(min(max(self.selected + rows, 0), len(self.items()) - 1))

    def _select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.mixer.play("menu_move")

    def _adjust(self, item: Item, step: int) -> None:
        if item.adjust:
            item.adjust(step)
            self.app.mixer.play("menu_move")

    def _choose(self, item: Item) -> None:
        if item.choose:
            self.app.mixer.play("menu_choose")
            item.choose()
        else:
            self._adjust(item, 1)

    def paint(self, canvas: Canvas) -> None:
        items = self.items()
        lines = (
            min(len(canvas.wrapped(self.intro(), 17, self.width - 48)), 8) if self.intro() else 0
        )
        above, below = lines * 23 + 14 * bool(lines), 46 * any(item.help for item in items)
        frame = widgets.HEADER + above + below + 24 - _GAP
        rows = min(len(items), int((canvas.height - 2 * palette.MARGIN - frame) / self.row_height))
        height = frame + max(rows, self.least_rows) * self.row_height
        whole = canvas.centred(self.width + self.preview_width, height)
        box = Box(
            palette.MARGIN if self.at_the_side else whole.x, whole.y, self.width, whole.height
        )
        room = self.paint_frame(canvas, box)
        self.paint_preview(canvas, box.right + 10)
        widgets.paragraph(canvas, self.intro(), room._replace(height=above), 17, palette.TEXT)
        self.paint_items(
            canvas, items, Box(room.x, room.y + above, room.width, rows * self.row_height)
        )
        if below:
            help_box = Box(room.x, room.bottom - below + 12, room.width, below)
            widgets.paragraph(canvas, items[self.selected].help, help_box)

    def paint_preview(self, canvas: Canvas, left: float) -> None:
        pass

    def paint_frame(self, canvas: Canvas, box: Box) -> Box:
        return widgets.dialog(canvas, self.heading(), box, self.accent)

    def paint_items(self, canvas: Canvas, items: Sequence[Item], room: Box) -> None:
        rows = self._rows_shown = round(room.height / self.row_height)
        self.selected = min(self.selected, len(items) - 1)
        first = min(max(self._first_shown, self.selected - rows + 1), self.selected)
        first = self._first_shown = max(min(first, len(items) - rows), 0)
        for row, item in enumerate(items[first : first + rows]):
            box = Box(room.x, room.y + row * self.row_height, room.width, self.row_height - _GAP)
            self._paint_item(canvas, item, first + row, box)
        if rows < len(items):
            share = room.height / len(items)
            canvas.panel(Box(room.right + 9, room.y, 5, room.height - _GAP), palette.BUTTON, 0)
            canvas.panel(
                Box(room.right + 9, room.y + first * share, 5, max(rows * share - _GAP, 6)),
                palette.FAINT,
                0,
            )

    def _paint_item(self, canvas: Canvas, item: Item, index: int, box: Box) -> None:
        lit, y, hover = index == self.selected, box.middle[1], partial(self._select, index)
        ink = palette.INK if lit else palette.TEXT
        canvas.panel(box, palette.GOLD if lit else palette.BUTTON, 6)
        canvas.hotspot(box, partial(self._choose, item), hover)
        if not item.value:
            inner = box.inset(16)
            canvas.text(
                item.label,
                inner.x + inner.width * self.align,
                y,
                tint=ink,
                align=self.align,
                width=inner.width,
            )
            return
        value = Box(box.right - self.value_width, box.y, self.value_width, box.height)
        canvas.text(item.label, box.x + 16, y, tint=ink, align=LEFT, width=value.x - box.x - 16)
        if not item.adjust:
            canvas.text(
                item.value,
                box.right - 16,
                y,
                17,
                ink if lit else palette.FAINT,
                RIGHT,
                self.value_width - 20,
            )
            return
        canvas.text(
            item.value,
            *value.middle,
            tint=ink if lit else palette.GOLD,
            align=CENTRE,
            width=value.width - 70,
        )
        for step, arrow, left in ((-1, "<", value.x), (1, ">", value.right - 44)):
            canvas.text(arrow, left + 22, y, tint=ink if lit else palette.FAINT, align=CENTRE)
            canvas.hotspot(
                Box(left, box.y, 44, box.height),
                partial(self._adjust, item, step),
                hover,
                repeats=item.repeats,
            )


class Choices(MenuScreen):
    """Each closes it."""

    def __init__(self, app: App, heading: str, choices: Sequence[Item]) -> None:
        super().__init__(app)
        self._heading, self._choices = heading, choices

    def heading(self) -> str:
        return self._heading

    def items(self) -> Sequence[Item]:
        return [*closing(self.app, self._choices), Item(tr("Cancel"), self.app.pop)]


class Question(MenuScreen):
    """The safe answer comes first, so that a stray press does no harm."""

    width = 620

    def __init__(
        self, app: App, title: str, text: str, *answers: Item, safe: str = phrase("Cancel")
    ) -> None:
        super().__init__(app)
        self.title, self._text, self._answers, self._safe = title, text, answers, safe

    def intro(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return [Item(tr(self._safe), self.app.pop), *closing(self.app, self._answers)]
