"""The end of a versus round, played again from above and slowed down for the last shot."""

from collections.abc import Callable
from typing import Final

from tanks3d.match.highlight import StageNotes, rewound
from tanks3d.text import tr
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.play.watching import WatchingScreen
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.ui.toolkit.layout import Layout

# Ticks before or after the one that decided the round.
_STARTS_BEFORE: Final = 100
_SLOWS_BEFORE: Final = 35
_ENDS_AFTER: Final = 30
_SLOW_SPEED: Final = 0.3
_BAR_HEIGHT: Final = 54
_TITLE_SIZE: Final = 26


class DecidingShot(WatchingScreen):
    """It plays a copy of the game, so the real one is left as it is."""

    hides_pointer = True

    def __init__(self, play: PlayScreen, notes: StageNotes, then: Callable[[], object]) -> None:
        super().__init__(play.app)
        self._then = then
        self._decided_at = play.game.stage.ticks_taken
        self._runner = rewound(play.game, notes, self._decided_at - _STARTS_BEFORE)
        self.wait_for_rest()
        self.scene = play.scene_type(self.app, self._runner.game)
        self.scene.rig.select("top")
        self.scene.watchers = ()
        self.app.show_scene(self.scene)

    def update(self, seconds: float) -> None:
        stage = self._runner.game.stage
        ticks_to_go = self._decided_at - stage.tick
        speed = _SLOW_SPEED if ticks_to_go < _SLOWS_BEFORE else 1
        self.scene.time_scale = speed
        for events in self._runner.advance(seconds, speed):
            self.scene.tick(events)
        self.scene.fraction = self._runner.clock.fraction
        if ticks_to_go < -_ENDS_AFTER or stage.over:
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
        """Black bars, as in a film, in place of the HUD."""
        room = Layout(canvas.box)
        upper_bar = room.top(_BAR_HEIGHT)
        canvas.panel(upper_bar, palette.INK, cut=0)
        canvas.panel(room.bottom(_BAR_HEIGHT), palette.INK, cut=0)
        canvas.label(tr("THE DECIDING SHOT"), upper_bar, _TITLE_SIZE, palette.GOLD)

    def paint_live(self, canvas: Canvas) -> None:
        """The HUD's moving parts are left out too."""
