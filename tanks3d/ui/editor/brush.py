"""The editor's tools: what a press, a drag and a release do at the cursor."""

from typing import Final

from tanks3d.rules.level import EMPTY, TILE_CELLS, Spot
from tanks3d.rules.terrain_table import paintable_terrains, terrain_named
from tanks3d.ui.editor.draft import Draft
from tanks3d.ui.editor.markers import MARKERS
from tanks3d.ui.editor.shapes import BOTH_WAYS, LEFT_RIGHT, TOP_BOTTOM, line, rectangle
from tanks3d.view.games.workbench import CellEdges
from tanks3d.view.terrain.looks import family_of

INKS: Final = (
    *(kind.name for kind in paintable_terrains() if kind.in_the_original),
    *MARKERS,
    *(kind.name for kind in paintable_terrains() if not kind.in_the_original),
)
"""What can be painted: a terrain or a marker. Later terrain comes last, so no key moves."""
FAMILIES: Final = tuple(dict.fromkeys((ink,) if ink in MARKERS else family_of(ink) for ink in INKS))
"""The inks by their buttons. Those that differ only in how they are turned share one."""
TOOLS: Final = ("brush", "rectangle", "fill")


class Brush:
    """The cursor on the field, with the ink and the tool that it paints with."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.ink = "brick"
        self.tool = "brush"
        self.whole_tiles = True
        """Whether it covers a tile, and keeps to the tiles' grid, or covers one cell."""
        self._cell: Spot = (draft.level.width // 2, draft.level.height // 2)
        self._pressed_at: Spot | None = None
        self._terrain = EMPTY
        """What the present stroke paints."""

    @property
    def step(self) -> int:
        """Its width in cells, which is also how far an arrow moves it."""
        return TILE_CELLS if self.whole_tiles else 1

    @property
    def cursor(self) -> Spot:
        """Its top-left cell, which is always inside the field."""
        column = min(self._cell[0], self.draft.level.width - 1)
        row = min(self._cell[1], self.draft.level.height - 1)
        return column - column % self.step, row - row % self.step

    @property
    def down(self) -> bool:
        return self._pressed_at is not None

    def choose(self, family: tuple[str, ...]) -> None:
        """Take a family's first ink. Choosing it again turns that to the next."""
        place = family.index(self.ink) + 1 if self.ink in family else 0
        self.ink = family[place % len(family)]

    def move_to(self, cell: Spot) -> None:
        before = self.cursor
        self._cell = (max(cell[0], 0), max(cell[1], 0))
        if self.down and self.tool == "brush" and self.cursor != before:
            self.draft.paint(line(before, self.cursor, self.step), self._terrain)

    def press(self, erase: bool) -> None:
        """Place a marker, or begin a stroke."""
        if self.ink in MARKERS and not erase:
            self.draft.place(self.ink, self.cursor)
            return
        self._pressed_at = self.cursor
        self._terrain = EMPTY if erase else terrain_named(self.ink).code
        self.draft.begin_stroke()
        if self.tool == "brush":
            self.draft.paint(rectangle(self.cursor, self.cursor, self.step), self._terrain)
        elif self.tool == "fill":
            self.draft.fill(self.cursor, self._terrain)

    def release(self) -> None:
        if self._pressed_at and self.tool == "rectangle":
            self.draft.paint(rectangle(self._pressed_at, self.cursor, self.step), self._terrain)
        self._pressed_at = None
        self.draft.end_stroke()

    def areas(self) -> list[CellEdges]:
        """What the next paint would cover: first under the cursor, then its mirror images."""
        x, y = self.cursor
        if self.ink in MARKERS:
            return [(x, y, x + TILE_CELLS, y + TILE_CELLS)]
        corner = self.cursor
        if self._pressed_at and self.tool == "rectangle":
            corner = self._pressed_at
        left, right = sorted((x, corner[0]))
        top, bottom = sorted((y, corner[1]))
        areas = [(left, top, right + self.step, bottom + self.step)]
        if self.draft.mirror in (LEFT_RIGHT, BOTH_WAYS):
            areas += [self._flipped_across(area) for area in areas]
        if self.draft.mirror in (TOP_BOTTOM, BOTH_WAYS):
            areas += [self._flipped_down(area) for area in areas]
        return areas

    def _flipped_across(self, area: CellEdges) -> CellEdges:
        left, top, right, bottom = area
        width = self.draft.level.width
        return width - right, top, width - left, bottom

    def _flipped_down(self, area: CellEdges) -> CellEdges:
        left, top, right, bottom = area
        height = self.draft.level.height
        return left, height - bottom, right, height - top
