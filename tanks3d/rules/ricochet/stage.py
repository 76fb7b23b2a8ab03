"""One stage of Ricochet in play."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Final, NamedTuple

from tanks3d.rules.buttons import TRIGGERS, Command, left_or_right, pointed_at
from tanks3d.rules.copying import copied, extracted, overwrite
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Ending, Outcome
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet.blocks import Blocks, Row, endless_row, make_row
from tanks3d.rules.ricochet.flight import (
    BOTTOM,
    CATCH_FROM,
    DEFLECTOR,
    FULL_LEAN,
    HIGH,
    RADIUS,
    WIDEST_LEAN,
    Shell,
    is_in_flight,
    sweep,
)
from tanks3d.rules.ricochet.tables import (
    BLOCK_HEIGHT,
    BLOCK_WIDTH,
    BURST,
    RED_LINE_ROW,
    SPLITTER,
    RicochetRules,
    Wall,
)

_TICKS_AFTER: Final = 70
_KEY_SPEED: Final = 3
_POINTER_SPEED: Final = 9
_BURST_EVERY: Final = 12
_MOST_SHELLS: Final = 600
"""With this many in the air, no more are split."""
_LARGEST_CROWD: Final = 4 * _MOST_SHELLS
_LARGEST_COUNT: Final = 1 << 40
_SPEED_TICKS: Final = 8
_NUDGE_AFTER: Final = 420
"""A shell that has harmed nothing for this many ticks may be in a loop."""
_NUDGES: Final = (-40, -24, 24, 40)
_RECALL_AFTER: Final = 1200
_RECALL_SPEED: Final = 18
"""A shell is taken to be trapped after that many ticks at this speed, and later if it is slower."""
_ROWS_TO_DOUBLE_THE_PACE: Final = 30
_FIRST_ENDLESS_ROWS: Final = 5
_ROWS_PER_SPARE_SHELL: Final = 4


class Happening(StrEnum):
    SHOT = auto()
    DEFLECTED = auto()
    BOUNCED = auto()
    CHIPPED = auto()
    BROKEN = auto()
    LOST = auto()
    RECALLED = auto()
    NEW_ROW = auto()


class Event(NamedTuple):
    tick: int
    what: Happening
    x: int
    y: int
    """In pixels."""
    kind: str = ""
    points: int = 0


@dataclass(slots=True)
class State(Ending):
    score: int = 0
    x: int = 0
    """The deflector's middle, in pixels."""
    previous_x: int = 0
    stock: int = 0
    """The shells left to fire."""
    burst: int = 0
    """Ticks left of free, rapid fire."""
    rows_added: int = 0
    next_row_at: int = 0
    last_command: Command = 0
    shells: list[Shell] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Snapshot:
    state: State
    rows: list[Row]
    dice: tuple[int, ...]


