"""The editor's document: a level, the ways to change it, and undo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.ours.checks import fault_of
from tanks3d.rules.battle.goals.arena import Siege
from tanks3d.rules.battle.goals.table import GOALS, goal_of
from tanks3d.rules.battle.ground.places import starting_places
from tanks3d.rules.level import BRICK, EMPTY, Level, Spot, ring, tile_cells
from tanks3d.text import tr

MIRRORS: Final = ("off", "left-right", "top-bottom", "both")
MARKERS: Final = (
    "base",
    "player 1",
    "player 2",
    "enemy spawn",
    "other base",
    "player 3",
    "player 4",
)
_UNDO_STEPS: Final = 500


def blank_level() -> Level:
    level = Level.usual(tr("Untitled"), ["." * 26] * 26)
    return level.painted(ring(level.base, 1), BRICK)


def blank_arena() -> Level:
    players = ((0, 0), (40, 20), (0, 20), (40, 0))
    level = Level(tr("Untitled"), ("." * 42,) * 22, (0, 10), players, ((20, 10),), goal=Siege.name)
    return with_goal(level, Siege.name).painted([*ring((0, 10), 1), *ring((40, 10), 1)], BRICK)


def _base_cells(level: Level) -> list[Spot]:
    return [cell for spot in (level.base, *level.other_bases) for cell in tile_cells(spot)]


def _apart(one: Spot, other: Spot) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) > 1


def with_goal(level: Level, goal: str) -> Level:
    """One that needs another base gets it opposite the first, or as near there as is free."""
    if not GOALS[goal].needs_other_base:
        return replace(level, goal=goal, other_bases=())
    if level.other_bases:
        return replace(level, goal=goal)
    x, y = level.width - 2 - level.base[0], level.height - 2 - level.base[1]
    spots = sorted(
        product(range(level.width - 1), range(level.height - 1)),
        key=lambda s: abs(s[0] - x) + abs(s[1] - y),
    )
    options = (replace(level, goal=goal, other_bases=(spot,)) for spot in spots)
    level = next((option for option in options if not fault_of(option)), level)
    return level.painted(_base_cells(level), EMPTY)


def rectangle(corner: Spot, other: Spot, brush: int) -> list[Spot]:
    """Every cell between two positions of a brush that is `brush` cells wide."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, other, strict=True))
    return [(x, y) for y in range(top, bottom + brush) for x in range(left, right + brush)]


