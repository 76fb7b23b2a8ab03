"""Where a shot would go, and whether it is safe to fire."""

from typing import Final, NamedTuple

from tanks3d.bots.battle import demolition
from tanks3d.bots.battle.foes import Foe
from tanks3d.rules.battle.actors import PACE_TICKS, Area, Base, Player, Shell, Tank, square
from tanks3d.rules.battle.ground.terrain import ARMOURED, CRUMBLES, EXPLOSIVE
from tanks3d.rules.battle.ground.traffic import nearest_line
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.players import ties_go_down
from tanks3d.rules.battle.systems.reflectors import MOST_BOUNCES, next_bounce
from tanks3d.rules.battle.systems.shells import CANCEL_RANGE, HIT_RANGE
from tanks3d.rules.buttons import DX, DY, Facing, ahead_and_aside, is_horizontal, turn_between
from tanks3d.rules.level import BARREL, CELL, EMPTY, HALF_TILE, TILE

# By the quarter turns from one way to another: how the second moves, as seen along the first.
ONWARD: Final = (1, 0, -1, 0)
RIGHTWARD: Final = (0, 1, 0, -1)

# These are in ticks.
_LONGEST_INTERCEPTION: Final = 60
_DRIFT_TICKS: Final = 6
"""A foe that is further off the line than it could drive in this much extra time is no target."""
_PASSING_TICKS: Final = (1, 4)
"""A shell is in range for several ticks as it goes by; the first or the last will do."""
_SURE_LEAD_TICKS: Final = 8
"""After a longer flight than this, a crossing foe is allowed a pixel less."""

# These are in pixels.
_PROBE_STEP: Final = 2
_SHELL_LENGTH: Final = 2
_LEAST_GAIN_ON_A_TANK: Final = 0.5
_LEAST_GAIN_ON_A_SHELL: Final = 0.1
_TO_THE_WALL: Final = HIT_RANGE + CELL
"""From the middle of a base to where a shell meets its wall."""
_BARRELS_STRUCK_WITHIN: Final = 10
_BLAST_MARGIN: Final = 4
_PARTNER_MARGIN_ASIDE: Final = 6
_PARTNER_MARGIN_AHEAD: Final = 18
_PARTNER_MARGIN_BEHIND: Final = 14


def on_the_grid(stage: Stage, player: Player) -> tuple[int, int]:
    """Where the player would snap to."""
    ties_down = ties_go_down(stage, player)
    return nearest_line(player.x, ties_down), nearest_line(player.y, ties_down)


def after_turning(stage: Stage, player: Player, way: Facing) -> tuple[int, int]:
    if is_horizontal(way) == is_horizontal(player.facing):
        return player.x, player.y
    return on_the_grid(stage, player)


def room_ahead(
    stage: Stage, x: int, y: int, way: Facing, most: int, tank: Tank | None = None
) -> int:
    """How many pixels a tank here could drive. Given the `tank`, others are in its way too."""
    dx, dy = DX[way], DY[way]
    floats = tank is not None and tank.floats
    room = -(x * dx + y * dy) % CELL  # as far as the next line of the grid, nothing can stop it
    while room < most and stage.terrain.lets_pass(x + dx * room, y + dy * room, way, TILE, floats):
        room += CELL
    room = min(room, most)
    if tank:
        for clear in range(0, room, _PROBE_STEP):
            probe = min(clear + _PROBE_STEP, room)
            if not stage.traffic.is_clear(x + dx * probe, y + dy * probe, tank):
                return clear
    return room


def _longest_flight(stage: Stage) -> int:
    return CELL * (max(stage.level.width, stage.level.height) + 1)


