"""Playing the end of a stage again, beside the game that it is from."""

from collections.abc import Sequence

from tanks3d.match.game import Game
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Opening


class StageNotes(list[Sequence[Command]]):
    """A listener that holds the commands of the present stage."""

    def on_tick(self, commands: Sequence[Command], check: int) -> None:
        self.append(commands)

    def on_stage(self, opening: Opening) -> None:
        self.clear()


def rewound(game: Game, notes: StageNotes, tick: int) -> Runner:
    """A copy of the game at that tick of its stage, which goes on as it went."""
    copy = Game(game.mode, game.pack, game.setup, game.preset, seats=game.seats)
    copy.campaign.restore(game.campaign.snapshot())
    runner = Runner(copy, dict(enumerate(map(Script, zip(*notes, strict=True)))))
    runner.skip(tick)
    return runner
