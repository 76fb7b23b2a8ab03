"""A preset: the numbers of every game, under one name."""

from dataclasses import dataclass, field

from tanks3d.rules.battle.onslaught import OnslaughtRules
from tanks3d.rules.battle.tables import Rules


@dataclass(frozen=True, slots=True)
class Preset:
    battle: Rules = field(default_factory=Rules)
    onslaught: OnslaughtRules = field(default_factory=OnslaughtRules)
