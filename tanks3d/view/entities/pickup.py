"""The power-up on the field."""

from math import sin

from ursina import Vec3

from tanks3d.rules.battle.actors import PowerUp
from tanks3d.rules.battle.tables import Rules
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.prop import Prop
from tanks3d.view.render.models import model_or
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP

_HOVER = 23


class PickupEntity(Prop):
    def __init__(self, diorama: Diorama, rules: Rules) -> None:
        super().__init__(diorama.root, "pickup", diorama.high)
        self.set_shader_input("sky_light", (0.74, 0.74, 0.76))  # bright at night too
        self._diorama, self._kinds = diorama, rules.power_ups
        self._shown: PowerUp | None = None
        self._born = 0.0

    def mirror(self, power_up: PowerUp | None, pose: Pose) -> None:
        diorama, self.visible = self._diorama, power_up is not None
        if power_up != self._shown:
            self._shown, self._born = power_up, diorama.now or -1  # at 0 it was there already
        if not power_up:
            return
        self.show_model(model_or(self._kinds[power_up.kind].model, "star"))
        x, z, age = power_up.centre[0], -power_up.centre[1], diorama.now - self._born
        size = min(0.3 + age * 4, 1) * (1 + 0.05 * sin(age * 5))
        gold, add = bursts.GOLD[1], diorama.sprites.add
        self.scale = size
        if pose.pitch > 40:
            # It floats along the line of sight, so it clears the trees yet covers its true place.
            eye = pose.eye

            def raised(height: float) -> tuple[float, float, float]:
                share = height / eye[1]
                return x + (eye[0] - x) * share, height, z + (eye[2] - z) * share

            self.position = Vec3(*raised(_HOVER + 3))
            self.rotation = Vec3(-pose.pitch, pose.yaw - 180, 0)
            self.set_h(self, 22 * sin(age * 2.5))
            add(Frame.GLOW, raised(_HOVER - 4), 38, gold, 0.4 + 0.5 * diorama.pulse(1.2), glow=0.7)
            add(Frame.BADGE, raised(_HOVER - 3), 20 * size, gold)
        else:
            self.position = Vec3(x, _HOVER + 1.5 * sin(age * 3), z)
            self.rotation = Vec3(0, -age * 110, 0)
            add(Frame.RING, (x, _HOVER, z), 21, gold)
            add(Frame.BEAM, (x, 8, z), 12, gold, 0.9, glow=0.4, length=16)
            add(Frame.DASHED_RING, (x, 1, z), 20, gold, 0.8, LYING + ON_TOP, turn=age)
