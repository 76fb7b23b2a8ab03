"""The goals of versus, where players fight each other in an arena."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from tanks3d.rules.battle.actors import EXPLODING, Base
from tanks3d.rules.battle.goals.goal import Goal, Marker, foes_base
from tanks3d.rules.battle.ground.reach import Finding, Reach
from tanks3d.rules.battle.systems import power_ups, sudden_death
from tanks3d.rules.battle.world import System, Verdict, World
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import Level


@dataclass(frozen=True)
class ArenaGoal(Goal):
    """What all kinds of match share: power-ups on a timer, and sudden death to end a stalemate."""

    power_up_seconds: int = 15
    sudden_death_seconds: int = 90

    is_arena = True
    needs_other_base = True
    markers: ClassVar = {Marker.ENEMY_SPAWN: Marker.POWER_UP}
    has_teams = True
    counts_lives: ClassVar[bool] = False
    """If not, players come back without end until sudden death."""

    def findings(self, level: Level, reach: Reach) -> list[Finding]:
        rivals_eagles = self.eagles(level)[::-1]
        return reach.cut_off_from(rivals_eagles) + reach.faults_of_an_arena()

    def systems(self) -> Sequence[System]:
        return (self._referee,)

    def judge(self, world: World) -> Verdict | None:
        """No verdict comes before the end of the tick, so shots that land together are a draw."""
        return None

    def ticks_on_the_clock(self, world: World) -> int:
        return -self.overtime(world)

    def overtime(self, world: World) -> int:
        """Ticks since sudden death began. Before that, it is negative."""
        return world.tick - self.sudden_death_seconds * TICKS_PER_SECOND

    def teams_left(self, world: World) -> set[int]:
        """The teams that have not lost the round yet."""
        teams = set()
        for player in world.players:
            lives = player.career.lives
            if player.phase is EXPLODING:
                lives -= 1  # it is taken off only when the explosion ends
            if lives > 0 and world.base_stands(player.team):
                teams.add(player.team)
        return teams

    def _referee(self, world: World) -> None:
        if world.outcome is not Outcome.UNFINISHED:
            return
        overtime = self.overtime(world)
        sudden_death.run(world, overtime)
        if world.tick and world.tick % (self.power_up_seconds * TICKS_PER_SECOND) == 0:
            power_ups.place(world, world.dice.pick(world.level.enemy_spawns))
        teams = self.teams_left(world)
        if len(teams) == 1:
            world.decide(Verdict(Outcome.WON, teams.pop()))
        elif not teams or overtime >= sudden_death.MOST_TICKS:
            world.decide(Verdict(Outcome.DRAWN, None))


class Siege(ArenaGoal):
    """Two teams, each out to destroy the other's eagle. Every arena's file names this goal."""

    name = "versus"

    def base_to_destroy(self, world: World, team: int) -> Base | None:
        return foes_base(world, team)


class LastTank(ArenaGoal):
    """Each player for themselves, until only one has a life left."""

    name = "last tank"
    has_eagles = False
    has_teams = False
    counts_lives = True
