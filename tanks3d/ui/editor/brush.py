"""The editor's tools: what a press, a drag and a release do at the cursor."""

from typing import Final

from tanks3d.rules.level import EMPTY, Spot
from tanks3d.rules.terrain_table import paintable_terrains, terrain_named
from tanks3d.ui.editor.draft import MARKERS, Draft, line, rectangle
from tanks3d.view.games.workbench import CellEdges

INKS: Final = (
    *(kind.name for kind in paintable_terrains() if kind.in_the_original),
    *MARKERS,
    *(kind.name for kind in paintable_terrains() if not kind.in_the_original),
)
"""Later terrain comes last, so that every ink keeps its key."""
TOOLS: Final = ("brush", "rectangle", "fill")


class Brush:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.ink, self.tool, self.whole_tiles = "brick", TOOLS[0], True
        self._cell: Spot = (draft.level.width // 2, draft.level.height // 2)
        self._anchor: Spot | None = None
        self._terrain = EMPTY

    @property
    def step(self) -> int:
        return 2 if self.whole_tiles else 1

    @property
    def cursor(self) -> Spot:
        level, step = self.draft.level, self.step
        column, row = min(self._cell[0], level.width - 1), min(self._cell[1], level.height - 1)
        return column // step * step, row // step * step

    @property
    def down(self) -> bool:
        return self._anchor is not None

    def move_to(self, cell: Spot) -> None:
        before, self._cell = self.cursor, (max(cell[0], 0), max(cell[1], 0))
        if self.down and self.tool == "brush" and self.cursor != before:
            self.draft.paint(line(before, self.cursor, self.step), self._terrain)

    def press(self, erase: bool) -> None:
        if self.ink in MARKERS and not erase:
            self.draft.place(self.ink, self.cursor)
            return
        self._anchor = self.cursor
        self._terrain = EMPTY if erase else terrain_named(self.ink).code
        self.draft.begin_stroke()
        if self.tool == "brush":
            self.draft.paint(rectangle(self.cursor, self.cursor, self.step), self._terrain)
        elif self.tool == "fill":
            self.draft.fill(self.cursor, self._terrain)

    def release(self) -> None:
        if self._anchor and self.tool == "rectangle":
            self.draft.paint(rectangle(self._anchor, self.cursor, self.step), self._terrain)
        self._anchor = None
        self.draft.end_stroke()

    def areas(self) -> list[CellEdges]:
        """What the next paint would cover: first under the cursor, then its mirror images."""
        (x, y), level, mirror = self.cursor, self.draft.level, self.draft.mirror
        if self.ink in MARKERS:
            return [(x, y, x + 2, y + 2)]
        x2, y2 = self._anchor if self._anchor and self.tool == "rectangle" else (x, y)
        areas = [(min(x, x2), min(y, y2), max(x, x2) + self.step, max(y, y2) + self.step)]
        if mirror in ("left-right", "both"):
            areas += [(level.width - c, b, level.width - a, d) for a, b, c, d in areas]
        if mirror in ("top-bottom", "both"):
            areas += [(a, level.height - d, c, level.height - b) for a, b, c, d in areas]
        return areas
