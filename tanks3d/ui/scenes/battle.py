"""The scene of a battle."""

from collections.abc import Iterator, Sequence
from typing import Final

from tanks3d.match.steering import Steering
from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Outcome
from tanks3d.text import phrase, tr
from tanks3d.ui.scenes.base import Banner, GameScene
from tanks3d.ui.scenes.goals import GOAL_ROWS
from tanks3d.ui.scenes.hud import battle as hud
from tanks3d.ui.scenes.hud.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GAP,
    STRIP_HEIGHT,
    pane_boxes,
    room_for_field,
    spare_quarter,
)
from tanks3d.ui.scenes.hud.chips import Chips
from tanks3d.ui.scenes.hud.facts import Facts, facts_of
from tanks3d.ui.scenes.hud.minimap import Minimap, place_for_map
from tanks3d.ui.scenes.hud.threats import paint_threats
from tanks3d.ui.scenes.kinds import kind_title
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.view.audio.battle_sounds import BattleSounds
from tanks3d.view.audio.danger import is_tense
from tanks3d.view.cameras.poses import Framing
from tanks3d.view.games.battle import BattleView

BANNER_HEIGHT: Final = 0.3
_BELOW_THE_BOSS: Final = 0.76
_ABOVE_THE_PLAYERS: Final = 0.42
"""Where a boss's name stands: with the camera on the boss, and with the usual one."""
_RISING_TICKS: Final = 50
_RISES_FROM: Final = 1.1
_RISES_BY: Final = 0.32
"""GAME OVER rises from below the window. Heights are shares of the window, down from its top."""
_DIVIDER_WIDTH: Final = 4
_BETWEEN_TWO_TANKS: Final = 0.44
"""The share of the window's width that is clear between the riders of two panes."""
_FIRST_HIGH_SCORE: Final = 20_000
_RUMBLES: Final = {
    Happening.SHOT: 0.22,
    Happening.POWER_UP_TAKEN: 0.35,
    Happening.SHIELD_HIT: 0.45,
    Happening.STUNNED: 0.6,
    Happening.PLAYER_DESTROYED: 1.0,
}


