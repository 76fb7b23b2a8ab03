"""Expedition: a campaign in acts, with an upgrade after every stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.catalogue import CONVOY, Extra, Few
from tanks3d.rules.battle.data.scaling import for_upgrades, more_cunning
from tanks3d.rules.battle.data.tables import Percent, Rules
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level


@dataclass(frozen=True, slots=True)
class ExpeditionRules:
    stages_per_act: Few = 4
    extra_base_hits: Extra = 2
    fewest_stars: Annotated[int, range(4)] = 1
    temper: Annotated[int, range(2041)] = 160
    """Stands in for the spawn interval in deciding when roaming turns to attack."""
    cunning_per_act: Percent = 20
    """Added to the enemies' chances of taking aim and of hunting."""
    fire_percent_per_act: Percent = 40
    acts_per_hit: Few = 3
    """After so many, every enemy takes one more, to keep up with the upgrades."""


class Expedition(Campaign):
    """Its levels' numbers are for one player. After the last, it goes on as further acts."""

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

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        acts, earlier = self._acts, self.act - 1
        rules = more_cunning(self.rules, acts.cunning_per_act * earlier)
        rarity = rules.ai.fire_one_in * 100 // (100 + acts.fire_percent_per_act * earlier)
        tougher = {
            name: replace(kind, hits=kind.hits + earlier // acts.acts_per_hit * (name != CONVOY))
            for name, kind in rules.enemies.items()
        }
        return Stage(
            self.levels[self.level_index],
            careers,
            number=self.number,
            seed=seed,
            rules=replace(rules, enemies=tougher, ai=replace(rules.ai, fire_one_in=max(rarity, 1))),
            practice=self.setup.practice,
            temper=acts.temper,
        )
