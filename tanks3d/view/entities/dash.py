"""The entities of Dash: its course, and the tank that jumps along it."""

from math import cos, radians, sin
from typing import Final

import numpy as np
from ursina import Vec3

from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.dash.course import BLOCK, DEADLY, GOAL, SOLID, TANK_WIDTH, Course
from tanks3d.rules.dash.stage import Stage
from tanks3d.rules.level import BRICK, CELL, FINE, PIECE, STEEL
from tanks3d.view.cameras.poses import approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects.bursts import GOLD
from tanks3d.view.entities.tank_model import TankModel, player_model
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import SHADE, Colour
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import NORMAL, POSITION, Mesh
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import NEAR, USUAL, Detail
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.looks import WALL_LAYERS
from tanks3d.view.terrain.measures import WALL_HEIGHT
from tanks3d.view.terrain.plot import Plot

BOARD_DEPTH: Final = 32
PIECES_TO_A_CELL: Final = CELL // PIECE
_LANE_Z: Final = -BOARD_DEPTH / 2
"""The course runs along the middle of the board."""
_STRETCH_PIECES: Final = 64
"""A course is built in stretches, so that only those in view are drawn."""
_RIM: Final = 1
"""Pieces. A layer needs to see this far beyond what it builds."""
_BRICK_SYMBOL, _STEEL_SYMBOL = SOLID

_TURNING_RATE: Final = 20
_TILTING_RATE: Final = 16
_RISE_TO_A_DEGREE: Final = 34
_STEEPEST_DIVE: Final = -16
_STEEPEST_CLIMB: Final = 18
_SQUASH_LOST_A_SECOND: Final = 7
_TOSS_SPEED: Final = 90
_TOSS_GRAVITY: Final = 260
_ROLLING_SECONDS: Final = 0.7
_ROLLING_DEGREES_A_SECOND: Final = 257
"""A wreck is tossed up, and rolls onto its back."""


def place_of(stage: Stage, fraction: float) -> Point:
    """The middle of the tank's underside, `fraction` of the way through the latest tick."""
    old = stage.previous
    new = stage.body
    left = old.x + (new.x - old.x) * fraction
    bottom = old.y + (new.y - old.y) * fraction
    return (left + TANK_WIDTH / 2) / FINE, bottom / FINE, _LANE_Z


def _foot_of(column: int, level: int) -> Point:
    """The middle of a cell's lower edge. Levels count up from the ground."""
    return (column + 0.5) * CELL, level * CELL, _LANE_Z


def _as_terrain(course: Course) -> Pixels:
    """The course's walls, as the pieces of a battle's field with an empty rim."""
    symbols = np.array([list(row) for row in course.cells])
    cells = np.zeros(symbols.shape, np.uint8)
    cells[symbols == _BRICK_SYMBOL] = BRICK
    cells[symbols == _STEEL_SYMBOL] = STEEL
    pieces = cells.repeat(PIECES_TO_A_CELL, 0).repeat(PIECES_TO_A_CELL, 1)
    return np.pad(pieces, _RIM)


def _stood_up(flat: Mesh, height: int) -> Mesh:
    """Walls turned so that their tops face the camera, with a second thickness behind them."""
    vertices = flat.vertices.copy()
    x, y, z = flat.vertices[:, POSITION].T
    vertices[:, POSITION] = np.array([x, z + height, _LANE_Z - y]).T
    x, y, z = flat.vertices[:, NORMAL].T
    vertices[:, NORMAL] = np.array([x, z, -y]).T
    return Mesh(vertices, flat.indices).scattered([(0, 0, 0), (0, 0, WALL_HEIGHT)])


def _hazards(course: Course, detail: Detail) -> Mesh:
    """Spikes where there is something to stand on, and mines in the air."""
    spikes = []
    mines = []
    for column, level in course.find(DEADLY):
        if course.touches(SOLID, column * BLOCK, level * BLOCK - 1, BLOCK, 1):
            spikes.append(_foot_of(column, level))
        else:
            mines.append(_foot_of(column, level))
    return Mesh.joined(
        [model("spikes", detail).scattered(spikes), model("mine", detail).scattered(mines)]
    )


