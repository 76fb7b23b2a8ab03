"""Versus: players against each other, round after round, each in the next arena."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Final

from tanks3d.rules.battle.actors import ARMY, EXPLODING, LIVE, Blow, Career, Peril, square
from tanks3d.rules.battle.data.catalogue import Few
from tanks3d.rules.battle.data.tables import Difficulty, Rules, SomeTime, Time
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.modes.campaign import Campaign, Standing
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import effects, power_ups
from tanks3d.rules.battle.systems.attacks import BOMB
from tanks3d.rules.battle.systems.goals import NEVER_ENDING
from tanks3d.rules.battle.world import Verdict, World
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Opening, Outcome, Setup
from tanks3d.rules.level import EMPTY, LAST_TANK, Level

_ENDLESS_LIVES: Final = 999
_WARNING_TICKS: Final = 150
_BOMB_TICKS: Final = 120
_BOMB_FUSE: Final = 70
_TICKS_TO_GROW_A_BOMB: Final = 30
"""By a pixel each way, until none can be outrun."""
_LONGEST_SUDDEN_DEATH: Final = 60 * TICKS_PER_SECOND


@dataclass(frozen=True, slots=True)
class VersusRules:
    last_tank: bool = False
    """Each for themselves, and no eagles. Otherwise it is a siege."""
    rounds_to_win: Annotated[int, range(1, 10)] = 3
    lives: Few = 3
    """For the last tank. In a siege they have no end."""
    base_hits: Few = 3
    rally_beats: Time = 5
    stars: Annotated[int, range(4)] = 1
    respawn_steps: Time = 75
    shield_beats: Time = 3
    power_up_seconds: SomeTime = 15
    sudden_death_seconds: SomeTime = 90

    @property
    def sudden_death_ticks(self) -> int:
        return self.sudden_death_seconds * TICKS_PER_SECOND


def _direct(rules: VersusRules, world: World) -> None:
    """The verdict waits for the end of the tick, so that shots which land together are a draw."""
    if world.outcome is not Outcome.UNFINISHED:
        return
    overtime = world.tick - rules.sudden_death_ticks
    if not overtime:
        _begin_sudden_death(world)
    if overtime > 0:
        _bombard(world, overtime)
    if world.tick and not world.tick % (rules.power_up_seconds * TICKS_PER_SECOND):
        power_ups.place(world, world.dice.pick(world.level.enemy_spawns))
    left = {
        player.team
        for player in world.players
        if player.career.lives > (player.phase is EXPLODING) and world.base_stands(player.team)
    }
    if len(left) == 1:
        world.decide(Verdict(Outcome.WON, left.pop()))
    elif not left or overtime >= _LONGEST_SUDDEN_DEATH:
        world.decide(Verdict(Outcome.DRAWN, None))


def _begin_sudden_death(world: World) -> None:
    """The eagles are laid bare, and everyone has one tank left."""
    world.sudden_death = True
    world.events.append(Event(world.tick, Happening.SUDDEN_DEATH, 0, 0))
    for base in world.bases:
        base.hits, base.shovel, base.safe_until = 1, 0, world.tick + _WARNING_TICKS
        world.terrain.fill(effects.around(world, base, 1), EMPTY)
    for player in world.players:
        player.career.lives = min(player.career.lives, 1 + (player.phase is EXPLODING))


def _bombard(world: World, overtime: int) -> None:
    side = BOMB + overtime // _TICKS_TO_GROW_A_BOMB * 2
    for player in world.players:
        if player.phase is LIVE and not world.dice.roll(_BOMB_TICKS):
            x, y = player.centre
            world.lay(Peril.BOMB, Blow(x, y, -1, ARMY), square(x, y, side), _BOMB_FUSE)


class Match(Campaign):
    """Its `number` is the arena's. The difficulty is the bots' alone."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, versus: VersusRules):
        self.versus = versus
        useless = [name for name, kind in rules.power_ups.items() if kind.effects == ("life",)]
        rules = replace(
            rules,
            difficulty=Difficulty(rules.difficulty.name),
            lives=versus.lives if versus.last_tank else _ENDLESS_LIVES,
            base_hits=versus.base_hits,
            rally_beats=versus.rally_beats,
            fewest_stars=versus.stars,
            careful_shells=True,
            partners_stun=False,
            power_up_odds=rules.power_up_odds | dict.fromkeys(useless, 0),
            power_up_points=0,
            respawn_steps=versus.respawn_steps,
            spawn_shield_beats=versus.shield_beats,
            shovel_beats=rules.shovel_beats // 2 + 1,
            helmet_beats=rules.helmet_beats // 2 + 1,
            stun_steps=rules.stun_steps // 2,
        )
        super().__init__(levels, setup, rules)

    def _team_of(self, seat: int) -> int:
        if self.versus.last_tank:
            return seat + 1
        return self.setup.teams[seat] if self.setup.teams else seat % 2 + 1

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        level, teams = self.levels[self.level_index], [career.team for career in careers]
        for career in careers:  # a side that is outnumbered gets a star for each tank that it lacks
            lacking = max(map(teams.count, teams)) - teams.count(career.team)
            career.stars = min(career.stars + lacking, len(self.rules.stars) - 1)
        return Stage(
            replace(level, goal=LAST_TANK) if self.versus.last_tank else level,
            careers,
            number=self.number,
            seed=seed,
            rules=self.rules,
            goal=NEVER_ENDING._replace(systems=(partial(_direct, self.versus),)),
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """Of each round that has been decided, this one included. A draw is the army's."""
        decided = self.stage.outcome is not Outcome.UNFINISHED
        return (*self._standing.winners, *[self.stage.winner or ARMY] * decided)

    @property
    def round(self) -> int:
        return len(self._standing.winners) + 1

    @property
    def champion(self) -> int | None:
        winner = self.stage.winner
        return (
            winner if winner and self.winners.count(winner) >= self.versus.rounds_to_win else None
        )

    @property
    def on_last_level(self) -> bool:
        return self.champion is not None

    def allows(self, opening: Opening) -> bool:
        return super().allows(opening) and not opening.seated

    def _standing_after(self) -> Standing:
        """After the last round comes a rematch."""
        number = self.number % len(self.levels) + 1
        careers = [self._new_career(player.seat, number) for player in self.stage.players]
        if self.champion:
            return replace(self._standing, number=number, careers=careers, winners=())
        for career, player in zip(careers, self.stage.players, strict=True):
            career.kills, career.deaths = player.career.kills, player.career.deaths
        return replace(self._standing, number=number, careers=careers, winners=self.winners)
