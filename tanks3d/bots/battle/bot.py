"""The order of the bot's concerns: the base, its own skin, a kill, and then getting somewhere."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, NamedTuple

from tanks3d.bots.battle import dangers, demolition, evasion
from tanks3d.bots.battle.evasion import HORIZON, Threat
from tanks3d.bots.battle.foes import Foe
from tanks3d.bots.battle.gunnery import Shot, after_turning, room_ahead
from tanks3d.bots.battle.navigation import Navigator
from tanks3d.bots.battle.search import Course
from tanks3d.bots.battle.senses import REACTIONS, Senses, Sight
from tanks3d.bots.battle.travel import Traveller
from tanks3d.bots.orders import Orders
from tanks3d.rules.battle.actors import LIVE, PACE_TICKS, Hazard, Peril, Player, Shell
from tanks3d.rules.battle.ground.terrain import CRUMBLES, EXPLOSIVE, SLIPPERY
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.boss_phases import is_entering
from tanks3d.rules.battle.systems.players import lender_for
from tanks3d.rules.battle.systems.shells import HIT_RANGE
from tanks3d.rules.buttons import (
    DX,
    DY,
    FACINGS,
    FIRE,
    IDLE,
    RESIGN,
    SECOND_FIRE,
    SHARE,
    STEER,
    Command,
    Facing,
    opposite,
)
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import BARREL, BASE, CELL, HALF_TILE

_DITHERING: Final = 0.06
"""The share of steps that it lets go by against rivals. Else equal bots repeat one duel."""
_FREE_HAND: Final = Orders()
_STAND_OR_DRIVE: Final = (None, *FACINGS)

# These are in ticks.
_LONGEST_FLIGHT: Final = 56
"""It takes no shot that would fly longer, unless the enemies are frozen."""
_LONGEST_FLIGHT_IN_A_FREEZE: Final = 360
_WARNING_TICKS: Final = 14
"""While reloading, it keeps away from guns that could hit it sooner than this."""
_DODGE_FROM: Final = 21
_TICKS_BETWEEN_TRICKS: Final = 3

# These are in pixels.
_NEARLY_IN_LINE: Final = 44
_MINE_SHOOTING_RANGE: Final = 10
_BRAKING_DISTANCE: Final = 3
_DIGGING_RANGE: Final = 12
_BLASTING_RANGE: Final = 72
_SIEGE_RANGE: Final = 60
_CAREFUL_SIEGE_RANGE: Final = 104
"""How far it shoots at brick that shields a target: further, where no shell can do it harm."""


class Move(NamedTuple):
    way: Facing | None = None
    fire: bool = False


class BattleBot:
    def __init__(self, stage: Stage, seat: int, orders: Orders = _FREE_HAND) -> None:
        self._stage = stage
        self._seat = seat
        self._people = orders.people
        if stage.has_rivals:
            orders = Orders(reaction=REACTIONS[stage.rules.difficulty.name])
            self._whim = Random(seat + stage.seed * MOST_SEATS)
        else:
            self._whim = Random(seat)
        self._senses = Senses(stage, seat, orders.reaction)
        self._navigator = Navigator(stage, seat, orders.guards, self._whim)
        self._traveller = Traveller(stage, seat, self._navigator, self._whim)
        self._can_steer = False
        self._is_loaded = False
        """Both are for the present tick."""

    @property
    def _player(self) -> Player:
        return self._stage.players[self._seat]

    def command(self) -> Command:
        player = self._player
        sight = self._senses.look()
        gesture = self._gesture()
        if player.phase is not LIVE or gesture:
            return gesture & ~player.last_command  # a button must come up before it counts again
        if self._wants_to_skip():
            return FIRE
        on_ice = SLIPPERY[self._stage.terrain.at(*player.centre)]
        self._take_stock(on_ice)
        move = self._mind_the_ground(self._decide(sight), sight.hazards)
        if move == Move() and on_ice and player.slide:
            move = Move(opposite(player.facing))  # letting go would slide; rocking stays put
        return self._buttons_for(move)

    def _wants_to_skip(self) -> bool:
        """It keeps nobody waiting at a boss's entrance."""
        return not self._player.is_ready and any(map(is_entering, self._stage.enemies))

    def _gesture(self) -> Command:
        """When all the people are out, it lends one of them a life, or else gives up."""
        stage = self._stage
        people = [stage.players[seat] for seat in self._people]
        if not people or stage.has_rivals or any(person.career.lives for person in people):
            return IDLE
        return SHARE if lender_for(stage, people[0]) else RESIGN

    def _take_stock(self, on_ice: bool) -> None:
        stage = self._stage
        player = self._player
        is_skidding = on_ice and player.slide >= stage.rules.slide_locked_from
        self._can_steer = player.steps_on(stage.tick) > 0 and not player.stun and not is_skidding
        if stage.has_rivals and self._whim.random() < _DITHERING:
            self._can_steer = False
        main_guns = player.guns[: stage.power_of(player).shells]
        self._is_loaded = min(main_guns) <= stage.tick

    def _buttons_for(self, move: Move) -> Command:
        buttons = IDLE
        if move.way is not None and self._can_steer:
            buttons |= STEER[move.way]
        if move.fire:  # by taking the two fire buttons in turn, it can fire on every tick
            buttons |= SECOND_FIRE if self._player.last_command & FIRE else FIRE
        return buttons

    def _decide(self, sight: Sight) -> Move:
        stage = self._stage
        player = self._player
        rescue = self._save_the_base(sight.shells)
        if rescue:
            return rescue
        is_shielded = stage.ticks_left(player.shield) > HORIZON
        threats = [] if is_shielded else evasion.flying_threats(stage, player, sight.shells)
        wish = self._shoot_a_foe(sight.foes) or self._shoot_their_base()
        wish = wish or self._try_a_trick_shot(sight.foes)
        if not self._can_steer and not threats:
            return wish or Move()
        if wish is None:
            wish = self._follow(self._traveller.course(sight))
            if not self._is_loaded and not is_shielded:
                guns = evasion.loaded_guns(stage, player, sight.foes, _WARNING_TICKS)
                wish = self._keep_safe(wish, guns, HORIZON)
        return self._keep_safe(wish, threats, _DODGE_FROM)

    # Shooting

    def _shots(self) -> list[Shot]:
        """Those that it could fire on this tick."""
        if not self._is_loaded:
            return []
        ways = FACINGS if self._can_steer else (self._player.facing,)
        return [Shot.of(self._stage, self._player, way) for way in ways]

    def _fire(self, shot: Shot) -> Move:
        return Move(None if shot.way == self._player.facing else shot.way, fire=True)

    def _save_the_base(self, shells: Sequence[Shell]) -> Move | None:
        home = self._navigator.home
        if home is None:
            return None
        fatal = [shell for shell in shells if evasion.will_hit_base(self._stage, shell, home)]
        move = self._shoot_down(fatal)
        if move is None and home.hits == 1:
            return self._block(fatal)
        return move

    def _shoot_down(self, shells: Iterable[Shell]) -> Move | None:
        for shell in shells:
            for shot in self._shots():
                ticks = shot.ticks_to_meet(self._stage, shell)
                if ticks is None or ticks > HORIZON:
                    continue
                is_head_on = shell.facing == opposite(shot.way)
                sure_within = ticks * shot.speed if is_head_on else None
                if shot.is_safe(self._stage, self._player, sure_within):
                    return self._fire(shot)
        return None

    def _block(self, fatal: Sequence[Shell]) -> Move | None:
        """A life is cheaper than the base: get in the shell's way, if there is time."""
        for threat in evasion.flying_threats(self._stage, self._player, fatal):
            for way in _STAND_OR_DRIVE:
                if evasion.would_meet(self._stage, self._player, way, threat):
                    return Move(way)
        return None

    def _is_worth_aiming_at(self, foe: Foe) -> bool:
        off_line = min(abs(foe.x - self._player.x), abs(foe.y - self._player.y))
        return off_line < _NEARLY_IN_LINE and self._navigator.is_its_business(foe)

    def _shoot_a_foe(self, foes: Sequence[Foe]) -> Move | None:
        """The safe shot that would hit soonest, if there is one."""
        stage = self._stage
        targets = [foe for foe in foes if self._is_worth_aiming_at(foe)]
        best = None
        soonest = float(_LONGEST_FLIGHT_IN_A_FREEZE)
        for shot in self._shots() if targets else ():
            for foe in targets:
                ticks = shot.ticks_to_hit(stage, foe)
                if ticks is None or ticks >= soonest or shot.way in foe.deflects:
                    continue
                if ticks > _LONGEST_FLIGHT and not stage.freeze:
                    continue
                _, aside = shot.locate(*foe.centre)
                cannot_escape = abs(aside) + (ticks + 1) * foe.speed / PACE_TICKS <= HIT_RANGE
                sure_within = ticks * shot.speed if cannot_escape else None
                if shot.is_safe(stage, self._player, sure_within):
                    best = self._fire(shot)
                    soonest = ticks
        return best

    def _try_a_trick_shot(self, foes: Sequence[Foe]) -> Move | None:
        """Shoot a barrel that is beside a foe, or a foe that is round a reflector's corner."""
        stage = self._stage
        may_have_either = stage.systems or BARREL in stage.terrain.cells
        if not may_have_either or stage.tick % _TICKS_BETWEEN_TRICKS:
            return None
        for shot in self._shots():
            is_good = self._would_blow_up(shot, foes) or self._would_bank_into(shot, foes)
            if is_good and shot.is_safe(stage, self._player):
                return self._fire(shot)
        return None

    def _would_blow_up(self, shot: Shot, foes: Sequence[Foe]) -> bool:
        stage = self._stage
        blasts = shot.blasts(stage)
        if not blasts:
            return False
        reach, _ = shot.flight(stage, _LONGEST_FLIGHT * shot.speed)
        return any(demolition.would_catch(stage, blasts, foe, reach // shot.speed) for foe in foes)

    def _would_bank_into(self, shot: Shot, foes: Sequence[Foe]) -> bool:
        banked = shot.after_a_bounce(self._stage)
        if banked is None:
            return False
        distance, _ = shot.locate(banked.x, banked.y)
        ticks_to_bounce = distance / shot.speed
        for foe in foes:
            driven = int(foe.pixels_a_tick(self._stage) * ticks_to_bounce)
            driven = room_ahead(self._stage, foe.x, foe.y, foe.facing, driven)
            by_then = foe.moved(driven * DX[foe.facing], driven * DY[foe.facing])
            ticks = banked.ticks_to_hit(self._stage, by_then)
            if ticks is not None and ticks <= _LONGEST_FLIGHT and banked.way not in foe.deflects:
                return True
        return False

    def _shoot_their_base(self) -> Move | None:
        base = self._navigator.base_to_destroy
        if base is None:
            return None
        for shot in self._shots():
            ahead, aside = shot.locate(*base.centre)
            if abs(aside) <= HALF_TILE and 0 < ahead < _LONGEST_FLIGHT * shot.speed:
                _, struck = shot.flight(self._stage, int(ahead))
                if struck == BASE:
                    return self._fire(shot)
        return None

    # Driving

    def _follow(self, course: Course) -> Move:
        if course.way is None:
            return Move()
        if course.is_rough:
            blasting = self._blast_a_way(course.way)
            if blasting:
                return blasting
        is_in_position = course.arrived and course.way == self._player.facing
        return Move(None if is_in_position else course.way, self._should_dig(course.way, course))

    def _blast_a_way(self, way: Facing) -> Move | None:
        """With barrels ahead, back out of their reach and shoot them. If cornered, shoot anyway."""
        stage = self._stage
        player = self._player
        shot = Shot.of(stage, player, way)
        _, struck = shot.flight(stage, _BLASTING_RANGE)
        if not EXPLOSIVE[struck]:
            return None
        back = opposite(way)
        can_back_off = room_ahead(stage, *after_turning(stage, player, back), back, CELL, player)
        if can_back_off and shot.blows_up_a_friend(stage, player):
            return Move(back)
        if self._is_loaded and (self._can_steer or way == player.facing):
            return self._fire(shot)
        return Move()

    def _should_dig(self, way: Facing, course: Course) -> bool:
        """Whether to shoot at brick: that which blocks the way or, once there, the target."""
        stage = self._stage
        player = self._player
        if not self._is_loaded or not (self._can_steer or way == player.facing):
            return False
        shot = Shot.of(stage, player, way)
        if course.arrived:
            most = _CAREFUL_SIEGE_RANGE if stage.rules.careful_shells else _SIEGE_RANGE
            _, struck = shot.flight(stage, most)
            return CRUMBLES[struck] and shot.is_safe(stage, player)
        reach, struck = shot.flight(stage, _DIGGING_RANGE)
        if not CRUMBLES[struck] or EXPLOSIVE[struck]:
            return False
        is_blocked = room_ahead(stage, *after_turning(stage, player, way), way, CELL) < CELL
        return is_blocked and shot.is_safe(stage, player, sure_within=reach)

    def _keep_safe(self, wish: Move, threats: Sequence[Threat], patience: float) -> Move:
        """The wish, unless a threat would then hit within `patience` ticks."""
        stage = self._stage
        player = self._player
        if wish.fire:
            threats = self._left_after_firing(wish, threats)
            patience = HORIZON  # it will have no shell left to defend itself with
        if not threats:
            return wish
        if evasion.safest_drive(stage, player, wish.way, threats).ticks_to_hit >= patience:
            return wish
        drives = {way: evasion.safest_drive(stage, player, way, threats) for way in _STAND_OR_DRIVE}
        if drives[None].ticks_to_hit < HORIZON:
            coming = [each for each in threats if evasion.would_meet(stage, player, None, each)]
            move = self._shoot_down(threat.shell for threat in coming if threat.shell)
            if move:
                return move

        def merit(way: Facing | None) -> tuple[float, int, bool]:
            return drives[way].ticks_to_hit, -drives[way].length, way == player.facing

        way = max(drives, key=merit)
        can_still_fire = wish.way is None and way in (None, player.facing)
        return Move(way, wish.fire and can_still_fire)

    def _left_after_firing(self, move: Move, threats: Sequence[Threat]) -> list[Threat]:
        """The threats that its own shell would not cancel out."""
        way = self._player.facing if move.way is None else move.way
        shot = Shot.of(self._stage, self._player, way)
        return [
            threat
            for threat in threats
            if threat.shell is None or shot.ticks_to_meet(self._stage, threat.shell) is None
        ]

    def _mind_the_ground(self, wish: Move, hazards: Sequence[Hazard]) -> Move:
        """Get off marked ground, stop short of it, and shoot a mine that is in the way."""
        stage = self._stage
        player = self._player
        if not hazards:
            return wish
        way_out = dangers.way_out(stage, self._navigator.grid, player, hazards)
        if way_out is not None:
            can_still_fire = way_out == player.facing and wish.way in (None, way_out)
            return Move(way_out, wish.fire and can_still_fire)
        if wish.way is None or wish.fire:
            return wish
        ahead = dangers.in_the_way(stage, player, wish.way, hazards, _MINE_SHOOTING_RANGE)
        shoots = (
            ahead is not None
            and ahead.kind is Peril.MINE
            and self._is_loaded
            and Shot.of(stage, player, wish.way).is_safe(stage, player)
        )
        stops = wish.way == player.facing and dangers.in_the_way(
            stage, player, wish.way, hazards, _BRAKING_DISTANCE
        )
        return Move(None if stops else wish.way, shoots)
