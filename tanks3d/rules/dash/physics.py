"""How the tank moves: a pure function, so that the bot can search with it too."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.rules.dash.course import (
    BLOCK,
    DEADLY,
    GOAL,
    SOLID,
    START,
    TANK_HEIGHT,
    TANK_WIDTH,
    Course,
    DashRules,
)
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import FINE

_MERCY: Final = 3 * FINE
"""A brush with a spike this slight is forgiven."""


class Body(NamedTuple):
    x: int
    y: int
    """Its bottom-left corner."""
    rise: int = 0
    """Its speed upwards."""
    grounded: bool = False
    may_jump: int = 0
    """Ticks for which it can still jump, having left the ground."""
    wants_jump: int = 0
    """Ticks for which a press of the button is still remembered."""


def at_start(course: Course) -> Body:
    column, level = course.find(START)[0]
    return Body(column * BLOCK, level * BLOCK)


def _free_distance(start: int, size: int, distance: int, is_blocked: Callable[[int], bool]) -> int:
    """How much of a distance along one axis the tank can go, from `start`.

    It goes in strides of at most a block, so that none is jumped over.
    """
    gone = 0
    while gone != distance:
        gone += min(max(distance - gone, -BLOCK), BLOCK)
        reached = start + gone
        if is_blocked(reached):
            if distance > 0:
                near_edge = (reached + size - 1) // BLOCK * BLOCK
                return near_edge - size - start
            far_edge = (reached // BLOCK + 1) * BLOCK
            return far_edge - start
    return gone


def move(body: Body, way: int, jump_pressed: bool, course: Course, rules: DashRules) -> Body:
    """The tank after one tick. `way` is -1 for left, 1 for right, or 0."""

    def is_blocked(x: int, y: int) -> bool:
        return course.touches(SOLID, x, y, TANK_WIDTH, TANK_HEIGHT)

    wants_jump = rules.early_jump_ticks + 1 if jump_pressed else max(body.wants_jump - 1, 0)
    may_jump = rules.late_jump_ticks + 1 if body.grounded else max(body.may_jump - 1, 0)
    rise = body.rise
    if wants_jump and may_jump:
        rise = rules.jump_speed
        wants_jump = 0
        may_jump = 0
    rise = max(rise - rules.gravity, -rules.fastest_fall)
    run = way * rules.run_speed
    x = body.x + _free_distance(body.x, TANK_WIDTH, run, lambda x: is_blocked(x, body.y))
    y = body.y + _free_distance(body.y, TANK_HEIGHT, rise, lambda y: is_blocked(x, y))
    stopped = y != body.y + rise
    grounded = stopped and rise < 0
    return Body(x, y, 0 if stopped else rise, grounded, may_jump, wants_jump)


def fate(before: Body, after: Body, course: Course) -> Outcome:
    """Whether the tank met a spike or the goal, anywhere in this tick's movement."""
    left = min(before.x, after.x)
    bottom = min(before.y, after.y)
    width = TANK_WIDTH + abs(after.x - before.x)
    height = TANK_HEIGHT + abs(after.y - before.y)
    core = left + _MERCY, bottom + _MERCY, width - 2 * _MERCY, height - 2 * _MERCY
    if course.touches(DEADLY, *core):
        return Outcome.LIVES_LOST
    if course.touches(GOAL, left, bottom, width, height):
        return Outcome.WON
    return Outcome.UNFINISHED
