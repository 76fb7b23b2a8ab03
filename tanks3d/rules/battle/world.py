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
    Area,
    Base,
    Blow,
    Enemy,
    Hazard,
    Peril,
    Player,
    PowerUp,
    Shell,
    Tank,
    square,
)
from tanks3d.rules.battle.data.catalogue import Kit
from tanks3d.rules.battle.data.tables import BEAT, Rules, StarLevel
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.ground.traffic import Traffic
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
    allies: list[Enemy] = field(default_factory=list)
    """Tanks on the players' side that drive themselves: the convoy."""
    hazards: list[Hazard] = field(default_factory=list)
    hazards_laid: int = 0
    untouched: bool = True
    """Whether nothing has hit the base's wall, the convoy or, with neither, a player."""
    ticks_held: int = 0
    sudden_death: bool = False


class Verdict(NamedTuple):
    outcome: Outcome
    winner: int | None
    delay: int = 0
    """Ticks for which the losers can still drive."""


class World(State):
    # Slots keep attribute access fast: an ordinary instance slows down past 30 attributes.
    __slots__ = (
        "carriers", "dice", "events", "has_rivals", "has_tactics", "kits", "level", "number",
        "objective", "places", "powers", "roster", "rules", "seed", "spawn_interval", "systems",
        "tanks", "temper", "terrain", "traffic",
    )  # fmt: skip

    level: Level
    number: int
    rules: Rules
    objective: "Callable[[World], Verdict | None]"
    systems: "tuple[Callable[[World], None], ...]"
    """What this stage does at the end of each tick that the original's does not."""
    seed: int
    roster: tuple[str, ...]
    carriers: frozenset[int]
    kits: list[Kit]
    powers: list[tuple[StarLevel, ...]]
    """Both by seat. The rules' stars, with that kit added to each."""
    has_rivals: bool
    """If so, the dice settle ties, and not the slots."""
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

    @property
    def company(self) -> list[Player]:
        return [player for player in self.players if not player.career.away]

    def power_of(self, player: Player) -> StarLevel:
        return self.powers[player.seat][player.career.stars]

    def set_stars(self, player: Player, stars: int) -> None:
        fewest = self.rules.fewest_stars + self.kits[player.seat].stars
        player.career.stars = min(max(stars, fewest), len(self.rules.stars) - 1)

    def rivals_of(self, player: Player) -> list[Player]:
        return [other for other in self.players if other.team != player.team]

    def position_of(self, target: int) -> tuple[int, int]:
        """With no base, what stands for it is the convoy, or else a player."""
        if target != THE_BASE:
            tank: Tank = self.players[target]
        elif self.bases:
            return self.bases[0].position
        else:
            tank = max((*self.allies, *self.players), key=lambda tank: tank.holds_ground)
        return tank.x, tank.y

    def base_near(self, x: int, y: int) -> Base | None:
        """The one that this pixel is part of, or of whose wall."""
        for base in self.bases:
            if -1 <= (x >> 3) - base.spot[0] <= 2 and -1 <= (y >> 3) - base.spot[1] <= 2:
                return base
        return None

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
            career = tank.career
            self.set_stars(tank, 0)
            career.stars_collected, career.plated, career.ship = career.stars, False, False
            career.deaths += 1
            tank.tally.deaths += 1
        elif self.hazards:
            self.call_off(tank)

    def end_shell(self, shell: Shell, *, bursts: bool, on: int = -1) -> None:
        """`on` is the slot of the tank that it hit."""
        shell.flying, tank = False, self.tanks[shell.slot]
        tank.guns[shell.gun] = self.tick + (self.rules.burst_ticks if bursts else 1)
        if shell.splash and bursts:
            self.lay(Peril.SPLASH, tank, square(shell.x, shell.y, shell.splash), 0, on)

    def lay(self, kind: Peril, by: Tank | Blow, area: Area, ticks: int, spares: int = -1) -> None:
        self.hazards_laid += 1
        origin = by.centre if isinstance(by, Tank) else (by.x, by.y)
        times = self.tick, self.tick + ticks
        hazard = Hazard(self.hazards_laid, kind, by.slot, by.team, *area, *times, origin, spares)
        self.hazards.append(hazard)
        if ticks:
            self.report_hazard(Happening.HAZARD_LAID, hazard)

    def call_off(self, tank: Tank) -> None:
        """What it was about to fire. What it has thrown or laid stays."""
        aimed = (Peril.BEAM, Peril.LANE)
        self.hazards = [h for h in self.hazards if h.slot != tank.slot or h.kind not in aimed]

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
        if not self.lost and (verdict := self.objective(self)):
            self.decide(verdict)

    def decide(self, verdict: Verdict) -> None:
        undecided, rules = self.outcome is Outcome.UNFINISHED, self.rules
        if verdict.outcome.is_loss:
            delay = verdict.delay * undecided
            self.buttons_dead_at = self.tick + delay + 1
            if undecided:
                self.ends_at = self.tick + delay + rules.after_loss_ticks
        elif undecided:
            self.ends_at, self.next_spawn = self.tick + rules.after_win_ticks, NEVER
            self.hazards = []
            for enemy in self.enemies:
                if enemy.holds_ground:
                    self.destroy(enemy)
        else:
            return
        self.outcome, self.winner = verdict.outcome, verdict.winner

    def report(self, what: Happening, tank: Tank, points: int = 0, kind: str = "") -> None:
        x, y = tank.centre
        self.events.append(Event(self.tick, what, x, y, tank.slot, tank.facing, points, kind))

    def report_shell(self, what: Happening, shell: Shell | Blow, slot: int) -> None:
        self.events.append(Event(self.tick, what, shell.x, shell.y, slot, shell.facing))

    def report_base(self, what: Happening, base: Base) -> None:
        self.events.append(Event(self.tick, what, *base.centre))

    def report_hazard(self, what: Happening, hazard: Hazard) -> None:
        (x, y), size = hazard.centre, (hazard.width, hazard.height)
        self.events.append(Event(self.tick, what, x, y, hazard.slot, kind=hazard.kind, size=size))
