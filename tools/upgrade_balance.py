"""What each upgrade is worth to a bot with a person's reactions:  python -m tools.upgrade_balance

The bot plays single stages from the second half of an Expedition on Hard. In each, it holds every
upgrade with a chance of one in three, and nothing fuses. A least-squares fit then says what each
upgrade changes, when the field, the twist and the other upgrades are the same. So every stage
is evidence on every upgrade, and far fewer are needed than when they are tried one at a time.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from tanks3d.bots.battle.senses import REACTIONS
from tanks3d.levels.collection.packs import built_in
from tanks3d.rules.battle.actors import Base, Career, Enemy
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import upgrades
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.dice import Dice
from tanks3d.rules.difficulties import HARD
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.presets import read_preset
from tools.win_rates import play

_STAGES: Final = range(9, 17)
_HELD_ONE_IN: Final = 3
_MOST_ROWS: Final = 3
"""Of stops, on the map."""
_TRIALS_A_BATCH: Final = 20


class Trial(NamedTuple):
    """One stage that the bot has played."""

    field: str
    twist: str
    held: list[str]
    won: bool
    margin: float
    seconds: float


def _margin(stage: Stage) -> float:
    """How far a win was from a loss: the lives left, times the share left of what was guarded."""
    player = stage.players[0]
    guarded: list[Base | Enemy] = [*stage.bases_of(player.team), *stage.allies]
    shares = [each.hits / each.most_hits for each in guarded]
    return player.career.lives * min(shares, default=1)


def _trial(preset: Preset, seed: int) -> Trial:
    dice = Dice(seed)
    rules = replace(preset.battle, fusions={})
    setup = Setup(dice.pick(_STAGES), seed=seed, turn=dice.roll(_MOST_ROWS))
    run = Expedition(built_in("expedition", "").levels, setup, rules, preset.expedition)
    career = Career(rules.lives, won_extra_life=True)
    for name in rules.upgrades:
        if dice.roll(_HELD_ONE_IN) == 0:
            upgrades.fit(rules, career, name)
    run.restore(replace(run.snapshot(), careers=[career]))
    result = play(run.stage, REACTIONS["normal"])
    return Trial(
        field=run.stage.level.name,
        twist=run.stop.twist,
        held=list(career.upgrades),
        won=result.won,
        margin=_margin(run.stage) if result.won else 0,
        seconds=result.ticks / TICKS_PER_SECOND,
    )


def _effects(trials: list[Trial], names: list[str], measure: str) -> list[tuple[float, float]]:
    """What each upgrade adds to a measure, and the standard error of that."""
    fields = sorted({trial.field for trial in trials})
    twists = sorted({trial.twist for trial in trials if trial.twist})
    rows = []
    for trial in trials:
        row = [name in trial.held for name in names]
        row += [field == trial.field for field in fields]
        row += [twist == trial.twist for twist in twists]
        rows.append(row)
    causes = np.array(rows, dtype=float)
    values = np.array([getattr(trial, measure) for trial in trials], dtype=float)
    inverse = np.linalg.pinv(causes.T @ causes)
    effects = inverse @ causes.T @ values
    misses = values - causes @ effects
    variance = misses @ misses / (len(trials) - len(effects))
    errors = np.sqrt(variance * np.diag(inverse))
    return list(zip(effects, errors, strict=True))[: len(names)]


def report(trials: list[Trial], names: list[str]) -> None:
    wins = [trial for trial in trials if trial.won]
    print(f"won {len(wins)} of {len(trials)}; each figure has its standard error")
    print(f"{'':12}{'margin':>14}{'stages won':>14}{'seconds to win':>16}")
    margins = _effects(trials, names, "margin")
    win_rates = _effects(trials, names, "won")
    times = _effects(wins, names, "seconds")
    rows = sorted(zip(margins, win_rates, times, names, strict=True), reverse=True)
    for margin, win_rate, time, name in rows:
        print(
            f"{name:12}",
            "{:+7.2f} ±{:.2f}".format(*margin),
            "{:+7.1%} ±{:.1%}".format(*win_rate),
            "{:+10.1f} ±{:.1f}".format(*time),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--keep", type=Path, help="a file to add each stage to, as a line of JSON")
    options = parser.parse_args()
    preset = read_preset(options.rules).at(HARD).values
    seeds = range(options.seed, options.seed + options.stages)
    trials = []
    with ProcessPoolExecutor() as pool:
        for trial in pool.map(partial(_trial, preset), seeds, chunksize=_TRIALS_A_BATCH):
            trials.append(trial)
            if options.keep:
                with options.keep.open("a", encoding="utf-8") as file:
                    print(json.dumps(trial), file=file)
    report(trials, list(preset.battle.upgrades))


if __name__ == "__main__":
    main()