class Shot(NamedTuple):
    """A shell that the player could fire on this tick. `x` and `y` are the muzzle's."""

    x: int
    y: int
    way: Facing
    speed: int
    bounces: int = 0
    """For the rest of a shot's way, after a reflector. `x` and `y` are then the reflector's."""

    @classmethod
    def of(cls, stage: Stage, player: Player, way: Facing) -> "Shot":
        left, top = after_turning(stage, player, way)
        x = left + HALF_TILE + HALF_TILE * DX[way]
        y = top + HALF_TILE + HALF_TILE * DY[way]
        return cls(x, y, way, stage.power_of(player).shell_speed)

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """How far ahead of the muzzle a point is, and how far to the right."""
        return ahead_and_aside(self.way, x - self.x, y - self.y)

    def flight(self, stage: Stage, most: int) -> tuple[int, int]:
        """How far it would fly, up to `most` pixels, and the terrain that would stop it."""
        reach, struck = stage.terrain.range_of(self.x, self.y, self.way, most)
        bounce = next_bounce(stage, self.x, self.y, self.way, reach)
        return (bounce.distance, EMPTY) if bounce else (reach, struck)

    def after_a_bounce(self, stage: Stage) -> "Shot | None":
        """The next straight stretch of its way, if a reflector would turn it."""
        if not stage.systems or self.bounces == MOST_BOUNCES:
            return None
        reach, _ = stage.terrain.range_of(self.x, self.y, self.way, _longest_flight(stage))
        bounce = next_bounce(stage, self.x, self.y, self.way, reach)
        if bounce is None:
            return None
        return Shot(bounce.x, bounce.y, bounce.way, self.speed, self.bounces + 1)

    def blasts(self, stage: Stage) -> list[Area]:
        """Those that would follow if it ended on a barrel."""
        if BARREL not in stage.terrain.cells:
            return []
        reach, struck = self.flight(stage, _longest_flight(stage))
        if not EXPLOSIVE[struck]:
            return []
        x, y = self.x + reach * DX[self.way], self.y + reach * DY[self.way]
        return demolition.chain_from(stage, [square(x, y, _BARRELS_STRUCK_WITHIN)])

    def blows_up_a_friend(self, stage: Stage, player: Player) -> bool:
        """Whether barrels that it lit would catch the player or a partner, or come close to it."""
        blasts = self.blasts(stage)
        if not blasts:
            return False
        side = TILE + 2 * _BLAST_MARGIN
        return any(
            demolition.catches(blasts, friend.x - _BLAST_MARGIN, friend.y - _BLAST_MARGIN, side)
            for friend in stage.players
            if friend.team == player.team and friend.holds_ground
        )

    def _is_clear_for(self, stage: Stage, distance: int) -> bool:
        reach, _ = self.flight(stage, distance)
        return reach >= distance

    def _farthest(self, stage: Stage) -> tuple[int, int]:
        """How far it would fly; and how far if another shell took that wall away first."""
        longest = _longest_flight(stage)
        reach, struck = self.flight(stage, longest)
        if not CRUMBLES[struck] and not ARMOURED[struck]:
            return reach, reach
        beyond = reach + CELL
        x, y = self.x + beyond * DX[self.way], self.y + beyond * DY[self.way]
        further, _ = stage.terrain.range_of(x, y, self.way, longest)
        return reach, beyond + further

    def _locate_foe(self, foe: Foe) -> tuple[float, float]:
        """Like `locate`, for the part of a large foe that is the easiest to hit."""
        ahead, aside = self.locate(*foe.centre)
        bulk = (foe.size - TILE) // 2
        if ahead > bulk:
            ahead -= bulk
        return ahead, aside - max(min(aside, bulk), -bulk)

    def ticks_to_hit(self, stage: Stage, foe: Foe) -> float | None:
        """When it would hit, if it would. The foe is taken to drive on until a wall stops it."""
        ahead, aside = self._locate_foe(foe)
        foes_speed = foe.pixels_a_tick(stage)
        turn = turn_between(self.way, foe.facing)
        gain = max(self.speed - foes_speed * ONWARD[turn], _LEAST_GAIN_ON_A_TANK)
        ticks = max(ahead - HIT_RANGE, 0) / gain
        if ahead < -HIT_RANGE or abs(aside) > HIT_RANGE + foes_speed * (ticks + _DRIFT_TICKS):
            return None
        if RIGHTWARD[turn]:
            aside = _miss_at_a_crossing(stage, foe, aside * RIGHTWARD[turn], ticks)
        if abs(aside) > HIT_RANGE:
            return None
        distance = int(ticks * self.speed) + _SHELL_LENGTH
        return ticks if self._is_clear_for(stage, distance) else None

    def ticks_to_meet(self, stage: Stage, shell: Shell) -> float | None:
        """When it would cancel that shell out, if it would."""
        ahead, aside = self.locate(shell.x + shell.dx, shell.y + shell.dy)
        turn = turn_between(self.way, shell.facing)
        gain = max(self.speed - shell.speed * ONWARD[turn], _LEAST_GAIN_ON_A_SHELL)
        ticks = max(ahead, 0) / gain
        miss = abs(aside + shell.speed * ticks * RIGHTWARD[turn])
        if ahead < -CANCEL_RANGE or miss > CANCEL_RANGE or ticks > _LONGEST_INTERCEPTION:
            return None
        distance = max(int(ticks * self.speed) - _SHELL_LENGTH, 1)
        return ticks if self._is_clear_for(stage, distance) else None

    def is_safe(self, stage: Stage, player: Player, sure_within: float | None = None) -> bool:
        """Whether it cannot reach the base, its wall, a partner or a barrel that is too near.

        `sure_within` is the distance within which something cannot fail to stop it.
        """
        if sure_within is None:
            rest_of_the_way = self.after_a_bounce(stage)
            if rest_of_the_way and not rest_of_the_way.is_safe(stage, player):
                return False
            if self.blows_up_a_friend(stage, player):
                return False
        if stage.rules.careful_shells and not stage.rules.partners_stun:
            return True
        reach, at_worst = self._farthest(stage)
        bases = stage.bases_of(player.team)
        if bases and self._endangers(stage, player, bases[0], (reach, at_worst), sure_within):
            return False
        if not stage.rules.partners_stun:
            return True
        partners = [
            each for each in stage.players if each.team == player.team and each is not player
        ]
        return not any(self._could_hit(stage, partner, at_worst) for partner in partners)

    def _endangers(
        self,
        stage: Stage,
        player: Player,
        base: Base,
        farthest: tuple[int, int],
        sure_within: float | None,
    ) -> bool:
        ahead, aside = self.locate(*base.centre)
        if abs(aside) > HIT_RANGE or ahead <= 0:
            return False
        reach, at_worst = farthest
        could_reach_the_eagle = at_worst >= ahead - HIT_RANGE
        is_stopped_first = sure_within is not None and sure_within < ahead - HIT_RANGE
        if is_stopped_first:
            return could_reach_the_eagle and _target_could_vanish(stage, player)
        return could_reach_the_eagle or reach >= ahead - _TO_THE_WALL

    def _could_hit(self, stage: Stage, partner: Player, reach: int) -> bool:
        if partner.career.lives <= 0:
            return False
        if partner.holds_ground:
            x, y = partner.x, partner.y
        else:  # they may appear while it flies
            column, row = stage.places[partner.seat]
            x, y = column * CELL, row * CELL
        ahead, aside = self.locate(x + HALF_TILE, y + HALF_TILE)
        ticks = (min(ahead, reach) + _PARTNER_MARGIN_AHEAD) / self.speed
        stray = HIT_RANGE + _PARTNER_MARGIN_ASIDE + ticks * sum(partner.pace) / PACE_TICKS
        return abs(aside) <= stray and -_PARTNER_MARGIN_BEHIND <= ahead <= reach + stray


def _miss_at_a_crossing(stage: Stage, foe: Foe, past_the_line: float, ticks: float) -> float:
    """By how many pixels a shell would miss a foe that is driving across its line."""
    speed = foe.pixels_a_tick(stage)
    most = int(speed * (ticks + _PASSING_TICKS[-1] + 1)) + 1
    room = room_ahead(stage, foe.x, foe.y, foe.facing, most)
    miss = min(abs(past_the_line + min(speed * (ticks + late), room)) for late in _PASSING_TICKS)
    return miss + 1 if ticks > _SURE_LEAD_TICKS else miss


def _target_could_vanish(stage: Stage, player: Player) -> bool:
    """Whether a partner, another of the player's shells or a grenade could get there first."""
    has_a_shell_out = any(shell.slot == player.slot for shell in stage.shells)
    item = stage.power_up
    grenade_is_out = item is not None and "blast" in stage.rules.power_ups[item.kind].effects
    return len(stage.players) > 1 or has_a_shell_out or grenade_is_out
