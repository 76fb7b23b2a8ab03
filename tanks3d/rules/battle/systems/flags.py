"""Taking, carrying, dropping and returning the flags of capture the flag.

Each team's flag has a stand where its eagle would be.
"""

from dataclasses import replace
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Player, pace
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.world import Flag, World
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL

LYING_TICKS: Final = 10 * TICKS_PER_SECOND
"""A flag that was dropped goes back to its stand after this long."""
_REACH: Final = 11
"""A tank touches a flag from this many pixels away, across and down."""
_BURDEN: Final = 1
"""How much slower a carrier drives, in pixels per 8 ticks. It lets a pursuer catch up."""


def on_its_stand(world: World, team: int) -> Flag:
    """A team's flag as it is at home."""
    stands = (world.level.base, *world.level.other_bases)
    column, row = stands[team - 1]
    return Flag(team, column * CELL, row * CELL)


def is_home(world: World, flag: Flag) -> bool:
    return flag == on_its_stand(world, flag.team)


def flag_of(world: World, team: int) -> Flag:
    return world.flags[team - 1]


def rivals_flag(world: World, team: int) -> Flag:
    return next(flag for flag in world.flags if flag.team != team)


def carries_a_flag(world: World, seat: int) -> bool:
    return any(flag.carrier == seat for flag in world.flags)


def distance(player: Player, flag: Flag) -> int:
    """In pixels of driving, over open ground."""
    return abs(player.x - flag.x) + abs(player.y - flag.y)


def captor(world: World) -> Player | None:
    """Whoever has brought the rivals' flag to their own, which must be on its stand."""
    for flag in world.flags:
        if flag.carrier is not None:
            carrier = world.players[flag.carrier]
            own = flag_of(world, carrier.team)
            if is_home(world, own) and _touches(carrier, own):
                return carrier
    return None


def run(world: World) -> None:
    if world.outcome is not Outcome.UNFINISHED:
        return
    world.flags = [_moved_on(world, flag) for flag in world.flags]
    if player := captor(world):
        _report(world, Happening.FLAG_CAPTURED, rivals_flag(world, player.team))


def _touches(player: Player, flag: Flag) -> bool:
    gap = max(abs(player.x - flag.x), abs(player.y - flag.y))
    return gap <= _REACH and player.phase is LIVE


def _report(world: World, what: Happening, flag: Flag) -> None:
    world.events.append(Event(world.tick, what, *flag.centre))


def _moved_on(world: World, flag: Flag) -> Flag:
    """The flag as it is after this tick."""
    if flag.carrier is not None:
        return _carried(world, flag, world.players[flag.carrier])
    finder = _finder(world, flag)
    if finder and finder.team != flag.team:
        _report(world, Happening.FLAG_TAKEN, flag)
        return Flag(flag.team, finder.x, finder.y, carrier=finder.seat)
    if finder or world.tick >= flag.returns_at:
        returned = on_its_stand(world, flag.team)
        _report(world, Happening.FLAG_RETURNED, returned)
        return returned
    return flag


def _carried(world: World, flag: Flag, carrier: Player) -> Flag:
    if carrier.phase is not LIVE:  # its next tank starts at the full pace
        _report(world, Happening.FLAG_DROPPED, flag)
        return replace(flag, carrier=None, returns_at=world.tick + LYING_TICKS)
    speed = world.power_of(carrier).speed
    carrier.pace = pace(max(speed - _BURDEN, 1))
    return replace(flag, x=carrier.x, y=carrier.y)


def _finder(world: World, flag: Flag) -> Player | None:
    """Who gets a flag that nobody carries: the nearest, or one of the nearest by the dice."""
    touching = [player for player in world.players if _touches(player, flag)]
    if touching and is_home(world, flag):
        touching = [player for player in touching if player.team != flag.team]
    if not touching:
        return None
    least = min(distance(player, flag) for player in touching)
    nearest = [player for player in touching if distance(player, flag) == least]
    return world.dice.pick(nearest)
