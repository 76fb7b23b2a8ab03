"""The order of the bot's concerns: the base, its own skin, a kill, and then getting somewhere."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, NamedTuple

from tanks3d.bots.battle import dangers, evasion
from tanks3d.bots.battle.evasion import HORIZON, Threat
from tanks3d.bots.battle.gunnery import HIT_RANGE, Shot, after_turning, on_the_grid, room_ahead
from tanks3d.bots.battle.navigation import Course, Navigator
from tanks3d.bots.battle.senses import REACTIONS, Senses, Sight
from tanks3d.bots.orders import Orders
from tanks3d.rules.battle.actors import LIVE, Enemy, Hazard, Peril, Player, Shell
from tanks3d.rules.battle.ground.terrain import CRUMBLES, SLIPPERY
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.damage import deflects
from tanks3d.rules.battle.systems.players import lender_for
from tanks3d.rules.buttons import FIRE, IDLE, RESIGN, SECOND_FIRE, SHARE, STEER, Command, Facing
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import BASE, HALF_TILE

_REPLAN_TICKS: Final = 10
_TURNS: Final = 5
"""Not four, or one seat's turn would always fall on the tick on which a tank cannot steer."""
_STUCK_TICKS: Final = 150
_PATIENCE: Final = 900
"""Ticks without a kill, after which it stops guarding and goes after whatever is left."""
_LONGEST_FLIGHT: Final = 56
_REACTION_TICKS: Final = 14
_DODGE_FROM: Final = 21
_DITHERING: Final = 0.06
"""The share of steps that it lets go by against rivals. Else equal bots repeat one duel."""
_FREE_HAND: Final = Orders()


class Move(NamedTuple):
    way: Facing | None = None
    fire: bool = False


