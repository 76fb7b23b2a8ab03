"""The tank in one slot of a battle."""

from math import cos, radians, sin
from typing import Final

from tanks3d.rules.battle.actors import APPEARING, ARMY, LIVE, Enemy, Player, Tank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import CLASSIC_KINDS, OUTSIDE, TILE, TREES
from tanks3d.view.cameras.poses import approach, shortest_turn
from tanks3d.view.cameras.rig import Target
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts
from tanks3d.view.entities.motion import Glide
from tanks3d.view.entities.tank_model import PLAYER_PAINT, TankModel
from tanks3d.view.render.colours import WHITE, Colour, blend, rgb
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.terrain.light_map import tread_marks

_CARRIER: Final = rgb("#ff2e3e")
_ICY: Final = rgb("#8fdcff")
_HOSTILE: Final = rgb("#ff8a70")
_BY_HITS: Final = [rgb(code) for code in ("#c3c8d2", "#b5c46a", "#d9a441", "#3f9a74")]
"""For enemies whose hits are drawn at random."""
_TURN_RATE: Final = 32


def under_trees(stage: Stage, tank: Tank) -> int:
    """How many of its four corners are."""
    xs, ys = ((edge + 3, edge + tank.size - 4) for edge in (tank.x, tank.y))
    return sum(stage.terrain.at(x, y) == TREES for x in xs for y in ys)


