"""Mines and bombs: in the air, and on the ground."""

from math import atan2, degrees, dist, hypot, pi
from typing import Final

from tanks3d.rules.battle.actors import Hazard
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.hazards import end_of_life
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import marks
from tanks3d.view.effects.bursts import SMOKE
from tanks3d.view.effects.marks import URGENT
from tanks3d.view.entities.props import Props
from tanks3d.view.games.hazard_warning import draw_warning, progress_of
from tanks3d.view.render.colours import ALARM, SHADE, WHITE, Colour, blend
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point

_MUZZLE_HEIGHT: Final = 14
_SKY_HEIGHT: Final = 130
_SKY_SLANT: Final = 30
"""Pixels to the west of its target from which a bomb falls out of the sky."""
_MINE_FLIGHT: Final = 0.55
"""The share of its warning for which a thrown mine is in the air."""
_MINE_SHRINKING_TICKS: Final = 30
_TRAIL_STEPS: Final = 50
"""The puffs behind a bomb are one of this many steps of its flight apart."""
_TRAIL_LENGTH: Final = 6
_TRAIL_LENGTH_ON_FAST: Final = 3


def _is_thrown_by_a_tank(hazard: Hazard) -> bool:
    return hazard.slot >= 0


def _in_flight(hazard: Hazard, progress: float) -> Point:
    """Where it is on its arc. One that nobody threw falls from the sky."""
    to_x, to_y = hazard.centre
    if not _is_thrown_by_a_tank(hazard):
        return to_x - _SKY_SLANT * (1 - progress), _SKY_HEIGHT * (1 - progress**2), -to_y
    from_x, from_y = hazard.origin
    x = from_x + (to_x - from_x) * progress
    y = from_y + (to_y - from_y) * progress
    apex = 26 + dist(hazard.origin, hazard.centre) / 7
    arc = 4 * apex * progress * (1 - progress)
    return x, _MUZZLE_HEIGHT * (1 - progress) + arc, -y


def _size_of(mine: Hazard, tick: float) -> float:
    """1, until it shrinks away at the end of its life."""
    ticks_left = end_of_life(mine) - tick
    return min(ticks_left / _MINE_SHRINKING_TICKS, 1)


def _has_landed(mine: Hazard, progress: float) -> bool:
    return mine.origin == mine.centre or progress >= _MINE_FLIGHT


class ThrownHazards:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama = diorama
        self._stage = stage
        self._mines = Props(diorama, "landmine")
        self._bombs = Props(diorama, "bomb")

    def end_frame(self) -> None:
        self._mines.flush()
        self._bombs.flush()

    def _betrays_its_thrower(self, hazard: Hazard, at: Point) -> bool:
        """Whether it is still over the wood in which its thrower may be hiding."""
        terrain = self._stage.terrain
        x, _, z = at
        if not _is_thrown_by_a_tank(hazard) or not HIDES[terrain.at(*hazard.origin)]:
            return False
        return HIDES[terrain.at(int(x), int(-z))]

    def draw_players_mine(self, mine: Hazard, tick: float, paint: Colour) -> None:
        size = _size_of(mine, tick)
        if size > 0:
            self._draw_mine(mine, progress_of(tick, mine.laid_at, mine.due), size, paint)

    def draw_hostile_mine(self, mine: Hazard, tick: float) -> None:
        """A ring closes on it while it arms, and then it blinks."""
        size = _size_of(mine, tick)
        if size <= 0:
            return
        diorama = self._diorama
        add = diorama.sprites.add
        x, y = mine.centre
        progress = progress_of(tick, mine.laid_at, mine.due)
        self._draw_mine(mine, progress, size, ALARM)
        # It lies on a pad with a dark rim, since red alone is lost on sand.
        pad_alpha = 0.35 + 0.55 * progress
        add(Frame.BADGE, (x, 0.4, -y), size=15 * size, colour=ALARM, alpha=pad_alpha, stance=LYING)
        if progress < 1:
            ring_size = 26 - 12 * progress
            add(Frame.DASHED_RING, (x, 0.5, -y), ring_size, URGENT, stance=LYING, turn=3 * progress)
        else:
            blink = diorama.pulse(1.5)
            add(Frame.GLOW, (x, 3.4, -y), size=4 + 2 * blink, colour=URGENT, alpha=blink)
            diorama.shine((x, 0, -y), size=26, colour=ALARM, strength=0.25 + 0.25 * blink)

    def _draw_mine(self, mine: Hazard, progress: float, size: float, paint: Colour) -> None:
        if _has_landed(mine, progress):
            x, y = mine.centre
            self._mines.add((x, 0, -y), size, paint, heading=37 * mine.serial)  # each its own way
            return
        flown = progress / _MINE_FLIGHT
        at = _in_flight(mine, flown)
        if not self._betrays_its_thrower(mine, at):
            tumbling = self._mines.add(at, paint=paint, heading=900 * progress)
            tumbling.set_p(2 * 360 * flown)

    def draw_bomb(self, bomb: Hazard, tick: float) -> None:
        progress = progress_of(tick, bomb.laid_at, bomb.due)
        self._draw_target(bomb, progress)
        at = _in_flight(bomb, progress)
        if self._betrays_its_thrower(bomb, at):
            return
        x, height, z = at
        old_x, old_height, old_z = _in_flight(bomb, progress - 1 / _TRAIL_STEPS)
        heading = atan2(x - old_x, z - old_z)
        climb = atan2(height - old_height, hypot(x - old_x, z - old_z))
        figure = self._bombs.add(at, size=1.1, heading=degrees(heading))
        figure.set_p(-degrees(climb))
        below = (x, 0.3, z)
        self._diorama.sprites.add(Frame.GLOW, below, size=11, colour=SHADE, alpha=0.7, stance=LYING)
        self._draw_trail(bomb, progress)

    def _draw_target(self, bomb: Hazard, progress: float) -> None:
        """A square that fills from its middle, under a sight that turns."""
        diorama = self._diorama
        x, y = bomb.centre
        side = bomb.width * progress
        area = (bomb.x, bomb.y, bomb.width, bomb.height)
        filled = (x - side / 2, y - side / 2, side, side)
        draw_warning(diorama, area, filled, progress)
        diorama.sprites.add(
            Frame.SIGHT,
            (x, 0.5, -y),
            size=13,
            colour=URGENT,
            alpha=0.9,
            stance=marks.stance_of(diorama),
            turn=pi * progress,
        )

    def _draw_trail(self, bomb: Hazard, progress: float) -> None:
        """The older a puff is, the larger, darker and fainter."""
        diorama = self._diorama
        longest = _TRAIL_LENGTH if diorama.quality.per_pixel else _TRAIL_LENGTH_ON_FAST
        steps_flown = int(progress * _TRAIL_STEPS)
        for age in range(1, min(steps_flown, longest)):
            at = _in_flight(bomb, progress - age / _TRAIL_STEPS)
            if not self._betrays_its_thrower(bomb, at):
                size = 2.4 + 0.6 * age
                colour = blend(WHITE, SMOKE.last, age / _TRAIL_LENGTH)
                alpha = 0.6 - 0.1 * age
                diorama.sprites.add(Frame.PUFF, at, size, colour, alpha, turn=age)
