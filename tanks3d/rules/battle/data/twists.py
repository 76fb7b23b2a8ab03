"""The twists that a stop on Expedition's map can have, and the rewards for winning one."""

from dataclasses import dataclass
from typing import Annotated, Final

from tanks3d.rules.battle.data.catalogue import Extra
from tanks3d.rules.battle.data.tables import Scale
from tanks3d.rules.battle.data.upgrades import Rarity

Danger = Annotated[int, range(4)]


@dataclass(frozen=True, slots=True)
class Twist:
    """A twist changes how one stage is played."""

    danger: Danger = 1
    """The stage has one of the rewards for this danger."""
    crowd_percent: Scale = 100
    """Scales the enemies that are on the field at once."""


@dataclass(frozen=True, slots=True)
class Reward:
    """What every player gets for winning a stage, besides the usual upgrade."""

    danger: Danger = 0
    """It goes with the twists of this danger, or at 0 with the stages that have no twist."""
    lives: Extra = 0
    rerolls: Extra = 0
    choices: Extra = 0
    """More upgrades to pick from."""
    rarity: Rarity = "common"
    """The upgrades on offer are at least this rare, as far as there are any left."""


TWISTS: Final = {
    "swarm": Twist(crowd_percent=200),
}
REWARDS: Final = {
    "choice": Reward(choices=1),
    "reroll": Reward(rerolls=1),
    "life": Reward(danger=1, lives=1),
    "rare": Reward(danger=1, rarity="rare"),
    "plenty": Reward(danger=1, choices=2, rerolls=1),
    "epic": Reward(danger=2, rarity="epic"),
    "hoard": Reward(danger=2, lives=1, choices=1, rarity="rare"),
}
