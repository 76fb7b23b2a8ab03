"""The names of upgrades, fusions and starting tanks, and the words on their cards."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Final, NamedTuple

from tanks3d.rules.battle.data.tables import CLASSIC, Rules
from tanks3d.rules.battle.data.upgrades import Kit, Rarity, StartingTank
from tanks3d.rules.battle.systems import upgrades
from tanks3d.text import phrase, tr
from tanks3d.ui.scenes import kit_sentences

_UPGRADES: Final = {
    "turbo": phrase("Turbo"),
    "twin": phrase("Twin guns"),
    "heavy": phrase("Heavy shells"),
    "piercing": phrase("Piercing shells"),
    "splash": phrase("Blast shells"),
    "broadside": phrase("Broadside"),
    "plating": phrase("Plating"),
    "minelayer": phrase("Minelayer"),
    "frost": phrase("Frost"),
    "salvage": phrase("Salvage"),
    "dynamo": phrase("Dynamo"),
    "masons": phrase("Masons"),
    "veteran": phrase("Veteran"),
    "crew": phrase("Spare crew"),
    "ricochet": phrase("Bank shot"),
    "concussion": phrase("Concussion"),
    "capacitor": phrase("Capacitor"),
    "shrapnel": phrase("Shrapnel"),
    "napalm": phrase("Firebombs"),
    "plough": phrase("Plough"),
    "watchtower": phrase("Watchtower"),
    "autoloader": phrase("Autoloader"),
    "mirror": phrase("Deflector"),
    "reactive": phrase("Reactive armour"),
    "ironclad": phrase("Ironclad"),
    "howitzer": phrase("Howitzer"),
    "overcharge": phrase("Overcharge"),
    "seeker": phrase("Seeker"),
    "coil": phrase("Lightning coil"),
    "drone": phrase("Drone"),
    "blades": phrase("Saw blades"),
}
_FUSIONS: Final = {
    "railgun": phrase("Railgun"),
    "dragon": phrase("Dragon"),
    "blizzard": phrase("Blizzard"),
    "tempest": phrase("Tempest"),
    "meteors": phrase("Meteor shower"),
    "juggernaut": phrase("Juggernaut"),
    "hornets": phrase("Hornets"),
    "halo": phrase("Halo"),
}
_TANKS: Final = {
    "ranger": (phrase("Ranger"), phrase("The all-rounder. It is offered guns more often.")),
    "hare": (phrase("Hare"), phrase("Never stop, and let them chase you.")),
    "rhino": (phrase("Rhino"), phrase("The shortest way is through the wall.")),
    "tinker": (phrase("Tinker"), phrase("Let the machines do the fighting.")),
}
_RARITIES: Final[dict[Rarity, str]] = {
    "common": phrase("Common"),
    "rare": phrase("Rare"),
    "epic": phrase("Epic"),
}
_PLAIN_SUMS: Final = (
    "speed", "shell_speed", "shells", "damage", "stars", "lives", "base_hits", "plates",
)  # fmt: skip
"""A card says what it adds to these. Of the rest, it says what the tank will then do."""


class Words(NamedTuple):
    """What a card says, in the player's language."""

    title: str
    about: str
    price: str
    """Empty if there is none."""


def _title(titles: dict[str, str], name: str) -> str:
    """A kind that a preset adds goes by the name that it has there."""
    return tr(titles[name]) if name in titles else name.replace("_", " ")


def upgrade_title(name: str) -> str:
    return _title(_UPGRADES, name)


def fusion_title(name: str) -> str:
    return _title(_FUSIONS, name)


def tank_title(name: str) -> str:
    return _title({key: title for key, (title, _) in _TANKS.items()}, name)


def rarity_title(rarity: Rarity) -> str:
    return tr(_RARITIES[rarity])


def upgrade_card(
    rules: Rules, name: str, held: Sequence[str] = (), tank: Kit = upgrades.USUAL_TANK
) -> Words:
    """What one more of an upgrade would do for a tank that holds these."""
    row = rules.upgrades[name]
    total = upgrades.kit_of(replace(rules, fusions={}), (*held, name), tank)
    return _words(upgrade_title(name), rules, _with_totals(row, total))


def fusion_card(rules: Rules, name: str) -> Words:
    row = rules.fusions[name]
    parts = [part for part in row.parts if part in rules.upgrades]
    return _words(fusion_title(name), rules, _with_totals(row, upgrades.kit_of(rules, parts)))


def tank_card(name: str, row: StartingTank, rules: Rules = CLASSIC) -> Words:
    words = _words(tank_title(name), rules, row)
    if name not in _TANKS:
        return words
    _, motto = _TANKS[name]
    return words._replace(about=f"{tr(motto)} {words.about}".strip())


def _with_totals(row: Kit, total: Kit) -> Kit:
    """The row, with each behaviour that it has at the strength of the total."""
    values = {}
    for column in fields(Kit):
        own = getattr(row, column.name)
        is_a_behaviour = own and column.name not in _PLAIN_SUMS
        values[column.name] = getattr(total, column.name) if is_a_behaviour else own
    return Kit(**values)


def _words(title: str, rules: Rules, kit: Kit) -> Words:
    sums = list(kit_sentences.sums(rules, kit))
    gains = [sentence for change, sentence in sums if change > 0]
    prices = [sentence for change, sentence in sums if change < 0]
    behaviours = kit_sentences.behaviours(rules, kit)
    return Words(title, " ".join([*behaviours, *gains]), " ".join(prices))
