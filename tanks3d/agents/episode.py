"""One stage, played a few ticks at a time for agents: its rewards, its clones and its replay."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Final, NamedTuple, cast

from tanks3d.agents.actions import command_for
from tanks3d.match.game import Game
from tanks3d.match.recorder import write_replay
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Computer
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.snapshots import Snapshot
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import Outcome

BOT: Final = -1
"""In place of an action: our own bot plays this step."""
_REWARD_FOR_THE_STAGE: Final = 10
_UNFINISHED: Final = Outcome.UNFINISHED  # looking it up on the enum is slow on every tick


class Clone(NamedTuple):
    """An episode at one moment. It can be restored any number of times."""

    seed: int
    stage: Snapshot
    played: list[Sequence[Command]]
    computers: dict[int, Computer]


class Episode:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.stage = cast(Stage, game.stage)
        self.on_tick: Callable[[Sequence[Event]], None] | None = None
        """Called after each tick with its events, for whoever draws the stage."""
        self._runner = Runner(game)
        self._bot_seats = game.bots
        self._computers = {seat: Computer(game, seat) for seat in range(len(game.seats))}
        self._played: list[Sequence[Command]] = []
        """The commands of each tick."""

    @property
    def is_decided(self) -> bool:
        return self.stage.outcome is not _UNFINISHED

    def total_reward(self, seat: int) -> int:
        """One for each tank that a seat has destroyed, less one for each that it has lost.

        Winning the stage adds ten, and losing it takes ten away.
        """
        player = self.stage.players[seat]
        total = player.career.kills - player.career.deaths
        winner = self.stage.winner
        if winner is None:
            return total
        return total + (_REWARD_FOR_THE_STAGE if winner == player.team else -_REWARD_FOR_THE_STAGE)

    def step(self, actions: Mapping[int, int], ticks: int) -> list[Event]:
        """Hold these seats' actions for so many ticks, or until the stage is decided."""
        stage = self.stage
        commands = [IDLE] * len(stage.players)
        bot_seats = self._bot_seats
        for seat, action in actions.items():
            if action == BOT:
                bot_seats = [*bot_seats, seat]
            else:
                commands[seat] = command_for(action, stage.players[seat])
        events: list[Event] = []
        for _ in range(ticks):
            if bot_seats:
                commands = commands.copy()
                for seat in bot_seats:
                    commands[seat] = self._computers[seat].command(stage)
            self._runner.play(commands)
            self._played.append(commands)
            events += stage.events
            if self.on_tick:
                self.on_tick(stage.events)
            if stage.outcome is not _UNFINISHED:
                break
        return events

    def _copy_of(self, computers: dict[int, Computer]) -> dict[int, Computer]:
        """Bots with the same plans and memories, who look at the same game."""
        shared = (self.game, self.stage, self.stage.terrain)
        return deepcopy(computers, {id(thing): thing for thing in shared})

    def clone(self) -> Clone:
        computers = self._copy_of(self._computers)
        return Clone(self.game.setup.seed, self.stage.snapshot(), self._played.copy(), computers)

    def restore(self, clone: Clone) -> None:
        if clone.seed != self.game.setup.seed:
            raise ValueError("a state can be restored only in the episode that it was cloned from")
        self.stage.restore(clone.stage)
        self._played = clone.played.copy()
        self._computers = self._copy_of(clone.computers)

    def write_replay(self, path: Path) -> None:
        """Play the episode again with a recorder, which would have slowed every step."""
        old = self.game
        game = Game(old.mode, old.pack, old.setup, old.preset, seats=old.seats)
        runner = Runner(game, listeners=[game])
        for commands in self._played:
            runner.play(commands)
        write_replay(game, path)
