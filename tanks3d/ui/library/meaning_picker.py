"""Choosing what one symbol means, from pictures."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tanks3d.levels.others.grids.legend import PLACES, TERRAIN, Meaning
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.library import legend_preview
from tanks3d.ui.library.legend_preview import name_of, paint_swatch
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas

_COLUMNS: Final = 7
_PITCH: Final = 61
_MASKS: Final = (3, 12, 5, 10, 1, 2, 4, 8, 14, 13, 11, 7, 9, 6)
WHOLE_MEANINGS: Final = tuple(map(Meaning, (*TERRAIN, "border", *PLACES)))
_MEANINGS: Final = (
    *WHOLE_MEANINGS,
    None,
    *(Meaning(name, mask) for name in ("brick", "steel") for mask in _MASKS),
)
_MOVES: Final = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}


class MeaningPicker(Screen):
    """Each meaning is tried out as it is pointed at. Going back restores the first."""

    def __init__(
        self,
        app: App,
        symbol: str,
        present: Meaning | None,
        try_out: Callable[[Meaning | None], object],
        paint_preview: Callable[[Canvas, float], None],
    ) -> None:
        super().__init__(app)
        self._symbol, self._first, self._try_out = symbol, present, try_out
        self._paint_preview, self._selected = paint_preview, _MEANINGS.index(present)

    def on_action(self, action: str) -> None:
        if action in _MOVES:
            self._select((self._selected + _MOVES[action]) % len(_MEANINGS))
        elif action == "choose":
            self._choose(self._selected)
        elif action == "back":
            self._try_out(self._first)
            super().on_action(action)

    def _select(self, index: int) -> None:
        if index != self._selected:
            self._selected = index
            self._try_out(_MEANINGS[index])
            self.app.mixer.play("menu_move")

    def _choose(self, index: int) -> None:
        self._try_out(_MEANINGS[index])
        self.app.mixer.play("menu_choose")
        self.app.pop()

    def paint(self, canvas: Canvas) -> None:
        width = _COLUMNS * _PITCH + 53
        whole = canvas.centred(width + legend_preview.WIDTH, 530)
        room = widgets.dialog(canvas, tr("What is it?"), whole._replace(width=width))
        for index, meaning in enumerate(_MEANINGS):
            row, column = divmod(index, _COLUMNS)
            box = Box(
                room.x + 3 + column * _PITCH, room.y + row * _PITCH + 12 * (row > 1), _PITCH, _PITCH
            )
            canvas.panel(
                box.inset(2), palette.TEXT if index == self._selected else palette.BUTTON, 5
            )
            paint_swatch(canvas, meaning, box.inset(9))
            canvas.hotspot(box, partial(self._choose, index), partial(self._select, index))
        y = room.bottom - 18
        name = tr(
            "{symbol} is: {meaning}",
            symbol=self._symbol,
            meaning=name_of(_MEANINGS[self._selected]),
        )
        canvas.text(name, room.middle[0] + 48, y, align=CENTRE, width=room.width - 104)
        back = Box(room.x + 5, y - 16, 84, 32)
        widgets.button(canvas, back, tr("Back"), partial(self.on_action, "back"))
        self._paint_preview(canvas, whole.x + width + 10)
