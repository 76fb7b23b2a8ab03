"""The scene of a battle."""

from collections.abc import Iterator, Sequence

from tanks3d.match.steering import Steering
from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Outcome
from tanks3d.text import phrase, tr
from tanks3d.ui.scenes import battle_hud
from tanks3d.ui.scenes.base import Banner, GameScene
from tanks3d.ui.scenes.cards import CARD_HEIGHT, CARD_WIDTH, room_for_field
from tanks3d.ui.scenes.minimap import Minimap
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.audio.battle_sounds import BattleSounds
from tanks3d.view.audio.danger import base_in_danger
from tanks3d.view.cameras.poses import Framing
from tanks3d.view.games.battle import BattleView

_FIRST_HIGH_SCORE = 20_000
_RUMBLES = {
    Happening.SHOT: 0.22,
    Happening.POWER_UP_TAKEN: 0.35,
    Happening.SHIELD_HIT: 0.45,
    Happening.STUNNED: 0.6,
    Happening.PLAYER_DESTROYED: 1.0,
}


class BattleScene(GameScene[Stage]):
    stage_type = Stage
    lost = phrase("STAGE {number} LOST")
    controls = ((phrase("Drive"), ("up", "left", "down", "right")), (phrase("Fire"), ("fire",)))

    def build(self) -> None:
        self.view = BattleView(self.app.renderer, self.stage, self.theme, self.paints)
        self.diorama = self.view.diorama
        self._sounds = BattleSounds(self.app.mixer, self.view)
        self._minimap = Minimap(self.view)

    @property
    def title(self) -> str:
        return super().title if self.stage.roster else tr("PRACTICE")

    def leap(self) -> None:
        super().leap()
        self.view.leap()

    def show_tick(self, events: Sequence[Event], audible: bool) -> None:
        self.view.tick(events)
        if audible:
            self._sounds.tick(events)

    def tense(self) -> bool:
        return base_in_danger(self.view)

    def framing(self) -> Framing:
        return room_for_field(self.app.overlay.size, self.diorama.size)

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        self.view.follow(self.fraction, passed)
        self.view.draw(passed, self.view.frame(self.rig, framing, seconds, self.bots))

    def command(self, seat: int, steering: Steering) -> Command:
        player = self.stage.players[seat]
        steps_now = bool(player.pace[self.stage.tick & 7])
        live, out = player.phase is LIVE, not player.career.lives
        return steering.tank_command(player.facing, steps_now, live, out)

    def rumbles(self, events: Sequence[Event]) -> Iterator[tuple[int, float]]:
        for event in events:
            if event.what is Happening.BASE_DESTROYED:
                yield from ((player.seat, 1) for player in self.stage.players)
            elif event.what in _RUMBLES and isinstance(
                tank := self.stage.tanks[event.slot], Player
            ):
                yield tank.seat, _RUMBLES[event.what]

    def banner(self) -> Banner | None:
        stage = self.stage
        if stage.outcome is Outcome.WON:
            return Banner(tr(self.cleared, number=self.number), "", 0.3, palette.GOOD)
        if stage.tick < stage.buttons_dead_at:
            return None
        risen = min((stage.tick - stage.buttons_dead_at) / 50, 1)
        cause = (
            tr("The base has fallen") if stage.outcome is Outcome.BASE_LOST else tr("No tanks left")
        )
        return Banner(tr("GAME OVER"), cause, 1.1 - 0.32 * risen * (2 - risen), palette.DANGER)

    def _hud(self) -> battle_hud.Facts:
        return battle_hud.facts(self.stage, self.title, max(self.best, _FIRST_HIGH_SCORE))

    def facts(self) -> object:
        return (
            self._hud(),
            bool(self.view.alarmed),
            self.roomy,
            self.rig.riding,
            len(self.diorama.poses),
        )

    def paint(self, canvas: Canvas) -> None:
        if len(self.diorama.poses) > 1:
            canvas.panel(Box(canvas.width / 2 - 2, 0, 4, canvas.height), palette.INK, 0)
        battle_hud.paint(
            canvas, self._hud(), self.roomy, self.rig.riding * len(self.diorama.poses), self.bots
        )
        if self.view.alarmed:
            row = len(self.stage.players) if self.roomy else 1
            box = Box(palette.MARGIN, palette.MARGIN + row * (CARD_HEIGHT + 8), CARD_WIDTH, 46)
            widgets.card(canvas, box, palette.DANGER)
            canvas.icon("base", box.x + 28, box.y + 25, 32)
            canvas.text(
                tr("BASE UNDER FIRE"),
                box.x + 50,
                box.y + 25,
                palette.SMALL,
                palette.DANGER,
                width=box.width - 56,
            )

    def paint_live(self, canvas: Canvas) -> None:
        if not self.rig.shows_whole_field and not self.rig.spotlight:
            bottom = canvas.height * (1 - self.covered.bottom)
            self._minimap.paint(canvas, bottom, centred=len(self.diorama.poses) > 1)


class OnslaughtScene(BattleScene):
    heading = phrase("WAVE {number}")
    cleared = phrase("WAVE {number} CLEAR")
    lost = phrase("WAVE {number} LOST")
