"""A board in its surroundings, with light and effects: what every game and the editor draw on.

A frame is `aim`, then the game's view placing its entities and sprites, then `present`.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, inf, sin
from typing import Final

from panda3d.core import NodePath, PTA_float

from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import PIECE
from tanks3d.view.cameras.poses import Pose, pane_aspect
from tanks3d.view.effects.bursts import Effect
from tanks3d.view.effects.motes import drifting
from tanks3d.view.effects.particles import Particles
from tanks3d.view.effects.shards import Shards, Spray
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import WHITE, Colour, rgb
from tanks3d.view.render.detail import Viewpoints
from tanks3d.view.render.entity_light import EntityLight
from tanks3d.view.render.mesh import Mesh
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import FAR, NEAR, USUAL, Quality
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LIGHT, ON_TOP, Point, Sprites
from tanks3d.view.render.textures import Pixels, surface
from tanks3d.view.terrain.chunks import TerrainView
from tanks3d.view.terrain.edgings import walled
from tanks3d.view.terrain.landscape import Edging
from tanks3d.view.terrain.scenery import Scenery
from tanks3d.view.themes import SUN_DIRECTION, Theme
from tanks3d.view.ursina_loop import UrsinaLoop

LAMPLIGHT: Final = rgb("#ffb85c")
EVERY_CAMERA: Final = (1 << MOST_SEATS) - 1
_POINTS_SECONDS: Final = 0.9


def light(node: NodePath, theme: Theme, quality: Quality) -> None:
    node.set_shader_inputs(
        sun_direction=SUN_DIRECTION,
        sun_colour=theme.sun,
        sky_light=theme.sky_light,
        bounce_light=theme.bounce,
        haze_colour=theme.haze,
        dusting=(*theme.dusting[0], theme.dusting[1]),
    )
    if quality.per_pixel:
        node.set_shader_inputs(
            grain=surface("grain", quality),
            turf=surface("land", quality, theme.name),
            land_colour=theme.land,
            patch_colour=theme.patches,
            soil_colour=(*theme.soil, theme.verge),
            cloud_colour=(*theme.clouds, theme.dark),
        )


class Diorama:
    def __init__(
        self, renderer: Renderer, pieces: Pixels, theme: Theme, edging: Edging = walled
    ) -> None:
        self._renderer, self.theme = renderer, theme
        self.quality = quality = renderer.quality
        self.size = (pieces.shape[1] * PIECE, pieces.shape[0] * PIECE)
        self.calm = False
        """Less flashing, and no shake."""
        self.now = 0.0
        self.poses: Sequence[Pose] = ()
        self.viewpoints = Viewpoints(quality, (), 0)
        self.root = Mirror(renderer.root, "diorama")
        self._glows = renderer.lighting.glows.attach_new_node("diorama")
        light(self.root, theme, quality)
        self._clock = PTA_float([0])  # changed in place: a new input would mean a new render state
        self.root.set_shader_inputs(clock=self._clock, field_size=self.size)
        self._scenery = Scenery(self.root, self.size, theme, quality, edging)
        self.terrain = TerrainView(self.root, pieces, theme, quality)
        self.sprites = Sprites(self.root, self._glows, quality)
        self._particles, self._shards = Particles(), Shards(self.root, quality)
        self._points: list[tuple[float, Point, str]] = []
        self._shake = 0.0
        self._ursina = UrsinaLoop()
        self._entity_light = EntityLight(self.root, self.sprites, quality)

    def close(self) -> None:
        self._ursina.close()
        # Entities refer to one another, so they wait for the collector. Their meshes must not.
        for mesh in self.root.find_all_matches("**/+GeomNode"):
            mesh.detach_node()
        self.root.remove_node()
        self._glows.remove_node()

    def forget(self) -> None:
        """After a leap in time, the sparks and marks of the moment left behind must go."""
        self._particles, self._points, self._shake = Particles(), [], 0.0
        self._shards.clear()
        self.terrain.wipe_marks()

    def play(
        self,
        effect: Effect,
        at: Point,
        drift: tuple[float, float] = (0, 0),
        hit: Colour | None = None,
    ) -> None:
        """`hit` is the colour of what was, if that is not brick."""
        room = min((dist(pose.eye, at) for pose in self.poses), default=inf)
        for burst in effect:
            if isinstance(burst, Spray):
                self.throw(burst, at, drift, burst.colour or hit or self.theme.clay)
                continue
            glaring = self.calm and (burst.frame in (Frame.FLASH, Frame.SHOCK) or burst.glow == 1)
            # It would only fill the picture.
            blinding = burst.stance != LIGHT and max(burst.size) > room * 0.8
            if not (glaring or blinding or (burst.extra and not self.quality.per_pixel)):
                self._particles.emit(burst, at, self.now, drift)

    def throw(
        self,
        spray: Spray,
        at: Point,
        drift: tuple[float, float],
        paint: Colour,
        shape: Mesh | None = None,
    ) -> None:
        detail = max(self.viewpoints.details_at(at[0], at[2]), default=USUAL)
        burning = not spray.gravity
        if burning and self.calm:
            paint, spray = (0.7, 0.4, 0.2), replace(spray, count=spray.count // 2 + 1)
        if detail > FAR or burning:
            shape = shape or model(
                spray.model, NEAR if detail >= NEAR and self.quality.per_pixel else USUAL
            )
            self._shards.throw(spray, shape, paint, at, self.now, drift)

    def shine(self, at: Point, size: float, colour: Colour, strength: float) -> None:
        """A light for this frame, where light is not baked."""
        if self.quality.per_pixel:
            self.sprites.add(Frame.GLOW, at, size, colour, strength, LIGHT, glow=1)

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

    def aim(self, poses: Sequence[Pose]) -> None:
        self.poses = poses
        self.viewpoints = Viewpoints(self.quality, poses, self._renderer.size[1])

    def present(self, seconds: float) -> None:
        self._ursina.advance(seconds)
        self._entity_light.draw(self._ursina.entities)
        poses = self.poses
        self._shake = max(self._shake - seconds * 4, 0)
        if self._shake and seconds:
            across, along = self._shake * sin(self.now * 71), self._shake * sin(self.now * 53)
            poses = [
                replace(p, x=p.x + across * p.span / 130, z=p.z + along * p.span / 130)
                for p in poses
            ]
        self._renderer.aim(poses, self.theme.lit(self.theme.land))
        self._draw_ground()
        self._draw_lamps_and_points()
        self._shards.draw(self.now)
        motes = [
            drifting(self.theme.motes, pose, self.now, self.calm, EVERY_CAMERA ^ 1 << view)
            for view, pose in enumerate(poses)
            if self.quality.per_pixel
        ]
        self.sprites.flush(self._particles.sprites(self.now), *motes)
        self._clock[0] = self.now
        self.now += seconds

    def _draw_ground(self) -> None:
        poses, scenery = self.poses, self._scenery
        aspect = pane_aspect(self._renderer.aspect, len(poses))
        seen = [spot for pose in poses for spot in pose.ground_in_view(aspect)]
        xs, ys = [x for x, _ in seen], [-z for _, z in seen]
        area = min(xs) - 32, min(ys) - 32, max(xs) + 32, max(ys) + 32
        self.terrain.draw(area, self.viewpoints)
        scenery.draw(area, self.viewpoints)
        if min(pose.pitch - pose.fov / 2 for pose in poses) < 24:
            scenery.horizon.unstash()
        else:
            scenery.horizon.stash()

    def _draw_lamps_and_points(self) -> None:
        add, pool = self.sprites.add, 96 if self.quality.per_pixel else 30
        for x, y, z in self._scenery.lamps:
            if not self.viewpoints.sparing:
                add(Frame.GLOW, (x, 0.3, z), pool, LAMPLIGHT, 0.66, LIGHT, glow=1)
            add(Frame.GLOW, (x, y, z), 12, LAMPLIGHT, 0.7, glow=1)
        self._points = [entry for entry in self._points if self.now < entry[0] + _POINTS_SECONDS]
        for born, (x, y, z), digits in self._points:
            if (age := (self.now - born) / _POINTS_SECONDS) >= 0:
                at = (x, y + 12 * age, z)
                size = min(10, *(2 + dist(pose.eye, at) / 40 for pose in self.poses))
                self.write(digits, at, size, alpha=min(3 - 3 * age, 1))
