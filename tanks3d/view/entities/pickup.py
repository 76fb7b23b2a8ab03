"""The power-up on the field."""

from math import sin
from typing import Final

from ursina import Vec3

from tanks3d.rules.battle.actors import PowerUp
from tanks3d.rules.battle.stage import Stage
from tanks3d.view.cameras.poses import approach
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import SHADE, WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.looks import LOOKS

_TANK_HEIGHT: Final = 9


class PickupEntity(Figure):
    """It hovers just over whatever is there, and shrinks while a tank passes under it."""

    stand_in = "star"

    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        super().__init__(diorama.root, "pickup", diorama.quality)
        self.set_shader_inputs(sky_light=(0.62, 0.62, 0.66), bounce_light=(0.55, 0.5, 0.45))
        self._diorama, self._stage = diorama, stage
        self._shown: PowerUp | None = None
        self._size = self._shy = 0.0

    def mirror(
        self, power_up: PowerUp | None, tanks: list[tuple[float, float]], seconds: float
    ) -> None:
        """`tanks` are the x and z of those that can be seen."""
        diorama, self.visible = self._diorama, power_up is not None
        if power_up != self._shown:
            self._shown, self._size = (
                power_up,
                0.2 if diorama.now else 1,
            )  # at 0 it was there already
        if not power_up:
            return
        (x, y), now, pose = power_up.centre, diorama.now, diorama.poses[0]
        under = (self._stage.terrain.at(x + i, y + j) for i in (-5, 4) for j in (-5, 4))
        floor, z = max(LOOKS[kind].height for kind in under), -y
        crowded = any(max(abs(x - a), abs(z - b)) < 15 for a, b in tanks)
        self._shy += (crowded - self._shy) * approach(seconds, 14)
        self._size += (1 - self._size) * approach(seconds, 12)
        overhead = pose.pitch > 40 and len(diorama.poses) == 1
        size = self._size * (1 - 0.55 * self._shy) * (1 if overhead else 0.7)
        height = max(floor, _TANK_HEIGHT * self._shy) + 7 * size + 0.7 * sin(now * 3)
        # From above it floats along the line of sight, so that it is seen over its true place.
        share = overhead * (height - 4) / pose.eye[1]
        at = (x + (pose.eye[0] - x) * share, height, z + (pose.eye[2] - z) * share)
        self.dress(self._stage.rules.power_ups[power_up.kind].model)
        self.enlarge(size)
        self.put(diorama, *at, now * 110)
        if overhead:
            self.rotation = Vec3(-pose.pitch, pose.yaw - 180, 0)
            self.set_h(self, 20 * sin(now * 2.5))

        gold, add, pulse = bursts.GOLD[1], diorama.sprites.add, diorama.pulse(1.2)
        ground = (
            x + (pose.eye[0] - x) * share * floor / height,
            floor + 0.6,
            z + (pose.eye[2] - z) * share * floor / height,
        )
        add(Frame.GLOW, ground, 27, SHADE, 0.75 * (1 - self._shy), LYING)
        add(Frame.RING, ground, 22.6 + 2 * pulse, SHADE, 0.8, LYING)
        add(Frame.RING, ground, 20.5 + 2 * pulse, gold, 1, LYING)
        add(Frame.DASHED_RING, ground, 20.5 + 2 * pulse, WHITE, 0.9, LYING, turn=now)
        for phase in (now * 0.8 % 1, (now * 0.8 + 0.5) % 1):
            twinkle = (at[0], height + 12 * phase - 4, at[2])
            add(
                Frame.SPARKLE,
                twinkle,
                5 * size * sin(phase * 3.14),
                glow=0.3,
                shift=7 * sin(9 * (now * 0.8 - phase)),
            )
        diorama.shine(at, 50, gold, 0.3 + 0.15 * pulse)
