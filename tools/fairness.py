"""Rounds of versus between equal bots, by arena:  python -m tools.fairness [--rounds 1200]"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from time import process_time
from typing import NamedTuple

from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import VERSUS
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.goals.table import MATCH_GOALS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome, Setup
from tanks3d.storage.presets import NamedPreset


class Round(NamedTuple):
    winner: int | None
    ticks: int
    sudden_death: bool
    seconds: float
    slowest: float


def _play(options: argparse.Namespace, arenas: int, number: int) -> Round:
    preset = NamedPreset().at(options.difficulty).changed("versus", goal=options.goal)
    pack = VERSUS.levels(options.level, NO_LEGEND, preset.values, 0)
    setup = Setup(number % arenas + 1, options.players, seed=options.seed + number)
    runner = Runner(Game(VERSUS, pack, setup, preset, range(options.players)))
    stage, times = runner.game.stage, []
    assert isinstance(stage, Stage)
    while stage.outcome is Outcome.UNFINISHED:
        started = process_time()
        runner.step()
        times.append(process_time() - started)
    return Round(stage.winner, stage.tick, stage.sudden_death, sum(times), max(times))


def _line(rounds: list[Round]) -> str:
    wins = Counter(each.winner or 0 for each in rounds)
    decided = len(rounds) - wins[0]
    shares = " ".join(f"{wins[team] / decided:5.1%}" for team in range(1, max(*wins, 2) + 1))
    seconds = median(each.ticks for each in rounds) / TICKS_PER_SECOND
    late = sum(each.sudden_death for each in rounds) / len(rounds)
    return (
        f"{shares}; {decided / len(rounds):.1%} decided; {seconds:.0f} s; {late:.0%} sudden death"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?")
    parser.add_argument("--rounds", type=int, default=1200)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--goal", choices=list(MATCH_GOALS), default="siege")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    arenas = VERSUS.levels(options.level, NO_LEGEND, NamedPreset().values, 0).levels
    with ProcessPoolExecutor() as pool:
        play = partial(_play, options, len(arenas))
        rounds = list(pool.map(play, range(options.rounds), chunksize=4))
    for index, arena in enumerate(arenas):
        print(f"{arena.name:16}", _line(rounds[index :: len(arenas)]))
    print(f"{'all':16}", _line(rounds))
    mean = sum(each.seconds for each in rounds) / sum(each.ticks for each in rounds)
    slowest = max(each.slowest for each in rounds)
    print(f"bots and rules took {mean * 1000:.2f} ms a tick, and at most {slowest * 1000:.1f}")


if __name__ == "__main__":
    main()
