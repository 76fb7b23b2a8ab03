"""The agents' environments, beside the Atari emulator's:  python -m tools.benchmark.agents

It needs `pip install ale-py`, and so is not among the sections that run by default.
"""

from time import process_time
from typing import Any, Final

import gymnasium
import numpy as np

from tanks3d.env import parallel_env
from tools.benchmark.shared import Report

_OURS: Final = "tanks3d.env:tanks3d/Battle-v0"
_SECONDS: Final = 1
_ROUNDS: Final = 3
_BATCH: Final = 200


def _steps_a_second(env: Any) -> float:
    """With random actions, and counting the resets."""
    dice = np.random.default_rng(0)
    env.reset(seed=0)
    steps = 0
    started = process_time()
    while process_time() < started + _SECONDS:
        for action in dice.integers(env.action_space.n, size=_BATCH).tolist():
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        steps += _BATCH
    return steps / (process_time() - started)


def _parallel_steps_a_second(env: Any) -> float:
    dice = np.random.default_rng(0)
    env.reset(seed=0)
    steps = 0
    started = process_time()
    while process_time() < started + _SECONDS:
        for actions in dice.integers(10, size=(_BATCH, len(env.possible_agents))).tolist():
            env.step(dict(zip(env.agents, actions, strict=True)))
            if not env.agents:
                env.reset()
        steps += _BATCH
    return steps / (process_time() - started)


def agents() -> Report:
    envs = {
        "Breakout": gymnasium.make("ale_py:ALE/Breakout-v5", obs_type="grayscale"),
        "stage 1": gymnasium.make(_OURS),
        "stage 35": gymnasium.make(_OURS, stage=35),
        "Expedition, a wide field": gymnasium.make(_OURS, mode="expedition"),
        "Onslaught": gymnasium.make(_OURS, mode="onslaught"),
        "versus, against the bot": gymnasium.make(_OURS, mode="versus"),
    }
    best = dict.fromkeys([*envs, "versus, two agents"], 0.0)
    for _ in range(_ROUNDS):  # by turns, so that a change of load touches them all
        speeds = {name: _steps_a_second(env) for name, env in envs.items()}
        speeds["versus, two agents"] = _parallel_steps_a_second(parallel_env(mode="versus"))
        best = {name: max(best[name], speed) for name, speed in speeds.items()}
    for name, speed in best.items():
        yield f"{name}: {speed:,.0f} steps a CPU second, {speed / best['Breakout']:.1f}x"


if __name__ == "__main__":
    for line in agents():
        print(line)
