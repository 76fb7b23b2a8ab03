"""The editor's document: a level, the ways to change it, and undo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.ours.checks import fault_of
from tanks3d.rules.battle.goals.arena import Siege
from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.level import BRICK, MOST_LATER_MAPS, Level, Spot, ring
from tanks3d.text import tr
from tanks3d.ui.editor.markers import base_cells, with_marker
from tanks3d.ui.editor.resizing import new_clashes, resized
from tanks3d.ui.editor.shapes import NO_MIRROR, patch, with_mirror_images

_UNDO_STEPS: Final = 500
_CLASSIC_SIDE: Final = 26
_ARENA_WIDTH: Final = 42
_ARENA_HEIGHT: Final = 22
PHASES: Final = range(1, MOST_LATER_MAPS + 2)


def blank_level() -> Level:
    """A field of the original's size, with only the base's wall."""
    level = Level.usual(tr("Untitled"), ["." * _CLASSIC_SIDE] * _CLASSIC_SIDE)
    return level.painted(ring(level.base, 1), BRICK)


def blank_arena() -> Level:
    """A wide field with a walled base at each side, and a player in each corner."""
    left_base = (0, 10)
    right_base = (40, 10)
    level = Level(
        name=tr("Untitled"),
        cells=("." * _ARENA_WIDTH,) * _ARENA_HEIGHT,
        base=left_base,
        other_bases=(right_base,),
        player_spawns=((0, 0), (40, 20), (0, 20), (40, 0)),
        enemy_spawns=((20, 10),),
        goal=Siege.name,
    )
    return level.painted([*ring(left_base, 1), *ring(right_base, 1)], BRICK)


@lru_cache(maxsize=1)  # the scene redraws its terrain whenever it is given another object
def _in_phase(level: Level, phase: int) -> Level:
    """The level with the map of a boss's phase. A phase that has none keeps the one before."""
    maps = level.later_maps[: phase - 1]
    if not maps:
        return level
    return replace(level, cells=maps[-1], missing_pieces=frozenset())


def _with_later_map(level: Level, phase: int, cells: tuple[str, ...]) -> Level:
    """A second phase that has no map, when the third gets one, is given a copy of the first."""
    maps = [level.cells, *level.later_maps]
    while len(maps) < phase:
        maps.append(maps[-1])
    maps[phase - 1] = cells
    return replace(level, later_maps=tuple(maps[1:]))


class Draft:
    """The level that is being edited. Levels never change, so an undo step is just an old one."""

    def __init__(self, level: Level) -> None:
        self.mirror = NO_MIRROR
        self.start(level)

    def start(self, level: Level, saved: bool = True) -> None:
        """Begin afresh on this level, with nothing to undo."""
        self.level = level
        self.saved = level if saved else None
        """The level as it was last saved, if it has been."""
        self._phase = 1
        self._undo: deque[Level] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[Level] = []
        self._before_stroke: Level | None = None

    @property
    def unsaved(self) -> bool:
        return self.level != self.saved

    @property
    def has_phases(self) -> bool:
        return self.level.goal == Boss.name or bool(self.level.later_maps)

    @property
    def phase(self) -> int:
        """The phase of the boss whose map is shown and painted."""
        return self._phase if self.has_phases else 1

    @phase.setter
    def phase(self, phase: int) -> None:
        self._phase = phase

    @property
    def shown(self) -> Level:
        return _in_phase(self.level, self.phase)

    def begin_stroke(self) -> None:
        """Changes from here to `end_stroke` are undone as one."""
        self._before_stroke = self.level

    def end_stroke(self) -> None:
        self._before_stroke = None

    def change(self, level: Level) -> None:
        """Take this as the level. One that could not be saved is refused, with the reason."""
        if fault := fault_of(level):
            raise UserError(tr("Not possible: {fault}.", fault=fault))
        if level == self.level:
            return
        continues_a_stroke = self._before_stroke and self._before_stroke is not self.level
        if not continues_a_stroke:
            self._undo.append(self.level)
        self.level = level
        self._redo = []

    def undo(self) -> None:
        self.end_stroke()
        if self._undo:
            self._redo.append(self.level)
            self.level = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.level)
            self.level = self._redo.pop()

    def paint(self, cells: Iterable[Spot], terrain: int) -> None:
        """Paint these cells and their mirror images, except under a base."""
        level = self.shown
        paint = with_mirror_images(cells, terrain, level, self.mirror)
        for spot in base_cells(level):
            paint.pop(spot, None)
        for code in set(paint.values()):
            level = level.painted([spot for spot in paint if paint[spot] == code], code)
        if self.phase == 1:
            self.change(level)
        elif level.cells != self.shown.cells:
            self.change(_with_later_map(self.level, self.phase, level.cells))

    def fill(self, start: Spot, terrain: int) -> None:
        """Paint the patch of like cells that `start` is in."""
        self.paint(patch(self.shown, start, barred=base_cells(self.level)), terrain)

    def place(self, marker: str, spot: Spot) -> None:
        """Put one of the `MARKERS` here. The mirror applies to them only in an arena."""
        mirror = self.mirror if goal_of(self.level).is_arena else NO_MIRROR
        self.change(with_marker(self.level, marker, spot, mirror))

    def resize(self, width: int, height: int) -> list[str]:
        """Change the size. Returns a warning for each place that has landed badly."""
        old = self.level
        self.change(resized(old, width, height))
        return new_clashes(old, self.level)
