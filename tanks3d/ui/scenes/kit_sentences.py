"""The sentences that say what a kit does, with their numbers read from the rules."""

from collections.abc import Iterator
from typing import Final

from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.data.tables import BEAT, Rules
from tanks3d.rules.battle.data.upgrades import Kit
from tanks3d.rules.battle.systems.players import SIDE_GUNS
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.level import TILE
from tanks3d.text import tr, trc

_SHORT_SECONDS: Final = 0.5
"""Below this, one decimal would be too far from the truth."""


def behaviours(rules: Rules, kit: Kit) -> list[str]:
    """A sentence for each thing that a kit makes its tank do."""
    return [*_of_shots(kit), *_of_hits(kit), *_of_defences(kit), *_of_gadgets(rules, kit)]


def sums(rules: Rules, kit: Kit) -> Iterator[tuple[int, str]]:
    """Each plain number that a kit changes, with the sentence that says so."""
    usual = rules.stars[1]
    yield kit.damage, tr("Damage {change}.", change=f"{kit.damage:+}")
    yield kit.shells, tr("Shells in the air {change}.", change=f"{kit.shells:+}")
    yield kit.speed, tr("Speed {change}.", change=f"{kit.speed / usual.speed:+.0%}")
    shell_speed = f"{kit.shell_speed / usual.shell_speed:+.0%}"
    yield kit.shell_speed, tr("Shell speed {change}.", change=shell_speed)
    yield kit.stars, tr("Stars that you never lose {change}.", change=f"{kit.stars:+}")
    yield kit.plates, tr("Hits blocked in each stage {change}.", change=f"{kit.plates:+}")
    yield kit.lives, tr("Lives {change}.", change=f"{kit.lives:+}")
    base_hits = kit.base_hits + kit.masons
    yield base_hits, tr("Hits that the base takes {change}.", change=f"{base_hits:+}")


def _seconds(ticks: float) -> str:
    seconds = ticks / TICKS_PER_SECOND
    decimals = 2 if seconds < _SHORT_SECONDS else 1
    digits = f"{round(seconds, decimals):g}"
    return digits.replace(".", trc("decimal point", "."))


def _tiles(pixels: int) -> str:
    return f"{pixels / TILE:g}".replace(".", trc("decimal point", "."))


def _of_shots(kit: Kit) -> Iterator[str]:
    if kit.pierce:
        yield tr(
            "Shells pass shields, and go on through brick, shells and wrecks: up to {count}.",
            count=kit.pierce,
        )
    if kit.splash:
        yield tr(
            "Shells burst over a square of {tiles} by {tiles} tiles.",
            tiles=_tiles(numbers.SPLASH_SIDE + TILE * kit.splash),
        )
    if kit.side_guns >= len(SIDE_GUNS):
        yield tr("Each shot also fires to both sides and behind.")
    elif kit.side_guns:
        yield tr("Each shot also fires to both sides.")
    if kit.bounces:
        yield tr(
            "Shells bounce off steel and the edge, towards an enemy. Bounces: {count}.",
            count=kit.bounces,
        )
    if kit.swerves:
        yield tr(
            "A shell turns on an enemy that it passes within {tiles} tiles, but not on a boss.",
            tiles=_tiles(numbers.SWERVE_REACH),
        )
    if kit.autoloader:
        yield tr(
            "A gun reloads in {seconds} s, however near or far its shell lands.",
            seconds=_seconds(numbers.AUTOLOADER_TICKS / kit.autoloader),
        )
    if kit.capacitor:
        yield tr(
            "Hold your fire for {seconds} s, and the next shot has damage +{damage}.",
            seconds=_seconds(numbers.CHARGING_TICKS),
            damage=numbers.CHARGED_HITS * kit.capacitor,
        )
    if kit.rail:
        yield tr(
            "A charged shot cuts through brick and every enemy in line, for damage {damage}.",
            damage=numbers.RAIL_HITS * kit.rail,
        )
    if kit.flames:
        yield tr(
            "Each shot breathes fire {tiles} tiles ahead, through brick, for damage {damage}.",
            tiles=_tiles(numbers.FLAME_REACH),
            damage=numbers.FLAME_HITS * kit.flames,
        )


