"""Shells: firing, flight, and meeting terrain and one another.

A shell is two pixels wide. Its halves are at its `x` and `y`, and one pixel up or left of there.
"""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, NEVER, Shell, Tank
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.terrain import ARMOURED, CRUMBLES, EXPLOSIVE, STOPS_SHELLS
from tanks3d.rules.battle.systems import barrels, damage
from tanks3d.rules.battle.systems.kit_effects import flight
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, NO_TURN, turned
from tanks3d.rules.level import (
    BASE,
    CELL,
    EMPTY,
    HALF_TILE,
    OUTSIDE,
    PIECE,
    TILE,
    TREES,
    tile_cells,
)
from tanks3d.rules.terrain_table import codes_where

HIT_RANGE: Final = HALF_TILE + 1
"""A shell hits a tank of the usual size from this many pixels off its middle."""
CANCEL_RANGE: Final = 5
"""Two shells cancel out within this many pixels."""
_SLOW: Final = 2
"""Shells up to this speed meet terrain only on every other tick."""
_CRUMBLING: Final = frozenset(codes_where(lambda kind: kind.crumbles and not kind.explosive))
_EXPLOSIVE: Final = frozenset(codes_where(lambda kind: kind.explosive))
_ARMOURED: Final = frozenset(codes_where(lambda kind: kind.armoured))
_BOUNCY: Final = _ARMOURED | {OUTSIDE}
_PIERCEABLE: Final = _CRUMBLING | {EMPTY}


def fire(
    world: World, tank: Tank, gun: int, speed: int, turn: int = NO_TURN, aside: int = 0
) -> Shell:
    """Fire a gun. `turn` is from the tank's facing, and `aside` is in pixels from its middle."""
    facing = turned(tank.facing, turn)
    half = tank.size // 2
    x = tank.x + half + half * DX[facing] - aside * DY[facing]
    y = tank.y + half + half * DY[facing] + aside * DX[facing]
    dx, dy = speed * DX[facing], speed * DY[facing]
    if tank.team != ARMY:
        for older in world.shells:
            if older.slot == tank.slot:
                older.spare = True
    tank.guns[gun] = NEVER  # until this shell ends
    world.shells_fired += 1
    # It starts one move back, so that `fly` brings it to the muzzle on this tick.
    shell = Shell(
        world.shells_fired, tank.slot, tank.team, gun, x - dx, y - dy, facing, dx, dy, speed
    )
    world.shells.append(shell)
    world.shells_in_order = False
    world.events.append(Event(world.tick, Happening.SHOT, x, y, tank.slot, facing))
    return shell


def _originals_order(shell: Shell) -> tuple[bool, int]:
    """Players' older shells go first, and then the rest from the highest slot down."""
    return not shell.spare, -shell.slot


def fly(world: World) -> None:
    """Advance every shell, then settle it against terrain, other shells and tanks.

    The loop looks into the terrain's and the traffic's arrays itself, as calls would be too slow.
    """
    shells = world.shells
    if world.has_rivals:
        shells[:] = world.dice.shuffled(shells)
    elif not world.shells_in_order:
        shells.sort(key=_originals_order)
        world.shells_in_order = True
    terrain = world.terrain
    traffic = world.traffic
    pieces = terrain.pieces
    events_before = len(world.events)
    contacts: list[tuple[Tank, Shell]] = []
    for shell in shells:
        x = shell.x + shell.dx
        y = shell.y + shell.dy
        shell.x, shell.y = x, y
        if shell.speed > _SLOW or (world.tick + shell.slot) % 2:
            piece = terrain.origin + y // PIECE * terrain.stride + x // PIECE
            if shell.dx:
                other_piece = piece if y % PIECE else piece - terrain.stride
            else:
                other_piece = piece if x % PIECE else piece - 1
            if STOPS_SHELLS[pieces[piece]] or STOPS_SHELLS[pieces[other_piece]]:
                _strike_terrain(world, shell)
                continue
            if shell.fells_trees and TREES in (pieces[piece], pieces[other_piece]):
                _fell_trees(world, shell)
        block = traffic.origin + (y - HALF_TILE) // TILE * traffic.stride + (x - HALF_TILE) // TILE
        for tank in traffic.near[block]:
            if tank.slot != shell.slot:
                reach = tank.size + 1
                if -1 <= x - tank.x <= reach and -1 <= y - tank.y <= reach:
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
    x, y = shell.x, shell.y
    if shell.dx:
        first = _strike_piece(world, shell, x, y, beside=(x, y + PIECE))
        second = _strike_piece(world, shell, x, y - 1, beside=(x, y - 1 - PIECE))
    else:
        first = _strike_piece(world, shell, x, y, beside=(x + PIECE, y))
        second = _strike_piece(world, shell, x - 1, y, beside=(x - 1 - PIECE, y))
    struck = {first, second}
    if struck & _CRUMBLING:
        world.report_shell(Happening.BRICK_HIT, shell, shell.slot)
    if struck & _ARMOURED:
        what = Happening.STEEL_BROKEN if shell.breaks_steel else Happening.STEEL_HIT
        world.report_shell(what, shell, shell.slot)
    if struck & _EXPLOSIVE:
        world.report_shell(Happening.BARREL_HIT, shell, shell.slot)
    if OUTSIDE in struck:
        world.report_shell(Happening.EDGE_HIT, shell, shell.slot)
    if shell.pierce and struck <= _PIERCEABLE:
        shell.pierce -= 1
    elif shell.ricochets and struck & _BOUNCY and BASE not in struck:
        flight.bounce(world, shell)
    else:
        world.end_shell(shell, bursts=True)


def _strike_piece(world: World, shell: Shell, x: int, y: int, beside: tuple[int, int]) -> int:
    """Let one half of a shell strike this pixel, and return the terrain that it met.

    In brick it takes the piece `beside` too. A base or wall that it must spare counts as the edge.
    """
    terrain = world.terrain
    kind = terrain.at(x, y)
    gives_way = CRUMBLES[kind] or (ARMOURED[kind] and shell.breaks_steel)
    if not gives_way and kind != BASE:
        return kind
    cell = x // CELL, y // CELL
    if EXPLOSIVE[kind]:
        barrels.light(world, cell, shell)
        return kind
    near_base = world.base_near(x, y)
    if near_base and not damage.may_harm(world, shell.team, near_base):
        return OUTSIDE
    if kind == BASE:
        for base in world.bases:
            if cell in tile_cells(base.spot):
                damage.hit_base(world, base, shell)
    elif shell.breaks_steel:
        terrain.fill([cell], EMPTY)
    else:
        terrain.chip(x, y)
        if terrain.at(*beside) in _CRUMBLING:
            terrain.chip(*beside)
    return kind


def _fell_trees(world: World, shell: Shell) -> None:
    """Trees do not stop the shell: it mows a lane through them."""
    other_half = (shell.x, shell.y - 1) if shell.dx else (shell.x - 1, shell.y)
    halves = ((shell.x, shell.y), other_half)
    trees = [(x // CELL, y // CELL) for x, y in halves if world.terrain.at(x, y) == TREES]
    world.terrain.fill(trees, EMPTY)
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
