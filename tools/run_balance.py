"""How whole runs of Expedition go for the bot:  python -m tools.run_balance [--runs N]

It plays through `tanks3d simulate`, with a person's reaction and each starting tank in turn.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, Final

from tanks3d.rules.battle.data.upgrades import TANKS, UPGRADES
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.difficulties import DIFFICULTIES

_REACTION: Final = 15
_STAGES: Final = 16
_STAGES_PER_ACT: Final = 4
Run = list[dict[str, Any]]
"""The line that `simulate` printed for each stage."""


def _runs_in(options: argparse.Namespace, difficulty: str, position: int) -> list[Run]:
    """The runs in one of the tanks. No two tanks have the same seeds."""
    count = options.runs // len(TANKS)
    arguments = {
        "--mode": "expedition",
        "--difficulty": difficulty,
        "--rules": options.rules,
        "--tank": list(TANKS)[position],
        "--reaction": _REACTION,
        "--stages": _STAGES,
        "--seed": options.seed + position * count,
        "--runs": count,
    }
    command = [sys.executable, "-m", "tanks3d", "simulate", "--bot"]
    command += [f"{name}={value}" for name, value in arguments.items()]
    runs: list[Run] = []
    for line in subprocess.check_output(command, text=True).splitlines():
        stage = json.loads(line) | {"tank": arguments["--tank"]}
        del stage["terrain"]
        if stage["stage"] == 1:
            runs.append([])
        runs[-1].append(stage)
    return runs


def _commonest(names: Iterable[object], most: int | None = None) -> str:
    return ", ".join(f"{name} {count}" for name, count in Counter(names).most_common(most))


def _report(runs: list[Run]) -> Iterator[str]:
    ends = [run[-1] for run in runs]
    wins = [end for end in ends if end["outcome"] == "won"]
    losses = [end for end in ends if end["outcome"] != "won"]
    yield f"won {len(wins)} of {len(runs)}: {_commonest(end['tank'] for end in wins)}"
    yield f"lost at: {_commonest(end['name'] for end in losses)}"
    yield f"lost with the twist: {_commonest(end['twist'] or 'none' for end in losses)}"
    yield f"lost by: {_commonest(end['outcome'] for end in losses)}"
    for number in range(_STAGES_PER_ACT, _STAGES + 1, _STAGES_PER_ACT):
        fights = [run[number - 1] for run in runs if len(run) >= number]
        ticks = [fight["ticks"] for fight in fights if fight["outcome"] == "won"]
        if ticks:
            seconds = median(ticks) / TICKS_PER_SECOND
            yield f"{fights[0]['name']}: won {len(ticks)} of {len(fights)}, median {seconds:.0f} s"
    held = [name for end in wins for name in set(end["upgrades"])]
    yield f"in winning builds: {_commonest(held)}"
    yield f"in none: {', '.join(name for name in UPGRADES if name not in held)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--difficulty", nargs="+", default=DIFFICULTIES)
    parser.add_argument("--runs", type=int, default=40, help="a multiple of the starting tanks")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--keep", type=Path, help="a file to add each run to, as a line of JSON")
    options = parser.parse_args()
    for difficulty in options.difficulty:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            by_tank = pool.map(partial(_runs_in, options, difficulty), range(len(TANKS)))
        runs = [run for tank_runs in by_tank for run in tank_runs]
        print(difficulty, *_report(runs), sep="\n  ", flush=True)
        if options.keep:
            with options.keep.open("a", encoding="utf-8") as file:
                file.writelines(f"{json.dumps(run)}\n" for run in runs)


if __name__ == "__main__":
    main()
