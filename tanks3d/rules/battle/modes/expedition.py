"""Expedition: a campaign in acts, with an upgrade after every stage."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Final

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.catalogue import CONVOY, EnemyKind, Extra, Few
from tanks3d.rules.battle.data.kit_numbers import FASTEST_SHELL
from tanks3d.rules.battle.data.rewards import REWARDS, Reward
from tanks3d.rules.battle.data.scaling import for_upgrades, more_cunning, with_hardship
from tanks3d.rules.battle.data.tables import Percent, Rules, Scale, Stars, Temper
from tanks3d.rules.battle.data.twists import NO_TWIST, TWISTS, Twist
from tanks3d.rules.battle.data.upgrades import TANKS, Rarity, StartingTank
from tanks3d.rules.battle.modes.campaign import LAPS, OFFERED, Campaign, Standing
from tanks3d.rules.battle.modes.route import Route, Stop, has_route, rows_after
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Edition, Opening, Outcome, Setup
from tanks3d.rules.level import Level

_MOST_HARD_PERCENT: Final = 150


@dataclass(frozen=True, slots=True)
class Act:
    """What one act changes in its stages, besides what every act adds."""

    fire_percent: Scale = 100
    crowd_percent: Scale = 100
    interval_percent: Scale = 100
    extra_hits: Extra = 0
    extra_shell_speed: Extra = 0
    hard_percent: Annotated[int, range(_MOST_HARD_PERCENT + 1)] = 100
    """How much of Hard applies: at 0 it plays like Normal, and at 100 like Hard in other modes."""


_ACTS: Final = (
    Act(fire_percent=90, hard_percent=70),
    Act(interval_percent=90, hard_percent=130),
    Act(
        fire_percent=115,
        crowd_percent=115,
        interval_percent=85,
        extra_shell_speed=1,
        hard_percent=140,
    ),
    Act(
        fire_percent=190,
        crowd_percent=150,
        interval_percent=65,
        extra_hits=2,
        extra_shell_speed=2,
        hard_percent=150,
    ),
)
_PLAIN_ACTS: Final = (Act(),) * len(_ACTS)


@dataclass(frozen=True, slots=True)
class ExpeditionRules:
    """Expedition is a battle too, so the battle's numbers apply to it."""

    stages_per_act: Few = 4
    extra_lives: Extra = field(default=1, metadata={"before": 0})
    extra_base_hits: Extra = 3
    fewest_stars: Stars = 1
    temper: Temper = 160
    """Enemies roam for 8 times this many ticks, and then hunt players for as long again."""
    cunning_per_act: Percent = 20
    """Added to `aim_percent` and `hunt_percent`."""
    fire_percent_per_act: Percent = 40
    acts_per_hit: Few = 2
    """After so many acts, every enemy takes one more hit, to keep up with the upgrades."""
    acts: tuple[Act, ...] = field(default=_ACTS, metadata={"before": _PLAIN_ACTS})
    """How each changes the enemies. `hard_percent` scales what Hard adds. The last one goes on."""
    rerolls_per_act: Extra = field(default=1, metadata={"before": 0})
    """How often in an act a player may ask for other upgrades."""
    twists: dict[str, Twist] = field(default_factory=TWISTS.copy)
    rewards: dict[str, Reward] = field(default_factory=REWARDS.copy)
    tanks: dict[str, StartingTank] = field(default_factory=TANKS.copy)


def route_of(levels: Sequence[Level], setup: Setup, acts: ExpeditionRules) -> Route | None:
    if not has_route(levels, setup.stage):
        return None
    return Route(levels, setup, acts.stages_per_act, acts.twists, acts.rewards)


def _hardened(kind: EnemyKind, extra_hits: int, extra_shell_speed: int) -> EnemyKind:
    shell_speed = min(kind.shell_speed + extra_shell_speed, FASTEST_SHELL)
    return replace(kind, hits=kind.hits + extra_hits, shell_speed=shell_speed)


