"""Builds: which upgrades are offered and picked, and what they add up to. `kit/` plays them."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Final

from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.data.kit_numbers import FASTEST, FASTEST_SHELL, SLOWEST, SLOWEST_SHELL
from tanks3d.rules.battle.data.tables import Rules, StarLevel
from tanks3d.rules.battle.data.upgrades import RARITIES, Kit, Rarity, StartingTank
from tanks3d.rules.dice import Dice

USUAL_TANK: Final = StartingTank()

_WEIGHTS: Final[dict[Rarity, int]] = {"common": 20, "rare": 12, "epic": 6}
"""How likely an upgrade is to be offered."""
_WEIGHT_PERCENT_IN_STYLE: Final = 150
_WEIGHT_PERCENT_FOR_A_FUSION: Final = 400
_LOT_BITS: Final = 32
_LOT_SCALE: Final = 1000
"""It is above every weight, so that dividing by a weight makes no two lots equal."""

# What the computer thinks of an upgrade.
_MOST_WHIM: Final = 12
_MERIT_PER_RARITY: Final = 1
_MERIT_IN_STYLE: Final = 3
_MERIT_OF_A_FUSION: Final = 20
FAIR_MERIT: Final = 8
"""With nothing as good as this on offer, the computer rerolls."""


def fusions_of(rules: Rules, upgrades: Sequence[str]) -> list[str]:
    """The fusions that these upgrades make. Of too many, those that were completed first count."""
    paired = [
        name
        for name, fusion in rules.fusions.items()
        if fusion.first in upgrades and fusion.second in upgrades
    ]

    def completed_at(name: str) -> int:
        return max(upgrades.index(part) for part in rules.fusions[name].parts)

    earliest = sorted(paired, key=completed_at)[: rules.most_fusions]
    return [name for name in paired if name in earliest]


def has_room_to_fuse(rules: Rules, upgrades: Sequence[str]) -> bool:
    return len(fusions_of(rules, upgrades)) < rules.most_fusions


def fusions_with(rules: Rules, upgrade: str) -> list[str]:
    """The fusions that this upgrade is a part of."""
    return [name for name, fusion in rules.fusions.items() if upgrade in fusion.parts]


def completed_by(rules: Rules, held: Sequence[str], upgrade: str) -> list[str]:
    """The fusions that picking this upgrade would add."""
    already = fusions_of(rules, held)
    return [name for name in fusions_of(rules, (*held, upgrade)) if name not in already]


def kit_of(rules: Rules, upgrades: Sequence[str], tank: Kit = USUAL_TANK) -> Kit:
    """The sum of a tank, its upgrades and their fusions, field by field."""
    rows = [tank]
    rows += [rules.upgrades[name] for name in upgrades]
    rows += [rules.fusions[name] for name in fusions_of(rules, upgrades)]
    return Kit(*(sum(getattr(row, column.name) for row in rows) for column in fields(Kit)))


def powers_with(rules: Rules, kit: Kit) -> tuple[StarLevel, ...]:
    """What each number of stars gives a tank that has this kit."""
    return tuple(_powered(star, kit) for star in rules.stars)


def _powered(star: StarLevel, kit: Kit) -> StarLevel:
    return replace(
        star,
        speed=_changed(star.speed, kit.speed, SLOWEST, FASTEST),
        shell_speed=_changed(star.shell_speed, kit.shell_speed, SLOWEST_SHELL, FASTEST_SHELL),
        shells=star.shells + kit.shells,
        damage=star.damage + kit.damage,
    )


def _changed(speed: int, change: int, slowest: int, fastest: int) -> int:
    """A speed after a change, which stops at a limit. One that is beyond a limit may stay there."""
    if change < 0:
        return max(speed + change, min(speed, slowest))
    return min(speed + change, max(speed, fastest))


def base_hits(rules: Rules, kits: Sequence[Kit]) -> int:
    """What a base takes. Of its owners' kits, the best bonus counts, and the worst price."""
    bonus = max(kit.masons + max(kit.base_hits, 0) for kit in kits)
    price = max(max(-kit.base_hits, 0) for kit in kits)
    return max(rules.base_hits + bonus - price, 1)


def _suits(rules: Rules, name: str, tank: StartingTank) -> bool:
    return tank.style != "any" and rules.upgrades[name].style == tank.style


def _weight(rules: Rules, career: Career, name: str, tank: StartingTank) -> int:
    weight = _WEIGHTS[rules.upgrades[name].rarity]
    if _suits(rules, name, tank):
        weight = weight * _WEIGHT_PERCENT_IN_STYLE // 100
    if completed_by(rules, career.upgrades, name):
        weight = weight * _WEIGHT_PERCENT_FOR_A_FUSION // 100
    return weight


def deck(rules: Rules, career: Career, dice: Dice, tank: StartingTank = USUAL_TANK) -> list[str]:
    """The upgrades that a tank can still take, in the order in which they are offered.

    Each draws a lot, and the lowest come first. A greater weight makes a lot lower.
    """

    def lot(name: str) -> int:
        return dice.getrandbits(_LOT_BITS) * _LOT_SCALE // _weight(rules, career, name, tank)

    left = [name for name, row in rules.upgrades.items() if career.upgrades.count(name) < row.most]
    return sorted(left, key=lot)


def rarest_first(rules: Rules, names: Sequence[str], rarity: Rarity) -> list[str]:
    """A deck with the upgrades of at least this rarity moved to its top."""

    def is_too_common(name: str) -> bool:
        return RARITIES.index(rules.upgrades[name].rarity) < RARITIES.index(rarity)

    return sorted(names, key=is_too_common)


def merits(rules: Rules, career: Career, tank: StartingTank, whims: Dice) -> dict[str, int]:
    """How much the computer wants each upgrade. The `whims` give it a taste of its own."""
    wanted = {}
    for name, upgrade in rules.upgrades.items():
        merit = whims.roll(_MOST_WHIM + 1) + _MERIT_PER_RARITY * RARITIES.index(upgrade.rarity)
        if _suits(rules, name, tank):
            merit += _MERIT_IN_STYLE
        if completed_by(rules, career.upgrades, name):
            merit += _MERIT_OF_A_FUSION
        wanted[name] = merit
    return wanted


def fit(rules: Rules, career: Career, name: str) -> None:
    """Add an upgrade. Its price never takes the last life."""
    lives = rules.upgrades[name].lives
    lives += sum(rules.fusions[each].lives for each in completed_by(rules, career.upgrades, name))
    career.upgrades += (name,)
    career.lives = max(career.lives + lives, min(career.lives, 1))
