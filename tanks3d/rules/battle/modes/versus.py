"""Versus: players against each other, round after round, each in the next arena."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Final, Literal

from tanks3d.rules.battle.actors import ARMY, Career
from tanks3d.rules.battle.data.catalogue import Few
from tanks3d.rules.battle.data.tables import Difficulty, Rules, SomeTime, Stars, Time
from tanks3d.rules.battle.goals.arena import ArenaGoal
from tanks3d.rules.battle.goals.table import MATCH_GOALS
from tanks3d.rules.battle.modes.campaign import Campaign, Standing
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Opening, Outcome, Setup
from tanks3d.rules.level import Level

_ENDLESS_LIVES: Final = 999

if TYPE_CHECKING:
    MatchName = str
else:  # the choices that a preset has, which a type checker cannot work out
    MatchName = Literal[tuple(MATCH_GOALS)]


@dataclass(frozen=True, slots=True)
class VersusRules:
    goal: MatchName = "siege"
    rounds_to_win: Annotated[int, range(1, 10)] = 3
    lives: Few = 3
    """For the last tank. In a siege they have no end."""
    base_hits: Few = 3
    rally_beats: Time = 5
    stars: Stars = 1
    respawn_steps: Time = 75
    shield_beats: Time = 3
    power_up_seconds: SomeTime = 15
    sudden_death_seconds: SomeTime = 90

    def arena_goal(self) -> ArenaGoal:
        return replace(
            MATCH_GOALS[self.goal],
            power_up_seconds=self.power_up_seconds,
            sudden_death_seconds=self.sudden_death_seconds,
        )


def _rules_among_rivals(rules: Rules, versus: VersusRules) -> Rules:
    """No power-up gives a life, and those that last a while last half as long."""
    extra_lives = [name for name, kind in rules.power_ups.items() if kind.effects == ("life",)]
    return replace(
        rules,
        difficulty=Difficulty(rules.difficulty.name),  # only its name, which the bots go by
        lives=versus.lives if versus.arena_goal().counts_lives else _ENDLESS_LIVES,
        base_hits=versus.base_hits,
        rally_beats=versus.rally_beats,
        fewest_stars=versus.stars,
        careful_shells=True,
        partners_stun=False,
        power_up_odds=rules.power_up_odds | dict.fromkeys(extra_lives, 0),
        power_up_points=0,
        respawn_steps=versus.respawn_steps,
        spawn_shield_beats=versus.shield_beats,
        shovel_beats=rules.shovel_beats // 2 + 1,
        helmet_beats=rules.helmet_beats // 2 + 1,
        stun_steps=rules.stun_steps // 2,
    )


class Match(Campaign):
    """A match of versus. Its `number` is that of the arena, and not of the round."""

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, versus: VersusRules):
        self.versus = versus
        self.goal = versus.arena_goal()
        super().__init__(levels, setup, _rules_among_rivals(rules, versus))

    def _team_of(self, seat: int) -> int:
        if not self.goal.has_teams:
            return seat + 1
        teams = list(self.setup.teams)
        while len(teams) <= seat:  # whoever has no team yet joins the smaller one
            teams.append(min((1, 2), key=teams.count))
        return teams[seat]

    def _help_the_outnumbered(self, careers: list[Career]) -> None:
        """A side gets a star for each tank that it lacks."""
        teams = [career.team for career in careers]
        largest = max(teams.count(team) for team in teams)
        for career in careers:
            lacking = largest - teams.count(career.team)
            career.stars = min(career.stars + lacking, len(self.rules.stars) - 1)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        self._help_the_outnumbered(careers)
        level = replace(self.levels[self.level_index], goal=self.goal.name)
        return Stage(
            level, careers, number=self.number, seed=seed, rules=self.rules, goal=self.goal
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """The team that won each round, this one included. A draw counts as the army's."""
        if self.stage.outcome is Outcome.UNFINISHED:
            return self._standing.winners
        return (*self._standing.winners, self.stage.winner or ARMY)

    @property
    def round(self) -> int:
        return len(self._standing.winners) + 1

    @property
    def champion(self) -> int | None:
        """The team that has won the match, if one has."""
        winner = self.stage.winner
        if winner and self.winners.count(winner) >= self.versus.rounds_to_win:
            return winner
        return None

    @property
    def on_last_level(self) -> bool:
        return self.champion is not None

    def allows(self, opening: Opening) -> bool:
        """Players may join between rounds, but nobody may sit out."""
        return super().allows(opening) and all(opening.seated)

    def _standing_after(self, opening: Opening) -> Standing:
        """The next round or, after the last, a rematch."""
        number = self._next_playable(laps=1)
        careers = [self._new_career(player.seat, number) for player in self.stage.players]
        if self.champion:
            return replace(self._standing, number=number, careers=careers, winners=())
        for career, player in zip(careers, self.stage.players, strict=True):
            career.kills = player.career.kills
            career.deaths = player.career.deaths
        return replace(self._standing, number=number, careers=careers, winners=self.winners)
