"""Playing versus: each round, its deciding shot again, and how the match stands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.highlight import StageNotes, rewound
from tanks3d.match.sources import Source
from tanks3d.rules.game import NEXT, Outcome
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.watching import WatchingScreen
from tanks3d.ui.scenes.missions import VersusScene
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas

_LEAD_TICKS, _SLOW_TICKS, _AFTER_TICKS = 100, 35, 30
_SLOW: Final = 0.3
_WITHOUT_PEOPLE: Final = 4
"""How much faster a round goes once only computers are left in it."""
_ROW: Final = 50


class VersusPlay(HintedPlay):
    scene: VersusScene

    def __init__(self, app: App, game: Game, scripts: Mapping[int, Source] | None = None) -> None:
        super().__init__(app, game, scripts)
        self.notes = StageNotes()
        self.runner.listeners = [*self.runner.listeners, self.notes]

    @property
    def speed(self) -> float:
        stage, people = self.scene.stage, self.game.people
        all_out = people and not any(stage.players[seat].career.lives for seat in people)
        hurried = all_out and stage.outcome is Outcome.UNFINISHED
        return super().speed * (_WITHOUT_PEOPLE if hurried else 1)

    def pause_items(self) -> Sequence[Item]:
        return ()

    def end_stage(self) -> None:
        self.app.mixer.play("round_won")
        if len(self.notes) == self.game.stage.tick:
            self.app.push(DecidingShot(self, lambda: self.app.push(Standings(self))))
        else:  # it was joined under way
            self.app.push(Standings(self))


class DecidingShot(WatchingScreen):
    hides_pointer = True

    def __init__(self, play: VersusPlay, then: Callable[[], object]) -> None:
        super().__init__(play.app)
        self._then, self._decided_at = then, play.game.stage.ticks_taken
        self._runner = rewound(play.game, play.notes, self._decided_at - _LEAD_TICKS)
        self.wait_for_rest()
        self.scene = VersusScene(self.app, self._runner.game)
        self.scene.rig.select("top")
        self.scene.watchers = ()
        self.app.show_scene(self.scene)

    def update(self, seconds: float) -> None:
        left = self._decided_at - self._runner.game.stage.tick
        self.scene.time_scale = speed = _SLOW if left < _SLOW_TICKS else 1
        for events in self._runner.advance(seconds, speed):
            self.scene.tick(events)
        self.scene.fraction = self._runner.clock.fraction
        if left < -_AFTER_TICKS or self._runner.game.stage.over:
            self._finish()

    def on_press(self, control: str) -> bool:
        if self.action_of(control) in ("choose", "back"):
            self._finish()
        return True

    def _finish(self) -> None:
        self.app.pop()
        self.app.mixer.engine(None)
        self._then()

    def paint(self, canvas: Canvas) -> None:
        for top in (0, canvas.height - 54):
            canvas.panel(Box(0, top, canvas.width, 54), palette.INK, 0)
        canvas.text(tr("THE DECIDING SHOT"), canvas.width / 2, 27, 26, palette.GOLD, CENTRE)

    def paint_live(self, canvas: Canvas) -> None:
        pass


class Standings(GuardedMenu):
    """Between rounds it goes on by itself."""

    width = 620
    may_rest = False
    _SECONDS = 3.5

    def __init__(self, play: VersusPlay) -> None:
        super().__init__(play.app)
        self._play, self._scene, self._shown = play, play.scene, 0.0
        self._champion = play.scene.match.champion

    def heading(self) -> str:
        if not self._champion:
            return self._scene.title
        return tr("Victory: {names}", names=self._scene.team_name(self._champion))

    def items(self) -> Sequence[Item]:
        onward = Item(tr("Rematch") if self._champion else tr("Next round"), self._go_on)
        return [*closing(self.app, [onward]), self._play.way_out]

    def _go_on(self) -> None:
        self._play.next_stage(NEXT)

    def update(self, seconds: float) -> None:
        if not self._shown:
            self.app.mixer.tune("victory" if self._champion else None)
        self._shown += min(seconds, 0.25)
        if self._shown > self._SECONDS and not self._champion and not self.selected:
            self.app.pop()
            self._go_on()

    def paint(self, canvas: Canvas) -> None:
        match, players, items = self._scene.match, self._scene.stage.players, self.items()
        teams, buttons = sorted({player.team for player in players}), len(items) * self.row_height
        frame = canvas.centred(self.width, widgets.HEADER + 60 + len(teams) * _ROW + buttons)
        room = self.paint_frame(canvas, frame)
        canvas.text(tr("Kills"), room.right - 14, room.y + 8, palette.SMALL, palette.FAINT, RIGHT)
        for index, team in enumerate(teams):
            box = Box(room.x, room.y + 24 + index * _ROW, room.width, _ROW - 6)
            members, y = [player for player in players if player.team == team], box.middle[1]
            tint = self._scene.team_tint(team)
            canvas.panel(box, palette.BUTTON, 6)
            canvas.text(self._scene.team_name(team), box.x + 14, y, tint=tint, width=250)
            pitch = min(38, 220 / match.versus.rounds_to_win)
            for win in range(match.versus.rounds_to_win):
                icon = "star" if win < match.winners.count(team) else "no_star"
                canvas.icon(icon, box.x + 300 + pitch * win, y, 36)
            kills = sum(player.career.kills for player in members)
            canvas.text(str(kills), box.right - 14, y, align=RIGHT)
        self.paint_items(canvas, items, Box(room.x, room.bottom - buttons + 5, room.width, buttons))
