"""A board in its surroundings, with light and effects: what every game and the editor draw on."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, inf, sin
from typing import Final

from panda3d.core import NodePath, PTA_float

from tanks3d.rules.level import PIECE
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.effects.bursts import Effect
from tanks3d.view.effects.particles import Particles
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import WHITE, rgb
from tanks3d.view.render.renderer import SEEN_BY_SUN, Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP, Point, Sprites
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.chunks import TerrainView
from tanks3d.view.terrain.scenery import Scenery
from tanks3d.view.themes import SUN_DIRECTION, Theme

LAMPLIGHT: Final = rgb("#ffc470")
_POINTS_SECONDS: Final = 0.9


def light(node: NodePath, theme: Theme) -> None:
    node.set_shader_inputs(
        sun_direction=SUN_DIRECTION,
        sun_colour=theme.sun,
        sky_light=theme.sky_light,
        haze_colour=theme.haze,
        patch_area=(0, 0, 1, 1),
        courses=12 / 6.4,
    )


class Diorama:
    def __init__(
        self, renderer: Renderer, pieces: Pixels, theme: Theme, seen_from_front: bool = False
    ) -> None:
        self._renderer, self.theme, self.high = renderer, theme, renderer.high
        self.size = (pieces.shape[1] * PIECE, pieces.shape[0] * PIECE)
        self.calm = False
        """Less flashing, and no shake."""
        self.now = 0.0
        self.poses: Sequence[Pose] = ()
        self.root = Mirror(renderer.root, "diorama")
        light(self.root, theme)
        self._clock = PTA_float([0])  # changed in place: a new input would mean a new render state
        self.root.set_shader_input("clock", self._clock)
        self._scenery = Scenery(self.root, *self.size, theme, self.high, seen_from_front)
        self.terrain = TerrainView(self.root, pieces, theme, self.high)
        self.sprites = Sprites(self.root, self.high)
        self.sprites.entity.hide(SEEN_BY_SUN)
        self._scenery.horizon.hide(SEEN_BY_SUN)
        self._particles = Particles()
        self._points: list[tuple[float, Point, str]] = []
        self._shake = 0.0

    def close(self) -> None:
        self.root.remove_node()

    def forget(self) -> None:
        """After a leap in time, the sparks and marks of the moment left behind must go."""
        self._particles, self._points, self._shake = Particles(), [], 0.0
        self.terrain.wipe_marks()

    def play(self, effect: Effect, at: Point, drift: tuple[float, float] = (0, 0)) -> None:
        room = min((dist(pose.eye, at) for pose in self.poses), default=inf)
        for burst in effect:
            glaring = self.calm and (burst.frame == Frame.FLASH or burst.glow == 1)
            blinding = max(burst.size) > room * 0.8  # it would only fill the picture
            if not (glaring or blinding):
                self._particles.emit(burst, at, self.now, drift)

    def shake(self, strength: float) -> None:
        if not self.calm:
            self._shake = max(self._shake, strength)

    def float_points(self, points: int, at: Point, delay: float = 0.0) -> None:
        self._points.append((self.now + delay, at, str(points)))

    def write(
        self, digits: str, at: Point, size: float, alpha: float = 1, stance: int = ON_TOP
    ) -> None:
        for place, digit in enumerate(digits):
            shift = (place - (len(digits) - 1) / 2) * size * 0.45
            self.sprites.add(int(digit), at, size, WHITE, alpha, stance, shift=shift)

    def pulse(self, hertz: float) -> float:
        """From 0 to 1 and back. When calm, it is slow and shallow."""
        if self.calm:
            return 0.6 + 0.2 * sin(self.now * 4)
        return 0.5 + 0.5 * sin(self.now * hertz * 6.283)

    def present(self, seconds: float, poses: Sequence[Pose]) -> None:
        """Finish the frame, after the game's view has placed its entities and added its sprites."""
        self.poses = poses
        self._shake = max(self._shake - seconds * 4, 0)
        if self._shake and seconds:
            across, along = self._shake * sin(self.now * 71), self._shake * sin(self.now * 53)
            poses = [
                replace(p, x=p.x + across * p.span / 130, z=p.z + along * p.span / 130)
                for p in poses
            ]
        self._renderer.aim(poses, self.theme.lit(self.theme.land))
        aspect = self._renderer.aspect / len(poses)
        for pose in poses:
            seen = [pose.ground_at(x, y, aspect) for x in (-1.1, 1.1) for y in (-1.2, 1.1)]
            xs, ys = [x for x, _ in seen], [-z for _, z in seen]
            self.terrain.draw(min(xs) - 32, min(ys) - 32, max(xs) + 32, max(ys) + 32)
        if poses[0].pitch - poses[0].fov / 2 < 30:
            self._scenery.horizon.unstash()
        else:
            self._scenery.horizon.stash()
        self._draw_lamps_and_points()
        self.sprites.flush(self._particles.sprites(self.now))
        self.now += seconds
        self._clock[0] = self.now

    def _draw_lamps_and_points(self) -> None:
        for x, z in self._scenery.lamps:
            self.sprites.add(Frame.GLOW, (x, 0.3, z), 44, LAMPLIGHT, 0.62, LYING, glow=1)
            self.sprites.add(Frame.GLOW, (x, 16, z), 15, LAMPLIGHT, 1, glow=1)
        self._points = [entry for entry in self._points if self.now < entry[0] + _POINTS_SECONDS]
        for born, (x, y, z), digits in self._points:
            if (age := (self.now - born) / _POINTS_SECONDS) >= 0:
                self.write(digits, (x, y + 12 * age, z), 10, alpha=min(3 - 3 * age, 1))
