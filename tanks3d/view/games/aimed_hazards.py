"""Hazards that run in a straight line from an enemy: a beam, and the lane of a charge."""

from math import dist, sin
from typing import Final, NamedTuple

from tanks3d.rules.battle.actors import CHARGE, Enemy, Hazard
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import CELL
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, marks
from tanks3d.view.effects.marks import Rectangle
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.props import Props
from tanks3d.view.games.hazard_warning import draw_warning, progress_of
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import scorch

_RAY_COLOUR: Final = rgb("#ff4fd0")
_RAY_SECONDS: Final = 0.4
_SPARKS_APART: Final = 3 * CELL
_ARROW_SPEED: Final = 60
_ARROW_SPEED_WHEN_CALM: Final = 14
"""Both are pixels a second."""


class _Strip:
    """A hazard's rectangle, measured along its length from the end where its owner stands."""

    def __init__(self, hazard: Hazard) -> None:
        self._hazard = hazard
        self.way = _way_of(hazard)
        self.is_sideways = self.way in (LEFT, RIGHT)
        self.length = hazard.width if self.is_sideways else hazard.height

    def part(self, start: float, end: float) -> Rectangle:
        """What lies between these distances."""
        hazard = self._hazard
        offset = start if self.way in (RIGHT, DOWN) else self.length - end
        if self.is_sideways:
            return hazard.x + offset, hazard.y, end - start, hazard.height
        return hazard.x, hazard.y + offset, hazard.width, end - start

    def point(self, distance: float) -> tuple[float, float]:
        """On its middle line."""
        left, top, width, height = self.part(distance, distance)
        return left + width / 2, top + height / 2


class _FiredBeam(NamedTuple):
    event: Event
    fired_at: float


def _way_of(hazard: Hazard) -> Facing:
    from_x, from_y = hazard.origin
    to_x, to_y = hazard.centre
    if abs(to_x - from_x) > abs(to_y - from_y):
        return RIGHT if to_x > from_x else LEFT
    return DOWN if to_y > from_y else UP


def _along_beam(event: Event, distance: int) -> tuple[int, int]:
    """The pixel at this distance from the middle of a beam that has struck."""
    width, height = event.size
    if width > height:
        return event.x + distance, event.y
    if height > width:
        return event.x, event.y + distance
    return event.x, event.y


class AimedHazards:
    def __init__(self, diorama: Diorama, stage: Stage) -> None:
        self._diorama = diorama
        self._stage = stage
        self._rays = Props(diorama, "ray")
        self._fired: list[_FiredBeam] = []

    def forget(self) -> None:
        self._fired = []

    def fire_beam(self, event: Event) -> None:
        """It scorches the ground all along, and its ray stays for a moment."""
        diorama = self._diorama
        self._fired.append(_FiredBeam(event, diorama.now))
        diorama.shake(1.2)
        width, height = event.size
        reach = abs(width - height) // 2
        for from_the_end in range(0, 2 * reach + 1, CELL):
            x, y = _along_beam(event, from_the_end - reach)
            diorama.terrain.stain(x, y, scorch(radius=7, strength=0.25), darkest=130)
            if from_the_end % _SPARKS_APART == 0:
                diorama.play(blasts.SCORCHED, (x, 4, -y))

    def end_frame(self) -> None:
        now = self._diorama.now
        self._fired = [beam for beam in self._fired if now < beam.fired_at + _RAY_SECONDS]
        for event, fired_at in self._fired:
            progress = (now - fired_at) / _RAY_SECONDS
            self._draw_fired_beam(event, brightness=1 - progress**2)
        self._rays.flush()

    def _first_open_ground(self, strip: _Strip) -> int:
        """The distance at which a mark may begin without showing where in a wood its owner is."""
        distance = 0
        while distance < strip.length:
            x, y = strip.point(distance + 1)
            if not HIDES[self._stage.terrain.at(int(x), int(y))]:
                break
            distance += CELL
        return distance

    def draw_beam(self, beam: Hazard, tick: float) -> None:
        """Its warning fills outwards from the middle line, along which a thin ray thickens."""
        strip = _Strip(beam)
        start = self._first_open_ground(strip)
        if start >= strip.length:
            return
        progress = progress_of(tick, beam.laid_at, beam.due)
        area = strip.part(start, strip.length)
        left, top, width, height = area
        if strip.is_sideways:
            filled = (left, top + height * (1 - progress) / 2, width, height * progress)
        else:
            filled = (left + width * (1 - progress) / 2, top, width * progress, height)
        draw_warning(self._diorama, area, filled, progress)
        self._draw_ray(area, thickness=0.5 + progress, flash=0)

    def draw_lane(self, lane: Hazard, tick: float, owner_is_seen: bool) -> None:
        """Its warning fills from the owner's end, and is used up as the owner charges along it."""
        strip = _Strip(lane)
        start = self._first_open_ground(strip)
        end = strip.length
        owner = self._stage.tanks[lane.slot]
        progress = 1.0
        if isinstance(owner, Enemy) and owner.mind is not CHARGE:
            progress = progress_of(tick, lane.laid_at, owner.due)
        elif owner_is_seen:
            start = max(start, int(dist(owner.centre, lane.origin)))
        if start >= end:
            return
        filled = strip.part(start, start + (end - start) * progress)
        draw_warning(self._diorama, strip.part(start, end), filled, progress)
        self._draw_arrows(strip, start, spacing=owner.size)

    def _draw_arrows(self, strip: _Strip, start: int, spacing: int) -> None:
        """They run down the lane, and fade at its ends.

        They are counted from its far end, since where it really begins may be a secret.
        """
        diorama = self._diorama
        size = 0.55 * spacing
        speed = _ARROW_SPEED_WHEN_CALM if diorama.calm else _ARROW_SPEED
        moved = diorama.now * speed % spacing
        for slot in range(strip.length, -spacing, -spacing):
            distance = slot + moved
            to_nearest_end = min(distance - start, strip.length - distance)
            alpha = min(to_nearest_end / size - 0.3, 0.9)
            if alpha > 0:
                marks.arrow(diorama, strip.point(distance), strip.way, size, marks.URGENT, alpha)

    def _draw_ray(self, area: Rectangle, thickness: float, flash: float) -> None:
        left, top, width, height = area
        middle = (left + width / 2, SHELL_HEIGHT, -top - height / 2)
        ray = self._rays.add(middle, heading=90 if width > height else 0)
        ray.dress("ray", flash=flash)
        ray.set_scale(thickness, thickness, max(width, height))

    def _draw_fired_beam(self, event: Event, brightness: float) -> None:
        diorama = self._diorama
        width, height = event.size
        area = (event.x - width / 2, event.y - height / 2, width, height)
        flash = 0.2 if diorama.calm else 0.8 * brightness
        self._draw_ray(area, thickness=4 * brightness + 0.1, flash=flash)
        glow = 0.4 * brightness if diorama.calm else brightness
        marks.patch(diorama, area, _RAY_COLOUR, alpha=0.75 * glow, stance=LYING)
        if not diorama.quality.per_pixel:
            return
        half_length = max(width, height) // 2
        for distance in range(CELL // 2 - half_length, half_length, CELL):
            x, y = _along_beam(event, distance)
            ripple = 4 * sin(distance + 40 * diorama.now)
            size = 4 + (20 + ripple) * brightness
            diorama.sprites.add(Frame.GLOW, (x, SHELL_HEIGHT, -y), size, _RAY_COLOUR, 0.7 * glow)
            diorama.shine((x, 0, -y), size=60, colour=_RAY_COLOUR, strength=0.09 * glow)
