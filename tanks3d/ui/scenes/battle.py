"""The scene of a battle."""

from collections.abc import Iterator, Sequence

from tanks3d.match.steering import Steering
from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import MOST_SEATS, Outcome
from tanks3d.text import phrase, tr
from tanks3d.ui.scenes.base import Banner, GameScene
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.hud import battle as hud
from tanks3d.ui.scenes.hud.cards import CARD_HEIGHT, CARD_WIDTH, GAP, pane_boxes, room_for_field
from tanks3d.ui.scenes.hud.facts import Facts, facts_of
from tanks3d.ui.scenes.hud.minimap import Minimap
from tanks3d.ui.scenes.hud.threats import paint_threats
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.audio.battle_sounds import BattleSounds
from tanks3d.view.audio.danger import is_tense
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
        self._minimap = Minimap(self.view, [palette.PLAYERS[colour] for colour in self.colours])

    @property
    def title(self) -> str:
        return super().title if self.stage.roster else tr("PRACTICE")

    def introduce(self) -> None:
        if not self.app.settings.calm:
            self.view.director.open(self.rig, self.stage.players[[*self.watchers, 0][0]].team)

    def leap(self) -> None:
        super().leap()
        self.view.leap()

    def show_tick(self, events: Sequence[Event], audible: bool) -> None:
        self.view.tick(events)
        if audible:
            self._sounds.tick(events)
            self._sounds.count_down(self.ticks_on_the_clock())

    def ticks_on_the_clock(self) -> int:
        return self.stage.goal.ticks_on_the_clock(self.stage)

    def tense(self) -> bool:
        return is_tense(self.view)

    def framing(self) -> Framing:
        return room_for_field(self.app.overlay.size, self.diorama.size)

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        self.view.show_to(self.watchers)
        self.view.follow(self.fraction, passed)
        self.view.draw(passed, self.view.frame(self.rig, framing, seconds))

    def command(self, seat: int, steering: Steering) -> Command:
        player = self.stage.players[seat]
        steps_now = player.steps_on(self.stage.tick) > 0
        live, out = player.phase is LIVE, not player.career.lives
        return steering.tank_command(player.facing, steps_now, live, out)

    def rumbles(self, events: Sequence[Event]) -> Iterator[tuple[int, float]]:
        for event in events:
            if event.what is Happening.BASE_DESTROYED:
                yield from ((player.seat, 1) for player in self.stage.players)
            elif event.what in _RUMBLES and isinstance(
                tank := self.stage.tanks.get(event.slot), Player
            ):
                yield tank.seat, _RUMBLES[event.what]

    def banner(self) -> Banner | None:
        stage = self.stage
        if stage.outcome is Outcome.WON:
            return Banner(tr(self.cleared, number=self.number), "", 0.3, palette.GOOD)
        if stage.tick < stage.buttons_dead_at:
            return None
        risen = min((stage.tick - stage.buttons_dead_at) / 50, 1)
        fallen = tr(GOAL_ROWS[stage.goal.name].fallen)
        cause = fallen if stage.outcome is Outcome.BASE_LOST else tr("No tanks left")
        return Banner(tr("GAME OVER"), cause, 1.1 - 0.32 * risen * (2 - risen), palette.DANGER)

    def hud(self) -> Facts:
        name, best = widgets.name_to_show(self.stage.level), max(self.best, _FIRST_HIGH_SCORE)
        return facts_of(self.stage, self.seats, self.title, name, best)

    @property
    def strip_is_free(self) -> bool:
        return (
            super().strip_is_free
            and self.stage.rules.base_hits == 1
            and GOAL_ROWS[self.stage.goal.name].is_familiar
        )

    @property
    def _sounds_the_alarm(self) -> bool:
        """Not on a screen that rivals share, where it would be as much good news as bad."""
        return bool(self.view.alarmed) and len(self.view.watching_teams) == 1

    def facts(self) -> object:
        return self.hud(), self._sounds_the_alarm, self.roomy, tuple(self.view.riders)

    def paint(self, canvas: Canvas) -> None:
        riders = self.view.riders
        _paint_dividers(canvas, len(riders))
        hud.paint(canvas, self.hud(), self.roomy, riders)
        if self._sounds_the_alarm:
            hud.paint_alarm(canvas, Box(palette.MARGIN, self.below_the_cards, CARD_WIDTH, 46))

    @property
    def below_the_cards(self) -> float:
        riders = len(self.view.riders)
        columns = riders if riders > 1 else 1 if self.roomy else MOST_SEATS
        return palette.MARGIN + -(-len(self.stage.players) // columns) * (CARD_HEIGHT + GAP)

    def paint_live(self, canvas: Canvas) -> None:
        if self.rig.shows_whole_field or self.rig.spotlight:
            return
        view, poses = self.view, self.diorama.poses
        panes = pane_boxes(canvas, len(poses))
        self._minimap.paint(canvas, *self._room_for_map(canvas, len(poses)))
        canvas.layer()
        watched = [[seat] for seat in view.riders] or [view.watchers]
        for pane, pose, seats in zip(panes, poses, watched, strict=False):
            paint_threats(canvas, pane, view, pose, [self.stage.players[seat] for seat in seats])

    def _room_for_map(self, canvas: Canvas, panes: int) -> tuple[Box, tuple[float, float]]:
        edge, bottom = palette.MARGIN + 6, canvas.height * (1 - self.covered.bottom)
        if panes == 3:
            return pane_boxes(canvas, 4)[-1].inset(edge), (0.5, 0.5)
        if panes == 4:
            return canvas.centred(200, 130), (0.5, 0.5)
        width, height, across = (280, 180, 1.0) if panes == 1 else (220, 150, 0.5)
        left = edge + (canvas.width - 2 * edge - width) * across
        return Box(left, bottom - edge - height, width, height), (across, 1)


def _paint_dividers(canvas: Canvas, panes: int) -> None:
    if panes > 1:
        canvas.panel(Box(canvas.width / 2 - 2, 0, 4, canvas.height), palette.INK, 0)
    if panes > 2:
        canvas.panel(Box(0, canvas.height / 2 - 2, canvas.width, 4), palette.INK, 0)
    if panes == 3:
        canvas.panel(pane_boxes(canvas, 4)[-1], palette.INK, 0)


class OnslaughtScene(BattleScene):
    heading = phrase("WAVE {number}")
    cleared = phrase("WAVE {number} CLEAR")
    lost = phrase("WAVE {number} LOST")
