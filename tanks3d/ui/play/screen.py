"""Playing any game: a runner with people in its seats, and a scene that shows it."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Final

from tanks3d.levels.collection import boards
from tanks3d.match.game import Game
from tanks3d.match.keeper import Keeper
from tanks3d.match.runner import Runner
from tanks3d.match.seating import Seating
from tanks3d.match.sources import Source
from tanks3d.match.steering import Steering
from tanks3d.rules.buttons import FACING_NAMES, Command
from tanks3d.rules.game import NEXT, RESTART, AnyEvent, AnyStage, Opening
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.layer import Layer
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.controls_card import control_rows, paint_controls
from tanks3d.ui.play.pause import PauseScreen
from tanks3d.ui.play.photo import PhotoScreen
from tanks3d.ui.play.watching import WatchingScreen
from tanks3d.ui.scenes.base import Banner
from tanks3d.ui.scenes.table import SCENES
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import Canvas

_HINT_TICKS: Final = 720


class _Person(Steering):
    """The source of a seat that is played here, by keys or pad."""

    def __init__(self, screen: WatchingScreen, seat: int) -> None:
        super().__init__()
        self._screen, self._seat = screen, seat

    def follow_view(self) -> None:
        rig, self.hold_to_fire = self._screen.scene.rig, self._screen.app.settings.hold_to_fire
        self.riding, self.quarter_turns = rig.riding, rig.quarter_turns

    def command(self, stage: AnyStage) -> Command:
        self.follow_view()
        return self._screen.scene.command(self._seat, self)


class PlayScreen(WatchingScreen):
    """A subclass says what follows the end of a stage."""

    banner_seconds = 1.3
    hides_pointer = True
    pause_hint = (phrase("Pause"), ("escape", "pause"))
    menus: Sequence[Layer] = ()
    """The screens that led to it from the title, to go back to."""

    def __init__(self, app: App, game: Game, scripts: Mapping[int, Source] | None = None) -> None:
        """`scripts` stand in for the people, and then it starts without banner or hints."""
        super().__init__(app)
        self.game, self._scripts = game, scripts
        self._keeper = Keeper(game, app.notify) if app.remembers else None
        self.runner = self._make_runner()
        self.runner.listeners = [*self.runner.listeners, *filter(None, [self._keeper])]
        self._seat_people()
        live, seats = scripts is None, self._people
        self._teaching = bool(seats) and not game.under_way
        self._show_stage(introduced=live and not game.under_way)

    @property
    def scripted(self) -> bool:
        return self._scripts is not None

    @property
    def seating(self) -> Seating:
        return self.game.seating

    def _make_runner(self) -> Runner:
        return Runner(self.game, listeners=[self.game])

    def _seat_people(self) -> None:
        self.steered = self.game.people_here if not self.scripted else []
        """The seats that are driven by this computer's keys and pads."""
        self._people = {seat: _Person(self, seat) for seat in self.steered}
        self.runner.sources = dict(self._scripts or self._people)

    def _show_stage(self, introduced: bool) -> None:
        game, records = self.game, self.app.records
        self.app.last_stages[game.mode.name, game.pack.key] = game.campaign.level_index + 1
        self.scene = SCENES[game.mode.name](self.app, game)
        self.scene.watchers = list(self._people) or game.people
        if self.app.remembers:
            self.scene.best = sum(score.points for score in records.best_scores(game.board, 1))
            key = boards.stage_key(game.pack, game.campaign.number)
            self.scene.best_time = records.clears(game.board).get(key, (0,))[0]
        self.app.show_scene(self.scene)
        self.banner_left = self.banner_seconds * introduced
        if introduced:
            self.scene.introduce()
        self.app.mixer.tune("stage_start" if introduced else None)

    def begin(self, opening: Opening, introduced: bool = True) -> None:
        self.runner.begin(opening)
        self._change_stage(introduced)

    def _change_stage(self, introduced: bool) -> None:
        camera = self.scene.rig.name
        self._seat_people()
        self._show_stage(introduced)
        if camera != self.scene.rig.name:
            self.scene.rig.select(camera)

    def next_stage(self, opening: Opening = NEXT) -> None:
        self.begin(opening)
        if self.app.devices.away:
            self.pause()

    def restart_stage(self, introduced: bool = True) -> None:
        self.begin(RESTART, introduced)

    @property
    def way_out(self) -> Item:
        return Item(tr("Back to the menu") if self.menus else tr("Title screen"), self._leave)

    def _leave(self) -> None:
        self.app.back_to_first_screen()
        for menu in self.menus:
            self.app.push(menu)
            menu.on_uncovered()

    def end_stage(self) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        self.seating.devices.give_out_pads(self.app.devices.pads.fingerprints)
        if self.banner_left > 0:
            self.banner_left -= min(seconds, 0.25)
        elif self.stage_is_done and seconds:
            self.finish_stage()
        else:
            self.advance(seconds)

    @property
    def stage_is_done(self) -> bool:
        return self.game.stage.over

    def finish_stage(self) -> None:
        self._teaching = False
        self._let_go()
        self.keep()
        self.end_stage()

    @property
    def speed(self) -> float:
        return self.app.settings.speed / 100

    def advance(self, seconds: float) -> None:
        self.scene.time_scale = self.speed
        for events in self.runner.advance(seconds, self.speed):
            self.scene.tick(events)
            self._rumble(events)
        self.scene.fraction = self.runner.clock.fraction

    def _rumble(self, events: Sequence[AnyEvent]) -> None:
        pads, alone = self.app.devices.pads, len(self._people) == 1
        if self.app.settings.rumble and pads.plugged:
            for seat, strength in sorted(self.scene.rumbles(events), key=itemgetter(1)):
                for pad in pads.plugged.values():
                    in_hand = not alone or pad is self.app.devices.pad_in_use
                    if in_hand and self.seating.devices.seat_of(pad.name) == seat:
                        pads.rumble(pad.name, strength, 0.05 + 0.4 * strength**2)

    def on_press(self, control: str) -> bool:
        device, action = play_action(control, self.app.settings)
        self.seating.devices.give_out_pads(self.app.devices.pads.fingerprints)
        seat = self.seating.devices.seat_of(device)
        person = None if seat is None else self._people.get(seat)
        if action == "fire" or action in FACING_NAMES:
            self.scene.rig.skip()
        if person and action in FACING_NAMES:
            person.follow_view()
            person.press_direction(control, FACING_NAMES.index(action))
        elif person and (action == "fire" or control == self.scene.fire_button):
            person.press_fire(control)
        elif action == "pause":
            self.pause()
        else:
            return super().on_press(control)
        return True

    def on_release(self, control: str) -> None:
        super().on_release(control)
        for person in self._people.values():
            person.release(control)

    def on_interrupted(self) -> None:
        self.pause()
        self.app.screens[-1].wait_for_rest()  # the others are still firing

    def pause(self) -> None:
        self._let_go()
        self.keep()
        self.app.push(
            PauseScreen(
                self.app, lambda: [*self.pause_items(), Item(tr("Photo mode"), self._photo)]
            )
        )

    def _photo(self) -> None:
        self.app.push(PhotoScreen(self.app, self.scene))

    def pause_between_stages(self, asked: bool = True) -> None:
        """It is not `asked` for when the window loses focus."""
        self.app.push(PauseScreen(self.app))

    def pause_items(self) -> Sequence[Item]:
        return closing(self.app, [Item(tr("Restart stage"), self.restart_stage)])

    def on_uncovered(self) -> None:
        for control in sorted(self.app.devices.held):  # a direction held through a menu counts
            if play_action(control, self.app.settings).action in FACING_NAMES:
                self.on_press(control)

    def _let_go(self) -> None:
        self.app.mixer.engine(None)
        for person in self._people.values():
            person.release_all()

    def keep(self) -> None:
        if self._keeper:
            self._keeper.keep()

    def on_close(self) -> None:
        self.app.mixer.engine(None)
        self.app.mixer.music.stop()
        if self._keeper:
            self._keeper.close()

    def _banner(self) -> Banner | None:
        if self.banner_left <= 0:
            return self.scene.banner()
        return Banner(self.scene.title, self.scene.subtitle, 0.24)

    @property
    def _hinting(self) -> bool:
        # Where the hints cover part of the HUD, they go before the first enemy gets near.
        in_the_way = not (self.scene.roomy or self.scene.strip_is_free)
        ticks, stage = _HINT_TICKS // 4 if in_the_way else _HINT_TICKS, self.game.stage
        return self._teaching and stage.tick < ticks and not stage.outcome.is_loss

    def facts(self) -> object:
        return (
            super().facts(),
            self._banner(),
            self._hinting and tuple(self.app.devices.pads.plugged),
        )

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.app.screens[-1] is not self:
            return
        if self._hinting:
            self._paint_controls(canvas)
        if banner := self._banner():
            canvas.layer()
            widgets.banner(
                canvas, banner.title, banner.subtitle, canvas.height * banner.height, banner.tint
            )

    def _paint_controls(self, canvas: Canvas) -> None:
        shared = [(phrase("View"), ("camera",)), self.pause_hint]
        rows = control_rows(self.app, self.seating, self.scene.controls, shared)
        paint_controls(canvas, rows, self.scene.roomy, self.scene.strip_is_free)
