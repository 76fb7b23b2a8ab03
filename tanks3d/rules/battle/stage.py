"""One stage in play: how it is set up, and the order of work in a tick."""

from collections.abc import Sequence

from tanks3d.rules.battle import effects, enemies, lottery, players, power_ups, shells, snapshots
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
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.objectives import Objective, defend, never_ending
from tanks3d.rules.battle.places import starting_places
from tanks3d.rules.battle.rosters import HARDEST_STAGE, roster_of
from tanks3d.rules.battle.snapshots import Snapshot
from tanks3d.rules.battle.tables import BEAT, CLASSIC, Rules
from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.battle.traffic import Traffic
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import Level

_FIRST_ENEMY_SLOT = 2
"""As in the original. The third and fourth players' slots come after the enemies'."""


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
        objective: Objective = defend,
    ) -> None:
        super().__init__()
        self.level, self.rules, self.number = level, rules, number
        self.objective = never_ending if practice else objective
        self.dice, self.events = Dice(seed), []
        self.terrain = Terrain(level)
        self.traffic = Traffic(self.terrain)
        teams = {career.team for career in careers}
        self.bases = [
            Base(team if team in teams else ARMY, spot) for team, spot in enumerate(level.bases, 1)
        ]
        self.roster = () if practice else roster_of(level, number)
        self._muster_enemies(company=min(len(careers), 2) - 1)
        self._seat_players(careers)
        self.tanks = {tank.slot: tank for tank in (*self.players, *self.enemies)}
        for player in self.players:
            if player.career.lives:
                players.enter(self, player)
                if practice and player.phase is APPEARING:
                    player.phase = LIVE

    def _muster_enemies(self, company: int) -> None:
        rules, level, ai = self.rules, self.level, self.rules.ai
        cut = rules.spawn_interval_cut_per_stage * min(self.number, HARDEST_STAGE)
        self.temper = max(rules.spawn_interval[company] - cut, 0)
        if rules.lottery.used:
            lottery.draw_stage(self)
        self.spawn_interval = self.temper if level.spawn_interval is None else level.spawn_interval
        at_once = level.enemies_at_once or rules.enemies_at_once[company]
        slots = range(_FIRST_ENEMY_SLOT, _FIRST_ENEMY_SLOT + at_once)
        self.enemies = [Enemy(slot, slow_pace(slot), [0]) for slot in reversed(slots)]
        self.has_tactics = any((ai.dodge_percent, ai.aim_percent, ai.hunt_percent))

    def _seat_players(self, careers: Sequence[Career]) -> None:
        self.places, stars = starting_places(self.level, len(careers)), self.rules.stars
        self.players = [
            Player(
                slot=seat if seat < _FIRST_ENEMY_SLOT else seat + len(self.enemies),
                pace=pace(stars[career.stars].speed),
                guns=[0] * max(star.shells for star in stars),
                team=career.team,
                seat=seat,
                career=career,
                tally=Tally(career.score),
            )
            for seat, career in enumerate(careers)
        ]

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Play one tick, given a command for each seat, and return what happened in it."""
        tick = self.tick
        self.events = []
        if tick >= self.buttons_dead_at:
            commands = (IDLE,) * MOST_SEATS
        last_player_first = self.players[::-1]
        for player in last_player_first:
            if player.pace[tick & 7] and player.phase is LIVE:
                players.steer(self, player, commands[player.seat])
        if self.freeze and not tick % BEAT:
            self.freeze -= 1
        enemies.act(self)
        for player in last_player_first:
            players.act(self, player, commands[player.seat])
        if not tick & 15:
            effects.run_timers(self)
        if tick >= self.next_spawn and self.enemies_sent < len(self.roster):
            enemies.spawn(self)
        if self.shells:
            shells.fly(self)
        if self.power_up:
            power_ups.collect(self, self.power_up)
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