class CourseEntity(Mirror):
    def __init__(self, diorama: Diorama, course: Course) -> None:
        super().__init__(diorama.root, "course")
        self._diorama = diorama
        # The faces that are seen are upright, so the sky must do more for them.
        brighter = tuple(1.5 * share for share in diorama.theme.sky_light)
        self.set_shader_input("bounce_light", brighter)
        detail = NEAR if diorama.quality.per_pixel else USUAL
        self._build_walls(course, detail)
        self._gates = [_foot_of(column, level) for column, level in course.find(GOAL)]
        gates = model("goal", detail).scattered(self._gates)
        fittings = shade(Mirror(self, "fittings"), "model", diorama.quality)
        Drawable(fittings).show(Mesh.joined([_hazards(course, detail), gates]))

    def _build_walls(self, course: Course, detail: Detail) -> None:
        theme = self._diorama.theme
        quality = self._diorama.quality
        pieces = _as_terrain(course)
        length = len(course.cells[0]) * PIECES_TO_A_CELL
        for layer in WALL_LAYERS:
            walls = Mirror(self, "walls")
            layer.dress(walls, theme, quality)
            picked = layer.pick(pieces, pieces)
            for left in range(0, length, _STRETCH_PIECES):
                stretch = picked[:, left : left + _STRETCH_PIECES + 2 * _RIM]
                flat = layer.build(Plot((left * PIECE, 0), theme, quality), stretch, detail)
                if len(flat.indices):
                    mesh = _stood_up(flat, height=len(course.cells) * CELL)
                    Drawable(walls, bounds=mesh.bounds()).show(mesh)

    def mirror(self) -> None:
        """A course never changes, but a spark circles each cell of its gate."""
        for x, y, z in self._gates:
            angle = radians(self._diorama.now * 140 + y * 20)  # so that they make a spiral
            at = (x + 7 * cos(angle), y + CELL / 2, z + 11 * sin(angle))
            self._diorama.sprites.add(Frame.SPARKLE, at, size=5, colour=GOLD.last)


class JumperEntity(TankModel):
    def __init__(self, diorama: Diorama, paint: Colour) -> None:
        super().__init__(diorama)
        self.paint = paint
        self.squash = 0.0
        """1 as it lands, and 0 once it has sprung back."""
        self._heading = 90.0
        self._tilt = 0.0

    def mirror(self, stage: Stage, fraction: float, seconds: float) -> None:
        self._ease(stage, seconds)
        x, y, z = place_of(stage, fraction)
        wrecked_for = 0.0
        if stage.outcome.is_loss:
            wrecked_for = (stage.tick - stage.decided_at + fraction) / TICKS_PER_SECOND
        soot = 0.8 if wrecked_for else 0
        self.dress(player_model(stars=1), self.paint, driven=x * stage.facing, soot=soot)

        tossed = max(wrecked_for * (_TOSS_SPEED - _TOSS_GRAVITY * wrecked_for / 2), 0)
        rolling_for = min(wrecked_for, _ROLLING_SECONDS)
        on_its_turret = 9 * rolling_for
        self.put(self._diorama, x, y + tossed + on_its_turret, z)
        pitch = -self._tilt - _ROLLING_DEGREES_A_SECOND * rolling_for
        self.rotation = Vec3(pitch, self._heading, 0)

        idling = stage.body.grounded and not stage.way
        shiver = 0.025 * sin(self._diorama.now * 16) if idling else 0
        self.scale = Vec3(1, 1 - 0.25 * self.squash + shiver, 1)
        self._draw_shadow_below(stage.level, x, y)

    def _ease(self, stage: Stage, seconds: float) -> None:
        """It turns round by way of facing the camera, and its nose follows a jump."""
        wanted_heading = 90 if stage.facing > 0 else 270
        self._heading += (wanted_heading - self._heading) * approach(seconds, _TURNING_RATE)
        wanted_tilt = min(max(stage.body.rise / _RISE_TO_A_DEGREE, _STEEPEST_DIVE), _STEEPEST_CLIMB)
        self._tilt += (wanted_tilt - self._tilt) * approach(seconds, _TILTING_RATE)
        self.squash = max(self.squash - seconds * _SQUASH_LOST_A_SECOND, 0)

    def _draw_shadow_below(self, course: Course, x: float, y: float) -> None:
        """It falls straight down, which shows where a jump will land."""
        level = int(y // CELL)
        while not course.touches(SOLID, int(x * FINE), level * BLOCK - 1, 1, 1):
            level -= 1
        at = (x, level * CELL + 0.7, _LANE_Z)
        self._diorama.sprites.add(Frame.SHADOW, at, size=17, colour=SHADE, alpha=0.4, stance=LYING)
