"""A battle as the player meets it: picture, sound and HUD."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.stage import Stage
from tanks3d.ui import hud, palette, widgets
from tanks3d.ui.canvas import Box, Canvas
from tanks3d.ui.minimap import Minimap
from tanks3d.view.battle.sounds import BattleSounds
from tanks3d.view.battle.view import BattleView
from tanks3d.view.cameras import CameraRig
from tanks3d.view.themes import theme_of

if TYPE_CHECKING:
    from tanks3d.ui.app import App


class BattleScene:
    def __init__(self, app: App, stage: Stage, number: int, best: int) -> None:
        self._app, self.stage, self._best = app, stage, best
        self.title = "PRACTICE" if not stage.roster else f"STAGE {number}"
        self._theme = theme_of(stage.level, number)
        self.rig = CameraRig(app.settings.camera)
        self.fraction = 1.0
        self._build()

    def _build(self) -> None:
        self.view = BattleView(self._app.projector, self.stage, self._theme)
        self._sounds = BattleSounds(self._app.mixer, self.view)
        self._minimap = Minimap(self.view)

    def rebuild(self) -> None:
        self.close()
        self._build()

    def close(self) -> None:
        self.view.diorama.close()

    def tick(self, events: Sequence[Event]) -> None:
        self.view.tick(events)
        self._sounds.tick(events)

    def draw(self, seconds: float, running: bool) -> None:
        view, passed = self.view, seconds * running
        view.diorama.calm = self._app.settings.calm
        view.draw(self.fraction, passed, self.rig.name)
        framing = hud.framing(self._app.overlay.size, view.diorama.size)
        view.present(passed, view.frame(self.rig, framing, seconds))

    @property
    def roomy(self) -> bool:
        """Whether the HUD has the sides of the window to itself."""
        return (
            not self.rig.riding
            and hud.framing(self._app.overlay.size, self.view.diorama.size).sides > 0.1
        )

    def facts(self) -> object:
        view = self.view
        return (
            hud.facts(self.stage, self.title, self._best),
            view.alarmed,
            self.roomy,
            len(view.diorama.poses),
        )

    def paint(self, canvas: Canvas) -> None:
        if len(self.view.diorama.poses) > 1:
            canvas.panel(Box(canvas.width / 2 - 2, 0, 4, canvas.height), palette.INK, 0)
        hud.paint(canvas, hud.facts(self.stage, self.title, self._best), self.roomy)
        if self.view.alarmed:
            y = palette.MARGIN + (19 if self.roomy else hud.CARD_HEIGHT + 30)
            box = Box(palette.MARGIN, canvas.height / 2 - 60, hud.CARD_WIDTH, 46)
            if self.roomy:
                widgets.card(canvas, box, palette.DANGER)
                canvas.icon("base", box.x + 28, box.y + 25, 32)
                canvas.text(
                    "BASE UNDER FIRE", box.x + 50, box.y + 25, palette.SMALL, palette.DANGER
                )
            else:
                widgets.pill(canvas, "BASE UNDER FIRE", y, palette.DANGER)

    def paint_live(self, canvas: Canvas) -> None:
        if not self.rig.shows_whole_field and not self.rig.spotlight:
            self._minimap.paint(canvas, centred=len(self.view.diorama.poses) > 1)
