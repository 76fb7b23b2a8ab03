"""A preset: the numbers of every game, under one name."""

from dataclasses import dataclass, field

from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.modes.expedition import ExpeditionRules
from tanks3d.rules.battle.modes.onslaught import OnslaughtRules
from tanks3d.rules.battle.modes.versus import VersusRules
from tanks3d.rules.dash.course import DashRules
from tanks3d.rules.ricochet.tables import RicochetRules


@dataclass(frozen=True, slots=True)
class Preset:
    battle: Rules = field(default_factory=Rules)
    onslaught: OnslaughtRules = field(default_factory=OnslaughtRules)
    expedition: ExpeditionRules = field(default_factory=ExpeditionRules)
    versus: VersusRules = field(default_factory=VersusRules)
    ricochet: RicochetRules = field(default_factory=RicochetRules)
    dash: DashRules = field(default_factory=DashRules)
