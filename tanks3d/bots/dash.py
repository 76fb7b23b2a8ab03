"""The bot for Dash: it searches for a whole run with the game's own physics, then follows it."""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Final, NamedTuple

from tanks3d.rules.buttons import IDLE, LEFT, RIGHT, STEER, UP, Command
from tanks3d.rules.dash.course import BLOCK, DEADLY, GOAL, SOLID, Course
from tanks3d.rules.dash.physics import Body, fate, move
from tanks3d.rules.dash.stage import Stage
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import FINE

_TICKS_PER_MOVE: Final = 4
_MOST_STATES: Final = 150_000
_TICKS_PER_BLOCK: Final = 9
"""More than a block really takes, which makes the search greedy and quick."""
_TICKS_PER_JUMP: Final = 3
"""So that it does not hop where it could drive."""
_BLOCKS_OF_SKY: Final = 6
_UNKNOWN_DISTANCE: Final = 999
_BUTTONS: Final = {1: STEER[RIGHT], 0: IDLE, -1: STEER[LEFT]}
# Two states that differ by less than these are searched as one.
_SAME_X: Final = 4 * FINE
_SAME_Y: Final = 3 * FINE
_SAME_RISE: Final = 100

Distances = dict[tuple[int, int], int]


class _Move(NamedTuple):
    way: int
    jumps: bool

    def commands(self) -> list[Command]:
        commands = [_BUTTONS[self.way]] * _TICKS_PER_MOVE
        if self.jumps:
            commands[0] |= STEER[UP]
        return commands


def _is_open_air(course: Course, column: int, level: int) -> bool:
    height = len(course.cells)
    if not 0 <= column < len(course.cells[0]) or not 0 <= level < height + _BLOCKS_OF_SKY:
        return False
    return level >= height or course.cells[height - 1 - level][column] not in SOLID + DEADLY


def _distances(course: Course) -> Distances:
    """The blocks from each place to the goal, for something that could fly."""
    known = dict.fromkeys(course.find(GOAL), 0)
    queue = deque(known)
    while queue:
        x, y = queue.popleft()
        for neighbour in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if neighbour not in known and _is_open_air(course, *neighbour):
                known[neighbour] = known[x, y] + 1
                queue.append(neighbour)
    return known


def _blocks_to_go(body: Body, distances: Distances) -> int:
    """From the block ahead of the tank or, if that is solid, from the one above it."""
    column, level = body.x // BLOCK, body.y // BLOCK
    from_above = distances.get((column, level + 1), _UNKNOWN_DISTANCE)
    return distances.get((column + 1, level), from_above)


def _moves_from(body: Body) -> Iterator[_Move]:
    for way in _BUTTONS:
        yield _Move(way, jumps=False)
        if body.grounded:
            yield _Move(way, jumps=True)


def _after(body: Body, step: _Move, stage: Stage) -> tuple[Body, Outcome]:
    outcome = Outcome.UNFINISHED
    for tick in range(_TICKS_PER_MOVE):
        before = body
        body = move(before, step.way, step.jumps and tick == 0, stage.level, stage.rules)
        outcome = fate(before, body, stage.level)
        if outcome is not Outcome.UNFINISHED:
            break
    return body, outcome


def find_run(stage: Stage) -> list[Command]:
    """The commands that reach the goal, by an A* search. Empty if it finds no way."""
    distances = _distances(stage.level)
    tie_breaks = count()
    queue: list[tuple[int, int, Body, tuple[_Move, ...]]] = [(0, 0, stage.body, ())]
    seen: set[object] = set()
    while queue and len(seen) < _MOST_STATES:
        _, _, start, moves = heappop(queue)
        for step in _moves_from(start):
            body, outcome = _after(start, step, stage)
            run = (*moves, step)
            if outcome is Outcome.WON:
                return [command for each in run for command in each.commands()]
            state = body.x // _SAME_X, body.y // _SAME_Y, body.rise // _SAME_RISE, body.grounded
            if outcome.is_loss or state in seen:
                continue
            seen.add(state)
            cost = len(run) * _TICKS_PER_MOVE + _blocks_to_go(body, distances) * _TICKS_PER_BLOCK
            if step.jumps:
                cost += _TICKS_PER_JUMP
            heappush(queue, (cost, next(tie_breaks), body, run))
    return []


class DashBot:
    def __init__(self, stage: Stage, seat: int) -> None:
        self._run = iter(find_run(stage))

    def command(self) -> Command:
        return next(self._run, IDLE)
