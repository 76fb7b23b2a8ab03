"""One stage in play: how it is set up, and the order of work in a tick."""

from collections.abc import Mapping, Sequence
from typing import Final

from tanks3d.rules.battle import snapshot_checks, snapshots
from tanks3d.rules.battle.actors import (
    APPEARING,
    ARMY,
    LIVE,
    PACE_TICKS,
    Base,
    Career,
    Enemy,
    Player,
    Tally,
    pace,
    slow_pace,
)
from tanks3d.rules.battle.data import scaling
from tanks3d.rules.battle.data.rosters import HARDEST_STAGE, roster_of
from tanks3d.rules.battle.data.tables import BEAT, CLASSIC, Rules
from tanks3d.rules.battle.data.twists import NO_TWIST, Twist
from tanks3d.rules.battle.data.upgrades import StartingTank
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.goals.goal import Goal
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.battle.ground.places import places_by_team, starting_places
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.ground.traffic import Traffic
from tanks3d.rules.battle.snapshots import Snapshot
from tanks3d.rules.battle.systems import (
    arena_changes,
    attacks,
    effects,
    enemies,
    hazards,
    lottery,
    players,
    power_ups,
    shells,
    terrain_systems,
    twists,
    upgrades,
)
from tanks3d.rules.battle.systems.kit import system as kit_system
from tanks3d.rules.battle.world import System, World
from tanks3d.rules.buttons import IDLE, TICKS_PER_SECOND, Command
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import LATEST_EDITION, MOST_SEATS
from tanks3d.rules.level import Level

_FIRST_ENEMY_SLOT: Final = 2
"""As in the original. The third and fourth players' slots come after the enemies'."""
_CALMEST_TEMPER: Final = 900
"""With a temper much above this, enemies would never come for the base."""
_NO_BUTTONS: Final = (IDLE,) * MOST_SEATS
_X_WEIGHT: Final = 7
"""In the checksum, so that a step across differs from a step down."""


