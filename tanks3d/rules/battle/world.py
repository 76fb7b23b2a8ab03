"""All that is on a battle's field, and the few changes that every part of the rules makes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Protocol, TypeAlias

from tanks3d.rules.battle.actors import (
    APPEARING,
    ARMY,
    EXPLODING,
    NEVER,
    NO_GUN,
    NO_SLOT,
    THE_BASE,
    Area,
    Base,
    Blame,
    Blow,
    Enemy,
    Hazard,
    Patch,
    Peril,
    Player,
    PowerUp,
    Round,
    Shell,
    Tank,
    square,
)
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.data.tables import BEAT, Rules, StarLevel
from tanks3d.rules.battle.data.twists import Twist
from tanks3d.rules.battle.data.upgrades import Kit
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.places import kept_inside, overlaps_a_tile
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.battle.ground.traffic import Traffic
from tanks3d.rules.buttons import Facing
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Edition, Outcome
from tanks3d.rules.level import CELL, EMPTY, HALF_TILE, TILE_CELLS, Level, Spot, tile_cells

System: TypeAlias = "Callable[[World], None]"
"""A part of the rules that the original lacks. It runs at the end of each tick."""


@dataclass(frozen=True, slots=True)
class Survey:
    """The field as hunting enemies last saw it. They follow it until the next beat."""

    beat: int
    goals: tuple[Spot, ...]
    """The places that they are heading for."""
    cells: bytes
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Flag:
    """A team's flag, in capture the flag. It is placed by its top-left pixel, as a tank is."""

    team: int
    x: int
    y: int
    carrier: int | None = None
    """The seat of the rival who has taken it."""
    returns_at: int = NEVER
    """The tick at which it goes back to its stand, once it has been dropped."""

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + HALF_TILE, self.y + HALF_TILE

    @property
    def lies(self) -> bool:
        """Whether it lies where it was dropped."""
        return self.returns_at != NEVER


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
    """By target: a player's seat, or `THE_BASE`."""
    enemies_sent: int = 0
    enemies_gone: int = 0
    next_spawn: int = 0
    """The tick from which the next enemy may enter."""
    next_place: int = 0
    """Which of the level's enemy spawns it will try first."""
    outcome: Outcome = Outcome.UNFINISHED
    winner: int | None = None
    """The team that has won."""
    buttons_dead_at: int = NEVER
    ends_at: int = NEVER
    allies: list[Enemy] = field(default_factory=list)
    """Tanks on the players' side that drive themselves: the convoy."""
    hazards: list[Hazard] = field(default_factory=list)
    hazards_laid: int = 0
    untouched: bool = True
    """Whether nothing has hit the base's wall, the convoy or, with neither, a player."""
    ticks_held: int = 0
    """How long the players have held out, where that is the goal."""
    sudden_death: bool = False
    flags: list[Flag] = field(default_factory=list)
    """By team, in capture the flag."""
    patches: list[Patch] = field(default_factory=list)
    """What has yet to change, for the arena to be that of its boss's phase."""
    next_patch: int = 0
    """The tick from which the first of them may."""
    blame: Blame | None = None
    """The latest of the players' losses, or the one that lost the stage."""


class Verdict(NamedTuple):
    outcome: Outcome
    winner: int | None
    delay: int = 0
    """Ticks for which the losers can still drive."""


class Referee(Protocol):
    """The part of a goal that the systems ask. See `goals/goal.py`."""

    has_teams: ClassVar[bool]

    def judge(self, world: "World") -> Verdict | None: ...
    def is_about_to_be_met(self, world: "World") -> bool: ...