def line(start: Spot, end: Spot, brush: int) -> list[Spot]:
    """The cells under a brush dragged between two positions, so fast strokes have no gaps."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    cells = []
    for step in range(0, steps + brush, brush):
        share = min(step / steps, 1)
        x, y = (a + round((b - a) * share / brush) * brush for a, b in zip(start, end, strict=True))
        cells += rectangle((x, y), (x, y), brush)
    return cells


class Draft:
    """Levels never change in place, so an undo step is just the level as it was."""

    def __init__(self, level: Level) -> None:
        self.mirror = MIRRORS[0]
        self.start(level)

    def start(self, level: Level, saved: bool = True) -> None:
        self.level = level
        self.saved = level if saved else None
        self._undo: deque[Level] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[Level] = []
        self._stroke_from: Level | None = None

    @property
    def unsaved(self) -> bool:
        return self.level != self.saved

    def begin_stroke(self) -> None:
        """Changes from here to `end_stroke` are undone as one."""
        self._stroke_from = self.level

    def end_stroke(self) -> None:
        self._stroke_from = None

    def change(self, level: Level) -> None:
        """Refuses, with the reason, a level that could not be saved and played."""
        if fault := fault_of(level):
            raise UserError(tr("Not possible: {fault}.", fault=fault))
        if level != self.level:
            if self._stroke_from is None or self._stroke_from is self.level:
                self._undo.append(self.level)
            self.level, self._redo = level, []

    def undo(self) -> None:
        self.end_stroke()
        if self._undo:
            self._redo.append(self.level)
            self.level = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.level)
            self.level = self._redo.pop()

    def mirrored(self, cells: Iterable[Spot]) -> set[Spot]:
        spots, level = set(cells), self.level
        if self.mirror in ("left-right", "both"):
            spots |= {(level.width - 1 - x, y) for x, y in spots}
        if self.mirror in ("top-bottom", "both"):
            spots |= {(x, level.height - 1 - y) for x, y in spots}
        return spots

    def paint(self, cells: Iterable[Spot], terrain: int) -> None:
        spots = self.mirrored(cells).difference(_base_cells(self.level))
        self.change(self.level.painted(spots, terrain))

    def fill(self, start: Spot, terrain: int) -> None:
        """Paint the patch of like cells that `start` is in."""
        rows, (column, row) = self.level.cells, start
        alike = {
            (x, y)
            for y, text in enumerate(rows)
            for x, c in enumerate(text)
            if c == rows[row][column]
        }
        alike.difference_update(_base_cells(self.level))
        patch = [start] if start in alike else []
        alike.discard(start)
        for x, y in patch:
            for neighbour in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if neighbour in alike:
                    alike.remove(neighbour)
                    patch.append(neighbour)
        self.paint(patch, terrain)

    def place(self, marker: str, spot: Spot) -> None:
        """Move a base or a player. An enemy spawn is added, or removed if one is there.

        In an arena the mirror moves the others' too.
        """
        level = self.level
        x, y = spot = (min(spot[0], level.width - 2), min(spot[1], level.height - 2))
        mirror = self.mirror if goal_of(level).is_arena else MIRRORS[0]
        far_x, far_y = level.width - 2 - x, level.height - 2 - y
        images = {
            "left-right": [(far_x, y)],
            "top-bottom": [(x, far_y)],
            "both": [(far_x, far_y), (x, far_y), (far_x, y)],
        }.get(mirror, [])
        if marker == "enemy spawn":
            spots = dict.fromkeys([spot, *images])
            apart = tuple(s for s in level.enemy_spawns if all(_apart(s, new) for new in spots))
            level = replace(
                level, enemy_spawns=(*apart, *spots) if apart == level.enemy_spawns else apart
            )
        elif marker.startswith("player"):
            seat = int(marker[-1]) - 1
            moved = {seat ^ index: image for index, image in enumerate([spot, *images])}
            places = starting_places(level, goal_of(level).eagles(level), max(moved) + 1)
            level = replace(
                level, player_spawns=tuple(moved.get(n, at) for n, at in enumerate(places))
            )
        elif marker == "other base" and not level.other_bases:
            raise UserError(tr("First choose a goal that has one, in the level's details."))
        else:
            first = marker != "base"
            moved = {first ^ index: image for index, image in enumerate([spot, *images[:1]])}
            base, *others = (
                moved.get(n, at) for n, at in enumerate((level.base, *level.other_bases))
            )
            level = replace(level, base=base, other_bases=tuple(others))
            level = level.painted(_base_cells(level), EMPTY)
        self.change(level)

    def resize(self, width: int, height: int) -> None:
        """The field grows and shrinks at its sides and top, so the base keeps its surroundings."""
        old = self.level
        across, down = (width - 2) // 2 - (old.width - 2) // 2, height - old.height
        rows = ["." * old.width] * max(down, 0) + list(old.cells[max(-down, 0) :])
        rows = [
            ("." * max(across, 0) + row[max(-across, 0) :]).ljust(width, ".")[:width]
            for row in rows
        ]

        def moved(spot: Spot) -> Spot:
            return min(max(spot[0] + across, 0), width - 2), min(max(spot[1] + down, 0), height - 2)

        usual, was_usual = Level.usual("", rows), Level.usual("", old.cells)
        pieces = {(x + 2 * across, y + 2 * down) for x, y in old.missing_pieces}
        custom_spawns = old.enemy_spawns != was_usual.enemy_spawns
        level = replace(
            old,
            cells=tuple(rows),
            base=moved(old.base),
            other_bases=tuple(map(moved, old.other_bases)),
            player_spawns=tuple(map(moved, old.player_spawns)),
            enemy_spawns=tuple(map(moved, old.enemy_spawns))
            if custom_spawns
            else usual.enemy_spawns,
            missing_pieces=frozenset(p for p in pieces if usual.holds((p[0] // 2, p[1] // 2))),
        )
        self.change(level.painted(_base_cells(level), EMPTY))
