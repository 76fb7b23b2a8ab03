"""The wreck of a boss or of the convoy. A boss's shakes and blows up before it lies burnt out."""

from math import cos, sin
from typing import Final

from ursina import Func, Sequence, Wait

from tanks3d.rules.battle.actors import EXPLODING, Enemy
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.level import TILE
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts
from tanks3d.view.entities.tank_model import TankModel
from tanks3d.view.render.colours import WHITE, rgb
from tanks3d.view.render.fitting import Fit
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import scorch

_SHAKING_SECONDS: Final = 2.2
"""As long as its sound. By then the stage is won, and the camera has come to see."""
_SECONDS_BETWEEN_FLAMES: Final = 0.13
_SINKING_SPEED: Final = 9
_SLUMP: Final = 1.2
"""How far into the ground a burnt-out wreck lies. Both are pixels, for a tank of the usual size."""
_SOOT: Final = 0.56
_MOST_RAYS: Final = 9
_GOLDEN_ANGLE: Final = 2.4
"""Radians. Things that are placed this far apart spread evenly round a circle."""


class Hulk(TankModel):
    def __init__(self, diorama: Diorama, tank: Enemy, kind: EnemyKind) -> None:
        super().__init__(diorama)
        self.enlarge(tank.size / TILE)
        self.dress(kind.model, rgb(kind.paint))
        self.refit(Fit(kind.model_percent, kind.model_turn))
        x, y = tank.centre
        self._place = (x, -y)
        self._heading = 90 * tank.facing
        self._shaking = kind.boss and tank.phase is EXPLODING
        self._began_at = diorama.now
        self._depth = 0.0
        self._flames_made = 0
        pause = _SECONDS_BETWEEN_FLAMES * (2 if diorama.calm else 1)
        self._flames = Sequence(Func(self._flare_up), Wait(pause), loop=True).start()

    def remove(self) -> None:
        self._flames.kill()
        self.remove_node()

    def mirror(self, seconds: float, in_the_way: bool) -> None:
        """While the battle goes on it is `in_the_way` and sinks, since tanks can drive there."""
        progress = (self._diorama.now - self._began_at) / _SHAKING_SECONDS
        if self._shaking and progress >= 1:
            self._blow_up()
        if self._shaking:
            self._draw_shaking(progress)
        elif self._depth > TILE * self.enlarged:
            self.hide()
        else:
            if in_the_way:
                self._flames.kill()
                self._depth += _SINKING_SPEED * self.enlarged * seconds
            self._draw_burnt_out()

    def _flare_up(self) -> None:
        self._flames_made += 1
        x, z = self._place
        angle = _GOLDEN_ANGLE * self._flames_made
        radius = 5 * self.enlarged
        height = 7 * self.enlarged
        at = (x + radius * cos(angle), height, z + radius * sin(angle))
        if self._shaking:
            self._diorama.play(blasts.THROE, at)
            self._diorama.shake(1.2)
        else:
            self._diorama.play(blasts.ABLAZE, at)

    def _draw_shaking(self, progress: float) -> None:
        """It turns white as `progress` goes from 0 to 1."""
        diorama = self._diorama
        jerk = 0 if diorama.calm else 0.06
        brightest = 0.25 if diorama.calm else 0.85
        self.dress(self.model_name, self.paint, flash=brightest * progress**5, plates=0)
        pitch = jerk * sin(diorama.now * 47)
        roll = jerk * sin(diorama.now * 61)
        self.rock(pitch, roll, wound_up=-1, opened=1)
        if not diorama.calm:
            self._draw_rays(progress)
        x, z = self._place
        self.put(diorama, x, 0, z, self._heading)

    def _draw_rays(self, progress: float) -> None:
        """More and longer rays of light break out of it."""
        x, z = self._place
        size = self.enlarged
        length = (14 + 26 * progress) * size
        for ray in range(int(_MOST_RAYS * progress) + 1):
            turn = _GOLDEN_ANGLE * ray + 0.4 * progress
            middle = (x + length / 2 * sin(turn), 6 * size, z + length / 2 * cos(turn))
            self._diorama.sprites.add(
                Frame.BEAM,
                middle,
                size=7 * size,
                colour=blasts.SOFT if ray % 2 else WHITE,
                alpha=0.75,
                stance=LYING,
                glow=0.15,
                turn=turn,
                length=length,
            )

    def _blow_up(self) -> None:
        diorama = self._diorama
        x, z = self._place
        self._shaking = False
        diorama.play(blasts.DOWNFALL, (x, 5 * self.enlarged, z), hit=self.paint)
        diorama.shake(3.4)
        diorama.terrain.stain(x, -z, scorch(radius=34, strength=0.5), darkest=110)

    def _draw_burnt_out(self) -> None:
        x, z = self._place
        self.dress(self.model_name, self.paint, plates=0, soot=_SOOT)
        self.rock(pitch=-0.1, roll=0.12, wound_up=1.4, opened=1)
        self.put(self._diorama, x, -self._depth - _SLUMP * self.enlarged, z, self._heading)
