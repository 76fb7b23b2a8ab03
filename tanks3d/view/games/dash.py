"""Dash, mirrored: the battle's bricks and steel, stood upright on a long narrow board."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin
from typing import Final

import numpy as np

from tanks3d.rules.dash.course import BLOCK, DEADLY, GOAL, SOLID, TANK_WIDTH, Course
from tanks3d.rules.dash.stage import Event, Stage
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL, FINE, STEEL
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.cameras.poses import Framing, Pose, approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.entity import new_entity
from tanks3d.view.entities.tank_model import PLAYER_PAINT, TankModel
from tanks3d.view.render.colours import SHADE
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import NORMAL, POSITION, Mesh
from tanks3d.view.render.models import model
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point
from tanks3d.view.terrain import meshes
from tanks3d.view.themes import Theme

_BOARD_DEPTH: Final = 32
_MIDDLE: Final = -_BOARD_DEPTH / 2
_THICKNESS: Final = 18
_RESPONSES: Final = {
    Event.JUMPED: (bursts.KICK, "jet"),
    Event.LANDED: (bursts.KICK, "edge"),
    Event.BUMPED: (bursts.STEEL_HIT, "steel"),
    Event.DIED: (bursts.GREAT_EXPLOSION, "player_explosion"),
    Event.ARRIVED: (bursts.GLITTER, "extra_life"),
}
_CAMERAS: Final[dict[str, tuple[float, float, float, float]]] = {
    "side": (0, 11, 62, 26),
    "angled": (34, 20, 54, 40),
}
"""Yaw, pitch, span and field of view."""


def _stood_up(flat: Mesh, height: int) -> Mesh:
    """What was the top of the walls now faces the camera."""
    vertices, stretch = flat.vertices.copy(), _THICKNESS / meshes.WALL_HEIGHT
    x, y, z = flat.vertices[:, POSITION].T
    vertices[:, POSITION] = np.array([x, z + height, _MIDDLE + _THICKNESS / 2 - y * stretch]).T
    vertices[:, NORMAL] = flat.vertices[:, (3, 5, 4)] * (1, 1, -1)
    return Mesh(vertices, flat.indices)


def _hazards(course: Course) -> Mesh:
    """Spikes on whatever they stand on, and mines where there is nothing."""
    spots: dict[str, list[Point]] = {"spikes": [], "mine": []}
    for x, y in course.find(DEADLY):
        standing = course.touches(SOLID, x * BLOCK, y * BLOCK - 1, BLOCK, 1)
        spots["spikes" if standing else "mine"].append(((x + 0.5) * CELL, y * CELL, _MIDDLE))
    return Mesh.joined(model(name).scattered(places) for name, places in spots.items())


class DashView:
    cameras = tuple(_CAMERAS)

    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme) -> None:
        self._stage, course = stage, stage.level
        board = np.zeros((_BOARD_DEPTH // 4, 2 * len(course.cells[0])), np.uint8)
        self.diorama = diorama = Diorama(renderer, board, theme, seen_from_front=True)
        symbols = np.array([list(row) for row in course.cells]).repeat(2, 0).repeat(2, 1)
        brick, steel = (np.pad(symbols == symbol, 1) for symbol in SOLID)
        height = len(course.cells) * CELL
        # The sun is behind the course, so the sky must do more for the faces that are seen.
        upright = new_entity(diorama.root, "course")
        red, green, blue = (1.3 * share for share in theme.sky_light)
        upright.set_shader_input("sky_light", (red, green, blue))
        walls = shade(new_entity(upright, "walls"), "brick", diorama.high)
        walls.set_shader_input("courses", 1.0)
        Drawable(walls).show(_stood_up(meshes.bricks(brick, brick & False, (0, 0)), height))
        blocks = meshes.steel_and_banks(steel.astype(np.uint8) * STEEL, (0, 0), theme)
        self._goals = [((x + 0.5) * CELL, y * CELL, _MIDDLE) for x, y in course.find(GOAL)]
        fittings = [
            _stood_up(blocks, height),
            _hazards(course),
            model("goal").scattered(self._goals),
        ]
        Drawable(shade(new_entity(upright, "fittings"), "model", diorama.high)).show(
            Mesh.joined(fittings)
        )
        self._tank = TankModel(upright, diorama.high)
        self._heading, self._tilt, self._squash, self._dead_for = 90.0, 0.0, 0.0, 0.0
        self._focus = self._place(1)

    def _place(self, fraction: float) -> Point:
        """The middle of the tank's underside."""
        old, new = self._stage.previous, self._stage.body
        x, y = old.x + (new.x - old.x) * fraction, old.y + (new.y - old.y) * fraction
        return (x + TANK_WIDTH / 2) / FINE, y / FINE, _MIDDLE

    def tick(self, events: Iterable[Event], mixer: Mixer | None) -> None:
        stage, diorama, (x, y, z) = self._stage, self.diorama, self._place(1)
        for event in events:
            effect, sound = _RESPONSES[event]
            diorama.play(effect, (x, y + (2 if effect is bursts.KICK else 9), z - 6))
            self._squash = 1.0 if event is Event.LANDED else 0.0
            if event is Event.DIED:
                diorama.shake(2)
            if mixer:
                mixer.play(sound)
        running, tail = stage.outcome is Outcome.UNFINISHED, (x - 7 * stage.facing, y + 4, z - 5)
        if running and stage.body.rise > 0:
            for side in (-4, 4):
                diorama.play(bursts.JET, (x + side, y, z - 6))
        elif running and stage.body.grounded and not stage.tick % (5 if stage.way else 30):
            diorama.play(bursts.EXHAUST, tail, (-6 * stage.facing, 0))
        if mixer:
            mixer.engine(("engine_moving" if stage.way else "engine_idle") if running else None)

    def pose(self, camera: str, framing: Framing, seconds: float, fraction: float) -> Pose:
        """It looks a little ahead, and ignores the height of a single jump."""
        (x, y, _), (old_x, old_y, z) = self._place(fraction), self._focus
        (yaw, pitch, span, fov), aspect = _CAMERAS[camera], framing.aspect
        span *= max(1.6 / aspect, 1)
        level = y if self._stage.body.grounded else min(max(old_y, y - 30), y)
        x = old_x + (x + 22 * self._stage.facing - old_x) * approach(seconds, 4)
        self._focus = x, old_y + (level - old_y) * approach(seconds, 5), z
        margin = min(span * aspect * 0.7, self.diorama.size[0] / 2) * (camera == "side")
        x = min(max(x, margin), self.diorama.size[0] - margin)
        return Pose(
            x - 2 * framing.left * span * aspect,
            max(self._focus[1] + 16, span * 0.5),
            z,
            yaw,
            pitch,
            span,
            fov,
        )

    def draw(self, fraction: float, seconds: float, poses: Sequence[Pose]) -> None:
        stage, diorama, (x, y, z) = self._stage, self.diorama, self._place(fraction)
        self._heading += (180 - 90 * stage.facing - self._heading) * approach(seconds, 20)
        self._tilt += (min(max(stage.body.rise / 34, -16), 18) - self._tilt) * approach(seconds, 16)
        self._squash = max(self._squash - seconds * 7, 0)
        self._dead_for += seconds * stage.outcome.is_loss
        dead, idling = self._dead_for, stage.body.grounded and not stage.way
        self._tank.dress("player1", PLAYER_PAINT[0], driven=x * stage.facing, soot=0.8 * bool(dead))
        tossed = max(dead * (90 - 130 * dead), 0)
        entity = self._tank.entity
        entity.set_pos_hpr(
            x,
            y + tossed + 9 * min(dead, 0.7),
            z,
            -self._heading,
            self._tilt + 257 * min(dead, 0.7),
            0,
        )
        entity.set_sy(1 - 0.25 * self._squash + 0.025 * idling * sin(diorama.now * 16))
        self._draw_shadow(x, y)
        for goal_x, goal_y, _ in self._goals:
            swing = radians(diorama.now * 140 + goal_y * 20)
            at = (goal_x + 7 * cos(swing), goal_y + 4, _MIDDLE + 11 * sin(swing))
            diorama.sprites.add(Frame.SPARKLE, at, 5, bursts.GOLD[1])
        diorama.present(seconds, poses)

    def _draw_shadow(self, x: float, y: float) -> None:
        """On whatever is below, which shows where a jump will land."""
        level = int(y // CELL)
        while not self._stage.level.touches(SOLID, int(x * FINE), level * BLOCK - 1, 1, 1):
            level -= 1
        at = (x, level * CELL + 0.7, _MIDDLE)
        self.diorama.sprites.add(Frame.SHADOW, at, 17, SHADE, 0.4, LYING)
