"""Keeping out of the way of shells."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Final, NamedTuple

from tanks3d.bots.battle.gunnery import HIT_RANGE, after_turning, room_ahead
from tanks3d.rules.battle.actors import Base, Enemy, Player, Shell
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.enemies import shell_speed_of
from tanks3d.rules.buttons import DX, DY, Facing, ahead_and_aside
from tanks3d.rules.level import BASE, HALF_TILE

HORIZON: Final = 40
"""Ticks looked ahead. It is also the time-to-hit of a move that is safe."""
_NEARBY: Final = 42
_MOVE_LENGTHS: Final = (3, 11, 20, 30)


class Threat(NamedTuple):
    x: int
    y: int
    way: Facing
    speed: int
    ticks: float
    """Until terrain stops it."""
    shell: Shell | None = None
    """None for a shot that an enemy might fire now."""


def _threat(stage: Stage, player: Player, x: int, y: int, way: Facing, speed: int) -> Threat | None:
    ahead, aside = ahead_and_aside(way, player.x + HALF_TILE - x, player.y + HALF_TILE - y)
    if abs(aside) > _NEARBY or not -14 <= ahead <= speed * HORIZON + 30:
        return None
    reach = stage.terrain.range_of(x, y, way, speed * HORIZON)[0]
    return Threat(x, y, way, speed, (reach + 3) / speed) if reach > ahead - _NEARBY else None


def flying_threats(stage: Stage, player: Player, shells: Sequence[Shell]) -> list[Threat]:
    return [
        threat._replace(shell=shell)
        for shell in shells
        if (threat := _threat(stage, player, shell.x, shell.y, shell.facing, shell.speed))
    ]


def loaded_guns(
    stage: Stage, player: Player, enemies: Sequence[Enemy], warning: int
) -> list[Threat]:
    """The shots that could come with less than `warning` ticks to react."""
    threats = []
    for enemy in enemies:
        way, speed = enemy.facing, shell_speed_of(stage, enemy)
        close = abs(enemy.x - player.x) + abs(enemy.y - player.y) < 30 + warning * speed
        if close and enemy.guns[0] <= stage.tick + 6 and not stage.freeze:
            (x, y), half = enemy.centre, enemy.size // 2
            x, y = x + half * DX[way], y + half * DY[way]
            if threat := _threat(stage, player, x, y, way, speed):
                threats.append(threat)
    return threats


def base_bound(stage: Stage, shell: Shell, base: Base) -> bool:
    x, y = base.position
    in_line = -1 <= (shell.y - y if shell.dx else shell.x - x) <= 16
    return in_line and stage.terrain.range_of(shell.x, shell.y, shell.facing, 220)[1] == BASE


def _ticks_to_hit(threat: Threat, x: int, y: int, way: Facing, length: int, pace: float) -> float:
    """For a tank that drives `length` pixels from here and then stands."""
    ahead, aside = ahead_and_aside(threat.way, x + HALF_TILE - threat.x, y + HALF_TILE - threat.y)
    turn = (way - threat.way) & 3
    onward, sideways = (1, 0, -1, 0)[turn], (0, 1, 0, -1)[turn]
    if not sideways and abs(aside) > HIT_RANGE:
        return HORIZON
    first = max(int((ahead - HIT_RANGE - 2) / (threat.speed + pace)), 1)
    for tick in range(first, min(HORIZON, int(threat.ticks) + 1)):
        moved = min(pace * tick, length)
        gap = ahead + onward * moved - threat.speed * tick
        if gap < -HIT_RANGE - 1:
            break
        if gap <= HIT_RANGE + 1 and abs(aside + sideways * moved) < HIT_RANGE + 1:
            return tick
    return HORIZON


def _drives(
    stage: Stage, player: Player, way: Facing | None, threats: Sequence[Threat]
) -> Iterator[tuple[float, int]]:
    """For each drive that way, shortest first: the ticks until a hit, and its length."""
    if way is None:
        yield min(_ticks_to_hit(threat, player.x, player.y, 0, 0, 0) for threat in threats), 0
        return
    (x, y), pace = after_turning(stage, player, way), sum(player.pace) / 8
    room = room_ahead(stage, x, y, way, _MOVE_LENGTHS[-1], player)
    for length in sorted({min(length, room) for length in _MOVE_LENGTHS}):
        yield min(_ticks_to_hit(threat, x, y, way, length, pace) for threat in threats), length


def time_to_hit(
    stage: Stage, player: Player, way: Facing | None, threats: Sequence[Threat]
) -> tuple[float, int]:
    """The longest that the tank can stay unhit by setting off that way, and the drive it takes."""
    return max(_drives(stage, player, way, threats), key=itemgetter(0))


def would_meet(stage: Stage, player: Player, way: Facing | None, threat: Threat) -> bool:
    """Whether standing, or some drive that way, puts the tank in the shell's path."""
    return any(ticks < HORIZON for ticks, _ in _drives(stage, player, way, [threat]))