class Expedition(Campaign):
    """Its levels' numbers are for one player. After the last stage, it goes on as further acts.

    Levels that have a route are chosen on its map. Any others are played in order.
    """

    has_upgrades = True

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, acts: ExpeditionRules):
        self._acts = acts
        self.route = route_of(levels, setup, acts)
        rules = replace(
            for_upgrades(rules),
            lives=rules.lives + acts.extra_lives,
            base_hits=rules.base_hits + acts.extra_base_hits,
            fewest_stars=max(rules.fewest_stars, acts.fewest_stars),
            company=replace(rules.company, usual=1),
        )
        super().__init__(levels, setup, rules)

    def _new_career(self, seat: int, number: int) -> Career:
        career = super()._new_career(seat, number)
        career.rerolls = self._acts.rerolls_per_act
        career.tank = self.tank_name
        return career

    @property
    def tank_name(self) -> str:
        """The tank that the setup names, or else the first. It is empty if the rules have none."""
        if self.setup.tank in self._acts.tanks:
            return self.setup.tank
        return next(iter(self._acts.tanks), "")

    @property
    def tank(self) -> StartingTank:
        return self._acts.tanks.get(self.tank_name, super().tank)

    @property
    def _full_lives(self) -> int:
        return max(super()._full_lives + self.tank.lives, 1)

    def act_of(self, number: int) -> int:
        return (number - 1) // self._acts.stages_per_act + 1

    def numbers_of_act(self, act: int) -> range:
        first = (act - 1) * self._acts.stages_per_act + 1
        return range(first, first + self._acts.stages_per_act)

    @property
    def act(self) -> int:
        return self.act_of(self.number)

    @property
    def length(self) -> int:
        """The stages of a run."""
        return self.route.length if self.route else len(self.levels)

    @property
    def path(self) -> tuple[int, ...]:
        return self._standing.path

    @property
    def stop(self) -> Stop:
        """The stop of the stage that is being played."""
        if self.route:
            return self.route.step(self.number)[self.path[-1]]
        return Stop((self.number - 1) % len(self.levels))

    @property
    def twist(self) -> Twist:
        return self._acts.twists.get(self.stop.twist, NO_TWIST)

    def reward_at(self, stop: Stop) -> Reward:
        return self._acts.rewards.get(stop.reward, Reward())

    @property
    def reward(self) -> Reward:
        return self.reward_at(self.stop)

    @property
    def level_index(self) -> int:
        return self.stop.level_index

    @property
    def on_last_level(self) -> bool:
        if not self.route:
            return super().on_last_level
        return self.number % self.length == 0

    def _number_after(self) -> int:
        if not self.route:
            return super()._number_after()
        return self.number % (LAPS * self.length) + 1

    def _first_path(self) -> tuple[int, ...]:
        if not self.route:
            return ()
        return (self.setup.turn % len(self.route.step(self.setup.stage)),)

    def _is_skipped(self, number: int) -> bool:
        """A route leaves unplayable levels off its map, and so skips no stage."""
        return not self.route and super()._is_skipped(number)

    @property
    def is_setting_out(self) -> bool:
        """Whether nothing has been played, so that an opening may still choose the first stop."""
        if not self.route or self._standing.stages_played:
            return False
        return self.stage.tick == 0 and self.stage.outcome is Outcome.UNFINISHED

    @property
    def number_ahead(self) -> int:
        """The number of the stage whose stop is chosen next."""
        return self.number if self.is_setting_out else self._number_after()

    def rows_ahead(self) -> list[int]:
        """The rows of the next step that can be reached. An opening's `turn` is one of these."""
        if not self.route:
            return []
        step = self.route.step(self.number)
        if self.is_setting_out:
            return list(range(len(step)))
        return rows_after(self.path[-1], step, self.route.step(self._number_after()))

    @property
    def _offer_size(self) -> int:
        return OFFERED + self.reward.choices

    @property
    def _promised_rarity(self) -> Rarity:
        return self.reward.rarity

    def allows(self, opening: Opening) -> bool:
        if not 0 <= opening.turn < max(len(self.rows_ahead()), 1):
            return False
        if self.is_setting_out and not opening.restarts:
            return not any(opening.picks) and not opening.seated
        return super().allows(opening)

    def begin(self, opening: Opening) -> None:
        if self.is_setting_out and not opening.restarts:
            self._enter(replace(self._standing, path=(opening.turn,)))
        else:
            super().begin(opening)

    def _standing_after(self, opening: Opening) -> Standing:
        standing = super()._standing_after(opening)
        for career in standing.careers:
            if self.act_of(standing.number) != self.act:
                career.rerolls = max(career.rerolls, self._acts.rerolls_per_act)
            career.rerolls += self.reward.rerolls
            career.lives += self.reward.lives
        if not self.route:
            return standing
        path = (*self.path, self.rows_ahead()[opening.turn])
        return replace(standing, path=path[-self.length :])

    def careers_at(self, opening: Opening) -> list[Career]:
        """How each seat would begin the next stage, with its pick and the reward."""
        standing = self._standing if self.is_setting_out else self._standing_after(opening)
        return [replace(each, lives=self._lives_at(opening, each)) for each in standing.careers]

    def accepts(self, standing: Standing) -> bool:
        if not super().accepts(standing):
            return False
        if not self.route:
            return True
        if not 1 <= len(standing.path) <= self.length:
            return False
        return 0 <= standing.path[-1] < len(self.route.step(standing.number))

    @property
    def _numbers_of_this_act(self) -> Act:
        acts = self._acts.acts
        return acts[min(self.act, len(acts)) - 1]

    def _twist_in_this_act(self) -> Twist:
        """An act crowds and hurries its enemies by the same means as a twist does."""
        act = self._numbers_of_this_act
        twist = self.twist
        return replace(
            twist,
            crowd_percent=twist.crowd_percent * act.crowd_percent // 100,
            interval_percent=twist.interval_percent * act.interval_percent // 100,
        )

    def _rules_of_this_act(self) -> Rules:
        acts = self._acts
        earlier_acts = self.act - 1
        act = self._numbers_of_this_act
        rules = more_cunning(self.rules, acts.cunning_per_act * earlier_acts)
        rules = with_hardship(rules, act.hard_percent)
        fire_percent = (100 + acts.fire_percent_per_act * earlier_acts) * act.fire_percent // 100
        ai = replace(rules.ai, fire_one_in=max(rules.ai.fire_one_in * 100 // fire_percent, 1))
        extra_hits = earlier_acts // acts.acts_per_hit + act.extra_hits
        enemies = {
            name: kind if name == CONVOY else _hardened(kind, extra_hits, act.extra_shell_speed)
            for name, kind in rules.enemies.items()
        }
        win_is_final = self._standing.edition >= Edition.V0_3
        return replace(rules, ai=ai, enemies=enemies, win_is_final=win_is_final)

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        return Stage(
            self.levels[self.level_index],
            careers,
            number=self.number,
            seed=seed,
            rules=self._rules_of_this_act(),
            twist=self._twist_in_this_act(),
            practice=self.setup.practice,
            temper=self._acts.temper,
            tanks=self._acts.tanks,
        )
