"""The screen after a stage: where the points came from, counted out at the original's pace."""

from collections.abc import Callable
from itertools import accumulate
from typing import Final

from tanks3d.match.modes.battle import fought_by_people
from tanks3d.rules.battle.modes.medals import medals_of
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.text import tr
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.results.tally_rows import Row, rows_of
from tanks3d.ui.play.results.tally_sheet import TallySheet
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.watching import LONGEST_STEP
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.fitting import Fit

_TICKS_PER_STEP: Final = 9
_TICKS_BETWEEN_ROWS: Final = 36
_SECONDS_TO_LOOK: Final = 4
_SECONDS_TO_READ_A_ROW: Final = 1.5
_SECONDS_TO_READ_THE_MEDALS: Final = 6
_MOST_STEPS: Final = 20
"""A row counts one kill at each step. With more kills than this, it counts several."""
_FIRST_TURN: Final = 200
_TURN_PER_TICK: Final = 0.8
"""Degrees, of the enemies' models."""


def _ticks_to_count(row: Row) -> int:
    if not row.kind:
        return _TICKS_PER_STEP
    return _TICKS_BETWEEN_ROWS + _TICKS_PER_STEP * min(row.highest_count, _MOST_STEPS)


def _count_reached(row: Row, ticks: float) -> int | None:
    """How far a row has counted, so many ticks after its turn came. None while it is hidden.

    A kind of enemy is shown from the start, and counts up. Any other row appears whole.
    """
    most = row.highest_count
    if not row.kind:
        return most if ticks >= 0 else None
    steps = max(int(ticks // _TICKS_PER_STEP), 0)
    if most > _MOST_STEPS:
        return min(steps * most // _MOST_STEPS, most)
    return min(steps, most)


class TallyScreen(Screen):
    """The tally. It closes at a press, or once there has been time to read it, and calls `then`."""

    may_rest = False

    def __init__(
        self,
        play: PlayScreen,
        scene: BattleScene,
        then: Callable[[], None],
        change_players: Callable[[], None] | None = None,
    ) -> None:
        """`change_players` opens the screen on which people join and leave."""
        super().__init__(play.app)
        self._play = play
        self._scene = scene
        self._stage = scene.stage
        self._then = then
        self._change_players = change_players
        self._by_people = fought_by_people(scene.stage, play.seating.credit)
        self._medals = medals_of(scene.stage, self._by_people)
        self._rows = rows_of(scene.stage)
        self._ticks = 0.0
        self._has_cheered = False
        moments = list(accumulate(map(_ticks_to_count, self._rows), initial=_TICKS_BETWEEN_ROWS))
        self._row_starts = moments[:-1]
        self._counted_at = moments[-1]
        if not self._stage.lost:
            self.app.mixer.tune("victory")
            self.wait_for_rest()

    @property
    def _all_counted(self) -> bool:
        return self._ticks >= self._counted_at

    @property
    def _seconds_to_read(self) -> float:
        seconds = _SECONDS_TO_LOOK + _SECONDS_TO_READ_A_ROW * len(self._rows)
        if not self._stage.lost:
            seconds += _SECONDS_TO_READ_THE_MEDALS
        return seconds

    def _counts_reached(self) -> list[int | None]:
        return [
            _count_reached(row, self._ticks - start)
            for row, start in zip(self._rows, self._row_starts, strict=True)
        ]

    def update(self, seconds: float) -> None:
        before = self._counts_reached()
        self._ticks += min(seconds, LONGEST_STEP) * TICKS_PER_SECOND
        if self._counts_reached() != before:
            self.app.mixer.play("tally")
        if self._medals and self._all_counted and not self._has_cheered:
            self._has_cheered = True
            self.app.mixer.play("medal")
        if self._ticks >= self._counted_at + self._seconds_to_read * TICKS_PER_SECOND:
            self._finish()

    def on_press(self, control: str) -> bool:
        action = play_action(control, self.app.settings).action
        if action == "pause":
            self._step_back()
        elif action == "camera" and self._change_players:
            self._change_players()
        return action in ("pause", "camera")

    def on_uncovered(self) -> None:
        self._rows = rows_of(self._stage)  # the language may have changed

    def on_interrupted(self) -> None:
        self._play.pause_between_stages(asked=False)

    def on_action(self, action: str) -> None:
        if action == "back":
            self._step_back()
        elif action == "choose":
            self._go_on()

    def _go_on(self) -> None:
        """The first press skips the counting, and the second closes the screen."""
        if self._all_counted:
            self._finish()
        else:
            self._ticks = self._counted_at

    def _step_back(self) -> None:
        """Return to the game-over screen. After a win, closing would begin the next stage."""
        if self._stage.lost:
            self._finish()
        else:
            self._play.pause_between_stages()

    def _finish(self) -> None:
        self.app.pop()
        self._then()

    def facts(self) -> object:
        return self._counts_reached(), self._all_counted

    def paint(self, canvas: Canvas) -> None:
        sheet = TallySheet(canvas, self._scene, self._rows)
        sheet.paint_frame(self._play.game.seats)
        canvas.hotspot(sheet.frame, self._go_on)
        sheet.paint_rows(self._counts_reached())
        if self._all_counted:
            sheet.paint_scores()
            if not self._stage.lost:
                sheet.paint_medals(self._medals, self._by_people)
        if self.app.screens[-1] is self:
            self._paint_hints(canvas)

    def _paint_hints(self, canvas: Canvas) -> None:
        devices = self.app.devices
        hints = [(prompts.for_menu(devices, "choose"), tr("Go on"))]
        if self._change_players:
            hints.append((prompts.for_play(devices, self.app.settings, "camera"), tr("Players")))
        widgets.hints(canvas, hints)

    def paint_live(self, canvas: Canvas) -> None:
        """A turning model of each kind of enemy."""
        sheet = TallySheet(canvas, self._scene, self._rows)
        turn = _FIRST_TURN + self._ticks * _TURN_PER_TICK
        for row, box in zip(self._rows, sheet.picture_boxes(), strict=True):
            if row.kind:
                paint = rgb(row.kind.paint)
                size = box.height - 3
                fit = Fit(row.kind.model_percent, row.kind.model_turn)
                self.app.overlay.portrait(row.kind.model, paint, *box.middle, size, turn, fit)
