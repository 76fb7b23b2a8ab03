"""The scenes of Ricochet and Dash."""

from collections.abc import Iterable, Sequence
from typing import Final

from tanks3d.match.clock import clock_time
from tanks3d.match.steering import Steering
from tanks3d.rules.buttons import LEFT, RIGHT, STEER, TICKS_PER_SECOND, Command, pointing_at
from tanks3d.rules.dash import stage as dash
from tanks3d.rules.game import Outcome
from tanks3d.rules.ricochet import stage as ricochet
from tanks3d.rules.ricochet.tables import DEFLECTOR_Y
from tanks3d.text import grouped, phrase, tr, trn
from tanks3d.ui.scenes.base import GameScene, S
from tanks3d.ui.scenes.hud.cards import paint_figures, right_column, room_for_field
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.widgets import name_to_show
from tanks3d.view.cameras.poses import Framing, Target, clamped
from tanks3d.view.games.dash import DashView
from tanks3d.view.games.ricochet import RicochetView

Figures = list[tuple[str, str]]
"""Names, each with its value."""
_ONLY_SEAT: Final = 0
_DEFLECTION_RUMBLE: Final = 0.3
_DASH_RUMBLES: Final = {
    dash.Happening.LANDED: 0.25,
    dash.Happening.BUMPED: 0.4,
    dash.Happening.DIED: 1.0,
}


class BonusScene(GameScene[S]):
    """The scene of a bonus game. Its HUD is two cards of named figures."""

    loss: tuple[str, str | None]
    """What a loss is called, and its tune."""
    retries_at_once = False
    next_label = phrase("Next stage")

    def figures(self) -> tuple[Figures, Figures]:
        """Those of the left card, and of the right."""
        raise NotImplementedError

    def result(self) -> tuple[str, bool]:
        """Call once, when the stage is over: how it went, and whether that is a record."""
        raise NotImplementedError

    def facts(self) -> object:
        return self.figures()

    def paint(self, canvas: Canvas) -> None:
        left, right = self.figures()
        paint_figures(canvas, palette.MARGIN, tr("PLAYER 1"), left, palette.GOLD)
        paint_figures(canvas, right_column(canvas), self.title, right, palette.DANGER)


class RicochetScene(BonusScene[ricochet.Stage]):
    stage_type = ricochet.Stage
    cameras = ("court", "flat", "low")
    controls = ((phrase("Move"), ("left", "right", "mouse")), (phrase("Fire"), ("fire", "mouse1")))
    fire_button = "mouse1"
    loss = (phrase("Game over"), "game_over")

    def build(self) -> None:
        self._view = RicochetView(self.app.renderer, self.stage, self.theme, self.paints[0])
        self.diorama = self._view.diorama
        self._steered_by_mouse = False

    @property
    def title(self) -> str:
        return tr("ENDLESS") if self.stage.rules.endless else super().title

    @property
    def subtitle(self) -> str:
        return tr("Hold the red line") if self.stage.rules.endless else super().subtitle

    def show_tick(self, events: Sequence[ricochet.Event], audible: bool) -> None:
        self._view.tick(events, self.app.mixer if audible else None)

    def framing(self) -> Framing:
        return room_for_field(self.app.overlay.size, self.diorama.size)

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        tank = Target(self.stage.x, -DEFLECTOR_Y)
        poses = self.rig.update(seconds, self.diorama.size, [tank], framing)
        self._view.draw(self.fraction, passed, poses)

    def on_point(self) -> None:
        self._steered_by_mouse = True

    def command(self, seat: int, steering: Steering) -> Command:
        """Holding fire does not repeat here: it would empty the stock."""
        command = steering.plain_command()
        if command & (STEER[LEFT] | STEER[RIGHT]):
            self._steered_by_mouse = False
        if self._steered_by_mouse and self.diorama.poses:
            across, up = self.app.pointer.in_view
            x, _ = self.diorama.poses[0].ground_at(across, up, self.app.renderer.aspect)
            command |= pointing_at(round(clamped(x, 0, self.stage.width)))
        return command

    def rumbles(self, events: Sequence[ricochet.Event]) -> Iterable[tuple[int, float]]:
        for event in events:
            if event.what is ricochet.Happening.DEFLECTED:
                yield _ONLY_SEAT, _DEFLECTION_RUMBLE

    def figures(self) -> tuple[Figures, Figures]:
        stage = self.stage
        score = (tr("SCORE"), grouped(stage.score))
        if stage.burst:
            seconds = stage.burst / TICKS_PER_SECOND
            supply = (tr("BURST"), tr("{seconds} s", seconds=f"{seconds:.1f}"))
        else:
            supply = (tr("SHELLS"), str(stage.stock))
        if stage.rules.endless:
            progress = (tr("ROWS"), str(stage.rows_added))
        else:
            progress = (tr("BLOCKS"), str(stage.blocks_left))
        best = (tr("BEST"), grouped(max(self.best, stage.score)))
        return [score, supply], [progress, best]

    def result(self) -> tuple[str, bool]:
        score = self.stage.score
        is_record = score > self.best
        return trn("{count} point", "{count} points", score), is_record


class DashScene(BonusScene[dash.Stage]):
    stage_type = dash.Stage
    cameras = DashView.cameras
    heading = phrase("COURSE {number}")
    cleared = phrase("COURSE {number} CLEAR")
    next_label = phrase("Next course")
    controls = ((phrase("Drive"), ("left", "right")), (phrase("Jump"), ("up", "fire")))
    loss = (phrase("Wrecked"), None)
    retries_at_once = True

    def build(self) -> None:
        self._view = DashView(self.app.renderer, self.stage, self.theme, self.paints[0])
        self.diorama = self._view.diorama

    def show_tick(self, events: Sequence[dash.Event], audible: bool) -> None:
        self._view.tick(events, self.app.mixer if audible else None)

    def framing(self) -> Framing:
        return Framing(self.app.renderer.aspect)

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        pose = self._view.pose(self.rig.name, framing, seconds, self.fraction)
        poses = self.rig.glide(seconds, [self.rig.adjusted(pose)])
        self._view.draw(self.fraction, passed, poses)

    def command(self, seat: int, steering: Steering) -> Command:
        return steering.plain_command()

    def rumbles(self, events: Sequence[dash.Event]) -> Iterable[tuple[int, float]]:
        for event in events:
            if event.what in _DASH_RUMBLES:
                yield _ONLY_SEAT, _DASH_RUMBLES[event.what]

    def figures(self) -> tuple[Figures, Figures]:
        stage = self.stage
        time = clock_time(stage.time, tenths=True)
        best = clock_time(self.best_time, tenths=True) if self.best_time else "-"
        left = [(tr("TIME"), time), (tr("BEST"), best)]
        right = [(name_to_show(stage.level), "")]
        if stage.par:
            right.append((tr("PAR"), clock_time(stage.par, tenths=True)))
        return left, right

    def result(self) -> tuple[str, bool]:
        stage = self.stage
        text = clock_time(stage.time, tenths=True)
        if stage.outcome is not Outcome.WON:
            return text, False
        is_record = self.best_time == 0 or stage.time < self.best_time
        if is_record:
            self.best_time = stage.time
        if stage.time <= stage.par:
            text = tr("{result} · within par", result=text)
        return text, is_record
