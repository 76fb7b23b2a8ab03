"""The tank in one slot of a battle."""

from collections.abc import Sequence
from math import cos, dist, sin
from typing import Final

import numpy as np

from tanks3d.rules.battle.actors import APPEARING, ARMY, BUSY, LIVE, SPENT, Enemy, Player, Tank
from tanks3d.rules.battle.ground.terrain import HIDES, STOPS_SHELLS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DX, DY, UP, Facing
from tanks3d.rules.level import CLASSIC_KINDS, OUTSIDE, TILE
from tanks3d.view.cameras.poses import Target, approach, shortest_turn
from tanks3d.view.diorama import EVERY_CAMERA, Diorama
from tanks3d.view.effects import blasts, bursts
from tanks3d.view.effects.shards import Spray
from tanks3d.view.entities.base import team_ring
from tanks3d.view.entities.motion import Glide, Spring
from tanks3d.view.entities.tank_model import TankModel
from tanks3d.view.entities.temper import Temper
from tanks3d.view.render.colours import WHITE, Colour, blend, rgb
from tanks3d.view.render.mesh import BARREL, PART, PLATE1, POSITION, TURRET, Mesh
from tanks3d.view.render.models import model, model_or
from tanks3d.view.render.quality import NEAR, USUAL
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.terrain.ground_map import tread_marks

_CARRIER: Final = rgb("#ff2e3e")
_ICY: Final = rgb("#8fdcff")
_HOSTILE: Final = rgb("#ff8a70")
_BY_HITS: Final = [rgb(code) for code in ("#c3c8d2", "#a9c48a", "#a85a28", "#2f7f62")]
"""For enemies whose hits are drawn at random. Tank 1990's gold is bronze here: gold is player 1."""
_MOST_PIPS: Final = 6
_CREST_RANGE: Final = 90
"""A camera that is nearer can read the number on the turret, and needs no badge."""
_TURN_RATE: Final = 32
_LEAP: Final = 48
"""Pixels in a tick. Anything further is not eased."""


def under_trees(stage: Stage, tank: Tank) -> int:
    """How many of its four corners are."""
    at, left, top, across = stage.terrain.at, tank.x + 3, tank.y + 3, tank.size - 7
    right, bottom = left + across, top + across
    corners = (at(left, top), at(right, top), at(left, bottom), at(right, bottom))
    return [HIDES[kind] for kind in corners].count(True)