class BattleScene(GameScene[Stage]):
    stage_type = Stage
    lost = phrase("STAGE {number} LOST")
    controls = (
        (phrase("Drive"), ("up", "left", "down", "right")),
        (phrase("Fire"), ("fire",)),
    )

    def build(self) -> None:
        self.view = BattleView(self.app.renderer, self.stage, self.theme, self.paints)
        self.diorama = self.view.diorama
        self._sounds = BattleSounds(self.app.mixer, self.view)
        self._minimap = Minimap(self.view, self.tints)
        self._chips = Chips(lambda: self.app.now)

    @property
    def tints(self) -> list[palette.Tint]:
        """Each seat's colour in the interface."""
        return [palette.PLAYERS[colour] for colour in self.colours]

    @property
    def title(self) -> str:
        return super().title if self.stage.roster else tr("PRACTICE")

    def introduce(self) -> None:
        if not self.app.settings.calm:
            seat = self.watchers[0] if self.watchers else 0
            self.view.director.open(self.rig, self.stage.players[seat].team)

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
        width, height = self.app.overlay.size
        if self.rig.riding:
            return Framing(width / height, top=STRIP_HEIGHT / height)
        return room_for_field((width, height), self.diorama.size)

    def room_for_foot(self, canvas: Canvas) -> Box:
        room = super().room_for_foot(canvas)
        if self.rig.shows_whole_field:
            return room
        if len(self.view.riders) == 3:
            return Layout(room).right(spare_quarter(canvas).width - 2 * palette.MARGIN)
        if len(self.view.riders) == 4:  # whose panes are so low that it must fit between two tanks
            return room.centred(width=canvas.width * _BETWEEN_TWO_TANKS)
        return room.inset(CARD_WIDTH + GAP, 0)  # clear of the map

    def show(self, seconds: float, passed: float, framing: Framing) -> None:
        self.view.show_to(self.watchers)
        self.view.follow(self.fraction, passed)
        poses = self.view.frame(self.rig, framing, seconds)
        self.view.draw(passed, poses)

    def command(self, seat: int, steering: Steering) -> Command:
        player = self.stage.players[seat]
        steps_now = player.steps_on(self.stage.tick) > 0
        live = player.phase is LIVE
        out = player.career.lives == 0
        return steering.tank_command(player.facing, steps_now, live, out)

    def rumbles(self, events: Sequence[Event]) -> Iterator[tuple[int, float]]:
        for event in events:
            if event.what is Happening.BASE_DESTROYED:
                for player in self.stage.players:
                    yield player.seat, 1
            elif event.what in _RUMBLES:
                tank = self.stage.tanks.get(event.slot)
                if isinstance(tank, Player):
                    yield tank.seat, _RUMBLES[event.what]

    def banner(self) -> Banner | None:
        stage = self.stage
        if stage.outcome is Outcome.WON:
            title = tr(self.cleared, number=self.number)
            return Banner(title, height=BANNER_HEIGHT, tint=palette.GOOD)
        if stage.tick < stage.buttons_dead_at:
            return self._boss_banner()
        if stage.outcome is Outcome.BASE_LOST:
            cause = tr(GOAL_ROWS[stage.goal.name].fallen)
        else:
            cause = tr("No tanks left")
        progress = min((stage.tick - stage.buttons_dead_at) / _RISING_TICKS, 1)
        slowing_down = 1 - (1 - progress) ** 2
        height = _RISES_FROM - _RISES_BY * slowing_down
        return Banner(tr("GAME OVER"), cause, height, palette.DANGER)

    def _boss_banner(self) -> Banner | None:
        """A boss's name, during its entrance."""
        boss = self.view.director.entering_boss
        if boss is None or self.view.riders:  # a rider is looking along the middle of the picture
            return None
        height = _BELOW_THE_BOSS if self.rig.spotlight else _ABOVE_THE_PLAYERS
        return Banner(kind_title(boss.kind).upper(), self._how_to_begin(), height, palette.DANGER)

    def _how_to_begin(self) -> str:
        players = [self.stage.players[seat] for seat in self.watchers]
        if any(not player.is_ready for player in players):
            return tr("Press fire to begin")
        return tr("Waiting for the others") if players else ""

    def riders_prompt(self) -> str:
        """What riders are told at the foot of the window, in place of a boss's banner."""
        if self.view.riders and self.view.director.entering_boss:
            return self._how_to_begin()
        return ""

    def hud(self) -> Facts:
        name = widgets.name_to_show(self.stage.level)
        best = max(self.best, _FIRST_HIGH_SCORE)
        return facts_of(self.stage, self.seats, self.title, name, best)

    @property
    def _sounds_the_alarm(self) -> bool:
        """Whether to say that a base is under fire. Never on a screen that rivals share."""
        return bool(self.view.alarmed) and len(self.view.watching_teams) == 1

    def facts(self) -> object:
        layout = (self.roomy, self.rig.shows_whole_field, tuple(self.view.riders))
        return self.hud(), self._sounds_the_alarm, layout

    def paint(self, canvas: Canvas) -> None:
        riders = self.view.riders
        _paint_dividers(canvas, len(riders))
        corner = hud.paint(canvas, self.hud(), self.roomy, riders, self._chips)
        if self._sounds_the_alarm:
            top = corner.bottom(hud.ALARM_HEIGHT).y if riders else self._below_the_cards
            hud.paint_alarm(canvas, top)

    @property
    def _below_the_cards(self) -> float:
        """The y at which the room under the players' cards begins."""
        rows = len(self.stage.players) if self.roomy else 1
        return palette.MARGIN + rows * (CARD_HEIGHT + GAP)

    @property
    def below_the_alarm(self) -> float:
        """Room is always kept for the alarm, so that a hint does not jump when it sounds."""
        return self._below_the_cards + hud.ALARM_HEIGHT + GAP

    def paint_live(self, canvas: Canvas) -> None:
        self._chips.paint(canvas)
        if self.rig.shows_whole_field or self.rig.spotlight:
            return
        view = self.view
        poses = self.diorama.poses
        room, anchor = place_for_map(canvas, len(poses), self.covered.bottom, self.foot_top)
        self._minimap.paint(canvas, room, anchor)
        canvas.layer()
        # Each riding camera warns its own rider. A shared camera warns everybody.
        seats_by_pane = [[seat] for seat in view.riders] or [view.watchers]
        panes = pane_boxes(canvas, len(poses))
        for pane, pose, seats in zip(panes, poses, seats_by_pane, strict=False):
            players = [self.stage.players[seat] for seat in seats]
            paint_threats(canvas, pane, view, pose, players)


def _paint_dividers(canvas: Canvas, pane_count: int) -> None:
    """The lines between the panes of a split screen."""
    if pane_count > 1:
        canvas.panel(canvas.box.centred(width=_DIVIDER_WIDTH), palette.INK, cut=0)
    if pane_count > 2:
        canvas.panel(canvas.box.centred(height=_DIVIDER_WIDTH), palette.INK, cut=0)
    if pane_count == 3:
        canvas.panel(spare_quarter(canvas), palette.INK, cut=0)


class OnslaughtScene(BattleScene):
    heading = phrase("WAVE {number}")
    cleared = phrase("WAVE {number} CLEAR")
    lost = phrase("WAVE {number} LOST")
