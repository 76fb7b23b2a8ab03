"""What things are called, and what a player needs to know of each."""

from typing import Final, NamedTuple

from tanks3d.rules.game import Medal
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.text import phrase, tr
from tanks3d.view.terrain.looks import LOOKS, family_of


class Entry(NamedTuple):
    title: str
    about: str

    @property
    def line(self) -> str:
        return tr("{name}: {about}", name=tr(self.title), about=tr(self.about))


def title_of(table: dict[str, Entry], name: str) -> str:
    """A kind that a preset adds goes by the name that it has there."""
    return tr(table[name].title) if name in table else name.replace("_", " ")


def about(table: dict[str, Entry], name: str) -> str:
    return tr(table[name].about) if name in table else ""


ENEMIES: Final = {
    "basic": Entry(
        phrase("Basic"), phrase("Slow, with slow shells. The danger is in their numbers.")
    ),
    "fast": Entry(phrase("Fast"), phrase("Twice as quick as the others. Fire ahead of it.")),
    "power": Entry(
        phrase("Power"), phrase("Its shells fly twice as fast. Do not meet it head on.")
    ),
    "armor": Entry(phrase("Armor"), phrase("Takes several hits, and shows each one.")),
    "sprinter": Entry(
        phrase("Sprinter"), phrase("Ignores you, and takes the shortest way to the base.")
    ),
    "ram": Entry(
        phrase("Ram"),
        phrase("Charges through brick along the lane that it marks. Step aside, then strike."),
    ),
    "sapper": Entry(phrase("Sapper"), phrase("Leaves a trail of mines. Stop it early.")),
    "mortar": Entry(phrase("Mortar"), phrase("Lobs bombs over walls. Keep off the marked ground.")),
    "bulwark": Entry(
        phrase("Bulwark"), phrase("Shells glance off its shield. Get beside it or behind it.")
    ),
    "bull": Entry(
        phrase("The Bull"),
        phrase("Soft behind. Stand before a barrel, and step aside as it charges."),
    ),
    "scorpion": Entry(
        phrase("The Scorpion"),
        phrase("Soft in front. It comes up where you stand: let that be by its own mines."),
    ),
    "mammoth": Entry(
        phrase("The Mammoth"),
        phrase("Armoured all round. Stand close, so that its own bombs fall on it."),
    ),
    "eclipse": Entry(
        phrase("The Eclipse"),
        phrase("Soft at its sides. Reflectors turn its beams, and a shot off one staggers it."),
    ),
    "convoy": Entry(
        phrase("Convoy"),
        phrase("It drives only while you are near it, and must arrive in one piece."),
    ),
}
POWER_UPS: Final = {
    "helmet": Entry(phrase("Helmet"), phrase("Nothing can harm you for a while.")),
    "clock": Entry(phrase("Clock"), phrase("Every enemy stands still for a while.")),
    "shovel": Entry(phrase("Shovel"), phrase("The wall of your base turns to steel for a while.")),
    "star": Entry(
        phrase("Star"),
        phrase("One gives faster shells, two a second shell, and three break steel."),
    ),
    "grenade": Entry(
        phrase("Grenade"), phrase("Destroys every enemy on the field, for no points.")
    ),
    "tank": Entry(phrase("Tank"), phrase("One more life.")),
    "pistol": Entry(phrase("Pistol"), phrase("Three stars at once, and armour that takes a hit.")),
    "ship": Entry(phrase("Ship"), phrase("You can cross water, and the ship takes a hit for you.")),
}
TERRAIN: Final = {
    **{
        kind.name: Entry(look.family or look.title, look.about)
        for kind, look in zip(TERRAINS, LOOKS, strict=True)
        if look.about and family_of(kind.name)[0] == kind.name
    },
    "base": Entry(phrase("The eagle"), phrase("Your base. If it falls, the game is lost.")),
}
TWISTS: Final = {
    "swarm": Entry(phrase("Swarm"), phrase("Twice as many enemies are on the field at once.")),
    "elites": Entry(
        phrase("Elites"),
        phrase("Every third enemy is purple: tougher, quick to dodge, and after you."),
    ),
    "mines": Entry(
        phrase("Mined ground"), phrase("Shoot a mine, and it blows up the enemies beside it.")
    ),
    "darkness": Entry(
        phrase("Darkness"), phrase("You see only near lights. Your shells light their way.")
    ),
    "clock": Entry(
        phrase("Tight clock"), phrase("Each kill buys a few seconds. If time runs out, you lose.")
    ),
    "volatile": Entry(
        phrase("Volatile wrecks"),
        phrase("Every wreck blows up a moment later, and hurts both sides."),
    ),
    "shelling": Entry(
        phrase("Shelling"), phrase("Bombs fall where you stand. Keep moving, away from your walls.")
    ),
}
MEDALS: Final = {
    Medal.UNBEATEN: Entry(phrase("Unbeaten"), phrase("No life lost")),
    Medal.UNTOUCHED: Entry(phrase("Untouched"), ""),  # each goal says what it asks for
    Medal.SWIFT: Entry(phrase("Swift"), phrase("{time}, par {par}")),
}