class TankEntity(TankModel):
    def __init__(
        self, diorama: Diorama, stage: Stage, tank: Tank, paints: Sequence[Colour]
    ) -> None:
        super().__init__(diorama)
        self._stage, self._paints = stage, paints
        self._fired_at = self.struck_at = -9.0
        self._fitted: tuple[tuple[str, ...], int] = ((), 0)
        self.seen = True
        """Whether it is drawn. Nothing else may give away one that is not."""
        self.start_afresh(tank)

    def start_afresh(self, tank: Tank) -> None:
        """With no easing from where it was."""
        x, y = self._last_mark = self._last_centre = tank.centre
        self._serial, self._glide = tank.serial, Glide(x, y)
        self._pitch, self._roll, self._speed = Spring(), Spring(), 0.0
        self.target = Target(x, -y, tank.facing * 90)
        self._driven, self._last_place = 0.0, (-1, -1, -1)
        self.cover, self.temper = 0, Temper(self._diorama, self._stage)
        self.is_boss = isinstance(tank, Enemy) and self._stage.rules.enemies[tank.kind].boss
        self.enlarge(tank.size / TILE)

    @property
    def moving(self) -> bool:
        return bool(self._glide.dx or self._glide.dy)

    @property
    def firing(self) -> bool:
        return self._fired_at == self._diorama.now

    def fire(self) -> None:
        self._fired_at = self._diorama.now
        self._pitch.tick(0.03)

    def note_tick(self, tank: Tank) -> None:
        (x, y), (old_x, old_y), glide = tank.centre, self._last_centre, self._glide
        if tank.serial != self._serial or abs(x - old_x) + abs(y - old_y) > _LEAP:
            self.start_afresh(tank)
            glide = self._glide
        self._last_centre = x, y
        glide.tick(x, y)
        speed = glide.dx * DX[tank.facing] + glide.dy * DY[tank.facing]
        self._pitch.tick(0.04 * (speed - self._speed))
        self._roll.tick(0.00012 * shortest_turn(self.target.heading, tank.facing * 90))
        self._speed = speed
        if self.seen and abs(x - self._last_mark[0]) + abs(y - self._last_mark[1]) >= 4:
            self._last_mark, diorama = (x, y), self._diorama
            diorama.terrain.stain(x, y, tread_marks(bool(tank.facing & 1), tank.size), 208)
            if diorama.quality.lavish and (x + y) % 8 < 4 and isinstance(tank, Player):
                behind = tank.size / 2 + 1
                diorama.play(
                    bursts.WAKE, (x - behind * DX[tank.facing], 2, behind * DY[tank.facing] - y)
                )

    def follow(self, tank: Tank, fraction: float, seconds: float, can_hide: bool) -> None:
        """Work out where it is drawn, which the cameras need to know first."""
        (x, y), (old_x, old_z, heading) = self._glide.at(fraction), self.target
        if heading != tank.facing * 90:
            heading += shortest_turn(heading, tank.facing * 90) * approach(seconds, _TURN_RATE)
        self._driven = (self._driven + abs(x - old_x) + abs(y + old_z)) % 26_000
        self.target = Target(x, -y, heading)
        if (place := (tank.x, tank.y, self._stage.terrain.revision)) != self._last_place:
            self._last_place, self.cover = place, under_trees(self._stage, tank)
        if isinstance(tank, Enemy) and (tank.mind in BUSY or self.temper.stirred):
            self.temper.follow(tank, seconds)
        seen = tank.phase is LIVE and not (self.cover == 4 and can_hide)
        if seen != self.seen:
            self.seen = self.visible = seen

    def mirror(self, tank: Tank, riders: int = 0) -> None:
        """`riders` has a bit for the camera that rides with it, if one does."""
        if tank.phase is APPEARING:
            self._draw_arrival(tank)
        elif self.seen:
            if isinstance(tank, Enemy):
                self._draw_enemy(tank)
            elif isinstance(tank, Player):
                self._draw_player(tank, riders)
            self.carry("hull", tank.floats)
            temper = self.temper
            self.rock(
                self._pitch.lean, self._roll.lean + temper.shudder, temper.wound, temper.opened
            )
            self.stand(*self.target)

    def blow_apart(self) -> None:
        if not self.is_boss:  # whose hulk takes its time
            self._throw_off((TURRET, BARREL), bursts.TURRET, blend(self.paint, (0, 0, 0), 0.45))

    def shed_plate(self, number: int) -> None:
        self._throw_off((PLATE1 + number - 1,), blasts.PLATE, self.paint)

    def _throw_off(self, parts: Sequence[int], spray: Spray, paint: Colour) -> None:
        if not (self.seen and self.model_name):
            return
        detail = NEAR if self._diorama.quality.lavish else USUAL
        whole, (x, z, _) = model(model_or(self.model_name, self.stand_in), detail), self.target
        piece = whole.keeping(np.isin(whole.vertices[:, PART], parts))
        if len(piece.indices):
            vertices, size = piece.vertices.copy(), self.enlarged
            vertices[:, POSITION] = (vertices[:, POSITION] - vertices[:, POSITION].mean(0)) * size
            self._diorama.throw(
                spray, (x, 9 * size, z), (0, 0), paint, Mesh(vertices, piece.indices)
            )

    def _dress(
        self, name: str, paint: Colour, flash: float = 0, plates: int = 3, soot: float = 0
    ) -> None:
        now = self._diorama.now
        struck = 0 if self._diorama.calm else (1 - (now - self.struck_at) * 7) / self.enlarged**1.7
        recoil = 1.9 * max(1 - (now - self._fired_at) * 4, 0) ** 2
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
        diorama, (x, z, _), wide = self._diorama, self.target, self.enlarged
        add, left = diorama.sprites.add, tank.countdown / self._stage.rules.appear_steps
        colour = self._paints[tank.seat] if isinstance(tank, Player) else _HOSTILE
        size, turn = (10 + 7 * diorama.pulse(4)) * wide, diorama.now * 3
        diorama.shine((x, 0, z), 56 * wide, colour, 0.6)
        add(
            Frame.DASHED_RING,
            (x, 0.4, z),
            (17 + 12 * left) * wide,
            colour,
            1 - left / 2,
            LYING,
            turn=turn,
        )
        add(Frame.SPARKLE, (x, 8, z), size * 0.8, colour, turn=0.785 - turn, glow=0.15)
        add(Frame.SPARKLE, (x, 8, z), size, turn=-turn, glow=0.15)

    def _draw_enemy(self, enemy: Enemy) -> None:
        diorama, (x, z, _), rules = self._diorama, self.target, self._stage.rules
        kind, temper, add = rules.enemies[enemy.kind], self.temper, diorama.sprites.add
        chilled = enemy.mind is SPENT and (temper.chilled or not kind.attacks) and not kind.boss
        frozen = 9 if chilled else self._stage.freeze * (enemy.team == ARMY)
        drawn = rules.lottery.used and enemy.kind in CLASSIC_KINDS
        paint = _BY_HITS[min(enemy.hits, len(_BY_HITS)) - 1] if drawn else rgb(kind.paint)
        above, badge = 14 * self.enlarged, 4.5 if diorama.poses[0].fov > 30 else 7
        if enemy.carrier:
            paint = blend(paint, _CARRIER, diorama.pulse(2.5))
            add(Frame.GIFT, (x, above + sin(diorama.now * 5), z), badge, bursts.GOLD[1], shift=-6)
        if frozen:
            paint = blend(paint, _ICY, 0.4 if enemy.carrier else 0.8)
            alpha = diorama.pulse(2.5) if frozen <= 2 else 1
            add(Frame.SNOWFLAKE, (x, above, z), badge, _ICY, alpha, shift=6)
        if drawn and enemy.hits > 1:
            pips, size = min(enemy.hits, _MOST_PIPS), badge * 0.55
            for pip in range(pips):
                shift = 0.85 * size * (pip - (pips - 1) / 2)
                add(Frame.PIP, (x, above, z + 4 * (badge > 5)), size, WHITE, shift=shift)
        if temper.stirred or kind.boss:
            temper.draw(enemy, x, z)
        if enemy.team != ARMY:
            self.reveal_to(EVERY_CAMERA * (self.cover > 0 and not diorama.poses[0].soft_focus))
        most = enemy.most_hits or kind.hits
        wear = 0 if drawn or enemy.most_hits else 0.2 * max(1 - enemy.hits / most, 0)
        # One with many hits sheds its three plates evenly, and a boss one with each phase.
        plates = enemy.hits - 1 if most <= 4 else (4 * enemy.hits - 1) // most
        plates = 4 - enemy.boss_phase - (6 * enemy.hits < most) if kind.boss else plates
        self._dress("player3" if enemy.promoted else kind.model, paint, temper.glare, plates, wear)

    def _covered_from_behind(self, tank: Tank) -> bool:
        """Whether something stands between the tank and a camera that follows it."""
        (x, y), terrain, way = tank.centre, self._stage.terrain, tank.facing
        for gap in (10, 14, 18, 22):  # the first that leaves the field stays within its border
            back_x, back_y = x - gap * DX[way], y - gap * DY[way]
            kinds = {
                terrain.at(back_x + side * DY[way], back_y + side * DX[way]) for side in (-6, 5)
            }
            if any(STOPS_SHELLS[kind] for kind in kinds):
                return OUTSIDE not in kinds
        return False

    def _bolt_on(self, upgrades: tuple[str, ...], unseen: int) -> None:
        if (upgrades, unseen) != self._fitted:
            for name in (*self._fitted[0], *upgrades):
                if part := model_or(f"upgrade_{name}", ""):
                    self.carry(part, name in upgrades, unseen)
            self._fitted = upgrades, unseen

    def _is_dwarfed(self, tank: Tank, way: Facing) -> bool:
        """Whether a giant stands between the tank and a camera that looks this way."""
        for other in self._stage.enemies:
            if other.size > TILE and other.phase is LIVE and under_trees(self._stage, other) < 4:
                east, south = (
                    own - its for own, its in zip(tank.centre, other.centre, strict=True)
                )
                ahead, aside = east * DX[way] + south * DY[way], east * DY[way] - south * DX[way]
                if 0 < ahead < other.size and abs(aside) < 0.6 * other.size:
                    return True
        return False

    def _draw_team_ring(self, player: Player) -> None:
        """Whole for one team and dashed for the other, in the paint of its first seat."""
        players, (x, z, _) = self._stage.players, self.target
        if len({each.team for each in players}) < len(players):
            paint = next(self._paints[each.seat] for each in players if each.team == player.team)
            ring = team_ring(player.team)
            self._diorama.sprites.add(ring, (x, 0.4, z), 27, paint, 1, LYING, glow=0.2)

    def _draw_player(self, player: Player, riders: int) -> None:
        diorama, (x, z, _), seat = self._diorama, self.target, player.seat
        add, paint, pose = diorama.sprites.add, self._paints[seat], diorama.poses[0]
        inside, company = riders * (pose.vault > 0.8), len(self._stage.players) > 1
        flash = 0.6 * diorama.pulse(3) if player.stun else 0
        self._dress(f"player{min(player.career.stars, 3)}", paint, flash)
        self.carry("plating", player.career.plated or player.plates > 0)
        self._bolt_on(player.career.upgrades, unseen=inside)
        self.carry(f"crest{seat + 1}", company, unseen=inside)
        self.carry("cockpit", bool(inside), unseen=EVERY_CAMERA ^ inside)
        if pose.glade or pose.vault:
            covered = self._covered_from_behind(player) or self._is_dwarfed(player, player.facing)
            self.reveal_to(riders * (covered and not inside))
        else:
            covered = self.cover > 0 or self._is_dwarfed(player, UP)
            self.reveal_to(EVERY_CAMERA * (covered and not pose.soft_focus))
        if player.shield:
            alpha = diorama.pulse(3) if player.shield == 1 else 0.9
            add(Frame.RING, (x, 0.5, z), 25, _ICY, alpha, LYING, glow=0.1)
            add(
                Frame.BUBBLE,
                (x, 6, z),
                23,
                _ICY,
                alpha,
                glow=0.1,
                turn=diorama.now * 2,
                unseen=inside,
            )
            diorama.shine((x, 0, z), 48, _ICY, 0.4 * alpha)
        rivals = self._stage.has_rivals
        if rivals and not pose.soft_focus:
            self._draw_team_ring(player)
        if company and not pose.soft_focus and not (rivals and self.cover == 4):
            at, size = (x, 15, z), max(7, pose.span / 19)
            eyes = (each.eye for each in diorama.poses)
            near = sum(1 << view for view, eye in enumerate(eyes) if dist(eye, at) < _CREST_RANGE)
            add(Frame.BADGE, at, size, paint, 1, ON_TOP, shift=9, unseen=riders | near)
            add(seat + 1, at, size * 0.85, WHITE, 1, ON_TOP, shift=9, unseen=riders | near)
        if player.stun:
            for angle in (diorama.now * 6 + third * 2.094 for third in range(3)):
                add(Frame.SPARKLE, (x + 7 * cos(angle), 13, z + 7 * sin(angle)), 6, bursts.GOLD[1])
