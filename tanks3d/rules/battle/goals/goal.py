"""What a goal is: the one class that knows how a kind of stage is won, and what it needs."""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from typing import ClassVar, Final

from tanks3d.rules.battle.actors import ARMY, LIVE, Base, Enemy, Player
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.ground.reach import Finding, Reach
from tanks3d.rules.battle.world import State, System, Verdict, World
from tanks3d.rules.buttons import TICKS_PER_SECOND, Facing
from tanks3d.rules.game import Edition, Outcome
from tanks3d.rules.level import Level, Spot

# The usual par time allows these ticks.
_PAR_TO_ENTER: Final = 90
"""For each enemy to come, unless the spawn interval is longer."""
_PAR_PER_ENEMY: Final = 60
_PAR_PER_HIT: Final = 20
_PAR_PER_CELL: Final = 10
"""Of the field's width and height."""
_PAR_STEP: Final = 5 * TICKS_PER_SECOND


class Marker(StrEnum):
    """What a place in a level stands for. The first three are the places that any level has."""

    BASE = "base"
    OTHER_BASE = "other base"
    ENEMY_SPAWN = "enemy spawn"
    POWER_UP = "power-up"
    CONVOY = "convoy"
    DEPOT = "goal"


class Flaw(Enum):
    """Why a level cannot be played for its goal at all."""

    NO_BOSS = auto()
    NO_ROAD = auto()


class Goal:
    """A goal overrides what differs from this. It keeps no state: that is in the world."""

    name: ClassVar[str]
    """As a level file gives it."""

    # Its levels

    has_eagles: ClassVar[bool] = True
    needs_other_base: ClassVar[bool] = False
    is_arena: ClassVar[bool] = False
    """Whether players fight each other there, with no enemies."""
    has_teams: ClassVar[bool] = False
    """Whether two teams of players have a side each, and the level's starting places by turns."""
    is_timed: ClassVar[bool] = False
    """Whether it uses the level's `seconds`."""
    needs_every_enemy: ClassVar[bool] = False
    """Whether the whole roster must be destroyed, whatever kinds it holds."""
    own_kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of tank that it brings on by itself, and that the rules must therefore have."""
    markers: ClassVar[Mapping[str, Marker]] = {}
    """The places of a level that stand for something else than usual."""

    def eagles(self, level: Level) -> tuple[Spot, ...]:
        """Where eagles stand, by team."""
        return (level.base, *level.other_bases) if self.has_eagles else ()

    def road(self, level: Level) -> Mapping[Spot, Facing]:
        """A way that is marked on the ground: each place on it, with the way on from there."""
        return {}

    def flaw(self, level: Level, kinds: Mapping[str, EnemyKind]) -> Flaw | None:
        return None

    def findings(self, level: Level, reach: Reach) -> list[Finding]:
        """What would spoil a level, for the editor to warn of."""
        return reach.cut_off_from_enemies()

    # Playing it

    def prepare(self, world: World) -> None:
        """Put on the field whatever the goal needs, as the stage begins."""

    def systems(self) -> Sequence[System]:
        return ()

    def is_met(self, world: World) -> bool:
        return False

    def is_met_once_explosions_end(self, world: World) -> bool:
        """An enemy counts as gone only when it has finished exploding."""
        return False

    def is_about_to_be_met(self, world: World) -> bool:
        """Whether the players have done enough, so that they can no longer lose."""
        return world.edition >= Edition.V0_3 and self.is_met_once_explosions_end(world)

    def judge(self, world: World) -> Verdict | None:
        """Asked whenever a tank or a base has gone. A goal that is met is won."""
        if self.is_met(world):
            return victory(world)
        if self.is_about_to_be_met(world):
            return None
        return defeat(world)

    def accepts(self, world: World, state: State) -> bool:
        """Whether what the goal keeps in a snapshot from a file or a packet is safe to play."""
        return True

    def ticks_on_the_clock(self, world: World) -> int:
        """The time that is being counted down, if any."""
        return 0

    def par_ticks(self, world: World) -> int:
        """The time to beat, where the level gives none."""
        kinds = [world.rules.enemies[name] for name in world.roster]
        entering = len(kinds) * max(world.spawn_interval, _PAR_TO_ENTER)
        fighting = sum(_PAR_PER_ENEMY + _PAR_PER_HIT * kind.hits for kind in kinds)
        driving = _PAR_PER_CELL * (world.level.width + world.level.height)
        ticks = entering + fighting + driving
        return ticks + -ticks % _PAR_STEP  # rounded up

    def quarry(self, world: World) -> list[Enemy]:
        """The enemies that the stage is about, for the camera to show as they fall."""
        return []

    # What the bot heads for, besides enemies and power-ups

    def base_to_destroy(self, world: World, team: int) -> Base | None:
        return None

    def place_to_reach(self, world: World, player: Player) -> Spot | None:
        """Given one, the bot drives there, and shoots only at the foes that it meets."""
        return None

    def place_to_clear(self, world: World, player: Player) -> Spot | None:
        """Given one, and no place to reach, the bot goes only for the foe that is nearest to it."""
        return None


def victory(world: World) -> Verdict:
    return Verdict(Outcome.WON, world.players[0].team)


def defeat(world: World) -> Verdict | None:
    """The verdict if the players have lost what they guard, or their last life."""
    convoy_lost = any(ally.phase is not LIVE for ally in world.allies)
    if convoy_lost or not world.base_stands(world.players[0].team):
        return Verdict(Outcome.BASE_LOST, ARMY, world.rules.base_fall_ticks)
    if not any(player.career.lives for player in world.players):
        return Verdict(Outcome.LIVES_LOST, ARMY)
    return None


def foes_base(world: World, team: int) -> Base | None:
    return next((base for base in world.bases if base.team != team), None)
