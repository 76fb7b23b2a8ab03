"""A tank that no player drives, an enemy or the convoy: its paint, its armour and its badges."""

from math import sin
from typing import Final

from tanks3d.rules.battle.actors import ARMY, BUSY, SPENT, Enemy, Tank
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.level import CLASSIC_KINDS
from tanks3d.view.diorama import EVERY_CAMERA, NO_CAMERA
from tanks3d.view.effects import blasts
from tanks3d.view.effects.bursts import GOLD
from tanks3d.view.entities.attack_cues import AttackCues
from tanks3d.view.entities.figure import ALL_PLATES
from tanks3d.view.entities.tank import TankEntity
from tanks3d.view.entities.tank_model import ICY, MOST_STARS, player_model
from tanks3d.view.render.colours import WHITE, Colour, blend, rgb
from tanks3d.view.render.fitting import PLAIN_FIT, Fit
from tanks3d.view.render.mesh import PLATE1
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING

_ARRIVAL_COLOUR: Final = rgb("#ff8a70")
_CARRIER_COLOUR: Final = rgb("#ff2e3e")
_ELITE_PAINT: Final = rgb("#5a1d8c")
_ELITE_GLOW: Final = rgb("#e055ff")
_PAINT_BY_HITS: Final = [rgb(code) for code in ("#c3c8d2", "#a9c48a", "#a85a28", "#2f7f62")]
"""For enemies whose hits are drawn by lot. Tank 1990's gold is bronze here: gold is player 1."""
_MOST_PIPS: Final = 6
_MOST_SOOT: Final = 0.2
_THAWING_BEATS: Final = 2
_BADGE_HEIGHT: Final = 14
_BADGE_SHIFT: Final = 6
_LAST_GASP: Final = 6
"""A boss loses its last plate when less than one part in this many of its hits is left."""


def _paint_by_hits(hits: int) -> Colour:
    return _PAINT_BY_HITS[min(hits, len(_PAINT_BY_HITS)) - 1]


def _plates_at_start_of_phase(boss: Enemy) -> int:
    return ALL_PLATES + 1 - boss.boss_phase


def _plates_left(enemy: Enemy, kind: EnemyKind) -> int:
    """How many of the model's armour plates are still on."""
    most_hits = enemy.most_hits or kind.hits  # only a heavy tank has a number of its own
    if kind.boss:
        plates = _plates_at_start_of_phase(enemy)
        return plates - 1 if _LAST_GASP * enemy.hits < most_hits else plates
    steps = ALL_PLATES + 1  # from all of them down to none
    if most_hits <= steps:  # one for each hit that it can still survive
        return enemy.hits - 1
    return (steps * enemy.hits - 1) // most_hits


