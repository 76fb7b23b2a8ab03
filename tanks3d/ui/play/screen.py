"""Playing any game: keys become commands, frames become ticks, and the game is kept."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any, Final

from tanks3d.match.clock import FixedClock
from tanks3d.match.game import Game
from tanks3d.match.steering import Steering
from tanks3d.rules.buttons import FACING_NAMES, IDLE, Command
from tanks3d.text import phrase
from tanks3d.ui.app import App
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.play.controls_card import control_rows, paint_controls
from tanks3d.ui.play.pause import PauseScreen
from tanks3d.ui.play.seating import Seating
from tanks3d.ui.play.watching import WatchingScreen
from tanks3d.ui.scenes.base import Banner
from tanks3d.ui.scenes.table import SCENES
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import Canvas

_HINT_TICKS: Final = 720


class PlayScreen(WatchingScreen):
    """A subclass says what follows the end of a stage."""

    banner_seconds = 1.3
    hides_pointer = True
    pause_hint = (phrase("Pause"), ("escape", "pause"))

    def __init__(self, app: App, game: Game, script: Iterator[Command] | None = None) -> None:
        """A `script` stands in for player 1, and starts without banner or hints."""
        super().__init__(app)
        self.game, self._script = game, script
        self._steering = {
            slot: Steering() for slot in range(game.setup.players) if slot not in game.bots
        }
        self._seating = Seating(list(self._steering), app.pad_seats)
        self._teaching = not script and bool(self._steering) and not game.under_way
        self._camera = ""
        self.begin_stage(introduced=not script and not game.under_way)

    def begin_stage(self, introduced: bool = True) -> None:
        self.scene = SCENES[self.game.mode.name](self.app, self.game.campaign)
        self.scene.bots = self.game.bots
        self.scene.rig.select(self._camera or self.scene.rig.name)
        if self.app.remembers:
            records, board = self.app.records, self.game.board
            self.scene.best = sum(score.points for score in records.best_scores(board, 1))
            self.scene.best_time = records.clears(board).get(self.game.campaign.number, 0)
        self.app.show_scene(self.scene)
        self._clock = FixedClock()
        self._banner_left = self.banner_seconds * introduced
        self.app.mixer.tune("stage_start" if introduced else None)

    def end_stage(self) -> None:
        raise NotImplementedError

    def next_stage(self) -> None:
        self._camera = self.scene.rig.name
        self.game.next_stage()
        self.begin_stage()
        if self.app.devices.away:
            self.pause()

    def restart_stage(self, introduced: bool = True) -> None:
        self._camera = self.scene.rig.name
        self.game.restart_stage()
        self.begin_stage(introduced)

    def _rumble(self, events: Sequence[Any]) -> None:
        pads, alone = self.app.devices.pads, len(self._steering) == 1
        if self.app.settings.rumble and pads.plugged:
            for seat, strength in sorted(self.scene.rumbles(events), key=itemgetter(1)):
                for pad in pads.plugged.values():
                    in_hand = not alone or pad is self.app.devices.pad_in_use
                    if in_hand and self._seating.seat_of(pad.name) == seat:
                        pads.rumble(pad.name, strength, 0.05 + 0.4 * strength**2)

    def update(self, seconds: float) -> None:
        self._seating.seat_pads(self.app.devices.pads.plugged)
        if self._banner_left > 0:
            self._banner_left -= min(seconds, 0.25)
            return
        for _ in range(self._clock.ticks_due(seconds, self.app.settings.speed / 100)):
            if self.game.stage.over:
                self._teaching = False
                self._let_go()
                self.end_stage()
                return
            events = self.game.step(self._commands())
            self.scene.tick(events)
            self._rumble(events)
        self.scene.fraction = self._clock.fraction
        self.scene.time_scale = self.app.settings.speed / 100

    def _commands(self) -> list[Command]:
        commands = [next(self._script, IDLE) if self._script else IDLE, IDLE]
        for slot, steering in () if self._script else self._steering.items():
            self._follow_view(steering)
            commands[slot] = self.scene.command(slot, steering)
        return commands

    def _follow_view(self, steering: Steering) -> None:
        steering.hold_to_fire = self.app.settings.hold_to_fire
        steering.riding = self.scene.rig.riding
        steering.quarter_turns = self.scene.rig.quarter_turns

    def on_press(self, control: str) -> bool:
        device, action = play_action(control, self.app.settings)
        self._seating.seat_pads(self.app.devices.pads.plugged)
        seat = self._seating.seat_of(device)
        steering = Steering() if seat is None else self._steering[seat]
        if action in FACING_NAMES:
            self._follow_view(steering)
            steering.press_direction(control, FACING_NAMES.index(action))
        elif action == "fire" or control == self.scene.fire_button:
            steering.press_fire(control)
        elif action == "pause":
            self.pause()
        else:
            return super().on_press(control)
        return True

    def on_release(self, control: str) -> None:
        super().on_release(control)
        for steering in self._steering.values():
            steering.release(control)

    def on_interrupted(self) -> None:
        self.pause()

    def pause(self) -> None:
        self._let_go()
        self.keep()
        self.app.mixer.play("pause")
        self.app.push(PauseScreen(self.app, self.restart_stage))

    def on_uncovered(self) -> None:
        for control in sorted(self.app.devices.held):  # a direction held through a menu counts
            if play_action(control, self.app.settings).action in FACING_NAMES:
                self.on_press(control)

    def _let_go(self) -> None:
        self.app.mixer.engine(None)
        for steering in self._steering.values():
            steering.release_all()

    def keep(self) -> None:
        if self.app.remembers:
            with self.app.reporting():
                self.game.keep(self.app.records)

    def on_close(self) -> None:
        self.app.mixer.engine(None)
        self.keep()

    def _banner(self) -> Banner | None:
        if self._banner_left <= 0:
            return self.scene.banner()
        return Banner(self.scene.title, self.scene.subtitle)

    @property
    def _hinting(self) -> bool:
        # Where the hints would cover part of the field, they go before the first enemy gets near.
        in_the_way = not self.scene.roomy and self.game.setup.players > 1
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
        rows = control_rows(self.app, self._seating, self.scene.controls, shared)
        paint_controls(canvas, rows, self.scene.roomy, self.game.setup.players)
