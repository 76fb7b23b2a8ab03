"""The power-up on the field."""

from collections.abc import Iterable
from math import pi, sin
from typing import Final

from ursina import Vec3

from tanks3d.rules.battle.actors import PowerUp
from tanks3d.rules.battle.stage import Stage
from tanks3d.view.cameras.poses import Target, approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects.bursts import GOLD
from tanks3d.view.entities.figure import FACING_THE_CAMERA, Figure
from tanks3d.view.render.colours import SHADE, WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point
from tanks3d.view.terrain.looks import LOOKS

_TANK_HEIGHT: Final = 9
_TANK_REACH: Final = 15
"""A tank whose middle is nearer than this, both ways, is passing under it."""
_CORNER_OFFSETS: Final = (-5, 4)
_SIZE_AT_BIRTH: Final = 0.2
_GROWING_RATE: Final = 12
_DODGING_RATE: Final = 14
_OVERHEAD_PITCH: Final = 40
_SEEN_AT_HEIGHT: Final = 4
"""From above, it should cover the point at this height over its true place."""
_DEGREES_A_SECOND: Final = 110
_TWINKLES_A_SECOND: Final = 0.8


class PickupEntity(Figure):
    """It hovers just over whatever is there, and shrinks while a tank passes under it."""

    stand_in = "star"

    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        super().__init__(diorama.root, "pickup", diorama.quality)
        # It has light of its own, to be as bright in every theme.
        self.set_shader_inputs(sky_light=(0.62, 0.62, 0.66), bounce_light=(0.55, 0.5, 0.45))
        self._diorama = diorama
        self._stage = stage
        self._shown: PowerUp | None = None
        self._grown = 0.0
        self._dodging = 0.0
        """Both run from 0 to 1."""

    def mirror(self, power_up: PowerUp | None, tanks: Iterable[Target], seconds: float) -> None:
        """`tanks` are the places of those that can be seen."""
        self.visible = power_up is not None
        if power_up != self._shown:
            self._shown = power_up
            was_there_from_the_start = self._diorama.now == 0
            self._grown = 1 if was_there_from_the_start else _SIZE_AT_BIRTH
        if power_up:
            x, y = power_up.centre
            crowded = any(max(abs(x - tank.x), abs(-y - tank.z)) < _TANK_REACH for tank in tanks)
            wanted = 1 if crowded else 0
            self._dodging += (wanted - self._dodging) * approach(seconds, _DODGING_RATE)
            self._grown += (1 - self._grown) * approach(seconds, _GROWING_RATE)
            self._draw(power_up)

    def _height_of_the_terrain(self, x: int, y: int) -> float:
        at = self._stage.terrain.at
        return max(
            LOOKS[at(x + dx, y + dy)].height for dx in _CORNER_OFFSETS for dy in _CORNER_OFFSETS
        )

    def _draw(self, power_up: PowerUp) -> None:
        diorama = self._diorama
        pose = diorama.poses[0]
        x, y = power_up.centre
        z = -y
        from_above = pose.pitch > _OVERHEAD_PITCH and len(diorama.poses) == 1
        size = self._grown * (1 - 0.55 * self._dodging)
        if not from_above:
            size *= 0.7
        floor = self._height_of_the_terrain(x, y)
        bob = 0.7 * sin(diorama.now * 3)
        height = max(floor, _TANK_HEIGHT * self._dodging) + 7 * size + bob

        # From above it floats along the line of sight, so that it is seen over its true place.
        eye_x, eye_height, eye_z = pose.eye
        towards_the_eye = (height - _SEEN_AT_HEIGHT) / eye_height if from_above else 0
        lean_x = (eye_x - x) * towards_the_eye
        lean_z = (eye_z - z) * towards_the_eye
        at = (x + lean_x, height, z + lean_z)

        self.dress(self._stage.rules.power_ups[power_up.kind].model)
        self.enlarge(size)
        self.put(diorama, *at, heading=diorama.now * _DEGREES_A_SECOND)
        if from_above:  # it faces the camera and sways, since edge on it could not be read
            self.rotation = Vec3(-pose.pitch, pose.yaw - FACING_THE_CAMERA, 0)
            self.set_h(self, 20 * sin(diorama.now * 2.5))

        pulse = diorama.pulse(1.2)
        way_up = floor / height
        self._draw_rings((x + lean_x * way_up, floor + 0.6, z + lean_z * way_up), pulse)
        self._draw_twinkles(at, size)
        diorama.shine(at, size=50, colour=GOLD.last, strength=0.3 + 0.15 * pulse)

    def _draw_rings(self, at: Point, pulse: float) -> None:
        """A shadow, a dark rim, and a ring of gold and white that turns."""
        add = self._diorama.sprites.add
        ring_size = 20.5 + 2 * pulse
        add(Frame.GLOW, at, size=27, colour=SHADE, alpha=0.75 * (1 - self._dodging), stance=LYING)
        add(Frame.RING, at, ring_size + 2.1, SHADE, alpha=0.8, stance=LYING)
        add(Frame.RING, at, ring_size, GOLD.last, stance=LYING)
        add(
            Frame.DASHED_RING, at, ring_size, WHITE, alpha=0.9, stance=LYING, turn=self._diorama.now
        )

    def _draw_twinkles(self, at: Point, size: float) -> None:
        """Two sparks rise past it by turns, each swelling and shrinking on its way."""
        x, height, z = at
        cycles = self._diorama.now * _TWINKLES_A_SECOND
        for head_start in (0, 0.5):
            progress = (cycles + head_start) % 1
            began = cycles - progress
            self._diorama.sprites.add(
                Frame.SPARKLE,
                (x, height - 4 + 12 * progress, z),
                size=5 * size * sin(progress * pi),
                glow=0.3,
                shift=7 * sin(9 * began),  # a new place each time
            )
