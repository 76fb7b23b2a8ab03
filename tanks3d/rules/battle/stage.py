"""One stage in play: its state, and the order of work in a tick."""

from collections.abc import Sequence

from tanks3d.rules.battle import enemies, players, power_ups, shells
from tanks3d.rules.battle.actors import (
    APPEARING,
    EXPLODING,
    FIRST_ENEMY_SLOT,
    LIVE,
    NEVER,
    Career,
    Enemy,
    Player,
    PowerUp,
    Shell,
    Tank,
    pace,
)
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.rosters import HARDEST_STAGE, roster_of
from tanks3d.rules.battle.routes import Routes
from tanks3d.rules.battle.tables import BEAT, CLASSIC, Rules
from tanks3d.rules.battle.terrain import WRECK, Terrain
from tanks3d.rules.battle.traffic import Traffic
from tanks3d.rules.buttons import IDLE, Command, Facing
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL, EMPTY, Level, Spot, tile_cells


class Stage:
    """`careers` has one entry per player, and is updated in place.

    A `practice` stage has no enemies, and its players are live from the first tick.
    Neither it nor an `endless` one is ever won or lost.
    """

    # Slots keep attribute access fast: an ordinary instance slows down past 30 attributes.
    __slots__ = (
        "base_position", "base_whole", "bonus_winner", "buttons_dead_at", "dice", "endless",
        "ends_at", "enemies", "enemies_gone", "enemies_sent", "events", "freeze", "has_tactics",
        "level", "next_place", "next_spawn", "number", "outcome", "players", "power_up", "roster",
        "routes", "rules", "shells", "shells_in_order", "shovel", "spawn_interval", "tanks",
        "temper", "terrain", "tick", "traffic",
    )  # fmt: skip

    def __init__(
        self,
        level: Level,
        careers: Sequence[Career],
        *,
        number: int = 1,
        seed: int = 0,
        rules: Rules = CLASSIC,
        practice: bool = False,
        endless: bool = False,
    ) -> None:
        self.level, self.rules, self.number = level, rules, number
        self.endless = endless or practice
        self.tick = 0
        self.dice = Dice(seed)
        self.events: list[Event] = []

        self.terrain = Terrain(level)
        self.traffic = Traffic(self.terrain)
        self.base_position = (level.base[0] * CELL, level.base[1] * CELL)
        self.base_whole = True
        self.shells: list[Shell] = []
        self.shells_in_order = True
        self.power_up: PowerUp | None = None
        self.freeze = self.shovel = 0

        self.has_tactics = any(
            (rules.ai.dodge_percent, rules.ai.aim_percent, rules.ai.hunt_percent)
        )
        self.routes: dict[int, tuple[int, Routes | None]] = {}

        self.outcome = Outcome.UNFINISHED
        self.bonus_winner: int | None = None
        self.buttons_dead_at = self.ends_at = NEVER

        company = len(careers) - 1
        cut = rules.spawn_interval_cut_per_stage * min(number, HARDEST_STAGE)
        usual_interval = max(rules.spawn_interval[company] - cut, 0)
        self.spawn_interval = (
            usual_interval if level.spawn_interval is None else level.spawn_interval
        )
        self.temper = usual_interval
        """The lower it is, the sooner enemies stop roaming and attack."""
        self.roster = () if practice else roster_of(level, number)
        self.enemies_sent = self.enemies_gone = self.next_spawn = self.next_place = 0
        at_once = level.enemies_at_once or rules.enemies_at_once[company]
        slots = range(FIRST_ENEMY_SLOT, FIRST_ENEMY_SLOT + at_once)
        self.enemies = [Enemy(slot, self.slow_pace(slot), [0]) for slot in reversed(slots)]

        most_shells = max(star.shells for star in rules.stars)
        self.players = [
            Player(slot, pace(rules.stars[career.stars].speed), [0] * most_shells, career=career)
            for slot, career in enumerate(careers)
        ]
        self.tanks: dict[int, Tank] = {tank.slot: tank for tank in (*self.players, *self.enemies)}
        for player in self.players:
            if player.career.lives:
                players.enter(self, player)
                if practice and player.phase is APPEARING:
                    player.phase = LIVE

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Play one tick, given a command for each player, and return what happened in it."""
        tick = self.tick
        self.events = []
        if tick >= self.buttons_dead_at:
            commands = (IDLE, IDLE)
        last_player_first = self.players[::-1]
        for player in last_player_first:
            if player.pace[tick & 7] and player.phase is LIVE:
                players.steer(self, player, commands[player.slot])
        if self.freeze and not tick % BEAT:
            self.freeze -= 1
        enemies.act(self)
        for player in last_player_first:
            players.act(self, player, commands[player.slot])
        if not tick & 15:
            self._run_timers()
        if tick >= self.next_spawn and self.enemies_sent < len(self.roster):
            enemies.spawn(self)
        if self.shells:
            shells.fly(self)
        if self.power_up:
            power_ups.collect(self, self.power_up)
        if tick == self.ends_at:
            self._reward_most_kills()
        self.tick = tick + 1
        return self.events

    def _run_timers(self) -> None:
        if self.shovel:
            power_ups.run_shovel(self)
        if not self.tick % BEAT:
            for player in self.players:
                player.shield = max(player.shield - 1, 0)

    def _reward_most_kills(self) -> None:
        kills = [sum(player.kills.values()) for player in self.players]
        best = self.players[kills.index(max(kills))]
        if len(set(kills)) > 1 and best.career.lives and self.base_whole:
            self.bonus_winner = best.slot
            self.award(best, self.rules.most_kills_bonus)

    @property
    def ticks_taken(self) -> int:
        return min(self.tick, self.ends_at - self.rules.after_win_ticks + 1)

    @property
    def scores(self) -> list[int]:
        return [player.career.score for player in self.players]

    def state(self) -> object:
        return [
            (self.tick, self.outcome, self.buttons_dead_at, self.ends_at),
            (self.base_whole, self.freeze, self.shovel, self.temper),
            (self.roster, self.enemies_sent, self.enemies_gone),
            (self.next_spawn, self.next_place, self.spawn_interval),
            (self.players, self.enemies, self.shells, self.power_up),
            (self.terrain.pieces.hex(), self.dice.getstate()[1]),
        ]

    def pulse(self) -> list[int]:
        tanks = sum((t.x * 7 + t.y) * (t.slot + 1) + t.facing for t in self.tanks.values())
        return [tanks, sum(shell.x + shell.y for shell in self.shells), *self.scores]

    @property
    def over(self) -> bool:
        return self.tick > self.ends_at

    @property
    def lost(self) -> bool:
        return self.outcome.is_loss

    def ticks_left(self, beats: int) -> int:
        """How long a timer that stands at `beats` still runs."""
        return beats and (beats - 1) * BEAT + -self.tick % BEAT + 1

    # The rest is for the other rule modules.

    def position_of(self, target: int) -> tuple[int, int]:
        """Of a player, by slot, or of the base."""
        return (
            self.base_position if target < 0 else (self.players[target].x, self.players[target].y)
        )

    def slow_pace(self, slot: int) -> tuple[int, ...]:
        return pace(4, slot & 1)

    def try_to_spawn(self, tank: Tank, place: Spot, facing: Facing) -> bool:
        x, y = place[0] * CELL, place[1] * CELL
        if not self.traffic.is_clear(x, y):
            return False
        self.terrain.fill(tile_cells(place), EMPTY)
        self.traffic.put(tank, x, y)
        tank.serial += 1
        tank.phase, tank.countdown, tank.facing = APPEARING, self.rules.appear_steps, facing
        return True

    def destroy(self, tank: Tank, points: int = 0) -> None:
        self.traffic.lift(tank)
        tank.phase, tank.countdown = EXPLODING, self.rules.explode_steps
        is_enemy = tank.slot >= FIRST_ENEMY_SLOT
        what = Happening.ENEMY_DESTROYED if is_enemy else Happening.PLAYER_DESTROYED
        self.report(what, tank, points)

    def end_shell(self, shell: Shell, *, bursts: bool) -> None:
        shell.flying = False
        reload_ticks = self.rules.burst_ticks if bursts else 1
        self.tanks[shell.slot].guns[shell.gun] = self.tick + reload_ticks

    def award(self, player: Player, points: int) -> None:
        career = player.career
        career.score += points
        earned = career.score >= self.rules.extra_life_score and not career.won_extra_life
        if earned and self.base_whole:
            career.won_extra_life = True
            career.lives += 1
            self.report(Happening.EXTRA_LIFE, player)

    def wreck_base(self) -> None:
        self.base_whole = False
        self.terrain.fill(tile_cells(self.level.base), WRECK)
        self.report_at_base(Happening.BASE_DESTROYED)
        self._lose(Outcome.BASE_LOST, self.rules.base_fall_ticks)

    def review(self) -> None:
        """The end-of-stage test, to be called when a tank has left the field."""
        if not any(player.career.lives for player in self.players):
            self._lose(Outcome.LIVES_LOST, 0)
        elif self.enemies_gone == len(self.roster) and self.ends_at == NEVER and not self.endless:
            self.outcome = Outcome.WON
            self.ends_at = self.tick + self.rules.after_win_ticks

    def _lose(self, outcome: Outcome, delay: int) -> None:
        if self.endless or self.lost:
            return
        if self.outcome is Outcome.WON:
            delay = 0
        else:
            self.ends_at = self.tick + delay + self.rules.after_loss_ticks
        self.outcome, self.buttons_dead_at = outcome, self.tick + delay + 1

    def report(self, what: Happening, tank: Tank, points: int = 0) -> None:
        self.events.append(Event(what, tank.x + 8, tank.y + 8, tank.slot, tank.facing, points))

    def report_at_base(self, what: Happening) -> None:
        self.events.append(Event(what, self.base_position[0] + 8, self.base_position[1] + 8))
