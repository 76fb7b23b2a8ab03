"""What goes around with a player's tank: blades, a drone, a storm cloud, and what is charged."""

from math import cos, degrees, sin, tau
from typing import Final

from tanks3d.rules.battle.actors import Player
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.kit import blades
from tanks3d.rules.battle.systems.kit.shots import is_charged
from tanks3d.rules.battle.systems.kit_effects.defences import mirror_is_up
from tanks3d.rules.buttons import DX, DY
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.props import Props
from tanks3d.view.games.kit import recipes
from tanks3d.view.render.colours import WHITE
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING

_BLADE_HEIGHT: Final = 9
_BLADE_SIZE: Final = 1.5
_BLADE_SPIN: Final = 14
"""Radians a second."""
_WAKE_LENGTH: Final = 5
_WAKE_STEP: Final = 0.13
"""Radians between the sprites of a halo's wake."""
_DRONE_HEIGHT: Final = 25
_DRONE_ORBIT: Final = 13
_CLOUD_HEIGHT: Final = 34
_CLOUD_PUFFS: Final = 8
_CLOUD_ORBIT: Final = 15
"""The cloud is a ring, so that the tank can be seen through it from above."""
_TO_THE_MUZZLE: Final = 13
_TO_THE_MIRROR: Final = 10


class Companions:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama = diorama
        self._stage = stage
        self._blades = Props(diorama, "blade")
        self._drones = Props(diorama, "drone")

    def end_frame(self) -> None:
        self._blades.flush()
        self._drones.flush()

    def draw(self, player: Player, x: float, z: float, tick: float, unseen: int) -> None:
        """The tank is shown at `x` and `z`. The cameras in `unseen` are riding with it."""
        stage = self._stage
        kit = stage.kits[player.seat]
        for blade in range(kit.blades):
            turns = tick / blades.TICKS_PER_TURN + blade / kit.blades
            self._draw_blade(x, z, turns * tau, in_a_halo=kit.halo > 0)
        for drone in range(kit.drones):
            self._draw_drone(x, z, self._diorama.now + drone * tau / kit.drones)
        if kit.storm:
            self._draw_cloud(x, z, unseen)
        if is_charged(stage, player):
            self._draw_charge(player, x, z)
        if mirror_is_up(stage, player):
            at = self._ahead(player, x, z, _TO_THE_MIRROR)
            self._diorama.sprites.add(Frame.RING, at, 11, recipes.ROSE, 0.7, unseen=unseen)

    def _draw_blade(self, x: float, z: float, angle: float, in_a_halo: bool) -> None:
        diorama = self._diorama

        def place(angle: float) -> tuple[float, float, float]:
            return x + blades.RADIUS * cos(angle), _BLADE_HEIGHT, z - blades.RADIUS * sin(angle)

        self._blades.add(place(angle), _BLADE_SIZE, heading=degrees(diorama.now * _BLADE_SPIN))
        if not in_a_halo:
            return
        diorama.shine(place(angle), size=30, colour=recipes.ROSE, strength=0.3)
        for age in range(1, 2 * _WAKE_LENGTH):
            left = 1 - age / (2 * _WAKE_LENGTH)
            at = place(angle - age * _WAKE_STEP)
            diorama.sprites.add(Frame.GLOW, at, 5 + 6 * left, recipes.ROSE, left, LYING, glow=0.1)

    def _draw_drone(self, x: float, z: float, angle: float) -> None:
        height = _DRONE_HEIGHT + sin(3 * angle)
        at = (x + _DRONE_ORBIT * cos(angle), height, z + _DRONE_ORBIT * sin(angle))
        self._drones.add(at, size=1.1, heading=-degrees(angle))

    def _draw_cloud(self, x: float, z: float, unseen: int) -> None:
        diorama = self._diorama
        for puff in range(_CLOUD_PUFFS):
            angle = -diorama.now * 0.8 + puff * tau / _CLOUD_PUFFS
            at = (x + _CLOUD_ORBIT * cos(angle), _CLOUD_HEIGHT, z + _CLOUD_ORBIT * sin(angle))
            add = diorama.sprites.add
            add(Frame.PUFF, at, 11, recipes.STORM_CLOUD, alpha=0.55, turn=puff, unseen=unseen)
            flicker = diorama.pulse(1 + puff / 3)
            add(Frame.SPARKLE, at, 6, recipes.YELLOW, alpha=flicker, unseen=unseen)

    def _draw_charge(self, player: Player, x: float, z: float) -> None:
        diorama = self._diorama
        at = self._ahead(player, x, z, _TO_THE_MUZZLE)
        size = 6 + 2 * diorama.pulse(2)
        diorama.sprites.add(Frame.GLOW, at, size, recipes.CYAN, alpha=0.9)
        diorama.sprites.add(Frame.SPARKLE, at, size, WHITE, turn=diorama.now * 3)

    @staticmethod
    def _ahead(player: Player, x: float, z: float, distance: float) -> tuple[float, float, float]:
        return x + distance * DX[player.facing], SHELL_HEIGHT, z - distance * DY[player.facing]
