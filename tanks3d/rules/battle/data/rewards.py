"""The rewards for winning a stop on Expedition's map."""

from dataclasses import dataclass
from typing import Final

from tanks3d.rules.battle.data.catalogue import Extra
from tanks3d.rules.battle.data.twists import Danger
from tanks3d.rules.battle.data.upgrades import Rarity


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


REWARDS: Final = {
    "choice": Reward(choices=1),
    "reroll": Reward(rerolls=1),
    "life": Reward(danger=1, lives=1),
    "rare": Reward(danger=1, rarity="rare"),
    "plenty": Reward(danger=1, choices=2, rerolls=1),
    "rethink": Reward(danger=1, choices=1, rerolls=2),
    "epic": Reward(danger=2, rarity="epic"),
    "hoard": Reward(danger=2, lives=1, choices=1, rarity="rare"),
    "bounty": Reward(danger=2, lives=1, choices=2, rerolls=1),
}