class TankEntity(TankModel):
    def __init__(self, diorama: Diorama, stage: Stage, tank: Tank) -> None:
        super().__init__(diorama.root, diorama.high)
        self._diorama, self._stage = diorama, stage
        self.fired_at = self.struck_at = -9.0
        self.start_afresh(tank)

    def start_afresh(self, tank: Tank) -> None:
        """With no easing from where it was."""
        x, y = tank.centre
        self._serial, self._glide = tank.serial, Glide(x, y)
        self.target = Target(x, -y, tank.facing * 90)
        self._driven, self._last_mark, self._last_place = 0.0, (x, y), (-1, -1, -1)
        self.cover, self.scale = 0, tank.size / TILE

    @property
    def moving(self) -> bool:
        return bool(self._glide.dx or self._glide.dy)

    def note_tick(self, tank: Tank) -> None:
        if tank.serial != self._serial:
            self.start_afresh(tank)
        x, y = tank.centre
        self._glide.tick(x, y)
        if abs(x - self._last_mark[0]) + abs(y - self._last_mark[1]) >= 4:
            self._last_mark = x, y
            self._diorama.terrain.stain(x, y, tread_marks(bool(tank.facing & 1)), 208)

    def mirror(self, tank: Tank, fraction: float, seconds: float, camera: str) -> None:
        x, y = self._glide.at(fraction)
        heading = self.target.heading
        heading += shortest_turn(heading, tank.facing * 90) * approach(seconds, _TURN_RATE)
        self._driven += abs(x - self.target.x) + abs(y + self.target.z)
        self.target = Target(x, -y, heading)
        if (place := (tank.x, tank.y, self._stage.terrain.revision)) != self._last_place:
            self._last_place, self.cover = place, under_trees(self._stage, tank)
        self.visible = seen = tank.phase is LIVE and not (self.cover == 4 and tank.team == ARMY)
        if seen:
            self.stand(self._diorama, x, -y, heading)
            self.carry("hull", tank.floats)
            self.carry("plating", isinstance(tank, Player) and tank.career.plated)
        if tank.phase is APPEARING:
            self._draw_arrival(tank)
        elif seen and isinstance(tank, Enemy):
            self._draw_enemy(tank)
        elif seen and isinstance(tank, Player):
            self._draw_player(tank, camera)

    def _dress(
        self, name: str, paint: Colour, flash: float = 0, plates: int = 3, soot: float = 0
    ) -> None:
        now = self._diorama.now
        struck = 0 if self._diorama.calm else 1 - (now - self.struck_at) * 7
        recoil = 2.4 * max(1 - (now - self.fired_at) * 5, 0)
        self.dress(
            name,
            paint,
            flash=max(flash, struck),
            driven=self._driven,
            recoil=recoil,
            plates=plates,
            soot=soot,
        )

    def _draw_arrival(self, tank: Tank) -> None:
        add, (x, z, _) = self._diorama.sprites.add, self.target
        left = tank.countdown / self._stage.rules.appear_steps
        colour = PLAYER_PAINT[tank.seat] if isinstance(tank, Player) else _HOSTILE
        size, turn = 11 + 9 * self._diorama.pulse(4), self._diorama.now * 3
        add(Frame.GLOW, (x, 0.3, z), 34, colour, 0.8, LYING, glow=0.8)
        add(Frame.DASHED_RING, (x, 0.4, z), 17 + 12 * left, colour, 1 - left / 2, LYING, turn=turn)
        add(Frame.SPARKLE, (x, 8, z), size * 0.8, colour, turn=0.785 - turn)
        add(Frame.SPARKLE, (x, 8, z), size, turn=-turn)

    def _draw_enemy(self, enemy: Enemy) -> None:
        diorama, (x, z, _) = self._diorama, self.target
        kind, frozen = self._stage.rules.enemies[enemy.kind], self._stage.freeze
        drawn = self._stage.rules.lottery.used and enemy.kind in CLASSIC_KINDS
        paint = _BY_HITS[min(enemy.hits, len(_BY_HITS)) - 1] if drawn else rgb(kind.paint)
        if enemy.carrier:
            paint = blend(paint, _CARRIER, diorama.pulse(2.5))
            diorama.sprites.add(
                Frame.GIFT, (x, 16 + sin(diorama.now * 5), z), 8, bursts.GOLD[1], shift=-6
            )
        if frozen:
            paint = blend(paint, _ICY, 0.4 if enemy.carrier else 0.8)
            alpha = diorama.pulse(2.5) if frozen <= 2 else 1
            diorama.sprites.add(Frame.SNOWFLAKE, (x, 14, z), 7, _ICY, alpha, shift=6)
        wear, model = (
            max(1 - enemy.hits / kind.hits, 0),
            "player3" if enemy.promoted else kind.model,
        )
        if drawn and enemy.hits > 1:
            for pip in range(min(enemy.hits, 6)):
                shift = 3.2 * (pip - (min(enemy.hits, 6) - 1) / 2)
                diorama.sprites.add(Frame.SHELL, (x, 12, z + 5), 3.6, WHITE, shift=shift)
        self._dress(model, paint, plates=enemy.hits - 1, soot=0.45 * wear * (not drawn))

    def _trees_behind(self, tank: Tank) -> bool:
        """Close enough to stand between the tank and a camera that follows it."""
        (x, y), terrain = tank.centre, self._stage.terrain
        for gap in (12, 20):  # the first that leaves the field stays within its border
            kind = terrain.at(x - gap * DX[tank.facing], y - gap * DY[tank.facing])
            if kind in (TREES, OUTSIDE):
                return kind == TREES
        return False

    def _draw_player(self, player: Player, camera: str) -> None:
        diorama, (x, z, heading) = self._diorama, self.target
        add, paint = diorama.sprites.add, PLAYER_PAINT[player.seat]
        flash = 0.6 * diorama.pulse(3) if player.stun else 0
        self._dress(f"player{min(player.career.stars, 3)}", paint, flash)
        if player.shield:
            alpha = diorama.pulse(3) if player.shield == 1 else 0.9
            add(Frame.DASHED_RING, (x, 0.5, z), 25, _ICY, alpha, LYING, turn=diorama.now * 2.5)
            if camera != "cockpit":
                add(Frame.BUBBLE, (x, 6, z), 24, _ICY, alpha, glow=0.5, turn=diorama.now * 4)
        if camera == "cockpit":
            return
        if self.cover >= 2 or (camera == "chase" and self._trees_behind(player)):
            add(
                Frame.OUTLINE,
                (x, 6, z),
                19,
                blend(paint, WHITE, 0.6),
                0.65,
                LYING + ON_TOP,
                turn=radians(heading),
            )
        if len(self._stage.players) > 1 and camera != "chase":
            add(player.seat + 1, (x, 14, z), 8, blend(paint, WHITE, 0.35), 1, ON_TOP, shift=8)
        if player.stun:
            for angle in (diorama.now * 6 + third * 2.094 for third in range(3)):
                add(Frame.SPARKLE, (x + 7 * cos(angle), 13, z + 7 * sin(angle)), 6, bursts.GOLD[1])
