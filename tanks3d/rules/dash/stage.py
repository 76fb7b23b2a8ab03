"""One run at a course."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final, NamedTuple

from tanks3d.rules.buttons import (
    IDLE,
    STEER,
    TICKS_PER_SECOND,
    TRIGGERS,
    UP,
    Command,
    left_or_right,
)
from tanks3d.rules.copying import extracted, overwrite
from tanks3d.rules.dash.course import BLOCK, Course, DashRules
from tanks3d.rules.dash.physics import Body, at_start, fate, move
from tanks3d.rules.game import Ending, Outcome

_JUMP_BUTTONS: Final = STEER[UP] | TRIGGERS
_TICKS_AFTER: Final = 45
_FASTEST: Final = 8192


class Happening(StrEnum):
    JUMPED = auto()
    LANDED = auto()
    BUMPED = auto()
    DIED = auto()
    ARRIVED = auto()


class Event(NamedTuple):
    tick: int
    what: Happening


@dataclass(slots=True)
class State(Ending):
    body: Body = Body(0, 0)  # noqa: RUF009
    previous: Body = Body(0, 0)  # noqa: RUF009
    way: int = 0
    """-1 while it drives left, 1 while it drives right, and 0 while it stands."""
    facing: int = 1
    """The way that it last drove."""
    time: int = 0
    """Ticks from the first button pressed."""
    last_command: Command = IDLE


class Stage(State):
    def __init__(self, level: Course, rules: DashRules, seed: int = 0, score: int = 0) -> None:
        """Nothing here is random, and a run has a time rather than a score."""
        super().__init__(body=at_start(level), previous=at_start(level))
        self.level = level
        self.rules = rules

    def step(self, commands: Sequence[Command]) -> list[Event]:
        self.previous = self.body
        self.way = 0
        events = self._run(commands[0]) if self.outcome is Outcome.UNFINISHED else []
        self.tick += 1
        return events

    def _run(self, command: Command) -> list[Event]:
        if self.time or command:
            self.time += 1
        pressed = command & ~self.last_command
        self.last_command = command
        self.way = left_or_right(command)
        self.facing = self.way or self.facing
        before = self.body
        after = move(before, self.way, bool(pressed & _JUMP_BUTTONS), self.level, self.rules)
        self.body = after
        outcome = fate(before, after, self.level)
        if outcome is not Outcome.UNFINISHED:
            self.decide(outcome, _TICKS_AFTER)
        happened = {
            Happening.JUMPED: after.rise > max(before.rise, 0),
            Happening.LANDED: after.grounded and before.rise < 0,
            Happening.BUMPED: before.rise > self.rules.gravity and not after.rise,
            Happening.DIED: outcome.is_loss,
            Happening.ARRIVED: outcome is Outcome.WON,
        }
        return [Event(self.tick, what) for what, did in happened.items() if did]

    @property
    def ticks_taken(self) -> int:
        return self.time

    @property
    def par(self) -> int:
        """The time to beat, in ticks."""
        return self.level.par * TICKS_PER_SECOND

    @property
    def scores(self) -> list[int]:
        return [0]

    def snapshot(self) -> State:
        return extracted(State, self)

    def accepts(self, state: State) -> bool:
        if state.way not in (-1, 0, 1) or state.facing not in (-1, 1):
            return False
        width = len(self.level.cells[0]) * BLOCK
        height = len(self.level.cells) * BLOCK
        highest = height + self.rules.jump_speed**2  # above any jump from the top
        return all(
            0 <= body.x < width and 0 <= body.y < highest and abs(body.rise) <= _FASTEST
            for body in (state.body, state.previous)
        )

    def restore(self, state: State) -> None:
        overwrite(self, state)

    def facts(self) -> dict[str, object]:
        return {
            "tick": self.tick,
            "outcome": self.outcome,
            "time": self.time,
            "x": self.body.x,
            "y": self.body.y,
            "rise": self.body.rise,
            "facing": self.facing,
        }

    def checksum(self) -> list[int]:
        body = self.body
        jumping = body.grounded, body.may_jump, body.wants_jump
        return [body.x, body.y, body.rise, *jumping, self.time]