class Stage(State):
    def __init__(self, level: Wall, rules: RicochetRules, seed: int = 0, score: int = 0) -> None:
        super().__init__(score=score, stock=rules.stock, next_row_at=rules.row_ticks)
        self.level = level
        self.rules = rules
        self.dice = Dice(seed)
        columns = len(level.cells[0])
        symbols: Sequence[str] = level.cells
        if rules.endless:
            symbols = [endless_row(columns, 0, self.dice) for _ in range(_FIRST_ENDLESS_ROWS)]
        self.blocks = Blocks([make_row(row, rules, self.dice) for row in symbols])
        self.blocks_left = self.blocks.breakable
        self.width = columns * BLOCK_WIDTH
        self.x = self.width // 2
        self.previous_x = self.x
        self.speed = rules.speed * FINE // _SPEED_TICKS
        self._events: list[Event] = []

    def step(self, commands: Sequence[Command]) -> list[Event]:
        self._events = []
        self.previous_x = self.x
        if self.outcome is Outcome.UNFINISHED:
            self._drive(commands[0])
            self._fire(commands[0])
            self._fly()
            if self.rules.endless and (self.tick >= self.next_row_at or not self.blocks_left):
                self._add_row()
            if not self.blocks_left and not self.rules.endless:
                self.decide(Outcome.WON, _TICKS_AFTER)
            elif self.blocks.past_red_line or not (self.shells or self.stock or self.burst):
                self.decide(Outcome.LIVES_LOST, _TICKS_AFTER)
        self.tick += 1
        return self._events

    def _drive(self, command: Command) -> None:
        move = _KEY_SPEED * left_or_right(command)
        target = pointed_at(command)
        if target is not None:
            move = min(max(target - self.x, -_POINTER_SPEED), _POINTER_SPEED)
        half = self.rules.deflector_width // 2
        self.x = min(max(self.x + move, half), self.width - half)

    def _fire(self, command: Command) -> None:
        pressed = command & ~self.last_command & TRIGGERS
        self.last_command = command
        if self.burst:
            self.burst -= 1
            if self.burst % _BURST_EVERY == 0:
                self._launch(ordinary=False)
        elif pressed and self.stock:
            self.stock -= 1
            self._launch(ordinary=True)

    def _launch(self, ordinary: bool) -> None:
        self.shells.append(Shell(self.x * FINE, CATCH_FROM, 0, -self.speed, ordinary))
        self._report(Happening.SHOT, self.shells[-1])

    def _fly(self) -> None:
        reach = self.rules.deflector_width * FINE // 2 + RADIUS
        left = min(self.x, self.previous_x) * FINE - reach
        right = max(self.x, self.previous_x) * FINE + reach
        recall_after = _RECALL_AFTER * max(_RECALL_SPEED // self.rules.speed, 1)
        flying = self.shells
        self.shells = []
        for shell in flying:
            shell.idle += 1
            shell.away += 1
            touched = sweep(shell, self.blocks, left, right)
            if touched is DEFLECTOR:
                off_centre = shell.x - self.x * FINE
                shell.aim(off_centre * WIDEST_LEAN // reach, self.speed, upwards=True)
                shell.away = 0
                self._report(Happening.DEFLECTED, shell)
            elif touched:
                self._strike(shell, *touched, crowd=len(flying))
            if shell.y >= BOTTOM:
                self._report(Happening.LOST, shell)
            elif shell.away > recall_after:
                if shell.ordinary:
                    self.stock += 1  # it was trapped, through no fault of the player's
                self._report(Happening.RECALLED, shell)
            else:
                self.shells.append(shell)

    def _strike(self, shell: Shell, column: int, row: int, crowd: int) -> None:
        block = self.blocks.at(column, row)
        if not block or not block.hits:
            if shell.idle > _NUDGE_AFTER:  # break out of a loop
                lean = shell.dx * FULL_LEAN // self.speed + self.dice.pick(_NUDGES)
                shell.aim(lean, self.speed, upwards=shell.dy < 0)
            self._report(Happening.BOUNCED, shell, block.kind if block else "")
            return
        shell.idle = 0
        shell.away = 0
        block.hits -= 1
        self.blocks.revision += 1
        if block.hits:
            self._report(Happening.CHIPPED, shell)
            return
        self.blocks.rows[row][column] = None
        self.blocks_left -= 1
        self.score += block.points
        x, y = column * BLOCK_WIDTH + BLOCK_WIDTH // 2, row * BLOCK_HEIGHT + BLOCK_HEIGHT // 2
        self._events.append(Event(self.tick, Happening.BROKEN, x, y, block.kind, block.points))
        if block.kind == BURST:
            self.burst = self.rules.burst_ticks
        elif block.kind == SPLITTER and shell.ordinary and crowd < _MOST_SHELLS:
            self._split(shell)

    def _split(self, shell: Shell) -> None:
        """Make several shells of one, fanned out evenly."""
        count = self.rules.split_count
        shell.ordinary = False
        twins = [Shell(shell.x, shell.y, ordinary=False) for _ in range(count - 1)]
        upwards = shell.dy < 0
        for index, part in enumerate((shell, *twins)):
            part.aim((2 * index + 1 - count) * WIDEST_LEAN // count, self.speed, upwards)
        self.shells += twins

    def _add_row(self) -> None:
        self.rows_added += 1
        row = endless_row(self.blocks.width, self.rows_added, self.dice)
        self.blocks.push_down(make_row(row, self.rules, self.dice))
        self.blocks_left = self.blocks.breakable
        for shell in self.shells:  # those among the blocks go down with them, never into one
            if shell.y - RADIUS < (RED_LINE_ROW + 1) * HIGH:
                shell.y += HIGH
        if self.rows_added % _ROWS_PER_SPARE_SHELL == 0:
            self.stock += 1
        pace = _ROWS_TO_DOUBLE_THE_PACE + self.rows_added
        self.next_row_at = self.tick + self.rules.row_ticks * _ROWS_TO_DOUBLE_THE_PACE // pace
        self._events.append(Event(self.tick, Happening.NEW_ROW, self.width // 2, 0))

    def _report(self, what: Happening, shell: Shell, kind: str = "") -> None:
        self._events.append(Event(self.tick, what, shell.x // FINE, shell.y // FINE, kind))

    @property
    def scores(self) -> list[int]:
        return [self.score]

    @property
    def ticks_taken(self) -> int:
        return self.tick if self.ends_at is None else self.decided_at + 1

    def snapshot(self) -> Snapshot:
        return Snapshot(extracted(State, self), copied(self.blocks.rows), self.dice.snapshot())

    def accepts(self, snapshot: Snapshot) -> bool:
        state = snapshot.state
        rows = snapshot.rows
        counts = (state.score, state.rows_added, state.stock, state.burst)
        return (
            list(map(len, rows)) == list(map(len, self.blocks.rows))
            and all(block.is_possible for row in rows for block in row if block)
            and all(0 <= count < _LARGEST_COUNT for count in counts)
            and len(state.shells) <= _LARGEST_CROWD
            and all(is_in_flight(shell, self.width * FINE, self.speed) for shell in state.shells)
            and all(0 <= x <= self.width for x in (state.x, state.previous_x))
            and self.dice.accepts(snapshot.dice)
        )

    def restore(self, snapshot: Snapshot) -> None:
        overwrite(self, snapshot.state)
        self.dice.restore(snapshot.dice)
        self.blocks.rows = copied(snapshot.rows)
        self.blocks.revision += 1
        self.blocks_left = self.blocks.breakable

    def facts(self) -> dict[str, object]:
        return {
            "tick": self.tick,
            "outcome": self.outcome,
            "deflector": self.x,
            "score": self.score,
            "stock": self.stock,
            "shells": [(shell.x, shell.y, shell.dx, shell.dy) for shell in self.shells],
            "blocks": self.blocks.symbols(),
            "dice": self.dice.snapshot(),
        }

    def checksum(self) -> list[int]:
        return [self.x, self.score, self.stock, sum(shell.x + shell.y for shell in self.shells)]