class Stage(World):
    """A level being played.

    `careers` has one entry per seat, and is updated in place. The `goal` is the level's unless one
    is given. A `practice` stage is endless, has no enemies, and starts with its players live.
    `tanks` are those that the careers can name.
    """

    __slots__ = ()
    goal: Goal

    def __init__(
        self,
        level: Level,
        careers: Sequence[Career],
        *,
        number: int = 1,
        seed: int = 0,
        rules: Rules = CLASSIC,
        goal: Goal | None = None,
        twist: Twist = NO_TWIST,
        practice: bool = False,
        endless: bool = False,
        temper: int | None = None,
        tanks: Mapping[str, StartingTank] | None = None,
    ) -> None:
        super().__init__()
        self.level = level
        self.number = number
        self.rules = scaling.at_difficulty(rules)
        self.twist = twist
        self.edition = LATEST_EDITION
        self.goal = goal or goal_of(level)
        self.endless = endless or practice
        self.seed = seed
        self.dice = Dice(seed)
        self.events = []
        self.terrain = Terrain(level, self.goal.eagles(level))
        self.traffic = Traffic(self.terrain)

        seated = len([career for career in careers if not career.away])
        self._draw_up_roster(seated, practice)
        self._set_enemy_timing(seated, temper)
        self._make_enemy_slots(seated)
        self._seat_players(careers, tanks or {})
        self._raise_bases()
        self.tanks = {tank.slot: tank for tank in (*self.players, *self.enemies)}
        self.par = self._par()
        self.systems = tuple(self._systems_needed())
        if not self.endless:
            self.goal.prepare(self)
        self._bring_players_on(at_once=practice)

    def _draw_up_roster(self, seated: int, practice: bool) -> None:
        has_enemies = not practice and not self.goal.is_arena
        roster = roster_of(self.level, self.number) if has_enemies else ()
        carriers = self.level.carriers
        self.roster, self.carriers = scaling.roster_for(self.rules, seated, roster, carriers)
        if self.rules.lottery.used:
            lottery.draw_roster(self)

    def _set_enemy_timing(self, seated: int, temper: int | None) -> None:
        """In the original, one number is both the time between enemies and their temper."""
        rules = self.rules
        if rules.lottery.used:
            usual = lottery.draw_interval(self)
        else:
            cut = rules.spawn_interval_cut_per_stage * min(self.number, HARDEST_STAGE)
            usual = max(scaling.alone_or_together(rules.spawn_interval, seated) - cut, 0)
        interval = usual if self.level.spawn_interval is None else self.level.spawn_interval
        interval = interval * self.twist.interval_percent // 100
        self.spawn_interval = scaling.interval_for(rules, seated, interval)
        if temper is None:
            temper = usual
        scaled = temper * rules.difficulty.roaming_percent // 100
        self.temper = min(scaled, max(temper, _CALMEST_TEMPER))

    def _make_enemy_slots(self, seated: int) -> None:
        rules = self.rules
        volleys = any("volley" in rules.enemies[kind].attacks for kind in set(self.roster))
        guns = attacks.GUNS if volleys else 1
        at_once = scaling.crowd_for(rules, seated, self.level)
        at_once = max(at_once * self.twist.crowd_percent // 100, 1)
        slots = reversed(range(_FIRST_ENEMY_SLOT, _FIRST_ENEMY_SLOT + at_once))
        self.enemies = [Enemy(slot, slow_pace(slot), [0] * guns) for slot in slots]
        ai = rules.ai
        self.has_tactics = any((ai.dodge_percent, ai.aim_percent, ai.hunt_percent))

    def _seat_players(self, careers: Sequence[Career], tanks: Mapping[str, StartingTank]) -> None:
        teams = [career.team for career in careers]
        self.has_rivals = len(set(teams)) > 1
        eagles = self.goal.eagles(self.level)
        if self.goal.has_teams:
            self.places = places_by_team(self.level, eagles, teams)
        else:
            self.places = starting_places(self.level, eagles, len(careers))
        self.kits = []
        for career in careers:
            tank = tanks.get(career.tank, upgrades.USUAL_TANK)
            self.kits.append(upgrades.kit_of(self.rules, career.upgrades, tank))
        self.powers = [upgrades.powers_with(self.rules, kit) for kit in self.kits]
        for seat, career in enumerate(careers):
            player = self._new_player(seat, career)
            self.set_stars(player, career.stars)
            self.players.append(player)

    def _new_player(self, seat: int, career: Career) -> Player:
        kit = self.kits[seat]
        main_guns = max(power.shells for power in self.powers[seat])
        side_guns = len(players.SIDE_GUNS[: kit.side_guns])
        return Player(
            slot=seat if seat < _FIRST_ENEMY_SLOT else seat + len(self.enemies),
            pace=pace(self.powers[seat][career.stars].speed),
            guns=[0] * (main_guns + side_guns),
            team=career.team,
            seat=seat,
            career=career,
            tally=Tally(career.score),
            plates=kit.plates + self.rules.difficulty.plates,
        )

    def _raise_bases(self) -> None:
        for team, spot in enumerate(self.goal.eagles(self.level), 1):
            owners = [player for player in self.players if player.team == team]
            if owners:
                hits = upgrades.base_hits(self.rules, [self.kits[each.seat] for each in owners])
                self.bases.append(Base(team, spot, hits=hits, most_hits=hits))
            else:
                hits = self.rules.enemy_base_hits
                self.bases.append(Base(ARMY, spot, hits=hits, most_hits=hits))

    def _par(self) -> int:
        if self.level.par is not None:
            return self.level.par * TICKS_PER_SECOND
        return self.goal.par_ticks(self)

    def _systems_needed(self) -> list[System]:
        """A stage runs only those that it needs, and a classic one has none."""
        kinds = [self.rules.enemies[kind] for kind in set(self.roster)]
        upgraded = any(player.career.has_a_kit for player in self.players)
        systems: list[System] = []
        if upgraded:
            systems.append(kit_system.run)
        if upgraded or any(kind.attacks or kind.boss for kind in kinds):
            systems.append(attacks.run)  # it also wakes the enemies that an upgrade has dazed
        if self.level.later_maps:
            systems.append(arena_changes.run)
        systems += terrain_systems.needed_by(self.level)
        if not self.endless:
            systems += self.goal.systems()
            systems += twists.needed_by(self.twist)
        return systems

    def _bring_players_on(self, at_once: bool) -> None:
        for player in self.players:
            if player.career.lives:
                players.enter(self, player)
            if at_once and player.phase is APPEARING:
                player.phase = LIVE
                player.countdown = 0

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Play one tick, given a command for each seat, and return what happened in it."""
        tick = self.tick
        self.events = []
        if tick >= self.buttons_dead_at:
            commands = _NO_BUTTONS
        in_turn = self.dice.shuffled(self.players) if self.has_rivals else self.players[::-1]
        for player in in_turn:
            if player.pace[tick % PACE_TICKS] and player.phase is LIVE:
                players.steer(self, player, commands[player.seat])
        if self.freeze and tick % BEAT == 0:
            self.freeze -= 1
        enemies.act(self)
        for player in in_turn:
            players.act(self, player, commands[player.seat])
        if tick % effects.TIMER_TICKS == 0:
            effects.run_timers(self)
        if tick >= self.next_spawn and self.enemies_sent < len(self.roster):
            enemies.spawn(self)
        if self.shells:
            shells.fly(self)
        if self.power_up:
            power_ups.collect(self, self.power_up, in_turn)
        if self.hazards:
            hazards.run(self)
        for system in self.systems:
            system(self)
        if tick == self.ends_at:
            players.reward_most_kills(self)
        self.tick = tick + 1
        return self.events

    @property
    def over(self) -> bool:
        return self.tick > self.ends_at

    @property
    def ticks_taken(self) -> int:
        won_at = self.ends_at - self.rules.after_win_ticks
        return min(self.tick, won_at + 1)

    @property
    def scores(self) -> list[int]:
        return [player.career.score for player in self.players]

    def snapshot(self) -> Snapshot:
        return snapshots.take(self)

    def accepts(self, snapshot: Snapshot) -> bool:
        return snapshot_checks.fits(self, snapshot) and self.goal.accepts(self, snapshot.state)

    def restore(self, snapshot: Snapshot) -> None:
        """Tanks, shells and bases are replaced, so whoever watches must find them by number."""
        snapshots.put_back(self, snapshot)

    def facts(self) -> dict[str, object]:
        return snapshots.facts(self)

    def checksum(self) -> list[int]:
        tanks = sum(
            (tank.x * _X_WEIGHT + tank.y) * (tank.slot + 1) + tank.facing
            for tank in self.tanks.values()
        )
        flying = sum(shell.x + shell.y for shell in self.shells)
        return [tanks, flying, *self.scores]
