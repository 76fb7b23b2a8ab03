"""All that is on a battle's field, and the few changes that every part of the rules makes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tanks3d.rules.battle.actors import (
    APPEARING,
    ARMY,
    EXPLODING,
    NEVER,
    THE_BASE,
    Base,
    Enemy,
    Player,
    PowerUp,
    Shell,
    Tank,
)
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.tables import BEAT, Rules
from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.battle.traffic import Traffic
from tanks3d.rules.buttons import Facing
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL, EMPTY, Level, Spot, tile_cells


@dataclass(frozen=True, slots=True)
class Survey:
    """The field as hunting enemies last saw it. They follow it until the next beat."""

    beat: int
    goals: tuple[Spot, ...]
    cells: bytes
    width: int
    height: int


@dataclass(slots=True)
class State:
    """What changes as a stage is played, apart from the terrain and the dice."""

    tick: int = 0
    players: list[Player] = field(default_factory=list)
    """By seat."""
    enemies: list[Enemy] = field(default_factory=list)
    """From the highest slot down."""
    bases: list[Base] = field(default_factory=list)
    shells: list[Shell] = field(default_factory=list)
    shells_fired: int = 0
    shells_in_order: bool = True
    power_up: PowerUp | None = None
    freeze: int = 0
    """Beats for which the enemies stand still."""
    surveys: dict[int, Survey] = field(default_factory=dict)
    """By target."""
    enemies_sent: int = 0
    enemies_gone: int = 0
    next_spawn: int = 0
    next_place: int = 0
    outcome: Outcome = Outcome.UNFINISHED
    winner: int | None = None
    """A team."""
    buttons_dead_at: int = NEVER
    ends_at: int = NEVER


class Verdict(NamedTuple):
    outcome: Outcome
    winner: int | None
    delay: int = 0
    """Ticks for which the losers can still drive."""


class World(State):
    # Slots keep attribute access fast: an ordinary instance slows down past 30 attributes.
    __slots__ = (
        "dice", "events", "has_tactics", "level", "number", "objective", "places", "roster",
        "rules", "spawn_interval", "tanks", "temper", "terrain", "traffic",
    )  # fmt: skip

    level: Level
    number: int
    rules: Rules
    objective: "Callable[[World], Verdict | None]"
    roster: tuple[str, ...]
    places: tuple[Spot, ...]
    """Where each seat starts."""
    spawn_interval: int
    temper: int
    """The lower it is, the sooner enemies stop roaming and attack."""
    has_tactics: bool
    dice: Dice
    terrain: Terrain
    traffic: Traffic
    tanks: dict[int, Tank]
    """By slot."""
    events: list[Event]

    @property
    def lost(self) -> bool:
        return self.outcome.is_loss

    def ticks_left(self, beats: int) -> int:
        """How long a timer that stands at `beats` still runs."""
        return beats and (beats - 1) * BEAT + -self.tick % BEAT + 1

    def bases_of(self, team: int) -> list[Base]:
        return [base for base in self.bases if base.team == team]

    def base_stands(self, team: int) -> bool:
        return all(base.whole for base in self.bases_of(team))

    def position_of(self, target: int) -> tuple[int, int]:
        if target == THE_BASE:
            return self.bases[0].position
        return self.players[target].x, self.players[target].y

    def try_to_spawn(self, tank: Tank, place: Spot, facing: Facing) -> bool:
        side, level = tank.size // CELL, self.level
        column, row = min(place[0], level.width - side), min(place[1], level.height - side)
        on_a_base = any(-2 < x - column < side and -2 < y - row < side for x, y in level.bases)
        if on_a_base or not self.traffic.is_clear(column * CELL, row * CELL, size=tank.size):
            return False
        self.terrain.fill(tile_cells((column, row), side), EMPTY)
        self.traffic.put(tank, column * CELL, row * CELL)
        tank.serial += 1
        tank.phase, tank.countdown, tank.facing = APPEARING, self.rules.appear_steps, facing
        return True

    def destroy(self, tank: Tank, points: int = 0) -> None:
        self.traffic.lift(tank)
        tank.phase, tank.countdown = EXPLODING, self.rules.explode_steps
        what = Happening.ENEMY_DESTROYED if tank.team == ARMY else Happening.PLAYER_DESTROYED
        self.report(what, tank, points)
        if isinstance(tank, Player):
            career, stars = tank.career, self.rules.fewest_stars
            career.stars = career.stars_collected = stars
            career.plated = career.ship = False

    def end_shell(self, shell: Shell, *, bursts: bool) -> None:
        shell.flying = False
        reload_ticks = self.rules.burst_ticks if bursts else 1
        self.tanks[shell.slot].guns[shell.gun] = self.tick + reload_ticks

    def award(self, player: Player, points: int) -> None:
        career = player.career
        career.score += points
        earned = career.score >= self.rules.extra_life_score and not career.won_extra_life
        if earned and self.base_stands(player.team):
            career.won_extra_life = True
            career.lives += 1
            self.report(Happening.EXTRA_LIFE, player)

    def review(self) -> None:
        """Ask the objective, after a tank or a base has gone. A win can still turn into a loss."""
        if self.lost or not (verdict := self.objective(self)):
            return
        undecided, rules = self.outcome is Outcome.UNFINISHED, self.rules
        if verdict.outcome.is_loss:
            delay = verdict.delay * undecided
            self.buttons_dead_at = self.tick + delay + 1
            if undecided:
                self.ends_at = self.tick + delay + rules.after_loss_ticks
        elif undecided:
            self.ends_at = self.tick + rules.after_win_ticks
        else:
            return
        self.outcome, self.winner = verdict.outcome, verdict.winner

    def report(self, what: Happening, tank: Tank, points: int = 0) -> None:
        self.events.append(Event(self.tick, what, *tank.centre, tank.slot, tank.facing, points))

    def report_shell(self, what: Happening, shell: Shell, slot: int) -> None:
        self.events.append(Event(self.tick, what, shell.x, shell.y, slot, shell.facing))

    def report_base(self, what: Happening, base: Base) -> None:
        self.events.append(Event(self.tick, what, *base.centre))
