"""Dash's pieces."""

from math import cos, radians, sin
from typing import Final

import numpy as np
from ursina import Vec3

from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.dash.course import BLOCK, DEADLY, GOAL, SOLID, TANK_WIDTH, Course
from tanks3d.rules.dash.stage import Stage
from tanks3d.rules.level import BRICK, CELL, FINE, STEEL
from tanks3d.view.cameras.poses import approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.tank_model import TankModel
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import SHADE, Colour
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import NORMAL, POSITION, Mesh
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import NEAR, USUAL, Detail
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point
from tanks3d.view.terrain.looks import WALL_LAYERS
from tanks3d.view.terrain.measures import WALL_HEIGHT
from tanks3d.view.terrain.plot import Plot

BOARD_DEPTH: Final = 32
MIDDLE: Final = -BOARD_DEPTH / 2
_STRETCH_PIECES: Final = 64
"""A course is built in stretches, so that only those in view are drawn."""


def _stood_up(flat: Mesh, height: int) -> Mesh:
    """What was the top of the walls now faces the camera, with a second thickness behind it."""
    vertices = flat.vertices.copy()
    x, y, z = flat.vertices[:, POSITION].T
    vertices[:, POSITION] = np.array([x, z + height, MIDDLE - y]).T
    vertices[:, NORMAL] = flat.vertices[:, (3, 5, 4)] * (1, 1, -1)
    return Mesh(vertices, flat.indices).scattered([(0, 0, 0), (0, 0, WALL_HEIGHT)])


def _hazards(course: Course, detail: Detail) -> Mesh:
    """Spikes on whatever they stand on, and mines where there is nothing."""
    spots: dict[str, list[Point]] = {"spikes": [], "mine": []}
    for x, y in course.find(DEADLY):
        standing = course.touches(SOLID, x * BLOCK, y * BLOCK - 1, BLOCK, 1)
        spots["spikes" if standing else "mine"].append(((x + 0.5) * CELL, y * CELL, MIDDLE))
    return Mesh.joined(model(name, detail).scattered(places) for name, places in spots.items())


def place_of(stage: Stage, fraction: float) -> Point:
    """The middle of the tank's underside."""
    old, new = stage.previous, stage.body
    x, y = old.x + (new.x - old.x) * fraction, old.y + (new.y - old.y) * fraction
    return (x + TANK_WIDTH / 2) / FINE, y / FINE, MIDDLE


class CourseEntity(Mirror):
    def __init__(self, diorama: Diorama, course: Course) -> None:
        super().__init__(diorama.root, "course")
        self._diorama, theme, quality = diorama, diorama.theme, diorama.quality
        detail = NEAR if quality.per_pixel else USUAL
        symbols = np.array([list(row) for row in course.cells]).repeat(2, 0).repeat(2, 1)
        pieces = np.pad((symbols == SOLID[0]) * BRICK + (symbols == SOLID[1]) * STEEL, 1).astype(
            "u1"
        )
        # The faces that are seen are upright, so the sky must do more for them.
        self.set_shader_input("bounce_light", tuple(1.5 * share for share in theme.sky_light))
        for layer in WALL_LAYERS:
            walls = Mirror(self, "walls")
            layer.dress(walls, theme, quality)
            picked = layer.pick(pieces, pieces)
            for left in range(0, symbols.shape[1], _STRETCH_PIECES):
                plot = Plot((left * CELL // 2, 0), theme, quality)
                flat = layer.build(plot, picked[:, left : left + _STRETCH_PIECES + 2], detail)
                if len(flat.indices):
                    mesh = _stood_up(flat, len(course.cells) * CELL)
                    Drawable(walls, bounds=mesh.bounds()).show(mesh)
        self._goals = [((x + 0.5) * CELL, y * CELL, MIDDLE) for x, y in course.find(GOAL)]
        fittings = [_hazards(course, detail), model("goal", detail).scattered(self._goals)]
        Drawable(shade(Mirror(self, "fittings"), "model", quality)).show(Mesh.joined(fittings))

    def mirror(self) -> None:
        """A course never changes, but its gates sparkle."""
        for x, y, _ in self._goals:
            swing = radians(self._diorama.now * 140 + y * 20)
            at = (x + 7 * cos(swing), y + 4, MIDDLE + 11 * sin(swing))
            self._diorama.sprites.add(Frame.SPARKLE, at, 5, bursts.GOLD[1])


class JumperEntity(TankModel):
    def __init__(self, diorama: Diorama, paint: Colour) -> None:
        super().__init__(diorama)
        self.paint = paint
        self._turn, self._tilt, self.squash = 90.0, 0.0, 0.0

    def mirror(self, stage: Stage, fraction: float, seconds: float) -> None:
        x, y, z = place_of(stage, fraction)
        self._turn += (180 - 90 * stage.facing - self._turn) * approach(seconds, 20)
        self._tilt += (min(max(stage.body.rise / 34, -16), 18) - self._tilt) * approach(seconds, 16)
        self.squash = max(self.squash - seconds * 7, 0)
        dead = (stage.tick - stage.decided_at + fraction) / TICKS_PER_SECOND * stage.outcome.is_loss
        self.dress("player1", self.paint, driven=x * stage.facing, soot=0.8 * bool(dead))
        tossed, rolled = max(dead * (90 - 130 * dead), 0), min(dead, 0.7)
        shiver = 0.025 * sin(self._diorama.now * 16) * (stage.body.grounded and not stage.way)
        self.put(self._diorama, x, y + tossed + 9 * rolled, z)
        self.rotation = Vec3(-self._tilt - 257 * rolled, self._turn, 0)
        self.scale = Vec3(1, 1 - 0.25 * self.squash + shiver, 1)
        self._draw_shadow(stage.level, x, y)

    def _draw_shadow(self, course: Course, x: float, y: float) -> None:
        """On whatever is below, which shows where a jump will land."""
        level = int(y // CELL)
        while not course.touches(SOLID, int(x * FINE), level * BLOCK - 1, 1, 1):
            level -= 1
        at = (x, level * CELL + 0.7, MIDDLE)
        self._diorama.sprites.add(Frame.SHADOW, at, 17, SHADE, 0.4, LYING)