class EnemyTank(TankEntity):
    def start_afresh(self, tank: Tank) -> None:
        assert isinstance(tank, Enemy)
        super().start_afresh(tank)
        self.cues = AttackCues(self._diorama, self._stage)
        kind = self._stage.rules.enemies[tank.kind]
        self.is_boss = kind.boss
        self._kinds_fit = Fit(kind.model_percent, kind.model_turn)

    def follow(self, tank: Tank, fraction: float, seconds: float, can_hide: bool) -> None:
        assert isinstance(tank, Enemy)
        super().follow(tank, fraction, seconds, can_hide)
        if tank.mind in BUSY or self.cues.showing:
            self.cues.follow(tank, seconds)

    def mirror(self, tank: Tank) -> None:
        super().mirror(tank)
        if self.is_boss and self.seen:
            self.set_y(-self.cues.depth)

    def blow_apart(self) -> None:
        if not self.is_boss:  # whose `Hulk` takes its time
            super().blow_apart()

    def shed_plate(self, boss: Enemy) -> None:
        """Throw off the plate that a boss loses as it enters a new phase."""
        lost_plate = PLATE1 + _plates_at_start_of_phase(boss)
        self._throw_off((lost_plate,), blasts.PLATE, self.paint)

    def _arrival_colour(self) -> Colour:
        return _ARRIVAL_COLOUR

    def _draw(self, tank: Tank) -> None:
        assert isinstance(tank, Enemy)
        stage = self._stage
        cues = self.cues
        kind = stage.rules.enemies[tank.kind]
        # In Tank 1990 an enemy's hits are drawn by lot, so its paint and its pips must tell them.
        hits_by_lot = stage.rules.lottery.used and tank.kind in CLASSIC_KINDS
        chilled = tank.mind is SPENT and not kind.boss and cues.chilled
        frozen = chilled or (stage.freeze > 0 and tank.team == ARMY)

        name = player_model(MOST_STARS) if tank.promoted else kind.model
        self.refit(PLAIN_FIT if tank.promoted else self._kinds_fit)
        paint = _paint_by_hits(tank.hits) if hits_by_lot else rgb(kind.paint)
        if tank.elite:
            paint = _ELITE_PAINT
        if tank.carrier:
            paint = blend(paint, _CARRIER_COLOUR, self._diorama.pulse(2.5))
        if frozen:
            paint = blend(paint, ICY, 0.4 if tank.carrier else 0.8)
        soot = 0.0
        if tank.hits < kind.hits and not (hits_by_lot or tank.is_heavy):  # a gauge shows those
            soot = _MOST_SOOT * (1 - tank.hits / kind.hits)
        self._dress_in_action(name, paint, cues.glare, _plates_left(tank, kind), soot)
        self.rock(self._pitch.lean, self._roll.lean + cues.shudder, cues.wound_up, cues.opened)

        if tank.carrier:
            self._draw_gift()
        if frozen:
            self._draw_snowflake(thawing=stage.freeze <= _THAWING_BEATS and not chilled)
        if tank.elite:
            self._draw_aura()
        if tank.elite or (hits_by_lot and tank.hits > 1):
            self._draw_pips(tank.hits)
        if cues.showing or kind.boss:
            cues.draw(tank, self.target.x, self.target.z)
        if tank.team != ARMY:  # the convoy shows through trees, as the players do
            covered = self.covered_corners > 0 and not self._diorama.poses[0].is_cinematic
            self.reveal_to(EVERY_CAMERA if covered else NO_CAMERA)

    @property
    def _badge_size(self) -> float:
        return 4.5 if self._diorama.poses[0].is_low else 7

    @property
    def _badge_height(self) -> float:
        return _BADGE_HEIGHT * self.enlarged

    def _draw_aura(self) -> None:
        """A spiked ring that turns under an elite."""
        diorama = self._diorama
        x, z, _ = self.target
        add = diorama.sprites.add
        size = 29 + 2 * diorama.pulse(1.5)
        add(Frame.FLASH, (x, 0.4, z), size + 5, _ELITE_GLOW, stance=LYING, turn=diorama.now)
        add(Frame.RING, (x, 0.5, z), size, _ELITE_GLOW, stance=LYING)
        diorama.shine((x, 0, z), size=50, colour=_ELITE_GLOW, strength=0.5)

    def _draw_gift(self) -> None:
        bob = sin(self._diorama.now * 5)
        at = (self.target.x, self._badge_height + bob, self.target.z)
        self._diorama.sprites.add(Frame.GIFT, at, self._badge_size, GOLD.last, shift=-_BADGE_SHIFT)

    def _draw_snowflake(self, thawing: bool) -> None:
        diorama = self._diorama
        alpha = diorama.pulse(2.5) if thawing else 1
        at = (self.target.x, self._badge_height, self.target.z)
        diorama.sprites.add(Frame.SNOWFLAKE, at, self._badge_size, ICY, alpha, shift=_BADGE_SHIFT)

    def _draw_pips(self, hits: int) -> None:
        """A row of dots, one for each hit left."""
        x, z, _ = self.target
        if not self._diorama.poses[0].is_low:
            z += 4  # up the picture, clear of the turret
        count = min(hits, _MOST_PIPS)
        size = self._badge_size * 0.55
        spacing = size * 0.85
        middle = (count - 1) / 2
        for pip in range(count):
            shift = (pip - middle) * spacing
            self._diorama.sprites.add(
                Frame.PIP, (x, self._badge_height, z), size, WHITE, shift=shift
            )
