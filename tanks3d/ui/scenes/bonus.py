"""The scenes of Ricochet and Dash."""

from collections.abc import Iterable, Sequence

from tanks3d.match.clock import clock_time
from tanks3d.match.steering import Steering
from tanks3d.rules.buttons import LEFT, RIGHT, STEER, TICKS_PER_SECOND, Command, pointing_at
from tanks3d.rules.dash import stage as dash
from tanks3d.rules.game import Outcome
from tanks3d.rules.ricochet import stage as ricochet
from tanks3d.rules.ricochet.tables import DEFLECTOR_Y
from tanks3d.text import grouped, phrase, tr, trn
from tanks3d.ui.scenes.base import GameScene, S
from tanks3d.ui.scenes.hud.cards import paint_figures, room_for_field
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.widgets import name_to_show
from tanks3d.view.cameras.poses import Framing, Target
from tanks3d.view.games.dash import DashView
from tanks3d.view.games.ricochet import RicochetView
from tanks3d.view.terrain.edgings import PIT_LENGTH

Figures = list[tuple[str, str]]
_DASH_RUMBLES = {dash.Happening.LANDED: 0.25, dash.Happening.BUMPED: 0.4, dash.Happening.DIED: 1.0}


class BonusScene(GameScene[S]):
    """Its HUD is two cards of named figures."""

    loss: tuple[str, str | None]
    """What a loss is called, and its tune."""
    retries_at_once = False
    next_label = phrase("Next stage")

    def figures(self) -> tuple[Figures, Figures]:
        raise NotImplementedError

    def result(self) -> tuple[str, bool]:
        """Call once, when the stage is over: how it went, and whether that is a record."""
        raise NotImplementedError

    def facts(self) -> object:
        return self.figures()

    def paint(self, canvas: Canvas) -> None:
        left, right = self.figures()
        paint_figures(canvas, 0, tr("PLAYER 1"), left, palette.GOLD)
        paint_figures(canvas, 1, self.title, right, palette.DANGER)


class RicochetScene(BonusScene[ricochet.Stage]):
    stage_type = ricochet.Stage
    cameras = ("top", "flat", "low")
    controls = ((phrase("Move"), ("left", "right", "mouse")), (phrase("Fire"), ("fire", "mouse1")))
    fire_button = "mouse1"
    loss = (phrase("Game over"), "game_over")

    def build(self) -> None:
        self._view = RicochetView(self.app.renderer, self.stage, self.theme, self.paints[0])
        self.diorama, self._by_mouse = self._view.diorama, False

    @property
    def title(self) -> str:
        return tr("ENDLESS") if self.stage.rules.endless else super().title

    @property
    def subtitle(self) -> str:
        return tr("Hold the red line") if self.stage.rules.endless else super().subtitle

    def show_tick(self, events: Sequence[ricochet.Event], audible: bool) -> None:
        self._view.tick(events, self.app.mixer if audible else None)

    @property
    def _arena(self) -> tuple[int, int]:
        """The field, with enough of the pit to see what it is."""
        return self.diorama.size[0], self.diorama.size[1] + PIT_LENGTH - 10

    def framing(self) -> Framing:
        return room_for_field(self.app.overlay.size, self._arena)

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        tank = Target(self.stage.x, -DEFLECTOR_Y)
        self._view.draw(
            self.fraction, passed, self.rig.update(seconds, self._arena, [tank], framing)
        )

    def on_point(self) -> None:
        self._by_mouse = True

    def command(self, seat: int, steering: Steering) -> Command:
        """Holding fire does not repeat here: it would empty the stock."""
        command = steering.plain_command()
        self._by_mouse &= not command & (STEER[LEFT] | STEER[RIGHT])
        if self._by_mouse and self.diorama.poses:
            x, _ = self.diorama.poses[0].ground_at(
                *self.app.pointer.in_view, self.app.renderer.aspect
            )
            command |= pointing_at(min(max(round(x), 0), self.stage.width))
        return command

    def rumbles(self, events: Sequence[ricochet.Event]) -> Iterable[tuple[int, float]]:
        return [(0, 0.3) for event in events if event.what is ricochet.Happening.DEFLECTED]

    def figures(self) -> tuple[Figures, Figures]:
        stage = self.stage
        supply, progress = (tr("SHELLS"), str(stage.stock)), (tr("BLOCKS"), str(stage.blocks_left))
        if stage.burst:
            supply = (
                tr("BURST"),
                tr("{seconds} s", seconds=f"{stage.burst / TICKS_PER_SECOND:.1f}"),
            )
        if stage.rules.endless:
            progress = (tr("ROWS"), str(stage.rows_added))
        best = (tr("BEST"), grouped(max(self.best, stage.score)))
        return [(tr("SCORE"), grouped(stage.score)), supply], [progress, best]

    def result(self) -> tuple[str, bool]:
        return trn(
            "{count} point", "{count} points", self.stage.score
        ), self.stage.score > self.best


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
        self._view.draw(self.fraction, passed, self.rig.glide(seconds, [self.rig.adjusted(pose)]))

    def command(self, seat: int, steering: Steering) -> Command:
        return steering.plain_command()

    def rumbles(self, events: Sequence[dash.Event]) -> Iterable[tuple[int, float]]:
        return [(0, _DASH_RUMBLES[event.what]) for event in events if event.what in _DASH_RUMBLES]

    def figures(self) -> tuple[Figures, Figures]:
        best = clock_time(self.best_time, tenths=True) if self.best_time else "-"
        time = clock_time(self.stage.time, tenths=True)
        par = [(tr("PAR"), clock_time(self.stage.par, tenths=True))] * bool(self.stage.par)
        return [(tr("TIME"), time), (tr("BEST"), best)], [
            (name_to_show(self.stage.level), ""),
            *par,
        ]

    def result(self) -> tuple[str, bool]:
        time = self.stage.time
        if record := self.stage.outcome is Outcome.WON and not 0 < self.best_time <= time:
            self.best_time = time
        text = clock_time(time, tenths=True)
        swift = self.stage.outcome is Outcome.WON and time <= self.stage.par
        return tr("{result} · within par", result=text) if swift else text, record
