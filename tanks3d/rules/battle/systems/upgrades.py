"""Upgrades: which are offered, what they add up to, and what they do in play."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Career, Enemy, Peril, Player, square
from tanks3d.rules.battle.data.catalogue import Kit
from tanks3d.rules.battle.data.tables import Rules, StarLevel
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import effects, power_ups
from tanks3d.rules.battle.world import World
from tanks3d.rules.dice import Dice
from tanks3d.rules.level import BRICK, CELL, EMPTY, TILE

_OFFERED: Final = 3
_FASTEST: Final = 12
_MINE_TICKS: Final = 120
_MINE_SIDE: Final = 12
_MENDING_TICKS: Final = 600
_FROST_REACH: Final = 96
_FROST_TICKS: Final = 120
_KILLS_TO_SALVAGE: Final = 8
_KILLS_TO_CHARGE: Final = 6
_DYNAMO_BEATS: Final = 4


def kit_of(rules: Rules, upgrades: Sequence[str]) -> Kit:
    parts = [astuple(rules.upgrades[name]) for name in upgrades]
    return Kit(*map(sum, zip(*parts, strict=True)))


def powered(star: StarLevel, kit: Kit) -> StarLevel:
    speed = min(star.speed + kit.speed, max(star.speed, _FASTEST))
    return replace(
        star, speed=speed, shells=star.shells + kit.shells, damage=star.damage + kit.damage
    )


def offered(rules: Rules, career: Career, dice: Dice) -> list[str]:
    left = [name for name, kit in rules.upgrades.items() if career.upgrades.count(name) < kit.most]
    return dice.shuffled(left)[:_OFFERED]


def fit(rules: Rules, career: Career, name: str) -> None:
    career.upgrades += (name,)
    career.lives += rules.upgrades[name].lives


def after_kill(world: World, player: Player, victim: Enemy) -> None:
    kit, kills = world.kits[player.seat], player.career.kills

    def is_due(every: int, copies: int) -> bool:
        return kills * copies // every > (kills - 1) * copies // every

    if is_due(_KILLS_TO_SALVAGE, kit.salvage) and not world.power_up:
        power_ups.drop(world, near=victim.centre)
    if is_due(_KILLS_TO_CHARGE, kit.dynamo):
        player.shield = max(player.shield, _DYNAMO_BEATS)
    for enemy in world.enemies if kit.frost else ():
        near = max(abs(enemy.x - victim.x), abs(enemy.y - victim.y)) <= _FROST_REACH
        if near and enemy.phase is LIVE and not world.rules.enemies[enemy.kind].boss:
            effects.daze(world, enemy, _FROST_TICKS * kit.frost)


def run(world: World) -> None:
    for player, kit in zip(world.players, world.kits, strict=True):
        if player.phase is LIVE:
            if kit.mines and not world.tick % (_MINE_TICKS // kit.mines):
                _drop_mine(world, player)
            if kit.masons and not world.tick % (_MENDING_TICKS // kit.masons):
                _mend(world, player)


def _drop_mine(world: World, player: Player) -> None:
    if not any(h.kind is Peril.MINE and h.touches(player.x, player.y, TILE) for h in world.hazards):
        world.lay(Peril.MINE, player, square(*player.centre, _MINE_SIDE), 20)


def _mend(world: World, player: Player) -> None:
    terrain, corners = world.terrain, ((0, 0), (4, 0), (0, 4), (4, 4))
    for base in world.bases_of(player.team):
        broken = [
            (column, row)
            for column, row in effects.around(world, base, 1)
            if any(terrain.at(column * CELL + x, row * CELL + y) == EMPTY for x, y in corners)
            and not world.traffic.covers_cell(column, row)
        ]
        if base.whole and (broken or base.hits < base.most_hits):
            terrain.fill(broken, BRICK)
            base.hits = min(base.hits + 1, base.most_hits)
            world.report_base(Happening.REPAIRED, base)
    for ally in world.allies:
        if ally.phase is LIVE and ally.hits < ally.most_hits:
            ally.hits += 1
            world.report(Happening.REPAIRED, ally)
