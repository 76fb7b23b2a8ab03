"""Playing: keys become commands, frames become ticks, and stages follow each other."""

from collections.abc import Iterator
from typing import Final

from tanks3d.match.clock import FixedClock
from tanks3d.match.game import Game
from tanks3d.match.steering import Steering
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.stage import Outcome
from tanks3d.rules.buttons import FACING_NAMES, IDLE, Command
from tanks3d.ui import hud, palette, widgets
from tanks3d.ui.actions import pad_button, play_action
from tanks3d.ui.app import App
from tanks3d.ui.battle_scene import BattleScene
from tanks3d.ui.canvas import Box, Canvas
from tanks3d.ui.screens.endings import EndingScreen, GameOverScreen
from tanks3d.ui.screens.pause import PauseScreen
from tanks3d.ui.screens.tally import TallyScreen
from tanks3d.ui.screens.watching import WatchingScreen

_BANNER_SECONDS: Final = 1.3
_HINT_TICKS: Final = 720
_FIRST_HIGH_SCORE: Final = 20_000


class PlayScreen(WatchingScreen):
    def __init__(self, app: App, game: Game, script: Iterator[Command] | None = None) -> None:
        """A `script` stands in for player 1, and starts without banner or hints."""
        super().__init__(app)
        self.game, self._script = game, script
        self._steering = [Steering() for _ in game.stage.players]
        self._teaching = not script
        self._best = _FIRST_HIGH_SCORE
        if app.remembers:
            self._best = max(
                [self._best, *(s.points for s in app.records.best_scores(game.board, 1))]
            )
        self._begin_stage()

    def _begin_stage(self) -> None:
        self.scene = BattleScene(self.app, self.game.stage, self.game.campaign.number, self._best)
        self.app.show_scene(self.scene)
        self._clock = FixedClock()
        self._banner_left = 0 if self._script else _BANNER_SECONDS
        self.app.mixer.tune("stage_start")

    def update(self, seconds: float) -> None:
        if self._banner_left > 0:
            self._banner_left -= min(seconds, 0.1)
            return
        for _ in range(self._clock.ticks_due(seconds, self.app.settings.speed / 100)):
            self.scene.tick(self.game.step(self.commands()))
            if self.game.stage.over:
                self.end_stage()
                return
        self.scene.fraction = self._clock.fraction

    def commands(self) -> list[Command]:
        if self._script:
            return [next(self._script, IDLE), IDLE]
        stage, commands = self.game.stage, []
        for player, steering in zip(stage.players, self._steering, strict=True):
            steering.hold_to_fire = self.app.settings.hold_to_fire
            self._follow_view(steering)
            steps_now = bool(player.pace[stage.tick & 7])
            commands.append(steering.command(player.facing, steps_now, player.phase is LIVE))
        return commands

    def _follow_view(self, steering: Steering) -> None:
        steering.riding, steering.quarter_turns = (
            self.scene.rig.riding,
            self.scene.rig.quarter_turns,
        )

    def _steering_of(self, control: str, seat: int) -> Steering:
        """Alone, everything drives the one tank. Together, a lone pad is player 2's."""
        if pad_button(control) and None in self.app.devices.pads.seats:
            seat = 1
        return self._steering[seat % len(self._steering)]

    def on_press(self, control: str) -> bool:
        seat, action = play_action(control, self.app.settings.keys)
        steering = self._steering_of(control, seat)
        if action in FACING_NAMES:
            self._follow_view(steering)
            steering.press_direction(control, FACING_NAMES.index(action))
        elif action == "fire":
            steering.press_fire(control)
        elif action == "pause":
            self.on_interrupted()
        else:
            return super().on_press(control)
        return True

    def on_release(self, control: str) -> None:
        super().on_release(control)
        for steering in self._steering:
            steering.release(control)

    def on_interrupted(self) -> None:
        self._let_go()
        self.app.mixer.play("pause")
        self.app.push(PauseScreen(self.app, self._restart))

    def on_uncovered(self) -> None:
        if self.scene.rig.name != self.app.settings.camera:
            self.scene.rig.select(self.app.settings.camera)
        for control in sorted(self.app.devices.held):  # a direction held through the menu counts
            if play_action(control, self.app.settings.keys)[1] in FACING_NAMES:
                self.on_press(control)

    def _let_go(self) -> None:
        self.app.mixer.engine(None)
        for steering in self._steering:
            steering.release_all()

    def _restart(self) -> None:
        self.game.campaign.restart_stage()
        self._begin_stage()

    def end_stage(self) -> None:
        self._let_go()
        self._teaching = False
        bonus_winner = self.game.campaign.award_bonus()
        self._keep_score()
        self.app.push(TallyScreen(self.app, self.game, bonus_winner, self._after_tally))

    def _after_tally(self) -> None:
        if self.game.stage.lost:
            self.app.push(GameOverScreen(self.app, self.game))
        elif self.game.campaign.on_last_level:
            self.app.push(EndingScreen(self.app, self.game, self._next_stage))
        else:
            self._next_stage()

    def _next_stage(self) -> None:
        self.game.campaign.next_stage()
        self._begin_stage()
        if self.app.devices.away:
            self.on_interrupted()

    def _keep_score(self) -> None:
        if self.app.remembers:
            self.game.keep_score(self.app.records)

    def on_close(self) -> None:
        self.app.mixer.engine(None)
        self._keep_score()

    def _banner(self) -> tuple[str, str, float, palette.Tint] | None:
        """Its title and subtitle, its height on the screen, and its colour."""
        stage = self.game.stage
        if self._banner_left > 0:
            return (
                self.scene.title,
                "" if stage.level.name.isdigit() else stage.level.name,
                0.5,
                palette.GOLD,
            )
        if stage.outcome is Outcome.WON:
            return "STAGE CLEAR", "", 0.3, palette.GOOD
        if stage.tick >= stage.buttons_dead_at:
            risen = min((stage.tick - stage.buttons_dead_at) / 50, 1)
            cause = "The base has fallen" if stage.outcome is Outcome.BASE_LOST else "No tanks left"
            return "GAME OVER", cause, 1.1 - 0.28 * risen * (2 - risen), palette.DANGER
        return None

    @property
    def _hinting(self) -> bool:
        # Where the hints would cover part of the field, they go before the first enemy gets near.
        ticks = _HINT_TICKS if self.scene.roomy else _HINT_TICKS // 3
        return self._teaching and self.game.stage.tick < ticks and not self.game.stage.lost

    def facts(self) -> object:
        return super().facts(), self._banner(), self._hinting

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.app.screens[-1] is not self:
            return
        if self._hinting:
            self._paint_controls(canvas)
        if banner := self._banner():
            canvas.layer()
            widgets.banner(canvas, banner[0], banner[1], canvas.height * banner[2], banner[3])

    def _paint_controls(self, canvas: Canvas) -> None:
        def caps(*actions: str) -> list[str]:
            return [
                self.app.devices.key_label(self.app.settings.keys[action]) for action in actions
            ]

        one, two = (
            caps(*(f"{seat}_{way}" for way in ("up", "left", "down", "right")))
            for seat in ("p1", "p2")
        )
        rows = [("Drive", one), ("or", two), ("Fire", caps("p1_fire", "p1_fire2"))]
        if len(self._steering) > 1:
            rows = [("P1", one), ("Fire", rows[2][1]), ("P2", two), ("Fire", caps("p2_fire"))]
        rows += [("View", caps("camera")), ("Pause", ["Esc", *caps("pause")])]
        height = 31 * len(rows) + 20
        box = Box(palette.MARGIN, canvas.height - palette.MARGIN - height, hud.CARD_WIDTH, height)
        canvas.panel(box)
        for index, (meaning, labels) in enumerate(rows):
            y = box.y + 25 + 31 * index
            canvas.text(meaning, box.x + 14, y, palette.SMALL, palette.FAINT)
            widgets.keycaps(canvas, labels, box.x + 66, y)
