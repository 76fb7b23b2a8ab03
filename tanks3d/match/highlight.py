"""Playing the end of a stage again, for the deciding shot of versus."""

from collections.abc import Sequence

from tanks3d.match.game import Game
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Opening


class StageNotes(list[Sequence[Command]]):
    """A listener that holds the present stage's commands, tick by tick."""

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        self.append(commands)

    def on_stage(self, opening: Opening) -> None:
        self.clear()


def rewound(game: Game, notes: StageNotes, tick: int) -> Runner:
    """A runner for a copy of the game, at that tick of its stage. It goes on as the game went."""
    copy = Game(game.mode, game.pack, game.setup, game.preset, seats=game.seats)
    copy.campaign.restore(game.campaign.snapshot())  # which is the stage as it began
    commands_by_seat = zip(*notes, strict=True)
    scripts = {seat: Script(commands) for seat, commands in enumerate(commands_by_seat)}
    runner = Runner(copy, scripts)
    runner.skip(tick)
    return runner
