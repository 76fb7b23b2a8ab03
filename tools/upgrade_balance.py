"""What each upgrade is worth to a bot with a person's reactions:  python -m tools.upgrade_balance

It plays Expedition's second and third acts, less their bosses, with one upgrade and no other.
The upgrade is taken as often as it can be.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from tanks3d.bots.battle.senses import REACTIONS
from tanks3d.levels.collection.packs import built_in
from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.systems import upgrades
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tools.win_rates import Result, play, summary

_STAGES = (5, 6, 7, 9, 10, 11)


def _measure(runs: int, name: str) -> dict[str, list[Result]]:
    """By goal."""
    preset, levels = Preset(), built_in("expedition", "").levels
    copies = preset.battle.upgrades[name].most if name else 0
    results: dict[str, list[Result]] = {}
    for number in _STAGES:
        for seed in range(runs):
            campaign = Expedition(
                levels, Setup(number, seed=seed), preset.battle, preset.expedition
            )
            career = Career(preset.battle.lives)
            for _ in range(copies):
                upgrades.fit(preset.battle, career, name)
            campaign.restore(replace(campaign.snapshot(), careers=[career]))
            result = play(campaign.stage, REACTIONS["normal"])
            results.setdefault(campaign.stage.level.goal, []).append(result)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["", *Preset().battle.upgrades])
    parser.add_argument("--runs", type=int, default=10)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        measured = pool.map(partial(_measure, options.runs), options.names)
        for name, by_goal in zip(options.names, measured, strict=True):
            wins = (
                f"{goal} {sum(r.won for r in rs) / len(rs):4.0%}" for goal, rs in by_goal.items()
            )
            whole = summary([result for results in by_goal.values() for result in results])
            print(f"{name or 'none':10} {whole} |", ", ".join(wins), flush=True)


if __name__ == "__main__":
    main()
