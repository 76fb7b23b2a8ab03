"""The bot's win rate by stage:  python -m tools.win_rates [LEVEL] [--mode expedition]"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from time import process_time
from typing import NamedTuple

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.bots.orders import Orders
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import MODES
from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.battle.modes.medals import par_ticks
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import IDLE, TICKS_PER_SECOND
from tanks3d.rules.game import Outcome, Setup
from tanks3d.rules.level import Level
from tanks3d.storage.presets import NamedPreset, read_preset

_GIVE_UP_TICKS = 40_000
_STAGES_TO_THE_BOSS = 2
_SEEDS_APART = 1000
"""So that no two stages or runs have the same seed."""


class Result(NamedTuple):
    won: bool
    within_par: bool
    deaths: int
    ticks: int
    seconds: float


def play(stage: Stage, reaction: int | None = 0) -> Result:
    """Plays a stage with a bot that is `reaction` ticks late. With None, the player is idle."""
    bot = BattleBot(stage, 0, Orders(reaction=reaction or 0))
    started = process_time()
    while stage.outcome is Outcome.UNFINISHED and stage.tick < _GIVE_UP_TICKS:
        stage.step([IDLE if reaction is None else bot.command()])
    won = stage.outcome is Outcome.WON
    deaths = stage.players[0].tally.deaths
    swift = won and stage.tick <= par_ticks(stage)
    return Result(won, swift, deaths, stage.tick, process_time() - started)


def stage_of(
    mode: AnyMode, pack: Pack[Level], number: int, preset: NamedPreset, seed: int = 0
) -> Stage:
    """The level of this number in a new game. One from a map is played in its act, untwisted."""
    level = pack.levels[number - 1]
    if level.act:
        last_of_act = level.act * preset.values.expedition.stages_per_act
        number = last_of_act if level.goal == Boss.name else last_of_act - _STAGES_TO_THE_BOSS
        pack = replace(pack, levels=(replace(level, act=0),) * number)
    stage = Game(mode, pack, Setup(number, seed=seed), preset).stage
    assert isinstance(stage, Stage)
    return stage


def _measure(options: argparse.Namespace, difficulty: str, number: int) -> list[Result]:
    mode = MODES[options.mode]
    preset = read_preset(options.rules).at(difficulty)
    pack = mode.levels(options.level, NO_LEGEND, preset.values, 0)
    results = []
    for seed in range(options.seed, options.seed + options.runs):
        stage = stage_of(mode, pack, number, preset, seed * _SEEDS_APART + number)
        results.append(play(stage, None if options.idle else options.reaction))
    return results


def summary(results: list[Result]) -> str:
    wins = [result for result in results if result.won]
    runs = len(results)
    seconds = sum(win.ticks for win in wins) / max(len(wins), 1) / TICKS_PER_SECOND
    return (
        f"won {len(wins) / runs:4.0%} in {seconds:3.0f} s, "
        f"par {sum(win.within_par for win in wins) / runs:4.0%}, "
        f"{sum(result.deaths for result in results) / runs:.1f} lives"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?")
    parser.add_argument("--mode", default="battle", choices=("battle", "expedition"))
    parser.add_argument("--difficulty", nargs="+", default=["normal"])
    parser.add_argument("--stages", nargs="+", type=int)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--reaction", type=int, default=0, help="ticks by which the bot is late")
    parser.add_argument("--idle", action="store_true", help="nobody plays")
    options = parser.parse_args()
    preset = read_preset(options.rules).values
    levels = MODES[options.mode].levels(options.level, NO_LEGEND, preset, 0).levels
    numbers = options.stages or range(1, len(levels) + 1)
    with ProcessPoolExecutor() as pool:
        columns = [
            list(pool.map(partial(_measure, options, difficulty), numbers))
            for difficulty in options.difficulty
        ]
    for number, *row in zip(numbers, *columns, strict=True):
        print(f"{number:3} {levels[number - 1].name:16}", " | ".join(map(summary, row)))
    whole = [[result for results in column for result in results] for column in columns]
    print(f"{'all':20}", " | ".join(map(summary, whole)))
    cost = sum(result.seconds for result in whole[0]) / sum(result.ticks for result in whole[0])
    print(f"bot and rules took {cost * 1000:.2f} ms a tick")


if __name__ == "__main__":
    main()
