"""How the tank moves: a pure function, so that the bot can search with it too."""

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
    grounded: bool = False
    may_jump: int = 0
    wants_jump: int = 0
    """Both are ticks left."""


def at_start(course: Course) -> Body:
    column, level = course.find(START)[0]
    return Body(column * BLOCK, level * BLOCK)


def _slide(course: Course, x: int, y: int, distance: int, upright: bool) -> int:
    """How much of the distance is free. Strides are at most a block, so none is jumped over."""
    gone, start, size = 0, y if upright else x, TANK_HEIGHT if upright else TANK_WIDTH
    while gone != distance:
        gone += min(max(distance - gone, -BLOCK), BLOCK)
        if course.touches(
            SOLID, x + gone * (not upright), y + gone * upright, TANK_WIDTH, TANK_HEIGHT
        ):
            if distance > 0:
                return (start + gone + size - 1) // BLOCK * BLOCK - size - start
            return ((start + gone) // BLOCK + 1) * BLOCK - start
    return gone


def move(body: Body, way: int, jump_pressed: bool, course: Course, rules: DashRules) -> Body:
    """One tick. `way` is -1, 0 or 1."""
    wants_jump = rules.early_jump_ticks + 1 if jump_pressed else max(body.wants_jump - 1, 0)
    may_jump = rules.late_jump_ticks + 1 if body.grounded else max(body.may_jump - 1, 0)
    rise = body.rise
    if wants_jump and may_jump:
        rise, wants_jump, may_jump = rules.jump_speed, 0, 0
    rise = max(rise - rules.gravity, -rules.fastest_fall)
    x = body.x + _slide(course, body.x, body.y, way * rules.run_speed, upright=False)
    risen = _slide(course, x, body.y, rise, upright=True)
    stopped = risen != rise
    return Body(
        x, body.y + risen, 0 if stopped else rise, stopped and rise < 0, may_jump, wants_jump
    )


def fate(before: Body, after: Body, course: Course) -> Outcome:
    """Tested over the whole of the tick's movement."""
    left, bottom = min(before.x, after.x), min(before.y, after.y)
    width, height = TANK_WIDTH + abs(after.x - before.x), TANK_HEIGHT + abs(after.y - before.y)
    if course.touches(
        DEADLY, left + _MERCY, bottom + _MERCY, width - 2 * _MERCY, height - 2 * _MERCY
    ):
        return Outcome.LIVES_LOST
    return Outcome.WON if course.touches(GOAL, left, bottom, width, height) else Outcome.UNFINISHED
