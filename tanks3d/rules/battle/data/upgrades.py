"""The upgrades, the weapons that pairs of them fuse into, and the tanks that a run can start in.

Each is a `Kit`: a row of numbers, most of which give the strength of one behaviour in
`systems/kit/`. A preset can change the rows and add more.
"""

from dataclasses import dataclass
from typing import Annotated, Final, Literal, get_args

from tanks3d.rules.battle.data.catalogue import KIND_NAME, Extra

Change = Annotated[int, range(-4, 5)]
"""Below 0, it is a price."""
UpgradeName = Annotated[str, KIND_NAME, "turbo"]
Rarity = Literal["common", "rare", "epic"]
RARITIES: Final[tuple[Rarity, ...]] = get_args(Rarity)
Style = Literal["any", "guns", "speed", "armour", "gadgets"]


@dataclass(frozen=True, slots=True)
class Kit:
    """What is added to a tank. A player's tank, upgrades and fusions are summed."""

    speed: Change = 0
    shell_speed: Change = 0
    shells: Extra = 0
    damage: Extra = 0
    stars: Extra = 0
    """Stars that cannot be lost."""
    lives: Change = 0
    """Given once."""
    base_hits: Change = 0
    plates: Extra = 0
    """Each takes a hit. They are renewed for every stage."""
    pierce: Extra = 0
    """How many bricks, shells or wrecks a shell goes through. With any, it passes a shield."""
    splash: Extra = 0
    """Widens the blast of a shell's burst."""
    side_guns: Extra = 0
    bounces: Extra = 0
    """How often a shell glances off steel or the edge, towards an enemy."""
    swerves: Extra = 0
    """How often a shell turns on an enemy that it is passing."""
    autoloader: Extra = 0
    """The guns reload by the clock, and do not wait for their shells to land."""
    capacitor: Extra = 0
    """A shot after a pause hits harder."""
    rail: Extra = 0
    """That shot also strikes everything in line."""
    flames: Extra = 0
    """Each shot comes with a jet of flame."""
    concussion: Extra = 0
    """A hit dazes the enemy."""
    napalm: Extra = 0
    """A hit sets the ground on fire."""
    arcs: Extra = 0
    """How many more enemies a hit jumps to."""
    frost: Extra = 0
    """A kill dazes the enemies around it."""
    shrapnel: Extra = 0
    """A kill throws shards four ways."""
    icicles: Extra = 0
    """Those shards are more, and they pierce and freeze."""
    salvage: Extra = 0
    """Some kills drop a power-up."""
    dynamo: Extra = 0
    """Some kills give a shield."""
    mirror: Extra = 0
    """Now and then, a shell that hits the tank's front flies back."""
    reactive: Extra = 0
    """A hit on the tank blasts the enemies around it."""
    blades: Extra = 0
    """They circle the tank, and cut down shells and enemies."""
    halo: Extra = 0
    """The shells that the blades meet fly back."""
    plough: Extra = 0
    """The tank drives through brick, and hurts what it runs into."""
    quakes: Extra = 0
    """As it drives, the tank shakes the enemies around it."""
    trail: Extra = 0
    """The tank leaves fire behind it."""
    mines: Extra = 0
    """The tank leaves mines behind it."""
    drones: Extra = 0
    """A drone fires at any enemy that is in line."""
    hornets: Extra = 0
    """The tank launches missiles that seek enemies."""
    mortars: Extra = 0
    """The tank lobs a bomb at the nearest enemy."""
    bomblets: Extra = 0
    """How many more bombs fall around each of those."""
    storm: Extra = 0
    """Lightning strikes the nearest enemy."""
    watchtower: Extra = 0
    """The base strikes the enemies that come near it."""
    masons: Extra = 0
    """The base takes another hit, and it and its wall are mended now and then."""


@dataclass(frozen=True, slots=True)
class Upgrade(Kit):
    """The upgrades that players pick between stages."""

    most: Extra = 2
    """How often it can be picked."""
    rarity: Rarity = "common"
    style: Style = "any"
    """A tank of this style is offered it more often."""


