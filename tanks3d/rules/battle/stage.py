"""One stage in play: how it is set up, and the order of work in a tick."""

from collections.abc import Callable, Iterator, Sequence

from tanks3d.rules.battle import snapshots
from tanks3d.rules.battle.actors import (
    APPEARING,
    ARMY,
    LIVE,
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
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.ground.places import starting_places
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.ground.traffic import Traffic
from tanks3d.rules.battle.snapshots import Snapshot
from tanks3d.rules.battle.systems import (
    attacks,
    effects,
    enemies,
    hazards,
    lottery,
    players,
    power_ups,
    shells,
    terrain_systems,
    upgrades,
)
from tanks3d.rules.battle.systems.goals import GOALS, NEVER_ENDING, Goal
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import AMONG_PLAYERS, Level

_FIRST_ENEMY_SLOT = 2
"""As in the original. The third and fourth players' slots come after the enemies'."""
_CALMEST = 900
"""With a temper much above this, enemies would never come for the base."""


class Stage(World):
    """`careers` has one entry per seat, and is updated in place.

    A `practice` stage has no enemies and no end, and its players are live from the first tick.
    """

    __slots__ = ()

    def __init__(
        self,
        level: Level,
        careers: Sequence[Career],
        *,
        number: int = 1,
        seed: int = 0,
        rules: Rules = CLASSIC,
        practice: bool = False,
        goal: Goal | None = None,
        temper: int | None = None,
    ) -> None:
        super().__init__()
        self.level, self.rules, self.number = level, scaling.at_difficulty(rules), number
        goal = NEVER_ENDING if practice else goal or GOALS[level.goal]
        self.seed, self.dice, self.events = seed, Dice(seed), []
        self.terrain = Terrain(level)
        self.traffic = Traffic(self.terrain)
        self._muster_enemies(sum(not career.away for career in careers), practice, temper)
        self._seat_players(careers)
        self._raise_bases()
        self.tanks = {tank.slot: tank for tank in (*self.players, *self.enemies)}
        self.objective, self.systems = goal.judge, (*self._systems_needed(), *goal.systems)
        goal.prepare(self)
        for player in self.players:
            if player.career.lives:
                players.enter(self, player)
                if practice and player.phase is APPEARING:
                    player.phase, player.countdown = LIVE, 0

    def _muster_enemies(self, company: int, practice: bool, temper: int | None) -> None:
        rules, level, ai = self.rules, self.level, self.rules.ai
        roster = () if practice or level.goal in AMONG_PLAYERS else roster_of(level, self.number)
        self.roster, self.carriers = scaling.roster_for(rules, company, roster, level.carriers)
        cut = rules.spawn_interval_cut_per_stage * min(self.number, HARDEST_STAGE)
        self.temper = max(rules.spawn_interval[company > 1] - cut, 0)
        if rules.lottery.used:
            lottery.draw_stage(self)
        interval = self.temper if level.spawn_interval is None else level.spawn_interval
        self.spawn_interval = scaling.interval_for(rules, company, interval)
        temper = self.temper if temper is None else temper
        self.temper = min(temper * rules.difficulty.roaming_percent // 100, max(temper, _CALMEST))
        volleys = any("volley" in rules.enemies[kind].attacks for kind in set(self.roster))
        slots = range(scaling.crowd_for(rules, company, level) + 1, _FIRST_ENEMY_SLOT - 1, -1)
        guns = [0] * (attacks.GUNS if volleys else 1)
        self.enemies = [Enemy(slot, slow_pace(slot), guns[:]) for slot in slots]
        self.has_tactics = any((ai.dodge_percent, ai.aim_percent, ai.hunt_percent))

    def _seat_players(self, careers: Sequence[Career]) -> None:
        rules, teams = self.rules, [career.team for career in careers]
        self.places, self.has_rivals = starting_places(self.level, teams), len(set(teams)) > 1
        self.kits = [upgrades.kit_of(rules, career.upgrades) for career in careers]
        self.powers = [tuple(upgrades.powered(s, kit) for s in rules.stars) for kit in self.kits]
        for seat, (career, kit) in enumerate(zip(careers, self.kits, strict=True)):
            guns = max(star.shells for star in self.powers[seat])
            player = Player(
                slot=seat if seat < _FIRST_ENEMY_SLOT else seat + len(self.enemies),
                pace=pace(self.powers[seat][career.stars].speed),
                guns=[0] * (guns + len(players.SIDE_GUNS[: kit.side_guns])),
                team=career.team,
                seat=seat,
                career=career,
                tally=Tally(career.score),
                plates=kit.plates + rules.difficulty.plates,
            )
            self.set_stars(player, career.stars)
            self.players.append(player)

    def _raise_bases(self) -> None:
        for team, spot in enumerate(self.level.bases, 1):
            masons = [self.kits[p.seat].masons for p in self.players if p.team == team]
            hits = self.rules.base_hits + max(masons) if masons else self.rules.enemy_base_hits
            self.bases.append(Base(team if masons else ARMY, spot, hits=hits, most_hits=hits))

    def _systems_needed(self) -> Iterator[Callable[[World], None]]:
        yield from terrain_systems.needed_by(self.level)
        kinds = [self.rules.enemies[kind] for kind in set(self.roster)]
        upgraded = any(player.career.upgrades for player in self.players)
        if upgraded:
            yield upgrades.run
        if upgraded or any(kind.attacks or kind.boss for kind in kinds):
            yield attacks.run

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Play one tick, given a command for each seat, and return what happened in it."""
        tick = self.tick
        self.events = []
        if tick >= self.buttons_dead_at:
            commands = (IDLE,) * MOST_SEATS
        in_turn = self.dice.shuffled(self.players) if self.has_rivals else self.players[::-1]
        for player in in_turn:
            if player.pace[tick & 7] and player.phase is LIVE:
                players.steer(self, player, commands[player.seat])
        if self.freeze and not tick % BEAT:
            self.freeze -= 1
        enemies.act(self)
        for player in in_turn:
            players.act(self, player, commands[player.seat])
        if not tick & 15:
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
        return min(self.tick, self.ends_at - self.rules.after_win_ticks + 1)

    @property
    def scores(self) -> list[int]:
        return [player.career.score for player in self.players]

    def snapshot(self) -> Snapshot:
        return snapshots.take(self)

    def accepts(self, snapshot: Snapshot) -> bool:
        return snapshots.fits(self, snapshot)

    def restore(self, snapshot: Snapshot) -> None:
        """Tanks, shells and bases are replaced, so whoever watches must find them by number."""
        snapshots.put_back(self, snapshot)

    def facts(self) -> dict[str, object]:
        return snapshots.facts(self)

    def checksum(self) -> list[int]:
        tanks = sum((t.x * 7 + t.y) * (t.slot + 1) + t.facing for t in self.tanks.values())
        return [tanks, sum(shell.x + shell.y for shell in self.shells), *self.scores]
