"""What the map says of a stop: its goal, its twist and its reward."""

from typing import Final

from tanks3d.rules.battle.data.rewards import Reward
from tanks3d.rules.battle.modes.campaign import OFFERED
from tanks3d.text import phrase, tr, trn
from tanks3d.ui.scenes import lore

_RARITY_TITLES: Final = {"rare": phrase("Rare cards"), "epic": phrase("Epic cards")}
_RARITY_SENTENCES: Final = {
    "rare": phrase("They are rare or better."),
    "epic": phrase("They are epic, as far as any are left."),
}


def twist_title(name: str) -> str:
    return lore.title_of(lore.TWISTS, name) if name else tr("No twist")


def twist_about(name: str) -> str:
    return lore.about(lore.TWISTS, name) if name else tr("The stage is played as it is.")


def reward_title(reward: Reward) -> str:
    """All that a reward gives, in a few words."""
    parts = []
    if reward.rarity in _RARITY_TITLES:
        parts.append(tr(_RARITY_TITLES[reward.rarity]))
    if reward.lives:
        parts.append(trn("+{count} life", "+{count} lives", reward.lives))
    if reward.choices:
        parts.append(trn("+{count} card", "+{count} cards", reward.choices))
    if reward.rerolls:
        parts.append(trn("+{count} reroll", "+{count} rerolls", reward.rerolls))
    return ", ".join(parts) or tr("An upgrade")


def reward_about(reward: Reward) -> str:
    cards = OFFERED + reward.choices
    sentences = [tr("Win, and pick one of {count} upgrades.", count=cards)]
    if reward.rarity in _RARITY_SENTENCES:
        sentences.append(tr(_RARITY_SENTENCES[reward.rarity]))
    if reward.rerolls:
        sentences.append(tr("A reroll swaps a later offer for another."))
    return " ".join(sentences)
