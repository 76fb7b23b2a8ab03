"""Expedition: a campaign in acts, with an upgrade after every stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.catalogue import CONVOY, Extra, Few
from tanks3d.rules.battle.data.scaling import for_upgrades, more_cunning
from tanks3d.rules.battle.data.tables import Percent, Rules, Stars, Temper
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Edition, Setup
from tanks3d.rules.level import Level


@dataclass(frozen=True, slots=True)
class ExpeditionRules:
    """Expedition is a battle too, so the battle's numbers apply to it."""

    stages_per_act: Few = 4
    extra_base_hits: Extra = 2
    fewest_stars: Stars = 1
    temper: Temper = 160
    """Enemies roam for 8 times this many ticks, and then hunt players for as long again."""
    cunning_per_act: Percent = 20
    """Added to `aim_percent` and `hunt_percent`."""
    fire_percent_per_act: Percent = 40
    acts_per_hit: Few = 3
    """After so many acts, every enemy takes one more hit, to keep up with the upgrades."""


class Expedition(Campaign):
    """Its levels' numbers are for one player. After the last level, it goes on as further acts."""

    has_upgrades = True

    def __init__(self, levels: Sequence[Level], setup: Setup, rules: Rules, acts: ExpeditionRules):
        self._acts = acts
        rules = replace(
            for_upgrades(rules),
            base_hits=rules.base_hits + acts.extra_base_hits,
            fewest_stars=max(rules.fewest_stars, acts.fewest_stars),
            company=replace(rules.company, usual=1),
        )
        super().__init__(levels, setup, rules)

    @property
    def act(self) -> int:
        return (self.number - 1) // self._acts.stages_per_act + 1

    def _rules_of_this_act(self) -> Rules:
        acts = self._acts
        earlier_acts = self.act - 1
        rules = more_cunning(self.rules, acts.cunning_per_act * earlier_acts)
        fire_percent = 100 + acts.fire_percent_per_act * earlier_acts
        ai = replace(rules.ai, fire_one_in=max(rules.ai.fire_one_in * 100 // fire_percent, 1))
        extra_hits = earlier_acts // acts.acts_per_hit
        enemies = {
            name: kind if name == CONVOY else replace(kind, hits=kind.hits + extra_hits)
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
            practice=self.setup.practice,
            temper=self._acts.temper,
        )
