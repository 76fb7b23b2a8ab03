"""Shells: firing, flight, and meeting terrain and one another."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tanks3d.rules.battle import damage
from tanks3d.rules.battle.actors import FIRST_ENEMY_SLOT, NEVER, Shell, Tank
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.terrain import BASE, OUTSIDE, STOPS_SHELLS
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import BRICK, EMPTY, STEEL, TREES

if TYPE_CHECKING:
    from tanks3d.rules.battle.stage import Stage

_SLOW: Final = 2
"""Shells up to this speed meet terrain only on every other tick."""
CANCEL_RANGE: Final = 5


def fire(stage: Stage, tank: Tank, gun: int, speed: int) -> Shell:
    facing = tank.facing
    x, y = tank.x + 8 + 8 * DX[facing], tank.y + 8 + 8 * DY[facing]
    dx, dy = speed * DX[facing], speed * DY[facing]
    if tank.slot < FIRST_ENEMY_SLOT:
        for older in stage.shells:
            older.spare |= older.slot == tank.slot
    tank.guns[gun] = NEVER
    # It starts one move back, so that `fly` brings it to the muzzle on this tick.
    shell = Shell(tank.slot, gun, x - dx, y - dy, facing, dx, dy, speed)
    stage.shells.append(shell)
    stage.shells_in_order = False
    stage.events.append(Event(Happening.SHOT, x, y, tank.slot, facing))
    return shell


def fly(stage: Stage) -> None:
    """Advance every shell, then settle it against terrain, other shells and tanks."""
    shells = stage.shells
    if not stage.shells_in_order:
        shells.sort(key=lambda shell: (not shell.spare, -shell.slot))
        stage.shells_in_order = True
    tick, terrain, traffic = stage.tick, stage.terrain, stage.traffic
    pieces, stride, origin = terrain.pieces, terrain.stride, terrain.origin
    events_before = len(stage.events)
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
                _strike_terrain(stage, shell)
                continue
            if shell.fells_trees and TREES in (pieces[half_a], pieces[half_b]):
                _fell_trees(stage, shell)
        for tank in traffic.near[traffic.origin + (y - 8 >> 4) * traffic.stride + (x - 8 >> 4)]:
            if -1 <= x - tank.x <= 17 and -1 <= y - tank.y <= 17 and tank.slot != slot:
                contacts.append((tank, shell))
    if len(shells) > 1:
        for shell in shells:
            if shell.slot < FIRST_ENEMY_SLOT and shell.flying:
                _cancel_others(stage, shell)
    if contacts:
        damage.settle(stage, contacts)
    if len(stage.events) != events_before:  # no shell ends without an event
        stage.shells = [shell for shell in shells if shell.flying]


def _strike_terrain(stage: Stage, shell: Shell) -> None:
    terrain = stage.terrain
    across_x, across_y = (0, 1) if shell.dx else (1, 0)
    struck = set()
    for near, far in ((0, 4), (-1, -5)):
        x, y = shell.x + near * across_x, shell.y + near * across_y
        kind = terrain.at(x, y)
        struck.add(kind)
        if kind in (BRICK, STEEL) and shell.breaks_steel:
            terrain.fill([(x >> 3, y >> 3)], EMPTY)
        elif kind == BRICK:
            terrain.chip(x, y)
            far_x, far_y = shell.x + far * across_x, shell.y + far * across_y
            if terrain.at(far_x, far_y) == BRICK:
                terrain.chip(far_x, far_y)
        elif kind == BASE:
            stage.wreck_base()
    steel = Happening.STEEL_BROKEN if shell.breaks_steel else Happening.STEEL_HIT
    for kind, what in ((BRICK, Happening.BRICK_HIT), (STEEL, steel), (OUTSIDE, Happening.EDGE_HIT)):
        if kind in struck:
            stage.events.append(Event(what, shell.x, shell.y, shell.slot, shell.facing))
    stage.end_shell(shell, bursts=True)


def _fell_trees(stage: Stage, shell: Shell) -> None:
    """Trees do not stop it: it mows a lane through them."""
    halves = ((shell.x, shell.y), (shell.x - (not shell.dx), shell.y - (not shell.dy)))
    stage.terrain.fill(
        [(x >> 3, y >> 3) for x, y in halves if stage.terrain.at(x, y) == TREES], EMPTY
    )
    stage.events.append(Event(Happening.TREE_FELLED, shell.x, shell.y, shell.slot, shell.facing))


def _cancel_others(stage: Stage, shell: Shell) -> None:
    x, y = shell.x, shell.y
    for other in stage.shells:
        if (
            other.slot != shell.slot
            and -CANCEL_RANGE <= other.x - x <= CANCEL_RANGE
            and -CANCEL_RANGE <= other.y - y <= CANCEL_RANGE
            and other.flying
        ):
            stage.end_shell(other, bursts=False)
            stage.end_shell(shell, bursts=False)
            stage.events.append(Event(Happening.SHELLS_CANCELLED, x, y, shell.slot))
