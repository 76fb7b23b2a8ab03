"""Mines, bombs, beams and lanes. A mark fills as its strike nears, and is full when that comes."""

from collections.abc import Mapping, Sequence
from math import atan2, degrees, dist, hypot, pi, sin
from typing import Final

from tanks3d.rules.battle.actors import CHARGE, Area, Enemy, Hazard, Peril, Player
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.hazards import MINE_LIFE
from tanks3d.rules.buttons import DOWN, DX, DY, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import CELL
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, marks
from tanks3d.view.effects.bursts import SMOKE
from tanks3d.view.effects.shell_sprite import SHELL_HEIGHT
from tanks3d.view.entities.props import Props
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.render.colours import ALARM, SHADE, WHITE, Colour, blend, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, Point
from tanks3d.view.terrain.ground_map import scorch

_HOT: Final = rgb("#ffd84a")
_RAY: Final = rgb("#ff4fd0")
_LAST_MOMENT: Final = 0.75
_MINE_FLIGHT: Final = 0.55
"""Both are shares of a warning."""
_RAY_SECONDS: Final = 0.4
_MUZZLE_HEIGHT: Final = 14
_SKY: Final = 130
_STRIPE: Final = 10


def _way_of(hazard: Hazard) -> Facing:
    across, down = (to - start for to, start in zip(hazard.centre, hazard.origin, strict=True))
    if abs(across) > abs(down):
        return RIGHT if across > 0 else LEFT
    return DOWN if down > 0 else UP


def _stretch(area: Area, way: Facing, start: float, end: float) -> marks.Rectangle:
    """The part of it between these distances from where it begins."""
    x, y, width, height = area
    near = start if DX[way] + DY[way] > 0 else (width if way & 1 else height) - end
    return (x + near, y, end - start, height) if way & 1 else (x, y + near, width, end - start)


def _along(area: Area, way: Facing, distance: float) -> tuple[float, float]:
    x, y, width, height = _stretch(area, way, distance, distance)
    return x + width / 2, y + height / 2


def _in_flight(hazard: Hazard, share: float) -> Point:
    """One that nobody threw falls from the sky."""
    (x, y), (to_x, to_y) = hazard.origin, hazard.centre
    if hazard.slot < 0:
        return to_x + 30 * (share - 1), _SKY * (1 - share * share), -to_y
    apex = 26 + dist(hazard.origin, hazard.centre) / 7
    height = (1 - share) * (_MUZZLE_HEIGHT + 4 * apex * share)
    return x + (to_x - x) * share, height, -y - (to_y - y) * share


