"""One run at a course."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final, NamedTuple

from tanks3d.rules.buttons import IDLE, LEFT, RIGHT, STEER, TICKS_PER_SECOND, TRIGGERS, UP, Command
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
    facing: int = 1
    time: int = 0
    """Ticks from the first button pressed."""
    last_command: Command = IDLE


class Stage(State):
    def __init__(self, level: Course, rules: DashRules, seed: int = 0, score: int = 0) -> None:
        """Nothing here is random, and a run has a time rather than a score."""
        super().__init__(body=at_start(level), previous=at_start(level))
        self.level, self.rules = level, rules

    def step(self, commands: Sequence[Command]) -> list[Event]:
        self.previous, self.way = self.body, 0
        events = self._run(commands[0]) if self.outcome is Outcome.UNFINISHED else []
        self.tick += 1
        return events

    def _run(self, command: Command) -> list[Event]:
        self.time += bool(self.time or command)
        jump, self.last_command = bool(command & ~self.last_command & _JUMP_BUTTONS), command
        self.way = bool(command & STEER[RIGHT]) - bool(command & STEER[LEFT])
        self.facing = self.way or self.facing
        before = self.body
        after = self.body = move(before, self.way, jump, self.level, self.rules)
        if (outcome := fate(before, after, self.level)) is not Outcome.UNFINISHED:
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
        """In ticks."""
        return self.level.par * TICKS_PER_SECOND

    @property
    def scores(self) -> list[int]:
        return [0]

    def snapshot(self) -> State:
        return extracted(State, self)

    def accepts(self, state: State) -> bool:
        width, height = len(self.level.cells[0]) * BLOCK, len(self.level.cells) * BLOCK
        highest = height + self.rules.jump_speed**2  # above any jump from the top
        return abs(state.way) <= 1 == abs(state.facing) and all(
            0 <= body.x < width and 0 <= body.y < highest and abs(body.rise) <= _FASTEST
            for body in (state.body, state.previous)
        )

    def restore(self, state: State) -> None:
        overwrite(self, state)

    def facts(self) -> dict[str, object]:
        x, y, rise, *_ = self.body
        place = {"x": x, "y": y, "rise": rise, "facing": self.facing}
        return {"tick": self.tick, "outcome": self.outcome, "time": self.time, **place}

    def checksum(self) -> list[int]:
        return [*self.body[:6], self.time]
