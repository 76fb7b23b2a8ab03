"""The one screen on which every game is played, here or across a network."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from tanks3d.levels.collection import boards
from tanks3d.match.game import Game
from tanks3d.match.keeper import Keeper
from tanks3d.match.seating import Seating
from tanks3d.match.sources import Source
from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.rules.game import NEXT, RESTART, Opening
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.controls_card import control_rows, paint_controls
from tanks3d.ui.play.hands import Hands
from tanks3d.ui.play.parts import Driver, Flow
from tanks3d.ui.play.pause import PauseScreen
from tanks3d.ui.play.photo import PhotoScreen
from tanks3d.ui.play.watching import LONGEST_STEP, WatchingScreen
from tanks3d.ui.scenes.base import AnyScene, Banner
from tanks3d.ui.scenes.hud.foot import Foot
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import Canvas

_CONTROLS_TICKS: Final = 720
"""How long the controls are shown."""
_STAGE_BANNER_HEIGHT: Final = 0.24


class PlayScreen(WatchingScreen):
    """Shows a game and lets the people here steer it.

    Its `driver` runs the game and its `flow` says what follows each stage: see `parts.py`.
    """

    hides_pointer = True

    def __init__(
        self,
        app: App,
        game: Game,
        scene_type: type[AnyScene],
        make_flow: "Callable[[PlayScreen], Flow]",
        make_driver: "Callable[[PlayScreen], Driver]",
        scripts: Mapping[int, Source] | None = None,
    ) -> None:
        """With `scripts`, those stand in for the people, and it starts without a banner."""
        super().__init__(app)
        self.game = game
        self.scene_type = scene_type
        self.make_flow = make_flow
        self._scripts = scripts
        self.driver = make_driver(self)
        self.runner = self.driver.runner
        self._keeper = Keeper(game, app.notify) if app.remembers else None
        if self._keeper:
            self.runner.listeners = [*self.runner.listeners, self._keeper]
        self.flow = make_flow(self)
        self.seat_people()
        self._teaching = bool(self.steered) and not game.under_way
        self._show_stage(introduced=not self.scripted and not game.under_way)

    @property
    def scripted(self) -> bool:
        return self._scripts is not None

    @property
    def seating(self) -> Seating:
        return self.game.seating

    @property
    def on_top(self) -> bool:
        return self.app.screens[-1] is self

    # Changing stages.

    def begin(self, opening: Opening, introduced: bool = True) -> None:
        """Ask for a new stage. The driver calls `show_new_stage` once it has begun."""
        self.driver.begin(opening, introduced)

    def next_stage(self, opening: Opening = NEXT) -> None:
        self.begin(opening)
        if self.app.devices.away and self.driver.pauses_unasked:
            self.pause()

    def restart_stage(self, introduced: bool = True) -> None:
        self.begin(RESTART, introduced)

    def restart_items(self) -> Sequence[Item]:
        """For a flow's pause menu: "Restart stage", where this side may."""
        if not self.driver.in_charge:
            return ()
        return closing(self.app, [Item(tr("Restart stage"), self.restart_stage)])

    def show_new_stage(self, introduced: bool) -> None:
        """Show the stage that the game is now on, from the same camera as the last."""
        camera = self.scene.rig.name
        self.seat_people()
        self._show_stage(introduced)
        if camera != self.scene.rig.name:
            self.scene.rig.select(camera)

    def seat_people(self) -> None:
        """Connect this computer's keys and pads to the seats of the people here."""
        self.steered = [] if self.scripted else self.game.people_here
        self._hands = Hands(self, self.seating, self.steered)
        self.runner.sources = dict(self._scripts or self._hands.sources)

    def _show_stage(self, introduced: bool) -> None:
        game = self.game
        stage_in_its_lap = (game.campaign.number - 1) % game.stage_count + 1
        self.app.last_stages[game.mode.name, game.pack.key] = stage_in_its_lap
        self.scene = self.scene_type(self.app, game)
        self.scene.watchers = self.steered or game.people
        if self.app.remembers:
            self._look_up_records()
        self.app.show_scene(self.scene)
        if introduced:
            self.banner_left = self.flow.banner_seconds
            self.scene.introduce()
            self.app.mixer.tune("stage_start")
        else:
            self.banner_left = 0
            self.app.mixer.tune(None)

    def _look_up_records(self) -> None:
        """Tell the scene which score and time there are to beat."""
        game = self.game
        records = self.app.records
        for score in records.best_scores(game.board, 1, game.score_table):
            self.scene.best = score.points
        if feat := boards.best_win(records, game.board, game.pack, game.level_number):
            self.scene.best_time = feat.ticks

    # Each frame.

    def before_update(self) -> None:
        self.driver.before_update()

    def update(self, seconds: float) -> None:
        self._hands.give_out_pads()
        self.flow.before_frame()
        if not self.on_top:
            return
        if self.banner_left > 0:
            self.banner_left -= min(seconds, LONGEST_STEP)
        elif self._stage_is_done and seconds:  # a frame of no time is only for a picture
            self.finish_stage()
        else:
            self.advance(seconds)

    def after_update(self, seconds: float) -> None:
        self.driver.after_update(seconds)

    def advance(self, seconds: float) -> None:
        """Play the ticks that fall due in this time, and show them."""
        speed = self.driver.speed(self.flow.hurry)
        self.scene.time_scale = speed
        for events in self.runner.advance(seconds, speed):
            self.scene.tick(events)
            self._hands.rumble(events)
        self.scene.fraction = self.runner.clock.fraction
        self.flow.after_advance()
        self.driver.after_advance()

    @property
    def _stage_is_done(self) -> bool:
        stage = self.game.stage
        return stage.over or (stage.outcome.is_loss and self.flow.has_seen_enough)

    def finish_stage(self) -> None:
        self._teaching = False
        self._let_go()
        self.keep()
        self.flow.end_stage()

    # Input.

    def on_press(self, control: str) -> bool:
        if self.driver.on_press(control) or self.flow.on_press(control):
            return True
        action = play_action(control, self.app.settings).action
        if action == "fire" or action in FACING_NAMES:
            self.scene.rig.skip()
        if self._hands.on_press(control):
            return True
        if action == "pause":
            self.pause()
            return True
        return super().on_press(control)

    def on_release(self, control: str) -> None:
        super().on_release(control)
        self._hands.on_release(control)

    def on_uncovered(self) -> None:
        for control in sorted(self.app.devices.held):  # a direction held through a menu counts
            if play_action(control, self.app.settings).action in FACING_NAMES:
                self.on_press(control)

    def _let_go(self) -> None:
        self.app.mixer.engine(None)
        self._hands.let_go()

    # Pausing and leaving.

    def on_interrupted(self) -> None:
        if self.driver.pauses_unasked:
            self.pause()
            self.app.screens[-1].wait_for_rest()  # the others are still firing
        else:
            self._let_go()

    def pause(self) -> None:
        # Across a network, what is shown runs ahead on guesses.
        loss_is_a_guess = self.game.shown.outcome.is_loss and not self.game.stage.outcome.is_loss
        if loss_is_a_guess or self.flow.on_pause():
            return
        self._let_go()
        self.keep()
        self.app.push(PauseScreen(self.app, self.game, self._pause_items))

    def _pause_items(self) -> Sequence[Item]:
        photo = Item(tr("Photo mode"), lambda: self.app.push(PhotoScreen(self.app, self.scene)))
        return [*self.flow.pause_items(), *self.driver.pause_items(), photo]

    def pause_between_stages(self, asked: bool = True) -> None:
        """Open the pause menu over a flow's screen. It is not `asked` for on losing focus."""
        if asked or self.driver.pauses_unasked:
            self.app.push(PauseScreen(self.app, self.game, self.driver.pause_items, in_play=False))

    def keep(self) -> None:
        """Store the save, the replay and the scores now."""
        if self._keeper:
            self._keeper.keep()

    def on_close(self) -> None:
        self.app.mixer.engine(None)
        self.app.mixer.music.stop()
        if self._keeper:
            self._keeper.close()

    # Painting.

    def _banner(self) -> Banner | None:
        if self.game.shown.outcome is not self.game.stage.outcome:
            return None  # how a stage has ended is announced only once that is sure
        if self.banner_left > 0:
            return Banner(self.scene.title, self.scene.subtitle, _STAGE_BANNER_HEIGHT)
        return self.scene.banner()

    @property
    def _shows_controls(self) -> bool:
        stage = self.game.stage
        if not self._teaching or stage.outcome.is_loss:
            return False
        return stage.tick < _CONTROLS_TICKS

    def facts(self) -> object:
        pads_taught = tuple(self.app.devices.pads.plugged) if self._shows_controls else None
        return super().facts(), self._banner(), pads_taught, self.flow.facts(), self.driver.facts()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.on_top:
            self._paint_banner(canvas)
        self.flow.paint(canvas)
        self.driver.paint(canvas)

    def paint_foot(self, canvas: Canvas, foot: Foot) -> None:
        if self._shows_controls:
            shared = [(phrase("View"), ("camera",)), self.flow.pause_hint]
            rows = control_rows(self.app, self.seating, self.scene.controls, shared)
            if self.scene.roomy:
                paint_controls(canvas, rows)
            else:
                foot.paint_keys(rows)
        self.flow.paint_hint(canvas, foot)
        super().paint_foot(canvas, foot)

    def _paint_banner(self, canvas: Canvas) -> None:
        if banner := self._banner():
            canvas.layer()
            y = canvas.height * banner.height
            widgets.banner(canvas, banner.title, banner.subtitle, y, banner.tint)