def _of_hits(kit: Kit) -> Iterator[str]:
    if kit.concussion:
        yield tr(
            "A hit stuns any enemy but a boss for {seconds} s.",
            seconds=_seconds(numbers.CONCUSSION_TICKS * kit.concussion),
        )
    if kit.napalm:
        yield tr(
            "A hit lights a fire for {seconds} s, which does damage 1 every {pause} s.",
            seconds=_seconds(numbers.FIRE_LIFE),
            pause=_seconds(numbers.FIRE_TICKS),
        )
    if kit.arcs:
        yield tr(
            "A hit jumps to an enemy within {tiles} tiles. Jumps: {count}.",
            tiles=_tiles(numbers.ARC_REACH),
            count=kit.arcs,
        )
    if kit.frost:
        yield tr(
            "A kill freezes the enemies within {tiles} tiles for {seconds} s.",
            tiles=_tiles(numbers.FROST_REACH),
            seconds=_seconds(numbers.FROST_TICKS * kit.frost),
        )
    if kit.shrapnel:
        yield tr("A kill throws four shards, each for damage {damage}.", damage=numbers.SHARD_HITS)
    if kit.icicles:
        yield tr(
            "A kill throws {count} icicles each way, which pierce, and freeze for {seconds} s.",
            count=numbers.ICICLES_A_SIDE,
            seconds=_seconds(numbers.ICICLE_FREEZE_TICKS),
        )
    if kit.salvage:
        yield tr(
            "One kill in {count} leaves a power-up.",
            count=max(round(numbers.KILLS_TO_SALVAGE / kit.salvage), 1),
        )
    if kit.dynamo:
        yield tr(
            "One kill in {count} shields you for up to {seconds} s.",
            count=max(round(numbers.KILLS_TO_CHARGE / kit.dynamo), 1),
            seconds=numbers.DYNAMO_BEATS * BEAT // TICKS_PER_SECOND,
        )


def _of_defences(kit: Kit) -> Iterator[str]:
    if kit.mirror:
        yield tr(
            "A shell that hits your front flies back, once in {seconds} s.",
            seconds=_seconds(numbers.MIRROR_TICKS / kit.mirror),
        )
    if kit.reactive:
        yield tr(
            "When you are hit, enemies within {tiles} tiles take damage {damage}.",
            tiles=_tiles(numbers.REACTIVE_REACH),
            damage=numbers.REACTIVE_HITS * kit.reactive,
        )
    if kit.blades:
        yield tr(
            "Blades circle you, and cut shells and enemies. Blades: {count}.", count=kit.blades
        )
    if kit.halo:
        yield tr("The shells that they meet fly back.")


def _of_gadgets(rules: Rules, kit: Kit) -> Iterator[str]:
    if kit.plough:
        yield tr("Drive through brick, and ram for damage {damage}.", damage=numbers.PLOUGH_HITS)
    if kit.quakes:
        yield tr(
            "As you drive, a quake every {seconds} s stuns all within {tiles} tiles, "
            "for damage {damage}.",
            seconds=_seconds(numbers.QUAKE_TICKS / kit.quakes),
            tiles=_tiles(numbers.QUAKE_REACH),
            damage=numbers.QUAKE_HITS,
        )
    if kit.trail:
        yield tr("Your tracks burn for {seconds} s.", seconds=_seconds(numbers.FIRE_LIFE))
    if kit.mines:
        yield tr(
            "You leave a mine every {seconds} s, for damage {damage}.",
            seconds=_seconds(numbers.MINE_TICKS / kit.mines),
            damage=rules.mine_hits,
        )
    if kit.drones:
        yield tr(
            "A drone shoots at any enemy in line, every {seconds} s.",
            seconds=_seconds(numbers.DRONE_TICKS / kit.drones),
        )
    if kit.hornets:
        yield tr(
            "Four missiles seek enemies out, every {seconds} s.",
            seconds=_seconds(numbers.HORNET_TICKS / kit.hornets),
        )
    if kit.mortars:
        yield tr(
            "A bomb falls on the nearest enemy every {seconds} s, for damage {damage}.",
            seconds=_seconds(numbers.MORTAR_TICKS / kit.mortars),
            damage=numbers.MORTAR_HITS,
        )
    if kit.bomblets:
        yield tr("Each bomb becomes a shower of meteors: {count} of them.", count=kit.bomblets + 1)
    if kit.storm:
        yield tr(
            "Lightning strikes the nearest enemy every {seconds} s, for damage {damage}.",
            seconds=_seconds(numbers.STORM_TICKS / kit.storm),
            damage=numbers.STORM_HITS,
        )
    if kit.watchtower:
        yield tr(
            "Your base or convoy, or else your tank, zaps an enemy within {tiles} tiles "
            "every {seconds} s.",
            tiles=_tiles(numbers.WATCHTOWER_REACH),
            seconds=_seconds(numbers.WATCHTOWER_TICKS / kit.watchtower),
        )
    if kit.masons:
        yield tr(
            "They mend the base, its wall and the convoy every {seconds} s.",
            seconds=_seconds(numbers.MENDING_TICKS / kit.masons),
        )
