"""The editor's 3D view and its camera."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.ground.reach import Finding
from tanks3d.rules.level import CELL, Spot
from tanks3d.ui.app import App
from tanks3d.ui.editor.brush import Brush
from tanks3d.ui.editor.panels import PANEL_WIDTH
from tanks3d.view.cameras.poses import Framing, Target
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.games.workbench import Workbench
from tanks3d.view.themes import theme_of

_SIDE: Final = PANEL_WIDTH + 14
_SCROLL_SPEED: Final = 2.2
"""Picture halves per second."""


class EditorScene:
    def __init__(self, app: App, brush: Brush, stage_number: Callable[[], int]) -> None:
        self._app, self._brush, self._stage_number = app, brush, stage_number
        self.rig = CameraRig("top")
        self.findings: list[Finding] = []
        self._bench: Workbench | None = None
        self._size = (0, 0)
        self.follow_cursor()

    def rebuild(self) -> None:
        self.close()

    def close(self) -> None:
        if self._bench:
            self._bench.diorama.close()
        self._bench = None

    def follow_cursor(self) -> None:
        column, row = self._brush.cursor
        self._focus = Target(column * CELL, -row * CELL)

    def cell_under_pointer(self) -> Spot | None:
        if not self._bench or not self._bench.diorama.poses:
            return None
        x, z = self._bench.diorama.poses[0].ground_at(
            *self._app.pointer.in_view, self._app.renderer.aspect
        )
        return int(x // CELL), int(-z // CELL)

    def scroll_towards_pointer(self, seconds: float) -> bool:
        """On a field that does not fit, a pointer near the edge moves the view that way."""
        if self.rig.shows_whole_field or not self._bench or not self._bench.diorama.poses:
            return False
        across, up = self._app.pointer.in_view
        across /= 1 - 2 * _SIDE / self._app.overlay.size[0]
        if max(abs(across), abs(up)) < 0.8:
            return False
        step = self._bench.diorama.poses[0].span * _SCROLL_SPEED * seconds
        width, height = self._bench.diorama.size
        x, z = self._focus.x + across * step, self._focus.z + up * step
        self._focus = Target(min(max(x, 0), width), min(max(z, -height), 0))
        return True

    def draw(self, seconds: float, running: bool) -> None:
        level = self._brush.draft.level
        theme = theme_of(level, self._stage_number())
        if not self._bench or not self._bench.suits(level, theme):
            self.close()
            self._bench = Workbench(self._app.renderer, level, theme)
            if (level.width, level.height) != self._size:  # go to where the drawing is
                self._size = level.width, level.height
                self._brush.move_to((level.base[0], level.base[1] - 12))
                self.follow_cursor()
        width, height = self._app.overlay.size
        framing = Framing(width / height, 2 * _SIDE / width, 0.07, 0.07)
        poses = self.rig.update(seconds, self._bench.diorama.size, [self._focus], framing)
        trouble = [finding.spot for finding in self.findings]
        self._bench.draw(level, self._brush.areas(), trouble, seconds * running, poses)
