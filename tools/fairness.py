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
    cpu_seconds: float
    slowest_tick: float
    """In CPU seconds too."""


def _play(options: argparse.Namespace, arenas: int, number: int) -> Round:
    preset = NamedPreset().at(options.difficulty).changed("versus", goal=options.goal)
    pack = VERSUS.levels(options.level, NO_LEGEND, preset.values, 0)
    setup = Setup(number % arenas + 1, options.players, seed=options.seed + number)
    runner = Runner(Game(VERSUS, pack, setup, preset, range(options.players)))
    stage = runner.game.stage
    times = []
    assert isinstance(stage, Stage)
    while stage.outcome is Outcome.UNFINISHED:
        started = process_time()
        runner.step()
        times.append(process_time() - started)
    return Round(stage.winner, stage.tick, stage.sudden_death, sum(times), max(times))


def _summary(rounds: list[Round]) -> str:
    """Each team's share of the wins, and how the rounds went."""
    wins = Counter(each.winner for each in rounds if each.winner)
    decided = wins.total()
    teams = range(1, max([*wins, 2]) + 1)
    shares = " ".join(f"{wins[team] / max(decided, 1):5.1%}" for team in teams)
    decided_share = decided / len(rounds)
    seconds = median(each.ticks for each in rounds) / TICKS_PER_SECOND
    late_share = sum(1 for each in rounds if each.sudden_death) / len(rounds)
    return f"{shares}; {decided_share:.1%} decided; {seconds:.0f} s; {late_share:.0%} sudden death"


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
        print(f"{arena.name:16}", _summary(rounds[index :: len(arenas)]))
    print(f"{'all':16}", _summary(rounds))
    mean = sum(each.cpu_seconds for each in rounds) / sum(each.ticks for each in rounds)
    slowest = max(each.slowest_tick for each in rounds)
    print(f"bots and rules took {mean * 1000:.2f} ms a tick, and at most {slowest * 1000:.1f}")


if __name__ == "__main__":
    main()
