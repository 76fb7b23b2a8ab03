"""A board in its surroundings, with light and effects: what every game and the editor draw on.

A frame is `aim`, then the game's view placing its entities and sprites, then `present`.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, inf, sin, tau
from typing import Final

from panda3d.core import NodePath, PTA_float, Texture

from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import PIECE
from tanks3d.view.cameras.poses import Pose, pane_aspect
from tanks3d.view.effects.bursts import Effect
from tanks3d.view.effects.motes import drifting
from tanks3d.view.effects.numbers import FloatingPoints
from tanks3d.view.effects.particles import Burst, Particles
from tanks3d.view.effects.shards import Shards, Spray
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.chores import AT_LEISURE, Chores
from tanks3d.view.render.colours import WHITE, Colour, blend, rgb
from tanks3d.view.render.detail import Viewpoints
from tanks3d.view.render.entity_light import EntityLight
from tanks3d.view.render.mesh import Floats, Mesh
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import FAR, NEAR, USUAL, Quality
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LIGHT, Point, Sprites
from tanks3d.view.render.textures import Pixels, surface
from tanks3d.view.terrain.chunks import Edges, TerrainView
from tanks3d.view.terrain.edgings import walled
from tanks3d.view.terrain.landscape import Edging
from tanks3d.view.terrain.scenery import Scenery
from tanks3d.view.themes import SUN_DIRECTION, Theme
from tanks3d.view.ursina_loop import UrsinaLoop

LAMPLIGHT: Final = rgb("#ffb85c")
NO_CAMERA: Final = 0
EVERY_CAMERA: Final = (1 << MOST_SEATS) - 1
"""A set of cameras is an integer, with a bit for each pane of a split screen."""
LONG_AGO: Final = -inf
"""The time of something that has not happened yet, so that its after-effects are long over."""

_MOONLIGHT: Final[Colour] = (0.15, 0.19, 0.36)
"""What darkness leaves of a colour, as in darkness.glsl."""
_CALM_FIRE: Final[Colour] = (0.7, 0.4, 0.2)
_BLINDING: Final = 0.8
"""A sprite that is wider than this share of its distance from a camera would fill the picture."""
_SHAKE_LOST_A_SECOND: Final = 4
_SHAKES_TO_A_SPAN: Final = 130
"""A shake of strength 1 moves a camera by its span over this."""
_VIEW_MARGIN: Final = 32
"""Pixels of ground that are drawn beyond what the cameras see."""
_HORIZON_PITCH: Final = 24
"""Degrees. The horizon is drawn once the top of a picture looks down less steeply than this."""


def light(node: NodePath, theme: Theme, quality: Quality) -> None:
    """Give the shaders under `node` the theme's light and colours."""
    dust_colour, dusted_share = theme.dusting
    node.set_shader_inputs(
        sun_direction=SUN_DIRECTION,
        sun_colour=theme.sun,
        sky_light=theme.sky_light,
        bounce_light=theme.bounce,
        haze_colour=theme.haze,
        dusting=(*dust_colour, dusted_share),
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


def cameras_except(cameras: int) -> int:
    return EVERY_CAMERA & ~cameras


def _edges_around(places: Sequence[tuple[float, float]]) -> Edges:
    """The part of the field that holds these world x and z, with a margin."""
    xs = [x for x, _ in places]
    ys = [-z for _, z in places]
    return (
        min(xs) - _VIEW_MARGIN,
        min(ys) - _VIEW_MARGIN,
        max(xs) + _VIEW_MARGIN,
        max(ys) + _VIEW_MARGIN,
    )


class Diorama:
    def __init__(
        self,
        renderer: Renderer,
        pieces: Pixels,
        theme: Theme,
        edging: Edging = walled,
        dark: bool = False,
    ) -> None:
        """A `dark` one must be told where its darkness is, with `darken`, before it is drawn."""
        self._renderer = renderer
        self.theme = theme
        self.quality = replace(renderer.quality, dark=dark)
        self._background = theme.lit(theme.land)
        rows, columns = pieces.shape
        self.size = (columns * PIECE, rows * PIECE)
        self.calm = False
        """Whether the player has asked for less flashing, and no shake."""
        self.now = 0.0
        """Seconds on the scene's own clock, which stops in a pause."""
        self.poses: Sequence[Pose] = ()
        self.viewpoints = Viewpoints(self.quality, (), 0)
        self._ground_viewpoints = self.viewpoints
        """Those that the terrain and the scenery go by, which are a few frames old at most."""
        self._aimed_at: object = None
        self._in_view: Edges = (0, 0, 0, 0)
        self._in_view_from_the_eyes_on: Edges = self._in_view
        """A camera that looks along the ground sees a tank that is nearer than any ground."""

        self.root = Mirror(renderer.root, "diorama")
        light(self.root, theme, self.quality)
        self._clock = PTA_float([0])  # changed in place: a new input would mean a new render state
        self.root.set_shader_inputs(clock=self._clock, field_size=self.size)
        self._chores = Chores(renderer.workload.has_time_to_spare)
        self._follows_a_frame = False
        self._scenery = Scenery(self.root, self.size, theme, self.quality, edging, self._chores)
        self.terrain = TerrainView(self.root, pieces, theme, self.quality, self._chores)

        self._glows = renderer.lighting.glows.attach_new_node("diorama")
        self.sprites = Sprites(self.root, self._glows, self.quality)
        self._particles = Particles()
        self._shards = Shards(self.root, self.quality)
        self._points = FloatingPoints()
        self._shake = 0.0
        self._ursina = UrsinaLoop()
        self._entity_light = EntityLight(self.root, self.sprites, self.quality)

    def close(self) -> None:
        self._ursina.close()
        # Mirrors refer to one another, so they wait for the collector. Their meshes must not.
        for mesh in self.root.find_all_matches("**/+GeomNode"):
            mesh.detach_node()
        self.root.remove_node()
        self._glows.remove_node()

    def forget(self) -> None:
        """After a leap in time, the sparks and marks of the moment left behind must go."""
        self._particles = Particles()
        self._points = FloatingPoints()
        self._shake = 0.0
        self._follows_a_frame = False
        self._shards.clear()
        self.terrain.wipe_marks()

    def play(
        self,
        effect: Effect,
        at: Point,
        drift: tuple[float, float] = (0, 0),
        hit: Colour | None = None,
    ) -> None:
        """Set an effect off. `hit` is the colour of what was hit, if that is not brick."""
        nearest_eye = min((dist(pose.eye, at) for pose in self.poses), default=inf)
        for part in effect:
            if isinstance(part, Spray):
                self.throw(part, at, drift, part.colour or hit or self.theme.clay)
            elif self._is_wanted(part, nearest_eye):
                self._particles.emit(part, at, self.now, drift)

    def _is_wanted(self, burst: Burst, nearest_eye: float) -> bool:
        if burst.extra and not self.quality.per_pixel:
            return False
        if self.calm and (burst.frame in (Frame.FLASH, Frame.SHOCK) or burst.glow == 1):
            return False
        return burst.stance == LIGHT or max(burst.size) <= nearest_eye * _BLINDING

    def throw(
        self,
        spray: Spray,
        at: Point,
        drift: tuple[float, float],
        paint: Colour,
        shape: Mesh | None = None,
    ) -> None:
        """Send shards flying. They have the spray's own model, unless a `shape` is given."""
        x, _, z = at
        detail = max(self.viewpoints.details_at(x, z), default=USUAL)
        if detail == FAR and not spray.is_fire:  # too small to be seen
            return
        if spray.is_fire and self.calm:
            paint = _CALM_FIRE
            spray = replace(spray, count=spray.count // 2 + 1)
        if shape is None:
            fine = detail >= NEAR and self.quality.per_pixel
            shape = model(spray.model, NEAR if fine else USUAL)
        self._shards.throw(spray, shape, paint, at, self.now, drift)

    def shine(self, at: Point, size: float, colour: Colour, strength: float) -> None:
        """Add a light for this frame. `fast` has none, since its light is baked."""
        if self.quality.per_pixel:
            self.sprites.add(Frame.GLOW, at, size, colour, strength, LIGHT, glow=1)

    def darken(self, darkness_map: Texture, depth: float) -> None:
        """The map's alpha is how dark the field is. `depth`, from 0 to 1, is that of the land."""
        gloom = blend(WHITE, _MOONLIGHT, depth)
        self.root.set_shader_inputs(darkness_map=darkness_map, darkness_size=self.size, gloom=gloom)
        daylit = self.theme.lit(self.theme.land)
        self._background = (daylit[0] * gloom[0], daylit[1] * gloom[1], daylit[2] * gloom[2])

    def shake(self, strength: float) -> None:
        if not self.calm:
            self._shake = max(self._shake, strength)

    def float_points(self, points: int, at: Point, delay: float = 0.0) -> None:
        self._points.add(points, at, self.now + delay)

    def pulse(self, hertz: float) -> float:
        """A number that swings between 0 and 1. When calm, it swings slowly and by little."""
        if self.calm:
            return 0.6 + 0.2 * sin(self.now * 4)
        return 0.5 + 0.5 * sin(self.now * hertz * tau)

    def fading(self, since: float, seconds: float) -> float:
        """A number that is 1 at the time `since`, and falls to 0 over these `seconds`."""
        return max(1 - (self.now - since) / seconds, 0)

    def aim(self, poses: Sequence[Pose]) -> None:
        """Begin a frame, with a pose for each pane."""
        picture_size = self._renderer.size
        aimed_at = (tuple(poses), picture_size, self._renderer.aspect)
        if aimed_at == self._aimed_at:  # the usual camera mostly stands still
            return
        self._aimed_at = aimed_at
        self.poses = poses
        self.viewpoints = Viewpoints(self.quality, poses, picture_size[1])
        corners = self._corners_of_view()
        self._in_view = _edges_around(corners)
        under_the_eyes = [(pose.eye[0], pose.eye[2]) for pose in poses if pose.is_low]
        self._in_view_from_the_eyes_on = _edges_around([*corners, *under_the_eyes])
        flattest = min(pose.pitch - pose.fov / 2 for pose in poses)
        if flattest < _HORIZON_PITCH:
            self._scenery.horizon.unstash()
        else:
            self._scenery.horizon.stash()

    def is_in_view(self, x: float, z: float, reach: float) -> bool:
        """Whether a camera might see something that reaches so far from this place."""
        left, top, right, bottom = self._in_view_from_the_eyes_on
        return left - reach < x < right + reach and top - reach < -z < bottom + reach

    def present(self, seconds: float) -> None:
        """End a frame, and move the clock on."""
        self._ursina.advance(seconds)
        self._entity_light.draw(self._ursina.entities)
        self._shake = max(self._shake - seconds * _SHAKE_LOST_A_SECOND, 0)
        poses = self.poses
        if self._shake and seconds:
            poses = [self._shaken(pose) for pose in poses]
        self._renderer.aim(poses, self._background)
        self._draw_lamps()
        self._points.draw(self.sprites, self.poses, self.now)
        self._shards.draw(self.now)
        self.sprites.flush(self._particles.sprites(self.now), *self._motes(poses))
        self._draw_field(is_moving=seconds > 0)
        self._clock[0] = self.now
        self.now += seconds

    def _draw_field(self, is_moving: bool) -> None:
        """A first or a still picture is made whole. So is one on `fast`, whose meshes are quick."""
        can_wait = is_moving and self._follows_a_frame and self.quality.per_pixel
        self._follows_a_frame = True
        self._chores.begin_frame(can_wait)
        if self.viewpoints.layout != self._ground_viewpoints.layout:
            self._renew_ground_viewpoints()
        elif self.viewpoints.roughly != self._ground_viewpoints.roughly:
            self._chores.add(AT_LEISURE, self._renew_ground_viewpoints)
        self.terrain.draw(self._in_view, self._ground_viewpoints)
        self._scenery.draw(self._in_view, self._ground_viewpoints)
        self._renderer.workload.end_urgent_work()
        self._chores.do_some()
        self._renderer.workload.end_chores()

    def _renew_ground_viewpoints(self) -> None:
        self._ground_viewpoints = self.viewpoints

    def _shaken(self, pose: Pose) -> Pose:
        """Two quick waves that never fall into step make it look random."""
        reach = self._shake * pose.span / _SHAKES_TO_A_SPAN
        x = pose.x + reach * sin(self.now * 71)
        z = pose.z + reach * sin(self.now * 53)
        return replace(pose, x=x, z=z)

    def _motes(self, poses: Sequence[Pose]) -> list[Floats]:
        """Each camera has motes of its own."""
        if not self.quality.per_pixel:
            return []
        unseen = [cameras_except(1 << pane) for pane in range(len(poses))]
        return [drifting(self.theme.motes, poses, self.now, self.calm, unseen)]

    def _corners_of_view(self) -> list[tuple[float, float]]:
        aspect = pane_aspect(self._renderer.aspect, len(self.poses))
        return [corner for pose in self.poses for corner in pose.ground_in_view(aspect)]

    def _draw_lamps(self) -> None:
        """Each is a pool of light on the ground, and a halo."""
        add = self.sprites.add
        pool_size = 96 if self.quality.per_pixel else 30
        for x, y, z in self._scenery.lamps:
            if not self.viewpoints.sparing:
                add(Frame.GLOW, (x, 0.3, z), pool_size, LAMPLIGHT, alpha=0.66, stance=LIGHT, glow=1)
            add(Frame.GLOW, (x, y, z), size=12, colour=LAMPLIGHT, alpha=0.7, glow=1)
