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
"""The room that a panel takes from each side of the picture."""
_TOP_AND_BOTTOM: Final = 0.07
"""The shares of the picture that are kept clear for the heading and the hints."""
_SCROLL_FROM: Final = 0.8
"""How far from the middle to the edge the pointer must be, for the view to follow it."""
_SCROLL_SPEED: Final = 2.2
"""Picture halves per second."""
_ROWS_ABOVE_BASE: Final = 12
"""Where the cursor starts."""


class EditorScene:
    """Shows the draft, the brush and the trouble spots. It is built when it is first drawn."""

    def __init__(self, app: App, brush: Brush, stage_number: Callable[[], int]) -> None:
        self._app = app
        self._brush = brush
        self._stage_number = stage_number
        self.rig = CameraRig("top")
        self.findings: list[Finding] = []
        """What would spoil the level. Each gets a red ring."""
        self._bench: Workbench | None = None
        self._field_size = (0, 0)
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
        """The cell may be outside the field. Before the first frame there is none."""
        if not self._bench or not self._bench.diorama.poses:
            return None
        pose = self._bench.diorama.poses[0]
        x, z = pose.ground_at(*self._app.pointer.in_view, self._app.renderer.aspect)
        return int(x // CELL), int(-z // CELL)

    def scroll_towards_pointer(self, seconds: float) -> bool:
        """Move the view of a large field if the pointer is near an edge. Returns whether it did."""
        if self.rig.shows_whole_field or not self._bench or not self._bench.diorama.poses:
            return False
        across, up = self._app.pointer.in_view
        share_between_panels = 1 - 2 * _SIDE / self._app.overlay.size[0]
        across /= share_between_panels
        if max(abs(across), abs(up)) < _SCROLL_FROM:
            return False
        step = self._bench.diorama.poses[0].span * _SCROLL_SPEED * seconds
        width, depth = self._bench.diorama.size
        x = min(max(self._focus.x + across * step, 0), width)
        z = min(max(self._focus.z + up * step, -depth), 0)
        self._focus = Target(x, z)
        return True

    def draw(self, seconds: float, running: bool) -> None:
        bench = self._fitting_bench()
        width, height = self._app.overlay.size
        framing = Framing(width / height, 2 * _SIDE / width, _TOP_AND_BOTTOM, _TOP_AND_BOTTOM)
        poses = self.rig.update(seconds, bench.diorama.size, [self._focus], framing)
        trouble_spots = [finding.spot for finding in self.findings]
        passed = seconds if running else 0
        bench.draw(self._brush.draft.shown, self._brush.areas(), trouble_spots, passed, poses)

    def _fitting_bench(self) -> Workbench:
        """The 3D model of the level, built anew if the last one no longer suits it."""
        level = self._brush.draft.level
        theme = theme_of(level, self._stage_number())
        if self._bench and self._bench.suits(level, theme):
            return self._bench
        self.close()
        self._bench = Workbench(self._app.renderer, level, theme)
        if (level.width, level.height) != self._field_size:  # go to where the drawing is
            self._field_size = (level.width, level.height)
            column, row = level.base
            self._brush.move_to((column, row - _ROWS_ABOVE_BASE))
            self.follow_cursor()
        return self._bench
