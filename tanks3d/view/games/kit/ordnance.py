"""What a kit has in the air or on the ground: its own shells, its bombs and its fires."""

from math import atan2, cos, degrees, sin, tau
from typing import Final

from tanks3d.rules.battle.actors import Hazard, Peril, Round, Shell
from tanks3d.rules.battle.data.kit_numbers import FIRE_LIFE
from tanks3d.rules.level import TILE
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT, draw_shell
from tanks3d.view.entities.props import Props
from tanks3d.view.games.hazard_warning import progress_of
from tanks3d.view.games.kit import recipes
from tanks3d.view.render.colours import WHITE, Colour, blend
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point

_TRACERS: Final = {
    Round.CHARGED: recipes.CYAN,
    Round.SHARD: recipes.AMBER,
    Round.DRONE: recipes.LIME,
    Round.REFLECTED: recipes.ROSE,
}
_WAKE_PUFFS: Final = 4
_LOB_APEX: Final = 36
_METEOR_HEIGHT: Final = 110
_METEOR_SLANT: Final = 70
_TAIL_LENGTH: Final = 8
_TAIL_STEP: Final = 0.03
"""The share of a flight from one sprite of a tail to the next."""
_FIRE_DYING_TICKS: Final = 25
_FLAMES_PER_TILE: Final = 3
_FLAME_HEIGHT: Final = 8


def _in_flight(bomb: Hazard, progress: float) -> Point:
    """A meteor falls from the sky, and any other bomb is lobbed from the tank."""
    to_x, to_y = bomb.centre
    left = 1 - progress
    if bomb.kind is Peril.METEOR:
        return to_x - _METEOR_SLANT * left, _METEOR_HEIGHT * left, -to_y
    from_x, from_y = bomb.origin
    height = SHELL_HEIGHT * left + 4 * _LOB_APEX * progress * left
    return from_x * left + to_x * progress, height, -(from_y * left + to_y * progress)


def _draw_wake(diorama: Diorama, at: Point, tail: tuple[float, float], colour: Colour) -> None:
    """Puffs behind a missile, which grow and pale."""
    x, height, z = at
    for puff in range(1, _WAKE_PUFFS + 1):
        age = puff / _WAKE_PUFFS
        behind = (x + tail[0] * 1.5 * age, height, z + tail[1] * 1.5 * age)
        tint = blend(colour, WHITE, age / 2)
        diorama.sprites.add(Frame.PUFF, behind, 4 + 3 * age, tint, 1 - 0.7 * age, turn=puff)


class Ordnance:
    def __init__(self, diorama: Diorama) -> None:
        self._diorama = diorama
        self._hornets = Props(diorama, "hornet")
        self._icicles = Props(diorama, "icicle")

    def end_frame(self) -> None:
        self._hornets.flush()
        self._icicles.flush()

    def draw_shell(self, shell: Shell, x: float, z: float, tail: tuple[float, float]) -> None:
        diorama = self._diorama
        add = diorama.sprites.add
        at = (x, SHELL_HEIGHT, z)
        heading = atan2(shell.dx, -shell.dy)
        if shell.kind is Round.HORNET:
            self._hornets.add(at, size=2.4, heading=degrees(heading))
            _draw_wake(diorama, at, tail, recipes.YELLOW)
        elif shell.kind is Round.ICICLE:
            self._icicles.add(at, size=2.2, heading=degrees(heading))
            _draw_wake(diorama, at, tail, recipes.ICE)
        elif shell.kind in _TRACERS:
            if shell.kind is Round.CHARGED:
                add(Frame.GLOW, at, 14, recipes.CYAN, alpha=0.8)
            draw_shell(diorama, x, z, tail, _TRACERS[shell.kind])

    def draw_bomb(self, bomb: Hazard, tick: float) -> None:
        diorama = self._diorama
        add = diorama.sprites.add
        progress = progress_of(tick, bomb.laid_at, bomb.due)
        x, y = bomb.centre
        ring = bomb.width * (1.2 - 0.4 * progress)
        add(Frame.DASHED_RING, (x, 0.5, -y), ring, WHITE, alpha=0.6, stance=LYING, turn=progress)
        head = 11 if bomb.kind is Peril.METEOR else 5
        for age in reversed(range(_TAIL_LENGTH)):
            left = 1 - age / _TAIL_LENGTH
            at = _in_flight(bomb, max(progress - age * _TAIL_STEP, 0))
            colour = blend(recipes.AMBER, recipes.YELLOW, left**3)
            add(Frame.PUFF, at, head * (0.4 + 0.6 * left), colour, alpha=left, glow=0.1, turn=age)

    def draw_fire(self, fire: Hazard, tick: float) -> None:
        """Each of its flames rises, shrinks and starts again, out of step with the others."""
        diorama = self._diorama
        add = diorama.sprites.add
        x, y = fire.centre
        dying = (fire.due + FIRE_LIFE - tick) / _FIRE_DYING_TICKS
        strength = max(min(progress_of(tick, fire.laid_at, fire.due), dying), 0)
        add(Frame.GLOW, (x, 0.4, -y), fire.width * 1.5, recipes.AMBER, 0.9 * strength, LYING)
        diorama.shine((x, 0, -y), fire.width * 2, recipes.AMBER, 0.25 * strength)
        count = _FLAMES_PER_TILE * fire.width // TILE
        pace = 0.6 if diorama.calm else 1.8
        for flame in range(count):
            angle = fire.serial + flame * tau / count
            radius = fire.width * (0.32 if flame % 2 else 0.18)
            risen = (diorama.now * pace + flame * 0.37 + fire.serial * 0.21) % 1
            at = (x + radius * cos(angle), 2 + _FLAME_HEIGHT * risen, -y + radius * sin(angle))
            colour = blend(recipes.YELLOW, recipes.AMBER, risen)
            add(Frame.PUFF, at, 9 * strength * (1 - risen**2), colour, 0.9, glow=0.15, turn=angle)
