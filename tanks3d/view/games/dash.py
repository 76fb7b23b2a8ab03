"""Dash, mirrored: the battle's bricks and steel, stood upright on a long narrow board."""

from collections.abc import Iterable, Sequence
from typing import Final

import numpy as np

from tanks3d.rules.dash.stage import Event, Happening, Stage
from tanks3d.rules.game import Outcome
from tanks3d.view.audio.mixer import Mixer
from tanks3d.view.cameras.poses import Framing, Pose, approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.dash import BOARD_DEPTH, CourseEntity, JumperEntity, place_of
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.terrain.edgings import open_fronted
from tanks3d.view.themes import Theme

_RESPONSES: Final = {
    Happening.JUMPED: (bursts.KICK, "jet"),
    Happening.LANDED: (bursts.KICK, "edge"),
    Happening.BUMPED: (bursts.STEEL_HIT, "steel"),
    Happening.DIED: (bursts.GREAT_EXPLOSION, "player_explosion"),
    Happening.ARRIVED: (bursts.GLITTER, "extra_life"),
}
_CAMERAS: Final[dict[str, tuple[float, float, float, float]]] = {
    "side": (0, 11, 62, 26),
    "angled": (34, 20, 54, 40),
}
"""Yaw, pitch, span and field of view."""


class DashView:
    cameras = tuple(_CAMERAS)

    def __init__(self, renderer: Renderer, stage: Stage, theme: Theme, paint: Colour) -> None:
        self._stage, course = stage, stage.level
        board = np.zeros((BOARD_DEPTH // 4, 2 * len(course.cells[0])), np.uint8)
        self.diorama = diorama = Diorama(renderer, board, theme, open_fronted)
        self._course = CourseEntity(diorama, course)
        self._tank = JumperEntity(diorama, paint)
        self._focus = place_of(stage, 1)

    def tick(self, events: Iterable[Event], mixer: Mixer | None) -> None:
        stage, diorama, (x, y, z) = self._stage, self.diorama, place_of(self._stage, 1)
        for event in events:
            effect, sound = _RESPONSES[event.what]
            diorama.play(effect, (x, y + (2 if effect is bursts.KICK else 9), z - 6))
            self._tank.squash = float(event.what is Happening.LANDED)
            if event.what is Happening.DIED:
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
        (x, y, _), (old_x, old_y, z) = place_of(self._stage, fraction), self._focus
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
            is_low=camera == "angled",
        )

    def draw(self, fraction: float, seconds: float, poses: Sequence[Pose]) -> None:
        self.diorama.aim(poses)
        self._tank.mirror(self._stage, fraction, seconds)
        self._course.mirror()
        self.diorama.present(seconds)