class HazardView:
    def __init__(
        self,
        diorama: Diorama,
        stage: Stage,
        tanks: Mapping[int, TankEntity],
        paints: Sequence[Colour],
    ) -> None:
        self._diorama, self._stage, self._tanks, self._paints = diorama, stage, tanks, paints
        self._mines, self._bombs, self._rays = (
            Props(diorama, name) for name in ("landmine", "bomb", "ray")
        )
        self._fired: list[tuple[float, Event]] = []
        """Beams, each with the time at which it struck."""

    def forget(self) -> None:
        self._fired = []

    def launch(self, event: Event) -> None:
        if event.kind == Peril.BOMB and (tank := self._tanks.get(event.slot)) and tank.seen:
            x, z, _ = tank.target
            self._diorama.play(blasts.LAUNCH, (x, 12 * tank.enlarged, z))

    def strike(self, event: Event) -> None:
        diorama, (width, height), at = self._diorama, event.size, (event.x, 4, -event.y)
        if event.kind == Peril.SPLASH:
            diorama.play(blasts.splash(width), at)
        elif event.kind == Peril.BEAM:
            self._fired.append((diorama.now, event))
            diorama.shake(1.2)
            reach = abs(width - height) // 2
            for along in range(-reach, reach + 1, CELL):
                x, y = event.x + along * (width > height), event.y + along * (width < height)
                diorama.terrain.stain(x, y, scorch(7, 0.25), 130)
                if not (along + reach) % (3 * CELL):
                    diorama.play(blasts.SCORCHED, (x, 4, -y))
        else:
            diorama.play(blasts.MINE if event.kind == Peril.MINE else blasts.bomb(width), at)
            diorama.shake(0.6)
            diorama.terrain.stain(event.x, event.y, scorch(12, 0.4), 120)

    def draw(self, fraction: float) -> None:
        stage, diorama = self._stage, self._diorama
        tick = stage.tick - 1 + fraction
        for hazard in stage.hazards:
            share = min(max(tick - hazard.laid_at, 0) / max(hazard.due - hazard.laid_at, 1), 1)
            if hazard.kind is Peril.MINE:
                self._draw_mine(hazard, share, tick)
            elif hazard.kind is Peril.BOMB:
                self._draw_bomb(hazard, share)
            elif hazard.kind is Peril.BEAM:
                self._draw_beam(hazard, share)
            elif hazard.kind is Peril.LANE:
                self._draw_lane(hazard, tick)
        self._fired = [each for each in self._fired if diorama.now < each[0] + _RAY_SECONDS]
        for born, event in self._fired:
            self._draw_ray(event, (diorama.now - born) / _RAY_SECONDS)
        for props in (self._mines, self._bombs, self._rays):
            props.flush()
        if stage.sudden_death:
            self._draw_sudden_death()

    def _is_wooded(self, x: float, y: float) -> bool:
        return HIDES[self._stage.terrain.at(int(x), int(y))]

    def _betrays(self, hazard: Hazard, at: Point) -> bool:
        """Whether what is thrown is still over the wood in which its thrower may be."""
        return (
            hazard.slot >= 0 and self._is_wooded(*hazard.origin) and self._is_wooded(at[0], -at[2])
        )

    def _mark(self, area: marks.Rectangle, filled: marks.Rectangle, share: float) -> None:
        diorama, stance = self._diorama, marks.stance_of(self._diorama)
        urgency = diorama.pulse(7) * (share > _LAST_MOMENT)
        marks.patch(diorama, area, ALARM, 0.2, stance)
        marks.patch(diorama, filled, ALARM, 0.52, LYING)  # on top, it would hide who stands there
        marks.bold_outline(diorama, area, blend(ALARM, _HOT, 0.25 + 0.75 * urgency))

    def _draw_mine(self, mine: Hazard, share: float, tick: float) -> None:
        diorama, (x, y), add = self._diorama, mine.centre, self._diorama.sprites.add
        owner = self._stage.tanks.get(mine.slot)
        paint = self._paints[owner.seat] if isinstance(owner, Player) else ALARM
        size, hostile = min((mine.due + MINE_LIFE - tick) / 30, 1), paint is ALARM
        if size <= 0:
            return
        if hostile:  # on a dark pad, since red alone is lost on sand
            add(Frame.BADGE, (x, 0.4, -y), 15 * size, ALARM, 0.35 + 0.55 * share, LYING)
        if hostile and share < 1:
            add(Frame.DASHED_RING, (x, 0.5, -y), 26 - 12 * share, _HOT, 1, LYING, turn=3 * share)
        if mine.origin != mine.centre and share < _MINE_FLIGHT:
            if not self._betrays(mine, at := _in_flight(mine, share / _MINE_FLIGHT)):
                self._mines.add(at, 1, paint, 900 * share).set_p(720 * share / _MINE_FLIGHT)
            return
        self._mines.add((x, 0, -y), size, paint, 37 * mine.serial)
        if hostile and share == 1:
            blink = diorama.pulse(1.5)
            add(Frame.GLOW, (x, 3.4, -y), 4 + 2 * blink, _HOT, blink)
            diorama.shine((x, 0, -y), 26, paint, 0.25 + 0.25 * blink)

    def _draw_bomb(self, bomb: Hazard, share: float) -> None:
        diorama, (x, y), add = self._diorama, bomb.centre, self._diorama.sprites.add
        side = bomb.width * share
        area = bomb.x, bomb.y, bomb.width, bomb.height
        self._mark(area, (x - side / 2, y - side / 2, side, side), share)
        add(Frame.SIGHT, (x, 0.5, -y), 13, _HOT, 0.9, marks.stance_of(diorama), turn=pi * share)
        if self._betrays(bomb, at := _in_flight(bomb, share)):
            return
        east, up, north = (a - b for a, b in zip(at, _in_flight(bomb, share - 0.02), strict=True))
        shell = self._bombs.add(at, 1.1, heading=degrees(atan2(east, north)))
        shell.set_p(-degrees(atan2(up, hypot(east, north))))
        add(Frame.GLOW, (at[0], 0.3, at[2]), 11, SHADE, 0.7, LYING)
        for puff in range(1, min(int(share * 50), 6 if diorama.quality.per_pixel else 3)):
            if not self._betrays(bomb, behind := _in_flight(bomb, share - puff / 50)):
                add(
                    Frame.PUFF,
                    behind,
                    2.4 + 0.6 * puff,
                    blend(WHITE, SMOKE[1], puff / 6),
                    0.6 - puff / 10,
                    turn=puff,
                )

    def _span_of(self, hazard: Hazard, way: Facing) -> tuple[Area, float, float]:
        """Its area, and from how far along it to how far it is marked. It begins beyond a wood."""
        area = hazard.x, hazard.y, hazard.width, hazard.height
        start, end = 0, hazard.width if way & 1 else hazard.height
        while start < end and self._is_wooded(*_along(area, way, start + 1)):
            start += CELL
        return area, start, end

    def _draw_beam(self, beam: Hazard, share: float) -> None:
        way = _way_of(beam)
        area, start, end = self._span_of(beam, way)
        if start >= end:
            return
        x, y, width, height = shown = _stretch(area, way, start, end)
        across, down = (0, height * (1 - share)) if way & 1 else (width * (1 - share), 0)
        self._mark(shown, (x + across / 2, y + down / 2, width - across, height - down), share)
        self._ray(shown, 0.5 + share, 0)

    def _draw_lane(self, lane: Hazard, tick: float) -> None:
        diorama, way, owner = self._diorama, _way_of(lane), self._stage.tanks[lane.slot]
        (area, start, end), share = self._span_of(lane, way), 1.0
        if isinstance(owner, Enemy) and owner.mind is not CHARGE:
            share = min(max(tick - lane.laid_at, 0) / max(owner.due - lane.laid_at, 1), 1)
        elif self._tanks[lane.slot].seen:
            start = max(start, int(dist(owner.centre, lane.origin)))
        if start >= end:
            return
        filled = _stretch(area, way, start, start + (end - start) * share)
        self._mark(_stretch(area, way, start, end), filled, share)
        size, drift = 0.55 * owner.size, diorama.now * (14 if diorama.calm else 60)
        for along in range(int(end), -owner.size, -owner.size):  # its start may be a secret
            far = along + drift % owner.size
            if (room := min(far - start, end - far) / size - 0.3) > 0:
                marks.arrow(diorama, _along(area, way, far), way, size, _HOT, min(room, 0.9))

    def _ray(self, area: marks.Rectangle, thickness: float, heat: float) -> None:
        x, y, width, height = area
        middle = (x + width / 2, SHELL_HEIGHT, -y - height / 2)
        ray = self._rays.add(middle, heading=90 * (width > height))
        ray.dress("ray", flash=heat)
        ray.set_scale(thickness, thickness, max(width, height))

    def _draw_ray(self, event: Event, age: float) -> None:
        diorama, (width, height) = self._diorama, event.size
        length, fade = max(width, height), 1 - age * age
        area = (event.x - width / 2, event.y - height / 2, width, height)
        self._ray(area, 4 * fade + 0.1, 0.2 if diorama.calm else 0.8 * fade)
        strength = fade * (0.4 if diorama.calm else 1)
        marks.patch(diorama, area, _RAY, 0.75 * strength, LYING)
        if not diorama.quality.per_pixel:
            return
        for along in range(CELL // 2 - length // 2, length // 2, CELL):
            x, y = event.x + along * (width > height), event.y + along * (width < height)
            size = (20 + 4 * sin(along + 40 * diorama.now)) * fade + 4
            diorama.sprites.add(Frame.GLOW, (x, SHELL_HEIGHT, -y), size, _RAY, 0.7 * strength)
            diorama.shine((x, 0, -y), 60, _RAY, 0.09 * strength)

    def _draw_sudden_death(self) -> None:
        """Warning tape runs round the field."""
        diorama, (width, height) = self._diorama, self._diorama.size
        pulse, run = diorama.pulse(1), 0 if diorama.calm else diorama.now * 24 % _STRIPE
        marks.outline(diorama, (2, 2, width - 4, height - 4), SHADE, 0.8, LYING, 4)
        colour = blend(ALARM, _HOT, pulse)
        for way, (x, y), length in (
            (RIGHT, (0, 2), width), (DOWN, (width - 2, 0), height),
            (LEFT, (width, height - 2), width), (UP, (2, height), height),
        ):  # fmt: skip
            for along in range(2, length - _STRIPE, _STRIPE):
                at = x + DX[way] * (along + run), y + DY[way] * (along + run)
                marks.arrow(diorama, at, way, 6, colour, 1, LYING)
        for x in (0, width / 2, width):
            for y in (0, height):
                diorama.shine((x, 0, -y), 190, ALARM, 0.2 + 0.3 * pulse)