class BattleBot:
    def __init__(self, stage: Stage, seat: int, orders: Orders = _FREE_HAND) -> None:
        self._stage, self._seat, self._people = stage, seat, orders.people
        reaction = REACTIONS[stage.rules.difficulty.name] if stage.has_rivals else orders.reaction
        self._senses = Senses(stage, seat, reaction)
        self._whim = Random(seat + stage.seed * MOST_SEATS * stage.has_rivals)
        self._navigator = Navigator(stage, seat, orders.guards and not stage.has_rivals, self._whim)
        self._course, self._planned_node, self._replan_at = Course(None), -1, 0
        self._progress: tuple[object, int] = (None, 0)
        self._wander_until, self._kills, self._patient_until = 0, -1, 0
        self._can_steer = self._loaded = False

    @property
    def _player(self) -> Player:
        return self._stage.players[self._seat]

    def command(self) -> Command:
        stage, player = self._stage, self._player
        sight, gesture = self._senses.look(), self._gesture()
        if player.phase is not LIVE or gesture:
            return gesture & ~player.last_command
        on_ice = SLIPPERY[stage.terrain.at(*player.centre)]
        skidding = on_ice and player.slide >= stage.rules.slide_locked_from
        self._can_steer = bool(player.pace[stage.tick & 7]) and not player.stun and not skidding
        if stage.has_rivals and self._whim.random() < _DITHERING:
            self._can_steer = False
        guns = player.guns[: stage.power_of(player).shells]
        self._loaded = min(guns) <= stage.tick
        way, fire = self._mind_the_ground(self._decide(sight), sight.hazards)
        if way is None and on_ice and player.slide and not fire:
            way = player.facing ^ 2  # letting go would slide; rocking back and forth stays put
        trigger = SECOND_FIRE if player.last_command & FIRE else FIRE
        return (STEER[way] if way is not None and self._can_steer else IDLE) | trigger * fire

    def _gesture(self) -> Command:
        """When all the people are out, it lends one of them a life, or else gives up."""
        stage = self._stage
        out = [stage.players[seat] for seat in self._people if not stage.players[seat].career.lives]
        if not out or len(out) < len(self._people) or stage.has_rivals:
            return IDLE
        return SHARE if lender_for(stage, out[0]) else RESIGN

    def _mind_the_ground(self, wish: Move, hazards: Sequence[Hazard]) -> Move:
        stage, player = self._stage, self._player
        if not hazards:
            return wish
        if (way := dangers.way_out(stage, self._navigator.grid, player, hazards)) is not None:
            return Move(way, wish.fire and way == player.facing and wish.way in (None, way))
        if wish.way is None or wish.fire:
            return wish
        ahead = dangers.in_the_way(stage, player, wish.way, hazards, 10)
        shoot = ahead is not None and ahead.kind is Peril.MINE and self._loaded
        shoot = shoot and Shot.of(stage, player, wish.way).is_safe(stage, player)
        stop = wish.way == player.facing and dangers.in_the_way(stage, player, wish.way, hazards, 3)
        return Move(None if stop else wish.way, shoot)

    def _decide(self, sight: Sight) -> Move:
        stage, player, enemies, home = self._stage, self._player, sight.foes, self._navigator.home
        fatal = [shell for shell in sight.shells if home and evasion.base_bound(stage, shell, home)]
        last_hit = home is not None and home.hits == 1
        if fatal and (move := self._shoot_down(fatal) or (last_hit and self._block(fatal))):
            return move
        shielded = stage.ticks_left(player.shield) > HORIZON
        threats = [] if shielded else evasion.flying_threats(stage, player, sight.shells)
        wish = self._attack(enemies) or self._besiege()
        if not self._can_steer and not threats:
            return wish or Move()
        if not wish:
            wish = self._travel(sight)
            if not self._loaded and not shielded:
                guns = evasion.loaded_guns(stage, player, enemies, _REACTION_TICKS)
                wish = self._keep_safe(wish, guns, HORIZON) if guns else wish
        return self._keep_safe(wish, threats, _DODGE_FROM) if threats else wish

    def _shots(self) -> list[Shot]:
        ways = range(4) if self._can_steer else [self._player.facing]
        return [Shot.of(self._stage, self._player, way) for way in ways if self._loaded]

    def _fire(self, shot: Shot) -> Move:
        return Move(None if shot.way == self._player.facing else shot.way, fire=True)

    def _shoot_down(self, shells: Iterable[Shell]) -> Move | None:
        for shell in shells:
            for shot in self._shots():
                ticks = shot.ticks_to_meet(self._stage, shell)
                if ticks is not None and ticks <= HORIZON:
                    sure = ticks * shot.speed if shell.facing == shot.way ^ 2 else None
                    if shot.is_safe(self._stage, self._player, sure):
                        return self._fire(shot)
        return None

    def _block(self, fatal: Sequence[Shell]) -> Move | None:
        """A life is cheaper than the base: get in the shell's way, if there is time."""
        for threat in evasion.flying_threats(self._stage, self._player, fatal):
            for way in (None, *range(4)):
                if evasion.would_meet(self._stage, self._player, way, threat):
                    return Move(way)
        return None

    def _attack(self, enemies: Sequence[Enemy]) -> Move | None:
        stage, player = self._stage, self._player
        near = [e for e in enemies if min(abs(e.x - player.x), abs(e.y - player.y)) < 44]
        near, pierce = (
            list(filter(self._navigator.is_its_business, near)),
            stage.kits[self._seat].pierce,
        )
        best, soonest = None, float(HORIZON * 9)
        for shot in self._shots() if near else ():
            for enemy in near:
                ticks = shot.ticks_to_hit(stage, enemy)
                if ticks is None or ticks >= soonest or deflects(stage, enemy, shot.way, pierce):
                    continue
                if ticks > _LONGEST_FLIGHT and not stage.freeze:
                    continue
                aside = abs(shot.locate(*enemy.centre)[1])
                sure = aside + (ticks + 1) * sum(enemy.pace) / 8 <= HIT_RANGE
                if shot.is_safe(stage, player, ticks * shot.speed if sure else None):
                    best, soonest = self._fire(shot), ticks
        return best

    def _besiege(self) -> Move | None:
        if not (prize := self._navigator.prize):
            return None
        for shot in self._shots():
            ahead, aside = shot.locate(*prize.centre)
            in_line = abs(aside) <= HALF_TILE and 0 < ahead < _LONGEST_FLIGHT * shot.speed
            if in_line and self._stage.terrain.range_of(*shot[:3], int(ahead))[1] == BASE:
                return self._fire(shot)
        return None

    def _travel(self, sight: Sight) -> Move:
        stage, player = self._stage, self._player
        node = self._navigator.grid.node(*on_the_grid(stage, player))
        due = node != self._planned_node or stage.tick >= self._replan_at
        # In a large company the bots take turns, so that no tick has all their planning.
        its_turn = len(stage.players) < 3 or stage.tick % _TURNS == self._seat
        if due and its_turn and stage.tick >= self._wander_until:
            self._course = self._navigator.course(sight, stage.tick < self._patient_until)
            self._planned_node, self._replan_at = node, stage.tick + _REPLAN_TICKS
        if stage.enemies_gone != self._kills:
            self._kills, self._patient_until = stage.enemies_gone, stage.tick + _PATIENCE
        if (progress := (player.x >> 4, player.y >> 4, player.career.score)) != self._progress[0]:
            self._progress = progress, stage.tick
        elif stage.tick > self._progress[1] + _STUCK_TICKS * 2 and self._is_restless(sight):
            self._course, self._wander_until = Course(self._whim.randrange(4)), stage.tick + 40
            self._progress = progress, stage.tick - _STUCK_TICKS
        return self._follow(self._course)

    def _is_restless(self, sight: Sight) -> bool:
        return any(map(self._navigator.is_its_business, sight.foes))

    def _follow(self, course: Course) -> Move:
        stage, player, (way, arrived) = self._stage, self._player, course
        if way is None:
            return Move()
        shot, (x, y) = Shot.of(stage, player, way), after_turning(stage, player, way)
        farthest = 104 if stage.rules.careful_shells else 60
        reach, struck = stage.terrain.range_of(shot.x, shot.y, way, farthest if arrived else 12)
        aimed = self._can_steer or way == player.facing
        dig = (
            CRUMBLES[struck]
            and self._loaded
            and aimed
            and (arrived or room_ahead(stage, x, y, way, 8) < 8)
        )
        dig = dig and shot.is_safe(stage, player, reach if not arrived else None)
        return Move(None if arrived and way == player.facing else way, dig)

    def _keep_safe(self, wish: Move, threats: Sequence[Threat], patience: float) -> Move:
        stage, player = self._stage, self._player
        if wish.fire:  # that shell may itself clear the danger
            shot = Shot.of(stage, player, player.facing if wish.way is None else wish.way)
            threats = [
                t for t in threats if not t.shell or shot.ticks_to_meet(stage, t.shell) is None
            ]
            if not threats:
                return wish
        if evasion.time_to_hit(stage, player, wish.way, threats)[0] >= (
            HORIZON if wish.fire else patience
        ):
            return wish
        options = {
            way: evasion.time_to_hit(stage, player, way, threats) for way in (None, *range(4))
        }
        if options[None][0] < HORIZON:
            coming = [
                t.shell for t in threats if t.shell and evasion.would_meet(stage, player, None, t)
            ]
            if move := self._shoot_down(coming):
                return move
        way = max(
            options, key=lambda way: (options[way][0], -options[way][1], way == player.facing)
        )
        return Move(way, wish.fire and wish.way is None and way in (None, player.facing))