class World(State):
    # Slots keep attribute access fast: an ordinary instance slows down past 30 attributes.
    __slots__ = (
        "carriers", "dice", "edition", "endless", "events", "goal", "has_rivals", "has_tactics",
        "kits", "level", "number", "par", "places", "powers", "roster", "rules", "seed",
        "spawn_interval", "systems", "tanks", "temper", "terrain", "traffic", "twist",
    )  # fmt: skip

    level: Level
    number: int
    rules: Rules
    twist: Twist
    par: int
    """The ticks within which a win is swift."""
    edition: Edition
    goal: Referee
    endless: bool
    """If so, nobody ever wins or loses by the goal."""
    systems: tuple[System, ...]
    seed: int
    roster: tuple[str, ...]
    carriers: frozenset[int]
    """The positions in the roster of the enemies that drop a power-up."""
    kits: list[Kit]
    """By seat, the sum of that player's tank, upgrades and fusions."""
    powers: list[tuple[StarLevel, ...]]
    """By seat, what each number of stars gives, with that player's kit added."""
    has_rivals: bool
    """Whether players fight each other. If so, the dice settle ties, and not the slots."""
    places: tuple[Spot, ...]
    """Where each seat starts."""
    spawn_interval: int
    temper: int
    """The lower it is, the sooner enemies stop roaming and attack."""
    has_tactics: bool
    """Whether enemies ever dodge, aim or hunt, which the original's do not."""
    dice: Dice
    terrain: Terrain
    traffic: Traffic
    tanks: dict[int, Tank]
    """By slot."""
    events: list[Event]

    # Questions

    @property
    def lost(self) -> bool:
        return self.outcome.is_loss

    def ticks_left(self, beats: int) -> int:
        """How long a timer that stands at `beats` still runs."""
        if not beats:
            return 0
        until_next_beat = -self.tick % BEAT
        return (beats - 1) * BEAT + until_next_beat + 1

    def bases_of(self, team: int) -> list[Base]:
        return [base for base in self.bases if base.team == team]

    def base_stands(self, team: int) -> bool:
        return all(base.whole for base in self.bases_of(team))

    def base_near(self, x: int, y: int) -> Base | None:
        """The base that this pixel belongs to, counting its wall."""
        for base in self.bases:
            across = x // CELL - base.spot[0]
            down = y // CELL - base.spot[1]
            if -1 <= across <= TILE_CELLS and -1 <= down <= TILE_CELLS:
                return base
        return None

    @property
    def seated_players(self) -> list[Player]:
        return [player for player in self.players if not player.career.away]

    def rivals_of(self, player: Player) -> list[Player]:
        return [other for other in self.players if other.team != player.team]

    def power_of(self, player: Player) -> StarLevel:
        return self.powers[player.seat][player.career.stars]

    def kind_of(self, enemy: Enemy) -> EnemyKind:
        return self.rules.enemies[enemy.kind]

    def position_of(self, target: int) -> tuple[int, int]:
        """Where an enemy's target is. With no base, the convoy or a player stands in for it."""
        if target != THE_BASE:
            tank: Tank = self.players[target]
        elif self.bases:
            return self.bases[0].position
        else:
            stand_ins = (*self.allies, *self.players)
            tank = next((each for each in stand_ins if each.holds_ground), stand_ins[0])
        return tank.x, tank.y

    # Tanks and shells

    def set_stars(self, player: Player, stars: int) -> None:
        fewest = self.rules.fewest_stars + self.kits[player.seat].stars
        most = len(self.rules.stars) - 1
        player.career.stars = min(max(stars, fewest), most)

    def award(self, player: Player, points: int) -> None:
        career = player.career
        career.score += points
        earned_a_life = career.score >= self.rules.extra_life_score and not career.won_extra_life
        if earned_a_life and self.base_stands(player.team):
            career.won_extra_life = True
            career.lives += 1
            self.report(Happening.EXTRA_LIFE, player)

    def try_to_spawn(self, tank: Tank, place: Spot, facing: Facing) -> bool:
        """Make a tank start appearing, on cleared ground, unless a base or a tank is there."""
        side = tank.size // CELL
        spot = kept_inside(self.level, place, side)
        x, y = spot[0] * CELL, spot[1] * CELL
        if overlaps_a_tile(spot, side, [base.spot for base in self.bases]):
            return False
        if not self.traffic.is_clear(x, y, size=tank.size):
            return False
        self.terrain.fill(tile_cells(spot, side), EMPTY)
        self.traffic.put(tank, x, y)
        tank.serial += 1
        tank.phase = APPEARING
        tank.countdown = self.rules.appear_steps
        tank.facing = facing
        return True

    def destroy(self, tank: Tank, points: int = 0) -> None:
        self.traffic.lift(tank)
        tank.phase = EXPLODING
        tank.countdown = self.rules.explode_steps
        what = Happening.ENEMY_DESTROYED if tank.team == ARMY else Happening.PLAYER_DESTROYED
        self.report(what, tank, points)
        if isinstance(tank, Player):
            self._note_death(tank)
        elif self.hazards:
            self.call_off(tank)

    def _note_death(self, player: Player) -> None:
        career = player.career
        self.set_stars(player, 0)
        career.stars_collected = career.stars
        career.plated = False
        career.ship = False
        career.deaths += 1
        player.tally.deaths += 1

    def end_shell(self, shell: Shell, *, bursts: bool, on: int = NO_SLOT) -> None:
        """Take a shell out of the air, and reload its gun. `on` is the slot that it hit."""
        shell.flying = False
        shooter = self.tanks[shell.slot]
        if shell.gun != NO_GUN:
            reloading_ticks = self.rules.burst_ticks if bursts else 1
            shooter.guns[shell.gun] = self.tick + reloading_ticks
        if shell.splash and bursts:
            area = square(shell.x, shell.y, shell.splash)
            self.lay(Peril.SPLASH, shooter, area, ticks=0, spares=on)

    # Hazards

    def lay(
        self,
        kind: Peril,
        by: Tank | Blow,
        area: Area,
        ticks: int,
        spares: int = NO_SLOT,
        hits: int = 1,
    ) -> None:
        """Mark an area, to be struck after so many ticks."""
        self.hazards_laid += 1
        origin = by.centre if isinstance(by, Tank) else (by.x, by.y)
        hazard = Hazard(
            self.hazards_laid,
            kind,
            by.slot,
            by.team,
            *area,
            laid_at=self.tick,
            due=self.tick + ticks,
            origin=origin,
            spares=spares,
            hits=hits,
        )
        self.hazards.append(hazard)
        if ticks:
            self.report_hazard(Happening.HAZARD_LAID, hazard)

    def call_off(self, tank: Tank) -> None:
        """Cancel the beams and the charge that a tank is aiming. Its bombs and mines stay."""
        self.hazards = [
            hazard
            for hazard in self.hazards
            if hazard.slot != tank.slot or hazard.kind not in (Peril.BEAM, Peril.LANE)
        ]

    # Winning and losing

    def review(self) -> None:
        """Ask the goal for a verdict. Call this whenever a tank or a base has gone."""
        if self.lost or self.endless:
            return
        verdict = self.goal.judge(self)
        if verdict:
            self.decide(verdict)

    def decide(self, verdict: Verdict) -> None:
        """Settle the stage. A loss can replace a win, but nothing else can."""
        if self.outcome is Outcome.UNFINISHED:
            self._start_ending(verdict)
        elif verdict.outcome.is_loss:
            self.buttons_dead_at = self.tick + 1
        else:
            return
        self.outcome = verdict.outcome
        self.winner = verdict.winner

    def _start_ending(self, verdict: Verdict) -> None:
        if verdict.outcome.is_loss:
            self.buttons_dead_at = self.tick + verdict.delay + 1
            self.ends_at = self.tick + verdict.delay + self.rules.after_loss_ticks
            return
        self.ends_at = self.tick + self.rules.after_win_ticks
        self.next_spawn = NEVER
        self.hazards = []
        for enemy in self.enemies:
            if enemy.holds_ground:
                self.destroy(enemy)

    # Events

    def report(self, what: Happening, tank: Tank, points: int = 0, kind: str = "") -> None:
        x, y = tank.centre
        self.events.append(Event(self.tick, what, x, y, tank.slot, tank.facing, points, kind))

    def report_shell(self, what: Happening, shell: Shell | Blow, slot: int) -> None:
        self.events.append(Event(self.tick, what, shell.x, shell.y, slot, shell.facing))

    def report_weapon(self, kind: Round, player: Player, x: int, y: int) -> None:
        self.events.append(Event(self.tick, Happening.KIT_FIRED, x, y, player.slot, kind=kind))

    def report_base(self, what: Happening, base: Base) -> None:
        self.events.append(Event(self.tick, what, *base.centre))

    def report_hazard(self, what: Happening, hazard: Hazard) -> None:
        x, y = hazard.centre
        size = hazard.width, hazard.height
        self.events.append(Event(self.tick, what, x, y, hazard.slot, kind=hazard.kind, size=size))
