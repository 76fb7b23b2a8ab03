"""Playing a stage without a window."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Final

from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.rules.buttons import TICKS_PER_SECOND, Command
from tanks3d.rules.game import Outcome

LONGEST_RUN: Final = 3600 * TICKS_PER_SECOND
"""An idle player behind steel never loses, so a run with no limit of its own stops here."""


def unrolled(runs: Iterable[tuple[int, Command]]) -> Iterator[Command]:
    for ticks, command in runs:
        yield from repeat(command, ticks)


def run(game: Game, commands: Iterable[Command]) -> Iterator[None]:
    """Play player 1's commands until they run out or the stage is decided; yield each tick."""
    stage = game.campaign.stage
    for command in commands:
        game.step((command,))
        yield
        if stage.outcome is not Outcome.UNFINISHED:
            return


def trace(game: Game) -> dict[str, object]:
    return {"tick": game.stage.tick - 1, **game.mode.report.tick(game.stage)}


def summary(game: Game) -> dict[str, object]:
    stage = game.campaign.stage
    return {
        "outcome": stage.outcome,
        "ticks": stage.tick,
        "score": sum(stage.scores),
        "terrain": game.mode.report.terrain(stage),
        "digest": digest(stage),
    }
