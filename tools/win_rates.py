"""The bot's win rate by stage:  python -m tools.win_rates [LEVEL]"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import process_time

from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Outcome, Setup
from tanks3d.storage.levels import library
from tanks3d.storage.presets import read_preset

_GIVE_UP_TICKS = 40_000


def measure(options: argparse.Namespace, stage: int) -> tuple[int, int, int, float]:
    """Wins, lives lost, ticks and seconds, from three lives and no stars."""
    pack, preset = library.resolve(options.level), read_preset(options.rules)
    wins = lives_lost = ticks = 0
    started = process_time()
    for seed in range(options.seed, options.seed + options.runs):
        game = Game(BATTLE, pack, Setup(stage, seed=seed * 1000 + stage), preset=preset, bots=(0,))
        Runner(game).skip(_GIVE_UP_TICKS)
        assert isinstance(game.stage, Stage)
        ticks += game.stage.tick
        wins += game.stage.outcome is Outcome.WON
        lives_lost += game.stage.players[0].serial - bool(game.stage.players[0].career.lives)
    return wins, lives_lost, ticks, process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", default="classic")
    options = parser.parse_args()
    levels, runs = library.resolve(options.level).levels, options.runs
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(measure, options), range(1, len(levels) + 1)))
    for number, (level, (wins, lost, *_)) in enumerate(zip(levels, results, strict=True), 1):
        print(f"{number:3} {level.name:16} won {wins}/{runs}, {lost / runs:.1f} lives lost a run")
    wins, _, ticks, seconds = map(sum, zip(*results, strict=True))
    share, cost = wins / runs / len(levels), seconds / ticks * 1000
    print(f"won {share:.1%}; bot and rules took {cost:.2f} ms a tick")


if __name__ == "__main__":
    main()
