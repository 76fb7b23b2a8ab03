"""Plays Dash: searches for a whole run with the game's own physics, then follows it."""

from collections import deque
from heapq import heappop, heappush
from itertools import count
from typing import Final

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
_BUTTONS: Final = {-1: STEER[LEFT], 0: IDLE, 1: STEER[RIGHT]}


def _distances(course: Course) -> dict[tuple[int, int], int]:
    """To the goal, for something that could fly."""
    rows = course.cells[::-1]
    known = dict.fromkeys(course.find(GOAL), 0)
    queue = deque(known)
    while queue:
        x, y = spot = queue.popleft()
        for column, level in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            inside = 0 <= column < len(rows[0]) and 0 <= level < len(rows) + 6
            open_air = inside and (level >= len(rows) or rows[level][column] not in SOLID + DEADLY)
            if open_air and (column, level) not in known:
                known[column, level] = known[spot] + 1
                queue.append((column, level))
    return known


def find_run(stage: Stage) -> list[Command]:
    """Empty if the search finds no way."""
    course, distances, order = stage.level, _distances(stage.level), count()
    queue: list[tuple[int, int, Body, tuple[Command, ...]]] = [(0, 0, stage.body, ())]
    seen: set[object] = set()
    while queue and len(seen) < _MOST_STATES:
        _, _, start, moves = heappop(queue)
        for way in (1, 0, -1):
            for jump in (False, True)[: 1 + start.grounded]:
                body, outcome = start, Outcome.UNFINISHED
                for tick in range(_TICKS_PER_MOVE):
                    if outcome is Outcome.UNFINISHED:
                        before, body = body, move(body, way, jump and not tick, course, stage.rules)
                        outcome = fate(before, body, course)
                run = (*moves, _BUTTONS[way] | STEER[UP] * jump)
                if outcome is Outcome.WON:
                    return [
                        command & ~(STEER[UP] * bool(tick))
                        for command in run
                        for tick in range(_TICKS_PER_MOVE)
                    ]
                key = (body.x // (4 * FINE), body.y // (3 * FINE), body.rise // 100, body.grounded)
                if outcome is Outcome.UNFINISHED and key not in seen:
                    seen.add(key)
                    left = distances.get(
                        (body.x // BLOCK + 1, body.y // BLOCK),
                        distances.get((body.x // BLOCK, body.y // BLOCK + 1), 999),
                    )
                    cost = len(run) * _TICKS_PER_MOVE + left * _TICKS_PER_BLOCK + 3 * jump
                    heappush(queue, (cost, next(order), body, run))
    return []


class DashBot:
    def __init__(self, stage: Stage, seat: int) -> None:
        self._run = iter(find_run(stage))

    def command(self) -> Command:
        return next(self._run, IDLE)
