"""One run at a course."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Final

from tanks3d.rules.buttons import LEFT, RIGHT, STEER, TRIGGERS, UP, Command
from tanks3d.rules.dash.course import Course, DashRules
from tanks3d.rules.dash.physics import at_start, fate, move
from tanks3d.rules.game import Ending, Outcome

_JUMP_BUTTONS: Final = STEER[UP] | TRIGGERS


class Event(StrEnum):
    JUMPED = auto()
    LANDED = auto()
    BUMPED = auto()
    DIED = auto()
    ARRIVED = auto()


class Stage(Ending):
    def __init__(self, level: Course, rules: DashRules, seed: int = 0, score: int = 0) -> None:
        """Nothing here is random, and a run has a time rather than a score."""
        super().__init__(ticks_after=45)
        self.level, self.rules = level, rules
        self.body = self.previous = at_start(level)
        self.way, self.facing = 0, 1
        self.time = 0
        """Ticks from the first button pressed."""
        self._last_command = 0

    def step(self, commands: Sequence[Command]) -> list[Event]:
        self.previous, self.way = self.body, 0
        events = self._run(commands[0]) if self.outcome is Outcome.UNFINISHED else []
        self.tick += 1
        return events

    def _run(self, command: Command) -> list[Event]:
        self.time += bool(self.time or command)
        jump, self._last_command = bool(command & ~self._last_command & _JUMP_BUTTONS), command
        self.way = bool(command & STEER[RIGHT]) - bool(command & STEER[LEFT])
        self.facing = self.way or self.facing
        before = self.body
        after = self.body = move(before, self.way, jump, self.level, self.rules)
        if (outcome := fate(before, after, self.level)) is not Outcome.UNFINISHED:
            self.decide(outcome)
        happened = {
            Event.JUMPED: after.rise > max(before.rise, 0),
            Event.LANDED: after.grounded and before.rise < 0,
            Event.BUMPED: before.rise > self.rules.gravity and not after.rise,
            Event.DIED: outcome.is_loss,
            Event.ARRIVED: outcome is Outcome.WON,
        }
        return [event for event, did in happened.items() if did]

    @property
    def ticks_taken(self) -> int:
        return self.time

    @property
    def scores(self) -> list[int]:
        return [0]

    def state(self) -> object:
        return [self.tick, self.outcome, self.facing, self._last_command, self.pulse()]

    def pulse(self) -> list[int]:
        return [*self.body, self.time]
