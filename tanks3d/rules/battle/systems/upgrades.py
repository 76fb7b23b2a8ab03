"""Upgrades: which are offered, what they add up to, and what they do in play."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Base, Career, Enemy, Peril, Player, square
from tanks3d.rules.battle.data.catalogue import Kit
from tanks3d.rules.battle.data.tables import Rules, StarLevel
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import PIECES_OF_A_CELL
from tanks3d.rules.battle.systems import effects, power_ups
from tanks3d.rules.battle.world import World
from tanks3d.rules.dice import Dice
from tanks3d.rules.level import BRICK, CELL, EMPTY, TILE, Spot

_FASTEST: Final = 12
"""Upgrades make no tank faster than this."""
_MINE_TICKS: Final = 120
_MINE_SIDE: Final = 12
_MINE_ARMING_TICKS: Final = 20
_MENDING_TICKS: Final = 600
_FROST_REACH: Final = 96
_FROST_TICKS: Final = 120
_KILLS_TO_SALVAGE: Final = 8
_KILLS_TO_CHARGE: Final = 6
_DYNAMO_BEATS: Final = 4


def kit_of(rules: Rules, upgrades: Sequence[str]) -> Kit:
    """The sum of these upgrades, field by field."""
    rows = [astuple(rules.upgrades[name]) for name in upgrades]
    columns = zip(*rows, strict=True)
    return Kit(*(sum(column) for column in columns))


def powers_with(rules: Rules, kit: Kit) -> tuple[StarLevel, ...]:
    """What each number of stars gives a tank that has this kit."""
    return tuple(_powered(star, kit) for star in rules.stars)


def _powered(star: StarLevel, kit: Kit) -> StarLevel:
    return replace(
        star,
        speed=min(star.speed + kit.speed, max(star.speed, _FASTEST)),
        shells=star.shells + kit.shells,
        damage=star.damage + kit.damage,
    )


def deck(rules: Rules, career: Career, dice: Dice) -> list[str]:
    """The upgrades that a tank can still take, in the order in which they are offered."""
    left = [name for name, kit in rules.upgrades.items() if career.upgrades.count(name) < kit.most]
    return dice.shuffled(left)


def fit(rules: Rules, career: Career, name: str) -> None:
    career.upgrades += (name,)
    career.lives += rules.upgrades[name].lives


def _is_due(kills: int, every: int, copies: int) -> bool:
    """Whether this kill is one of every so many. Each copy of the upgrade counts a kill again."""
    return kills * copies // every > (kills - 1) * copies // every


def after_kill(world: World, player: Player, victim: Enemy) -> None:
    kit = world.kits[player.seat]
    kills = player.career.kills
    if _is_due(kills, _KILLS_TO_SALVAGE, kit.salvage) and not world.power_up:
        power_ups.drop(world, near=victim.centre)
    if _is_due(kills, _KILLS_TO_CHARGE, kit.dynamo):
        player.shield = max(player.shield, _DYNAMO_BEATS)
    if kit.frost:
        _chill_around(world, victim, _FROST_TICKS * kit.frost)


def _chill_around(world: World, victim: Enemy, ticks: int) -> None:
    for enemy in world.enemies:
        is_near = max(abs(enemy.x - victim.x), abs(enemy.y - victim.y)) <= _FROST_REACH
        if is_near and enemy.phase is LIVE and not world.kind_of(enemy).boss:
            effects.daze(world, enemy, ticks)


def run(world: World) -> None:
    for player, kit in zip(world.players, world.kits, strict=True):
        if player.phase is LIVE:
            if kit.mines and world.tick % max(_MINE_TICKS // kit.mines, 1) == 0:
                _drop_mine(world, player)
            if kit.masons and world.tick % max(_MENDING_TICKS // kit.masons, 1) == 0:
                _mend(world, player)


def _drop_mine(world: World, player: Player) -> None:
    mines = [hazard for hazard in world.hazards if hazard.kind is Peril.MINE]
    if not any(mine.touches(player.x, player.y, TILE) for mine in mines):
        world.lay(Peril.MINE, player, square(*player.centre, _MINE_SIDE), _MINE_ARMING_TICKS)


def _gaps_in_the_wall(world: World, base: Base) -> list[Spot]:
    """The cells of a base's wall that lack a piece, and that no tank is standing in."""
    gaps = []
    for column, row in effects.around(world, base, 1):
        pieces = [world.terrain.at(column * CELL + x, row * CELL + y) for x, y in PIECES_OF_A_CELL]
        if EMPTY in pieces and not world.traffic.covers_cell(column, row):
            gaps.append((column, row))
    return gaps


def _mend(world: World, player: Player) -> None:
    for base in world.bases_of(player.team):
        gaps = _gaps_in_the_wall(world, base)
        if base.whole and (gaps or base.hits < base.most_hits):
            world.terrain.fill(gaps, BRICK)
            base.hits = min(base.hits + 1, base.most_hits)
            world.report_base(Happening.REPAIRED, base)
    for ally in world.allies:
        if ally.phase is LIVE and ally.hits < ally.most_hits:
            ally.hits += 1
            world.report(Happening.REPAIRED, ally)