@dataclass(frozen=True, slots=True)
class Fusion(Kit):
    """Whoever holds the two upgrades of a fusion gets its numbers too. It has an upgrade's keys."""

    first: UpgradeName = "turbo"
    second: UpgradeName = "turbo"

    @property
    def parts(self) -> tuple[str, str]:
        return self.first, self.second


@dataclass(frozen=True, slots=True)
class StartingTank(Kit):
    """The tanks that a run can start in. Each has an upgrade's keys."""

    style: Style = "any"
    """It is offered the upgrades of this style more often."""


UPGRADES: Final = {
    "turbo": Upgrade(speed=2),
    "twin": Upgrade(rarity="rare", style="guns", most=1, shells=1),
    "heavy": Upgrade(rarity="rare", style="guns", most=1, damage=2, concussion=1, shell_speed=-1),
    "piercing": Upgrade(style="guns", pierce=2),
    "splash": Upgrade(style="guns", splash=2),
    "broadside": Upgrade(style="guns", most=1, side_guns=3),
    "plating": Upgrade(style="armour", plates=1),
    "minelayer": Upgrade(style="gadgets", mines=3),
    "frost": Upgrade(rarity="rare", style="speed", most=1, frost=1),
    "salvage": Upgrade(style="speed", salvage=3),
    "dynamo": Upgrade(style="speed", dynamo=1),
    "masons": Upgrade(style="gadgets", masons=1),
    "veteran": Upgrade(style="guns", stars=1),
    "crew": Upgrade(style="armour", lives=2),
    "ricochet": Upgrade(style="speed", bounces=3),
    "concussion": Upgrade(style="armour", most=1, concussion=2),
    "capacitor": Upgrade(style="guns", most=1, capacitor=3),
    "shrapnel": Upgrade(style="speed", most=1, shrapnel=1),
    "napalm": Upgrade(style="speed", most=1, napalm=1),
    "plough": Upgrade(style="armour", most=1, plough=1, speed=1),
    "watchtower": Upgrade(style="gadgets", watchtower=4),
    "autoloader": Upgrade(rarity="rare", style="speed", most=1, autoloader=2),
    "mirror": Upgrade(rarity="rare", style="armour", most=1, plates=1, mirror=3),
    "reactive": Upgrade(rarity="rare", style="armour", most=1, plates=1, reactive=1),
    "ironclad": Upgrade(rarity="rare", style="armour", most=1, plates=3, speed=-1),
    "howitzer": Upgrade(rarity="rare", style="gadgets", most=1, mortars=2),
    "overcharge": Upgrade(rarity="epic", style="guns", most=1, damage=1, shells=1, base_hits=-1),
    "seeker": Upgrade(rarity="epic", style="gadgets", most=1, swerves=1),
    "coil": Upgrade(rarity="epic", style="speed", most=1, arcs=1),
    "drone": Upgrade(rarity="epic", style="gadgets", most=1, drones=3, plates=1),
    "blades": Upgrade(rarity="epic", style="armour", most=1, blades=2),
}
FUSIONS: Final = {
    "railgun": Fusion(first="piercing", second="capacitor", rail=1),
    "dragon": Fusion(first="napalm", second="autoloader", flames=1),
    "blizzard": Fusion(first="shrapnel", second="frost", icicles=1),
    "tempest": Fusion(first="dynamo", second="coil", storm=1, arcs=1),
    "meteors": Fusion(first="splash", second="howitzer", bomblets=4),
    "juggernaut": Fusion(first="plough", second="ironclad", quakes=1, speed=1),
    "hornets": Fusion(first="ricochet", second="drone", hornets=1),
    "halo": Fusion(first="mirror", second="blades", halo=1, blades=2),
}
TANKS: Final = {
    "ranger": StartingTank(style="guns"),
    "hare": StartingTank(style="speed", speed=3, trail=1, lives=-1),
    "rhino": StartingTank(style="armour", plates=1, plough=1, concussion=1, speed=-1),
    "tinker": StartingTank(style="gadgets", drones=1, mines=1, shell_speed=-2),
}
"""The first is the usual one."""
