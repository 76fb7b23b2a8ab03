"""Shells: firing, flight, and meeting terrain and one another."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, NEVER, Shell, Tank
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.terrain import ARMOURED, CRUMBLES, STOPS_SHELLS
from tanks3d.rules.battle.systems import damage
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import (
    BASE,
    EMPTY,
    HALF_TILE,
    OUTSIDE,
    TREES,
    tile_cells,
)
from tanks3d.rules.terrain_table import codes_where

_SLOW: Final = 2
"""Shells up to this speed meet terrain only on every other tick."""
CANCEL_RANGE: Final = 5
_CRUMBLING: Final = frozenset(codes_where(lambda kind: kind.crumbles))
_ARMOURED: Final = frozenset(codes_where(lambda kind: kind.armoured))
_PIERCEABLE: Final = _CRUMBLING | {EMPTY}


def fire(world: World, tank: Tank, gun: int, speed: int, turn: int = 0, aside: int = 0) -> Shell:
    """`turn` is in quarter turns from the tank's facing, and `aside` in pixels from its middle."""
    facing, half = (tank.facing + turn) & 3, tank.size // 2
    x = tank.x + half + half * DX[facing] - aside * DY[facing]
    y = tank.y + half + half * DY[facing] + aside * DX[facing]
    dx, dy = speed * DX[facing], speed * DY[facing]
    if tank.team != ARMY:
        for older in world.shells:
            older.spare |= older.slot == tank.slot
    tank.guns[gun] = NEVER
    # It starts one move back, so that `fly` brings it to the muzzle on this tick.
    world.shells_fired += 1
    shell = Shell(
        world.shells_fired, tank.slot, tank.team, gun, x - dx, y - dy, facing, dx, dy, speed
    )
    world.shells.append(shell)
    world.shells_in_order = False
    world.events.append(Event(world.tick, Happening.SHOT, x, y, tank.slot, facing))
    return shell


def fly(world: World) -> None:
    """Advance every shell, then settle it against terrain, other shells and tanks."""
    shells = world.shells
    if world.has_rivals:
        shells[:] = world.dice.shuffled(shells)
    elif not world.shells_in_order:
        shells.sort(key=lambda shell: (not shell.spare, -shell.slot))
        world.shells_in_order = True
    tick, terrain, traffic = world.tick, world.terrain, world.traffic
    pieces, stride, origin = terrain.pieces, terrain.stride, terrain.origin
    near, first_block, blocks = traffic.near, traffic.origin, traffic.stride
    events_before = len(world.events)
    contacts: list[tuple[Tank, Shell]] = []
    for shell in shells:
        shell.x = x = shell.x + shell.dx
        shell.y = y = shell.y + shell.dy
        slot = shell.slot
        if shell.speed > _SLOW or (tick + slot) & 1:
            half_a = origin + (y >> 2) * stride + (x >> 2)
            # The other half is one pixel up or left, which on a piece's edge is the next piece.
            half_b = half_a - (stride * (not y & 3) if shell.dx else not x & 3)
            if STOPS_SHELLS[pieces[half_a]] or STOPS_SHELLS[pieces[half_b]]:
                _strike_terrain(world, shell)
                continue
            if shell.fells_trees and TREES in (pieces[half_a], pieces[half_b]):
                _fell_trees(world, shell)
        for tank in near[first_block + (y - HALF_TILE >> 4) * blocks + (x - HALF_TILE >> 4)]:
            reach = tank.size + 1
            if -1 <= x - tank.x <= reach and -1 <= y - tank.y <= reach and tank.slot != slot:
                contacts.append((tank, shell))
    if len(shells) > 1:
        for shell in shells:
            if shell.team != ARMY and shell.flying:
                _cancel_others(world, shell)
    if contacts:
        damage.settle(world, contacts)
    if len(world.events) != events_before:  # no shell ends without an event
        world.shells = [shell for shell in shells if shell.flying]


def _strike_terrain(world: World, shell: Shell) -> None:
    terrain = world.terrain
    across_x, across_y = (0, 1) if shell.dx else (1, 0)
    struck = set()
    for near, far in ((0, 4), (-1, -5)):
        x, y = shell.x + near * across_x, shell.y + near * across_y
        kind = terrain.at(x, y)
        gives_way = CRUMBLES[kind] or (ARMOURED[kind] and shell.breaks_steel)
        if gives_way or kind == BASE:
            base = world.base_near(x, y)
            if base and not damage.may_harm(world, shell.team, base):
                struck.add(OUTSIDE)
                continue
        struck.add(kind)
        if gives_way and shell.breaks_steel:
            terrain.fill([(x >> 3, y >> 3)], EMPTY)
        elif gives_way:
            terrain.chip(x, y)
            far_x, far_y = shell.x + far * across_x, shell.y + far * across_y
            if CRUMBLES[terrain.at(far_x, far_y)]:
                terrain.chip(far_x, far_y)
        elif kind == BASE:
            for base in world.bases:
                if (x >> 3, y >> 3) in tile_cells(base.spot):
                    damage.hit_base(world, base, shell)
    if struck & _CRUMBLING:
        world.report_shell(Happening.BRICK_HIT, shell, shell.slot)
    if struck & _ARMOURED:
        what = Happening.STEEL_BROKEN if shell.breaks_steel else Happening.STEEL_HIT
        world.report_shell(what, shell, shell.slot)
    if OUTSIDE in struck:
        world.report_shell(Happening.EDGE_HIT, shell, shell.slot)
    if shell.pierce and struck <= _PIERCEABLE:
        shell.pierce -= 1
    else:
        world.end_shell(shell, bursts=True)


def _fell_trees(world: World, shell: Shell) -> None:
    """Trees do not stop it: it mows a lane through them."""
    halves = ((shell.x, shell.y), (shell.x - (not shell.dx), shell.y - (not shell.dy)))
    world.terrain.fill(
        [(x >> 3, y >> 3) for x, y in halves if world.terrain.at(x, y) == TREES], EMPTY
    )
    world.report_shell(Happening.TREE_FELLED, shell, shell.slot)


def _cancel_others(world: World, shell: Shell) -> None:
    x, y = shell.x, shell.y
    for other in world.shells:
        if (
            other.slot != shell.slot
            and -CANCEL_RANGE <= other.x - x <= CANCEL_RANGE
            and -CANCEL_RANGE <= other.y - y <= CANCEL_RANGE
            and other.flying
        ):
            if other.team == shell.team and world.rules.careful_shells:
                continue
            world.end_shell(other, bursts=False)
            if shell.pierce:
                shell.pierce -= 1
            else:
                world.end_shell(shell, bursts=False)
            world.report_shell(Happening.SHELLS_CANCELLED, shell, shell.slot)
