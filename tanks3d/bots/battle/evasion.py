"""Keeping out of the way of shells."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.bots.battle.foes import Foe
from tanks3d.bots.battle.gunnery import ONWARD, RIGHTWARD, after_turning, room_ahead
from tanks3d.rules.battle.actors import PACE_TICKS, Base, Player, Shell
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.shells import HIT_RANGE
from tanks3d.rules.buttons import DX, DY, UP, Facing, ahead_and_aside, turn_between
from tanks3d.rules.level import BASE, HALF_TILE, TILE

HORIZON: Final = 40
"""Ticks looked ahead. It is also the time-to-hit of a move that is safe."""
_NEARLY_LOADED_TICKS: Final = 6

# These are in pixels.
_DRIVE_LENGTHS: Final = (3, 11, 20, 30)
"""The drives that the bot tries in each direction."""
_LONGEST_DRIVE: Final = _DRIVE_LENGTHS[-1]
_NEARBY: Final = 42
"""A shell that passes further off than this cannot be driven into."""
_GONE_BY: Final = 14
_RANGE_ERROR: Final = 3
"""`Terrain.range_of` goes by whole pieces, so a shell may fly this much further."""
_DANGER_RANGE: Final = HIT_RANGE + 1
_FARTHEST_SHOT_AT_THE_BASE: Final = 220


class Threat(NamedTuple):
    x: int
    y: int
    way: Facing
    speed: int
    ticks: float
    """Until terrain stops it."""
    shell: Shell | None = None
    """None for a shot that a foe might fire now."""


class Drive(NamedTuple):
    """What comes of driving some way and then standing."""

    ticks_to_hit: float
    length: int


def _threat(stage: Stage, player: Player, x: int, y: int, way: Facing, speed: int) -> Threat | None:
    """A shell from that pixel, unless it is too far off to matter."""
    ahead, aside = ahead_and_aside(way, player.x + HALF_TILE - x, player.y + HALF_TILE - y)
    if abs(aside) > _NEARBY or not -_GONE_BY <= ahead <= speed * HORIZON + _LONGEST_DRIVE:
        return None
    reach, _ = stage.terrain.range_of(x, y, way, speed * HORIZON)
    if reach <= ahead - _NEARBY:
        return None
    return Threat(x, y, way, speed, (reach + _RANGE_ERROR) / speed)


def flying_threats(stage: Stage, player: Player, shells: Sequence[Shell]) -> list[Threat]:
    threats = []
    for shell in shells:
        threat = _threat(stage, player, shell.x, shell.y, shell.facing, shell.speed)
        if threat:
            threats.append(threat._replace(shell=shell))
    return threats


def loaded_guns(stage: Stage, player: Player, foes: Sequence[Foe], warning: int) -> list[Threat]:
    """The shots that could come with less than `warning` ticks to react."""
    threats: list[Threat] = []
    if stage.freeze:
        return threats
    for foe in foes:
        distance = abs(foe.x - player.x) + abs(foe.y - player.y)
        is_close = distance < _LONGEST_DRIVE + warning * foe.shell_speed
        if is_close and foe.loaded_at <= stage.tick + _NEARLY_LOADED_TICKS:
            x = foe.centre[0] + foe.size // 2 * DX[foe.facing]
            y = foe.centre[1] + foe.size // 2 * DY[foe.facing]
            threat = _threat(stage, player, x, y, foe.facing, foe.shell_speed)
            if threat:
                threats.append(threat)
    return threats


def will_hit_base(stage: Stage, shell: Shell, base: Base) -> bool:
    x, y = base.position
    across = shell.y - y if shell.dx else shell.x - x
    if not -1 <= across <= TILE:
        return False
    _, struck = stage.terrain.range_of(shell.x, shell.y, shell.facing, _FARTHEST_SHOT_AT_THE_BASE)
    return struck == BASE


def _ticks_to_hit(threat: Threat, x: int, y: int, way: Facing, length: int, speed: float) -> float:
    """When the threat would hit a tank that drives `length` pixels from here and then stands."""
    ahead, aside = ahead_and_aside(threat.way, x + HALF_TILE - threat.x, y + HALF_TILE - threat.y)
    turn = turn_between(threat.way, way)
    onward = ONWARD[turn]
    rightward = RIGHTWARD[turn]
    if not rightward and abs(aside) > HIT_RANGE:
        return HORIZON
    soonest = max(int((ahead - _DANGER_RANGE - 1) / (threat.speed + speed)), 1)
    for tick in range(soonest, min(HORIZON, int(threat.ticks) + 1)):
        driven = min(speed * tick, length)
        gap = ahead + onward * driven - threat.speed * tick
        if gap < -_DANGER_RANGE:
            break
        if gap <= _DANGER_RANGE and abs(aside + rightward * driven) < _DANGER_RANGE:
            return tick
    return HORIZON


def _drives(
    stage: Stage, player: Player, way: Facing | None, threats: Sequence[Threat]
) -> Iterator[Drive]:
    """Each drive that the player could make that way, shortest first. With no way, it stands."""
    if way is None:
        yield Drive(min(_ticks_to_hit(each, player.x, player.y, UP, 0, 0) for each in threats), 0)
        return
    x, y = after_turning(stage, player, way)
    speed = sum(player.pace) / PACE_TICKS
    room = room_ahead(stage, x, y, way, _LONGEST_DRIVE, player)
    for length in sorted({min(length, room) for length in _DRIVE_LENGTHS}):
        yield Drive(min(_ticks_to_hit(each, x, y, way, length, speed) for each in threats), length)


def safest_drive(
    stage: Stage, player: Player, way: Facing | None, threats: Sequence[Threat]
) -> Drive:
    """The drive that way which keeps the tank unhit for the longest."""
    return max(_drives(stage, player, way, threats), key=lambda drive: drive.ticks_to_hit)


def would_meet(stage: Stage, player: Player, way: Facing | None, threat: Threat) -> bool:
    """Whether standing, or some drive that way, puts the tank in the shell's path."""
    return any(drive.ticks_to_hit < HORIZON for drive in _drives(stage, player, way, [threat]))
