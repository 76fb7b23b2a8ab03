"""What the tanks of a battle share, whoever drives them: moving, hiding, firing and being hit.

`player_tank.py` and `enemy_tank.py` add what each of those looks like.
"""

from functools import lru_cache
from math import pi
from typing import Final

import numpy as np

from tanks3d.rules.battle.actors import APPEARING, LIVE, Tank
from tanks3d.rules.battle.sight import ALL_CORNERS, corners_under_trees
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY, LEFT, RIGHT, Facing
from tanks3d.rules.level import TILE
from tanks3d.view.cameras.poses import Target, approach, shortest_turn
from tanks3d.view.diorama import LONG_AGO, Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.effects.shards import Spray
from tanks3d.view.entities.figure import ALL_PLATES
from tanks3d.view.entities.motion import Glide, Spring
from tanks3d.view.entities.tank_model import RECOIL, TankModel
from tanks3d.view.render.colours import Colour, blend
from tanks3d.view.render.mesh import BARREL, PART, POSITION, TURRET, Mesh
from tanks3d.view.render.quality import NEAR, USUAL
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import TREAD_MARK_LENGTH, tread_marks

_TURN_RATE: Final = 32
_LEAST_TURN: Final = 0.01
"""Degrees."""
_LEAP: Final = 48
"""Pixels in a tick. A tank that has gone further is not eased to its new place."""
_ODOMETER_WRAP: Final = 26_000
"""Pixels. The distance driven starts again here, so that the shader's numbers stay exact."""
_DARKEST_TREAD_MARK: Final = 208
_REACH_OF_LIGHTS: Final = 3
"""In its own lengths. A tank that is further than this from what the cameras see is not drawn."""

# The pushes that rock the hull on its springs.
_PITCH_OF_A_SHOT: Final = 0.03
_PITCH_FOR_SPEEDING_UP: Final = 0.04
_ROLL_FOR_A_DEGREE_TO_TURN: Final = 0.00012

_FLASH_SECONDS: Final = 1 / 7
_RECOIL_SECONDS: Final = 1 / 4
_BLACK: Final[Colour] = (0, 0, 0)
_THROWN_FROM_HEIGHT: Final = 9
_PIECES_REMEMBERED: Final = 32


def _turned(heading: float, wanted_heading: float, seconds: float) -> float:
    turn = shortest_turn(heading, wanted_heading)
    if abs(turn) < _LEAST_TURN:
        return wanted_heading
    return heading + turn * approach(seconds, _TURN_RATE)


@lru_cache(maxsize=_PIECES_REMEMBERED)
def _piece_of(whole: Mesh, parts: tuple[int, ...], enlarged: float) -> Mesh | None:
    """These parts of a model, moved so that they spin about their middle. It may have none."""
    piece = whole.keeping(np.isin(whole.vertices[:, PART], parts))
    if not len(piece.indices):
        return None
    points = piece.vertices[:, POSITION]
    points -= points.mean(axis=0)
    points *= enlarged
    return piece


