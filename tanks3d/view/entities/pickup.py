"""The power-up on the field."""

from math import sin

from panda3d.core import NodePath

from tanks3d.rules.battle.actors import PowerUp
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

_HOVER = 23


class PickupView:
    def __init__(self, diorama: Diorama) -> None:
        self._diorama = diorama
        self._shown: tuple[PowerUp, NodePath, float] | None = None

    def draw(self, power_up: PowerUp | None, pose: Pose) -> None:
        diorama = self._diorama
        if self._shown and self._shown[0] != power_up:
            self._shown[1].remove_node()
            self._shown = None
        if not power_up:
            return
        if not self._shown:
            self._shown = (
                power_up,
                diorama.prop(power_up.kind),
                diorama.now or -1,
            )  # at 0 it was there already
            self._shown[1].set_shader_input("sky_light", (0.74, 0.74, 0.76))  # bright at night too
        _, entity, born = self._shown
        x, z, age = power_up.x + 8, -power_up.y - 8, diorama.now - born
        size = min(0.3 + age * 4, 1) * (1 + 0.05 * sin(age * 5))
        gold, add = bursts.GOLD[1], diorama.sprites.add
        entity.set_scale(size)
        if pose.pitch > 40:
            # It floats along the line of sight, so it clears the trees yet covers its true place.
            eye = pose.eye

            def raised(height: float) -> tuple[float, float, float]:
                share = height / eye[1]
                return x + (eye[0] - x) * share, height, z + (eye[2] - z) * share

            entity.set_pos_hpr(*raised(_HOVER + 3), 180 - pose.yaw, pose.pitch, 0)
            entity.set_h(entity, 22 * sin(age * 2.5))
            add(Frame.GLOW, raised(_HOVER - 4), 38, gold, 0.4 + 0.5 * diorama.pulse(1.2), glow=0.7)
            add(Frame.BADGE, raised(_HOVER - 3), 20 * size, gold)
        else:
            entity.set_pos_hpr(x, _HOVER + 1.5 * sin(age * 3), z, age * 110, 0, 0)
            add(Frame.RING, (x, _HOVER, z), 21, gold)
            add(Frame.BEAM, (x, 8, z), 12, gold, 0.9, glow=0.4, length=16)
            add(Frame.DASHED_RING, (x, 1, z), 20, gold, 0.8, LYING + ON_TOP, turn=age)
