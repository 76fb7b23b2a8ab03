"""The `simulate` command: games that are played without a window, with a line for each stage."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from itertools import islice
from typing import Final

from tanks3d.cli.games import games, inputs_of, summary
from tanks3d.cli.parser import LONGEST_RUN
from tanks3d.cli.streams import output
from tanks3d.errors import UserError
from tanks3d.match.game import Game
from tanks3d.match.recorder import write_replay
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script, unrolled
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import TICKS_PER_SECOND, Command
from tanks3d.rules.dice import Dice
from tanks3d.rules.game import Opening, Outcome
from tanks3d.shutdown import Shutdown
from tanks3d.storage.recordings.files import check_can_record
from tanks3d.text import tr

_LONGEST_IDLING: Final = 3600 * TICKS_PER_SECOND
"""An idle player behind steel never loses, so a stage with no limit of its own stops here."""


def simulate(options: Namespace) -> None:
    if options.record and options.runs > 1:
        raise UserError(tr("--record holds one game, so it cannot go with --runs"))
    if options.record:
        check_can_record(options.record)
    inputs = inputs_of(options)
    shutdown = Shutdown()
    most_ticks = _ticks_to_simulate(options, inputs)
    for game in islice(games(options), options.runs):
        sources = {0: Script(unrolled(inputs))} if inputs else {}
        listeners = [game.history] if options.record else []
        try:
            _play_stages(options, Runner(game, sources, listeners), most_ticks, shutdown)
        finally:
            if options.record:
                write_replay(game, options.record)


def _ticks_to_simulate(options: Namespace, inputs: list[tuple[int, Command]]) -> int:
    """The most ticks of a stage. Player 1 stands idle after its inputs, except in practice."""
    scripted_ticks = sum(ticks for ticks, _ in inputs)
    if options.ticks is not None:
        if options.practice and options.inputs:
            return min(scripted_ticks, int(options.ticks))
        return int(options.ticks)
    if options.practice:
        return min(scripted_ticks, LONGEST_RUN)
    return min(scripted_ticks + _LONGEST_IDLING, LONGEST_RUN)


def _play_stages(options: Namespace, runner: Runner, most_ticks: int, shutdown: Shutdown) -> None:
    game = runner.game
    for stages_before in range(options.stages or 1):
        if stages_before:
            runner.begin(_computers_opening(game))
        beginning = _beginning(game) if options.stages else {}
        for _ in runner.until_decided(most_ticks):
            if options.trace:
                trace = {"tick": game.stage.tick - 1, **game.mode.report.tick(game.stage)}
                output(json.dumps(trace), flush=False)
            if shutdown.status:
                sys.exit(shutdown.status)
        output(json.dumps(beginning | summary(game)))
        leads_on = game.stage.outcome in (Outcome.WON, Outcome.DRAWN)
        if not leads_on or game.campaign.on_last_level:
            return


def _beginning(game: Game) -> dict[str, object]:
    """What `--stages` adds to a stage's line: which stage it is, and what it was begun with."""
    stage = game.stage
    upgrades = list(stage.players[0].career.upgrades) if isinstance(stage, Stage) else []
    facts = {"stage": game.campaign.number, "name": stage.level.name, "upgrades": upgrades}
    if isinstance(game.campaign, Expedition) and game.campaign.route:
        stop = game.campaign.stop
        return facts | {"twist": stop.twist, "reward": stop.reward}
    return facts


def _computers_opening(game: Game) -> Opening:
    """The computer's choices for the next stage. On a map, the seed decides which way it turns."""
    opening = game.onward()
    campaign = game.campaign
    if isinstance(campaign, Expedition) and campaign.route:
        dice = Dice(game.setup.seed_of(campaign.number) + 1)  # not the next stage's own dice
        return replace(opening, turn=dice.roll(len(campaign.rows_ahead())))
    return opening