class TankEntity(TankModel):
    """The tank in one slot. Its view calls `note_tick` on each tick, and `follow` and then `mirror`
    on each frame.
    """

    def __init__(self, diorama: Diorama, stage: Stage, tank: Tank) -> None:
        super().__init__(diorama)
        self._stage = stage
        self._fired_at = LONG_AGO
        self.struck_at = LONG_AGO
        self.is_lit = True
        """Only in a dark stage can it be unlit."""
        self.seen = True
        """Whether it is drawn. Nothing else may give away one that is not."""
        self._is_in_the_picture = True
        self.start_afresh(tank)

    def start_afresh(self, tank: Tank) -> None:
        """Take the tank's place at once, with no easing from where the entity was."""
        x, y = tank.centre
        self._serial = tank.serial
        self._last_centre = (x, y)
        self._last_tread_mark = (x, y)
        self._glide = Glide(x, y)
        self._pitch = Spring()
        self._roll = Spring()
        self._speed = 0.0
        self._driven = 0.0
        self.target = Target(x, -y, tank.facing * 90)
        """Where it is drawn, which trails the rules' place a little."""
        self.covered_corners = 0
        self._cover_counted_for: tuple[int, int, int] | None = None
        self.enlarge(tank.size / TILE)

    @property
    def moving(self) -> bool:
        return bool(self._glide.dx or self._glide.dy)

    @property
    def has_just_fired(self) -> bool:
        """Whether it has already fired in this frame."""
        return self._fired_at == self._diorama.now

    def fire(self) -> None:
        self._fired_at = self._diorama.now
        self._pitch.tick(_PITCH_OF_A_SHOT)

    def note_tick(self, tank: Tank) -> None:
        x, y = tank.centre
        last_x, last_y = self._last_centre
        step = abs(x - last_x) + abs(y - last_y)
        if tank.serial != self._serial or step > _LEAP:
            self.start_afresh(tank)
        self._last_centre = (x, y)
        self._glide.tick(x, y)
        if self._is_in_the_picture:
            self._push_the_springs(tank.facing)
        if step and self.seen:
            mark_x, mark_y = self._last_tread_mark
            if abs(x - mark_x) + abs(y - mark_y) >= TREAD_MARK_LENGTH:
                self._last_tread_mark = (x, y)
                self._leave_tracks(tank)

    def _push_the_springs(self, facing: Facing) -> None:
        speed = self._glide.dx * DX[facing] + self._glide.dy * DY[facing]
        self._pitch.tick(_PITCH_FOR_SPEEDING_UP * (speed - self._speed))
        self._speed = speed
        degrees_to_turn = shortest_turn(self.target.heading, facing * 90)
        self._roll.tick(_ROLL_FOR_A_DEGREE_TO_TURN * degrees_to_turn)

    def _leave_tracks(self, tank: Tank) -> None:
        stamp = tread_marks(tank.facing in (LEFT, RIGHT), tank.size)
        self._diorama.terrain.stain(*tank.centre, stamp, _DARKEST_TREAD_MARK)

    def follow(self, tank: Tank, fraction: float, seconds: float, can_hide: bool) -> None:
        """Work out where it is drawn and whether it is seen, which the cameras must know first."""
        x, y = self._glide.at(fraction)
        old_x, old_z, heading = self.target
        wanted_heading = tank.facing * 90
        if heading != wanted_heading:
            heading = _turned(heading, wanted_heading, seconds)
        self.target = Target(x, -y, heading)
        self._driven += abs(x - old_x) + abs(-y - old_z)
        self._driven %= _ODOMETER_WRAP

        situation = (tank.x, tank.y, self._stage.terrain.revision)
        if situation != self._cover_counted_for:
            self._cover_counted_for = situation
            self.covered_corners = corners_under_trees(self._stage, tank)
        hiding = can_hide and self.covered_corners == ALL_CORNERS
        seen = tank.phase is LIVE and self.is_lit and not hiding
        if seen != self.seen:
            self.seen = seen
            self.visible = seen

    def mirror(self, tank: Tank) -> None:
        x, z, heading = self.target
        reach = _REACH_OF_LIGHTS * tank.size
        self._is_in_the_picture = self.seen and self._diorama.is_in_view(x, z, reach)
        if tank.phase is APPEARING:
            self._draw_arrival(tank)
        elif self._is_in_the_picture:
            self._draw(tank)
            self.carry("hull", tank.floats)
            self.stand(x, z, heading)
        else:
            self.detailed.show(())

    def _draw(self, tank: Tank) -> None:
        """Dress and rock the model, and add the sprites that go with it."""
        raise NotImplementedError

    def _arrival_colour(self) -> Colour:
        raise NotImplementedError

    def _dress_in_action(
        self, name: str, paint: Colour, flash: float, plates: int = ALL_PLATES, soot: float = 0
    ) -> None:
        """As `dress`, adding its wheels' turn, its gun's recoil and the flash of a recent hit."""
        diorama = self._diorama
        if not diorama.calm and diorama.now < self.struck_at + _FLASH_SECONDS:
            dimming = self.enlarged**1.7  # a boss that flashed fully would dazzle
            flash = max(flash, diorama.fading(self.struck_at, _FLASH_SECONDS) / dimming)
        recoil = RECOIL * diorama.fading(self._fired_at, _RECOIL_SECONDS) ** 2
        self.dress(
            name, paint, flash=flash, driven=self._driven, recoil=recoil, plates=plates, soot=soot
        )

    def _draw_arrival(self, tank: Tank) -> None:
        """Two stars spin where it will be, in a ring that closes on them."""
        diorama = self._diorama
        add = diorama.sprites.add
        x, z, _ = self.target
        colour = self._arrival_colour()
        turn = diorama.now * 3
        diorama.shine((x, 0, z), size=56 * self.enlarged, colour=colour, strength=0.6)

        share_left = tank.countdown / self._stage.rules.appear_steps
        ring_size = (17 + 12 * share_left) * self.enlarged
        ring_alpha = 1 - share_left / 2
        add(Frame.DASHED_RING, (x, 0.4, z), ring_size, colour, ring_alpha, LYING, turn=turn)

        star_size = (10 + 7 * diorama.pulse(4)) * self.enlarged
        add(Frame.SPARKLE, (x, 8, z), star_size * 0.8, colour, turn=pi / 4 - turn, glow=0.15)
        add(Frame.SPARKLE, (x, 8, z), star_size, turn=-turn, glow=0.15)

    def blow_apart(self) -> None:
        charred = blend(self.paint, _BLACK, 0.45)
        self._throw_off((TURRET, BARREL), bursts.TURRET, charred)

    def _throw_off(self, parts: tuple[int, ...], spray: Spray, paint: Colour) -> None:
        """Send these parts of its model flying, as one piece."""
        if not (self.seen and self.model_name):
            return
        detail = NEAR if self._diorama.quality.lavish else USUAL
        piece = _piece_of(self.shape(detail), parts, self.enlarged)
        if piece:
            at = (self.target.x, _THROWN_FROM_HEIGHT * self.enlarged, self.target.z)
            self._diorama.throw(spray, at, drift=(0, 0), paint=paint, shape=piece)
