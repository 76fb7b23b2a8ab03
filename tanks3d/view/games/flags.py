"""The flags of capture the flag, and their stands."""

from collections.abc import Mapping, Sequence
from math import sin
from typing import Final

from panda3d.core import BitMask32

from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.flags import LYING_TICKS, on_its_stand
from tanks3d.rules.battle.world import Flag
from tanks3d.view.diorama import EVERY_CAMERA, LAMPLIGHT, Diorama
from tanks3d.view.entities.figure import FACING_THE_CAMERA
from tanks3d.view.entities.props import Props
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.render.colours import ALARM, Colour
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.teams import team_colour, team_ring

# These are in pixels.
_RING_SIZE: Final = 30
_SMALLEST_RING: Final = 12
_RING_HEIGHT: Final = 0.6
_CARRIED_HEIGHT: Final = 7
_CARRIED_SIZE: Final = 0.85
_SWAY_DEGREES: Final = 14
_SWAY_RADIANS_A_SECOND: Final = 3


class FlagView:
    def __init__(
        self,
        diorama: Diorama,
        stage: Stage,
        tanks: Mapping[int, TankEntity],
        paints: Sequence[Colour],
    ) -> None:
        """`tanks` are by slot, and `paints` by seat."""
        self._diorama = diorama
        self._stage = stage
        self._tanks = tanks
        self._paints = paints
        self._stands = Props(diorama, "flag_stand")
        self._flags = {flag.team: Props(diorama, f"flag{flag.team}") for flag in stage.flags}

    def draw(self, riders: Sequence[int]) -> None:
        """`riders` has the seat that each riding camera follows."""
        for flag in self._stage.flags:
            paint = team_colour(self._stage, flag.team, self._paints, otherwise=ALARM)
            self._draw_stand(flag.team, paint)
            self._draw_flag(flag, paint, riders)
            self._flags[flag.team].flush()
        self._stands.flush()

    def _draw_stand(self, team: int, paint: Colour) -> None:
        x, y = on_its_stand(self._stage, team).centre
        self._stands.add((x, 0, -y), paint=paint)
        if self._diorama.theme.dark:
            self._diorama.shine((x, 0, -y), size=56, colour=LAMPLIGHT, strength=0.5)

    def _draw_flag(self, flag: Flag, paint: Colour, riders: Sequence[int]) -> None:
        """One that is carried or dropped has a ring, which shows through trees and walls."""
        diorama = self._diorama
        props = self._flags[flag.team]
        sway = 0 if diorama.calm else sin(diorama.now * _SWAY_RADIANS_A_SECOND + flag.team)
        heading = FACING_THE_CAMERA + _SWAY_DEGREES * sway
        if flag.carrier is None:
            x, y = flag.centre
            figure = props.add((x, 0, -y), paint=paint, heading=heading)
        else:
            target = self._tanks[self._stage.players[flag.carrier].slot].target
            figure = props.add((target.x, _CARRIED_HEIGHT, target.z), _CARRIED_SIZE, paint, heading)
            self._draw_ring(target.x, target.z, _RING_SIZE, flag.team, paint)
        figure.show(BitMask32(EVERY_CAMERA))
        if flag.carrier in riders:  # it would stand in the way of their own camera
            figure.hide(BitMask32.bit(riders.index(flag.carrier)))
        if flag.lies:  # its ring closes as the time runs out
            x, y = flag.centre
            time_left = min((flag.returns_at - self._stage.tick) / LYING_TICKS, 1)
            size = _SMALLEST_RING + (_RING_SIZE - _SMALLEST_RING) * time_left
            self._draw_ring(x, -y, size, flag.team, paint)

    def _draw_ring(self, x: float, z: float, size: float, team: int, paint: Colour) -> None:
        alpha = 0.6 + 0.4 * self._diorama.pulse(2)
        at = (x, _RING_HEIGHT, z)
        self._diorama.sprites.add(team_ring(team), at, size, paint, alpha, LYING + ON_TOP)
