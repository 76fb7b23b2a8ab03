"""The view of Dash: the battle's bricks and steel, stood upright on a long narrow board."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

import numpy as np

from tanks3d.rules.dash.stage import Event, Happening, Stage
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import PIECE
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.cameras.poses import Framing, Pose, approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.dash import (
    BOARD_DEPTH,
    PIECES_TO_A_CELL,
    CourseEntity,
    JumperEntity,
    place_of,
)
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.terrain.edgings import open_fronted
from tanks3d.view.themes import Theme


class _Reaction(NamedTuple):
    effect: bursts.Effect
    sound: str
    height: float
    """Above the tank's underside."""
    shake: float = 0


class _Camera(NamedTuple):
    yaw: float
    pitch: float
    span: float
    fov: float
    is_low: bool
    stops_at_the_ends: bool
    """Whether it keeps from looking far past the ends of the course."""


_REACTIONS: Final = {
    Happening.JUMPED: _Reaction(bursts.KICK, "jet", height=2),
    Happening.LANDED: _Reaction(bursts.KICK, "edge", height=2),
    Happening.BUMPED: _Reaction(bursts.STEEL_HIT, "steel", height=9),
    Happening.DIED: _Reaction(bursts.GREAT_EXPLOSION, "player_explosion", height=9, shake=2),
    Happening.ARRIVED: _Reaction(bursts.GLITTER, "extra_life", height=9),
}
_CAMERAS: Final = {
    "side": _Camera(yaw=0, pitch=11, span=62, fov=26, is_low=False, stops_at_the_ends=True),
    "angled": _Camera(yaw=34, pitch=20, span=54, fov=40, is_low=True, stops_at_the_ends=False),
}
_NEAR_SIDE: Final = 6
"""Pixels from the tank's middle towards the camera, where effects are not lost inside it."""
_JETS_ASIDE: Final = 4
_EXHAUST_TICKS_DRIVING: Final = 5
_EXHAUST_TICKS_IDLING: Final = 30

_NARROWEST_ASPECT: Final = 1.6
"""In a narrower window the camera backs away, to show as much of the course."""
_LOOK_AHEAD: Final = 22
_LOOK_ABOVE: Final = 16
_JUMP_HEIGHT: Final = 30
_FOLLOWING_RATE_ALONG: Final = 4
_FOLLOWING_RATE_UP: Final = 5


class DashView:
    cameras = tuple(_CAMERAS)

    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme, paint: Colour) -> None:
        self._stage = stage
        course = stage.level
        length = len(course.cells[0]) * PIECES_TO_A_CELL
        bare_board = np.zeros((BOARD_DEPTH // PIECE, length), np.uint8)
        self.diorama = Diorama(renderer, bare_board, theme, open_fronted)
        self._course = CourseEntity(self.diorama, course)
        self._tank = JumperEntity(self.diorama, paint)
        self._focus_x, self._focus_y, _ = place_of(stage, fraction=1)

    def tick(self, events: Iterable[Event], mixer: Mixer | None) -> None:
        """Call after every step of the stage. With no `mixer` it is silent."""
        stage = self._stage
        x, y, z = place_of(stage, fraction=1)
        for event in events:
            reaction = _REACTIONS[event.what]
            self.diorama.play(reaction.effect, (x, y + reaction.height, z - _NEAR_SIDE))
            self.diorama.shake(reaction.shake)
            self._tank.squash = 1 if event.what is Happening.LANDED else 0
            if mixer:
                mixer.play(reaction.sound)
        engine_sound = None
        if stage.outcome is Outcome.UNFINISHED:
            self._add_fumes(x, y, z)
            engine_sound = "engine_moving" if stage.way else "engine_idle"
        if mixer:
            mixer.engine(engine_sound)

    def _add_fumes(self, x: float, y: float, z: float) -> None:
        """Jets while it rises, and exhaust while it is on the ground."""
        stage = self._stage
        ticks_apart = _EXHAUST_TICKS_DRIVING if stage.way else _EXHAUST_TICKS_IDLING
        if stage.body.rise > 0:
            for aside in (-_JETS_ASIDE, _JETS_ASIDE):
                self.diorama.play(bursts.JET, (x + aside, y, z - _NEAR_SIDE))
        elif stage.body.grounded and stage.tick % ticks_apart == 0:
            exhaust_pipe = (x - 7 * stage.facing, y + 4, z - 5)
            self.diorama.play(bursts.EXHAUST, exhaust_pipe, drift=(-6 * stage.facing, 0))

    def pose(self, camera_name: str, framing: Framing, seconds: float, fraction: float) -> Pose:
        camera = _CAMERAS[camera_name]
        tank_x, tank_y, z = place_of(self._stage, fraction)
        self._move_focus(tank_x, tank_y, seconds)
        span = camera.span * max(_NARROWEST_ASPECT / framing.aspect, 1)
        half_width = span * framing.aspect
        length = self.diorama.size[0]
        margin = min(0.7 * half_width, length / 2) if camera.stops_at_the_ends else 0
        x = min(max(self._focus_x, margin), length - margin)
        x -= 2 * half_width * framing.left  # out from behind a panel
        y = max(self._focus_y + _LOOK_ABOVE, span / 2)
        return Pose(x, y, z, camera.yaw, camera.pitch, span, camera.fov, is_low=camera.is_low)

    def _move_focus(self, x: float, y: float, seconds: float) -> None:
        """The camera looks a little ahead of the tank, and ignores the height of a single jump."""
        wanted_x = x + _LOOK_AHEAD * self._stage.facing
        in_the_air = not self._stage.body.grounded
        wanted_y = min(max(self._focus_y, y - _JUMP_HEIGHT), y) if in_the_air else y
        self._focus_x += (wanted_x - self._focus_x) * approach(seconds, _FOLLOWING_RATE_ALONG)
        self._focus_y += (wanted_y - self._focus_y) * approach(seconds, _FOLLOWING_RATE_UP)

    def draw(self, fraction: float, seconds: float, poses: Sequence[Pose]) -> None:
        self.diorama.aim(poses)
        self._tank.mirror(self._stage, fraction, seconds)
        self._course.mirror()
        self.diorama.present(seconds)
